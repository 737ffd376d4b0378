//! Times each catalog UDF on the CPU and, where there is one, on the GPU. It needs no JVM: outputs are
//! checked against the recorded spec, and the GPU's also against the CPU's on the rows that are timed.

use std::cell::LazyCell;
use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use arrow::array::RecordBatch;
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};
use udftwin_bench::{
    Workers, default_rows, gpu_batches, gpu_threads, realistic_batches, realistic_row_bytes, resident_batch,
    streamed_pass,
};
use udftwin_paths::{Conversion, check_current};
use udftwin_project::Project;
use udftwin_spec::Spec;
use udftwin_values::{Ladder, Path};
use udftwin_verify::{Provenance, Runner, Source, Verdict, Verification};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Panics unless each path matches the spec, and the first path on `batches`.
fn check(name: &str, spec: &Spec, paths: &[Arc<dyn Path>], batches: &[RecordBatch]) {
    let mut verification =
        Verification::new(paths.iter().cloned().map(Runner::Direct).collect(), spec.tolerance);
    verification.replay(spec, "line");
    let source = Source { provenance: Provenance::Generated, label: "benchmark row".into() };
    let reference = Runner::Direct(paths[0].clone());
    let compared =
        verification.compare_with(&reference, None, &source, batches.iter().cloned().map(Ok), drop);
    compared.expect("the rows run");
    for tally in &verification.tallies {
        assert_eq!(tally.verdict(), Verdict::Equal, "see `udftwin verify {name}`");
    }
}

/// `batches` is called only if the benchmark is selected, and outside its timing.
fn time_passes(
    group: &mut BenchmarkGroup<WallTime>,
    id: &str,
    path: &dyn Path,
    threads: usize,
    batches: impl FnOnce() -> Vec<RecordBatch>,
) {
    let (workers, batches) = (Workers::new(threads).expect("threads start"), LazyCell::new(batches));
    let pass = if id == "gpu" { streamed_pass } else { Workers::pass };
    let pass = |_| pass(&workers, path, &batches).expect("the rows run");
    group.bench_function(id, |bencher| bencher.iter_custom(|passes| (0..passes).map(pass).sum()));
}

fn bench_udf(
    criterion: &mut Criterion,
    project: &Project,
    name: &str,
    has_gpu: bool,
) -> Result<(), Box<dyn Error>> {
    let (udf, spec_file) = (project.udf(name)?, project.spec_file(name));
    let (spec, sampler) = (Spec::read(&spec_file)?, udf.sampler()?);
    check_current(&udf, &spec, &spec_file)?;
    let cpu = Conversion::cpu(&udf)?.open()?;
    let gpu = has_gpu.then(|| Conversion::gpu(&udf)?.open_kernel()).transpose()?;
    let paths: Vec<_> = std::iter::once(cpu.clone()).chain(gpu.clone().map(|gpu| gpu as _)).collect();
    let rows = default_rows(realistic_row_bytes(&udf.config.args, &sampler));
    let batches = LazyCell::new(|| {
        let batches = realistic_batches(&udf.config.args, &sampler, rows, 1);
        check(name, &spec, &paths, &batches);
        batches
    });

    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(rows as u64)).sampling_mode(SamplingMode::Flat);
    let all_threads = rayon::current_num_threads();
    for threads in std::iter::once(1).chain((all_threads > 1).then_some(all_threads)) {
        time_passes(&mut group, &format!("cpu x{threads}"), &*cpu, threads, || batches.clone());
    }
    if let Some(gpu) = gpu {
        let end_to_end = Ladder { top: gpu.clone(), below: vec![cpu] };
        time_passes(&mut group, "gpu", &end_to_end, gpu_threads(), || {
            gpu_batches(&batches).expect("batches join")
        });
        let resident = LazyCell::new(|| resident_batch(&batches).expect("batches join"));
        group.bench_function("gpu kernels alone", |bencher| {
            bencher.iter_custom(|passes| {
                // Each pass also moves the rows, which takes far longer, so a few stand for them all.
                let profiles = gpu.profile(&resident, passes.min(5) as usize).expect("the rows run");
                let total: Duration = profiles.iter().map(|profile| profile.kernel_time).sum();
                total
                    .mul_f64(passes as f64 / profiles.len() as f64 * rows as f64 / resident.num_rows() as f64)
            });
        });
    }
    group.finish();
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let quick = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let mut criterion = quick.measurement_time(Duration::from_millis(1500)).configure_from_args();
    let has_gpu = udftwin_paths::gpu().inspect_err(|why| eprintln!("gpu: not run: {why}")).is_ok();
    let project = Project::at(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    project.names()?.iter().try_for_each(|name| bench_udf(&mut criterion, &project, name, has_gpu))?;
    criterion.final_summary();
    Ok(())
}
