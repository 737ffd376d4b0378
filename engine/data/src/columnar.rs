//! Parquet and Arrow IPC, whose columns have types of their own.

use std::cell::Cell;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::sync::Arc;

use arrow::array::{RecordBatch, RecordBatchReader};
use arrow::datatypes::{DataType, FieldRef, Schema, TimeUnit};
use arrow::ipc::reader::{FileReader, StreamReader};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder,
};
use parquet::basic::Type as Physical;
use udftwin_host::{Error, Result};
use udftwin_values::{Column, Type, cast_exactly, rows_per_batch, used_bytes};

use crate::cells::Cells;
use crate::columns::find_column;
use crate::{Chunk, Chunks, Reader, Survey};

/// What an IPC file starts with, and a stream does not.
const IPC_FILE_START: &[u8] = b"ARROW1";

#[derive(Clone, Copy)]
pub(crate) enum Container {
    Parquet,
    Ipc,
}

pub(crate) struct Columnar {
    pub file: PathBuf,
    pub wanted: Vec<Column>,
    pub container: Container,
}

struct Opened {
    reader: Box<dyn RecordBatchReader>,
    /// The file's name for each column that is wanted.
    names: Vec<String>,
    /// If the file says so.
    rows: Option<usize>,
}

thread_local! {
    static READING: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread will be caught and reported as a damaged file, and so need not be printed.
pub fn is_reading_data() -> bool {
    READING.get()
}

impl Columnar {
    /// Runs a step of a reader, which panics on some damaged files.
    fn reading<T, E: ToString>(&self, step: impl FnOnce() -> Result<T, E>) -> Result<T> {
        READING.set(true);
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(step));
        READING.set(false);
        let result = result
            .map_or_else(|_| Err("it is damaged".into()), |result| result.map_err(|error| error.to_string()));
        let message = |cause| match self.container {
            Container::Ipc => format!("this cannot be read as Arrow IPC ({cause})"),
            Container::Parquet => {
                format!(
                    "this cannot be read as Parquet ({cause}); other formats end in .csv, .tsv, .jsonl or .arrow"
                )
            }
        };
        result.map_err(|cause| Error::in_file(&self.file, message(cause)))
    }

    fn places_in(&self, schema: &Schema) -> Result<Vec<usize>> {
        let names: Vec<_> = schema.fields().iter().map(|field| field.name()).collect();
        let place = |Column { name, ty }: &Column| {
            let at = find_column(&names, name)?;
            let held = schema.field(at).data_type();
            if is_convertible(held, ty) {
                return Ok(at);
            }
            let held = Type::from_arrow(held).map_or_else(|| held.to_string(), |ty| ty.to_string());
            Err(format!(
                "the column `{name}` is {held}, and the UDF takes {ty}; cast it when you write the file"
            ))
        };
        self.wanted.iter().map(place).collect::<Result<_, _>>().map_err(|why| Error::in_file(&self.file, why))
    }

    fn open(&self) -> Result<Opened> {
        let handle = File::open(&self.file).map_err(Error::io(&self.file))?;
        let (reader, rows) = match self.container {
            Container::Parquet => self.open_parquet(handle)?,
            Container::Ipc => (self.reading(|| open_ipc(BufReader::new(handle)))?, None),
        };
        let schema = reader.schema();
        let names = self.places_in(&schema)?.into_iter().map(|at| schema.field(at).name().clone()).collect();
        Ok(Opened { reader, names, rows })
    }

    fn open_parquet(&self, handle: File) -> Result<(Box<dyn RecordBatchReader>, Option<usize>)> {
        let metadata = self.reading(|| {
            let metadata = ArrowReaderMetadata::load(&handle, ArrowReaderOptions::new())?;
            if !metadata.parquet_schema().columns().iter().any(|leaf| leaf.physical_type() == Physical::INT96)
            {
                return Ok(metadata);
            }
            let schema =
                Schema::new(metadata.schema().fields().iter().map(int96_as_micros).collect::<Vec<_>>());
            ArrowReaderMetadata::try_new(
                metadata.metadata().clone(),
                ArrowReaderOptions::new().with_schema(schema.into()),
            )
        })?;
        let projection = ProjectionMask::roots(metadata.parquet_schema(), self.places_in(metadata.schema())?);
        let groups = metadata.metadata().row_groups();
        let rows = groups.iter().map(|group| group.num_rows().max(0) as usize).fold(0, usize::saturating_add);
        let chunks = groups.iter().flat_map(|group| group.columns().iter().enumerate());
        let sizes = chunks.filter(|(leaf, _)| projection.leaf_included(*leaf)).map(|(_, chunk)| {
            chunk.unencoded_byte_array_data_bytes().unwrap_or(0).max(chunk.uncompressed_size()).max(0)
                as usize
        });
        let row_bytes = sizes.fold(0, usize::saturating_add) / rows.max(1);
        let builder =
            ParquetRecordBatchReaderBuilder::new_with_metadata(handle, metadata).with_projection(projection);
        let reader = self.reading(|| builder.with_batch_size(rows_per_batch(row_bytes)).build())?;
        Ok((Box::new(reader), Some(rows)))
    }

    fn batches(&self, mut reader: Box<dyn RecordBatchReader>) -> impl Iterator<Item = Result<RecordBatch>> {
        std::iter::from_fn(move || self.reading(|| reader.next().transpose()).transpose())
    }

    /// An IPC file may be one batch of all its rows.
    fn convert(&self, batch: &RecordBatch, names: &[String]) -> Result<Vec<Chunk>> {
        let convert = |(name, Column { ty, .. }): (&String, &Column)| {
            cast_exactly(&batch[name.as_str()], ty).ok_or_else(|| {
                Error::in_file(&self.file, format!("`{name}` has a value that {ty} cannot hold exactly"))
            })
        };
        let (arrays, rows): (Vec<_>, _) =
            (names.iter().zip(&self.wanted).map(convert).collect::<Result<_>>()?, batch.num_rows());
        let step = match self.container {
            Container::Parquet => rows.max(1),
            Container::Ipc => {
                rows_per_batch(arrays.iter().map(|array| used_bytes(array)).sum::<usize>() / rows.max(1))
            }
        };
        let chunk = |start: usize| {
            let rows = step.min(rows - start);
            (rows, arrays.iter().map(|array| array.slice(start, rows)).collect())
        };
        Ok((0..rows).step_by(step).map(chunk).collect())
    }
}

