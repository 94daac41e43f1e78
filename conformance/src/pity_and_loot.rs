//! `Pity` and `Loot`.

use core::hint::black_box;

use prd_tables::{Loot, Pity, Seed, loot, pity};

use crate::hash::Hash;

static CURVES: [Pity; 5] = [
    pity!(base = "0.6%", soft = 74, step = "6%", hard = 90),
    pity!(base = "1/50", hard = 50),
    pity!(rate = "10%", hard = 21),
    pity!(attempts = ["30%", "0%", "1/3"]),
    pity!(base = "0%", step = "1/4000000000"),
];

static TABLES: [Loot<u8>; 3] = [
    loot!(7 => 1),
    loot!(1 => 0, 2 => 60, 3 => 0, 4 => 0.35, 5 => 15),
    loot!(1 => "1/1000000000000", 2 => "rest", 3 => "1 in 128", 4 => "1/1000000000000"),
];

pub fn run(hash: &mut Hash, seed: Seed) {
    for (index, &pity) in (0..).zip(black_box(&CURVES)) {
        hash.numbers(&[pity.digest(), pity.guaranteed_by().unwrap_or(0).into()]);
        for start in [0, 3_000_000_000, u32::MAX - 1] {
            let mut misses = black_box(start);
            for tick in 0..1000 {
                let ppm = pity.next_ppm(misses);
                let hit = pity.roll(&mut misses, seed.bits([index, 6, tick, start]));
                hash.numbers(&[ppm.into(), hit.into(), misses.into()]);
            }
        }
    }
    for (index, &loot) in (0..).zip(black_box(&TABLES)) {
        hash.numbers(&[loot.digest()]);
        for (&outcome, chance) in loot.outcomes().iter().zip(loot.pmf()) {
            hash.numbers(&[outcome.into(), chance.to_bits()]);
        }
        for tick in 0..2000 {
            // The shifts reach the rare outcomes at both ends.
            let bits = seed.bits([index, 7, tick, 0]) >> (tick % 64);
            hash.bytes(&[loot.roll(bits), loot.roll(!bits)]);
        }
    }
}
