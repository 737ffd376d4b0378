//! One query of the same Parquet files on two cores: DataFusion with the conversion, and a warm Spark with
//! the original. It needs a JDK, and says so if there is none.

mod common;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Instant;

use arrow::array::AsArray;
use arrow::datatypes::Int64Type;
use common::Result;
use common::files::{race, write_files};
use udftwin_jvm::{Install, SparkLine};

const CORES: usize = 2;
const FILES: usize = 10;

fn start_spark(install: &Install, folder: &Path) -> Result<Child> {
    let classes = common::compile_catalog(
        install,
        vec![("SparkQueries.scala".into(), include_str!("SparkQueries.scala").into())],
    )?;
    let classpath = std::env::join_paths([install.spark.jars.join("*"), classes])?;
    let mut java = install.java();
    java.current_dir(folder)
        .env("SPARK_LOCAL_IP", "127.0.0.1")
        .args(["-Xmx4g", "-cp"])
        .arg(classpath)
        .arg("SparkQueries");
    Ok(java
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(File::create(folder.join("spark.log"))?)
        .spawn()?)
}

fn main() -> Result<()> {
    let udfs = common::chosen()?;
    if udfs.is_empty() {
        return Ok(());
    }
    let Ok(install) =
        Install::find(SparkLine::V4, |_| {}).inspect_err(|why| eprintln!("spark: not run: {why}"))
    else {
        return Ok(());
    };
    let (scratch, context) = (tempfile::tempdir()?, common::session(CORES)?);
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(CORES).build()?;
    let mut spark = start_spark(&install, scratch.path())?;
    let (mut requests, replies) = spark.stdin.take().zip(spark.stdout.take()).ok_or("Spark has no pipes")?;
    let (mut replies, mut ratios) = (BufReader::new(replies).lines(), Vec::new());
    println!("| UDF | Million rows | Spark, s | DataFusion, s | Spark / DataFusion |\n|---|---|---|---|---|");
    for udf in udfs {
        let files = tempfile::tempdir_in(scratch.path())?;
        let (folder, query) =
            (format!("{}/", files.path().display()), format!("SELECT count({}) FROM t", common::call(&udf)));
        let rows = write_files(files.path(), &common::realistic_rows(&udf)?, FILES)?;
        context.deregister_table("t")?;
        runtime.block_on(context.register_parquet("t", &folder, Default::default()))?;
        let selector = udf.config.original.clone().unwrap_or_default().udf;
        let [spark, ours] = race(|| {
            writeln!(requests, "{}\t{selector}\t{}\t{folder}\t{query}", udf.name, udf.config.returns)?;
            let reply = replies.find_map(|line| Some(line.ok()?.strip_prefix("result ")?.to_owned()));
            let reply = reply
                .ok_or_else(|| fs::read_to_string(scratch.path().join("spark.log")).unwrap_or_default())?;
            let (sparks_seconds, sparks_count) = reply.split_once(' ').ok_or("Spark's reply is malformed")?;
            let start = Instant::now();
            let result = runtime.block_on(async { context.sql(&query).await?.collect().await })?;
            let ours =
                (start.elapsed().as_secs_f64(), result[0].column(0).as_primitive::<Int64Type>().value(0));
            Ok([(sparks_seconds.parse()?, sparks_count.parse()?), ours])
        })?;
        println!(
            "| {} | {:.1} | {spark:.2} | {ours:.3} | {:.1}x |",
            udf.name,
            rows as f64 / 1e6,
            spark / ours
        );
        ratios.push(spark / ours);
    }
    println!("| **Geometric mean** | | | | **{:.1}x** |", common::geometric_mean(&ratios));
    drop(requests);
    Ok(spark.wait().map(drop)?)
}
