//! `gen`.

use std::path::PathBuf;

use serde_json::{Value as Json, json};
use udftwin_generate::{Hints, Recipes, Recorded, Sampler, record};
use udftwin_host::{Error, Result, write_atomically};
use udftwin_jvm::Description;
use udftwin_project::{Config, Import, OriginalConfig, Udf, check_name, default_name, expand_classpath};
use udftwin_spec::{Example, Recording, Scenario, Spec};
use udftwin_values::{Columns, Outcome, Type, Value};
use udftwin_verify::to_error;

use crate::output::{Progress, count, indent, note, say};
use crate::report::left_out_table;
use crate::session::Session;
use crate::status::Status;

/// A few thousand times the last bit that Java leaves open in `Math.sin` and its like.
const DEFAULT_TOLERANCE: f64 = 1e-12;

#[derive(clap::Args)]
pub struct Args {
    /// Java sources or jars; or the NAMEs of UDFs whose specs to refresh [default: refresh all]
    #[arg(value_name = "FILE")]
    files: Vec<String>,
    /// The UDF's class, where there are several
    #[arg(long, value_name = "SELECTOR")]
    udf: Option<String>,
    /// Its name in the project [default: the class's, in snake_case]
    #[arg(long)]
    name: Option<String>,
    /// Its arguments as Spark DDL, such as 's STRING, n INT' [default: as declared]
    #[arg(long, value_name = "DDL")]
    args: Option<Columns>,
    /// Its result's type [default: as declared]
    #[arg(long, value_name = "TYPE")]
    returns: Option<Type>,
    /// The jars that it needs, in Java's syntax
    #[arg(long, value_name = "CP")]
    classpath: Option<String>,
    /// The zone of the JVM and of the Spark session [default: UTC]
    #[arg(long, value_name = "ZONE")]
    timezone: Option<String>,
    /// The JVM's locale [default: en-US]
    #[arg(long, value_name = "TAG")]
    locale: Option<String>,
    /// Spark's ANSI mode [default: true]
    #[arg(long, value_name = "BOOL")]
    ansi: Option<bool>,
    /// The seed of the rows [default: the spec's, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// An original's files, and how to find the UDF in them.
struct Source {
    import: Import,
    selector: Option<String>,
    name: Option<String>,
    /// How many of the classpath's jars may hold the UDF.
    searched_jars: usize,
}

fn sources(session: &Session, args: &Args) -> Result<Vec<Source>> {
    let project = &session.project;
    let jars = args.classpath.as_deref().map(|classpath| expand_classpath(project, classpath)).transpose()?;
    let names = match (&args.name, &args.files[..]) {
        (Some(name), []) if project.has(name) || jars.is_none() => vec![name.clone()],
        (None, []) if jars.is_none() => project.names()?,
        (None, names) if names.iter().all(|name| project.has(name)) => names.to_vec(),
        _ => Vec::new(),
    };
    if names.is_empty() {
        let mut import =
            Import::of_files(&args.files.iter().map(|file| project.resolve(file)).collect::<Vec<_>>())?;
        let given_jars = import.classpath.len();
        import.classpath.extend(jars.unwrap_or_default());
        let searched_jars = if args.files.is_empty() { import.classpath.len() } else { given_jars };
        return Ok(vec![Source {
            import,
            selector: args.udf.clone(),
            name: args.name.clone(),
            searched_jars,
        }]);
    }
    if names.len() > 1
        && (args.udf.is_some() || args.args.is_some() || args.returns.is_some() || jars.is_some())
    {
        return Err(Error::Usage(
            "--udf, --args, --returns and --classpath are for one UDF; give its FILE or NAME".into(),
        ));
    }
    let refresh = |name: String| {
        let udf = project.udf(&name)?;
        let no_original =
            || Error::in_file(&udf.config_file(), "this names no original; give `gen` its files");
        let mut original = udf.config.original.clone().ok_or_else(no_original)?;
        original.classpath = jars.clone().unwrap_or(original.classpath);
        let import = Import::of_udf(&udf, &original)?;
        let selector = Some(args.udf.clone().unwrap_or(original.class));
        Ok(Source { searched_jars: import.classpath.len(), import, selector, name: Some(name) })
    };
    names.into_iter().map(refresh).collect()
}

/// The UDF's config: what the options say, else what it said before, else what the class declares.
fn configure(args: &Args, described: &Description, old: Option<&Udf>) -> Result<(Config, OriginalConfig)> {
    let old = old.map(|old| &old.config);
    let old_args = old.map(|old| old.args.clone()).filter(|args| described.takes(args));
    let old_returns = old.map(|old| old.returns.clone()).filter(|returns| described.may_return(returns));
    let signature =
        described.signature(args.args.clone().or(old_args), args.returns.clone().or(old_returns))?;
    let mut config = old.cloned().unwrap_or_else(|| Config::new(signature.clone()));
    if config.args != signature.args {
        let still_fits = |(name, recipe): &(String, _)| {
            Sampler::new(&signature.args, &Recipes::from([(name.clone(), Clone::clone(recipe))])).is_ok()
        };
        let kept: Recipes = config.bench.take().into_iter().flatten().filter(still_fits).collect();
        config.bench = (!kept.is_empty()).then_some(kept);
    }
    (config.args, config.returns) = (signature.args, signature.returns);
    let original = config.original.take().unwrap_or_default();
    let original = OriginalConfig {
        class: described.class_name.clone(),
        timezone: args.timezone.clone().unwrap_or(original.timezone),
        locale: args.locale.as_ref().map_or(original.locale, |tag| tag.replace('_', "-")),
        ansi: args.ansi.unwrap_or(original.ansi),
        java8_api: described.java8_api().unwrap_or(original.java8_api),
        ..original
    };
    Ok((config, original))
}

struct Generated {
    udf: Udf,
    spec: Spec,
    spec_file: PathBuf,
    left_out: Vec<(Vec<Value>, Outcome)>,
    inexact_calls: Vec<String>,
}

fn generate(session: &Session, args: &Args, source: Source) -> Result<Generated> {
    let (project, jvm, progress) = (&session.project, session.jvm()?, Progress);
    let Source { import, selector, name, searched_jars } = source;
    progress.show("Compiling and loading the UDF");
    let classpath = jvm.install.classpath_with(&import.sources, &import.classpath)?;
    let searched = &classpath[..classpath.len() - import.classpath.len() + searched_jars];
    let described = jvm.inspect(&classpath, searched, selector.as_deref())?;

    let (name_was_given, name) =
        (name.is_some(), name.unwrap_or_else(|| default_name(&described.class_name)));
    check_name(&name)?;
    let old = project.has(&name).then(|| project.udf(&name)).transpose()?;
    let old_class = old.as_ref().and_then(|old| old.config.original.as_ref()).map(|original| &original.class);
    if let Some(other) = old_class.filter(|class| !name_was_given && **class != described.class_name) {
        return Err(Error::Usage(format!("the name `{name}` is taken by {other}; give --name")));
    }
    let spec_file = project.spec_file(&name);
    let old_spec = spec_file.exists().then(|| Spec::read(&spec_file)).transpose()?;
    let (config, mut original) = configure(args, &described, old.as_ref())?;
    let mut udf = Udf { folder: project.folder_of(&name), name, config };
    udf.sampler()?;
    import.describe_in(&mut original, &udf.folder)?;

    progress.show(&format!("{}: recording outcomes", udf.name));
    let signature = udf.config.signature();
    let path = jvm.load(&udftwin_paths::settings(&original, signature.clone(), classpath))?;
    let seed = args
        .seed
        .or(old_spec.as_ref().and_then(|old| old.recording.as_ref()).map(|old| old.seed))
        .unwrap_or(1);
    let Description { strings, numbers, inexact_calls, .. } = described;
    let hints = Hints { strings, numbers, timezone: original.timezone.clone() };
    let Recorded { groups, recipes, left_out } =
        record(&path, udf.config.bench.as_ref(), &hints, seed).map_err(to_error)?;
    if groups.is_empty() {
        let rows = left_out_table(&left_out[..left_out.len().min(5)], &signature);
        return Err(Error::Unavailable(format!(
            "the original has no outcome that fits a spec on any row\n{rows}"
        )));
    }

    let scenario = |group: udftwin_generate::Group| {
        let examples =
            group.rows.into_iter().map(|(args, outcome)| Example { args, outcome, line: 0 }).collect();
        Scenario { name: group.title.into(), examples, hand_written: None, edited: false }
    };
    let own_tolerance =
        old_spec.as_ref().and_then(|old| old.tolerance).filter(|old| *old != DEFAULT_TOLERANCE);

    let (versions, OriginalConfig { timezone, locale, ansi, .. }) = (jvm.versions()?, original.clone());
    let hash = original.hash(&import.sources, &import.classpath)?;
    let inexact = !inexact_calls.is_empty() && signature.returns.holds_floats();
    let mut spec = Spec {
        signature,
        recording: Some(Recording {
            jdk: versions.jdk,
            spark: versions.spark,
            timezone,
            locale,
            ansi,
            original: hash,
            seed,
        }),
        tolerance: own_tolerance.or(inexact.then_some(DEFAULT_TOLERANCE)),
        scenarios: groups.into_iter().map(scenario).collect(),
    };
    if let Some(old) = old_spec {
        spec.keep_hand_written(old);
    }
    let text = spec.to_string();
    let spec = Spec::parse(&spec_file, &text).map_err(|error| match error {
        Error::Invalid { message, .. } => Error::in_file(
            &spec_file,
            format!("a hand-written scenario does not fit the new types; move it out first: {message}"),
        ),
        other => other,
    })?;

    (udf.config.original, udf.config.bench) = (Some(original), Some(recipes));
    import.write(&udf, old.as_ref())?;
    write_atomically(&spec_file, text)?;
    Ok(Generated { udf, spec, spec_file, left_out, inexact_calls })
}

impl Generated {
    /// How many rows gave a value, a null and an exception.
    fn shares(&self) -> [usize; 3] {
        let mut counts = [0; 3];
        for example in self.spec.examples() {
            counts[match example.outcome {
                Outcome::Value(Value::Null) => 1,
                Outcome::Value(_) => 0,
                Outcome::Stopped(_) => 2,
            }] += 1;
        }
        counts
    }

