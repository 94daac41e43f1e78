//! What a config may say of memory and levels, and what is refused.

use prd_tables_build::__tool::{Config, DropList, Form, Table, read_config};

use crate::{assert_faults, config, doubts, find, fnv};

const CURVES: &str = "pity = { c = { base = '10%', hard = 5 }, d = { base = '30%', hard = 5 }, \
    flat = { base = '1%' }, hone = [{ base = '5%' }] }";

fn list<'c>(config: &'c Config, name: &str) -> &'c DropList {
    let Table::Drops(list) = find(config, name) else { panic!("{name} is no list") };
    list
}

fn with_curves(lists: &str) -> String {
    format!("{CURVES}\n[drops.item]\n{lists}")
}

fn refusal(text: &str) -> String {
    read_config(text, "tables.toml").map(drop).unwrap_err().to_string()
}

#[test]
fn the_reference_config_is_quiet() {
    let config = config(include_str!("../../../data/players.toml"));
    assert!(config.warnings.is_empty() && config.doubts.is_empty());
    for (name, remembers, is_by_level) in [
        ("banner", true, false),
        ("zombie", false, true),
        ("lich", true, false),
        ("crypt", true, true),
        ("polish", true, false),
    ] {
        let list = list(&config, name).list();
        assert_eq!((list.remembers, list.is_by_level), (remembers, is_by_level), "{name}");
    }
}

#[test]
fn each_fault_of_a_rows_memory_is_named() {
    assert_faults(&[
        (CURVES, &[]),
        ("chance.key = '5%'", &[]),
        ("loot.item.gems = { Ruby = 1, Opal = 1 }", &[]),
        ("[drops.item]", &[]),
        ("a1 = [{ item = 'x', chance = '@cc' }]", &["`@cc` is an unknown curve"]),
        ("a2 = [{ item = 'x', chance = '@key' }]", &["is under `[chance]`", "only a curve"]),
        ("a3 = [{ item = 'x', chance = '@hone' }]", &["`HONE[0]`"]),
        (
            "a4 = [{ item = 'x', chance = '@c' }, { item = 'x', chance = '@c' }]",
            &["two rows follow the curve `C`"],
        ),
        ("a5 = [{ item = 'x', weight = '@c' }]", &["no \"rest\"", "write `chance` for `weight`"]),
        (
            "a6 = [{ item = 'x', weight = '@c' }, { item = 'y', weight = 3 }, { weight = 'rest' }]",
            &["`3` is not a chance"],
        ),
        (
            "a7 = [{ item = 'x', weight = '@c', lucky = true }, { weight = 'rest' }]",
            &["nothing `lucky`"],
        ),
        (
            "a8 = [{ weight = '@c' }, { weight = '60%' }, { weight = '1/2' }, { weight = 'rest' }]",
            &["add up to 110%"],
        ),
        ("a9 = [{ weight = '@c' }, { weight = 'rest' }, { weight = 'rest' }]", &["only one"]),
        (
            "ok = [{ weight = '@c' }, { weight = '1/3' }, { weight = '2/3' }, { weight = 'rest' }]",
            &[],
        ),
        (
            "b1 = [{ item = 'x', once = true, level = '0..3' }, { item = 'x', once = true, level = '4+' }]",
            &["`B1/x`"],
        ),
        ("b2 = [{ weight = 1, once = true }]", &["`once`, but no `item`"]),
        (
            "b3 = [{ item = '@gems', count = 2, distinct = true, no_repeats = true }]",
            &["both `distinct` and `no_repeats`"],
        ),
        ("b4 = [{ item = '@gems', refills = true }]", &["add `no_repeats = true`"]),
        ("b5 = [{ item = 'x', no_repeats = true }]", &["rolls no table", "`once = true`"]),
        ("b6 = [{ item = 'x', once = true, count = '0..2' }]", &["count can be 0", "`once`"]),
        (
            "b7 = [{ item = 'x', chance = '@c', count = [1, 0], level = '2+' }]",
            &["at level 3 and above,", "count can be 0"],
        ),
        ("b8 = [{ item = 'x', resets = 'cc' }]", &["`cc` in `resets` is no curve or table"]),
        ("b9 = [{ item = 'x', resets = 'hone' }]", &["`HONE[0]`"]),
        ("zero = [{ item = 'x', weight = 1, count = '0..1' }]", &[]),
        ("spent = [{ item = 'x', weight = 1, once = true }, { item = 'y', weight = 1 }]", &[]),
        ("nested = [{ item = '@gems', weight = 1 }]", &[]),
        ("twice = [{ item = 'x', weight = 1 }, { item = 'x', weight = 1, level = '7..8' }]", &[]),
        ("c1 = [{ item = '@zero', no_repeats = true }]", &["can give 0 of `x`"]),
        (
            "c2 = [{ item = '@spent', no_repeats = true }]",
            &["`no_repeats` cannot", "remembers the player"],
        ),
        (
            "c3 = [{ item = '@spent', distinct = true, count = 2 }]",
            &["`distinct` cannot", "remembers the player"],
        ),
        ("c4 = [{ item = '@nested', no_repeats = true }]", &["rolls another table"]),
        (
            "c5 = [{ item = '@twice', no_repeats = true }]",
            &["at levels 7 to 8,", "`x` in two rows"],
        ),
        (
            "c6 = [{ item = '@twice', no_repeats = true, level = '0..6' }, { item = '@twice[9]', no_repeats = true }]",
            &[],
        ),
    ]);
    assert_faults(&[
        ("loot.item.gems = { Ruby = 1, Opal = 1 }", &[]),
        ("[drops.item]", &[]),
        ("boss = [{ item = 'x', once = true }]", &[]),
        ("outer = [{ item = '@boss' }]", &[]),
        ("a = [{ item = 'x', resets = 'gems' }]", &["`GEMS` has no counter"]),
        ("b = [{ item = 'x', resets = 'outer' }]", &["`OUTER` has no counter"]),
    ]);
}

