//! From values to validated arrays of any Arrow type. This is also where a value of the wrong type is found.

use std::borrow::Cow;
use std::collections::HashMap;

use arrow::array::{ArrayData, ArrayDataBuilder};
use arrow::buffer::{Buffer, MutableBuffer, NullBuffer};
use arrow::compute::cast;
use arrow::datatypes::{DataType, Field, Fields, UnionFields, UnionMode, i256};
use udftwin_values::{MICROS_PER_DAY, Type, Value, to_array};

use crate::layout::Layout;
use crate::scalars::{Scalar, half_of};

type Built<T> = Result<T, String>;

pub(crate) fn array(field: &Field, values: &[&Value]) -> Built<ArrayData> {
    let (ty, layout) = (field.data_type(), Layout::of(field)?);
    let data = ArrayData::builder(ty.clone()).len(values.len());
    let data = match (&layout, ty) {
        (Layout::Null, _) => match values.iter().find(|value| ***value != Value::Null) {
            Some(value) => return Err(misfit(value, ty)),
            None => data,
        },
        (Layout::Encoded(inner), DataType::Dictionary(keys, _)) => dictionary(data, keys, inner, values)?,
        (Layout::Encoded(inner), DataType::RunEndEncoded(ends, _)) => runs(data, ends, inner, values)?,
        (Layout::Union(variants), DataType::Union(ids, mode)) => union(data, ids, *mode, variants, values)?,
        _ if !field.is_nullable() && values.contains(&&Value::Null) => return Err("it cannot be null".into()),
        _ => {
            let under_nulls = blank(&layout)?;
            let slots: Vec<_> = values
                .iter()
                .map(|value| if **value == Value::Null { &under_nulls } else { *value })
                .collect();
            contents(data, &layout, ty, &slots)?
                .nulls(Some(values.iter().map(|value| **value != Value::Null).collect()))
        }
    };
    data.build().map_err(|error| error.to_string())
}

fn misfit(value: &Value, ty: &DataType) -> String {
    format!("{value:?} does not fit {ty}")
}

/// What stands in a slot that nothing reads.
fn filler(field: &Field) -> Built<Value> {
    match Layout::of(field)? {
        layout @ (Layout::Union(_) | Layout::Encoded(_)) => blank(&layout),
        _ if field.is_nullable() => Ok(Value::Null),
        layout => blank(&layout),
    }
}

fn blank(layout: &Layout) -> Built<Value> {
    Ok(match layout {
        Layout::Null => Value::Null,
        Layout::Scalar(Scalar { arrow, ty, .. }) => match (arrow, ty) {
            (DataType::FixedSizeBinary(size), _) => Value::Bytes(vec![0; *size as usize]),
            (_, Type::Binary) => Value::Bytes(Vec::new()),
            (_, Type::String) => Value::text(""),
            (_, Type::Boolean) => Value::Bool(false),
            (_, Type::Float) => Value::Float(0),
            (_, Type::Double) => Value::Double(0),
            _ => Value::Int(0),
        },
        Layout::List(item, size) => Value::List(vec![filler(item)?; size.unwrap_or(0)]),
        Layout::Map { .. } => Value::Map(Vec::new()),
        Layout::Struct(fields) => {
            Value::Struct(fields.iter().map(|field| filler(field)).collect::<Built<_>>()?)
        }
        Layout::Union(variants) => Value::Struct(vec![Value::Int(0), filler(&variants[0])?]),
        Layout::Encoded(inner) => filler(inner)?,
    })
}

/// All but the validity. No slot is null.
fn contents(
    data: ArrayDataBuilder,
    layout: &Layout,
    ty: &DataType,
    slots: &[&Value],
) -> Built<ArrayDataBuilder> {
    match layout {
        Layout::Scalar(scalar) => scalars(data, scalar, slots),
        Layout::Struct(fields) => {
            let rows = each(slots, ty, |slot| match slot {
                Value::Struct(row) if row.len() == fields.len() => Some(row),
                _ => None,
            })?;
            let column =
                |(at, field): (usize, _)| child(field, &rows.iter().map(|row| &row[at]).collect::<Vec<_>>());
            let columns =
                fields.iter().map(AsRef::as_ref).enumerate().map(column).collect::<Built<Vec<_>>>()?;
            Ok(if matches!(ty, DataType::Interval(_)) {
                data.add_buffer(interleaved(&columns, slots.len()))
            } else {
                data.child_data(columns)
            })
        }
        Layout::List(item, size) => {
            let items = each(slots, ty, |slot| match slot {
                Value::List(items) if size.is_none_or(|size| size == items.len()) => Some(Cow::from(items)),
                _ => None,
            })?;
            lists(data, ty, item, &items)
        }
        _ => {
            let DataType::Map(entry, is_sorted) = ty else {
                unreachable!("`array` builds the other layouts")
            };
            let entries = each(slots, ty, |slot| {
                let Value::Map(entries) = slot else { return None };
                let mut entries = entries.clone();
                if *is_sorted {
                    entries.sort_by(|(a, _), (b, _)| {
                        a.as_f64().zip(b.as_f64()).map_or(a.cmp(b), |(a, b)| a.total_cmp(&b))
                    });
                }
                Some(entries.into_iter().map(|(key, item)| Value::Struct(vec![key, item])).collect())
            })?;
            lists(data, ty, entry, &entries)
        }
    }
}

