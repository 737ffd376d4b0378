//! Writes linked functions as source. The structure of loops and blocks is worked out once, here, and each language
//! only says how a statement is spelled.

mod cuda;
mod rust;
mod structure;

pub use cuda::kernel;
pub use rust::cpu;
use udftwin_values::{Column, Columns, Signature};

use crate::ir::{BlockId, Function, Ty};

/// A converted file's first line, with a checksum of the others.
fn first_line(rest: &str) -> String {
    format!("// Written by `udftwin convert`, with checksum {}.", &udftwin_host::digest([rest])[..16])
}

fn marked(text: String) -> String {
    format!("{}\n{text}", first_line(&text))
}

/// Whether the converter wrote this text, and nobody has edited it.
pub fn is_converted(text: &str) -> bool {
    text.split_once('\n').is_some_and(|(first, rest)| first == first_line(rest))
}

const CLOSED: &str = "// It is closed: no row can need the JVM.";

/// Whether the converter wrote this `cpu.rs`, and found it closed.
pub fn is_closed(text: &str) -> bool {
    text.lines().nth(1) == Some(CLOSED) && is_converted(text)
}

/// A call of the runtime or of another function.
pub struct Call {
    pub text: String,
    /// Whether it may throw, or end the row.
    pub may_fail: bool,
}

pub trait Language {
    fn literal(&self, ty: Ty, bits: u64) -> String;
    fn string(&self, text: &str) -> String;
    /// Its first line, which declares these variables after its parameters.
    fn open_function(&self, name: &str, function: &Function, variables: &[(String, Ty)]) -> Vec<String>;
    fn assign(&self, result: Option<&str>, call: &Call, function: &Function) -> String;
    /// Opens what runs if the call fails, and gives what closes it.
    fn open_failure(&self, result: Option<&str>, call: &Call) -> [String; 2];
    /// All at once.
    fn assign_all(&self, pairs: &[(String, String)]) -> String;
    fn open_if(&self, condition: &str) -> String;
    fn open_switch(&self, key: &str) -> String;
    /// With no keys, it is for all the others.
    fn open_case(&self, keys: &[i32]) -> String;
    /// What opens and closes the statements that come before a block, or a loop that starts with one.
    fn scope(&self, block: BlockId, is_loop: bool) -> [String; 2];
    fn jump(&self, block: BlockId, is_loop: bool) -> String;
    fn leave(&self, value: Option<&str>) -> String;
    fn bail(&self, function: &Function) -> String;
    /// Leaves after a call of the runtime that always fails.
    fn fail(&self, call: &str, function: &Function) -> String;
}

/// The UDF's own names for its arguments could hide those of the runtime.
fn argument_names(signature: &Signature) -> Vec<String> {
    (0..signature.args.0.len()).map(|at| format!("argument{at}")).collect()
}

fn numbered(signature: &Signature) -> Signature {
    let args = signature
        .args
        .types()
        .zip(argument_names(signature))
        .map(|(ty, name)| Column { name, ty: ty.clone() });
    Signature { args: Columns(args.collect()), returns: signature.returns.clone() }
}

/// A class's or a method's name may hold anything, and must stay inside a comment.
fn in_comment(text: &str) -> String {
    text.replace(|c: char| !(c.is_ascii_graphic() || c == ' ') || matches!(c, '\\' | '?'), "_")
}

/// Which code a function is part of.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    General,
    Lean(usize),
}

/// `f12_String_charAt`, or in the first tier `lean0_f12_String_charAt`.
fn function_name(part: Part, at: usize, function: &Function) -> String {
    let label = function.name.split(['(', ',']).next().unwrap_or_default();
    let parts: Vec<_> = label.rsplitn(3, '.').take(2).collect();
    let words = parts
        .iter()
        .rev()
        .flat_map(|part| part.split(|c: char| !c.is_ascii_alphanumeric()))
        .filter(|word| !word.is_empty());
    let start = if let Part::Lean(tier) = part { format!("lean{tier}_f{at}") } else { format!("f{at}") };
    std::iter::once(start).chain(words.map(String::from)).collect::<Vec<_>>().join("_")
}

fn functions(language: &dyn Language, part: Part, functions: &[Function]) -> String {
    let names: Vec<_> =
        functions.iter().enumerate().map(|(at, function)| function_name(part, at, function)).collect();
    (0..functions.len())
        .map(|at| structure::write(language, part, &functions[at], &names[at], &names))
        .collect::<Vec<_>>()
        .join("\n")
}

#[cfg(test)]
pub fn in_both_languages(function: &Function) -> [String; 2] {
    [&rust::Rust as &dyn Language, &cuda::Cuda]
        .map(|language| functions(language, Part::General, std::slice::from_ref(function)))
}

fn words(bytes: &[u8]) -> String {
    let word = |bytes: &[u8; 8]| match u64::from_le_bytes(*bytes) {
        small @ 0..10 => format!("{small},"),
        word => format!("{word:#x},"),
    };
    bytes.as_chunks().0.chunks(8).map(|line| line.iter().map(word).collect::<String>() + "\n").collect()
}
