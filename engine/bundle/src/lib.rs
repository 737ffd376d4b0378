//! A bundle: a folder with a verified conversion and all that it needs to run elsewhere. This crate writes one,
//! and tells whether it has changed since. It runs nothing.

mod checksums;
mod write;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use udftwin_host::{Error, Result, digest, digest_bytes, parse_toml, read_text};
use udftwin_project::Udf;
use udftwin_spec::Spec;
pub use write::{Contents, check_destination};

use crate::checksums::Checksums;

/// The version of the format that is written, and the newest that is read.
const FORMAT: i64 = 1;

const MANIFEST: &str = "bundle.toml";
const VERDICT: &str = "verdict.json";
const CONFIG: &str = "udf.toml";
const SPEC: &str = "spec.feature";
const LIBRARY: &str = "libconversion.so";
const KERNEL: &str = "kernel.cu";
const CUBINS: &str = "cubins";
const ORIGINAL: &str = "original";
const SOURCES: &str = "original/sources";
const TOOLS: &str = "original/tools";
const CLASSES: &str = "original/classes";
/// Any other name in the folder is the user's.
const ENTRIES: [&str; 8] = [MANIFEST, VERDICT, CONFIG, SPEC, LIBRARY, KERNEL, CUBINS, ORIGINAL];

/// `bundle.toml`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    format: i64,
    pub name: String,
    /// The version that packed it.
    pub udftwin: String,
    /// The processor family and system that the library is for.
    pub target: String,
    /// Whether no row can need the original.
    pub closed: bool,
    pub compiled: Option<CompiledWith>,
}

/// What the classes of the original and of the JVM worker were compiled with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CompiledWith {
    pub jdk: u32,
    pub spark: String,
    /// The hash of the worker's sources.
    pub worker: String,
}

impl Manifest {
    fn read(folder: &Path) -> Result<Self> {
        let file = folder.join(MANIFEST);
        parse_toml(&file, &read_text(&file)?, FORMAT)
    }
}

fn this_target() -> String {
    format!("{}-{}", std::env::consts::ARCH, std::env::consts::OS)
}

fn cubin_name(source_digest: &str, arch: u32) -> String {
    format!("{CUBINS}/{source_digest}.sm_{arch}.cubin")
}

pub struct Bundle {
    pub manifest: Manifest,
    pub udf: Udf,
    pub spec: Spec,
    /// As JSON.
    pub verdict: String,
    /// The files that are not as they were verified.
    pub changed: Vec<String>,
    found: Checksums,
}

impl Bundle {
    pub fn is_at(folder: &Path) -> bool {
        folder.join(MANIFEST).is_file()
    }

    pub fn open(folder: &Path, allow_changed: bool) -> Result<Self> {
        if !Self::is_at(folder) {
            let what = if folder.exists() { "this is not a bundle" } else { "there is no such folder" };
            return Err(Error::in_file(folder, format!("{what}; `udftwin pack NAME -o DIR` writes one")));
        }
        // Parts are read when they are first needed, by when the process may be in another folder.
        let folder = &folder.canonicalize().map_err(Error::io(folder))?;
        let manifest = Manifest::read(folder)?;
        let found = Checksums::of(folder)?;
        let changed = found.differences(&Checksums::recorded(folder)?);
        if let (Some(first), false) = (changed.first(), allow_changed) {
            let files = match changed.len() - 1 {
                0 => first.clone(),
                more => format!("{first} and {more} more"),
            };
            return Err(Error::in_file(
                folder,
                format!(
                    "this bundle has changed since it was verified ({files}); pack it again, or allow the change when loading"
                ),
            ));
        }
        if manifest.target != this_target() {
            return Err(Error::Unavailable(format!(
                "{} is for {}, and this machine is {}; pack it on one like this",
                folder.display(),
                manifest.target,
                this_target()
            )));
        }
        let (udf, spec) = (Udf::in_folder(&manifest.name, folder.clone())?, Spec::read(&folder.join(SPEC))?);
        if !spec.signature.has_types_of(&udf.config.signature()) {
            return Err(Error::in_file(&udf.config_file(), format!("the spec is for {}", spec.signature)));
        }
        Ok(Self { manifest, udf, spec, verdict: read_text(&folder.join(VERDICT))?, changed, found })
    }

    pub fn folder(&self) -> &Path {
        &self.udf.folder
    }

    /// The hash of all its files.
    pub fn digest(&self) -> String {
        digest([self.found.to_string()])
    }

    /// Its files by their names within the folder.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let list = Some(checksums::FILE).filter(|name| self.folder().join(name).exists());
        self.found.names().chain(list)
    }

    fn replaced(&self) -> Error {
        Error::in_file(self.folder(), "this bundle has changed since it was loaded; load it again")
    }

    /// To call before a part is read late, since the folder may have been packed again.
    pub fn check_not_replaced(&self) -> Result<()> {
        if Checksums::of(self.folder())? == self.found { Ok(()) } else { Err(self.replaced()) }
    }

    pub fn library_file(&self) -> PathBuf {
        self.folder().join(LIBRARY)
    }

    /// The very bytes that were checked.
    pub fn read_library(&self) -> Result<Vec<u8>> {
        let file = self.library_file();
        let bytes = std::fs::read(&file).map_err(Error::io(&file))?;
        if self.found.get(LIBRARY) == Some(&digest_bytes(&bytes)) { Ok(bytes) } else { Err(self.replaced()) }
    }

    pub fn has_kernel(&self) -> bool {
        self.found.get(KERNEL).is_some()
    }

    /// A GPU also runs the code of earlier ones of its generation.
    pub fn cubin(&self, source_digest: &str, arch: u32) -> Option<PathBuf> {
        let mut names = (arch - arch % 10..=arch).rev().map(|arch| cubin_name(source_digest, arch));
        names.find(|name| self.found.get(name).is_some()).map(|name| self.folder().join(name))
    }

    pub fn tools_folder(&self) -> PathBuf {
        self.folder().join(TOOLS)
    }

    pub fn classes_folder(&self) -> PathBuf {
        self.folder().join(CLASSES)
    }
}
