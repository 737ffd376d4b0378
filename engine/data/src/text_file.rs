//! The bytes of a CSV or JSON file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use udftwin_host::{Error, Result};

pub(crate) const MAX_ROW_BYTES: u64 = 64 << 20;
pub(crate) const ROW_TOO_LONG: &str = "this row is over 64 MiB, which is the limit";
pub(crate) const NOT_UTF8: &str = "this is not UTF-8 text; save it as UTF-8";

/// From the byte at `start`, which counts within the text if the file is a `.gz`.
pub(crate) fn open(file: &Path, start: u64) -> Result<impl BufRead + use<>> {
    let handle = File::open(file).map_err(Error::io(file))?;
    let is_packed = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
    let bytes: Box<dyn Read> =
        if is_packed { Box::new(MultiGzDecoder::new(handle)) } else { Box::new(handle) };
    let mut bytes = BufReader::with_capacity(1 << 16, bytes);
    io::copy(&mut bytes.by_ref().take(start), &mut io::sink()).map_err(Error::io(file))?;
    Ok(bytes)
}

/// An error on the line of the byte at `offset`. Lines are counted only now, since most files need none.
pub(crate) fn error_at(file: &Path, offset: u64, message: impl ToString) -> Error {
    let line = open(file, 0).ok().map(|bytes| {
        let count = |[feeds, returns]: [usize; 2], byte| {
            [feeds + usize::from(byte == b'\n'), returns + usize::from(byte == b'\r')]
        };
        let [feeds, returns] = bytes.take(offset).bytes().map_while(io::Result::ok).fold([0; 2], count);
        1 + if feeds > 0 { feeds } else { returns }
    });
    Error::Invalid { file: file.into(), line, message: message.to_string() }
}
