//! Maps a built conversion into this process. It stays there, since the arrays that it returns are freed by its code.

use std::collections::BTreeMap;
use std::error::Error as _;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use udftwin_host::{Error, digest_bytes};
use udftwin_row::Exports;
use udftwin_row::allocator::Allocator;

pub fn unloadable(file: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::Unavailable(format!("{} does not load here: {error}", file.display()))
}

pub fn open(library: &Path) -> io::Result<Exports> {
    // SAFETY: the library was built from our root module, which exports these two.
    let exports = unsafe {
        libloading::Library::new(library).and_then(|library| {
            let library = Box::leak(Box::new(library));
            library.get::<extern "C" fn(Allocator)>("udftwin_lend_allocator")?(Allocator::GLOBAL);
            Ok(**library.get::<*const Exports>("UDFTWIN_EXPORTS")?)
        })
    };
    let exports = exports
        .map_err(|error| io::Error::other(error.source().map_or(error.to_string(), ToString::to_string)))?;
    (exports.capture_panics)();
    Ok(exports)
}

/// The system's loader goes by name, so it would take a library that was replaced for the one that it has.
pub fn open_bytes(bytes: &[u8]) -> io::Result<Exports> {
    static OPEN: Mutex<BTreeMap<String, Exports>> = Mutex::new(BTreeMap::new());
    let (mut known, key) = (OPEN.lock().unwrap_or_else(PoisonError::into_inner), digest_bytes(bytes));
    if let Some(exports) = known.get(&key) {
        return Ok(*exports);
    }
    let (mut file, name) = private_file()?;
    file.write_all(bytes)?;
    let exports = open(&name);
    // Its number is in its name, so no later file may get that number.
    std::mem::forget(file);
    Ok(*known.entry(key).or_insert(exports?))
}

#[cfg(target_os = "linux")]
fn private_file() -> io::Result<(std::fs::File, PathBuf)> {
    use std::os::fd::AsRawFd;
    let file = rustix::fs::memfd_create("udftwin-conversion", rustix::fs::MemfdFlags::CLOEXEC)?;
    let name = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok((file.into(), name.into()))
}

#[cfg(not(target_os = "linux"))]
fn private_file() -> io::Result<(std::fs::File, PathBuf)> {
    Ok(tempfile::NamedTempFile::new()?.keep()?)
}
