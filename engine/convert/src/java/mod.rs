//! Java's classes and methods, as the running JVM has them.

mod accessor;
pub mod bytecode;
pub mod classes;
mod decode;
pub mod descriptor;
pub mod dispatch;
pub mod reflection;
mod synthetic;
