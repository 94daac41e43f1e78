//! What is wrong with one value that a person typed.

use std::fmt;

/// A cause, then a suggestion. A warning has the same two parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    cause: String,
    help: String,
}

impl Fault {
    /// Both start in lower case, and end with no full stop.
    pub fn new(cause: impl Into<String>, help: impl Into<String>) -> Self {
        Self { cause: cause.into(), help: help.into() }
    }

    /// Puts `context`, such as "at level 3", before the cause.
    #[must_use]
    pub fn within(self, context: impl fmt::Display) -> Self {
        Self { cause: format!("{context}, {}", self.cause), ..self }
    }

    /// The first line of the cause.
    #[must_use]
    pub fn cause(&self) -> &str {
        self.cause.lines().next().unwrap_or_default()
    }

    /// The cause and the help.
    pub(crate) fn parts(&self) -> (&str, &str) {
        (&self.cause, &self.help)
    }

    /// This alone, as the fault of the value at `offset`.
    #[must_use]
    pub fn at(self, offset: usize) -> Faults {
        Faults(vec![Located { offset, value: self }])
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nhelp: {}", self.cause, self.help)
    }
}

impl std::error::Error for Fault {}

/// A value, and where it was written.
#[derive(Clone, Copy, Debug)]
pub struct Located<T> {
    /// A byte of the config, or the number of a macro's token.
    pub offset: usize,
    /// What is there.
    pub value: T,
}

impl<T> Located<T> {
    /// Another value in the same position.
    pub fn with<U>(&self, value: U) -> Located<U> {
        Located { offset: self.offset, value }
    }
}

/// All that is wrong with a table, so that one run reports all of it.
///
/// As an error it may be empty: the table was skipped because of a fault that is already reported.
#[derive(Debug, Default)]
pub struct Faults(Vec<Located<Fault>>);

impl Faults {
    /// Adds the fault of the value at `offset`.
    pub fn add(&mut self, offset: usize, fault: Fault) {
        self.0.push(Located { offset, value: fault });
    }

    /// Gives the value, or adds its fault.
    pub fn check<T>(&mut self, offset: usize, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.add(offset, fault)).ok()
    }

    /// Gives what `read` makes of a value, or adds its fault.
    pub fn read<T, U>(
        &mut self,
        written: &Located<T>,
        read: impl FnOnce(&T) -> Result<U, Fault>,
    ) -> Option<Located<U>> {
        self.check(written.offset, read(&written.value)).map(|value| written.with(value))
    }

    /// Adds all of `more`.
    pub fn append(&mut self, more: Self) {
        self.0.extend(more.0);
    }

    /// Changes each, where it is.
    #[must_use]
    pub fn map(self, change: impl Fn(Fault) -> Fault) -> Self {
        let each = |Located { offset, value }| Located { offset, value: change(value) };
        Self(self.0.into_iter().map(each).collect())
    }

    /// An error, if there is any fault.
    pub fn into_result(self) -> Result<(), Self> {
        if self.0.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl IntoIterator for Faults {
    type Item = Located<Fault>;
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