#[test]
fn each_fault_of_levels_is_named_with_its_level() {
    assert_faults(&[
        ("[drops.item]", &[]),
        ("z = [{ item = 'x', weight = 1 }, { item = 'y', weight = 1, level = '5+' }]", &[]),
        ("plain = [{ item = 'x' }]", &[]),
        ("polish = [{ item = 'x', level = '0..2', moves = '+1' }]", &[]),
        ("a1 = [{ item = 'x', level = 'high' }]", &["is not a level", "\"80+\""]),
        ("a2 = [{ item = 'x', level = '9..3' }]", &["write \"3..9\""]),
        ("a3 = [{ item = 'x', level = '4294967296+' }]", &["past the highest level"]),
        ("a4 = [{ item = 'x', level = -1 }]", &["is not a level"]),
        ("a5 = [{ item = 'x', count = [1, 3] }]", &["no `level`", "`\"1..3\"`"]),
        (
            "a6 = [{ item = 'x', count = [1, 2, 3], level = '4..5' }]",
            &["3 values", "only 2 levels"],
        ),
        ("a7 = [{ item = 'x', chance = [], level = '4+' }]", &["empty list"]),
        (
            "a8 = [{ item = 'x', weight = ['50%', '70%', '50%'], level = '1+' }, { weight = '50%', level = '1+' }]",
            &["at level 2,", "120%"],
        ),
        (
            "a9 = [{ item = 'x', weight = [1, 0], level = '1..9' }]",
            &["at levels 2 to 9,", "every weight is zero"],
        ),
        ("b1 = [{ item = 'x', level = 0, moves = 1 }]", &["write \"+1\" or \"to 1\""]),
        ("b2 = [{ item = 'x', level = 0, moves = '3' }]", &["write \"+3\" or \"to 3\""]),
        ("b3 = [{ item = 'x', moves = 'up' }]", &["is not a move"]),
        ("b4 = [{ item = 'x', level = '3+', moves = '+1' }]", &["no highest level", "\"3..12\""]),
        ("b5 = [{ item = '@polish[2]' }]", &["keeps its own level", "--memory polish=2"]),
        ("b6 = [{ item = '@plain[2]' }]", &["not an array or a list by level"]),
        ("b7 = [{ item = '@z[-1]' }]", &["a level is one whole number"]),
        ("b8 = [[{ item = '@z[1]' }], [{ item = '@z' }]]", &["`B8[1]` is by level"]),
        ("c1 = [{ item = '@z', distinct = true, count = 2 }]", &[]),
        (
            "c2 = [{ item = '@z', distinct = true, count = 2, level = '0..4' }]",
            &["only 1 with a chance"],
        ),
        (
            "c3 = [{ item = '@z', distinct = true, count = [2, 17], level = '5+' }]",
            &["at level 6 and above,", "limit of 16"],
        ),
        ("c4 = [{ chance = '10%', moves = '-1' }, { item = 'x', count = [1, 2] }]", &[]),
        ("c5 = [{ item = '@c1[4294967295]' }]", &[]),
    ]);
}

