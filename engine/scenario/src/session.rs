//! A DataFusion session over a store.

use std::sync::Arc;

use datafusion::catalog::{CatalogProviderList, MemoryCatalogProviderList};
use datafusion::error::Result;
use datafusion::execution::SessionStateBuilder;
use datafusion::execution::runtime_env::RuntimeEnvBuilder;
use datafusion::logical_expr::ScalarUDF;
use datafusion::prelude::{SessionConfig, SessionContext};
use udftwin_query::{Options, functions};

use crate::Store;
use crate::catalog::Catalog;
use crate::files::{FileWrites, Files};

pub(crate) fn zone_for(udfs: &[ScalarUDF]) -> &str {
    udfs.iter().find_map(functions::zone_of).unwrap_or("UTC")
}

impl Store {
    /// A session whose tables and files are this store's, to read and to write. It has one partition, so rows
    /// keep their order.
    pub fn session(&self) -> SessionContext {
        self.session_with(SessionConfig::new().with_target_partitions(1))
    }

    /// Its zone is UTC, unless one of `udfs` holds only in another.
    pub fn session_calling(&self, udfs: &[ScalarUDF], mut config: SessionConfig) -> Result<SessionContext> {
        config.options_mut().set("datafusion.execution.time_zone", zone_for(udfs))?;
        let session = self.session_with(config.with_target_partitions(1));
        udftwin_query::register(&session, udfs.to_vec(), &Options::default()).map(|()| session)
    }

    pub fn session_with(&self, config: SessionConfig) -> SessionContext {
        let (names, catalogs) = (&config.options().catalog, MemoryCatalogProviderList::new());
        let catalog = Catalog {
            store: self.clone(),
            default_schema: names.default_schema.clone(),
            local: Arc::default(),
        };
        catalogs.register_catalog(names.default_catalog.clone(), Arc::new(catalog));
        // A cache would hide what was written since.
        let runtime = RuntimeEnvBuilder::new()
            .with_object_store_registry(Arc::new(Files::new(self)))
            .with_object_list_cache_limit(0)
            .with_metadata_cache_limit(0)
            .with_file_statistics_cache_limit(0)
            .build_arc()
            .expect("the default runtime opens nothing");
        let plain = SessionStateBuilder::new()
            .with_config(config.with_create_default_catalog_and_schema(false))
            .with_catalog_list(Arc::new(catalogs))
            .with_runtime_env(runtime)
            .with_default_features()
            .build();
        let planner = FileWrites { store: self.clone(), others: plain.query_planner().clone() };
        SessionStateBuilder::new_from_existing(plain).with_query_planner(Arc::new(planner)).build().into()
    }
}
