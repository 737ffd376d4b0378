//! One PySpark query of the same Parquet files on two cores: with the original, and with its bundle as an Arrow UDF.

mod common;

use common::Result;
use common::files::{race, write_files};
use common::python::{Script, is_ready, pack};
use udftwin_jvm::{Install, SparkLine};

const FILES: usize = 4;

fn main() -> Result<()> {
    let udfs = common::chosen()?;
    if udfs.is_empty() || !is_ready("udftwin.spark") {
        return Ok(());
    }
    let registrar = vec![("SparkQueries.scala".into(), include_str!("SparkQueries.scala").into())];
    let classes = common::compile_catalog(&Install::find(SparkLine::V4, |_| {})?, registrar)?;
    let (scratch, mut ratios) = (tempfile::tempdir()?, Vec::new());
    let spark = Script::start("pyspark_queries.py", &[&classes], scratch.path())?;
    println!("| UDF | Million rows | Original, s | Bundle, s | Original / bundle |\n|---|---|---|---|---|");
    for udf in udfs {
        let (files, bundle) = (tempfile::tempdir_in(scratch.path())?, pack(&udf, scratch.path())?);
        let rows = write_files(files.path(), &common::realistic_rows(&udf)?, FILES)?;
        let (selector, returns) =
            (udf.config.original.clone().unwrap_or_default().udf, udf.config.returns.to_string());
        spark.ask(&[
            "load",
            &udf.name,
            &selector,
            &returns,
            &bundle.to_string_lossy(),
            &files.path().to_string_lossy(),
        ])?;
        let query = |prefix: &str| -> Result<_> {
            let reply =
                spark.ask(&["time", &format!("SELECT count({prefix}{}) FROM t", common::call(&udf))])?;
            Ok((reply[0], reply[1] as i64))
        };
        let [original, bundle] = race(|| Ok([query("")?, query("bundle_")?]))?;
        println!(
            "| {} | {:.1} | {original:.2} | {bundle:.2} | {:.2}x |",
            udf.name,
            rows as f64 / 1e6,
            original / bundle
        );
        ratios.push(original / bundle);
    }
    println!("| **Geometric mean** | | | | **{:.2}x** |", common::geometric_mean(&ratios));
    Ok(())
}
