//! From a class file to its methods' [`Code`].

use std::rc::Rc;

use cafebabe::attributes::{AttributeData, BootstrapMethodEntry, CodeData};
use cafebabe::bytecode::{Opcode, PrimitiveArrayType};
use cafebabe::constant_pool::{
    BootstrapArgument, InvokeDynamic, LiteralConstant, Loadable, MemberRef, MethodHandle, ObjectArrayType,
    ReferenceKind,
};
use cafebabe::{MethodAccessFlags, MethodInfo};

use super::bytecode::{ClassRef, Code, Dynamic, Handler, Insn, Invocation, Label, Lambda, Member, Piece};
use super::descriptor;
use crate::ir::{Kind, PrimitiveId, Ty};

/// The flags of `LambdaMetafactory.altMetafactory`.
const SERIALIZABLE: i32 = 1;
const HAS_MARKERS: i32 = 2;
const HAS_BRIDGES: i32 = 4;

pub struct Declared {
    pub name: Rc<str>,
    pub descriptor: Rc<str>,
    pub flags: MethodAccessFlags,
    pub code: Option<Code>,
}

/// The name of its source, and its methods.
pub fn decode(class_file: &[u8]) -> Result<(Rc<str>, Vec<Declared>), String> {
    let class = cafebabe::parse_class(class_file).map_err(|error| error.to_string())?;
    let (mut source, mut bootstraps) = ("", &[][..]);
    for attribute in &class.attributes {
        match &attribute.data {
            AttributeData::SourceFile(name) => source = name,
            AttributeData::BootstrapMethods(entries) => bootstraps = entries,
            _ => {}
        }
    }
    let declared = |method: &MethodInfo| Declared {
        name: (*method.name).into(),
        descriptor: method.descriptor.to_string().into(),
        flags: method.access_flags,
        code: method.attributes.iter().find_map(|attribute| match &attribute.data {
            AttributeData::Code(data) => code(data, bootstraps),
            _ => None,
        }),
    };
    Ok((source.into(), class.methods.iter().map(declared).collect()))
}

fn code(data: &CodeData, bootstraps: &[BootstrapMethodEntry]) -> Option<Code> {
    let opcodes = &data.bytecode.as_ref()?.opcodes;
    let index = |offset: usize| opcodes.partition_point(|(at, _)| *at < offset);
    let tables = data.attributes.iter().filter_map(|attribute| match &attribute.data {
        AttributeData::LineNumberTable(table) => Some(table),
        _ => None,
    });
    let mut starts: Vec<_> =
        tables.flatten().map(|entry| (usize::from(entry.start_pc), u32::from(entry.line_number))).collect();
    starts.sort_unstable();
    let line = |offset: usize| {
        starts[..starts.partition_point(|(start, _)| *start <= offset)].last().map_or(0, |start| start.1)
    };
    let handlers = data.exception_table.iter().map(|entry| Handler {
        covers: index(entry.start_pc.into())..index(entry.end_pc.into()),
        target: index(entry.handler_pc.into()),
        catches: entry.catch_type.as_deref().map(ClassRef::named),
    });
    let insn = |(offset, opcode): &(usize, Opcode)| {
        insn(opcode, bootstraps, &|jump| index(offset.wrapping_add_signed(jump as isize)))
    };
    Some(Code {
        insns: opcodes.iter().map(insn).collect(),
        lines: opcodes.iter().map(|(offset, _)| line(*offset)).collect(),
        handlers: handlers.collect(),
    })
}

fn member(member: &MemberRef) -> Member {
    Member::new(
        ClassRef::named(&member.class_name),
        &member.name_and_type.name,
        &member.name_and_type.descriptor,
    )
}

fn type_name(ty: &ObjectArrayType) -> String {
    match ty {
        ObjectArrayType::ArrayType(array) => array.to_string(),
        ObjectArrayType::BinaryName(name) => name.to_string(),
    }
}

