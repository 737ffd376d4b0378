//! What the code that `udftwin convert` writes runs on. `machine.cuh` is the same for a kernel.
//!
//! A reference is an offset into one block of memory. That holds the snapshot's objects that no row changes; those
//! that few do, which are copied afresh after such a row; those that are copied for each row; and the row's own.

mod cells;
mod lean;
pub mod primitives;
mod ranges;
mod rows;
mod sha256;

use std::alloc::{Layout, alloc_zeroed, dealloc};

pub use cells::{ToCell, WORD_DIGITS, WriteCell};
pub use lean::{bail, padded, select};
pub use primitives::*;
pub use ranges::poured;
pub use rows::run;

use crate::block::Block;
pub use crate::lean;
use crate::stop::Stop;
pub use crate::write::Writer;

/// Untouched pages cost nothing, so the arena in effect grows up to this.
const MEMORY_BYTES: usize = 1 << 30;
const FULL: &str = "the row's objects pass 1 GiB";
const SMALL_OBJECT_BYTES: usize = 96;
/// A thread of Rust's has 2 MiB.
const STACK_BYTES: usize = 768 << 10;
/// In place of a reference to an object that is not in the snapshot.
pub const LEFT_OUT: i32 = 1;
pub const LENGTH_OFFSET: i32 = 12;
pub const ELEMENTS_OFFSET: i32 = 16;
/// A snapshot starts with the number of classes, a record for each, and a bit for each pair that is a subtype.
pub const CLASS_COUNT_OFFSET: i32 = 8;
pub const CLASSES_OFFSET: i32 = 16;
pub const CLASS_RECORD_BYTES: i32 = 12;
/// The numbers of the classes that cells are made of.
pub const BYTES_CLASS: i32 = 1;
pub const LONGS_CLASS: i32 = 2;
pub const OBJECTS_CLASS: i32 = 3;

pub struct Snapshot {
    pub words: &'static [u64],
    /// The offsets of the first object that few rows change, and of the first that many do.
    pub scratch: i32,
    pub writable: i32,
}

pub struct Machine {
    memory: *mut u8,
    snapshot: &'static Snapshot,
    next: usize,
    /// The offset from which the last row may have changed the snapshot's objects.
    changed: i32,
    stack_limit: usize,
    /// The exception under way, or 0 if the row has ended instead.
    thrown: i32,
    stop: Stop,
    /// Whether lean code has ended the row with null.
    is_null: bool,
    result_bytes: usize,
    /// The snapshot, if its objects are as they were and this processor runs lean code. Else null.
    ready_for: *const Snapshot,
}

const MEMORY: Layout = Layout::new::<[u64; MEMORY_BYTES / 8]>();

impl Drop for Machine {
    fn drop(&mut self) {
        // SAFETY: `new` allocated it so.
        unsafe { dealloc(self.memory, MEMORY) }
    }
}

macro_rules! accesses {
    ($($load:ident $store:ident $put:ident $held:ty as $ty:ty;)*) => {$(
        /// # Safety
        /// The object has such a value at this offset.
        #[inline(always)]
        pub unsafe fn $load(&self, object: i32, offset: i32) -> $ty {
            // SAFETY: the caller's promise.
            unsafe { self.at(object, offset).cast::<$held>().read_unaligned() as $ty }
        }

        /// # Safety
        /// As for loading.
        #[inline(always)]
        pub unsafe fn $store(&mut self, object: i32, offset: i32, value: $ty) -> Option<()> {
            // SAFETY: the caller's promise, and the check.
            self.check_writable(object).map(|()| unsafe { self.$put(object, offset, value) })
        }

        /// # Safety
        /// As for loading, and the object is the row's own or has been claimed.
        #[inline(always)]
        pub unsafe fn $put(&mut self, object: i32, offset: i32, value: $ty) {
            // SAFETY: the caller's promise.
            unsafe { self.at(object, offset).cast::<$held>().write_unaligned(value as $held) }
        }
    )*};
}

impl Machine {
    fn new(snapshot: &'static Snapshot) -> Option<Self> {
        // SAFETY: the layout is not empty.
        let memory = Some(unsafe { alloc_zeroed(MEMORY) }).filter(|memory| !memory.is_null())?;
        let words = &snapshot.words[..snapshot.words.len().min(MEMORY_BYTES / 8)];
        // SAFETY: the memory has room for these words.
        unsafe { memory.cast::<u64>().copy_from_nonoverlapping(words.as_ptr(), words.len()) };
        Some(Self {
            memory,
            snapshot,
            next: 0,
            changed: snapshot.writable,
            stack_limit: 0,
            thrown: 0,
            stop: Stop::Null,
            is_null: false,
            result_bytes: 0,
            ready_for: std::ptr::null(),
        })
    }

    #[inline(always)]
    fn at(&self, object: i32, offset: i32) -> *mut u8 {
        self.memory.wrapping_add(object as u32 as usize).wrapping_add(offset as u32 as usize)
    }

    #[cold]
    pub fn end<T>(&mut self, stop: Stop) -> Option<T> {
        (self.thrown, self.stop) = (0, stop);
        None
    }

