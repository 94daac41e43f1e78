//! Distinct picks, as a race: each outcome is an exponential clock, and the first to ring are picked.
//!
//! That makes each chance one integral over time, which the trapezoid rule takes to full precision
//! after the double-exponential change of variable of Takahasi and Mori (1974).

use super::count::Counted;
use crate::base::budget::{Budget, Exceeded};

/// In the new variable, where the time is under 1e-19.
const FIRST_NODE: f64 = -3.75;
/// A clock has rung after this many of its mean waits, but for a chance of 4e-31.
const LAST_RING: f64 = 70.0;

/// A node of the integral.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    time: f64,
    width: f64,
}

/// The chances of one clock at a moment.
pub(super) struct Clock {
    pub silent: f64,
    pub rung: f64,
    /// That it rings just now.
    pub ringing: f64,
}

impl Moment {
    pub fn clock(self, rate: f64) -> Clock {
        let silent = libm::exp(-rate * self.time);
        Clock { silent, rung: -libm::expm1(-rate * self.time), ringing: rate * silent * self.width }
    }
}

/// The nodes for up to `picks` picks. The `rates` add up to 1, and there are at least that many.
pub(super) fn moments(rates: impl Iterator<Item = f64>, picks: usize) -> Vec<Moment> {
    let mut rates: Vec<f64> = rates.collect();
    let (_, &mut slowest, _) = rates.select_nth_unstable_by(picks - 1, |a, b| b.total_cmp(a));
    // More picks make a sharper peak. Either step keeps the error under 1e-12.
    let step = if picks <= 4 { 0.25 } else { 0.125 };
    let each = (0..).map(|node| {
        let at = FIRST_NODE + f64::from(node) * step;
        let squeeze = libm::exp(-at);
        let time = libm::exp(at - squeeze);
        Moment { time, width: time * (1.0 + squeeze) * step }
    });
    each.take_while(|moment| moment.time * slowest < LAST_RING).collect()
}

/// The chance that each outcome is among the `picks`.
pub(super) fn inclusion(
    rates: &[f64],
    picks: Counted<'_>,
    budget: &mut Budget,
) -> Result<Vec<f64>, Exceeded> {
    let (most, mut chances) = (rates.len().min(picks.max() as usize), vec![0.0; rates.len()]);
    if most == 0 {
        return Ok(chances);
    }
    let moments = moments(rates.iter().copied(), most);
    budget.pay(moments.len() * rates.len(), 40 + 2 * most as u64)?;
    // An outcome is picked if more picks are made than other clocks rang before it.
    let has_room: Vec<f64> =
        (1..=most as u64).map(|picked| picks.at_least(picked)).chain([0.0]).collect();
    // For each clock, the chance of each number of rings among those before it.
    let mut before = vec![0.0; (rates.len() + 1) * most];
    before[0] = 1.0;
    for moment in moments {
        let clocks: Vec<Clock> = rates.iter().map(|&rate| moment.clock(rate)).collect();
        for (index, clock) in clocks.iter().enumerate() {
            let (these, next) = before[index * most..].split_at_mut(most);
            next[0] = these[0] * clock.silent;
            for rings in 1..most {
                next[rings] = these[rings] * clock.silent + these[rings - 1] * clock.rung;
            }
        }
        // Given each number of rings before a clock, the chance of room once those after it count too.
        let mut room = has_room.clone();
        for (index, clock) in clocks.iter().enumerate().rev() {
            let both =
                before[index * most..][..most].iter().zip(&room).map(|(rings, room)| rings * room);
            chances[index] += clock.ringing * both.sum::<f64>();
            for rings in 0..most {
                room[rings] = room[rings] * clock.silent + room[rings + 1] * clock.rung;
            }
        }
    }
    Ok(chances)
}
