//! Sentences whose names are left open, since the page may not use them all.

use prd_tables_build::__tool::{DropGroup, Gives, Row};

use crate::render::{Text, listed_of};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Word<'t> {
    Ours(String),
    Item(&'t str),
    /// By its label.
    Table(&'t str),
    /// An aside on which counter it is. That is not for players.
    Counter(&'t str),
    /// Phrases, how many more are only counted, and what goes before the last, such as " or ".
    List(Vec<Vec<Word<'t>>>, usize, &'static str),
}

impl From<&str> for Word<'_> {
    fn from(words: &str) -> Self {
        Self::Ours(words.to_owned())
    }
}

impl<'t> Word<'t> {
    pub(super) fn given(group: &'t DropGroup, row: &Row) -> Self {
        match row.gives {
            Gives::Nothing => "no item".into(),
            Gives::Item(variant) => Self::Item(&group.outcomes.variants[variant].name),
            Gives::List(index) | Gives::Distinct(index) => Self::Table(&group.lists[index].name),
        }
    }

    /// With the config's own names.
    pub fn text(&self) -> Text {
        spelled(std::slice::from_ref(self), &Self::as_written)
    }

    pub fn as_written(&self) -> Text {
        match *self {
            Self::Item(name) | Self::Table(name) => Text::written(name),
            Self::Counter(name) => Text::from(" Its counter is ") + Text::written(name) + ".",
            Self::Ours(_) | Self::List(..) => self.text(),
        }
    }
}

/// `name` spells each item, table and counter.
pub fn spelled<'t>(words: &[Word<'t>], name: &dyn Fn(&Word<'t>) -> Text) -> Text {
    words.iter().fold(Text::default(), |text, word| match word {
        Word::Ours(words) => text + words.as_str(),
        Word::List(phrases, more, conjunction) => {
            // Two names that are withheld read alike.
            let mut seen = std::collections::HashSet::new();
            let mut each: Vec<Text> = phrases.iter().map(|it| spelled(it, name)).collect();
            each.retain(|phrase| seen.insert(phrase.to_string()));
            let all = each.len() + more;
            text + listed_of(each.into_iter(), all, conjunction)
        }
        named => text + name(named),
    })
}
