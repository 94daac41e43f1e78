use std::collections::HashSet;

use num_bigint::BigUint;
use prd_tables::{Loot, loot};
use prd_tables_build::__tool::{Config, LootTable, Table};
use prd_tables_build::Tables;
use proptest::prelude::*;
use serde_json::Value;

use crate::v2::{self, Item, Rarity};
use crate::{assert_faults, config, seeded};

fn find<'c>(config: &'c Config, name: &str) -> &'c LootTable {
    match crate::find(config, name) {
        Table::Loot(loot) => loot,
        other => panic!("{other:?}"),
    }
}

fn faults(text: &str) -> String {
    Tables::from_toml(text).map(drop).unwrap_err().to_string()
}

#[track_caller]
fn assert_matches<T: Copy>(table: &str, loot: Loot<T>, name: fn(T) -> &'static str) {
    let reference: Value =
        serde_json::from_str(include_str!("../../data/pity-and-loot.json")).unwrap();
    let (rows, fresh) = (
        reference[table].as_array().unwrap(),
        config(include_str!("../../data/pity-and-loot.toml")),
    );
    let fresh = find(&fresh, table);
    assert_eq!((fresh.indexes.digest(), loot.outcomes().len()), (loot.digest(), rows.len()));
    let mut first = 0_u128;
    for (index, (row, fraction)) in rows.iter().zip(fresh.fractions().unwrap()).enumerate() {
        assert_eq!([&row["outcome"], &row["chance"]], [name(loot.outcomes()[index]), &fraction]);
        let (part, all) = fraction.split_once('/').unwrap_or((&fraction, "1"));
        assert_eq!(loot.pmf()[index], part.parse::<f64>().unwrap() / all.parse::<f64>().unwrap());
        let last: u64 = row["last_bits"].as_str().unwrap().parse().unwrap();
        if first <= last.into() {
            assert_eq!(
                [first as u64, last].map(|bits| name(loot.roll(bits))),
                [&row["outcome"]; 2]
            );
        }
        first = u128::from(last) + 1;
    }
}

#[test]
fn the_reference_matches_through_gen_and_the_macro() {
    assert_matches("rarity", v2::RARITY, Rarity::name);
    for (name, loot) in
        [("goblin", v2::GOBLIN), ("gems", v2::GEMS), ("dragon", v2::DRAGON), ("thief", v2::THIEF)]
    {
        assert_matches(name, loot, Item::name);
    }
    assert_matches(
        "rarity",
        loot!("common" => "rest", "rare" => "4.95%", "legendary" => "1/2000"),
        |name| name,
    );
    assert_eq!(v2::GOBLIN, loot!(Item::Nothing => 60, Item::Gold => 35, Item::Dagger => 15));
    assert_eq!(v2::GEMS, loot!(Item::Ruby => 0.5, Item::Opal => 15e-1, Item::Pearl => 0_u8,));
    assert_ne!(v2::GEMS, loot!(Item::Opal => 1, Item::Ruby => 3, Item::Pearl => 0));
}

#[test]
fn an_enum_follows_first_mention_and_keeps_names_as_written() {
    let names = ["nothing", "gold", "dagger", "ruby", "opal", "pearl", "sword", "king's sword"];
    assert_eq!(Item::ALL.map(Item::name), names);
    assert_eq!(names.map(Item::from_name), Item::ALL.map(Some));
    assert!(Item::ALL.is_sorted() && Item::from_name("Gold").is_none());
    assert_eq!(v2::CHESTS[1].outcomes(), [Item::Gold, Item::KingsSword, Item::Nothing]);
    assert_eq!(v2::CHESTS[1].pmf(), [0.125, 0.375, 0.5]);
}

