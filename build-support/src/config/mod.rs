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
mod size;
mod survey;
mod syntax;
mod waits;

use document::in_order;
pub use output::OUTPUT_KEYS;
use reader::Reader;
use toml::de::DeTable;

use crate::diagnostic::{Error, Remark, error_in_file};
use crate::model::{Config, Directory};

/// Reads and solves a config. Messages call it `file`.
pub fn read(text: &str, file: &str) -> Result<Config, Error> {
    let too_large = |fault| error_in_file(file, vec![Remark { line: 1, offset: 0, fault }]);
    size::check(text).map_err(too_large)?;
    let (root, errors) = DeTable::parse_recoverable(text);
    let root = root.into_inner();
    let directory = survey::directory(&root).map_err(too_large)?;
    let [standard, by_name] = sections::SWITCHES.map(|key| document::is_on(&root, key));
    let mut reader = Reader::new(text, &directory, standard, by_name);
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

/// A config's names, even if it has faults, with nothing solved. `None` if it is past a limit.
#[must_use]
pub fn directory(text: &str) -> Option<Directory> {
    size::check(text).ok()?;
    survey::directory(DeTable::parse_recoverable(text).0.get_ref()).ok()
}
