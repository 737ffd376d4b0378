//! UDFs in a DataFusion session: their registration, and plans that feed a GPU and spare excluded rows.
//! How a function runs is left to [`functions`].

mod check;
mod create;
mod gather;
mod lazy;
mod planner;
mod text;

use std::any::Any;
use std::path::Path;
use std::sync::Arc;

pub use check::check_spec;
pub use datafusion;
use datafusion::error::{DataFusionError, Result};
use datafusion::execution::{FunctionRegistry, SessionState, SessionStateBuilder};
use datafusion::logical_expr::ScalarUDF;
use datafusion::prelude::SessionContext;
pub use functions::{Options, Placement};
pub use text::called_functions;
pub use udftwin_functions as functions;
use udftwin_host::Error;
use udftwin_values::PathError;

use crate::create::FromFolder;
use crate::gather::InsertGathers;
use crate::lazy::FilteredArguments;
use crate::planner::Planner;

fn external(error: Error) -> DataFusionError {
    DataFusionError::External(error.into())
}

/// The cause of a failed query, as the error of a command.
pub fn to_error(error: DataFusionError) -> Error {
    let cause = match error.find_root() {
        DataFusionError::External(cause) => cause,
        DataFusionError::SQL(syntax, _) => return Error::Usage(syntax.to_string()),
        other => return Error::Usage(other.message().into()),
    };
    let cannot_run = matches!(cause.downcast_ref(), Some(PathError::Unavailable(_)))
        || matches!(cause.downcast_ref(), Some(Error::Unavailable(_)));
    if cannot_run { Error::Unavailable(cause.to_string()) } else { Error::Usage(cause.to_string()) }
}

/// Registers the catalog's UDFs, placed automatically.
pub fn register_catalog(context: &SessionContext) -> Result<()> {
    let options = &Options::default();
    register(context, functions::catalog(options).map_err(external)?, options)
}

/// Registers the UDFs of the project in this folder, placed automatically.
pub fn register_project(context: &SessionContext, folder: impl AsRef<Path>) -> Result<()> {
    let options = &Options::default();
    register(context, functions::project(folder, options).map_err(external)?, options)
}

/// Registers the bundle in this folder, placed automatically.
pub fn register_bundle(context: &SessionContext, folder: impl AsRef<Path>) -> Result<()> {
    let options = &Options::default();
    register(context, vec![functions::from_bundle(folder, options).map_err(external)?], options)
}

/// Registers what [`functions`] has loaded, in place of any functions of the same names. The `options` of the
/// first call are for those that `CREATE FUNCTION` loads later. On an error, nothing is registered.
pub fn register(context: &SessionContext, udfs: Vec<ScalarUDF>, options: &Options) -> Result<()> {
    let state = context.state_ref();
    let mut state = state.write();
    udfs.iter().filter_map(functions::placed).try_for_each(|udf| udf.check_zone(state.config_options()))?;
    if !(&**state.query_planner() as &dyn Any).is::<Planner>() {
        *state = with_planning(&state, options);
    }
    udfs.into_iter().try_for_each(|udf| state.register_udf(udf.into()).map(drop))
}

/// The session's own planner, rules and function factory all stay at work.
fn with_planning(state: &SessionState, options: &Options) -> SessionState {
    let rules = [Arc::new(InsertGathers) as _].into_iter().chain(state.physical_optimizers().iter().cloned());
    let factory = FromFolder { options: options.clone(), others: state.function_factory().cloned() };
    SessionStateBuilder::new_from_existing(state.clone())
        .with_session_id(state.session_id().into())
        .with_analyzer_rule(Arc::new(FilteredArguments))
        .with_query_planner(Arc::new(Planner(state.query_planner().clone())))
        .with_physical_optimizer_rules(rules.collect())
        .with_function_factory(Some(Arc::new(factory)))
        .build()
}

/// The examples of the docs run as tests.
#[cfg(doctest)]
#[doc = concat!(include_str!("../../../README.md"), include_str!("../../../docs/library.md"))]
struct Docs;
