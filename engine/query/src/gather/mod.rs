//! The step below each operator that calls a UDF. It gathers batches for a GPU and reports where rows ran.
//! It also keeps the optimizer from moving a call below a filter.

mod exec;
mod stream;

use std::sync::Arc;

use datafusion::common::config::ConfigOptions;
use datafusion::common::tree_node::{Transformed, TreeNode, TreeNodeRecursion};
use datafusion::error::Result;
use datafusion::logical_expr::ScalarUDF;
use datafusion::physical_expr::{PhysicalExpr, ScalarFunctionExpr};
use datafusion::physical_optimizer::PhysicalOptimizerRule;
use datafusion::physical_plan::ExecutionPlan;
use datafusion::physical_plan::aggregates::{AggregateExec, AggregateMode};

use self::exec::UdfGatherExec;
use crate::functions::placed;

fn add_udfs(expr: &Arc<dyn PhysicalExpr>, udfs: &mut Vec<ScalarUDF>) -> Result<TreeNodeRecursion> {
    expr.apply(|part| {
        let udf = part.downcast_ref::<ScalarFunctionExpr>().map(ScalarFunctionExpr::fun);
        udfs.extend(udf.filter(|udf| placed(udf).is_some() && !udfs.contains(udf)).cloned());
        Ok(TreeNodeRecursion::Continue)
    })
}

fn udfs_of(node: &dyn ExecutionPlan) -> Result<Vec<ScalarUDF>> {
    let mut udfs = Vec::new();
    let merges = |aggregate: &AggregateExec| {
        matches!(aggregate.mode(), AggregateMode::Final | AggregateMode::FinalPartitioned)
    };
    if !node.downcast_ref().is_some_and(merges) {
        node.apply_expressions(&mut |expr| add_udfs(expr, &mut udfs))?;
    }
    Ok(udfs)
}

/// It runs before all other rules.
#[derive(Debug)]
pub(crate) struct InsertGathers;

impl PhysicalOptimizerRule for InsertGathers {
    fn optimize(&self, plan: Arc<dyn ExecutionPlan>, _: &ConfigOptions) -> Result<Arc<dyn ExecutionPlan>> {
        let mut reported = Vec::new();
        let insert = |node: Arc<dyn ExecutionPlan>| {
            let udfs = udfs_of(&*node)?;
            node.map_children(|child| {
                if udfs.is_empty() || child.is::<UdfGatherExec>() {
                    return Ok(Transformed::no(child));
                }
                // A function has one set of counts for the query, and the first step that feeds it shows them.
                let counted: Vec<_> = udfs.iter().filter(|udf| !reported.contains(*udf)).cloned().collect();
                reported.extend(counted.iter().cloned());
                Ok(Transformed::yes(Arc::new(UdfGatherExec::new(child, udfs.clone(), counted)) as _))
            })
        };
        Ok(plan.transform_up(insert)?.data)
    }

    fn name(&self) -> &str {
        "udftwin_gathers"
    }

    fn schema_check(&self) -> bool {
        true
    }
}
