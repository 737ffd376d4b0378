//! Arguments and results as Java arrays, which `Cells.java` turns into Spark's values and back.

use super::ranges::{byte_at, pointer_to};
use super::{
    BYTES_CLASS, ELEMENTS_OFFSET, FULL, LENGTH_OFFSET, LONGS_CLASS, MEMORY_BYTES, Machine, OBJECTS_CLASS,
};
use crate::block::Block;
use crate::read::{List, Map, Read};
use crate::scalars::{Date, Decimal, Timestamp, TimestampNtz};
use crate::stop::{Row, Stop};
use crate::text::{Bytes, Str};
use crate::write::{ByteWriter, ColumnOut, Returned, ValueOut, Writer};
use crate::write_nested::{ListOut, MapOut, StructOut};

/// The digits that one word always holds.
pub const WORD_DIGITS: u32 = 18;

pub trait ToCell: Sized {
    /// Whether it is passed as its bits.
    const IS_WORD: bool = false;

    fn to_cell(self, machine: &mut Machine) -> Option<i32>;

    /// As lean code takes an argument: 1 and a number's bits; 1 more than twice the count of some bytes, and a pointer to
    /// them; or any other cell.
    #[inline(always)]
    fn to_words(self, machine: &mut Machine) -> Option<(i32, i64)> {
        self.to_cell(machine).map(|cell| (cell, 0))
    }
}

/// A result of fixed width.
pub trait FromCell: Sized + ToCell {
    fn from_cell(machine: &mut Machine, cell: i32) -> Row<Self>;
    fn from_word(machine: &mut Machine, word: i64) -> Row<Self>;
}

pub trait WriteCell: Writer {
    const IS_WORD: bool = false;

    fn write_cell(&mut self, machine: &mut Machine, cell: i32) -> Row<Self::Value>;

    /// As lean code gives a result: a number's bits; a pointer to bytes, whose count it has set; or any other cell.
    #[inline(always)]
    fn write_word(&mut self, machine: &mut Machine, word: i64) -> Row<Self::Value> {
        self.write_cell(machine, word as i32)
    }
}

impl Machine {
    /// Its elements are yet to be set.
    #[inline(always)]
    fn new_array<T>(&mut self, class: i32, length: usize) -> Option<i32> {
        let bytes = i64::from(ELEMENTS_OFFSET) + (length * size_of::<T>()) as i64;
        let Some(array) = self.reserve(class, bytes) else { return self.defer(FULL) };
        // SAFETY: each object has room for a length.
        unsafe { self.put_int(array, LENGTH_OFFSET, length as i32) };
        Some(array)
    }

    /// `array` is one of `T`.
    #[inline(always)]
    fn elements<T>(&mut self, array: i32) -> &mut [T] {
        // SAFETY: this module passes only arrays of `T`, whose elements are aligned and within the memory.
        unsafe {
            std::slice::from_raw_parts_mut(
                self.at(array, ELEMENTS_OFFSET).cast(),
                self.load_int(array, LENGTH_OFFSET) as usize,
            )
        }
    }

    #[inline(always)]
    fn array_of<T: Copy>(&mut self, class: i32, values: &[T]) -> Option<i32> {
        let array = self.new_array::<T>(class, values.len())?;
        self.elements(array).copy_from_slice(values);
        Some(array)
    }

    #[inline(always)]
    fn set(&mut self, array: i32, index: usize, value: impl ToCell) -> Option<()> {
        let cell = value.to_cell(self)?;
        // SAFETY: this module passes only indices of the array.
        unsafe { self.put_int(array, ELEMENTS_OFFSET + 4 * index as i32, cell) };
        Some(())
    }

    #[inline(always)]
    fn set_pair(&mut self, array: i32, index: usize, pair: [i64; 2]) {
        // SAFETY: this module passes only indices of the array's pairs.
        unsafe { self.at(array, ELEMENTS_OFFSET).cast::<[i64; 2]>().add(index).write(pair) }
    }

    #[inline(always)]
    fn push<W: WriteCell>(&mut self, array: i32, index: usize, out: &mut ColumnOut<W>) -> Row {
        match self.elements(array)[index] {
            0 => out.push_with(|_| Err(Stop::Null)),
            cell => out.push_with(|writer| writer.write_cell(self, cell)),
        }
    }
}

impl<T: ToCell> ToCell for Option<T> {
    #[inline(always)]
    fn to_cell(self, machine: &mut Machine) -> Option<i32> {
        self.map_or(Some(0), |value| value.to_cell(machine))
    }

    #[inline(always)]
    fn to_words(self, machine: &mut Machine) -> Option<(i32, i64)> {
        match self {
            Some(value) => value.to_words(machine),
            None => Some((0, machine.pointer(0))),
        }
    }
}

