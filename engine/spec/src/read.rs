use std::path::Path;
use std::str::FromStr;

use udftwin_host::{Error, Result, read_text};
use udftwin_values::{Columns, Signature, Type, Value, parse_cell, parse_expected, show_cell};

use crate::gherkin::{self, Block, Problem, Step, TableRow};
use crate::refresh::rows_tag;
use crate::write::header_of;
use crate::{Example, FORMAT, GENERATED, ROWS_STEP, Recording, Scenario, Spec};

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

impl Spec {
    pub fn read(file: &Path) -> Result<Self> {
        Self::parse(file, &read_text(file)?)
    }

    /// `file` is only named in messages.
    pub fn parse(file: &Path, text: &str) -> Result<Self> {
        parse(text).map_err(|(line, message)| Error::at_line(file, line, message))
    }
}

fn parse(text: &str) -> Result<Spec, Problem> {
    let blocks = gherkin::parse(text)?;
    let Some((background @ Block { name: None, .. }, scenarios)) = blocks.split_first() else {
        let line = blocks.first().map_or(1, |block| block.line);
        return Err((line, format!("expected a `Background:` with the step `Given {SIGNATURE_STEP}`")));
    };
    let mut spec = read_background(background)?;
    for block in scenarios {
        let name = block.name.ok_or((block.line, "a spec has one Background".to_owned()))?;
        let mut examples = Vec::new();
        for step in &block.steps {
            if step.text.trim_end_matches(':') != ROWS_STEP.trim_end_matches(':') {
                return Err((
                    step.line,
                    format!("unknown step {}; a scenario takes `Then {ROWS_STEP}`", quoted(step)),
                ));
            }
            read_table(step, &spec.signature, &mut examples)?;
        }
        if examples.is_empty() {
            return Err((
                block.line,
                format!("this scenario checks nothing; add `Then {ROWS_STEP}` and a table"),
            ));
        }
        let hand_written =
            (!block.tags.contains(&GENERATED)).then(|| text[block.span.clone()].trim_end().to_owned());
        let edited =
            hand_written.is_none() && !block.tags.contains(&rows_tag(&spec.signature, &examples).as_str());
        spec.scenarios.push(Scenario { name: name.to_owned(), examples, hand_written, edited });
    }
    if spec.scenarios.is_empty() {
        return Err((background.line, "this spec has no scenario, so it would prove nothing".into()));
    }
    Ok(spec)
}

/// With invisible characters spelled out, since one of them is often the cause.
fn quoted(step: &Step) -> String {
    show_cell(&Value::text(step.text), &Type::String)
}

/// The text that stands for each `{}`, if the step fits the pattern.
fn capture<'a, const N: usize>(pattern: &str, step: &'a str) -> Option<[&'a str; N]> {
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
        } else if let Some([format]) = capture(FORMAT_STEP, step.text) {
            if value::<u32>(step, format)? > FORMAT {
                return problem(format!("this udftwin reads specs up to format {FORMAT}; upgrade it"));
            }
            false
        } else if let Some([args, returns]) = capture(SIGNATURE_STEP, step.text) {
            let (args, returns) = (value::<Columns>(step, args)?, value::<Type>(step, returns)?);
            signature.replace(Signature { args, returns }).is_some()
        } else if let Some([jdk, spark, timezone, locale, ansi]) = capture(RECORDING_STEP, step.text) {
            recorded.replace(([jdk, spark, timezone, locale].map(String::from), value(step, ansi)?)).is_some()
        } else if let Some([seed, hash]) = capture(ORIGINAL_STEP, step.text) {
            original.replace((value(step, seed)?, hash.to_owned())).is_some()
        } else if let Some([inputs]) = capture(DOMAIN_STEP, step.text) {
            domain.replace(inputs.to_owned()).is_some()
        } else if step.text == ZONE_STEP {
            std::mem::replace(&mut zone_matters, true)
        } else if step.text == LOCALE_STEP {
            std::mem::replace(&mut locale_matters, true)
        } else if let Some([relative]) = capture(TOLERANCE_STEP, step.text) {
            let relative: f64 = value(step, relative)?;
            if !(0.0..1.0).contains(&relative) {
                return problem("a tolerance must be at least 0 and below 1".into());
            }
            tolerance.replace(relative).is_some()
        } else {
            let known = [
                FORMAT_STEP,
                SIGNATURE_STEP,
                RECORDING_STEP,
                ORIGINAL_STEP,
                DOMAIN_STEP,
                ZONE_STEP,
                LOCALE_STEP,
                TOLERANCE_STEP,
            ];
            return problem(format!(
                "unknown step {}; the Background takes:\n    {}",
                quoted(step),
                known.join("\n    ")
            ));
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
    for TableRow { line, cells } in rows {
        if cells.len() != names.len() {
            let message = format!(
                "this row has {} cells for {} columns; write `\\|` for a `|` in a cell",
                cells.len(),
                names.len()
            );
            return Err((*line, message));
        }
        let in_column =
            |at: usize, problem: String| (*line, format!("in the column `{}`: {problem}", names[at]));
        let argument = |(at, ty): (usize, &Type)| match parse_cell(&cells[positions[at]], ty) {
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