/// Outcome n has weight n, so the first bits that roll it are a closed form.
#[test]
fn a_table_with_a_fine_guide_rolls_at_every_threshold() {
    fn check(count: u128, roll: impl Fn(u64) -> u128) {
        for n in 1..=count {
            let halves = ((n * (n + 1)) << 65).div_ceil(count * (count + 1));
            let last = (halves / 2 - 1) as u64;
            assert_eq!([roll(last), roll(last.saturating_add(1))], [n, count.min(n + 1)]);
        }
    }
    macro_rules! rising {
        ($($n:tt)*) => { loot!($($n => $n),*) };
    }
    let from_macro = rising!(
        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34
        35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64 65 66
    );
    check(66, |bits| from_macro.roll(bits));
    mod stored {
        include!("../../fixtures/fine-guide/tables.rs");
    }
    check(66, |bits| stored::CARD.roll(bits) as u128 + 1);
    for count in [64, 65, 1000, 40_000] {
        let lines: String = (0..=count).map(|n| format!("o{n} = {n}\n")).collect();
        let catalog = prd_tables::Catalog::load(&format!("[loot.a]\n{lines}")).unwrap();
        let loaded = catalog.loot("a").unwrap();
        check(count, |bits| loaded.roll(bits)[1..].parse().unwrap());
    }
}

#[test]
fn the_macro_takes_any_copy_constant() {
    // The expansion has statics of these names.
    const ROLLS: (u8, &str) = (1, "a");
    const TABLE: Loot<Option<(u8, &str)>> =
        loot!(None => 0, Some(ROLLS) => 1, Some((1 + 1, "b")) => 0);
    const ROLLED: [Option<(u8, &str)>; 2] = [TABLE.roll(0), TABLE.roll(u64::MAX)];
    assert_eq!(ROLLED, [Some(ROLLS); 2]);
}

#[test]
fn the_digest_covers_names_indexes_and_the_order_of_variants() {
    let digest = |tables: &str| config(&format!("[loot.item]\n{tables}")).digest();
    let clean = "a = { x = 1, y = 3 }\nb = { z = 1 }";
    for same in [
        "a = { x = '25%', y = 'Rest' }\nb = { z = 0x10 }",
        "A = { x = 0.25, ' y' = 7.5e-1 }\nb = { z = '1 in 1' }",
    ] {
        assert_eq!(digest(same), digest(clean), "{same}");
    }
    let others = [
        "b = { z = 1 }\na = { x = 1, y = 3 }",
        "a = { X = 1, y = 3 }\nb = { z = 1 }",
        "a = { y = 3, x = 1 }\nb = { z = 1 }",
        "a = { x = 1, y = 3 }\nb = { z = 1, x = 0 }",
        clean,
    ];
    assert_eq!(HashSet::from(others.map(digest)).len(), others.len());
}

