//! Finds and loads a `tables.toml`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use prd_tables_build::__tool::{CONFIG_SIZE, Config, MAX_CONFIG_BYTES, read_config};

use super::paths;

pub const NAME: &str = "tables.toml";

/// The nearest config, as a path from the current folder.
pub fn find() -> Result<PathBuf> {
    let here = std::env::current_dir().context("cannot read the current folder")?;
    let levels = here.ancestors().position(|folder| folder.join(NAME).is_file()).context(
        "there is no tables.toml in this folder or any above it\n\
         help: write one as in `prd-tables gen --help`, or name one with `--config`",
    )?;
    Ok(std::iter::repeat_n("..", levels).chain([NAME]).collect())
}

pub fn load(path: &Path) -> Result<Config> {
    Ok(read_config(&text(path)?, &paths::shown(path))?)
}

pub fn text(path: &Path) -> Result<String> {
    let name = paths::shown(path);
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_CONFIG_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(
        bytes.len() <= MAX_CONFIG_BYTES,
        "{name} is past the limit of {CONFIG_SIZE}\nhelp: split it into several"
    );
    String::from_utf8(bytes).ok().with_context(|| {
        format!("{name} is not UTF-8\nhelp: save it as UTF-8, which Windows PowerShell's `>` does not do")
    })
}
