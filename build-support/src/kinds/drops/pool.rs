//! The table of a `distinct` or `no_repeats` row, made flat.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use super::bands::{Pick, WrittenList};
use super::list::Count;
use super::written::{Source, WrittenRow};
use crate::base::budget::Budget;
use crate::diagnostic::{Fault, Faults, Located, quoted};
use crate::kinds::loot::{self, LootTable, Part, Shares};
use crate::kinds::outcomes::Outcomes;

/// A group's tables and lists. One with a fault is missing.
#[derive(Clone, Copy, Default)]
pub(crate) struct WrittenTables<'g> {
    pub loot: &'g [Option<LootTable>],
    /// The label of each of those.
    pub loot_names: &'g [String],
    pub lists: &'g [Option<WrittenList>],
}

/// What a row does with the table that it names.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    Roll,
    Distinct,
    NoRepeats,
}

/// A list as one pick among outcomes.
pub(super) struct Pool {
    pub table: LootTable,
    /// For each variant, its count and whether it is lucky.
    pub traits: HashMap<usize, (Count, bool)>,
}

/// Flattens each band of a tier at most once.
pub(super) struct Pools<'g> {
    outcomes: Arc<Outcomes>,
    tables: WrittenTables<'g>,
    /// By the list, and the first level of the band.
    tiers: HashMap<(usize, u32), Option<Rc<Pool>>>,
}

impl Purpose {
    pub fn of(row: &WrittenRow) -> Self {
        match (row.is_distinct, row.no_repeats) {
            (true, _) => Self::Distinct,
            (_, true) => Self::NoRepeats,
            _ => Self::Roll,
        }
    }

    pub fn refuse(self, problem: &str, help: &str) -> Faults {
        let key = if self == Self::NoRepeats { "no_repeats" } else { "distinct" };
        Fault::new(format!("`{key}` cannot pick from this list, which {problem}"), help).at(0)
    }
}

impl<'g> Pools<'g> {
    pub fn new(outcomes: Arc<Outcomes>, tables: WrittenTables<'g>) -> Self {
        Self { outcomes, tables, tiers: HashMap::new() }
    }

    /// The first level of each run in which neither the list nor a tier of it changes.
    pub fn firsts(&self, list: &WrittenList) -> BTreeSet<u32> {
        let passed = list.rows.iter().filter(|row| row.fixed_level.is_none());
        let tiers: BTreeSet<usize> =
            passed.filter_map(WrittenRow::nested).map(|tier| tier.value).collect();
        let lists = tiers.into_iter().flat_map(|tier| &self.tables.lists[tier]).chain([list]);
        lists.flat_map(|list| &list.bands).map(|band| band.first).collect()
    }

    /// The list at `level`, or `None` if it has no outcome there. A fault belongs to the row that
    /// asks, so its offset means nothing.
    pub fn of(
        &mut self,
        list: &WrittenList,
        level: u32,
        purpose: Purpose,
        budget: &mut Budget,
    ) -> Result<Option<Pool>, Faults> {
        let band = list.band_at(level);
        let rows: Vec<&WrittenRow> = band.rows.iter().map(|&row| &list.rows[row]).collect();
        if list.keeps_level || rows.iter().any(|row| row.remembers(row.odds_at(level))) {
            let help = "keep curves, `once`, `no_repeats`, `resets` and `moves` out of it, and out of its tiers";
            return Err(purpose.refuse("remembers the player", help));
        }
        if !rows.iter().all(|row| row.is_weighted()) {
            return Err(
                purpose.refuse("has a row with no `weight`", "move that row to a list of its own")
            );
        }
        let Pick::Shares(shares) = &band.pick else { return Ok(None) };
        let tiers = rows.iter().map(|row| self.tier(row, level, purpose, budget));
        let tiers: Vec<Option<Rc<Pool>>> = tiers.collect::<Result<_, _>>()?;
        let (mut traits, mut parts, mut weights) = (HashMap::new(), Vec::new(), Vec::new());
        for ((row, tier), weight) in rows.iter().zip(&tiers).zip(&shares.weights) {
            let part = match (row.source, tier) {
                (Some(Source::Outcome(variant)), _) => Part::Outcome(variant),
                (None, _) => {
                    let help =
                        "remove that row, and give this one a `chance` or a range as its `count`";
                    return Err(purpose.refuse("has a row of nothing", help));
                }
                _ if row.count_at(level) != Count::ONE => {
                    let help = "remove that row's `count`";
                    return Err(purpose.refuse("rolls a table more than once in one row", help));
                }
                (Some(Source::Loot(tier)), _) => {
                    Part::Table(self.tables.loot[tier].as_ref().ok_or_else(Faults::default)?)
                }
                (_, Some(tier)) => Part::Table(&tier.table),
                // A tier with no rows at this level has no outcome to pick, so the others share its weight.
                (_, None) => continue,
            };
            for &variant in part.variants() {
                let (count, is_lucky) = tier
                    .as_ref()
                    .map_or((row.count_at(level), false), |tier| tier.traits[&variant]);
                if traits.insert(variant, (count, is_lucky || row.is_lucky)).is_some() {
                    let name = quoted(&self.outcomes.variants[variant].name);
                    return Err(
                        purpose.refuse(&format!("has {name} in two rows"), "keep it in just one")
                    );
                }
            }
            parts.push(Located { offset: 0, value: part });
            weights.push(weight.clone());
        }
        let shares = Shares { denominator: weights.iter().sum(), weights };
        if shares.denominator.bits() == 0 {
            return Ok(None);
        }
        Ok(Some(Pool { table: loot::flatten(0, &parts, &shares, &self.outcomes, budget)?, traits }))
    }

    /// The list that a row of a pool rolls, if any. It must be flat.
    fn tier(
        &mut self,
        row: &WrittenRow,
        level: u32,
        purpose: Purpose,
        budget: &mut Budget,
    ) -> Result<Option<Rc<Pool>>, Faults> {
        let index = match row.source {
            Some(Source::Loot(_) | Source::List(_)) if purpose == Purpose::NoRepeats => {
                let help =
                    "copy that table's outcomes in, or put `no_repeats` on the row that rolls it";
                return Err(purpose.refuse("rolls another table", help));
            }
            Some(Source::List(index)) => index,
            _ => return Ok(None),
        };
        let tier = self.tables.lists[index].as_ref().ok_or_else(Faults::default)?;
        let band = tier.band_at(row.fixed_level.unwrap_or(level));
        if let Some(pool) = self.tiers.get(&(index, band.first)) {
            return Ok(pool.clone());
        }
        let is_flat =
            |row: &WrittenRow| row.is_weighted() && matches!(row.source, Some(Source::Outcome(_)));
        if !band.rows.iter().all(|&row| is_flat(&tier.rows[row])) {
            return Err(purpose.refuse(
                "rolls a list that is not flat",
                "give each row of that one a `weight` and an outcome, or copy its rows in",
            ));
        }
        let pool = self.of(tier, band.first, purpose, budget)?.map(Rc::new);
        self.tiers.insert((index, band.first), pool.clone());
        Ok(pool)
    }
}
