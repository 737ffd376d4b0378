//! The store's tables by path. A read sees them as files in memory, and a write goes to the store, so that no
//! disk or bucket is touched.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use arrow::array::{RecordBatch, RecordBatchWriter};
use arrow::error::ArrowError;
use async_trait::async_trait;
use datafusion::catalog::Session;
use datafusion::datasource::listing::{ListingTable, ListingTableUrl};
use datafusion::datasource::source_as_provider;
use datafusion::error::Result;
use datafusion::execution::context::QueryPlanner;
use datafusion::execution::object_store::ObjectStoreRegistry;
use datafusion::logical_expr::dml::InsertOp;
use datafusion::logical_expr::{DmlStatement, LogicalPlan, WriteOp};
use datafusion::object_store::memory::InMemory;
use datafusion::object_store::{ObjectStore, ObjectStoreExt};
use datafusion::parquet::arrow::ArrowWriter;
use datafusion::physical_plan::coalesce_partitions::CoalescePartitionsExec;
use datafusion::physical_plan::{ExecutionPlan, ExecutionPlanProperties};
use futures::FutureExt;
use url::{Position, Url};

use crate::Store;
use crate::sink::Sink;
use crate::store::Entry;

#[derive(Debug)]
pub(crate) struct Files {
    store: Store,
    /// For each scheme and host, the files as they were after so many changes.
    encoded: Mutex<HashMap<String, (u64, Arc<InMemory>)>>,
}

/// None if the format is not one of files, or cannot hold these columns.
fn encode(Entry { format, rows, .. }: &Entry) -> Option<Vec<u8>> {
    fn write(mut writer: impl RecordBatchWriter, rows: &RecordBatch) -> Result<(), ArrowError> {
        writer.write(rows).and_then(|()| writer.close())
    }
    let mut bytes = Vec::new();
    let written = match &**format {
        "parquet" => write(ArrowWriter::try_new(&mut bytes, rows.schema(), None).ok()?, rows),
        "arrow" => write(arrow::ipc::writer::FileWriter::try_new(&mut bytes, &rows.schema()).ok()?, rows),
        "csv" => write(arrow::csv::Writer::new(&mut bytes), rows),
        "json" => write(arrow::json::LineDelimitedWriter::new(&mut bytes), rows),
        _ => return None,
    };
    written.ok().map(|()| bytes)
}

/// As DataFusion has it: any other path is a folder.
fn is_one_file(url: &ListingTableUrl) -> bool {
    !url.is_collection() && url.file_extension().is_some()
}

impl Files {
    pub(crate) fn new(store: &Store) -> Self {
        Self { store: store.clone(), encoded: Mutex::default() }
    }

    fn files_at(&self, origin: &str) -> Result<Arc<InMemory>> {
        let files = InMemory::new();
        for entry in self.store.entries() {
            let Ok(url) = ListingTableUrl::parse(&entry.name) else { continue };
            if url.object_store().as_str().strip_suffix('/') == Some(origin)
                && let Some(bytes) = encode(&entry)
            {
                let path = url.prefix().clone();
                let path =
                    if is_one_file(&url) { path } else { path.join(format!("part-0.{}", entry.format)) };
                files.put(&path, bytes.into()).now_or_never().expect("memory is never waited for")?;
            }
        }
        Ok(files.into())
    }
}

impl ObjectStoreRegistry for Files {
    /// A job may register its bucket, and still gets the store.
    fn register_store(&self, _: &Url, _: Arc<dyn ObjectStore>) -> Option<Arc<dyn ObjectStore>> {
        None
    }

    fn get_store(&self, url: &Url) -> Result<Arc<dyn ObjectStore>> {
        let (origin, changes) = (&url[..Position::BeforePath], self.store.changes());
        let mut encoded = self.encoded.lock().unwrap_or_else(PoisonError::into_inner);
        if encoded.get(origin).is_none_or(|(seen, _)| *seen != changes) {
            encoded.insert(origin.into(), (changes, self.files_at(origin)?));
        }
        Ok(encoded[origin].1.clone())
    }
}

/// Around the planner that the session had.
#[derive(Debug)]
pub(crate) struct FileWrites {
    pub store: Store,
    pub others: Arc<dyn QueryPlanner + Send + Sync>,
}

struct FileWrite<'a> {
    format: String,
    path: String,
    operation: InsertOp,
    input: &'a LogicalPlan,
}

fn file_write(plan: &LogicalPlan) -> Option<FileWrite<'_>> {
    match plan {
        LogicalPlan::Copy(copy) => {
            let replaces = is_one_file(&ListingTableUrl::parse(&copy.output_url).ok()?);
            let operation = if replaces { InsertOp::Overwrite } else { InsertOp::Append };
            Some(FileWrite {
                format: copy.file_type.get_ext(),
                path: copy.output_url.clone(),
                operation,
                input: &copy.input,
            })
        }
        LogicalPlan::Dml(DmlStatement { target, op: WriteOp::Insert(operation), input, .. }) => {
            let target = source_as_provider(target).ok()?;
            let files = (&*target as &dyn Any).downcast_ref::<ListingTable>()?;
            let (format, path) = (files.options().format.get_ext(), files.table_paths().first()?.to_string());
            Some(FileWrite { format, path, operation: *operation, input })
        }
        _ => None,
    }
}

#[async_trait]
impl QueryPlanner for FileWrites {
    async fn create_physical_plan(
        &self,
        plan: &LogicalPlan,
        session: &dyn Session,
    ) -> Result<Arc<dyn ExecutionPlan>> {
        let Some(FileWrite { format, path, operation, input }) = file_write(plan) else {
            return self.others.create_physical_plan(plan, session).await;
        };
        let mut input = self.others.create_physical_plan(input, session).await?;
        if input.output_partitioning().partition_count() != 1 {
            input = Arc::new(CoalescePartitionsExec::new(input));
        }
        Ok(Sink::plan(&self.store, [&format, &path], operation, input))
    }
}
