//! The library as an engine uses it.

mod catalog;
mod excluded;
mod placement;
mod project;
mod session;
