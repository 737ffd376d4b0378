//! A live UDF, as the converter asks about it: its classes, and each object as it is when first asked for.

use std::sync::OnceLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};
use udftwin_host::{Error, Result};
use udftwin_values::{Path, Row, batch_from_rows, wire};

use crate::Original;
use crate::jvm::{merged, parse};
use crate::worker::SETUP_TIMEOUT;

/// Stands for an object or a class. 0 is null.
pub type Handle = u32;
/// Why the JVM has none is an answer too, since code that no row runs may name anything.
type Answer<T> = Result<T, String>;

pub struct Snapshot {
    original: Original,
    /// Handles do not outlive a JVM, so after this nothing more is asked.
    failure: OnceLock<Error>,
}

#[derive(Deserialize)]
pub struct Start {
    pub function: Handle,
    pub models: Vec<Model>,
    /// Those of lean code alone.
    pub shortcuts: Vec<Model>,
    /// Native methods of shortcuts, each of which stands for a member that Java would not let them name.
    pub members: Vec<Model>,
    /// Methods of shortcuts that are never inlined.
    pub apart: Vec<Model>,
    /// Those that are left out unless rows call them.
    pub rare: Vec<Model>,
    pub asked: Vec<String>,
}

/// A static method that runs in place of another.
#[derive(Deserialize)]
pub struct Model {
    pub replaces: String,
    pub owner: Handle,
    pub name: String,
    pub descriptor: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Described {
    pub name: String,
    pub parent: Handle,
    pub interfaces: Vec<Handle>,
    pub component: Handle,
    pub is_interface: bool,
    pub is_final: bool,
    pub is_own: bool,
    pub fields: Vec<Field>,
    pub lambda: Option<Lambda>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Field {
    pub name: String,
    pub descriptor: String,
    pub offset: u32,
    pub is_static: bool,
    pub is_final: bool,
}

/// What a lambda's class calls, and the names and descriptors that it implements.
#[derive(Deserialize)]
pub struct Lambda {
    pub kind: u8,
    pub owner: Handle,
    pub name: String,
    pub descriptor: String,
    pub methods: Vec<(String, String)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Captured {
    #[serde(rename = "type")]
    pub class: Handle,
    pub is_class: bool,
    pub method: Option<Reflected>,
}

/// What a `java.lang.reflect.Method`, or a direct method handle, stands for.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reflected {
    pub owner: Handle,
    pub name: String,
    pub descriptor: String,
    pub is_handle: bool,
}

impl Snapshot {
    /// Makes the instance that is asked about, and runs these rows on it, so that what is lazy has happened.
    /// Parts of any row that this JVM has run may stay in its buffers, so none must have been real data.
    /// `likely` has the text of each argument that is likely to be the same on every row.
    pub fn of(original: Original, warm_up: &[Row], likely: &[Option<&str>]) -> Result<Self> {
        let table = wire::encode_batch(&batch_from_rows(&original.signature().args, warm_up));
        let (snapshot, table) = (
            Self { original, failure: OnceLock::new() },
            table.map_err(|error| Error::Unavailable(error.to_string()))?,
        );
        snapshot.request(json!({"operation": "prepare snapshot", "likely": likely}), &table).map(|_| snapshot)
    }

    /// The same UDF, to run rows on. That changes its objects, so nothing more may be asked.
    pub fn finish(self) -> Result<Original> {
        self.failure.into_inner().map_or(Ok(self.original), Err)
    }

    fn request(&self, request: Json, table: &[u8]) -> Result<(Json, Vec<u8>)> {
        Ok(self
            .original
            .request(request, table, SETUP_TIMEOUT)
            .map_err(|error| Error::Unavailable(error.to_string()))??)
    }

    fn ask<T: DeserializeOwned>(&self, question: &str, of: Handle, more: Json) -> Answer<(T, Vec<u8>)> {
        if let Some(failure) = self.failure.get() {
            return Err(failure.to_string());
        }
        let request = merged(json!({"operation": "snapshot", "question": question, "of": of}), more);
        let answer =
            self.request(request, &[]).and_then(|(reply, bytes)| Ok((parse::<Answer<T>>(reply)?, bytes)));
        let (answer, bytes) = answer.map_err(|error| self.failure.get_or_init(|| error).to_string())?;
        Ok((answer?, bytes))
    }

    pub fn start(&self) -> Answer<Start> {
        Ok(self.ask("start", 0, Json::Null)?.0)
    }

    /// With its class file, which is empty if it has none.
    pub fn class(&self, class: Handle) -> Answer<(Described, Vec<u8>)> {
        self.ask("class", class, Json::Null)
    }

    /// The class of this name, as the loader of `from` has it.
    pub fn resolve(&self, from: Handle, name: &str) -> Answer<Handle> {
        Ok(self.ask("resolve", from, json!({"name": name}))?.0)
    }

    /// With its image.
    pub fn object(&self, object: Handle) -> Answer<(Captured, Vec<u8>)> {
        self.ask("object", object, Json::Null)
    }

    /// The image of its static fields. This initialises the class.
    pub fn statics(&self, class: Handle) -> Answer<Vec<u8>> {
        Ok(self.ask::<bool>("statics", class, Json::Null)?.1)
    }

    /// The string that a literal of these units is.
    pub fn text(&self, units: &[u16]) -> Answer<Handle> {
        Ok(self.ask("text", 0, json!({"units": units}))?.0)
    }

    /// Each argument, and the result, is a handle or a number.
    pub fn call(&self, owner: Handle, name: &str, descriptor: &str, arguments: &[i32]) -> Answer<i64> {
        Ok(self
            .ask("call", owner, json!({"name": name, "descriptor": descriptor, "arguments": arguments}))?
            .0)
    }
}
