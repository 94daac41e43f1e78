//! Rolls each shape of odds, and counts the results in constant memory.

use std::collections::{BTreeMap, HashMap};

use indicatif::{ProgressBar, ProgressStyle};
use prd_tables::{__load, Chance, Prd, Quota, Seed};
use prd_tables_build::__tool::{
    Analysis, Band, Circumstances, DropList, Overall, PityTable, Table,
};
use serde_json::{Value as Json, json};

use crate::render::Value;
use crate::render::numbers::{brief, counted, decimal, percent};
use crate::view::outcomes::{self, NO_ITEM, Outcomes};
use crate::view::totals;
use crate::view::waits::{MAX_ROWS, Waits, longest_drought};

/// How often each result came up.
pub struct Tally {
    /// What a result is: a total, a wait or an outcome.
    pub heading: &'static str,
    /// Each result, with its count and its share in the long run.
    pub rows: Vec<(Value, u64, f64)>,
    /// For a list that remembers, each row's long run, and its count is of items.
    pub overall: Vec<Overall>,
    /// What the counts are shares of.
    pub all: u64,
    pub summary: String,
    pub json: Json,
}

pub struct Draws {
    pub seed: Seed,
    pub count: u64,
    pub for_people: bool,
}

impl Draws {
    /// Roll number i, from 0, takes `Seed::bits([low half of i, high half of i, 0, 0])`.
    fn for_each(&self, mut roll: impl FnMut(u64)) {
        const BATCH: u64 = 1 << 20;
        let style = ProgressStyle::with_template("{wide_bar} {percent}% {eta}");
        let progress = ProgressBar::new(self.count).with_style(style.expect("it is valid"));
        for start in (0..self.count).step_by(BATCH as usize) {
            let end = self.count.min(start + BATCH);
            (start..end).for_each(|i| roll(self.seed.bits([i as u32, (i >> 32) as u32, 0, 0])));
            progress.set_position(end);
        }
        progress.finish_and_clear();
    }

    pub fn totals(&self, Analysis { roll, table, condition, .. }: &Analysis) -> Tally {
        let (each, dice) = (totals::each(table), __load::dice(table));
        let mut counts = vec![0_u64; each.len()];
        self.for_each(|bits| {
            counts[(dice.roll(bits).abs_diff(dice.min()) / dice.stride()) as usize] += 1
        });
        let shown = if self.for_people { totals::folded(table) } else { each.clone() };
        let mut rows: Vec<_> = shown.iter().map(|it| (it.value(), 0, it.chance)).collect();
        let mut sum = 0;
        for (it, count) in each.iter().zip(counts) {
            let row = shown.partition_point(|shown| shown.total < it.total);
            rows[row.min(shown.len() - 1)].1 += count;
            sum += i128::from(it.total) * i128::from(count);
        }
        let mean = sum as f64 / self.count as f64;
        let summary = match *condition {
            Some(chance) => format!("holds {} observed, {} expected", brief(mean), brief(chance)),
            None => format!("mean {} observed, {} expected", decimal(mean), decimal(dice.mean())),
        };
        let json = json!({ "roll": roll, "observed_mean": mean, "expected_mean": dice.mean() });
        Tally { heading: "total", rows, overall: Vec::new(), all: self.count, summary, json }
    }

    pub fn waits(&self, waits: &Waits<'_>, table: Option<&Table>) -> Tally {
        let (mut bands, guarantee) = (waits.bands(MAX_ROWS), waits.schedule.guaranteed_by());
        if let Some(end) = bands.last().filter(|_| guarantee.is_none()) {
            let (first, share) = (end.last.saturating_add(1), 1.0 - end.within);
            bands.push(Band { first, last: u64::MAX, share, within: 1.0, ..*end });
        }
        let (mut counts, mut misses, mut longest) = (vec![0_u64; bands.len()], 0, 0);
        let mut attempt = attempts(waits, table);
        self.for_each(|bits| {
            if attempt(bits) {
                counts[bands.partition_point(|band| band.last <= misses)] += 1;
                misses = 0;
            } else {
                misses += 1;
                longest = misses.max(longest);
            }
        });
        let all: u64 = counts.iter().sum();
        let rate = all as f64 / self.count as f64;
        let result = |band: &Band| match band.last {
            u64::MAX => Value::Words(format!("{}+", band.first)),
            _ if self.for_people => Value::Words(band.label()),
            last => Value::data(last),
        };
        let rows = bands.iter().zip(counts).map(|(it, count)| (result(it), count, it.share));
        let summary = format!(
            "{all} successes: rate {} observed, {} expected\nlongest drought {longest} observed, {} possible",
            percent(rate),
            percent(waits.rate),
            longest_drought(guarantee)
        );
        let mut json = json!({ "successes": all, "observed_rate": rate, "expected_rate": waits.rate, "longest_drought": longest });
        if let Some(&(Table::Chance(ppm) | Table::Prd(ppm) | Table::Quota(ppm))) = table {
            json["ppm"] = ppm.into();
        }
        Tally { heading: "wait", rows: rows.collect(), overall: Vec::new(), all, summary, json }
    }

