//! The terminal, `--junit` and `--html`.

use crate::sandbox::{JVM, REPOSITORY, Sandbox, need};

const MARKUP: &str = "</td><script>&\"]]>";

/// `word_count` is equal, and `sales_tax` and a scenario are not.
fn project() -> Sandbox {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["sales_tax", "word_count"]);
    sandbox.append(
        "specs/sales_tax.feature",
        "Scenario: s\nThen each row has its outcome:\n|amount|rate|outcome|\n|1|1|7|\n",
    );
    let table = |text| format!("spark format: \"f\" for table: \"t\" has data:\n|s STRING|\n|{text}|\n");
    let scenario = format!(
        "Scenario: {MARKUP}\u{1b}[2J\u{FFFF}\nGiven {}Then {}",
        table(format!("{MARKUP}\u{200B}")),
        table(MARKUP.into())
    );
    sandbox.write("specs/text.feature", &format!("Feature: f\n{scenario}"));
    sandbox
}

#[test]
fn the_terminal_has_a_matrix_and_colour_only_where_it_is_wanted() {
    let sandbox = project();
    let plain = sandbox
        .run("verify --on cpu")
        .exits(1)
        .says("]]><U+200B>\" |")
        .says("<U+001B>[2J")
        .says("1 of 3 equal");
    assert!(!plain.text.contains('\u{1b}'));
    plain
        .says("| UDF or file        | verdict | cpu     | datafusion |")
        .says("| sales_tax          | differs | differs |            |");
    let forced = sandbox.with("CLICOLOR_FORCE", "1");
    forced.run("verify --on cpu").says("word_count: \u{1b}[32mequal").says("m✗ 1.00\u{1b}[0m");
    assert!(!forced.with("NO_COLOR", "1").run("verify --on cpu").text.contains('\u{1b}'));
}

#[test]
fn junit_has_a_failure_or_an_error_just_where_the_run_fails() {
    let sandbox = project().with("JAVA_HOME", "nowhere");
    let junit = |arguments: &str, code| {
        sandbox.run(&format!("{arguments} --junit out/r.xml")).exits(code);
        let report = quick_junit::Report::deserialize_from_str(&sandbox.read("out/r.xml")).unwrap();
        assert_eq!(report.failures + report.errors > 0, code != 0);
        report
    };
    let all = junit("verify --on cpu", 1);
    assert_eq!((all.tests, all.failures), (3, 2));
    assert!(all.test_suites[2].test_cases[0].name.starts_with(MARKUP));
    assert_eq!(junit("verify word_count --on cpu", 0).tests, 1);
    assert_eq!(junit("verify word_count --on cpu --save", 2).errors, 1);
    assert_eq!(junit("verify word_count --on jvm", 3).errors, 1);
    assert_eq!(junit("bench word_count --on cpu --rows 100", 0).test_suites[0].properties.len(), 1);
    sandbox.run("verify --junit specs/text.feature").exits(2).says("this is a spec");
    sandbox.declare("bare", "n INT", "INT", "|n|outcome|\n|1|2|");
    assert_eq!(junit("verify bare", 3).errors, 1);
}

#[test]
fn the_page_stands_alone_and_keeps_text_as_text() {
    let sandbox = project().with("JAVA_HOME", "nowhere");
    sandbox.run("verify --on cpu --html r.html").exits(1);
    let page = sandbox.read("r.html");
    assert!(
        !["<script", "src=", "http:", "https:", "\u{1b}", "\u{200B}"].iter().any(|text| page.contains(text))
    );
    for part in [
        "&lt;/td&gt;&lt;script&gt;",
        "class=\"differs\">1.00<",
        "class=\"bar cpu\"",
        "Coverage was not measured",
        "class WordCount",
    ] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn the_page_colours_the_source_by_what_the_spec_covers() {
    need!(JVM);
    let sandbox = Sandbox::new();
    sandbox.declare("sign", "n INT", "INT", "|n|outcome|\n|1|1|");
    sandbox.write_java(
        "Sign",
        "Integer, Integer",
        "public Integer call(Integer n) {\nif (n < 0) // <b>\nreturn -1;\nreturn 1;\n}",
    );
    sandbox.append("udfs/sign/udf.toml", "[original]\nudf = 'Sign'\nsources = ['../../Sign.java']\n");
    sandbox.run("bench --on jvm --rows 100 --html r.html").exits(0);
    let page = sandbox.read("r.html");
    let class_of = |code: &str| {
        page.split_once(code)
            .unwrap()
            .0
            .rsplit_once("<tr class=\"")
            .unwrap()
            .1
            .split([' ', '"'])
            .next()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        ["if (n &lt; 0) // &lt;b&gt;", "return -1;", "return 1;"].map(class_of),
        ["partly", "missed", "covered"]
    );
    assert!(page.contains("branches 1/2") && page.contains("class=\"bar jvm\""));
}
