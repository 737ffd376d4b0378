//! A conversion's library allocates as the program that loaded it does. The system's allocator hands each large
//! result back to the kernel, and faulting the next one in can take longer than the rows do.

use std::alloc::{GlobalAlloc, Layout};
use std::ptr::null_mut;
use std::sync::OnceLock;

/// [`GlobalAlloc`] across a library's border. Each takes a size and an alignment.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Allocator {
    alloc: unsafe extern "C" fn(usize, usize, zeroed: bool) -> *mut u8,
    realloc: unsafe extern "C" fn(*mut u8, usize, usize, new_size: usize) -> *mut u8,
    dealloc: unsafe extern "C" fn(*mut u8, usize, usize),
}

impl Allocator {
    /// The global one of the program that names this.
    pub const GLOBAL: Self = {
        unsafe extern "C" fn alloc(size: usize, align: usize, zeroed: bool) -> *mut u8 {
            // SAFETY: `Borrowed` passes on its own caller's promise, here and below.
            unsafe {
                let layout = Layout::from_size_align_unchecked(size, align);
                if zeroed { std::alloc::alloc_zeroed(layout) } else { std::alloc::alloc(layout) }
            }
        }
        unsafe extern "C" fn realloc(start: *mut u8, size: usize, align: usize, new_size: usize) -> *mut u8 {
            // SAFETY: as above.
            unsafe { std::alloc::realloc(start, Layout::from_size_align_unchecked(size, align), new_size) }
        }
        unsafe extern "C" fn dealloc(start: *mut u8, size: usize, align: usize) {
            // SAFETY: as above.
            unsafe { std::alloc::dealloc(start, Layout::from_size_align_unchecked(size, align)) }
        }
        Self { alloc, realloc, dealloc }
    };
}

/// It has no memory until it is lent an allocator, and then keeps the first.
pub struct Borrowed(OnceLock<Allocator>);

impl Borrowed {
    pub const fn unset() -> Self {
        Self(OnceLock::new())
    }

    pub fn lend(&self, allocator: Allocator) {
        self.0.get_or_init(|| allocator);
    }
}

// SAFETY: each call goes, with its caller's promise, to one and the same global allocator.
unsafe impl GlobalAlloc for Borrowed {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: see above.
        self.0.get().map_or(null_mut(), |host| unsafe { (host.alloc)(layout.size(), layout.align(), false) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: see above.
        self.0.get().map_or(null_mut(), |host| unsafe { (host.alloc)(layout.size(), layout.align(), true) })
    }

    unsafe fn realloc(&self, start: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: see above.
        self.0.get().map_or(null_mut(), |host| unsafe {
            (host.realloc)(start, layout.size(), layout.align(), new_size)
        })
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        if let Some(host) = self.0.get() {
            // SAFETY: see above.
            unsafe { (host.dealloc)(start, layout.size(), layout.align()) }
        }
    }
}
