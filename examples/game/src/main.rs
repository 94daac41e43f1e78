//! Prints a short campaign, with a boss, a chest, an offer and an upgrade every tenth tick.
//! `peers` prints the same in C, C# and TypeScript.

mod tables;

use std::collections::BTreeMap;

use prd_tables::{Chance, Prd, Quota, Seed, between};
use tables::{
    ATTACK, BANNER, BOSS, CHEST, CRIT_BY_LEVEL, DRAGON, OFFER, POLISH, Perk, STAT, SWORD_CRIT,
    TABLES_DIGEST,
};

fn main() {
    let seed = Seed::new(0x5eed_0000_0000_002a);
    let mut sword = Prd::new(SWORD_CRIT);
    let mut spell = Prd::warm(CRIT_BY_LEVEL[0], seed.bits([1, 4, 0, 0]));
    let mut dodge = Quota::new();
    // `examples/wishes.rs` saves and loads one of these.
    let mut memory = BTreeMap::new();
    println!("tables {TABLES_DIGEST}");
    for tick in 0..500 {
        let bits = |source| seed.bits([1, source, tick, 0]);
        let level = tick as usize / 7 % CRIT_BY_LEVEL.len();
        let buff = between(-300_000, 300_000, bits(8));
        let mut wish = "none";
        BANNER.roll(&mut memory, bits(5), |prize, _| wish = prize.name());
        println!(
            "tick {tick}: sword {}, spell {}, attack {}, stat {}, wish {wish}, drop {}, dodge {}",
            sword.roll(bits(0)),
            spell.roll_at(CRIT_BY_LEVEL[level], bits(1)),
            ATTACK.roll(bits(2)),
            STAT.roll(bits(3)),
            BOSS.roll(bits(7)).name(),
            dodge.roll(Chance::from_signed_ppm(200_000 + i64::from(buff)), bits(9)),
        );
        if tick % 10 == 0 {
            let (luck, owned) = (150, Perk::Haste);
            DRAGON.roll_with(
                luck,
                |_| true,
                bits(10),
                |item, count| println!("  dragon: {count} {}", item.name()),
            );
            CHEST.roll(bits(11), |item, count| println!("  chest: {count} {}", item.name()));
            OFFER.roll_with(
                0,
                |perk| perk != owned,
                bits(12),
                |perk, _| println!("  offer: {}", perk.name()),
            );
            POLISH.roll(&mut memory, bits(6), |finish, _| println!("  polish: {}", finish.name()));
        }
    }
}
