//! Seeded random regexes, over so few characters that texts often match.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// A recipe for texts.
pub const TEXT: &str = r"[ab1 ]{0,9}|[abcB1 \n-]{0,50}|[ab é]{0,9}|[ab1 ж😀\n]{0,9}";

const ATOMS: [&str; 18] = [
    "a",
    "b",
    "ab",
    " ",
    "1",
    ".",
    r"\\d",
    r"\\w",
    r"\\s",
    r"\\S",
    r"\\W",
    "[ab]",
    "[^a]",
    "[^ 1]",
    r"\\p{L}",
    r"[a\\u0436]",
    r"\\x{1F600}",
    "(?i:b)",
];
const COUNTS: [&str; 14] = ["", "", "", "?", "*", "*", "+", "+", "{2}", "{1,3}", "{0,2}", "*+", "++", "+?"];
const ANCHORS: [&str; 6] = ["^", "$", r"\\b", r"\\z", "(?m:$)", "(?<=a)"];

fn pick(rng: &mut StdRng, choices: &[&'static str]) -> &'static str {
    choices.choose(rng).unwrap()
}

fn sequence(rng: &mut StdRng, depth: usize) -> String {
    let part = |rng: &mut StdRng| match rng.random_range(if depth == 0 { 3 } else { 0 }..10) {
        0 => format!("({}|{})", sequence(rng, depth - 1), sequence(rng, depth - 1)),
        1 => format!("({}){}", sequence(rng, depth - 1), pick(rng, &["", "?", "{2}"])),
        2 => format!("(?{}{})", pick(rng, &["=", "!"]), sequence(rng, depth - 1)),
        3 => pick(rng, &ANCHORS).into(),
        _ => format!("{}{}", pick(rng, &ATOMS), pick(rng, &COUNTS)),
    };
    (0..rng.random_range(1..=2 + depth)).map(|_| part(rng)).collect()
}

/// The members of a UDF whose first argument picks one of ten patterns, and what is done with it.
pub fn random_matches(seed: u64) -> String {
    let rng = &mut StdRng::seed_from_u64(seed);
    let uses = [
        "groups(M, M.find())",
        "groups(M, M.matches())",
        "M.replaceAll(\"#\")",
        "groups(M, M.find(s.length() / 2))",
    ];
    let case = |at: usize| {
        let (pattern, used) = (sequence(rng, 1), uses[at % uses.len()]);
        format!(
            "case {at}: {{ var M = java.util.regex.Pattern.compile(\"{pattern}\").matcher(s); return {used}; }}\n"
        )
    };
    format!(
        "static String groups(java.util.regex.Matcher m, boolean found) {{\n\
           return found ? m.start() + \" \" + m.end() + \" \" + m.start(m.groupCount()) + \" \" + m.end(m.groupCount()) : null;\n\
         }}\n\
         public String call(Integer op, String s, String t, Long n) {{ switch (op) {{\n{}default: return null; }} }}",
        (0..10).map(case).collect::<String>()
    )
}
