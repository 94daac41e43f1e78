//! How a wait's keys are read, before it is solved.

use prd_tables_build::__tool::{Goal, Question};
use prd_tables_build::Tables;

use crate::{assert_faults, config};

const PLAYERS: &str = include_str!("../../../data/players.toml");

fn question(keys: &str) -> Question {
    config(&format!("{PLAYERS}\n[waits]\nw = {{ {keys} }}")).waits.remove(0).question
}

#[test]
fn a_counter_is_found_in_any_spelling_of_its_table() {
    for (keys, typed, exact) in [
        ("from = 'five_star'", "fiveStar", "FIVE_STAR"),
        ("from = 'banner', get = 'Hero'", "Five star", "FIVE_STAR"),
        ("from = 'honing', until = 3", "hone[ 1 ]", "HONE[1]"),
        ("from = 'honing', until = 3", "honing", "HONING"),
        ("from = 'boss', get = 'Mount'", "boss/trophy", "BOSS/Trophy"),
        ("from = 'crypt[9]', get = 'Coins'", "crypt/Map", "CRYPT/Map"),
        ("from = 'relic_chest', get = 'Crown'", "fine-relics/Fan", "FINE_RELICS/Fan"),
    ] {
        let memory =
            question(&format!("{keys}, memory = {{ '{typed}' = 1 }}")).circumstances.memory;
        assert_eq!(memory, [(exact.to_owned(), 1)].into());
    }
    let config = config(
        "drops.g.'a/b' = [{ item = '@my gems', once = true }]\nloot.g.my_gems = { x = 1 }
        waits.w = { from = 'a/b', get = 'x', memory = { 'A/B/@myGems' = 1 } }",
    );
    assert!(config.waits[0].question.circumstances.memory.keys().eq(["A_B/@MY_GEMS"]));
}

#[test]
fn a_table_stands_for_its_outcomes_at_the_level_that_it_is_rolled_at() {
    for (keys, expected) in [
        ("from = 'zombie[5]', get = '@runes'", &["Ash rune", "Pebble"][..]),
        ("from = 'lich', get = '@runes'", &["Ash rune", "Oak rune", "Sun rune"]),
        ("from = 'zombie[85]', get = '@runes[20]'", &["Ash rune", "Oak rune"]),
        ("from = 'shop[1]', get = '@shop'", &["Cheap"]),
    ] {
        let question = question(keys);
        let Goal::Each(wanted) = &question.goal else { panic!("{keys}") };
        let names: Vec<_> = wanted.iter().map(|&(variant, _)| question.outcome(variant)).collect();
        assert_eq!(names, expected);
    }
}

#[test]
fn each_fault_of_a_question_is_named() {
    let tables = PLAYERS.lines().map(|line| (line, &[][..]));
    let waits: [(&str, &[&str]); 15] = [
        ("[waits]", &[]),
        ("a = { from = 'zombie', get = 'Coins' }", &["is by level", "\"ZOMBIE[10]\""]),
        ("b = { from = 'boss', get = '@runes' }", &["`@RUNES` is by level"]),
        ("c = { from = 'polish[2]', until = 3 }", &["memory = { polish = 2 }"]),
        ("d = { from = 'polish', until = 2, memory = { polish = 2 } }", &["done at the start"]),
        ("e = { from = 'polish', until = 0 }", &["done at the start"]),
        ("f = { from = 'polish', until = 3, get = 'Shine' }", &["takes the place of `get`"]),
        ("g = { from = 'boss', until = 3 }", &["keeps its own level"]),
        (
            "h = { from = 'boss', get = 'Mount', memory = { five_star = 3 } }",
            &["no counter that this question can reach", "`MOUNT`"],
        ),
        ("i = { from = 'crypt[4]', get = 'Coins', memory = { 'crypt/Map' = 1 } }", &["no counter"]),
        ("j = { from = ['five_star', 'banner'], get = 'Hero' }", &["`FIVE_STAR` is a gate"]),
        ("k = { from = ['fate', 'fate'], memory = { fate = 1 } }", &["two gates follow `FATE`"]),
        ("l = { from = 'fate', memory = { fate = 1, FATE = 2 } }", &["twice"]),
        ("m = { from = 'key', tally = 'Coins' }", &["`tally` needs loot or a drop list"]),
        ("n = { from = 'key', within = 3, promise = 'under 5%' }", &["\"at most 5%\""]),
    ];
    assert_faults(&tables.chain(waits).collect::<Vec<_>>());
}

#[test]
fn a_ceiling_fails_the_build_only_when_more_players_are_done() {
    // 1 − 0.9² is 19%, and 1 − 0.9³ is 27.1%.
    let build = |within, promise| {
        let wait =
            format!("waits.w = {{ from = '10%', within = {within}, promise = '{promise}' }}");
        Tables::from_toml(&wait).map(drop).map_err(|error| error.to_string())
    };
    assert_eq!((build(2, "at most 19%"), build(2, "At least 19%")), (Ok(()), Ok(())));
    let broken = build(3, "at most 19%").unwrap_err();
    assert!(broken.contains("8.1 percentage points over. It holds up to attempt 2."), "{broken}");
    assert!(build(1, "at most 0%").unwrap_err().contains("even at the first attempt"));
}

#[test]
fn waits_are_not_charged_for_the_rows_of_their_list() {
    let rows: String =
        (0..20_000).map(|item| format!("{{ item = 'i{item}', weight = 1 }},")).collect();
    let wait = |item| format!("waits.w{item} = {{ from = 'a', get = 'i{item}', luck = 5 }}\n");
    let waits: String = (0..4000).map(wait).collect();
    assert_eq!(config(&format!("drops.a = [{rows}]\n{waits}")).waits.len(), 4000);
}
