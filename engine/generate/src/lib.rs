//! Seeded rows: the edge cases of a spec, fuzz, and realistic data for benchmarks. Outcomes come only from
//! the [`Path`](udftwin_values::Path) that the caller hands in; this crate knows no path and reads no file.

mod batches;
mod dimensions;
mod directed;
mod domain;
mod edge_pools;
mod edges;
mod formats;
mod fuzz;
mod goals;
mod guess;
mod mutate;
mod pattern;
mod pool;
mod recipe;
mod record;
mod search;
mod select;
mod stability;
mod steer;
mod subject;

pub use batches::{batches, row_bytes};
pub use dimensions::Hints;
pub use domain::{Constraint, Constraints, Domain};
pub use fuzz::Fuzzer;
pub use mutate::random_value;
pub use pool::Pool;
pub use recipe::{Bound, Recipe, RecipeError, Recipes, Sampler, valid_map};
pub use record::{Brief, Group, Recorded, RecordedRow, record};
pub use stability::Dependence;
pub use steer::Steered;
pub use subject::{Attack, Difference, Event, Explored, Mutant, Operand, Site, Subject, Surroundings, Trace};

use rand::SeedableRng;

/// Portable, unlike the default generators, so that a seed means the same rows everywhere.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// One of many independent generators from the same seed.
pub fn rng(seed: u64, stream: u64) -> Rng {
    Rng::seed_from_u64(seed ^ stream.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}

/// Panics if there is nothing to pick.
fn pick<'a, T>(rng: &mut Rng, choices: &'a [T]) -> &'a T {
    &choices[rand::RngExt::random_range(rng, 0..choices.len())]
}
