//! Turns the regexes and date patterns in a UDF's code into patterns that everyday texts can be drawn from.

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Repetition};

use crate::pattern;

/// How far past its least count a repetition goes.
const EXTRA_REPEATS: u32 = 5;
const MAX_PATTERN_BYTES: usize = 2000;

/// For a constant that looks like a date pattern or a regex.
pub(crate) fn of_constant(text: &str) -> Option<String> {
    of_date_pattern(text)
        .or_else(|| of_java_regex(text).filter(|_| text.contains(['\\', '[', '|', '*', '+', '{', '$'])))
}

/// Its texts are printable ASCII where they can be. Anchors and look-around are dropped, so some may not match.
pub(crate) fn of_java_regex(java: &str) -> Option<String> {
    let tree = regex_syntax::parse(&pattern::plain(&in_rust_syntax(java)).ok()?).ok()?;
    let everyday = everyday(tree).to_string();
    let usable = java.len() <= MAX_PATTERN_BYTES
        && pattern::parse(&everyday).and_then(|tree| pattern::sampler(&tree)).is_ok();
    usable.then_some(everyday)
}

fn in_rust_syntax(java: &str) -> String {
    const POSIX: [&str; 11] =
        ["Alpha", "Alnum", "Digit", "Lower", "Upper", "Punct", "Space", "Blank", "XDigit", "Print", "Cntrl"];
    let (mut rust, mut rest) = (String::new(), java);
    // For each open group, where the output was if it is a look-around.
    let mut groups = Vec::new();
    let mut in_class = false;
    while let Some(c) = rest.chars().next() {
        let mut taken = c.len_utf8();
        match c {
            '\\' => {
                let escaped = rest[1..].chars().next().unwrap_or('\\');
                taken = rest.len().min(1 + escaped.len_utf8());
                let posix = POSIX.iter().find(|name| rest[taken..].starts_with(&format!("{{{name}}}")));
                match (escaped, posix) {
                    ('Q', _) => {
                        let quoted = rest[taken..].split("\\E").next().unwrap_or_default();
                        rust += &regex_syntax::escape(quoted);
                        taken = rest.len().min(taken + quoted.len() + 2);
                    }
                    ('p' | 'P', Some(name)) => {
                        rust += &format!(
                            "[[:{}{}:]]",
                            if escaped == 'P' { "^" } else { "" },
                            name.to_lowercase()
                        );
                        taken += name.len() + 2;
                    }
                    ('h', _) => rust += "[ \t]",
                    ('R', _) => rust += "\n",
                    ('Z' | 'G' | '1'..='9', _) => {}
                    ('<' | '>', _) => rust.push(escaped),
                    _ => rust += &rest[..taken],
                }
            }
            '[' | ']' => {
                in_class = c == '[';
                rust.push(c);
            }
            '(' if !in_class => {
                groups.push(
                    ["(?=", "(?!", "(?<=", "(?<!"]
                        .iter()
                        .any(|look| rest.starts_with(look))
                        .then_some(rust.len()),
                );
                taken = if rest.starts_with("(?>") { 3 } else { 1 };
                rust.push(c);
            }
            ')' if !in_class => match groups.pop().flatten() {
                Some(start) => rust.truncate(start),
                None => rust.push(c),
            },
            _ => rust.push(c),
        }
        rest = &rest[taken..];
        // A possessive quantifier matches no text that a greedy one does not.
        if !in_class && matches!(c, '*' | '+' | '?' | '}') {
            rest = rest.strip_prefix('+').filter(|_| c != '}' || is_count(&rust)).unwrap_or(rest);
        }
    }
    rust
}

/// Whether the text ends with a count such as `{2,3}`, and not with a class's name.
fn is_count(text: &str) -> bool {
    text.trim_end_matches('}').ends_with(|c: char| c.is_ascii_digit() || c == ',')
}

