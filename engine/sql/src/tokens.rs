//! Spark's tokens. The parser's own dialect for Spark reads neither its string escapes nor its typed numbers.

use std::any::TypeId;

use datafusion::sql::sqlparser::dialect::{Dialect, GenericDialect};
use datafusion::sql::sqlparser::tokenizer::{Token, TokenWithSpan, Tokenizer};
use udftwin_host::Result;
use udftwin_values::{Columns, Type};

use crate::Expression;

#[derive(Debug)]
struct SparkTokens;

impl Dialect for SparkTokens {
    /// The tokenizer reads raw strings, `r'\d'`, only for a dialect that it knows to have them.
    fn dialect(&self) -> TypeId {
        TypeId::of::<GenericDialect>()
    }

    fn is_delimited_identifier_start(&self, c: char) -> bool {
        c == '`'
    }

    fn is_identifier_start(&self, c: char) -> bool {
        c.is_alphabetic() || c == '_'
    }

    fn is_identifier_part(&self, c: char) -> bool {
        c.is_alphanumeric() || c == '_'
    }

    fn supports_string_literal_backslash_escape(&self) -> bool {
        true
    }

    fn supports_nested_comments(&self) -> bool {
        true
    }
}

/// The tokens as they are written, with white space and comments.
pub fn scan(expression: &Expression) -> Result<Vec<TokenWithSpan>> {
    let mut tokenizer = Tokenizer::new(&SparkTokens, &expression.text).with_unescape(false);
    tokenizer.tokenize_with_location().map_err(|error| expression.error_at(error.location, error.message))
}

/// Tokens that mean to DataFusion what the written ones mean to Spark.
pub fn translate(expression: &Expression, args: &Columns) -> Result<Vec<TokenWithSpan>> {
    let mut written = scan(expression)?.into_iter().peekable();
    let mut tokens: Vec<TokenWithSpan> = Vec::new();
    while let Some(TokenWithSpan { token, span }) = written.next() {
        let previous = tokens.last().map(|last| &last.token);
        let escaped = |text: &str, quote| {
            let invalid =
                || expression.error_at(span.start, "this string escapes something that is no character");
            unescape(text, quote).map(|text| vec![Token::SingleQuotedString(text)]).ok_or_else(invalid)
        };
        let translated = match token {
            Token::Whitespace(_) => continue,
            Token::SingleQuotedString(text) => escaped(&text, '\'')?,
            Token::DoubleQuotedString(text) => escaped(&text, '"')?,
            Token::SingleQuotedRawStringLiteral(text) | Token::DoubleQuotedRawStringLiteral(text) => {
                vec![Token::SingleQuotedString(text)]
            }
            Token::Number(digits, _) => {
                let suffix = written.next_if(|next| type_of_suffix(&next.token, &digits).is_some());
                let ty = suffix.and_then(|suffix| type_of_suffix(&suffix.token, &digits));
                number(digits.clone(), ty.or_else(|| digits.contains(['e', 'E']).then_some("DOUBLE")))
            }
            Token::Word(mut word) => {
                word.value = word.value.replace("``", "`");
                let is_call = written.peek().is_some_and(|next| next.token == Token::LParen);
                let declared = declared_spelling(&word.value, previous == Some(&Token::Period), args);
                word.value = declared.filter(|_| !is_call).map_or(word.value, String::from);
                vec![Token::Word(word)]
            }
            other => vec![other],
        };
        for token in translated {
            match (tokens.last_mut().map(|last| &mut last.token), token) {
                (Some(Token::SingleQuotedString(text)), Token::SingleQuotedString(more)) => *text += &more,
                (_, token) => tokens.push(TokenWithSpan { token, span }),
            }
        }
    }
    Ok(tokens)
}

/// How the signature spells this argument or field: Spark matches names in any letter case.
fn declared_spelling<'a>(name: &str, is_field: bool, args: &'a Columns) -> Option<&'a str> {
    let fields_of = |ty: &'a Type| if let Type::Struct(fields) = ty { &fields[..] } else { &[] };
    let columns: Vec<_> = match is_field {
        true => args.types().flat_map(Type::preorder).flat_map(fields_of).collect(),
        false => args.0.iter().collect(),
    };
    let names = || columns.iter().map(|column| column.name.as_str());
    names()
        .find(|known| *known == name)
        .or_else(|| names().find(|known| known.to_lowercase() == name.to_lowercase()))
}

fn type_of_suffix(token: &Token, digits: &str) -> Option<&'static str> {
    let Token::Word(word) = token else { return None };
    let is_whole = digits.bytes().all(|byte| byte.is_ascii_digit());
    match word.value.to_ascii_uppercase().as_str() {
        "Y" if is_whole => Some("TINYINT"),
        "S" if is_whole => Some("SMALLINT"),
        "F" => Some("FLOAT"),
        "D" => Some("DOUBLE"),
        "BD" => Some("DECIMAL"),
        _ => None,
    }
}

fn number(digits: String, ty: Option<&str>) -> Vec<Token> {
    match ty {
        None => vec![Token::Number(digits, false)],
        // A point makes a literal a decimal of its own precision.
        Some("DECIMAL") if digits.contains(['.', 'e', 'E']) => vec![Token::Number(digits, false)],
        Some("DECIMAL") => vec![Token::Number(digits + ".", false)],
        // From text, since by way of a decimal a float would be rounded twice.
        Some(ty) => {
            let (cast, to, ty) =
                (Token::make_keyword("CAST"), Token::make_keyword("AS"), Token::make_keyword(ty));
            vec![cast, Token::LParen, Token::SingleQuotedString(digits), to, ty, Token::RParen]
        }
    }
}

/// `None` if the escapes leave half of a surrogate pair, or name no character.
fn unescape(written: &str, quote: char) -> Option<String> {
    let (mut units, mut rest) = (Vec::new(), written);
    while let Some(first) = rest.chars().next() {
        rest = &rest[first.len_utf8()..];
        let (code, length) = match first {
            '\\' => escape(rest)?,
            _ if first == quote => (first.into(), 1),
            _ => (first.into(), 0),
        };
        rest = &rest[length..];
        match u16::try_from(code) {
            Ok(unit) => units.push(unit),
            Err(_) => units.extend(&*char::from_u32(code)?.encode_utf16(&mut [0; 2])),
        }
    }
    String::from_utf16(&units).ok()
}

/// The code that a backslash before `rest` stands for, and how many bytes of `rest` that takes.
fn escape(rest: &str) -> Option<(u32, usize)> {
    let number = |start: usize, end: usize, radix: u32| {
        let digits = rest.get(start..end).filter(|digits| digits.chars().all(|c| c.is_digit(radix)))?;
        Some((u32::from_str_radix(digits, radix).ok()?, end))
    };
    let first = rest.chars().next()?;
    let numbered = match first {
        'u' => number(1, 5, 16),
        'U' => number(1, 9, 16),
        '0' | '1' => number(0, 3, 8),
        _ => None,
    };
    let named = match first {
        '0' => '\0',
        'b' => '\u{8}',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'Z' => '\u{1A}',
        // These keep their backslash, for LIKE.
        '%' | '_' => return Some(('\\'.into(), 0)),
        other => other,
    };
    numbered.or(Some((named.into(), first.len_utf8())))
}
