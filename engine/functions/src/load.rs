//! From a UDF's files to a function, by way of its spec.

use std::path::Path as FilePath;
use std::sync::Arc;

use datafusion_expr::ScalarUDF;
use udftwin_datafusion::PathFunction;
use udftwin_host::{Error, Result};
use udftwin_paths::{Conversion, check_current};
use udftwin_project::{Project, Udf};
use udftwin_spec::Spec;
use udftwin_values::{Path, compare};

use crate::placed::{Loaded, Placed, again};
use crate::{Options, Placement};

pub fn catalog_names() -> impl Iterator<Item = &'static str> {
    udftwin_catalog::ENTRIES.iter().map(|entry| entry.name)
}

pub fn from_catalog(name: &str, options: &Options) -> Result<ScalarUDF> {
    let entry = udftwin_catalog::ENTRIES.iter().find(|entry| entry.name == name);
    let entry = entry.ok_or_else(|| Error::Usage(format!("the catalog has no UDF `{name}`")))?;
    let spec = Spec::parse(&Project::at("").spec_file(name), entry.spec)?;
    from_parts(name, Udf::embedded(name, entry.files)?, spec, options)
}

pub fn from_project(project: &Project, name: &str, options: &Options) -> Result<ScalarUDF> {
    from_files(name, project.udf(name)?, &project.spec_file(name), options)
}

/// The UDF in a project's `udfs/NAME`, under any name.
pub fn from_folder(name: &str, folder: impl AsRef<FilePath>, options: &Options) -> Result<ScalarUDF> {
    let folder = folder.as_ref().canonicalize().map_err(Error::io(folder.as_ref()))?;
    let root = folder.parent().filter(|parent| parent.ends_with("udfs")).and_then(FilePath::parent);
    let root = root.ok_or_else(|| Error::in_file(&folder, "this is not a folder of a project's udfs/"))?;
    let (project, own_name) = (Project::at(root), folder.file_name().unwrap_or_default().to_string_lossy());
    from_files(name, project.udf(&own_name)?, &project.spec_file(&own_name), options)
}

fn from_files(name: &str, udf: Udf, spec_file: &FilePath, options: &Options) -> Result<ScalarUDF> {
    let spec = udftwin_paths::read_spec(&udf, spec_file)?;
    check_current(&udf, &spec, spec_file)?;
    from_parts(name, udf, spec, options)
}

/// For a caller that knows the spec to be current, and of the UDF's types.
pub fn from_parts(name: &str, udf: Udf, spec: Spec, options: &Options) -> Result<ScalarUDF> {
    let cpu = udf.has(&udf.cpu_file()).then(|| Conversion::cpu(&udf)?.open_function()).transpose()?;
    cpu.iter().try_for_each(|cpu| check_against(&spec, cpu, &udf, &udf.cpu_file()))?;
    let zone = spec.zone();
    let loaded = Loaded::new(udf, spec, cpu, options.clone())?;
    if options.placement == Placement::Gpu {
        loaded.kernel().as_ref().map_err(again)?;
    }
    // SQL folds a name to lower case unless it is quoted.
    let function = PathFunction::new(&name.to_lowercase(), Arc::new(Placed::new(loaded.into())), zone);
    Ok(ScalarUDF::new_from_impl(function))
}

/// Fails if a conversion differs on a row of its spec. Rows that it defers go to a path that does not.
pub(crate) fn check_against(spec: &Spec, path: &dyn Path, udf: &Udf, source: &FilePath) -> Result<()> {
    let ((batch, expected), returns) = (spec.table(spec.examples()), &spec.signature.returns);
    let fault = |what: String| Error::in_file(source, format!("{what}; run `udftwin verify {}`", udf.name));
    let actual = path.run(&(&batch).into()).and_then(|actual| actual.checked(returns, batch.num_rows()));
    let actual = actual.map_err(|error| fault(format!("it fails on its spec ({error})")))?;
    let differing = compare(&expected, &actual, spec.tolerance).differing;
    match differing.first().and_then(|row| spec.examples().nth(*row)) {
        Some(example) => Err(fault(format!("it differs from its spec at line {}", example.line))),
        None => Ok(()),
    }
}
