//! The odds that the tool shows.

use serde_json::Value;

use super::oracle::{ITEMS, Lists, Rules, chance};
use super::{REFERENCE, assert_near, solve};
use crate::config;

#[test]
fn every_reference_list_matches() {
    let (config, lines) = (config(REFERENCE), include_str!("../../../data/drops.jsonl").lines());
    assert_eq!(config.warnings, []);
    assert!(lines.clone().count() >= 20);
    for line in lines {
        let expected: Value = serde_json::from_str(line).unwrap();
        let luck = expected["luck"].as_i64().unwrap() as i32;
        let (nothing, outcomes) = solve(&config, expected["list"].as_str().unwrap(), luck);
        assert_near(nothing, expected["nothing"].as_f64().unwrap());
        assert_eq!(outcomes.len(), expected["outcomes"].as_object().unwrap().len(), "{line}");
        for (name, odds) in outcomes {
            let expected = &expected["outcomes"][&name];
            assert_near(odds.chance, expected["chance"].as_f64().unwrap());
            assert_near(odds.mean, expected["mean"].as_f64().unwrap());
            assert_eq!([&expected["min"], &expected["max"]], [odds.min, odds.max], "{name}");
        }
    }
}

#[test]
fn random_lists_match_brute_force() {
    for case in 0..400 {
        let (lists, luck) = (Lists::random(case), [0, 0, 50, 200, -100, -30][case as usize % 6]);
        let (text, bags) = (lists.toml(), lists.bags(Lists::LAST, &Rules::lucky(luck)));
        let (nothing, outcomes) = solve(&config(&crate::literally(&text)), "t3", luck);
        println!("{text}at luck {luck}");
        assert_near(nothing, chance(&bags, |bag| bag.iter().all(|&count| count == 0)));
        for (item, name) in ITEMS.into_iter().enumerate() {
            let odds = outcomes
                .iter()
                .find(|outcome| outcome.0 == name)
                .map(|outcome| outcome.1)
                .unwrap_or_default();
            let counts = bags.keys().map(|bag| u64::from(bag[item]));
            assert_near(odds.chance, chance(&bags, |bag| bag[item] > 0));
            assert_near(
                odds.mean,
                bags.iter().map(|(bag, chance)| f64::from(bag[item]) * chance).sum(),
            );
            assert_eq!(odds.min, counts.clone().filter(|&count| count > 0).min().unwrap_or(0));
            assert_eq!(odds.max, counts.clone().max().unwrap());
            assert_eq!(odds.chance == 1.0, counts.min() > Some(0));
        }
    }
}

#[test]
fn rare_items_and_rare_blanks_keep_their_digits() {
    let config = config(
        "[drops.item]
        rare = [{ item = 'x', chance = '1/1000000000000' }]
        many = [{ item = '@rare', count = '1..99999' }]
        deep = [{ item = '@rare', chance = '1/1000000000000', count = 3 }]
        sure = [{ item = 'x', chance = '99.9999999999%', count = '1..2147483647' }]
        thrice = [{ item = '@sure', count = 3 }]
        often = [{ item = '@sure', count = 2000 }]",
    );
    // The first two terms of the series in 1e-12.
    assert_near(
        solve(&config, "many", 0).1[0].1.chance,
        50_000e-12 - 99_998.0 * 100_000.0 / 6.0 * 1e-24,
    );
    assert_near(solve(&config, "deep", 0).1[0].1.chance, 3e-24);
    assert!(solve(&config, "often", 0).0 > 0.0);
    let (nothing, outcomes) = solve(&config, "thrice", 0);
    assert_near(nothing, 1e-36);
    assert!(outcomes[0].1.chance < 1.0);
    assert_eq!((outcomes[0].1.max, outcomes[0].1.min), (3 * 2_147_483_647, 1));
}

#[test]
fn distinct_picks_of_a_thousand_outcomes_match_a_closed_form() {
    for (weight, picks) in
        [1e-8, 1.0, 50.0, 1e8].into_iter().flat_map(|weight| [(weight, 4), (weight, 16)])
    {
        let others: String = (1..1000).map(|index| format!("o{index} = 1\n")).collect();
        let text = format!(
            "drops.g.a = [{{ item = '@pool', count = {picks}, distinct = true }}]\n[loot.g.pool]\nx = {weight:e}\n{others}"
        );
        let (_, outcomes) = solve(&config(&text), "a", 0);
        // The odd one is picked now, or is passed over for one of the rest.
        let picked = (0..picks).rev().fold(0.0, |later, taken| {
            let rest = f64::from(999 - taken);
            (weight + rest * later) / (weight + rest)
        });
        assert_near(outcomes[0].1.chance, picked);
        assert_near(outcomes[999].1.chance, (f64::from(picks) - picked) / 999.0);
    }
}

#[test]
fn shared_lists_are_expanded_once() {
    // Each level picks one of the two below, so there are 2^100 paths.
    let level = |n: usize| {
        let rows = |a, b| {
            format!(
                "[{{ item = '@a{0}', weight = {a} }}, {{ item = '@b{0}', weight = {b} }}]",
                n - 1
            )
        };
        format!("a{n} = {}\nb{n} = {}\n", rows(1, 2), rows(2, 1))
    };
    let levels: String = (1..=100).map(level).collect();
    let config =
        config(&format!("[drops.g]\n{levels}a0 = [{{ item = 'x' }}]\nb0 = [{{ item = 'y' }}]"));
    assert_near(solve(&config, "a3", 0).1[0].1.chance, 13.0 / 27.0);
    assert_near(solve(&config, "a100", 0).1[0].1.chance, 0.5);
}
