//! What a query costs beside a direct call of the same function, on one thread and rows in memory.

mod common;

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use arrow::array::RecordBatch;
use common::{LARGE_ROWS, Result};
use datafusion::datasource::MemTable;
use datafusion::prelude::SessionContext;
use futures::TryStreamExt;
use udftwin_bench::{Pass, measure};
use udftwin_paths::Conversion;
use udftwin_values::{Path, PathError};

/// From the query's text to its last batch.
async fn run(context: &SessionContext, query: &str) -> datafusion::error::Result<usize> {
    let batches = context.sql(query).await?.execute_stream().await?;
    batches.try_fold(0, |rows, batch| async move { Ok(rows + black_box(batch).num_rows()) }).await
}

fn direct(function: &dyn Path, batches: &[RecordBatch]) -> std::result::Result<usize, PathError> {
    batches.iter().map(|batch| Ok(black_box(function.run(&batch.into())?).rows())).sum()
}

fn timed<'a, E: ToString>(rows: usize, work: impl Fn() -> std::result::Result<usize, E> + 'a) -> Pass<'a> {
    Box::new(move || {
        let start = Instant::now();
        assert_eq!(work().map_err(|error| PathError::Crashed(error.to_string()))?, rows);
        Ok(start.elapsed())
    })
}

fn main() -> Result<()> {
    let (runtime, context) = (tokio::runtime::Builder::new_current_thread().build()?, common::session(1)?);
    println!(
        "| UDF | 1 row, µs | 8,192 rows, µs | 10 million rows, ms | SQL / direct, on those |\n|---|---|---|---|---|"
    );
    for udf in common::chosen()? {
        let (function, rows) = (Conversion::cpu(&udf)?.open()?, common::realistic_rows(&udf)?);
        let (query, mut cells, mut ratio) =
            (format!("SELECT {} FROM t", common::call(&udf)), Vec::new(), 0.0);
        for (count, unit) in [(1, 1e6), (8192, 1e6), (LARGE_ROWS, 1e3)] {
            let batches = common::repeated(&rows, count);
            context.deregister_table("t")?;
            context
                .register_table("t", Arc::new(MemTable::try_new(rows[0].schema(), vec![batches.clone()])?))?;
            let passes = [
                timed(count, || direct(&*function, &batches)),
                timed(count, || runtime.block_on(run(&context, &query))),
            ];
            let [direct, sql] = measure(&passes)?[..] else { unreachable!("there are two passes") };
            cells.push(format!("{:.1}, {:.1}", direct.median * unit, sql.median * unit));
            ratio = sql.median / direct.median;
        }
        println!("| {} | {} | {ratio:.2}x |", udf.name, cells.join(" | "));
    }
    println!("\nEach cell has the direct call, and then SQL.");
    Ok(())
}
