//! A UDF's kernel, and the number of rows from which it pays.

use udftwin_bench::{measure_break_even, realistic_batches, realistic_row_bytes, resident_batch};
use udftwin_cuda::KernelPath;
use udftwin_host::{Error, Result, cache, digest, read_text};
use udftwin_paths::{Conversion, gpu};
use udftwin_project::Udf;
use udftwin_spec::Spec;
use udftwin_values::Path;

use crate::load::check_against;
use crate::{Options, Placement};

/// A plan gathers no more than twice this, so a break-even past it would never be reached.
const MEASURED_BYTES: usize = 32 << 20;
const MEASURED_ROWS: usize = 1 << 20;

pub(crate) struct OpenKernel {
    pub path: KernelPath,
    /// The fewest rows that it takes. None if it never wins.
    pub least_rows: Option<usize>,
}

impl OpenKernel {
    pub(crate) fn open(udf: &Udf, spec: &Spec, cpu: Option<&dyn Path>, options: &Options) -> Result<Self> {
        let signature = udf.config.signature();
        let compiled = match options.stand_in {
            Some(_) => Conversion::emulator(udf, false)?,
            None => gpu().and_then(|_| Conversion::gpu(udf))?,
        };
        let path = KernelPath::of_all(compiled.devices()?.into_iter(), &signature);
        check_against(spec, &path, udf, &udf.kernel_file())?;
        let least_rows = match (options.placement, options.break_even_rows, cpu) {
            (Placement::Gpu, ..) | (_, None, None) => Some(0),
            (_, Some(rows), _) => Some(rows),
            (_, None, Some(_)) if options.stand_in.is_some() => None,
            (_, None, Some(cpu)) => break_even_rows(udf, &path, cpu)?,
        };
        let stand_in = |stand_in: &crate::StandIn| {
            Ok::<_, Error>(KernelPath::of_all(
                compiled.devices()?.into_iter().map(|device| stand_in(device)),
                &signature,
            ))
        };
        Ok(Self { path: options.stand_in.as_ref().map_or(Ok(path), stand_in)?, least_rows })
    }
}

/// Measured once for each model of GPU and each text of the conversions, on the UDF's realistic rows.
fn break_even_rows(udf: &Udf, kernel: &KernelPath, cpu: &dyn Path) -> Result<Option<usize>> {
    let sources = [udf.config_file(), udf.cpu_file(), udf.kernel_file()].map(|file| udf.read(&file));
    let mut key = sources.into_iter().collect::<Result<Vec<_>>>()?;
    key.extend([gpu()?.name.clone(), env!("CARGO_PKG_VERSION").into(), cfg!(debug_assertions).to_string()]);
    let folder = cache::get_or_build("break-even", &digest(key), |folder| {
        let (args, sampler) = (&udf.config.args, udf.sampler()?);
        let rows = (MEASURED_BYTES / realistic_row_bytes(args, &sampler).max(1)).clamp(1, MEASURED_ROWS);
        let measured = resident_batch(&realistic_batches(args, &sampler, rows, 1))
            .and_then(|batch| measure_break_even(kernel, cpu, &batch))
            .map_err(|error| Error::Unavailable(error.to_string()))?;
        cache::unpack(folder, [("rows", &*measured.map_or("never".into(), |rows| rows.to_string()))])
    })?;
    Ok(read_text(&folder.join("rows"))?.parse().ok())
}