fn each<'a, T>(slots: &[&'a Value], ty: &DataType, read: impl Fn(&'a Value) -> Option<T>) -> Built<Vec<T>> {
    slots.iter().map(|slot| read(slot).ok_or_else(|| misfit(slot, ty))).collect()
}

fn child(field: &Field, values: &[&Value]) -> Built<ArrayData> {
    array(field, values).map_err(|problem| format!("in `{}`: {problem}", field.name()))
}

/// Copies bytes to where Arrow can read them as any type.
fn aligned(bytes: impl IntoIterator<Item = u8>) -> Buffer {
    let mut buffer = MutableBuffer::new(0);
    buffer.extend_from_slice(&bytes.into_iter().collect::<Vec<_>>());
    buffer.into()
}

fn positions(numbers: impl IntoIterator<Item = usize>, width: usize) -> Buffer {
    aligned(numbers.into_iter().flat_map(|number| (number as u64).to_le_bytes().into_iter().take(width)))
}

/// The parts of each interval, side by side.
fn interleaved(columns: &[ArrayData], rows: usize) -> Buffer {
    let part = |row: usize, column: &ArrayData| {
        let width = column.data_type().primitive_width().unwrap_or_default();
        column.buffers()[0][row * width..][..width].to_vec()
    };
    aligned((0..rows).flat_map(|row| columns.iter().flat_map(move |column| part(row, column))))
}

fn scalars(data: ArrayDataBuilder, scalar: &Scalar, slots: &[&Value]) -> Built<ArrayDataBuilder> {
    let Scalar { arrow, ty, bounds } = scalar;
    let byte = |value: &Value| if let Value::Int(number) = value { u8::try_from(*number).ok() } else { None };
    let values = each(slots, arrow, |slot| match (slot, ty) {
        (Value::List(bytes), Type::Binary) => bytes.iter().map(byte).collect::<Option<_>>().map(Value::Bytes),
        (Value::Int(number), _) => {
            bounds.filter(|(min, max)| (min..=max).contains(&number)).map(|_| slot.clone())
        }
        (Value::Text(_), _) if matches!(arrow, DataType::Decimal256(..)) => Some(slot.clone()),
        (Value::Bool(_), Type::Boolean)
        | (Value::Float(_), Type::Float)
        | (Value::Double(_), Type::Double)
        | (Value::Text(_), Type::String)
        | (Value::Bytes(_), Type::Binary) => Some(slot.clone()),
        _ => None,
    })?;
    if bounds.is_none() && !matches!(arrow, DataType::Float16 | DataType::FixedSizeBinary(_)) {
        let encoded = cast(&to_array(ty, &values), arrow).map_err(|error| error.to_string())?;
        return Ok(encoded.to_data().into_builder());
    }
    let integer = |number: i256| Some(number.to_le_bytes()[..arrow.primitive_width()?].to_vec());
    let bytes = each(&values.iter().collect::<Vec<_>>(), arrow, |value| match (value, arrow) {
        (Value::Int(days), DataType::Date64) => integer(i256::from_i128(days * MICROS_PER_DAY / 1000)),
        (Value::Int(number), _) => integer(i256::from_i128(*number)),
        (Value::Text(digits), DataType::Decimal256(precision, _))
            if digits.trim_start_matches('-').len() <= usize::from(*precision) =>
        {
            integer(i256::from_string(digits)?)
        }
        (Value::Bytes(bytes), DataType::FixedSizeBinary(size)) if bytes.len() == *size as usize => {
            Some(bytes.clone())
        }
        (Value::Float(_), _) => Some(half_of(value).to_le_bytes().to_vec()),
        _ => None,
    })?;
    Ok(data.add_buffer(aligned(bytes.concat())))
}

