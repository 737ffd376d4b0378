//! Between [`Value`]s and Arrow arrays in their plain form.

use std::sync::Arc;

use arrow::array::*;
use arrow::buffer::{NullBuffer, OffsetBuffer};
use arrow::datatypes::*;

use crate::{Columns, PathError, Row, Type, Value};

/// What an array holds in the slots that its validity marks as null.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum UnderNulls {
    Zeros,
    Junk,
}

/// Panics if a value is not of the type.
pub fn to_array<'a>(ty: &Type, values: impl IntoIterator<Item = &'a Value>) -> ArrayRef {
    build(ty, &values.into_iter().collect::<Vec<_>>(), UnderNulls::Zeros)
}

pub fn batch_from_rows(args: &Columns, rows: &[Row]) -> RecordBatch {
    let column = |(at, ty): (usize, _)| to_array(ty, rows.iter().map(|row| &row[at]));
    let columns = args.types().enumerate().map(column).collect();
    RecordBatch::try_new(args.schema(), columns).expect("columns are built from the schema's types")
}

pub fn row_of(batch: &RecordBatch, row: usize) -> Row {
    batch.columns().iter().map(|column| value_at(column, row)).collect()
}

/// A value that is likely to upset code which wrongly reads it.
pub(crate) fn junk(ty: &Type) -> Value {
    match ty {
        Type::Boolean => Value::Bool(true),
        Type::Float => Value::float(f32::NAN),
        Type::Double => Value::double(f64::NAN),
        Type::String => Value::text("%junk under a null\u{1F980}"),
        Type::Binary => Value::Bytes(vec![0xFF; 19]),
        Type::Array(item) => Value::List(vec![junk(item)]),
        Type::Map(key, value) => Value::Map(vec![(junk(key), junk(value))]),
        Type::Struct(fields) => Value::Struct(fields.iter().map(|field| junk(&field.ty)).collect()),
        _ => Value::Int(ty.integer_bounds().unwrap_or_default().0),
    }
}

