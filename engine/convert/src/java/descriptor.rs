//! The JVM's spelling of types.

use crate::ir::{Kind, Ty};

pub const OBJECT: &str = "Ljava/lang/Object;";
pub const STRING: &str = "Ljava/lang/String;";

/// Those of the parameters, and that of the result.
pub fn split(method: &str) -> (Vec<&str>, &str) {
    let (mut rest, returns) = method[1..].rsplit_once(')').unwrap_or_default();
    let mut parameters = Vec::new();
    while let Some(start) = rest.find(|c| c != '[') {
        let end = if rest[start..].starts_with('L') { rest.find(';').unwrap_or(start) } else { start };
        parameters.push(&rest[..=end]);
        rest = &rest[end + 1..];
    }
    (parameters, returns)
}

/// None for `void`.
pub fn ty(descriptor: &str) -> Option<Ty> {
    (descriptor != "V").then(|| Kind::of(descriptor).ty())
}

pub fn is_primitive(descriptor: &str) -> bool {
    descriptor.len() == 1
}

/// As a constant pool names a class or an array.
pub fn class_name(descriptor: &str) -> &str {
    descriptor.strip_prefix('L').and_then(|name| name.strip_suffix(';')).unwrap_or(descriptor)
}

pub fn of_class(name: &str) -> String {
    if name.starts_with('[') { name.into() } else { format!("L{name};") }
}

/// A primitive's keyword, and the class that boxes it.
pub fn boxing(primitive: &str) -> (&'static str, &'static str) {
    match primitive {
        "Z" => ("boolean", "java/lang/Boolean"),
        "B" => ("byte", "java/lang/Byte"),
        "S" => ("short", "java/lang/Short"),
        "C" => ("char", "java/lang/Character"),
        "I" => ("int", "java/lang/Integer"),
        "J" => ("long", "java/lang/Long"),
        "F" => ("float", "java/lang/Float"),
        _ => ("double", "java/lang/Double"),
    }
}
