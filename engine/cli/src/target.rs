//! A UDF, and the specs to hold it to.

use std::path::{Path, PathBuf};

use udftwin_generate::{Domain, Fuzzer};
use udftwin_host::Result;
use udftwin_paths::{check_current, read_spec};
use udftwin_project::Udf;
use udftwin_spec::{Example, Scenario, Spec, Tags, private};
use udftwin_values::Row;

use crate::conditions::Conditions;
use crate::session::Session;

pub struct Target {
    pub udf: Udf,
    pub domain: Domain,
    pub spec: Spec,
    pub spec_file: PathBuf,
    /// The rows that came from production data, if any were saved.
    pub private: Option<(Spec, PathBuf)>,
}

impl Target {
    /// Fails if the spec's types are not the UDF's. It may have been recorded from any function.
    pub fn with_spec(udf: Udf, spec_file: &Path) -> Result<Self> {
        let spec = read_spec(&udf, spec_file)?;
        let private_file =
            Some(private::file_beside(spec_file)).filter(|file| file != spec_file && file.exists());
        let private = private_file.map(|file| read_spec(&udf, &file).map(|spec| (spec, file))).transpose()?;
        Ok(Self { domain: udf.domain()?, udf, spec, spec_file: spec_file.into(), private })
    }

    /// Also fails if a spec was not recorded from this UDF's original as it is now.
    pub fn current(self) -> Result<Self> {
        self.specs().try_for_each(|(spec, file)| check_current(&self.udf, spec, file))?;
        Ok(self)
    }

    /// With only the scenarios that `tags` select.
    pub fn tagged(self, tags: &Tags) -> Result<Self> {
        let private = self
            .private
            .map(|(_, file)| Spec::read_tagged(&file, tags).map(|spec| (spec, file)))
            .transpose()?;
        Ok(Self { spec: Spec::read_tagged(&self.spec_file, tags)?, private, ..self })
    }

    pub fn conditions(&self) -> Conditions {
        Conditions::of(&self.domain, self.spec.recording.as_ref())
    }

    pub fn named(session: &Session, name: &str) -> Result<Self> {
        Self::with_spec(session.project.udf(name)?, &session.project.spec_file(name))
    }

    pub fn specs(&self) -> impl Iterator<Item = (&Spec, &Path)> {
        let private = self.private.iter().map(|(spec, file)| (spec, file.as_path()));
        std::iter::once((&self.spec, self.spec_file.as_path())).chain(private)
    }

    /// A spec of just these rows, numbered from 1, if the specs have an outcome for each.
    pub fn recorded(&self, rows: &[Row]) -> Option<Spec> {
        let example = |(row, line): (&Row, usize)| {
            let known =
                self.specs().flat_map(|(spec, _)| spec.examples()).find(|example| example.args == *row)?;
            Some(Example { line, ..known.clone() })
        };
        let examples = rows.iter().zip(1..).map(example).collect::<Option<_>>()?;
        let scenario = Scenario { name: String::new(), examples, hand_written: None, edited: false };
        Some(Spec { scenarios: vec![scenario], ..self.spec.clone() })
    }

    /// It starts from no private row, since what it finds may be saved in the spec proper.
    pub fn fuzzer(&self) -> Result<Fuzzer> {
        let known = self.spec.examples().map(|example| example.args.clone()).collect();
        Ok(Fuzzer::new(&self.udf.config.args, self.udf.sampler()?, known))
    }
}
