//! Pity and loot beside their peers. Every time includes drawing the bits from xoshiro256++.

use prd_tables::{Catalog, Loot, Pity, pity};
use prd_tables_benchmarks::{Generator, Goal, MANY, each, race, race_heading};
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, RngExt};
use rand_distr::weighted::WeightedAliasIndex;

const FIVE_STAR: Pity = pity!(base = "0.6%", soft = 74, step = "6%", hard = 90);

/// What games usually write.
fn float_pity(misses: &mut u32, generator: &mut Generator) -> bool {
    let attempt = *misses + 1;
    let chance = 0.006 + 0.06 * f64::from(attempt.saturating_sub(73));
    let success = attempt >= 90 || generator.random::<f64>() < chance;
    *misses = if success { 0 } else { attempt };
    success
}

fn table(weights: &[u32]) -> Loot<&'static str> {
    let lines = weights.iter().enumerate().map(|(index, weight)| format!("o{index} = {weight}\n"));
    let config = format!("[loot.drop]\n{}", lines.collect::<String>());
    Catalog::load(&config).unwrap().loot("drop").unwrap()
}

/// Each side looks its outcome up.
fn race_loot(work: &str, weights: &[u32], goals: [f64; 2]) {
    fn peer<S: Distribution<usize>>(sampler: S, names: &[&str]) -> f64 {
        let roll = |(sampler, names): &mut (S, &[&str]), generator: &mut Generator| {
            names[sampler.sample(generator)].len() as u32
        };
        each(MANY, || (sampler, names), roll)
    }
    let loot = table(weights);
    let ours =
        || each(MANY, || loot, |loot, generator| loot.roll(generator.next_u64()).len() as u32);
    race(work, "`WeightedIndex`", Goal::Faster(goals[0]), ours, || {
        peer(WeightedIndex::new(weights).unwrap(), loot.outcomes())
    });
    race(work, "`WeightedAliasIndex`", Goal::Faster(goals[1]), ours, || {
        peer(WeightedAliasIndex::new(weights.to_vec()).unwrap(), loot.outcomes())
    });
}

/// A filter and a bonus, which differ from roll to roll.
fn race_scaled(work: &str, weights: &[u32]) {
    let loot = table(weights);
    let scale = |name: &str, bonus: u32| if name.ends_with('3') { bonus } else { 100 };
    let ours = |loot: &mut Loot<&str>, generator: &mut Generator| {
        let bonus = generator.next_u32() % 256;
        loot.roll_scaled(|name| scale(name, bonus), generator.next_u64()).map_or(0, str::len) as u32
    };
    let theirs = |(weights, names): &mut (&[u32], &[&str]), generator: &mut Generator| {
        let bonus = generator.next_u32() % 256;
        let scaled = weights.iter().zip(*names).map(|(weight, name)| weight * scale(name, bonus));
        names[WeightedIndex::new(scaled).unwrap().sample(generator)].len() as u32
    };
    race(
        work,
        "a new `WeightedIndex` for each roll",
        Goal::Faster(2.0),
        || each(MANY / 10, || loot, ours),
        || each(MANY / 10, || (weights, loot.outcomes()), theirs),
    );
}

fn main() {
    race_heading();
    race(
        "A pity roll",
        "the same curve by hand in floats",
        Goal::Faster(1.0),
        || each(MANY, || 0, |misses, generator| FIVE_STAR.roll(misses, generator.next_u64())),
        || each(MANY, || 0, float_pity),
    );
    race_loot("Loot of 8", &[400, 250, 150, 100, 60, 25, 10, 5], [1.5, 2.0]);
    let weights = |weight: fn(u32) -> u32| (1..=1000).map(weight).collect::<Vec<_>>();
    race_loot("Loot of 1,000, weighted n", &weights(|n| n), [1.0; 2]);
    race_loot("Loot of 1,000, weighted 1/n", &weights(|n| 1_000_000 / n), [1.0; 2]);
    race_scaled("`roll_scaled` on loot of 8", &[400, 250, 150, 100, 60, 25, 10, 5]);
    race_scaled("`roll_scaled` on loot of 60", &weights(|n| 1000 / n)[..60]);
}
