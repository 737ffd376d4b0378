use std::sync::atomic::{AtomicUsize, Ordering};

use udftwin_generate::*;
use udftwin_values::*;

/// Stands in for an original, with the outcome that a closure gives.
#[derive(Clone)]
struct Function<F> {
    signature: Signature,
    outcome: F,
}

impl<F: Fn(&Row) -> Outcome + Send + Sync> Path for Function<F> {
    fn signature(&self) -> &Signature {
        &self.signature
    }

    fn run(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        self.run_prefix(args)
    }

    fn run_prefix(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        let (batch, mut rows) = (args.plain(&self.signature.args)?, Vec::new());
        while rows.len() < args.rows
            && !matches!(rows.last(), Some(Outcome::Stopped(stop)) if stop.kind == StopKind::NoOutcome)
        {
            rows.push((self.outcome)(&row_of(&batch, rows.len())));
        }
        Ok(Outcomes::from_rows(&self.signature.returns, &rows))
    }
}

/// It shows nothing of its code, and has no mutants.
impl<F: Fn(&Row) -> Outcome + Clone + Send + Sync + 'static> Subject for Function<F> {
    fn signature(&self) -> &Signature {
        &self.signature
    }

    fn explore(&mut self, rows: &[Row], _: u64, _: &Attack) -> Result<Explored, PathError> {
        Ok(Explored {
            outcomes: rows.iter().map(&self.outcome).collect(),
            traces: vec![Trace::default(); rows.len()],
            sites: Vec::new(),
            differences: Vec::new(),
        })
    }

    fn restart(&mut self, _: &[Row], _: u64) -> Result<Vec<Mutant>, PathError> {
        Ok(Vec::new())
    }

    fn plain(&self, _: Surroundings) -> Result<Box<dyn Path>, PathError> {
        Ok(Box::new(self.clone()))
    }
}

fn groups(mut subject: impl Subject, hints: &Hints, seed: u64) -> Vec<Group> {
    let domain = &Domain::new(&subject.signature().args, &Constraints::new()).unwrap();
    let brief = Brief {
        hints,
        domain,
        recipes: None,
        sample: &[],
        written: &[],
        tolerance: None,
        seed,
        progress: &|_, _| {},
    };
    record(&mut subject, &brief).unwrap().groups
}

fn function<F: Fn(&Row) -> Outcome>(args: &str, outcome: F) -> Function<F> {
    Function { signature: Signature { args: args.parse().unwrap(), returns: Type::Int }, outcome }
}

/// Each row of a spec for one argument, as `title: cell`.
fn spec_lines(ty: &str, seed: u64) -> Vec<String> {
    let path = function(&format!("x {ty}"), |row| {
        Outcome::Value(if row[0] == Value::Null { Value::Null } else { Value::Int(1) })
    });
    let hints = Hints::new(vec!["magic".into()], vec![40.0], "Europe/Paris", "en-US");
    let groups = groups(path, &hints, seed);
    let ty = ty.parse().unwrap();
    groups
        .iter()
        .flat_map(|group| {
            group.rows.iter().map(|row| format!("{}: {}", group.title, show_cell(&row.args[0], &ty)))
        })
        .collect()
}

#[test]
fn each_dimension_has_its_values() {
    let expected = [
        ("STRING", "Nulls", "null"),
        ("ARRAY<INT>", "Nulls", "[null]"),
        ("STRING", "Empty", "\"\""),
        ("ARRAY<STRING>", "ASCII", "[\"<U+FF21>\", \"<U+1F980>\"]"),
        ("MAP<STRING, INT>", "Empty", "{}"),
        ("STRUCT<a: INT, b: STRING>", "Empty", "{a: null, b: null}"),
        ("STRING", "Malformed", "\"%G1\""),
        ("BIGINT", "Bounds", "-9223372036854775808"),
        ("DOUBLE", "Signs", "-0.0"),
        ("ARRAY<FLOAT>", "Signs", "NaN"),
        ("STRING", "ASCII", "<U+1F980>"),
        ("BINARY", "ASCII", "0xEDB081"),
        ("DATE", "The epoch", "2024-02-29"),
        ("TIMESTAMP", "The epoch", "2023-03-26T01:00:00Z"),
        ("TIMESTAMP_NTZ", "The epoch", "2023-03-12T02:30:00"),
        ("DECIMAL(6,3)", "Decimal", "0.005"),
        ("DECIMAL(6,3)", "Bounds", "-999.999"),
        ("ARRAY<ARRAY<INT>>", "Nested", "[]"),
        ("MAP<INT, ARRAY<INT>>", "Nested", "=> [null]"),
        ("INT", "Constants", "41"),
        ("STRING", "Constants", "\"magic\""),
        ("INT", "Duplicate", "null"),
        ("INT", "Valid and invalid", "null"),
    ];
    for (ty, title, cell) in expected {
        let lines = spec_lines(ty, 1);
        // A row stands once, and the simplest of each sort of outcome comes first.
        let is_simplest =
            |line: &str| line.starts_with("Each branch") && line.ends_with(&format!(": {cell}"));
        let found = lines.iter().any(|line| {
            line.starts_with(title) && line.split_once(": ").unwrap().1.contains(cell) || is_simplest(line)
        });
        assert!(found, "{ty} lacks {cell} under {title}: {lines:#?}");
    }
}

