//! A domain as one line. Specs store it to notice a change, so it leaves nothing out.

use std::fmt;

use udftwin_values::{Type, Value, show_cell};

use super::Domain;
use super::rule::{ANY_LENGTH, Limit, Rule};
use crate::edge_pools::float_of;

impl fmt::Display for Domain {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.is_everything() {
            return out.write_str("all values");
        }
        let columns = self.args.0.iter().zip(&*self.rules);
        let clauses: Vec<_> = columns.flat_map(|(column, rule)| rule.clauses(&name(&column.name))).collect();
        out.write_str(&clauses.join("; "))
    }
}

impl fmt::Debug for Domain {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Domain({self})")
    }
}

impl Rule {
    /// What is said of the value at `path`, and then of those inside it.
    fn clauses(&self, path: &str) -> Vec<String> {
        let cell = |value: &Value| show_cell(value, &self.ty);
        let range = |min: Value, max: Value| format!("from {} to {}", cell(&min), cell(&max));
        let (mut terms, mut inner) = (Vec::new(), Vec::new());
        match (&self.limit, &self.ty) {
            (Limit::Values(values), _) => {
                terms.push(format!("in ({})", values.iter().map(cell).collect::<Vec<_>>().join(", ")));
            }
            (Limit::Integers(min, max), _) => terms.push(range(Value::Int(*min), Value::Int(*max))),
            (Limit::Floats(min, max), ty) => terms.push(range(float_of(ty, *min), float_of(ty, *max))),
            (Limit::Texts { pattern, length, .. }, _) => {
                terms.extend(pattern.iter().map(|pattern| format!("matches {}", quoted(pattern))));
                terms.extend(of_length(*length));
            }
            (Limit::List { length, item }, _) => {
                terms.extend(of_length(*length));
                inner = item.clauses(&format!("{path}.items"));
            }
            (Limit::Map { length, key, item, .. }, _) => {
                terms.extend(of_length(*length));
                inner =
                    [key.clauses(&format!("{path}.keys")), item.clauses(&format!("{path}.items"))].concat();
            }
            (Limit::Struct(rules), Type::Struct(fields)) => {
                for (field, rule) in fields.iter().zip(rules) {
                    inner.extend(rule.clauses(&format!("{path}.{}", name(&field.name))));
                }
            }
            _ => {}
        }
        terms.extend((!self.nullable).then(|| "not null".into()));
        let own = (!terms.is_empty()).then(|| format!("{path} {}", terms.join(", ")));
        own.into_iter().chain(inner).collect()
    }
}

fn of_length(length: [usize; 2]) -> Option<String> {
    (length != ANY_LENGTH).then(|| format!("of length {} to {}", length[0], length[1]))
}

fn quoted(text: &str) -> String {
    show_cell(&Value::text(text), &Type::String)
}

fn name(name: &str) -> String {
    let is_plain = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_plain { name.into() } else { quoted(name) }
}
