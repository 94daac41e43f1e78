//! The chances of a run of whole numbers.

use super::real::Real;
use crate::base::budget::{Budget, Exceeded, admit};

/// From this length, a run of equal chances is summed as a whole.
const LONG_RUN: usize = 24;

#[derive(Clone, Debug)]
pub(super) struct Series<R> {
    pub first: u64,
    pub chances: Vec<R>,
}

impl<R: Real> Series<R> {
    pub const EMPTY: Self = Self { first: 0, chances: Vec::new() };

    pub fn single(at: u64, chance: R) -> Self {
        Self { first: at, chances: vec![chance] }
    }

    /// The number after its last.
    pub fn end(&self) -> u64 {
        self.first + self.chances.len() as u64
    }

    pub fn each(&self) -> impl Iterator<Item = (u64, R)> {
        (self.first..).zip(self.chances.iter().copied())
    }

    pub fn total(&self) -> R {
        self.chances.iter().copied().sum()
    }

    pub fn mean(&self) -> R {
        self.each().map(|(at, chance)| R::from(at as f64) * chance).sum()
    }

    /// The chances from `first` to just before `end`, which it grows to hold.
    pub fn span(&mut self, first: u64, end: u64) -> Result<&mut [R], Exceeded> {
        if self.chances.is_empty() {
            self.first = first;
        }
        admit::<R>(end.max(self.end()) - first.min(self.first))?;
        if first < self.first {
            self.chances.splice(..0, vec![R::ZERO; (self.first - first) as usize]);
            self.first = first;
        }
        self.chances.resize((end.max(self.end()) - self.first) as usize, R::ZERO);
        Ok(&mut self.chances[(first - self.first) as usize..(end - self.first) as usize])
    }

    pub fn add(&mut self, other: &Self, scale: R, budget: &mut Budget) -> Result<(), Exceeded> {
        if !other.chances.is_empty() && scale != R::ZERO {
            let before = self.chances.len();
            add_scaled(self.span(other.first, other.end())?, &other.chances, scale);
            budget.pay(20 + other.chances.len() + (self.chances.len() - before), R::WORK)?;
        }
        Ok(())
    }

    /// Of the sum of the two numbers.
    pub fn convolved(&self, other: &Self, budget: &mut Budget) -> Result<Self, Exceeded> {
        let (short, long) =
            if self.chances.len() < other.chances.len() { (self, other) } else { (other, self) };
        let (mut sum, first, length) = (Self::EMPTY, self.first + other.first, long.chances.len());
        if short.chances.is_empty() {
            return Ok(sum);
        }
        let runs = || short.chances.chunk_by(|a, b| a == b);
        let passes = runs().filter(|run| run[0] != R::ZERO).map(|run| run.len().min(LONG_RUN));
        budget.pay((passes.sum::<usize>() + 6) * (length + 24) / 3, R::WORK)?;
        let mut rest = sum.span(first, self.end() + other.end() - 1)?;
        for run in runs() {
            match run[0] {
                chance if chance == R::ZERO => {}
                chance if run.len() >= LONG_RUN => {
                    add_windows(rest, &long.chances, run.len(), chance)
                }
                chance => (0..run.len())
                    .for_each(|shift| add_scaled(&mut rest[shift..], &long.chances, chance)),
            }
            rest = &mut rest[run.len()..];
        }
        Ok(sum.trimmed())
    }

    /// Without the ends that are negligible beside its likeliest number.
    pub fn trimmed(mut self) -> Self {
        let least = self.chances.iter().fold(0.0, |most: f64, chance| most.max(chance.rounded()))
            * R::NEGLIGIBLE;
        let counts = |chance: &R| chance.rounded() > least;
        self.chances.truncate(self.chances.iter().rposition(counts).map_or(0, |last| last + 1));
        let skipped = self.chances.iter().position(counts).unwrap_or(0);
        self.chances.drain(..skipped);
        Self { first: self.first + skipped as u64, ..self }
    }

    /// Removes the numbers from `end` on, and gives their chance.
    pub fn cut(&mut self, end: u64) -> R {
        let kept = end.saturating_sub(self.first).min(self.chances.len() as u64);
        self.chances.drain(kept as usize..).sum()
    }
}

pub(super) fn add_scaled<R: Real>(sums: &mut [R], chances: &[R], scale: R) {
    for (sum, &chance) in sums.iter_mut().zip(chances) {
        *sum = *sum + chance * scale;
    }
}

/// Adds `chances` at each of `width` shifts. A window is the end of one block and the start of the
/// next (van Herk, 1992), so it needs no subtraction, which would lose the small chances.
fn add_windows<R: Real>(sums: &mut [R], chances: &[R], width: usize, scale: R) {
    for (start, block) in (0..).step_by(width).zip(chances.chunks(width)) {
        let at = |index: usize| block.get(index).copied().unwrap_or(R::ZERO);
        let (mut head, mut tail) = (R::ZERO, R::ZERO);
        for index in 0..width {
            head = head + at(index);
            sums[start + index] = sums[start + index] + head * scale;
        }
        for index in (1..block.len()).rev() {
            tail = tail + block[index];
            sums[start + width + index - 1] = sums[start + width + index - 1] + tail * scale;
        }
    }
}
