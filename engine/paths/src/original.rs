use std::path::Path;
use std::sync::Arc;

use udftwin_host::{Error, Result};
use udftwin_jvm::{Classes, Jvm, Original, Program, Settings, SparkLine, Traced};
use udftwin_project::{Import, OriginalConfig, Udf};
use udftwin_spec::Spec;

pub fn settings(original: &OriginalConfig) -> Settings {
    let OriginalConfig { timezone, locale, ansi, java8_api, allow_effects, .. } = original.clone();
    Settings { timezone, locale, ansi, java8_api, allow_effects }
}

/// The Spark that the UDF's original and its `expr.sql` run on.
pub fn spark_line(udf: &Udf) -> Result<SparkLine> {
    let named = udf.config.original.as_ref().map(|original| original.spark.parse()).transpose();
    Ok(named.map_err(|why: String| Error::in_file(&udf.config_file(), why))?.unwrap_or_default())
}

/// Compiles the sources if need be, while the JVM starts.
pub fn classes(jvm: &Jvm, files: &Import) -> Result<Classes> {
    std::thread::scope(|scope| {
        // If the JVM cannot start, the next request says why.
        scope.spawn(|| jvm.warm_up());
        jvm.classes(&files.sources, &files.jars, &files.classpath)
    })
}

/// Loads the UDF's original into the JVM that `jvm` gives.
pub fn load_original(udf: &Udf, jvm: impl FnOnce() -> Result<Arc<Jvm>>) -> Result<Original> {
    load(udf, jvm, &[], |jvm, program, settings| jvm.original(program, settings, &udf.config.signature()))
}

/// The same, with probes for its coverage.
pub fn trace_original(udf: &Udf, jvm: impl FnOnce() -> Result<Arc<Jvm>>) -> Result<Traced> {
    let include = udf.config.coverage.clone().unwrap_or_default().include;
    load(udf, jvm, &include, |jvm, program, settings| {
        Traced::new(jvm, program, settings, &udf.config.signature())
    })
}

fn load<T>(
    udf: &Udf,
    jvm: impl FnOnce() -> Result<Arc<Jvm>>,
    include: &[String],
    open: impl FnOnce(&Arc<Jvm>, &Program, &Settings) -> Result<T>,
) -> Result<T> {
    let no_original = || Error::Unavailable(format!("{} names no original", udf.config_file().display()));
    let original = udf.config.original.as_ref().ok_or_else(no_original)?;
    let jvm = jvm()?;
    let program =
        jvm.program(&classes(&jvm, &original.files(&udf.folder)?)?, &original.udf, &original.with, include);
    program.and_then(|program| open(&jvm, &program, &settings(original))).map_err(|error| match error {
        Error::Usage(message) => Error::in_file(&udf.config_file(), message),
        other => other,
    })
}

/// Fails if the spec's types are not the UDF's. It may have been recorded from any function.
pub fn read_spec(udf: &Udf, file: &Path) -> Result<Spec> {
    let (name, signature) = (&udf.name, udf.config.signature());
    if !file.exists() {
        return Err(Error::in_file(file, format!("there is no such spec; run `udftwin gen {name}`")));
    }
    let spec = Spec::read(file)?;
    if !spec.signature.has_types_of(&signature) {
        let message = format!(
            "this spec is for {}, and {name} is {signature}; run `udftwin gen {name}`",
            spec.signature
        );
        return Err(Error::in_file(file, message));
    }
    Ok(spec)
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
    if original.hash(&original.files(&udf.folder)?)? != recorded.original {
        return stale("the original has changed".into());
    }
    if (&original.timezone, &original.locale, original.ansi)
        != (&recorded.timezone, &recorded.locale, recorded.ansi)
    {
        return stale("the time zone, locale or ANSI mode has changed".into());
    }
    if !spark_line(udf)?.has(&recorded.spark) {
        return stale("the version of Spark has changed".into());
    }
    if udf.domain_text()? != recorded.domain {
        return stale("the domain has changed".into());
    }
    Ok(())
}
