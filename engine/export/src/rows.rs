//! `spec.json`. As a resource, no row is ever code, and no number of them overflows a method.

use serde_json::{Value as Json, json};
use udftwin_jvm::Settings;
use udftwin_spec::{Example, Spec};
use udftwin_values::{Outcome, Type, Value, show_cell};

/// With a row on each line. `program` is for the loader, or null.
pub fn spec_json(spec: &Spec, settings: &Settings, program: Json) -> String {
    let signature = &spec.signature;
    let row = |(id, Example { args, outcome, why, .. }): (usize, &Example)| {
        let mut row = json!({"id": id, "args": cells(args.iter().zip(signature.args.types())), "why": why});
        match outcome {
            Outcome::Value(value) => row["result"] = cell(value, &signature.returns),
            Outcome::Stopped(stop) => row["throws"] = json!(*stop.text),
        }
        format!("\n    {row}")
    };
    let head = [
        ("args", json!(signature.args)),
        ("returns", json!(signature.returns)),
        ("timezone", json!(settings.timezone)),
        ("locale", json!(settings.locale)),
        ("ansi", json!(settings.ansi)),
        ("java8_api", json!(settings.java8_api)),
        ("tolerance", json!(spec.tolerance)),
        ("program", program),
    ];
    let head = head.map(|(key, value)| format!("  \"{key}\": {value},\n")).concat();
    let rows: Vec<_> = spec.examples().enumerate().map(row).collect();
    format!("{{\n{head}  \"rows\": [{}\n  ]\n}}\n", rows.join(","))
}

fn cells<'a>(values: impl IntoIterator<Item = (&'a Value, &'a Type)>) -> Json {
    values.into_iter().map(|(value, ty)| cell(value, ty)).collect()
}

/// A scalar is its text in a spec, since JSON has no NaN, and its readers round long numbers.
fn cell(value: &Value, ty: &Type) -> Json {
    match (value, ty) {
        (Value::Null, _) => Json::Null,
        (Value::Text(text), _) => json!(text),
        (Value::List(items), Type::Array(item)) => cells(items.iter().map(|value| (value, &**item))),
        (Value::Map(entries), Type::Map(key, item)) => {
            entries.iter().map(|entry| cells([(&entry.0, &**key), (&entry.1, &**item)])).collect()
        }
        (Value::Struct(values), _) => cells(values.iter().zip(ty.children())),
        _ => json!(show_cell(value, ty)),
    }
}
