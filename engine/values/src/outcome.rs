use std::sync::Arc;

use arrow::array::{Array, ArrayRef, MutableArrayData, make_array, new_null_array};

use crate::{Arguments, PathError, Type, Value, to_array, value_at};

/// The ways in which a row ends without a value or null. The numbers cross process and language borders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StopKind {
    /// An exception; the text is its class, or Spark's error condition.
    Threw = 0,
    /// The path declines the row, and a slower one must do it.
    Deferred = 1,
    /// A conversion panicked, died, hung or wrote a malformed result. It equals nothing.
    Crashed = 2,
    /// The original timed out, exited, or ran out of memory or stack.
    NoOutcome = 3,
    /// An error of a SQL engine. It has no Java class to compare, so it matches any exception.
    SqlError = 4,
    /// A SQL expression gave a result that the declared type cannot hold. It equals nothing.
    WrongType = 5,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stop {
    pub kind: StopKind,
    pub text: Arc<str>,
    /// An exception's message: shown, never compared.
    pub message: Option<Arc<str>>,
}

/// What became of one row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Value(Value),
    Stopped(Stop),
}

/// What became of each row of a batch.
#[derive(Clone, Debug)]
pub struct Outcomes {
    /// One slot a row, null where the row stopped.
    pub values: ArrayRef,
    /// In rising order of row.
    pub stops: Vec<(usize, Stop)>,
}

impl StopKind {
    /// For the codes that a row function writes. None of them gives [`Self::SqlError`], with which a
    /// conversion could pass for any exception.
    pub fn from_code(code: i64) -> Option<Self> {
        Self::from_wire(code).filter(|kind| !matches!(kind, Self::SqlError | Self::WrongType))
    }

    pub(crate) fn from_wire(code: i64) -> Option<Self> {
        [Self::Threw, Self::Deferred, Self::Crashed, Self::NoOutcome, Self::SqlError, Self::WrongType]
            .into_iter()
            .find(|kind| *kind as i64 == code)
    }
}

impl Stop {
    pub fn new(kind: StopKind, text: impl Into<Arc<str>>) -> Self {
        Self { kind, text: text.into(), message: None }
    }
}

impl Outcomes {
    pub fn from_rows(ty: &Type, rows: &[Outcome]) -> Self {
        let mut stops = Vec::new();
        let values = rows.iter().enumerate().map(|(row, outcome)| match outcome {
            Outcome::Value(value) => value,
            Outcome::Stopped(stop) => {
                stops.push((row, stop.clone()));
                &Value::Null
            }
        });
        Self { values: to_array(ty, values), stops }
    }

    pub fn all_stopped(ty: &Type, rows: usize, stop: &Stop) -> Self {
        let stops = (0..rows).map(|row| (row, stop.clone())).collect();
        Self { values: new_null_array(&ty.to_arrow(), rows), stops }
    }

    pub fn rows(&self) -> usize {
        self.values.len()
    }

    pub fn stop_at(&self, row: usize) -> Option<&Stop> {
        self.stops.binary_search_by_key(&row, |(row, _)| *row).ok().map(|at| &self.stops[at].1)
    }

    pub fn get(&self, row: usize) -> Outcome {
        match self.stop_at(row) {
            Some(stop) => Outcome::Stopped(stop.clone()),
            None => Outcome::Value(value_at(&self.values, row)),
        }
    }

    pub fn rows_where(&self, wanted: impl Fn(&Stop) -> bool) -> Vec<usize> {
        self.stops.iter().filter(|(_, stop)| wanted(stop)).map(|(row, _)| *row).collect()
    }

    pub fn slice(&self, start: usize, rows: usize) -> Self {
        let [first, end] =
            [start, start + rows].map(|bound| self.stops.partition_point(|(row, _)| *row < bound));
        let inside = self.stops[first..end].iter();
        let stops = inside.map(|(row, stop)| (row - start, stop.clone())).collect();
        Self { values: self.values.slice(start, rows), stops }
    }

    /// Panics if there are no parts.
    pub fn concat(parts: &[Self]) -> Result<Self, PathError> {
        let mut stops = Vec::new();
        let mut start = 0;
        for part in parts {
            stops.extend(part.stops.iter().map(|(row, stop)| (start + row, stop.clone())));
            start += part.rows();
        }
        let values: Vec<&dyn Array> = parts.iter().map(|part| part.values.as_ref()).collect();
        Ok(Self { values: arrow::compute::concat(&values)?, stops })
    }

    /// Puts each row of `patch` in place of the one that `rows`, in rising order, names.
    pub fn patched(&self, rows: &[usize], patch: &Self) -> Result<Self, PathError> {
        let (own, other) = (self.values.to_data(), patch.values.to_data());
        let mut values = MutableArrayData::try_new(vec![&own, &other], false, own.len())?;
        // Patches are mostly few, so whole runs are copied.
        let (mut next_row, mut next_patch) = (0, 0);
        for run in rows.chunk_by(|row, next| row + 1 == *next) {
            values.try_extend(0, next_row, run[0])?;
            values.try_extend(1, next_patch, next_patch + run.len())?;
            (next_row, next_patch) = (run[0] + run.len(), next_patch + run.len());
        }
        values.try_extend(0, next_row, own.len())?;
        let kept = self.stops.iter().filter(|(row, _)| rows.binary_search(row).is_err()).cloned();
        let mut stops: Vec<_> =
            kept.chain(patch.stops.iter().map(|(at, stop)| (rows[*at], stop.clone()))).collect();
        stops.sort_by_key(|(row, _)| *row);
        Ok(Self { values: make_array(values.freeze()), stops })
    }

    /// With the deferred rows of `args` done by `next`, which also gets the first one's number and cause.
    pub fn passed_down(
        self,
        args: &Arguments,
        next: impl FnOnce(&Arguments, usize, &str) -> Result<Self, PathError>,
    ) -> Result<Self, PathError> {
        let deferred = self.rows_where(|stop| stop.kind == StopKind::Deferred);
        let Some(stop) = deferred.first().and_then(|row| self.stop_at(*row)) else { return Ok(self) };
        self.patched(&deferred, &next(&args.take(&deferred)?, deferred[0], &stop.text)?)
    }

    /// Fails unless there is one outcome a row, of the type, and returns them in its plain form.
    pub fn checked(self, ty: &Type, rows: usize) -> Result<Self, PathError> {
        let malformed = |what| Err(PathError::Crashed(what));
        if self.rows() != rows {
            return malformed(format!("it returned {} rows for {rows}", self.rows()));
        }
        if Type::from_arrow(self.values.data_type()).as_ref() != Some(ty) {
            return malformed(format!("it returned {} where {ty} is declared", self.values.data_type()));
        }
        if !self.stops.is_sorted_by(|a, b| a.0 < b.0)
            || self.stops.last().is_some_and(|(row, _)| *row >= rows)
        {
            return malformed("it returned exceptions out of row order".into());
        }
        Ok(Self { values: crate::path::to_plain(&self.values, ty)?, stops: self.stops })
    }
}
