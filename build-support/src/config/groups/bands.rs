//! The rules of a list, which hold band by band, and the chance of each row there.

use std::collections::HashSet;

use super::count::Counts;
use super::odds::own_chance;
use crate::base::budget::Spending;
use crate::base::fnv::Fnv;
use crate::base::literal::Literal;
use crate::base::ratio::Ratio;
use crate::config::reader::Reader;
use crate::diagnostic::{Fault, Faults, Located, quoted, significant};
use crate::dice::table::nearest;
use crate::kinds::drops::{Pick, RowOdds, WrittenBand, WrittenList, WrittenRow};
use crate::kinds::loot::{Shares, chances_as_weights, check_length};
use crate::schedule::CERTAIN;

/// A row, and its odds in one band.
type Placed<'r> = (&'r WrittenRow, &'r RowOdds);

impl Reader<'_> {
    /// Gives the list its bands, and its rows their chances. Only the first band with a fault is reported.
    pub(super) fn banded(
        &mut self,
        mut list: WrittenList,
        counts: &Counts,
    ) -> Result<WrittenList, Faults> {
        check_once(&list.rows)?;
        let firsts = list.band_firsts();
        if list.has_bands() && !self.has_stopped() {
            self.charge(list.offset, &Spending::default(), Some(list.size(&firsts)));
        }
        if list.has_bands() && self.has_stopped() {
            return Err(Faults::default());
        }
        let (mut bands, mut doubt) = (list.split(&firsts), None);
        for band in &mut bands {
            let found = self.weigh(band, &list.rows, counts);
            let found = found.map_err(|faults| faults.map(|fault| band.locate(fault)))?;
            doubt = doubt.or(found.map(|found| found.with(band.locate(found.value.clone()))));
        }
        if let Some(doubt) = doubt {
            self.doubt(doubt.offset, doubt.value);
        }
        note_chances(&mut list.rows, &bands);
        Ok(WrittenList { bands, ..list })
    }

    /// Fills in the band's pick and its chances. Gives the doubt of that pick, if it has one.
    fn weigh(
        &mut self,
        band: &mut WrittenBand,
        rows: &[WrittenRow],
        counts: &Counts,
    ) -> Result<Option<Located<Fault>>, Faults> {
        let level = band.first;
        let placed = band.rows.iter().map(|&row| (&rows[row], rows[row].odds_at(level)));
        check_memory(placed.clone(), level, counts)?;
        let weighted: Vec<Placed<'_>> =
            placed.clone().filter(|(row, _)| row.is_weighted()).collect();
        let (mut picked, mut doubt) = (Vec::new(), None);
        if weighted.iter().any(|(_, odds)| odds.curve().is_some()) {
            let thresholds = curve_pick(&weighted)?;
            (picked, doubt) =
                (first_chances(&weighted, &thresholds), crowded(&weighted, &thresholds));
            band.pick = Pick::Curves(thresholds);
        } else if let Some((first, _)) = weighted.first() {
            let weights: Vec<_> =
                weighted.iter().filter_map(|(_, odds)| weight(odds).cloned()).collect();
            let shares = self.shares(first.offset, &weights)?;
            self.loot_bytes += Shares::bytes(&shares);
            (picked, doubt) = (shares.chances().collect(), chances_as_weights(&weights));
            band.pick = Pick::Shares(shares);
        }
        let mut picked = picked.into_iter();
        let chance = |(_, odds): Placed<'_>| match odds {
            RowOdds::Chance(chance) => nearest(&chance.numerator, &chance.denominator),
            RowOdds::Curve { is_weight: false, .. } => as_chance(first_threshold(odds, 0)),
            _ => picked.next().unwrap_or_default(),
        };
        band.chances = placed.map(chance).collect();
        Ok(doubt)
    }
}

fn weight(odds: &RowOdds) -> Option<&Located<Literal>> {
    let RowOdds::Weight(weight) = odds else { return None };
    Some(weight)
}

fn as_chance(threshold: u64) -> f64 {
    threshold as f64 / CERTAIN as f64
}

/// That of a curve's first attempt, or else `plain`.
fn first_threshold(odds: &RowOdds, plain: u64) -> u64 {
    odds.curve().map_or(plain, |curve| curve.table.curve.threshold(1))
}

/// Gives each row its `chance`, and adds its chance in each band to its `meaning`.
fn note_chances(rows: &mut [WrittenRow], bands: &[WrittenBand]) {
    let mut lasts = vec![f64::NAN; rows.len()];
    for band in bands {
        let can_drop: Vec<bool> = band.can_drop(rows).collect();
        for ((&index, &chance), can_drop) in band.rows.iter().zip(&band.chances).zip(can_drop) {
            let row = &mut rows[index];
            row.can_drop |= can_drop;
            if band.first == row.span().0 {
                row.chance = chance;
            }
            if std::mem::replace(&mut lasts[index], chance) != chance {
                let numbers = [row.meaning, band.first.into(), chance.to_bits()];
                row.meaning = Fnv::of(numbers.map(u64::to_le_bytes).as_flattened());
            }
        }
    }
    rows.iter_mut().filter(|row| !row.can_drop).for_each(|row| row.meaning = 0);
}

fn check_once(rows: &[WrittenRow]) -> Result<(), Faults> {
    let mut counters = HashSet::new();
    let mut spendable = rows.iter().filter_map(|row| Some((row, row.once.as_ref()?)));
    spendable.find(|&(_, counter)| !counters.insert(counter)).map_or(Ok(()), |(row, counter)| {
        Err(Fault::new(
            format!("two `once` rows have one item, so both would be spent by the counter {}", quoted(counter)),
            "for one drop in all, write one row, with a list of values if they change by level. For two, move one row to a list of its own",
        )
        .at(row.offset))
    })
}

