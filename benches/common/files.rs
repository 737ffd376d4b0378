//! Queries of Parquet files, for the benchmarks beside Spark.

use std::fs::{self, File};
use std::path::Path;

use arrow::array::RecordBatch;
use datafusion::parquet::arrow::ArrowWriter;
use datafusion::parquet::basic::Compression;
use datafusion::parquet::file::properties::WriterProperties;
use udftwin_bench::Timing;

use super::{Result, repeated};

const WARM_UPS: usize = 2;
const SAMPLES: usize = 3;
const FILE_ROWS: usize = 1_000_000;
/// Wide rows are fewer.
const MAX_FILE_BYTES: usize = 128 << 20;

/// Copies of one file, compressed as Spark would. Returns their rows.
pub fn write_files(folder: &Path, batches: &[RecordBatch], files: usize) -> Result<usize> {
    let row_bytes = udftwin_values::batch_bytes(&batches[0]) / batches[0].num_rows();
    let (rows, first) = (FILE_ROWS.min(MAX_FILE_BYTES / row_bytes), folder.join("0.parquet"));
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    let mut writer = ArrowWriter::try_new(File::create(&first)?, batches[0].schema(), Some(properties))?;
    repeated(batches, rows).iter().try_for_each(|batch| writer.write(batch))?;
    writer.close()?;
    (1..files).try_for_each(|copy| fs::copy(&first, folder.join(format!("{copy}.parquet"))).map(drop))?;
    Ok(rows * files)
}

/// The median seconds of two queries. `round` runs each once, and gives its seconds and its count.
pub fn race(mut round: impl FnMut() -> Result<[(f64, i64); 2]>) -> Result<[f64; 2]> {
    let rounds = (0..WARM_UPS + SAMPLES).map(|_| round()).collect::<Result<Vec<_>>>()?;
    assert!(rounds.iter().all(|[first, second]| first.1 == second.1), "the counts differ");
    Ok([0, 1].map(|side| Timing::of(rounds[WARM_UPS..].iter().map(|round| round[side].0).collect()).median))
}
