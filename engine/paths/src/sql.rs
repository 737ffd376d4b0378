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
pub fn load_spark_sql(udf: &Udf, _jvm: impl FnOnce() -> Result<Arc<Jvm>>) -> Result<Arc<dyn Path>> {
    read_expression(udf)?;
    Err(Error::Unavailable("this udftwin cannot run an expression on Spark".into()))
}
