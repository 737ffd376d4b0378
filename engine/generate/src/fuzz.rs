use arrow::array::RecordBatch;
use rand::RngExt;
use rayon::prelude::*;
use udftwin_values::{Columns, Row, batch_bytes, batch_from_rows, rows_per_batch};

use crate::mutate::{mutate, random_value};
use crate::{Rng, Sampler, pick, rng};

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

    /// The rows depend on the seed and the batch's number alone, so batches can be made in any order.
    pub fn rows(&self, seed: u64, batch: u64, count: usize) -> Vec<Row> {
        let rng = &mut rng(seed, u64::MAX - batch);
        // Some batches are clean throughout, to reach fast paths that are chosen for a whole batch.
        let clean = batch % 8 == 7;
        (0..count).map(|_| if clean { self.realistic.row(rng) } else { self.row(rng) }).collect()
    }

    /// `count` rows, made a few batches at a time on all threads.
    pub fn batches(self, seed: u64, count: usize) -> impl Iterator<Item = RecordBatch> {
        const SAMPLE_ROWS: usize = 64;
        let sample = batch_from_rows(&self.args, &self.rows(seed, 0, SAMPLE_ROWS));
        let batch_rows = rows_per_batch(batch_bytes(&sample) / SAMPLE_ROWS);
        let (batches, window) = (count.div_ceil(batch_rows), 2 * rayon::current_num_threads());
        (0..batches).step_by(window).flat_map(move |first| {
            let rows =
                |index: usize| self.rows(seed, index as u64, batch_rows.min(count - index * batch_rows));
            let indices = (first..batches.min(first + window)).into_par_iter();
            indices.map(|index| batch_from_rows(&self.args, &rows(index))).collect::<Vec<_>>()
        })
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
        let mut row = self.starting_point(rng);
        for _ in 0..*pick(rng, &[0, 1, 1, 1, 1, 2, 2, 3, 6]) {
            let (at, other) = (rng.random_range(0..row.len()), rng.random_range(0..row.len()));
            let ty = &self.args.0[at].ty;
            match rng.random_range(0..8) {
                0 | 1 if at != other && *ty == self.args.0[other].ty => row[at] = row[other].clone(),
                2 if row.len() > 1 => row[at] = self.starting_point(rng).swap_remove(at),
                _ => mutate(&mut row[at], ty, rng),
            }
        }
        row
    }
}
