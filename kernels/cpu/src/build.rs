//! Builds a user's `cpu.rs` with cargo, against the row runtime whose source this binary carries.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use udftwin_host::{Error, Result, Tool, cache, digest, write_atomically};

const MANIFEST: &str = include_str!("../template/conversion.toml");
const ROOT_MODULE: &str = include_str!("../template/lib.rs.in");
const RUNTIME_MANIFEST: &str = include_str!("../template/runtime.toml");

pub struct Source<'a> {
    /// Named in messages. What is built is `text`.
    pub file: &'a Path,
    pub text: &'a str,
    /// Crates that it uses, as in a `Cargo.toml`.
    pub dependencies: &'a toml::Table,
}

pub fn cargo() -> Result<Tool> {
    Tool::find("cargo", "install Rust from https://rustup.rs to build a cpu.rs")
}

/// Returns the shared library for exactly this source, building it unless the cache has it.
pub fn build(source: &Source) -> Result<PathBuf> {
    let mut manifest: toml::Table = MANIFEST.parse().expect("the template is TOML");
    if let Some(dependencies) = manifest["dependencies"].as_table_mut() {
        dependencies.extend(source.dependencies.clone());
    }
    let manifest = manifest.to_string();
    let runtime_text = udftwin_row::SOURCES.iter().map(|(_, text)| *text);
    let runtime_key = digest(runtime_text.chain([RUNTIME_MANIFEST, ROOT_MODULE, std::env::consts::ARCH]));
    let library = format!("{DLL_PREFIX}conversion{DLL_SUFFIX}");

    let built = cache::get_or_build("cpu", &digest([&runtime_key, &manifest, source.text]), |staging| {
        let cargo = cargo()?;
        // One package is reused for every conversion, so that the runtime and dependencies build once.
        let package = cache::get_or_build("cpu-workspace", &runtime_key, |package| {
            cache::unpack(&package.join("runtime"), udftwin_row::SOURCES.iter().copied())?;
            cache::unpack(package, [("runtime/Cargo.toml", RUNTIME_MANIFEST), ("lib.rs", ROOT_MODULE)])
        })?;
        let lock = File::create(package.join("lock")).map_err(Error::io(&package))?;
        lock.lock().map_err(Error::io(&package))?;

        write_atomically(&package.join("Cargo.toml"), &manifest)?;
        write_atomically(&package.join("cpu.rs"), source.text)?;
        let target = package.join("target");
        let mut attempt = cargo.command();
        // Cargo goes by file times. Without its record of the last build it cannot take this one for it.
        attempt.current_dir(&package).args(["clean", "--quiet", "--release", "--package", "conversion"]);
        let _ = attempt.arg("--target-dir").arg(&target).output();
        cargo
            .run(|cargo| {
                cargo
                    .current_dir(&package)
                    // A flag such as `target-cpu=native` would tie a bundle to this machine.
                    .env("CARGO_ENCODED_RUSTFLAGS", "")
                    .env_remove("CARGO_BUILD_TARGET")
                    .env_remove("RUSTC_WORKSPACE_WRAPPER");
                cargo.args(["build", "--quiet", "--release", "--color=never", "--target-dir"]).arg(&target)
            })?
            .map_err(|log| {
                let log = log.replace("--> cpu.rs:", &format!("--> {}:", source.file.display()));
                Error::Compile { file: source.file.into(), log }
            })?;
        let product = target.join("release").join(&library);
        fs::rename(&product, staging.join(&library)).map_err(Error::io(&product))
    })?;
    Ok(built.join(library))
}
