//! The writers of arrays, maps and structs.

use std::ops::{Deref, DerefMut};

use crate::ffi::Parts;
use crate::read::tuple_name;
use crate::stop::{Row, Stop};
use crate::write::{ByteWriter, ColumnOut, Ends, Writer};

/// Writes an array: push each element.
pub struct ListOut<W> {
    ends: Ends,
    items: ColumnOut<W>,
}

impl<W> Deref for ListOut<W> {
    type Target = ColumnOut<W>;

    #[inline(always)]
    fn deref(&self) -> &ColumnOut<W> {
        &self.items
    }
}

impl<W> DerefMut for ListOut<W> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut ColumnOut<W> {
        &mut self.items
    }
}

impl<W: Writer> ListOut<W> {
    /// The elements pushed to this array so far.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.items.slots() - self.ends.last()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Takes back the last element, if there is one.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.items.truncate(self.ends.last() + self.len().saturating_sub(1));
    }
}

impl<const TEXT: bool> ListOut<ByteWriter<TEXT>> {
    /// The bytes of an element pushed so far; a null has none. Panics past the end.
    #[inline(always)]
    pub fn get(&self, index: usize) -> &[u8] {
        self.items.writer.finished(self.ends.last() + index)
    }
}

impl<W: Writer> Writer for ListOut<W> {
    type Value = ();

    fn name() -> String {
        format!("ListOut<{}>", W::name())
    }

    fn with_capacity(slots: usize) -> Self {
        Self { ends: Ends::with_capacity(slots), items: ColumnOut::with_capacity(slots) }
    }

    #[inline(always)]
    fn slots(&self) -> usize {
        self.ends.slots()
    }

    #[inline(always)]
    fn commit(&mut self, (): ()) -> Row {
        self.ends.push(self.items.slots())
    }

    fn commit_blank(&mut self) {
        self.ends.push_empty();
    }

    fn truncate(&mut self, slots: usize) {
        self.items.truncate(self.ends.truncate(slots));
    }

    fn finish(self) -> Parts {
        self.ends.finish().child(self.items.finish())
    }
}

/// Writes a map: push a key and a value for each entry.
pub struct MapOut<K, V> {
    ends: Ends,
    pub keys: ColumnOut<K>,
    pub values: ColumnOut<V>,
}

impl<K: Writer, V: Writer> Writer for MapOut<K, V> {
    type Value = ();

    fn name() -> String {
        format!("MapOut<{}, {}>", K::name(), V::name())
    }

    fn with_capacity(slots: usize) -> Self {
        let (keys, values) = (ColumnOut::with_capacity(slots), ColumnOut::with_capacity(slots));
        Self { ends: Ends::with_capacity(slots), keys, values }
    }

    fn slots(&self) -> usize {
        self.ends.slots()
    }

    fn commit(&mut self, (): ()) -> Row {
        if self.keys.slots() != self.values.slots() || self.keys.last_null().is_some() {
            self.truncate(self.slots());
            return Err(Stop::Fault("a map entry needs one key, not null, and one value"));
        }
        self.ends.push(self.keys.slots())
    }

    fn commit_blank(&mut self) {
        self.ends.push_empty();
    }

    fn truncate(&mut self, slots: usize) {
        let entries = self.ends.truncate(slots);
        self.keys.truncate(entries);
        self.values.truncate(entries);
    }

    fn finish(self) -> Parts {
        let entries = Parts::new(self.keys.slots()).child(self.keys.finish()).child(self.values.finish());
        self.ends.finish().child(entries)
    }
}

/// A tuple of writers, one for each field of a struct.
pub trait Fields {
    type Columns;
}

/// Writes a struct: push one value to each of `fields.0`, `fields.1` and so on.
pub struct StructOut<F: Fields> {
    slots: usize,
    pub fields: F::Columns,
}

macro_rules! write_struct {
    ($(($W:ident $index:tt))*) => {
        impl<$($W: Writer),*> Fields for ($($W,)*) {
            type Columns = ($(ColumnOut<$W>,)*);
        }

        #[allow(unused_variables)]
        impl<$($W: Writer),*> Writer for StructOut<($($W,)*)> {
            type Value = ();

            fn name() -> String {
                format!("StructOut<{}>", tuple_name(&[$($W::name()),*]))
            }

            fn with_capacity(slots: usize) -> Self {
                Self { slots: 0, fields: ($(ColumnOut::<$W>::with_capacity(slots),)*) }
            }

            fn slots(&self) -> usize {
                self.slots
            }

            fn commit(&mut self, (): ()) -> Row {
                if false $(|| self.fields.$index.slots() != self.slots + 1)* {
                    self.truncate(self.slots);
                    return Err(Stop::Fault("a struct needs exactly one value in each field"));
                }
                self.slots += 1;
                Ok(())
            }

            fn commit_blank(&mut self) {
                $(self.fields.$index.push_null();)*
                self.slots += 1;
            }

            fn truncate(&mut self, slots: usize) {
                $(self.fields.$index.truncate(slots);)*
                self.slots = slots;
            }

            fn finish(self) -> Parts {
                Parts::new(self.slots)$(.child(self.fields.$index.finish()))*
            }
        }
    };
}

crate::for_each_tuple!(write_struct);
