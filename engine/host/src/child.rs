//! A child process joined to its parent by a socket pair on its standard input. Nothing listens on an
//! address, and nothing that the child prints can be taken for a message.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::parent_id;
use std::process::{self, Command};
use std::time::Duration;

/// Carries frames: a little-endian 64-bit length, then that many bytes.
#[derive(Debug)]
pub struct Channel(UnixStream);

impl Channel {
    /// The child's end.
    pub fn from_stdin() -> io::Result<Self> {
        Ok(Self(io::stdin().as_fd().try_clone_to_owned()?.into()))
    }

    pub fn send(&mut self, frame: &[u8]) -> io::Result<()> {
        self.0.write_all(&(frame.len() as u64).to_le_bytes())?;
        self.0.write_all(frame)
    }

    pub fn receive(&mut self) -> io::Result<Vec<u8>> {
        self.receive_while(Duration::from_secs(3600), || true)
    }

    /// Waits for a frame, asking `keep_waiting` after each silent `interval`. Giving up is `TimedOut`.
    pub fn receive_while(
        &mut self,
        interval: Duration,
        mut keep_waiting: impl FnMut() -> bool,
    ) -> io::Result<Vec<u8>> {
        let mut length = [0; 8];
        self.0.set_read_timeout(Some(interval))?;
        while let Err(error) = self.0.read_exact(&mut length[..1]) {
            match error.kind() {
                io::ErrorKind::WouldBlock if keep_waiting() => {}
                io::ErrorKind::WouldBlock => return Err(io::ErrorKind::TimedOut.into()),
                _ => return Err(error),
            }
        }
        self.0.set_read_timeout(None)?;
        self.0.read_exact(&mut length[1..])?;
        let length = u64::from_le_bytes(length);
        let mut frame = Vec::new();
        frame.try_reserve_exact(length as usize)?;
        if (&self.0).take(length).read_to_end(&mut frame)? as u64 != length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(frame)
    }
}

/// A running child, killed when dropped.
#[derive(Debug)]
pub struct Child {
    process: process::Child,
    pub channel: Channel,
}

impl Child {
    /// Takes the command by value: it holds the child's end, which must close for a death to be seen.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        let process = command.stdin(OwnedFd::from(theirs)).spawn()?;
        Ok(Self { process, channel: Channel(ours) })
    }

    /// Ends the child and says how it ended.
    pub fn finish(&mut self) -> String {
        // Killing a process that is already dying leaves its own status in place.
        let _ = self.process.kill();
        self.process.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.finish();
    }
}

/// Ends this process once its parent is gone, so that an endless loop in user code is never left behind.
pub fn exit_with_parent() {
    let parent = parent_id();
    std::thread::spawn(move || {
        while parent_id() == parent {
            std::thread::sleep(Duration::from_millis(500));
        }
        process::exit(1);
    });
}

/// How long user code may spend on one row: `UDFTWIN_ROW_TIMEOUT` seconds, or 5.
pub fn row_timeout() -> Duration {
    let seconds = std::env::var("UDFTWIN_ROW_TIMEOUT").ok().and_then(|seconds| seconds.parse().ok());
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).unwrap_or(Duration::from_secs(5))
}
