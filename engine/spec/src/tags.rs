//! Cucumber's tag expressions, such as `@fast and not (@gpu or @wip)`.

use std::iter::Peekable;
use std::str::{FromStr, SplitWhitespace};

const MAX_WORDS: usize = 1000;
const EXPECTED: &str = "expected tags such as @fast, joined by and, or, not and parentheses";

/// Which scenarios to run. The default is all of them.
#[derive(Clone, Debug)]
pub enum Tags {
    Tag(String),
    Not(Box<Tags>),
    All(Vec<Tags>),
    Any(Vec<Tags>),
}

type Words<'a> = Peekable<SplitWhitespace<'a>>;

impl Default for Tags {
    fn default() -> Self {
        Self::All(Vec::new())
    }
}

impl Tags {
    pub fn select(&self, tags: &[String]) -> bool {
        match self {
            Self::Tag(tag) => tags.contains(tag),
            Self::Not(inner) => !inner.select(tags),
            Self::All(parts) => parts.iter().all(|part| part.select(tags)),
            Self::Any(parts) => parts.iter().any(|part| part.select(tags)),
        }
    }

    fn joined(words: &mut Words, by: &str, part: fn(&mut Words) -> Option<Self>) -> Option<Vec<Self>> {
        let mut parts = vec![part(words)?];
        while words.next_if_eq(&by).is_some() {
            parts.push(part(words)?);
        }
        Some(parts)
    }

    fn alternatives(words: &mut Words) -> Option<Self> {
        Self::joined(words, "or", |words| Self::joined(words, "and", Self::term).map(Self::All))
            .map(Self::Any)
    }

    fn term(words: &mut Words) -> Option<Self> {
        match words.next()? {
            "not" => Some(Self::Not(Self::term(words)?.into())),
            "(" => Self::alternatives(words).filter(|_| words.next() == Some(")")),
            ")" | "and" | "or" => None,
            tag => Some(Self::Tag(format!("@{}", tag.strip_prefix('@').unwrap_or(tag)))),
        }
    }
}

impl FromStr for Tags {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let spaced = text.replace('(', " ( ").replace(')', " ) ");
        if spaced.split_whitespace().count() > MAX_WORDS {
            return Err(format!("expected at most {MAX_WORDS} words"));
        }
        let words = &mut spaced.split_whitespace().peekable();
        Self::alternatives(words).filter(|_| words.next().is_none()).ok_or(EXPECTED.into())
    }
}
