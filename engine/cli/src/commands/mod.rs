pub mod bench;
pub mod convert;
pub mod doctor;
pub mod generate;
pub mod gpu_check;
pub mod port;
pub mod scan;
pub mod skeleton;
pub mod sql;
pub mod verify;
pub mod worker;

/// Parses a count of rows or threads, which may be written `1_000_000` or `1,000,000`.
fn positive(text: &str) -> Result<usize, String> {
    text.replace(['_', ','], "")
        .parse()
        .ok()
        .filter(|count| *count > 0)
        .ok_or("expected a whole number above 0".into())
}
