//! `kernel.cu`.

use udftwin_values::Signature;

use super::{Call, Language, Part, argument_names, function_name, functions, marked, numbered, words};
use crate::ir::{BlockId, Function, Op, Ty};
use crate::link::Linked;

/// NVRTC does not finish if it may inline freely.
const MAX_INLINED_SIZE: usize = 24;

pub struct Cuda;

fn type_name(ty: Ty) -> &'static str {
    match ty {
        Ty::Int | Ty::Reference => "i32",
        Ty::Long => "i64",
        Ty::Float => "float",
        Ty::Double => "double",
    }
}

fn header(name: &str, function: &Function) -> String {
    let params: String =
        function.params().iter().map(|var| format!(", {} {var}", type_name(function.ty(*var)))).collect();
    let is_small =
        function.size() <= MAX_INLINED_SIZE && !function.insts().any(|inst| matches!(inst.op, Op::Call(_)));
    let inlining = if is_small { "inline" } else { "__noinline__" };
    format!(
        "static __device__ {inlining} {} {name}(Machine& m{params})",
        function.returns.map_or("void", type_name)
    )
}

fn leave_failed(function: &Function) -> &'static str {
    if function.returns.is_some() { "return 0;" } else { "return;" }
}

pub fn kernel(linked: &Linked, signature: &Signature) -> String {
    let (names, writer) = (argument_names(signature), udftwin_cuda::writer_type(&signature.returns));
    // A second tier would double the time that NVRTC takes.
    let lean = linked.tiers.first().map(|tier| (Part::Lean(0), tier));
    let parts = || lean.into_iter().chain([(Part::General, &linked.general)]);
    let each = || {
        parts().flat_map(|(part, functions)| functions.iter().enumerate().map(move |(at, it)| (part, at, it)))
    };
    let declare = |(part, at, function)| header(&function_name(part, at, function), function) + ";\n";
    let recurses = each().flat_map(|(.., function)| function.insts()).any(|inst| inst.op == Op::CheckStack);
    let given: String = (0..names.len()).map(|at| format!(", given[{at}].cell, given[{at}].bits")).collect();
    marked(format!(
        include_str!("../../templates/kernel.cu.in"),
        declaration = udftwin_cuda::declaration(&numbered(signature), true),
        writer =
            if signature.returns.is_fixed_width() { format!("\n  {writer} out;") } else { String::new() },
        arguments = names.join(", "),
        recursion = if recurses { "\nextern \"C\" __global__ void udftwin_recurses() {}\n" } else { "" },
        declarations = each().map(declare).collect::<String>(),
        functions = parts().map(|(part, own)| functions(&Cuda, part, own)).collect::<Vec<_>>().join("\n"),
        lean = if lean.is_some() { format!("lean0_f0_a_row(m{given})") } else { "m.bail(), 0".into() },
        bytes = linked.image.bytes.len(),
        scratch = linked.image.scratch,
        writable = linked.image.writable,
        words = words(&linked.image.bytes),
    ))
}

impl Language for Cuda {
    fn literal(&self, ty: Ty, bits: u64) -> String {
        match ty {
            Ty::Int | Ty::Reference => (bits as i32).to_string(),
            Ty::Long => format!("i64({bits:#x}ULL)"),
            Ty::Float => format!("float_of({})", bits as i32),
            Ty::Double => format!("double_of({bits:#x}ULL)"),
        }
    }

    fn string(&self, text: &str) -> String {
        let byte = |byte: u8| match byte {
            b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
            _ => format!("\\{byte:03o}"),
        };
        format!("\"{}\"", text.bytes().map(byte).collect::<String>())
    }

    fn open_function(&self, name: &str, function: &Function, variables: &[(String, Ty)]) -> Vec<String> {
        let declare = |(name, ty): &(String, Ty)| format!("{} {name};", type_name(*ty));
        let lines = variables.chunks(10).map(|line| line.iter().map(declare).collect::<Vec<_>>().join(" "));
        std::iter::once(header(name, function) + " {").chain(lines).collect()
    }

    fn assign(&self, result: Option<&str>, call: &Call, function: &Function) -> String {
        let check =
            if call.may_fail { format!(" if (m.failed) {}", leave_failed(function)) } else { String::new() };
        format!("{}{};{check}", result.map(|name| format!("{name} = ")).unwrap_or_default(), call.text)
    }

    fn open_failure(&self, result: Option<&str>, call: &Call) -> [String; 2] {
        [
            format!(
                "if ({}{}, m.failed) {{",
                result.map(|name| format!("{name} = ")).unwrap_or_default(),
                call.text
            ),
            "}".into(),
        ]
    }

    fn assign_all(&self, pairs: &[(String, String)]) -> String {
        let reads: String =
            pairs.iter().map(|(name, value)| format!("const auto next_{name} = {value}; ")).collect();
        format!(
            "{{ {reads}{}}}",
            pairs.iter().map(|(name, _)| format!("{name} = next_{name}; ")).collect::<String>()
        )
    }

    fn open_if(&self, condition: &str) -> String {
        format!("if ({condition}) {{")
    }

    fn open_switch(&self, key: &str) -> String {
        format!("switch ({key}) {{")
    }

    fn open_case(&self, keys: &[i32]) -> String {
        if keys.is_empty() {
            "default: {".into()
        } else {
            keys.iter().map(|key| format!("case {key}: ")).collect::<String>() + "{"
        }
    }

    fn scope(&self, block: BlockId, is_loop: bool) -> [String; 2] {
        if is_loop {
            [format!("loop{}: {{", block.0), "}".into()]
        } else {
            ["{".into(), format!("}} to{}:;", block.0)]
        }
    }

    fn jump(&self, block: BlockId, is_loop: bool) -> String {
        format!("goto {}{};", if is_loop { "loop" } else { "to" }, block.0)
    }

    fn leave(&self, value: Option<&str>) -> String {
        value.map_or("return;".into(), |value| format!("return {value};"))
    }

    fn bail(&self, function: &Function) -> String {
        self.fail("m.bail()", function)
    }

    fn fail(&self, call: &str, function: &Function) -> String {
        format!("{call}; {}", leave_failed(function))
    }
}