#[test]
fn the_seed_decides_the_rows() {
    let ty = "MAP<STRING, ARRAY<DOUBLE>>";
    assert_eq!(spec_lines(ty, 7), spec_lines(ty, 7));
    assert_ne!(spec_lines(ty, 7), spec_lines(ty, 8));
}

#[test]
fn the_format_that_a_function_accepts_is_found() {
    let path = function("n INT, s STRING", |row| match &row[..] {
        [Value::Int(1900..=2100), Value::Text(text)] if text.parse::<std::net::Ipv4Addr>().is_ok() => {
            Outcome::Value(Value::Int(1))
        }
        _ => Outcome::Stopped(Stop::new(StopKind::Threw, "a.B")),
    });
    let typical = groups(path, &Hints::default(), 1).remove(0).rows;
    assert!(typical.iter().all(|row| row.outcome == Outcome::Value(Value::Int(1))));
}

#[test]
fn generated_rows_steer_away_from_those_without_an_outcome() {
    let hangs = AtomicUsize::new(0);
    let path = function("s STRING, n BIGINT", |row| match row[1] {
        Value::Int(100_000..) => {
            hangs.fetch_add(1, Ordering::Relaxed);
            Outcome::Stopped(Stop::new(StopKind::NoOutcome, "it timed out"))
        }
        _ => Outcome::Value(Value::Int(1)),
    });
    let args = &path.signature.args;
    let batch = Fuzzer::new(args, Sampler::new(args, &Recipes::new()).unwrap(), Vec::new())
        .batches(1, 8000)
        .next()
        .unwrap();
    let hanging =
        (0..batch.num_rows()).filter(|row| matches!(row_of(&batch, *row)[1], Value::Int(100_000..))).count();
    let outcomes = Steered::new(&path).run(&(&batch).into()).unwrap();
    assert!(hanging > 200 && hangs.load(Ordering::Relaxed) <= 8, "{hangs:?} of {hanging}");
    assert!(
        (hanging..2 * hanging).contains(&outcomes.stops.len()),
        "{} left out for {hanging}",
        outcomes.stops.len()
    );
}

#[test]
fn so_they_do_from_sizes_that_are_bad_only_together() {
    let hangs = AtomicUsize::new(0);
    let is_bad =
        |row: &[Value]| matches!(row, [Value::Text(text), Value::Int(100_000..)] if !text.is_empty());
    let path = function("s STRING, n INT", |row| {
        hangs.fetch_add(is_bad(row).into(), Ordering::Relaxed);
        if is_bad(row) {
            Outcome::Stopped(Stop::new(StopKind::NoOutcome, "it timed out"))
        } else {
            Outcome::Value(Value::Int(1))
        }
    });
    let (args, steered) = (&path.signature.args, Steered::new(&path));
    let harmless = [
        vec![Value::text(""), Value::Int(i32::MAX.into())],
        vec![Value::text("a".repeat(100_000)), Value::Int(1)],
    ];
    steered.run(&(&batch_from_rows(args, &harmless)).into()).unwrap();
    let rows = Fuzzer::new(args, Sampler::new(args, &Recipes::new()).unwrap(), Vec::new()).rows(1, 0, 8000);
    let (bad, outcomes) = (
        rows.iter().filter(|row| is_bad(row)).count(),
        steered.run(&(&batch_from_rows(args, &rows)).into()).unwrap(),
    );
    assert!(bad > 200 && hangs.load(Ordering::Relaxed) <= 20, "{hangs:?} of {bad}");
    assert!(outcomes.stops.len() < 2 * bad, "{} left out for {bad}", outcomes.stops.len());
}

fn sampler(args: &str, recipes: &str) -> Result<Sampler, String> {
    Sampler::new(&args.parse().unwrap(), &toml::from_str(recipes).unwrap()).map_err(|error| error.to_string())
}

#[test]
fn recipes_are_followed() {
    let recipes = r#"
        a = { length = [2, 3], items = { pattern = 'x\d' } }
        d = { mix = [{ range = ["2024-02-29", "2024-02-29"] }, { weight = 0 }], nulls = 0.5 }
    "#;
    let (sampler, rng) = (sampler("a ARRAY<STRING>, d DATE", recipes).unwrap(), &mut rng(1, 0));
    let rows: Vec<_> = (0..200).map(|_| sampler.row(rng)).collect();
    for row in &rows {
        let Value::List(items) = &row[0] else { panic!("{row:?}") };
        assert!((2..=3).contains(&items.len()));
        assert!(
            items.iter().all(
                |item| matches!(item, Value::Text(text) if matches!(text.as_bytes(), [b'x', b'0'..=b'9']))
            )
        );
        assert!(["null", "2024-02-29"].contains(&show_cell(&row[1], &Type::Date).as_str()));
    }
    assert!((70..130).contains(&rows.iter().filter(|row| row[1] == Value::Null).count()));
}

#[test]
fn a_recipe_that_does_not_fit_is_refused() {
    let cases = [
        ("m = {}", "no such column"),
        ("n = { pattern = 'a' }", "does not apply to INT"),
        ("n = { range = [2, 1] }", "the lesser first"),
        ("n = { nulls = 2 }", "from 0 to 1"),
        ("n = { mix = [] }", "some weight"),
        ("s = { pattern = '^a$' }", "cannot make strings"),
    ];
    for (recipe, expected) in cases {
        let message = sampler("n INT, s STRING", recipe).err().unwrap();
        assert!(message.contains(expected), "{message}");
    }
}
