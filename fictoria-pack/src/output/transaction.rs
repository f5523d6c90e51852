//! Replaces several folders and files together, or not at all.
//!
//! Everything is first written beside its target, and then renamed into place. A ledger in each
//! folder lists what a build put there, and nothing else is ever replaced or removed.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::{Path, PathBuf},
};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::WriteError;

/// One path a line, after [`LEDGER_HEADER`].
const LEDGER: &str = ".fictoria-files";
const LEDGER_HEADER: &str = "# Fictoria ledger 1. A build replaces these files, and no others.";

#[derive(Default)]
pub(crate) struct Transaction {
    swaps: Vec<Swap>,
}

/// The stage holds `new`, unless the target is only being removed, and receives `old`.
struct Swap {
    target: PathBuf,
    stage: TempDir,
}

/// Names the path in an I/O error.
pub(crate) fn at<E: Into<io::Error>>(path: &Path) -> impl FnOnce(E) -> WriteError {
    move |error| WriteError::Io {
        path: path.into(),
        source: error.into(),
    }
}

fn read_ledger(dir: &Path) -> BTreeSet<String> {
    let text = fs::read_to_string(dir.join(LEDGER)).unwrap_or_default();
    text.lines().skip(1).map(str::to_owned).collect()
}

fn ledger<'a>(paths: impl IntoIterator<Item = &'a str>) -> String {
    std::iter::once(LEDGER_HEADER)
        .chain(paths)
        .flat_map(|line| [line, "\n"])
        .collect()
}

/// The paths that [`Transaction::folder`] would write anew, change or remove.
pub(crate) fn differences<'a>(
    folder: &Path,
    files: impl Iterator<Item = (&'a str, &'a [u8])>,
) -> Result<Vec<String>, WriteError> {
    let mut ours = read_ledger(folder);
    let mut different = Vec::new();
    for (path, bytes) in files {
        let present = fs::read(folder.join(path));
        if !ours.remove(path) && present.is_ok() {
            return Err(WriteError::Foreign(folder.join(path)));
        }
        if !present.is_ok_and(|present| present == bytes) {
            different.push(path.into());
        }
    }
    different.extend(ours);
    Ok(different)
}

impl Transaction {
    /// Makes room beside a target, and gives the path at which its replacement goes.
    fn stage(&mut self, target: &Path) -> Result<PathBuf, WriteError> {
        // A link stays a link, and what it leads to is replaced.
        let real = fs::canonicalize(target).or_else(|_| std::path::absolute(target));
        let target = real.map_err(at(target))?;
        let parent = target.parent().unwrap_or(&target);
        fs::create_dir_all(parent).map_err(at(parent))?;
        let stage = TempDir::with_prefix_in(".fictoria-", parent).map_err(at(&target))?;
        let new = stage.path().join("new");
        self.swaps.push(Swap { target, stage });
        Ok(new)
    }

    /// Stages a folder of files.
    pub fn folder<'a>(
        &mut self,
        target: &Path,
        files: impl Iterator<Item = (&'a str, &'a [u8])>,
    ) -> Result<(), WriteError> {
        if target.is_file() {
            return Err(WriteError::Foreign(target.into()));
        }
        let files: BTreeMap<_, _> = files.collect();
        let new = self.stage(target)?;
        let folders: BTreeSet<_> = files
            .keys()
            .filter_map(|path| Path::new(path).parent())
            .collect();
        for folder in folders {
            fs::create_dir_all(new.join(folder)).map_err(at(&target.join(folder)))?;
        }
        let ledger = ledger(files.keys().copied());
        for (path, bytes) in files.into_iter().chain([(LEDGER, ledger.as_bytes())]) {
            fs::write(new.join(path), bytes).map_err(at(&target.join(path)))?;
        }
        if target.exists() {
            carry_over_foreign(target, &new)?;
        }
        Ok(())
    }

    /// Stages the one file that a build keeps directly in `dir`, and the removal of the last build's.
    pub fn loose_file(&mut self, dir: &Path, name: &str, bytes: &[u8]) -> Result<(), WriteError> {
        let mut earlier = read_ledger(dir);
        if !earlier.remove(name) && dir.join(name).exists() {
            return Err(WriteError::Foreign(dir.join(name)));
        }
        for entry in fs::read_dir(dir).map_err(at(dir))?.flatten() {
            if earlier.contains(&*entry.file_name().to_string_lossy()) && entry.path().is_file() {
                self.stage(&entry.path())?;
            }
        }
        self.file(&dir.join(LEDGER), ledger([name]).as_bytes())?;
        self.file(&dir.join(name), bytes)
    }

    /// Stages a file, whoever wrote the one that is there.
    pub fn file(&mut self, target: &Path, bytes: &[u8]) -> Result<(), WriteError> {
        if target.is_dir() {
            return Err(WriteError::Foreign(target.into()));
        }
        fs::write(self.stage(target)?, bytes).map_err(at(target))
    }

    pub fn commit(self) -> Result<(), WriteError> {
        self.commit_with(|from, to| fs::rename(from, to))
    }

    fn commit_with(
        mut self,
        mut rename: impl FnMut(&Path, &Path) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        let mut done: Vec<(PathBuf, PathBuf)> = Vec::new();
        let result = self.swaps.iter().try_for_each(|Swap { target, stage }| {
            let [old, new] = ["old", "new"].map(|name| stage.path().join(name));
            for (from, to) in [(target.clone(), old), (new, target.clone())] {
                if from.exists() {
                    rename(&from, &to).map_err(at(target))?;
                    done.push((from, to));
                }
            }
            Ok(())
        });
        if result.is_err()
            && done
                .iter()
                .rev()
                .any(|(from, to)| rename(to, from).is_err())
        {
            // A stage now holds the only copy of what was there.
            self.swaps
                .iter_mut()
                .for_each(|swap| swap.stage.disable_cleanup(true));
        }
        result
    }
}

