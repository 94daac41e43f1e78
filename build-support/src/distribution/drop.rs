//! Dropping a few of many dice, by inclusion and exclusion at each threshold.
//!
//! The threshold t is the best face that is dropped. Let A generate the faces from t up and B those
//! above it, let L weigh the faces under t and M those up to it. With d of n dice dropped, t adds
//!
//! Σ C(n, r) · z^(−(d − r)·t) · (Lʳ·Aⁿ⁻ʳ − Mʳ·Bⁿ⁻ʳ), over r < d.
//!
//! B and M are the next face's A and L, so each face needs one large power, and d − 1 more dice.

use num_bigint::BigUint;

use super::deal::Scale;
use super::keep::Pool;
use super::polynomial::{Row, common_stride, dense_length, is_zero, mapped, mass};
use super::repeat::power_bits;
use super::{Arithmetic, Dist};
use crate::base::budget::{MAX_WORKING_ROWS, additions, products};
use crate::diagnostic::Refusal;

impl Pool {
    /// Whether most faces are too rare to be the threshold, as when low exploding dice are dropped.
    fn has_few_thresholds(&self, precision: u64) -> bool {
        let rare = mass(&self.faces[..self.faces.len() - self.faces.len() / 8]);
        let rarity = self.denominator.bits().saturating_sub(rare.bits() + 1);
        rarity * u64::from(self.kept) > precision
    }

    /// How many rows a die spans, unless its scores are sparse. Those have many more sums of n dice
    /// than of fewer.
    fn dense_width(&self) -> Option<u64> {
        let scores = mapped(self.faces.clone(), |score| score);
        let width = dense_length(&scores, common_stride(0, &scores).max(1));
        let is_small = scores.iter().all(|score| score.0.abs() < 1 << 27);
        (is_small && (2..=2 * scores.len() as u64).contains(&width)).then_some(width)
    }
}

/// Each method gives `None` unless it is surely cheaper than keeping. The figures are where the two
/// cross, with some to spare.
impl Arithmetic<'_> {
    pub(super) fn drop_exactly(&mut self, pool: &Pool) -> Result<Option<Dist>, Refusal> {
        let dropped = u64::from(pool.count - pool.kept);
        let bits = power_bits(&pool.denominator, pool.count);
        let factor_bits = dropped * (pool.denominator.bits() + u64::from(pool.count.ilog2()));
        let each_row = additions(40 + 6 * dropped, bits).saturating_add(products(
            2 * dropped,
            bits,
            factor_bits,
        ));
        let is_cheaper = each_row < additions(pool.kept.into(), bits);
        let Some(width) = is_cheaper.then(|| pool.dense_width()).flatten() else { return Ok(None) };
        let precision = self.precision.take();
        let dist = self.if_room(width * u64::from(pool.count), bits + 64, &|arithmetic| {
            let outcomes = arithmetic.inclusion_exclusion(pool, Scale::exact(bits))?;
            Ok(Dist { outcomes, denominator: arithmetic.power(&pool.denominator, pool.count)? })
        });
        self.precision = precision;
        dist
    }

    /// Rounding down what is subtracted would overstate a weight. Each of the n − 1 sums in a power
    /// loses at most a unit in each row, so guard bits keep the whole error under one unit of the
    /// result, and that unit is taken off.
    pub(super) fn drop_rounded(&mut self, pool: &Pool) -> Result<Option<Dist>, Refusal> {
        let (precision, dropped) = (self.open_precision(), u64::from(pool.count - pool.kept));
        if u64::from(pool.kept) < 16 + 6 * dropped
            || !pool.has_few_thresholds(precision)
            || pool.dense_width().is_none()
        {
            return Ok(None);
        }
        // The binomials, times n, add up to less than n^d.
        let rows = MAX_WORKING_ROWS * pool.faces.len() as u64;
        let point =
            precision + dropped * u64::from(pool.count.ilog2() + 1) + u64::from(rows.ilog2()) + 4;
        let die = Dist { outcomes: pool.faces.clone(), denominator: pool.denominator.clone() };
        let Dist { outcomes: faces, denominator } = self.fixed_point(die, point)?;
        let pool = Pool { faces, denominator, ..*pool };
        self.precision = Some(point);
        let outcomes = self.inclusion_exclusion(&pool, Scale::fixed(point));
        self.precision = Some(precision);
        let mut dist = self
            .fixed_point(Dist { outcomes: outcomes?, denominator: pool.denominator }, precision)?;
        for outcome in &mut dist.outcomes {
            outcome.1 -= 1_u32;
        }
        dist.outcomes.retain(|(_, weight)| !is_zero(weight));
        Ok(Some(dist))
    }

    fn inclusion_exclusion(&mut self, pool: &Pool, scale: Scale) -> Result<Vec<Row>, Refusal> {
        let dropped = pool.count - pool.kept;
        let choices = self.binomials(pool.count, dropped)?;
        let (mut added, mut taken) = (Vec::new(), Vec::new());
        for threshold in (0..pool.faces.len()).rev() {
            let (from_here, under) = pool.faces.split_at(threshold + 1);
            self.budget.spend(additions(4 * pool.faces.len() as u64, pool.denominator.bits()))?;
            let die = Dist {
                outcomes: mapped(from_here.to_vec(), |score| score),
                denominator: pool.denominator.clone(),
            };
            let worse = mass(under);
            let mut power = self.repeat(&die, pool.kept + 1)?;
            for rolls in (0..dropped).rev() {
                if let Some(precision) = self.precision {
                    power = self.fixed_point(power, precision)?;
                }
                let factor = (self.power(&worse, rolls)? * &choices[rolls as usize]) << scale.point
                    >> (scale.point * u64::from(rolls));
                let shift = |face: &Row| -face.0 * i64::from(dropped - rolls);
                self.add_scaled(
                    scale,
                    &mut added,
                    &power.outcomes,
                    shift(&from_here[threshold]),
                    &factor,
                )?;
                if let Some(before) = under.first() {
                    self.add_scaled(scale, &mut taken, &power.outcomes, shift(before), &factor)?;
                }
                if rolls > 0 {
                    power = self.add_to(power, &die)?;
                }
            }
            if power.outcomes.is_empty() {
                // Higher thresholds are rarer still, and would round to nothing too.
                break;
            }
        }
        self.budget.spend(additions(added.len() as u64, scale.bits))?;
        let mut taken = taken.into_iter().peekable();
        for (total, weight) in &mut added {
            while let Some(outcome) = taken.next_if(|outcome| outcome.0 <= *total) {
                if outcome.0 == *total {
                    *weight =
                        if *weight > outcome.1 { &*weight - outcome.1 } else { BigUint::ZERO };
                }
            }
        }
        added.retain(|(_, weight)| !is_zero(weight));
        Ok(added)
    }
}