fn open_ipc(mut bytes: BufReader<File>) -> Result<Box<dyn RecordBatchReader>, arrow::error::ArrowError> {
    Ok(match bytes.fill_buf()?.starts_with(IPC_FILE_START) {
        true => Box::new(FileReader::try_new(bytes, None)?),
        false => Box::new(StreamReader::try_new(bytes, None)?),
    })
}

impl Reader for Columnar {
    fn survey(&mut self, _: &mut Cells) -> Result<Survey> {
        let Opened { reader, rows, .. } = self.open()?;
        let count = || self.batches(reader).map(|batch| Ok(batch?.num_rows())).sum();
        Ok(Survey { rows: rows.map_or_else(count, Ok::<_, Error>)?, ..Survey::default() })
    }

    fn chunks(&self, _: Cells) -> Result<Chunks<'_>> {
        let Opened { reader, names, .. } = self.open()?;
        Ok(Box::new(self.batches(reader).flat_map(move |batch| {
            match batch.and_then(|batch| self.convert(&batch, &names)) {
                Ok(chunks) => chunks.into_iter().map(Ok).collect(),
                Err(error) => vec![Err(error)],
            }
        })))
    }
}

/// Spark writes timestamps as INT96. The reader's default, nanoseconds, would wrap before 1677 and after
/// 2262.
fn int96_as_micros(field: &FieldRef) -> FieldRef {
    let ty = match field.data_type() {
        DataType::Timestamp(TimeUnit::Nanosecond, _) => Type::Timestamp.to_arrow(),
        DataType::List(item) => DataType::List(int96_as_micros(item)),
        DataType::Map(entries, sorted) => DataType::Map(int96_as_micros(entries), *sorted),
        DataType::Struct(fields) => DataType::Struct(fields.iter().map(int96_as_micros).collect()),
        other => other.clone(),
    };
    Arc::new((**field).clone().with_data_type(ty))
}

/// Whether it is the same kind of value, perhaps of another width or unit.
fn is_convertible(held: &DataType, ty: &Type) -> bool {
    match (held, ty.to_arrow()) {
        (DataType::Null, _)
        | (DataType::FixedSizeBinary(_), DataType::Binary)
        | (DataType::Date64, DataType::Date32) => true,
        (DataType::Dictionary(_, values), _) => is_convertible(values, ty),
        (DataType::Timestamp(_, zone), DataType::Timestamp(_, wanted)) => zone.is_some() == wanted.is_some(),
        (held, wanted) if held.is_numeric() && wanted.is_numeric() => true,
        (
            DataType::List(item) | DataType::LargeList(item) | DataType::FixedSizeList(item, _),
            DataType::List(_),
        ) => is_convertible(item.data_type(), ty.children()[0]),
        _ => Type::from_arrow(held).as_ref() == Some(ty),
    }
}
