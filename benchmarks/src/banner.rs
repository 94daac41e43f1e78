//! The peer of a player list: the `banner` of `tests/data/players.toml` as plain code on rand, which
//! keeps its counters by name.

use std::collections::BTreeMap;

use rand::RngExt;

use crate::Generator;

const STANDARD: [&str; 7] = ["Knight", "Witch", "Monk", "Thief", "Bard", "Smith", "Judge"];
const FOURS: [&str; 3] = ["Scout", "Cook", "Guard"];

pub fn pull(memory: &mut BTreeMap<String, u32>, generator: &mut Generator) -> &'static str {
    let roll: f64 = generator.random();
    let mut five = 0.0;
    let is_five = attempt(memory, "FIVE_STAR", |misses| {
        five = 0.006 + 0.06 * f64::from(misses.saturating_sub(72));
        roll < five
    });
    let is_four = attempt(memory, "FOUR_STAR", |misses| {
        !is_five && roll < five + 0.051 + 0.51 * f64::from(misses.saturating_sub(7))
    });
    let mut wins = |name| attempt(memory, name, |misses| misses > 0 || generator.random_bool(0.5));
    if is_five {
        if wins("FIFTY_FIFTY") {
            "Hero"
        } else {
            STANDARD[generator.random_range(0..STANDARD.len())]
        }
    } else if is_four {
        if wins("FOUR_FIFTY") { FOURS[generator.random_range(0..FOURS.len())] } else { "Old blade" }
    } else {
        "Scrap"
    }
}

/// Looks the counter up just once, unless it is new.
fn attempt(memory: &mut BTreeMap<String, u32>, name: &str, hits: impl FnOnce(u32) -> bool) -> bool {
    let misses = match memory.get_mut(name) {
        Some(misses) => misses,
        None => memory.entry(name.to_owned()).or_default(),
    };
    let is_hit = hits(*misses);
    *misses = if is_hit { 0 } else { *misses + 1 };
    is_hit
}
