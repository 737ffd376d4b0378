//! From a profiled [`Program`] to functions and a snapshot that need nothing else.

mod image;
mod reach;
mod resolve;

use std::collections::BTreeSet;

pub use image::Image;

use crate::ir::Function;
use crate::java::classes::Lack;
use crate::program::Program;

/// Its calls are all direct, by place in `functions`, and its objects and classes are plain numbers.
pub struct Linked {
    /// The first takes a row's cells, and returns its result's.
    pub functions: Vec<Function>,
    pub image: Image,
    pub methods: usize,
    /// Why some row may still be deferred.
    pub gaps: BTreeSet<Lack>,
}

pub fn link(program: &mut Program) -> Result<Linked, Lack> {
    let reached = reach::reach(program);
    let image = Image::of(program, &reached)?;
    Ok(resolve::resolve(program, reached, image))
}
