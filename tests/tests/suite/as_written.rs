//! A config with a doubt is refused at every front, and opens again once the offered line is pasted.

use prd_tables::Catalog;
use prd_tables_build::Tables;

use crate::{assert_faults, config, doubts};

/// Each digest is that of the last release that took the config without `as_written`.
#[test]
fn the_offered_line_keeps_the_old_digest() {
    let stored = [
        ("[loot.a]\ngold = 5\nrolls = 3", "`rolls` is an outcome", 0xbe5d31c26c38a9f7),
        (
            "[loot.wolf]\npelt = { weight = 3, min = 1, max = 4 }",
            "each key is an outcome",
            0x492b21d1b52e1d8b,
        ),
        (
            "[loot.g]\ngems = { ruby = 1 }\norc = { gold = 5, Gems = 1 }",
            "@Gems",
            0x10c13d1bb15f0dbc,
        ),
        ("loot.a = { whip = 0.002, gold = 0.45 }", "multiply each by 1000", 0xc7efde6c3a9a73ca),
        ("[loot.chest]\npotion.small = 3", "potion.small", 0x460c171308b967c6),
        (
            "drops.a = [{ item = 'x', weight = 0.002 }, { item = 'y', weight = 0.45 }]",
            "0.2%",
            0x0ecca6aa16b8270f,
        ),
        (
            "drops.a = [{ item = 'x', chance = '70%' }, { item = 'y', chance = '30%' }]",
            "21% of rolls",
            0xd775a146fc42d3c8,
        ),
        (
            "drops.a = [{ item = 'No drop', weight = 9 }, { item = 'y', weight = 1 }]",
            "a real item",
            0xe43780553035f802,
        ),
        (
            "drops.a = [{ item = '(nothing)', weight = 9 }, { item = 'N/A', weight = 1 }]",
            "`N/A` is a real item",
            0x4ab1a4f262034e09,
        ),
        (
            "loot.g.junk = { none = 1, x = 1 }\ndrops.g.a = [{ item = '@junk' }]",
            "can roll `none`",
            0x8dc6f9b4f5a47ed8,
        ),
        ("loot.g.gems = { x = 1 }\ndrops.g.a = [{ item = 'gems' }]", "@gems", 0x1423f1e20bd3ff97),
        (
            "loot.g.gems = { x = 1 }\ndrops.g.a = [{ item = '@gems+' }]",
            "is not how `gems` is spelled",
            0xb583d6a1f06b7405,
        ),
        (
            "loot.g.gems = { x = 1, y = 1 }\ndrops.g.a = [{ item = '@gems', distinct = true }, { item = '@gems', distinct = true }]",
            "`distinct` does nothing",
            0x8658fa5a255ef98d,
        ),
        ("drops.a = [{ item = 'x', count = 'd6/10' }]", "always 0", 0x915b978efb541e95),
        (
            "[drops.g]\na = [{ item = 'x', count = 'd66' }]\n'b \"2\"' = [{ item = 'x', count = 'd66' }]",
            "as_written = [\"a\", \"b \\\"2\\\"\"]",
            0x1762f03ae86e0084,
        ),
        ("chance.a = '5%'\nwaits.w.from = '5000'", "1/5000", 0x452b7f924ec7175c),
        ("chance.d6 = '5%'\nwaits.w.from = 'd6'", "(d6)", 0x09270150fabb77ed),
        ("chance.a = '5%'\nwaits.w = { from = '6#d10>=8' }", "cs>=8", 0x452b7f924ec7175c),
        ("chance.a = '5%'\nwaits.w.from = 'a+'", "is not how", 0x452b7f924ec7175c),
        ("chance.a = '5%'\nlabels.'a+' = 'A'", "is not how", 0x452b7f924ec7175c),
    ];
    for (text, piece, digest) in stored {
        let message = Catalog::load(text).unwrap_err().to_string();
        assert_eq!(Tables::from_toml(text).unwrap_err().to_string(), message);
        assert!(message.contains(piece), "{message}");
        let pasted = format!("{}\n{text}", message.lines().last().unwrap());
        let catalog = Catalog::load(&pasted).unwrap_or_else(|error| panic!("{pasted}\n{error}"));
        assert_eq!((catalog.digest(), catalog.warnings()), (digest, &[][..]), "{text}");
    }
}

#[test]
fn the_offered_line_has_the_names_that_are_there_already() {
    let text = "as_written = 'A'\nloot.a = { rolls = 1 }\nloot.b = { qty = 1 }";
    let message = Catalog::load(text).unwrap_err().to_string();
    assert!(
        message.ends_with("\nas_written = [\"A\", \"b\"]") && !message.contains("rolls`"),
        "{message}"
    );
}

#[test]
fn it_names_only_what_is_there() {
    assert_faults(&[
        ("as_written = [", &[]),
        ("  'chest', 'first', 'crit',", &[]),
        ("  'chset',", &["did you mean `chest`"]),
        ("  'crit[0]',", &["the whole array"]),
        ("  7,", &["not a name"]),
        ("]", &[]),
        ("prd.crit = ['5%']", &[]),
        ("waits.first.from = '5%'", &[]),
        ("[loot.chest]", &[]),
        ("gold = 1", &[]),
        ("as_written = ['chest']", &["move it to the top"]),
    ]);
}

#[test]
fn one_reading_is_taken_quietly() {
    for text in [
        "drops.a = [{ item = 'x', count = 0 }, { item = 'Na' }, { item = 'Nothing+' }]",
        "drops.a = [{ item = 'x', count = 'binom(20,30%)' }]",
        "drops.a = [{ item = 'x', weight = 0.25 }, { item = 'y', weight = 0.75 }]",
        "loot.g.gems = { x = 1 }\ndrops.g.a = [{ item = 'gems+' }, { item = '@GEMS' }]",
        "waits.d20 = { from = 'd20', count = 100 }",
        "standard = true\nwaits.w = { from = 'x6', count = 100 }",
    ] {
        assert_eq!(doubts(text), [""; 0]);
    }
}

#[test]
fn a_roll_with_a_mark_is_not_the_table_without_it() {
    let config = config("dice.d6 = 'd6'\nwaits.w = { from = 'd6!', count = 100 }");
    assert_eq!(config.waits[0].question.last().name, "d6!");
}

#[test]
fn a_page_must_say_what_it_publishes() {
    assert_faults(&[("output.html = 'a.html'", &["`publish = true`"])]);
    assert_faults(&[("output.publish = false", &["`publish = true`"])]);
    assert!(config("output = { html = 'a.html', publish = true }").page.publish.is_none());
}
