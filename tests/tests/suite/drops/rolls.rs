//! What the runtime gives.

use std::collections::{BTreeMap, HashSet};

use prd_tables::{Catalog, DropList, Loot, Seed, loot, shuffle};

use super::oracle::{Bag, ITEMS, Lists, Rules, chance};
use super::{REFERENCE, list};
use crate::v5;

pub fn bits(count: u32) -> impl Iterator<Item = u64> {
    (0..count).map(|tick| Seed::new(7).bits([0, 0, tick, 0]))
}

pub fn gifts<T: Copy>(
    list: DropList<T>,
    luck: i32,
    allows: impl Fn(T) -> bool,
    bits: u64,
) -> Vec<(T, u32)> {
    let mut gifts = Vec::new();
    list.roll_with(luck, allows, bits, |item, count| gifts.push((item, count)));
    gifts
}

/// Within five standard deviations, and exact for what is certain or impossible.
#[track_caller]
pub fn assert_observed(seen: usize, rolls: u32, chance: f64) {
    let variance = f64::from(rolls) * chance * (1.0 - chance);
    let slack = if variance < 1e-6 { 1e-3 } else { 5.0 * variance.sqrt() + 3.0 };
    crate::assert_close(seen as f64, f64::from(rolls) * chance, slack);
}

#[test]
fn random_lists_give_each_pair_of_items_as_often_as_brute_force_says() {
    const ROLLS: u32 = 4000;
    for case in 0..150 {
        let lists = Lists::random(case);
        let allowed = std::array::from_fn(|item| case % 2 == 0 || (case / 2) >> item & 1 == 1);
        let rules = Rules { luck: [0, 150, -100, -40, 900][case as usize % 5], allowed };
        let (list, expected) = (
            Catalog::load(&crate::literally(&lists.toml())).unwrap().drops("t3").unwrap(),
            lists.bags(Lists::LAST, &rules),
        );
        let index = |name| ITEMS.iter().position(|&item| item == name).unwrap();
        let roll = |bits| {
            let mut bag = Bag::default();
            for (item, count) in gifts(list, rules.luck, |item| allowed[index(item)], bits) {
                assert_ne!(count, 0);
                bag[index(item)] += count;
            }
            assert!(expected.contains_key(&bag), "{bag:?} from {}", lists.toml());
            bag
        };
        let bags: Vec<Bag> = bits(ROLLS).map(roll).collect();
        for (a, b, least) in (0..5).flat_map(|a| (a..5).flat_map(move |b| [(a, b, 1), (a, b, 2)])) {
            let holds = |bag: &Bag| bag[a] >= least && bag[b] > 0;
            assert_observed(
                bags.iter().filter(|bag| holds(bag)).count(),
                ROLLS,
                chance(&expected, holds),
            );
        }
    }
}

#[test]
fn a_refused_item_passes_its_chance_only_to_the_lists_other_items() {
    let share = |list, without: &str, wanted: Option<&str>, chance| {
        let first = |bits| gifts(list, 0, |item| item != without, bits).first().map(|gift| gift.0);
        assert_observed(
            bits(200_000).filter(|&bits| first(bits) == wanted).count(),
            200_000,
            chance,
        );
    };
    let armour = list(
        "a = [{ item = 'Helm', weight = 1 }, { item = 'Cuirass', weight = 1 }, { item = 'Greaves', weight = 1 }, { weight = 97 }]",
    );
    share(armour, "Helm", Some("Cuirass"), 0.015);
    share(armour, "Helm", None, 0.97);
    let crypt = list(
        "a = [{ item = 'Coins', weight = 101 }, { item = '@b', weight = 1 }]\nb = [{ item = 'Piece' }]",
    );
    share(crypt, "Coins", Some("Piece"), 1.0 / 102.0);
    share(crypt, "Coins", None, 101.0 / 102.0);
}

#[test]
fn generated_lists_roll_as_loaded_ones_do() {
    let loaded = Catalog::load(include_str!("../../../fixtures/v5/tables.toml")).unwrap();
    assert_eq!(loaded.digest(), v5::TABLES_DIGEST);
    assert!(loaded.names().eq(v5::CATALOG.names()));
    for (name, list) in [
        ("dragon", v5::DRAGON),
        ("levelUp", v5::LEVEL_UP),
        ("Act 5 (H) chest[1]", v5::ACT_5_H_CHEST[1]),
    ] {
        let (by_name, loaded) = (v5::CATALOG.drops(name).unwrap(), loaded.drops(name).unwrap());
        assert_eq!((by_name, list.digest()), (loaded, loaded.digest()));
        for bits in bits(500) {
            let mut plain = Vec::new();
            list.roll(bits, |item, count| plain.push((item.name(), count)));
            assert_eq!(plain, gifts(loaded, 0, |_| true, bits));
            let allows = |name| name != "Coins";
            assert_eq!(
                gifts(by_name, i32::MAX, allows, bits),
                gifts(loaded, i32::MAX, allows, bits)
            );
        }
    }
    assert_eq!((loaded.drops("gems"), loaded.loot("dragon")), (None, None));
}