macro_rules! numbers {
    ($($ty:ty: $to:expr, $from:expr;)*) => {$(
        impl ToCell for $ty {
            const IS_WORD: bool = true;

            #[inline(always)]
            fn to_cell(self, machine: &mut Machine) -> Option<i32> {
                machine.array_of::<i64>(LONGS_CLASS, &[$to(self)])
            }

            #[inline(always)]
            fn to_words(self, _: &mut Machine) -> Option<(i32, i64)> {
                Some((1, $to(self)))
            }
        }

        impl FromCell for $ty {
            #[inline(always)]
            fn from_cell(machine: &mut Machine, cell: i32) -> Row<Self> {
                Ok($from(machine.elements::<i64>(cell)[0]))
            }

            #[inline(always)]
            fn from_word(_: &mut Machine, word: i64) -> Row<Self> {
                Ok($from(word))
            }
        }
    )*};
}

numbers! {
    bool: i64::from, |bits| bits != 0;
    i8: i64::from, |bits| bits as i8;
    i16: i64::from, |bits| bits as i16;
    i32: i64::from, |bits| bits as i32;
    i64: |bits| bits, |bits| bits;
    f32: |value: f32| value.to_bits().into(), |bits| f32::from_bits(bits as u32);
    f64: |value: f64| value.to_bits() as i64, |bits| f64::from_bits(bits as u64);
    Date: |Date(days): Date| days.into(), |bits| Date(bits as i32);
    Timestamp: |Timestamp(micros)| micros, Timestamp;
    TimestampNtz: |TimestampNtz(micros)| micros, TimestampNtz;
}

impl<const P: u32, const S: u32> ToCell for Decimal<P, S> {
    #[inline(always)]
    fn to_cell(self, machine: &mut Machine) -> Option<i32> {
        machine.array_of(LONGS_CLASS, &[self.0 as i64, (self.0 >> 64) as i64])
    }

    #[inline(always)]
    fn to_words(self, machine: &mut Machine) -> Option<(i32, i64)> {
        if P <= WORD_DIGITS { Some((1, self.0 as i64)) } else { self.to_cell(machine).map(|cell| (cell, 0)) }
    }
}

impl<const P: u32, const S: u32> FromCell for Decimal<P, S> {
    fn from_cell(machine: &mut Machine, cell: i32) -> Row<Self> {
        let words = machine.elements::<u64>(cell);
        Ok(Self((u128::from(words[1]) << 64 | u128::from(words[0])) as i128))
    }

    #[inline(always)]
    fn from_word(machine: &mut Machine, word: i64) -> Row<Self> {
        if P <= WORD_DIGITS { Ok(Self(word.into())) } else { Self::from_cell(machine, word as i32) }
    }
}

/// Out of line, or the compiler merges the short case into its call of `memcpy`.
#[inline(never)]
fn copy_long(to: &mut [u8], from: &[u8]) {
    to.copy_from_slice(from);
}

#[cold]
fn copied(machine: &mut Machine, bytes: Bytes) -> Option<i64> {
    bytes.to_cell(machine).map(|cell| machine.pointer(cell + ELEMENTS_OFFSET))
}

impl ToCell for Bytes<'_> {
    #[inline(always)]
    fn to_cell(self, machine: &mut Machine) -> Option<i32> {
        let array = machine.new_array::<u8>(BYTES_CLASS, self.len())?;
        match self.overread() {
            // SAFETY: this is the newest object.
            Some(block) if self.len() <= Block::LEN => unsafe {
                machine.at(array, ELEMENTS_OFFSET).cast::<[u8; Block::LEN]>().write(*block)
            },
            _ => copy_long(machine.elements(array), &self),
        }
        Some(array)
    }

    #[inline(always)]
    fn to_words(self, machine: &mut Machine) -> Option<(i32, i64)> {
        let is_in_place = self.spare() >= Block::LEN && self.len() < MEMORY_BYTES;
        let pointer = if is_in_place { pointer_to(self.as_ptr()) } else { copied(machine, self)? };
        Some((2 * self.len() as i32 + 1, pointer))
    }
}

impl ToCell for Str<'_> {
    #[inline(always)]
    fn to_cell(self, machine: &mut Machine) -> Option<i32> {
        self.utf8().to_cell(machine)
    }

    #[inline(always)]
    fn to_words(self, machine: &mut Machine) -> Option<(i32, i64)> {
        self.utf8().to_words(machine)
    }
}

