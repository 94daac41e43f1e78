//! What a config says of the odds page. None of it reaches code or the digest.

use std::collections::HashMap;

use super::directory::Reference;

/// `title` and `publish` in `[output]`, and `[labels]`. No text here has a control character.
#[derive(Clone, Debug, Default)]
pub struct Page {
    /// Its heading.
    pub title: Option<String>,
    /// In order, with no table twice. `None` publishes everything.
    pub publish: Option<Vec<Reference>>,
    /// Those of tables and waits.
    pub labels: HashMap<Reference, String>,
    /// By the outcome's name as it was written, in any group.
    pub outcome_labels: HashMap<String, String>,
}
