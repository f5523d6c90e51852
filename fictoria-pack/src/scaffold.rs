//! A new project, and the files that give editors completion.

use std::{fs, path::Path};

use include_dir::{Dir, include_dir};
use uuid::Uuid;

use crate::{
    Project, WriteError, deploy,
    emit::script::HOST,
    output::at,
    project::{embedded, title_case},
    schema, source,
};

static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/starter");

/// Why no project was started.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CreateError {
    /// Use lower-case letters, digits and `_`, start with a letter, and keep to 24 characters.
    #[error(
        "`{0}` cannot be a namespace: use up to 24 lower-case letters, digits and `_`, starting with a letter, and not the game's own"
    )]
    Namespace(String),
    /// The folder could not be written, or already has one of the files.
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// Starts a project in a folder, with fresh UUIDs, a unit and a scenario. Without a namespace, it makes
/// one from the folder's name. Packs that are already in `BP/` and `RP/` keep their UUIDs.
///
/// # Errors
///
/// When the namespace is not valid, or a file cannot be written. No file is ever replaced.
pub fn create(dir: impl AsRef<Path>, namespace: Option<&str>) -> Result<(), CreateError> {
    let dir = dir.as_ref();
    let namespace = namespace.map_or_else(|| namespace_from(dir), str::to_owned);
    let (behavior, resource) = (existing_uuid(dir, "BP"), existing_uuid(dir, "RP"));
    let fill = |(path, bytes): (String, &[u8])| {
        let text = String::from_utf8_lossy(bytes)
            .replace("{{name}}", &title_case(&namespace))
            .replace("{{behavior}}", &behavior.to_string())
            .replace("{{resource}}", &resource.to_string())
            .replace("{{namespace}}", &namespace);
        (path.replace("dot-", "."), text.into_bytes())
    };
    let mut files: Vec<_> = embedded(&STARTER).into_iter().map(fill).collect();
    let trial = Project::from_files(files.clone());
    if trial.diagnostics.has_errors() || trial.namespace() != namespace {
        return Err(CreateError::Namespace(namespace));
    }
    // A folder that was an add-on before may have these of its own.
    files.retain(|(path, _)| !(path.starts_with('.') && dir.join(path).exists()));
    if let Some((taken, _)) = files.iter().find(|(path, _)| dir.join(path).exists()) {
        return Err(WriteError::Foreign(dir.join(taken)).into());
    }
    for (path, bytes) in files.into_iter().chain(editor_files()) {
        let path = dir.join(path);
        fs::create_dir_all(path.parent().unwrap_or(dir)).map_err(at(&path))?;
        fs::write(&path, bytes).map_err(at(&path))?;
    }
    Ok(())
}

/// Brings a project's `.fictoria/` folder up to this release, if it has one.
///
/// # Errors
///
/// When a file cannot be written.
pub fn refresh_editor_files(dir: impl AsRef<Path>) -> Result<(), WriteError> {
    for (path, bytes) in editor_files() {
        let path = dir.as_ref().join(path);
        if fs::read(&path).is_ok_and(|old| old != bytes) {
            fs::write(&path, bytes).map_err(at(&path))?;
        }
    }
    Ok(())
}

fn editor_files() -> Vec<(String, Vec<u8>)> {
    let schemas = [("unit", schema::unit()), ("project", schema::project())];
    let schemas = schemas.map(|(name, schema)| {
        (
            format!(".fictoria/{name}.schema.json"),
            source::to_bytes(schema),
        )
    });
    let typings = HOST.get_file("fictoria.d.ts");
    let typings = typings.map(|file| ("BP/scripts/fictoria.d.ts".into(), file.contents().into()));
    let for_scenarios = [
        (
            ".fictoria/scenario.schema.json",
            include_str!("schema/scenario.json"),
        ),
        (
            "scenarios/sim.d.ts",
            include_str!("../roster/scenarios/sim.d.ts"),
        ),
    ];
    let for_scenarios = for_scenarios.map(|(path, text)| (path.into(), text.into()));
    schemas
        .into_iter()
        .chain(typings)
        .chain(for_scenarios)
        .collect()
}

/// The UUID of a pack that is already in the folder, or else a fresh one.
fn existing_uuid(dir: &Path, side: &str) -> Uuid {
    let read = || {
        deploy::header(&dir.join(side))?["uuid"]
            .as_str()?
            .parse()
            .ok()
    };
    read().unwrap_or_else(Uuid::new_v4)
}

fn namespace_from(dir: &Path) -> String {
    let dir = std::path::absolute(dir).unwrap_or_default();
    let name = dir
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let words = name
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let joined = words.collect::<Vec<_>>().join("_");
    match joined.trim_start_matches(|c: char| !c.is_ascii_lowercase()) {
        "" | "minecraft" | "minecon" => "army".into(),
        usable => usable.chars().take(24).collect(),
    }
}