/// A string with half of a surrogate pair comes as the class file's own bytes.
fn units(literal: &LiteralConstant) -> Option<Rc<[u16]>> {
    match literal {
        LiteralConstant::String(text) => Some(text.encode_utf16().collect()),
        LiteralConstant::StringBytes(bytes) => {
            let unit = |bytes: &[u8]| {
                let first = u16::from(bytes[0]) & [0x7F, 0x1F, 0x0F][bytes.len().min(3) - 1];
                bytes[1..].iter().fold(first, |unit, byte| unit << 6 | u16::from(byte & 0x3F))
            };
            Some(bytes.chunk_by(|_, next| next & 0xC0 == 0x80).map(unit).collect())
        }
        _ => None,
    }
}

fn constant(loadable: &Loadable) -> Insn {
    match loadable {
        Loadable::LiteralConstant(LiteralConstant::Integer(value)) => Insn::int(*value),
        Loadable::LiteralConstant(LiteralConstant::Long(value)) => Insn::Const(Ty::Long, *value as u64),
        Loadable::LiteralConstant(LiteralConstant::Float(value)) => float(*value),
        Loadable::LiteralConstant(LiteralConstant::Double(value)) => Insn::Const(Ty::Double, value.to_bits()),
        Loadable::LiteralConstant(text) => Insn::Text(units(text).unwrap_or_default()),
        Loadable::ClassInfo(name) => Insn::Mirror(ClassRef::named(name)),
        _ => Insn::Unsupported("a method handle".into()),
    }
}

fn float(value: f32) -> Insn {
    Insn::Const(Ty::Float, value.to_bits().into())
}

fn handle_member(handle: &MethodHandle) -> Member {
    Member::new(ClassRef::named(&handle.class_name), &handle.member_ref.name, &handle.member_ref.descriptor)
}

fn lambda(name: &str, site: &str, arguments: &[BootstrapArgument]) -> Option<Lambda> {
    use BootstrapArgument::{ClassInfo, LiteralConstant as Literal, MethodHandle, MethodType};
    let [MethodType(erased), MethodHandle(target), _, rest @ ..] = arguments else { return None };
    let invocation = match target.kind {
        ReferenceKind::InvokeStatic => Invocation::Static,
        ReferenceKind::InvokeVirtual | ReferenceKind::InvokeInterface => Invocation::Virtual,
        ReferenceKind::InvokeSpecial => Invocation::Special,
        ReferenceKind::NewInvokeSpecial => Invocation::Constructor,
        _ => return None,
    };
    let (captured, interface) = descriptor::split(site);
    let mut lambda = Lambda {
        interfaces: vec![descriptor::class_name(interface).into()],
        captured: captured.into_iter().map(Into::into).collect(),
        methods: vec![(name.into(), (**erased).into())],
        target: (invocation, handle_member(target)),
    };
    if let [Literal(LiteralConstant::Integer(flags)), lists @ ..] = rest {
        lambda.interfaces.extend((flags & SERIALIZABLE != 0).then(|| "java/io/Serializable".into()));
        for item in lists {
            match item {
                ClassInfo(marker) if flags & HAS_MARKERS != 0 => lambda.interfaces.push((**marker).into()),
                MethodType(bridge) if flags & HAS_BRIDGES != 0 => {
                    lambda.methods.push((name.into(), (**bridge).into()))
                }
                _ => {}
            }
        }
    }
    Some(lambda)
}

fn pieces(arguments: &[BootstrapArgument]) -> Option<Vec<Piece>> {
    const ARGUMENT: u16 = 1;
    const CONSTANT: u16 = 2;
    let mut texts = arguments.iter().map(|argument| match argument {
        BootstrapArgument::LiteralConstant(literal) => units(literal),
        _ => None,
    });
    let recipe = texts.next()??;
    let piece = |run: &[u16]| match run {
        [ARGUMENT] => Some(Piece::Argument),
        [CONSTANT] => texts.next()?.map(Piece::Text),
        text => Some(Piece::Text(text.into())),
    };
    recipe
        .chunk_by(|a, b| [a, b].iter().all(|unit| !matches!(**unit, ARGUMENT | CONSTANT)))
        .map(piece)
        .collect()
}

fn label(argument: &BootstrapArgument) -> Option<Label> {
    match argument {
        BootstrapArgument::ClassInfo(name) => Some(Label::Class(ClassRef::named(name))),
        BootstrapArgument::LiteralConstant(LiteralConstant::Integer(number)) => Some(Label::Number(*number)),
        BootstrapArgument::LiteralConstant(text) => units(text).map(Label::Text),
        _ => None,
    }
}

