//! What the host and the kernels agree on. `include/abi.cuh` declares and explains the same structs.

use bytemuck::{Pod, Zeroable};
use udftwin_values::Type;

pub const TILE_ROWS: usize = 256;
pub const DRAFT_BYTES: usize = 128;
pub const MAX_NODES: usize = 112;
pub const STOP_SLOTS: usize = 64;
pub const STOP_TEXT_BYTES: usize = 256;
/// The text of `arena_full()`.
pub const ARENA_FULL: &str = "the arena is full";
/// That of `bailed()`.
pub const BAILED: &str = "the lean kernel leaves it out";

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Node {
    pub validity: u64,
    pub offsets: u64,
    pub values: u64,
    pub first_offset: i64,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Header {
    pub any_stop: u32,
    pub inconsistent: u32,
    pub stop_keys: [u64; STOP_SLOTS],
    pub totals: [u64; MAX_NODES],
}

/// The one argument of every kernel.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Params {
    pub(crate) header: u64,
    pub(crate) stop_codes: u64,
    pub(crate) stop_texts: u64,
    pub(crate) row_ends: u64,
    pub(crate) tile_starts: u64,
    pub(crate) drafts: u64,
    pub(crate) arenas: u64,
    pub(crate) arena_bytes: u32,
    pub(crate) rows: u32,
    pub(crate) nodes: [Node; MAX_NODES],
}

const _: () = assert!(size_of::<Header>() == 1416 && size_of::<Params>() == 3648);

/// The buffers of a lane, by number.
pub mod slot {
    pub const HEADER: usize = 0;
    pub const STOP_CODES: usize = 1;
    pub const STOP_TEXTS: usize = 2;
    pub const ROW_ENDS: usize = 3;
    pub const TILE_STARTS: usize = 4;
    pub const ARENAS: usize = 5;
    pub const DRAFTS: usize = 6;

    /// A node's validity, offsets and values.
    pub fn of_node(node: usize) -> [usize; 3] {
        [0, 1, 2].map(|buffer| 8 + 3 * node + buffer)
    }
}

/// Whether a node of this type has offsets, and so is a variable-width part of a result.
pub fn has_offsets(ty: &Type) -> bool {
    matches!(ty, Type::String | Type::Binary | Type::Array(_) | Type::Map(..))
}
