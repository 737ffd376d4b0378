use std::path::{Path, PathBuf};
use std::sync::Arc;

use udftwin_host::{Error, Result};
use udftwin_jvm::{Install, Jdk, Jvm, Original, Settings, Spark};
use udftwin_project::{OriginalConfig, Udf};
use udftwin_spec::Spec;
use udftwin_values::Signature;

/// Finds a JDK and Spark. Calls `before_fetch` if Spark must first be downloaded.
pub fn install(before_fetch: impl FnOnce()) -> Result<Install> {
    let jdk = Jdk::find()?;
    let fetch = || Spark::maven().inspect(|_| before_fetch()).and_then(|maven| Spark::fetch(&maven));
    Ok(Install { jdk, spark: Spark::find()?.map_or_else(fetch, Ok)? })
}

pub fn settings(original: &OriginalConfig, signature: Signature, classpath: Vec<PathBuf>) -> Settings {
    let OriginalConfig { class, timezone, locale, ansi, java8_api, .. } = original.clone();
    Settings { class, classpath, signature, timezone, locale, ansi, java8_api }
}

/// Compiles the UDF's original if need be, and loads it into the JVM that `jvm` gives.
pub fn load_original(udf: &Udf, jvm: impl FnOnce() -> Result<Arc<Jvm>>) -> Result<Original> {
    let no_original = || Error::Unavailable(format!("{} names no original", udf.config_file().display()));
    let original = udf.config.original.as_ref().ok_or_else(no_original)?;
    let jvm = jvm()?;
    let classpath =
        jvm.install.classpath_with(&original.read_sources(&udf.folder)?, &original.jars(&udf.folder)?)?;
    jvm.load(&settings(original, udf.config.signature(), classpath)).map_err(|error| match error {
        Error::Usage(message) => Error::in_file(&udf.config_file(), message),
        other => other,
    })
}

/// Fails unless the spec was recorded from the original as it is now, under the same settings. Needs no JVM.
pub fn check_current(udf: &Udf, spec: &Spec, spec_file: &Path) -> Result<()> {
    let (Some(original), Some(recorded)) = (&udf.config.original, &spec.recording) else { return Ok(()) };
    let stale = |what: String| {
        Err(Error::in_file(
            spec_file,
            format!("{what} since this spec was recorded; run `udftwin gen {}`", udf.name),
        ))
    };
    if let Some(origin) = original.edited_origins(&udf.folder)?.first() {
        return stale(format!("the original has changed in {}", origin.display()));
    }
    if original.hash(&original.read_sources(&udf.folder)?, &original.jars(&udf.folder)?)? != recorded.original
    {
        return stale("the original has changed".into());
    }
    if (&original.timezone, &original.locale, original.ansi)
        != (&recorded.timezone, &recorded.locale, recorded.ansi)
    {
        return stale("the time zone, locale or ANSI mode has changed".into());
    }
    Ok(())
}
