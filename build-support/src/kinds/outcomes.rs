//! What loot can give.

/// The enum that a group of loot tables shares.
#[derive(Clone, Debug)]
pub struct Outcomes {
    /// Its name in Rust.
    pub name: String,
    /// Where the config names it.
    pub line: usize,
    /// In order of first mention.
    pub variants: Vec<Outcome>,
}

/// One variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// As it was written: an ASCII letter, then letters, digits, spaces, `_`, `-` and `'`.
    pub name: String,
    /// Its name in Rust.
    pub variant: String,
}

impl Outcomes {
    /// The doc comment of each, in every language.
    pub const ABOUT: &str = "The outcomes of some loot tables.";
}

impl Outcome {
    /// Its name as a string literal, in every language. No name needs an escape.
    #[must_use]
    pub fn literal(&self) -> String {
        format!("\"{}\"", self.name)
    }
}
