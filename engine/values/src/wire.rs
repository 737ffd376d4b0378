//! Batches and outcomes as Arrow IPC streams, for the trip to and from a child process.
//!
//! Outcomes travel as four columns: the values, then each row's stop kind, text and message.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, Int8Array, RecordBatch, StringArray};
use arrow::buffer::Buffer;
use arrow::datatypes::Int8Type;
use arrow::error::ArrowError;
use arrow::ipc::reader::StreamDecoder;
use arrow::ipc::writer::StreamWriter;

use crate::{Outcomes, Stop, StopKind};

pub fn encode_batch(batch: &RecordBatch) -> Result<Vec<u8>, ArrowError> {
    let mut writer = StreamWriter::try_new(Vec::new(), batch.schema_ref())?;
    writer.write(batch)?;
    writer.into_inner()
}

/// Validates what it reads, so a child that wrote over its own memory cannot pass on a broken array.
pub fn decode_batch(bytes: Vec<u8>) -> Result<RecordBatch, ArrowError> {
    StreamDecoder::new().decode(&mut Buffer::from(bytes))?.ok_or_else(|| malformed("no batch"))
}

pub fn encode_outcomes(outcomes: &Outcomes) -> Result<Vec<u8>, ArrowError> {
    let mut stops = vec![None; outcomes.rows()];
    for (row, stop) in &outcomes.stops {
        stops[*row] = Some(stop);
    }
    let kinds: Int8Array = stops.iter().map(|stop| stop.map(|stop| stop.kind as i8)).collect();
    let texts: StringArray = stops.iter().map(|stop| stop.map(|stop| &*stop.text)).collect();
    let messages: StringArray =
        stops.iter().map(|stop| stop.and_then(|stop| stop.message.as_deref())).collect();
    let columns: [ArrayRef; 4] =
        [outcomes.values.clone(), Arc::new(kinds), Arc::new(texts), Arc::new(messages)];
    let columns = ["value", "kind", "text", "message"]
        .into_iter()
        .zip(columns)
        .map(|(name, column)| (name, column, true));
    encode_batch(&RecordBatch::try_from_iter_with_nullable(columns)?)
}

pub fn decode_outcomes(bytes: Vec<u8>) -> Result<Outcomes, ArrowError> {
    let batch = decode_batch(bytes)?;
    let decode = || {
        let [values, kinds, texts, messages] = batch.columns() else { return None };
        let (texts, messages) = (texts.as_string_opt::<i32>()?, messages.as_string_opt::<i32>()?);
        let mut stops = Vec::new();
        for (row, kind) in kinds.as_primitive_opt::<Int8Type>()?.iter().enumerate() {
            let Some(kind) = kind else { continue };
            let stop = Stop::new(StopKind::from_wire(kind.into())?, texts.value(row));
            stops.push((
                row,
                Stop { message: messages.is_valid(row).then(|| messages.value(row).into()), ..stop },
            ));
        }
        Some(Outcomes { values: values.clone(), stops })
    };
    decode().ok_or_else(|| malformed("these columns are not outcomes"))
}

fn malformed(what: &str) -> ArrowError {
    ArrowError::IpcError(what.into())
}
