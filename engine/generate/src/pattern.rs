//! The `pattern` of a recipe or a constraint: reading it, and drawing and recognising its texts.

use rand::RngExt;
use rand::seq::SliceRandom;
use regex_automata::meta;
use regex_syntax::ast::{self, AssertionKind, Ast, ClassPerl, ClassPerlKind, ClassSetItem, Span};
use regex_syntax::hir::{Class, Hir, HirKind, Look};
use udftwin_values::{Type, Value};

use crate::recipe::MAX_LENGTH;
use crate::{Rng, pick, rng};

/// The longest run of a `*` or `+`, where no length is asked for.
const MAX_REPEAT: u32 = 12;
/// What is drawn where there is only a length.
const LETTERS: &str = "[A-Za-z0-9]*";
/// How far past the shortest text an everyday one goes.
const EVERYDAY_SPAN: usize = 32;
/// A draw misses where the pattern's lengths have gaps, as those of `(ab)+` do.
const TRIES: usize = 32;

fn unusable(error: impl std::fmt::Display) -> String {
    format!("`pattern` cannot make strings: {error}")
}

/// As in Java, `\d` and `\w` mean ASCII, unless the pattern cannot be read that way.
pub(crate) fn parse(pattern: &str) -> Result<Hir, String> {
    regex_syntax::parse(&format!("(?-u){pattern}"))
        .or_else(|_| regex_syntax::parse(pattern).map_err(unusable))
}

pub(crate) fn sampler(pattern: &Hir) -> Result<rand_regex::Regex, String> {
    let regex = rand_regex::Regex::with_hir(pattern.clone(), MAX_REPEAT).map_err(unusable)?;
    if !regex.is_utf8() || regex.capacity() > 16 * MAX_LENGTH {
        return Err("`pattern` must make UTF-8 of at most 16 MiB".into());
    }
    Ok(regex)
}

/// The pattern without anchors at its ends, and with `\d`, `\s` and `\w` spelled out, so that they are ASCII
/// however [`parse`] reads the rest.
pub(crate) fn plain(pattern: &str) -> Result<String, String> {
    let tree = ast::parse::Parser::new().parse(pattern).map_err(unusable)?;
    let Ok(mut edits) = ast::visit(&tree, PerlClasses(Vec::new()));
    edits.extend(outer_anchors(&tree, true, true).into_iter().map(|span| (span, String::new())));
    edits.sort();
    let mut plain = pattern.to_owned();
    for (span, text) in edits.iter().rev() {
        plain.replace_range(span.start.offset..span.end.offset, text);
    }
    Ok(plain)
}

fn outer_anchors(tree: &Ast, at_start: bool, at_end: bool) -> Vec<Span> {
    match tree {
        Ast::Assertion(anchor) => match anchor.kind {
            AssertionKind::StartLine | AssertionKind::StartText if at_start => vec![anchor.span],
            AssertionKind::EndLine | AssertionKind::EndText if at_end => vec![anchor.span],
            _ => Vec::new(),
        },
        Ast::Group(group) => outer_anchors(&group.ast, at_start, at_end),
        Ast::Alternation(choice) => {
            choice.asts.iter().flat_map(|branch| outer_anchors(branch, at_start, at_end)).collect()
        }
        Ast::Concat(row) => {
            let first = row.asts.iter().take_while(|part| matches!(part, Ast::Flags(_))).count();
            let each =
                |(at, part)| outer_anchors(part, at_start && at == first, at_end && at + 1 == row.asts.len());
            row.asts.iter().enumerate().flat_map(each).collect()
        }
        _ => Vec::new(),
    }
}

/// Collects each `\d` and its like, with the ASCII class to put in its place.
struct PerlClasses(Vec<(Span, String)>);

impl PerlClasses {
    fn add(&mut self, class: &ClassPerl) {
        let name = match class.kind {
            ClassPerlKind::Digit => "digit",
            ClassPerlKind::Space => "space",
            ClassPerlKind::Word => "word",
        };
        self.0.push((class.span, format!("[[:{}{name}:]]", if class.negated { "^" } else { "" })));
    }
}

impl ast::Visitor for PerlClasses {
    type Output = Vec<(Span, String)>;
    type Err = std::convert::Infallible;

    fn finish(self) -> Result<Self::Output, Self::Err> {
        Ok(self.0)
    }

