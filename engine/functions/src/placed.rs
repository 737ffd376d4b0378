//! Sends each batch to the GPU or the CPU, and what those leave undone further down.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use udftwin_cpu::CpuFunction;
use udftwin_generate::Domain;
use udftwin_host::{Error, Result};
use udftwin_jvm::{Jvms, Original};
use udftwin_project::Udf;
use udftwin_spec::Spec;
use udftwin_values::{Arguments, Outcomes, Path, PathError, Signature, Stop, StopKind, row_of};

use crate::kernel::OpenKernel;
use crate::{Options, Placement};

/// A fault can leave CUDA's context unusable, so after this many in a row the GPU is left alone.
const MAX_FAULTS: usize = 3;

/// What all the queries that call a UDF share.
pub(crate) struct Loaded {
    udf: Udf,
    spec: Spec,
    signature: Signature,
    domain: Domain,
    options: Options,
    cpu: Option<CpuFunction>,
    kernel: OnceLock<Result<OpenKernel>>,
    original: OnceLock<Result<Original>>,
}

pub(crate) fn again(error: &Error) -> Error {
    match error {
        Error::Unavailable(why) => Error::Unavailable(why.clone()),
        other => Error::Usage(other.to_string()),
    }
}

static JVMS: LazyLock<Jvms> = LazyLock::new(Jvms::default);

impl Loaded {
    pub(crate) fn new(udf: Udf, spec: Spec, cpu: Option<CpuFunction>, options: Options) -> Result<Self> {
        let (signature, domain) = (udf.config.signature(), udf.domain()?);
        Ok(Self {
            udf,
            spec,
            signature,
            domain,
            options,
            cpu,
            kernel: OnceLock::new(),
            original: OnceLock::new(),
        })
    }

    pub(crate) fn kernel(&self) -> &Result<OpenKernel> {
        let cpu = self.cpu.as_ref().map(|cpu| cpu as _);
        self.kernel.get_or_init(|| OpenKernel::open(&self.udf, &self.spec, cpu, &self.options))
    }

    fn original(&self) -> Result<&Original> {
        let load = || {
            udftwin_paths::load_original(&self.udf, || {
                JVMS.get(udftwin_paths::spark_line(&self.udf)?, |_| {})
            })
        };
        self.original.get_or_init(load).as_ref().map_err(again)
    }
}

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
    loaded: Arc<Loaded>,
    pub counts: Counts,
    faults: AtomicUsize,
}

impl Placed {
    pub(crate) fn new(loaded: Arc<Loaded>) -> Self {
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
        cpu.run(args)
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

    /// No verdict speaks for a row outside the domain, so no conversion gets one.
    fn within_domain(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        let Loaded { domain, signature, .. } = &*self.loaded;
        if domain.is_everything() {
            return self.converted(args);
        }
        let batch = args.plain(&signature.args)?;
        let inside: Vec<_> = (0..args.rows).filter(|row| domain.contains(&row_of(&batch, *row))).collect();
        if inside.len() == args.rows {
            return self.converted(args);
        }
        let outside = self.all_deferred(args.rows, &format!("it is outside the domain {domain}"));
        outside.patched(&inside, &self.converted(&args.take(&inside)?)?)
    }
}

impl Path for Placed {
    fn signature(&self) -> &Signature {
        &self.loaded.signature
    }

    fn run(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        self.pass_down(self.within_domain(args)?, args, |args, row, cause| self.on_jvm(args, row, cause))
    }
}
