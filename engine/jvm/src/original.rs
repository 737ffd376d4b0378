//! The original UDF, or a SQL expression on Spark, as a [`Path`].

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use arrow::array::RecordBatch;
use serde::Serialize;
use serde_json::{Value as Json, json};
use udftwin_host::Result;
use udftwin_values::{Arguments, Outcomes, Path, PathError, Signature, Stop, StopKind, wire};

use crate::jvm::{Load, Reply, merged, parse, path_error};
use crate::worker::{Failure, SETUP_TIMEOUT};
use crate::{Finding, Jvm, Program};

/// Each costs seconds, so a UDF that needs more is better told so.
const MAX_RESTARTS: usize = 30;

/// The surroundings in which a function runs.
#[derive(Clone, Debug, Serialize)]
pub struct Settings {
    pub timezone: String,
    pub locale: String,
    pub ansi: bool,
    pub java8_api: bool,
    pub allow_effects: bool,
}

pub struct Original {
    jvm: Arc<Jvm>,
    load: Arc<Load>,
    restarts: AtomicUsize,
}

impl Jvm {
    /// In a class loader of its own, with no state from any other.
    pub fn original(
        self: &Arc<Self>,
        program: &Program,
        settings: &Settings,
        signature: &Signature,
    ) -> Result<Original> {
        self.function(json!({"program": program}), settings, signature)
    }

    pub fn sql(
        self: &Arc<Self>,
        expression: &str,
        settings: &Settings,
        signature: &Signature,
    ) -> Result<Original> {
        self.function(json!({"sql": expression}), settings, signature)
    }

    pub(crate) fn function(
        self: &Arc<Self>,
        what: Json,
        settings: &Settings,
        signature: &Signature,
    ) -> Result<Original> {
        Ok(Original {
            load: self.load(merged(what, json!(settings)), signature)?,
            jvm: self.clone(),
            restarts: 0.into(),
        })
    }
}

impl Original {
    /// Fails once rows have hung or ended the JVM too often.
    pub(crate) fn request(&self, request: Json, table: &[u8], timeout: Duration) -> Result<Reply, PathError> {
        match self.jvm.request(&self.load, request, table, timeout).map_err(path_error)? {
            Err(Failure::AtRow { cause, .. })
                if self.restarts.fetch_add(1, Ordering::Relaxed) >= MAX_RESTARTS =>
            {
                Err(PathError::Unavailable(format!(
                    "the original has no outcome on over {MAX_RESTARTS} rows: {cause}"
                )))
            }
            reply => Ok(reply),
        }
    }

    /// Those that its bytecode shows, whether or not any row meets them.
    pub fn blockers(&self) -> Result<Vec<Finding>> {
        let (found, _) =
            self.jvm.request(&self.load, json!({"operation": "blockers"}), &[], SETUP_TIMEOUT)??;
        parse(found)
    }

    /// Keeps these rows in the JVM, for [`Self::time_pass`].
    pub fn hold(&self, batch: &RecordBatch) -> Result<(), PathError> {
        self.request(json!({"operation": "hold"}), &wire::encode_batch(batch)?, SETUP_TIMEOUT)?
            .map(drop)
            .map_err(path_error)
    }

    /// Runs Spark's generated projection once over all the rows held.
    pub fn time_pass(&self, threads: usize) -> Result<Duration, PathError> {
        let (seconds, _) = self
            .request(json!({"operation": "time", "threads": threads}), &[], Duration::MAX)?
            .map_err(path_error)?;
        Ok(Duration::from_secs_f64(seconds.as_f64().unwrap_or_default()))
    }
}

impl Path for Original {
    fn signature(&self) -> &Signature {
        &self.load.signature
    }

    fn run(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        self.evaluate_all(args, false)
    }

    fn run_prefix(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        self.evaluate_prefix(args, true)
    }
}

impl Original {
    fn evaluate_all(&self, args: &Arguments, generated: bool) -> Result<Outcomes, PathError> {
        let mut parts = vec![self.evaluate_prefix(args, generated)?];
        let mut done = parts[0].rows();
        while done < args.rows {
            let part = self.evaluate_prefix(&args.slice(done, args.rows - done), generated)?;
            done += part.rows();
            parts.push(part);
        }
        Outcomes::concat(&parts)
    }

    fn evaluate_prefix(&self, args: &Arguments, generated: bool) -> Result<Outcomes, PathError> {
        let returns = &self.load.signature.returns;
        let table = wire::encode_batch(&args.plain(&self.load.signature.args)?)?;
        match self.request(json!({"operation": "evaluate", "generated": generated}), &table, SETUP_TIMEOUT)? {
            Ok((_, table)) => {
                let outcomes = wire::decode_outcomes(table)?;
                let rows = outcomes.rows().clamp(args.rows.min(1), args.rows);
                outcomes.checked(returns, rows)
            }
            Err(Failure::AtRow { row, cause }) => {
                // The outcomes before that row went down with the JVM.
                let lost = Outcomes::all_stopped(returns, 1, &Stop::new(StopKind::NoOutcome, cause));
                Outcomes::concat(&[self.evaluate_all(&args.slice(0, row), generated)?, lost])
            }
            Err(failure) => Err(path_error(failure)),
        }
    }
}
