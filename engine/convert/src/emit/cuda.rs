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
    let inlining = match is_small {
        _ if name == "lean0_f0_a_row" => "__forceinline__",
        true => "inline",
        false => "__noinline__",
    };
    format!(
        "static __device__ {inlining} {} {name}(Machine& m{params})",
        function.returns.map_or("void", type_name)
    )
}

fn leave_failed(function: &Function) -> &'static str {
    if function.returns.is_some() { "return 0;" } else { "return;" }
}

/// `row`, and all that it calls.
fn row(part: Part, own: &[Function], signature: &Signature) -> String {
    let (names, writer) = (argument_names(signature), udftwin_cuda::writer_type(&signature.returns));
    let declare = |(at, function)| header(&function_name(part, at, function), function) + ";\n";
    let recurses = own.iter().flat_map(Function::insts).any(|inst| inst.op == Op::CheckStack);
    let given: String = (0..names.len()).map(|at| format!(", given[{at}].cell, given[{at}].bits")).collect();
    let lean = format!(
        "static __device__ __forceinline__ i64 lean(Machine& m, const Words* given) {{ return lean0_f0_a_row(m{given}); }}\n\n"
    );
    let (entry, run) =
        if part == Part::General { ("", "run_general<f0_a_row>") } else { (&*lean, "run_lean<lean>") };
    format!(
        include_str!("../../templates/row.cu.in"),
        recursion = if recurses { "extern \"C\" __global__ void udftwin_recurses() {}\n" } else { "" },
        declarations = own.iter().enumerate().map(declare).collect::<String>(),
        entry = entry,
        declaration = udftwin_cuda::declaration(&numbered(signature), true),
        writer =
            if signature.returns.is_fixed_width() { format!("\n  {writer} out;") } else { String::new() },
        run = run,
        arguments = names.join(", "),
        functions = functions(&Cuda, part, own),
    )
}

/// With the first tier alone, since each other would be one more trip for the rows that need it.
pub fn kernel(linked: &Linked, signature: &Signature) -> String {
    let general = row(Part::General, &linked.general, signature);
    marked(format!(
        include_str!("../../templates/kernel.cu.in"),
        kernels = match linked.tiers.first() {
            Some(tier) => udftwin_cuda::lean_and_general(&row(Part::Lean(0), tier, signature), &general),
            None => general,
        },
        bytes = linked.image.bytes.len(),
        scratch = linked.image.scratch,
        writable = linked.image.writable,
        words = words(&linked.image.bytes),
    ))
}

impl Language for Cuda {
    fn literal(&self, ty: Ty, bits: u64) -> String {
        match ty {
            // C++ would take the least int for a long.
            Ty::Int if bits as i32 == i32::MIN => format!("i32({})", i32::MIN),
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
