//! A SQL query of one UDF on the device, held to the same query on the CPU.

use std::sync::Arc;

use arrow::array::{Array, RecordBatch};
use datafusion::common::utils::quote_identifier;
use datafusion::datasource::MemTable;
use datafusion::prelude::{SessionConfig, SessionContext};
use udftwin_bench::{default_rows, realistic_batches, realistic_row_bytes};
use udftwin_host::{Error, Result};
use udftwin_query::to_error;
use udftwin_query::{Options, Placement, functions};
use udftwin_values::{Outcomes, Path, compare};

use crate::commands::sql::runtime;
use crate::output::count;
use crate::status::Status;
use crate::target::Target;

/// The result, and the rows that the device ran.
async fn query(
    context: &SessionContext,
    target: &Target,
    batches: Vec<RecordBatch>,
    device: &str,
) -> datafusion::error::Result<(Outcomes, usize)> {
    let args: Vec<_> = target.udf.config.args.0.iter().map(|column| quote_identifier(&column.name)).collect();
    context.register_table("t", Arc::new(MemTable::try_new(batches[0].schema(), vec![batches])?))?;
    let plan =
        context.sql(&format!("SELECT udf({}) FROM t", args.join(", "))).await?.create_physical_plan().await?;
    let result = datafusion::physical_plan::collect(plan.clone(), context.task_ctx()).await?;
    let values =
        arrow::compute::concat(&result.iter().map(|batch| &**batch.column(0)).collect::<Vec<&dyn Array>>())?;
    let mut steps = std::iter::successors(Some(&plan), |step| step.children().pop());
    let on_device = steps.find_map(|step| step.metrics()?.sum_by_name(&format!("udf.{device}_rows")));
    Ok((Outcomes { values, stops: Vec::new() }, on_device.map_or(0, |rows| rows.as_usize())))
}

/// A line for the report.
pub fn check(target: &Target, options: &Options, most_rows: usize) -> Result<(Status, String)> {
    let (udf, runtime, args) = (&target.udf, runtime()?, &target.udf.config.args);
    let load = |options| functions::from_parts("udf", udf.clone(), target.spec.clone(), options);
    let (cpu_options, sampler) = (Options::placed(Placement::Cpu), udf.sampler()?);
    let rows = default_rows(realistic_row_bytes(args, &sampler)).min(most_rows);
    // A row that throws would fail the query.
    let cpu = udftwin_paths::Conversion::cpu(udf)?.open_function()?;
    let answered = |batch: RecordBatch| {
        let (arguments, outcomes) = (udftwin_values::Arguments::from(&batch), cpu.run(&(&batch).into())?);
        arguments
            .take(&(0..batch.num_rows()).filter(|row| outcomes.stop_at(*row).is_none()).collect::<Vec<_>>())?
            .plain(args)
    };
    let batches = realistic_batches(args, &sampler, rows, 1).into_iter().map(answered);
    let batches = batches.collect::<Result<Vec<_>, _>>().map_err(udftwin_verify::to_error)?;
    let rows: usize = batches.iter().map(RecordBatch::num_rows).sum();
    if rows == 0 {
        return Err(Error::Unavailable("it throws on all its realistic rows; correct [bench]".into()));
    }
    let device = options.device_name();
    let run = |options| {
        // One partition keeps the rows in order.
        let mut config = SessionConfig::new().with_target_partitions(1);
        let zone = target.spec.recording.as_ref().and_then(|at| at.timezone.parse().ok());
        config.options_mut().execution.time_zone = zone;
        let context = SessionContext::new_with_config(config);
        udftwin_query::register(&context, vec![load(options)?], options).map_err(to_error)?;
        runtime.block_on(query(&context, target, batches.clone(), device)).map_err(to_error)
    };
    let ((expected, _), (actual, on_device)) = (run(&cpu_options)?, run(options)?);
    let equal = if actual.rows() == expected.rows() {
        compare(&expected, &actual, target.spec.tolerance).equal
    } else {
        0
    };
    let status = if equal == rows && on_device == rows { Status::Success } else { Status::Differs };
    Ok((
        status,
        format!(
            "{} of {} rows equal to cpu, {} ran on {device}",
            count(equal),
            count(rows),
            count(on_device)
        ),
    ))
}