    fn visit_pre(&mut self, tree: &Ast) -> Result<(), Self::Err> {
        if let Ast::ClassPerl(class) = tree {
            self.add(class);
        }
        Ok(())
    }

    fn visit_class_set_item_pre(&mut self, item: &ClassSetItem) -> Result<(), Self::Err> {
        if let ClassSetItem::Perl(class) = item {
            self.add(class);
        }
        Ok(())
    }
}

/// The strings or binaries of some lengths that match a pattern as a whole. There is at least one.
pub(crate) struct Texts {
    binary: bool,
    length: [usize; 2],
    matcher: Option<meta::Regex>,
    root: Part,
    /// A short one, for when draws keep missing.
    example: Value,
}

impl Texts {
    pub(crate) fn new(ty: &Type, pattern: Option<&str>, [min, max]: [usize; 2]) -> Result<Self, String> {
        let (binary, tree) = (*ty == Type::Binary, parse(pattern.unwrap_or(LETTERS))?);
        sampler(&tree)?;
        let root = Part::new(&tree, binary).ok_or("`pattern` matches nothing")?;
        let whole = Hir::concat(vec![Hir::look(Look::Start), tree, Hir::look(Look::End)]);
        let matcher =
            pattern.map(|_| meta::Builder::new().build_from_hir(&whole).map_err(unusable)).transpose()?;
        let length = [min.max(root.length[0]), max.min(root.length[1])];
        let mut texts = Self { binary, length, matcher, root, example: Value::Null };
        let rng = &mut rng(0, 0);
        let shortest_first = (length[0]..=length[1]).take(TRIES);
        let example = shortest_first.into_iter().find_map(|len| texts.try_draw([len, len], rng));
        texts.example = example.ok_or("no text was found that has both the `pattern` and the `length`")?;
        Ok(texts)
    }

    /// No text is shorter than the first, or longer than the second.
    pub(crate) fn length(&self) -> [usize; 2] {
        self.length
    }

    pub(crate) fn everyday_length(&self) -> [usize; 2] {
        let least = length_of(&self.example);
        [least, self.length[1].min(least + EVERYDAY_SPAN)]
    }

    pub(crate) fn contains(&self, value: &Value) -> bool {
        let bytes = match value {
            Value::Text(text) => text.as_bytes(),
            Value::Bytes(bytes) => bytes,
            _ => return false,
        };
        (self.length[0]..=self.length[1]).contains(&length_of(value))
            && self.matcher.as_ref().is_none_or(|matcher| matcher.is_match(bytes))
    }

    /// One of the texts, and if it can be done, one of about these lengths.
    pub(crate) fn draw(&self, length: [usize; 2], rng: &mut Rng) -> Value {
        self.try_draw(length, rng).unwrap_or_else(|| self.example.clone())
    }

    fn try_draw(&self, [min, max]: [usize; 2], rng: &mut Rng) -> Option<Value> {
        let draw = |_| {
            let mut text = String::new();
            self.root.write(rng.random_range(min..=max), self.binary, &mut text, rng);
            if self.binary { Value::Bytes(text.into()) } else { Value::Text(text) }
        };
        (0..TRIES).map(draw).find(|value| self.contains(value))
    }
}

/// The characters of a string, or the bytes of a binary.
pub(crate) fn length_of(value: &Value) -> usize {
    match value {
        Value::Text(text) => text.chars().count(),
        Value::Bytes(bytes) => bytes.len(),
        _ => 0,
    }
}

/// A piece of a pattern that knows its least and greatest length, and so can aim at one.
struct Part {
    length: [usize; 2],
    kind: Kind,
}

enum Kind {
    Literal(String),
    Class(Vec<(char, char)>),
    Repeat([usize; 2], Box<Part>),
    Sequence(Vec<Part>),
    Choice(Vec<Part>),
}

