//! Unlimited explosions.

use num_bigint::BigUint;

use super::Engine;
use super::bounds::Bounds;
use super::budget::{additions, quotients};
use super::dist::{
    Dist, Row, checked_total, common_stride, from_places, is_zero, mapped, mass, merge, places,
};
use super::taps::Taps;
use crate::notation::Refusal;

/// How many places are paid for at a time.
const BATCH: usize = 64;

/// A roll that adds up outcomes until one of them stops it. As a series, it is stop / (1 − again).
#[derive(Clone)]
pub(super) struct Chain {
    pub stop: Vec<Row>,
    pub again: Vec<Row>,
    pub whole: BigUint,
}

impl Chain {
    /// `count` d6 that roll over when all are alike.
    pub fn roll_over(count: u32) -> Self {
        let (mut stop, mut again) = (Vec::new(), Vec::new());
        for outcome in 0..6_i64.pow(count) {
            let faces = (0..count).map(|die| outcome / 6_i64.pow(die) % 6 + 1);
            let alike = faces.clone().all(|face| face == outcome % 6 + 1);
            if alike { &mut again } else { &mut stop }.push((faces.sum(), BigUint::ONE));
        }
        Self {
            stop: mapped(stop, |total| total),
            again: mapped(again, |total| total),
            whole: 6_u32.pow(count).into(),
        }
    }

    pub fn negated(self) -> Self {
        Self {
            stop: mapped(self.stop, |total| -total),
            again: mapped(self.again, |total| -total),
            whole: self.whole,
        }
    }

    pub fn bounds(&self) -> Bounds {
        let stop_one_in = u32::try_from(&self.whole / mass(&self.stop) + 1_u32).unwrap_or(u32::MAX);
        Bounds::of(&self.stop).after_any_number_of(Bounds::of(&self.again), stop_one_in)
    }
}

impl Engine<'_> {
    /// The sum of `start` and one roll of the chain.
    pub(super) fn add_chain(&mut self, start: Dist, chain: &Chain) -> Result<Dist, Refusal> {
        let (lowest, highest) = (chain.again[0].0, chain.again[chain.again.len() - 1].0);
        if lowest < 0 && highest <= 0 {
            self.budget.spend(additions(2 * (chain.stop.len() + chain.again.len()) as u64, 0))?;
            return Ok(self.add_chain(start.negated(), &chain.clone().negated())?.negated());
        }
        let stride = common_stride(
            common_stride(common_stride(lowest.abs(), &chain.again), &chain.stop),
            &start.rows,
        )
        .max(1);
        let width =
            places(&start.rows, stride) + places(&chain.stop, stride) + (highest / stride) as u64;
        let is_dense = width <= 16 * (start.len() + (chain.stop.len() + chain.again.len()) as u64);
        if lowest >= 0 && is_dense {
            self.chain_by_recurrence(start, chain, stride)
        } else if start.len() > 1 {
            let alone = self.add_chain(Dist::constant(0), chain)?;
            self.add(&start, &alone)
        } else {
            self.chain_by_doubling(&start, chain)
        }
    }

    /// Y = start·stop + Y·again, solved upwards until the weights round to nothing.
    fn chain_by_recurrence(
        &mut self,
        start: Dist,
        chain: &Chain,
        stride: i64,
    ) -> Result<Dist, Refusal> {
        let precision = self.open_precision();
        let start = self.fix(start, precision)?;
        let stopped = self.convolve(start.rows.into(), &chain.stop)?;
        let first = stopped.first().map_or(0, |row| row.0);
        // An outcome that adds 0 and goes again might as well not be on the die.
        let (standing, moving) = chain.again.split_at(usize::from(chain.again[0].0 == 0));
        let divisor = &chain.whole - mass(standing);
        let taps = Taps::new(moving, 0, stride);
        let reach = moving.last().map_or(0, |row| (row.0 / stride) as usize);

        let mut stopped = stopped.into_iter().peekable();
        let (mut weights, mut running, mut zeros) = (Vec::new(), BigUint::ZERO, 0);
        let mut total = first;
        while stopped.peek().is_some() || zeros < reach {
            if weights.len() % BATCH == 0 {
                self.budget.admit((weights.len() + BATCH) as u64, precision)?;
                self.budget.spend(
                    taps.work(BATCH as u64, precision) + additions(2 * BATCH as u64, precision),
                )?;
            }
            let mut weight = taps.next(&weights, &mut running);
            if let Some((_, direct)) = stopped.next_if(|row| row.0 == total) {
                weight += direct;
            }
            let weight = weight / &divisor;
            zeros = if is_zero(&weight) { zeros + 1 } else { 0 };
            weights.push(weight);
            total = checked_total((total + stride).into())?;
        }
        Ok(Dist { rows: from_places(first, stride, weights), whole: start.whole })
    }

    /// 1 / (1 − B) = (1 + B)(1 + B²)(1 + B⁴)…, for explosions that go both ways or leave wide gaps.
    fn chain_by_doubling(&mut self, start: &Dist, chain: &Chain) -> Result<Dist, Refusal> {
        let precision = self.open_precision();
        let [stop, mut again] = [&chain.stop, &chain.again]
            .map(|rows| Dist { rows: rows.clone(), whole: chain.whole.clone() });
        let stopped = self.add(start, &stop)?;
        let mut sum = self.fix(stopped, precision)?;
        while !again.rows.is_empty() {
            let longer = self.add(&sum, &again)?;
            let longer = self.fix(longer, precision)?;
            self.budget.spend(quotients(sum.len(), 0, 0))?;
            merge(&mut sum.rows, longer.rows);
            self.budget.admit(sum.len(), precision)?;
            again = self.add(&again, &again)?;
        }
        Ok(sum)
    }
}
