//! Built packs, and the ways in which they leave memory.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{Diagnostics, emit::Identity, project::Files};

mod archive;
mod transaction;

pub(crate) use transaction::{Transaction, at, differences};

/// A behavior pack and a resource pack, in memory.
#[derive(Clone, Debug)]
pub struct Packs {
    files: Files,
    pub(crate) identity: Identity,
    diagnostics: Diagnostics,
}

/// Why output was not written. What was there before is still there.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The system refused.
    #[error("cannot write {}", path.display())]
    Io {
        /// What was being written.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// A file that no build wrote is in the way. Move it, or write elsewhere.
    #[error("{} was not written by Fictoria, so it will not be replaced", .0.display())]
    Foreign(PathBuf),
}

impl Packs {
    pub(crate) fn new(files: Files, identity: Identity, diagnostics: Diagnostics) -> Self {
        Self {
            files,
            identity,
            diagnostics,
        }
    }

    /// Each path, such as `BP/manifest.json`, with its contents, in order.
    pub fn files(&self) -> impl ExactSizeIterator<Item = (&str, &[u8])> {
        self.files
            .iter()
            .map(|(path, bytes)| (path.as_str(), bytes.as_slice()))
    }

    /// The contents of one file.
    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(Vec::as_slice)
    }

    /// The warnings and notes of the build.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    /// The file that the game imports: a zip of two `.mcpack` files.
    pub fn mcaddon(&self) -> Vec<u8> {
        let namespace = &self.identity.namespace;
        let pack = |side| {
            (
                format!("{namespace}_{side}.mcpack"),
                archive::zip(self.side(side), true),
            )
        };
        let packs = ["BP", "RP"].map(pack);
        archive::zip(
            packs
                .iter()
                .map(|(name, bytes)| (name.as_str(), bytes.as_slice())),
            false,
        )
    }

    /// Writes `BP/`, `RP/` and `NAMESPACE.mcaddon` in a folder, all or nothing, and returns the path of
    /// the last. Files that no build wrote are kept.
    ///
    /// # Errors
    ///
    /// When the system refuses, or when someone else's file is in the way.
    pub fn write(&self, dir: impl AsRef<Path>) -> Result<PathBuf, WriteError> {
        let dir = dir.as_ref();
        let name = format!("{}.mcaddon", self.identity.namespace);
        let mut transaction = Transaction::default();
        transaction.folder(&dir.join("BP"), self.side("BP"))?;
        transaction.folder(&dir.join("RP"), self.side("RP"))?;
        transaction.loose_file(dir, &name, &self.mcaddon())?;
        transaction.commit()?;
        Ok(dir.join(name))
    }

    /// The files of `BP` or `RP`, by their paths inside it.
    pub(crate) fn side(&self, side: &str) -> impl Iterator<Item = (&str, &[u8])> {
        self.files().filter_map(move |(path, bytes)| {
            Some((path.strip_prefix(side)?.strip_prefix('/')?, bytes))
        })
    }
}
