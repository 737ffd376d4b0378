//! `cpu.rs`.

use udftwin_values::Signature;

use super::{Call, Language, Part, argument_names, functions, marked, numbered, words};
use crate::ir::{BlockId, Function, Ty};
use crate::link::Linked;

pub struct Rust;

fn type_name(ty: Ty) -> &'static str {
    match ty {
        Ty::Int | Ty::Reference => "i32",
        Ty::Long => "i64",
        Ty::Float => "f32",
        Ty::Double => "f64",
    }
}

pub fn cpu(linked: &Linked, signature: &Signature, is_closed: bool) -> String {
    let (declaration, names) = (udftwin_cpu::declaration(&numbered(signature)), argument_names(signature));
    let words_of: String = names.iter().map(|name| format!("let {name} = {name}.to_words(m)?; ")).collect();
    let given: String = names.iter().map(|name| format!(", {name}.0, {name}.1")).collect();
    let [first, second] = [0, 1].map(|tier| match linked.tiers.get(tier) {
        Some(_) => format!(
            "#[inline(always)] |m, ({},)| {{ {words_of}lean{tier}_f0_a_row(m{given}) }}",
            names.join(", ")
        ),
        None => "|_, _| None".into(),
    });
    let lean = linked
        .tiers
        .iter()
        .enumerate()
        .map(|(at, tier)| format!("lean! {{\n{}}}\n\n", functions(&Rust, Part::Lean(at), tier)));
    marked(format!(
        include_str!("../../templates/cpu.rs.in"),
        verdict = if is_closed { super::CLOSED } else { "// It is open: some rows may need the JVM." },
        declaration = declaration,
        arguments = names.join(", "),
        out = if signature.returns.is_fixed_width() { "&mut ValueOut::with_capacity(0)" } else { "out" },
        first = first,
        second = second,
        lean = lean.collect::<String>(),
        general = functions(&Rust, Part::General, &linked.general),
        scratch = linked.image.scratch,
        writable = linked.image.writable,
        words = words(&linked.image.bytes),
    ))
}

impl Language for Rust {
    fn literal(&self, ty: Ty, bits: u64) -> String {
        match ty {
            Ty::Int | Ty::Reference => (bits as i32).to_string(),
            Ty::Long => (bits as i64).to_string(),
            Ty::Float => format!("float_of({})", bits as i32),
            Ty::Double => format!("double_of({})", bits as i64),
        }
    }

    fn string(&self, text: &str) -> String {
        format!("\"{}\"", text.escape_default())
    }

    fn open_function(&self, name: &str, function: &Function, variables: &[(String, Ty)]) -> Vec<String> {
        let params: String = function
            .params()
            .iter()
            .map(|var| format!(", {var}: {}", type_name(function.ty(*var))))
            .collect();
        let first = format!(
            "unsafe fn {name}(m: &mut Machine{params}) -> Option<{}> {{",
            function.returns.map_or("()", type_name)
        );
        let declare = |(name, ty): &(String, Ty)| format!("let mut {name} = 0{};", type_name(*ty));
        std::iter::once(first)
            .chain(variables.chunks(6).map(|line| line.iter().map(declare).collect::<Vec<_>>().join(" ")))
            .collect()
    }

    fn assign(&self, result: Option<&str>, call: &Call, _: &Function) -> String {
        format!(
            "{}{}{};",
            result.map(|name| format!("{name} = ")).unwrap_or_default(),
            call.text,
            if call.may_fail { "?" } else { "" }
        )
    }

    fn open_failure(&self, result: Option<&str>, call: &Call) -> [String; 2] {
        let kept = result.map(|name| format!(" {name} = result ")).unwrap_or_default();
        [format!("if let Some(result) = {} {{{kept}}} else {{", call.text), "}".into()]
    }

    fn assign_all(&self, pairs: &[(String, String)]) -> String {
        let (names, values): (Vec<_>, Vec<_>) = pairs.iter().cloned().unzip();
        format!("({}) = ({});", names.join(", "), values.join(", "))
    }

    fn open_if(&self, condition: &str) -> String {
        format!("if {condition} {{")
    }

    fn open_switch(&self, key: &str) -> String {
        format!("match {key} {{")
    }

    fn open_case(&self, keys: &[i32]) -> String {
        format!(
            "{} => {{",
            if keys.is_empty() {
                "_".into()
            } else {
                keys.iter().map(i32::to_string).collect::<Vec<_>>().join(" | ")
            }
        )
    }

    fn scope(&self, block: BlockId, is_loop: bool) -> [String; 2] {
        [
            if is_loop { format!("'loop{}: loop {{", block.0) } else { format!("'to{}: {{", block.0) },
            "}".into(),
        ]
    }

    fn jump(&self, block: BlockId, is_loop: bool) -> String {
        format!("{}{};", if is_loop { "continue 'loop" } else { "break 'to" }, block.0)
    }

    fn leave(&self, value: Option<&str>) -> String {
        format!("return Some({});", value.unwrap_or("()"))
    }

    fn bail(&self, _: &Function) -> String {
        "return bail();".into()
    }

    fn fail(&self, call: &str, _: &Function) -> String {
        format!("return {call};")
    }
}
