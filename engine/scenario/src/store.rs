//! Tables in memory, by format and name.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arrow::array::RecordBatch;
use arrow::compute::{CastOptions, cast_with_options, concat_batches};
use arrow::datatypes::{Schema, SchemaRef};
use datafusion::common::{exec_err, plan_err};
use datafusion::datasource::listing::ListingTableUrl;
use datafusion::error::Result;
use udftwin_values::Type;

/// The format of a table that a session created by its name alone. It stands for any.
pub(crate) const ANY_FORMAT: &str = "";

/// What a job may read, and what it wrote. A clone is the same store.
#[derive(Clone, Debug, Default)]
pub struct Store(Arc<Mutex<Tables>>);

#[derive(Debug, Default)]
struct Tables {
    /// By name, then format.
    entries: BTreeMap<(String, String), Entry>,
    changes: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub format: String,
    /// As it was spelled.
    pub name: String,
    pub rows: RecordBatch,
    written: Option<RecordBatch>,
}

thread_local! {
    static CURRENT: Store = Store::default();
}

/// One spelling for each place: a name in lower case, and a path from the current folder with no `/` at its end.
fn place_of(name: &str) -> String {
    let location = |name: &str| {
        let url = ListingTableUrl::parse(name).ok()?;
        Some(format!("{}{}", url.object_store(), url.prefix()))
    };
    let Some(full) = Some(name).filter(|name| name.contains('/')).and_then(location) else {
        return name.to_lowercase();
    };
    let relative = location(".").and_then(|here| full.strip_prefix(&here)?.strip_prefix('/'));
    relative.filter(|path| !path.contains('/')).map_or(full.clone(), str::to_lowercase)
}

fn key(format: &str, name: &str) -> (String, String) {
    (place_of(name), format.to_lowercase())
}

/// `more` under `rows`, if its columns are theirs but for their encodings.
fn stacked(name: &str, rows: &RecordBatch, more: &RecordBatch) -> Result<RecordBatch> {
    let columns = |batch: &RecordBatch| -> Vec<_> {
        let fields = batch.schema_ref().fields().iter();
        fields.map(|field| (field.name().to_lowercase(), Type::nearest(field.data_type()))).collect()
    };
    if columns(rows) != columns(more) {
        return exec_err!("`{name}` has the columns {}, and the new rows {}", rows.schema(), more.schema());
    }
    let nullable = rows.schema_ref().fields().iter().map(|field| (**field).clone().with_nullable(true));
    let schema: SchemaRef = Schema::new(nullable.collect::<Vec<_>>()).into();
    let strict = CastOptions { safe: false, ..CastOptions::default() };
    let casts = more.columns().iter().zip(schema.fields());
    let casts = casts.map(|(column, field)| cast_with_options(column, field.data_type(), &strict));
    let more = RecordBatch::try_new(schema.clone(), casts.collect::<Result<_, _>>()?)?;
    Ok(concat_batches(&schema, [rows, &more])?)
}

impl Store {
    pub fn new() -> Self {
        Self::default()
    }

    /// This thread's own. Each test, and each scenario, has a thread to itself.
    pub fn current() -> Self {
        CURRENT.with(Self::clone)
    }

    fn tables(&self) -> MutexGuard<'_, Tables> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn put(&self, format: &str, name: &str, rows: RecordBatch, written: Option<RecordBatch>) {
        self.tables().put(format, name, rows, written);
    }

    /// Makes a table readable, in place of any of this format and name. `name` may be a path.
    pub fn add(&self, format: &str, name: &str, rows: RecordBatch) {
        self.put(format, name, rows, None);
    }

    /// Replaces a table's rows, as a job does.
    pub fn write(&self, format: &str, name: &str, rows: RecordBatch) {
        self.put(format, name, rows.clone(), Some(rows));
    }

    /// Adds rows to a table, as a job does.
    pub fn append(&self, format: &str, name: &str, more: RecordBatch) -> Result<()> {
        let mut tables = self.tables();
        let old = tables.entries.get(&key(format, name));
        let under =
            |rows: Option<&RecordBatch>| rows.map_or(Ok(more.clone()), |rows| stacked(name, rows, &more));
        let (rows, written) =
            (under(old.map(|old| &old.rows))?, under(old.and_then(|old| old.written.as_ref()))?);
        tables.put(format, name, rows, Some(written));
        Ok(())
    }

    /// All that a table has now.
    pub fn read(&self, format: &str, name: &str) -> Result<RecordBatch> {
        self.find(format, name, "there is no", |entry| Some(&entry.rows))
    }

    /// The rows that were written to a table since it was added.
    pub fn written(&self, format: &str, name: &str) -> Result<RecordBatch> {
        self.find(format, name, "nothing was written to the", |entry| entry.written.as_ref())
    }

    fn find(
        &self,
        format: &str,
        name: &str,
        lack: &str,
        part: fn(&Entry) -> Option<&RecordBatch>,
    ) -> Result<RecordBatch> {
        let tables = self.tables();
        let found =
            [format, ANY_FORMAT].iter().find_map(|format| part(tables.entries.get(&key(format, name))?));
        if let Some(rows) = found {
            return Ok(rows.clone());
        }
        let others = tables.entries.values().filter(|entry| part(entry).is_some());
        let others: Vec<_> = others.map(|entry| format!("{} table `{}`", entry.format, entry.name)).collect();
        let others = if others.is_empty() { String::new() } else { format!(", only {}", others.join(", ")) };
        exec_err!("{lack} {format} table `{name}`{others}")
    }

    /// The table that SQL means by `name`, or by `qualifier.name`, where the qualifier may be a format.
    pub(crate) fn named(&self, qualifier: Option<&str>, name: &str) -> Result<Option<Entry>> {
        let tables = self.tables();
        let place = place_of(&qualifier.map_or(name.into(), |qualifier| format!("{qualifier}.{name}")));
        let from = tables.entries.range((place.clone(), String::new())..);
        let found: Vec<_> =
            from.take_while(|((other, _), _)| *other == place).map(|(_, entry)| entry).collect();
        match found[..] {
            [] => Ok(qualifier.and_then(|format| tables.entries.get(&key(format, name))).cloned()),
            [entry] => Ok(Some(entry.clone())),
            [first, .., last] => plan_err!(
                "both {} and {} have a table `{name}`; say which, as in {}.{name}",
                first.format,
                last.format,
                last.format
            ),
        }
    }

    pub(crate) fn remove(&self, entry: &Entry) {
        let mut tables = self.tables();
        tables.entries.remove(&key(&entry.format, &entry.name));
        tables.changes += 1;
    }

    pub(crate) fn entries(&self) -> Vec<Entry> {
        self.tables().entries.values().cloned().collect()
    }

    /// A number that grows whenever a table changes.
    pub(crate) fn changes(&self) -> u64 {
        self.tables().changes
    }
}

impl Tables {
    fn put(&mut self, format: &str, name: &str, rows: RecordBatch, written: Option<RecordBatch>) {
        self.entries.insert(
            key(format, name),
            Entry { format: format.to_lowercase(), name: name.into(), rows, written },
        );
        self.changes += 1;
    }
}
