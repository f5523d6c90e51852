//! Gathers a project's files from a folder.

use std::{collections::BTreeMap, fs, path::Path};

use walkdir::{DirEntry, WalkDir};

use super::SETTINGS;
use crate::{Diagnostic, limits};

/// Files by their path from the project's folder, with `/` between the parts.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// The parts of a project that go into a build.
pub const SOURCES: [&str; 4] = [SETTINGS, "units", "BP", "RP"];

pub(super) fn gather(dir: &Path) -> Result<Files, Diagnostic> {
    if !dir.join(SETTINGS).is_file() {
        let error = Diagnostic::in_file(&dir.display().to_string(), "no fictoria.json is here");
        return Err(error.help("name a project's folder, or start one with `fictoria new`"));
    }
    let name = |path: &Path| {
        let parts = path.strip_prefix(dir).unwrap_or(path).iter();
        parts
            .map(|part| part.to_string_lossy())
            .collect::<Vec<_>>()
            .join("/")
    };
    let unreadable = |path: &Path, error: &dyn std::error::Error| {
        Diagnostic::in_file(&name(path), format!("cannot be read: {error}"))
    };
    // Everything is measured before anything is read, so that too large a project is refused at once.
    let (mut paths, mut entries, mut bytes) = (Vec::new(), 0, 0);
    let roots = SOURCES.iter().map(|part| dir.join(part));
    for root in roots.filter(|root| root.exists()) {
        let walk = WalkDir::new(&root).follow_links(true);
        for entry in walk.into_iter().filter_entry(|entry| !is_clutter(entry)) {
            let entry = entry.map_err(|error| unreadable(error.path().unwrap_or(&root), &error))?;
            entries += 1;
            if entry.file_type().is_file() {
                let metadata = entry.metadata();
                bytes += metadata
                    .map_err(|error| unreadable(entry.path(), &error))?
                    .len();
                paths.push(entry.path().to_owned());
            }
            if entries > limits::FILES || bytes > limits::PROJECT_BYTES {
                let (files, gigabytes) = (limits::FILES, limits::PROJECT_BYTES >> 30);
                let message =
                    format!("the project passes the limit of {files} files or {gigabytes} GB");
                return Err(Diagnostic::in_file(&name(entry.path()), message));
            }
        }
    }
    let read = |path: &Path| match fs::read(path) {
        Ok(bytes) => Ok((name(path), bytes)),
        Err(error) => Err(unreadable(path, &error)),
    };
    paths.iter().map(|path| read(path)).collect()
}

/// What editors, version control and file managers leave in a folder, and the game cannot read.
fn is_clutter(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    name.starts_with('.')
        || ["~", ".bbmodel", ".psd", ".xcf", ".aseprite"]
            .iter()
            .any(|end| name.ends_with(end))
        || ["thumbs.db", "desktop.ini", "node_modules"].contains(&name.as_str())
}

/// Every file under an embedded folder.
pub(crate) fn embedded<'a>(dir: &'a include_dir::Dir<'a>) -> Vec<(String, &'a [u8])> {
    let path = |file: &include_dir::File| file.path().to_string_lossy().replace('\\', "/");
    let own = dir.files().map(|file| (path(file), file.contents()));
    own.chain(dir.dirs().flat_map(embedded)).collect()
}
