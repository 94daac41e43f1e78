//! Reads a `tables.toml` into the model.

mod as_written;
mod by_level;
mod chances;
mod dice;
mod document;
mod groups;
mod names;
mod output;
mod page;
mod reader;
mod remarks;
mod rolls;
mod sections;
mod syntax;
mod waits;

use document::in_order;
pub use output::OUTPUT_KEYS;
use reader::Reader;
use toml::de::DeTable;

use crate::base::limits::{CONFIG_SIZE, MAX_CONFIG_BYTES, past_the_limit};
use crate::diagnostic::{Error, Remark, error_in_file};
use crate::model::Config;

/// Reads and solves a config. Messages call it `file`.
pub fn read(text: &str, file: &str) -> Result<Config, Error> {
    let too_large = |limit| {
        error_in_file(file, vec![Remark { line: 1, offset: 0, fault: past_the_limit(limit) }])
    };
    if text.len() > MAX_CONFIG_BYTES {
        return Err(too_large(CONFIG_SIZE));
    }
    let (root, errors) = DeTable::parse_recoverable(text);
    let root = root.into_inner();
    if sections::has_too_many_tables(&root) {
        return Err(too_large("10,000 tables"));
    }
    if sections::has_too_many_rows(&root) {
        return Err(too_large("200,000 rows of drop lists"));
    }
    let is_on = |key: &str| root.get(key).and_then(|value| value.get_ref().as_bool()) == Some(true);
    let mut reader = Reader::new(text, is_on("standard"), is_on("by_name"));
    for error in errors {
        reader.syntax_error(&error);
    }
    for (key, value) in in_order(&root) {
        reader.top_level(key, value);
    }
    reader.groups(&root);
    reader.waits(&root);
    reader.page(&root);
    reader.as_written(&root);
    reader.finish(file)
}
