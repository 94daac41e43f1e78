//! Unlimited explosions, as geometric sums.

use num_bigint::BigUint;

use super::kernel::Kernel;
use super::polynomial::{
    Row, checked_total, common_stride, dense_length, from_coefficients, is_zero, mapped, mass,
    merge,
};
use super::{Arithmetic, Dist};
use crate::base::budget::{additions, quotients};
use crate::diagnostic::Refusal;

/// How many coefficients are paid for at a time.
const BATCH: usize = 64;

/// A roll that adds up outcomes until one of them stops it. Its generating function is stop / (1 − again).
#[derive(Clone)]
pub(crate) struct GeometricSum {
    pub stop: Vec<Row>,
    pub again: Vec<Row>,
    pub denominator: BigUint,
}

impl GeometricSum {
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
            denominator: 6_u32.pow(count).into(),
        }
    }

    pub fn negated(self) -> Self {
        Self {
            stop: mapped(self.stop, |total| -total),
            again: mapped(self.again, |total| -total),
            denominator: self.denominator,
        }
    }
}

impl Arithmetic<'_> {
    /// The sum of `start` and one roll of the series.
    pub fn add_geometric(&mut self, start: Dist, series: &GeometricSum) -> Result<Dist, Refusal> {
        let (lowest, highest) = (series.again[0].0, series.again[series.again.len() - 1].0);
        if lowest < 0 && highest <= 0 {
            self.budget.spend(additions(2 * (series.stop.len() + series.again.len()) as u64, 0))?;
            return Ok(self.add_geometric(start.negated(), &series.clone().negated())?.negated());
        }
        let stride = common_stride(
            common_stride(common_stride(lowest.abs(), &series.again), &series.stop),
            &start.outcomes,
        )
        .max(1);
        let width = dense_length(&start.outcomes, stride)
            + dense_length(&series.stop, stride)
            + (highest / stride) as u64;
        let is_dense =
            width <= 16 * (start.len() + (series.stop.len() + series.again.len()) as u64);
        if lowest >= 0 && is_dense {
            self.geometric_by_recurrence(start, series, stride)
        } else if start.len() > 1 {
            let alone = self.add_geometric(Dist::constant(0), series)?;
            self.add(&start, &alone)
        } else {
            self.geometric_by_doubling(&start, series)
        }
    }

    /// Y = start·stop + Y·again, solved upwards until the weights round to nothing.
    fn geometric_by_recurrence(
        &mut self,
        start: Dist,
        series: &GeometricSum,
        stride: i64,
    ) -> Result<Dist, Refusal> {
        let precision = self.open_precision();
        let start = self.fixed_point(start, precision)?;
        let stopped = self.convolve(start.outcomes.into(), &series.stop)?;
        let first = stopped.first().map_or(0, |outcome| outcome.0);
        // An outcome that adds 0 and goes again might as well not be on the die.
        let (standing, moving) = series.again.split_at(usize::from(series.again[0].0 == 0));
        let divisor = &series.denominator - mass(standing);
        let kernel = Kernel::new(moving, 0, stride);
        let reach = moving.last().map_or(0, |outcome| (outcome.0 / stride) as usize);

        let mut stopped = stopped.into_iter().peekable();
        let (mut weights, mut running, mut zeros) = (Vec::new(), BigUint::ZERO, 0);
        let mut total = first;
        while stopped.peek().is_some() || zeros < reach {
            if weights.len() % BATCH == 0 {
                self.budget.admit((weights.len() + BATCH) as u64, precision)?;
                self.budget.spend(
                    kernel.work(BATCH as u64, precision) + additions(2 * BATCH as u64, precision),
                )?;
            }
            let mut weight = kernel.next(&weights, &mut running);
            if let Some((_, direct)) = stopped.next_if(|outcome| outcome.0 == total) {
                weight += direct;
            }
            let weight = weight / &divisor;
            zeros = if is_zero(&weight) { zeros + 1 } else { 0 };
            weights.push(weight);
            total = checked_total((total + stride).into())?;
        }
        Ok(Dist {
            outcomes: from_coefficients(first, stride, weights),
            denominator: start.denominator,
        })
    }

    /// 1 / (1 − B) = (1 + B)(1 + B²)(1 + B⁴)…, for explosions that go both ways or leave wide gaps.
    fn geometric_by_doubling(
        &mut self,
        start: &Dist,
        series: &GeometricSum,
    ) -> Result<Dist, Refusal> {
        let precision = self.open_precision();
        let [stop, mut again] = [&series.stop, &series.again].map(|outcomes| Dist {
            outcomes: outcomes.clone(),
            denominator: series.denominator.clone(),
        });
        let stopped = self.add(start, &stop)?;
        let mut sum = self.fixed_point(stopped, precision)?;
        while !again.outcomes.is_empty() {
            let longer = self.add(&sum, &again)?;
            let longer = self.fixed_point(longer, precision)?;
            self.budget.spend(quotients(sum.len(), 0, 0))?;
            merge(&mut sum.outcomes, longer.outcomes);
            self.budget.admit(sum.len(), precision)?;
            again = self.add(&again, &again)?;
        }
        Ok(sum)
    }
}
