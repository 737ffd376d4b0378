use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use udftwin_host::{Error, Result, read_text};
use udftwin_values::{Columns, Signature, Type, Value, parse_expected, parse_typed};

use crate::case::{Size, cases_of};
use crate::gherkin::{self, Block, Problem, Step};
use crate::grid::TableRow;
use crate::refresh::rows_tag;
use crate::write::header_of;
use crate::{Example, FORMAT, GENERATED, Recording, Scenario, Spec, Tags};

/// The steps of the background. Each `{}` stands for a value.
pub(crate) const FORMAT_STEP: &str = "spec format {}";
pub(crate) const SIGNATURE_STEP: &str = "a function of \"{}\" that returns \"{}\"";
pub(crate) const RECORDING_STEP: &str =
    "outcomes from JDK {} and Spark {}, in time zone {} and locale {}, with ANSI mode {}";
pub(crate) const ORIGINAL_STEP: &str = "rows from seed {}, for the original with hash {}";
pub(crate) const DOMAIN_STEP: &str = "rows within the domain {}";
pub(crate) const ZONE_STEP: &str = "outcomes that depend on the time zone";
pub(crate) const LOCALE_STEP: &str = "outcomes that depend on the locale";
pub(crate) const TOLERANCE_STEP: &str = "a relative tolerance of {}";
pub(crate) const BACKGROUND_STEPS: [&str; 8] = [
    FORMAT_STEP,
    SIGNATURE_STEP,
    RECORDING_STEP,
    ORIGINAL_STEP,
    DOMAIN_STEP,
    ZONE_STEP,
    LOCALE_STEP,
    TOLERANCE_STEP,
];
pub(crate) const ROWS_STEP: &str = "each row has its outcome:";

impl Spec {
    pub fn read(file: &Path) -> Result<Self> {
        Self::read_tagged(file, &Tags::default())
    }

    /// With only the scenarios that `tags` select, which may be none. Such a spec is not for writing back.
    pub fn read_tagged(file: &Path, tags: &Tags) -> Result<Self> {
        parse(&read_text(file)?, tags).map_err(|(line, message)| Error::at_line(file, line, message))
    }

    /// `file` is only named in messages.
    pub fn parse(file: &Path, text: &str) -> Result<Self> {
        parse(text, &Tags::default()).map_err(|(line, message)| Error::at_line(file, line, message))
    }
}

fn parse(text: &str, tags: &Tags) -> Result<Spec, Problem> {
    let blocks = gherkin::parse(text)?;
    if let Some(line) = blocks.iter().find_map(|block| block.rule) {
        return Err((line, "a function's spec takes no `Rule:`, since `gen` reorders its scenarios".into()));
    }
    let Some((background @ Block { name: None, .. }, scenarios)) = blocks.split_first() else {
        let line = blocks.first().map_or(1, |block| block.line);
        return Err((line, format!("expected a `Background:` with the step `Given {SIGNATURE_STEP}`")));
    };
    let (mut spec, size) = (read_background(background)?, &mut Size::default());
    for block in scenarios {
        let name = block.name.ok_or((block.line, "a spec has one Background".to_owned()))?;
        let mut cases = cases_of(block, size)?;
        let is_about_tables = check_steps(block.line, &cases[0].steps)?;
        cases.retain(|case| tags.select(&case.tags));
        let mut examples = Vec::new();
        for step in cases.iter().flat_map(|case| &case.steps).filter(|_| !is_about_tables) {
            read_table(step, &spec.signature, &mut examples)?;
        }
        let hand_written = (is_about_tables || !block.tags.contains(&GENERATED))
            .then(|| text[block.span.clone()].trim_end().to_owned());
        let edited =
            hand_written.is_none() && !block.tags.contains(&rows_tag(&spec.signature, &examples).as_str());
        if !cases.is_empty() {
            spec.scenarios.push(Scenario { name: name.to_owned(), examples, hand_written, edited });
        }
    }
    if !scenarios.iter().flat_map(|block| &block.steps).any(|step| is_about_rows(step)) {
        let message = "this spec has no scenario with rows of the function, so it would prove nothing";
        return Err((background.line, message.into()));
    }
    Ok(spec)
}

pub(crate) fn is_about_rows(step: &Step) -> bool {
    step.text.trim_end_matches(':') == ROWS_STEP.trim_end_matches(':')
}

/// Whether the scenario is about tables, and not about the function's rows.
fn check_steps(line: usize, steps: &[Arc<Step>]) -> Result<bool, Problem> {
    let (rows, others): (Vec<_>, Vec<_>) = steps.iter().partition(|step| is_about_rows(step));
    if let Some(unknown) = others.iter().find(|step| !step.is_about_tables()) {
        return Err(unknown.unknown(&[]));
    }
    match others.first() {
        Some(step) if !rows.is_empty() => {
            Err((step.line, format!("this step cannot share a scenario with `{ROWS_STEP}`")))
        }
        None if rows.iter().all(|step| step.table.len() < 2) => {
            Err((line, format!("this scenario checks nothing; add `Then {ROWS_STEP}` and a table")))
        }
        other => Ok(other.is_some()),
    }
}

/// None if the step is another.
pub(crate) fn check_format(step: &Step) -> Option<Result<(), Problem>> {
    let [format] = capture(FORMAT_STEP, &step.text)?;
    Some(value(step, format).and_then(|format: u32| match format {
        ..=FORMAT => Ok(()),
        _ => Err((step.line, format!("this udftwin reads specs up to format {FORMAT}; upgrade it"))),
    }))
}

