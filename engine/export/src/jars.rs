//! The jars that a project carries.

use std::io::{self, Cursor, Write};
use std::path::Path;

use udftwin_host::{Error, Result, list_folder};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// What Maven takes as an id, and reads in XML as it stands.
pub fn plain_name(name: &str) -> String {
    name.replace(|c: char| !c.is_ascii_alphanumeric() && !"._-".contains(c), "_")
}

pub fn name_among(entry: &Path, is_taken: impl Fn(&str) -> bool) -> String {
    let name = plain_name(&entry.file_name().unwrap_or_default().to_string_lossy());
    let stem = name.trim_end_matches(".jar");
    let numbered = (2..).map(|number| format!("{stem}-{number}.jar"));
    [format!("{stem}.jar")].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

/// A jar as it is, or a folder of classes as one. The same files give the same bytes.
pub fn jar_of(entry: &Path) -> Result<Vec<u8>> {
    if !entry.is_dir() {
        return std::fs::read(entry).map_err(Error::io(entry));
    }
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    add_folder(&mut jar, entry, "")?;
    Ok(jar.finish().map_err(io::Error::from).map_err(Error::io(entry))?.into_inner())
}

fn add_folder(jar: &mut ZipWriter<Cursor<Vec<u8>>>, folder: &Path, prefix: &str) -> Result<()> {
    for file in list_folder(folder)? {
        let name = format!("{prefix}{}", file.file_name().unwrap_or_default().display());
        if file.is_dir() {
            add_folder(jar, &file, &format!("{name}/"))?;
        } else {
            let add = || {
                jar.start_file(name, SimpleFileOptions::DEFAULT)?;
                jar.write_all(&std::fs::read(&file)?)
            };
            add().map_err(Error::io(&file))?;
        }
    }
    Ok(())
}
