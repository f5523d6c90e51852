//! Builds projects from inline files, and runs their packs.

use std::{collections::BTreeMap, path::Path, process::Command};

use fictoria_pack::{Diagnostics, Packs, Project};
use serde_json::Value;

/// A project in memory, in the namespace `demo`.
#[derive(Clone)]
pub struct Army {
    files: BTreeMap<String, Vec<u8>>,
}

impl Army {
    /// A project of these unit files, which are named `units/0.json` and so on.
    pub fn of(units: &[&str]) -> Self {
        let settings = r#"{ "namespace": "demo", "uuids": {
            "behavior": "7d1c6f0e-3b0a-4c55-9d7e-0a4f1b2c3d01", "resource": "7d1c6f0e-3b0a-4c55-9d7e-0a4f1b2c3d02" } }"#;
        let units = units
            .iter()
            .enumerate()
            .map(|(index, unit)| (format!("units/{index}.json"), *unit));
        let files = units.chain([("fictoria.json".into(), settings)]);
        let files = files.map(|(path, text)| (path, text.into())).collect();
        Self { files }
    }

    /// The built-in roster, in the namespace `fictoria`.
    pub fn roster() -> Self {
        let files = Project::builtin_files()
            .map(|(path, bytes)| (path, bytes.into()))
            .collect();
        Self { files }
    }

    /// Sets top-level fields of `fictoria.json`, as in `{ "rules": { "rivalArmies": true } }`.
    pub fn settings(self, fields: &str) -> Self {
        let mut settings: Value = serde_json::from_slice(&self.files["fictoria.json"]).unwrap();
        let mut fields = serde_json::from_str(fields).expect("settings are a strict JSON object");
        settings.as_object_mut().unwrap().append(&mut fields);
        self.file("fictoria.json", format!("{settings:#}"))
    }

    /// Adds or replaces a file, such as `BP/entities/knight.json`.
    pub fn file(mut self, path: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.files.insert(path.into(), contents.into());
        self
    }

    pub fn try_build(&self) -> Result<Packs, Diagnostics> {
        fictoria_pack::build(&Project::from_files(self.files.clone()))
    }

    #[track_caller]
    pub fn build(&self) -> Packs {
        self.try_build()
            .unwrap_or_else(|problems| panic!("the project does not build:\n{problems}"))
    }

    /// Every error, warning and note, one a line: `error: units/0.json:1:9: message (help)`.
    pub fn problems(&self) -> String {
        self.try_build().map_or_else(
            |all| all.to_string(),
            |packs| packs.diagnostics().to_string(),
        )
    }

    /// Writes the project's sources into a folder.
    pub fn save(&self, dir: &Path) {
        for (path, bytes) in &self.files {
            let path = dir.join(path);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
    }
}

/// A built JSON file, read strictly.
#[track_caller]
pub fn json(packs: &Packs, path: &str) -> Value {
    let bytes = packs
        .file(path)
        .unwrap_or_else(|| panic!("the pack has no {path}"));
    serde_json::from_slice(bytes).unwrap()
}

/// What a run of the `fictoria` binary did.
#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Runs the binary in a folder. It sees no installed game.
pub fn fictoria(dir: &Path, args: &[&str]) -> Output {
    fictoria_with(dir, args, &[])
}

/// Runs the binary in a folder, with these environment variables.
pub fn fictoria_with(dir: &Path, args: &[&str], variables: &[(&str, &Path)]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fictoria"));
    for home in ["APPDATA", "LOCALAPPDATA", "HOME"] {
        command.env_remove(home);
    }
    let output = command
        .envs(variables.iter().copied())
        .current_dir(dir)
        .args(args)
        .output()
        .unwrap();
    Output {
        status: output.status.code().expect("it was not killed"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Everything under a folder, by path: each file with its contents, and each folder with a `/` after it.
pub fn snapshot(dir: &Path) -> BTreeMap<String, Vec<u8>> {
    let read = |entry: Result<walkdir::DirEntry, _>| {
        let path = entry.unwrap().path().to_owned();
        let name = path
            .strip_prefix(dir)
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/");
        match path.is_dir() {
            true => (name + "/", Vec::new()),
            false => (name, std::fs::read(path).unwrap()),
        }
    };
    walkdir::WalkDir::new(dir)
        .min_depth(1)
        .into_iter()
        .map(read)
        .collect()
}
