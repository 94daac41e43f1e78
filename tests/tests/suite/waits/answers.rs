use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{answer, assert_chance};
use crate::drops::REFERENCE;
use crate::drops::oracle::{Bag, ITEMS, Lists, Rules, chance};

#[test]
fn every_reference_wait_matches() {
    let lines = include_str!("../../../data/waits.jsonl").lines();
    assert_eq!(lines.clone().count(), 23);
    for line in lines {
        let Value::Object(line) = serde_json::from_str(line).unwrap() else { panic!("{line}") };
        let keys =
            line["wait"].as_object().unwrap().iter().map(|(key, value)| format!("{key} = {value}"));
        let keys = keys.collect::<Vec<_>>().join(", ");
        let (found, expected) = (answer(REFERENCE, &keys), &line["answer"]);
        assert_eq!(
            json!(found.percentiles),
            json!(["median", "p90", "p95", "p99"].map(|key| &expected[key])),
            "{keys}"
        );
        assert_eq!(json!(found.longest), expected["longest"], "{keys}");
        assert_chance(found.mean, expected["mean"].as_f64().unwrap());
        assert_chance(found.chance.unwrap(), expected["chance"].as_f64().unwrap());
    }
}

/// Each gate, with the chance of each attempt since its last success. The last holds from then on.
const GATES: [(&str, &[f64]); 6] = [
    ("2/3", &[2.0 / 3.0]),
    ("coin", &[0.5, 1.0]),
    ("late", &[0.0, 0.25, 0.75]),
    ("flat", &[0.75]),
    ("sure", &[1.0]),
    ("capped", &[0.125, 0.125, 1.0]),
];
const CURVES: &str =
    "[chance]\nsure = '100%'\n[pity]\ncoin = { base = '50%', hard = 2 }\nflat.base = '3/4'
    late.attempts = ['0%', '25%', '75%']\ncapped = { base = '1/8', hard = 3 }";

/// Follows every player's misses and bag, attempt by attempt.
#[test]
fn random_questions_match_a_markov_chain() {
    let mut solved = 0;
    for case in 0..500_u32 {
        let pick = |nth, cases: usize| {
            prd_tables::below(cases as u32, prd_tables::Seed::new(21).bits([case, nth, 0, 0]))
                as usize
        };
        let (lists, luck, any) = (Lists::random(case), [0, 150, -100][pick(0, 3)], pick(1, 3) == 0);
        let bags = lists.bags(Lists::LAST, &Rules::lucky(luck));
        let gates: Vec<_> =
            (0..pick(2, 3) as u32).map(|nth| GATES[pick(3 + nth, GATES.len())]).collect();
        let is_likely = |&item: &usize| chance(&bags, |bag| bag[item] > 0) > 0.15;
        let wanted: Vec<usize> =
            (0..ITEMS.len()).filter(is_likely).skip(pick(6, 2)).take(3).collect();
        if wanted.is_empty() {
            continue;
        }
        let counts: Vec<u32> = (0..if any { 1 } else { wanted.len() as u32 })
            .map(|nth| [1, 1, 2, 3][pick(7 + nth, 4)])
            .collect();
        let from: Vec<&str> = gates.iter().map(|gate| gate.0).chain(["t3"]).collect();
        let get: Vec<&str> = wanted.iter().map(|&item| ITEMS[item]).collect();
        let keys = format!(
            "from = {from:?}, get = {get:?}, any = {any}, count = {counts:?}, luck = {luck}"
        );
        let found = answer(&crate::literally(&(lists.toml() + CURVES)), &keys);
        println!("{}{keys}", lists.toml());

        let add = |mut have: [u32; 3], bag: &Bag| {
            for (thing, &item) in wanted.iter().enumerate() {
                let thing = if any { 0 } else { thing };
                have[thing] = counts[thing].min(have[thing] + bag[item]);
            }
            have
        };
        let mut gains = BTreeMap::<[u32; 3], (Bag, f64)>::new();
        bags.iter().for_each(|(bag, chance)| {
            gains.entry(add([0; 3], bag)).or_insert((*bag, 0.0)).1 += chance
        });
        let (mut players, mut done, mut mean, mut attempt) =
            (BTreeMap::from([(([0; 2], [0; 3]), 1.0)]), 0.0, 0.0, 0);
        while players.values().sum::<f64>() > 1e-13 || (attempt < 100 && !players.is_empty()) {
            let mut next = BTreeMap::new();
            attempt += 1;
            for ((mut misses, have), mut share) in players {
                for (gate, (_, chances)) in gates.iter().enumerate() {
                    let mut missed = misses;
                    missed[gate] = (misses[gate] + 1).min(chances.len() - 1);
                    *next.entry((missed, have)).or_default() +=
                        share * (1.0 - chances[misses[gate]]);
                    share *= chances[std::mem::take(&mut misses[gate])];
                }
                for (bag, chance) in gains.values() {
                    let have = add(have, bag);
                    if have[..counts.len()] == counts {
                        (done, mean) =
                            (done + share * chance, mean + attempt as f64 * share * chance);
                    } else {
                        *next.entry((misses, have)).or_default() += share * chance;
                    }
                }
            }
            next.retain(|_, share| *share > 0.0);
            players = next;
            assert_chance(found.chance_within(attempt), done);
        }
        assert_chance(found.mean, mean);
        assert_eq!(found.longest, players.is_empty().then_some(attempt));
        solved += 1;
    }
    assert!(solved > 250);
}

