use std::collections::{HashMap, HashSet};

use udftwin_generate::{Domain, Fuzzer, Recipes, Sampler, random_value, rng};
use udftwin_values::{Columns, Row, Value, parse_cell, row_of, show_cell};

/// A type, a constraint, cells inside it and cells outside.
const CASES: &[(&str, &str, &[&str], &[&str])] = &[
    ("INT", "range = [0, 100], nullable = false", &["0", "100"], &["-1", "101", "null"]),
    ("BIGINT", "range = [5, 5]", &["5", "null"], &["4", "6"]),
    ("DECIMAL(38,2)", "range = [-0.5, '1000.25']", &["-0.50", "1000.25"], &["-0.51", "1000.26"]),
    ("DATE", "range = ['2020-01-01', '2020-12-31']", &["2020-02-29"], &["2021-01-01"]),
    ("DOUBLE", "range = [0, inf]", &["-0.0", "Infinity"], &["NaN", "-5e-324"]),
    ("DOUBLE", "range = [-inf, inf]", &["-Infinity"], &["NaN"]),
    ("DOUBLE", "range = [0.1, 0.1]", &["0.1"], &["0.09999999999999999"]),
    ("DOUBLE", "range = [-inf, -inf]", &["-Infinity"], &["0"]),
    ("FLOAT", "range = [-inf, -1e30]", &["-1e30"], &["-9e29"]),
    ("FLOAT", "values = [nan, 0.0]", &["NaN(0xFFC00000)", "0.0"], &["-0.0"]),
    ("BOOLEAN", "values = [true]", &["true", "null"], &["false"]),
    ("STRING", "values = ['', 'a b', '\"null\"'], nullable = false", &["\"\"", "\"null\""], &["a", "null"]),
    ("STRING", "pattern = '^a|ab$'", &["a", "ab"], &["abb", "ba", "ab<U+000A>"]),
    ("STRING", r"pattern = '(?i)^\d[^,\s]*é$'", &["1<U+2003>É"], &["१é", "1,é", "1 é"]),
    ("STRING", "length = [2, 3]", &["é🦀", "abc"], &["🦀", "abcd"]),
    ("STRING", "pattern = '(ab)+-[0-9]*x?', length = [90, 91]", &[], &["ab-1"]),
    ("STRING", "pattern = '(abc)+', length = [4, 8]", &["abcabc"], &["abc"]),
    ("BINARY", "length = [4, 4]", &["0xFF00FF00"], &["0xFF"]),
    ("BINARY", "pattern = '.+', length = [40, 40]", &[], &["0x61"]),
    ("ARRAY<INT>", "items = { nullable = false }", &["[]", "[1]"], &["[1, null]"]),
    ("ARRAY<ARRAY<INT>>", "length = [9, 99], items = { length = [0, 0] }", &[], &["[[]]"]),
    (
        "MAP<INT, STRING>",
        "length = [3, 4], keys = { range = [1, 3] }",
        &["{3 => \"\", 1 => null, 2 => null}"],
        &["{}"],
    ),
    (
        "MAP<STRING, INT>",
        "keys = { pattern = '[a-z]' }, items = { values = [7] }",
        &["{\"a\" => 7}"],
        &["{\"A\" => 7}", "{\"a\" => 8}"],
    ),
    (
        "STRUCT<a: INT, b: INT>",
        "fields = { b = { range = [-9, -1] } }",
        &["{a: 1, b: -1}"],
        &["{a: -1, b: 1}"],
    ),
];

fn declared(args: &str, constraints: &str) -> Result<Domain, String> {
    let constraints = toml::from_str(constraints).map_err(|error| error.to_string())?;
    Domain::new(&args.parse().unwrap(), &constraints).map_err(|error| error.to_string())
}

fn single(ty: &str, constraint: &str) -> (Columns, Domain) {
    let args = format!("x {ty}");
    (args.parse().unwrap(), declared(&args, &format!("x = {{ {constraint} }}")).unwrap())
}

fn sampler(args: &Columns, recipes: &str) -> Sampler {
    Sampler::new(args, &toml::from_str(recipes).unwrap()).unwrap()
}

fn draws(sampler: &Sampler, count: usize) -> Vec<Row> {
    let rng = &mut rng(1, 0);
    (0..count).map(|_| sampler.row(rng)).collect()
}

