//! From a profiled and analysed [`Program`] to functions and a snapshot that need nothing else.

mod gather;
mod image;
mod resolve;

pub use image::Image;

use crate::analysis::Findings;
use crate::ir::Function;
use crate::java::classes::Lack;
use crate::program::Program;

/// Its calls are all direct, by place in `functions`, and its objects and classes are plain numbers.
pub struct Linked {
    /// The first takes a row's cells, and returns its result's.
    pub functions: Vec<Function>,
    pub image: Image,
}

pub fn link(program: &mut Program, findings: &Findings) -> Result<Linked, Lack> {
    let mut functions = gather::gather(program, findings);
    let image = Image::of(program, findings, &functions)?;
    resolve::resolve(program, findings, &image, &mut functions);
    Ok(Linked { functions, image })
}
