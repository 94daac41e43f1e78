//! Replaces files atomically, and leaves nothing else behind.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use signal_hook::consts::{SIGINT, SIGTERM};
use tempfile::TempPath;

use super::target::{State, Target};

const TEMPORARY: &str = ".prd-tables-tmp-";

/// Every new file is written out before any old one is replaced.
pub fn stale_files(targets: &[Target]) -> Result<()> {
    // A signal's default action would skip the drops that remove temporary files.
    let is_interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&is_interrupted))?;
    }
    let mut staged = Vec::new();
    for target in targets.iter().filter(|target| target.state != State::Fresh) {
        staged.push((target, stage(target).with_context(|| format!("cannot write {target}"))?));
        ensure!(!is_interrupted.load(Ordering::Relaxed), "interrupted, so no file was changed");
    }
    for (target, temporary) in staged {
        // Unlike tempfile's `persist`, this works on Windows while an editor has the target open.
        let renamed = fs::rename(&temporary, &target.real);
        // A `gen` running at the same time may have written the file, and swept ours away.
        if renamed.is_err() && fs::read(&target.real).is_ok_and(|now| now == target.text.as_bytes())
        {
            continue;
        }
        renamed.with_context(|| format!("cannot replace {target}"))?;
    }
    targets.iter().for_each(sweep);
    Ok(())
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

fn stage(target: &Target) -> io::Result<TempPath> {
    fs::create_dir_all(folder(target))?;
    // `File::create_new` gives the usual permissions, where a temporary file's are private.
    let mut file = tempfile::Builder::new()
        .prefix(&prefix(target))
        .make_in(folder(target), |path| fs::File::create_new(path))?;
    if let Ok(old) = fs::metadata(&target.real) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(target.text.as_bytes())?;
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
