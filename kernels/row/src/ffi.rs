//! The structs of the Arrow C data interface, and the means to read and to export them.

use std::ffi::{CStr, c_char, c_void};
use std::ptr;

#[repr(C)]
pub struct ArrowArray {
    length: i64,
    null_count: i64,
    offset: i64,
    n_buffers: i64,
    n_children: i64,
    buffers: *const *const c_void,
    children: *const *mut ArrowArray,
    dictionary: *mut ArrowArray,
    release: Option<unsafe extern "C" fn(*mut ArrowArray)>,
    private_data: *mut c_void,
}

#[repr(C)]
pub struct ArrowSchema {
    format: *const c_char,
    name: *const c_char,
    metadata: *const c_char,
    flags: i64,
    n_children: i64,
    children: *const *const ArrowSchema,
    dictionary: *mut ArrowSchema,
    release: Option<unsafe extern "C" fn(*mut ArrowSchema)>,
    private_data: *mut c_void,
}

/// An imported array.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    array: &'a ArrowArray,
    schema: &'a ArrowSchema,
    /// The slot at which row 0 lies, counting the offsets of enclosing structs.
    pub(crate) offset: usize,
}

impl<'a> Source<'a> {
    /// # Safety
    /// The array is valid Arrow data of that schema.
    pub unsafe fn new(array: &'a ArrowArray, schema: &'a ArrowSchema) -> Self {
        Self { array, schema, offset: array.offset as usize }
    }

    pub(crate) fn rows(self) -> usize {
        self.array.length as usize
    }

    /// The slots in each buffer, those before the offset included.
    pub(crate) fn slots(self) -> usize {
        (self.array.offset + self.array.length) as usize
    }

    pub(crate) fn buffer_count(self) -> usize {
        self.array.n_buffers as usize
    }

    pub(crate) fn is_view(self) -> bool {
        // SAFETY: a valid schema's format is a C string.
        unsafe { CStr::from_ptr(self.schema.format) }.to_bytes().starts_with(b"v")
    }

    /// The child of a list or a map.
    pub(crate) fn items(self) -> Self {
        Self { offset: 0, ..self }.field(0)
    }

    /// A child of a struct.
    pub(crate) fn field(self, index: usize) -> Self {
        assert!((index as i64) < self.array.n_children);
        // SAFETY: a valid array and its schema have `n_children` valid children.
        let child =
            unsafe { Self::new(&**self.array.children.add(index), &**self.schema.children.add(index)) };
        Self { offset: self.offset + child.offset, ..child }
    }

    /// Empty if the array has no nulls.
    pub(crate) fn validity(self) -> &'a [u8] {
        // SAFETY: buffer 0 is absent, or has a bit a slot.
        unsafe { self.buffer(0, if self.array.null_count == 0 { 0 } else { self.slots().div_ceil(8) }) }
    }

    /// # Safety
    /// The buffer exists, and is null or holds `len` values of `T`.
    pub(crate) unsafe fn buffer<T>(self, index: usize, len: usize) -> &'a [T] {
        // SAFETY: the caller's promise.
        unsafe {
            let start: *const T = (*self.array.buffers.add(index)).cast();
            if start.is_null() || len == 0 {
                return &[];
            }
            assert!(start.is_aligned(), "an Arrow buffer is not aligned to its type");
            std::slice::from_raw_parts(start, len)
        }
    }
}

/// An array on its way out.
#[derive(Default)]
pub struct Parts {
    len: usize,
    null_count: usize,
    pointers: Vec<*const c_void>,
    owners: Vec<Box<dyn Send>>,
    children: Vec<*mut ArrowArray>,
}

impl Parts {
    pub(crate) fn new(len: usize) -> Self {
        let mut parts = Self::default();
        parts.len = len;
        parts.pointers.push(ptr::null());
        parts
    }

    pub(crate) fn buffer<T: Send + 'static>(mut self, values: Vec<T>) -> Self {
        self.pointers.push(values.as_ptr().cast());
        self.owners.push(Box::new(values));
        self
    }

    pub(crate) fn child(mut self, child: Self) -> Self {
        self.children.push(Box::into_raw(Box::new(child.export())));
        self
    }

    pub(crate) fn nulls_at(mut self, rows: &[usize]) -> Self {
        if !rows.is_empty() {
            let mut validity = vec![0xFF_u8; self.len.div_ceil(8)];
            for row in rows {
                validity[row / 8] &= !(1 << (row % 8));
            }
            self.null_count = rows.len();
            self.pointers[0] = validity.as_ptr().cast();
            self.owners.push(Box::new(validity));
        }
        self
    }

    pub(crate) fn export(self) -> ArrowArray {
        unsafe extern "C" fn release(array: *mut ArrowArray) {
            // SAFETY: the interface calls this once, on an array that `export` made.
            unsafe {
                drop(Box::from_raw((*array).private_data.cast::<Parts>()));
                (*array).release = None;
            }
        }
        ArrowArray {
            length: self.len as i64,
            null_count: self.null_count as i64,
            offset: 0,
            n_buffers: self.pointers.len() as i64,
            n_children: self.children.len() as i64,
            buffers: self.pointers.as_ptr(),
            children: self.children.as_ptr(),
            dictionary: ptr::null_mut(),
            release: Some(release),
            private_data: Box::into_raw(Box::new(self)).cast(),
        }
    }
}

impl Drop for Parts {
    fn drop(&mut self) {
        for child in &self.children {
            // SAFETY: `child` boxed it. A consumer that moved the array out has cleared `release`.
            unsafe {
                let mut child = Box::from_raw(*child);
                if let Some(release) = child.release {
                    release(&mut *child);
                }
            }
        }
    }
}
