//! From the options, and what a UDF's folder said before, to one live UDF and its `udf.toml`.

use std::sync::Arc;

use udftwin_generate::{Recipes, Sampler};
use udftwin_host::{Error, Result};
use udftwin_jvm::{
    Classes, Description, Form, Inspection, Jvm, Program, Spark, SparkLine, built_for, is_expression,
};
use udftwin_project::{Config, Import, OriginalConfig, Udf, check_name, default_name, expand_classpath};
use udftwin_values::{Columns, Signature};

use super::Args;
use crate::session::Session;

/// An original's files, and how to find the UDF in them.
pub struct Source {
    files: Import,
    selector: Option<String>,
    pub name: Option<String>,
}

pub struct Configured {
    pub udf: Udf,
    /// What its folder held before.
    pub old: Option<Udf>,
    pub files: Import,
    pub jvm: Arc<Jvm>,
    pub program: Program,
    pub inspection: Inspection,
}

pub fn sources(session: &Session, args: &Args) -> Result<Vec<Source>> {
    let project = &session.project;
    let libraries =
        args.classpath.as_deref().map(|classpath| expand_classpath(project, classpath)).transpose()?;
    let may_be_new = libraries.is_some() || args.udf.is_some();
    let names = match (&args.name, &args.files[..]) {
        (Some(name), []) if project.has(name) || !may_be_new => vec![name.clone()],
        (None, []) if !may_be_new => project.names()?,
        (None, names) if names.iter().all(|name| project.has(name)) => names.to_vec(),
        _ => Vec::new(),
    };
    if names.is_empty() {
        let mut files =
            Import::of_files(&args.files.iter().map(|file| project.resolve(file)).collect::<Vec<_>>())?;
        files.classpath = libraries.unwrap_or_default();
        return Ok(vec![Source { files, selector: args.udf.clone(), name: args.name.clone() }]);
    }
    let for_one = may_be_new
        || args.args.is_some()
        || args.returns.is_some()
        || args.sample.is_some()
        || !args.with.is_empty();
    if names.len() > 1 && for_one {
        return Err(Error::Usage("--udf, --args, --returns, --classpath, --with and --sample are for one UDF; give its FILE or NAME".into()));
    }
    let refresh = |name: String| {
        let udf = project.udf(&name)?;
        let no_original =
            || Error::in_file(&udf.config_file(), "this names no original; give `gen` its files");
        let mut original = udf.config.original.clone().ok_or_else(no_original)?;
        original.classpath = libraries.clone().unwrap_or(original.classpath);
        let files = Import::of_udf(&udf, &original)?;
        Ok(Source { files, selector: Some(args.udf.clone().unwrap_or(original.udf)), name: Some(name) })
    };
    names.into_iter().map(refresh).collect()
}

/// Where neither an option nor `udf.toml` says.
pub fn spark_for(files: &Import) -> Result<SparkLine> {
    let built_for = built_for(&files.jars).or_else(|| built_for(&files.classpath));
    Ok(built_for.or(Spark::at_home()?.map(|spark| spark.line)).unwrap_or_default())
}

/// The UDF that a source means, found without running any of it.
struct Selected {
    jvm: Arc<Jvm>,
    classes: Classes,
    /// None for an expression; several for an overloaded method.
    overloads: Vec<Description>,
    name: String,
}

fn select(session: &Session, source: &Source, line: SparkLine) -> Result<Selected> {
    let jvm = session.jvm(line)?;
    let classes = udftwin_paths::classes(&jvm, &source.files)?;
    let expression = source.selector.as_deref().filter(|selector| is_expression(selector));
    let overloads =
        if expression.is_some() { Vec::new() } else { jvm.select(&classes, source.selector.as_deref())? };
    let own_name = overloads.first().map(|udf| udf.name.as_str()).or(expression).unwrap_or_default();
    let name = source.name.clone().unwrap_or_else(|| default_name(own_name));
    check_name(&name).map_err(|error| Error::Usage(format!("{error}, and give it with --name")))?;
    Ok(Selected { jvm, classes, overloads, name })
}

