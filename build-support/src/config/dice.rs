//! The entries of `[dice]`.

use super::by_level::levels;
use super::document::{Key, Value, not_text};
use super::reader::{Read, Reader};
use crate::base::chance;
use crate::diagnostic::{Fault, quoted};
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
        let ahead = self.ahead;
        let solve = |budget: &mut _| ahead.solve(text, budget).map_err(|fault| fault.at(offset));
        let roll = self.solve(offset, solve, |roll| roll.table.pmf().len())?;
        for warning in &roll.warnings {
            self.remarks.warn(offset, warning.clone());
        }
        Ok(Table::Dice(roll))
    }

    pub(super) fn by_level(&mut self, key: &Key<'_>, value: &Value<'_>) {
        let (mut entry, _) = self.declare(key, value);
        let Some(levels) = self.checked(key, levels(value)) else { return };
        let offset = value.get_ref().get("roll").unwrap_or(value).span().start;
        let ahead = self.ahead;
        // A fault at one level is mostly a fault at many, so this stops at the first.
        let rolls = levels.values.iter().map(|&level| {
            let solve = |budget: &mut _| {
                let solved = levels.solve(level, |roll| ahead.solve(roll, budget));
                solved.map_err(|fault| fault.at(offset))
            };
            self.solve(offset, solve, |roll| roll.table.pmf().len())
        });
        let rolls = rolls.collect();
        let rolls: Vec<_> = self.checked(key, rolls).unwrap_or_default();
        for warning in levels.warnings(&rolls.iter().collect::<Vec<_>>()) {
            self.remarks.warn(offset, warning);
        }
        entry.tables = rolls.into_iter().map(Table::Dice).collect();
        (entry.is_list, entry.levels) = (true, Some(levels));
        self.entries.push(entry);
    }
}
