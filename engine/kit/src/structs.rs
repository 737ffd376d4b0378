//! Between batches and serde's structs.

use arrow::array::RecordBatch;
use arrow::datatypes::FieldRef;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_arrow::schema::{SchemaLike, TracingOptions};
use udftwin_spec::Record;
use udftwin_values::{Column, Columns, Type, plain_table, row_of};

use crate::Result;
use crate::literal::fit_rows;

fn tracing() -> TracingOptions {
    TracingOptions::default()
        .allow_null_fields(true)
        .map_as_struct(false)
        .enums_without_data_as_strings(true)
        .coerce_numbers(true)
}

fn fields_of<T: DeserializeOwned>() -> Result<Vec<FieldRef>, serde_arrow::Error> {
    Vec::from_type::<T>(tracing())
}

/// Named by its path in Rust. Fails for a type with a field that serde reads from text, such as a date.
pub(crate) fn record_of<T: DeserializeOwned>() -> Result<Record> {
    let name = std::any::type_name::<T>();
    let traced = fields_of::<T>().map_err(|error| {
        format!("the fields of {name} cannot be told from its type; declare them ({error})")
    })?;
    let field = |field: &FieldRef| {
        let ty = Type::nearest(field.data_type())
            .ok_or(format!("Spark has no type for `{}` of {name}", field.name()))?;
        Ok((Column { name: field.name().clone(), ty }, None))
    };
    Ok(Record { name: name.into(), fields: traced.iter().map(field).collect::<Result<_>>()? })
}

/// `read` gets the record of `T`, if it has one. Without it, the table's header needs its types.
pub(crate) fn rows_of<T: DeserializeOwned>(
    read: impl FnOnce(Option<&Record>) -> Result<RecordBatch>,
) -> Result<Vec<T>> {
    from_batch(&read(record_of::<T>().ok().as_ref())?)
}

/// A column for each field. Where the type of `T` does not show them, they are told from the rows.
pub fn to_batch<T: Serialize + DeserializeOwned>(rows: &[T]) -> Result<RecordBatch> {
    let fields = fields_of::<T>().or_else(|_| Vec::from_samples(rows, tracing().guess_dates(true)))?;
    Ok(plain_table(&serde_arrow::to_record_batch(&fields, &rows)?)?.1)
}

/// `serde_arrow` would drop the digits that a decimal cannot hold.
fn decimals_as_text(ty: &Type) -> Type {
    match ty {
        Type::Decimal { .. } => Type::String,
        Type::Array(item) => Type::Array(decimals_as_text(item).into()),
        Type::Map(key, value) => Type::Map(decimals_as_text(key).into(), decimals_as_text(value).into()),
        Type::Struct(fields) => Type::Struct(columns_as_text(fields)),
        other => other.clone(),
    }
}

fn columns_as_text(columns: &[Column]) -> Vec<Column> {
    columns
        .iter()
        .map(|Column { name, ty }| Column { name: name.clone(), ty: decimals_as_text(ty) })
        .collect()
}

/// With these columns, in Spark DDL. A date, a timestamp or a decimal may come from a string.
pub fn to_batch_as<T: Serialize>(columns: &str, rows: &[T]) -> Result<RecordBatch> {
    let fields = Record::parse(std::any::type_name::<T>(), columns)?.fields;
    let columns = Columns(fields.into_iter().map(|(column, _)| column).collect());
    let loose = serde_arrow::to_record_batch(Columns(columns_as_text(&columns.0)).schema().fields(), &rows)?;
    Ok(fit_rows(&columns, (0..loose.num_rows()).map(|row| row_of(&loose, row)))?)
}

/// Columns match fields by name. A date, a timestamp or a decimal may go to a string.
pub fn from_batch<T: DeserializeOwned>(batch: &RecordBatch) -> Result<Vec<T>> {
    Ok(serde_arrow::from_record_batch(batch)?)
}
