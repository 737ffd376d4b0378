//! A UDF must see only the rows that reach it in Spark, since any other may throw. DataFusion takes care of
//! that under `CASE`, `AND` and `OR`. It does not for a null in a filter, or for a window's `FILTER`.

use std::sync::Arc;

use datafusion::common::config::ConfigOptions;
use datafusion::common::tree_node::{Transformed, TreeNode};
use datafusion::error::Result;
use datafusion::logical_expr::expr_rewriter::NamePreserver;
use datafusion::logical_expr::utils::{conjunction, split_conjunction_owned};
use datafusion::logical_expr::{Case, Expr, Filter, LogicalPlan};
use datafusion::optimizer::AnalyzerRule;

use crate::functions::is_udf;

pub(crate) fn calls_udf(expr: &Expr) -> bool {
    let is_call = |part: &Expr| Ok(matches!(part, Expr::ScalarFunction(call) if is_udf(&call.func)));
    expr.exists(is_call).unwrap_or_default()
}

/// Rewrites, from the leaves up, each of a node's expressions that calls a UDF. Their names stay.
pub(crate) fn rewrite_calls(
    node: LogicalPlan,
    mut rewrite: impl FnMut(Expr) -> Expr,
) -> Result<Transformed<LogicalPlan>> {
    let names = NamePreserver::new(&node);
    node.map_expressions(|expr| {
        if !calls_udf(&expr) {
            return Ok(Transformed::no(expr));
        }
        let name = names.save(&expr);
        Ok(expr
            .transform_up(|part| Ok(Transformed::yes(rewrite(part))))?
            .update_data(|expr| name.restore(expr)))
    })
}

/// The conditions without a UDF in one filter, where they can still prune files, and then one for each other.
pub(crate) fn filter_in_stages(filter: Filter) -> Result<LogicalPlan> {
    let (calling, plain): (Vec<_>, Vec<_>) =
        split_conjunction_owned(filter.predicate).into_iter().partition(calls_udf);
    conjunction(plain)
        .into_iter()
        .chain(calling)
        .try_fold(Arc::unwrap_or_clone(filter.input), |input, condition| {
            Filter::try_new(condition, input.into()).map(LogicalPlan::Filter)
        })
}

/// Moves an aggregate's `FILTER` into its arguments, before the optimizer can take a call out of them.
#[derive(Debug)]
pub(crate) struct FilteredArguments;

fn guard_arguments(mut expr: Expr) -> Expr {
    let (args, filter) = match &mut expr {
        Expr::AggregateFunction(call) => (&mut call.params.args, &call.params.filter),
        Expr::WindowFunction(call) => (&mut call.params.args, &call.params.filter),
        _ => return expr,
    };
    for arg in args.iter_mut().filter(|arg| calls_udf(arg)) {
        if let Some(filter) = filter {
            *arg = Expr::Case(Case::new(None, vec![(filter.clone(), arg.clone().into())], None));
        }
    }
    expr
}

impl AnalyzerRule for FilteredArguments {
    fn analyze(&self, plan: LogicalPlan, _: &ConfigOptions) -> Result<LogicalPlan> {
        let guard = |node| match node {
            LogicalPlan::Aggregate(_) | LogicalPlan::Window(_) => rewrite_calls(node, guard_arguments),
            other => Ok(Transformed::no(other)),
        };
        Ok(plan.transform_up_with_subqueries(guard)?.data)
    }

    fn name(&self) -> &str {
        "udftwin_filtered_arguments"
    }
}
