//! The commands. Each turns its arguments into text.

pub mod args;
pub mod diff;
mod finder;
pub mod generate;
pub mod import;
mod player;
pub mod roll;
pub mod show;
mod subject;
pub mod wait;

/// What a command has to say. It is printed only once the work is done, so a closed pipe cannot
/// stop that halfway or change the exit status.
pub struct Printout {
    pub text: String,
    /// Stale files, a broken promise, or different odds.
    pub differs: bool,
}

impl From<String> for Printout {
    fn from(text: String) -> Self {
        Self { text, differs: false }
    }
}
