//! `gen --export`.

use std::path::PathBuf;

use udftwin_export::Export;
use udftwin_host::Result;

use super::summary::Summary;
use crate::output::{Progress, note};
use crate::session::Session;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// A Maven project with a ScalaTest suite, in CamelName/
    Scalatest,
}

/// Exports the spec proper, and never the private one. Returns the project's folder.
pub fn export(session: &Session, Summary { udf, specs, .. }: &Summary) -> Result<PathBuf> {
    let progress = Progress::new();
    progress.stage(&format!("{}: Exporting", udf.name));
    let (original, jvm) = (udf.config.original.clone().unwrap_or_default(), &session.jvm_of(udf)?);
    let (files, settings) = (&original.files(&udf.folder)?, &udftwin_paths::settings(&original));
    let program = &jvm.program(&udftwin_paths::classes(jvm, files)?, &original.udf, &original.with, &[])?;
    let description = &jvm.inspect(program, settings, None)?.description;
    let export = Export { udf, spec: &specs.public.0, files, settings, jvm, program, description };
    let written = export.write(&session.project.resolve(""))?;
    drop(progress);
    for file in &written.kept {
        note!("note: kept your edits to {}", written.folder.join(file).display());
    }
    note!("Exported to {}; run `mvn test` there", written.folder.display());
    Ok(written.folder)
}
