//! Bytecode for what a JVM makes as it runs: lambdas, string concatenation, a record's methods, and switches
//! on patterns.

use std::rc::Rc;

use cafebabe::MethodAccessFlags as Flags;
use udftwin_jvm::snapshot;

use super::bytecode::{ClassRef, Code, Dynamic, Insn, Invocation, Label, Lambda, Member, Piece};
use super::classes::{Class, Classes, Field, HEADER_BYTES, Lack, Method};
use super::decode::Declared;
use super::descriptor::{self, OBJECT, STRING, is_primitive};
use crate::ir::{ClassId, Kind, MethodId, PrimitiveId, Ty};

const BUILDER: &str = "java/lang/StringBuilder";
pub(super) const DUPLICATE: Insn = Insn::Duplicate { words: 1, under: 0 };
/// The kinds of `java.lang.invoke.MethodHandleInfo`.
const STATIC_HANDLE: u8 = 6;
const CONSTRUCTOR_HANDLE: u8 = 8;

fn call(invocation: Invocation, class: &str, name: &str, descriptor: &str) -> Insn {
    Insn::Invoke(invocation, Member::new(ClassRef::named(class), name, descriptor))
}

fn read(member: &Member) -> Insn {
    Insn::Field { member: member.clone(), is_static: false, is_write: false }
}

/// The local of each parameter, from `first` on.
pub(super) fn locals(parameters: &[&str], first: u16) -> Vec<Insn> {
    let next = |local: &mut u16, parameter: &&str| {
        let load = Insn::Load(*local);
        *local += 1 + u16::from(Kind::of(parameter).ty().is_wide());
        Some(load)
    };
    parameters.iter().scan(first, next).collect()
}

fn append(descriptor: &str) -> Insn {
    let taken = match descriptor {
        "B" | "S" => "I",
        _ if is_primitive(descriptor) || descriptor == STRING => descriptor,
        _ => OBJECT,
    };
    call(Invocation::Virtual, BUILDER, "append", &format!("({taken})L{BUILDER};"))
}

/// `parts` each leave a value of their type on the stack.
fn concatenation(parts: Vec<(Vec<Insn>, &str)>) -> Vec<Insn> {
    let start =
        [Insn::New(ClassRef::named(BUILDER)), DUPLICATE, call(Invocation::Special, BUILDER, "<init>", "()V")];
    let parts = parts.into_iter().flat_map(|(insns, ty)| insns.into_iter().chain([append(ty)]));
    let end = [call(Invocation::Virtual, BUILDER, "toString", &format!("(){STRING}")), Insn::Return];
    start.into_iter().chain(parts).chain(end).collect()
}

fn record_method(name: &str, record: &Class, fields: &[Member], own: ClassRef) -> Vec<Insn> {
    let helper = |field: &Member, primitive: &str, object: &str, operands: usize| match is_primitive(
        &field.descriptor,
    ) {
        true => call(
            Invocation::Static,
            descriptor::boxing(&field.descriptor).1,
            primitive,
            &format!("({})I", field.descriptor.repeat(operands)),
        ),
        false => call(
            Invocation::Static,
            "java/util/Objects",
            object,
            &format!("({}){}", OBJECT.repeat(operands), if operands == 2 { "Z" } else { "I" }),
        ),
    };
    match name {
        "hashCode" => {
            let step = |field| {
                let [times, plus] = ["imul", "iadd"].map(|name| Insn::Primitive(Insn::primitive(name)));
                [
                    Insn::int(31),
                    times,
                    Insn::Load(0),
                    read(field),
                    helper(field, "hashCode", "hashCode", 1),
                    plus,
                ]
            };
            [Insn::int(0)].into_iter().chain(fields.iter().flat_map(step)).chain([Insn::Return]).collect()
        }
        "equals" => {
            let unless = |test| Insn::If { test: Insn::primitive(test), operands: 1, target: 1 };
            let step = |field: &Member| {
                let differs = unless(if is_primitive(&field.descriptor) { "ine" } else { "ieq" });
                [
                    Insn::Load(0),
                    read(field),
                    Insn::Load(1),
                    read(field),
                    helper(field, "compare", "equals", 2),
                    differs,
                ]
            };
            let start = [
                Insn::Goto(3),
                Insn::int(0),
                Insn::Return,
                Insn::Load(1),
                Insn::InstanceOf(own),
                unless("ieq"),
            ];
            start
                .into_iter()
                .chain(fields.iter().rev().flat_map(step))
                .chain([Insn::int(1), Insn::Return])
                .collect()
        }
        _ => {
            let simple = record
                .name
                .rsplit(['/', '$'])
                .next()
                .unwrap_or_default()
                .trim_start_matches(char::is_numeric);
            let text = |text: String| (vec![Insn::text(&text)], STRING);
            let mut parts = vec![text(format!("{simple}["))];
            for (at, field) in fields.iter().enumerate() {
                parts.push(text(format!("{}{}=", if at > 0 { ", " } else { "" }, field.name)));
                parts.push((vec![Insn::Load(0), read(field)], &field.descriptor));
            }
            parts.push(text("]".into()));
            concatenation(parts)
        }
    }
}

