use prd_tables::{Chance, Prd, Seed};
use prd_tables_tests::reference;

use crate::{assert_close, counter};

/// It rises, falls, and passes through 0% and 100%.
const SCHEDULE: [u32; 14] = [
    100_000, 100_000, 50_000, 500_000, 175_000, 0, 333_333, 1_000_000, 250_000, 900_000, 60_000,
    60_000, 0, 700_000,
];

#[test]
fn the_reference_schedule_is_reproduced() {
    let percents = reference::CHANGING.lines().next().unwrap().split(' ').skip(2);
    let chances: Vec<Chance> =
        percents.map(|percent| Chance::from_percent(percent.parse().unwrap())).collect();
    let rows = reference::rows(reference::CHANGING);
    assert_eq!((chances.len(), rows.len()), (16, 41));
    for row in &rows[1..] {
        let (unit, mut prd) = (row[0].parse().unwrap(), Prd::default());
        let misses = (0..).zip(&chances).map(|(attempt, &chance)| {
            prd.roll_at(chance, Seed::new(42).bits([unit, 0, attempt, 0]));
            prd.misses().to_string()
        });
        assert_eq!(misses.collect::<Vec<_>>().join(" "), row[1]);
    }
}

/// The bits whose first SplitMix64 output is `mixed`.
fn unmix(mixed: u64) -> u64 {
    let unshift = |value: u64, by: u32| value ^ (value >> by) ^ (value >> (2 * by));
    let value = unshift(mixed, 31).wrapping_mul(0x3196_42b2_d24d_8ec3);
    let value = unshift(value, 27).wrapping_mul(0x96de_1b17_3f11_9089);
    unshift(value, 30).wrapping_sub(0x9e37_79b9_7f4a_7c15)
}

/// The count that the real `roll_at` moves to. It rises with `mixed`. A success hides the count,
/// so this tries neighbouring draws until one misses; if none does, the next attempt is certain.
fn count_after_change(prd: Prd, chance: Chance, mixed: u64) -> u64 {
    let miss = |nearby: u64| {
        let mut prd = prd;
        (!prd.roll_at(chance, unmix(mixed ^ nearby))).then(|| prd.misses().saturating_sub(1).into())
    };
    (0..4096).find_map(miss).unwrap_or_else(|| chance.guaranteed_by().unwrap() - 1)
}

/// Spreads `share` over the counts that the draws from `low` to `high` lead to.
fn spread(count: &impl Fn(u64) -> u64, (low, high): (u64, u64), share: f64, shares: &mut [f64]) {
    if count(low) == count(high) || high - low < 1 << 28 {
        shares[count(low) as usize] += share;
    } else {
        let middle = low + (high - low) / 2;
        spread(count, (low, middle), share / 2.0, shares);
        spread(count, (middle + 1, high), share / 2.0, shares);
    }
}

#[test]
fn the_whole_distribution_gives_every_attempt_its_chance() {
    let (mut before, mut shares) = (Chance::default(), vec![1.0]);
    for chance in SCHEDULE.map(Chance::from_ppm) {
        if chance != before {
            let mut moved = vec![0.0; chance.guaranteed_by().unwrap_or(1) as usize];
            for (misses, &share) in (0..).zip(&shares).filter(|(_, share)| **share > 1e-13) {
                let prd = counter(before, misses).unwrap();
                spread(
                    &|mixed| count_after_change(prd, chance, mixed),
                    (0, u64::MAX),
                    share,
                    &mut moved,
                );
            }
            (before, shares) = (chance, moved);
        }
        let mut next = vec![0.0; shares.len() + 1];
        for (misses, share) in shares.iter().enumerate() {
            let hit = (chance.step() as f64 * (misses + 1) as f64 / 2_f64.powi(63)).min(1.0);
            next[0] += share * hit;
            next[misses + 1] += share * (1.0 - hit);
        }
        let stated = f64::from(chance.ppm()) / 1e6;
        assert_close(
            next[0],
            stated,
            stated * if chance.ppm() % 10_000 == 0 { 1e-8 } else { 1e-5 },
        );
        if chance.ppm() > 0 {
            shares = next[..shares.len()].to_vec();
        }
    }
}

#[test]
fn a_simulation_with_shared_bits_agrees() {
    const UNITS: u32 = 100_000;
    let mut hits = [0; SCHEDULE.len()];
    for unit in 0..UNITS {
        let bits = |attempt: usize| Seed::new(9).bits([unit, 0, attempt as u32, 0]);
        let mut prd = Prd::warm(Chance::from_ppm(SCHEDULE[0]), bits(0));
        for (attempt, ppm) in SCHEDULE.into_iter().enumerate() {
            hits[attempt] += u32::from(prd.roll_at(Chance::from_ppm(ppm), bits(attempt)));
        }
    }
    for (hits, ppm) in hits.into_iter().zip(SCHEDULE) {
        let (chance, units) = (f64::from(ppm) / 1e6, f64::from(UNITS));
        assert_close(
            f64::from(hits) / units,
            chance,
            4.0 * (chance * (1.0 - chance) / units).sqrt(),
        );
    }
}
