//! Keeps from one end of a closed pool with too many kinds of dice to deal.
//!
//! The last die kept shows a face when fewer than `kept` dice beat that face, but not fewer than
//! `kept` beat the next worse one. Each of those two events needs only a count and a sum.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use super::deal::Scale;
use super::polynomial::{Row, checked_total, is_zero};
use super::repeat::power_bits;
use super::{Arithmetic, Dist, End};
use crate::base::budget::{MAX_WORKING_ROWS, additions, products};
use crate::diagnostic::Refusal;

/// A face as a number that rises towards the `best` end. It is its own inverse.
fn merit(face: i64, best: End) -> i64 {
    if best == End::Highest { face } else { -face }
}

/// Whether dealing would surely hold too many rows. Until some kind of die runs out of faces, any
/// set of fewer than `kept` kinds that have a better face is a state, of two rows at least.
pub(super) fn is_too_many_to_deal(groups: &[(u32, &Dist)], best: End, kept: u64) -> bool {
    let merits = |roll: &Dist| {
        let ends = [0, roll.outcomes.len() - 1].map(|index| merit(roll.outcomes[index].0, best));
        (ends[0].min(ends[1]), ends[0].max(ends[1]))
    };
    let floor = groups.iter().map(|(_, roll)| merits(roll).0).max().unwrap_or(0);
    let kinds = groups.iter().filter(|(_, roll)| merits(roll).1 > floor).count() as u64;
    let (mut sets, mut states) = (1, 1);
    (1..kept.min(kinds + 1)).any(|size| {
        sets = sets * (kinds - size + 1) / size;
        states += sets;
        2 * states > MAX_WORKING_ROWS
    })
}

impl Arithmetic<'_> {
    /// The sum of the scores of the `kept` rolls at the `best` end.
    pub(super) fn keep_unlike(
        &mut self,
        groups: &[(u32, &Dist)],
        best: End,
        kept: u64,
        score: &dyn Fn(i64) -> i64,
    ) -> Result<Dist, Refusal> {
        let bits = groups.iter().fold(0_u64, |bits, (count, roll)| {
            bits.saturating_add(power_bits(&roll.denominator, *count))
        });
        self.budget.admit(kept, bits)?;
        let (mut denominator, mut merits) = (BigUint::ONE, BTreeSet::new());
        for &(count, roll) in groups {
            self.budget.spend(products(1, bits, bits) + additions(4 * roll.len(), 0))?;
            denominator *= self.power(&roll.denominator, count)?;
            for (face, _) in &roll.outcomes {
                checked_total(i128::from(score(*face)) * i128::from(kept))?;
                merits.insert(merit(*face, best));
            }
        }
        let (scale, mut added, mut taken) = (Scale::exact(bits), Vec::new(), Vec::new());
        let mut beating_worse: Vec<Vec<Row>> = Vec::new();
        for threshold in merits {
            let beats = |face| merit(face, best) > threshold;
            let beating = self.sums_by_count(groups, &beats, kept, score, scale)?;
            for (total, sums) in [(&mut added, &beating), (&mut taken, &beating_worse)] {
                for (count, sums) in sums.iter().enumerate() {
                    let rest = (kept as i64 - count as i64) * score(merit(threshold, best));
                    self.add_scaled(scale, total, sums, rest, &BigUint::ONE)?;
                }
            }
            beating_worse = beating;
        }
        let mut taken = taken.into_iter().peekable();
        for (total, weight) in &mut added {
            if let Some((_, less)) = taken.next_if(|row| row.0 == *total) {
                *weight -= less;
            }
        }
        added.retain(|(_, weight)| !is_zero(weight));
        Ok(Dist { outcomes: added, denominator })
    }

    /// For each count under `kept`, the sums of the scores when just that many dice show a face
    /// that `beats` the threshold.
    fn sums_by_count(
        &mut self,
        groups: &[(u32, &Dist)],
        beats: &dyn Fn(i64) -> bool,
        kept: u64,
        score: &dyn Fn(i64) -> i64,
        scale: Scale,
    ) -> Result<Vec<Vec<Row>>, Refusal> {
        let mut sums = vec![vec![(0, BigUint::ONE)]];
        for &(dice, roll) in groups {
            self.budget.spend(additions(roll.len(), roll.bits()))?;
            let (better, others): (Vec<_>, Vec<_>) =
                roll.outcomes.iter().partition(|row| beats(row.0));
            let others: BigUint = others.into_iter().map(|row| &row.1).sum();
            for _ in 0..dice {
                let mut next = vec![Vec::new(); (sums.len() + 1).min(kept as usize)];
                let mut rows = 0;
                for (count, before) in sums.iter().enumerate() {
                    self.add_scaled(scale, &mut next[count], before, 0, &others)?;
                    if let Some(more) = next.get_mut(count + 1) {
                        for (face, weight) in &better {
                            self.add_scaled(scale, more, before, score(*face), weight)?;
                        }
                    }
                    rows += next[count].len() as u64;
                    self.budget.admit(rows, scale.bits)?;
                }
                sums = next;
            }
        }
        Ok(sums)
    }
}