impl<T: Read + ToCell> ToCell for List<'_, T> {
    #[inline(always)]
    fn to_cell(self, machine: &mut Machine) -> Option<i32> {
        if T::IS_WORD {
            let array = machine.new_array::<i64>(LONGS_CLASS, 2 * self.len())?;
            for (at, item) in self.iter().enumerate() {
                let (is_present, bits) = item.to_words(machine)?;
                machine.set_pair(array, at, [is_present.into(), bits]);
            }
            return Some(array);
        }
        let array = machine.new_array::<i32>(OBJECTS_CLASS, self.len())?;
        for (at, item) in self.iter().enumerate() {
            machine.set(array, at, item)?;
        }
        Some(array)
    }
}

impl<K: Read + ToCell, V: Read + ToCell> ToCell for Map<'_, K, V> {
    #[inline(always)]
    fn to_cell(self, machine: &mut Machine) -> Option<i32> {
        let array = machine.new_array::<i32>(OBJECTS_CLASS, 2 * self.len())?;
        for (at, (key, value)) in self.iter().enumerate() {
            machine.set(array, 2 * at, key)?;
            machine.set(array, 2 * at + 1, value)?;
        }
        Some(array)
    }
}

impl<T: Returned + FromCell> WriteCell for ValueOut<T> {
    const IS_WORD: bool = T::IS_WORD;

    #[inline(always)]
    fn write_cell(&mut self, machine: &mut Machine, cell: i32) -> Row<T> {
        T::from_cell(machine, cell)
    }

    #[inline(always)]
    fn write_word(&mut self, machine: &mut Machine, word: i64) -> Row<T> {
        T::from_word(machine, word)
    }
}

impl<const TEXT: bool> WriteCell for ByteWriter<TEXT> {
    #[inline(always)]
    fn write_cell(&mut self, machine: &mut Machine, cell: i32) -> Row {
        machine.result_bytes = machine.elements::<u8>(cell).len();
        self.write_word(machine, machine.pointer(cell + ELEMENTS_OFFSET))
    }

    #[inline(always)]
    fn write_word(&mut self, machine: &mut Machine, word: i64) -> Row {
        let count = machine.result_bytes;
        // SAFETY: the word is of bytes after which the memory or an argument's buffer has a block to spare.
        let bytes = unsafe {
            Bytes::within(std::slice::from_raw_parts(byte_at(word, 0), count + Block::LEN), 0, count)
        };
        if TEXT && (count > Block::LEN || bytes.block(0).non_ascii() != 0) && !is_utf8(&bytes) {
            return Err(Stop::Defer("its result is not UTF-8"));
        }
        self.copy(bytes);
        Ok(())
    }
}

#[inline(never)]
fn is_utf8(bytes: &[u8]) -> bool {
    bytes.is_ascii() || str::from_utf8(bytes).is_ok()
}

impl<W: WriteCell> WriteCell for ListOut<W> {
    #[inline(always)]
    fn write_cell(&mut self, machine: &mut Machine, cell: i32) -> Row {
        for at in 0..machine.elements::<i32>(cell).len() >> u8::from(W::IS_WORD) {
            match W::IS_WORD.then(|| machine.elements::<i64>(cell).as_chunks::<2>().0[at]) {
                Some([0, _]) => self.push_null(),
                Some([_, bits]) => self.push_with(|writer| writer.write_word(machine, bits))?,
                None => machine.push(cell, at, self)?,
            }
        }
        Ok(())
    }
}

impl<K: WriteCell, V: WriteCell> WriteCell for MapOut<K, V> {
    #[inline(always)]
    fn write_cell(&mut self, machine: &mut Machine, cell: i32) -> Row {
        for at in (0..machine.elements::<i32>(cell).len()).step_by(2) {
            machine.push(cell, at, &mut self.keys)?;
            machine.push(cell, at + 1, &mut self.values)?;
        }
        Ok(())
    }
}

macro_rules! structs {
    ($(($T:ident $index:tt))*) => {
        impl<$($T: ToCell),*> ToCell for ($($T,)*) {
            #[inline(always)]
            fn to_cell(self, machine: &mut Machine) -> Option<i32> {
                let array = machine.new_array::<i32>(OBJECTS_CLASS, <[usize]>::len(&[$($index),*]))?;
                $(machine.set(array, $index, self.$index)?;)*
                Some(array)
            }
        }

        #[allow(unused_variables)]
        impl<$($T: WriteCell),*> WriteCell for StructOut<($($T,)*)> {
            #[inline(always)]
            fn write_cell(&mut self, machine: &mut Machine, cell: i32) -> Row {
                $(machine.push(cell, $index, &mut self.fields.$index)?;)*
                Ok(())
            }
        }
    };
}

crate::for_each_tuple!(structs);
