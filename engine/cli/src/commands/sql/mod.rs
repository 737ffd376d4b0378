//! `sql`.

mod csv_schema;
mod files;
mod json;
mod write;

use std::path::PathBuf;
use std::sync::Arc;

use datafusion::catalog::DynamicFileCatalog;
use datafusion::error::DataFusionError;
use datafusion::execution::{SendableRecordBatchStream, SessionStateBuilder};
use datafusion::logical_expr::ScalarUDF;
use datafusion::prelude::{SQLOptions, SessionConfig, SessionContext};
use datafusion::sql::parser::DFParser;
use futures::TryStreamExt;
use udftwin_host::{Error, Result};
use udftwin_project::Project;
use udftwin_query::{Options, Placement, called_functions, functions, to_error};

use self::files::Files;
use self::write::{Format, Output};
use crate::session::Session;
use crate::status::Status;

#[derive(clap::Args)]
pub struct Args {
    /// In DataFusion's SQL, with files by path: SELECT f(x) FROM 'rows.parquet'. Of several statements, the last gives the result
    #[arg(allow_hyphen_values = true)]
    query: String,
    /// [default: by the ending of FILE, or else table]
    #[arg(long)]
    format: Option<Format>,
    /// Write the result here, once the query has succeeded
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Where UDFs run
    #[arg(long, default_value = "auto", value_name = "auto|cpu|gpu")]
    placement: Placement,
    /// The session's time zone
    #[arg(long, default_value = "UTC", value_name = "ZONE")]
    timezone: String,
    /// Read every column of a CSV file as a string
    #[arg(long)]
    csv_as_text: bool,
}

pub fn runtime() -> Result<tokio::runtime::Runtime> {
    tokio::runtime::Runtime::new()
        .map_err(|error| Error::Unavailable(format!("threads do not start: {error}")))
}

/// Only those that the query may call, so that no other needs to build. Outside a project, the catalog's.
fn udfs_in(query: &str, options: &Options) -> Result<Vec<ScalarUDF>> {
    let (called, project) = (called_functions(query), Project::at(""));
    let is_named = |name: &str| called.contains(&name.to_lowercase());
    match project.names() {
        Ok(names) => names
            .iter()
            .filter(|name| is_named(name))
            .map(|name| functions::from_project(&project, name, options))
            .collect(),
        Err(Error::Usage(_)) => functions::catalog_names()
            .filter(|name| is_named(name))
            .map(|name| functions::from_catalog(name, options))
            .collect(),
        Err(other) => Err(other),
    }
}

fn context(args: &Args) -> datafusion::error::Result<SessionContext> {
    let mut config = SessionConfig::new().with_information_schema(true);
    let options = config.options_mut();
    options.set("datafusion.execution.time_zone", &args.timezone)?;
    // Spark writes instants in Parquet's old type, for years that nanoseconds do not reach.
    options.set("datafusion.execution.parquet.coerce_int96", "us")?;
    options.set("datafusion.execution.parquet.coerce_int96_tz", "UTC")?;
    let plain = SessionStateBuilder::new().with_config(config).with_default_features().build();
    let files = Files { state: plain.clone(), csv_as_text: args.csv_as_text, copies: Default::default() };
    let catalogs = DynamicFileCatalog::new(plain.catalog_list().clone(), Arc::new(files));
    Ok(SessionStateBuilder::new_from_existing(plain).with_catalog_list(Arc::new(catalogs)).build().into())
}

async fn execute(
    context: &SessionContext,
    query: &str,
) -> datafusion::error::Result<SendableRecordBatchStream> {
    let mut result: Option<SendableRecordBatchStream> = None;
    for statement in DFParser::parse_sql(query)? {
        if let Some(earlier) = result {
            earlier.try_for_each(|_| async { Ok(()) }).await?;
        }
        let plan = context.state().statement_to_plan(statement).await?;
        // `COPY` would leave part of a file behind a failed query.
        let only_reads = SQLOptions::new().with_allow_dml(false).verify_plan(&plan);
        only_reads
            .map_err(|_| DataFusionError::Plan("this only reads files; give -o FILE to write one".into()))?;
        result = Some(context.execute_logical_plan(plan).await?.execute_stream().await?);
    }
    result.ok_or_else(|| DataFusionError::Plan("expected a query, such as SELECT * FROM 'rows.csv'".into()))
}

pub fn run(session: &Session, args: &Args) -> Result<Status> {
    // DataFusion takes paths from the current folder.
    let root = session.project.resolve(".");
    std::env::set_current_dir(&root).map_err(Error::io(&root))?;
    let options = Options::placed(args.placement);
    let (udfs, context) = (udfs_in(&args.query, &options)?, context(args).map_err(to_error)?);
    let names = udfs.iter().map(|udf| udf.name().to_owned()).collect();
    udftwin_query::register(&context, udfs, &options).map_err(|error| match error {
        DataFusionError::Configuration(why) => Error::Usage(format!("{why}; give --timezone")),
        other => to_error(other),
    })?;
    let output = Output::new(args.output.as_deref(), args.format, session.json.then_some(names))?;
    let query = async { output.write(execute(&context, &args.query).await.map_err(to_error)?).await };
    let runtime = runtime()?;
    let ended = runtime.block_on(async {
        tokio::select! {
            ended = query => ended,
            _ = tokio::signal::ctrl_c(), if args.output.is_some() => Err(Error::Unavailable("interrupted".into())),
        }
    });
    runtime.shutdown_background();
    ended.map(|()| Status::Success)
}
