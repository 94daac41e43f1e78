//! The command that a refusal offers, ready to paste.

use prd_tables_build::__tool::printable;

use crate::commands::args::ImportArgs;
use crate::files::paths;

/// On a line of its own.
pub fn command(args: &ImportArgs) -> String {
    let ImportArgs { sheet, group, config, column, ignore, table, out_of, check, all } = args;
    let mut words = vec![word(&paths::shown(sheet))];
    words.extend((group != "item").then(|| format!("--group {}", word(group))));
    words.extend(config.iter().map(|path| format!("--config {}", word(&paths::shown(path)))));
    words.extend(table.iter().map(|name| format!("--table {}", word(name))));
    words.extend(column.iter().map(|(key, name)| format!("--column {key}={}", word(name))));
    words.extend(ignore.iter().map(|name| format!("--ignore {}", word(name))));
    words.extend(out_of.map(|all| format!("--out-of {all}")));
    words.extend(check.then(|| "--check".to_owned()));
    words.extend(all.then(|| "--all".to_owned()));
    format!("\n  prd-tables import {}", words.join(" "))
}

/// Double quotes work in every shell, unless the text has a sign that is special inside them.
fn word(text: &str) -> String {
    let text = printable(text);
    if text.chars().all(|c| c.is_alphanumeric() || "_-./".contains(c)) {
        text
    } else if text.contains(['"', '$', '`', '!', '\\']) {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        format!("\"{text}\"")
    }
}
