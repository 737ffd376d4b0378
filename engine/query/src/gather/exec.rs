use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use datafusion::common::Statistics;
use datafusion::common::config::ConfigOptions;
use datafusion::common::tree_node::TreeNodeRecursion;
use datafusion::error::Result;
use datafusion::execution::memory_pool::MemoryConsumer;
use datafusion::execution::{SendableRecordBatchStream, TaskContext};
use datafusion::logical_expr::ScalarUDF;
use datafusion::physical_expr::PhysicalExpr;
use datafusion::physical_plan::execution_plan::{CardinalityEffect, LimitBehavior};
use datafusion::physical_plan::filter_pushdown::{FilterDescription, FilterPushdownPhase};
use datafusion::physical_plan::metrics::{ExecutionPlanMetricsSet, MetricBuilder, MetricsSet};
use datafusion::physical_plan::{
    ChildStats, DisplayAs, DisplayFormatType, ExecutionPlan, ExecutionPlanProperties, PlanProperties,
    StatisticsArgs,
};

use super::add_udfs;
use super::stream::gather;
use crate::functions::{Placed, placed};

#[derive(Clone, Debug)]
pub(super) struct UdfGatherExec {
    input: Arc<dyn ExecutionPlan>,
    /// Those that the operator above calls.
    udfs: Vec<ScalarUDF>,
    /// Those whose counts it shows.
    counted: Vec<ScalarUDF>,
    metrics: ExecutionPlanMetricsSet,
}

fn each(udfs: &[ScalarUDF]) -> impl Iterator<Item = (&str, &Placed)> {
    udfs.iter().filter_map(|udf| Some((udf.name(), &*placed(udf)?.path)))
}

impl UdfGatherExec {
    pub(super) fn new(input: Arc<dyn ExecutionPlan>, udfs: Vec<ScalarUDF>, counted: Vec<ScalarUDF>) -> Self {
        Self { input, udfs, counted, metrics: ExecutionPlanMetricsSet::new() }
    }
}

impl DisplayAs for UdfGatherExec {
    fn fmt_as(&self, _: DisplayFormatType, f: &mut fmt::Formatter) -> fmt::Result {
        let place = |(name, udf): (&str, &Placed)| match udf.least_device_rows() {
            Ok(0) => format!("{name} on {}", udf.device_name()),
            Ok(rows) => format!("{name} on {} from {rows} rows", udf.device_name()),
            Err(why) => format!("{name} on cpu ({})", why.lines().next().unwrap_or_default()),
        };
        write!(f, "UdfGatherExec: {}", each(&self.udfs).map(place).collect::<Vec<_>>().join(", "))
    }
}

impl ExecutionPlan for UdfGatherExec {
    fn name(&self) -> &str {
        "UdfGatherExec"
    }

    fn properties(&self) -> &Arc<PlanProperties> {
        self.input.properties()
    }

    fn children(&self) -> Vec<&Arc<dyn ExecutionPlan>> {
        vec![&self.input]
    }

    fn with_new_children(
        self: Arc<Self>,
        mut children: Vec<Arc<dyn ExecutionPlan>>,
    ) -> Result<Arc<dyn ExecutionPlan>> {
        Ok(Arc::new(Self::new(children.swap_remove(0), self.udfs.clone(), self.counted.clone())))
    }

    fn apply_expressions(
        &self,
        _: &mut dyn FnMut(&Arc<dyn PhysicalExpr>) -> Result<TreeNodeRecursion>,
    ) -> Result<TreeNodeRecursion> {
        Ok(TreeNodeRecursion::Continue)
    }

    fn maintains_input_order(&self) -> Vec<bool> {
        vec![true]
    }

    /// So that a scan below it is split among the threads.
    fn benefits_from_input_partitioning(&self) -> Vec<bool> {
        vec![true]
    }

    fn cardinality_effect(&self) -> CardinalityEffect {
        CardinalityEffect::Equal
    }

    fn limit_behavior(&self) -> LimitBehavior {
        LimitBehavior::MoveToInput
    }

    fn child_stats_requests(&self, partition: Option<usize>) -> Vec<ChildStats> {
        vec![ChildStats::At(partition)]
    }

    fn statistics_from_inputs(
        &self,
        inputs: &[Arc<Statistics>],
        _: &StatisticsArgs,
    ) -> Result<Arc<Statistics>> {
        Ok(inputs[0].clone())
    }

    fn gather_filters_for_pushdown(
        &self,
        _: FilterPushdownPhase,
        filters: Vec<Arc<dyn PhysicalExpr>>,
        _: &ConfigOptions,
    ) -> Result<FilterDescription> {
        let mut udfs = Vec::new();
        filters.iter().try_for_each(|filter| add_udfs(filter, &mut udfs).map(drop))?;
        if udfs.is_empty() {
            FilterDescription::from_children(filters, &self.children())
        } else {
            Ok(FilterDescription::all_unsupported(&filters, &self.children()))
        }
    }

    fn execute(&self, partition: usize, context: Arc<TaskContext>) -> Result<SendableRecordBatchStream> {
        let least_rows = each(&self.udfs).filter_map(|(_, udf)| udf.least_device_rows().ok()).max();
        let input = self.input.execute(partition, context.clone())?;
        // Rows of an endless stream are not kept waiting for more.
        let Some(least_rows) = least_rows.filter(|_| !self.input.boundedness().is_unbounded()) else {
            return Ok(input);
        };
        let memory =
            MemoryConsumer::new(format!("UdfGatherExec[{partition}]")).register(context.memory_pool());
        let metric = || MetricBuilder::new(&self.metrics);
        Ok(gather(
            input,
            least_rows,
            memory,
            metric().counter("batches", partition),
            metric().gauge("peak_bytes", partition),
        ))
    }

    fn metrics(&self) -> Option<MetricsSet> {
        let counted = ExecutionPlanMetricsSet::new();
        for (name, udf) in each(&self.counted) {
            let counts = &udf.counts;
            let rows = [
                (udf.device_name(), &counts.device),
                ("cpu", &counts.cpu),
                ("jvm", &counts.jvm),
                ("deferred", &counts.deferred),
                ("retried", &counts.retried),
            ];
            for (what, count) in rows {
                MetricBuilder::new(&counted)
                    .global_counter(format!("{name}.{what}_rows"))
                    .add(count.load(Ordering::Relaxed));
            }
        }
        let mut metrics = self.metrics.clone_inner();
        counted.clone_inner().iter().for_each(|metric| metrics.push(metric.clone()));
        Some(metrics)
    }
}
