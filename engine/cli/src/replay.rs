//! The command that shows a difference again.

use udftwin_paths::PathKind;
use udftwin_values::{Row, show_row};
use udftwin_verify::{Difference, Group, Provenance, Recurs};

use crate::session::Session;
use crate::target::Target;

/// Nobody would copy a longer command, so the whole run is repeated instead.
const MAX_COMMAND_BYTES: usize = 4000;

pub struct Replay<'a> {
    pub session: &'a Session,
    pub target: &'a Target,
    /// The paths that ran.
    pub paths: &'a [PathKind],
    /// What the rows beyond the spec were compared with.
    pub against: Option<PathKind>,
    pub sanitize: bool,
}

impl Replay<'_> {
    /// One for each of the group's rows, ready for a POSIX shell.
    pub fn commands(&self, group: &Group) -> Vec<String> {
        let command = |difference: &Difference| {
            let of_rows =
                (difference.recurs != Recurs::Unknown).then(|| shell_line(self.words(group, difference)));
            of_rows.filter(|line| line.len() <= MAX_COMMAND_BYTES).unwrap_or_else(|| {
                shell_line(own_words().filter(|word| word != "--save" && word != "--keep-real-rows"))
            })
        };
        group.examples.iter().map(command).collect()
    }

    fn words(&self, group: &Group, difference: &Difference) -> Vec<String> {
        let (project, Target { udf, spec_file, .. }) = (&self.session.project, self.target);
        let root = project.resolve("");
        let mut words: Vec<String> = own_words().take(1).collect();
        let mut add = |more: &[&str]| words.extend(more.iter().map(|word| word.to_string()));
        if !root.as_os_str().is_empty() {
            add(&["-C", &root.components().as_path().to_string_lossy()]);
        }
        if *spec_file == project.spec_file(&udf.name) {
            add(&["verify", &udf.name]);
        } else {
            add(&[
                "verify",
                &spec_file.strip_prefix(&root).unwrap_or(spec_file).to_string_lossy(),
                "--udf",
                &udf.name,
            ]);
        }
        let differing = self.paths.iter().zip(&group.kind.actual).filter(|(_, sort)| sort.is_some());
        add(&["--on", &differing.map(|(path, _)| path.name()).collect::<Vec<_>>().join(",")]);
        let rows: Vec<Row> = difference.rows().into_iter().map(|(row, _)| row).collect();
        // The JVM needs naming only where the spec's outcomes would be taken instead.
        let needs_naming =
            |against: &PathKind| *against != PathKind::Jvm || self.target.recorded(&rows).is_some();
        if let Some(against) = self.against.filter(needs_naming)
            && group.kind.source.provenance != Provenance::Recorded
        {
            add(&["--against", against.name()]);
        }
        if self.sanitize {
            add(&["--sanitize"]);
        }
        rows.iter().for_each(|row| add(&["--row", &show_row(row, &udf.config.args)]));
        words
    }
}

/// This process's command line. Its first word finds this very program again.
fn own_words() -> impl Iterator<Item = String> {
    std::env::args_os().map(|word| word.to_string_lossy().into_owned())
}

fn shell_line(words: impl IntoIterator<Item = String>) -> String {
    let quote = |word: String| {
        let is_plain =
            !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "_-./,:+".contains(c));
        if is_plain { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
    };
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}
