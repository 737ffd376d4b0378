//! From the text of an expression to what DataFusion evaluates.

use std::sync::Arc;

use arrow::datatypes::SchemaRef;
use datafusion::common::{DFSchema, SchemaError};
use datafusion::error::DataFusionError;
use datafusion::execution::SessionState;
use datafusion::logical_expr::simplify::SimplifyContext;
use datafusion::optimizer::simplify_expressions::ExprSimplifier;
use datafusion::physical_expr::PhysicalExpr;
use datafusion::sql::sqlparser::ast::{Expr, ExprWithAlias};
use datafusion::sql::sqlparser::tokenizer::{Location, Token, TokenWithSpan};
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
    to_physical(parsed, schema, &session).map_err(|error| match error.find_root() {
        DataFusionError::SchemaError(problem, _) if let SchemaError::FieldNotFound { field, .. } = &**problem => {
            let is_it = |token: &&TokenWithSpan| matches!(&token.token, Token::Word(word) if word.value == field.name);
            let at = tokens.iter().find(is_it).map_or(Location::empty(), |token| token.span.start);
            expression.error_at(at, format!("there is no argument `{}` among ({args})", field.flat_name()))
        }
        // Spark may well take it, so this is no proof of a mistake.
        _ => Error::Unavailable(format!("DataFusion cannot plan {}: {}", expression.file.display(), cause(&error))),
    })
}

fn to_physical(
    expr: Expr,
    schema: &SchemaRef,
    session: &SessionState,
) -> datafusion::error::Result<Arc<dyn PhysicalExpr>> {
    let schema = Arc::new(DFSchema::try_from(schema.clone())?);
    let logical = session.create_logical_expr_from_sql_expr(ExprWithAlias { expr, alias: None }, &schema)?;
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
