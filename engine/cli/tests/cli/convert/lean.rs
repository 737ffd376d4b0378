//! Lean code and its shortcuts, against the JVM.

use super::{assert_converts, regexes};
use crate::sandbox::{EMULATOR, JVM, Sandbox, jdk_17, need};

const ARGS: &str = "op INT, s STRING, t STRING, n BIGINT";
const NUMBERS: &str = "n = { mix = [{ range = [0, 90] }, { range = [-3000000, 4000000] }, \
    { range = [-9000000000000000000, 9000000000000000000] }] }";
const TEXTS: &str = "s = { pattern = '[ ,.ab]{0,3}([a-cA-C0-2 ,.]{0,12}|[a-c ,]{25,140}|[aAÿ-ſͰ-ӿ]{0,4})[ ,]{0,2}' }\n\
    t = { pattern = '[ab,]{0,3}' }";

/// A family of `Shortcuts.java`, the recipes for its two strings, and files whose lines its first tier must have.
type Family = (&'static str, &'static str, &'static [&'static str]);

const FAMILIES: [Family; 7] = [
    ("Texts", TEXTS, &["Strings", "Searches", "Splits", "Builders", "Units", "Characters", "Digests"]),
    (
        "Numbers",
        "s = { pattern = '-?([0-9]{1,9}|[0-9]{8,18})' }\nt = { pattern = '-?[0-9]{1,6}\\.?[0-9]{0,6}5?' }",
        &["Integers", "Doubles", "Formats", "Boxes", "Digests"],
    ),
    (
        "Days",
        "s = { pattern = '([0-9]{4}|[12][09]00)-(0[1-9]|1[0-2])-([012][1-9]|[123]0|31)' }\n\
         t = { pattern = '([01][0-9]|2[0-4]):(00|[0-5][0-9]):(00|[0-5][0-9])' }",
        &["Dates", "DateTexts"],
    ),
    ("Objects", TEXTS, &["Shortcuts"]),
    (
        "Separated",
        "s = { pattern = '[ ,]{0,3}([a-c ,+]{0,9}|([a-c ,+.]|%[2-7][0-9aF]|%C3%A9){0,70})[ ,%]{0,2}' }\n\
         t = { pattern = '[-,]{0,2}' }",
        &["Separators", "UrlForms", "Strings"],
    ),
    ("Amounts", "s = { pattern = '-?([0-9]{1,18}|9{1,18}|10{0,18})' }", &["Decimals", "Doubles"]),
    ("Libraries", TEXTS, &["Joda", "Units"]),
];

fn declare(sandbox: &Sandbox, udf: &str, source: &str, recipes: &str) {
    sandbox.declare(
        "lean",
        ARGS,
        "STRING",
        "|op|s|t|n|outcome|\n|null|a|a|0|throws java.lang.NullPointerException|",
    );
    sandbox.append(
        "udfs/lean/udf.toml",
        &format!(
            "[original]\nudf = '{udf}'\nsources = ['../../{source}']\ntimezone = 'Europe/Lisbon'\n\
             [bench]\nop = {{ range = [0, 9] }}\n{NUMBERS}\n{recipes}\n"
        ),
    );
}

fn first_tier(sandbox: &Sandbox) -> String {
    let code = sandbox.read("udfs/lean/cpu.rs");
    code.split_once("lean! {").unwrap().1.split_once("\n}\n}\n").unwrap().0.into()
}

fn assert_family_converts(sandbox: &Sandbox, (class, recipes, files): Family, rows: usize) {
    sandbox.write("Shortcuts.java", include_str!("Shortcuts.java"));
    declare(sandbox, &format!("Shortcuts${class}"), "Shortcuts.java", recipes);
    assert_converts(sandbox, rows);
    let code = first_tier(sandbox);
    for file in files {
        assert!(code.contains(&format!("// {file}.java:")), "{class} runs nothing of {file}");
    }
}

#[test]
fn shortcuts_for_text_give_the_jvms_outcomes() {
    need!(JVM, EMULATOR);
    assert_family_converts(&Sandbox::new(), FAMILIES[0], 100_000);
}

#[test]
fn so_do_those_for_numbers() {
    need!(JVM, EMULATOR);
    assert_family_converts(&Sandbox::new(), FAMILIES[1], 100_000);
}

#[test]
fn so_do_those_for_dates() {
    need!(JVM, EMULATOR);
    assert_family_converts(&Sandbox::new(), FAMILIES[2], 100_000);
}

#[test]
fn so_do_those_for_separators_and_escapes() {
    need!(JVM, EMULATOR);
    assert_family_converts(&Sandbox::new(), FAMILIES[4], 100_000);
}

#[test]
fn so_do_those_for_decimals() {
    need!(JVM, EMULATOR);
    assert_family_converts(&Sandbox::new(), FAMILIES[5], 50_000);
}

#[test]
fn so_do_those_for_joda_and_jackson() {
    need!(JVM, EMULATOR);
    assert_family_converts(&Sandbox::new(), FAMILIES[6], 20_000);
}

#[test]
fn objects_in_variables_keep_their_identities_and_contents() {
    need!(JVM, EMULATOR);
    assert_family_converts(&Sandbox::new(), FAMILIES[3], 50_000);
}

fn assert_random_regexes_convert(sandbox: &Sandbox, seed: u64) {
    sandbox.write_java("Random", "Integer, String, String, Long, String", &regexes::random_matches(seed));
    declare(sandbox, "Random", "Random.java", &format!("s = {{ pattern = '{}' }}", regexes::TEXT));
    assert_converts(sandbox, 50_000);
    assert!(first_tier(sandbox).contains("// Spans.java:"));
}

#[test]
fn random_regexes_give_the_jvms_outcomes() {
    need!(JVM, EMULATOR);
    assert_random_regexes_convert(&Sandbox::new(), 0);
}

#[test]
#[ignore = "it takes ten minutes"]
fn many_more_random_regexes_give_the_jvms_outcomes() {
    need!(JVM, EMULATOR);
    (1..13).for_each(|seed| assert_random_regexes_convert(&Sandbox::new(), seed));
}

#[test]
#[ignore = "it takes five minutes"]
fn each_shortcut_gives_the_outcomes_of_jdk_17() {
    need!(JVM, EMULATOR);
    if let Some(home) = jdk_17() {
        let sandbox = || Sandbox::new().with("JAVA_HOME", &home);
        FAMILIES.into_iter().for_each(|family| assert_family_converts(&sandbox(), family, 200_000));
        assert_random_regexes_convert(&sandbox(), 0);
    }
}

#[test]
fn a_pattern_whose_recipe_has_one_value_is_compiled_and_others_still_work() {
    need!(JVM, EMULATOR);
    let sandbox = Sandbox::new();
    let body = "public String call(Integer op, String s, String t, Long n) { return op + 1 + s.split(t.length() < 4 ? t : \",\")[0]; }";
    sandbox.write_java("Given", "Integer, String, String, Long, String", body);
    declare(
        &sandbox,
        "Given",
        "Given.java",
        "s = { pattern = '[a-c]{1,9} +[a-c]+' }\nt = { values = [' +'] }",
    );
    sandbox.run("convert").exits(0);
    let code = first_tier(&sandbox);
    assert!(code.contains("// Spans.java:") && code.lines().count() < 2000);
    sandbox.write("other.csv", "op,s,t,n\n1,ab c,b+,0\n1,ab c, +,0\n");
    sandbox.run("verify --on cpu,emulator --data other.csv").exits(0);
}
