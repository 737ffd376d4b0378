//! Benchmark results, as tables and as JSON.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use serde_json::{Value as Json, json};
use udftwin_bench::{GpuFigures, Timing, gpu_threads};
use udftwin_cuda::{Bandwidth, Cubin};
use udftwin_paths::PathKind;

use crate::output::{count, figure, plural, table};
use crate::report::Report;
use crate::status::Status;

/// One UDF's figures.
pub struct Speed {
    /// Of the check that came before the timing.
    pub report: Report,
    pub rows: usize,
    pub timings: Vec<(PathKind, Timing)>,
    pub gpu: Option<GpuSpeed>,
    /// The lean one, if there are two.
    pub kernel: Option<Cubin>,
    /// Where the verdict does not say it.
    pub why_untimed: Option<String>,
}

pub struct GpuSpeed {
    pub figures: GpuFigures,
    pub bandwidth: Bandwidth,
}

impl Speed {
    pub fn unmeasured(report: Report) -> Self {
        Self { report, rows: 0, timings: Vec::new(), gpu: None, kernel: None, why_untimed: None }
    }

    fn timing(&self, kind: PathKind) -> Option<Timing> {
        self.timings.iter().find(|(timed, _)| *timed == kind).map(|(_, timing)| *timing)
    }

    pub fn rows_per_s(&self, kind: PathKind) -> Option<f64> {
        self.timing(kind).map(|timing| self.rows as f64 / timing.median)
    }

    pub fn rates(&self) -> impl Iterator<Item = (PathKind, f64)> {
        self.timings.iter().filter_map(|(kind, _)| Some((*kind, self.rows_per_s(*kind)?)))
    }

    pub fn ratio(&self, (faster, slower): (PathKind, PathKind)) -> Option<f64> {
        Some(self.rows_per_s(faster)? / self.rows_per_s(slower)?)
    }

    fn to_json(&self, threads: usize) -> Json {
        let mut entry = self.report.to_json();
        entry["checked"] = std::mem::replace(&mut entry["paths"], json!({}));
        entry["rows"] = self.rows.into();
        for (kind, timing) in &self.timings {
            let threads = if *kind == PathKind::Gpu { gpu_threads() } else { threads };
            entry["paths"][kind.name()] =
                json!({"rows_per_s": self.rows_per_s(*kind), "spread": timing.spread, "threads": threads});
        }
        if let Some(Cubin { compile_time, resources, .. }) = &self.kernel {
            entry["kernel"] = json!({
                "compile_s": compile_time.as_secs_f64(), "registers": resources.registers,
                "spill_bytes": resources.spill_bytes,
            });
        }
        let (figures, kernel) = (json!(self.gpu.as_ref().map(|gpu| &gpu.figures)), entry["kernel"].clone());
        if let Some(path) = entry["paths"].get_mut("gpu").and_then(Json::as_object_mut) {
            path.extend([figures, kernel].iter().filter_map(Json::as_object).flat_map(Clone::clone));
        }
        entry
    }
}

pub struct SpeedReport {
    pub threads: usize,
    pub udfs: Vec<Speed>,
}

impl SpeedReport {
    pub fn status(&self) -> Status {
        self.udfs.iter().map(|speed| speed.report.status()).max().unwrap_or(Status::CannotRun)
    }

    pub fn to_json(&self) -> Json {
        json!({"udfs": self.udfs.iter().map(|speed| speed.to_json(self.threads)).collect::<Vec<_>>()})
    }

    fn timed(&self) -> impl Iterator<Item = &Speed> {
        self.udfs.iter().filter(|speed| !speed.timings.is_empty())
    }

