//! `udf.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item, Key, Table};
use udftwin_generate::{Constraints, Domain, RecipeError, Recipes, Sampler};
use udftwin_host::{Error, Result, line_of, parse_toml, read_text};
use udftwin_values::{Columns, Signature, Type};

pub(crate) const FILE: &str = "udf.toml";
/// The version of the format that is written, and the newest that is read.
const FORMAT: i64 = 2;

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
    pub coverage: Option<CoverageConfig>,
    /// The inputs that verdicts speak for.
    pub domain: Option<Constraints>,
    /// What realistic rows look like.
    pub bench: Option<Recipes>,
}

/// Paths are relative to the UDF's folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct OriginalConfig {
    /// The selector. Format 1 had only classes.
    #[serde(alias = "class")]
    pub udf: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<PathBuf>,
    /// The user's own jars and folders of classes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub jars: Vec<PathBuf>,
    /// The libraries that those need.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub classpath: Vec<PathBuf>,
    pub spark: String,
    pub timezone: String,
    pub locale: String,
    pub ansi: bool,
    pub java8_api: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub allow_effects: bool,
    /// For a variable that the UDF captures, an expression for its value.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub with: BTreeMap<String, String>,
    /// The files that `sources` are copies of, each with its hash at the time.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub copied_from: BTreeMap<PathBuf, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct CpuConfig {
    pub dependencies: toml::Table,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct CoverageConfig {
    /// The starts of the names of the libraries' packages, classes or jars that count as the UDF's own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub include: Vec<String>,
    /// For a source line, such as `Clean.java:12`, why no row can cover it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub waive: BTreeMap<String, String>,
}

fn current_format() -> i64 {
    FORMAT
}

impl Default for OriginalConfig {
    fn default() -> Self {
        Self {
            udf: String::new(),
            sources: Vec::new(),
            jars: Vec::new(),
            classpath: Vec::new(),
            spark: "4".into(),
            timezone: "UTC".into(),
            locale: "en-US".into(),
            ansi: true,
            java8_api: false,
            allow_effects: false,
            with: BTreeMap::new(),
            copied_from: BTreeMap::new(),
        }
    }
}

impl Config {
    pub fn new(Signature { args, returns }: Signature) -> Self {
        Self {
            format: FORMAT,
            args,
            returns,
            original: None,
            cpu: None,
            coverage: None,
            domain: None,
            bench: None,
        }
    }

    pub fn signature(&self) -> Signature {
        Signature { args: self.args.clone(), returns: self.returns.clone() }
    }

    pub fn cpu_dependencies(&self) -> toml::Table {
        self.cpu.clone().unwrap_or_default().dependencies
    }

    /// With no comments.
    pub fn to_plain_text(&self) -> String {
        self.to_text(None)
    }

    pub(crate) fn parse(file: &Path, text: &str) -> Result<Self> {
        let at = |offset: usize, message: &str| {
            Error::at_line(file, 1 + text[..offset].matches('\n').count(), message)
        };
        let config: Self = parse_toml(file, text, FORMAT)?;
        if config.original.as_ref().is_some_and(|original| original.udf.is_empty()) {
            return Err(at(text.find("[original").unwrap_or(0), "[original] needs a `udf`, the selector"));
        }
        if let Some((place, _)) =
            config.coverage.iter().flat_map(|coverage| &coverage.waive).find(|(_, why)| why.trim().is_empty())
        {
            return Err(at(text.find(place).unwrap_or(0), "a waiver needs a reason"));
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
        let new = document(&Self { format: FORMAT, ..self.clone() });
        let Some((mut kept, old)) =
            old.and_then(|(text, old)| Some((text.parse::<DocumentMut>().ok()?, document(old))))
        else {
            return new.to_string();
        };
        migrate(&mut kept);
        apply_changes(&mut kept, &old, &new);
        kept.to_string()
    }
}

/// Format 1 called the selector `class`. The key keeps its place and its comments.
fn migrate(document: &mut DocumentMut) {
    let Some(original) = document.get_mut("original").and_then(Item::as_table_like_mut) else { return };
    let entries: Vec<_> =
        original.iter().filter_map(|(key, item)| Some((original.key(key)?.clone(), item.clone()))).collect();
    original.clear();
    for (key, item) in entries {
        let key =
            if key == "class" { Key::new("udf").with_leaf_decor(key.leaf_decor().clone()) } else { key };
        original.entry_format(&key).or_insert(item);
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
    /// The source of realistic rows, all within the domain.
    pub fn sampler(&self) -> Result<Sampler> {
        let sampler = Sampler::new(&self.config.args, &self.config.bench.clone().unwrap_or_default());
        Ok(sampler.map_err(|error| self.in_config(&error))?.within(&self.domain()?))
    }

    pub fn domain(&self) -> Result<Domain> {
        Domain::new(&self.config.args, &self.config.domain.clone().unwrap_or_default())
            .map_err(|error| self.in_config(&error))
    }

    /// As a spec and a verdict state it. `None` if it has all values.
    pub fn domain_text(&self) -> Result<Option<String>> {
        Ok(Some(self.domain()?).filter(|domain| !domain.is_everything()).map(|domain| domain.to_string()))
    }

    fn in_config(&self, error: &RecipeError) -> Error {
        let (file, table) = (self.config_file(), error.table);
        let find = |text: String| {
            line_of(&text, &format!("{table}.{}", error.column)).or(line_of(&text, &format!("[{table}]")))
        };
        Error::Invalid { line: read_text(&file).ok().and_then(find), file, message: error.to_string() }
    }
}
