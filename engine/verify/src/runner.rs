use std::sync::Arc;

use arrow::array::RecordBatch;
use udftwin_values::{Comparison, Encoding, Outcomes, Path, PathError, compare};

use crate::Isolated;
use crate::table::Table;

pub enum Runner<'a> {
    /// A conversion. It gets every encoding.
    Isolated(Isolated),
    /// A function that lives in this process. It gets every encoding.
    InProcess(Arc<dyn Path + 'a>),
    /// The original, or a conversion that another engine runs. It gets plain batches only.
    Direct(Arc<dyn Path + 'a>),
}

impl Runner<'_> {
    pub(crate) fn run(&self, batch: &RecordBatch, encoding: Encoding) -> Result<Outcomes, PathError> {
        match self {
            Self::Isolated(isolated) => isolated.run(batch, encoding),
            Self::InProcess(path) | Self::Direct(path) => encoding.run(&**path, batch),
        }
    }

    pub(crate) fn compare(
        &self,
        table: &Table,
        encoding: Encoding,
        tolerance: Option<f64>,
    ) -> Result<(Outcomes, Comparison), PathError> {
        let actual = self.run(&table.batch, encoding)?;
        let comparison = compare(&table.expected.slice(0, actual.rows()), &actual, tolerance);
        Ok((actual, comparison))
    }

    pub(crate) fn isolated(&self) -> Option<&Isolated> {
        if let Self::Isolated(isolated) = self { Some(isolated) } else { None }
    }
}
