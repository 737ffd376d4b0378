//! The original under observation, for the search that chooses a spec's rows.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value as Json, json};
use udftwin_generate::{
    Attack, Difference, Event, Explored, Mutant, Operand, Site, Subject, Surroundings, Trace,
};
use udftwin_values::{Outcome, Path, PathError, Row, Signature, Stop, StopKind, batch_from_rows, wire};

use crate::jvm::{parse, path_error};
use crate::worker::{Failure, SETUP_TIMEOUT};
use crate::{Coverage, Jvm, Original, Program, Settings};

pub struct Traced {
    jvm: Arc<Jvm>,
    program: Program,
    settings: Settings,
    instrumented: Original,
}

#[derive(Deserialize)]
struct Reply {
    sites: Vec<Site>,
    /// A mutant and a row each. Their outcomes follow those of the rows.
    differences: Vec<(usize, usize)>,
    trace_bytes: usize,
}

impl Traced {
    pub fn new(
        jvm: &Arc<Jvm>,
        program: &Program,
        settings: &Settings,
        signature: &Signature,
    ) -> udftwin_host::Result<Self> {
        let instrumented = jvm.function(json!({"program": program, "mutate": []}), settings, signature)?;
        Ok(Self { jvm: jvm.clone(), program: program.clone(), settings: settings.clone(), instrumented })
    }

    fn request(&self, request: Json, rows: &[Row]) -> Result<crate::jvm::Reply, PathError> {
        let table = wire::encode_batch(&batch_from_rows(&self.signature().args, rows))?;
        self.instrumented.request(request, &table, SETUP_TIMEOUT)
    }

    /// Replays the rows on a fresh instance.
    pub fn coverage(&self, rows: &[Row], steps: u64) -> Result<Coverage, PathError> {
        let (reply, _) =
            self.request(json!({"operation": "coverage", "steps": steps}), rows)?.map_err(path_error)?;
        parse(reply).map_err(path_error)
    }

    fn decode(&self, rows: usize, reply: Json, mut bytes: Vec<u8>) -> Result<Explored, PathError> {
        let Reply { sites, differences, trace_bytes } = parse(reply).map_err(path_error)?;
        let outcomes = wire::decode_outcomes(bytes.split_off(trace_bytes.min(bytes.len())))?;
        let outcomes = outcomes.checked(&self.signature().returns, rows + differences.len())?;
        let reader = &mut Reader(&bytes);
        let traces = (0..rows).map(|_| reader.trace()).collect::<Option<_>>();
        let difference = |(at, (mutant, row))| Difference { mutant, row, outcome: outcomes.get(rows + at) };
        Ok(Explored {
            outcomes: (0..rows).map(|row| outcomes.get(row)).collect(),
            traces: traces.ok_or_else(|| PathError::Unavailable("the JVM sent a broken trace".into()))?,
            sites,
            differences: differences.into_iter().enumerate().map(difference).collect(),
        })
    }
}

impl Subject for Traced {
    fn signature(&self) -> &Signature {
        self.instrumented.signature()
    }

    fn explore(&mut self, rows: &[Row], steps: u64, attack: &Attack) -> Result<Explored, PathError> {
        let Attack { mutants, trials, every } = attack;
        let request = json!({"operation": "explore", "steps": steps, "mutants": mutants, "trials": trials, "every": every});
        let (lost, cause) = match self.request(request, rows)? {
            Ok((reply, bytes)) => return self.decode(rows.len(), reply, bytes),
            Err(Failure::AtRow { row, cause }) => (row, cause),
            Err(failure) => return Err(path_error(failure)),
        };
        // The worker counts on past the rows, for each mutant in turn.
        let (turn, row) = (lost / rows.len(), lost % rows.len());
        let outcome = Outcome::Stopped(Stop::new(StopKind::NoOutcome, cause));
        if let Some(turn) = turn.checked_sub(1) {
            let others = [&mutants[..turn], &mutants[turn + 1..]].concat();
            let mut explored = self.explore(rows, steps, &Attack { mutants: &others, ..*attack })?;
            explored.differences.push(Difference { mutant: mutants[turn], row, outcome });
            return Ok(explored);
        }
        let mut explored = self.explore(&rows[..row], steps, attack)?;
        explored.outcomes.push(outcome);
        explored.traces.push(Trace::default());
        Ok(explored)
    }

    fn restart(&mut self, reached_by: &[Row], steps: u64) -> Result<Vec<Mutant>, PathError> {
        let methods =
            if reached_by.is_empty() { Vec::new() } else { self.coverage(reached_by, steps)?.methods };
        let what = json!({"program": self.program, "mutate": methods});
        self.instrumented = self.jvm.function(what, &self.settings, self.signature()).map_err(path_error)?;
        parse(self.request(json!({"operation": "mutants"}), &[])?.map_err(path_error)?.0).map_err(path_error)
    }

    fn plain(&self, surroundings: Surroundings) -> Result<Box<dyn Path>, PathError> {
        let mut settings = self.settings.clone();
        match surroundings {
            Surroundings::Usual => {}
            Surroundings::Zone(zone) => settings.timezone = zone.into(),
            Surroundings::Locale(locale) => settings.locale = locale.into(),
        }
        Ok(Box::new(self.jvm.original(&self.program, &settings, self.signature()).map_err(path_error)?))
    }
}

/// Reads what `Explorer.writeTrace` and `Operands.write` wrote.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn int(&mut self) -> Option<i32> {
        self.bytes().map(i32::from_be_bytes)
    }

    fn text(&mut self) -> Option<String> {
        let length = usize::try_from(self.int()?).ok()?;
        String::from_utf8(self.0.split_off(..length)?.to_vec()).ok()
    }

    fn operand(&mut self) -> Option<Operand> {
        Some(match self.bytes()? {
            [0] => Operand::Nothing,
            [1] => Operand::Integer(i64::from_be_bytes(self.bytes()?)),
            [2] => Operand::Real(f64::from_be_bytes(self.bytes()?)),
            [3] => Operand::Text(self.text()?),
            [4] => Operand::Regex(self.text()?),
            _ => return None,
        })
    }

    fn trace(&mut self) -> Option<Trace> {
        let (steps, mut passes) = (u64::from_be_bytes(self.bytes()?), Vec::new());
        while let count @ 1.. = self.int()? {
            passes.push((self.int()?, count as u32));
        }
        let count = self.int()?;
        let mut event = || {
            Some(Event { site: self.int()?, operands: [self.operand()?, self.operand()?, self.operand()?] })
        };
        Some(Trace { steps, passes, events: (0..count).map(|_| event()).collect::<Option<_>>()? })
    }
}
