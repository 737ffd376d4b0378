//! Compiles a kernel to machine code for one kind of GPU. That needs no GPU and no driver.

use std::ffi::{CStr, CString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use cudarc::nvrtc::{result, sys};
use udftwin_host::{Error, Result, cache, digest, first_line_of, read_text, write_atomically};

use crate::Program;

/// C++20 is the newest that NVRTC 12 takes.
/// Java never fuses a multiply and an add. 940 is a missing return, and 2809 an ignored `Row`.
const OPTIONS: [&str; 7] = [
    "--std=c++20",
    "--fmad=false",
    "--device-int128",
    "--device-as-default-execution-space",
    "--diag-error=940,2809",
    "--generate-line-info",
    "--ptxas-options=-v",
];
/// In full, ptxas took 64 s on a source of 700 KB that it assembles in 6 s with this. Only converted code is as large.
const FAST_COMPILE: &str = "--Ofast-compile=min";
const FAST_COMPILE_FROM_BYTES: usize = 256 << 10;
const FAST_COMPILE_SINCE: (i32, i32) = (12, 9);
const REMEDY: &str = "run `pip install nvidia-cuda-nvrtc`, or set UDFTWIN_NVRTC to the folder of libnvrtc.so";

/// NVIDIA's run-time compiler.
pub struct Nvrtc {
    pub version: (i32, i32),
    /// Its files, unless the system's loader found it.
    pub files: Vec<PathBuf>,
}

pub struct Cubin {
    pub file: PathBuf,
    /// When it was compiled, which may have been in an earlier run.
    pub compile_time: Duration,
    pub resources: Resources,
}

/// The most that any of a kernel's passes uses.
#[derive(Clone, Copy, Debug)]
pub struct Resources {
    pub registers: u32,
    pub spill_bytes: u32,
}

impl Nvrtc {
    /// Loads NVRTC, once for the process, preferring one no newer than the driver's major version.
    pub fn find(driver_major: Option<i32>) -> Result<&'static Self> {
        static FOUND: OnceLock<Option<Nvrtc>> = OnceLock::new();
        let nvrtc = FOUND.get_or_init(|| Self::load(driver_major.unwrap_or(i32::MAX))).as_ref();
        match (nvrtc, driver_major) {
            (None, _) => Err(Error::Unavailable(format!("NVRTC was not found; {REMEDY}"))),
            (Some(nvrtc), Some(driver)) if nvrtc.version.0 > driver => Err(Error::Unavailable(format!(
                "NVRTC {} is newer than the driver's CUDA {driver}; set UDFTWIN_NVRTC to one of version \
                 {driver}",
                nvrtc.version.0
            ))),
            (Some(nvrtc), _) => Ok(nvrtc),
        }
    }

    fn load(max_major: i32) -> Option<Self> {
        let in_folder = |folder: PathBuf| {
            [13, 12].into_iter().filter(|major| *major <= max_major).find_map(|major| preload(&folder, major))
        };
        // Once a library is loaded by its path, cudarc finds it by its name.
        let files = search_folders().find_map(in_folder).unwrap_or_default();
        let mut version = (0, 0);
        // SAFETY: this only loads NVRTC, and the call comes after the check that it is there.
        unsafe {
            sys::is_culib_present()
                .then(|| sys::nvrtcVersion(&mut version.0, &mut version.1))?
                .result()
                .ok()?;
        }
        Some(Self { version, files })
    }

    /// Compiles for `sm_{arch}`, unless the cache has exactly this source for it.
    pub fn compile(&self, program: &Program, arch: u32) -> Result<Cubin> {
        let is_hurried = program.code_bytes >= FAST_COMPILE_FROM_BYTES && self.version >= FAST_COMPILE_SINCE;
        let options = OPTIONS.into_iter().chain(is_hurried.then_some(FAST_COMPILE));
        let options: Vec<String> = options.map(String::from).chain([format!("-arch=sm_{arch}")]).collect();
        // Line info would give a relative name this process's folder, and a bundle would carry that elsewhere.
        let source = program.source.replace("#line 1 \"udftwin/", "#line 1 \"/udftwin/");
        let key = digest(options.iter().chain([&source, &format!("{:?}", self.version)]));
        let folder = cache::get_or_build("cubin", &key, |folder| {
            let start = Instant::now();
            let (cubin, log) = compile(&source, &options)
                .map_err(|log| program.compile_error(&log.replace("/udftwin/", "udftwin/")))?;
            write_atomically(
                &folder.join("log"),
                format!("{} microseconds\n{log}", start.elapsed().as_micros()),
            )?;
            write_atomically(&folder.join("kernel.cubin"), cubin)
        })?;
        let log = read_text(&folder.join("log"))?;
        let most = |unit: &str| {
            let number_before = |(at, _)| log[..at].split_whitespace().next_back()?.parse::<u32>().ok();
            log.match_indices(unit)
                .filter_map::<u32, _>(|found: (usize, &str)| number_before(found))
                .max()
                .unwrap_or(0)
        };
        Ok(Cubin {
            file: folder.join("kernel.cubin"),
            compile_time: Duration::from_micros(most(" microseconds").into()),
            resources: Resources { registers: most(" registers"), spill_bytes: most(" bytes spill stores") },
        })
    }
}

