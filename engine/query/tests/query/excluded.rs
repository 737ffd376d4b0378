//! A row that a query excludes never throws, and any other does.

use udftwin_query::{Options, Placement};

use crate::session::{assert_has, cells, has_emulator, run, session, set_rows};

/// Most rows are good, since DataFusion skips the others only where few are.
const ROWS: [&str; 5] =
    ["1, true, 0.0.0.1", "2, true, 0.0.0.2", "3, false, bad", "4, true, 0.0.0.4", "5, true, 0.0.0.5"];
const GOOD: &str = "1 2 4 5";

#[tokio::test]
async fn datafusion_alone_would_throw() {
    let context = datafusion::prelude::SessionContext::new();
    context
        .register_udf(udftwin_query::functions::from_catalog("ipv4_to_long", &Options::default()).unwrap());
    set_rows(&context, "id INT, ok BOOLEAN, ip STRING", &ROWS);
    assert_has(
        &run(&context, "SELECT id FROM t WHERE nullif(ok, false) AND ipv4_to_long(ip) > 0")
            .await
            .unwrap_err(),
        "threw",
    );
}

#[tokio::test]
async fn an_excluded_row_is_never_given_to_the_udf() {
    if !has_emulator() {
        return;
    }
    let cases = [
        ("SELECT f(ip) FROM t WHERE ok", GOOD),
        ("SELECT id FROM t WHERE ok AND f(ip) > 0", GOOD),
        ("SELECT id FROM t WHERE f(ip) > 0 AND ok", GOOD),
        ("SELECT id FROM t WHERE ok AND f(ip) > 0 AND f(ip) < 9", GOOD),
        ("SELECT id FROM t WHERE NOT ok OR f(ip) > 4", "3 5"),
        ("SELECT id FROM t WHERE nullif(ok, false) AND f(ip) > 0", GOOD),
        ("SELECT id FROM t WHERE word_count(replace(ip, '.', ' ')) = 4 AND f(ip) > 0", GOOD),
        ("SELECT id FROM (SELECT * FROM t WHERE ok) WHERE f(ip) > 0 AND f(ip) < 9", GOOD),
        ("SELECT n FROM (SELECT f(ip) AS n FROM t WHERE ok) WHERE n > 0 AND n <> 9", GOOD),
        (
            "SELECT id FROM (SELECT * FROM t WHERE word_count(replace(ip, '.', ' ')) = 4) WHERE f(ip) > 0",
            GOOD,
        ),
        (
            "SELECT id FROM (SELECT * FROM t WHERE word_count(replace(ip, '.', ' ')) = 4) WHERE f(ip) > 0 AND f(ip) <> 9",
            GOOD,
        ),
        ("SELECT ok, f(ip) + 0 * id FROM t WHERE ok", GOOD),
        ("SELECT CASE WHEN ok THEN f(ip) END FROM t", "1 2 null 4 5"),
        ("SELECT CASE WHEN NOT ok THEN 0 ELSE f(ip) + f(ip) END FROM t", "2 4 0 8 10"),
        ("SELECT CASE WHEN ok THEN f(ip) > 1 ELSE false END FROM t", "false true false true true"),
        ("SELECT CASE WHEN NOT ok THEN true ELSE f(ip) > 4 END FROM t", "false false true false true"),
        ("SELECT CASE WHEN ok AND f(ip) > 4 THEN 1 ELSE 0 END FROM t", "0 0 0 0 1"),
        ("SELECT CASE WHEN id > 9 THEN f('bad') ELSE 0 END FROM t", "0 0 0 0 0"),
        (
            "SELECT CASE WHEN nullif(ok, false) THEN f(ip) > 1 ELSE false END FROM t",
            "false true false true true",
        ),
        ("SELECT coalesce(CASE WHEN NOT ok THEN 0 END, f(ip)) FROM t", "1 2 0 4 5"),
        ("SELECT ok AND f(ip) > 1 FROM t", "false true false true true"),
        ("SELECT nullif(id > 2, false) AND word_count(ip) = id FROM t", "null false false false false"),
        ("SELECT nullif(id > 2, false) OR word_count(ip) = id FROM t", "true null true true true"),
        ("SELECT count(*) FROM t GROUP BY id > 0 AND ok IS TRUE AND f(ip) IS NULL", "5"),
        ("SELECT max(f(ip)) FILTER (WHERE ok) + sum(f(ip)) FILTER (WHERE ok) FROM t", "17"),
        ("SELECT max(f(ip)) FILTER (WHERE ok) OVER () FROM t LIMIT 1", "5"),
        ("SELECT id FROM t WHERE ok ORDER BY f(ip) DESC LIMIT 2", "5 4"),
        ("SELECT a.id FROM t a JOIN t b ON f(a.ip) = b.id WHERE a.ok ORDER BY 1", GOOD),
        ("SELECT id FROM t WHERE id IN (SELECT f(ip) FROM t WHERE ok) ORDER BY 1", GOOD),
        ("SELECT f('bad') FROM t WHERE id > 9", ""),
    ];
    for options in [Options::placed(Placement::Cpu), Options::placed(Placement::Gpu).on_emulator()] {
        let context = session(&["ipv4_to_long", "word_count"], &options);
        set_rows(&context, "id INT, ok BOOLEAN, ip STRING", &ROWS);
        let mut wrong = Vec::new();
        for (query, expected) in cases {
            let query = query.replace(" f(", " ipv4_to_long(").replace("(f(", "(ipv4_to_long(");
            match run(&context, &query).await {
                Ok(_) => assert_eq!(cells(&context, &query).await, expected, "{query}"),
                Err(error) => wrong.push(format!("{query}: {error}")),
            }
        }
        assert!(wrong.is_empty(), "{wrong:#?}");
        for query in
            ["SELECT ipv4_to_long(ip) FROM t", "SELECT id FROM t WHERE id > 0 AND ipv4_to_long(ip) > 0"]
        {
            assert_has(
                &run(&context, query).await.unwrap_err(),
                "ipv4_to_long threw on row 3 of a batch: java.lang.",
            );
        }
    }
}