#[test]
fn contains_what_was_declared_and_no_more() {
    for (ty, constraint, inside, outside) in CASES {
        let (args, domain) = single(ty, constraint);
        for cell in inside.iter().chain(*outside) {
            let row = [parse_cell(cell, &args.0[0].ty).unwrap()];
            assert_eq!(domain.contains(&row), inside.contains(cell), "{cell} in {domain}");
        }
    }
}

#[test]
fn repair_ends_inside_and_leaves_alone_what_is() {
    for (ty, constraint, ..) in CASES {
        let ((args, domain), rng) = (single(ty, constraint), &mut rng(1, 0));
        for _ in 0..500 {
            let row = vec![random_value(&args.0[0].ty, rng)];
            let repaired = domain.repair(row.clone(), rng);
            assert!(
                domain.contains(&repaired) && !repaired[0].has_repeated_key(),
                "{repaired:?} in {domain}"
            );
            assert_eq!(repaired == row, domain.contains(&row), "{row:?} in {domain}");
        }
    }
}

#[test]
fn edges_recipes_samples_and_fuzz_are_inside() {
    for (ty, constraint, ..) in CASES {
        let (args, domain) = single(ty, constraint);
        let fuzzer = Fuzzer::new(&args, sampler(&args, ""), vec![vec![Value::Null]]).within(&domain);
        let fuzz = fuzzer.batches(1, 300).next().unwrap();
        let sources = [
            domain.edges(0).into_iter().map(|edge| vec![edge]).collect(),
            draws(&Sampler::new(&args, &domain.recipes()).unwrap(), 300),
            draws(&sampler(&args, "x = { nulls = 0.5 }").within(&domain), 300),
            (0..fuzz.num_rows()).map(|row| row_of(&fuzz, row)).collect(),
        ];
        for (source, rows) in sources.iter().enumerate() {
            assert_eq!(rows.iter().find(|row| !domain.contains(row)), None, "source {source} of {domain}");
        }
    }
}

#[test]
fn rows_do_not_pile_up_on_the_ends() {
    for (ty, constraint) in [
        ("INT", "range = [1000, 9000]"),
        ("DOUBLE", "range = [-2, -1]"),
        ("DOUBLE", "range = [1e6, inf]"),
        ("STRING", "pattern = '[A-Z]{2}-[0-9]+'"),
    ] {
        let (args, domain) = single(ty, constraint);
        let fuzzed = Fuzzer::new(&args, sampler(&args, ""), Vec::new()).within(&domain).rows(1, 0, 1000);
        for rows in [fuzzed, draws(&sampler(&args, "").within(&domain), 1000)] {
            assert!(rows.iter().collect::<HashSet<_>>().len() > 800, "{domain}");
        }
    }
}

#[test]
fn edges_are_the_ends_and_their_neighbours() {
    for (ty, constraint, expected) in [
        ("INT", "range = [0, 100]", "0 1 99 100"),
        ("INT", "range = [7, 7]", "7"),
        ("FLOAT", "range = [0, 1]", "0.0 1e-45 0.99999994 1.0 -0.0"),
        ("STRING", "pattern = 'a+', length = [0, 4]", "\"a\" \"aaaa\""),
        ("STRING", "values = ['b', 'a']", "\"a\" \"b\""),
        ("INT", "nullable = false", ""),
    ] {
        let (args, domain) = single(ty, constraint);
        let edges: Vec<_> = domain.edges(0).iter().map(|edge| show_cell(edge, &args.0[0].ty)).collect();
        assert_eq!(edges.join(" "), expected);
    }
}

#[test]
fn prints_as_one_line_that_tells_domains_apart() {
    let constraints = r#"
        s = { pattern = "[a-z\n]+" }
        n = { nullable = false, range = [0, 100] }
        m = { length = [0, 3], keys = { values = [2, 1, 2] }, items = { fields = { "a; b" = { nullable = false } } } }"#;
    assert_eq!(
        declared("n INT, s STRING, m MAP<INT, STRUCT<`a; b`: INT>>", constraints).unwrap().to_string(),
        "n from 0 to 100, not null; s matches \"[a-z<U+000A>]+\"; m of length 0 to 3; m.keys in (1, 2); \
        m.items.\"a; b\" not null"
    );
    let lines: HashSet<_> =
        CASES.iter().map(|(ty, constraint, ..)| single(ty, constraint).1.to_string()).collect();
    assert_eq!(lines.len(), CASES.len());
}

