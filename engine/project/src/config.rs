//! `udf.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, Table};
use udftwin_generate::{Recipes, Sampler};
use udftwin_host::{Error, Result, line_of, read_text};
use udftwin_values::{Columns, Signature, Type};

pub(crate) const FILE: &str = "udf.toml";
/// The version of the format that is written, and the newest that is read.
const FORMAT: i64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    #[serde(default = "current_format")]
    format: i64,
    pub args: Columns,
    pub returns: Type,
    /// Absent where there is only a spec to go by.
    pub original: Option<OriginalConfig>,
    pub cpu: Option<CpuConfig>,
    /// What realistic rows look like.
    pub bench: Option<Recipes>,
}

/// Paths are relative to the UDF's folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct OriginalConfig {
    pub class: String,
    pub sources: Vec<PathBuf>,
    pub classpath: Vec<PathBuf>,
    pub timezone: String,
    pub locale: String,
    pub ansi: bool,
    pub java8_api: bool,
    /// The files that `sources` are copies of, each with its hash at the time.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub copied_from: BTreeMap<PathBuf, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct CpuConfig {
    pub dependencies: toml::Table,
}

fn current_format() -> i64 {
    FORMAT
}

impl Default for OriginalConfig {
    fn default() -> Self {
        Self {
            class: String::new(),
            sources: Vec::new(),
            classpath: Vec::new(),
            timezone: "UTC".into(),
            locale: "en-US".into(),
            ansi: true,
            java8_api: false,
            copied_from: BTreeMap::new(),
        }
    }
}

impl Config {
    pub fn new(Signature { args, returns }: Signature) -> Self {
        Self { format: FORMAT, args, returns, original: None, cpu: None, bench: None }
    }

    pub fn signature(&self) -> Signature {
        Signature { args: self.args.clone(), returns: self.returns.clone() }
    }

    pub fn cpu_dependencies(&self) -> toml::Table {
        self.cpu.clone().unwrap_or_default().dependencies
    }

    pub(crate) fn read(file: &Path) -> Result<Self> {
        let text = read_text(file)?;
        let at = |offset: usize, message: &str| {
            Error::at_line(file, 1 + text[..offset].matches('\n').count(), message)
        };
        let invalid = |error: toml::de::Error| at(error.span().map_or(0, |span| span.start), error.message());
        // A newer file may have keys that are unknown here, so its version is checked first.
        let table: toml::Table = text.parse().map_err(invalid)?;
        if table.get("format").and_then(toml::Value::as_integer).is_some_and(|format| format > FORMAT) {
            return Err(Error::in_file(
                file,
                format!("this udftwin reads {FILE} up to format {FORMAT}; upgrade it"),
            ));
        }
        let config: Self = toml::from_str(&text).map_err(invalid)?;
        if config.original.as_ref().is_some_and(|original| original.class.is_empty()) {
            return Err(at(text.find("[original").unwrap_or(0), "[original] needs a `class`"));
        }
        // A path would put code into the build that no hash covers.
        if config.cpu_dependencies().values().any(|source| source.get("path").or(source.get("git")).is_some())
        {
            return Err(at(
                text.find("[cpu").unwrap_or(0),
                "a dependency must come from a registry, by version",
            ));
        }
        Ok(config)
    }

    /// This config as text. What `old` says the same, it keeps saying in its own words and with its comments.
    pub(crate) fn to_text(&self, old: Option<(&str, &Self)>) -> String {
        let document = |config: &Self| -> DocumentMut {
            toml::to_string(config).ok().and_then(|text| text.parse().ok()).expect("a config is TOML")
        };
        let new = document(self);
        let Some((mut kept, old)) =
            old.and_then(|(text, old)| Some((text.parse::<DocumentMut>().ok()?, document(old))))
        else {
            return new.to_string();
        };
        apply_changes(&mut kept, &old, &new);
        kept.to_string()
    }
}

fn apply_changes(kept: &mut Table, old: &Table, new: &Table) {
    let inline = |item: &Item| item.clone().into_value().ok().map(|value| value.to_string());
    kept.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
    for (key, item) in new {
        match (kept.get_mut(key), old.get(key), item) {
            (Some(Item::Table(kept)), Some(Item::Table(old)), Item::Table(new)) => {
                apply_changes(kept, old, new)
            }
            (_, Some(old), _) if inline(old) == inline(item) => {}
            _ => kept[key] = item.clone(),
        }
    }
}

impl crate::Udf {
    /// The source of realistic rows.
    pub fn sampler(&self) -> Result<Sampler> {
        Sampler::new(&self.config.args, &self.config.bench.clone().unwrap_or_default()).map_err(|error| {
            let file = self.config_file();
            let header = format!("bench.{}", error.column);
            let line = read_text(&file).ok().and_then(|text| line_of(&text, &header));
            Error::Invalid { file, line, message: error.to_string() }
        })
    }
}