fn check_memory<'r>(
    rows: impl Iterator<Item = Placed<'r>>,
    level: u32,
    counts: &Counts,
) -> Result<(), Faults> {
    let (mut curves, mut faults) = (HashSet::new(), Faults::default());
    for (row, odds) in rows {
        if let Some(curve) = odds.curve().filter(|curve| !curves.insert(&curve.name)) {
            let cause =
                format!("two rows follow the curve `{}`, which has one counter", curve.name);
            let help =
                "give this row a curve of its own, or have one row roll a table of both items";
            faults.add(row.offset, Fault::new(cause, help));
        }
        let promise = odds
            .curve()
            .map(|_| "its curve's guarantee")
            .or(row.once.as_ref().map(|_| "its `once`"));
        if let Some(promise) = promise.filter(|_| row.count_at(level).ends(&counts.tables).0 == 0) {
            let cause =
                format!("this row's count can be 0, which would use up {promise} on nothing");
            faults.add(row.offset, Fault::new(cause, "write a count of 1 or more"));
        }
    }
    faults.into_result()
}

/// The threshold of each row of a pick with a curve, which is 0 for a curve and for the rest.
fn curve_pick(rows: &[Placed<'_>]) -> Result<Vec<u64>, Faults> {
    let (mut faults, first) = (Faults::default(), rows[0].0.offset);
    check_length(rows.len()).map_err(|fault| fault.at(first))?;
    let mut chances = Vec::new();
    for (row, odds) in rows {
        if row.is_lucky {
            let help = "remove `lucky`, or move it to a table that this row rolls";
            faults
                .add(row.offset, Fault::new("a pick with a curve can have nothing `lucky`", help));
        }
        let chance = weight(odds).filter(|_| !odds.is_rest()).and_then(|weight| {
            faults.read(weight, |weight| match weight {
                Literal::Number(_) if weight.number().is_some_and(|number| number.is_zero()) => {
                    Ok(Ratio::new(0_u8, 1_u8))
                }
                Literal::Number(_) => Err(weight.is_not(
                    "a chance, which each weight must be in a pick with a curve",
                    "write one such as \"5%\", or \"rest\"",
                )),
                _ => own_chance(weight),
            })
        });
        chances.push(chance.map(|chance| chance.value));
    }
    let mut rests = rows.iter().filter(|(_, odds)| odds.is_rest());
    match (rests.next(), rests.next()) {
        (None, _) => faults.add(first, Fault::new(
            "this pick has a curve, and no \"rest\" for when it misses",
            "make one row's weight \"rest\", or add `{ weight = \"rest\" }` for nothing. For a row that drops on its own, write `chance` for `weight`",
        )),
        (_, Some((second, _))) => faults.add(
            second.offset,
            Fault::new("only one outcome can be \"rest\"", "give this one a chance"),
        ),
        _ => {}
    }
    faults.into_result()?;
    // Rounded down, chances of exactly 100% never add up to more.
    let floor = |chance: &Ratio| (&chance.numerator << 100_u8) / &chance.denominator;
    let [sum, all] = [chances.iter().flatten().map(floor).sum(), floor(&Ratio::one())];
    if sum > all {
        let percent = significant(100.0 * nearest(&sum, &all));
        let cause = format!("the chances of this pick add up to {percent}%, which is over 100%");
        return Err(Fault::new(cause, "lower them").at(first));
    }
    Ok(chances.iter().map(|chance| chance.as_ref().map_or(0, Ratio::threshold)).collect())
}

/// The chance of each row of a pick with a curve, for a new player.
fn first_chances(rows: &[Placed<'_>], thresholds: &[u64]) -> Vec<f64> {
    let mut left = CERTAIN;
    let mut take = |((_, odds), &plain): (&Placed<'_>, _)| {
        let taken = first_threshold(odds, plain).min(left);
        left -= taken;
        taken
    };
    let taken: Vec<u64> = rows.iter().zip(thresholds).map(&mut take).collect();
    let each = rows.iter().zip(taken);
    each.map(|((_, odds), taken)| as_chance(if odds.is_rest() { left } else { taken })).collect()
}

/// The doubt of a curve after a row that starts likelier, and can take its share.
fn crowded(rows: &[Placed<'_>], thresholds: &[u64]) -> Option<Located<Fault>> {
    let (mut likeliest, mut most_taken) = ((0, None), 0_u64);
    for ((row, odds), &plain) in rows.iter().zip(thresholds) {
        let start = first_threshold(odds, plain);
        most_taken = most_taken.saturating_add(odds.curve().map_or(plain, |curve| curve.peak));
        if let Some(curve) = odds.curve().filter(|_| likeliest.0 > start && most_taken > CERTAIN) {
            let earlier = likeliest.1.map_or("a row of nothing".to_owned(), quoted);
            let value = Fault::new(
                format!(
                    "the row of the curve `{}` comes after {earlier}, which starts likelier and takes its chance first, so it can crowd out the guarantee",
                    curve.name
                ),
                "to keep the guarantee, move this row above that one",
            );
            return Some(Located { offset: row.offset, value });
        }
        if start > likeliest.0 {
            likeliest = (start, row.item.as_deref());
        }
    }
    None
}
