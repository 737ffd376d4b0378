//! A spec as a Maven project with a ScalaTest suite, laid out as NVIDIA's RAPIDS workflow expects.
//! It is given one spec, and knows no private one and no conversion.

mod folder;
mod jars;
mod registration;
mod rows;
mod template;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value as Json, json};
use udftwin_host::{Result, list_folder};
use udftwin_jvm::{Description, Jvm, Program, Settings};
use udftwin_project::{Import, Udf, default_name};
use udftwin_spec::Spec;

use crate::jars::{jar_of, plain_name};
use crate::registration::{Registration, Way};
use crate::template::{fill, template};

const SUPPORT: &str = "src/test/scala/com/udf/support";

/// By their paths in the project.
type Files = BTreeMap<String, Vec<u8>>;

/// An original, loaded, with the spec to hold it to.
pub struct Export<'a> {
    pub udf: &'a Udf,
    pub spec: &'a Spec,
    pub files: &'a Import,
    pub settings: &'a Settings,
    pub jvm: &'a Arc<Jvm>,
    pub program: &'a Program,
    pub description: &'a Description,
}

pub struct Written {
    pub folder: PathBuf,
    /// The files that the user has edited, and that the export had no reason to change.
    pub kept: Vec<String>,
}

impl Export<'_> {
    /// Writes `CamelName/` in `parent`. It writes nothing if that would overwrite an edit.
    pub fn write(&self, parent: &Path) -> Result<Written> {
        let folder = parent.join(camel_name(&self.udf.name, &self.description.name));
        Ok(Written { kept: folder::update(&folder, &self.project()?)?, folder })
    }

    /// As the worker has it: the compiled sources, the jars, and then the compiled expressions if there are any.
    fn classpath(&self) -> Vec<PathBuf> {
        serde_json::from_value(json!(self.program)["classpath"].take()).unwrap_or_default()
    }

    fn project(&self) -> Result<Files> {
        let registration = Registration::choose(self)?;
        let (compiled_sources, mut files) = (usize::from(!self.files.sources.is_empty()), Files::new());
        let mut carried = self.classpath();
        if registration.way != Way::Loader {
            carried.truncate(compiled_sources + self.files.jars.len() + self.files.classpath.len());
        }
        let (mut places, mut dependencies) = (BTreeMap::new(), String::new());
        for (position, entry) in carried.iter().enumerate() {
            if position < compiled_sources {
                places.insert(entry.as_path(), "target/classes".to_owned());
                continue;
            }
            let file = jars::name_among(entry, |name| files.contains_key(&format!("lib/{name}")));
            files.insert(format!("lib/{file}"), jar_of(entry)?);
            places.insert(entry, format!("lib/{file}"));
            dependencies += &fill(template!("snippets/jar.xml.in"), &[("file", &file)]);
        }
        let mut program = Json::Null;
        if registration.way == Way::Loader {
            program = json!(self.program);
            for entry in ["classpath", "search"] {
                let placed = |path: &Json| places.get(Path::new(path.as_str()?));
                program[entry] =
                    json!(program[entry].as_array().into_iter().flatten().map(placed).collect::<Vec<_>>());
            }
            files.extend(self.loader_jars()?);
        }

        let mut texts = vec![
            ("pom.xml".into(), self.pom(&dependencies)),
            (".gitignore".into(), template!("gitignore").into()),
            ("src/test/resources/log4j2.properties".into(), template!("log4j2.properties").into()),
            ("src/test/resources/spec.json".into(), rows::spec_json(self.spec, self.settings, program)),
            ("src/test/scala/com/udf/UnitTest.scala".into(), registration.unit_test(&self.udf.name)),
        ];
        let support = registration.support().into_iter();
        texts.extend(support.map(|(name, text)| (format!("{SUPPORT}/{name}"), text.into())));
        texts.extend(self.files.sources.iter().map(|(file, text)| (source_place(file, text), text.clone())));
        files.extend(texts.into_iter().map(|(path, text)| (path, text.into_bytes())));
        Ok(files)
    }

    /// The worker's classes, and ASM.
    fn loader_jars(&self) -> Result<Files> {
        let mut jars =
            Files::from([("loader/udftwin.jar".into(), jar_of(&self.jvm.install.worker_classes()?)?)]);
        for jar in list_folder(&udftwin_jvm::tools_folder()?)? {
            let name = jars::name_among(&jar, |_| false);
            if name.starts_with("asm") {
                jars.insert(format!("loader/{name}"), jar_of(&jar)?);
            }
        }
        Ok(jars)
    }

    fn pom(&self, jars: &str) -> String {
        let (spark, jdk) = (&self.jvm.install.spark, &self.jvm.install.jdk);
        let has_scala = self.files.sources.iter().any(|(file, _)| language(file) == "scala");
        fill(
            template!("pom.xml.in"),
            &[
                ("artifact", &plain_name(&self.udf.name)),
                ("spark", &plain_name(&spark.version)),
                ("scala", &plain_name(&spark.scala)),
                ("scala_binary", &plain_name(spark.scala.rsplit_once('.').unwrap_or_default().0)),
                ("jdk", &jdk.major.to_string()),
                ("jars", jars),
                ("scoverage", if has_scala { template!("snippets/scoverage.xml") } else { "" }),
            ],
        )
    }
}

fn language(source: &Path) -> &'static str {
    if source.extension().is_some_and(|ending| ending == "scala") { "scala" } else { "java" }
}

/// The package that a source declares, or nothing.
fn package_of(text: &str) -> &str {
    let declared =
        text.lines().find_map(|line| line.trim_start().strip_prefix("package ")).unwrap_or_default();
    declared
        .trim_start()
        .split(|c: char| !c.is_alphanumeric() && !"._".contains(c))
        .next()
        .unwrap_or_default()
}

fn source_place(file: &Path, text: &str) -> String {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let folders = ["src", "main", language(file)].into_iter().chain(package_of(text).split('.'));
    folders.filter(|folder| !folder.is_empty()).chain([&*name]).collect::<Vec<_>>().join("/")
}

/// A class that gave the UDF its name keeps its own capitals, as in `FormatPhoneUDF`.
fn camel_name(name: &str, own_name: &str) -> String {
    let class = own_name.rsplit(['.', '$']).next().unwrap_or_default();
    let is_namesake = default_name(class) == name && class.chars().all(char::is_alphanumeric);
    let capitalised = |word: &str| {
        let mut chars = word.chars();
        chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect::<String>()
    };
    let camel: String = if is_namesake { class } else { name }.split('_').map(capitalised).collect();
    if camel.is_empty() { name.into() } else { camel }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_folder_is_named_as_the_class_or_else_as_the_udf() {
        let names = [
            ("format_phone_udf", "a.FormatPhoneUDF"),
            ("to_usd", "to_usd"),
            ("my_hash", "a.Geo"),
            ("_", "f"),
        ];
        assert_eq!(
            names.map(|(name, own)| super::camel_name(name, own)),
            ["FormatPhoneUDF", "ToUsd", "MyHash", "_"]
        );
    }
}
