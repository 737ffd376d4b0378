//! From a profiled and analysed [`Program`] to functions and a snapshot that need nothing else.

mod gather;
mod image;
mod resolve;
mod tighten;

pub use gather::{answers, gather};
pub use image::Image;

use crate::analysis::Findings;
use crate::ir::Function;
use crate::java::classes::Lack;
use crate::lean::Tier;
use crate::program::Program;

/// Its calls are all direct, by place in their own list, and its objects and classes are plain numbers.
pub struct Linked {
    /// The first takes a row's cells, and returns its result's.
    pub general: Vec<Function>,
    /// At most two, in the order in which a row tries them.
    pub tiers: Vec<Tier>,
    pub image: Image,
}

/// `general` is what [`gather`] gave.
pub fn link(
    program: &mut Program,
    findings: &Findings,
    mut general: Vec<Function>,
    mut tiers: Vec<Tier>,
) -> Result<Linked, Lack> {
    let lean: Vec<_> = tiers.iter().flatten().collect();
    let image = Image::of(program, findings, &general.iter().collect::<Vec<_>>(), &lean)?;
    for function in tiers.iter_mut().flatten() {
        tighten::trust_loads(&image, function);
        tighten::compare_classes(program, &image, function);
    }
    for functions in tiers.iter_mut().chain([&mut general]) {
        resolve::resolve(program, findings, &image, functions);
    }
    Ok(Linked { general, tiers, image })
}
