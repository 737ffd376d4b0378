//! The same source, built by the host's C++ compiler and run as a child process. It checks logic where
//! there is no GPU, and says nothing of speed.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use arrow::buffer::Buffer;
use bytemuck::{bytes_of, cast_slice};
use udftwin_host::{Child, Result, Tool, cache, digest};

use crate::source::{KERNEL_NAME, header};
use crate::{Device, DeviceError, Kernel, Lane, Params, Program};

/// Java never fuses a multiply and an add, and the fortified `longjmp` refuses to change stacks.
/// The standard is that of NVRTC, so that a kernel means the same on both.
const FLAGS: &str = "-std=c++20 -ffp-contract=off -U_FORTIFY_SOURCE -fno-strict-aliasing -fno-exceptions \
    -Werror=return-type -Werror=unused-result -fdiagnostics-color=never";
const OPTIMIZED: &str = "-O2";
const SANITIZED: &str = "-O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all";
/// Few, so that a block takes several tiles in all but the smallest batches.
const MAX_BLOCKS: usize = 3;

pub fn compiler() -> Result<Tool> {
    let name = std::env::var_os("CXX").unwrap_or_else(|| "c++".into());
    Tool::find(name, "install g++ or clang++, or name one in CXX")
}

pub struct Emulator {
    executable: PathBuf,
}

impl Emulator {
    /// Builds the emulator for exactly this source, unless the cache has it, and returns its executable.
    /// `sanitize` adds AddressSanitizer and UndefinedBehaviorSanitizer.
    pub fn build(program: &Program, sanitize: bool) -> Result<PathBuf> {
        let source = [
            header!("emulator/threads.hpp"),
            header!("emulator/intrinsics.hpp"),
            &program.source,
            header!("emulator/device.hpp"),
        ]
        .concat();
        let mode = if sanitize { SANITIZED } else { OPTIMIZED };
        let folder = cache::get_or_build(
            "emulator",
            &digest([&source, FLAGS, mode, std::env::consts::ARCH]),
            |folder| {
                cache::unpack(folder, [("emulator.cpp", source.as_str())])?;
                let flags = FLAGS.split_whitespace().chain(mode.split_whitespace());
                compiler()?
                    .run(|compiler| {
                        compiler.current_dir(folder).args(flags).args(["emulator.cpp", "-o", "emulator"])
                    })?
                    .map_err(|log| program.compile_error(&log))
            },
        )?;
        Ok(folder.join("emulator"))
    }

    pub fn new(executable: PathBuf) -> Self {
        Self { executable }
    }
}

impl Device for Emulator {
    fn new_lane(&self) -> Result<Box<dyn Lane>, DeviceError> {
        let start = || {
            let log = tempfile::tempfile()?;
            let mut command = Command::new(&self.executable);
            command.stdout(Stdio::null()).stderr(log.try_clone()?).env("ASAN_OPTIONS", "detect_leaks=0");
            io::Result::Ok(Process { child: Child::spawn(command)?, log })
        };
        Ok(Box::new(
            start().map_err(|error| DeviceError::Fault(format!("the emulator does not start: {error}")))?,
        ))
    }

    fn max_blocks(&self) -> usize {
        MAX_BLOCKS
    }
}

/// As in `emulator/device.hpp`.
enum Operation {
    Reserve,
    Upload,
    Launch,
    Download,
}

struct Process {
    child: Child,
    log: File,
}

impl Process {
    fn request(
        &mut self,
        operation: Operation,
        target: usize,
        count: usize,
        data: &[u8],
    ) -> Result<Vec<u8>, DeviceError> {
        let frame = [cast_slice(&[operation as u64, target as u64, count as u64]), data].concat();
        let channel = &mut self.child.channel;
        channel.send(&frame).and_then(|()| channel.receive()).map_err(|_| self.cause_of_death())
    }

    fn cause_of_death(&mut self) -> DeviceError {
        let status = self.child.finish();
        let mut log = String::new();
        let _ = self.log.rewind().and_then(|()| self.log.read_to_string(&mut log));
        let summary = log.lines().find_map(|line| line.strip_prefix("SUMMARY: ")).or(log.lines().last());
        let summary = summary.map_or(status, str::to_owned);
        // A sanitizer blames the innermost frame, which is often one of our accessors.
        match log.split_whitespace().find(|word| word.starts_with(KERNEL_NAME)) {
            Some(place) if !summary.contains(KERNEL_NAME) => {
                DeviceError::Fault(format!("{summary}, from {place}"))
            }
            _ => DeviceError::Fault(summary),
        }
    }

    fn address(reply: &[u8]) -> Result<u64, DeviceError> {
        bytemuck::try_pod_read_unaligned(reply)
            .map_err(|_| DeviceError::Fault("the emulator's reply is malformed".into()))
    }
}

impl Lane for Process {
    fn reserve(&mut self, slot: usize, bytes: usize) -> Result<u64, DeviceError> {
        Self::address(&self.request(Operation::Reserve, slot, bytes, &[])?)
    }

    fn upload(&mut self, slot: usize, bytes: &[u8]) -> Result<u64, DeviceError> {
        Self::address(&self.request(Operation::Upload, slot, bytes.len(), bytes)?)
    }

    fn launch(&mut self, kernel: Kernel, blocks: usize, params: &Params) -> Result<(), DeviceError> {
        self.request(Operation::Launch, kernel as usize, blocks, bytes_of(params)).map(drop)
    }

    fn download(&mut self, wanted: &[(usize, usize)]) -> Result<Vec<Buffer>, DeviceError> {
        let download = |(slot, bytes): &(usize, usize)| self.request(Operation::Download, *slot, *bytes, &[]);
        wanted.iter().map(download).map(|bytes| bytes.map(Buffer::from_slice_ref)).collect()
    }

    fn take_kernel_time(&mut self) -> Result<Option<Duration>, DeviceError> {
        Ok(None)
    }
}
