//! What udftwin needs from the machine: text files, the build cache, tools and child processes.
//! It knows nothing of UDFs or of Arrow.

pub mod cache;
mod child;
mod error;
mod files;
mod tools;

pub use child::{Channel, Child, exit_with_parent, row_timeout};
pub use error::{Error, Result};
pub use files::{
    Staged, digest, digest_bytes, digest_file, digest_tree, files_under, line_of, list_folder, parse_toml,
    read_text, write_atomically,
};
pub use tools::{Tool, first_line_of};