pub(crate) fn build(ty: &Type, values: &[&Value], under_nulls: UnderNulls) -> ArrayRef {
    let nulls: NullBuffer = values.iter().map(|value| **value != Value::Null).collect();
    let nulls = (nulls.null_count() > 0).then_some(nulls);
    let filler = if under_nulls == UnderNulls::Junk { junk(ty) } else { Value::Null };
    let slots = values.iter().map(|value| if **value == Value::Null { &filler } else { *value });
    let child = |ty: &Type, values: Vec<&Value>| build(ty, &values, under_nulls);

    // The payload of each slot, or the default where it is null.
    macro_rules! payloads {
        ($variant:ident($held:ident) => $payload:expr) => {
            slots.clone().map(|slot| match slot {
                Value::$variant($held) => $payload,
                Value::Null => Default::default(),
                other => panic!("{other:?} is not of type {ty}"),
            })
        };
    }
    macro_rules! integers {
        ($array:ty) => {{
            let numbers = payloads!(Int(n) => *n).map(|n| n as _).collect();
            Arc::new(<$array>::new(numbers, nulls).with_data_type(ty.to_arrow()))
        }};
    }
    fn bytes<'a, T: ByteArrayType<Offset = i32>>(
        parts: impl Iterator<Item = &'a [u8]>,
        nulls: Option<NullBuffer>,
    ) -> ArrayRef {
        let parts: Vec<_> = parts.collect();
        let offsets = OffsetBuffer::from_lengths(parts.iter().map(|part| part.len()));
        Arc::new(GenericByteArray::<T>::new(offsets, parts.concat().into(), nulls))
    }

    match (ty, ty.to_arrow()) {
        (Type::Boolean, _) => Arc::new(BooleanArray::new(payloads!(Bool(flag) => *flag).collect(), nulls)),
        (Type::Byte, _) => integers!(Int8Array),
        (Type::Short, _) => integers!(Int16Array),
        (Type::Int, _) => integers!(Int32Array),
        (Type::Long, _) => integers!(Int64Array),
        (Type::Date, _) => integers!(Date32Array),
        (Type::Timestamp | Type::TimestampNtz, _) => integers!(TimestampMicrosecondArray),
        (Type::Decimal { .. }, _) => integers!(Decimal128Array),
        (Type::Float, _) => {
            Arc::new(Float32Array::new(payloads!(Float(b) => f32::from_bits(*b)).collect(), nulls))
        }
        (Type::Double, _) => {
            Arc::new(Float64Array::new(payloads!(Double(b) => f64::from_bits(*b)).collect(), nulls))
        }
        (Type::String, _) => bytes::<Utf8Type>(payloads!(Text(text) => text.as_bytes()), nulls),
        (Type::Binary, _) => bytes::<BinaryType>(payloads!(Bytes(bytes) => bytes.as_slice()), nulls),
        (Type::Array(item), DataType::List(field)) => {
            let lists = payloads!(List(items) => items.as_slice());
            let offsets = OffsetBuffer::from_lengths(lists.clone().map(<[_]>::len));
            Arc::new(ListArray::new(field, offsets, child(item, lists.flatten().collect()), nulls))
        }
        (Type::Map(key, value), DataType::Map(field, _)) => {
            let maps = payloads!(Map(entries) => entries.as_slice());
            let offsets = OffsetBuffer::from_lengths(maps.clone().map(<[_]>::len));
            let (keys, values) = maps.flatten().map(|(key, value)| (key, value)).unzip();
            let DataType::Struct(entry) = field.data_type().clone() else {
                unreachable!("entries are structs")
            };
            let entries = StructArray::new(entry, vec![child(key, keys), child(value, values)], None);
            Arc::new(MapArray::new(field, offsets, entries, nulls, false))
        }
        (Type::Struct(columns), DataType::Struct(fields)) => {
            let structs = payloads!(Struct(values) => values.as_slice());
            let field =
                |at: usize| structs.clone().map(|values| values.get(at).unwrap_or(&Value::Null)).collect();
            let children =
                columns.iter().enumerate().map(|(at, column)| child(&column.ty, field(at))).collect();
            let array = StructArray::try_new_with_length(fields, children, nulls, values.len());
            Arc::new(array.expect("each field has a slot per struct"))
        }
        (_, arrow) => unreachable!("{ty} is never {arrow}"),
    }
}

/// Panics unless the array is in the plain form of some [`Type`].
pub fn value_at(array: &dyn Array, row: usize) -> Value {
    fn integer<T: ArrowPrimitiveType<Native: Into<i128>>>(array: &dyn Array, row: usize) -> Value {
        Value::Int(array.as_primitive::<T>().value(row).into())
    }
    let span = |offsets: &[i32]| offsets[row] as usize..offsets[row + 1] as usize;
    if array.is_null(row) {
        return Value::Null;
    }
    match array.data_type() {
        DataType::Boolean => Value::Bool(array.as_boolean().value(row)),
        DataType::Int8 => integer::<Int8Type>(array, row),
        DataType::Int16 => integer::<Int16Type>(array, row),
        DataType::Int32 => integer::<Int32Type>(array, row),
        DataType::Int64 => integer::<Int64Type>(array, row),
        DataType::Date32 => integer::<Date32Type>(array, row),
        DataType::Timestamp(..) => integer::<TimestampMicrosecondType>(array, row),
        DataType::Decimal128(..) => integer::<Decimal128Type>(array, row),
        DataType::Float32 => Value::float(array.as_primitive::<Float32Type>().value(row)),
        DataType::Float64 => Value::double(array.as_primitive::<Float64Type>().value(row)),
        DataType::Utf8 => Value::text(array.as_string::<i32>().value(row)),
        DataType::Binary => Value::Bytes(array.as_binary::<i32>().value(row).to_vec()),
        DataType::List(_) => {
            let list = array.as_list::<i32>();
            Value::List(span(list.offsets()).map(|at| value_at(list.values(), at)).collect())
        }
        DataType::Map(..) => {
            let map = array.as_map();
            Value::Map(
                span(map.offsets())
                    .map(|at| (value_at(map.keys(), at), value_at(map.values(), at)))
                    .collect(),
            )
        }
        DataType::Struct(_) => {
            Value::Struct(array.as_struct().columns().iter().map(|field| value_at(field, row)).collect())
        }
        other => panic!("{other} is not the plain form of a Spark type"),
    }
}

