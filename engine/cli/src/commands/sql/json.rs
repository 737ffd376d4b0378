//! Values as JSON. Arrow's writer turns NaN and the infinities into null, and refuses most maps. Here those
//! numbers and every key are strings, as in Spark.

use std::sync::{Arc, LazyLock};

use arrow::array::{Array, ArrayRef, AsArray, Float64Array, RecordBatch, StringArray};
use arrow::compute::cast;
use arrow::datatypes::{DataType, FieldRef};
use arrow::error::ArrowError;
use arrow::json::WriterBuilder;
use arrow::json::writer::{Encoder, EncoderFactory, EncoderOptions, NullableEncoder, make_encoder};

#[derive(Debug)]
struct AsInSpark;

struct Named<'a> {
    numbers: Float64Array,
    finite: NullableEncoder<'a>,
}

struct Entries<'a> {
    offsets: &'a [i32],
    keys: StringArray,
    values: NullableEncoder<'a>,
}

impl EncoderFactory for AsInSpark {
    fn make_default_encoder<'a>(
        &self,
        field: &'a FieldRef,
        array: &'a dyn Array,
        options: &'a EncoderOptions,
    ) -> Result<Option<NullableEncoder<'a>>, ArrowError> {
        static PLAIN: LazyLock<EncoderOptions> = LazyLock::new(EncoderOptions::default);
        if let Some(map) = array.as_map_opt().filter(|map| !map.key_type().is_string()) {
            let entries = Entries {
                offsets: map.value_offsets(),
                keys: cast(map.keys(), &DataType::Utf8)?.as_string().clone(),
                values: make_encoder(field, map.values(), options)?,
            };
            return Ok(Some(NullableEncoder::new(Box::new(entries), array.nulls().cloned())));
        }
        if !array.data_type().is_floating() {
            return Ok(None);
        }
        let numbers = cast(array, &DataType::Float64)?.as_primitive().clone();
        let named = Named { numbers, finite: make_encoder(field, array, &PLAIN)? };
        Ok(Some(NullableEncoder::new(Box::new(named), array.nulls().cloned())))
    }
}

impl Encoder for Named<'_> {
    fn encode(&mut self, row: usize, out: &mut Vec<u8>) {
        match self.numbers.value(row) {
            f64::INFINITY => out.extend(b"\"Infinity\""),
            f64::NEG_INFINITY => out.extend(b"\"-Infinity\""),
            number if number.is_nan() => out.extend(b"\"NaN\""),
            _ => self.finite.encode(row, out),
        }
    }
}

impl Encoder for Entries<'_> {
    fn encode(&mut self, row: usize, out: &mut Vec<u8>) {
        let first = self.offsets[row] as usize;
        out.push(b'{');
        for at in first..self.offsets[row + 1] as usize {
            out.extend((at > first).then_some(b','));
            out.extend(format!("{}:", serde_json::json!(self.keys.value(at))).bytes());
            if self.values.is_null(at) { out.extend(b"null") } else { self.values.encode(at, out) }
        }
        out.push(b'}');
    }
}

pub fn writer() -> WriterBuilder {
    WriterBuilder::new().with_explicit_nulls(true).with_encoder_factory(Arc::new(AsInSpark))
}

/// With each array, map and struct as its JSON text, for CSV.
pub fn without_nesting(batch: &RecordBatch) -> Result<RecordBatch, ArrowError> {
    let options =
        EncoderOptions::default().with_explicit_nulls(true).with_encoder_factory(Arc::new(AsInSpark));
    let flat = |(field, column): (&FieldRef, &ArrayRef)| {
        if !column.data_type().is_nested() {
            return Ok((field.name().clone(), column.clone()));
        }
        let mut encoder = make_encoder(field, column, &options)?;
        let mut text = |row| {
            let mut bytes = Vec::new();
            encoder.encode(row, &mut bytes);
            String::from_utf8_lossy(&bytes).into_owned()
        };
        let texts: StringArray =
            (0..column.len()).map(|row| column.is_valid(row).then(|| text(row))).collect();
        Ok((field.name().clone(), Arc::new(texts) as ArrayRef))
    };
    if batch.columns().iter().all(|column| !column.data_type().is_nested()) {
        return Ok(batch.clone());
    }
    let columns = batch.schema_ref().fields().iter().zip(batch.columns()).map(flat);
    RecordBatch::try_from_iter(columns.collect::<Result<Vec<_>, ArrowError>>()?)
}
