//! A UDF's paths, from a project or from a bundle. The kernel and the original open when first needed.

use std::path::Path as FilePath;
use std::sync::{Arc, LazyLock, OnceLock};

use udftwin_bundle::Bundle;
use udftwin_cpu::CpuFunction;
use udftwin_generate::Domain;
use udftwin_host::{Error, Result};
use udftwin_jvm::{Carried, Install, Jvm, Jvms, Original, worker_digest};
use udftwin_paths::{Conversion, load_original, spark_line};
use udftwin_project::Udf;
use udftwin_spec::Spec;
use udftwin_values::{Path, Signature, compare};

use crate::kernel::OpenKernel;
use crate::{Options, Placement};

/// What all the callers of a UDF share.
pub(crate) struct Loaded {
    pub udf: Udf,
    pub spec: Spec,
    pub signature: Signature,
    pub domain: Domain,
    pub options: Options,
    pub cpu: Option<CpuFunction>,
    pub bundle: Option<Arc<Bundle>>,
    kernel: OnceLock<Result<OpenKernel>>,
    original: OnceLock<Result<Original>>,
}

fn again(error: &Error) -> Error {
    match error {
        Error::Unavailable(why) => Error::Unavailable(why.clone()),
        other => Error::Usage(other.to_string()),
    }
}

static JVMS: LazyLock<Jvms> = LazyLock::new(Jvms::default);

impl Loaded {
    pub fn of_project(udf: Udf, spec: Spec, options: &Options) -> Result<Self> {
        let cpu = udf.has(&udf.cpu_file()).then(|| Conversion::cpu(&udf)?.open_function()).transpose()?;
        let source = udf.cpu_file();
        Self::new(udf, spec, cpu, None, options)?.checked(&source)
    }

    pub fn of_bundle(bundle: Arc<Bundle>, options: &Options) -> Result<Self> {
        let (udf, file) = (bundle.udf.clone(), bundle.library_file());
        let cpu = CpuFunction::load_bytes(&bundle.read_library()?, &file, &udf.config.signature())?;
        Self::new(udf, bundle.spec.clone(), Some(cpu), Some(bundle), options)?.checked(&file)
    }

    fn new(
        udf: Udf,
        spec: Spec,
        cpu: Option<CpuFunction>,
        bundle: Option<Arc<Bundle>>,
        options: &Options,
    ) -> Result<Self> {
        let (signature, domain, options) = (udf.config.signature(), udf.domain()?, options.clone());
        Ok(Self {
            udf,
            spec,
            signature,
            domain,
            options,
            cpu,
            bundle,
            kernel: OnceLock::new(),
            original: OnceLock::new(),
        })
    }

    fn checked(self, cpu_file: &FilePath) -> Result<Self> {
        self.cpu.iter().try_for_each(|cpu| self.check_against_spec(cpu, cpu_file))?;
        if self.options.placement == Placement::Gpu {
            self.kernel().as_ref().map_err(again)?;
        }
        Ok(self)
    }

    /// Fails if a conversion differs on a row of its spec. Rows that it defers go to a path that does not.
    /// A bundle is checked too, since this machine's maths library or processor may not be the one that verified it.
    pub fn check_against_spec(&self, path: &dyn Path, source: &FilePath) -> Result<()> {
        if self.bundle.as_ref().is_some_and(|bundle| !bundle.changed.is_empty()) {
            return Ok(());
        }
        let Self { spec, udf, .. } = self;
        let ((batch, expected), returns) = (spec.table(spec.examples()), &spec.signature.returns);
        let fault =
            |what: String| Error::in_file(source, format!("{what}; run `udftwin verify {}`", udf.name));
        let actual = path.run(&(&batch).into()).and_then(|actual| actual.checked(returns, batch.num_rows()));
        let actual = actual.map_err(|error| fault(format!("it fails on its spec ({error})")))?;
        let differing = compare(&expected, &actual, spec.tolerance).differing;
        match differing.first().and_then(|row| spec.examples().nth(*row)) {
            Some(example) => Err(fault(format!("it differs from its spec at line {}", example.line))),
            None => Ok(()),
        }
    }

    pub fn kernel(&self) -> &Result<OpenKernel> {
        self.kernel.get_or_init(|| OpenKernel::open(self))
    }

    pub fn original(&self) -> Result<&Original> {
        let load = || {
            if let Some(bundle) = &self.bundle {
                if self.udf.config.original.is_none() {
                    return Err(Error::Unavailable(
                        "the bundle does not carry it; pack it with --with-original".into(),
                    ));
                }
                bundle.check_not_replaced()?;
            }
            load_original(&self.udf, || self.jvm())
        };
        self.original.get_or_init(load).as_ref().map_err(again)
    }

    fn jvm(&self) -> Result<Arc<Jvm>> {
        let line = spark_line(&self.udf)?;
        let carried = self.bundle.as_ref().and_then(|bundle| {
            // Another version's worker speaks another protocol, so this one's is built as for a project.
            let with = bundle.manifest.compiled.clone().filter(|with| with.worker == worker_digest(line))?;
            Some(Carried {
                tools: bundle.tools_folder(),
                classes: bundle.classes_folder(),
                jdk: with.jdk,
                spark: with.spark,
            })
        });
        match carried {
            Some(carried) => {
                Install::for_carried(line, carried, self.options.spark_jars.as_deref()).map(Jvm::new)
            }
            None => JVMS.get(line, |_| {}),
        }
    }
}
