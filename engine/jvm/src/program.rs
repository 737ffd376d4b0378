//! The user's classes: finding a UDF among them, and learning its types.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::json;
use udftwin_host::{Error, Result};
use udftwin_values::Columns;

use crate::jvm::merged;
use crate::{Description, Jvm, Settings};

const JAVA_EXPRESSIONS: &str = include_str!("../templates/expressions.java.in");
const SCALA_EXPRESSIONS: &str = include_str!("../templates/expressions.scala.in");

/// Compiled classes and jars.
#[derive(Clone, Debug, Serialize)]
pub struct Classes {
    classpath: Vec<PathBuf>,
    /// The part of the classpath that is the user's own.
    search: Vec<PathBuf>,
    #[serde(skip)]
    has_scala_sources: bool,
}

/// One UDF among them.
#[derive(Clone, Debug, Serialize)]
pub struct Program {
    #[serde(flatten)]
    classes: Classes,
    selector: String,
    /// For each variable that the user gives a value, the selector of that value.
    with: BTreeMap<String, String>,
    /// The packages, classes and jars that count as the user's own, though they are libraries.
    include: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Inspection {
    pub description: Description,
    /// The constants in the code that it reaches.
    pub strings: Vec<String>,
    pub numbers: Vec<f64>,
    /// The functions that it calls whose last bit Java leaves open.
    pub inexact_calls: Vec<String>,
    /// The jar of Spark's that has the UDF's class too, and so is the one that runs.
    pub sparks_copy: Option<String>,
}

/// Whether a selector is code to compile, such as `new GeoHash(4)` or `Udfs.clean _`.
pub fn is_expression(selector: &str) -> bool {
    let is_place = selector.rsplit_once(':').is_some_and(|(_, line)| line.parse::<u32>().is_ok());
    !is_place
        && !selector.split(['(', '"']).next().unwrap_or_default().contains('#')
        && selector.trim().contains(['(', ' ', '{'])
}

/// What a line of the user's does that keeps it from being converted.
#[derive(Deserialize, Serialize)]
pub struct Finding {
    pub source: String,
    pub why: String,
    /// From the outermost inward.
    pub calls: Vec<String>,
}

#[derive(Deserialize)]
pub struct Scanned {
    pub udf: Description,
    pub blockers: Vec<Finding>,
}

impl Jvm {
    /// Where the user has no source and no jar, the UDF is sought in the libraries.
    pub fn classes(
        &self,
        sources: &[(PathBuf, String)],
        jars: &[PathBuf],
        libraries: &[PathBuf],
    ) -> Result<Classes> {
        let given = [jars, libraries].concat();
        let compiled = (!sources.is_empty()).then(|| self.install.compile(sources, &given)).transpose()?;
        let own = [compiled.as_slice(), jars].concat();
        let classpath = [&own, libraries].concat();
        if let Some(entry) = classpath.iter().find(|entry| entry.to_str().is_none()) {
            return Err(Error::in_file(entry, "the JVM needs a path that is UTF-8; move or rename it"));
        }
        let has_scala_sources =
            sources.iter().any(|(file, _)| file.extension().is_some_and(|ending| ending == "scala"));
        Ok(Classes {
            search: if own.is_empty() { classpath.clone() } else { own },
            classpath,
            has_scala_sources,
        })
    }

    /// Each UDF, and each overload of a Hive one. None of the user's code runs.
    pub fn scan(&self, classes: &Classes) -> Result<Vec<Scanned>> {
        self.ask(&merged(json!(classes), json!({"operation": "scan"})))
    }

    /// The UDF that `selector` names or else the only one; or a method's overloads. None of the user's code runs.
    pub fn select(&self, classes: &Classes, selector: Option<&str>) -> Result<Vec<Description>> {
        self.ask(&merged(json!(classes), json!({"operation": "select", "selector": selector})))
    }

    /// Compiles the selector if it is an expression, and the values of `with`.
    pub fn program(
        &self,
        classes: &Classes,
        selector: &str,
        with: &BTreeMap<String, String>,
        include: &[String],
    ) -> Result<Program> {
        let mut classes = classes.clone();
        let mut expressions: Vec<_> = with.values().map(String::as_str).collect();
        expressions.extend(is_expression(selector).then_some(selector));
        let owner = if expressions.is_empty() {
            String::new()
        } else {
            self.add_expressions(&mut classes, &expressions)?
        };
        let method = |position: usize| format!("{owner}.value{position}");
        Ok(Program {
            classes,
            selector: if is_expression(selector) { method(with.len()) } else { selector.into() },
            with: with.keys().enumerate().map(|(position, name)| (name.clone(), method(position))).collect(),
            include: include.into(),
        })
    }

    /// Adds a class with a method for each, and returns its name. It is Java or Scala, whichever compiles.
    fn add_expressions(&self, classes: &mut Classes, expressions: &[&str]) -> Result<String> {
        let words: Vec<_> = expressions
            .iter()
            .flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .collect();
        let named: BTreeMap<String, bool> =
            self.ask(&merged(json!(classes), json!({"operation": "classes", "words": words})))?;
        let packages = |class: &str| {
            class
                .split('.')
                .take_while(|part| part.starts_with(char::is_lowercase))
                .collect::<Vec<_>>()
                .join(".")
        };
        let package = named.keys().next().map(|class| packages(class)).unwrap_or_default();
        let is_visible = |class: &&String| class.rsplit_once('.').is_none_or(|(outer, _)| outer == package);
        let imports: String = named
            .keys()
            .filter(|class| !is_visible(class))
            .map(|class| format!("import {class};\n"))
            .collect();
        let compile = |scala: bool| {
            let method = |(position, text)| match scala {
                true => format!("def value{position} = (\n{text}\n)\n"),
                false => format!(
                    "public static Object value{position}() throws Exception {{ return\n{text}\n; }}\n"
                ),
            };
            let (file, template) = if scala {
                ("expression.scala", SCALA_EXPRESSIONS)
            } else {
                ("UdftwinExpressions.java", JAVA_EXPRESSIONS)
            };
            let text = template
                .replace(
                    "$PACKAGE",
                    &if package.is_empty() { String::new() } else { format!("package {package};") },
                )
                .replace("$IMPORTS", &imports)
                .replace("$METHODS", &expressions.iter().enumerate().map(method).collect::<String>());
            self.install.compile(&[(file.into(), text)], &classes.classpath)
        };
        let scala_first = classes.has_scala_sources || named.values().any(|scala| *scala);
        let compiled = compile(scala_first)
            .or_else(|first| compile(!scala_first).map_err(|_| first))
            .map_err(|error| match error {
                Error::Compile { log, .. } => {
                    Error::Usage(format!("an expression of --udf or --with does not compile:\n{log}"))
                }
                other => other,
            })?;
        classes.classpath.push(compiled.clone());
        classes.search.push(compiled);
        Ok(format!("{package}.UdftwinExpressions").trim_start_matches('.').into())
    }

    /// Refuses a UDF with effects, unless they are allowed. Then sets it up, to learn what Spark makes of it.
    pub fn inspect(
        &self,
        program: &Program,
        settings: &Settings,
        args: Option<&Columns>,
    ) -> Result<Inspection> {
        self.ask(&merged(json!(settings), json!({"operation": "inspect", "program": program, "args": args})))
    }
}
