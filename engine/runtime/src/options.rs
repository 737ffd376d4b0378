use std::path::PathBuf;
use std::sync::Arc;

use udftwin_cuda::Device;

/// Where rows run. Those that a conversion defers go on from the GPU to the CPU, and from there to the JVM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Placement {
    /// On the GPU, if there is one, for a batch of at least the UDF's break-even number of rows.
    #[default]
    Auto,
    Cpu,
    /// Loading fails without a GPU.
    Gpu,
}

impl std::str::FromStr for Placement {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match &*name.to_lowercase() {
            "auto" => Ok(Self::Auto),
            "cpu" => Ok(Self::Cpu),
            "gpu" => Ok(Self::Gpu),
            _ => Err("expected auto, cpu or gpu"),
        }
    }
}

/// Gets the emulator of one kernel, and returns the device to use in a GPU's place.
pub type StandIn = Arc<dyn Fn(Box<dyn Device>) -> Box<dyn Device> + Send + Sync>;

#[derive(Clone, Default)]
pub struct Options {
    pub placement: Placement,
    /// In place of the measured number.
    pub break_even_rows: Option<usize>,
    /// For tests. The emulator is never timed, so under `Auto` it also needs `break_even_rows`.
    pub stand_in: Option<StandIn>,
    /// Loads a bundle though it has changed since it was verified. No verdict then speaks for its results.
    pub allow_changed: bool,
    /// For callers whose strings may not be UTF-8, as Spark's may not. Such rows are left to the original.
    pub check_utf8: bool,
    /// Where a bundle's original finds Spark, if not in `SPARK_HOME`.
    pub spark_jars: Option<PathBuf>,
}

impl Options {
    pub fn placed(placement: Placement) -> Self {
        Self { placement, ..Self::default() }
    }

    /// `gpu`, unless the emulator stands in.
    pub fn device_name(&self) -> &'static str {
        if self.stand_in.is_some() { "emulator" } else { "gpu" }
    }

    pub fn on_emulator(self) -> Self {
        Self { stand_in: Some(Arc::new(|emulator| emulator)), ..self }
    }
}
