//! The query of a step. As in Spark, its names match in any letter case.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use arrow::array::RecordBatch;
use arrow::compute::concat_batches;
use datafusion::common::plan_err;
use datafusion::error::Result;
use datafusion::execution::SessionStateBuilder;
use datafusion::logical_expr::ScalarUDF;
use datafusion::prelude::{SQLOptions, SessionConfig};
use datafusion::sql::parser::Statement;
use datafusion::sql::sqlparser::dialect::GenericDialect;
use datafusion::sql::sqlparser::parser::{Parser, ParserError};
use datafusion::sql::sqlparser::tokenizer::{Token, TokenWithSpan, Tokenizer};
use udftwin_sql::SqlSettings;

use crate::Store;
use crate::session::zone_for;

/// Each word as a column spells it or, failing that, as the query first does.
fn respell(tokens: &mut [TokenWithSpan], store: &Store) {
    let entries = store.entries();
    let fields = entries.iter().flat_map(|entry| entry.rows.schema_ref().flattened_fields());
    let (mut exact, mut by_lower_case) = (HashSet::new(), HashMap::new());
    for name in fields.map(|field| field.name()) {
        exact.insert(name);
        by_lower_case.entry(name.to_lowercase()).or_insert(name.clone());
    }
    for token in tokens {
        if let Token::Word(word) = &mut token.token
            && !exact.contains(&word.value)
        {
            word.value = by_lower_case.entry(word.value.to_lowercase()).or_insert(word.value.clone()).clone();
        }
    }
}

fn parse(sql: &str, store: &Store) -> Result<Statement> {
    let mut tokens =
        Tokenizer::new(&GenericDialect, sql).tokenize_with_location().map_err(ParserError::from)?;
    respell(&mut tokens, store);
    match <[_; 1]>::try_from(
        Parser::new(&GenericDialect).with_tokens_with_locations(tokens).parse_statements()?,
    ) {
        Ok([statement]) => Ok(Statement::Statement(statement.into())),
        Err(_) => plan_err!("expected one query, such as SELECT * FROM users"),
    }
}

pub(crate) async fn run(sql: &str, store: &Store, udfs: &[ScalarUDF]) -> Result<RecordBatch> {
    let mut config = SessionConfig::new();
    let parser = &mut config.options_mut().sql_parser;
    (parser.enable_ident_normalization, parser.map_string_types_to_utf8view) = (false, false);
    let session = store.session_calling(udfs, config)?;
    // So that the type in a cast means what it does in a header.
    let types = SqlSettings { timezone: zone_for(udfs).into(), ansi: true };
    let planning =
        SessionStateBuilder::new_from_existing(session.state()).with_type_planner(Arc::new(types)).build();
    let plan = planning.statement_to_plan(parse(sql, store)?).await?;
    let only_queries =
        SQLOptions::new().with_allow_ddl(false).with_allow_dml(false).with_allow_statements(false);
    if only_queries.verify_plan(&plan).is_err() {
        return plan_err!("expected a query; the step itself writes its result");
    }
    let stream = session.execute_logical_plan(plan).await?.execute_stream().await?;
    Ok(concat_batches(&stream.schema(), &datafusion::physical_plan::common::collect(stream).await?)?)
}
