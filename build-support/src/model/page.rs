//! What a config says of the odds page. None of it reaches code or the digest.

use std::collections::HashMap;

/// `title` and `publish` in `[output]`, and `[labels]`. No text here has a control character.
#[derive(Clone, Debug, Default)]
pub struct Page {
    /// Its heading.
    pub title: Option<String>,
    /// In order, with no table twice. `None` publishes everything.
    pub publish: Option<Vec<Subject>>,
    /// Those of tables and waits.
    pub labels: HashMap<Subject, String>,
    /// By the outcome's name as it was written, in any group.
    pub outcome_labels: HashMap<String, String>,
}

/// An entry, one table of an array, or a wait.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Subject {
    /// As a constant is spelled.
    pub name: String,
    /// Which table of an array, unless it is the whole.
    pub index: Option<usize>,
}
