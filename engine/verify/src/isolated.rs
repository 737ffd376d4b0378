//! Runs a path in a child process, where a crash or an endless loop costs one row's verdict.

use std::io;
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use arrow::array::RecordBatch;
use serde::{Deserialize, Serialize};
use udftwin_host::{Channel, Child, exit_with_parent, row_timeout};
use udftwin_values::{Encoding, Outcomes, Path, PathError, Stop, StopKind, Type, wire};

/// A batch may take the time of one slow row, and this much more for each of its rows.
const TIME_PER_ROW: Duration = Duration::from_millis(1);
/// A path that has failed this much is given up: its verdict is in, and each failure costs a new process.
const MAX_CRASHES: usize = 20;
/// A hang costs a timeout as well.
const CRASHES_PER_HANG: usize = 7;
pub(crate) const HUNG: &str = "it did not finish in time";

pub(crate) fn is_hang(stop: &Stop) -> bool {
    stop.kind == StopKind::Crashed && stop.text.ends_with(HUNG)
}

fn time_allowed(batch: &RecordBatch) -> Duration {
    row_timeout() + TIME_PER_ROW * batch.num_rows() as u32
}

#[derive(Serialize, Deserialize)]
enum Reply {
    /// The outcomes follow, except in the reply that says that the path is open.
    Done,
    Crashed(String),
    Unavailable(String),
}

/// The child's side: opens the path, then answers until the parent goes.
pub fn serve(open: impl FnOnce() -> Result<std::sync::Arc<dyn Path>, String>) -> io::Result<()> {
    exit_with_parent();
    let mut channel = Channel::from_stdin()?;
    let path = match open() {
        Ok(path) => path,
        Err(why) => return channel.send(&serde_json::to_vec(&Reply::Unavailable(why))?),
    };
    channel.send(&serde_json::to_vec(&Reply::Done)?)?;
    loop {
        let encoding: Encoding = serde_json::from_slice(&channel.receive()?)?;
        let batch = wire::decode_batch(channel.receive()?).map_err(io::Error::other)?;
        // The encoding is applied here, since the trip between processes would tidy it away.
        match encoding.run(&*path, &batch).and_then(|outcomes| Ok(wire::encode_outcomes(&outcomes)?)) {
            Ok(outcomes) => {
                channel.send(&serde_json::to_vec(&Reply::Done)?).and_then(|()| channel.send(&outcomes))?
            }
            Err(PathError::Unavailable(why)) => {
                channel.send(&serde_json::to_vec(&Reply::Unavailable(why))?)?
            }
            Err(error) => channel.send(&serde_json::to_vec(&Reply::Crashed(error.to_string()))?)?,
        }
    }
}

/// The parent's side.
pub struct Isolated {
    /// Starts a process that calls [`serve`].
    command: Box<dyn Fn() -> Command + Send + Sync>,
    returns: Type,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    child: Option<Child>,
    crashes: usize,
}

impl Isolated {
    pub fn new(returns: &Type, command: impl Fn() -> Command + Send + Sync + 'static) -> Self {
        Self { command: Box::new(command), returns: returns.clone(), state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets even a path that was given up run on, until its next crash.
    pub(crate) fn allow_one_crash(&self) {
        self.state().crashes = MAX_CRASHES - 1;
    }

    pub(crate) fn has_process(&self) -> bool {
        self.state().child.is_some()
    }

    pub(crate) fn end_process(&self) {
        self.state().child = None;
    }

    /// The outcomes of the batch's rows or, once the path has been given up, of only the first few.
    pub fn run(&self, batch: &RecordBatch, encoding: Encoding) -> Result<Outcomes, PathError> {
        let state = &mut *self.state();
        let mut parts = vec![Outcomes::from_rows(&self.returns, &[])];
        if state.crashes >= MAX_CRASHES {
            return Ok(parts.remove(0));
        }
        let batch_failure = match self.attempt(&mut state.child, batch, encoding) {
            Err(PathError::Crashed(cause)) if batch.num_rows() > 0 => cause,
            result => return result,
        };
        let crashed = |cause: &str, rows| {
            Outcomes::all_stopped(&self.returns, rows, &Stop::new(StopKind::Crashed, cause))
        };
        let (crashes_before, start) = (state.crashes, Instant::now());
        for row in 0..batch.num_rows() {
            parts.push(match self.attempt(&mut state.child, &batch.slice(row, 1), encoding) {
                Err(PathError::Crashed(cause)) => {
                    state.crashes += if cause == HUNG { CRASHES_PER_HANG } else { 1 };
                    crashed(&cause, 1)
                }
                result => result?,
            });
            if state.crashes >= MAX_CRASHES {
                break;
            }
        }
        // Rows that are slow one by one explain a batch's timeout; they are no fault.
        let merely_slow = batch_failure == HUNG && start.elapsed() > time_allowed(batch) / 2;
        if state.crashes > crashes_before || merely_slow {
            return Outcomes::concat(&parts);
        }
        state.crashes = MAX_CRASHES;
        Ok(crashed(&format!("in a batch, though on no row alone: {batch_failure}"), batch.num_rows()))
    }

    fn attempt(
        &self,
        slot: &mut Option<Child>,
        batch: &RecordBatch,
        encoding: Encoding,
    ) -> Result<Outcomes, PathError> {
        let mut child = slot.take().map_or_else(|| self.start(), Ok)?;
        let table = wire::encode_batch(batch)?;
        let deadline = Instant::now() + time_allowed(batch);
        let mut exchange = || {
            child.channel.send(&serde_json::to_vec(&encoding)?)?;
            child.channel.send(&table)?;
            let reply =
                child.channel.receive_while(Duration::from_millis(100), || Instant::now() < deadline)?;
            io::Result::Ok(match serde_json::from_slice(&reply)? {
                Reply::Done => Ok(child.channel.receive()?),
                Reply::Crashed(cause) => Err(PathError::Crashed(cause)),
                Reply::Unavailable(why) => Err(PathError::Unavailable(why)),
            })
        };
        let table = exchange().map_err(|error| match error.kind() {
            io::ErrorKind::TimedOut => PathError::Crashed(HUNG.into()),
            _ => PathError::Crashed(format!("its process ended ({})", child.finish())),
        })??;
        let outcomes = wire::decode_outcomes(table).map_err(|error| PathError::Crashed(error.to_string()))?;
        // Only a child that answered well is kept: a GPU fault spoils the whole process.
        *slot = Some(child);
        outcomes.checked(&self.returns, batch.num_rows())
    }

    fn start(&self) -> Result<Child, PathError> {
        let start = || {
            let mut command = (self.command)();
            command.stdout(Stdio::null()).stderr(Stdio::null()).env("RUST_BACKTRACE", "0");
            let mut child = Child::spawn(command)?;
            match serde_json::from_slice(&child.channel.receive()?)? {
                Reply::Done => Ok(child),
                Reply::Crashed(why) | Reply::Unavailable(why) => Err(io::Error::other(why)),
            }
        };
        start().map_err(|error| PathError::Unavailable(format!("its process does not start: {error}")))
    }
}
