//! What released versions wrote, in `tests/released`.

use crate::sandbox::{JVM, REPOSITORY, Sandbox, need};

/// With today's conversions, which it has verified.
fn verified(format: u32) -> Sandbox {
    let names = ["haversine", "sales_tax"];
    let sandbox =
        Sandbox::copy_of(&format!("{}/tests/released/format{format}", env!("CARGO_MANIFEST_DIR")), &names);
    for file in names.map(|name| format!("udfs/{name}/cpu.rs")) {
        sandbox.write(&file, &std::fs::read_to_string(format!("{REPOSITORY}/{file}")).unwrap());
    }
    sandbox.run("verify --on cpu").exits(0).says("2 of 2 equal");
    sandbox
}

#[test]
fn a_project_of_format_2_verifies_and_refreshes() {
    let sandbox = verified(2);
    need!(JVM);
    let config = sandbox.read("udfs/sales_tax/udf.toml");
    sandbox.run("gen sales_tax").exits(0);
    assert_eq!(sandbox.read("udfs/sales_tax/udf.toml"), config);
    assert!(!sandbox.read("specs/sales_tax.feature").contains("Rows moved"));
}

#[test]
fn a_project_of_format_1_verifies_and_refreshes() {
    let sandbox = verified(1);
    need!(JVM);
    sandbox.run("verify --on jvm").exits(0);
    let config = "udfs/sales_tax/udf.toml";
    sandbox.edit(config, "class =", "# Mine.\nclass =");
    let recipes = sandbox.read(config).split_once("[bench").unwrap().1.to_owned();
    sandbox.run("gen").exits(0);
    let migrated = sandbox.read(config);
    assert!(
        migrated.contains("format = 2")
            && migrated.contains("# Mine.\nudf =")
            && migrated.ends_with(&recipes),
        "{migrated}"
    );
    assert!(!sandbox.read("specs/sales_tax.feature").contains("Rows moved"));
    sandbox.run("verify --on cpu").exits(0).says("2 of 2 equal");
}

#[test]
fn scenarios_with_records_of_format_1_verify() {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
    sandbox.write("specs/posts.feature", include_str!("../released/records1/specs/posts.feature"));
    sandbox.write("specs/records.toml", include_str!("../released/records1/specs/records.toml"));
    sandbox.run("verify specs/posts.feature --on cpu").exits(0).says("posts.feature: equal");
}
