//! The Rust against `docs/vectors.txt`, which `.ci/ports` holds the other languages to.

use prd_tables::{Catalog, Chance, Prd, Quota, Seed, below, between, shuffle};

macro_rules! results {
    ($($result:expr),*) => { [$($result.to_string()),*].join(" ").replace("true", "1").replace("false", "0") };
}

fn key(name: &str) -> u64 {
    name.bytes().map(u64::from).sum()
}

fn given(roll: impl FnOnce(&mut dyn FnMut(&str, u32))) -> String {
    let spell = |byte: u8| match byte.is_ascii_alphanumeric() {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02x}"),
    };
    let mut text = String::new();
    roll(&mut |item, count| {
        text += &format!("{}*{count} ", item.bytes().map(spell).collect::<String>())
    });
    text + "end"
}

fn answer(catalog: &Catalog, name: &str, inputs: &[i128]) -> Option<String> {
    let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|place| inputs.get(place).copied().unwrap_or(0));
    let chance = |ppm: i128| Chance::from_ppm(ppm as u32);
    let (counter, saved) =
        (Prd::from_bytes((a as u64).to_le_bytes()), |prd: Prd| u64::from_le_bytes(prd.to_bytes()));
    let (dice, pity) =
        (catalog.dice(&format!("rolls[{a}]")), catalog.pity(&format!("curves[{a}]")));
    let (loot, mut misses) = (catalog.loot(&format!("drops[{a}]")), b as u32);
    let (list, allows) =
        (catalog.drops(&format!("lists[{a}]")), |item| c >> (key(item) % 16) & 1 == 1);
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
        "scaled" => {
            results![loot?.roll_scaled(|item| [b, c, d][key(item) as usize % 3] as u32, e as u64)?]
        }
        "shuffle" => {
            let mut order: Vec<String> = (0..a).map(|number| format!("{number} ")).collect();
            shuffle(&mut order, b as u64);
            order.concat() + "end"
        }
        "list" => list.map(|list| given(|give| list.roll(b as u64, give)))?,
        "list_with" => {
            list.map(|list| given(|give| list.roll_with(b as i32, allows, d as u64, give)))?
        }
        "list_run" => {
            let mut hash = 0_u64;
            for _ in 0..d {
                hash = hash.wrapping_add(1);
                list?.roll_with(b as i32, allows, hash, |item, count| {
                    hash = hash
                        .wrapping_add(key(item) << 32 | u64::from(count))
                        .wrapping_mul(0x100_0000_01b3);
                });
            }
            results![hash]
        }
        "list_table" => results![list?.digest()],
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
    assert!(vectors.len() >= 370);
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
