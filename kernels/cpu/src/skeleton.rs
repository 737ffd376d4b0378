//! The Rust types of a signature, and a `cpu.rs` to start from.

use udftwin_values::{Signature, Type};

const RESERVED: &str = "abstract as async await become box break const continue crate defer do dyn else \
    enum extern false final fn for gen if impl in java let loop macro match mod move mut null out override \
    priv pub ref return self static struct super throw trait true try type typeof unsafe unsized use \
    virtual where while yield";

fn tuple(fields: Vec<String>) -> String {
    format!("({}{})", fields.join(", "), if fields.len() == 1 { "," } else { "" })
}

pub(crate) fn argument_type(ty: &Type) -> String {
    match ty {
        Type::Boolean => "bool".into(),
        Type::Byte => "i8".into(),
        Type::Short => "i16".into(),
        Type::Int => "i32".into(),
        Type::Long => "i64".into(),
        Type::Float => "f32".into(),
        Type::Double => "f64".into(),
        Type::Decimal { precision, scale } => format!("Decimal<{precision}, {scale}>"),
        Type::String => "Str".into(),
        Type::Binary => "Bytes".into(),
        Type::Date => "Date".into(),
        Type::Timestamp => "Timestamp".into(),
        Type::TimestampNtz => "TimestampNtz".into(),
        Type::Array(item) => format!("List<{}>", argument_type(item)),
        Type::Map(key, value) => format!("Map<{}, {}>", argument_type(key), argument_type(value)),
        Type::Struct(fields) => {
            tuple(fields.iter().map(|f| format!("Option<{}>", argument_type(&f.ty))).collect())
        }
    }
}

pub(crate) fn writer_type(ty: &Type) -> String {
    match ty {
        Type::String => "TextOut".into(),
        Type::Binary => "BytesOut".into(),
        Type::Array(item) => format!("ListOut<{}>", writer_type(item)),
        Type::Map(key, value) => format!("MapOut<{}, {}>", writer_type(key), writer_type(value)),
        Type::Struct(fields) => {
            format!("StructOut<{}>", tuple(fields.iter().map(|f| writer_type(&f.ty)).collect()))
        }
        _ => format!("ValueOut<{}>", argument_type(ty)),
    }
}

/// That of `row`.
pub fn declaration(signature: &Signature) -> String {
    let names = signature.args.identifiers(RESERVED);
    let types = signature.args.types().map(|ty| format!("Option<{}>", argument_type(ty)));
    let mut parameters: Vec<_> = names.iter().zip(types).map(|(name, ty)| format!("{name}: {ty}")).collect();
    let returns = if signature.returns.is_fixed_width() {
        format!("Row<{}>", argument_type(&signature.returns))
    } else {
        parameters.push(format!("out: &mut {}", writer_type(&signature.returns)));
        "Row".into()
    };
    format!("pub fn row({}) -> {returns}", parameters.join(", "))
}

/// A `cpu.rs` that compiles and defers every row.
pub fn skeleton(signature: &Signature) -> String {
    format!(include_str!("../template/skeleton.rs.in"), declaration = declaration(signature))
}
