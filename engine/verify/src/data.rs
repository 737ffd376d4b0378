//! Streams a UDF's arguments out of a Parquet file, or out of a folder of them as Spark writes it.

use std::cell::Cell;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arrow::array::RecordBatch;
use arrow::datatypes::{DataType, FieldRef, Schema, TimeUnit};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader, ParquetRecordBatchReaderBuilder,
};
use parquet::basic::Type as Physical;
use udftwin_host::{Error, Result, list_folder};
use udftwin_values::{Column, Columns, Type, cast_exactly, rows_per_batch};

/// An iterator of plain batches.
pub struct DataFile {
    args: Columns,
    /// Last first.
    pending: Vec<PathBuf>,
    current: Option<Part>,
    pub rows: usize,
}

struct Part {
    file: PathBuf,
    reader: ParquetRecordBatchReader,
    /// The file's name for each argument.
    names: Vec<String>,
    rows: usize,
}

impl DataFile {
    /// Fails at once unless every file has the columns, and there is at least one row.
    pub fn open(path: &Path, args: &Columns) -> Result<Self> {
        let mut pending = parquet_files(path)?;
        let rows = pending.iter().map(|file| Ok(Part::open(file, args)?.rows)).sum::<Result<_>>()?;
        if rows == 0 {
            return Err(Error::in_file(
                path,
                "there are no rows of Parquet here, so nothing would be checked",
            ));
        }
        pending.reverse();
        Ok(Self { args: args.clone(), pending, current: None, rows })
    }
}

impl Iterator for DataFile {
    type Item = Result<RecordBatch>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(batch) = self.current.as_mut().and_then(|part| part.next(&self.args)) {
                return Some(batch);
            }
            match Part::open(&self.pending.pop()?, &self.args) {
                Ok(part) => self.current = Some(part),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

/// As Spark does, this skips the names that start with `.` or `_`.
fn parquet_files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let is_data =
        |entry: &PathBuf| !entry.file_name().unwrap_or_default().to_string_lossy().starts_with(['.', '_']);
    let nested = list_folder(path)?.into_iter().filter(is_data).map(|entry| parquet_files(&entry));
    Ok(nested.collect::<Result<Vec<_>>>()?.concat())
}

thread_local! {
    static READING: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread will be caught and reported as a damaged file, and so need not be printed.
pub fn is_reading_data() -> bool {
    READING.get()
}

/// Runs a step of the Parquet reader, which panics on some damaged files.
fn reading<T, E: ToString>(file: &Path, step: impl FnOnce() -> Result<T, E>) -> Result<T> {
    READING.set(true);
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(step));
    READING.set(false);
    let result = result
        .map_or_else(|_| Err("it is damaged".into()), |result| result.map_err(|error| error.to_string()));
    result.map_err(|cause| Error::in_file(file, format!("this cannot be read as Parquet ({cause})")))
}

impl Part {
    fn open(file: &Path, args: &Columns) -> Result<Self> {
        let handle = File::open(file).map_err(Error::io(file))?;
        let metadata = reading(file, || {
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
        let fields = metadata.schema().fields().clone();
        let roots = args.0.iter().map(|column| find_column(&fields, column)).collect::<Result<Vec<_>, _>>();
        let roots = roots.map_err(|problem| Error::in_file(file, problem))?;
        let projection = ProjectionMask::roots(metadata.parquet_schema(), roots.iter().copied());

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
        let reader = reading(file, || builder.with_batch_size(rows_per_batch(row_bytes)).build())?;
        Ok(Self {
            file: file.into(),
            reader,
            names: roots.iter().map(|root| fields[*root].name().clone()).collect(),
            rows,
        })
    }

    fn next(&mut self, args: &Columns) -> Option<Result<RecordBatch>> {
        let batch = reading(&self.file, || self.reader.next().transpose()).transpose()?;
        Some(batch.and_then(|batch| {
            let convert = |(name, column): (&String, &Column)| {
                cast_exactly(&batch[name.as_str()], &column.ty).ok_or_else(|| {
                    Error::in_file(
                        &self.file,
                        format!("`{name}` has a value that {} cannot hold exactly", column.ty),
                    )
                })
            };
            let columns = self.names.iter().zip(&args.0).map(convert).collect::<Result<_>>()?;
            RecordBatch::try_new(args.schema(), columns).map_err(|error| Error::in_file(&self.file, error))
        }))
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

/// An exact name wins over one in another letter case.
fn find_column(fields: &[FieldRef], Column { name, ty }: &Column) -> Result<usize, String> {
    let matching = |same: &dyn Fn(&str) -> bool| {
        (0..fields.len()).filter(|at| same(fields[*at].name())).collect::<Vec<_>>()
    };
    let mut found = matching(&|other| other == name);
    if found.is_empty() {
        found = matching(&|other| other.to_lowercase() == name.to_lowercase());
    }
    let names = || fields.iter().map(|field| field.name().as_str()).collect::<Vec<_>>().join(", ");
    match found[..] {
        [at] if is_convertible(fields[at].data_type(), ty) => Ok(at),
        [at] => {
            let held = fields[at].data_type();
            let held = Type::from_arrow(held).map_or_else(|| held.to_string(), |ty| ty.to_string());
            Err(format!(
                "the column `{name}` is {held}, and the UDF takes {ty}; cast it when you write the file"
            ))
        }
        [] => Err(format!(
            "there is no column `{name}` among {}; rename it, or the argument with `gen --args`",
            names()
        )),
        _ => Err(format!("more than one column is called `{name}`; rename the others")),
    }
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