    #[cold]
    pub fn defer<T>(&mut self, why: &'static str) -> Option<T> {
        self.end(Stop::Defer(why))
    }

    #[cold]
    pub fn stop_with<T>(&mut self, class: &'static str) -> Option<T> {
        self.end(Stop::Throw(class))
    }

    #[cold]
    pub fn raise<T>(&mut self, exception: i32) -> Option<T> {
        self.thrown = exception;
        None
    }

    /// Takes the exception with which a call failed. None if the row has ended instead.
    #[inline(always)]
    pub fn caught(&mut self) -> Option<i32> {
        Some(std::mem::take(&mut self.thrown)).filter(|thrown| *thrown != 0)
    }

    #[inline(always)]
    pub fn check_stack(&mut self) -> Option<()> {
        if stack_position() < self.stack_limit { self.defer("the recursion is too deep") } else { Some(()) }
    }

    #[inline(always)]
    fn check_writable(&mut self, object: i32) -> Option<()> {
        if object < self.changed { self.write_to_shared(object) } else { Some(()) }
    }

    #[cold]
    fn write_to_shared(&mut self, object: i32) -> Option<()> {
        if object < self.snapshot.scratch {
            return self.defer("a write to an object that all rows share");
        }
        self.changed = self.snapshot.scratch;
        Some(())
    }

    #[inline(always)]
    pub fn is_shared(&self, object: i32) -> i32 {
        ((object as usize) < size_of_val(self.snapshot.words)).into()
    }

    /// Its size, its component, or its mirror.
    ///
    /// # Safety
    /// The snapshot has this class.
    #[inline(always)]
    pub unsafe fn class_fact(&self, class: i32, fact: i32) -> i32 {
        // SAFETY: the caller's promise.
        unsafe { self.load_int(CLASSES_OFFSET, class * CLASS_RECORD_BYTES + 4 * fact) }
    }

    /// # Safety
    /// The snapshot has these classes.
    #[inline(always)]
    pub unsafe fn is_subtype(&self, class: i32, of: i32) -> i32 {
        // SAFETY: the caller's promise.
        unsafe {
            let count = self.load_int(CLASS_COUNT_OFFSET, 0);
            let bit = of * count + class;
            self.load_byte(CLASSES_OFFSET + count * CLASS_RECORD_BYTES, bit >> 3) >> (bit & 7) & 1
        }
    }

    /// # Safety
    /// The snapshot has this class, and the object is null or an object.
    #[inline(always)]
    pub unsafe fn is_instance(&self, object: i32, class: i32, if_null: i32) -> i32 {
        // SAFETY: the caller's promise.
        if object == 0 { if_null } else { unsafe { self.is_subtype(self.load_int(object, 0), class) } }
    }

    #[inline(always)]
    pub fn allocate(&mut self, class: i32, bytes: i64) -> Option<i32> {
        let Some(object) = self.reserve(class, bytes) else { return self.defer(FULL) };
        let fields = self.at(object, LENGTH_OFFSET);
        // SAFETY: these bytes are the object's, or spare. A constant count saves a call.
        unsafe {
            match bytes as usize {
                ..=Block::LEN => fields.write_bytes(0, Block::LEN - LENGTH_OFFSET as usize),
                bytes if bytes <= SMALL_OBJECT_BYTES => {
                    fields.write_bytes(0, SMALL_OBJECT_BYTES - LENGTH_OFFSET as usize)
                }
                bytes => fields.write_bytes(0, bytes.next_multiple_of(8) - LENGTH_OFFSET as usize),
            }
        }
        Some(object)
    }

    accesses! {
        load_byte store_byte put_byte i8 as i32;
        load_short store_short put_short i16 as i32;
        load_char store_char put_char u16 as i32;
        load_int store_int put_int i32 as i32;
        load_long store_long put_long i64 as i64;
        load_float store_float put_float f32 as f32;
        load_double store_double put_double f64 as f64;
    }

    /// # Safety
    /// The object has a reference at this offset.
    #[inline(always)]
    pub unsafe fn load_reference(&mut self, object: i32, offset: i32) -> Option<i32> {
        // SAFETY: the caller's promise.
        match unsafe { self.load_int(object, offset) } {
            LEFT_OUT => self.defer("an object that is not in the snapshot"),
            reference => Some(reference),
        }
    }

    /// # Safety
    /// Both objects have these ranges.
    #[inline(always)]
    pub unsafe fn copy(
        &mut self,
        from: i32,
        from_offset: i32,
        to: i32,
        to_offset: i32,
        bytes: i32,
    ) -> Option<()> {
        if bytes > 0 {
            self.check_writable(to)?;
            // SAFETY: the caller's promise, and the check.
            unsafe { self.put_bytes(self.pointer(from), from_offset, to, to_offset, bytes) };
        }
        Some(())
    }
}

#[inline(always)]
fn stack_position() -> usize {
    let marker = std::mem::MaybeUninit::<u8>::uninit();
    marker.as_ptr().expose_provenance()
}
