//! The verdicts of a run at a glance: a row for each UDF or file, and a column for each path.

use udftwin_paths::PathKind;

use crate::output::printable;
use crate::report::Report;
use crate::status::Status;

pub struct Matrix {
    pub paths: Vec<&'static str>,
    pub rows: Vec<MatrixRow>,
}

pub struct MatrixRow {
    pub name: String,
    pub status: Status,
    /// A word for each path, and the status that it stands for, if any.
    pub cells: Vec<(&'static str, Option<Status>)>,
}

impl Matrix {
    pub fn of<'a>(reports: impl Iterator<Item = &'a Report>) -> Self {
        let lines: Vec<_> = reports.map(|report| (report, report.path_lines())).collect();
        let mut paths: Vec<_> = lines.iter().flat_map(|(_, lines)| lines).map(|line| line.path).collect();
        paths.sort_by_key(|path| (path.parse::<PathKind>().is_err(), path.parse::<PathKind>().ok()));
        paths.dedup();
        let rows = lines.iter().map(|(report, lines)| {
            let cell = |path: &&str| {
                let worst = lines.iter().filter(|line| line.path == *path).max_by_key(|line| line.status);
                worst.map_or(("", None), |line| (line.status.map_or("not run", Status::word), line.status))
            };
            MatrixRow {
                name: printable(&report.name),
                status: report.status(),
                cells: paths.iter().map(cell).collect(),
            }
        });
        Self { rows: rows.collect(), paths }
    }

    pub fn summary(&self) -> String {
        let equal = self.rows.iter().filter(|row| row.status == Status::Success).count();
        format!("{equal} of {} equal", self.rows.len())
    }

    pub fn to_text(&self, colour: bool) -> String {
        let cell = |(word, status): &(&str, Option<Status>)| {
            let cell = comfy_table::Cell::new(word);
            match status {
                Some(status) => cell.fg(comfy_table::Color::AnsiValue(status.colour() as u8)),
                None => cell,
            }
        };
        let row = |row: &MatrixRow| {
            let verdict = cell(&(row.status.word(), Some(row.status)));
            [(&row.name).into(), verdict].into_iter().chain(row.cells.iter().map(cell)).collect::<Vec<_>>()
        };
        let header = ["UDF or file", "verdict"].iter().chain(&self.paths);
        let mut table = udftwin_scenario::markdown_table(colour);
        format!("{}\n\n{}", table.set_header(header).add_rows(self.rows.iter().map(row)), self.summary())
    }
}
