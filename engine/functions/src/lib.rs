//! A project's UDFs, a bundle or the catalog, as plain `ScalarUDF`s that run on the CPU or the GPU. It needs
//! DataFusion's expression crates only, and knows nothing of plans or sessions.

mod load;

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

use datafusion_expr::ScalarUDF;
pub use load::{
    catalog_names, from_bundle, from_catalog, from_folder, from_parts, from_project, is_udf_folder,
};
pub use udftwin_cuda::{Device, DeviceError, Kernel, Lane, Params};
pub use udftwin_datafusion::{PathFunction, RowsStopped};
pub use udftwin_host::{Error, Result};
use udftwin_project::Project;
pub use udftwin_runtime::{Counts, Options, Placed, Placement, StandIn};

/// Every UDF of the catalog. On the CPU they need no file and no tool.
pub fn catalog(options: &Options) -> Result<Vec<ScalarUDF>> {
    catalog_names().map(|name| from_catalog(name, options)).collect()
}

/// Every UDF of the project in this folder.
pub fn project(folder: impl AsRef<Path>, options: &Options) -> Result<Vec<ScalarUDF>> {
    let project = Project::at(folder.as_ref());
    project.names()?.iter().map(|name| from_project(&project, name, options)).collect()
}

/// What is behind a function, if it is one of this crate's.
pub fn placed(function: &ScalarUDF) -> Option<&PathFunction<Placed>> {
    (&**function.inner() as &dyn Any).downcast_ref()
}

/// A function that runs on this one path. `zone` is the one that its results hold in, if they depend on one.
pub fn on_path(name: &str, path: Arc<dyn udftwin_values::Path>, zone: Option<String>) -> ScalarUDF {
    ScalarUDF::new_from_impl(PathFunction::new(&name.to_lowercase(), path, zone))
}

fn of_one_path(function: &ScalarUDF) -> Option<&PathFunction<dyn udftwin_values::Path>> {
    (&**function.inner() as &dyn Any).downcast_ref()
}

/// Whether it stands for a Spark UDF, and so may throw on a row that it should not see.
pub fn is_udf(function: &ScalarUDF) -> bool {
    placed(function).is_some() || of_one_path(function).is_some()
}

/// The time zone that a UDF's results hold in, if they depend on one.
pub fn zone_of(function: &ScalarUDF) -> Option<&str> {
    placed(function).map_or_else(|| of_one_path(function)?.zone(), PathFunction::zone)
}
