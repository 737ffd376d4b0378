use std::sync::Arc;

use arrow::array::{ArrayRef, RecordBatch};
use arrow::compute::concat_batches;
use datafusion::datasource::MemTable;
use datafusion::prelude::{SessionConfig, SessionContext};
use udftwin_query::{Options, functions, register};
use udftwin_values::{Columns, Type, batch_from_rows, parse_row, show_cell, value_at};

pub const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// With one partition, so that rows keep their order.
pub fn session(names: &[&str], options: &Options) -> SessionContext {
    let context = SessionContext::new_with_config(SessionConfig::new().with_target_partitions(1));
    with_udfs(context, names, options)
}

pub fn with_udfs(context: SessionContext, names: &[&str], options: &Options) -> SessionContext {
    let udfs = names.iter().map(|name| functions::from_catalog(name, options).unwrap()).collect();
    register(&context, udfs, options).unwrap();
    context
}

/// Makes them the table `t`.
pub fn set_table(context: &SessionContext, batches: Vec<RecordBatch>) {
    context.deregister_table("t").unwrap();
    context
        .register_table("t", Arc::new(MemTable::try_new(batches[0].schema(), vec![batches]).unwrap()))
        .unwrap();
}

pub fn set_rows(context: &SessionContext, columns: &str, rows: &[&str]) {
    let columns: Columns = columns.parse().unwrap();
    let rows: Vec<_> = rows.iter().map(|row| parse_row(row, &columns).unwrap()).collect();
    set_table(context, vec![batch_from_rows(&columns, &rows)]);
}

pub async fn run(context: &SessionContext, query: &str) -> Result<RecordBatch, String> {
    let run = async {
        let frame = context.sql(query).await?;
        let declared = frame.schema().inner().clone();
        let batches = frame.collect().await?;
        Ok(concat_batches(batches.first().map_or(&declared, RecordBatch::schema_ref), &batches)?)
    };
    run.await.map_err(|error: datafusion::error::DataFusionError| error.to_string())
}

/// The last column, as cells with spaces between them.
pub async fn cells(context: &SessionContext, query: &str) -> String {
    let column: ArrayRef = run(context, query)
        .await
        .unwrap_or_else(|error| panic!("{query}: {error}"))
        .columns()
        .last()
        .unwrap()
        .clone();
    let ty = Type::from_arrow(column.data_type()).unwrap();
    let column = arrow::compute::cast(&column, &ty.to_arrow()).unwrap();
    (0..column.len()).map(|row| show_cell(&value_at(&column, row), &ty)).collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_has(text: &str, expected: &str) {
    assert!(text.contains(expected), "expected `{expected}` in:\n{text}");
}

/// A missing C++ compiler fails the test in CI; elsewhere the test says that it is skipped.
pub fn has_emulator() -> bool {
    let Err(why) = udftwin_cuda::compiler() else { return true };
    assert!(std::env::var_os("CI").is_none(), "CI lacks the emulator: {why}");
    // Written past the test harness, which would hide it.
    let notice = format!("skipped {}: {why}\n", std::thread::current().name().unwrap());
    std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
    false
}
