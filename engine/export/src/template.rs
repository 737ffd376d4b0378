//! The files of `templates/`, with `{{name}}` for what varies.

macro_rules! template {
    ($file:literal) => {
        include_str!(concat!("../templates/", $file))
    };
}
pub(crate) use template;

/// In one pass, so that a value is never taken for a placeholder.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut parts = template.split("{{");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for (name, rest) in parts.map(|part| part.split_once("}}").expect("a placeholder is closed")) {
        text += values.iter().find(|(key, _)| *key == name).expect("each placeholder has a value").1;
        text += rest;
    }
    text
}
