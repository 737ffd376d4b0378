//! How each argument type is read from an Arrow array.

use std::marker::PhantomData;

use crate::ffi::Source;
use crate::scalars::Fixed;
use crate::text::{Bytes, Str};

/// The buffers' lifetime is erased here, so that a `cpu.rs` can write `List<Str>` without naming one.
/// [`Argument`] puts it back.
pub trait Read: Copy {
    type Buffers: Copy;

    /// The type as a `cpu.rs` writes it.
    fn name() -> String;

    /// # Safety
    /// The source holds this type, and outlives each value that is read from it.
    unsafe fn open(source: Source<'static>) -> Self::Buffers;

    /// # Safety
    /// The source has this row, and it is not null.
    unsafe fn get(buffers: &Self::Buffers, row: usize) -> Self;
}

/// A type that lives no longer than `'a`, the call that it is read in.
pub trait Argument<'a>: Read {}

impl<T: Fixed> Argument<'_> for T {}
impl Argument<'_> for bool {}
impl<'a> Argument<'a> for Bytes<'a> {}
impl<'a> Argument<'a> for Str<'a> {}
impl<'a, T: Argument<'a>> Argument<'a> for List<'a, T> {}
impl<'a, K: Argument<'a>, V: Argument<'a>> Argument<'a> for Map<'a, K, V> {}

#[derive(Clone, Copy)]
pub struct Bitmap {
    bytes: &'static [u8],
    offset: usize,
}

impl Bitmap {
    /// An absent bitmap is all ones.
    #[inline(always)]
    fn get(&self, row: usize) -> bool {
        let bit = self.offset + row;
        self.bytes.get(bit / 8).is_none_or(|byte| byte >> (bit % 8) & 1 != 0)
    }
}

/// An array with its nulls.
#[derive(Clone, Copy)]
pub struct ColumnIn<T: Read> {
    validity: Bitmap,
    buffers: T::Buffers,
}

impl<T: Read> ColumnIn<T> {
    /// # Safety
    /// As [`Read::open`].
    pub(crate) unsafe fn open(source: Source<'static>) -> Self {
        // SAFETY: the caller's promise.
        let buffers = unsafe { T::open(source) };
        Self { validity: Bitmap { bytes: source.validity(), offset: source.offset }, buffers }
    }

    /// # Safety
    /// The source has this row.
    #[inline(always)]
    pub(crate) unsafe fn get(&self, row: usize) -> Option<T> {
        // SAFETY: the caller's promise, and the row is not null.
        if self.validity.get(row) { Some(unsafe { T::get(&self.buffers, row) }) } else { None }
    }
}

/// Implements [`Read`]. Both bodies rest on its safety contract and on the source being valid Arrow data.
macro_rules! reader {
    ([$($generics:tt)*] $ty:ty as $buffers:ty, $name:expr,
     |$source:ident| $open:expr, |$held:pat_param, $row:ident| $get:expr) => {
        #[allow(unused_unsafe, unused_variables, clippy::unused_unit)]
        impl<$($generics)*> Read for $ty {
            type Buffers = $buffers;

            fn name() -> String {
                $name
            }

            unsafe fn open($source: Source<'static>) -> $buffers {
                // SAFETY: see the macro.
                unsafe { $open }
            }

            #[inline(always)]
            unsafe fn get($held: &$buffers, $row: usize) -> Self {
                // SAFETY: see the macro.
                unsafe { $get }
            }
        }
    };
}

reader!([T: Fixed] T as &'static [T], <T as Fixed>::name(),
    |source| &source.buffer(1, source.slots())[source.offset..],
    |values, row| *values.get_unchecked(row));

reader!([] bool as Bitmap, "bool".into(),
    |source| Bitmap { bytes: source.buffer(1, source.slots().div_ceil(8)), offset: source.offset },
    |bits, row| bits.get(row));

#[derive(Clone, Copy)]
pub struct Offsets(&'static [i32]);

impl Offsets {
    /// # Safety
    /// Buffer 1 of the source holds 32-bit offsets.
    unsafe fn open(source: Source<'static>) -> Self {
        // An array of no rows need not have even one offset.
        let count = if source.rows() == 0 { 0 } else { source.slots() + 1 };
        // SAFETY: the caller's promise.
        Self(unsafe { source.buffer(1, count) }.get(source.offset..).unwrap_or_default())
    }

    /// # Safety
    /// The source has this row.
    #[inline(always)]
    unsafe fn start_and_len(&self, row: usize) -> (usize, usize) {
        // SAFETY: the caller's promise.
        let (start, end) =
            unsafe { (*self.0.get_unchecked(row) as u32, *self.0.get_unchecked(row + 1) as u32) };
        (start as usize, (end - start) as usize)
    }
}

/// Parquet and SQL hand over views, so they are read in place as well as offsets.
#[derive(Clone, Copy)]
pub enum ByteBuffers {
    Offsets(Offsets, &'static [u8]),
    Views { views: &'static [u8], sizes: &'static [i64], source: Source<'static> },
}

const VIEW_BYTES: usize = 16;
const MAX_INLINE_VIEW: usize = 12;

reader!([] Bytes<'_> as ByteBuffers, "Bytes".into(),
|source| if source.is_view() {
    let views = &source.buffer(1, source.slots() * VIEW_BYTES)[source.offset * VIEW_BYTES..];
    let sizes = source.buffer(source.buffer_count() - 1, source.buffer_count() - 3);
    ByteBuffers::Views { views, sizes, source }
} else {
    let offsets = Offsets::open(source);
    ByteBuffers::Offsets(offsets, source.buffer(2, offsets.0.last().map_or(0, |end| *end as usize)))
},
|buffers, row| match buffers {
    ByteBuffers::Offsets(offsets, data) => {
        let (start, len) = offsets.start_and_len(row);
        Bytes::within(data, start, len)
    }
    ByteBuffers::Views { views, sizes, source } => {
        let view = views.as_ptr().add(row * VIEW_BYTES).cast::<[u32; 4]>().read_unaligned();
        let [len, _, buffer, start] = view.map(|word| word as usize);
        if len <= MAX_INLINE_VIEW {
            Bytes::within(views, row * VIEW_BYTES + 4, len)
        } else {
            Bytes::within(source.buffer(2 + buffer, *sizes.get_unchecked(buffer) as usize), start, len)
        }
    }
});

reader!([] Str<'_> as ByteBuffers, "Str".into(),
    |source| Bytes::open(source),
    |buffers, row| Str::from_utf8_unchecked(<Bytes as Read>::get(buffers, row)));

/// An array value.
#[derive(Clone, Copy)]
pub struct List<'a, T: Read> {
    items: ColumnIn<T>,
    start: usize,
    len: usize,
    call: PhantomData<&'a ()>,
}

impl<'a, T: Read> List<'a, T> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// `None` for a null element. Panics past the end.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<T> {
        assert!(index < self.len, "list index out of range");
        // SAFETY: a list's offsets lie within its items.
        unsafe { self.items.get(self.start + index) }
    }

    #[inline(always)]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Option<T>> + ExactSizeIterator {
        (0..self.len).map(move |index| self.get(index))
    }
}

