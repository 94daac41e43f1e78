//! A sheet's file, as text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// More than a config may hold, since a sheet has notes and empty cells too.
const MAX_BYTES: u64 = 32 << 20;

pub fn text(path: &Path, name: &str) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "{name} is past the limit of 32 MiB\nhelp: remove the columns that are not imported, or split it into several"
    );
    String::from_utf8(bytes).ok().filter(|text| !text.contains('\0')).with_context(|| {
        format!(
            "{name} is not CSV in UTF-8\nhelp: in Excel, save it as \"CSV UTF-8\". In LibreOffice, save it as \
             \"Text CSV\" with the character set \"Unicode (UTF-8)\". In Google Sheets, download it as \
             \"Comma-separated values\""
        )
    })
}
