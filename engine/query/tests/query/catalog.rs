//! Each spec of the catalog, through SQL.

use arrow::array::{ArrayRef, RecordBatch};
use datafusion::common::ScalarValue;
use datafusion::logical_expr::{ColumnarValue, Volatility, create_udf};
use datafusion::prelude::SessionContext;
use udftwin_project::Project;
use udftwin_query::{Options, check_spec, functions, register_catalog};
use udftwin_spec::{Example, Spec};
use udftwin_values::{Encoding, Outcome, Outcomes, batch_from_rows, compare};

use crate::session::{REPOSITORY, assert_has, run, set_table};

fn spec_file(name: &str) -> std::path::PathBuf {
    Project::at(REPOSITORY).spec_file(name)
}

fn table(spec: &Spec, rows: &[&Example], encoding: Encoding) -> RecordBatch {
    let args = &spec.signature.args;
    let plain = batch_from_rows(args, &rows.iter().map(|row| row.args.clone()).collect::<Vec<_>>());
    let encode = |(at, (column, ty))| (format!("c{at}"), encoding.encode(column, ty).unwrap(), true);
    RecordBatch::try_from_iter_with_nullable(plain.columns().iter().zip(args.types()).enumerate().map(encode))
        .unwrap()
}

#[track_caller]
fn assert_outcomes(spec: &Spec, rows: &[&Example], result: Result<ArrayRef, String>) {
    if let [Example { outcome: Outcome::Stopped(stop), .. }] = rows {
        return assert_has(&result.unwrap_err(), &format!("of a batch: {}", stop.text));
    }
    let expected = Outcomes::from_rows(
        &spec.signature.returns,
        &rows.iter().map(|row| row.outcome.clone()).collect::<Vec<_>>(),
    );
    let actual = Outcomes { values: result.unwrap(), stops: Vec::new() };
    assert_eq!(compare(&expected, &actual, spec.tolerance).equal, rows.len(), "from line {}", rows[0].line);
}

#[tokio::test]
async fn each_spec_passes_with_columns_views_and_literals() {
    let context =
        SessionContext::new_with_config(datafusion::prelude::SessionConfig::new().with_target_partitions(1));
    register_catalog(&context).unwrap();
    assert!(functions::catalog_names().eq(Project::at(REPOSITORY).names().unwrap()));
    for name in functions::catalog_names() {
        let spec = Spec::read(&spec_file(name)).unwrap();
        let call = |prefix: &str, first: usize| {
            let args: Vec<_> =
                (0..spec.signature.args.0.len()).map(|at| format!("{prefix}{}", at + first)).collect();
            format!("SELECT {name}({})", args.join(", "))
        };
        let (throwing, others): (Vec<_>, Vec<_>) =
            spec.examples().partition(|row| matches!(row.outcome, Outcome::Stopped(_)));
        // A throwing row fails its query, so each has its own.
        for rows in throwing.chunks(1).chain([&others[..]]) {
            for encoding in [Encoding::Plain, Encoding::View] {
                set_table(&context, vec![table(&spec, rows, encoding)]);
                let result = run(&context, &format!("{} FROM t", call("c", 0))).await;
                assert_outcomes(&spec, rows, result.map(|result| result.column(0).clone()));
            }
        }
        set_table(&context, vec![table(&spec, &others, Encoding::Dictionary)]);
        run(&context, &format!("CREATE OR REPLACE VIEW v AS {} AS r FROM t", call("c", 0))).await.unwrap();
        assert_outcomes(
            &spec,
            &others,
            run(&context, "SELECT r FROM v").await.map(|result| result.column(0).clone()),
        );

        let with_literals = context.sql(&call("$", 1)).await.unwrap();
        for row in spec.examples() {
            let literal = |column: &ArrayRef| ScalarValue::try_from_array(column, 0).unwrap();
            let literals: Vec<_> =
                table(&spec, &[row], Encoding::Plain).columns().iter().map(literal).collect();
            let result = with_literals.clone().with_param_values(literals).unwrap().collect().await;
            assert_outcomes(
                &spec,
                &[row],
                result.map(|result| result[0].column(0).clone()).map_err(|error| error.to_string()),
            );
        }
    }
}

#[test]
fn the_spec_runner_takes_any_function_and_tries_each_encoding() {
    let own = functions::from_catalog("ipv4_to_long", &Options::default()).unwrap();
    check_spec(own, spec_file("ipv4_to_long")).unwrap();
    let encode = (*datafusion::functions::string::upper()).clone();
    let message = check_spec(encode, spec_file("url_encode")).unwrap_err().to_string();
    assert_has(&message, "upper is not equal to this spec");
    assert_has(&message, "(plain): on \"");

    // This one is right on columns, and takes a literal for an empty one.
    let right = functions::from_catalog("word_count", &Options::default()).unwrap();
    let (text, count) = (arrow::datatypes::DataType::Utf8, arrow::datatypes::DataType::Int32);
    let careless = move |args: &[ColumnarValue]| match &args[0] {
        ColumnarValue::Array(array) => {
            let path = &functions::placed(&right).unwrap().path;
            let batch = RecordBatch::try_from_iter([("text", array.clone())])?;
            Ok(udftwin_values::Path::run(&**path, &(&batch).into()).unwrap().values.into())
        }
        ColumnarValue::Scalar(_) => Ok(ScalarValue::from(0).into()),
    };
    let careless =
        create_udf("words", vec![text], count, Volatility::Immutable, std::sync::Arc::new(careless));
    assert_has(&check_spec(careless, spec_file("word_count")).unwrap_err().to_string(), "(scalar): on ");
}
