//! `scan`.

use std::path::PathBuf;

use serde_json::json;
use udftwin_host::Result;
use udftwin_jvm::{Finding, Scanned, SparkLine};
use udftwin_project::{Import, default_name, expand_classpath};

use super::convert::through;
use super::generate::spark_for;
use crate::output::{Progress, printable, say, table};
use crate::session::Session;
use crate::status::Status;

#[derive(clap::Args)]
pub struct Args {
    /// Jars, folders of classes, or Java and Scala sources
    #[arg(value_name = "JAR", required = true)]
    files: Vec<PathBuf>,
    /// The jars that they need, in Java's syntax
    #[arg(long, value_name = "CP")]
    classpath: Option<String>,
    /// 3.5 or 4 [default: what the jar was built for]
    #[arg(long, value_name = "VERSION")]
    spark: Option<SparkLine>,
}

pub fn run(session: &Session, args: &Args) -> Result<Status> {
    let project = &session.project;
    let mut files =
        Import::of_files(&args.files.iter().map(|file| project.resolve(file)).collect::<Vec<_>>())?;
    files.classpath = expand_classpath(project, args.classpath.as_deref().unwrap_or_default())?;
    let (jvm, progress) = (session.jvm(args.spark.map_or_else(|| spark_for(&files), Ok)?)?, Progress::new());
    progress.show("Reading the classes");
    let mut udfs = jvm.scan(&udftwin_paths::classes(&jvm, &files)?)?;
    udfs.sort_by(|a, b| udftwin_jvm::place_order(&a.udf.place).cmp(&udftwin_jvm::place_order(&b.udf.place)));
    drop(progress);
    if session.json {
        let entry = |Scanned { udf, blockers }: &Scanned| {
            json!({
                "name": default_name(&udf.name), "selector": udf.selector, "form": udf.form.name(), "source": udf.place,
                "args": udf.args_template(), "returns": udf.returns_template(), "blockers": blockers,
            })
        };
        say!("{}", json!({"udfs": udfs.iter().map(entry).collect::<Vec<_>>()}));
    } else if udfs.is_empty() {
        say!("There is no UDF here. `udftwin gen --udf 'Class#method'` takes any method as one.");
    } else {
        let row = |Scanned { udf, .. }: &Scanned| {
            vec![
                udf.selector.clone(),
                udf.form.name().into(),
                udf.place.clone(),
                udf.args_template(),
                udf.returns_template(),
            ]
        };
        say!(
            "{}",
            table(
                ["selector", "form", "source", "arguments", "returns"].map(String::from).into(),
                udfs.iter().map(row)
            )
        );
        udfs.dedup_by(|a, b| a.udf.selector == b.udf.selector);
        for Scanned { udf, blockers } in udfs.iter().filter(|scanned| !scanned.blockers.is_empty()) {
            let text =
                |Finding { source, why, calls }: &Finding| format!("\n  {source}: {why}{}", through(calls));
            let blockers: String = blockers.iter().map(text).collect();
            say!("\n{}", printable(&format!("{} cannot be converted:{blockers}", udf.selector)));
        }
    }
    Ok(Status::Success)
}