#[test]
fn a_respelling_changes_no_roll_or_digest_and_an_edit_does() {
    let rows = |rows: &str| list(&format!("b = [{{ item = 'z' }}]\na = [{rows}]"));
    let clean = rows(
        "{ item = 'x', count = 5 }, { item = 'y', weight = 1, count = '1..6' }, { item = '@b', weight = 3 }",
    );
    for same in [
        "{ item = ' x', count = '5..5', chance = '100%' }, { item = 'y', weight = 2, count = 'd6' }, { item = '@B', weight = 6, count = 1 }",
        "{ item = 'y', weight = '25%', count = ' 1 – 6' }, { item = '@b', weight = 'rest', lucky = false }, { item = 'x', count = '5d1' }",
        "{ item = 'x', count = 5.0 }, { weight = 0 }, { item = 'y', weight = 0.25, count = '1-6' }, { item = '@b', weight = 0.75 }",
    ] {
        assert_eq!(rows(same).digest(), clean.digest(), "{same}");
        assert!(bits(50).all(|bits| gifts(rows(same), 0, |_| true, bits) == gifts(clean, 0, |_| true, bits)));
    }
    let edits = [
        "{ item = 'x' }",
        "{ item = 'y' }",
        "{ item = 'x', count = 2 }",
        "{ item = 'x', count = '1..2' }",
        "{ item = 'x', count = '2d2' }",
        "{ item = 'x', weight = 1 }",
        "{ item = 'x', chance = '1/2' }",
        "{ item = 'x', chance = '1/2', lucky = true }",
        "{ item = '@b' }",
        "{ item = 'x' }, { item = 'y' }",
        "{ item = 'y' }, { item = 'x' }",
    ];
    assert_eq!(HashSet::from(edits.map(rows)).len(), edits.len());
    let outer = |inner| crate::config(&REFERENCE.replace("Ruby = 1", inner));
    let digest = |inner| match crate::find(&outer(inner), "chest") {
        prd_tables_build::__tool::Table::Drops(list) => list.list().digest,
        other => panic!("{other:?}"),
    };
    assert_ne!(digest("Ruby = 1"), digest("Ruby = 2"));
}

#[test]
fn scales_multiply_a_loot_tables_chances() {
    const TABLE: Loot<u32> = loot!(0 => 0, 1 => 5, 2 => 0, 3 => 2, 4 => 1e-9, 5 => 1, 6 => 0);
    let edges = (1..6)
        .filter_map(|outcome| TABLE.bits_for(outcome))
        .flat_map(|first| [first, first.wrapping_sub(1)]);
    for bits in edges.chain(bits(100)) {
        for scale in [1, 100, u32::MAX] {
            assert_eq!(TABLE.roll_scaled(|_| scale, bits), Some(TABLE.roll(bits)));
        }
        assert_eq!(TABLE.roll_scaled(|outcome| u32::from(outcome % 2 == 0), bits), Some(4));
        assert_eq!(TABLE.roll_scaled(|outcome| u32::from(outcome == 2), bits), None);
    }
    // Scaled by themselves, the weights are 5, 6 and 5.
    let sixteenths = (0..16)
        .map(|part: u64| TABLE.roll_scaled(|outcome| outcome, (2 * part + 1) << 59).unwrap());
    assert!(sixteenths.eq([[1; 5].as_slice(), &[3; 6], &[5; 5]].concat()));
}

#[test]
fn every_order_of_a_shuffle_is_equally_likely() {
    let mut orders = BTreeMap::<_, usize>::new();
    for bits in 0..48_000 {
        let mut items = ['a', 'b', 'c', 'd'];
        shuffle(&mut items, bits);
        *orders.entry(items).or_default() += 1;
    }
    assert_eq!(orders.len(), 24);
    orders.into_values().for_each(|seen| assert_observed(seen, 48_000, 1.0 / 24.0));
    shuffle::<String>(&mut [], 0);
}
