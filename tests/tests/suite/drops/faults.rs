use prd_tables_build::Tables;

use crate::{assert_faults, config};

#[test]
fn every_fault_of_a_row_is_named() {
    assert_faults(&[
        ("[drops.item]", &[]),
        ("a = [{ item = 'x', chance = '5%', weight = 1 }]", &["both `chance` and `weight`"]),
        ("b = [{ item = 'x', lucky = true }]", &["always drops"]),
        ("c = []", &["empty list"]),
        ("d = [[{ item = 'x' }], []]", &["no rows"]),
        ("e = [{ chance = '5%' }]", &["no `item`"]),
        ("f = [{ weight = 1, count = 2 }]", &["nothing to count"]),
        ("g = [{ item = 'x', cuont = 2 }]", &["did you mean `count`"]),
        ("h = [{ item = 'x', min = 2 }]", &["count = \"1..4\""]),
        ("i = ['Bones']", &["{ item = \"Bones\" }"]),
        ("j = { item = 'x' }", &["not a drop list"]),
        ("k = [{ item = 'x', chance = 0.5 }]", &["\"50%\" or \"0.5%\""]),
        ("l = [{ item = 'x', chance = '1/1000000000001' }]", &["1e-12"]),
        ("m = [{ item = 'x', chance = 'rest' }]", &["`weight` for `chance`"]),
        ("n = [{ item = 'x', chance = '5%', lucky = 'yes' }]", &["true or false"]),
        ("o = [{ item = 'x', weight = 1 }, { weight = '5%' }]", &["mixes"]),
        ("p = [{ item = 'x', weight = '60%' }]", &["40% short", "{ weight = \"rest\" }"]),
        ("q = [{ item = 'x', weight = 0 }]", &["every weight is zero"]),
        ("r = [{ item = 'x', weight = 1e-13 }, { weight = 1 }]", &["1e-12"]),
        ("s = [{ item = '@gmes' }]", &["did you mean `gems`"]),
        ("t = [{ item = '@u' }]", &[]),
        ("u = [{ item = '@t', chance = '1%' }]", &["cycle"]),
        ("v = [{ item = true }]", &["not an item"]),
        ("[loot.item]", &[]),
        ("gems = { x = 1 }", &[]),
        ("w = { '@t' = 1 }", &["loot cannot roll"]),
        ("[drops.empty]", &["gives an item"]),
        ("y = [{ weight = 1 }]", &[]),
    ]);
}

#[test]
fn a_bad_count_is_offered_a_rewrite() {
    for (count, piece) in [
        ("'12..3'", "\"3..12\""),
        ("'12-3'", "backwards"),
        ("-1", "negative"),
        ("'-1..3'", "negative"),
        ("'d6-2'", "`max(d6-2,0)`"),
        ("2147483648", "2,147,483,647"),
        ("'1..99999999999999999999'", "2,147,483,647"),
        ("'x5'", "write 5"),
        ("'3x'", "write 3"),
        ("'2026-03-12'", "a date"),
        ("2026-03-12", "in quotes"),
        ("'1,000'", "write 1000"),
        ("1.5", "whole number"),
        ("'2+3'", "with a `d`"),
        ("'3 (noted)'", "with a `d`"),
        ("'2d6+'", "^"),
    ] {
        assert_faults(&[(&format!("drops.a = [{{ item = 'x', count = {count} }}]"), &[piece])]);
    }
}

#[test]
fn distinct_takes_only_a_flat_table_with_enough_outcomes() {
    let wide: Vec<String> = (0..20).map(|index| format!("o{index} = 1")).collect();
    assert_faults(&[
        ("[loot.item]", &[]),
        ("gems = { x = 1, y = 1, z = 0 }", &[]),
        (&format!("wide = {{ {} }}", wide.join(", ")), &[]),
        ("[drops.item]", &[]),
        ("own = [{ item = 'x' }]", &[]),
        ("blank = [{ item = 'x', weight = 1 }, { weight = 1 }]", &[]),
        ("twice = [{ item = 'y', weight = 1 }, { item = '@gems', weight = 1 }]", &[]),
        ("again = [{ item = '@gems', weight = 1, count = 2 }]", &[]),
        ("deep = [{ item = '@own', weight = 1 }]", &[]),
        ("a = [{ item = 'x', distinct = true }]", &["rolls no table"]),
        ("b = [{ item = '@gems', count = '1..3', distinct = true }]", &["only 2", "`count = 2`"]),
        ("c = [{ item = '@wide', count = 17, distinct = true }]", &["limit of 16"]),
        ("d = [{ item = '@own', count = 2, distinct = true }]", &["no `weight`"]),
        ("e = [{ item = '@blank', count = 2, distinct = true }]", &["a row of nothing"]),
        ("f = [{ item = '@twice', count = 2, distinct = true }]", &["`y` in two rows"]),
        ("g = [{ item = '@again', count = 2, distinct = true }]", &["more than once"]),
        ("h = [{ item = '@deep', count = 2, distinct = true }]", &["not flat"]),
        ("i = [{ item = '@wide', count = 16, distinct = true }]", &[]),
    ]);
}

