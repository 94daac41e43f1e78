//! Counts what each kind of table rolls.

use prd_tables::{__load, Chance, Prd};
use prd_tables_build::__tool::{Analysis, Band, LootTable, Table};
use serde_json::{Value, json};

use super::draws::Draws;
use crate::commands::show::pity::MAX_ROWS;
use crate::commands::subject::Subject;
use crate::render::{brief, decimal, percent};
use crate::view::odds;
use crate::view::waits::{Waits, longest_drought, longest_wait};

/// How often each outcome came up.
pub struct Tally {
    pub subject: String,
    /// What a row counts.
    pub outcome: &'static str,
    /// Each outcome, its count and its expected share.
    pub rows: Vec<(Value, u64, f64)>,
    /// The same for people, with far tails folded.
    pub bands: Vec<(String, u64, f64)>,
    pub summary: String,
    pub figures: Value,
}

pub fn of(Subject { name, table, .. }: Subject, draws: &Draws) -> Tally {
    match &table {
        &Table::Chance(ppm) | &Table::Prd(ppm) => {
            let chance = Chance::from_ppm(ppm);
            let (bands, mut counter) =
                (Waits::of(chance).map_or(Vec::new(), |waits| waits.bands), Prd::new(chance));
            let expected = Expected {
                rate: f64::from(ppm) / 1e6,
                stated: chance.to_string(),
                drought: longest_drought(chance),
                figures: json!({ "ppm": ppm }),
            };
            waits(name, &bands, expected, draws, |bits| counter.roll(bits))
        }
        Table::Dice(roll) => totals(name, roll, draws),
        Table::Pity(table) => {
            let (mut bands, pity, mut misses) = (table.bands(MAX_ROWS), __load::pity(table), 0);
            if let Some(end) = bands.last().filter(|_| table.guaranteed_by.is_none()) {
                let (first, share) = (end.last.saturating_add(1), 1.0 - end.within);
                bands.push(Band { first, last: u64::MAX, share, within: 1.0, ..*end });
            }
            let drought = longest_wait(table.guaranteed_by.map(|attempt| attempt - 1));
            let expected = Expected {
                rate: table.rate(),
                stated: percent(table.rate()),
                drought,
                figures: json!({ "name": name }),
            };
            waits(name, &bands, expected, draws, |bits| pity.roll(&mut misses, bits))
        }
        Table::Loot(loot) => outcomes(name, loot, draws),
    }
}

fn totals(subject: String, analysis: &Analysis, draws: &Draws) -> Tally {
    let (rows, dice) = (odds::rows(&analysis.table), __load::dice(&analysis.table));
    let mut counts = vec![0_u64; rows.len()];
    draws.for_each(|bits| {
        counts[(dice.roll(bits).abs_diff(dice.min()) / dice.stride()) as usize] += 1
    });

    let sum: i128 = rows
        .iter()
        .zip(&counts)
        .map(|(row, &count)| i128::from(row.total) * i128::from(count))
        .sum();
    let mean = sum as f64 / draws.count as f64;
    let bands = odds::folded(&rows).into_iter();
    Tally {
        subject,
        outcome: "total",
        bands: bands
            .map(|band| (band.label, counts[band.rows].iter().sum(), band.chance))
            .collect(),
        rows: rows
            .iter()
            .zip(counts)
            .map(|(row, count)| (row.total.into(), count, row.chance))
            .collect(),
        summary: match analysis.condition {
            Some(chance) => format!("holds {} observed, {} expected", brief(mean), brief(chance)),
            None => format!("mean {} observed, {} expected", decimal(mean), decimal(dice.mean())),
        },
        figures: json!({ "roll": analysis.roll, "observed_mean": mean, "expected_mean": dice.mean() }),
    }
}

fn outcomes(subject: String, loot: &LootTable, draws: &Draws) -> Tally {
    let (places, mut counts) = (__load::dice(&loot.indexes), vec![0_u64; loot.variants.len()]);
    draws.for_each(|bits| counts[places.roll(bits) as usize] += 1);
    let counted = || loot.named_chances().zip(counts.iter().copied());
    Tally {
        outcome: "outcome",
        rows: counted().map(|((name, chance), count)| (name.into(), count, chance)).collect(),
        bands: counted().map(|((name, chance), count)| (name.to_owned(), count, chance)).collect(),
        summary: format!(
            "{} of {} outcomes came up",
            counts.iter().filter(|&&count| count > 0).count(),
            counts.len()
        ),
        figures: json!({ "name": subject }),
        subject,
    }
}

struct Expected {
    rate: f64,
    /// The rate, and the longest drought, in words.
    stated: String,
    drought: String,
    /// The start of the JSON.
    figures: Value,
}

/// `bands` cover every wait. One with no end has `last` at its maximum.
fn waits(
    subject: String,
    bands: &[Band],
    expected: Expected,
    draws: &Draws,
    mut roll: impl FnMut(u64) -> bool,
) -> Tally {
    let (mut counts, mut misses, mut longest) = (vec![0_u64; bands.len()], 0, 0);
    draws.for_each(|bits| {
        if roll(bits) {
            counts[bands.partition_point(|band| band.last <= misses)] += 1;
            misses = 0;
        } else {
            misses += 1;
            longest = misses.max(longest);
        }
    });

    let successes: u64 = counts.iter().sum();
    let rate = successes as f64 / draws.count as f64;
    let Expected { stated, drought, mut figures, .. } = expected;
    figures["successes"] = successes.into();
    figures["observed_rate"] = rate.into();
    figures["expected_rate"] = expected.rate.into();
    figures["longest_drought"] = longest.into();
    let counted = || bands.iter().zip(counts.iter().copied());
    let named = |band: &Band| match band.last {
        u64::MAX => (format!("{}+", band.first).into(), format!("{}+", band.first)),
        last => (Value::from(last), band.label()),
    };
    Tally {
        subject,
        outcome: "wait",
        rows: counted().map(|(band, count)| (named(band).0, count, band.share)).collect(),
        bands: counted().map(|(band, count)| (named(band).1, count, band.share)).collect(),
        summary: format!(
            "{successes} successes: rate {} observed, {stated} expected\nlongest drought {longest} observed, {drought} possible",
            percent(rate)
        ),
        figures,
    }
}