fn lists(
    data: ArrayDataBuilder,
    ty: &DataType,
    item: &Field,
    lists: &[Cow<[Value]>],
) -> Built<ArrayDataBuilder> {
    let data =
        data.add_child_data(child(item, &lists.iter().flat_map(|list| list.iter()).collect::<Vec<_>>())?);
    let sizes = lists.iter().map(|list| list.len());
    let offsets: Vec<usize> = std::iter::once(0).chain(running_sums(sizes.clone())).collect();
    let width = if matches!(ty, DataType::LargeList(_) | DataType::LargeListView(_)) { 8 } else { 4 };
    Ok(match ty {
        DataType::FixedSizeList(..) => data,
        DataType::ListView(_) | DataType::LargeListView(_) => data
            .add_buffer(positions(offsets.into_iter().take(lists.len()), width))
            .add_buffer(positions(sizes, width)),
        _ => data.add_buffer(positions(offsets, width)),
    })
}

fn running_sums(sizes: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
    sizes.scan(0, |sum, size| {
        *sum += size;
        Some(*sum)
    })
}

fn dictionary(
    data: ArrayDataBuilder,
    key_type: &DataType,
    field: &Field,
    values: &[&Value],
) -> Built<ArrayDataBuilder> {
    let width = key_type.primitive_width().unwrap_or_default();
    let capacity = 1_usize << (8 * width - usize::from(key_type.is_signed_integer())).min(31);
    let is_valid = |value: &Value| *value != Value::Null || !field.is_nullable();
    let (mut entries, mut seen) = (Vec::new(), HashMap::new());
    let mut keys = vec![0; values.len()];
    for (at, &value) in values.iter().enumerate().filter(|(_, value)| is_valid(value)) {
        keys[at] = *seen.entry(value).or_insert_with(|| {
            entries.push(value);
            // Once every key is taken, further values give way to earlier ones.
            (entries.len() - 1) % capacity
        });
    }
    entries.truncate(capacity);
    let nulls: NullBuffer = values.iter().map(|value| is_valid(value)).collect();
    Ok(data.add_buffer(positions(keys, width)).nulls(Some(nulls)).add_child_data(array(field, &entries)?))
}

fn runs(data: ArrayDataBuilder, ends: &Field, field: &Field, values: &[&Value]) -> Built<ArrayDataBuilder> {
    let runs = values.chunk_by(|a, b| a == b);
    let run_ends: Vec<_> =
        running_sums(runs.clone().map(<[_]>::len)).map(|end| Value::Int(end as i128)).collect();
    let run_ends = child(ends, &run_ends.iter().collect::<Vec<_>>())?;
    Ok(data.child_data(vec![run_ends, array(field, &runs.map(|run| run[0]).collect::<Vec<_>>())?]))
}

fn union(
    data: ArrayDataBuilder,
    ids: &UnionFields,
    mode: UnionMode,
    variants: &Fields,
    values: &[&Value],
) -> Built<ArrayDataBuilder> {
    let tagged = each(values, &DataType::Union(ids.clone(), mode), |value| match value {
        Value::Struct(pair) if let [Value::Int(position), value] = &pair[..] => {
            usize::try_from(*position).ok().filter(|position| *position < variants.len()).zip(Some(value))
        }
        _ => None,
    })?;
    let fillers = variants.iter().map(|variant| filler(variant)).collect::<Built<Vec<_>>>()?;
    let (mut columns, mut offsets) = (vec![Vec::new(); variants.len()], Vec::new());
    for &(position, value) in &tagged {
        offsets.push(columns[position].len());
        columns[position].push(value);
        if mode == UnionMode::Sparse {
            columns
                .iter_mut()
                .zip(&fillers)
                .for_each(|(column, filler)| column.resize(offsets.len(), filler));
        }
    }
    let columns = variants
        .iter()
        .zip(columns)
        .map(|(variant, values)| child(variant, &values))
        .collect::<Built<_>>()?;
    let ids: Vec<i8> = ids.iter().map(|(id, _)| id).collect();
    let data =
        data.child_data(columns).add_buffer(aligned(tagged.iter().map(|(position, _)| ids[*position] as u8)));
    Ok(if mode == UnionMode::Dense { data.add_buffer(positions(offsets, 4)) } else { data })
}
