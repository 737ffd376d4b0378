//! A file, a folder or a pattern as a table.

use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use async_trait::async_trait;
use datafusion::catalog::{TableProvider, UrlTableFactory};
use datafusion::common::plan_err;
use datafusion::datasource::file_format::FileFormat;
use datafusion::datasource::file_format::csv::CsvFormat;
use datafusion::datasource::file_format::json::JsonFormat;
use datafusion::datasource::file_format::parquet::ParquetFormat;
use datafusion::datasource::listing::{ListingOptions, ListingTable, ListingTableConfig, ListingTableUrl};
use datafusion::error::{DataFusionError, Result};
use datafusion::execution::SessionState;
use futures::TryStreamExt;
use tempfile::TempPath;

use super::csv_schema::CsvSchema;

const ENDINGS: [&str; 6] = ["parquet", "csv", "tsv", "json", "jsonl", "ndjson"];

#[derive(Debug)]
pub struct Files {
    pub state: SessionState,
    pub csv_as_text: bool,
    /// They last as long as the tables that read them.
    pub copies: Mutex<Vec<TempPath>>,
}

fn ending_of(file: &Path) -> Option<&str> {
    file.extension()?.to_str().filter(|ending| ENDINGS.contains(&&*ending.to_lowercase()))
}

/// Whether it is one array of rows, and not a row on each line.
fn is_json_array(file: &Path) -> std::io::Result<bool> {
    let mut bytes = BufReader::new(std::fs::File::open(file)?).bytes();
    Ok(bytes.find(|byte| !byte.as_ref().is_ok_and(u8::is_ascii_whitespace)).transpose()? == Some(b'['))
}

impl Files {
    /// DataFusion's JSON reader refuses a byte order mark, so it gets a copy without one.
    fn copy_if_marked(&self, file: &Path) -> std::io::Result<Option<PathBuf>> {
        let (mut original, mut start) = (std::fs::File::open(file)?, Vec::new());
        original.by_ref().take(3).read_to_end(&mut start)?;
        if start != "\u{feff}".as_bytes() {
            return Ok(None);
        }
        let mut copy = tempfile::Builder::new().suffix(".json").tempfile()?;
        std::io::copy(&mut original, &mut copy)?;
        let path = copy.path().to_owned();
        self.copies.lock().unwrap_or_else(PoisonError::into_inner).push(copy.into_temp_path());
        Ok(Some(path))
    }

    async fn list(&self, url: &ListingTableUrl) -> Result<Vec<PathBuf>> {
        let store = self.state.runtime_env().object_store(url)?;
        let listed: Vec<_> = url.list_all_files(&self.state, &*store, "").await?.try_collect().await?;
        let mut files: Vec<_> =
            listed.iter().map(|file| PathBuf::from(format!("/{}", file.location))).collect();
        files.retain(|file| ending_of(file).is_some());
        files.sort();
        Ok(files)
    }
}

#[async_trait]
impl UrlTableFactory for Files {
    async fn try_new(&self, path: &str) -> Result<Option<Arc<dyn TableProvider>>> {
        let is_folder = Path::new(path).is_dir();
        if !is_folder && !path.contains(['.', '/', '*']) {
            return Ok(None);
        }
        let url = ListingTableUrl::parse(path)?;
        if url.scheme() != "file" {
            return plan_err!("{path}: only local files can be read");
        }
        let files = self.list(&url).await?;
        let Some(ending) = files.first().and_then(|file| ending_of(file)) else {
            return plan_err!("{path}: there is no such file, or none that ends in .{}", ENDINGS.join(", ."));
        };
        if let Some(other) = files.iter().find_map(|file| ending_of(file).filter(|other| *other != ending)) {
            return plan_err!("{path} has both .{ending} and .{other} files; pick one, as in '*.{ending}'");
        }
        let is_json = ending.to_lowercase().contains("json");
        for file in files.iter().filter(|_| is_json) {
            match self.copy_if_marked(file)? {
                Some(copy) if files.len() == 1 => return self.try_new(&copy.to_string_lossy()).await,
                Some(_) => {
                    return plan_err!("{}: it starts with a byte order mark; query it alone", file.display());
                }
                None => {}
            }
        }
        let mut schema = None;
        let format: Arc<dyn FileFormat> = match &*ending.to_lowercase() {
            "parquet" => {
                Arc::new(ParquetFormat::new().with_options(self.state.default_table_options().parquet))
            }
            "csv" | "tsv" => {
                let csv = CsvSchema::of(&files, self.csv_as_text)
                    .map_err(|error| DataFusionError::External(error.into()))?;
                schema = Some(csv.schema);
                let format = CsvFormat::default().with_has_header(true).with_delimiter(csv.dialect.separator);
                let format = format.with_quote(csv.dialect.quote()).with_escape(csv.dialect.escape());
                Arc::new(format.with_newlines_in_values(csv.has_line_breaks))
            }
            // A key that first comes late in a file is a column too.
            _ => Arc::new(
                JsonFormat::default()
                    .with_schema_infer_max_rec(usize::MAX)
                    .with_newline_delimited(!is_json_array(&files[0])?),
            ),
        };
        let mut config = ListingTableConfig::new(url)
            .with_listing_options(ListingOptions::new(format).with_file_extension(format!(".{ending}")));
        if let Some(schema) = schema {
            config = config.with_schema(schema);
        }
        let config = config.infer_partitions_from_path(&self.state).await?.infer_schema(&self.state).await;
        let config = config
            .map_err(|error| DataFusionError::Plan(format!("{path}: {}", error.find_root().message())))?;
        Ok(Some(Arc::new(ListingTable::try_new(config)?)))
    }
}