#[test]
fn a_large_album_matches_the_coupon_collectors_formula() {
    for cards in [24, 150] {
        let table: String = (0..cards).map(|card| format!("c{card} = 1\n")).collect();
        let found = answer(&format!("[loot.album]\n{table}"), "from = 'album', get = '@album'");
        assert_chance(found.mean, (1..=cards).map(|left| f64::from(cards) / f64::from(left)).sum());
        // The chance of each number of different cards.
        let mut held = [vec![1.0], vec![0.0; cards as usize]].concat();
        for attempt in 1..1000 {
            for count in (0..held.len()).rev() {
                let fresh = count
                    .checked_sub(1)
                    .map_or(0.0, |fewer| held[fewer] * (f64::from(cards) - fewer as f64));
                held[count] = (held[count] * count as f64 + fresh) / f64::from(cards);
            }
            assert_chance(found.chance_within(attempt), held[cards as usize]);
        }
    }
}

#[test]
fn a_set_of_separate_drops_is_the_product_of_their_chances() {
    let unequal: Vec<u32> = (0..16).map(|item| 3 + 7 * item).collect();
    for odds in [unequal, vec![1, 2, 2, 2, 5, 5, 9, 9, 30, 40, 50, 50, 2000]] {
        let row = |(item, odds)| format!("{{ item = 'i{item}', chance = '1/{odds}' }}, ");
        let rows: String = odds.iter().enumerate().map(row).collect();
        let keys = "from = 'boss', get = '@boss', tally = 'i2'";
        let found = answer(&format!("drops.boss = [{rows}]"), keys);
        let within = |attempts: i32| -> f64 {
            odds.iter().map(|&odds| 1.0 - (1.0 - 1.0 / f64::from(odds)).powi(attempts)).product()
        };
        for attempts in (0..100).chain((100..5000).step_by(97)) {
            assert_chance(found.chance_within(attempts as u64), within(attempts));
        }
        let mean: f64 = (0..80_000).map(|attempts| 1.0 - within(attempts)).sum();
        assert_chance(found.mean, mean);
        assert_chance(found.tally[0], mean / f64::from(odds[2]));
        assert_eq!(found.longest, None);
    }
}

