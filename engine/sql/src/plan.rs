//! From the text of an expression to what DataFusion evaluates.

use std::sync::Arc;

use arrow::datatypes::SchemaRef;
use datafusion::common::{Column, DFSchema, SchemaError};
use datafusion::error::DataFusionError;
use datafusion::execution::SessionState;
use datafusion::logical_expr::Expr as LogicalExpr;
use datafusion::logical_expr::simplify::SimplifyContext;
use datafusion::optimizer::simplify_expressions::ExprSimplifier;
use datafusion::physical_expr::PhysicalExpr;
use datafusion::sql::sqlparser::ast::{Expr, ExprWithAlias};
use datafusion::sql::sqlparser::tokenizer::{Location, Token};
use udftwin_host::{Error, Result};
use udftwin_values::Columns;

use crate::parse::parse;
use crate::tokens::translate;
use crate::{Expression, SqlSettings};

/// `schema` is how `args` are handed to the result.
pub fn plan(
    expression: &Expression,
    args: &Columns,
    schema: &SchemaRef,
    settings: &SqlSettings,
) -> Result<Arc<dyn PhysicalExpr>> {
    let (tokens, session) = (translate(expression, args)?, settings.session()?);
    let parsed = parse(expression, &tokens, &session)?;
    to_logical(parsed, schema, &session).and_then(|logical| to_physical(logical, schema, &session)).map_err(
        |error| {
            let Some(column) = unknown_column(&error) else {
                // Spark may well take it, so this is no proof of a mistake.
                let file = expression.file.display();
                return Error::Unavailable(format!("DataFusion cannot plan {file}: {}", cause(&error)));
            };
            let names_it = |token: &Token| matches!(token, Token::Word(word) if word.value == column.name);
            let at =
                tokens.iter().find(|at| names_it(&at.token)).map_or(Location::empty(), |at| at.span.start);
            expression.error_at(at, format!("there is no argument `{}` among ({args})", column.flat_name()))
        },
    )
}

fn unknown_column(error: &DataFusionError) -> Option<&Column> {
    let DataFusionError::SchemaError(problem, _) = error.find_root() else { return None };
    if let SchemaError::FieldNotFound { field, .. } = &**problem { Some(field) } else { None }
}

fn to_logical(
    expr: Expr,
    schema: &SchemaRef,
    session: &SessionState,
) -> datafusion::error::Result<LogicalExpr> {
    session
        .create_logical_expr_from_sql_expr(ExprWithAlias { expr, alias: None }, &schema.clone().try_into()?)
}

pub fn to_physical(
    logical: LogicalExpr,
    schema: &SchemaRef,
    session: &SessionState,
) -> datafusion::error::Result<Arc<dyn PhysicalExpr>> {
    let schema = Arc::new(DFSchema::try_from(schema.clone())?);
    let context = SimplifyContext::builder().with_schema(schema.clone()).with_current_time();
    // A query is simplified too, and functions such as `if` and `coalesce` run only once they are.
    let simplifier =
        ExprSimplifier::new(context.with_config_options(session.config_options().clone()).build());
    session.create_physical_expr(simplifier.simplify(simplifier.coerce(logical, &schema)?)?, &schema)
}

/// The first line of an error, without the layers that passed it on.
pub fn cause(error: &DataFusionError) -> String {
    error.find_root().message().lines().next().unwrap_or_default().into()
}
