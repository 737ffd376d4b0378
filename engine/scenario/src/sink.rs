//! The end of a plan that writes to the store.

use std::fmt;
use std::sync::Arc;

use arrow::compute::concat_batches;
use arrow::datatypes::SchemaRef;
use async_trait::async_trait;
use datafusion::datasource::sink::{DataSink, DataSinkExec};
use datafusion::error::Result;
use datafusion::execution::{SendableRecordBatchStream, TaskContext};
use datafusion::logical_expr::dml::InsertOp;
use datafusion::physical_plan::{DisplayAs, DisplayFormatType, ExecutionPlan, common};

use crate::Store;

#[derive(Debug)]
pub(crate) struct Sink {
    store: Store,
    format: String,
    name: String,
    operation: InsertOp,
    schema: SchemaRef,
}

impl Sink {
    pub(crate) fn plan(
        store: &Store,
        [format, name]: [&str; 2],
        operation: InsertOp,
        input: Arc<dyn ExecutionPlan>,
    ) -> Arc<dyn ExecutionPlan> {
        let sink = Self {
            store: store.clone(),
            format: format.into(),
            name: name.into(),
            operation,
            schema: input.schema(),
        };
        let order = input.properties().output_ordering().cloned().map(Into::into);
        Arc::new(DataSinkExec::new(input, Arc::new(sink), order))
    }
}

impl DisplayAs for Sink {
    fn fmt_as(&self, _: DisplayFormatType, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the store's {} table {}", self.format, self.name)
    }
}

#[async_trait]
impl DataSink for Sink {
    fn schema(&self) -> &SchemaRef {
        &self.schema
    }

    async fn write_all(&self, data: SendableRecordBatchStream, _: &Arc<TaskContext>) -> Result<u64> {
        let rows = concat_batches(&self.schema, &common::collect(data).await?)?;
        let count = rows.num_rows() as u64;
        match self.operation {
            InsertOp::Append => self.store.append(&self.format, &self.name, rows)?,
            InsertOp::Overwrite => self.store.write(&self.format, &self.name, rows),
            InsertOp::Replace => {
                return datafusion::common::not_impl_err!("REPLACE INTO needs keys, which the store lacks");
            }
        }
        Ok(count)
    }
}
