//! What the names and files on the command line stand for.

use std::path::{Path, PathBuf};

use udftwin_host::{Error, Result};
use udftwin_project::Project;
use udftwin_spec::{Feature, feature_files, private};

pub enum Subject {
    Udf { name: String, spec_file: PathBuf, is_own_spec: bool },
    Tables(Feature),
}

/// With what its report is called.
type Named = (String, Result<Subject>);

fn udf(own_name: &str, spec_file: PathBuf, stand_in: Option<&str>) -> Named {
    let name = stand_in.unwrap_or(own_name);
    (name.into(), Ok(Subject::Udf { name: name.into(), spec_file, is_own_spec: name == own_name }))
}

fn stem(file: &Path) -> String {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.strip_suffix(private::SUFFIX).or(name.strip_suffix(".feature")).unwrap_or(&name).into()
}

fn in_file(project: &Project, file: PathBuf, stand_in: Option<&str>) -> Named {
    let (name, shown) = (stem(&file), file.display().to_string());
    if stand_in.is_some() || project.has(&name) && file == project.spec_file(&name) {
        return udf(&name, file, stand_in);
    }
    match Feature::read(&file) {
        Ok(feature) if !feature.is_of_function => (shown, Ok(Subject::Tables(feature))),
        Ok(_) if project.has(&name) => udf(&name, file, None),
        Ok(_) => {
            let message = format!("there is no UDF `{name}` to hold to this spec; name one with --udf");
            (name, Err(Error::in_file(&file, message)))
        }
        Err(error) => (shown, Err(error)),
    }
}

/// The UDFs, and then the files of `specs/` that are no function's spec.
fn all(project: &Project) -> Result<Vec<Named>> {
    let mut found: Vec<_> =
        project.names_if_any()?.iter().map(|name| udf(name, project.spec_file(name), None)).collect();
    let specs = project.resolve("specs");
    for file in if specs.is_dir() { feature_files(&specs)? } else { Vec::new() } {
        let name = stem(&file);
        if !project.has(&name) || file != project.spec_file(&name) {
            let feature = Some(Feature::read(&file))
                .filter(|read| !read.as_ref().is_ok_and(|feature| feature.is_of_function));
            found.extend(feature.map(|feature| (file.display().to_string(), feature.map(Subject::Tables))));
        }
    }
    if found.is_empty() { project.names().map(|_| found) } else { Ok(found) }
}

/// `stand_in` is the UDF to hold to each spec, in place of its own.
pub fn find(project: &Project, targets: &[String], stand_in: Option<&str>) -> Result<Vec<Named>> {
    let mut found = if targets.is_empty() { all(project)? } else { Vec::new() };
    for given in targets {
        let path = project.resolve(given);
        if given.ends_with(".feature") || path.is_dir() && !project.has(given) {
            found.extend(
                Some(feature_files(&path)?)
                    .filter(|files| !files.is_empty())
                    .ok_or_else(|| Error::in_file(&path, "there is no .feature file in this folder"))?
                    .into_iter()
                    .map(|file| in_file(project, file, stand_in)),
            );
        } else {
            found.push(udf(given, project.spec_file(given), stand_in));
        }
    }
    Ok(found)
}
