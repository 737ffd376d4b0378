//! DataFusion, set up as much like Spark as it can be.

use std::sync::Arc;

use arrow::datatypes::{DataType, Field, FieldRef, TimeUnit};
use datafusion::execution::{SessionState, SessionStateBuilder};
use datafusion::logical_expr::planner::TypePlanner;
use datafusion::prelude::SessionConfig;
use datafusion::sql::sqlparser::ast::{self, ExactNumberInfo, TimezoneInfo};
use datafusion_spark::SessionStateBuilderSpark;
use serde::{Deserialize, Serialize};
use udftwin_host::{Error, Result};
use udftwin_values::Type;

/// The settings of the UDF that DataFusion has too. It has no locale.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SqlSettings {
    pub timezone: String,
    pub ansi: bool,
}

impl SqlSettings {
    pub(crate) fn session(&self) -> Result<SessionState> {
        let unknown_zone = |_| Error::Unavailable(format!("DataFusion has no time zone `{}`", self.timezone));
        let mut config = SessionConfig::new();
        let options = config.options_mut();
        options.execution.time_zone = Some(self.timezone.parse().map_err(unknown_zone)?);
        options.execution.enable_ansi_mode = self.ansi;
        options.sql_parser.parse_float_as_decimal = true;
        options.sql_parser.map_string_types_to_utf8view = false;
        // Names are spelled as declared by then.
        options.sql_parser.enable_ident_normalization = false;
        let builder = SessionStateBuilder::new().with_config(config).with_default_features();
        let mut session = builder.with_spark_features().with_type_planner(Arc::new(self.clone())).build();
        // Until then, functions are called with the default options.
        session.mark_start_execution();
        Ok(session)
    }

    /// The type with its timestamps in the UDF's zone: DataFusion takes the zone from a column's type.
    pub(crate) fn in_zone(&self, plain: &DataType) -> DataType {
        let field =
            |field: &FieldRef| Arc::new((**field).clone().with_data_type(self.in_zone(field.data_type())));
        match plain {
            DataType::Timestamp(unit, Some(_)) => {
                DataType::Timestamp(*unit, Some(self.timezone.as_str().into()))
            }
            DataType::List(item) => DataType::List(field(item)),
            DataType::Map(entries, sorted) => DataType::Map(field(entries), *sorted),
            DataType::Struct(fields) => DataType::Struct(fields.iter().map(field).collect()),
            other => other.clone(),
        }
    }
}

/// The names of types that DataFusion lacks, or takes to mean another.
impl TypePlanner for SqlSettings {
    fn plan_type_field(&self, written: &ast::DataType) -> datafusion::error::Result<Option<FieldRef>> {
        let arrow = match written {
            ast::DataType::Timestamp(None, TimezoneInfo::None) => Some(Type::Timestamp.to_arrow()),
            ast::DataType::TimestampNtz(None) => Some(DataType::Timestamp(TimeUnit::Microsecond, None)),
            ast::DataType::Decimal(ExactNumberInfo::None) => Some(DataType::Decimal128(10, 0)),
            ast::DataType::Custom(..) => written.to_string().parse().ok().map(|ty: Type| ty.to_arrow()),
            _ => None,
        };
        Ok(arrow.map(|arrow| Arc::new(Field::new("", self.in_zone(&arrow), true))))
    }
}
