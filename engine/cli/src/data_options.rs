//! The options that say how to read the file of `--data` or `--sample`.

use std::path::Path;

use udftwin_data::{DataFile, Quotes, ReadOptions};
use udftwin_host::Result;
use udftwin_project::Udf;
use udftwin_values::Spelling;

use crate::output::Progress;
use crate::session::Session;

/// The command has a group `file` with the option that names the file.
#[derive(Clone, Default, clap::Args)]
#[group(requires = "file")]
#[command(next_help_heading = "Reading the file")]
pub struct DataOptions {
    /// Take an argument from a column of another name. Repeatable
    #[arg(long, value_name = "ARGUMENT=COLUMN", value_parser = mapping)]
    column: Vec<(String, String)>,
    /// What parts the cells of a CSV file [default: , ; tab or |, as the header shows]
    #[arg(long, value_name = "CHARACTER", value_parser = separator)]
    separator: Option<u8>,
    /// How it writes a quote inside quotes [default: the first that fits]
    #[arg(long, value_name = "doubled|backslash|none")]
    quotes: Option<Quotes>,
    /// What it writes for null [default: an empty cell]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    null: Option<String>,
    /// What 01/02/2024 starts with [default: as the other dates show]
    #[arg(long, value_name = "ORDER", value_parser = ["dmy", "mdy"])]
    date_order: Option<String>,
    /// What parts the fraction of a number [default: as the other numbers show]
    #[arg(long, value_name = "MARK", value_parser = ["point", "comma"])]
    decimal_mark: Option<String>,
}

fn mapping(text: &str) -> Result<(String, String), &'static str> {
    let (argument, column) =
        text.split_once('=').ok_or("expected ARGUMENT=COLUMN, such as 'text=Post body'")?;
    Ok((argument.trim().into(), column.trim().into()))
}

fn separator(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        [byte] if !b"\"\r\n".contains(byte) => Ok(*byte),
        _ => Err("expected one ASCII character, or `tab`"),
    }
}

impl DataOptions {
    /// A time with no zone is in the UDF's own, as its Spark session would read it.
    pub fn open(&self, session: &Session, file: Option<&Path>, udf: &Udf) -> Result<Option<DataFile>> {
        let Some(file) = &file.map(|file| session.project.resolve(file)) else { return Ok(None) };
        let progress = Progress::new();
        progress.show(&format!("{}: reading {}", udf.name, file.display()));
        let zone = udf.config.original.as_ref().map_or("UTC", |original| &original.timezone);
        let spelling = Spelling {
            day_first: self.date_order.as_ref().map(|order| order == "dmy"),
            decimal_comma: self.decimal_mark.as_ref().map(|mark| mark == "comma"),
            zone: zone.parse().ok(),
        };
        let (columns, null) = (self.column.clone(), self.null.clone());
        let options = ReadOptions { columns, separator: self.separator, quotes: self.quotes, null, spelling };
        DataFile::open(file, &udf.config.args, &options).map(Some)
    }
}
