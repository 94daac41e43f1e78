//! Deals a pool's rolls out to the faces, one face at a time, from one end.
//!
//! A state is how many rolls of each kind are left, with a polynomial of what the dealt ones add up
//! to. So hands that agree so far are merged, and are never listed.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::polynomial::{Row, is_zero, mass, merge};
use super::repeat::{MAX_EXACT_BITS, power_bits};
use super::{Arithmetic, Dist, End};
use crate::base::budget::{MAX_WORKING_ROWS, additions, products, quotients};
use crate::diagnostic::Refusal;

/// Finding a state among the others, in units of work, besides what its length costs.
const STATE_WORK: u64 = 250;

/// How weights multiply: exactly, or in fixed point, rounding down.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The bits after the point.
    pub point: u64,
    /// The size of a weight.
    pub bits: u64,
}

impl Scale {
    pub fn exact(bits: u64) -> Self {
        Self { point: 0, bits }
    }

    pub fn fixed(precision: u64) -> Self {
        Self { point: precision, bits: precision }
    }

    fn product(self, a: &BigUint, b: &BigUint) -> BigUint {
        if self.point == 0 { a * b } else { (a * b) >> self.point }
    }
}

/// What to work out.
pub(super) struct Deal<'d> {
    /// Each kind of roll, with how many there are. Neither is ever none.
    pub groups: &'d [(u32, &'d Dist)],
    pub from: End,
    /// The rolls after this many add nothing.
    pub depth: u64,
    /// What `count` rolls of a face add, after `dealt` others: `adds(face, dealt, count)`.
    pub adds: &'d dyn Fn(i64, u64, u64) -> i64,
    /// The work of a call to that.
    pub adds_work: u64,
}

/// A deal that is under way.
struct Dealer<'d> {
    deal: Deal<'d>,
    scale: Scale,
    size: u64,
    /// For each group, the weight of the faces that are still to come.
    rest: Vec<BigUint>,
    states: BTreeMap<Vec<u32>, Vec<Row>>,
    finished: Vec<Row>,
}

fn too_many_hands() -> Refusal {
    Refusal::new(
        "the ways in which this pool's dice can rank are past the limit of 524,288",
        "use fewer kinds of dice, keep fewer of them, or ask fewer things of the pool",
    )
}