fn dynamic(call: &InvokeDynamic, bootstraps: &[BootstrapMethodEntry]) -> Insn {
    let (name, site) = (&*call.name_and_type.name, &*call.name_and_type.descriptor);
    let Some(BootstrapMethodEntry { method, arguments }) = bootstraps.get(usize::from(call.attr_index))
    else {
        return Insn::Unsupported("a damaged class file".into());
    };
    let getter = |argument: &BootstrapArgument| match argument {
        BootstrapArgument::MethodHandle(handle) => Some(handle_member(handle)),
        _ => None,
    };
    let dynamic = match (&*method.class_name, &*method.member_ref.name) {
        ("java/lang/invoke/LambdaMetafactory", _) => lambda(name, site, arguments).map(Dynamic::Lambda),
        ("java/lang/invoke/StringConcatFactory", "makeConcatWithConstants") => {
            pieces(arguments).map(Dynamic::Concatenation)
        }
        ("java/lang/runtime/ObjectMethods", _) => {
            Some(Dynamic::Record(name.into(), arguments.iter().filter_map(getter).collect()))
        }
        ("java/lang/runtime/SwitchBootstraps", _) => {
            arguments.iter().map(label).collect::<Option<_>>().map(Dynamic::Switch)
        }
        _ => None,
    };
    let unknown =
        || Insn::Unsupported(format!("a call site of {}", method.class_name.replace('/', ".")).into());
    dynamic.map_or_else(unknown, |dynamic| Insn::Dynamic(dynamic.into(), site.into()))
}

