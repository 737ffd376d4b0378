//! The Parquet files that the benchmarks beside Spark query.

use std::fs::{self, File};
use std::path::Path;

use arrow::array::RecordBatch;
use datafusion::parquet::arrow::ArrowWriter;
use datafusion::parquet::basic::Compression;
use datafusion::parquet::file::properties::WriterProperties;

use super::{LARGE_ROWS, Result, repeated};

const FILES: usize = 10;
/// Wide rows are fewer.
const MAX_FILE_BYTES: usize = 128 << 20;

/// Copies of one file, compressed as Spark would. Returns their rows.
pub fn write_files(folder: &Path, batches: &[RecordBatch]) -> Result<usize> {
    let row_bytes = udftwin_values::batch_bytes(&batches[0]) / batches[0].num_rows();
    let (rows, first) = ((LARGE_ROWS / FILES).min(MAX_FILE_BYTES / row_bytes), folder.join("0.parquet"));
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    let mut writer = ArrowWriter::try_new(File::create(&first)?, batches[0].schema(), Some(properties))?;
    repeated(batches, rows).iter().try_for_each(|batch| writer.write(batch))?;
    writer.close()?;
    (1..FILES).try_for_each(|copy| fs::copy(&first, folder.join(format!("{copy}.parquet"))).map(drop))?;
    Ok(rows * FILES)
}
