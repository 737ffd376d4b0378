//! Arguments and results as Java arrays, which `Cells.java` turns into Spark's values and back.

use super::{BYTES_CLASS, ELEMENTS_OFFSET, LENGTH_OFFSET, LONGS_CLASS, Machine, OBJECTS_CLASS};
use crate::read::{List, Map, Read};
use crate::scalars::{Date, Decimal, Timestamp, TimestampNtz};
use crate::stop::{Row, Stop};
use crate::text::{Bytes, Str};
use crate::write::{ByteWriter, ColumnOut, Returned, ValueOut, Writer};
use crate::write_nested::{ListOut, MapOut, StructOut};

pub trait ToCell {
    fn to_cell(self, machine: &mut Machine) -> Option<i32>;
}

/// A result of fixed width.
pub trait FromCell: Sized {
    fn from_cell(machine: &mut Machine, cell: i32) -> Row<Self>;
}

pub trait WriteCell: Writer {
    fn write_cell(&mut self, machine: &mut Machine, cell: i32) -> Row<Self::Value>;
}

impl Machine {
    #[inline(always)]
    fn new_array<T>(&mut self, class: i32, length: usize) -> Option<i32> {
        let array = self.allocate(class, i64::from(ELEMENTS_OFFSET) + (length * size_of::<T>()) as i64)?;
        // SAFETY: each object has room for a length.
        unsafe { self.store_int(array, LENGTH_OFFSET, length as i32) }.map(|()| array)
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
        self.elements(array)[index] = cell;
        Some(())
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
}

macro_rules! numbers {
    ($($ty:ty: $to:expr, $from:expr;)*) => {$(
        impl ToCell for $ty {
            #[inline(always)]
            fn to_cell(self, machine: &mut Machine) -> Option<i32> {
                machine.array_of::<i64>(LONGS_CLASS, &[$to(self)])
            }
        }

        impl FromCell for $ty {
            #[inline(always)]
            fn from_cell(machine: &mut Machine, cell: i32) -> Row<Self> {
                Ok($from(machine.elements::<i64>(cell)[0]))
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
    fn to_cell(self, machine: &mut Machine) -> Option<i32> {
        machine.array_of(LONGS_CLASS, &[self.0 as i64, (self.0 >> 64) as i64])
    }
}

impl<const P: u32, const S: u32> FromCell for Decimal<P, S> {
    fn from_cell(machine: &mut Machine, cell: i32) -> Row<Self> {
        let words = machine.elements::<u64>(cell);
        Ok(Self((u128::from(words[1]) << 64 | u128::from(words[0])) as i128))
    }
}

impl ToCell for Bytes<'_> {
    fn to_cell(self, machine: &mut Machine) -> Option<i32> {
        machine.array_of(BYTES_CLASS, self.as_slice())
    }
}

impl ToCell for Str<'_> {
    fn to_cell(self, machine: &mut Machine) -> Option<i32> {
        self.utf8().to_cell(machine)
    }
}

impl<T: Read + ToCell> ToCell for List<'_, T> {
    fn to_cell(self, machine: &mut Machine) -> Option<i32> {
        let array = machine.new_array::<i32>(OBJECTS_CLASS, self.len())?;
        self.iter().enumerate().try_for_each(|(at, item)| machine.set(array, at, item)).map(|()| array)
    }
}

impl<K: Read + ToCell, V: Read + ToCell> ToCell for Map<'_, K, V> {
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
    fn write_cell(&mut self, machine: &mut Machine, cell: i32) -> Row<T> {
        T::from_cell(machine, cell)
    }
}

impl<const TEXT: bool> WriteCell for ByteWriter<TEXT> {
    fn write_cell(&mut self, machine: &mut Machine, cell: i32) -> Row {
        let bytes = machine.elements::<u8>(cell);
        if TEXT && str::from_utf8(bytes).is_err() {
            return Err(Stop::Defer("its result is not UTF-8"));
        }
        self.push_bytes(bytes);
        Ok(())
    }
}

impl<W: WriteCell> WriteCell for ListOut<W> {
    fn write_cell(&mut self, machine: &mut Machine, cell: i32) -> Row {
        (0..machine.elements::<i32>(cell).len()).try_for_each(|at| machine.push(cell, at, self))
    }
}

impl<K: WriteCell, V: WriteCell> WriteCell for MapOut<K, V> {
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
            fn write_cell(&mut self, machine: &mut Machine, cell: i32) -> Row {
                $(machine.push(cell, $index, &mut self.fields.$index)?;)*
                Ok(())
            }
        }
    };
}

crate::for_each_tuple!(structs);