fn everyday(tree: Hir) -> Hir {
    let each = |parts: Vec<Hir>| parts.into_iter().map(everyday).collect();
    match tree.into_kind() {
        HirKind::Empty | HirKind::Look(_) => Hir::empty(),
        HirKind::Literal(literal) => Hir::literal(literal.0),
        HirKind::Class(Class::Unicode(class)) => {
            let within = |ranges: &[(char, char)]| {
                let mut part = ClassUnicode::new(
                    ranges.iter().map(|(first, last)| ClassUnicodeRange::new(*first, *last)),
                );
                part.intersect(&class);
                Some(part).filter(|part| !part.ranges().is_empty())
            };
            // What takes nearly anything, as `.` does, is mostly given words.
            let is_wide = class.ranges().last().is_some_and(|last| last.end() == char::MAX);
            let narrowed =
                within(&[('0', '9'), ('a', 'z')]).filter(|_| is_wide).or_else(|| within(&[(' ', '~')]));
            Hir::class(Class::Unicode(narrowed.unwrap_or(class)))
        }
        HirKind::Class(bytes) => Hir::class(bytes),
        HirKind::Repetition(Repetition { min, max, sub, .. }) => {
            let max = Some(max.unwrap_or(u32::MAX).min(min.saturating_add(EXTRA_REPEATS)));
            Hir::repetition(Repetition { min, max, greedy: true, sub: everyday(*sub).into() })
        }
        HirKind::Capture(group) => everyday(*group.sub),
        HirKind::Concat(parts) => Hir::concat(each(parts)),
        HirKind::Alternation(parts) => Hir::alternation(each(parts)),
    }
}

/// The letters that `SimpleDateFormat` and `DateTimeFormatter` share, in English.
pub(crate) fn of_date_pattern(text: &str) -> Option<String> {
    let mut regex = String::new();
    for (at, part) in text.split('\'').enumerate() {
        let chars: Vec<char> = part.chars().collect();
        for run in chars.chunk_by(|a, b| a == b) {
            regex += &match (run[0], run.len()) {
                ('[' | ']', _) if at % 2 == 0 => continue,
                (c, _) if at % 2 == 1 || !c.is_ascii_alphabetic() => {
                    regex_syntax::escape(&run.iter().collect::<String>())
                }
                ('S', digits) => format!("[0-9]{{{digits}}}"),
                (letter, count) => date_field(letter, count)?.into(),
            };
        }
    }
    ["yy", "uu", "dd", "HH", "mm", "MM"].iter().any(|field| text.contains(field)).then_some(regex)
}

fn date_field(letter: char, count: usize) -> Option<&'static str> {
    Some(match (letter, count) {
        ('y' | 'u' | 'Y', 2) => "[0-2][0-9]",
        ('y' | 'u' | 'Y', _) => "(19[7-9]|20[0-2])[0-9]",
        ('M' | 'L' | 'h', 1) => "([1-9]|1[0-2])",
        ('M' | 'L' | 'h', 2) => "(0[1-9]|1[0-2])",
        ('M' | 'L', 3) => "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)",
        ('M' | 'L', _) => "(January|February|March|June|September|December)",
        ('d', 1) => "([1-9]|1[0-9]|2[0-8])",
        ('d' | 'w', _) => "(0[1-9]|1[0-9]|2[0-8])",
        ('D', _) => "[12][0-9][0-9]",
        ('H', _) => "([01][0-9]|2[0-3])",
        ('m' | 's', _) => "[0-5][0-9]",
        ('a', _) => "(AM|PM)",
        ('E', ..4) => "(Mon|Tue|Wed|Thu|Fri|Sat|Sun)",
        ('E', _) => "(Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday)",
        ('X' | 'x', 3) => "[+-]0[1-9]:[03]0",
        ('X' | 'x', 1) => "[+-]0[1-9]",
        ('X' | 'x' | 'Z', _) => "[+-]0[1-9][03]0",
        ('z' | 'V', _) => "(UTC|GMT)",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use crate::{pattern, rng};

    #[test]
    fn the_texts_of_a_constant_have_its_format() {
        let cases = [
            (r"^(?=.*\d)(?<area>\p{Upper}{2}+)\Q.*\E[^,]++\Z", r"[A-Z]{2}\.\*[0-9a-z]+"),
            (r"(?>ab|c)\h\b\p{L}+(?<!x)\1", "(ab|c) [A-Za-z]+"),
            ("dd MMM yyyy'T'HH:mm[:ss.SS]", r"\d\d [A-Z][a-z]{2} \d{4}T\d\d:\d\d:\d\d\.\d\d"),
        ];
        for (constant, format) in cases {
            let tree = pattern::parse(&super::of_constant(constant).unwrap()).unwrap();
            let (sampler, rng) = (pattern::sampler(&tree).unwrap(), &mut rng(1, 0));
            let matcher = regex_automata::meta::Regex::new(&format!("^{format}$")).unwrap();
            for text in (0..50).map(|_| rng.sample::<String, _>(&sampler)) {
                assert!(matcher.is_match(&text), "{constant} gave {text}");
            }
        }
        assert_eq!(["summer", "invalid date", "a\\", "(["].map(super::of_constant), [None, None, None, None]);
    }
}
