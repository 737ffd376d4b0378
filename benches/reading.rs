//! Loading specs and data files of growing size, beside the plain libraries on the same text.

use std::fs::File;
use std::hint::black_box;
use std::io::BufReader;
use std::path::Path;
use std::time::Instant;

use arrow::array::{RecordBatch, RecordBatchWriter};
use udftwin_bench::realistic_batches;
use udftwin_data::{DataFile, ReadOptions};
use udftwin_generate::{Recipes, Sampler};
use udftwin_spec::{Feature, Records, Spec, show_table};
use udftwin_values::Columns;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const ARGS: &str = "name STRING, amount DECIMAL(12,2), day DATE";
const COLUMNS: &str = "name STRING, amount DECIMAL(12,2), day DATE, outcome DOUBLE";
const RECIPES: &str = "name = { pattern = '[A-Z][a-z]{2,9}, [a-zé]{3,12}', nulls = 0.02 }\n\
    day = { range = ['2000-01-01', '2029-12-31'] }";
const SIZES: [usize; 3] = [10_000, 100_000, 1_000_000];
const SAMPLES: usize = 5;

/// The median, in milliseconds. Each run must find all the rows.
fn time(rows: usize, load: impl Fn() -> Result<usize>) -> Result<String> {
    let mut times = Vec::new();
    for _ in 0..SAMPLES {
        let start = Instant::now();
        assert_eq!(load()?, rows);
        times.push(start.elapsed());
    }
    times.sort();
    Ok(format!("{:.0}", 1e3 * times[SAMPLES / 2].as_secs_f64()))
}

fn write(mut writer: impl RecordBatchWriter, batch: &RecordBatch) -> Result<()> {
    Ok(writer.write(batch).and_then(|()| writer.close())?)
}

fn count<E: std::error::Error + 'static>(
    batches: impl Iterator<Item = std::result::Result<RecordBatch, E>>,
) -> Result<usize> {
    batches.map(|batch| Ok(black_box(batch?).num_rows())).sum()
}

fn specs(folder: &Path, batch: &RecordBatch) -> Result<[String; 3]> {
    let (table, rows) = (show_table(batch)?, batch.num_rows());
    let (of_function, of_tables) = (folder.join("f.feature"), folder.join("t.feature"));
    let head = format!("Background:\nGiven a function of \"{ARGS}\" that returns \"DOUBLE\"\nScenario: s");
    let body = table.split_once('\n').unwrap_or_default().1;
    std::fs::write(
        &of_function,
        format!("Feature: f\n{head}\nThen each row has its outcome:\n|name|amount|day|outcome|\n{body}"),
    )?;
    std::fs::write(
        &of_tables,
        format!("Feature: f\nScenario: s\nThen spark format: \"f\" for table: \"t\" has data:\n{table}"),
    )?;
    let function = || Spec::read(&of_function).map(|spec| spec.table(spec.examples()).0.num_rows());
    let tables = || match Feature::read(&of_tables)?.cases[0].steps[0].action(&Records::default()) {
        Some(Ok(udftwin_spec::Action::Expect(expectation))) => Ok(expectation.rows.num_rows()),
        _ => Err("the step is not read".into()),
    };
    let peer = || {
        let feature = gherkin::Feature::parse_path(&of_tables, gherkin::GherkinEnv::default())?;
        Ok(feature.scenarios[0].steps[0].table.as_ref().map_or(0, |table| table.rows.len() - 1))
    };
    // The peer's time is quadratic.
    let peer = if rows == SIZES[0] { time(rows, peer)? } else { String::new() };
    Ok([time(rows, || Ok(function()?))?, time(rows, tables)?, peer])
}

fn data(folder: &Path, columns: &Columns, batch: &RecordBatch) -> Result<[String; 5]> {
    let ([csv, json, ipc], rows) =
        (["a.csv", "a.jsonl", "a.arrow"].map(|name| folder.join(name)), batch.num_rows());
    write(arrow::csv::Writer::new(File::create(&csv)?), batch)?;
    write(arrow::json::LineDelimitedWriter::new(File::create(&json)?), batch)?;
    write(arrow::ipc::writer::FileWriter::try_new(File::create(&ipc)?, &batch.schema())?, batch)?;
    let own = |file| time(rows, || count(DataFile::open(file, columns, &ReadOptions::default())?.batches()));
    let csv_peer =
        || count(arrow::csv::ReaderBuilder::new(batch.schema()).with_header(true).build(File::open(&csv)?)?);
    let json_peer =
        || count(arrow::json::ReaderBuilder::new(batch.schema()).build(BufReader::new(File::open(&json)?))?);
    Ok([own(&csv)?, time(rows, csv_peer)?, own(&json)?, time(rows, json_peer)?, own(&ipc)?])
}

fn main() -> Result<()> {
    if !std::env::args().any(|arg| arg == "--bench") {
        return Ok(());
    }
    let (folder, columns) = (tempfile::tempdir()?, COLUMNS.parse::<Columns>()?);
    let sampler = Sampler::new(&columns, &toml::from_str::<Recipes>(RECIPES)?)?;
    println!(
        "| Rows | A function's spec | A scenario's table | `gherkin` | CSV | Arrow's | JSON Lines | Arrow's | IPC |"
    );
    println!("{}|", "|---".repeat(9));
    for rows in SIZES {
        let batch = arrow::compute::concat_batches(
            &columns.schema(),
            &realistic_batches(&columns, &sampler, rows, 1),
        )?;
        let cells = [&specs(folder.path(), &batch)?[..], &data(folder.path(), &columns, &batch)?].concat();
        println!("| {rows} | {} |", cells.join(" | "));
    }
    Ok(())
}
