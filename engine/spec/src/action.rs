//! What the steps about tables say. Those that start `spark format:` are worded as in sysgears'
//! scala-spark-test-utils, so that its users keep their files.

use std::sync::LazyLock;

use arrow::array::RecordBatch;
use regex::{Captures, Regex};
use udftwin_values::{Type, Value, show_cell};

use crate::Records;
use crate::gherkin::{Problem, Step};
use crate::read::{BACKGROUND_STEPS, ROWS_STEP, SIGNATURE_STEP, check_format, is_about_rows, tolerance_of};
use crate::table::{Defaults, Layout};

const ENDINGS: [&str; 5] = [
    "",
    " with defaults \"age INT\"",
    " as \"com.example.User\"",
    " with defaults \"age\" as \"User\"",
    " with defaults as \"User\"",
];
const QUERY_STEPS: [&str; 2] = [
    "the query \"SQL\" is written to format \"F\" table \"T\"",
    "the query is written to format \"F\" table \"T\":",
];
/// The nearest step shows well before this, and the search is quadratic.
const COMPARED_CHARS: usize = 200;

/// In a pattern, `QUOTED` is Cucumber's string, and `LOOSE` also has unescaped quotes inside it.
fn pattern(text: &str) -> Regex {
    let text = text
        .replace(' ', r"\s+")
        .replace("QUOTED", r#""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"#)
        .replace("LOOSE", r#"".*?"|'.*?'"#);
    Regex::new(&format!(r"(?s)^{text}\s*:?$")).expect("the patterns are valid")
}

static DATA: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        "spark format: (?<format>QUOTED) for table: (?<table>QUOTED) (?<verb>has|wrote) data\
         (?<defaults> with defaults(?: (?<list>LOOSE))?)?(?: as (?<record>QUOTED))?(?<ordered> in order)?",
    )
});
static QUERY: LazyLock<Regex> = LazyLock::new(|| {
    pattern("the query(?: (?<sql>LOOSE))? is written to format:? (?<format>QUOTED) table:? (?<table>QUOTED)")
});
static QUOTED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#""[^"]*"|\{\w*\}"#).expect("the pattern is valid"));

#[derive(Clone, Debug)]
pub enum Action {
    Give {
        format: String,
        table: String,
        rows: RecordBatch,
    },
    Query {
        format: String,
        table: String,
        sql: String,
    },
    Expect(Expectation),
    /// Relative, on the floats of the expectations after it.
    Tolerance(f64),
    /// The version of the format, which is one that this crate reads.
    Version,
}

#[derive(Clone, Debug)]
pub struct Expectation {
    pub format: String,
    pub table: String,
    pub rows: RecordBatch,
    /// The line of each row.
    pub lines: Vec<usize>,
    /// Whether the rows are those that were written, and not all that the table has.
    pub written: bool,
    pub ordered: bool,
}

fn unquoted(found: &Captures, name: &str) -> Option<String> {
    let quoted = found.name(name)?.as_str();
    let quote = &quoted[..1];
    Some(quoted[1..quoted.len() - 1].replace(&format!("\\{quote}"), quote))
}

impl Step {
    /// None if this is no step about tables.
    pub fn action(&self, records: &Records) -> Option<Result<Action, Problem>> {
        if let Some(found) = DATA.captures(&self.text) {
            return Some(self.data(&found, records));
        }
        let action = match QUERY.captures(&self.text) {
            Some(found) => self.query(&found),
            None => tolerance_of(self)
                .map(|tolerance| tolerance.map(Action::Tolerance))
                .or_else(|| Some(check_format(self)?.map(|()| Action::Version)))?,
        };
        Some(self.table.first().map_or(action, |row| Err((row.line, "the step above takes no table".into()))))
    }

    pub(crate) fn is_about_tables(&self) -> bool {
        DATA.is_match(&self.text) || QUERY.is_match(&self.text) || tolerance_of(self).is_some()
    }

    fn data(&self, found: &Captures, records: &Records) -> Result<Action, Problem> {
        let here = |why: String| (self.line, why);
        if self.table.is_empty() || self.doc_string.is_some() {
            return Err(here("this step takes a table: a header, and any number of rows".into()));
        }
        let [format, table] = ["format", "table"].map(|name| unquoted(found, name).unwrap_or_default());
        let record = unquoted(found, "record").map(|name| records.find(&name)).transpose().map_err(here)?;
        let defaults = match unquoted(found, "list") {
            Some(list) => Defaults::Listed(list),
            None if found.name("defaults").is_some() => Defaults::AllMissing,
            None => Defaults::None,
        };
        let rows = Layout::new(&self.table[0], record, &defaults, self.line)?.read(&self.table[1..])?;
        let (written, ordered) = (&found["verb"] == "wrote", found.name("ordered").is_some());
        if !written && !self.is_then {
            return Ok(Action::Give { format, table, rows });
        }
        let lines = self.table[1..].iter().map(|row| row.line).collect();
        Ok(Action::Expect(Expectation { format, table, rows, lines, written, ordered }))
    }

    fn query(&self, found: &Captures) -> Result<Action, Problem> {
        let [format, table] = ["format", "table"].map(|name| unquoted(found, name).unwrap_or_default());
        let sql = unquoted(found, "sql").xor(self.doc_string.clone());
        let why = "give the query once: in quotes after `the query`, or as a doc string under the step";
        Ok(Action::Query { format, table, sql: sql.ok_or((self.line, why.into()))? })
    }

    /// Names the nearest step among this crate's and `others`.
    pub fn unknown(&self, others: &[String]) -> Problem {
        if is_about_rows(self) {
            return (self.line, format!("this step needs a Background with `Given {SIGNATURE_STEP}`"));
        }
        let data = |(verb, ending)| format!("spark format: \"F\" for table: \"T\" {verb} data{ending}:");
        let endings = |verb| ENDINGS.into_iter().chain([" in order"]).map(move |ending| (verb, ending));
        let known = ["has", "wrote"].into_iter().flat_map(endings).map(data);
        let plain = QUERY_STEPS.into_iter().chain(BACKGROUND_STEPS).chain([ROWS_STEP]).map(String::from);
        let shape =
            |text: &str| QUOTED.replace_all(text, "\"\"").chars().take(COMPARED_CHARS).collect::<String>();
        let own = shape(&self.text);
        let nearest = known.chain(plain).chain(others.iter().cloned());
        let nearest =
            nearest.min_by_key(|known| strsim::levenshtein(&own, &shape(known))).unwrap_or_default();
        // One of the invisible characters is often the cause.
        let shown = show_cell(
            &Value::text(self.text.chars().take(COMPARED_CHARS).collect::<String>()),
            &Type::String,
        );
        let shown = shown[1..shown.len() - 1].replace("\"\"", "\"");
        (self.line, format!("unknown step `{shown}`; the nearest is `{nearest}`"))
    }
}
