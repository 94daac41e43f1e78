//! The Rust against `docs/vectors.txt`, which `.ci/ports` holds the other languages to.

use prd_tables::{Catalog, Chance, Prd, Quota, Seed, below, between};

macro_rules! results {
    ($($result:expr),*) => { [$($result.to_string()),*].join(" ").replace("true", "1").replace("false", "0") };
}

fn answer(catalog: &Catalog, name: &str, inputs: &[i128]) -> Option<String> {
    let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|place| inputs.get(place).copied().unwrap_or(0));
    let chance = |ppm: i128| Chance::from_ppm(ppm as u32);
    let (counter, saved) =
        (Prd::from_bytes((a as u64).to_le_bytes()), |prd: Prd| u64::from_le_bytes(prd.to_bytes()));
    let (dice, pity) =
        (catalog.dice(&format!("rolls[{a}]")), catalog.pity(&format!("curves[{a}]")));
    let (loot, mut misses) = (catalog.loot(&format!("drops[{a}]")), b as u32);
    Some(match name {
        "bits" => results![Seed::new(a as u64).bits([b, c, d, e].map(|word| word as u32))],
        "below" => results![below(a as u32, b as u64)],
        "between" => results![between(a as i32, b as i32, c as u64)],
        "plain" => results![Chance::from_signed_ppm(a as i64).roll(b as u64)],
        "percent" => results![Chance::from_percent(a as u32).step()],
        "step" => results![chance(a).step(), chance(a).guaranteed_by().unwrap_or(0)],
        "steps" => results![crate::fnv((0..a).flat_map(|ppm| chance(ppm).step().to_le_bytes()))],
        "warm" => results![saved(Prd::warm(chance(a), b as u64))],
        "prd" => counter.map(|mut prd| results![prd.next_ppm(), prd.roll(b as u64), saved(prd)])?,
        "roll_at" => {
            counter.map(|mut prd| results![prd.roll_at(chance(b), c as u64), saved(prd)])?
        }
        "quota" => Quota::from_owed(a as i32).map(|mut quota| {
            results![quota.next_ppm(chance(b)), quota.roll(chance(b), c as u64), quota.owed()]
        })?,
        "dice" => results![dice?.roll(b as u64)],
        "dice_table" => results![dice?.digest(), dice?.min(), dice?.max()],
        "pity" => results![pity?.next_ppm(misses), pity?.roll(&mut misses, c as u64), misses],
        "pity_table" => results![pity?.digest(), pity?.guaranteed_by().unwrap_or(0)],
        "loot" => results![loot?.roll(b as u64)],
        "loot_table" => results![loot?.digest(), loot?.outcomes().len()],
        "digest" => results![catalog.digest()],
        _ => panic!("no such operation: {name}"),
    })
}

#[test]
fn every_vector_holds() {
    let catalog = Catalog::load(include_str!("../../../conformance/ports/tables.toml")).unwrap();
    let vectors: Vec<_> = include_str!("../../../docs/vectors.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .collect();
    assert!(vectors.len() >= 240);
    for line in vectors {
        let (question, expected) = line.split_once(" = ").unwrap();
        let words: Vec<&str> = question.split(' ').collect();
        let inputs: Vec<i128> = words[1..].iter().map(|word| word.parse().unwrap()).collect();
        assert_eq!(
            answer(&catalog, words[0], &inputs).as_deref().unwrap_or("invalid"),
            expected,
            "{question}"
        );
    }
}
