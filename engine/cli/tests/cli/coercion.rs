//! An argument of another type gets the value that Spark's own cast gives it, or none.

use std::sync::Arc;

use udftwin_datafusion::ThroughDataFusion;
use udftwin_generate::{random_value, rng};
use udftwin_jvm::{Install, Jvm, Settings, SparkLine};
use udftwin_values::{
    Arguments, Outcomes, Path, PathError, Signature, Type, Value, batch_from_rows, compare, show_cell,
};

use crate::sandbox::{JVM, need};

const TYPES: [&str; 12] = [
    "TINYINT",
    "INT",
    "BIGINT",
    "FLOAT",
    "DOUBLE",
    "DECIMAL(12,2)",
    "DECIMAL(38,10)",
    "BOOLEAN",
    "DATE",
    "TIMESTAMP",
    "TIMESTAMP_NTZ",
    "STRING",
];
const NESTED: [(&str, &str); 4] = [
    ("ARRAY<DOUBLE>", "ARRAY<FLOAT>"),
    ("ARRAY<BIGINT>", "ARRAY<INT>"),
    ("MAP<INT, INT>", "MAP<BIGINT, STRING>"),
    ("STRUCT<A: INT>", "STRUCT<a: DOUBLE>"),
];
const ODD_TEXTS: [&str; 16] = [
    " 7\t",
    "+7",
    "7.0",
    "7.",
    ".5",
    "1e3",
    "1d",
    "inf",
    "nan",
    "null",
    "TRUE",
    "y",
    "2024-1-2",
    "2024-01-02 3:04",
    "2024-01-02T03:04:60",
    "",
];

struct Identity(Signature);

impl Path for Identity {
    fn signature(&self) -> &Signature {
        &self.0
    }

    fn run(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        Ok(Outcomes { values: args.plain(&self.0.args)?.column(0).clone(), stops: Vec::new() })
    }
}

fn values(from: &Type, to: &Type) -> Vec<Value> {
    let rng = &mut rng(1, 0);
    let mut values: Vec<_> = (0..200).map(|_| random_value(from, rng)).collect();
    if *from == Type::String {
        values.extend((0..200).map(|_| Value::Text(show_cell(&random_value(to, rng), to))));
        values.extend(ODD_TEXTS.map(Value::text));
    }
    values
        .extend(["-7", "12.5", "0.07"].iter().filter_map(|text| udftwin_values::parse_cell(text, from).ok()));
    values.retain(|value| *value != Value::Null);
    values
}

#[test]
fn each_cast_agrees_with_spark() {
    need!(JVM);
    let jvm = Jvm::new(Install::find(SparkLine::V4, |_| {}).unwrap());
    let settings = Settings {
        timezone: "UTC".into(),
        locale: "en-US".into(),
        ansi: true,
        java8_api: false,
        allow_effects: false,
    };
    let pairs = TYPES.iter().flat_map(|from| TYPES.map(|to| (*from, to))).filter(|(from, to)| from != to);
    let (mut casts, mut wrong) = (0, Vec::new());
    for (from, to) in pairs.chain(NESTED) {
        let signature =
            |ty: &str| Signature { args: format!("x {ty}").parse().unwrap(), returns: to.parse().unwrap() };
        let (given, ours) = (signature(from), ThroughDataFusion::new("f", Arc::new(Identity(signature(to)))));
        let one = |value: &Value| Arguments::from(&batch_from_rows(&given.args, &[vec![value.clone()]]));
        let cast: Vec<_> = values(&given.args.0[0].ty, &given.returns)
            .into_iter()
            .filter_map(|value| Some((ours.run(&one(&value)).ok()?.get(0), vec![value])))
            .collect();
        let (actual, rows): (Vec<_>, Vec<_>) = cast.into_iter().unzip();
        if rows.is_empty() {
            let planned = udftwin_datafusion::scalar_udf("f", Arc::new(Identity(signature(to))));
            assert!(
                planned.coerce_types(&[given.args.0[0].ty.to_arrow()]).is_err(),
                "no {from} became a {to}"
            );
            continue;
        }
        let spark = jvm.sql(&format!("CAST(x AS {to})"), &settings, &given).unwrap();
        let expected = spark.run(&(&batch_from_rows(&given.args, &rows)).into()).unwrap();
        let differing = compare(&expected, &Outcomes::from_rows(&given.returns, &actual), None).differing;
        let show = |row: &usize| {
            format!("{from} {:?} as {to}: {:?}, not {:?}", rows[*row], actual[*row], expected.get(*row))
        };
        wrong.extend(differing.iter().take(4).map(show));
        casts += 1;
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert_eq!(casts, 42 + 6 + 11 + 7 + NESTED.len());
}