impl<'a, T: Fixed> List<'a, T> {
    /// The elements, unless one is null.
    #[inline(always)]
    pub fn values(&self) -> Option<&'a [T]> {
        let (rows, validity) = (self.start..self.start + self.len, self.items.validity);
        let complete = validity.bytes.is_empty() || rows.clone().all(|row| validity.get(row));
        complete.then(|| &self.items.buffers[rows])
    }
}

reader!([T: Read] List<'_, T> as (Offsets, ColumnIn<T>), format!("List<{}>", T::name()),
|source| (Offsets::open(source), ColumnIn::open(source.items())),
|(offsets, items), row| {
    let (start, len) = offsets.start_and_len(row);
    List { items: *items, start, len, call: PhantomData }
});

/// A map value, with its entries in stored order. A Java UDF may see them in another.
#[derive(Clone, Copy)]
pub struct Map<'a, K: Read, V: Read>(Entries<'a, K, V>);

type Entries<'a, K, V> = List<'a, (Option<K>, Option<V>)>;

impl<'a, K: Read, V: Read> Map<'a, K, V> {
    pub fn len(&self) -> usize {
        self.0.len
    }

    pub fn is_empty(&self) -> bool {
        self.0.len == 0
    }

    pub fn iter(self) -> impl ExactSizeIterator<Item = (K, Option<V>)> {
        self.0
            .iter()
            .map(|entry| entry.and_then(|(key, value)| Some((key?, value))).expect("keys are never null"))
    }
}

reader!([K: Read, V: Read] Map<'_, K, V> as <Entries<'static, K, V> as Read>::Buffers,
    format!("Map<{}, {}>", K::name(), V::name()),
    |source| <Entries<K, V> as Read>::open(source),
    |entries, row| Map(<Entries<K, V> as Read>::get(entries, row)));

/// A tuple type as Rust writes it.
pub(crate) fn tuple_name(fields: &[String]) -> String {
    format!("({}{})", fields.join(", "), if fields.len() == 1 { "," } else { "" })
}

macro_rules! read_struct {
    ($(($T:ident $index:tt))*) => {
        impl<'a, $($T: Argument<'a>),*> Argument<'a> for ($(Option<$T>,)*) {}

        reader!([$($T: Read),*] ($(Option<$T>,)*) as ($(ColumnIn<$T>,)*),
            tuple_name(&[$(format!("Option<{}>", $T::name())),*]),
            |source| ($(ColumnIn::<$T>::open(source.field($index)),)*),
            |fields, row| ($(fields.$index.get(row),)*));
    };
}

crate::for_each_tuple!(read_struct);
