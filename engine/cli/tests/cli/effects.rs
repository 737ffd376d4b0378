//! Results that depend on more than the arguments.

use crate::sandbox::{JVM, Sandbox, need};

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("Impure.java", include_str!("effects/Impure.java"));
    sandbox.write("Harmless.java", include_str!("effects/Harmless.java"));
    sandbox.write("words.txt", "the\n");
    sandbox
}

#[test]
fn an_effect_is_refused_with_its_line_and_its_chain() {
    need!(JVM);
    let sandbox = project();
    let cases = [
        (
            "age",
            "Impure.java:20 reads the clock (LocalDate.now)",
            "Impure.age (Impure.java:16) > Impure.thisYear",
        ),
        ("ageByCalendar", "Impure.java:24 reads the clock", "Impure.ageByCalendar"),
        ("tagged", "Impure.java:28 draws random numbers", "Impure.tagged"),
        ("atHome", "Impure.java:32 reads its environment", "Impure.atHome"),
        (
            "sinceStart",
            "Impure.java:40 reads the clock",
            "Impure.sinceStart (Impure.java:36) > Impure$Started.<clinit>",
        ),
        ("logged", "Impure.java:44 does I/O", "Impure.logged"),
        ("isListed", "Impure.java:57 does I/O", "Impure.isListed (Impure.java:49) > "),
        (
            "isListedByLibrary",
            "for each row",
            "Impure.isListedByLibrary (Impure.java:65) > FileUtils.readLines",
        ),
    ];
    for (method, finding, chain) in cases {
        sandbox
            .run(&format!("gen Impure.java --udf Impure#{method}"))
            .exits(3)
            .says(finding)
            .says(&format!("through {chain}"));
    }
    assert!(!sandbox.path("written.txt").exists() && !sandbox.path("udfs").exists());
}

#[test]
fn insisting_allows_an_effect_but_no_unstable_result() {
    need!(JVM);
    let sandbox = project();
    sandbox.run("gen Impure.java --udf Impure#logged --allow-effects").exits(0);
    assert_eq!(sandbox.read("written.txt"), "ran");
    for method in ["tagged", "lag"] {
        let run = sandbox.run(&format!("gen Impure.java --udf Impure#{method} --allow-effects"));
        run.exits(3).says("two outcomes for the same row");
    }
}

#[test]
fn what_a_library_loads_once_is_harmless_and_the_zone_and_locale_are_noticed() {
    need!(JVM);
    let sandbox = project();
    for (method, is_local) in
        [("digest", false), ("json", false), ("hourInParis", false), ("localHour", true)]
    {
        let run = sandbox.run(&format!("gen Harmless.java --udf Harmless#{method}")).exits(0);
        for default in ["time zone, here UTC", "locale, here en-US"] {
            assert_eq!(
                run.text.contains(&format!("depend on the default {default}")),
                is_local,
                "{}",
                run.text
            );
        }
    }
    sandbox.run("verify local_hour --on jvm").exits(0).says("depend on the default time zone");
}

#[test]
fn no_row_sees_what_a_throw_left_half_done() {
    need!(JVM);
    let sandbox = Sandbox::new();
    let body = r#"
        String last;
        int number;
        public Integer call(String text) {
          if (!text.equals(last)) { last = text; number = Integer.parseInt(text); }
          return number;
        }"#;
    sandbox.write_java("Remembers", "String, Integer", body);
    sandbox.run("gen Remembers.java").exits(0);
    sandbox.write_cpu(
        "remembers",
        "pub fn row(text: Option<Str>) -> Row<i32> {
            java::parse_int(&text.or_throw(java::NULL_POINTER)?, 10).or_throw(\"java.lang.NumberFormatException\")
        }",
    );
    sandbox.run("verify remembers --on cpu --against jvm --row 7 --row x --row x --row 7").exits(0);
}
