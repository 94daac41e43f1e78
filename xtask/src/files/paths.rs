//! Where a path leads, and how it is printed.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::{fs, io};

use anyhow::{Result, ensure};

/// As many as Linux follows.
const MAX_LINKS: u32 = 40;

/// Refuses a path that only a shell, or another system, would read as it was meant.
pub fn check(path: &str) -> Result<()> {
    let Some((first, _)) = path.split_once('/') else { return Ok(()) };
    let is_variable =
        first.starts_with(['~', '$']) || (first.starts_with('%') && first.ends_with('%'));
    let is_drive = matches!(first.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z', b':']) && !cfg!(windows);
    ensure!(
        !is_variable && !is_drive,
        "`{first}` is not expanded here, so this path would make a folder of that name\n\
         help: give a path from the config's folder, or write `./{first}` if that is the folder's name"
    );
    Ok(())
}

/// With `/` on every system, as a config has it.
pub fn shown(path: &Path) -> String {
    let text = dunce::simplified(path).display().to_string();
    // Windows takes no `/` in a path that has to stay verbatim.
    if text.starts_with(r"\\?\") { text } else { text.replace(MAIN_SEPARATOR, "/") }
}

/// Whether two resolved paths are one file, or one would have to be the other's folder.
pub fn overlap(one: &Path, other: &Path) -> bool {
    // Resolving settles the case only of what already exists.
    let fold = |path: &Path| -> PathBuf {
        let ignores_case = cfg!(any(windows, target_os = "macos"));
        if ignores_case { path.to_string_lossy().to_lowercase().into() } else { path.into() }
    };
    let (one, other) = (fold(one), fold(other));
    one.starts_with(&other) || other.starts_with(&one)
}

/// Like `canonicalize`, for a path whose end, or a link's target, may not exist yet.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    follow(PathBuf::new(), &std::path::absolute(path)?, &mut 0)
}

fn follow(mut real: PathBuf, path: &Path, links: &mut u32) -> io::Result<PathBuf> {
    for part in path.components() {
        if part == Component::ParentDir {
            real.pop();
            continue;
        }
        let next = real.join(part);
        real = match (next.canonicalize(), fs::read_link(&next)) {
            (Ok(found), _) => found,
            (Err(error), Ok(_)) if *links == MAX_LINKS => return Err(error),
            (Err(_), Ok(dangling)) => {
                *links += 1;
                follow(real, &dangling, links)?
            }
            (Err(_), Err(_)) => next,
        };
    }
    Ok(real)
}
