use rand::RngExt;
use udftwin_values::{Columns, Row, Type};

use crate::mutate::{mutate, random_value};
use crate::{Rng, Sampler, pick, rng};

/// Fresh rows without end: realistic ones, known ones, and wild ones, mixed and mutated.
pub struct Fuzzer {
    types: Vec<Type>,
    realistic: Sampler,
    known: Vec<Row>,
}

impl Fuzzer {
    /// `known` are rows worth staying near, such as those of a spec.
    pub fn new(args: &Columns, realistic: Sampler, known: Vec<Row>) -> Self {
        Self { types: args.types().cloned().collect(), realistic, known }
    }

    /// The rows depend on the seed and the batch's number alone, so batches can be made in any order.
    pub fn rows(&self, seed: u64, batch: u64, count: usize) -> Vec<Row> {
        let rng = &mut rng(seed, u64::MAX - batch);
        // Some batches are clean throughout, to reach fast paths that are chosen for a whole batch.
        let clean = batch % 8 == 7;
        (0..count).map(|_| if clean { self.realistic.row(rng) } else { self.row(rng) }).collect()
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
            return self.types.iter().map(|ty| random_value(ty, rng)).collect();
        }
        let mut row = self.starting_point(rng);
        for _ in 0..*pick(rng, &[0, 1, 1, 1, 1, 2, 2, 3, 6]) {
            let (at, other) = (rng.random_range(0..row.len()), rng.random_range(0..row.len()));
            match rng.random_range(0..8) {
                0 | 1 if at != other && self.types[at] == self.types[other] => row[at] = row[other].clone(),
                2 if row.len() > 1 => row[at] = self.starting_point(rng).swap_remove(at),
                _ => mutate(&mut row[at], &self.types[at], rng),
            }
        }
        row
    }
}