#[test]
fn each_doubt_of_memory_and_levels_is_refused_and_its_neighbours_are_quiet() {
    let pick = |first, second| {
        format!(
            "a = [{{ item = 'x', weight = '{first}' }}, {{ item = 'y', weight = '{second}' }}, {{ weight = 'rest' }}]"
        )
    };
    let shared =
        "x5 = [{ item = 'x', chance = '@c' }]\ny4 = [{ item = 'y', chance = '@c', level = '5+' }]";
    for (lists, expected) in [
        (pick("@d", "@c"), "in `a`, the row of the curve `C` comes after `x`"),
        (pick("11%", "@c"), "can crowd out"),
        (pick("@c", "@d"), ""),
        (pick("10%", "@c"), ""),
        (pick("50%", "@flat"), ""),
        ("a = [{ weight = 'rest' }, { item = 'x', weight = '@c' }]".into(), ""),
        (shared.into(), ""),
        (format!("{shared}\na = [{{ item = '@x5' }}, {{ item = '@y4' }}]\nb = [{{ item = '@a' }}, {{ item = '@a' }}]"), "in `a`, at level 5 and above, the rows of `x` and `y`"),
        (format!("{shared}\na = [{{ item = '@x5', level = '0..4' }}, {{ item = '@y4' }}]"), ""),
        (format!("{shared}\na = [{{ item = '@x5' }}, {{ item = '@y4[4]' }}]"), ""),
        (format!("{shared}\na = [{{ item = 'x', chance = '@c' }}, {{ item = '@y4[5]' }}]"), "in `a`, the rows of"),
        (format!("{shared}\na = [{{ item = 'x', chance = '@c' }}, {{ item = '@x5' }}]"), ""),
        ("a = [{ item = 'x', level = 80 }]".into(), "write \"80+\" for that level and above, or \"80..80\""),
        ("a = [{ item = 'x', level = 1 }, { item = 'y', level = '2+' }]".into(), ""),
        ("a = [{ item = 'x', level = '80..80' }]".into(), ""),
        ("a = [{ item = 'x', level = 0, moves = '+1' }]".into(), ""),
        ("a = [{ item = 'x', level = '1..9' }, { item = 'y', level = '11+' }]".into(), "at level 10, this list has no rows"),
        ("a = [{ item = 'x', chance = '30%' }, { item = 'y', chance = ['5%', '70%'], level = '1+' }]".into(), "at level 2 and above, these chances add up"),
    ] {
        let found = doubts(&with_curves(&lists));
        assert_eq!(found.len(), usize::from(!expected.is_empty()), "{lists}: {found:?}");
        assert!(found.iter().all(|doubt| doubt.contains(expected)), "{lists}: {found:?}");
    }
}

#[test]
fn resets_reaches_the_counters_of_any_group_and_none_of_the_tables_that_they_roll() {
    let config = config(&format!(
        "{CURVES}
        drops.first.a = [{{ item = 'x', resets = ['Boss', '@pieces', 'hone[0]'] }}]
        loot.later.pieces = {{ Helm = 1, Boots = 1 }}
        drops.later.boss = [{{ item = '@inner[3]', once = true, moves = 'to 1' }}, {{ item = 'y', chance = '@c' }}]
        drops.later.inner = [{{ item = '@pieces', no_repeats = true, level = '1+' }}, {{ item = 'y', once = true }}]"
    ));
    let a = list(&config, "a");
    let resets = a.group.rule(&a.list().own[0]).resets.iter().map(|&at| &*a.group.counters[at]);
    assert_eq!(
        resets.collect::<Vec<_>>(),
        ["BOSS", "BOSS/@INNER", "HONE[0]", "PIECES/Boots", "PIECES/Helm"]
    );
}