    pub fn outcomes(&self, odds: &Outcomes<'_>, table: Option<&Table>) -> Tally {
        if let (Some(Table::Drops(list)), true) = (table, odds.remembers) {
            return self.one_player(odds, list);
        }
        let (Outcomes { each, circumstances, .. }, mut empty) = (odds, 0);
        let Circumstances { luck, level, .. } = circumstances;
        let mut rows: Vec<_> = each.iter().map(|it| (it.name, 0, it.chance)).collect();
        if let Some(Table::Loot(loot)) = table {
            let indexes = __load::dice(&loot.indexes);
            self.for_each(|bits| rows[indexes.roll(bits) as usize].1 += 1);
        } else if let Some(Table::Drops(list)) = table {
            // Several rows of one roll may give an outcome, so each notes the last roll that counted.
            let mut places: HashMap<_, _> =
                each.iter().zip(0..).map(|(it, row)| (it.name, (row, 0))).collect();
            let (list, mut roll) = (__load::player_list(list, *level), 0_u64);
            // This list never touches it.
            let memory = &mut BTreeMap::new();
            self.for_each(|bits| {
                roll += 1;
                let mut is_empty = true;
                let give = |item, _| {
                    // Should the odds lack an outcome, that must show.
                    let (row, last) = places.entry(item).or_insert_with(|| {
                        rows.push((item, 0, 0.0));
                        (rows.len() - 1, 0)
                    });
                    rows[*row].1 += u64::from(*last != roll);
                    (*last, is_empty) = (roll, false);
                };
                match *luck {
                    0 => list.roll(memory, bits, give),
                    luck => list.roll_with(memory, luck, |_| true, bits, give),
                }
                empty += u64::from(is_empty);
            });
        }
        let (seen, all) =
            (rows.iter().filter(|row| row.1 > 0).count(), counted(rows.len(), "outcome"));
        let (mut summary, mut json) = (format!("{seen} of {all} came up"), json!({}));
        if let Some(nothing) = odds.nothing {
            summary += &outcomes::under(circumstances).to_string();
            summary += ". A count is of the rolls that gave at least one";
            json["luck"] = (*luck).into();
            rows.push((NO_ITEM, empty, nothing));
        }
        let result = |name: &str| {
            Value::Written(if self.for_people {
                outcomes::label(name).to_string()
            } else {
                name.to_owned()
            })
        };
        let rows = rows.into_iter().map(|(name, count, chance)| (result(name), count, chance));
        Tally {
            heading: "outcome",
            rows: rows.collect(),
            overall: Vec::new(),
            all: self.count,
            summary,
            json,
        }
    }

    /// Keeps one memory through the run, and counts items, as the overall figures do.
    fn one_player(&self, odds: &Outcomes<'_>, list: &DropList) -> Tally {
        let Circumstances { luck, level, mut memory } = odds.circumstances.clone();
        let never = Overall { mean: 0.0, is_single: false };
        let mut rows: Vec<_> =
            odds.each.iter().map(|it| (it.name, 0_u64, it.overall.unwrap_or(never))).collect();
        let mut places: HashMap<_, _> = odds.each.iter().map(|it| it.name).zip(0..).collect();
        let list = __load::player_list(list, level);
        self.for_each(|bits| {
            let give = |item, count: u32| {
                // Should the odds lack an outcome, that must show.
                let row = *places.entry(item).or_insert_with(|| {
                    rows.push((item, 0, never));
                    rows.len() - 1
                });
                rows[row].1 = rows[row].1.saturating_add(count.into());
            };
            match luck {
                0 => list.roll(&mut memory, bits, give),
                luck => list.roll_with(&mut memory, luck, |_| true, bits, give),
            }
        });
        let summary = format!(
            "{} of {} came up for one player{}. A count is of items, and the overall rate is expected",
            rows.iter().filter(|row| row.1 > 0).count(),
            counted(rows.len(), "outcome"),
            outcomes::under(&odds.circumstances)
        );
        let json =
            json!({ "luck": luck, "memory": odds.circumstances.memory, "final_memory": memory });
        let row = |(name, count, overall): (&str, _, Overall)| {
            ((Value::Written(name.to_owned()), count, overall.mean), overall)
        };
        let (rows, overall) = rows.into_iter().map(row).unzip();
        Tally { heading: "outcome", rows, overall, all: self.count, summary, json }
    }
}

/// Makes one attempt after another, as a game would.
fn attempts(waits: &Waits<'_>, table: Option<&Table>) -> Box<dyn FnMut(u64) -> bool> {
    let curve = match table {
        Some(&Table::Chance(ppm)) => {
            let chance = Chance::from_ppm(ppm);
            return Box::new(move |bits| chance.roll(bits));
        }
        Some(&Table::Prd(ppm)) => {
            let mut counter = Prd::new(Chance::from_ppm(ppm));
            return Box::new(move |bits| counter.roll(bits));
        }
        Some(&Table::Quota(ppm)) => {
            let (mut quota, chance) = (Quota::new(), Chance::from_ppm(ppm));
            return Box::new(move |bits| quota.roll(chance, bits));
        }
        Some(Table::Pity(table)) => __load::pity(table),
        // A game would roll any other odds as a curve that never rises.
        _ => __load::pity(&PityTable::steady(waits.schedule.threshold(1)).expect("it is a chance")),
    };
    let mut misses = 0;
    Box::new(move |bits| curve.roll(&mut misses, bits))
}
