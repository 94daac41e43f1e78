//! The line under an output's header that says which config wrote it.
//!
//! It holds the path from the output to the config, so it does not depend on where a checkout is
//! or where `gen` is run. Each name in the path is hashed, since an output may be published.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use prd_tables_build::__tool::OUTPUT_KEYS;
use sha2::{Digest, Sha256};
use toml_edit::DocumentMut;

use super::{config, paths};

/// What comes before the path. Stored outputs have it, so it never changes.
const TAG: &str = "config-id:";

/// Adds the line to `text`, which starts with `header`. Both paths are resolved.
pub fn add(text: &mut String, header: &str, folder: &Path, config: &Path) {
    let shared = folder.iter().zip(config).take_while(|(one, other)| one == other).count();
    let up = folder.iter().skip(shared).map(|_| "..".to_owned());
    let id = up.chain(config.iter().skip(shared).map(hashed)).collect::<Vec<_>>().join("/");
    let line = match header.chars().next() {
        Some('{') => format!("  \"origin\": \"{TAG}{id}\","),
        Some('<') => format!("<!-- {TAG}{id} -->"),
        _ => format!("// {TAG}{id}"),
    };
    text.insert_str(header.len(), &format!("\n{line}"));
}

/// The lines that the text had before `add`.
pub fn other_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut added = line(text);
    text.split_inclusive('\n').filter(move |line| added.take_if(|added| added == line).is_none())
}

/// The config that wrote `text` to `output`, if it is still there and still asks for that file.
pub fn owner(text: &str, output: &Path) -> Option<PathBuf> {
    let id = line(text)?.split_once(TAG)?.1.split(['"', ' ', '\n']).next()?;
    let config =
        id.split('/').try_fold(output.parent()?.to_owned(), |folder, part| match part {
            ".." => folder.parent().map(Path::to_owned),
            _ => {
                let mut files = fs::read_dir(folder).ok()?.flatten();
                files.find(|file| hashed(&file.file_name()) == part).map(|file| file.path())
            }
        })?;
    // A config that someone is halfway through editing keeps its files.
    (config.is_file() && asks_for(&config, output).unwrap_or(true)).then_some(config)
}

/// Reads only `[output]`, since solving the config could be slow, or could fail.
fn asks_for(config: &Path, output: &Path) -> Option<bool> {
    let document: DocumentMut = config::text(config).ok()?.parse().ok()?;
    let typed = OUTPUT_KEYS.iter().filter_map(|key| document.get("output")?.get(key)?.as_str());
    let mut asked =
        typed.map(|path| config.with_file_name("").join(path.trim().replace('\\', "/")));
    Some(asked.any(|path| paths::resolve(&path).is_ok_and(|path| path == output)))
}

fn line(text: &str) -> Option<&str> {
    // No header is longer than two lines.
    text.split_inclusive('\n').take(3).find(|line| line.contains(TAG))
}

fn hashed(name: &OsStr) -> String {
    let digest = Sha256::digest(name.to_string_lossy().as_bytes());
    format!("{:08x}", u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]]))
}