fn search_folders() -> impl Iterator<Item = PathBuf> {
    let variable = |name| std::env::var_os(name).map(PathBuf::from);
    let toolkits = [variable("CUDA_HOME"), Some("/usr/local/cuda".into())].into_iter().flatten();
    let wheels = std::iter::once_with(|| {
        let script = "import nvidia; print(*nvidia.__path__, sep=':')";
        let roots =
            first_line_of(Command::new("python3").current_dir("/").args(["-c", script])).unwrap_or_default();
        let folders = |root: PathBuf| ["cu13/lib", "cuda_nvrtc/lib"].map(|folder| root.join(folder));
        std::env::split_paths(&roots).filter(|root| root.is_absolute()).flat_map(folders).collect::<Vec<_>>()
    });
    // The GPU check's archive has it beside the executable.
    let packed = std::env::current_exe().ok().map(|executable| executable.with_file_name("lib"));
    variable("UDFTWIN_NVRTC")
        .into_iter()
        .chain(packed)
        .chain(toolkits.map(|root| root.join("lib64")))
        .chain(wheels.flatten())
}

/// Loads NVRTC of that major version from `folder` for good, with the library of built-ins that it needs.
fn preload(folder: &Path, major: i32) -> Option<Vec<PathBuf>> {
    let builtins = format!("libnvrtc-builtins.so.{major}.");
    let is_builtins =
        |file: &PathBuf| file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&builtins));
    let builtins =
        fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()).filter(is_builtins).min()?;
    let files = vec![builtins, folder.join(format!("libnvrtc.so.{major}"))];
    for file in &files {
        // SAFETY: NVRTC's initialisers have no preconditions.
        std::mem::forget(unsafe { libloading::Library::new(file) }.ok()?);
    }
    Some(files)
}

/// Returns the CUBIN and the log, or the log alone. PTX would not load on a driver older than NVRTC.
fn compile(source: &str, options: &[String]) -> Result<(Vec<u8>, String), String> {
    let source = CString::new(source).map_err(|error| error.to_string())?;
    let program =
        result::create_program(&source, Some(c"/udftwin/program.cu")).map_err(|error| error.to_string())?;
    // SAFETY: `program` is live until it is destroyed at the end, and each buffer has the size that NVRTC
    // asked for.
    unsafe {
        let cubin = result::compile_program(program, options).and_then(|()| {
            let mut size = 0;
            sys::nvrtcGetCUBINSize(program, &mut size).result()?;
            let mut cubin = vec![0_u8; size];
            sys::nvrtcGetCUBIN(program, cubin.as_mut_ptr().cast()).result().map(|()| cubin)
        });
        let log = result::get_program_log(program)
            .map(|log| CStr::from_ptr(log.as_ptr()).to_string_lossy().into_owned());
        let _ = result::destroy_program(program);
        let log = log.unwrap_or_default();
        match cubin {
            Ok(cubin) => Ok((cubin, log)),
            Err(error) if log.is_empty() => Err(error.to_string()),
            Err(_) => Err(log),
        }
    }
}
