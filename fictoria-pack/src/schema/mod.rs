//! The JSON Schemas of the files that authors write, generated from the types that read them.

use std::sync::LazyLock;

use schemars::{JsonSchema, generate::SchemaSettings};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{
    Diagnostics,
    project::{Settings, UnitFile},
    source::{Origin, child},
};

mod validate;

pub(crate) use validate::validate;

/// The schema of a unit file.
pub fn unit() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(generate::<UnitFile>);
    &SCHEMA
}

/// The schema of `fictoria.json`.
pub fn project() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(generate::<Settings>);
    &SCHEMA
}

/// Draft 7 is the newest that editors support in full.
fn generate<T: JsonSchema>() -> Value {
    let generator = SchemaSettings::draft07().into_generator();
    let mut schema = generator.into_root_schema_for::<T>().to_value();
    schema["allowComments"] = true.into();
    schema["allowTrailingCommas"] = true.into();
    schema
}

/// Reads the validated value that was written at `pointer`.
pub(crate) fn deserialize<T: DeserializeOwned>(
    value: &Value,
    origin: &Origin,
    pointer: &str,
    out: &mut Diagnostics,
) -> Option<T> {
    let result = serde_path_to_error::deserialize(value).map_err(|error| {
        let mut pointer = pointer.to_owned();
        for segment in error.path() {
            pointer = child(&pointer, segment.to_string().trim_matches(['[', ']']));
        }
        out.push(origin.error(&pointer, error.inner().to_string()));
    });
    result.ok()
}
