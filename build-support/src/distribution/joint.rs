//! The joint distribution of a few statistics of one pool.
//!
//! Their values are packed into one total, as digits in mixed radix. That is Kronecker substitution
//! again: it makes a polynomial in several variables one in a single variable.

use std::ops::Range;

use num_integer::Integer;

use super::deal::Deal;
use super::polynomial::checked_total;
use super::unlike::is_too_many_to_deal;
use super::{Arithmetic, Dist, End};
use crate::base::budget::{MAX_WORKING_ROWS, additions};
use crate::diagnostic::Refusal;

/// Scoring one face for one statistic, in units of work.
const SCORE_WORK: u64 = 20;

/// The sum of the scores of the rolls at some ranks, which run from 0 for the lowest.
pub(crate) struct Statistic<'s> {
    pub ranks: Range<u64>,
    pub score: Box<dyn Fn(i64) -> i64 + 's>,
}

pub(crate) struct Joint {
    /// Over packed totals.
    pub dist: Dist,
    digits: Vec<Digit>,
}

/// Where one statistic is in a packed total.
#[derive(Clone)]
struct Digit {
    rolls: i64,
    lowest_score: i64,
    stride: i64,
    radix: i64,
    /// What one step of this digit adds to the packed total.
    unit: i64,
}

impl Digit {
    const NOTHING: Self = Self { rolls: 0, lowest_score: 0, stride: 1, radix: 1, unit: 1 };

    fn pack(&self, score: i64) -> i64 {
        (score - self.lowest_score) / self.stride * self.unit
    }

    fn unpack(&self, packed: i64) -> i64 {
        self.rolls * self.lowest_score + packed / self.unit % self.radix * self.stride
    }
}

impl Joint {
    /// Each statistic's value.
    pub fn unpack(&self, packed: i64) -> impl Iterator<Item = i64> {
        self.digits.iter().map(move |digit| digit.unpack(packed))
    }
}

impl Arithmetic<'_> {
    /// One statistic of a pool. Each group is a count, above 0, and a roll.
    pub fn statistic(
        &mut self,
        groups: &[(u32, &Dist)],
        statistic: Statistic<'_>,
    ) -> Result<Dist, Refusal> {
        let size: u64 = groups.iter().map(|group| u64::from(group.0)).sum();
        let Range { start, end } = statistic.ranks;
        let best = if start == 0 { End::Lowest } else { End::Highest };
        let is_one_end = start < end
            && (start == 0) != (end == size)
            && groups.iter().all(|group| group.1.len() > 0);
        match *groups {
            [(count, roll)] if is_one_end => {
                self.budget.spend(additions(roll.len(), roll.bits()))?;
                self.keep(roll.clone(), count, best, (end - start) as u32, &statistic.score)
            }
            [(count, roll), ref others @ ..] if is_one_end && end - start == 1 => {
                let mut extreme = self.extreme_of(roll, count, best)?;
                for &(count, roll) in others {
                    let other = self.extreme_of(roll, count, best)?;
                    extreme = self.extreme(&extreme, best, &other)?;
                }
                Ok(extreme.mapped(statistic.score))
            }
            _ if is_one_end && self.precision.is_none() => {
                // Dealing goes first, so that no roll that it admits costs more.
                let kept = end - start;
                if !is_too_many_to_deal(groups, best, kept) {
                    if let Ok(dist) = self.by_dealing(groups, &statistic) {
                        return Ok(dist);
                    }
                }
                self.keep_unlike(groups, best, kept, &statistic.score)
            }
            _ => self.by_dealing(groups, &statistic),
        }
    }

    fn by_dealing(
        &mut self,
        groups: &[(u32, &Dist)],
        statistic: &Statistic<'_>,
    ) -> Result<Dist, Refusal> {
        let Joint { dist, digits } = self.joint(groups, std::slice::from_ref(statistic))?;
        Ok(dist.mapped(|packed| digits[0].unpack(packed)))
    }

    pub fn joint(
        &mut self,
        groups: &[(u32, &Dist)],
        statistics: &[Statistic<'_>],
    ) -> Result<Joint, Refusal> {
        if groups.iter().any(|(_, roll)| roll.len() == 0) {
            return Ok(Joint { dist: Dist::EMPTY, digits: vec![Digit::NOTHING; statistics.len()] });
        }
        let faces: u64 = groups.iter().map(|(_, roll)| roll.len()).sum();
        let adds_work = SCORE_WORK * statistics.len() as u64;
        self.budget
            .spend(3 * faces * adds_work + additions(16 + 8 * statistics.len() as u64, 0))?;
        let digits = digits(groups, statistics)?;
        let size: u64 = groups.iter().map(|group| u64::from(group.0)).sum();
        let used =
            || statistics.iter().zip(&digits).filter(|(statistic, _)| !statistic.ranks.is_empty());
        let dist = if used().all(|(statistic, _)| statistic.ranks == (0..size)) {
            let pack =
                |face| used().map(|(statistic, digit)| digit.pack((statistic.score)(face))).sum();
            let is_compact = digits
                .last()
                .is_none_or(|last| (last.unit * last.radix) as u64 <= MAX_WORKING_ROWS);
            self.unranked(
                groups,
                &pack,
                if is_compact { used().count() as u64 + 1 } else { u64::MAX },
            )?
        } else {
            let (from, depth) = direction(used().map(|(statistic, _)| &statistic.ranks), size);
            let adds = |face, dealt, count| {
                let here = if from == End::Lowest {
                    dealt..dealt + count
                } else {
                    size - dealt - count..size - dealt
                };
                let each = used().map(|(Statistic { ranks, score }, digit)| {
                    let shared =
                        ranks.end.min(here.end).saturating_sub(ranks.start.max(here.start));
                    shared as i64 * digit.pack(score(face))
                });
                each.sum()
            };
            self.deal(Deal { groups, from, depth, adds: &adds, adds_work })?
        };
        Ok(Joint { dist, digits })
    }

    /// When rank does not matter, each group is a sum of packed faces. Dealing is the cheaper way
    /// to that for up to `max_dealt` unlike faces, since few of their sums coincide.
    fn unranked(
        &mut self,
        groups: &[(u32, &Dist)],
        pack: &dyn Fn(i64) -> i64,
        max_dealt: u64,
    ) -> Result<Dist, Refusal> {
        let mut sum = Dist::constant(0);
        for &(count, roll) in groups {
            self.budget.spend(additions(4 * roll.len(), roll.bits()))?;
            let roll = roll.clone().mapped(pack);
            let group = if count > 1 && (3..=max_dealt).contains(&roll.len()) {
                let adds = |face, _, count| face * count as i64;
                self.deal(Deal {
                    groups: &[(count, &roll)],
                    from: End::Lowest,
                    depth: count.into(),
                    adds: &adds,
                    adds_work: 0,
                })?
            } else {
                self.repeat(&roll, count)?
            };
            sum = self.add(&sum, &group)?;
        }
        Ok(sum)
    }
}

