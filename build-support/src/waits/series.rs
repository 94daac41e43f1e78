//! The chances of a run of whole numbers.

use super::fourier;
use crate::base::budget::{Budget, Exceeded, admit};

/// A share of a sum that is too small to register in it, with room to spare.
pub(super) const NEGLIGIBLE: f64 = 1e-22;
/// From this length, a run of equal chances is summed as a whole.
const LONG_RUN: usize = 12;
/// Up to this work a convolution is done term by term, which keeps the digits of its small chances.
const EXACT_WORK: u64 = 2_000_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Series {
    pub first: u64,
    pub chances: Vec<f64>,
}

impl Series {
    pub fn single(at: u64, chance: f64) -> Self {
        Self { first: at, chances: vec![chance] }
    }

    /// The number after its last.
    pub fn end(&self) -> u64 {
        self.first + self.chances.len() as u64
    }

    pub fn each(&self) -> impl Iterator<Item = (u64, f64)> {
        (self.first..).zip(self.chances.iter().copied())
    }

    pub fn total(&self) -> f64 {
        self.chances.iter().fold(0.0, |sum, chance| sum + chance)
    }

    pub fn mean(&self) -> f64 {
        self.each().map(|(at, chance)| at as f64 * chance).sum()
    }

    /// The chances from `first` to just before `end`, which it grows to hold.
    #[inline]
    pub fn span(&mut self, first: u64, end: u64) -> Result<&mut [f64], Exceeded> {
        if self.chances.is_empty() {
            self.first = first;
        }
        if first < self.first || end > self.end() {
            let (before, length) =
                (self.first.saturating_sub(first), end.max(self.end()) - first.min(self.first));
            admit::<f64>(length)?;
            if before > 0 {
                self.chances.splice(..0, std::iter::repeat_n(0.0, before as usize));
            }
            self.chances.resize(length as usize, 0.0);
            self.first -= before;
        }
        Ok(&mut self.chances[(first - self.first) as usize..(end - self.first) as usize])
    }

    /// Adds `other`, moved up by `shift`.
    #[inline]
    pub fn add(
        &mut self,
        other: &Self,
        shift: u64,
        scale: f64,
        budget: &mut Budget,
    ) -> Result<(), Exceeded> {
        if !other.chances.is_empty() && scale != 0.0 {
            let before = self.chances.len();
            add_scaled(self.span(other.first + shift, other.end() + shift)?, &other.chances, scale);
            budget.pay(10 + (other.chances.len() + self.chances.len() - before) / 2, 1)?;
        }
        Ok(())
    }

    /// Adds the chances of the sum of the two numbers.
    pub fn add_convolution(
        &mut self,
        a: &Self,
        b: &Self,
        budget: &mut Budget,
    ) -> Result<(), Exceeded> {
        let (short, long) = if a.chances.len() < b.chances.len() { (a, b) } else { (b, a) };
        match short.chances[..] {
            [] => return Ok(()),
            [only] => return self.add(long, short.first, only, budget),
            _ => {}
        }
        let runs = || short.chances.chunk_by(|a, b| a == b);
        let passes: usize =
            runs().filter(|run| run[0] != 0.0).map(|run| run.len().min(LONG_RUN)).sum();
        let before = self.chances.len() as u64;
        let mut rest = self.span(a.first + b.first, a.end() + b.end() - 1)?;
        let (direct, fast) =
            ((passes as u64 + 4) * (long.chances.len() as u64 + 24) / 3, fourier::work(rest.len()));
        if direct > fast.max(EXACT_WORK) {
            budget.pay(1, fast)?;
            admit::<[f64; 5]>(rest.len().next_power_of_two() as u64)?;
            fourier::add_convolution(rest, &a.chances, &b.chances);
        } else {
            budget.pay(1, direct)?;
            for run in runs() {
                match run[0] {
                    0.0 => {}
                    chance if run.len() >= LONG_RUN => {
                        add_windows(rest, &long.chances, run.len(), chance)
                    }
                    chance => (0..run.len())
                        .for_each(|shift| add_scaled(&mut rest[shift..], &long.chances, chance)),
                }
                rest = &mut rest[run.len()..];
            }
        }
        budget.pay(1, (self.chances.len() as u64 - before) / 2)
    }

    /// Of the sum of the two numbers.
    pub fn convolved(&self, other: &Self, budget: &mut Budget) -> Result<Self, Exceeded> {
        let mut sum = Self::default();
        sum.add_convolution(self, other, budget)?;
        Ok(sum.trimmed())
    }

    /// Without the ends that are negligible beside its likeliest number.
    pub fn trimmed(mut self) -> Self {
        self.trim(self.chances.iter().copied().fold(0.0, f64::max) * NEGLIGIBLE);
        self
    }

    /// Removes the chances at each end that are `least` or less.
    #[inline]
    pub fn trim(&mut self, least: f64) {
        let counts = |&chance: &f64| chance > least;
        self.chances.truncate(self.chances.iter().rposition(counts).map_or(0, |last| last + 1));
        if let Some(skipped @ 1..) = self.chances.iter().position(counts) {
            self.chances.drain(..skipped);
            self.first += skipped as u64;
        }
    }

    /// Removes the numbers from `end` on, and gives their chance.
    #[inline]
    pub fn cut(&mut self, end: u64) -> f64 {
        let kept = end.saturating_sub(self.first).min(self.chances.len() as u64) as usize;
        let chance = self.chances[kept..].iter().fold(0.0, |sum, chance| sum + chance);
        self.chances.truncate(kept);
        chance
    }
}

pub(super) fn add_scaled(sums: &mut [f64], chances: &[f64], scale: f64) {
    for (sum, &chance) in sums.iter_mut().zip(chances) {
        *sum += chance * scale;
    }
}

/// Adds `chances` at each of `width` shifts. A window is the end of one block and the start of the
/// next (van Herk, 1992), so it needs no subtraction, which would lose the small chances.
fn add_windows(sums: &mut [f64], chances: &[f64], width: usize, scale: f64) {
    for (start, block) in (0..).step_by(width).zip(chances.chunks(width)) {
        let at = |index: usize| block.get(index).copied().unwrap_or(0.0);
        let (mut head, mut tail) = (0.0, 0.0);
        for index in 0..width {
            head += at(index);
            sums[start + index] += head * scale;
        }
        for index in (1..block.len()).rev() {
            tail += block[index];
            sums[start + width + index - 1] += tail * scale;
        }
    }
}
