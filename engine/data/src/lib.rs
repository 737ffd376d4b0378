//! Streams a UDF's arguments out of a user's file, or out of a folder of them as Spark writes it. It knows no
//! path and no verdict.

mod cells;
mod columnar;
mod columns;
mod csv;
mod file;
mod json;
mod quotes;
mod text_file;

use std::collections::BTreeSet;

use arrow::array::ArrayRef;
pub use columnar::is_reading_data;
pub use file::DataFile;
pub use quotes::{Dialect, Quotes};
use udftwin_host::Result;
use udftwin_values::Spelling;

use crate::cells::Cells;

/// What a file cannot say, or says otherwise than it seems to. Each has a default that suits most files.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// An argument, and the column that it comes from.
    pub columns: Vec<(String, String)>,
    pub separator: Option<u8>,
    pub quotes: Option<Quotes>,
    /// The text that stands for null, in place of an empty cell.
    pub null: Option<String>,
    pub spelling: Spelling,
}

/// What a first reading of one file shows.
#[derive(Default)]
struct Survey {
    rows: usize,
    empty_rows: usize,
    /// In a format whose rows each name their own columns, the names that were seen.
    keys: Option<BTreeSet<String>>,
}

/// A number of rows, and an array for each column that is wanted.
type Chunk = (usize, Vec<ArrayRef>);
type Chunks<'a> = Box<dyn Iterator<Item = Result<Chunk>> + 'a>;

/// One file in some format, with the columns that are wanted of it.
trait Reader: Send + Sync {
    /// A text file is checked cell by cell, so that a mistake is found before anything runs.
    fn survey(&mut self, cells: &mut Cells) -> Result<Survey>;

    fn chunks(&self, cells: Cells) -> Result<Chunks<'_>>;
}