/// What the options say, else what `udf.toml` said before, else what the UDF declares.
pub fn configure(session: &Session, args: &Args, source: Source) -> Result<Configured> {
    let project = &session.project;
    let existing = |name: &str| project.has(name).then(|| project.udf(name)).transpose();
    let line_of = |old: Option<&Udf>| match old.filter(|old| old.config.original.is_some()) {
        _ if let Some(line) = args.spark => Ok(line),
        Some(old) => udftwin_paths::spark_line(old),
        None => spark_for(&source.files),
    };
    let mut selected =
        select(session, &source, line_of(existing(source.name.as_deref().unwrap_or_default())?.as_ref())?)?;
    let old = existing(&selected.name)?;
    let line = line_of(old.as_ref())?;
    if line != selected.jvm.install.spark.line {
        selected = select(session, &source, line)?;
    }
    let Selected { jvm, classes, overloads, name } = selected;
    let old_config = old.as_ref().map(|old| &old.config);
    let old_args = old_config.map(|old| old.args.clone());
    let chosen = (!overloads.is_empty())
        .then(|| Description::choose(overloads, args.args.as_ref().or(old_args.as_ref())))
        .transpose()?;
    let selector = chosen.as_ref().map(|udf| udf.selector.clone()).or(source.selector).unwrap_or_default();
    let old_original = old_config.and_then(|old| old.original.clone());
    if let Some(other) = old_original.as_ref().filter(|old| source.name.is_none() && old.udf != selector) {
        return Err(Error::Usage(format!("the name `{name}` is taken by {}; give --name", other.udf)));
    }
    let mut original = with_options(args, old_original, selector, line);
    let mut coverage = old_config.and_then(|old| old.coverage.clone()).unwrap_or_default();
    coverage.include.extend(
        args.include.iter().filter(|prefix| !coverage.include.contains(prefix)).cloned().collect::<Vec<_>>(),
    );

    let program = jvm.program(&classes, &original.udf, &original.with, &coverage.include)?;
    let inspect = |args: Option<&Columns>| jvm.inspect(&program, &udftwin_paths::settings(&original), args);
    let inspection = inspect(None)?;
    let live = &inspection.description;
    // Hive's overloads are told apart by the arguments, and not by the selector.
    let declared = chosen.as_ref().filter(|udf| udf.form == Form::Hive).unwrap_or(live);
    let columns = declared.args(args.args.clone().or(old_args.filter(|args| {
        declared.takes(args) || live.form == Form::Scala && declared.args(Some(args.clone())).is_ok()
    })))?;
    let on_columns =
        if live.form == Form::Hive { inspect(Some(&columns))?.description } else { live.clone() };
    let old_returns =
        old_config.map(|old| old.returns.clone()).filter(|returns| on_columns.may_return(returns));
    let signature =
        Signature { args: columns, returns: on_columns.returns(args.returns.clone().or(old_returns))? };
    original.java8_api = declared.java8_api().unwrap_or(original.java8_api);

    let mut udf = Udf::new(&name, project.folder_of(&name), with_signature(old_config, signature));
    source.files.describe_in(&mut original, &udf.folder)?;
    udf.config.original = Some(original);
    udf.config.coverage = Some(coverage).filter(|coverage| *coverage != Default::default());
    udf.sampler()?;
    Ok(Configured { udf, old, files: source.files, jvm, program, inspection })
}

fn with_options(
    args: &Args,
    old: Option<OriginalConfig>,
    selector: String,
    line: SparkLine,
) -> OriginalConfig {
    let mut old =
        old.unwrap_or_else(|| OriginalConfig { ansi: line == SparkLine::V4, ..OriginalConfig::default() });
    old.with.extend(args.with.iter().cloned());
    OriginalConfig {
        udf: selector,
        spark: line.name().into(),
        timezone: args.timezone.clone().unwrap_or(old.timezone),
        locale: args.locale.as_ref().map_or(old.locale, |tag| tag.replace('_', "-")),
        ansi: args.ansi.unwrap_or(old.ansi),
        allow_effects: args.allow_effects || old.allow_effects,
        ..old
    }
}

/// It keeps the recipes that still fit.
fn with_signature(old: Option<&Config>, signature: Signature) -> Config {
    let mut config = old.cloned().unwrap_or_else(|| Config::new(signature.clone()));
    if config.args != signature.args {
        let still_fits = |(name, recipe): &(String, _)| {
            Sampler::new(&signature.args, &Recipes::from([(name.clone(), Clone::clone(recipe))])).is_ok()
        };
        let kept: Recipes = config.bench.take().into_iter().flatten().filter(still_fits).collect();
        config.bench = (!kept.is_empty()).then_some(kept);
    }
    (config.args, config.returns) = (signature.args, signature.returns);
    config
}
