//! What a query's text says before it is planned.

use std::collections::BTreeSet;

use datafusion::sql::sqlparser::dialect::GenericDialect;
use datafusion::sql::sqlparser::tokenizer::{Token, Tokenizer};

/// In lower case, each word that a parenthesis follows. So only the UDFs among them need to be built.
pub fn called_functions(sql: &str) -> BTreeSet<String> {
    let mut tokens = Tokenizer::new(&GenericDialect, sql).tokenize().unwrap_or_default();
    tokens.retain(|token| !matches!(token, Token::Whitespace(_)));
    let name = |pair: &[Token]| match pair {
        [Token::Word(word), Token::LParen] => Some(word.value.to_lowercase()),
        _ => None,
    };
    tokens.windows(2).filter_map(name).collect()
}
