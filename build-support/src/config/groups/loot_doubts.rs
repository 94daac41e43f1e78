//! Loot tables that have a second reading.

use toml::de::DeTable;

use super::members::Member;
use super::vocabulary::Vocabulary;
use crate::config::document::{Key, in_order};
use crate::config::reader::Reader;
use crate::diagnostic::{Fault, listed, quoted};
use crate::kinds::drops::Source;

/// What other games' loot tables call the number of picks, or of items. In lower case, they are seldom items.
const COUNTS: [&str; 5] = ["rolls", "bonus_rolls", "picks", "quantity", "qty"];
/// What they call the parts of one row.
const FIELDS: [&str; 7] = ["weight", "chance", "probability", "min", "max", "count", "amount"];

impl Reader<'_> {
    /// `tables` are its group's.
    pub(super) fn doubt_loot(
        &mut self,
        table: &Member<'_, '_>,
        tables: &[Member<'_, '_>],
        vocabulary: &Vocabulary<'_>,
    ) {
        let Some(rows) = table.value.get_ref().as_table() else { return };
        if let Some(fault) =
            dotted_name(table.key, rows, self.text).or_else(|| fields_of_a_row(rows))
        {
            self.doubt(table.key.span().start, fault);
        }
        for (key, _) in in_order(rows) {
            let name = key.get_ref().trim();
            // A table may be named after an outcome that it gives.
            let lacks_its_sign = matches!(vocabulary.namesake(name),
                Some(Source::Loot(index)) if tables[index].value.get_ref().get(name).is_none());
            if COUNTS.contains(&name) {
                self.doubt(key.span().start, count_as_outcome(name));
            } else if lacks_its_sign {
                self.doubt(key.span().start, missing_at_sign(name));
            }
        }
    }
}

/// `potion.small = 3`
fn dotted_name(key: &Key<'_>, rows: &DeTable<'_>, text: &str) -> Option<Fault> {
    let (only, _) = rows.iter().next().filter(|_| rows.len() == 1)?;
    let between = text.get(key.span().end..only.span().start)?;
    let (table, outcome) = (key.get_ref().trim(), only.get_ref().trim());
    let follows_a_dot = text.get(..key.span().start)?.trim_end_matches([' ', '\t']).ends_with('.');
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
fn fields_of_a_row(rows: &DeTable<'_>) -> Option<Fault> {
    let names = in_order(rows).into_iter().map(|(key, _)| key.get_ref().trim());
    let fields: Vec<&str> = names.filter(|name| FIELDS.contains(name)).collect();
    let is_row = fields.len() == rows.len() || fields.len() >= 3;
    (is_row && !fields.is_empty()).then(|| {
        Fault::new(
            format!("each key is an outcome, so this rolls {}", listed(fields)),
            "an item with a quantity is a row of a drop list, under `[drops]`: `{ item = \"pelt\", weight = 3, count = \"1..4\" }`. If these are items, give them capital letters",
        )
    })
}

/// `rolls = 3`
fn count_as_outcome(name: &str) -> Fault {
    Fault::new(
        format!("`{name}` is an outcome, since a loot table picks just once"),
        "to pick several times, write a drop list under `[drops]`, with a row such as `{ item = \"@table\", count = 3 }`. If it is an item, give it a capital letter",
    )
}

/// `gems = 1`, beside a table `gems`.
pub(super) fn missing_at_sign(name: &str) -> Fault {
    Fault::new(
        format!("{} is an outcome, though a table of this group has that name too", quoted(name)),
        format!(
            "write {} to roll the table, or else rename one of them",
            quoted(&format!("\"@{name}\""))
        ),
    )
}
