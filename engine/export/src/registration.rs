//! How the test gets at the original. A line of Scala that names it is used only once the oracle has
//! compiled it and got the spec's outcomes from it, since a name may be private, or null until `main` runs.

use std::collections::BTreeMap;
use std::path::PathBuf;

use udftwin_host::{Error, Result, list_folder, read_text};
use udftwin_jvm::{Form, is_expression};
use udftwin_values::{Path, compare};

use crate::template::{fill, template};
use crate::{Export, package_of};

const JAVA_METHOD: (&str, &str) = ("JavaMethod.scala", template!("support/JavaMethod.scala"));

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Named,
    JavaMethod,
    Hive,
    Loader,
}

pub struct Registration {
    pub way: Way,
    imports: String,
    line: String,
}

impl Registration {
    pub fn choose(export: &Export) -> Result<Self> {
        let plain = |way, line: &str| Self { way, imports: String::new(), line: line.trim_end().into() };
        let loader = plain(Way::Loader, template!("snippets/loader.scala.in"));
        let Some(original) = export.udf.config.original.as_ref().filter(|original| original.with.is_empty())
        else {
            return Ok(loader);
        };
        let (selector, description) = (original.udf.as_str(), export.description);
        // A registered name is any text, and must not become code.
        let is_name = selector.chars().all(|c| c.is_alphanumeric() || "._$#(,)[]".contains(c));
        let (is_class, path) = (description.name == selector, selector.replace(['$', '#'], "."));
        let (mut way, mut imports) = (Way::Named, String::new());
        let functions = match description.form {
            Form::Hive if is_class && is_name && !is_expression(selector) => {
                return Ok(plain(
                    Way::Hive,
                    &fill(template!("snippets/hive.scala.in"), &[("class", selector)]),
                ));
            }
            Form::Hive => vec![],
            _ if is_expression(selector) => {
                imports = imports_of_expression(export)?;
                vec![selector.into()]
            }
            _ if !is_name => vec![],
            Form::Method => {
                way = Way::JavaMethod;
                vec![java_method(selector, export.spec.signature.args.0.len())]
            }
            _ if selector.contains('#') => vec![format!("{path} _")],
            _ if is_class => vec![format!("new {path}()"), path],
            _ => vec![path],
        };
        let register = match description.may_return(&export.spec.signature.returns) {
            true => template!("snippets/untyped.scala.in"),
            false => template!("snippets/typed.scala.in"),
        };
        let with_line = |name: &str, function: &str| Self {
            imports: imports.clone(),
            ..plain(way, &fill(register, &[("name", name), ("function", function)]))
        };
        for function in functions {
            if with_line("\"probe\"", &format!("shipped({function})")).gives_the_spec(export)? {
                return Ok(with_line("udfName", &function));
            }
        }
        Ok(loader)
    }

    fn gives_the_spec(&self, export: &Export) -> Result<bool> {
        let Export { jvm, spec, .. } = export;
        // As bytes, so that no field's name needs escaping.
        let returns: Vec<_> =
            spec.signature.returns.to_string().bytes().map(|byte| (byte as i8).to_string()).collect();
        let values = [("imports", &*self.imports), ("returns", &returns.join(",")), ("register", &self.line)];
        let mut sources =
            vec![(PathBuf::from("UdftwinProbe.scala"), fill(template!("Probe.scala.in"), &values))];
        sources.extend((self.way == Way::JavaMethod).then(|| (JAVA_METHOD.0.into(), JAVA_METHOD.1.into())));
        let loaded = jvm
            .classes(&sources, &[], &export.classpath())
            .and_then(|classes| jvm.program(&classes, "probe", &BTreeMap::new(), &[]))
            .and_then(|program| jvm.original(&program, export.settings, &spec.signature));
        let probe = match loaded {
            Err(Error::Compile { .. } | Error::Usage(_)) => return Ok(false),
            loaded => loaded?,
        };
        // A hand-written outcome may be wrong, which says nothing of the registration.
        let recorded = spec.scenarios.iter().filter(|scenario| scenario.hand_written.is_none());
        let (batch, expected) = spec.table(recorded.flat_map(|scenario| &scenario.examples));
        let actual = probe.run(&(&batch).into());
        Ok(actual.is_ok_and(|actual| compare(&expected, &actual, spec.tolerance).equal == batch.num_rows()))
    }

    pub fn unit_test(&self, name: &str) -> String {
        let hive =
            if self.way == Way::Hive { template!("snippets/hive_session.scala").trim_end() } else { "" };
        let values = [("imports", &*self.imports), ("register", &self.line), ("hive", hive), ("name", name)];
        fill(template!("UnitTest.scala.in"), &values)
    }

    /// The sources that the test needs, by name.
    pub fn support(&self) -> Vec<(&'static str, &'static str)> {
        let mut sources = vec![
            ("Cells.scala", template!("support/Cells.scala")),
            ("Results.scala", template!("support/Results.scala")),
            ("Spec.scala", template!("support/Spec.scala")),
        ];
        match self.way {
            Way::JavaMethod => sources.push(JAVA_METHOD),
            Way::Loader => sources.push(("Loader.scala", template!("support/Loader.scala"))),
            Way::Named | Way::Hive => {}
        }
        sources
    }
}

fn java_method(selector: &str, arity: usize) -> String {
    let (holes, types, arity) = (", _".repeat(arity), "Any, ".repeat(arity), arity.to_string());
    let values = [("method", selector), ("holes", &holes), ("arity", &arity), ("types", &types)];
    fill(template!("snippets/java_method.scala.in").trim_end(), &values)
}

/// What the expression was compiled with. Its source lies beside its classes, which end the classpath.
fn imports_of_expression(export: &Export) -> Result<String> {
    let mut imports = String::new();
    for source in list_folder(&export.classpath().pop().unwrap_or_default().with_file_name("src"))? {
        let text = read_text(&source)?;
        let package = Some(package_of(&text)).filter(|package| !package.is_empty());
        let classes = text.lines().filter_map(|line| line.strip_prefix("import ")?.strip_suffix(';'));
        for name in package.map(|package| format!("{package}.*")).into_iter().chain(classes.map(String::from))
        {
            imports += &format!("import {}\n", name.replace('*', "_"));
        }
    }
    Ok(imports)
}
