//! Decides whether typed text is a name, a chance or a roll, for a wait and for the command line.

use std::collections::HashMap;

use super::known::Known;
use crate::base::budget::Budget;
use crate::base::chance;
use crate::diagnostic::{Fault, quoted};
use crate::dice::table::{Analysis, nearest};
use crate::model::directory::{Directory, Reference};
use crate::model::entry::{Entry, Table};

/// Looking at one row, one outcome or one name, in units of work.
const LOOK_WORK: u64 = 100;

/// What text stands for.
pub enum Meaning {
    /// Something in the config.
    Named(Reference),
    /// A chance such as `25%`, `1/200` or `1 in 200`.
    Chance(f64),
    /// A roll.
    Roll(Box<Analysis>),
}

/// A config's tables, for reading what is asked about them.
pub struct Lookup<'c> {
    pub(super) directory: &'c Directory,
    entries: HashMap<&'c str, &'c Entry>,
    /// The doubts so far, if they are kept. If not, the first is a refusal.
    pub(crate) doubts: Option<Vec<Fault>>,
    pub(crate) budget: Budget,
    pub(super) known: Known,
}

impl<'c> Lookup<'c> {
    /// `entries` may be empty if `directory` finds none of the texts that will be read.
    #[must_use]
    pub fn new(directory: &'c Directory, entries: &'c [Entry]) -> Self {
        let entries = entries.iter().map(|entry| (&*entry.name, entry)).collect();
        Self { directory, entries, doubts: None, budget: Budget::full(), known: Known::default() }
    }

    /// With `@` in front, text is a name. Only if `takes_waits` can a wait's name rival a roll.
    pub fn meaning(&mut self, text: &str, takes_waits: bool) -> Result<Meaning, Fault> {
        let text = text.trim();
        if is_chance(text) {
            if matches!(self.directory.find(text), Ok(Some(_))) {
                return Err(Fault::new(
                    format!("{} is both a chance and a name in the config", quoted(text)),
                    format!("write \"@{text}\" for the name, or spell the chance another way"),
                ));
            }
            let chance = chance::exact(text)?;
            return Ok(Meaning::Chance(nearest(&chance.numerator, &chance.denominator)));
        }
        if text.starts_with('@') {
            return self.named(text).map(Meaning::Named);
        }
        match (Analysis::literal(text, &mut self.budget), self.directory.find(text)) {
            (Ok(roll), Ok(Some(named)))
                if takes_waits || !self.directory.listing(&named).is_wait() =>
            {
                let is_same =
                    matches!(self.table(&named), Ok(Table::Dice(same)) if same.table == roll.table);
                // A roll that would be refused is no rival.
                if !is_same && roll.doubts.is_empty() {
                    self.doubt(Fault::new(
                        format!(
                            "{} is both a roll and a name in the config, with other odds",
                            quoted(text)
                        ),
                        format!("write \"({text})\" for the roll, or \"@{text}\" for the name"),
                    ))?;
                }
                Ok(Meaning::Named(named))
            }
            (Ok(mut roll), _) => {
                std::mem::take(&mut roll.doubts)
                    .into_iter()
                    .try_for_each(|doubt| self.doubt(doubt))?;
                Ok(Meaning::Roll(Box::new(roll)))
            }
            (Err(refusal), Ok(None)) if !self.is_like_a_name(text) => Err(refusal),
            (Err(_), _) => self.named(text).map(Meaning::Named),
        }
    }

    /// Whether text that is no roll was likelier meant as a name.
    fn is_like_a_name(&self, text: &str) -> bool {
        // No die starts with three letters, though a function does.
        let is_wordy = text.chars().take_while(|c| c.is_alphabetic()).count() >= 3;
        let is_a_call = text.contains(['(', '[', '=']);
        (is_wordy && (!is_a_call || self.directory.near_miss(text).is_some()))
            || self.directory.lookalike(text).is_some()
    }

    pub(super) fn named(&mut self, typed: &str) -> Result<Reference, Fault> {
        if let Some(named) = self.directory.find(typed)? {
            return Ok(named);
        }
        if let Some((named, doubt)) = self.directory.lookalike(typed) {
            return self.doubt(doubt).map(|()| named);
        }
        self.pay(10 * self.directory.len())?;
        let near = self.directory.did_you_mean(typed);
        Err(Fault::new(
            format!("{} is an unknown table", quoted(typed)),
            format!(
                "{near}write a table's name, a chance such as \"1/512\", or a roll such as \"2d6\""
            ),
        ))
    }

    pub(super) fn table(&self, named: &Reference) -> Result<&'c Table, Fault> {
        self.directory.check_one_table(named)?;
        Ok(&self.entries[&*named.name].tables[named.index.unwrap_or(0)])
    }

    pub(super) fn doubt(&mut self, doubt: Fault) -> Result<(), Fault> {
        let Some(doubts) = &mut self.doubts else { return Err(doubt) };
        doubts.push(doubt);
        Ok(())
    }

    pub(super) fn pay(&mut self, rows: usize) -> Result<(), Fault> {
        self.budget.spend(LOOK_WORK * rows as u64).map_err(|refusal| refusal.of_table())
    }
}

/// Whether it is one number with a point or a % sign, or two with `/` or `in` between them.
fn is_chance(text: &str) -> bool {
    let is_numeric = |text: &str| {
        let digits = text.trim().trim_start_matches(['-', '−', '–']).trim_end_matches(['%', '％']);
        digits.contains(|c: char| c.is_ascii_digit())
            && !digits.contains("..")
            && digits.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ".,".contains(c))
    };
    match text.to_ascii_lowercase().replace("in", "/").split_once('/') {
        Some((part, all)) => is_numeric(part) && is_numeric(all),
        None => is_numeric(text) && text.contains(['.', ',', '%', '％']),
    }
}
