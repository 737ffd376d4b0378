//! From tokens to one scalar expression whose functions DataFusion has.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use datafusion::execution::SessionState;
use datafusion::sql::sqlparser::ast::{Expr, Spanned, Value, visit_expressions};
use datafusion::sql::sqlparser::dialect::SparkSqlDialect;
use datafusion::sql::sqlparser::keywords::Keyword;
use datafusion::sql::sqlparser::parser::{Parser, ParserError};
use datafusion::sql::sqlparser::tokenizer::{Location, Token, TokenWithSpan};
use udftwin_host::{Error, Result};

use crate::Expression;

/// Spark's functions that give rows.
const GENERATORS: [&str; 9] = [
    "explode",
    "explode_outer",
    "inline",
    "inline_outer",
    "json_tuple",
    "posexplode",
    "posexplode_outer",
    "stack",
    "unnest",
];
const MAX_NESTING: usize = 200;

pub fn parse(expression: &Expression, tokens: &[TokenWithSpan], session: &SessionState) -> Result<Expr> {
    let mut parser = Parser::new(&SparkSqlDialect)
        .with_recursion_limit(MAX_NESTING)
        .with_tokens_with_locations(tokens.to_vec());
    let end = tokens.last().map_or(Location::empty(), |last| last.span.end);
    let parsed = parse_with_alias(&mut parser).map_err(|error| {
        let (message, at) = without_location(error);
        expression.error_at(at.unwrap_or(end), message)
    })?;
    let next = parser.peek_token();
    if next.token != Token::EOF {
        let message = format!("expected one expression and nothing more, found `{}`", next.token);
        return Err(expression.error_at(next.span.start, message));
    }
    let mut missing = BTreeSet::new();
    let not_scalar = visit_expressions(&parsed, |part| {
        let name = function_name(part);
        if let Some(what) = describe_if_not_scalar(part, name.as_deref().unwrap_or_default(), session) {
            let message = format!("expected a scalar expression of the arguments, found {what}");
            return ControlFlow::Break(expression.error_at(part.span().start, message));
        }
        missing.extend(name.filter(|name| {
            !session.scalar_functions().contains_key(name)
                && !session.higher_order_functions().contains_key(name)
        }));
        ControlFlow::Continue(())
    });
    match not_scalar {
        ControlFlow::Break(error) => Err(error),
        _ if missing.is_empty() => Ok(parsed),
        _ => Err(Error::Unavailable(format!(
            "DataFusion has no function `{}`",
            Vec::from_iter(missing).join("` or `")
        ))),
    }
}

fn parse_with_alias(parser: &mut Parser) -> Result<Expr, ParserError> {
    let parsed = parser.parse_expr()?;
    if parser.parse_keyword(Keyword::AS) {
        parser.parse_identifier()?;
    }
    Ok(parsed)
}

/// The parser gives a place only as the end of its message.
fn without_location(error: ParserError) -> (String, Option<Location>) {
    let (ParserError::ParserError(message) | ParserError::TokenizerError(message)) = error else {
        return (format!("this expression nests over {MAX_NESTING} deep"), None);
    };
    let (what, place) = message.rsplit_once(" at Line: ").unwrap_or((&message, ""));
    let line = place.split(',').next().and_then(|line| line.parse().ok());
    (
        what.replace("Expected:", "expected").replace("found:", "found"),
        line.map(|line| Location::new(line, 1)),
    )
}

fn function_name(part: &Expr) -> Option<String> {
    match part {
        Expr::Function(call) => Some(call.name.to_string().replace('`', "").to_lowercase()),
        Expr::RLike { .. } => Some("rlike".into()),
        _ => None,
    }
}

fn describe_if_not_scalar(part: &Expr, name: &str, session: &SessionState) -> Option<String> {
    Some(match part {
        Expr::Subquery(_) | Expr::InSubquery { .. } | Expr::Exists { .. } => "a subquery".into(),
        Expr::Value(value) if matches!(value.value, Value::Placeholder(_)) => {
            format!("the parameter `{value}`")
        }
        Expr::Function(call) if call.over.is_some() => format!("the window function `{name}`"),
        _ if session.aggregate_functions().contains_key(name) => format!("the aggregate `{name}`"),
        _ if GENERATORS.contains(&name) => format!("the generator `{name}`"),
        _ => return None,
    })
}
