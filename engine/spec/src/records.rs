//! Record types: named lists of fields, which give a table's header its types and its defaults.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use udftwin_host::{Error, Result, line_of, parse_toml, read_text};
use udftwin_values::{Columns, Field, parse_fields};

/// The version of `records.toml` that is read.
const FORMAT: i64 = 1;

#[derive(Clone, Debug)]
pub struct Record {
    pub name: String,
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, Default)]
pub struct Records(BTreeMap<String, Record>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: Option<i64>,
    #[serde(default)]
    records: toml::Table,
}

impl Record {
    /// `fields` is Spark DDL, in which a type may be followed by `= VALUE`.
    pub fn parse(name: &str, fields: &str) -> Result<Self, String> {
        let problem = |error| format!("in the record {name}: {error}");
        let fields = parse_fields(fields, |_| None).map_err(problem)?;
        Columns::of_table(fields.iter().map(|(column, _)| column.clone()).collect()).map_err(problem)?;
        Ok(Self { name: name.into(), fields })
    }
}

/// Rust's `::` and the JVM's `$` are both a dot.
fn dotted(name: &str) -> String {
    name.replace("::", ".").replace('$', ".")
}

impl Records {
    /// There are none if the file is missing.
    pub fn read(file: &Path) -> Result<Self> {
        let mut records = Self::default();
        if file.exists() {
            let text = read_text(file)?;
            let declared = parse_toml::<File>(file, &text, FORMAT)?.records;
            records.add_all("", &declared).map_err(|(key, message)| Error::Invalid {
                file: file.into(),
                line: line_of(&text, key),
                message,
            })?;
        }
        Ok(records)
    }

    /// To TOML, a name with dots and no quotes is a table within a table.
    fn add_all<'a>(&mut self, package: &str, table: &'a toml::Table) -> Result<(), (&'a str, String)> {
        for (key, value) in table {
            let name = format!("{package}{key}");
            match value {
                toml::Value::Table(inner) => self.add_all(&format!("{name}."), inner)?,
                toml::Value::String(fields) => {
                    self.add(Record::parse(&name, fields).map_err(|why| (&**key, why))?)
                }
                _ => {
                    return Err((
                        key,
                        format!("expected the fields of {name}, as in \"name STRING, age INT\""),
                    ));
                }
            }
        }
        Ok(())
    }

    /// In place of any of the same full name.
    pub fn add(&mut self, record: Record) {
        self.0.insert(dotted(&record.name), record);
    }

    pub fn extend(&mut self, others: Self) {
        self.0.extend(others.0);
    }

    /// By its full name, or by the last parts of it.
    pub fn find(&self, name: &str) -> Result<&Record, String> {
        let wanted = dotted(name);
        let ending = format!(".{wanted}");
        let found: Vec<_> = match self.0.get(&wanted) {
            Some(record) => vec![record],
            None => {
                self.0.iter().filter(|(full, _)| full.ends_with(&ending)).map(|(_, record)| record).collect()
            }
        };
        let names =
            |records: &[&Record]| records.iter().map(|record| &*record.name).collect::<Vec<_>>().join(", ");
        match found[..] {
            [record] => Ok(record),
            [] if self.0.is_empty() => Err(format!(
                "there is no record type `{name}`; declare it in specs/records.toml, under [records], as \"{name}\" = \"name STRING, age INT\""
            )),
            [] => Err(format!(
                "there is no record type `{name}` among {}",
                names(&Vec::from_iter(self.0.values()))
            )),
            _ => Err(format!("`{name}` could be any of {}; give its full name", names(&found))),
        }
    }
}