/// None if the step is another.
pub(crate) fn tolerance_of(step: &Step) -> Option<Result<f64, Problem>> {
    let [relative] = capture(TOLERANCE_STEP, &step.text)?;
    Some(value(step, relative).and_then(|relative| match relative {
        0.0..1.0 => Ok(relative),
        _ => Err((step.line, "a tolerance must be at least 0 and below 1".into())),
    }))
}

/// The text that stands for each `{}`, if the step fits the pattern.
pub(crate) fn capture<'a, const N: usize>(pattern: &str, step: &'a str) -> Option<[&'a str; N]> {
    let mut literals = pattern.split("{}").collect::<Vec<_>>().into_iter();
    let mut rest = step.strip_prefix(literals.next()?)?.strip_suffix(literals.next_back()?)?;
    let mut captured = Vec::new();
    for literal in literals {
        let (value, after) = rest.split_once(literal)?;
        captured.push(value);
        rest = after;
    }
    captured.push(rest);
    captured.try_into().ok()
}

fn value<T: FromStr<Err: ToString>>(step: &Step, text: &str) -> Result<T, Problem> {
    text.parse().map_err(|error: T::Err| (step.line, format!("in `{text}`: {}", error.to_string())))
}

fn read_background(background: &Block) -> Result<Spec, Problem> {
    let (mut signature, mut tolerance, mut recorded, mut original) = (None, None, None, None);
    let (mut domain, mut zone_matters, mut locale_matters) = (None, false, false);
    for step in &background.steps {
        let problem = |message: String| Err((step.line, message));
        let repeated = if let Some(row) = step.table.first() {
            return Err((row.line, "the Background takes no table; move it to a Scenario".into()));
        } else if let Some(checked) = check_format(step) {
            checked.map(|()| false)?
        } else if let Some([args, returns]) = capture(SIGNATURE_STEP, &step.text) {
            let (args, returns) = (value::<Columns>(step, args)?, value::<Type>(step, returns)?);
            signature.replace(Signature { args, returns }).is_some()
        } else if let Some([jdk, spark, timezone, locale, ansi]) = capture(RECORDING_STEP, &step.text) {
            recorded.replace(([jdk, spark, timezone, locale].map(String::from), value(step, ansi)?)).is_some()
        } else if let Some([seed, hash]) = capture(ORIGINAL_STEP, &step.text) {
            original.replace((value(step, seed)?, hash.to_owned())).is_some()
        } else if let Some([inputs]) = capture(DOMAIN_STEP, &step.text) {
            domain.replace(inputs.to_owned()).is_some()
        } else if step.text == ZONE_STEP {
            std::mem::replace(&mut zone_matters, true)
        } else if step.text == LOCALE_STEP {
            std::mem::replace(&mut locale_matters, true)
        } else if let Some(relative) = tolerance_of(step) {
            tolerance.replace(relative?).is_some()
        } else if step.is_about_tables() {
            return problem("the Background of a function's spec takes no step about tables".into());
        } else {
            return Err(step.unknown(&[]));
        };
        if repeated {
            return problem("this step is given twice; remove one".into());
        }
    }
    let missing = |step: &str| (background.line, format!("the Background lacks the step `And {step}`"));
    let recording = match (recorded, original) {
        (Some(([jdk, spark, timezone, locale], ansi)), Some((seed, original))) => Some(Recording {
            jdk,
            spark,
            timezone,
            locale,
            ansi,
            original,
            seed,
            domain,
            zone_matters,
            locale_matters,
        }),
        (None, None) => None,
        (None, _) => return Err(missing(RECORDING_STEP)),
        (_, None) => return Err(missing(ORIGINAL_STEP)),
    };
    Ok(Spec {
        signature: signature.ok_or_else(|| missing(SIGNATURE_STEP))?,
        recording,
        tolerance,
        scenarios: Vec::new(),
    })
}

fn read_table(step: &Step, signature: &Signature, examples: &mut Vec<Example>) -> Result<(), Problem> {
    let Some((header, rows)) = step.table.split_first() else { return Ok(()) };
    let mut names: Vec<_> = signature.args.0.iter().map(|column| column.name.clone()).collect();
    names.push(header_of("outcome", signature));
    let position =
        |name: &String| header.cells.iter().position(|cell| cell.to_lowercase() == name.to_lowercase());
    names.extend(Some(header_of("why", signature)).filter(|why| position(why).is_some()));
    let positions: Vec<_> = names.iter().filter_map(position).collect();
    if positions.len() != names.len() || header.cells.len() != names.len() {
        return Err((header.line, format!("expected the header `| {} |`, in any order", names.join(" | "))));
    }
    for row @ TableRow { line, cells } in rows {
        row.check_width(names.len())?;
        let in_column =
            |at: usize, problem: String| (*line, format!("in the column `{}`: {problem}", names[at]));
        let argument = |(at, ty): (usize, &Type)| match parse_typed(&cells[positions[at]], ty) {
            Ok(value) if value.has_repeated_key() => {
                Err(in_column(at, "a map has the same key twice".into()))
            }
            parsed => parsed.map_err(|error| in_column(at, error.to_string())),
        };
        let args: Vec<Value> = signature.args.types().enumerate().map(argument).collect::<Result<_, _>>()?;
        let outcome = parse_expected(&cells[positions[args.len()]], &signature.returns)
            .map_err(|error| in_column(args.len(), error.to_string()))?;
        let why = positions.get(args.len() + 1).map(|at| cells[*at].clone()).unwrap_or_default();
        examples.push(Example { args, outcome, why, line: *line });
    }
    Ok(())
}
