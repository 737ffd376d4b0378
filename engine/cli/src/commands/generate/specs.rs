//! A UDF's spec and its private one: what `gen` takes from the old, and how it writes the new.

use std::path::{Path, PathBuf};

use udftwin_data::DataFile;
use udftwin_generate::{Group, RecordedRow};
use udftwin_host::{Error, Result, write_atomically};
use udftwin_spec::{Example, Recording, Scenario, Spec, private};
use udftwin_values::{Row, Signature};

/// Starts the title of each generated scenario whose rows derive from a sample.
const FROM_SAMPLE: &str = "From the sample: ";
const MAX_SAMPLE_ROWS: usize = 50_000;

pub struct Earlier {
    file: PathBuf,
    public: Option<Spec>,
    private: Option<Spec>,
    same_types: bool,
}

pub struct Specs {
    pub public: (Spec, PathBuf),
    /// It may have no scenario, and is then no file.
    pub private: (Spec, PathBuf),
}

impl Earlier {
    pub fn read(file: PathBuf, signature: &Signature) -> Result<Self> {
        let read = |file: &Path| file.exists().then(|| Spec::read(file)).transpose();
        let (public, private) = (read(&file)?, read(&private::file_beside(&file))?);
        let same_types =
            public.iter().chain(&private).all(|spec| spec.signature.args.types().eq(signature.args.types()));
        Ok(Self { file, public, private, same_types })
    }

    pub fn tolerance(&self) -> Option<f64> {
        self.public.as_ref()?.tolerance
    }

    pub fn seed(&self) -> Option<u64> {
        Some(self.public.as_ref()?.recording.as_ref()?.seed)
    }

    fn rows(&self, spec: &Option<Spec>, wanted: impl Fn(&Scenario) -> bool) -> Vec<Row> {
        let scenarios = spec.iter().filter(|_| self.same_types).flat_map(|spec| &spec.scenarios);
        scenarios
            .filter(|scenario| wanted(scenario))
            .flat_map(|scenario| &scenario.examples)
            .map(|example| example.args.clone())
            .collect()
    }

    pub fn hand_written_rows(&self) -> Vec<Row> {
        [&self.public, &self.private]
            .map(|spec| self.rows(spec, |scenario| scenario.hand_written.is_some()))
            .concat()
    }

    /// The rows of earlier samples and then of `file`, and whether all of them may go in the spec proper.
    pub fn sample(&self, file: Option<DataFile>, keep: bool) -> Result<(Vec<Row>, bool)> {
        let is_sampled =
            |scenario: &Scenario| scenario.hand_written.is_none() && scenario.name.starts_with(FROM_SAMPLE);
        let [mut rows, private] = [&self.public, &self.private].map(|spec| self.rows(spec, is_sampled));
        let keep = keep || file.is_none() && private.is_empty();
        // Asking to keep one sample's rows publishes no other's.
        rows.extend(private.into_iter().filter(|_| !keep));
        rows.extend(file.map(|data| data.spread(MAX_SAMPLE_ROWS)).transpose()?.into_iter().flatten());
        Ok((rows, keep))
    }

    /// With the new rows, and all that people wrote.
    pub fn renewed(
        self,
        signature: Signature,
        recording: Recording,
        tolerance: Option<f64>,
        groups: Vec<Group>,
        keep_real_rows: bool,
    ) -> Result<Specs> {
        let scenario = |group: Group| {
            let example = |RecordedRow { args, outcome, why }| Example { args, outcome, why, line: 0 };
            let name = format!("{}{}", if group.private { FROM_SAMPLE } else { "" }, group.title);
            Scenario {
                name,
                examples: group.rows.into_iter().map(example).collect(),
                hand_written: None,
                edited: false,
            }
        };
        let renew = |groups: Vec<Group>, old: Option<Spec>, file: PathBuf| {
            let scenarios = groups.into_iter().map(scenario).collect();
            let mut spec = Spec {
                signature: signature.clone(),
                recording: Some(recording.clone()),
                tolerance,
                scenarios,
            };
            old.into_iter().for_each(|old| spec.keep_hand_written(old));
            if spec.scenarios.is_empty() {
                return Ok((spec, file));
            }
            match Spec::parse(&file, &spec.to_string()) {
                Err(Error::Invalid { message, .. }) => Err(Error::in_file(
                    &file,
                    format!(
                        "a hand-written scenario does not fit the new types; move it out first: {message}"
                    ),
                )),
                parsed => Ok((parsed?, file)),
            }
        };
        let (private, public) = groups.into_iter().partition(|group| group.private && !keep_real_rows);
        Ok(Specs {
            private: renew(private, self.private, private::file_beside(&self.file))?,
            public: renew(public, self.public, self.file)?,
        })
    }
}

impl Specs {
    pub fn write(&self) -> Result<()> {
        let ((public, file), (private, private_file)) = (&self.public, &self.private);
        if !private.scenarios.is_empty() {
            write_atomically(&private::ignored_file_beside(file)?, private.to_string())?;
        } else if private_file.exists() {
            std::fs::remove_file(private_file).map_err(Error::io(private_file))?;
        }
        write_atomically(file, public.to_string())
    }

    pub fn examples(&self) -> impl Iterator<Item = &Example> {
        self.public.0.examples().chain(self.private.0.examples())
    }
}
