//! A query's result, batch by batch, to the terminal or to a file that appears only when it is whole.

use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use arrow::array::RecordBatch;
use arrow::error::ArrowError;
use arrow::json::writer::{JsonArray, LineDelimited};
use arrow::util::display::{ArrayFormatter, FormatOptions};
use clap::ValueEnum;
use datafusion::execution::SendableRecordBatchStream;
use datafusion::parquet::arrow::ArrowWriter;
use datafusion::parquet::basic::Compression;
use datafusion::parquet::file::properties::WriterProperties;
use futures::TryStreamExt;
use serde_json::json;
use udftwin_host::{Error, Result, Staged};
use udftwin_query::to_error;

use super::json::{self, without_nesting};
use crate::output::{say, table};

/// A table's columns are as wide as its widest cells, so a longer result is shown as several tables.
const TABLE_ROWS: usize = 1000;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Table,
    Csv,
    /// An object on each line
    Json,
    Parquet,
}

pub struct Output {
    file: Option<PathBuf>,
    format: Format,
    /// Under `--json`, the UDFs that were loaded.
    udfs: Option<Vec<String>>,
}

/// Takes a batch, or nothing at the end.
type Sink<'a> = Box<dyn FnMut(Option<&RecordBatch>) -> Result<(), ArrowError> + 'a>;

impl Output {
    pub fn new(file: Option<&Path>, format: Option<Format>, udfs: Option<Vec<String>>) -> Result<Self> {
        let by_ending = || match &*file?.extension()?.to_str()?.to_lowercase() {
            "jsonl" | "ndjson" => Some(Format::Json),
            ending => Format::from_str(ending, true).ok(),
        };
        if file.is_none()
            && (format == Some(Format::Parquet)
                || udfs.is_some() && format.is_some_and(|format| format != Format::Json))
        {
            return Err(Error::Usage("this format needs -o FILE".into()));
        }
        Ok(Self {
            file: file.map(Into::into),
            format: format.or_else(by_ending).unwrap_or(Format::Table),
            udfs,
        })
    }

    pub async fn write(&self, mut result: SendableRecordBatchStream) -> Result<()> {
        let udfs = self
            .udfs
            .as_ref()
            .map(|names| json!(names.iter().map(|name| json!({"name": name})).collect::<Vec<_>>()));
        let Some(file) = &self.file else {
            let Some(udfs) = udfs else {
                return copy(&mut result, self.format, io::stdout(), Path::new("stdout")).await.map(drop);
            };
            // One object must be all that is printed, whether or not the query fails.
            let batches: Vec<_> = result.try_collect().await.map_err(to_error)?;
            let mut rows = json::writer().build::<_, JsonArray>(Vec::new());
            let written =
                rows.write_batches(&batches.iter().collect::<Vec<_>>()).and_then(|()| rows.finish());
            written.map_err(|error| to_error(error.into()))?;
            say!("{{\"udfs\":{udfs},\"rows\":{}}}", String::from_utf8_lossy(&rows.into_inner()));
            return Ok(());
        };
        let rows = if file.metadata().is_ok_and(|existing| !existing.is_file()) {
            // A pipe or a device must not be replaced.
            copy(&mut result, self.format, File::create(file).map_err(Error::io(file))?, file).await?
        } else {
            let staged = Staged::beside(file)?;
            let rows = copy(&mut result, self.format, staged.file(), file).await?;
            staged.commit().map(|()| rows)?
        };
        udfs.into_iter().for_each(|udfs| {
            say!("{}", json!({"udfs": udfs, "output": file.display().to_string(), "rows_written": rows}))
        });
        Ok(())
    }
}

/// Remembers the first failure, which Arrow's writers would turn into text.
struct Watched<W: Write>(BufWriter<W>, Option<io::Error>);

impl<W: Write> Watched<W> {
    fn watch<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        result.map_err(|error| self.1.get_or_insert(error).kind().into())
    }
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.write(bytes);
        self.watch(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.0.flush();
        self.watch(flushed)
    }
}

/// Returns the number of rows. A reader that has gone, such as `head`, ends the query quietly.
async fn copy(
    result: &mut SendableRecordBatchStream,
    format: Format,
    to: impl Write + Send,
    name: &Path,
) -> Result<usize> {
    let (mut out, mut rows) = (Watched(BufWriter::with_capacity(1 << 16, to), None), 0);
    let copied = async {
        let mut sink = sink(format, RecordBatch::new_empty(result.schema()), &mut out)?;
        while let Some(batch) = result.try_next().await? {
            rows += batch.num_rows();
            sink(Some(&batch))?;
        }
        Ok(sink(None)?)
    };
    let copied = copied.await.map_err(to_error);
    let _ = out.flush();
    match out.1 {
        Some(error) if error.kind() == ErrorKind::BrokenPipe => Ok(rows),
        Some(error) => Err(Error::io(name)(error)),
        None => copied.map(|()| rows),
    }
}

fn sink<'a>(
    format: Format,
    empty: RecordBatch,
    out: &'a mut (impl Write + Send),
) -> Result<Sink<'a>, ArrowError> {
    Ok(match format {
        Format::Table => table_sink(empty, out),
        Format::Csv => {
            let mut csv = arrow::csv::Writer::new(out);
            // The empty batch at the end gives a result with no rows its header.
            Box::new(move |batch| csv.write(&without_nesting(batch.unwrap_or(&empty))?))
        }
        Format::Json => {
            let mut lines = json::writer().build::<_, LineDelimited>(out);
            Box::new(move |batch| batch.map_or(Ok(()), |batch| lines.write(batch)))
        }
        Format::Parquet => {
            let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
            let mut parquet = ArrowWriter::try_new(out, empty.schema(), Some(properties))?;
            Box::new(move |batch| match batch {
                Some(batch) => Ok(parquet.write(batch)?),
                None => Ok(parquet.finish().map(drop)?),
            })
        }
    })
}

fn table_sink<'a>(empty: RecordBatch, out: &'a mut impl Write) -> Sink<'a> {
    let header: Vec<_> = empty.schema().fields().iter().map(|field| field.name().clone()).collect();
    let (mut rows, mut tables) = (Vec::new(), 0);
    Box::new(move |batch| {
        let mut show = |rows: &mut Vec<_>| {
            tables += 1;
            writeln!(out, "{}{}", if tables > 1 { "\n" } else { "" }, table(header.clone(), rows.drain(..)))
        };
        let Some(batch) = batch else { return Ok(if header.is_empty() { Ok(()) } else { show(&mut rows) }?) };
        let options = FormatOptions::new().with_null("NULL");
        let columns = batch.columns().iter().map(|column| ArrayFormatter::try_new(column, &options));
        let columns = columns.collect::<Result<Vec<_>, _>>()?;
        for row in 0..batch.num_rows() {
            if rows.len() == TABLE_ROWS {
                show(&mut rows)?;
            }
            rows.push(
                columns.iter().map(|column| column.value(row).try_to_string()).collect::<Result<_, _>>()?,
            );
        }
        Ok(())
    })
}
