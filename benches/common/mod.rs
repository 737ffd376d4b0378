//! What the benchmarks of queries share.

#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod files;
pub mod python;

use std::error::Error;
use std::path::PathBuf;

use arrow::array::RecordBatch;
use datafusion::prelude::{SessionConfig, SessionContext};
use udftwin_bench::{default_rows, realistic_batches, realistic_row_bytes};
use udftwin_jvm::Install;
use udftwin_project::{Project, Udf};
use udftwin_query::{Options, Placement, functions};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
pub const LARGE_ROWS: usize = 10_000_000;

pub fn catalog() -> Result<Vec<Udf>> {
    let project = Project::at(REPOSITORY);
    Ok(project.names()?.iter().map(|name| project.udf(name)).collect::<udftwin_host::Result<_>>()?)
}

/// Those that the command line names, or else all. None unless this runs as a benchmark.
pub fn chosen() -> Result<Vec<Udf>> {
    let (flags, names): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|arg| arg.starts_with('-'));
    let is_chosen = |udf: &Udf| names.is_empty() || names.iter().any(|name| udf.name.contains(name));
    Ok(catalog()?.into_iter().filter(|udf| flags.contains(&"--bench".into()) && is_chosen(udf)).collect())
}

/// As many as `udftwin bench` times.
pub fn realistic_rows(udf: &Udf) -> Result<Vec<RecordBatch>> {
    let (args, sampler) = (&udf.config.args, udf.sampler()?);
    Ok(realistic_batches(args, &sampler, default_rows(realistic_row_bytes(args, &sampler)), 1))
}

/// The same batches over and over, up to exactly this many rows.
pub fn repeated(batches: &[RecordBatch], mut rows: usize) -> Vec<RecordBatch> {
    let take = |batch: &RecordBatch| {
        let part = (rows > 0).then(|| batch.slice(0, batch.num_rows().min(rows)))?;
        rows -= part.num_rows();
        Some(part)
    };
    batches.iter().cycle().map_while(take).collect()
}

pub fn session(threads: usize) -> Result<SessionContext> {
    let context = SessionContext::new_with_config(SessionConfig::new().with_target_partitions(threads));
    let options = Options::placed(Placement::Cpu);
    udftwin_query::register(&context, functions::catalog(&options)?, &options)?;
    Ok(context)
}

pub fn call(udf: &Udf) -> String {
    let args: Vec<_> = udf.config.args.0.iter().map(|column| format!("t.{}", column.name)).collect();
    format!("{}({})", udf.name, args.join(", "))
}

/// The folder of the classes of these sources, and of the catalog's originals.
pub fn compile_catalog(install: &Install, mut sources: Vec<(PathBuf, String)>) -> Result<PathBuf> {
    for udf in catalog()? {
        sources.extend(udf.config.original.unwrap_or_default().files(&udf.folder)?.sources);
    }
    Ok(install.compile(&sources, &[])?)
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().copied().map(f64::ln).sum::<f64>() / ratios.len() as f64).exp()
}