#[test]
fn a_set_from_one_pick_matches_a_walk_over_its_subsets() {
    let weights = [1, 2, 3, 3, 5, 8, 13, 21, 21, 21, 34, 55, 89, 90, 91, 92, 93];
    let total: f64 = weights.into_iter().map(f64::from).sum();
    let mut means = vec![0.0; 1 << weights.len()];
    for lacking in 1..means.len() {
        let each = (0..weights.len()).filter(|item| lacking >> item & 1 == 1);
        let (rate, after) = each.fold((0.0, 1.0), |(rate, after), item| {
            let chance = f64::from(weights[item]) / total;
            (rate + chance, after + chance * means[lacking ^ 1 << item])
        });
        means[lacking] = after / rate;
    }
    let table: String =
        (0..).zip(weights).map(|(at, weight)| format!("c{at} = {weight}\n")).collect();
    let tables = format!(
        "pity.p = {{ base = '50%', hard = 2 }}\ndrops.g.fresh = [{{ item = '@album', no_repeats = true }}]
        [loot.g.album]\n{table}"
    );
    let found = answer(&tables, "from = ['p', 'album'], get = '@album'");
    assert_chance(found.mean, 1.5 * means[means.len() - 1]);
    assert_chance(found.chance_within(16), 0.0);
    // This one remembers, so its first attempt does not tell of the rest.
    let tables = tables.split("c10 =").next().unwrap();
    assert_eq!(answer(tables, "from = 'fresh', get = '@album'").longest, Some(10));
}

#[test]
fn a_rare_item_beside_a_common_one_takes_no_longer_to_solve() {
    let tables =
        "drops.a = [{ item = 'x', chance = '1/1000000000' }, { item = 'y', chance = '1/2' }]";
    let found = answer(tables, "from = 'a', get = ['x', 'y'], count = [1, 3], within = 3");
    assert_eq!(found.percentiles[0], 693_147_181);
    assert_chance(1e9 * found.chance.unwrap(), 3.0 / 8.0 * (1.0 - 1e-9));
}

#[test]
fn questions_of_an_everyday_size_are_admitted() {
    let offer = "drops.g.offer = [{ item = '@perks', count = 3, distinct = true }]
        loot.g.perks = { a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8, i = 9, j = 10, k = 11, l = 12 }";
    assert!(answer(offer, "from = 'offer', get = '@perks'").mean < 97.9 / 3.0);
    // Gates multiply the mean, by Wald's identity.
    for (keys, mean) in [
        ("from = ['five_star', 'album'], get = '@album'", 62.297332039630945 * 97.87195830971262),
        ("from = ['five_star', 'fifty_fifty'], count = 1000", 93_445.99805944642),
        ("from = ['five_star', '1/2000']", 62.297332039630945 * 2000.0),
        ("from = ['1/5000', 'fifty_fifty'], count = 100", 750_000.0),
        ("from = ['crit', 'armour'], get = '@armour'", 4.0 * 1066.6666666666667),
        ("from = 'crit', count = 100000", 400_000.0),
        ("from = '1/3', count = 1000000000", 3e9),
        ("from = ['d20>=11', '5'], count = 100", 40.0),
    ] {
        let found = answer(REFERENCE, keys);
        assert_chance(found.mean, mean);
        assert!((0.6 * mean..1.1 * mean).contains(&(found.percentiles[0] as f64)), "{keys}");
    }
    // The renewal theorem puts the mean within an attempt or two of the count over the mean gain.
    for (keys, mean) in [
        ("from = 'dragon', get = 'Coins', count = 100000", 1e5 / 182.03125),
        ("from = 'barrow', get = 'Coins', count = 10000", 1e4 / 2689.37),
    ] {
        assert!((mean..mean + 2.5).contains(&answer(REFERENCE, keys).mean), "{keys}");
    }
}

#[test]
fn only_a_certainty_keeps_a_promise_of_all_players() {
    let within = |attempts: u32| {
        answer(REFERENCE, &format!("from = 'five_star', count = 7, within = {attempts}"))
    };
    assert_eq!([629, 630].map(|attempts| within(attempts).keeps(1.0)), [false, true]);
    let tie = answer("", "from = '10%', within = 2");
    assert_eq!([0.19, 0.190_001].map(|promise| tie.keeps(promise)), [true, false]);
}
