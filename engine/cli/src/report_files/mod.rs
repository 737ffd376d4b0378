//! `--junit` and `--html`.

mod charts;
mod junit;
mod page;
mod source;

use std::path::PathBuf;

use udftwin_host::{Error, Result, write_atomically};

use crate::report::Report;
use crate::session::Session;
use crate::speed_report::{Speed, SpeedReport};
use crate::status::Status;

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct ReportFiles {
    /// Also write the verdicts as JUnit XML, for a CI server
    #[arg(long, value_name = "FILE", value_parser = report_file)]
    junit: Option<PathBuf>,
    /// Also write one page with the verdicts, the differences, the original's coverage and each path's speed
    #[arg(long, value_name = "FILE", value_parser = report_file)]
    pub html: Option<PathBuf>,
}

/// With its own name left out, the option would take the spec after it, and write over that.
fn report_file(name: &str) -> Result<PathBuf, &'static str> {
    if name.ends_with(".feature") {
        Err("this is a spec; name the report to write first")
    } else {
        Ok(name.into())
    }
}

impl ReportFiles {
    /// An error is written too, so that no earlier run's pass stays in its place.
    pub fn finish(&self, session: &Session, ended: Result<SpeedReport>) -> Result<SpeedReport> {
        match &ended {
            Ok(results) => self.write(session, results)?,
            Err(error) => {
                let copy =
                    if Status::from(error) == Status::CannotRun { Error::Unavailable } else { Error::Usage };
                let report = Report::of_error("udftwin", copy(error.to_string()));
                self.write(session, &SpeedReport { threads: 1, udfs: vec![Speed::unmeasured(report)] })?;
            }
        }
        ended
    }

    fn write(&self, session: &Session, results: &SpeedReport) -> Result<()> {
        if let Some(file) = self.junit.as_ref().map(|file| session.project.resolve(file)) {
            write_atomically(&file, junit::xml(results).map_err(|error| Error::in_file(&file, error))?)?;
        }
        if let Some(file) = self.html.as_ref().map(|file| session.project.resolve(file)) {
            write_atomically(&file, page::page(session, results).into_string())?;
        }
        Ok(())
    }
}
