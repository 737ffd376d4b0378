//! From a UDF's files to a function, by way of its spec.

use std::path::Path as FilePath;
use std::sync::Arc;

use datafusion_expr::ScalarUDF;
use udftwin_bundle::Bundle;
use udftwin_datafusion::PathFunction;
use udftwin_host::{Error, Result};
use udftwin_paths::check_current;
use udftwin_project::{Project, Udf};
use udftwin_spec::Spec;

use crate::{Options, Placed};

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

/// What `udftwin pack` wrote there. On the CPU it needs no tool.
pub fn from_bundle(folder: impl AsRef<FilePath>, options: &Options) -> Result<ScalarUDF> {
    bundle_named(None, folder.as_ref(), options)
}

fn bundle_named(name: Option<&str>, folder: &FilePath, options: &Options) -> Result<ScalarUDF> {
    let bundle = Arc::new(Bundle::open(folder, options.allow_changed)?);
    let placed = Placed::of_bundle(bundle.clone(), options)?;
    Ok(function(name.unwrap_or(&bundle.manifest.name), placed, bundle.spec.zone()))
}

/// Whether [`from_folder`] would find something there to load.
pub fn is_udf_folder(folder: &FilePath) -> bool {
    Bundle::is_at(folder) || folder.join("udf.toml").is_file()
}

/// The UDF in a project's `udfs/NAME` or in a bundle, under any name.
pub fn from_folder(name: &str, folder: impl AsRef<FilePath>, options: &Options) -> Result<ScalarUDF> {
    if Bundle::is_at(folder.as_ref()) {
        return bundle_named(Some(name), folder.as_ref(), options);
    }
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
    let zone = spec.zone();
    Ok(function(name, Placed::of_project(udf, spec, options)?, zone))
}

fn function(name: &str, placed: Placed, zone: Option<String>) -> ScalarUDF {
    // SQL folds a name to lower case unless it is quoted.
    ScalarUDF::new_from_impl(PathFunction::new(&name.to_lowercase(), Arc::new(placed), zone))
}
