//! Feature files as test cases.

use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use datafusion::logical_expr::ScalarUDF;
use datafusion::prelude::SessionConfig;
use futures::FutureExt;
use libtest_mimic::{Arguments, Completion, Trial};
use udftwin_project::Project;
use udftwin_query::{Options, check_spec, functions};
use udftwin_scenario::{Failure, Script, Store};
use udftwin_spec::{Feature, Records, Step, feature_files};

use crate::{Call, Result, Steps, World};

fn panic_message(panic: Box<dyn std::any::Any + Send>) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    text.unwrap_or("it panicked").into()
}

impl<S: Default + 'static> Steps<S> {
    /// The `main` of a test with `harness = false`. Each `.feature` file in or under `path` is a case.
    pub fn run(self, path: impl AsRef<Path>) -> ExitCode {
        let (steps, path) = (Arc::new(self), path.as_ref());
        let files = feature_files(path).ok().filter(|files| !files.is_empty());
        // With no file, the folder is a case that fails.
        let trials = files.unwrap_or_else(|| vec![path.into()]).into_iter().map(|file| {
            let steps = steps.clone();
            Trial::ignorable_test(file.display().to_string(), move || match steps.check_file(&file)? {
                0 => Ok(Completion::ignored_with("no scenario has the tags")),
                _ => Ok(Completion::Completed),
            })
        });
        libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
    }

    /// Runs one file, for an ordinary `#[test]`. Panics unless some scenario runs, and each that does passes.
    #[track_caller]
    pub fn assert_passes(&self, file: impl AsRef<Path>) {
        match self.check_file(file.as_ref()) {
            Ok(0) => panic!("no scenario of {} has the tags", file.as_ref().display()),
            Ok(_) => {}
            Err(error) => panic!("{error}"),
        }
    }

    /// Returns how many scenarios ran, or an account of each that failed. A function's rows count as one.
    pub fn check_file(&self, file: &Path) -> Result<usize> {
        if file.is_dir() {
            return Err(format!("{} is a folder with no .feature file", file.display()).into());
        }
        let feature = Feature::read(file)?;
        let mut records = self
            .project
            .as_ref()
            .map_or(Ok(Records::default()), |folder| Records::read(&Project::at(folder).records_file()))?;
        records.extend(self.records.clone());
        let is_own = |step: &Step| self.own.iter().any(|own| own.args_in(&step.text).is_some());
        let known: Vec<_> = self.own.iter().map(|own| own.expression.clone()).collect();
        let scripts = Script::all_in(&feature, &records, &self.tags, &is_own, &known)?;
        let mut failures = Vec::from_iter(
            feature
                .is_of_function
                .then(|| self.check_function(file).err())
                .flatten()
                .map(|error| error.to_string()),
        );
        // An own step may run a job that calls any function.
        let calls: Vec<_> = scripts.iter().flat_map(Script::calls).collect();
        let udfs = self.functions(|name| {
            scripts.iter().any(Script::has_own_steps) || calls.contains(&name.to_lowercase())
        })?;
        for script in &scripts {
            let ran =
                std::thread::scope(|scope| scope.spawn(|| self.check_script(script, &records, &udfs)).join());
            if let Some(Failure { line, message, rows, .. }) = ran.map_err(panic_message)?? {
                let rows = rows.map(|rows| format!("\n{}", rows.to_text(false))).unwrap_or_default();
                failures.push(format!(
                    "Scenario: {} (line {})\n{}:{line}: {message}{rows}",
                    script.name,
                    script.line,
                    file.display()
                ));
            }
        }
        match failures.is_empty() {
            true => Ok(scripts.len() + usize::from(feature.is_of_function)),
            false => Err(failures.join("\n\n").into()),
        }
    }

    /// Those of the project come first, so that one given by hand takes the place of its namesake.
    fn functions(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<ScalarUDF>> {
        let mut udfs = Vec::new();
        if let Some(project) = self.project.as_ref().map(Project::at) {
            for name in project.names_if_any()?.iter().filter(|name| is_wanted(name)) {
                udfs.push(functions::from_project(&project, name, &Options::default())?);
            }
        }
        udfs.extend(self.udfs.iter().filter(|udf| is_wanted(udf.name())).cloned());
        Ok(udfs)
    }

    /// A function's spec is named after it.
    fn check_function(&self, file: &Path) -> Result {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let function = self.functions(|other| other.eq_ignore_ascii_case(&name))?.pop();
        let lack = || {
            format!(
                "{}: there is no function `{name}` to hold to this spec; give `.project` or `.udf`",
                file.display()
            )
        };
        Ok(check_spec(function.ok_or_else(lack)?, file)?)
    }

    /// On a thread of its own, whose store is the scenario's.
    fn check_script(
        &self,
        script: &Script,
        records: &Records,
        udfs: &[ScalarUDF],
    ) -> Result<Option<Failure>> {
        let (store, runtime) =
            (Store::current(), tokio::runtime::Builder::new_current_thread().enable_all().build()?);
        let session = store.session_calling(udfs, SessionConfig::new())?;
        let mut world = World { state: S::default(), store: store.clone(), session };
        let own = async |step: &Step| {
            let mut found = self.own.iter().filter_map(|own| Some((own, own.args_in(&step.text)?)));
            let (own, args) = match (found.next(), found.next()) {
                (Some((first, _)), Some((second, _))) => {
                    return Err(format!("this is both `{}` and `{}`", first.expression, second.expression));
                }
                (only, _) => only.ok_or_else(|| step.unknown(&[]).1)?,
            };
            let call = Call { step, args, records };
            let ended = AssertUnwindSafe((own.body)(&mut world, &call)).catch_unwind().await;
            ended.map_err(panic_message)?.map_err(|error| error.to_string())
        };
        Ok(runtime.block_on(script.run(&store, udfs, own)).err())
    }
}
