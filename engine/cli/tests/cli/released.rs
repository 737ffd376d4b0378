//! What released versions wrote, in `tests/released`.

use crate::sandbox::{JVM, REPOSITORY, Sandbox, need};

#[test]
fn a_project_of_format_1_verifies_and_refreshes() {
    let names = ["haversine", "sales_tax"];
    let sandbox = Sandbox::copy_of(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/format1"), &names);
    for file in names.map(|name| format!("udfs/{name}/cpu.rs")) {
        sandbox.write(&file, &std::fs::read_to_string(format!("{REPOSITORY}/{file}")).unwrap());
    }
    sandbox.run("verify --on cpu").exits(0).says("2 of 2 equal");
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
