//! One page that needs no other file, and runs no script. `maud` escapes all that goes into it.

use maud::{DOCTYPE, Html, html};
use udftwin_scenario::{Cell, Grid};

use super::{charts, source};
use crate::matrix::Matrix;
use crate::output::{Progress, printable};
use crate::report::{Report, left_out_grid};
use crate::session::Session;
use crate::speed_report::{Speed, SpeedReport};
use crate::status::Status;
use crate::target::Target;

fn badge(word: &str, status: Option<Status>) -> Html {
    let class = match status {
        Some(Status::Success) => "good",
        Some(Status::Differs | Status::BadInput) => "bad",
        Some(Status::CannotRun) => "open",
        None => "idle",
    };
    html! { @if !word.is_empty() { span.badge.(class) { (word) } } }
}

fn verdict(status: Status) -> Html {
    badge(status.word(), Some(status))
}

fn grid(Grid { header, rows }: &Grid) -> Html {
    html! {
        div.scroll { table.grid {
            tr { @for name in header { th scope="col" { (printable(name)) } } }
            @for row in rows {
                tr { @for Cell { text, differs } in row { td.differs[*differs] { (printable(text)) } } }
            }
        } }
    }
}

fn overview(matrix: &Matrix) -> Html {
    html! {
        div.scroll { table.matrix {
            tr { th scope="col" { "UDF or file" } th scope="col" { "verdict" } @for path in &matrix.paths { th scope="col" { (path) } } }
            @for (at, row) in matrix.rows.iter().enumerate() {
                tr {
                    th scope="row" { a href={ "#part-" (at) } { (row.name) } }
                    td { (verdict(row.status)) }
                    @for (word, status) in &row.cells { td { (badge(word, *status)) } }
                }
            }
        } }
    }
}

fn differences(report: &Report) -> Html {
    let groups = report.signature.iter().flat_map(|signature| report.differences.shown(signature));
    let (groups, failures): (Vec<_>, Vec<_>) =
        (groups.collect(), report.scenarios.iter().flat_map(|all| all.failures()).collect());
    html! {
        @if !groups.is_empty() || !failures.is_empty() { h3 { "Differences" } }
        @for group in &groups {
            p { (printable(&group.heading)) }
            (grid(&group.rows))
            pre { (printable(&group.replays.join("\n"))) }
        }
        @if let Some(remark) = report.differences.remark() { p { (remark) } }
        @for failure in &failures {
            h4 { (failure.heading) }
            p { (failure.message) }
            @if let Some(rows) = failure.rows { (grid(rows)) }
        }
        @if let Some(signature) = report.signature.as_ref().filter(|_| !report.left_out.is_empty()) {
            h3 { "The first rows left out" }
            (grid(&left_out_grid(&report.left_out, signature)))
        }
    }
}

fn section(session: &Session, speed: &Speed, threads: usize) -> Html {
    let report = &speed.report;
    let target = |spec_file| Target::with_spec(session.project.udf(&report.name).ok()?, spec_file).ok();
    html! {
        h2 { (printable(&report.name)) " " (verdict(report.status())) }
        @if let Some(signature) = &report.signature { p { code { (printable(&signature.to_string())) } } }
        @if report.lacks_conversion() { p { "No conversion ran." } }
        @for error in report.errors() { pre.error { (printable(&error)) } }
        @let covered = report.coverage_lines();
        @if !covered.is_empty() {
            h3 { "What the verdict covers" }
            ul { @for line in &covered { li { (line) } } }
        }
        table.paths { @for line in report.path_lines() {
            tr { th scope="row" { (line.path) } td { (badge(line.word(), line.status)) } td { (printable(&line.detail)) } }
        } }
        (differences(report))
        @if let Some(target) = report.spec_file.as_deref().and_then(target) {
            (charts::throughput(speed, threads))
            (source::original(session, &target))
        }
    }
}

pub fn page(session: &Session, results: &SpeedReport) -> Html {
    let (matrix, progress) = (Matrix::of(results.udfs.iter().map(|speed| &speed.report)), Progress::new());
    progress.start_bar("Writing the page", results.udfs.len());
    let part = |at: usize, speed| {
        progress.advance_to(at);
        section(session, speed, results.threads)
    };
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "udftwin: " (results.status().word()) }
                style { (Html::from_already_escaped_const(include_str!("page.css"))) }
            }
            body {
                header {
                    h1 { "udftwin " (verdict(results.status())) }
                    p.note { (matrix.summary()) ". A verdict of equal covers the rows that ran: it is evidence, and no proof." }
                    @if matrix.rows.len() > 1 { (overview(&matrix)) }
                    (charts::gains(results))
                }
                @for (at, speed) in results.udfs.iter().enumerate() { section id={ "part-" (at) } { (part(at, speed)) } }
                footer.note { "udftwin " (env!("CARGO_PKG_VERSION")) }
            }
        }
    }
}
