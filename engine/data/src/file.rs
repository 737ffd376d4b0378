//! A file, or a folder of files and partitions, as one table.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use arrow::array::RecordBatch;
use percent_encoding::percent_decode_str;
use udftwin_host::{Error, Result, files_under};
use udftwin_values::{Column, Columns, Row, Value, row_of, to_array};

use crate::cells::Cells;
use crate::columnar::{Columnar, Container};
use crate::columns::{lack_of, renamed, same_name};
use crate::csv::Csv;
use crate::json::JsonLines;
use crate::{Chunk, Chunks, ReadOptions, Reader, Survey};

/// The name that Spark gives the partition of a null.
const NULL_PARTITION: &str = "__HIVE_DEFAULT_PARTITION__";

pub struct DataFile {
    pub path: PathBuf,
    pub rows: usize,
    /// The rows of a CSV file with nothing in any cell. They are not among `rows`.
    pub empty_rows: usize,
    args: Columns,
    parts: Vec<Part>,
    cells: Cells,
}

struct Part {
    file: PathBuf,
    reader: Box<dyn Reader>,
    /// For each argument, its text if that is in the name of a folder.
    partition: Vec<Option<String>>,
}

/// From a folder such as `day=1` between `root` and `file`.
fn partition_value(root: &Path, file: &Path, name: &str) -> Option<String> {
    let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let folders = file.strip_prefix(root).ok()?.parent()?.iter();
    let mut pairs = folders.filter_map(|folder| folder.to_str()?.split_once('='));
    pairs.find(|(key, _)| same_name(&decoded(key), name)).map(|(_, value)| decoded(value))
}

/// The format goes by the ending, and is Parquet for any that is not known.
fn reader(file: &Path, wanted: Vec<Column>, options: &ReadOptions) -> Result<Option<Box<dyn Reader>>> {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let file = file.to_owned();
    Ok(Some(match name.trim_end_matches(".gz").rsplit('.').next().unwrap_or_default() {
        ending @ ("csv" | "tsv" | "txt") => {
            let usual = if ending == "csv" { b',' } else { b'\t' };
            return Ok(Csv::open(&file, usual, wanted, options)?.map(|csv| Box::new(csv) as _));
        }
        "json" | "jsonl" | "ndjson" => Box::new(JsonLines { file, wanted }),
        "arrow" | "arrows" | "feather" | "ipc" => {
            Box::new(Columnar { file, wanted, container: Container::Ipc })
        }
        _ => Box::new(Columnar { file, wanted, container: Container::Parquet }),
    }))
}

impl Part {
    fn open(root: &Path, file: PathBuf, wanted: &[Column], options: &ReadOptions) -> Result<Option<Self>> {
        let partition: Vec<_> =
            wanted.iter().map(|column| partition_value(root, &file, &column.name)).collect();
        let own = wanted
            .iter()
            .zip(&partition)
            .filter(|(_, text)| text.is_none())
            .map(|(column, _)| column.clone());
        Ok(reader(&file, own.collect(), options)?.map(|reader| Self { file, reader, partition }))
    }

    fn partition_values(&self, args: &Columns, cells: &mut Cells) -> Result<Vec<Option<Value>>> {
        let value = |(text, Column { name, ty }): (&Option<String>, &Column)| match text.as_deref() {
            None => Ok(None),
            Some(NULL_PARTITION) => Ok(Some(Value::Null)),
            Some(text) => {
                let value = cells.read_present(text, ty);
                cells.checked(name, value).map(Some).map_err(|why| Error::in_file(&self.file, why))
            }
        };
        self.partition.iter().zip(&args.0).map(value).collect()
    }
}

