//! Which of a file's columns each argument comes from.

use udftwin_host::{Error, Result};
use udftwin_values::{Column, Columns};

const MAX_NAMES_SHOWN: usize = 40;

/// The arguments, each under the name that it has in the file.
pub(crate) fn renamed(args: &Columns, mapping: &[(String, String)]) -> Result<Vec<Column>> {
    let mut wanted = args.0.clone();
    for (argument, column) in mapping {
        let at = args.0.iter().position(|own| same_name(&own.name, argument));
        let unknown = || {
            Error::Usage(format!(
                "--column takes ARGUMENT=COLUMN, and there is no argument `{argument}` among ({args})"
            ))
        };
        wanted[at.ok_or_else(unknown)?].name = column.clone();
    }
    Ok(wanted)
}

pub(crate) fn same_name(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(str::trim);
    if a.is_ascii() && b.is_ascii() {
        a.eq_ignore_ascii_case(b)
    } else {
        a.to_lowercase() == b.to_lowercase()
    }
}

/// An exact name wins over one in another letter case.
pub(crate) fn position_of(names: &[impl AsRef<str>], name: &str) -> Result<Option<usize>, String> {
    for same in [|a: &str, b: &str| a == b, same_name] {
        let mut found = (0..names.len()).filter(|at| same(names[*at].as_ref(), name));
        match (found.next(), found.next()) {
            (None, _) => {}
            (only, None) => return Ok(only),
            _ => return Err(format!("more than one column is called `{name}`; rename the others")),
        }
    }
    Ok(None)
}

pub(crate) fn find_column(names: &[impl AsRef<str>], name: &str) -> Result<usize, String> {
    position_of(names, name)?.ok_or_else(|| lack_of(names, name))
}

pub(crate) fn lack_of(names: &[impl AsRef<str>], name: &str) -> String {
    let shown = |name: &str| name.chars().take(100).flat_map(char::escape_debug).collect::<String>();
    let names: Vec<_> = names.iter().take(MAX_NAMES_SHOWN).map(|name| shown(name.as_ref())).collect();
    format!(
        "there is no column `{name}` among {}; say which it is with --column ARGUMENT=COLUMN",
        names.join(", ")
    )
}
