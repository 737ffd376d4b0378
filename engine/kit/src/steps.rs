//! The steps, record types and UDFs that feature files run with.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use arrow::array::RecordBatch;
use cucumber_expressions::Expression;
use datafusion::logical_expr::ScalarUDF;
use datafusion::prelude::SessionContext;
use futures::future::LocalBoxFuture;
use regex::Regex;
use serde::de::DeserializeOwned;
use udftwin_scenario::Store;
use udftwin_spec::{Record, Records, Step, Tags};

use crate::Result;
use crate::structs::{record_of, rows_of};

/// What one scenario's steps share. The next scenario gets a new one.
pub struct World<S> {
    pub state: S,
    pub store: Store,
    /// Over `store`, with the UDFs.
    pub session: SessionContext,
}

/// One use of a step.
pub struct Call<'a> {
    pub(crate) step: &'a Step,
    pub(crate) args: Vec<String>,
    pub(crate) records: &'a Records,
}

type Body<S> = Box<dyn for<'a> Fn(&'a mut World<S>, &'a Call) -> LocalBoxFuture<'a, Result> + Send + Sync>;

pub(crate) struct OwnStep<S> {
    pub expression: String,
    pattern: Regex,
    pub body: Body<S>,
}

/// The built-in steps, and your own over a state `S`. A method panics if its text is malformed.
pub struct Steps<S = ()> {
    pub(crate) own: Vec<OwnStep<S>>,
    pub(crate) records: Records,
    pub(crate) udfs: Vec<ScalarUDF>,
    pub(crate) project: Option<PathBuf>,
    pub(crate) tags: Tags,
}

impl Call<'_> {
    /// The parameter at this place, from 0.
    pub fn arg<T: FromStr<Err: std::fmt::Display>>(&self, at: usize) -> Result<T> {
        let text = self.args.get(at).ok_or(format!("this step has no parameter {at}"))?;
        Ok(text.parse().map_err(|error| format!("in `{text}`: {error}"))?)
    }

    pub fn doc_string(&self) -> Result<&str> {
        Ok(self.step.doc_string.as_deref().ok_or("this step takes a doc string")?)
    }

    fn batch(&self, record: Option<&Record>) -> Result<RecordBatch> {
        Ok(self.step.batch(record).map_err(|(line, why)| format!("on line {line}: {why}"))?)
    }

    /// Its table, whose header is `| name TYPE | … |`.
    pub fn table(&self) -> Result<RecordBatch> {
        self.batch(None)
    }

    /// Its table, whose header names fields of this record type.
    pub fn table_as(&self, record: &str) -> Result<RecordBatch> {
        self.batch(Some(self.records.find(record)?))
    }

    /// Its table, whose header names fields of `T`.
    pub fn rows<T: DeserializeOwned>(&self) -> Result<Vec<T>> {
        rows_of(|record| self.batch(record))
    }
}

impl<S> OwnStep<S> {
    /// The parameters, if the step is this one.
    pub(crate) fn args_in(&self, text: &str) -> Option<Vec<String>> {
        let found = self.pattern.captures(text)?;
        let groups = found.iter().zip(self.pattern.capture_names()).skip(1);
        // A `{string}` has a named group for each kind of quote.
        let arg = |(group, name): (Option<regex::Match>, Option<&str>)| match name {
            Some(name) if name.ends_with('0') => Some(group?.as_str().replace("\\\"", "\"")),
            Some(_) => Some(group?.as_str().replace("\\'", "'")),
            None => Some(group?.as_str().into()),
        };
        Some(groups.filter_map(arg).collect())
    }
}

impl<S> Default for Steps<S> {
    fn default() -> Self {
        Self {
            own: Vec::new(),
            records: Records::default(),
            udfs: Vec::new(),
            project: None,
            tags: Tags::default(),
        }
    }
}

impl Steps {
    /// With no state. For one, start from `Steps::<State>::default()`.
    pub fn new() -> Self {
        Self::default()
    }
}

#[track_caller]
fn well_formed<T>(parsed: Result<T, impl std::fmt::Display>) -> T {
    match parsed {
        Ok(value) => value,
        Err(why) => panic!("{why}"),
    }
}

impl<S> Steps<S> {
    /// `expression` is Cucumber's, with `{string}`, `{int}`, `{float}`, `{word}` and `{}`. It wins over a built-in step.
    #[track_caller]
    pub fn step(
        mut self,
        expression: &str,
        body: impl AsyncFn(&mut World<S>, &Call) -> Result + Send + Sync + 'static,
    ) -> Self {
        let (pattern, body) = (well_formed(Expression::regex(expression)), Arc::new(body));
        let body: Body<S> = Box::new(move |world, call| {
            let body = body.clone();
            Box::pin(async move { body(world, call).await })
        });
        self.own.push(OwnStep { expression: expression.into(), pattern, body });
        self
    }

    /// A record type with the fields of `T`.
    #[track_caller]
    pub fn record<T: DeserializeOwned>(mut self, name: &str) -> Self {
        self.records.add(Record { name: name.into(), ..well_formed(record_of::<T>()) });
        self
    }

    /// A record type from Spark DDL, in which a type may be followed by `= DEFAULT`.
    #[track_caller]
    pub fn record_with(mut self, name: &str, fields: &str) -> Self {
        self.records.add(well_formed(Record::parse(name, fields)));
        self
    }

    /// Any scalar function, for queries and sessions to call.
    pub fn udf(mut self, function: ScalarUDF) -> Self {
        self.udfs.push(function);
        self
    }

    /// The UDFs and the record types of the project in this folder.
    pub fn project(self, folder: impl Into<PathBuf>) -> Self {
        Self { project: Some(folder.into()), ..self }
    }

    /// Runs only the scenarios that this selects, as in `@fast and not @wip`.
    #[track_caller]
    pub fn tags(self, expression: &str) -> Self {
        Self { tags: well_formed(expression.parse()), ..self }
    }
}
