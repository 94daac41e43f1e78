//! The entries of `[dice]`.

use super::by_level::levels;
use super::document::{Key, Value, not_text};
use super::reader::{Read, Reader};
use crate::base::chance;
use crate::diagnostic::{Fault, Faults, quoted};
use crate::dice::table::{Analysis, doubts};
use crate::model::Table;

impl Reader<'_> {
    pub(super) fn roll(&mut self, value: &Value<'_>) -> Read {
        let offset = value.span().start;
        let Some(text) = value.get_ref().as_str() else {
            return Err(not_text(value.get_ref(), "roll", "2d6+3").at(offset));
        };
        // `1/200` is a roll here: a division.
        if !text.contains('/') && chance::exact(text).is_ok() {
            let cause = format!("{} is a chance, not a roll", quoted(text));
            return Err(Fault::new(cause, "move it to `[prd]` or `[chance]`").at(offset));
        }
        self.checked_roll(offset, text).map(Table::Dice)
    }

    /// Solves the roll that is written at `offset`, and reports its doubts.
    pub(super) fn checked_roll(&mut self, offset: usize, text: &str) -> Result<Analysis, Faults> {
        let mut roll = self.solve_roll(offset, text).map_err(|fault| located(fault, offset))?;
        roll.doubts = doubts(text, &roll.branches, &mut self.rolls.offers);
        for doubt in &roll.doubts {
            self.doubt(offset, doubt.clone());
        }
        Ok(roll)
    }

    pub(super) fn by_level(&mut self, key: &Key<'_>, value: &Value<'_>) {
        let (mut entry, _) = self.declare(key, value);
        let Some(levels) = self.checked(key, levels(value)) else { return };
        let offset = value.get_ref().get("roll").unwrap_or(value).span().start;
        // A fault at one level is mostly a fault at many, so this stops at the first.
        let rolls = levels.values.iter().map(|&level| {
            let solved =
                levels.at(level).map_err(Some).and_then(|roll| self.solve_roll(offset, &roll));
            solved
                .map_err(|fault| located(fault.map(|fault| levels.fault_at(level, fault)), offset))
        });
        let rolls = rolls.collect();
        let rolls: Vec<_> = self.checked(key, rolls).unwrap_or_default();
        for doubt in levels.doubts(&rolls, &mut self.rolls.offers) {
            self.doubt(offset, doubt);
        }
        entry.tables = rolls.into_iter().map(Table::Dice).collect();
        (entry.is_list, entry.levels) = (true, Some(levels));
        self.entries.push(entry);
    }

    /// Once solving has stopped, a roll is only parsed, and may have neither a table nor a fault.
    fn solve_roll(&mut self, offset: usize, roll: &str) -> Result<Analysis, Option<Fault>> {
        if self.has_stopped() {
            return Err(Analysis::check_syntax(roll).err());
        }
        let (solved, spent) = self.rolls.solve(roll);
        self.charge(offset, &spent, solved.as_ref().ok().map(|roll| roll.table.pmf().len()));
        solved.map_err(Some)
    }
}

fn located(fault: Option<Fault>, offset: usize) -> Faults {
    fault.map(|fault| fault.at(offset)).unwrap_or_default()
}