impl Arithmetic<'_> {
    pub(super) fn deal(&mut self, deal: Deal<'_>) -> Result<Dist, Refusal> {
        let size: u64 = deal.groups.iter().map(|group| u64::from(group.0)).sum();
        let exact_bits = deal.groups.iter().fold(0_u64, |bits, (count, roll)| {
            bits.saturating_add(power_bits(&roll.denominator, *count))
        });
        let is_exact =
            exact_bits <= MAX_EXACT_BITS && deal.groups.iter().all(|group| group.1.is_complete());
        let scale = match self.precision {
            // The counts of arrangements, below 4^size, magnify rounding.
            Some(precision) if !is_exact => Scale::fixed(precision + 2 * size),
            _ => Scale::exact(exact_bits),
        };
        self.budget.admit(1, scale.bits)?;

        let (mut steps, mut rest) = (Vec::new(), Vec::new());
        let mut denominator = BigUint::ONE << scale.point;
        for (group, &(count, roll)) in deal.groups.iter().enumerate() {
            self.budget.spend(additions(4 * roll.len(), roll.bits()))?;
            let mut roll = roll.clone();
            if scale.point == 0 {
                self.budget.spend(products(1, scale.bits, scale.bits))?;
                denominator *= self.power(&roll.denominator, count)?;
            } else {
                roll = self.fixed_point(roll, scale.point)?;
            }
            rest.push(mass(&roll.outcomes));
            steps.extend(roll.outcomes.into_iter().map(|(face, weight)| (face, group, weight)));
        }
        steps.sort_by_key(|step| if deal.from == End::Lowest { step.0 } else { -step.0 });

        let counts = deal.groups.iter().map(|group| group.0).collect();
        let states = BTreeMap::from([(counts, vec![(0, BigUint::ONE << scale.point)])]);
        let mut dealer = Dealer { deal, scale, size, rest, states, finished: Vec::new() };
        for (face, group, weight) in steps {
            dealer.rest[group] -= &weight;
            let state_work = STATE_WORK + 8 * dealer.rest.len() as u64;
            self.budget.spend(state_work * (dealer.states.len() as u64 + 1))?;
            // In rising order, so each state has had its turn before a later one adds to it.
            let keys: Vec<Vec<u32>> =
                dealer.states.keys().filter(|left| left[group] > 0).cloned().collect();
            let mut held: u64 = dealer.states.values().map(|sums| sums.len() as u64 + 1).sum();
            for left in keys {
                held += self.deal_face(&mut dealer, left, (face, group, &weight))?;
                let rows = held + dealer.finished.len() as u64;
                if rows > MAX_WORKING_ROWS {
                    return Err(too_many_hands());
                }
                self.budget.admit(rows, scale.bits)?;
            }
        }
        self.limit_precision(Dist { outcomes: dealer.finished, denominator })
    }

    /// Gives one face to each number of a group's rolls in one state. Returns the outcomes added.
    fn deal_face(
        &mut self,
        dealer: &mut Dealer<'_>,
        mut left: Vec<u32>,
        (face, group, weight): (i64, usize, &BigUint),
    ) -> Result<u64, Refusal> {
        let (scale, rolls, rest) = (dealer.scale, left[group], &dealer.rest[group]);
        let Deal { depth, adds, adds_work, .. } = dealer.deal;
        let sums = dealer.states.remove(&left).unwrap_or_default();
        let dealt = dealer.size - left.iter().map(|&rolls| u64::from(rolls)).sum::<u64>();
        let (mut factor, mut finishing, mut added) =
            (BigUint::ONE << scale.point, BigUint::ZERO, 0);
        // A group's last face must take all of its rolls.
        for here in if is_zero(rest) { rolls } else { 1 }..=rolls {
            // C(rolls, here) · weight^here
            factor = if is_zero(rest) {
                self.scaled_power(scale, weight, rolls)?
            } else {
                self.budget.spend(quotients(1, factor.bits(), 0))?;
                self.scaled_product(scale, &(factor * (rolls - here + 1)), weight)? / here
            };
            if is_zero(&factor) {
                let others = self.scaled_power(scale, rest, rolls - here + 1)?;
                finishing = self.scaled_product(scale, &finishing, &others)?;
                break;
            } else if dealt + u64::from(here) >= depth {
                // Horner's rule, over the rolls that are left for later faces.
                finishing = self.scaled_product(scale, &finishing, rest)? + &factor;
            } else {
                self.budget.spend(STATE_WORK + 8 * left.len() as u64 + adds_work)?;
                left[group] = rolls - here;
                let mut fresh = Vec::new();
                let target = dealer.states.get_mut(&left).unwrap_or(&mut fresh);
                let before = target.len();
                self.add_scaled(scale, target, &sums, adds(face, dealt, here.into()), &factor)?;
                added += (target.len() - before) as u64 + u64::from(before == 0);
                if !fresh.is_empty() {
                    dealer.states.insert(left.clone(), fresh);
                }
            }
        }
        if !is_zero(&finishing) {
            for (other, &rolls) in
                left.iter().enumerate().filter(|&(other, &rolls)| other != group && rolls > 0)
            {
                let anything = self.scaled_power(scale, &dealer.rest[other], rolls)?;
                finishing = self.scaled_product(scale, &finishing, &anything)?;
            }
            self.budget.spend(adds_work)?;
            self.add_scaled(
                scale,
                &mut dealer.finished,
                &sums,
                adds(face, dealt, depth - dealt),
                &finishing,
            )?;
        }
        if !is_zero(rest) {
            left[group] = rolls;
            dealer.states.insert(left, sums);
        }
        Ok(added)
    }

    fn scaled_product(
        &mut self,
        scale: Scale,
        a: &BigUint,
        b: &BigUint,
    ) -> Result<BigUint, Refusal> {
        self.budget.spend(products(1, a.bits(), b.bits()))?;
        Ok(scale.product(a, b))
    }

    fn scaled_power(
        &mut self,
        scale: Scale,
        base: &BigUint,
        exponent: u32,
    ) -> Result<BigUint, Refusal> {
        if exponent == 1 {
            self.budget.spend(additions(1, base.bits()))?;
            return Ok(base.clone());
        }
        let half = self.scaled_power(scale, base, exponent / 2)?;
        let even = self.scaled_product(scale, &half, &half)?;
        if exponent % 2 == 0 { Ok(even) } else { self.scaled_product(scale, &even, base) }
    }

    /// Adds `source`, moved by `shift` and weighed by `factor`, into `target`.
    pub(super) fn add_scaled(
        &mut self,
        scale @ Scale { point, bits }: Scale,
        target: &mut Vec<Row>,
        source: &[Row],
        shift: i64,
        factor: &BigUint,
    ) -> Result<(), Refusal> {
        // Any shorter weight's product would round to nothing.
        let too_short =
            if is_zero(factor) { u64::MAX } else { (point + 1).saturating_sub(factor.bits()) };
        let mut count = 0;
        for outcome in source {
            count += u64::from(outcome.1.bits() > too_short);
        }
        let scanned = (3 * source.len() + if count == 0 { 0 } else { target.len() }) as u64;
        self.budget
            .spend(products(count, bits, factor.bits()) + additions(count + 1, bits) + scanned)?;
        // Known totals are added here. Handing `merge` an iterator is slower in an unoptimised macro.
        let first = source.first().map_or(0, |outcome| outcome.0 + shift);
        let (mut index, mut new) =
            (target.partition_point(|outcome| outcome.0 < first), Vec::new());
        for (total, weight) in source {
            if weight.bits() > too_short {
                let (total, weight) = (total + shift, scale.product(weight, factor));
                while index < target.len() && target[index].0 < total {
                    index += 1;
                }
                match target.get_mut(index) {
                    Some(outcome) if outcome.0 == total => outcome.1 += &weight,
                    _ => new.push((total, weight)),
                }
            }
        }
        merge(target, new);
        self.budget.admit(target.len() as u64, bits)
    }
}
