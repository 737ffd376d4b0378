//! Which Spark a jar was built for.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use udftwin_host::list_folder;
use zip::ZipArchive;

use crate::SparkLine;

/// A Scala class has an attribute of three bytes with its signature's version, which 2.13 raised.
const SIGNATURES: [(&[u8], SparkLine); 2] =
    [(b"\0\0\0\x03\x05\0\0", SparkLine::V3_5), (b"\0\0\0\x03\x05\x02\0", SparkLine::V4)];
const POM_HINTS: [(&[u8], SparkLine); 6] = [
    (b"spark.version>3.", SparkLine::V3_5),
    (b"spark.version>4.", SparkLine::V4),
    (b"spark-sql_2.12", SparkLine::V3_5),
    (b"spark-sql_2.13", SparkLine::V4),
    (b"scala.binary.version>2.12", SparkLine::V3_5),
    (b"scala.binary.version>2.13", SparkLine::V4),
];
const MAX_FILE_BYTES: u64 = 4 << 20;
/// A large Java library would otherwise be unpacked whole, to learn nothing.
const MAX_FILES_OF_A_JAR: usize = 50;

/// By the Scala of its first Scala class, or else by its Maven POM. A jar that cannot be read says nothing.
pub fn built_for(classpath: &[PathBuf]) -> Option<SparkLine> {
    [".class", "/pom.xml"]
        .into_iter()
        .find_map(|ending| classpath.iter().find_map(|entry| search(entry, ending)))
}

fn search(entry: &Path, ending: &str) -> Option<SparkLine> {
    if entry.is_dir() {
        return list_folder(entry).ok()?.iter().find_map(|inner| search(inner, ending));
    }
    let file = File::open(entry).ok()?;
    if entry.to_string_lossy().ends_with(ending) {
        return tell(file, ending);
    }
    let mut jar = ZipArchive::new(BufReader::new(file)).ok()?;
    let mut names: Vec<_> =
        jar.file_names().flatten().filter(|name| name.ends_with(ending)).map(String::from).collect();
    // A class with a companion object is sure to be Scala's.
    names.sort_by_cached_key(|name| jar.index_for_name(&name.replace(".class", "$.class")).is_none());
    names.iter().take(MAX_FILES_OF_A_JAR).find_map(|name| tell(jar.by_name(name).ok()?, ending))
}

fn tell(file: impl Read, ending: &str) -> Option<SparkLine> {
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).ok()?;
    let holds = |needle: &[u8]| bytes.windows(needle.len()).any(|window| window == needle);
    let hints = match ending {
        ".class" if holds(b"ScalaSig") => &SIGNATURES[..],
        ".class" => &[],
        _ => &POM_HINTS,
    };
    hints.iter().find(|(needle, _)| holds(needle)).map(|(_, line)| *line)
}
