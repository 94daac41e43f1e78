//! What users stored with each release. These files never change: add new ones beside them.

use prd_tables::{Catalog, Chance, Dice, Prd, Seed};
use prd_tables_tests::reference;
use serde_json::Value;

use crate::v2;

mod v1 {
    include!("../../fixtures/v1/tables.rs");
}

const CONFIG: &str = include_str!("../../fixtures/v1/tables.toml");
const DICE: [Dice; 4] = [v1::ATTACK, v1::STAT, v1::LEVELS[0], v1::LEVELS[1]];

#[test]
fn the_config_and_its_rust_still_mean_the_same() {
    assert_eq!(Catalog::load(CONFIG).unwrap().digest(), v1::TABLES_DIGEST);
    assert_eq!(v1::SWORD_CRIT, Chance::from_ppm(175_000));
    assert_eq!(v1::CRIT_BY_LEVEL, [6_000, 450_500, 800_001].map(Chance::from_ppm));
    let expected = reference::dice();
    for (dice, roll) in DICE.into_iter().zip(["x20+x10", "4d6k3", "x6-x6", "100d6"]) {
        let expected = expected.iter().find(|table| table.expression == roll).unwrap();
        prd_tables_tests::assert_matches_reference!(dice, *expected);
    }
}

#[test]
fn the_json_still_describes_the_runtime() {
    let json: Value = serde_json::from_str(include_str!("../../fixtures/v1/tables.json")).unwrap();
    let number = |value: &Value| value.as_str().unwrap().parse::<u64>().unwrap();
    assert_eq!(number(&json["digest"]), v1::TABLES_DIGEST);
    assert_eq!(number(&json["chances"]["SWORD_CRIT"]["step"]), v1::SWORD_CRIT.step());
    let dice = &json["dice"];
    for (entry, dice) in [&dice["ATTACK"], &dice["STAT"], &dice["LEVELS"][0], &dice["LEVELS"][1]]
        .into_iter()
        .zip(DICE)
    {
        let (mut first, mut hashed) = (0, Vec::new());
        for pair in entry["pairs"].as_array().unwrap() {
            let (total, last) = (pair[0].as_i64().unwrap() as i32, number(&pair[1]));
            assert_eq!([dice.roll(first), dice.roll(last)], [total; 2]);
            hashed.extend(total.to_le_bytes().into_iter().chain(last.to_le_bytes()));
            first = last.wrapping_add(1);
        }
        assert_eq!([crate::fnv(hashed), number(&entry["digest"])], [dice.digest(); 2]);
    }
}

#[test]
fn saved_counters_still_load() {
    let states = [(0, 0), (1, u32::MAX), (6_000, 300), (175_000, 3), (500_000, 3), (1_000_000, 0)];
    let from_json: Vec<Prd> =
        serde_json::from_str(include_str!("../../fixtures/v1/counters.json")).unwrap();
    let bytes = include_bytes!("../../fixtures/v1/counters.bin").chunks(8);
    let from_bytes: Vec<Prd> =
        bytes.map(|bytes| Prd::from_bytes(bytes.try_into().unwrap()).unwrap()).collect();
    let from_postcard: Vec<Prd> =
        postcard::from_bytes(include_bytes!("../../fixtures/v1/counters.postcard")).unwrap();
    for counters in [from_json, from_bytes, from_postcard] {
        assert_eq!(
            counters.iter().map(|prd| (prd.chance().ppm(), prd.misses())).collect::<Vec<_>>(),
            states
        );
    }
}

#[test]
fn the_replay_still_plays() {
    let rows = reference::rows(include_str!("../../fixtures/v1/replay.tsv"));
    assert_eq!(rows.len(), 400);
    let seed = Seed::new(0x0123_4567_89ab_cdef);
    let mut crit = Prd::warm(v1::SWORD_CRIT, seed.bits([0; 4]));
    for (tick, row) in (1..).zip(rows) {
        let hit =
            crit.roll_at(Chance::from_ppm(row[0].parse().unwrap()), seed.bits([1, 0, tick, 0]));
        let rolls = (0..).zip(DICE).map(|(nth, dice)| dice.roll(seed.bits([1, 1, tick, nth])));
        let played = [i32::from(hit), crit.misses() as i32].into_iter().chain(rolls);
        assert_eq!(
            played.map(|number| number.to_string()).collect::<Vec<_>>(),
            row[1..],
            "tick {tick}"
        );
    }
}

#[test]
fn the_second_config_and_its_rust_still_mean_the_same() {
    let loaded = Catalog::load(include_str!("../../fixtures/v2/tables.toml")).unwrap();
    assert_eq!(loaded.digest(), v2::TABLES_DIGEST);
    assert_eq!(loaded.chance("dodge"), Some(v2::DODGE));
    let (attack, dragon) = (loaded.dice("attack").unwrap(), loaded.loot("dragon").unwrap());
    let (five_star, mut misses) = (loaded.pity("five_star").unwrap(), [0; 2]);
    for tick in 0..1000 {
        let bits = Seed::new(2).bits([0, 0, tick, 0]);
        assert_eq!(attack.roll(bits), v2::ATTACK.roll(bits));
        assert_eq!(dragon.roll(bits), v2::DRAGON.roll(bits).name());
        assert_eq!(five_star.roll(&mut misses[0], bits), v2::FIVE_STAR.roll(&mut misses[1], bits));
    }
}