/// Fails if a conversion wrote a string that is not UTF-8, which Arrow must never hold.
pub fn check_utf8(data: &ArrayData) -> Result<(), PathError> {
    if *data.data_type() == DataType::Utf8 && !data.is_empty() {
        let offsets = &data.buffer::<i32>(0)[..=data.len()];
        let bytes = &data.buffers()[1][..offsets[data.len()] as usize];
        // Folding has no early exit, so it vectorises; nearly all batches end here.
        let valid = bytes.iter().fold(0, |seen, byte| seen | byte).is_ascii()
            || simdutf8::basic::from_utf8(bytes)
                .is_ok_and(|text| offsets.iter().all(|at| text.is_char_boundary(*at as usize)));
        if !valid {
            return Err(PathError::Crashed(
                "it wrote a string that is not UTF-8, or left part of one unwritten".into(),
            ));
        }
    }
    data.child_data().iter().try_for_each(check_utf8)
}

/// The rows in which one of these plain arrays has a string that is not UTF-8, as Spark's may be.
pub fn rows_not_utf8(columns: &[ArrayRef]) -> Vec<usize> {
    let is_valid = |array: &ArrayRef| check_utf8(&array.to_data()).is_ok();
    let broken: Vec<_> = columns.iter().filter(|column| !is_valid(column)).collect();
    let is_broken = |row: &usize| {
        let row = arrow::array::UInt64Array::from(vec![*row as u64]);
        broken
            .iter()
            .any(|column| !arrow::compute::take(column, &row, None).is_ok_and(|slot| is_valid(&slot)))
    };
    (0..broken.first().map_or(0, |column| column.len())).filter(is_broken).collect()
}

/// The bytes that a plain array's rows take up, which for a slice is less than its buffers hold.
pub fn used_bytes(array: &dyn Array) -> usize {
    let used = |offsets: &[i32]| offsets[0] as usize..offsets[array.len()] as usize;
    let items =
        |items: &dyn Array, offsets| used_bytes(&items.slice(used(offsets).start, used(offsets).len()));
    let (bitmap, offsets) = (array.len().div_ceil(8), 4 * array.len());
    let validity = if array.null_count() > 0 { bitmap } else { 0 };
    validity
        + match array.data_type() {
            DataType::Boolean => bitmap,
            DataType::Utf8 => offsets + used(array.as_string::<i32>().offsets()).len(),
            DataType::Binary => offsets + used(array.as_binary::<i32>().offsets()).len(),
            DataType::List(_) => {
                offsets + items(array.as_list::<i32>().values(), array.as_list::<i32>().offsets())
            }
            DataType::Map(..) => offsets + items(array.as_map().entries(), array.as_map().offsets()),
            DataType::Struct(_) => array.as_struct().columns().iter().map(|field| used_bytes(field)).sum(),
            fixed => array.len() * fixed.primitive_width().unwrap_or_default(),
        }
}

pub fn batch_bytes(batch: &RecordBatch) -> usize {
    batch.columns().iter().map(|column| used_bytes(column)).sum()
}

/// DataFusion's 8,192, or fewer where rows are so long that they would pass 8 MiB.
pub fn rows_per_batch(row_bytes: usize) -> usize {
    ((8 << 20) / row_bytes.max(1)).clamp(1, 8192)
}