/// The end to deal from, and how many rolls matter from there.
fn direction<'r>(all: impl Iterator<Item = &'r Range<u64>> + Clone, size: u64) -> (End, u64) {
    let depths = |ranks: &Range<u64>| [ranks.end, size - ranks.start];
    let deepest = |[low, high]: [u64; 2], [a, b]: [u64; 2]| [low.max(a), high.max(b)];
    let [low, high] = all.clone().map(depths).fold([0; 2], deepest);
    // If every roll matters either way, states stay fewest when the ranked statistics come last.
    let [ranked_low, ranked_high] =
        all.map(depths).filter(|&depths| depths != [size; 2]).fold([0; 2], deepest);
    if (low, ranked_high) < (high, ranked_low) { (End::Lowest, low) } else { (End::Highest, high) }
}

fn digits(groups: &[(u32, &Dist)], statistics: &[Statistic<'_>]) -> Result<Vec<Digit>, Refusal> {
    let mut unit = 1;
    let mut digits = Vec::new();
    for Statistic { ranks, score } in statistics {
        let scores =
            || groups.iter().flat_map(|(_, roll)| &roll.outcomes).map(|outcome| score(outcome.0));
        let (lowest_score, highest) = (scores().min().unwrap_or(0), scores().max().unwrap_or(0));
        let stride = scores().fold(0, |stride, score| (score - lowest_score).gcd(&stride)).max(1);
        let rolls = i128::from(ranks.end - ranks.start);
        checked_total(rolls * i128::from(lowest_score))?;
        checked_total(rolls * i128::from(highest))?;
        let radix = rolls * i128::from((highest - lowest_score) / stride) + 1;
        let next = checked_total(radix * i128::from(unit)).map_err(|_| {
            Refusal::new(
                "what is asked of this pool is past the limit of 2^60 combinations",
                "ask fewer things of it, or use fewer dice or fewer sides",
            )
        })?;
        digits.push(Digit { rolls: rolls as i64, lowest_score, stride, radix: radix as i64, unit });
        unit = next;
    }
    Ok(digits)
}
