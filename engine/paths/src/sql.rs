use std::path::PathBuf;
use std::sync::Arc;

use udftwin_host::{Error, Result};
use udftwin_jvm::Jvm;
use udftwin_project::Udf;
use udftwin_sql::Expression;
use udftwin_values::Path;

pub fn expression_file(udf: &Udf) -> PathBuf {
    udf.folder.join("expr.sql")
}

pub fn read_expression(udf: &Udf) -> Result<Expression> {
    let file = expression_file(udf);
    if !file.exists() {
        let remedy = format!("write one Spark SQL expression over ({}) there", udf.config.args);
        return Err(Error::Unavailable(format!("there is no {}; {remedy}", file.display())));
    }
    Expression::read(&file)
}

/// The UDF's `expr.sql` on Spark.
pub fn load_spark_sql(udf: &Udf, jvm: impl FnOnce() -> Result<Arc<Jvm>>) -> Result<Arc<dyn Path>> {
    let (expression, settings) =
        (read_expression(udf)?, crate::settings(&udf.config.original.clone().unwrap_or_default()));
    match jvm()?.sql(&expression.text, &settings, &udf.config.signature()) {
        Ok(path) => Ok(Arc::new(path)),
        Err(Error::Usage(why)) => Err(Error::at_line(&expression.file, expression.first_line, why)),
        Err(other) => Err(other),
    }
}
