//! Replaces each stale file in one step, by renaming a temporary file over it.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempPath;

use super::target::{State, Target};

/// A try is lost only to another program that is using the same file at that moment.
const TRIES: u32 = 24;

/// Fails, and leaves the file alone, if one has changed since its `Target` was made.
pub fn stale_files(targets: &[Target]) -> Result<()> {
    let (fresh, stale): (Vec<_>, Vec<_>) =
        targets.iter().partition(|target| target.state == State::Fresh);
    for target in fresh {
        sweep(target, None);
    }
    // A full disk or a locked folder should stop us before any file is replaced.
    let staged = stale.iter().map(|target| stage(target)).collect::<Result<Vec<_>>>()?;
    stale.into_iter().zip(staged).try_for_each(|(target, temporary)| replace(target, temporary))
}

/// Each run stages, sweeps, compares and renames, in that order. So of two runs, the later to stage
/// either removes the other's temporary file or sees its result, and both cannot succeed. Unlike a
/// lock file, this leaves nothing that blocks the next run after a crash.
fn replace(target: &Target, mut temporary: TempPath) -> Result<()> {
    for tries in 1..=TRIES {
        // Windows cannot remove a file that is being renamed, so look again, and wait if it stayed.
        if (0..2).all(|_| sweep(target, Some(&temporary))) && tries < TRIES {
            back_off(tries);
            continue;
        }
        let now = target.contents()?;
        if now.as_deref() == Some(target.text.as_bytes()) {
            return Ok(());
        }
        ensure!(
            now == target.found,
            "{target} changed while this command ran, so it was not written\nhelp: run the command again"
        );
        // Unlike tempfile's `persist`, this works on Windows while most editors have the target open.
        match fs::rename(&temporary, &target.real) {
            Ok(()) => return Ok(()),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                back_off(tries);
                temporary = stage(target)?;
            }
            // Windows refuses while another run, or a virus scanner, is reading the target.
            Err(error) if error.kind() == ErrorKind::PermissionDenied && tries < TRIES => {
                back_off(tries)
            }
            Err(error) => bail!(
                "cannot replace {target}: {error}\n\
                 help: close any program that holds it open, and run the command again"
            ),
        }
    }
    bail!("another command keeps writing {target}\nhelp: run this one again when it has finished")
}

/// Random exponential backoff, or else runs in step could sweep each other's files at every try.
fn back_off(tries: u32) {
    let longest = 1000 << tries.min(8);
    thread::sleep(Duration::from_micros(RandomState::new().hash_one(()) % longest));
}

/// How the names of a target's temporary files start.
fn prefix(target: &Target) -> String {
    let name = target.real.file_name().unwrap_or_default().to_string_lossy();
    // A name has at most 255 bytes.
    format!(".{name:.56}.prd-tables-tmp-")
}

fn stage(target: &Target) -> Result<TempPath> {
    let write = || -> io::Result<TempPath> {
        fs::create_dir_all(target.folder())?;
        // `File::create_new` gives the usual permissions, where a temporary file's are private.
        let mut file = tempfile::Builder::new()
            .prefix(&prefix(target))
            .make_in(target.folder(), |path| fs::File::create_new(path))?;
        if let Ok(old) = fs::metadata(&target.real) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.write_all(target.text.as_bytes())?;
        file.as_file().sync_all()?;
        Ok(file.into_temp_path())
    };
    write().with_context(|| format!("cannot write {target}"))
}

/// Removes the target's other temporary files, whether their runs are alive or were killed.
/// Says whether there were any.
fn sweep(target: &Target, ours: Option<&Path>) -> bool {
    let (prefix, mut has_found) = (prefix(target), false);
    for file in fs::read_dir(target.folder()).into_iter().flatten().flatten() {
        let name = file.file_name();
        if name.to_string_lossy().starts_with(&prefix)
            && ours.and_then(Path::file_name) != Some(&name)
        {
            let _ = fs::remove_file(file.path());
            has_found = true;
        }
    }
    has_found
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn of_several_edits_at_once_exactly_one_is_written() {
        let folder = tempfile::tempdir().unwrap();
        for round in 0..200 {
            let path = folder.path().join(round.to_string());
            let old = (round % 2 == 0).then(|| "old".to_owned());
            old.iter().for_each(|old| fs::write(&path, old).unwrap());
            let (edits, start) = (["a", "b", "c", "d"], Barrier::new(4));
            let write = |edit: &'static str| {
                let target = Target::edited(&path, old.clone(), edit.to_owned()).unwrap();
                start.wait();
                let error = stale_files(&[target]).err().map(|error| error.to_string());
                assert!(error.iter().all(|error| error.contains("changed while")), "{error:?}");
                error.is_none().then_some(edit)
            };
            let written: Vec<&str> = thread::scope(|scope| {
                let runs = edits.map(|edit| scope.spawn(move || write(edit)));
                runs.into_iter().filter_map(|run| run.join().unwrap()).collect()
            });
            assert_eq!(written, [fs::read_to_string(&path).unwrap()]);
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 200);
    }
}