fn first_fitting(labels: &[Label], library: ClassId) -> Vec<Insn> {
    let jump = |test, operands, target| Insn::If { test: Insn::primitive(test), operands, target };
    let fits = |label| {
        Insn::Invoke(
            Invocation::Static,
            Member::new(ClassRef::Known(library), "fitsLabel", &format!("({OBJECT}{label})Z")),
        )
    };
    let mut insns = vec![Insn::Load(0), jump("ine", 1, 4), Insn::int(-1), Insn::Return];
    for (label, place) in labels.iter().zip(0..) {
        let test = match label {
            Label::Class(class) => [Insn::Nop, Insn::InstanceOf(class.clone())],
            Label::Text(text) => [Insn::Text(text.clone()), fits(STRING)],
            Label::Number(number) => [Insn::int(*number), fits("I")],
        };
        let next = insns.len() + 9;
        insns.extend([Insn::Load(1), Insn::int(place), jump("igt", 2, next), Insn::Load(0)]);
        insns.extend(test.into_iter().chain([jump("ieq", 1, next), Insn::int(place), Insn::Return]));
    }
    insns.extend([Insn::int(labels.len() as i32), Insn::Return]);
    insns
}

impl Classes<'_> {
    /// Turns the value on the stack from one type into another, as a call through a lambda does.
    pub(super) fn adapt(&mut self, from: &str, to: &str) -> Result<Vec<Insn>, Lack> {
        let letter = |primitive| match Kind::of(primitive).ty() {
            Ty::Long => 'l',
            Ty::Float => 'f',
            Ty::Double => 'd',
            _ => 'i',
        };
        Ok(match (from, to) {
            _ if from == to => Vec::new(),
            ("V", _) => vec![Insn::Const(Ty::Reference, 0)],
            (_, "V") => vec![Insn::Pop(1 + usize::from(Kind::of(from).ty().is_wide()))],
            _ if is_primitive(from) && is_primitive(to) => {
                PrimitiveId::named(&format!("{}2{}", letter(from), letter(to)))
                    .map(Insn::Primitive)
                    .into_iter()
                    .collect()
            }
            _ if is_primitive(from) => {
                let boxed = descriptor::boxing(from).1;
                vec![call(Invocation::Static, boxed, "valueOf", &format!("({from})L{boxed};"))]
            }
            _ if is_primitive(to) => {
                let (adapter, name) =
                    (self.well_known("udftwin/udf/Adapter")?, format!("{}Of", descriptor::boxing(to).0));
                vec![Insn::Invoke(
                    Invocation::Static,
                    Member::new(ClassRef::Known(adapter), &name, &format!("({OBJECT}){to}")),
                )]
            }
            _ => vec![Insn::Cast(ClassRef::named(descriptor::class_name(to)))],
        })
    }

    /// Calls the target on `values`, each of which is some instructions and the type that they leave.
    pub(super) fn call_on(
        &mut self,
        (invocation, target): &(Invocation, Member),
        values: Vec<(Vec<Insn>, &str)>,
    ) -> Result<Vec<Insn>, Lack> {
        let mut insns = match invocation {
            Invocation::Constructor => vec![Insn::New(target.class.clone()), DUPLICATE],
            _ => Vec::new(),
        };
        let mut values = values.into_iter();
        if matches!(invocation, Invocation::Virtual | Invocation::Special) {
            insns.extend(
                values
                    .next()
                    .ok_or("a call with no receiver")?
                    .0
                    .into_iter()
                    .chain([Insn::Cast(target.class.clone())]),
            );
        }
        for ((load, from), to) in values.zip(descriptor::split(&target.descriptor).0) {
            insns.extend(load.into_iter().chain(self.adapt(from, to)?));
        }
        let invocation =
            if *invocation == Invocation::Constructor { Invocation::Special } else { *invocation };
        insns.push(Insn::Invoke(invocation, target.clone()));
        Ok(insns)
    }

    pub(super) fn add_code(
        &mut self,
        owner: ClassId,
        name: &Rc<str>,
        descriptor: &Rc<str>,
        code: Code,
    ) -> MethodId {
        self.add_method(
            owner,
            Declared {
                name: name.clone(),
                descriptor: descriptor.clone(),
                flags: Flags::PUBLIC,
                code: Some(code),
            },
        )
    }

    fn captured(&self, class: ClassId) -> Vec<Member> {
        let fields = self[class].fields.iter().filter(|field| !field.is_static);
        fields.map(|field| Member::new(ClassRef::Known(class), &field.name, &field.descriptor)).collect()
    }

    fn implement(
        &mut self,
        class: ClassId,
        methods: &[(Rc<str>, Rc<str>)],
        target: &(Invocation, Member),
    ) -> Result<(), Lack> {
        let captured = self.captured(class);
        for (name, signature) in methods {
            let (parameters, returns) = descriptor::split(signature);
            let held = captured.iter().map(|field| (vec![Insn::Load(0), read(field)], &*field.descriptor));
            let given = locals(&parameters, 1).into_iter().map(|load| vec![load]).zip(parameters);
            let mut insns = self.call_on(target, held.chain(given).collect())?;
            let result = if target.0 == Invocation::Constructor {
                OBJECT
            } else {
                descriptor::split(&target.1.descriptor).1
            };
            insns.extend(self.adapt(result, returns)?.into_iter().chain([Insn::Return]));
            self.add_code(class, name, signature, Code { insns, ..Code::default() });
        }
        Ok(())
    }

    pub(super) fn implement_live_lambda(
        &mut self,
        class: ClassId,
        lambda: snapshot::Lambda,
    ) -> Result<(), Lack> {
        let invocation = match lambda.kind {
            STATIC_HANDLE => Invocation::Static,
            CONSTRUCTOR_HANDLE => Invocation::Constructor,
            _ => Invocation::Virtual,
        };
        let target =
            Member::new(ClassRef::Known(self.of_handle(lambda.owner)?), &lambda.name, &lambda.descriptor);
        let mut methods: Vec<_> =
            lambda.methods.into_iter().map(|(name, signature)| (name.into(), signature.into())).collect();
        methods.sort();
        self.implement(class, &methods, &(invocation, target))
    }

    /// Instructions that make an instance from the captured values, which are its first locals.
    fn lambda_factory(&mut self, host: ClassId, lambda: &Lambda) -> Result<Vec<Insn>, Lack> {
        let field = |(at, descriptor): (usize, &Rc<str>)| Field {
            name: format!("arg${at}").into(),
            descriptor: descriptor.clone(),
            offset: HEADER_BYTES + 8 * at as u32,
            is_static: false,
            is_final: true,
        };
        let interfaces =
            lambda.interfaces.iter().map(|name| self.resolve(host, &ClassRef::Named(name.clone())));
        let class = Class {
            interfaces: interfaces.collect::<Result<_, _>>()?,
            parent: Some(self.well_known("java/lang/Object")?),
            name: format!("{}$$Lambda", self[host].name).into(),
            context: self[host].context,
            is_own: self[host].is_own,
            fields: lambda.captured.iter().enumerate().map(field).collect(),
            ..Class::default()
        };
        let class = self.add(class);
        self.implement(class, &lambda.methods, &lambda.target)?;
        let loads = locals(&lambda.captured.iter().map(|descriptor| &**descriptor).collect::<Vec<_>>(), 0);
        let set =
            |(load, member)| [DUPLICATE, load, Insn::Field { member, is_static: false, is_write: true }];
        let sets = loads.into_iter().zip(self.captured(class)).flat_map(set);
        Ok([Insn::New(ClassRef::Known(class))].into_iter().chain(sets).chain([Insn::Return]).collect())
    }

    /// A static method that does what the call site does.
    pub fn link_dynamic(
        &mut self,
        host: ClassId,
        dynamic: &Dynamic,
        site: &Rc<str>,
    ) -> Result<MethodId, Lack> {
        let (name, insns) = match dynamic {
            Dynamic::Lambda(lambda) => ("lambda", self.lambda_factory(host, lambda)?),
            Dynamic::Record(name, fields) => {
                (&**name, record_method(name, &self[host], fields, ClassRef::Known(host)))
            }
            Dynamic::Switch(labels) => {
                ("switch", first_fitting(labels, self.well_known("udftwin/model/Library")?))
            }
            Dynamic::Concatenation(pieces) => {
                let parameters = descriptor::split(site).0;
                let mut arguments = locals(&parameters, 0).into_iter().map(|load| vec![load]).zip(parameters);
                let part = |piece: &Piece| match piece {
                    Piece::Text(text) => Some((vec![Insn::Text(text.clone())], STRING)),
                    Piece::Argument => arguments.next(),
                };
                ("concatenate", concatenation(pieces.iter().filter_map(part).collect()))
            }
        };
        Ok(self.add_static(host, name, site, insns))
    }

    pub(super) fn add_static(
        &mut self,
        owner: ClassId,
        name: &str,
        descriptor: &Rc<str>,
        insns: Vec<Insn>,
    ) -> MethodId {
        let code = Some(Code { insns, ..Code::default() }.into());
        self.add_unlisted(Method {
            owner,
            name: name.into(),
            descriptor: descriptor.clone(),
            flags: Flags::STATIC,
            code,
        })
    }
}