#[test]
fn digests_are_as_the_porting_page_says() {
    let config = config(&with_curves(
        "a = [{ item = 'x', chance = '@c', once = true, resets = 'd', level = '0..1', moves = '+2' }]",
    ));
    let Table::Pity(pity) = find(&config, "c") else { panic!() };
    let name = |name: &str| fnv(name.bytes());
    let part = |bytes: &[u8], numbers: &[u64]| {
        [bytes, &numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>()]
            .concat()
    };
    let rule = [2, name("A"), name("C"), name("A/x"), pity.curve.digest(), 1, name("D")];
    let row = [
        part(&[0, 0], &[0]),
        part(&[1], &[name("x")]),
        part(&[0], &[1 | 1 << 32]),
        part(&[255, 0, 1], &rule),
    ];
    let bands = [name("A"), 1, fnv(row.concat()), u32::MAX.into(), fnv([])];
    assert_eq!(list(&config, "a").list().digest, fnv(part(&[3, 2], &bands)));
}

#[test]
fn a_table_keeps_its_digest_when_a_row_takes_it_with_no_repeats() {
    let lists = "drops.g.f = [{ item = 'x', weight = 1 }, { item = 'y', weight = 2 }]\ndrops.g.a = [{ item = '@f' }]";
    let [before, after] = ["", "\ndrops.g.b = [{ item = '@f', no_repeats = true }]"]
        .map(|more| list(&config(&format!("{lists}{more}")), "a").list().digest);
    assert_eq!(before, after);
}

#[test]
fn two_spellings_of_the_same_bands_are_the_same_list() {
    let [one, other] = [
        "{ item = 'x', chance = ['5%', '5%', '1/10'], level = '1+' }",
        "{ item = 'x', chance = '5%', level = '1-2' }, { item = 'x', chance = '10%', level = '3 +' }",
    ]
    .map(|rows| config(&format!("drops.a = [{rows}]")));
    assert_eq!(one.digest(), other.digest());
    let Form::Bands(_, bands) = &list(&one, "a").list().form else { panic!() };
    assert!(bands.iter().map(|band| band.last).eq([0, 2, u32::MAX]));
}

#[test]
fn a_quota_has_the_digest_of_a_prd() {
    let [quota, prd] = ["quota", "prd"].map(|section| config(&format!("{section}.crit = '30%'")));
    assert!(matches!(find(&quota, "crit"), Table::Quota(300_000)));
    assert_eq!(quota.digest(), prd.digest());
}

#[test]
fn the_limit_on_rows_visited_holds_level_by_level() {
    let lists = |level| {
        format!(
            "[drops.item]
            leaf = [{{ item = 'x' }}]
            heavy = [{{ item = '@leaf', count = [2000, 1], level = '7+' }}]
            a = [{{ item = '@heavy', count = 1000, level = '{level}+' }}]"
        )
    };
    config(&lists(8));
    assert!(
        refusal(&lists(5))
            .contains("in `a`, at level 7, one roll of this list can visit 2001001 rows")
    );
}

#[test]
fn too_many_bands_are_refused_before_they_are_made() {
    let rows: String = (0..3000)
        .map(|level| format!("{{ item = 'x', weight = 1, level = '{level}+' }},"))
        .collect();
    assert!(refusal(&format!("drops.a = [{rows}]")).contains("past the limit of 2,000,000 rows"));
}

#[test]
fn a_list_that_only_passes_its_level_on_has_no_bands() {
    let config = config(
        "drops.g.a = [{ item = '@b' }]\ndrops.g.b = [{ item = 'x', count = [1, 2], level = '1+' }]
        output = { html = 'a.html', publish = ['a[85]', 'A[3]'] }\nlabels.'a[85]' = 'Lich'",
    );
    let a = list(&config, "a").list();
    assert!(a.is_by_level && a.form == Form::Weights);
    assert!(config.page.publish.iter().flatten().map(ToString::to_string).eq(["A[85]", "A[3]"]));
    assert!(config.page.labels.keys().map(|named| named.level).eq([Some(85)]));
}