    fn to_json(&self) -> Json {
        let [values, nulls, exceptions] = self.shares();
        json!({
            "name": self.udf.name, "args": self.udf.config.args, "returns": self.udf.config.returns,
            "spec": self.spec_file.display().to_string(),
            "rows": values + nulls + exceptions,
            "values": values,
            "nulls": nulls,
            "exceptions": exceptions,
            "left_out": self.left_out.len(),
            "tolerance": self.spec.tolerance,
        })
    }

    fn print(&self) {
        let (Self { udf, spec, .. }, [values, nulls, exceptions]) = (self, self.shares());
        say!("{}{}", udf.name, spec.signature);
        say!("  wrote {} and {}", udf.config_file().display(), self.spec_file.display());
        let rows = count(values + nulls + exceptions);
        say!(
            "  {rows} rows in {} scenarios: {values} give a value, {nulls} null, {exceptions} throw",
            spec.scenarios.len()
        );
        if let Some(tolerance) = spec.tolerance {
            let calls = self.inexact_calls.join(", ");
            let why = if calls.is_empty() { String::new() } else { format!(", since it calls {calls}") };
            say!("  floats may differ by a relative {tolerance:e}{why}");
        }
        if !self.left_out.is_empty() {
            let shown = &self.left_out[..self.left_out.len().min(5)];
            say!("  {} rows had no outcome; they and their like are left out:", self.left_out.len());
            say!("{}", indent(&left_out_table(shown, &spec.signature), 2));
        }
        if !udf.cpu_file().exists() || !udf.kernel_file().exists() {
            say!(
                "  next: `udftwin skeleton {0}` writes a cpu.rs and a kernel.cu to fill in; then `udftwin \
                 verify {0}`",
                udf.name
            );
        }
    }
}

pub fn run(session: &Session, args: &Args) -> Result<Status> {
    let mut udfs = Vec::new();
    for source in sources(session, args)? {
        let generated = generate(session, args, source)?;
        if session.json {
            udfs.push(generated.to_json());
        } else {
            generated.print();
        }
        let [values, nulls, exceptions] = generated.shares();
        if values * 10 < values + nulls + exceptions {
            let (config, name) = (generated.udf.config_file(), &generated.udf.name);
            note!(
                "warning: few rows gave a value. Describe valid input under [bench] in {}, then run \
                 `udftwin gen {name}`",
                config.display()
            );
        }
    }
    if session.json {
        say!("{}", json!({"udfs": udfs}));
    }
    Ok(Status::Success)
}
