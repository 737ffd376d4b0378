use std::sync::Arc;

use arrow::array::RecordBatch;
use udftwin_values::{Arguments, Comparison, Encoding, Outcomes, Path, PathError, Signature, compare};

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

struct AsPath(Runner<'static>, Signature);

impl Path for AsPath {
    fn signature(&self) -> &Signature {
        &self.1
    }

    fn run(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        self.0.run(&args.plain(&self.1.args)?, Encoding::Plain)?.checked(&self.1.returns, args.rows)
    }
}

impl Runner<'static> {
    /// For a query to call, with a conversion still in a process of its own.
    pub fn into_path(self, signature: Signature) -> Arc<dyn Path> {
        Arc::new(AsPath(self, signature))
    }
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
