//! The original UDF as a [`Path`], on a JVM that is shared by the whole command.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use arrow::array::RecordBatch;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};
use udftwin_host::{Error, Result};
use udftwin_values::{Arguments, Outcomes, Path, PathError, Signature, Stop, StopKind, wire};

use crate::worker::{Failure, SETUP_TIMEOUT, Worker};
use crate::{Description, Install};

/// Each costs seconds, so a UDF that needs more is better told so.
const MAX_RESTARTS: usize = 30;

#[derive(Clone, Debug, Deserialize)]
pub struct Versions {
    pub jdk: String,
    pub spark: String,
}

/// How to run one UDF.
#[derive(Clone, Debug)]
pub struct Settings {
    pub class: String,
    pub classpath: Vec<PathBuf>,
    pub signature: Signature,
    pub timezone: String,
    pub locale: String,
    pub ansi: bool,
    pub java8_api: bool,
}

/// A child JVM, started on first use and replaced only when a UDF has hung or ended it.
pub struct Jvm {
    pub install: Install,
    running: Mutex<Option<Running>>,
}

struct Running {
    worker: Worker,
    /// The request that loaded the current UDF.
    loaded: Option<Arc<Json>>,
}

impl Jvm {
    pub fn new(install: Install) -> Arc<Self> {
        Arc::new(Self { install, running: Mutex::default() })
    }

    fn with_worker<T>(
        &self,
        work: impl FnOnce(&mut Running) -> Result<T, Failure>,
    ) -> Result<Result<T, Failure>> {
        let mut slot = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        let mut running = match slot.take() {
            Some(running) => running,
            None => Running { worker: Worker::start(&self.install)?, loaded: None },
        };
        let result = work(&mut running);
        if matches!(result, Ok(_) | Err(Failure::Refused(_))) {
            *slot = Some(running);
        }
        Ok(result)
    }

    fn ask<T: DeserializeOwned>(&self, request: &Json) -> Result<T> {
        let (reply, _) =
            self.with_worker(|running| running.worker.request(request, &[], SETUP_TIMEOUT))??;
        serde_json::from_value(reply).map_err(|error| Failure::Lost(error.to_string()).into())
    }

    pub fn versions(&self) -> Result<Versions> {
        self.ask(&json!({"operation": "versions"}))
    }

    /// Describes the class that `selector` names, or else the only UDF in `search`, a part of `classpath`.
    pub fn inspect(
        &self,
        classpath: &[PathBuf],
        search: &[PathBuf],
        selector: Option<&str>,
    ) -> Result<Description> {
        let (classpath, search) = (as_text(classpath), as_text(search));
        self.ask(
            &json!({"operation": "inspect", "classpath": classpath, "search": search, "selector": selector}),
        )
    }

    pub fn load(self: &Arc<Self>, settings: &Settings) -> Result<Original> {
        let Settings { class, classpath, signature, timezone, locale, ansi, java8_api } = settings;
        let load = json!({
            "operation": "load", "class": class, "classpath": as_text(classpath), "args": signature.args,
            "returns": signature.returns,
            "timezone": timezone,
            "locale": locale,
            "ansi": ansi,
            "java8_api": java8_api,
        });
        let original = Original {
            jvm: self.clone(),
            signature: signature.clone(),
            load: load.into(),
            restarts: 0.into(),
        };
        self.with_worker(|running| original.ensure_loaded(running))??;
        Ok(original)
    }
}

fn as_text(paths: &[PathBuf]) -> Vec<String> {
    paths.iter().map(|path| path.to_string_lossy().into_owned()).collect()
}

pub struct Original {
    jvm: Arc<Jvm>,
    signature: Signature,
    load: Arc<Json>,
    restarts: AtomicUsize,
}

impl Original {
    fn ensure_loaded(&self, running: &mut Running) -> Result<(), Failure> {
        if !running.loaded.as_ref().is_some_and(|loaded| Arc::ptr_eq(loaded, &self.load)) {
            running.loaded = None;
            let no_outcomes = wire::encode_outcomes(&Outcomes::from_rows(&self.signature.returns, &[]));
            let no_outcomes = no_outcomes.map_err(|error| Failure::Lost(error.to_string()))?;
            running.worker.request(&self.load, &no_outcomes, SETUP_TIMEOUT)?;
            running.loaded = Some(self.load.clone());
        }
        Ok(())
    }

    fn request(
        &self,
        request: &Json,
        table: &[u8],
        timeout: Duration,
    ) -> Result<Result<(Json, Vec<u8>), Failure>> {
        self.jvm.with_worker(|running| {
            self.ensure_loaded(running)?;
            running.worker.request(request, table, timeout)
        })
    }

    /// Keeps these rows in the JVM, for [`Self::time_pass`].
    pub fn hold(&self, batch: &RecordBatch) -> Result<(), PathError> {
        let reply = self.request(&json!({"operation": "hold"}), &wire::encode_batch(batch)?, SETUP_TIMEOUT);
        reply.and_then(|reply| Ok(reply?)).map(drop).map_err(path_error)
    }

    /// Runs Spark's generated projection once over all the rows held.
    pub fn time_pass(&self, threads: usize) -> Result<Duration, PathError> {
        let reply = self.request(&json!({"operation": "time", "threads": threads}), &[], Duration::MAX);
        let (seconds, _) = reply.and_then(|reply| Ok(reply?)).map_err(path_error)?;
        Ok(Duration::from_secs_f64(seconds.as_f64().unwrap_or_default()))
    }
}

fn path_error(error: Error) -> PathError {
    match error {
        Error::Usage(why) => PathError::BadInput(why),
        other => PathError::Unavailable(other.to_string()),
    }
}

impl Path for Original {
    fn signature(&self) -> &Signature {
        &self.signature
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
        let returns = &self.signature.returns;
        let table = wire::encode_batch(&args.plain(&self.signature.args)?)?;
        match self
            .request(&json!({"operation": "evaluate", "generated": generated}), &table, SETUP_TIMEOUT)
            .map_err(path_error)?
        {
            Ok((_, table)) => {
                let outcomes = wire::decode_outcomes(table)?;
                let rows = outcomes.rows().clamp(args.rows.min(1), args.rows);
                outcomes.checked(returns, rows)
            }
            Err(Failure::AtRow { cause, .. })
                if self.restarts.fetch_add(1, Ordering::Relaxed) >= MAX_RESTARTS =>
            {
                Err(PathError::Unavailable(format!(
                    "the original has no outcome on over {MAX_RESTARTS} rows: {cause}"
                )))
            }
            Err(Failure::AtRow { row, cause }) => {
                // The outcomes before that row went down with the JVM.
                let lost = Outcomes::all_stopped(returns, 1, &Stop::new(StopKind::NoOutcome, cause));
                Outcomes::concat(&[self.evaluate_all(&args.slice(0, row), generated)?, lost])
            }
            Err(failure) => Err(path_error(failure.into())),
        }
    }
}