    fn rate_table(&self) -> String {
        let kinds: BTreeSet<_> =
            self.timed().flat_map(|speed| &speed.timings).map(|(kind, _)| *kind).collect();
        let mut ratios = vec![
            (PathKind::Cpu, PathKind::Jvm),
            (PathKind::Gpu, PathKind::Jvm),
            (PathKind::Gpu, PathKind::Cpu),
        ];
        ratios.retain(|ratio| self.timed().any(|speed| speed.ratio(*ratio).is_some()));
        let times = |ratio: f64| format!("{}x", figure(ratio));
        let row = |speed: &Speed| {
            let rate = |kind: &PathKind| {
                Some(format!(
                    "{} ±{:.0}%",
                    figure(speed.rows_per_s(*kind)? / 1e6),
                    100.0 * speed.timing(*kind)?.spread
                ))
            };
            let cells =
                kinds.iter().map(rate).chain(ratios.iter().map(|ratio| speed.ratio(*ratio).map(times)));
            [speed.report.name.clone(), count(speed.rows)]
                .into_iter()
                .chain(cells.map(Option::unwrap_or_default))
                .collect()
        };
        let mut rows: Vec<Vec<String>> = self.timed().map(row).collect();
        if rows.len() > 1 && !ratios.is_empty() {
            let mean = |ratio: &(PathKind, PathKind)| {
                let logs: Vec<_> =
                    self.timed().filter_map(|speed| speed.ratio(*ratio)).map(f64::ln).collect();
                times((logs.iter().sum::<f64>() / logs.len() as f64).exp())
            };
            let blanks = vec![String::new(); 1 + kinds.len()];
            rows.push(
                ["geometric mean".to_owned()]
                    .into_iter()
                    .chain(blanks)
                    .chain(ratios.iter().map(mean))
                    .collect(),
            );
        }
        let header = ["UDF".to_owned(), "rows".into()]
            .into_iter()
            .chain(kinds.iter().map(|kind| format!("{kind}, M rows/s")));
        table(
            header.chain(ratios.iter().map(|(faster, slower)| format!("{faster} / {slower}"))).collect(),
            rows,
        )
    }

    fn kernel_table(&self) -> String {
        let row = |speed: &Speed| {
            let Cubin { compile_time, resources, .. } = speed.kernel.as_ref()?;
            let counts = [resources.registers, resources.spill_bytes].map(|count| count.to_string());
            Some(
                [speed.report.name.clone(), figure(compile_time.as_secs_f64())]
                    .into_iter()
                    .chain(counts)
                    .collect(),
            )
        };
        table(
            ["Kernel, from NVRTC", "compile, s", "registers", "spills, B"].map(String::from).into(),
            self.timed().filter_map(row),
        )
    }

    fn gpu_table(&self) -> String {
        let header =
            ["UDF", "kernels alone, M rows/s", "kernels / cpu", "of bus", "of memory", "wins from, rows"];
        let row = |speed: &Speed| {
            let GpuSpeed { figures, .. } = speed.gpu.as_ref()?;
            let compared = speed.timing(PathKind::Cpu).map_or("", |_| "never");
            Some(vec![
                speed.report.name.clone(),
                figure(figures.kernel_rows_per_s / 1e6),
                speed
                    .rows_per_s(PathKind::Cpu)
                    .map(|cpu| format!("{}x", figure(figures.kernel_rows_per_s / cpu)))
                    .unwrap_or_default(),
                format!("{:.0}%", 100.0 * figures.bus_share),
                format!("{:.0}%", 100.0 * figures.memory_share),
                figures.break_even_rows.map_or(compared.into(), count),
            ])
        };
        table(header.map(String::from).into(), self.udfs.iter().filter_map(row))
    }
}

impl Display for SpeedReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.timed().next().is_none() {
            return f.write_str("Nothing was timed.");
        }
        let threads = plural(self.threads, "thread");
        write!(f, "{}\n\nMedians, ± half the interquartile range, on {threads}.", self.rate_table())?;
        let compared = self.timed().all(|speed| speed.report.ran.len() > 1);
        let checked = if compared { "its spec, and the other paths on these rows" } else { "its spec" };
        write!(f, " Before timing, each path matched {checked}.")?;
        if let Some(GpuSpeed { bandwidth, .. }) = self.udfs.iter().find_map(|speed| speed.gpu.as_ref()) {
            let [upload, download, memory] =
                [bandwidth.upload, bandwidth.download, bandwidth.memory].map(|rate| figure(rate / 1e9));
            write!(
                f,
                "\ngpu is end to end, with transfers, fed by {} threads.\n\n{}\n\n",
                gpu_threads(),
                self.gpu_table()
            )?;
            write!(
                f,
                "Measured copies, in GB/s: {upload} to the card, {download} from it, {memory} within it."
            )?;
        }
        if self.timed().any(|speed| speed.kernel.is_some()) {
            writeln!(f, "\n\n{}", self.kernel_table())?;
        }
        let not_run = self.timed().flat_map(|speed| &speed.report.not_run);
        let reasons: BTreeSet<_> = not_run.map(|(kind, why)| (*kind, why.to_string())).collect();
        reasons.iter().try_for_each(|(kind, why)| {
            write!(f, "\n{kind}: not run: {}", why.lines().next().unwrap_or_default())
        })
    }
}
