//! The JVM that a whole command shares, and the functions that it has loaded.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};
use udftwin_host::{Error, Result};
use udftwin_values::{Outcomes, PathError, Signature, wire};

use crate::worker::{Failure, SETUP_TIMEOUT, Worker};
use crate::{Install, SparkLine};

#[derive(Clone, Debug, Deserialize)]
pub struct Versions {
    pub jdk: String,
    pub spark: String,
}

/// A child JVM, started on first use and replaced only when a UDF has hung or ended it.
pub struct Jvm {
    pub install: Install,
    running: Mutex<Option<Running>>,
    warmed: AtomicBool,
}

/// At most one JVM for each Spark, found when it is first needed.
#[derive(Default)]
pub struct Jvms([OnceLock<Result<Arc<Jvm>>>; SparkLine::ALL.len()]);

impl Jvms {
    /// Calls `before_fetch` with the name of each thing that must first be downloaded.
    pub fn get(&self, line: SparkLine, before_fetch: impl Fn(&str)) -> Result<Arc<Jvm>> {
        let found = self.0[line as usize].get_or_init(|| Install::find(line, before_fetch).map(Jvm::new));
        found.as_ref().cloned().map_err(|error| Error::Unavailable(error.to_string()))
    }

    /// One that has already been needed.
    pub fn found(&self) -> Option<&Jvm> {
        self.0.iter().find_map(|jvm| jvm.get()?.as_deref().ok())
    }
}

struct Running {
    /// The process that started it.
    parent: u32,
    worker: Worker,
    loaded: HashMap<u64, Weak<Load>>,
}

/// What it takes to load a function, into this JVM or the next.
pub(crate) struct Load {
    id: u64,
    request: Json,
    pub signature: Signature,
}

pub(crate) type Reply = Result<(Json, Vec<u8>), Failure>;

impl Jvm {
    pub fn new(install: Install) -> Arc<Self> {
        Arc::new(Self { install, running: Mutex::default(), warmed: false.into() })
    }

    fn with_worker(&self, work: impl FnOnce(&mut Running) -> Reply) -> Result<Reply> {
        let mut slot = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        disown_after_fork(&mut slot);
        let mut running = match slot.take() {
            Some(running) => running,
            None => Running {
                parent: std::process::id(),
                worker: Worker::start(&self.install)?,
                loaded: HashMap::new(),
            },
        };
        let result = work(&mut running);
        if !matches!(result, Err(Failure::AtRow { .. } | Failure::Lost(_))) {
            *slot = Some(running);
        }
        Ok(result)
    }

    pub(crate) fn ask<T: DeserializeOwned>(&self, request: &Json) -> Result<T> {
        parse(self.with_worker(|running| running.worker.request(request, &[], SETUP_TIMEOUT))??.0)
    }

    pub fn versions(&self) -> Result<Versions> {
        self.ask(&json!({"operation": "versions"}))
    }

    /// Has Spark load its analyzer and its code generator, which takes seconds that a compiler can share.
    pub fn warm_up(&self) -> Result<()> {
        if !self.warmed.swap(true, Ordering::Relaxed) {
            self.ask::<bool>(&json!({"operation": "warm up"}))?;
        }
        Ok(())
    }

    pub(crate) fn load(&self, mut request: Json, signature: &Signature) -> Result<Arc<Load>> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        request = merged(
            request,
            json!({"operation": "load", "id": id, "args": signature.args, "returns": signature.returns}),
        );
        let load = Arc::new(Load { id, request, signature: signature.clone() });
        self.with_worker(|running| running.ensure_loaded(&load).map(|()| (Json::Null, Vec::new())))??;
        Ok(load)
    }

    /// A request to a loaded function.
    pub(crate) fn request(
        &self,
        load: &Arc<Load>,
        request: Json,
        table: &[u8],
        timeout: Duration,
    ) -> Result<Reply> {
        self.with_worker(|running| {
            running.ensure_loaded(load)?;
            running.worker.request(&merged(request, json!({"id": load.id})), table, timeout)
        })
    }
}

impl Drop for Jvm {
    fn drop(&mut self) {
        disown_after_fork(self.running.get_mut().unwrap_or_else(PoisonError::into_inner));
    }
}

/// The JVM is then the other process's, which alone may talk to it or end it.
fn disown_after_fork(slot: &mut Option<Running>) {
    std::mem::forget(slot.take_if(|running| running.parent != std::process::id()));
}

impl Running {
    fn ensure_loaded(&mut self, load: &Arc<Load>) -> Result<(), Failure> {
        if self.loaded.contains_key(&load.id) {
            return Ok(());
        }
        let dropped: Vec<_> =
            self.loaded.extract_if(|_, load| load.strong_count() == 0).map(|(id, _)| id).collect();
        let no_outcomes = wire::encode_outcomes(&Outcomes::from_rows(&load.signature.returns, &[]));
        let no_outcomes = no_outcomes.map_err(|error| Failure::Lost(error.to_string()))?;
        self.worker.request(
            &merged(load.request.clone(), json!({"unload": dropped})),
            &no_outcomes,
            SETUP_TIMEOUT,
        )?;
        self.loaded.insert(load.id, Arc::downgrade(load));
        Ok(())
    }
}

/// One object with the keys of both.
pub(crate) fn merged(mut object: Json, more: Json) -> Json {
    if let (Some(object), Json::Object(more)) = (object.as_object_mut(), more) {
        object.extend(more);
    }
    object
}

pub(crate) fn parse<T: DeserializeOwned>(reply: Json) -> Result<T> {
    serde_json::from_value(reply).map_err(|error| Failure::Lost(error.to_string()).into())
}

pub(crate) fn path_error(error: impl Into<Error>) -> PathError {
    match error.into() {
        Error::Usage(why) => PathError::BadInput(why),
        other => PathError::Unavailable(other.to_string()),
    }
}
