//! A suite for each UDF or file, with a case for each path, and for each scenario on each path.

use quick_junit::{NonSuccessKind, SerializeError, TestCase, TestCaseStatus, TestSuite};

use crate::output::printable;
use crate::report::Report;
use crate::scenarios::{End, Run, Scenarios};
use crate::speed_report::{Speed, SpeedReport};
use crate::status::Status;

/// XML has no way to write these two.
fn xml_text(text: &str) -> String {
    printable(text).replace('\u{FFFE}', "<U+FFFE>").replace('\u{FFFF}', "<U+FFFF>")
}

/// With no status, it is skipped.
fn case(name: &str, status: Option<Status>, message: &str, details: &str) -> TestCase {
    let mut end = match status {
        None => TestCaseStatus::skipped(),
        Some(Status::Success) => TestCaseStatus::success(),
        Some(Status::Differs) => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Some(Status::BadInput | Status::CannotRun) => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    end.set_message(xml_text(message)).set_type(status.map_or("not run", Status::word));
    if status.is_some() {
        end.set_description(xml_text(details));
    }
    TestCase::new(xml_text(name), end)
}

fn scenario_case(scenarios: &Scenarios, run: &Run) -> TestCase {
    let (message, rows) = match &run.end {
        End::Passed => Default::default(),
        End::NotRun(_, why) => (why.clone(), None),
        End::Failed(failure) => {
            (scenarios.message_of(failure), failure.rows.as_ref().map(|rows| rows.to_text(false)))
        }
    };
    let name = format!("{}{}", run.title(), run.path.map(|path| format!(" on {path}")).unwrap_or_default());
    case(&name, scenarios.status_of(run), &message, &format!("{message}\n{}", rows.unwrap_or_default()))
}

fn cases(report: &Report, text: &str) -> Vec<TestCase> {
    let paths =
        report.function_lines().into_iter().map(|line| case(line.path, line.status, &line.detail, text));
    let runs = report.scenarios.iter().flat_map(|all| all.runs.iter().map(|run| scenario_case(all, run)));
    let of_no_path = report.error.as_ref().map(|error| (Status::from(error), error.to_string()));
    let of_no_path =
        of_no_path.or(report.lacks_conversion().then(|| (Status::CannotRun, "no conversion ran".into())));
    paths
        .chain(runs)
        .chain(of_no_path.map(|(status, why)| case("verdict", Some(status), &why, &why)))
        .collect()
}

fn suite(speed: &Speed) -> TestSuite {
    let (report, name) = (&speed.report, xml_text(&speed.report.name));
    let text = std::iter::once(report.to_string()).chain(report.errors()).collect::<Vec<_>>().join("\n");
    let mut suite = TestSuite::new(&name);
    for mut case in cases(report, &text) {
        case.set_classname(&name);
        suite.add_test_case(case);
    }
    for (kind, rate) in speed.rates() {
        suite.add_property((format!("{kind}.rows_per_s"), format!("{rate:.0}")));
    }
    suite.set_system_out(xml_text(&report.coverage_lines().join("\n")));
    suite
}

pub fn xml(results: &SpeedReport) -> Result<String, SerializeError> {
    let mut report = quick_junit::Report::new("udftwin");
    report.add_test_suites(results.udfs.iter().map(suite));
    report.to_string()
}
