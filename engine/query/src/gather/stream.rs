//! Joins neighbouring batches, in order, for as long as the memory pool allows.

use arrow::array::{Array, AsArray, RecordBatch};
use arrow::compute::concat_batches;
use arrow::datatypes::DataType;
use datafusion::error::Result;
use datafusion::execution::SendableRecordBatchStream;
use datafusion::execution::memory_pool::MemoryReservation;
use datafusion::physical_plan::metrics::{Count, Gauge};
use datafusion::physical_plan::stream::RecordBatchStreamAdapter;
use futures::stream::{Fuse, try_unfold};
use futures::{StreamExt, TryStreamExt};
use udftwin_bench::CHUNK_BYTES;

/// A kernel takes no more at once.
const MAX_BYTES: usize = 64 << 20;

struct Gatherer {
    input: Fuse<SendableRecordBatchStream>,
    /// The batch that had no room in the last one.
    waiting: Option<RecordBatch>,
    least_rows: usize,
    memory: MemoryReservation,
    batches: Count,
    peak_bytes: Gauge,
}

/// A slice, or a view of a page of Parquet, holds far less than its buffers do.
fn bytes_of(array: &dyn Array) -> usize {
    match array.data_type() {
        DataType::Utf8View => 16 * array.len() + array.as_string_view().total_buffer_bytes_used(),
        DataType::BinaryView => 16 * array.len() + array.as_binary_view().total_buffer_bytes_used(),
        DataType::List(_) => {
            let (list, offsets) = (array.as_list::<i32>(), array.as_list::<i32>().offsets());
            let (start, end) = (offsets[0] as usize, offsets[array.len()] as usize);
            4 * array.len() + bytes_of(&list.values().slice(start, end - start))
        }
        _ => array.to_data().get_slice_memory_size().unwrap_or_else(|_| array.get_array_memory_size()),
    }
}

impl Gatherer {
    async fn next(&mut self) -> Result<Option<RecordBatch>> {
        // The operator above is done with the last batch once it asks for another.
        self.memory.free();
        let (mut parts, mut rows, mut bytes) = (Vec::new(), 0, 0);
        while rows < self.least_rows || bytes < CHUNK_BYTES {
            let next =
                if self.waiting.is_some() { self.waiting.take() } else { self.input.try_next().await? };
            let Some(batch) = next else { break };
            let size =
                batch.columns().iter().map(|column| bytes_of(column)).sum::<usize>().max(batch.num_rows());
            // Once for the batch, and once for its copy in the joined one.
            if bytes + size > MAX_BYTES || self.memory.try_grow(2 * size).is_err() {
                if parts.is_empty() {
                    parts.push(batch)
                } else {
                    self.waiting = Some(batch)
                }
                break;
            }
            (rows, bytes) = (rows + batch.num_rows(), bytes + size);
            parts.push(batch);
        }
        self.peak_bytes.set_max(self.memory.size());
        self.batches.add(parts.len().min(1));
        Ok(if parts.len() > 1 { Some(concat_batches(parts[0].schema_ref(), &parts)?) } else { parts.pop() })
    }
}

pub(super) fn gather(
    input: SendableRecordBatchStream,
    least_rows: usize,
    memory: MemoryReservation,
    batches: Count,
    peak_bytes: Gauge,
) -> SendableRecordBatchStream {
    let schema = input.schema();
    let gatherer = Gatherer { input: input.fuse(), waiting: None, least_rows, memory, batches, peak_bytes };
    let step = |mut gatherer: Gatherer| async { Ok(gatherer.next().await?.map(|batch| (batch, gatherer))) };
    Box::pin(RecordBatchStreamAdapter::new(schema, try_unfold(gatherer, step)))
}
