//! Replaces all of the stale files or none, and leaves nothing else behind.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};
use signal_hook::consts::{SIGINT, SIGTERM};
use tempfile::TempPath;

use super::target::{State, Target};
use crate::render::joined;

const TEMPORARY: &str = ".prd-tables-tmp-";

/// Puts one file in the place of another. The tests have one that fails.
type Rename<'r> = &'r dyn Fn(&Path, &Path) -> io::Result<()>;

pub fn stale_files(targets: &[Target]) -> Result<()> {
    // Unlike tempfile's `persist`, this works on Windows while most editors have the target open.
    replace(targets, &|from, to| fs::rename(from, to))
}

/// Every new file is written out before any old one is replaced.
fn replace(targets: &[Target], rename: Rename<'_>) -> Result<()> {
    // A signal's default action would skip the drops that remove temporary files.
    let is_interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&is_interrupted))?;
    }
    let mut staged = Vec::new();
    for target in targets.iter().filter(|target| target.state != State::Fresh) {
        let temporary = stage(target, target.text.as_bytes());
        staged.push((target, temporary.with_context(|| format!("cannot write {target}"))?));
        ensure!(!is_interrupted.load(Ordering::Relaxed), "interrupted, so no file was changed");
    }
    let mut replaced = Vec::new();
    for (target, temporary) in staged {
        match rename(&temporary, &target.real) {
            Ok(()) => replaced.push(target),
            // A `gen` running at the same time may have written the file, and swept ours away.
            Err(_) if fs::read(&target.real).is_ok_and(|now| now == target.text.as_bytes()) => {}
            Err(error) => bail!(
                "cannot replace {target}: {error}\n{}\n\
                 help: close any program that holds it open, and run this again",
                undo(&replaced, targets, rename)
            ),
        }
    }
    if let Some((one, other)) = written_over(targets, &replaced) {
        bail!(
            "{other} is the same file as {one}\n{}\nhelp: give each output its own file",
            undo(&replaced, targets, rename)
        );
    }
    targets.iter().for_each(sweep);
    Ok(())
}

/// An output that now holds another's text, and that other. Only the file system knows every pair
/// of spellings that it takes for one file.
fn written_over<'t>(
    targets: &'t [Target],
    replaced: &[&'t Target],
) -> Option<(&'t Target, &'t Target)> {
    targets.iter().find_map(|target| {
        let now = fs::read(&target.real).ok().filter(|now| now != target.text.as_bytes())?;
        replaced.iter().find(|other| now == other.text.as_bytes()).map(|&other| (target, other))
    })
}

/// Puts the old files back, and says how the outputs now stand.
fn undo(replaced: &[&Target], targets: &[Target], rename: Rename<'_>) -> String {
    let restore = |target: &Target| match &target.found {
        Some(bytes) => rename(&stage(target, bytes)?, &target.real),
        None if target.real.exists() => fs::remove_file(&target.real),
        None => Ok(()),
    };
    let stuck: Vec<&Target> =
        replaced.iter().copied().filter(|target| restore(target).is_err()).collect();
    if stuck.is_empty() {
        return "no file was changed".to_owned();
    }
    let is_old = |target: &&Target| {
        target.state != State::Fresh && stuck.iter().all(|new| new.real != target.real)
    };
    format!(
        "the outputs now disagree, since not all could be put back\n  new: {}\n  old: {}",
        joined(stuck.iter().map(ToString::to_string), ", "),
        joined(targets.iter().filter(is_old).map(ToString::to_string), ", ")
    )
}

fn folder(target: &Target) -> &Path {
    target.real.parent().unwrap_or(&target.real)
}

/// How the names of a target's temporary files start.
fn prefix(target: &Target) -> String {
    let name = target.real.file_name().unwrap_or_default().to_string_lossy();
    // A name has at most 255 bytes.
    format!(".{name:.56}{TEMPORARY}")
}

fn stage(target: &Target, bytes: &[u8]) -> io::Result<TempPath> {
    fs::create_dir_all(folder(target))?;
    // `File::create_new` gives the usual permissions, where a temporary file's are private.
    let mut file = tempfile::Builder::new()
        .prefix(&prefix(target))
        .make_in(folder(target), |path| fs::File::create_new(path))?;
    if let Ok(old) = fs::metadata(&target.real) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file.into_temp_path())
}

/// Removes what a run that was killed outright left. Failing to is no reason to fail this one.
fn sweep(target: &Target) {
    let prefix = prefix(target);
    for file in fs::read_dir(folder(target)).into_iter().flatten().flatten() {
        if file.file_name().to_string_lossy().starts_with(&prefix) {
            let _ = fs::remove_file(file.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// Replaces the named files, of which only `a` and `c` exist, with a rename that fails on the
    /// given calls. Gives the error, and each file that is left as `name=text`.
    fn attempt(names: [&str; 3], failing: &[u32]) -> (String, Vec<String>) {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        for name in ["a", "c"] {
            fs::write(path(name), "//old\r\n").unwrap();
        }
        let targets =
            (0..).zip(names).map(|(nth, name)| Target::read(&path(name), "//", format!("//{nth}")));
        let calls = Cell::new(0);
        let rename =
            |from: &Path, to: &Path| match failing.contains(&calls.replace(calls.get() + 1)) {
                true => Err(io::Error::other("busy")),
                false => fs::rename(from, to),
            };
        let error = replace(&targets.collect::<Result<Vec<_>>>().unwrap(), &rename).unwrap_err();
        let files = fs::read_dir(folder.path()).unwrap().map(Result::unwrap).map(|file| {
            format!(
                "{}={}",
                file.file_name().to_string_lossy(),
                fs::read_to_string(file.path()).unwrap()
            )
        });
        let mut files: Vec<String> = files.collect();
        files.sort();
        (error.to_string().replace(&crate::files::paths::shown(&path("")), ""), files)
    }

    #[test]
    fn a_file_that_cannot_be_replaced_undoes_the_rest() {
        let (error, files) = attempt(["a", "b", "c"], &[2]);
        assert!(error.starts_with("cannot replace c: busy\nno file was changed\n"), "{error}");
        assert_eq!(files, ["a=//old\r\n", "c=//old\r\n"]);
    }

    #[test]
    fn what_cannot_be_undone_is_named() {
        let (error, files) = attempt(["a", "b", "c"], &[2, 3]);
        assert!(error.contains("\n  new: a\n  old: b, c\n"), "{error}");
        assert_eq!(files, ["a=//0", "c=//old\r\n"]);
    }

    #[test]
    fn two_outputs_in_one_file_are_undone() {
        for name in ["a", "b"] {
            let (error, files) = attempt([name, "c", name], &[]);
            assert!(
                error.starts_with(&format!("{name} is the same file as {name}\nno file")),
                "{error}"
            );
            assert_eq!(files, ["a=//old\r\n", "c=//old\r\n"]);
        }
    }
}