#[test]
fn a_list_that_could_stall_a_game_is_refused() {
    assert_faults(&[
        ("[drops.item]", &[]),
        ("one = [{ item = 'x', count = '0..2147483647' }]", &[]),
        ("never = [{ item = 'x', chance = '0%' }]", &[]),
        ("a = [{ item = '@one', count = 999999 }]", &[]),
        ("b = [{ item = '@one', count = 1000000 }]", &["1000001 rows"]),
        ("c = [{ item = '@a', count = '0..2147483647', weight = 1 }]", &["1,000,000"]),
        ("d = [{ item = '@never', count = 2147483647 }]", &["1,000,000"]),
        ("e = [{ item = '@b' }]", &[]),
    ]);
    let chain: String =
        (0..5000).map(|n| format!("t{n} = [{{ item = '@t{}' }}]\n", n + 1)).collect();
    let refusal = |text: &str| Tables::from_toml(text).map(drop).unwrap_err().to_string();
    assert!(
        refusal(&format!("[drops.g]\n{chain}t5000 = [{{ item = 'x' }}]")).contains("100 levels")
    );
    let rolls: String = (0..10_001).map(|n| format!("{{item='x',count='2d2+{n}'}},")).collect();
    assert!(refusal(&format!("drops.a = [{rolls}]")).contains("10,000 different rolls"));
    assert!(
        refusal(&format!("drops.a = [{}]", "{item='x'},".repeat(200_001))).contains("200,000 rows")
    );
}

#[test]
fn a_hundred_thousand_rows_are_admitted() {
    let rows = "{ item = 'x', weight = 3 }, { item = 'y', chance = '5%' }, { weight = 1 }, { item = 'z' }, { item = 'w', weight = 2 }";
    let lists: String = (0..20_000).map(|n| format!("t{n} = [{rows}]\n")).collect();
    assert_eq!(config(&format!("[drops.g]\n{lists}")).entries.len(), 20_000);
}

#[test]
fn a_list_with_a_second_reading_is_refused() {
    let doubts = |rows: &str| -> Vec<String> {
        let loot = "gems = { Ruby = 1 }\njunk = { '@old' = 1 }\nold = { NONE = 1 }\nunused = { nothing = 0, Ruby = 1 }";
        crate::doubts(&format!("[drops.g]\na = [{rows}]\n[loot.g]\n{loot}"))
    };
    let chances = |all: &[&str]| {
        all.iter()
            .map(|chance| format!("{{ item = 'x', chance = '{chance}' }},"))
            .collect::<String>()
    };
    for (rows, piece) in [
        ("{ item = 'nothing', weight = 1 }".to_owned(), "a real item"),
        ("{ item = '@junk' }".to_owned(), "`NONE`"),
        ("{ item = 'gems' }".to_owned(), "\"@gems\""),
        ("{ item = 'x', count = 'd66' }".to_owned(), "d66"),
        (chances(&["60%", "40%", "100%"]), "24% of rolls"),
        (chances(&["33%"; 3]), "`weight`"),
    ] {
        let doubts = doubts(&rows);
        assert!(
            matches!(&doubts[..], [only] if only.starts_with("tables.toml:2:") && only.contains(piece)),
            "{doubts:?}"
        );
    }
    for rows in [
        "{ item = '@unused' }".to_owned(),
        chances(&["50%", "1/2"]),
        chances(&["60%", "30%"]),
        chances(&["99.5%", "100%"]),
    ] {
        assert_eq!(doubts(&rows), [""; 0]);
    }
}

#[test]
fn a_refusal_names_its_true_cause() {
    assert_faults(&[
        ("loot.card.pool = { Ace = 1 }", &[]),
        ("dice.'odds[0]' = 'd6'", &["`odds = [...]`"]),
        ("[drops.item]", &[]),
        ("a = [{ item = '@pool' }]", &["`[loot.card]`"]),
        ("b = [{ item = 'x', chance = '230%' }]", &["`count = 2`", "chance = \"30%\""]),
        ("c = [{ item = '\u{c9}p\u{e9}e' }, { item = 'E\u{301}pe\u{301}e' }]", &["accents"]),
    ]);
}

#[test]
fn tiers_may_be_lists_or_loot() {
    let offer = "offer = [{ item = '@tiers', count = 2, distinct = true }]
        tiers = [{ item = '@low', weight = 9 }, { item = 'c', weight = 1, lucky = true }]";
    let digests = [
        "low = [{ item = 'a', weight = 1 }, { item = 'b', weight = 2 }]",
        "[loot.g]\nlow = { a = 1, b = 2 }",
    ]
    .map(|low| {
        prd_tables::Catalog::load(&format!("[drops.g]\n{offer}\n{low}")).unwrap().drops("offer")
    });
    assert_eq!(digests[0].unwrap(), digests[1].unwrap());
}

#[test]
fn too_many_rolls_are_refused_once() {
    let rows: String =
        (0..10_050).map(|n| format!("{{ item = 'x', count = '2d2+{n}' }},")).collect();
    let error = prd_tables::Catalog::load(&format!("drops.a = [{rows}]")).unwrap_err();
    assert!(matches!(error.faults(), [only] if only.message().contains("10,000 different rolls")));
}
