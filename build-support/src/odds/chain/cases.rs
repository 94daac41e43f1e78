//! The ways that one node can go, worked out from the numbers of a state.

use super::program::{Cells, Choice, HELD, Id, Odds, SKIP, Stock, Take};
use crate::base::budget::{Budget, Exceeded, admit};

/// How many of so many rows are not spent.
pub(super) fn left(stock: &Stock, rows: usize, state: &[u32]) -> usize {
    let clear = |cells: &Cells| {
        state[cells.first..][..cells.length]
            .iter()
            .filter(|&&number| number & cells.mask == 0)
            .count()
    };
    stock.iter().map(|set| set.iter().map(clear).sum()).fold(rows, usize::min)
}

/// A spent row's weight goes to the rest, or else out of the pick.
pub(super) fn shares(
    rows: &[Choice<(Odds, u32)>],
    rest: Option<usize>,
    state: &[u32],
) -> Vec<(Id, f64)> {
    let (mut weights, mut spent) = (Vec::new(), 0.0);
    for &Choice { odds: (chance, scale), rows, ref stock, then } in rows {
        let live = left(stock, rows, state);
        weights.push((then, chance.get() * f64::from(scale) * live as f64));
        spent += chance.get() * (rows - live) as f64;
    }
    if let Some(rest) = rest.filter(|&rest| left(&rows[rest].stock, 1, state) > 0) {
        weights[rest].1 += spent * f64::from(rows[rest].odds.1);
    }
    match weights.iter().map(|&(_, weight)| weight).sum() {
        0.0 => vec![(SKIP, 1.0)],
        total => {
            weights.into_iter().map(|(then, weight): (Id, f64)| (then, weight / total)).collect()
        }
    }
}

impl Take {
    /// What a thing can become when it is given, with the chance.
    pub(super) fn after(&self, thing: u32) -> impl Iterator<Item = (u32, f64)> {
        let after = move |gain: u32| {
            thing & !HELD | self.class.mask | ((thing & HELD) + gain).min(self.need)
        };
        self.gains.iter().map(move |&(gain, odds)| (after(gain), odds.get()))
    }
}

/// One way that the rows of a class can go.
#[derive(Clone)]
pub(super) struct Way {
    pub things: Vec<u32>,
    pub hits: usize,
    pub chance: f64,
}

/// For things that each have a row of their own. Hits are counted only if it `counts_hits`.
pub(super) fn each_way(
    things: &[u32],
    take: &Take,
    [hit, miss]: [f64; 2],
    counts_hits: bool,
    budget: &mut Budget,
) -> Result<Vec<Way>, Exceeded> {
    let mut ways = vec![Way { things: Vec::new(), hits: 0, chance: 1.0 }];
    for alike in things.chunk_by(|a, b| a == b) {
        let (hit, miss) = if alike[0] & take.class.mask == 0 { (hit, miss) } else { (0.0, 1.0) };
        let hits = take
            .after(alike[0])
            .map(|(after, chance)| ((after, usize::from(counts_hits)), hit * chance));
        let cases: Vec<_> =
            [((alike[0], 0), miss)].into_iter().chain(hits).filter(|case| case.1 > 0.0).collect();
        let cases = cases
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|case| case.1).sum()));
        let (cases, length): (Vec<(_, f64)>, _) =
            (cases.collect(), ways[0].things.len() + alike.len());
        // A multinomial, as one binomial after another.
        for (index, &((after, hits), chance)) in cases.iter().enumerate() {
            let (later, mut split) =
                (cases[index + 1..].iter().map(|case| case.1).sum::<f64>(), Vec::new());
            for way in ways {
                let open = length - way.things.len();
                budget.pay(open * usize::from(later > 0.0) + 1, 50 + 2 * things.len() as u64)?;
                admit::<u32>(((split.len() + open) * (things.len() + 16)) as u64)?;
                for (count, share) in
                    binomial(open, chance / (chance + later), later / (chance + later))
                {
                    let things = way
                        .things
                        .iter()
                        .copied()
                        .chain(std::iter::repeat_n(after, count))
                        .collect();
                    split.push(Way {
                        things,
                        hits: way.hits + hits * count,
                        chance: (way.chance * share).max(1e-300),
                    });
                }
            }
            ways = split;
        }
    }
    Ok(ways)
}

/// Each number of hits that can happen, with its chance, by Pascal's triangle.
fn binomial(attempts: usize, hit: f64, miss: f64) -> Vec<(usize, f64)> {
    if miss == 0.0 {
        return vec![(attempts, 1.0)];
    }
    let mut chances = vec![0.0; attempts + 1];
    chances[0] = 1.0;
    for made in 1..=attempts {
        let mut fewer = 0.0;
        for chance in &mut chances[..=made] {
            (*chance, fewer) = ((*chance * miss + fewer * hit).max(1e-280), *chance);
        }
    }
    chances.into_iter().enumerate().collect()
}