/// Links whatever the ledger of `old` does not list into `new`.
fn carry_over_foreign(old: &Path, new: &Path) -> Result<(), WriteError> {
    let ours = read_ledger(old);
    let paths = ours.iter().map(Path::new).chain([Path::new(LEDGER)]);
    let ours: BTreeSet<_> = paths.flat_map(Path::ancestors).collect();
    for entry in WalkDir::new(old).min_depth(1) {
        let entry = entry.map_err(at(old))?;
        let path = entry.path();
        let relative = path.strip_prefix(old).unwrap_or(path);
        if ours.contains(relative) {
            continue;
        }
        let copy = new.join(relative);
        let is_folder = entry.file_type().is_dir();
        if copy.exists() && !(is_folder && copy.is_dir()) {
            return Err(WriteError::Foreign(path.into()));
        }
        let folder = if is_folder {
            &copy
        } else {
            copy.parent().unwrap_or(new)
        };
        fs::create_dir_all(folder).map_err(at(path))?;
        // Some file systems, such as a phone's, have no hard links.
        if !is_folder && fs::hard_link(path, &copy).is_err() {
            fs::copy(path, &copy).map_err(at(path))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn staged(dir: &Path, text: &'static str) -> Transaction {
        let mut transaction = Transaction::default();
        for side in ["BP", "RP"] {
            let files = [("a/b.txt", text.as_bytes())].into_iter();
            transaction.folder(&dir.join(side), files).unwrap();
        }
        transaction
            .loose_file(dir, &format!("{text}.mcaddon"), text.as_bytes())
            .unwrap();
        transaction
    }

    fn contents(dir: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let paths = WalkDir::new(dir)
            .into_iter()
            .map(|entry| entry.unwrap().path().to_owned());
        paths
            .map(|path| (path.clone(), fs::read(path).ok()))
            .collect()
    }

    #[test]
    fn a_failure_at_any_rename_leaves_the_last_good_output() {
        let dir = TempDir::new().unwrap();
        staged(dir.path(), "good").commit().unwrap();
        fs::write(dir.path().join("BP/a/theirs.txt"), "theirs").unwrap();
        let before = contents(dir.path());
        let mut failures = 0;
        loop {
            let mut renames = 0;
            let result = staged(dir.path(), "next").commit_with(|from, to| {
                renames += 1;
                match renames == failures + 1 {
                    true => Err(io::ErrorKind::PermissionDenied.into()),
                    false => fs::rename(from, to),
                }
            });
            if result.is_ok() {
                break;
            }
            assert_eq!(
                contents(dir.path()),
                before,
                "after failing rename {failures}"
            );
            failures += 1;
        }
        assert_eq!(failures, 8);
        assert_eq!(fs::read(dir.path().join("BP/a/b.txt")).unwrap(), b"next");
        assert_eq!(
            fs::read(dir.path().join("BP/a/theirs.txt")).unwrap(),
            b"theirs"
        );
        assert!(!dir.path().join("good.mcaddon").exists());
    }
}
