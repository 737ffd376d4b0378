//! A UDF's kernel, and the number of rows from which it pays.

use udftwin_bench::{measure_break_even, realistic_batches, realistic_row_bytes, resident_batch};
use udftwin_bundle::Bundle;
use udftwin_cuda::KernelPath;
use udftwin_host::{Error, Result, cache, digest, read_text};
use udftwin_paths::{Conversion, gpu, programs};
use udftwin_values::Path;

use crate::Placement;
use crate::loaded::Loaded;

/// A plan gathers no more than twice this, so a break-even past it would never be reached.
const MEASURED_BYTES: usize = 32 << 20;
const MEASURED_ROWS: usize = 1 << 20;

pub(crate) struct OpenKernel {
    pub path: KernelPath,
    /// The fewest rows that it takes. None if it never wins.
    pub least_rows: Option<usize>,
}

impl OpenKernel {
    pub(crate) fn open(loaded: &Loaded) -> Result<Self> {
        let Loaded { udf, signature, options, cpu, bundle, .. } = loaded;
        if bundle.as_ref().is_some_and(|bundle| !bundle.has_kernel()) {
            return Err(Error::Unavailable(format!("the bundle of {} has no kernel", udf.name)));
        }
        let compiled = match (&options.stand_in, bundle) {
            (Some(_), _) => Conversion::emulator(udf, false)?,
            (None, Some(bundle)) => packed(bundle, gpu()?.arch)?,
            (None, None) => gpu().and_then(|_| Conversion::gpu(udf))?,
        };
        let path = KernelPath::of_all(compiled.devices()?.into_iter(), signature);
        loaded.check_against_spec(&path, &udf.kernel_file())?;
        let least_rows = match (options.placement, options.break_even_rows, cpu) {
            (Placement::Gpu, ..) | (_, None, None) => Some(0),
            (_, Some(rows), _) => Some(rows),
            (_, None, Some(_)) if options.stand_in.is_some() => None,
            (_, None, Some(cpu)) => break_even_rows(loaded, &path, cpu)?,
        };
        let stand_in = |stand_in: &crate::StandIn| {
            Ok::<_, Error>(KernelPath::of_all(
                compiled.devices()?.into_iter().map(|device| stand_in(device)),
                signature,
            ))
        };
        Ok(Self { path: options.stand_in.as_ref().map_or(Ok(path), stand_in)?, least_rows })
    }
}

/// Without a CUBIN for this GPU and this version's shell, it takes NVRTC.
fn packed(bundle: &Bundle, arch: u32) -> Result<Conversion> {
    bundle.check_not_replaced()?;
    let cubins = programs(&bundle.udf)?.iter().map(|program| bundle.cubin(&program.digest(), arch)).collect();
    match cubins {
        Some(cubins) => Ok(Conversion::of_cubins(&bundle.udf, cubins)),
        None => Conversion::gpu(&bundle.udf),
    }
}

/// Measured once for each model of GPU and each text of the conversions, on the UDF's realistic rows.
fn break_even_rows(
    Loaded { udf, bundle, .. }: &Loaded,
    kernel: &KernelPath,
    cpu: &dyn Path,
) -> Result<Option<usize>> {
    let mut key = match bundle {
        Some(bundle) => vec![bundle.digest()],
        None => [udf.config_file(), udf.cpu_file(), udf.kernel_file()]
            .iter()
            .map(|file| udf.read(file))
            .collect::<Result<_>>()?,
    };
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