fn insn(opcode: &Opcode, bootstraps: &[BootstrapMethodEntry], target: &dyn Fn(i32) -> usize) -> Insn {
    use Opcode::*;
    let test = |name, operands, jump: &i32| Insn::If {
        test: Insn::primitive(name),
        operands,
        target: target(*jump),
    };
    let field = |named, is_static, is_write| Insn::Field { member: member(named), is_static, is_write };
    let class = |ty| ClassRef::named(&type_name(ty));
    match opcode {
        Nop => Insn::Nop,
        AconstNull => Insn::Const(Ty::Reference, 0),
        IconstM1 => Insn::int(-1),
        Iconst0 => Insn::int(0),
        Iconst1 => Insn::int(1),
        Iconst2 => Insn::int(2),
        Iconst3 => Insn::int(3),
        Iconst4 => Insn::int(4),
        Iconst5 => Insn::int(5),
        Bipush(value) => Insn::int((*value).into()),
        Sipush(value) => Insn::int((*value).into()),
        Lconst0 => Insn::Const(Ty::Long, 0),
        Lconst1 => Insn::Const(Ty::Long, 1),
        Fconst0 => float(0.0),
        Fconst1 => float(1.0),
        Fconst2 => float(2.0),
        Dconst0 => Insn::Const(Ty::Double, 0),
        Dconst1 => Insn::Const(Ty::Double, 1_f64.to_bits()),
        Ldc(loadable) | LdcW(loadable) | Ldc2W(loadable) => constant(loadable),
        Iload(local) | Lload(local) | Fload(local) | Dload(local) | Aload(local) => Insn::Load(*local),
        Istore(local) | Lstore(local) | Fstore(local) | Dstore(local) | Astore(local) => Insn::Store(*local),
        Iinc(local, by) => Insn::Increment(*local, (*by).into()),
        Baload => Insn::LoadElement(Kind::Byte),
        Saload => Insn::LoadElement(Kind::Short),
        Caload => Insn::LoadElement(Kind::Char),
        Iaload => Insn::LoadElement(Kind::Int),
        Laload => Insn::LoadElement(Kind::Long),
        Faload => Insn::LoadElement(Kind::Float),
        Daload => Insn::LoadElement(Kind::Double),
        Aaload => Insn::LoadElement(Kind::Reference),
        Bastore => Insn::StoreElement(Kind::Byte),
        Sastore => Insn::StoreElement(Kind::Short),
        Castore => Insn::StoreElement(Kind::Char),
        Iastore => Insn::StoreElement(Kind::Int),
        Lastore => Insn::StoreElement(Kind::Long),
        Fastore => Insn::StoreElement(Kind::Float),
        Dastore => Insn::StoreElement(Kind::Double),
        Aastore => Insn::StoreElement(Kind::Reference),
        Arraylength => Insn::Length,
        Pop => Insn::Pop(1),
        Pop2 => Insn::Pop(2),
        Dup => Insn::Duplicate { words: 1, under: 0 },
        DupX1 => Insn::Duplicate { words: 1, under: 1 },
        DupX2 => Insn::Duplicate { words: 1, under: 2 },
        Dup2 => Insn::Duplicate { words: 2, under: 0 },
        Dup2X1 => Insn::Duplicate { words: 2, under: 1 },
        Dup2X2 => Insn::Duplicate { words: 2, under: 2 },
        Swap => Insn::Swap,
        Ifeq(jump) | Ifnull(jump) => test("ieq", 1, jump),
        Ifne(jump) | Ifnonnull(jump) => test("ine", 1, jump),
        Iflt(jump) => test("ilt", 1, jump),
        Ifge(jump) => test("ige", 1, jump),
        Ifgt(jump) => test("igt", 1, jump),
        Ifle(jump) => test("ile", 1, jump),
        IfIcmpeq(jump) | IfAcmpeq(jump) => test("ieq", 2, jump),
        IfIcmpne(jump) | IfAcmpne(jump) => test("ine", 2, jump),
        IfIcmplt(jump) => test("ilt", 2, jump),
        IfIcmpge(jump) => test("ige", 2, jump),
        IfIcmpgt(jump) => test("igt", 2, jump),
        IfIcmple(jump) => test("ile", 2, jump),
        Goto(jump) => Insn::Goto(target(*jump)),
        Lookupswitch(table) => Insn::Switch(
            table.match_offsets.iter().map(|(key, jump)| (*key, target(*jump))).collect(),
            target(table.default),
        ),
        Tableswitch(table) => Insn::Switch(
            (table.low..=table.high).zip(table.jumps.iter().map(|jump| target(*jump))).collect(),
            target(table.default),
        ),
        Return | Ireturn | Lreturn | Freturn | Dreturn | Areturn => Insn::Return,
        Athrow => Insn::Throw,
        Getfield(named) => field(named, false, false),
        Putfield(named) => field(named, false, true),
        Getstatic(named) => field(named, true, false),
        Putstatic(named) => field(named, true, true),
        Invokestatic(named) => Insn::Invoke(Invocation::Static, member(named)),
        Invokespecial(named) => Insn::Invoke(Invocation::Special, member(named)),
        Invokevirtual(named) | Invokeinterface(named, _) => Insn::Invoke(Invocation::Virtual, member(named)),
        Invokedynamic(call) => dynamic(call, bootstraps),
        New(name) => Insn::New(ClassRef::named(name)),
        Newarray(element) => Insn::NewArray(ClassRef::named(array_of(*element)), 1),
        Anewarray(element) => {
            Insn::NewArray(ClassRef::named(&format!("[{}", descriptor::of_class(&type_name(element)))), 1)
        }
        Multianewarray(array, levels) => Insn::NewArray(class(array), (*levels).into()),
        Checkcast(ty) => Insn::Cast(class(ty)),
        Instanceof(ty) => Insn::InstanceOf(class(ty)),
        Monitorenter | Monitorexit => Insn::Monitor,
        // The runtime's arithmetic goes by the JVM's own names.
        other => match PrimitiveId::named(&format!("{other:?}").to_lowercase()) {
            Some(primitive) if matches!(other, Idiv | Irem | Ldiv | Lrem) => Insn::Divide(primitive),
            Some(primitive) => Insn::Primitive(primitive),
            None => Insn::Unsupported("a subroutine, which compilers last wrote for Java 5".into()),
        },
    }
}

fn array_of(element: PrimitiveArrayType) -> &'static str {
    match element {
        PrimitiveArrayType::Boolean => "[Z",
        PrimitiveArrayType::Char => "[C",
        PrimitiveArrayType::Float => "[F",
        PrimitiveArrayType::Double => "[D",
        PrimitiveArrayType::Byte => "[B",
        PrimitiveArrayType::Short => "[S",
        PrimitiveArrayType::Int => "[I",
        PrimitiveArrayType::Long => "[J",
    }
}
