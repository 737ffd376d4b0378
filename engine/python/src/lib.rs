//! `udftwin._native`: the runtime's [`Function`](udftwin_runtime::Function), on arrays of one chunk. The Python side
//! owns chunks, literals and Spark.

#![cfg(feature = "extension")]

use std::path::PathBuf;
use std::sync::Arc;

use arrow::array::ArrayRef;
use arrow::datatypes::Field;
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;
use pyo3_arrow::{PyArray, PyField, PyRecordBatch, PySchema};
use udftwin_runtime::{Argument, CallError, Error, Observed, Options};

import_exception!(udftwin._errors, BundleError);
import_exception!(udftwin._errors, CannotRunError);
import_exception!(udftwin._errors, UdfError);

/// Conversions allocate their results with it too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn load_error(error: Error) -> PyErr {
    match error {
        Error::Unavailable(why) => CannotRunError::new_err(why),
        other => BundleError::new_err(other.to_string()),
    }
}

fn call_error(error: CallError) -> PyErr {
    match error {
        CallError::Arguments(why) => PyTypeError::new_err(why),
        CallError::Value(why) => PyValueError::new_err(why),
        CallError::Threw { function, row, class } => UdfError::new_err((function, row, class)),
        CallError::TooLarge => PyOverflowError::new_err(error.to_string()),
        CallError::Failed(why) => CannotRunError::new_err(why),
    }
}

/// Each array, with whether it is one value for all rows.
type Columns = Vec<(PyArray, bool)>;

fn arguments(columns: Columns) -> Vec<Argument> {
    let argument = |(array, is_scalar): (PyArray, bool)| match is_scalar {
        true => Argument::Scalar(array.into_inner().0),
        false => Argument::Array(array.into_inner().0),
    };
    columns.into_iter().map(argument).collect()
}

fn to_pyarrow(py: Python<'_>, array: ArrayRef) -> PyResult<Py<PyAny>> {
    Ok(PyArray::from(array).to_pyarrow(py)?.unbind())
}

#[pyclass(frozen, module = "udftwin._native")]
struct Function(udftwin_runtime::Function);

#[pymethods]
impl Function {
    #[new]
    fn new(
        py: Python<'_>,
        folder: PathBuf,
        placement: &str,
        allow_changed: bool,
        check_utf8: bool,
        spark_jars: Option<PathBuf>,
    ) -> PyResult<Self> {
        let placement =
            placement.parse().map_err(|why| PyValueError::new_err(format!("placement: {why}")))?;
        let options = Options { allow_changed, check_utf8, spark_jars, ..Options::placed(placement) };
        py.detach(|| udftwin_runtime::Function::load(folder, &options)).map(Self).map_err(load_error)
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn args<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        PySchema::new(self.0.signature().args.schema()).into_pyarrow(py)
    }

    #[getter]
    fn result(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        let field = Field::new(self.0.name(), self.0.signature().returns.to_arrow(), true);
        Ok(PyField::new(Arc::new(field)).to_pyarrow(py)?.unbind())
    }

    /// As Spark writes types.
    #[getter]
    fn ddl(&self) -> (String, String) {
        (self.0.signature().args.to_string(), self.0.signature().returns.to_string())
    }

    #[getter]
    fn closed(&self) -> bool {
        self.0.bundle().manifest.closed
    }

    #[getter]
    fn has_original(&self) -> bool {
        self.0.bundle().udf.config.original.is_some()
    }

    #[getter]
    fn verdict(&self) -> &str {
        &self.0.bundle().verdict
    }

    #[getter]
    fn changed(&self) -> Vec<String> {
        self.0.bundle().changed.clone()
    }

    #[getter]
    fn digest(&self) -> String {
        self.0.bundle().digest()
    }

    /// Fails if they are no longer the files that were loaded.
    fn files(&self) -> PyResult<Vec<&str>> {
        self.0.bundle().check_not_replaced().map_err(load_error)?;
        Ok(self.0.bundle().files().collect())
    }

    fn values(&self, py: Python<'_>, columns: Columns) -> PyResult<Py<PyAny>> {
        let columns = arguments(columns);
        to_pyarrow(py, py.detach(|| self.0.values(columns.clone())).map_err(call_error)?)
    }

    fn outcomes(&self, py: Python<'_>, columns: Columns) -> PyResult<(Py<PyAny>, Py<PyAny>)> {
        let columns = arguments(columns);
        let (values, classes) = py.detach(|| self.0.outcomes(columns.clone())).map_err(call_error)?;
        Ok((to_pyarrow(py, values)?, to_pyarrow(py, classes)?))
    }

    /// The counts of equal, thrown, differing, deferred and left out rows, and the sample.
    fn shadow<'py>(
        &self,
        py: Python<'py>,
        columns: Columns,
        observed: Option<[PyArray; 3]>,
        sample_rows: usize,
    ) -> PyResult<([usize; 5], Bound<'py, PyAny>)> {
        let observed = observed.map(|arrays| arrays.map(|array| array.into_inner().0));
        let observed = observed.map(|[values, thrown, missing]| Observed { values, thrown, missing });
        let columns = arguments(columns);
        let found =
            py.detach(|| self.0.shadow(columns.clone(), observed, sample_rows)).map_err(call_error)?;
        let counts = [found.equal, found.threw, found.differing, found.deferred, found.left_out];
        Ok((counts, PyRecordBatch::new(found.sample).into_pyarrow(py)?))
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::Function;

    #[pymodule_export]
    const MAX_DEFERRED_SHARE: f64 = udftwin_values::MAX_DEFERRED_SHARE;

    /// The Java that catches what an original throws inside Spark.
    #[pymodule_export]
    const CATCHING_SOURCES: [&str; 2] = udftwin_jvm::CATCHING_SOURCES;
}
