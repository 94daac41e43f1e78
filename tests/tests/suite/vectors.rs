//! The Rust against `docs/vectors.txt`, which `.ci/ports` holds the other languages to.

use std::collections::BTreeMap;

use prd_tables::{Catalog, Chance, PlayerList, Prd, Quota, Seed, below, between, shuffle};

type Counters = BTreeMap<String, u32>;
type List = PlayerList<&'static str>;

const CONFIG: &str = include_str!("../../../conformance/ports/tables.toml");
const VECTORS: &str = include_str!("../../../docs/vectors.txt");

macro_rules! results {
    ($($result:expr),*) => { [$($result.to_string()),*].join(" ").replace("true", "1").replace("false", "0") };
}

fn key(name: &str) -> u64 {
    name.bytes().map(u64::from).sum()
}

fn spell(name: &str, is_plain: fn(&u8) -> bool) -> String {
    let spell = |byte: u8| match is_plain(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02x}"),
    };
    name.bytes().map(spell).collect()
}

fn given(roll: impl FnOnce(&mut dyn FnMut(&str, u32))) -> String {
    let mut text = String::new();
    roll(&mut |item, count| {
        text += &format!("{}*{count} ", spell(item, u8::is_ascii_alphanumeric))
    });
    text + "end"
}

fn spell_memory(memory: &Counters) -> String {
    let is_plain = |byte: &u8| byte.is_ascii_graphic() && !b"%:".contains(byte);
    let words = memory.iter().map(|(name, value)| format!(" {}:{value}", spell(name, is_plain)));
    let mut words: Vec<String> = words.collect();
    words.sort();
    words.concat()
}

fn read_counter(word: &str) -> (String, u32) {
    let (name, value) = word.split_once(':').unwrap();
    let mut pieces = name.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap());
    for piece in pieces {
        bytes.push(u8::from_str_radix(&piece[..2], 16).unwrap());
        bytes.extend(piece[2..].bytes());
    }
    (String::from_utf8(bytes).unwrap(), value.parse().unwrap())
}

/// One roll, a run of them or a digest, by how the operation's name ends.
fn play(list: List, name: &str, [luck, mask, last]: [i128; 3], mut memory: Counters) -> String {
    let (luck, allows) = (luck as i32, |item| mask >> (key(item) % 16) & 1 == 1);
    let result = if name.ends_with("_table") {
        results![list.digest()]
    } else if name.ends_with("_run") {
        let mut hash = 0_u64;
        for _ in 0..last {
            hash = hash.wrapping_add(1);
            list.roll_with(&mut memory, luck, allows, hash, |item, count| {
                hash = hash
                    .wrapping_add(key(item) << 32 | u64::from(count))
                    .wrapping_mul(0x100_0000_01b3);
            });
        }
        results![hash]
    } else {
        given(|give| list.roll_with(&mut memory, luck, allows, last as u64, give))
    };
    result + &spell_memory(&memory)
}

fn answer(catalog: &Catalog, name: &str, inputs: &[i128], memory: Counters) -> Option<String> {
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
        "list_run" => play(list?.into(), name, [b, c, d], memory),
        "list_table" => results![list?.digest()],
        "player" | "player_run" | "player_table" => {
            play(catalog.list(&format!("players[{a}]"), 0)?, name, [b, c, d], memory)
        }
        "floor" | "floor_run" | "floor_table" => {
            play(catalog.list("floor", a as u32)?, name, [b, c, d], memory)
        }
        "crypt" | "crypt_run" | "crypt_table" => {
            play(catalog.list("crypt", a as u32)?, name, [b, c, d], memory)
        }
        "digest" => results![catalog.digest()],
        _ => panic!("no such operation: {name}"),
    })
}

#[test]
fn every_vector_holds() {
    let catalog = Catalog::load(CONFIG).unwrap();
    let vectors: Vec<_> = VECTORS.lines().filter(|line| !line.starts_with('#')).collect();
    assert!(vectors.len() >= 500);
    for line in vectors {
        let (question, expected) = line.split_once(" = ").unwrap();
        let words: Vec<&str> = question.split(' ').collect();
        let inputs: Vec<i128> = words[1..].iter().map_while(|word| word.parse().ok()).collect();
        let memory = words[1 + inputs.len()..].iter().copied().map(read_counter).collect();
        assert_eq!(
            answer(&catalog, words[0], &inputs, memory).as_deref().unwrap_or("invalid"),
            expected,
            "{question}"
        );
    }
}

/// `.ci/ports` loads the first save in C# and TypeScript, and must get the same items and the same second save.
#[test]
fn the_saves_that_other_languages_load_are_those_of_rust() {
    let catalog = Catalog::load(CONFIG).unwrap();
    let unknown = [("RETIRED", 7), ("constructor", 1), ("toString", u32::MAX)];
    let mut memory = Counters::from(unknown.map(|(name, value)| (name.to_owned(), value)));
    let play = |memory: &mut Counters, rolls: std::ops::Range<u64>| {
        let mut items = Vec::new();
        for bits in rolls {
            let list = catalog.list(&format!("players[{}]", bits % 10), 0).unwrap();
            list.roll(memory, bits, |item, _| items.push(item));
        }
        serde_json::to_string(&items).unwrap()
    };
    play(&mut memory, 0..20);
    // C has no JSON, so a vector gives it the same counters.
    assert!(VECTORS.contains(&format!("{} = ", spell_memory(&memory))));
    let first = serde_json::to_string(&memory).unwrap();
    let lines = [first, play(&mut memory, 20..60), serde_json::to_string(&memory).unwrap()];
    let saves = include_str!("../../../conformance/ports/saves.jsonl");
    assert_eq!(saves.lines().collect::<Vec<_>>(), lines);
}
