//! What `gen` says of one UDF.

use std::fmt;

use serde_json::{Value as Json, json};
use udftwin_generate::Domain;
use udftwin_project::Udf;
use udftwin_values::{Outcome, Row, Value};

use super::specs::Specs;
use crate::adequacy::Adequacy;
use crate::conditions::Conditions;
use crate::output::{count, indent, note};
use crate::report::left_out_grid;
use crate::status::Status;

pub struct Summary {
    pub udf: Udf,
    pub domain: Domain,
    pub specs: Specs,
    pub adequacy: Adequacy,
    pub left_out: Vec<(Row, Outcome)>,
    /// How many of the sample's rows.
    pub outside_domain: usize,
    pub ran_out_of_time: bool,
    pub inexact_calls: Vec<String>,
    pub sparks_copy: Option<String>,
}

impl Summary {
    /// How many rows gave a value, a null and an exception.
    fn shares(&self) -> [usize; 3] {
        let mut counts = [0; 3];
        for example in self.specs.examples() {
            counts[match example.outcome {
                Outcome::Value(Value::Null) => 1,
                Outcome::Value(_) => 0,
                Outcome::Stopped(_) => 2,
            }] += 1;
        }
        counts
    }

    fn conditions(&self) -> Conditions {
        Conditions::of(&self.domain, self.specs.public.0.recording.as_ref())
    }

    pub fn to_json(&self) -> Json {
        let ([values, nulls, exceptions], config, (spec, file)) =
            (self.shares(), &self.udf.config, &self.specs.public);
        self.adequacy.add_to(self.conditions().add_to(json!({
            "name": self.udf.name, "args": config.args, "returns": config.returns,
            "selector": config.original.as_ref().map(|original| &original.udf),
            "spec": file.display().to_string(),
            "rows": values + nulls + exceptions,
            "private_rows": self.specs.private.0.examples().count(),
            "values": values,
            "nulls": nulls,
            "exceptions": exceptions,
            "left_out": self.left_out.len(),
            "tolerance": spec.tolerance,
        })))
    }

    pub fn warn(&self) {
        let ([values, nulls, exceptions], config, name) =
            (self.shares(), self.udf.config_file(), &self.udf.name);
        let config = config.display();
        if values * 10 < values + nulls + exceptions {
            note!(
                "warning: few rows gave a value. Give --sample, or describe valid input under [bench] in {config} and run `udftwin gen {name}`"
            );
        }
        if self.outside_domain > 0 {
            note!(
                "warning: {} rows of the sample are outside the domain in {config}, and were not used",
                count(self.outside_domain)
            );
        }
        if self.ran_out_of_time {
            note!(
                "warning: {name} is so slow that the search was cut short, and another run may choose other rows"
            );
        }
        if let Some(jar) = &self.sparks_copy {
            note!(
                "note: Spark has this class too, in {jar}. That copy is the one that ran, as on an executor"
            );
        }
        for place in self.adequacy.idle_waivers() {
            note!("warning: {config} waives {place}, where nothing is missed");
        }
    }

    pub fn gate(&self, least: f64) -> Status {
        let mut status = Status::Success;
        for (counter, percent) in self.adequacy.below(least) {
            note!(
                "error: {} covers {:.1}% of {counter}, under --min-coverage {least}",
                self.udf.name,
                (percent * 10.0).floor() / 10.0
            );
            status = Status::Differs;
        }
        status
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (udf, (spec, file), (private, private_file)) =
            (&self.udf, &self.specs.public, &self.specs.private);
        write!(
            f,
            "{}{}\n  wrote {} and {}",
            udf.name,
            spec.signature,
            udf.config_file().display(),
            file.display()
        )?;
        if !private.scenarios.is_empty() {
            let rows = private.examples().count();
            write!(
                f,
                "\n  {rows} rows derive from real data, and are in {}, which git ignores",
                private_file.display()
            )?;
        }
        let shares = self.shares();
        let rows: usize = shares.iter().sum();
        let [values, nulls, exceptions] =
            shares.map(|part| format!("{part} ({:.0}%)", 100.0 * part as f64 / rows as f64));
        write!(f, "\n  {} rows: {values} give a value, {nulls} null, {exceptions} throw", count(rows))?;
        write!(f, "\n{}", indent(&self.adequacy.to_string(), 2))?;
        self.conditions().lines().try_for_each(|line| write!(f, "\n  {line}"))?;
        if let Some(tolerance) = spec.tolerance {
            let calls = self.inexact_calls.join(", ");
            let why = if calls.is_empty() { String::new() } else { format!(", since it calls {calls}") };
            write!(f, "\n  floats may differ by a relative {tolerance:e}{why}")?;
        }
        if !self.left_out.is_empty() {
            let shown = indent(&left_out_grid(&self.left_out, &spec.signature).to_text(false), 2);
            write!(
                f,
                "\n  {} rows had no outcome; they and their like are left out:\n{shown}",
                self.left_out.len()
            )?;
        }
        Ok(())
    }
}
