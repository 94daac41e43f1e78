//! What a config says of the odds page. None of it reaches code or the digest.

use std::collections::{BTreeMap, HashMap};

use super::directory::Reference;

/// `title`, `note` and `publish` in `[output]`, `[labels]` and `[notes]`. No text here has a control character.
#[derive(Clone, Debug, Default)]
pub struct Page {
    /// Its heading.
    pub title: Option<String>,
    /// The paragraphs under its heading.
    pub note: Vec<String>,
    /// In order, with no table twice. `None` publishes everything.
    pub publish: Option<Vec<Reference>>,
    /// Those of tables and waits.
    pub labels: HashMap<Reference, String>,
    /// By the outcome's name as it was written, in any group.
    pub outcome_labels: HashMap<String, String>,
    /// By a group's name in Rust, the labels for its outcomes alone. They win over those above.
    pub group_labels: HashMap<String, HashMap<String, String>>,
    /// Paragraphs, by the name of a table or a wait, and then by the index or the level, if any.
    pub notes: HashMap<String, BTreeMap<Option<usize>, Vec<String>>>,
}
