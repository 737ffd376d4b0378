//! Runs a file's scenarios about tables, with the UDFs that they call on each path in turn.

mod results;

use std::collections::BTreeMap;

use datafusion::logical_expr::ScalarUDF;
use rayon::prelude::*;
pub use results::{End, Run, Scenarios};
use udftwin_host::Result;
use udftwin_paths::{PathKind, expression_file};
use udftwin_project::Udf;
use udftwin_query::functions;
use udftwin_scenario::{Script, Store};
use udftwin_spec::{Feature, Records, Tags};

use crate::commands::sql::runtime;
use crate::output::Progress;
use crate::session::Session;
use crate::status::Status;
use crate::target::Target;

pub struct Selection<'a> {
    pub tags: &'a Tags,
    /// Empty for each path that can run.
    pub on: &'a [PathKind],
    pub sanitize: bool,
}

/// A UDF that some scenario calls, on each path that is wanted of it.
type Functions = BTreeMap<PathKind, Result<ScalarUDF>>;

/// A UDF needs no spec for this. One that it has must be current, and says whether the zone matters.
fn with_zone(session: &Session, name: &str) -> Result<(Udf, Option<String>)> {
    if !session.project.spec_file(name).exists() {
        return Ok((session.project.udf(name)?, None));
    }
    let target = Target::named(session, name)?.current()?;
    Ok((target.udf, target.spec.zone()))
}

fn functions_of(session: &Session, name: &str, selection: &Selection) -> Result<Functions> {
    let (udf, zone) = with_zone(session, name)?;
    let is_wanted = |kind: &PathKind| match selection.on {
        [] => !kind.is_sql() || expression_file(&udf).exists(),
        named => named.contains(kind),
    };
    let function = |kind| {
        let signature = udf.config.signature();
        let runner = session.prepare(&udf, kind, selection.sanitize)?.runner(&signature.returns)?;
        Ok(functions::on_path(name, runner.into_path(signature), zone.clone()))
    };
    Ok(PathKind::ALL.into_par_iter().filter(is_wanted).map(|kind| (kind, function(kind))).collect())
}

/// None if some UDF is not wanted on this path.
fn on_path(called: &[&Functions], kind: PathKind) -> Option<Result<Vec<ScalarUDF>, End>> {
    let functions = called.iter().map(|functions| functions.get(&kind)).collect::<Option<Vec<_>>>()?;
    let errors = functions.iter().filter_map(|function| function.as_ref().err());
    Some(match errors.max_by_key(|error| Status::from(*error)) {
        Some(error) => Err(End::NotRun(Status::from(error), error.to_string())),
        None => Ok(functions.into_iter().flatten().cloned().collect()),
    })
}

/// None if the tags select no scenario.
pub fn run(session: &Session, feature: &Feature, selection: &Selection) -> Result<Option<Scenarios>> {
    let records = Records::read(&session.project.records_file())?;
    let scripts = Script::all_in(feature, &records, selection.tags, &|_| false, &[])?;
    if scripts.is_empty() {
        return Ok(None);
    }
    let (progress, file) = (Progress::new(), feature.file.display().to_string());
    progress.show(&format!("{file}: building"));
    let calls: Vec<_> = scripts.iter().map(Script::calls).collect();
    let mut udfs = BTreeMap::new();
    for name in session.project.names_if_any()? {
        if calls.iter().any(|called| called.contains(&name.to_lowercase())) {
            udfs.insert(name.to_lowercase(), functions_of(session, &name, selection)?);
        }
    }

    progress.start_bar(&file, scripts.len());
    let (runtime, mut runs) = (runtime()?, Vec::new());
    for (done, (script, calls)) in scripts.iter().zip(&calls).enumerate() {
        let called: Vec<_> = calls.iter().filter_map(|name| udfs.get(name)).collect();
        let paths: Vec<_> = match called.is_empty() {
            true => vec![(None, Ok(Vec::new()))],
            false => PathKind::ALL
                .into_iter()
                .filter_map(|kind| Some((Some(kind), on_path(&called, kind)?)))
                .collect(),
        };
        for (path, udfs) in paths {
            let end = udfs.map(|udfs| {
                let ran =
                    runtime.block_on(script.run(&Store::new(), &udfs, async |step| Err(step.unknown(&[]).1)));
                ran.map_or_else(End::Failed, |()| End::Passed)
            });
            let (name, line, rows) = (script.name.clone(), script.line, script.expected_rows());
            runs.push(Run { name, line, rows, path, end: end.unwrap_or_else(|not_run| not_run) });
        }
        progress.advance_to(done + 1);
    }
    Ok(Some(Scenarios {
        file,
        count: scripts.len(),
        unselected: feature.cases.len() - scripts.len(),
        tolerance: scripts.iter().filter_map(Script::tolerance).reduce(f64::max),
        paths_were_named: !selection.on.is_empty(),
        runs,
    }))
}
