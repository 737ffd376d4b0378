use arrow::array::RecordBatch;
use rand::RngExt;
use udftwin_values::{Columns, Row};

use crate::mutate::{mutate_row, random_value};
use crate::{Domain, Rng, Sampler, batches, pick, rng, row_bytes};

/// Fresh rows without end: realistic ones, known ones, and wild ones, mixed and mutated.
pub struct Fuzzer {
    args: Columns,
    realistic: Sampler,
    known: Vec<Row>,
}

impl Fuzzer {
    /// `known` are rows worth staying near, such as those of a spec.
    pub fn new(args: &Columns, realistic: Sampler, known: Vec<Row>) -> Self {
        Self { args: args.clone(), realistic, known }
    }

    /// Keeps to the domain, which must be of the same columns.
    pub fn within(self, domain: &Domain) -> Self {
        Self { realistic: self.realistic.within(domain), ..self }
    }

    /// The rows depend on the seed and the batch's number alone, so batches can be made in any order.
    pub fn rows(&self, seed: u64, batch: u64, count: usize) -> Vec<Row> {
        let rng = &mut rng(seed, u64::MAX - batch);
        // Some batches are clean throughout, to reach fast paths that are chosen for a whole batch.
        let clean = batch % 8 == 7;
        let domain = self.realistic.domain();
        (0..count)
            .map(|_| if clean { self.realistic.row(rng) } else { domain.repair(self.row(rng), rng) })
            .collect()
    }

    /// From the recipes alone.
    pub fn realistic_rows(&self, seed: u64, count: usize) -> Vec<Row> {
        let rng = &mut rng(seed, 0);
        (0..count).map(|_| self.realistic.row(rng)).collect()
    }

    /// `count` rows, made a few batches at a time on all threads.
    pub fn batches(self, seed: u64, count: usize) -> impl Iterator<Item = RecordBatch> {
        let row_bytes = row_bytes(&self.args, |rows| self.rows(seed, 0, rows));
        batches(self.args.clone(), count, row_bytes, move |batch, rows| self.rows(seed, batch, rows))
    }

    fn starting_point(&self, rng: &mut Rng) -> Row {
        if self.known.is_empty() || rng.random() {
            self.realistic.row(rng)
        } else {
            pick(rng, &self.known).clone()
        }
    }

    fn row(&self, rng: &mut Rng) -> Row {
        if rng.random_ratio(1, 8) {
            return self.args.types().map(|ty| random_value(ty, rng)).collect();
        }
        mutate_row(self.starting_point(rng), &self.args, |rng| self.starting_point(rng), rng)
    }
}
