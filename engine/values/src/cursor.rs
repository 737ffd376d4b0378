//! The scanner under the parsers of types and of cells.

/// Text that is not a type or a value.
#[derive(Debug, thiserror::Error)]
#[error("expected {expected}, found {found}")]
pub struct SyntaxError {
    expected: String,
    found: String,
}

pub(crate) type Parsed<T> = Result<T, SyntaxError>;

#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub rest: &'a str,
}

impl<'a> Cursor<'a> {
    /// Parses all of `text` with `parse`.
    pub fn whole<T>(text: &'a str, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let mut cursor = Self { rest: text };
        let parsed = parse(&mut cursor)?;
        if cursor.rest.trim().is_empty() { Ok(parsed) } else { Err(cursor.error("nothing more")) }
    }

    pub fn error(&self, expected: impl ToString) -> SyntaxError {
        let shown: String = self.rest.trim_start().chars().take(40).collect();
        let found = if shown.is_empty() { "nothing".into() } else { format!("`{shown}`") };
        SyntaxError { expected: expected.to_string(), found }
    }

    /// Skips spaces, then `token` if it is next.
    pub fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).inspect(|rest| self.rest = rest).is_some()
    }

    pub fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(self.error(format!("`{token}`"))) }
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.rest = self.rest.trim_start();
        let (taken, rest) = self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken.trim_end()
    }

    pub fn word(&mut self) -> &'a str {
        self.take_while(|c| c.is_alphanumeric() || c == '_')
    }

    /// The text up to the closing `quote`, the opening one being already read. A doubled quote is one.
    pub fn quoted(&mut self, quote: char) -> Parsed<String> {
        let mut text = String::new();
        loop {
            let (part, rest) =
                self.rest.split_once(quote).ok_or_else(|| self.error(format!("a closing {quote}")))?;
            text.push_str(part);
            self.rest = rest.strip_prefix(quote).unwrap_or(rest);
            if self.rest.len() == rest.len() {
                return Ok(text);
            }
            text.push(quote);
        }
    }

    /// A column's or field's name, bare or in backticks.
    pub fn name(&mut self) -> Parsed<String> {
        if self.eat("`") {
            return self.quoted('`');
        }
        match self.word() {
            "" => Err(self.error("a name")),
            name => Ok(name.to_owned()),
        }
    }

    /// Items with commas between them, up to and including `close`.
    pub fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.error(format!("`,` or `{close}`")));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }
}
