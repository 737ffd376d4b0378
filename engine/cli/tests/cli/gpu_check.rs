//! The GPU check, rehearsed on the emulator, and the logic above the device trait.

use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use arrow::buffer::Buffer;
use udftwin_bench::{GpuFigures, break_even_rows, realistic_batches};
use udftwin_cuda::{Bandwidth, Device, DeviceError, Emulator, Kernel, KernelPath, Lane, Params, Program};
use udftwin_paths::Conversion;
use udftwin_project::{Project, Udf};
use udftwin_values::{Path, compare};

use crate::sandbox::{EMULATOR, REPOSITORY, Run, Sandbox, need};

/// The project's `check.tar.gz`, on a host with no Rust and no JVM.
pub fn unpacked(project: &Sandbox) -> Sandbox {
    let host =
        Sandbox::new().with("PATH", "/usr/bin:/bin").with("JAVA_HOME", "/nowhere").with("RUSTC", "/nowhere");
    host.run_command(Command::new("tar").arg("xzf").arg(project.path("check.tar.gz"))).exits(0);
    host
}

pub fn rehearse(host: &Sandbox) -> Run {
    host.run_command(Command::new(host.path("udftwin-gpu-check/run")).args(["--emulator", "--rows", "5000"]))
}

#[test]
fn the_archive_runs_where_there_is_no_rust_or_jvm() {
    need!(EMULATOR);
    let sandbox = Sandbox::copy_of(REPOSITORY, &["phone_format"]);
    // No longer the linked code, so its library must travel too.
    sandbox.edit("udfs/phone_format/cpu.rs", "A twelfth", "The twelfth");
    sandbox.run("gpu-check pack --without-nvrtc -o check.tar.gz").exits(0);
    let host = unpacked(&sandbox);
    rehearse(&host)
        .exits(0)
        .says("ASan and UBSan: clean")
        .says("phone_format in SQL: 5,000 of 5,000 rows equal to cpu, 5,000 ran on emulator");
    let report = host.read("udftwin-gpu-check/gpu-check.md");
    assert!(
        report.contains("No GPU ran")
            && report.contains("| phone_format | 5,000 |")
            && !report.contains("gpu, M"),
        "{report}"
    );
    host.edit("udftwin-gpu-check/udfs/phone_format/kernel.cu", "count == 11 &&", "count == 12 &&");
    rehearse(&host).exits(1).says("phone_format: differs");
}

/// The emulator, on a card that holds no buffer above `capacity`, and where each launch takes 1 ms.
#[derive(Clone)]
struct SmallCard {
    emulator: Arc<Emulator>,
    capacity: usize,
    refusals: Arc<AtomicUsize>,
}

struct SmallLane(SmallCard, Box<dyn Lane>, u64);

impl Device for SmallCard {
    fn new_lane(&self) -> Result<Box<dyn Lane>, DeviceError> {
        Ok(Box::new(SmallLane(self.clone(), self.emulator.new_lane()?, 0)))
    }

    fn max_blocks(&self) -> usize {
        self.emulator.max_blocks()
    }
}

impl Lane for SmallLane {
    fn reserve(&mut self, slot: usize, bytes: usize) -> Result<u64, DeviceError> {
        if bytes > self.0.capacity {
            self.0.refusals.fetch_add(1, Ordering::Relaxed);
            return Err(DeviceError::OutOfMemory);
        }
        self.1.reserve(slot, bytes)
    }

    fn upload(&mut self, slot: usize, bytes: &[u8]) -> Result<u64, DeviceError> {
        self.1.upload(slot, bytes)
    }

    fn launch(&mut self, kernel: Kernel, blocks: usize, params: &Params) -> Result<(), DeviceError> {
        self.2 += 1;
        self.1.launch(kernel, blocks, params)
    }

    fn download(&mut self, wanted: &[(usize, usize)]) -> Result<Vec<Buffer>, DeviceError> {
        self.1.download(wanted)
    }

    fn take_kernel_time(&mut self) -> Result<Option<Duration>, DeviceError> {
        Ok(Some(Duration::from_millis(std::mem::take(&mut self.2))))
    }
}

fn small_card(name: &str, capacity: usize) -> (Udf, SmallCard) {
    let udf = Project::at(REPOSITORY).udf(name).unwrap();
    let text = std::fs::read_to_string(udf.kernel_file()).unwrap();
    let program = Program::new(&udf.kernel_file(), &text, &udf.config.signature()).unwrap();
    (
        udf,
        SmallCard {
            emulator: Emulator::new(Emulator::build(&program, false).unwrap()).into(),
            capacity,
            refusals: Arc::default(),
        },
    )
}

#[test]
fn a_batch_is_cut_to_fit_the_card_and_a_long_one_is_scanned_in_runs() {
    need!(EMULATOR);
    // The second has more tiles than the scan has threads.
    for (capacity, rows, is_cut) in [(20_000, 5000, true), (usize::MAX, 70_000, false)] {
        let (udf, card) = small_card("iso_week", capacity);
        let batch = udftwin_bench::resident_batch(&realistic_batches(
            &udf.config.args,
            &udf.sampler().unwrap(),
            rows,
            1,
        ))
        .unwrap();
        let actual =
            KernelPath::new(Box::new(card.clone()), &udf.config.signature()).run(&(&batch).into()).unwrap();
        let expected = Conversion::cpu(&udf).unwrap().open().unwrap().run(&(&batch).into()).unwrap();
        assert_eq!(compare(&expected, &actual, None).equal, rows);
        assert_eq!(card.refusals.load(Ordering::Relaxed) > 0, is_cut);
    }
}

#[test]
fn a_gpus_figures_follow_from_its_times_and_the_emulator_has_none() {
    need!(EMULATOR);
    let (udf, card) = small_card("haversine", usize::MAX);
    let sampler = udftwin_generate::Sampler::new(
        &udf.config.args,
        &toml::from_str("lat1.range = [0, 1]\nlat2.range = [0, 1]").unwrap(),
    );
    let batches = realistic_batches(&udf.config.args, &sampler.unwrap(), 1000, 1);
    let bandwidth = Bandwidth { upload: 64e6, download: 64e6, memory: 80e6 };
    let measure = |path: &KernelPath| GpuFigures::measure(path, None, &batches, 1e6, &bandwidth).unwrap();
    // A row is 32 bytes in and 8 out, and the 1,000 of them take one launch.
    let figures = measure(&KernelPath::new(Box::new(card), &udf.config.signature())).unwrap();
    assert_eq!(
        [figures.kernel_rows_per_s, figures.bus_share, figures.memory_share].map(|x| x as f32),
        [1e6, 0.5, 0.5]
    );
    assert!(measure(&Conversion::emulator(&udf, false).unwrap().open_kernel().unwrap()).is_none());
}

#[test]
fn the_break_even_ignores_a_lone_win() {
    assert_eq!(break_even_rows(1 << 20, |rows| Ok(rows == 4 || rows >= 3000)).unwrap(), Some(4096));
    assert_eq!(break_even_rows(1 << 20, |rows| Ok(rows == 4)).unwrap(), None);
}
