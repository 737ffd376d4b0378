//! `verify --save`: which of the rows that differ go into which spec.

use std::path::PathBuf;

use udftwin_host::Result;
use udftwin_spec::{Addition, Example, private};
use udftwin_verify::{Difference, Provenance, Recurs};

use crate::differences::Differences;
use crate::target::Target;

const ROWS_SCENARIO: &str = "Rows on which a conversion once differed";
const BATCH_SCENARIO: &str = "A batch in which a conversion once differed";

/// The differences must be from the JVM. Adds each file that was meant for some, and its new rows, to `saved`.
pub fn save(
    target: &Target,
    differences: &Differences,
    keep_real_rows: bool,
    saved: &mut Vec<(PathBuf, usize)>,
) -> Result<()> {
    for is_private in [false, true] {
        let belongs = |provenance| match provenance {
            Provenance::Recorded => false,
            Provenance::Given | Provenance::Generated => !is_private,
            Provenance::Real => is_private != keep_real_rows,
        };
        let groups = differences.groups.iter().filter(|(_, group)| belongs(group.kind.source.provenance));
        let scenarios = scenarios(groups.flat_map(|(_, group)| &group.examples));
        if scenarios.is_empty() {
            continue;
        }
        let file = if is_private {
            private::ignored_file_beside(&target.spec_file)?
        } else {
            target.spec_file.clone()
        };
        let rows = target.spec.append_to(&file, scenarios)?;
        saved.push((file, rows));
    }
    Ok(())
}

/// A scenario runs as a batch, so each batch gets its own. The rows that differ alone share one.
fn scenarios<'a>(differences: impl Iterator<Item = &'a Difference>) -> Vec<Addition> {
    let examples = |difference: &Difference| -> Vec<_> {
        difference
            .rows()
            .into_iter()
            .map(|(args, outcome)| Example { args, outcome, why: String::new(), line: 0 })
            .collect()
    };
    let (batches, rows): (Vec<_>, Vec<_>) =
        differences.partition(|difference| matches!(difference.recurs, Recurs::InBatch(_)));
    let rows = (!rows.is_empty())
        .then(|| Addition::Rows(ROWS_SCENARIO, rows.into_iter().flat_map(examples).collect()));
    rows.into_iter()
        .chain(batches.into_iter().map(|batch| Addition::Batch(BATCH_SCENARIO, examples(batch))))
        .collect()
}
