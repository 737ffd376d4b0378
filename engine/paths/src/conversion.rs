use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use udftwin_cpu::CpuFunction;
use udftwin_cuda::{Cubin, Device, Emulator, Gpu, KernelPath, Nvrtc, Program};
#[cfg(feature = "datafusion")]
use udftwin_datafusion::ThroughDataFusion;
use udftwin_host::{Error, Result};
use udftwin_project::Udf;
#[cfg(feature = "sql")]
use udftwin_sql::{Expression, SqlPath, SqlSettings};
use udftwin_values::Signature;

/// What a kernel is compiled for where there is no GPU to ask: an H100.
pub const DEFAULT_ARCH: u32 = 90;

/// A conversion that has been built from the source now on disk. Any process can open it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Conversion {
    name: String,
    signature: Signature,
    source: PathBuf,
    code: Code,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Code {
    /// An index into the catalog that is linked into this binary.
    Linked(usize),
    Library(PathBuf),
    /// These have a file for each kernel.
    Cubin(Vec<PathBuf>),
    Emulator(Vec<PathBuf>),
    #[cfg(feature = "sql")]
    Sql(Expression, SqlSettings),
}

/// The GPU, opened once for the process.
pub fn gpu() -> Result<&'static Gpu> {
    static GPU: OnceLock<Result<Gpu>> = OnceLock::new();
    GPU.get_or_init(Gpu::open).as_ref().map_err(|error| Error::Unavailable(error.to_string()))
}

fn read_source(udf: &Udf, file: &std::path::Path) -> Result<String> {
    if !udf.has(file) {
        let remedy = format!("start one with `udftwin skeleton {}`", udf.name);
        return Err(Error::Unavailable(format!("there is no {}; {remedy}", file.display())));
    }
    udf.read(file)
}

/// Its kernels, the lean one first.
pub fn programs(udf: &Udf) -> Result<Vec<Program>> {
    Program::all(&udf.kernel_file(), &read_source(udf, &udf.kernel_file())?, &udf.config.signature())
}

impl Conversion {
    fn new(udf: &Udf, source: PathBuf, code: Code) -> Self {
        Self { name: udf.name.clone(), signature: udf.config.signature(), source, code }
    }

    pub fn cpu(udf: &Udf) -> Result<Self> {
        Self::cpu_among(udf, udftwin_catalog::ENTRIES)
    }

    /// As a library of its own, even if the catalog has the same `cpu.rs`.
    pub fn cpu_library(udf: &Udf) -> Result<Self> {
        Self::cpu_among(udf, &[])
    }

    fn cpu_among(udf: &Udf, linked: &[udftwin_catalog::Entry]) -> Result<Self> {
        CpuFunction::supports(&udf.config.signature())?;
        let file = udf.cpu_file();
        let text = read_source(udf, &file)?;
        let code = match linked.iter().position(|entry| entry.files.contains(&("cpu.rs", &text))) {
            Some(index) => Code::Linked(index),
            None => {
                let dependencies = &udf.config.cpu_dependencies();
                Code::Library(udftwin_cpu::build(&udftwin_cpu::Source {
                    file: &file,
                    text: &text,
                    dependencies,
                })?)
            }
        };
        let conversion = Self::new(udf, file, code);
        // Opening checks its types, and runs no row.
        conversion.open_function().map(|_| conversion)
    }

    #[cfg(feature = "sql")]
    pub fn sql(udf: &Udf) -> Result<Self> {
        let (expression, original) =
            (crate::read_expression(udf)?, udf.config.original.clone().unwrap_or_default());
        let settings = SqlSettings { timezone: original.timezone, ansi: original.ansi };
        let conversion = Self::new(udf, expression.file.clone(), Code::Sql(expression, settings));
        // Opening plans it, and runs no row.
        conversion.open().map(|_| conversion)
    }

