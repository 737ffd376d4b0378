//! `CREATE FUNCTION name() AS 'udfs/NAME'`.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use async_trait::async_trait;
use datafusion::common::plan_err;
use datafusion::error::Result;
use datafusion::execution::SessionState;
use datafusion::execution::context::{FunctionFactory, RegisterFunction};
use datafusion::logical_expr::CreateFunction;
use udftwin_values::{Path as _, Type};

use crate::{Options, external, functions};

pub(crate) struct FromFolder {
    pub options: Options,
    /// It gets the statements that name no UDF's folder.
    pub others: Option<Arc<dyn FunctionFactory>>,
}

impl fmt::Debug for FromFolder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("FromFolder")
    }
}

#[async_trait]
impl FunctionFactory for FromFolder {
    async fn create(&self, state: &SessionState, statement: CreateFunction) -> Result<RegisterFunction> {
        let body =
            statement.params.function_body.as_ref().and_then(|body| body.as_literal()?.try_as_str()?);
        let Some(folder) = body.filter(|folder| functions::is_udf_folder(Path::new(folder))) else {
            return match &self.others {
                Some(others) => others.create(state, statement).await,
                None => plan_err!(
                    "expected AS 'FOLDER', a bundle or a folder that holds a udf.toml, such as 'udfs/word_count'"
                ),
            };
        };
        let name = statement.name.to_lowercase();
        if !statement.or_replace && state.scalar_functions().contains_key(&name) {
            return plan_err!("there is already a function {name}; write CREATE OR REPLACE FUNCTION");
        }
        let udf = functions::from_folder(&name, folder, &self.options).map_err(external)?;
        if let Some(placed) = functions::placed(&udf) {
            placed.check_zone(state.config_options())?;
            let (signature, args) = (placed.path.signature(), statement.args.unwrap_or_default());
            let declared = args.iter().map(|arg| Type::from_arrow(&arg.data_type));
            let takes_them = args.is_empty() || declared.eq(signature.args.types().cloned().map(Some));
            let returns = statement.return_type.as_ref().map(Type::from_arrow);
            if !takes_them || returns.is_some_and(|returns| returns.as_ref() != Some(&signature.returns)) {
                return plan_err!("{name} is {signature}; declare those types, or none");
            }
        }
        Ok(RegisterFunction::Scalar(udf.into()))
    }
}