impl DataFile {
    /// Fails at once unless every file has the columns, and there is at least one row.
    pub fn open(path: &Path, args: &Columns, options: &ReadOptions) -> Result<Self> {
        let wanted = renamed(args, &options.columns)?;
        let parts =
            files_under(path)?.into_iter().map(|file| Part::open(path, file, &wanted, options).transpose());
        let parts = parts.flatten().collect::<Result<_>>()?;
        let mut data = Self {
            path: path.into(),
            rows: 0,
            empty_rows: 0,
            args: args.clone(),
            parts,
            cells: Cells::new(options),
        };
        let surveys = data.survey()?;
        if data.cells.settle() {
            data.survey()?;
        }
        data.rows = surveys.iter().map(|survey| survey.rows).fold(0, usize::saturating_add);
        data.empty_rows = surveys.iter().map(|survey| survey.empty_rows).sum();
        if data.rows == 0 {
            return Err(Error::in_file(path, "there are no rows here, so nothing would be checked"));
        }
        data.check_keys(&wanted, &surveys).map(|()| data)
    }

    fn survey(&mut self) -> Result<Vec<Survey>> {
        let survey = |part: &mut Part| {
            part.partition_values(&self.args, &mut self.cells)?;
            part.reader.survey(&mut self.cells)
        };
        self.parts.iter_mut().map(survey).collect()
    }

    /// One JSON file may leave out a column that is all null there, but not every file.
    fn check_keys(&self, wanted: &[Column], surveys: &[Survey]) -> Result<()> {
        let keyed = || {
            self.parts.iter().zip(surveys).filter_map(|(part, survey)| Some((part, survey.keys.as_ref()?)))
        };
        let keys = Vec::from_iter(keyed().flat_map(|(_, keys)| keys).collect::<BTreeSet<_>>());
        let is_lacking = |(at, column): &(usize, &Column)| {
            keyed().any(|(part, _)| part.partition[*at].is_none())
                && !keys.iter().any(|key| same_name(key, &column.name))
        };
        let lacking = wanted.iter().enumerate().find(is_lacking);
        lacking.map_or(Ok(()), |(_, column)| Err(Error::in_file(&self.path, lack_of(&keys, &column.name))))
    }

    /// Up to `most` rows, evenly spread. One with a map that has a key twice is left out, as Spark passes none.
    pub fn spread(&self, most: usize) -> Result<Vec<Row>> {
        let (step, mut passed, mut rows) = (self.rows.div_ceil(most), 0, Vec::new());
        for batch in self.batches() {
            let batch = batch?;
            let picked = (0..batch.num_rows()).filter(|row| (passed + row).is_multiple_of(step));
            rows.extend(
                picked.map(|row| row_of(&batch, row)).filter(|row| !row.iter().any(Value::has_repeated_key)),
            );
            passed += batch.num_rows();
        }
        Ok(rows)
    }

    /// Plain batches of the arguments, in the order of the files' names.
    pub fn batches(&self) -> impl Iterator<Item = Result<RecordBatch>> {
        self.parts.iter().flat_map(move |part| {
            let mut cells = self.cells.clone();
            let opened = part
                .partition_values(&self.args, &mut cells)
                .and_then(|fixed| Ok((fixed, part.reader.chunks(cells)?)));
            let (fixed, chunks) =
                opened.unwrap_or_else(|error| (Vec::new(), Box::new([Err(error)].into_iter()) as Chunks));
            let chunks = chunks.filter(|chunk| !matches!(chunk, Ok((0, _))));
            chunks.map(move |chunk| {
                self.batch(chunk?, &fixed).map_err(|error| Error::in_file(&part.file, error))
            })
        })
    }

    fn batch(
        &self,
        (rows, arrays): Chunk,
        fixed: &[Option<Value>],
    ) -> Result<RecordBatch, arrow::error::ArrowError> {
        let mut arrays = arrays.into_iter();
        let array = |(value, ty): (&Option<Value>, _)| match value {
            Some(value) => Some(to_array(ty, std::iter::repeat_n(value, rows))),
            None => arrays.next(),
        };
        RecordBatch::try_new(
            self.args.schema(),
            fixed.iter().zip(self.args.types()).filter_map(array).collect(),
        )
    }
}