    pub fn emulator(udf: &Udf, sanitize: bool) -> Result<Self> {
        let built =
            programs(udf)?.iter().map(|program| Emulator::build(program, sanitize)).collect::<Result<_>>()?;
        Ok(Self::new(udf, udf.kernel_file(), Code::Emulator(built)))
    }

    /// Compiles each kernel, the lean one first, for this machine's GPU or, if there is none, for an H100.
    pub fn cubins(udf: &Udf) -> Result<Vec<Cubin>> {
        Self::cubins_for(udf, gpu().map_or(DEFAULT_ARCH, |gpu| gpu.arch))
    }

    pub fn cubins_for(udf: &Udf, arch: u32) -> Result<Vec<Cubin>> {
        let programs = programs(udf)?;
        let nvrtc = Nvrtc::find(gpu().ok().map(|gpu| gpu.driver_major))?;
        std::thread::scope(|scope| {
            let jobs: Vec<_> =
                programs.iter().map(|program| scope.spawn(move || nvrtc.compile(program, arch))).collect();
            jobs.into_iter().map(|job| job.join().expect("NVRTC does not panic")).collect()
        })
    }

    /// With a file for each of its kernels, compiled for this machine's GPU.
    pub fn of_cubins(udf: &Udf, files: Vec<PathBuf>) -> Self {
        Self::new(udf, udf.kernel_file(), Code::Cubin(files))
    }

    pub fn gpu(udf: &Udf) -> Result<Self> {
        // Without a GPU, NVRTC can still find errors that the emulator's compiler lets through.
        match (Self::cubins(udf), gpu()) {
            (Ok(cubins), Ok(_)) => {
                Ok(Self::of_cubins(udf, cubins.into_iter().map(|cubin| cubin.file).collect()))
            }
            (Ok(_), Err(no_gpu)) => {
                Err(Error::Unavailable(format!("{no_gpu}; the kernel compiles for sm_{DEFAULT_ARCH}")))
            }
            (Err(Error::Unavailable(_)), Err(no_gpu)) => Err(no_gpu),
            (Err(error), _) => Err(error),
        }
    }

    /// The cached library of a `cpu.rs` that is not linked into this binary.
    pub fn library(&self) -> Option<&std::path::Path> {
        if let Code::Library(library) = &self.code { Some(library) } else { None }
    }

    /// Opens it in this process.
    #[cfg(feature = "datafusion")]
    pub fn open(&self) -> Result<Arc<dyn udftwin_values::Path>> {
        Ok(match &self.code {
            Code::Linked(_) | Code::Library(_) => {
                Arc::new(ThroughDataFusion::new(&self.name, Arc::new(self.open_function()?)))
            }
            Code::Cubin(_) | Code::Emulator(_) => self.open_kernel()?,
            #[cfg(feature = "sql")]
            Code::Sql(expression, settings) => {
                Arc::new(SqlPath::plan(expression, &self.signature, settings)?)
            }
        })
    }

    pub fn open_function(&self) -> Result<CpuFunction> {
        match &self.code {
            Code::Linked(index) => {
                CpuFunction::linked(udftwin_catalog::ENTRIES[*index].exports, &self.source, &self.signature)
            }
            Code::Library(library) => CpuFunction::load(library, &self.source, &self.signature),
            _ => Err(Error::in_file(&self.source, "this is not a cpu.rs")),
        }
    }

    pub fn devices(&self) -> Result<Vec<Box<dyn Device>>> {
        match &self.code {
            Code::Cubin(cubins) => {
                cubins.iter().map(|cubin| Ok(Box::new(gpu()?.load(cubin)?) as _)).collect()
            }
            Code::Emulator(executables) => {
                Ok(executables.iter().map(|file| Box::new(Emulator::new(file.clone())) as _).collect())
            }
            _ => Err(Error::in_file(&self.source, "this is not a kernel")),
        }
    }

    pub fn open_kernel(&self) -> Result<Arc<KernelPath>> {
        Ok(Arc::new(KernelPath::of_all(self.devices()?.into_iter(), &self.signature)))
    }
}
