//! What a call from Python costs beside a direct call of the same function, on one thread and one array.

mod common;

use std::fs::File;
use std::hint::black_box;
use std::time::{Duration, Instant};

use arrow::compute::concat_batches;
use arrow::ipc::writer::FileWriter;
use common::python::{Script, is_ready, pack};
use common::{LARGE_ROWS, Result};
use udftwin_bench::{Pass, measure};
use udftwin_paths::Conversion;
use udftwin_values::{PathError, batch_bytes};

/// Wide rows are fewer.
const MAX_BYTES: usize = 3 << 29;
/// Small calls are timed in runs, so that the exchange with Python leaves no mark on them.
const ROWS_A_RUN: usize = 100_000;
const MAX_CALLS_A_RUN: usize = 1000;

fn main() -> Result<()> {
    let udfs = common::chosen()?;
    if udfs.is_empty() || !is_ready("udftwin") {
        return Ok(());
    }
    let (scratch, mut ratios) = (tempfile::tempdir()?, Vec::new());
    let (python, file) =
        (Script::start("python_calls.py", &[], scratch.path())?, scratch.path().join("rows.arrow"));
    println!(
        "| UDF | 1 row, µs | 8,192 rows, µs | 10 million rows, ms | Python / direct, on those |\n|---|---|---|---|---|"
    );
    for udf in udfs {
        let (function, bundle) = (Conversion::cpu(&udf)?.open()?, pack(&udf, scratch.path())?);
        let (rows, mut cells, mut ratio) = (common::realistic_rows(&udf)?, Vec::new(), 0.0);
        let large = LARGE_ROWS.min(MAX_BYTES / (batch_bytes(&rows[0]) / rows[0].num_rows()));
        for (count, unit) in [(1, 1e6), (8192, 1e6), (large, 1e3)] {
            let batch = concat_batches(&rows[0].schema(), &common::repeated(&rows, count))?;
            let mut writer = FileWriter::try_new(File::create(&file)?, &batch.schema())?;
            writer.write(&batch).and_then(|()| writer.finish())?;
            python.ask(&["load", &bundle.to_string_lossy(), &file.to_string_lossy()])?;
            let calls = (ROWS_A_RUN / count).clamp(1, MAX_CALLS_A_RUN);
            let direct: Pass = Box::new(|| {
                let start = Instant::now();
                (0..calls).try_for_each(|_| {
                    function.run(&(&batch).into()).map(|outcomes| drop(black_box(outcomes)))
                })?;
                Ok(start.elapsed())
            });
            let from_python: Pass = Box::new(|| {
                let reply = python
                    .ask(&["time", &calls.to_string()])
                    .map_err(|error| PathError::Crashed(error.to_string()))?;
                assert_eq!(reply[1], count as f64);
                Ok(Duration::from_secs_f64(reply[0]))
            });
            let [direct, python] = measure(&[direct, from_python])?[..] else {
                unreachable!("there are two passes")
            };
            let unit = unit / calls as f64;
            cells.push(format!("{:.1}, {:.1}", direct.median * unit, python.median * unit));
            ratio = python.median / direct.median;
        }
        let fewer =
            if large < LARGE_ROWS { format!(", {:.1} million", large as f64 / 1e6) } else { String::new() };
        println!("| {}{fewer} | {} | {ratio:.2}x |", udf.name, cells.join(" | "));
        ratios.push(ratio);
    }
    println!("| **Geometric mean** | | | | **{:.2}x** |", common::geometric_mean(&ratios));
    println!("\nEach cell has the direct call, and then Python.");
    Ok(())
}
