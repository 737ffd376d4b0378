//! The last change to a logical plan. It comes after the optimizer, which would undo it.

use std::collections::HashMap;
use std::sync::Arc;

use async_trait::async_trait;
use datafusion::catalog::Session;
use datafusion::common::tree_node::Transformed;
use datafusion::error::Result;
use datafusion::execution::context::QueryPlanner;
use datafusion::logical_expr::{Expr, LogicalPlan, ScalarUDF};
use datafusion::physical_plan::ExecutionPlan;

use crate::functions::placed;
use crate::lazy::{calls_udf, filter_in_stages, rewrite_calls};

/// Around the planner that the session had.
#[derive(Debug)]
pub(crate) struct Planner(pub Arc<dyn QueryPlanner + Send + Sync>);

/// For each registered function, the copy that counts this query's rows.
#[derive(Default)]
struct Copies(HashMap<Arc<ScalarUDF>, Arc<ScalarUDF>>);

impl Copies {
    fn bind(&mut self, mut expr: Expr) -> Expr {
        if let Expr::ScalarFunction(call) = &mut expr
            && let Some(udf) = placed(&call.func)
        {
            let copy = || ScalarUDF::new_from_impl(udf.with_path(udf.path.for_one_query().into())).into();
            call.func = self.0.entry(call.func.clone()).or_insert_with(copy).clone();
        }
        expr
    }
}

fn prepare(plan: LogicalPlan) -> Result<LogicalPlan> {
    let staged = plan.transform_up_with_subqueries(|node| match node {
        LogicalPlan::Filter(filter) if calls_udf(&filter.predicate) => {
            filter_in_stages(filter).map(Transformed::yes)
        }
        other => Ok(Transformed::no(other)),
    })?;
    let mut copies = Copies::default();
    Ok(staged.data.transform_up_with_subqueries(|node| rewrite_calls(node, |expr| copies.bind(expr)))?.data)
}

#[async_trait]
impl QueryPlanner for Planner {
    async fn create_physical_plan(
        &self,
        plan: &LogicalPlan,
        session: &dyn Session,
    ) -> Result<Arc<dyn ExecutionPlan>> {
        self.0.create_physical_plan(&prepare(plan.clone())?, session).await
    }
}
