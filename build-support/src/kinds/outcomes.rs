//! What loot and drop lists can give.

/// The enum that a group of loot tables and drop lists shares.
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
    /// As it was written: any text with no control character, which each output must escape.
    pub name: String,
    /// Its name in Rust.
    pub variant: String,
}

impl Outcomes {
    /// The doc comment of each, in every language.
    pub const ABOUT: &str = "The outcomes of some loot tables.";
}
