//! Where an output's path leads.

use std::path::{Component, Path, PathBuf};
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
