//! The store's tables by name, as a catalog.

use std::any::Any;
use std::sync::Arc;

use arrow::compute::concat_batches;
use arrow::datatypes::SchemaRef;
use async_trait::async_trait;
use datafusion::catalog::{
    CatalogProvider, MemTable, MemorySchemaProvider, SchemaProvider, Session, TableProvider,
};
use datafusion::common::exec_err;
use datafusion::error::{DataFusionError, Result};
use datafusion::logical_expr::dml::InsertOp;
use datafusion::logical_expr::{Expr, TableType};
use datafusion::physical_plan::ExecutionPlan;

use crate::Store;
use crate::sink::Sink;
use crate::store::{ANY_FORMAT, Entry};

/// Every schema exists, since its name may be a format, or the start of a table's name.
#[derive(Clone, Debug)]
pub(crate) struct Catalog {
    pub store: Store,
    pub default_schema: String,
    /// Views and external tables, which hold no rows of their own, by their full names.
    pub local: Arc<MemorySchemaProvider>,
}

#[derive(Debug)]
struct Schema {
    catalog: Catalog,
    qualifier: Option<String>,
}

#[derive(Debug)]
struct Table {
    store: Store,
    entry: Entry,
}

impl CatalogProvider for Catalog {
    fn schema_names(&self) -> Vec<String> {
        vec![self.default_schema.clone()]
    }

    fn schema(&self, name: &str) -> Option<Arc<dyn SchemaProvider>> {
        let qualifier = (name != self.default_schema).then(|| name.into());
        Some(Arc::new(Schema { catalog: self.clone(), qualifier }))
    }
}

impl Schema {
    fn full_name(&self, name: &str) -> String {
        self.qualifier.as_ref().map_or(name.into(), |qualifier| format!("{qualifier}.{name}"))
    }

    fn stored(&self, name: &str) -> Result<Option<Table>> {
        let store = &self.catalog.store;
        Ok(store.named(self.qualifier.as_deref(), name)?.map(|entry| Table { store: store.clone(), entry }))
    }
}

#[async_trait]
impl SchemaProvider for Schema {
    fn table_names(&self) -> Vec<String> {
        let stored = self.catalog.store.entries().into_iter().map(|entry| entry.name);
        stored.chain(self.catalog.local.table_names()).collect()
    }

    async fn table(&self, name: &str) -> Result<Option<Arc<dyn TableProvider>>> {
        match self.catalog.local.table(&self.full_name(name)).await? {
            None => Ok(self.stored(name)?.map(|table| Arc::new(table) as _)),
            local => Ok(local),
        }
    }

    /// A table that holds its rows, as `CREATE TABLE` makes one, is a write.
    fn register_table(
        &self,
        name: String,
        table: Arc<dyn TableProvider>,
    ) -> Result<Option<Arc<dyn TableProvider>>> {
        let Some(held) = (&*table as &dyn Any).downcast_ref::<MemTable>() else {
            return self.catalog.local.register_table(self.full_name(&name), table);
        };
        if self.table_exist(&name) {
            return exec_err!("the table {name} already exists");
        }
        let mut batches = Vec::new();
        for partition in &held.batches {
            batches.extend_from_slice(
                &partition.try_read().map_err(|busy| DataFusionError::External(busy.into()))?,
            );
        }
        self.catalog.store.write(
            ANY_FORMAT,
            &self.full_name(&name),
            concat_batches(&table.schema(), &batches)?,
        );
        Ok(None)
    }

    fn deregister_table(&self, name: &str) -> Result<Option<Arc<dyn TableProvider>>> {
        if let Some(local) = self.catalog.local.deregister_table(&self.full_name(name))? {
            return Ok(Some(local));
        }
        let stored = self.stored(name)?.inspect(|table| table.store.remove(&table.entry));
        Ok(stored.map(|table| Arc::new(table) as _))
    }

    fn table_exist(&self, name: &str) -> bool {
        self.catalog.local.table_exist(&self.full_name(name)) || !matches!(self.stored(name), Ok(None))
    }
}

#[async_trait]
impl TableProvider for Table {
    fn schema(&self) -> SchemaRef {
        self.entry.rows.schema()
    }

    fn table_type(&self) -> TableType {
        TableType::Base
    }

    async fn scan(
        &self,
        state: &dyn Session,
        projection: Option<&[usize]>,
        filters: &[Expr],
        limit: Option<usize>,
    ) -> Result<Arc<dyn ExecutionPlan>> {
        // A view that was planned earlier must see what was written since.
        let rows = self.store.read(&self.entry.format, &self.entry.name)?;
        if rows.schema_ref().fields().iter().map(|field| field.data_type()).ne(self
            .schema()
            .fields()
            .iter()
            .map(|field| field.data_type()))
        {
            return exec_err!("the columns of {} have changed since this query was planned", self.entry.name);
        }
        MemTable::try_new(rows.schema(), vec![vec![rows]])?.scan(state, projection, filters, limit).await
    }

    async fn insert_into(
        &self,
        _: &dyn Session,
        input: Arc<dyn ExecutionPlan>,
        operation: InsertOp,
    ) -> Result<Arc<dyn ExecutionPlan>> {
        Ok(Sink::plan(&self.store, [&self.entry.format, &self.entry.name], operation, input))
    }
}
