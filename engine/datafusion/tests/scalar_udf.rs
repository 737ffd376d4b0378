use std::sync::Arc;

use arrow::array::{AsArray, StringViewArray};
use arrow::datatypes::{DataType, Field, Int64Type};
use datafusion_common::ScalarValue;
use datafusion_expr::{ColumnarValue, ScalarFunctionArgs, ScalarUDF};
use udftwin_paths::Conversion;
use udftwin_project::Project;

fn ipv4_to_long() -> ScalarUDF {
    let udf = Project::at(concat!(env!("CARGO_MANIFEST_DIR"), "/../..")).udf("ipv4_to_long").unwrap();
    udftwin_datafusion::scalar_udf("ip", Conversion::cpu(&udf).unwrap().open().unwrap())
}

fn invoke(argument: ColumnarValue) -> Result<Vec<Option<i64>>, String> {
    let result = ipv4_to_long().invoke_with_args(ScalarFunctionArgs {
        arg_fields: vec![Field::new("a", argument.data_type(), true).into()],
        args: vec![argument],
        number_rows: 2,
        return_field: Field::new("r", DataType::Int64, true).into(),
        config_options: Arc::default(),
    });
    let array = result.and_then(|result| result.into_array(2)).map_err(|error| error.to_string())?;
    Ok(array.as_primitive::<Int64Type>().iter().collect())
}

fn views(cells: [Option<&str>; 2]) -> ColumnarValue {
    ColumnarValue::Array(Arc::new(StringViewArray::from_iter(cells)))
}

#[test]
fn it_takes_views_literals_and_an_untyped_null() {
    assert_eq!(invoke(views([Some("255.255.255.255"), None])), Ok(vec![Some(0xFFFF_FFFF), None]));
    assert_eq!(invoke(ScalarValue::from("0.0.1.2").into()), Ok(vec![Some(258); 2]));
    assert_eq!(invoke(ScalarValue::Null.into()), Ok(vec![None; 2]));
}

#[test]
fn a_throwing_row_fails_the_call_with_its_class() {
    let message = invoke(views([Some("1.2.3.4"), Some("1.2.3.x")])).unwrap_err();
    assert!(message.contains("ip threw on row 2 of a batch: java.lang.NumberFormatException"), "{message}");
}

#[test]
fn another_type_is_refused_when_planned_and_when_called() {
    assert_eq!(ipv4_to_long().coerce_types(&[DataType::LargeUtf8]).unwrap(), [DataType::LargeUtf8]);
    assert!(
        ipv4_to_long()
            .coerce_types(&[DataType::Float64])
            .unwrap_err()
            .to_string()
            .contains("ip takes (ip STRING)")
    );
    assert!(invoke(ScalarValue::from(7.5).into()).unwrap_err().contains("`ip` is Float64, not STRING"));
}
