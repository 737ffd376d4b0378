pub mod bench;
pub mod convert;
pub mod doctor;
pub mod generate;
pub mod gpu_check;
pub mod pack;
pub mod port;
pub mod scan;
pub mod skeleton;
pub mod sql;
pub mod verify;
pub mod worker;

/// Parses a count of rows or threads, which may be written `1_000_000` or `1,000,000`.
fn count_of(text: &str) -> Result<usize, &'static str> {
    text.replace(['_', ','], "").parse().map_err(|_| "expected a whole number")
}

fn positive(text: &str) -> Result<usize, &'static str> {
    count_of(text).ok().filter(|count| *count > 0).ok_or("expected a whole number above 0")
}