/// The outcomes of one table, found by following every path through those that it rolls.
fn follow(
    tables: &[Vec<(usize, u64)>],
    table: usize,
    chance: (BigUint, BigUint),
    found: &mut Vec<(usize, BigUint, BigUint)>,
) {
    let all: u64 = tables[table].iter().map(|entry| entry.1).sum();
    for &(key, weight) in &tables[table] {
        let (part, all) = (&chance.0 * weight, &chance.1 * all);
        match found.iter_mut().find(|outcome| outcome.0 == key) {
            _ if key < table => follow(tables, key, (part, all), found),
            Some(outcome) => {
                *outcome = (key, &outcome.1 * &all + part * &outcome.2, all * &outcome.2)
            }
            None => found.push((key, part, all)),
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// A key is an earlier table if it is below this table's index, and otherwise an outcome.
    #[test]
    fn nested_tables_match_exact_fractions(
        tables in prop::collection::vec(prop::collection::hash_map(0..9_usize, 0..30_u64, 1..5), 1..6),
        as_chances: bool,
    ) {
        let entries = |(index, table): (usize, &std::collections::HashMap<usize, u64>)| {
            let mut entries: Vec<(usize, u64)> = table.iter().map(|(&key, &weight)| (if key < index { key } else { key + 10 }, weight)).collect();
            entries.sort_by_key(|&(key, weight)| (weight % 7, key));
            entries[0].1 += 1;
            entries
        };
        let tables: Vec<_> = tables.iter().enumerate().map(entries).collect();
        // Written backwards, so that each `@` names a table further down.
        let lines = tables.iter().enumerate().rev().map(|(index, entries)| {
            let all: u64 = entries.iter().map(|entry| entry.1).sum();
            let entries = entries.iter().enumerate().map(|(row, &(key, weight))| {
                let share = if !as_chances { format!("{weight}e-1") } else if row == 1 { "'rest'".into() } else { format!("'{weight}/{all}'") };
                format!("'{}{key}' = {share}", if key < index { "@t" } else { "o" })
            });
            format!("t{index} = {{ {} }}\n", entries.collect::<Vec<_>>().join(", "))
        });
        let config = config(&crate::literally(&format!("[loot.g]\n{}", lines.collect::<String>())));
        for index in 0..tables.len() {
            let (loot, mut expected) = (find(&config, &format!("t{index}")), Vec::new());
            follow(&tables, index, (BigUint::ONE, BigUint::ONE), &mut expected);
            let names: Vec<String> = expected.iter().map(|outcome| format!("o{}", outcome.0)).collect();
            prop_assert_eq!(loot.outcomes().map(|outcome| outcome.name.clone()).collect::<Vec<_>>(), names);
            let (mut part, mut all, mut first) = (BigUint::ZERO, BigUint::ONE, 0);
            for (index, (_, more, of)) in (0..).zip(expected) {
                (part, all) = (part * &of + more * &all, all * of);
                // How many bits have 2 · bits + 1 < 2^65 · part / all.
                let count = u128::try_from(((&part << 65_u8) + &all - 1_u8) / &all / 2_u8).unwrap();
                if count > first {
                    prop_assert_eq!([first, count - 1].map(|bits| loot.indexes.roll(bits as u64)), [index; 2]);
                }
                first = count;
            }
        }
    }
}

#[test]
fn every_fault_of_a_table_is_named() {
    assert_faults(&[
        ("[loot.item]", &[]),
        ("a = { x = '60%', y = '35%' }", &["95%", "5% short"]),
        (
            "b = { x = '60%', y = '35%', z = '15%', zz = 'rest' }",
            &["110%", "10% over", "drop list"],
        ),
        ("c = { x = '33.3333%', y = '2/3' }", &["0.0000333"]),
        ("d = { x = 60, y = '35%' }", &["mixes"]),
        ("e = { x = 1, y = -1 }", &["negative"]),
        ("f = { x = 0, y = 0.0 }", &["every weight is zero"]),
        ("g = { x = 'rest', y = 'rest' }", &["only one"]),
        ("h = { x = '60' }", &["quotes"]),
        ("i = { x = nan }", &["not a weight"]),
        ("j = { '@k' = 1 }", &[]),
        ("k = { '@j' = 1 }", &["cycle"]),
        ("gems = { x = 1, y = 999_999 }", &[]),
        ("l = { '@gmes' = 1 }", &["unknown", "did you mean `gems`"]),
        ("m = { '@gems' = '1/2000000', z = 'rest' }", &["`x`", "1e-12"]),
        ("n = { '@gems' = '1/1000000', z = 'rest' }", &[]),
        ("o = { self = 1 }", &["`Self`", "rename"]),
        ("p = { '2h sword' = 1 }", &[]),
        ("q = { X = 1 }", &["collides with `x` on line 2"]),
        ("r = { a-l-l = 1 }", &["ALL"]),
        ("s = { '\"*/' = 1 }", &["no letter or digit"]),
        ("t = {}", &["no outcomes"]),
        ("u = 5", &["not a loot table"]),
        ("v = [{ x = 1 }]", &[]),
        ("w = { '@v' = 1 }", &["`V[0]`"]),
        ("[loot.Item]", &["collides"]),
        ("other = { y = 1 }", &[]),
        ("[loot.self]", &["`Self`"]),
        ("'@gems' = 1", &["its own group"]),
    ]);
}

#[test]
fn large_and_deep_tables_are_solved_or_refused_by_their_size() {
    let wide = |count: usize| (0..count).map(|index| format!("o{index}=1\n")).collect::<String>();
    assert_eq!(
        find(&config(&format!("[loot.a]\n{}", wide(65_536))), "a").indexes.roll(u64::MAX),
        65_535
    );
    assert!(faults(&format!("[loot.a]\n{}", wide(65_537))).contains("65,536 outcomes"));

    // Each level rolls both tables of the one below, so there are 2^depth paths.
    let diamond = |depth: usize| {
        let level = |n: usize| {
            format!("a{n}={{'@a{0}'=1,'@b{0}'=2}}\nb{n}={{'@a{0}'=2,'@b{0}'=1}}\n", n - 1)
        };
        format!(
            "[loot.g]\n{}a0={{x=1}}\nb0={{y=1}}",
            (1..=depth).rev().map(level).collect::<String>()
        )
    };
    // x has a chance of (1 + (−1/3)^depth) / 2.
    assert_eq!(find(&config(&diamond(3)), "a3").fractions().unwrap(), ["13/27", "14/27"]);
    assert_eq!(find(&config(&diamond(100)), "a100").indexes.pmf(), [0.5; 2]);
    assert!(faults(&diamond(4999)).contains("100 levels"));
}

#[test]
fn a_generated_enum_prints_its_variants() {
    use my_game::tables::Item;
    assert_eq!(format!("{:?}", [Item::Ruby, Item::DragonBones]), "[Ruby, DragonBones]");
}

#[test]
fn a_table_with_a_second_reading_is_refused() {
    let doubtful: [(&str, &[&str]); 9] = [
        ("[loot.a]\ngold = 5\nrolls = 3", &[":3:", "`rolls` is an outcome", "[drops]"]),
        ("[loot.a]\ngold = 5\npicks = 2", &["`picks`"]),
        (
            "[loot.wolf]\npelt = { weight = 3, min = 1, max = 4 }",
            &["in `pelt`", "`weight`, `min` and `max`"],
        ),
        ("[loot.wolf.pelt]\nchance = '100%'", &["drop list"]),
        ("[loot.g]\ngems = { ruby = 1 }\norc = { gold = 5, Gems = 1 }", &[":3:", "\"@Gems\""]),
        ("loot.a = { whip = 0.002, gold = 0.45 }", &["0.452", "is 0.44248%", "\"0.2%\""]),
        ("loot.a = [{ x = 1 }, { y = 0, z = 25e-2 }]", &["25e-2 is 100%", "\"25%\""]),
        ("[loot.chest]\npotion.small = 3", &["\"potion.small\""]),
        ("loot.chest = { potion . small = 3 }", &["only outcome is `small`"]),
    ];
    for (text, pieces) in doubtful {
        let doubts = crate::doubts(text);
        let [doubt] = &doubts[..] else { panic!("{text}: {doubts:?}") };
        assert!(pieces.iter().all(|piece| doubt.contains(piece)), "{doubt}");
    }
    for text in [
        "loot.a = { Rolls = 3, bread = 1, count = 1, weight = 2 }",
        "loot.a = { x = 0.25, y = 0.75 }\nloot.b = { x = 0.5, y = 0.6 }",
        "[loot.g]\ngold = { gold = 1, nothing = 1 }\norc = { gold = 5, '@gold' = 1 }",
        "loot.kind = { rare = 1, common = 9 }\nloot.rare = { x = 1 }",
        "[loot.g]\norc.gold = 3\norc.axe = 1\n[loot.g.rat]\ntail = 1",
        "loot.a.x = 1",
        include_str!("../../data/pity-and-loot.toml"),
    ] {
        assert_eq!(config(text).warnings, [], "{text}");
    }
}
