//! The text of an `expr.sql`, for any engine.

use std::path::{Path, PathBuf};

use datafusion::sql::sqlparser::keywords::Keyword;
use datafusion::sql::sqlparser::tokenizer::{Location, Token, TokenWithSpan};
use serde::{Deserialize, Serialize};
use udftwin_host::{Error, Result, read_text};

use crate::tokens::scan;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Expression {
    pub file: PathBuf,
    /// Without a leading `SELECT`, a trailing semicolon, or the comments before and after it.
    pub text: String,
    /// The line of the file on which `text` starts.
    pub first_line: usize,
}

impl Expression {
    /// It does not parse the expression, since Spark reads some that DataFusion does not.
    pub fn read(file: &Path) -> Result<Self> {
        let whole = Self { file: file.into(), text: read_text(file)?, first_line: 1 };
        let mut tokens = scan(&whole)?;
        tokens.retain(|token| !matches!(token.token, Token::Whitespace(_)));
        let is_semicolon = |token: &TokenWithSpan| token.token == Token::SemiColon;
        let (statement, rest) = tokens.split_at(tokens.iter().position(is_semicolon).unwrap_or(tokens.len()));
        if let Some(second) = rest.iter().find(|token| !is_semicolon(token)) {
            return Err(whole.error_at(second.span.start, "expected one expression, found more after a `;`"));
        }
        let is_select = |token: &Token| matches!(token, Token::Word(word) if word.keyword == Keyword::SELECT);
        let selects = statement.first().is_some_and(|first| is_select(&first.token));
        let bare = &statement[usize::from(selects)..];
        let (Some(first), Some(last)) = (bare.first(), bare.last()) else {
            return Err(Error::at_line(file, 1, "expected a Spark SQL expression, found nothing"));
        };
        let text = whole.text[whole.offset(first.span.start)..whole.offset(last.span.end)].into();
        Ok(Self { text, first_line: first.span.start.line as usize, ..whole })
    }

    fn offset(&self, at: Location) -> usize {
        let line: usize = self.text.split_inclusive('\n').take(at.line as usize - 1).map(str::len).sum();
        line + self.text[line..].chars().take(at.column as usize - 1).map(char::len_utf8).sum::<usize>()
    }

    /// `at` is a place in `text`. An unknown one, whose line is 0, stands for the start.
    pub(crate) fn error_at(&self, at: Location, message: impl ToString) -> Error {
        Error::at_line(&self.file, self.first_line + (at.line as usize).saturating_sub(1), message)
    }
}
