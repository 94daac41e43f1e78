//! A sheet's file, as text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

/// More than a config may hold, since a sheet has notes and empty cells too.
const MAX_BYTES: u64 = 32 << 20;
const SAVE: &str = "help: in Excel, save it as \"CSV UTF-8\". In LibreOffice, save it as \"Text CSV\" \
    with the character set \"Unicode (UTF-8)\". In Google Sheets, download it as \"Comma-separated values\"";

pub fn text(path: &Path, name: &str) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "{name} is past the limit of 32 MiB\nhelp: remove the columns that are not imported, or split it into several"
    );
    let problem = match (std::str::from_utf8(&bytes), &bytes[..]) {
        (Ok(text), _) if !text.contains('\0') => return Ok(text.to_owned()),
        (_, [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..]) => {
            "is a workbook, such as .xlsx, .xls or .ods, and not CSV".to_owned()
        }
        (Ok(_), _) | (_, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) => {
            "is not UTF-8, but seems to be UTF-16, as Excel's \"Unicode Text\" is".to_owned()
        }
        (Err(error), _) => format!(
            "is not UTF-8 on line {}. It may be Windows-1252, as Excel's plain \"CSV\" is",
            bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count()
        ),
    };
    bail!("{name} {problem}\n{SAVE}")
}