#[test]
fn a_constraint_that_says_nothing_changes_no_row() {
    let (args, domain) =
        single("MAP<STRING, ARRAY<INT>>", "nullable = true, keys = { nullable = false }, items = {}");
    assert!(domain.is_everything() && !single("INT", "nullable = false").1.is_everything());
    assert_eq!(single("ARRAY<INT>", "items = { nullable = false }").1.recipes(), Recipes::new());
    let fuzzer = || Fuzzer::new(&args, sampler(&args, ""), Vec::new());
    assert_eq!(fuzzer().within(&domain).rows(1, 0, 200), fuzzer().rows(1, 0, 200));
}

#[test]
fn refuses_what_does_not_fit_or_cannot_be_met() {
    for (ty, constraint, expected) in [
        ("INT", "pattern = 'a'", "does not apply to INT"),
        ("INT", "values = [1], range = [0, 2]", "beside `values`"),
        ("INT", "range = [2, 1]", "the lesser first"),
        ("DOUBLE", "range = [nan, 1]", "the lesser first"),
        ("TINYINT", "range = [0, 128]", "in `range`"),
        ("INT", "values = []", "`values` is empty"),
        ("INT", "values = ['null']", "null has a key of its own"),
        ("STRING", "pattern = 'a^b'", "`pattern`"),
        ("STRING", "pattern = '[a&&b]'", "`pattern`"),
        ("STRING", "pattern = '(ab)+', length = [3, 3]", "both the `pattern` and the `length`"),
        ("STRING", "pattern = 'a{5}', length = [0, 4]", "both the `pattern` and the `length`"),
        ("ARRAY<INT>", "length = [2, 1]", "must rise"),
        ("ARRAY<STRING>", "length = [9999, 9999], items = { length = [999, 999] }", "smallest value"),
        ("MAP<BOOLEAN, INT>", "length = [3, 3]", "needs 3 different keys"),
        ("STRUCT<a: INT>", "fields = { b = {} }", "in the field `b`"),
    ] {
        let error = declared(&format!("x {ty}"), &format!("x = {{ {constraint} }}")).unwrap_err();
        assert!(error.starts_with("in [domain.x]: ") && error.contains(expected), "{error}");
    }
    assert!(declared("x INT", "y = {}").unwrap_err().starts_with("in [domain.y]: there is no such column"));
    assert!(declared("x INT", "x = { nulls = 0 }").unwrap_err().contains("unknown field `nulls`"));
}

#[test]
fn recipes_keep_to_their_values_cardinality_and_skew() {
    let counts = |ty: &str, recipe: &str| {
        let mut counts = HashMap::new();
        let args = format!("x {ty}").parse().unwrap();
        // Each seed has a sampler of its own, and they must still share the values.
        for seed in 0..4 {
            let (sampler, rng) = (sampler(&args, &format!("x = {{ {recipe} }}")), &mut rng(seed, seed));
            (0..3000).for_each(|_| *counts.entry(sampler.row(rng)).or_insert(0) += 1);
        }
        counts
    };
    assert_eq!(counts("STRING", "cardinality = 50").len(), 50);
    assert_eq!(counts("INT", "range = [1, 100], cardinality = 100, nulls = 0.1").len(), 101);
    let skewed = counts("INT", "values = [7, 8, 9], skew = 1");
    for (value, expected) in [(7, 6545_i32), (8, 3273), (9, 2182)] {
        assert!(expected.abs_diff(skewed[&vec![Value::Int(value)]]) < 200, "{skewed:?}");
    }
    assert!(counts("ARRAY<INT>", "cardinality = 1000, skew = 2").into_values().max() > Some(7000));
    for (recipe, expected) in [
        ("skew = 1", "`skew` needs"),
        ("values = [1], skew = -1", "`skew` must"),
        ("cardinality = 0", "`cardinality` must"),
        ("range = [1, 3], cardinality = 4", "only 3 different"),
    ] {
        let recipes = toml::from_str(&format!("x = {{ {recipe} }}")).unwrap();
        let error = Sampler::new(&"x INT".parse().unwrap(), &recipes).err().unwrap().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
