//! Loot tables that are accepted, but that are seldom what was meant.

use std::collections::HashMap;

use num_integer::Integer;
use toml::de::DeTable;

use crate::base::names::constant_name;
use crate::base::ratio::Ratio;
use crate::config::document::{Key, in_order, literal};
use crate::diagnostic::{Fault, Located, listed, quoted};
use crate::dice::table::nearest;

/// What other games' loot tables call the number of picks, or of items. In lower case, they are seldom items.
const COUNTS: [&str; 5] = ["rolls", "bonus_rolls", "picks", "quantity", "qty"];
/// What they call the parts of one row.
const FIELDS: [&str; 7] = ["weight", "chance", "probability", "min", "max", "count", "amount"];

/// A table of a group, as it was written.
pub(super) struct Written<'v, 't> {
    pub key: &'v Key<'t>,
    pub rows: &'v DeTable<'t>,
}

/// The warnings of a group's `tables`, which are by label. `text` is the config's.
pub(super) fn of_group(tables: &HashMap<&str, Written<'_, '_>>, text: &str) -> Vec<Located<Fault>> {
    let mut warnings = Vec::new();
    for table in tables.values() {
        let whole = table.dotted_name(text).or_else(|| table.fields_of_a_row());
        let whole = whole.or_else(|| table.chances_as_weights());
        let rows = table.rows.keys().filter_map(|key| {
            let name = key.get_ref().trim();
            let fault = count_as_outcome(name).or_else(|| table_as_outcome(name, tables))?;
            Some((key, fault))
        });
        for (key, fault) in whole.map(|fault| (table.key, fault)).into_iter().chain(rows) {
            let value = fault.within(format!("in {}", quoted(table.key.get_ref())));
            warnings.push(Located { offset: key.span().start, value });
        }
    }
    warnings.sort_by_key(|warning| warning.offset);
    warnings
}

impl Written<'_, '_> {
    /// `potion.small = 3`
    fn dotted_name(&self, text: &str) -> Option<Fault> {
        let (only, _) = self.rows.iter().next().filter(|_| self.rows.len() == 1)?;
        let between = text.get(self.key.span().end..only.span().start)?;
        let (table, outcome) = (self.key.get_ref().trim(), only.get_ref().trim());
        let follows_a_dot =
            text.get(..self.key.span().start)?.trim_end_matches([' ', '\t']).ends_with('.');
        (between.trim() == "." && !follows_a_dot && !outcome.starts_with('@')).then(|| {
            Fault::new(
                format!("the dot makes a table, whose only outcome is {}", quoted(outcome)),
                format!(
                    "for one name, write {}. For a table, put its outcome in braces",
                    quoted(&format!("\"{table}.{outcome}\""))
                ),
            )
        })
    }

    /// `pelt = { weight = 3, min = 1, max = 4 }`
    fn fields_of_a_row(&self) -> Option<Fault> {
        let names: Vec<&str> =
            in_order(self.rows).into_iter().map(|(key, _)| key.get_ref().trim()).collect();
        let fields: Vec<&str> =
            names.iter().copied().filter(|name| FIELDS.contains(name)).collect();
        let is_row = fields.len() == names.len() || fields.len() >= 3;
        (is_row && !fields.is_empty()).then(|| {
            Fault::new(
                format!("each key is an outcome, so this rolls {}", listed(fields)),
                "an item with a quantity is a row of a drop list, under `[drops]`: `{ item = \"pelt\", weight = 3, count = \"1..4\" }`. If these are items, give them capital letters",
            )
        })
    }

    /// `{ whip = 0.002, gold = 0.45 }`
    fn chances_as_weights(&self) -> Option<Fault> {
        let rows = in_order(self.rows);
        let mut sum = Ratio::new(0_u8, 1_u8);
        for (_, value) in &rows {
            sum = plus(&sum, &literal(value).value.number()?);
            if sum.compare(&Ratio::one()).is_ge() {
                return None;
            }
        }
        let (key, weight, written) = rows.iter().find_map(|(key, value)| {
            let written = literal(value).value;
            Some((key, written.number().filter(|weight| !weight.is_zero())?, written))
        })?;
        let percent =
            |share: &Ratio| significant(100.0 * nearest(&share.numerator, &share.denominator));
        Some(Fault::new(
            format!(
                "these numbers are weights, which add up to {}, so {} at {written} is {}%",
                significant(nearest(&sum.numerator, &sum.denominator)),
                quoted(key.get_ref()),
                percent(&weight.divided(&sum)?)
            ),
            format!(
                "for chances, write them as in \"{}%\", and add nothing = \"rest\". For weights, scale them up to whole numbers",
                percent(&weight)
            ),
        ))
    }
}

/// Over the least common denominator, which for decimals stays short.
fn plus(a: &Ratio, b: &Ratio) -> Ratio {
    let common = a.denominator.lcm(&b.denominator);
    let [a, b] = [a, b].map(|ratio| &common / &ratio.denominator * &ratio.numerator);
    Ratio::new(a + b, common)
}

/// To five digits, and with no exponent.
pub(super) fn significant(number: f64) -> f64 {
    format!("{number:.4e}").parse().unwrap_or(number)
}

/// `rolls = 3`
fn count_as_outcome(name: &str) -> Option<Fault> {
    COUNTS.contains(&name).then(|| {
        Fault::new(
            format!("`{name}` is an outcome, since a loot table picks just once"),
            "to pick several times, write a drop list under `[drops]`, with a row such as `{ item = \"@table\", count = 3 }`. If it is an item, give it a capital letter",
        )
    })
}

/// `gems = 1`, beside a table `gems`. A table may be named after an outcome that it gives.
fn table_as_outcome(name: &str, tables: &HashMap<&str, Written<'_, '_>>) -> Option<Fault> {
    let other = tables.get(&*constant_name(name))?;
    (!other.rows.contains_key(name)).then(|| missing_at_sign(name))
}

pub(super) fn missing_at_sign(name: &str) -> Fault {
    Fault::new(
        format!("{} is an outcome, though a table of this group has that name too", quoted(name)),
        format!(
            "write {} to roll the table, or else rename one of them",
            quoted(&format!("\"@{name}\""))
        ),
    )
}
