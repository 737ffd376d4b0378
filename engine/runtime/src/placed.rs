//! Sends each batch to the GPU or the CPU, and what those leave undone further down.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use arrow::error::ArrowError;
use udftwin_bundle::Bundle;
use udftwin_cpu::RESULTS_TOO_LARGE;
use udftwin_host::{Error, Result};
use udftwin_project::Udf;
use udftwin_spec::Spec;
use udftwin_values::{
    Arguments, Outcomes, Path, PathError, Signature, Stop, StopKind, row_of, rows_not_utf8,
};

use crate::loaded::Loaded;
use crate::{Options, Placement};

/// A fault can leave CUDA's context unusable, so after this many in a row the GPU is left alone.
const MAX_FAULTS: usize = 3;

/// How many rows each path was given.
#[derive(Debug, Default)]
pub struct Counts {
    /// The GPU, or what stands in for it.
    pub device: AtomicUsize,
    pub cpu: AtomicUsize,
    pub jvm: AtomicUsize,
    /// Once for each path that passed a row on.
    pub deferred: AtomicUsize,
    /// Those that the device failed on, and that then ran elsewhere.
    pub retried: AtomicUsize,
}

fn add(count: &AtomicUsize, rows: usize) {
    count.fetch_add(rows, Ordering::Relaxed);
}

/// A UDF with counts of its own.
pub struct Placed {
    pub(crate) loaded: Arc<Loaded>,
    pub counts: Counts,
    faults: AtomicUsize,
}

impl Placed {
    /// For a caller that knows the spec to be current, and of the UDF's types.
    pub fn of_project(udf: Udf, spec: Spec, options: &Options) -> Result<Self> {
        Ok(Self::new(Loaded::of_project(udf, spec, options)?.into()))
    }

    pub fn of_bundle(bundle: Arc<Bundle>, options: &Options) -> Result<Self> {
        Ok(Self::new(Loaded::of_bundle(bundle, options)?.into()))
    }

    fn new(loaded: Arc<Loaded>) -> Self {
        Self { loaded, counts: Counts::default(), faults: 0.into() }
    }

    /// The same UDF, counted afresh.
    pub fn for_one_query(&self) -> Self {
        Self::new(self.loaded.clone())
    }

    pub fn device_name(&self) -> &'static str {
        self.loaded.options.device_name()
    }

    /// The fewest rows in a batch that go to the device, or why none do. The first call opens the kernel.
    pub fn least_device_rows(&self) -> Result<usize, String> {
        if self.loaded.options.placement == Placement::Cpu {
            return Err("as placed".into());
        }
        let kernel = self.loaded.kernel().as_ref().map_err(Error::to_string)?;
        kernel.least_rows.ok_or_else(|| "the GPU wins at no size".into())
    }

    fn on_device(&self, args: &Arguments) -> Option<Outcomes> {
        let loaded = &*self.loaded;
        if loaded.options.placement == Placement::Cpu || self.faults.load(Ordering::Relaxed) >= MAX_FAULTS {
            return None;
        }
        let kernel = loaded.kernel().as_ref().ok();
        let outcomes =
            kernel.filter(|kernel| kernel.least_rows.is_some_and(|least| args.rows >= least))?.path.run(args);
        match &outcomes {
            Ok(_) => self.faults.store(0, Ordering::Relaxed),
            Err(PathError::Crashed(_)) => add(&self.faults, 1),
            Err(_) => {}
        }
        add(if outcomes.is_ok() { &self.counts.device } else { &self.counts.retried }, args.rows);
        outcomes.ok()
    }

    fn on_cpu(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        let Some(cpu) = &self.loaded.cpu else {
            return Ok(self.all_deferred(args.rows, "there is no cpu.rs"));
        };
        add(&self.counts.cpu, args.rows);
        let outcomes = cpu.run(args)?;
        // The original could do no better, since its rows go into the same array.
        if outcomes
            .stops
            .iter()
            .any(|(_, stop)| stop.kind == StopKind::Deferred && *stop.text == *RESULTS_TOO_LARGE)
        {
            return Err(ArrowError::OffsetOverflowError(1 << 31).into());
        }
        Ok(outcomes)
    }

    fn on_jvm(&self, args: &Arguments, row: usize, cause: &str) -> Result<Outcomes, PathError> {
        let original = self.loaded.original().map_err(|why| {
            let (name, row) = (&self.loaded.udf.name, row + 1);
            PathError::Unavailable(format!(
                "{name} deferred row {row} of a batch ({cause}), and the original cannot run: {why}"
            ))
        })?;
        add(&self.counts.jvm, args.rows);
        original.run(args)
    }

    fn all_deferred(&self, rows: usize, cause: &str) -> Outcomes {
        Outcomes::all_stopped(&self.loaded.signature.returns, rows, &Stop::new(StopKind::Deferred, cause))
    }

    /// [`Outcomes::passed_down`], counted.
    fn pass_down(
        &self,
        outcomes: Outcomes,
        args: &Arguments,
        next: impl FnOnce(&Arguments, usize, &str) -> Result<Outcomes, PathError>,
    ) -> Result<Outcomes, PathError> {
        outcomes.passed_down(args, |deferred, row, cause| {
            add(&self.counts.deferred, deferred.rows);
            next(deferred, row, cause)
        })
    }

    fn converted(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        match self.on_device(args) {
            Some(outcomes) => self.pass_down(outcomes, args, |args, _, _| self.on_cpu(args)),
            None => self.on_cpu(args),
        }
    }

    /// Gives `run` the rows `inside`, and defers the others.
    fn only(
        &self,
        inside: &[usize],
        cause: &dyn Fn() -> String,
        args: &Arguments,
        run: impl FnOnce(&Arguments) -> Result<Outcomes, PathError>,
    ) -> Result<Outcomes, PathError> {
        if inside.len() == args.rows {
            return run(args);
        }
        self.all_deferred(args.rows, &cause()).patched(inside, &run(&args.take(inside)?)?)
    }

    /// No verdict speaks for a row outside the domain, so no conversion gets one.
    fn within_domain(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        let Loaded { domain, signature, .. } = &*self.loaded;
        if domain.is_everything() {
            return self.converted(args);
        }
        let batch = args.plain(&signature.args)?;
        let inside: Vec<_> = (0..args.rows).filter(|row| domain.contains(&row_of(&batch, *row))).collect();
        self.only(&inside, &|| format!("it is outside the domain {domain}"), args, |args| {
            self.converted(args)
        })
    }

    /// What the conversions make of these rows. Those that need the original stay deferred.
    pub(crate) fn without_original(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        let broken = match self.loaded.options.check_utf8 {
            true => rows_not_utf8(args.plain(&self.loaded.signature.args)?.columns()),
            false => Vec::new(),
        };
        if broken.is_empty() {
            return self.within_domain(args);
        }
        let inside: Vec<_> = (0..args.rows).filter(|row| broken.binary_search(row).is_err()).collect();
        self.only(&inside, &|| "a string is not UTF-8".into(), args, |args| self.within_domain(args))
    }
}

impl Path for Placed {
    fn signature(&self) -> &Signature {
        &self.loaded.signature
    }

    fn run(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        self.pass_down(self.without_original(args)?, args, |args, row, cause| self.on_jvm(args, row, cause))
    }
}