impl Part {
    /// `None` if nothing matches.
    fn new(tree: &Hir, in_bytes: bool) -> Option<Self> {
        let width = |c: char| if in_bytes { c.len_utf8() } else { 1 };
        let (length, kind) = match tree.kind() {
            HirKind::Empty | HirKind::Look(_) => ([0, 0], Kind::Literal(String::new())),
            HirKind::Capture(group) => return Self::new(&group.sub, in_bytes),
            HirKind::Literal(literal) => {
                let text = String::from_utf8_lossy(&literal.0).into_owned();
                ([text.chars().map(width).sum(); 2], Kind::Literal(text))
            }
            HirKind::Class(class) => {
                let ranges: Vec<(char, char)> = match class {
                    Class::Unicode(class) => class.iter().map(|range| (range.start(), range.end())).collect(),
                    Class::Bytes(class) => {
                        class.iter().map(|range| (range.start().into(), range.end().into())).collect()
                    }
                };
                ([width(ranges.first()?.0), width(ranges.last()?.1)], Kind::Class(ranges))
            }
            HirKind::Repetition(repeat) => {
                let part = Self::new(&repeat.sub, in_bytes)?;
                let times = [repeat.min as usize, repeat.max.map_or(usize::MAX, |max| max as usize)];
                (
                    [0, 1].map(|end| part.length[end].saturating_mul(times[end])),
                    Kind::Repeat(times, part.into()),
                )
            }
            HirKind::Concat(parts) => {
                let parts: Vec<_> =
                    parts.iter().map(|part| Self::new(part, in_bytes)).collect::<Option<_>>()?;
                let sum =
                    |end: usize| parts.iter().map(|part| part.length[end]).fold(0, usize::saturating_add);
                ([sum(0), sum(1)], Kind::Sequence(parts))
            }
            HirKind::Alternation(parts) => {
                let parts: Vec<_> = parts.iter().filter_map(|part| Self::new(part, in_bytes)).collect();
                let ends = |end: usize| parts.iter().map(move |part| part.length[end]);
                ([ends(0).min()?, ends(1).max()?], Kind::Choice(parts))
            }
        };
        Some(Self { length, kind })
    }

    /// Appends a match whose length is `aim`, or near it.
    fn write(&self, aim: usize, in_bytes: bool, text: &mut String, rng: &mut Rng) {
        let aim = aim.clamp(self.length[0], self.length[1]);
        let parts: Vec<&Self> = match &self.kind {
            Kind::Literal(literal) => return text.push_str(literal),
            Kind::Class(ranges) => {
                // Most of a wide class is unassigned, so its ASCII is preferred.
                let ascii =
                    if in_bytes { aim == 1 } else { rng.random_ratio(3, 4) } && ranges[0].0.is_ascii();
                let limit = if ascii { '\x7F' } else { char::MAX };
                let (first, last) = *pick(rng, &ranges[..ranges.partition_point(|range| range.0 <= limit)]);
                return text.push(rng.random_range(first..=last.min(limit)));
            }
            Kind::Choice(parts) => {
                let miss = |part: &Self| aim.abs_diff(aim.clamp(part.length[0], part.length[1]));
                let least = parts.iter().map(miss).min();
                let nearest: Vec<&Self> = parts.iter().filter(|part| Some(miss(part)) == least).collect();
                vec![*pick(rng, &nearest)]
            }
            Kind::Repeat([min, max], part) => {
                let [fewest, most] = [aim.div_ceil(part.length[1].max(1)), aim / part.length[0].max(1)]
                    .map(|times| times.clamp(*min, *max));
                // A character is taken to be one byte, since few wider ones would add up to the aim.
                let is_class = matches!(part.kind, Kind::Class(_));
                vec![&**part; if is_class { most } else { rng.random_range(fewest.min(most)..=most) }]
            }
            Kind::Sequence(parts) => parts.iter().collect(),
        };
        for (part, aim) in parts.iter().zip(shares(&parts, aim, rng)) {
            part.write(aim, in_bytes, text, rng);
        }
    }
}

/// A length for each part, which add up to `total` if they can.
fn shares(parts: &[&Part], total: usize, rng: &mut Rng) -> Vec<usize> {
    let mut shares: Vec<usize> = parts.iter().map(|part| part.length[0]).collect();
    let mut spare = total.saturating_sub(shares.iter().sum());
    let mut order: Vec<usize> = (0..parts.len()).collect();
    order.shuffle(rng);
    for is_last_round in [false, true] {
        for &at in &order {
            let room = spare.min(parts[at].length[1] - shares[at]);
            let more = if is_last_round { room } else { rng.random_range(0..=room) };
            shares[at] += more;
            spare -= more;
        }
    }
    shares
}
