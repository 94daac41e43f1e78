use std::collections::HashSet;

use prd_tables::Catalog;
use prd_tables_build::Tables;

use crate::v5::Item;
use crate::{assert_faults, config};

#[test]
fn a_variant_is_a_names_letters_and_digits_in_ascii() {
    for (name, variant) in [
        ("minecraft:iron_ingot", "MinecraftIronIngot"),
        ("20815", "Item20815"),
        ("9mm ammo", "Item9mmAmmo"),
        ("Sword +1", "SwordPlus1"),
        ("Épée", "Epee"),
        ("E\u{301}pe\u{301}e", "Epee"),
        ("gld,mul=2048", "GldMul2048"),
        ("King’s crown", "KingsCrown"),
        ("5★ Меч", "Item5Mech"),
        ("剣", "Jian"),
        ("a@b", "AB"),
    ] {
        for text in [
            format!("loot.item.t = {{ '{name}' = 1 }}"),
            format!("drops.item.t = [{{ item = '{name}' }}]"),
        ] {
            let outcome = config(&text).enums[0].variants[0].clone();
            assert_eq!((&*outcome.name, &*outcome.variant), (name, variant));
        }
    }
}

#[test]
fn generated_rust_keeps_a_name_as_it_was_written() {
    let names = [Item::Epee, Item::Item20815, Item::AB, Item::RightToLeft].map(Item::name);
    assert_eq!(names, ["Épée", "20815", r#"a "*/ `b`, \"#, "right\u{202e} to left"]);
    assert_eq!(Item::from_name("Sword +1"), Some(Item::SwordPlus1));
}

#[test]
fn variants_follow_their_first_mention_in_loot_and_then_in_lists() {
    let config = config(
        "drops.g.a = [{ item = 'z' }, { item = 7 }, { item = 'y' }]\nloot.G.b = { y = 1, x = 1 }",
    );
    let [group] = &config.enums[..] else { panic!("{:?}", config.enums) };
    assert!(group.variants.iter().map(|outcome| &outcome.name).eq(["y", "x", "z", "7"]));
}

#[test]
fn a_tables_punctuation_separates_words_in_the_constant_and_in_the_catalog() {
    for (key, constant) in [
        ("Act 5 (H) Equip C", "ACT_5_H_EQUIP_C"),
        ("Countess (H)", "COUNTESS_H"),
        ("(old) king's d'Arc", "OLD_KINGS_D_ARC"),
        ("minecraft:chests/igloo_chest", "MINECRAFT_CHESTS_IGLOO_CHEST"),
        ("_a  b-", "_A__B_"),
    ] {
        let catalog = Catalog::load(&format!("drops.g.\"{key}\" = [[{{ item = 'x' }}]]")).unwrap();
        assert!(catalog.names().eq([format!("{constant}[0]")]), "{key}");
        assert!(catalog.drops(&format!("{key}[0]")).is_some(), "{key}");
    }
}

#[test]
fn different_names_never_share_a_digests_text() {
    let tables = [
        "'a,b' = 1, c = 1",
        "a = 1, 'b,c' = 1",
        r"'a\' = 1, 'b,c' = 1",
        r"'a\,b' = 1, c = 1",
        r"'a,b\' = 1, c = 1",
    ];
    let digests = tables.map(|table| config(&format!("loot.t = {{ {table} }}")).digest());
    assert_eq!(HashSet::from(digests).len(), tables.len());
}

#[test]
fn a_bad_name_is_refused_with_its_spelling() {
    let long = |length| format!("e{length} = [{{ item = '{}' }}]", "é".repeat(length));
    assert_faults(&[
        ("[drops.item]", &[]),
        ("a = [{ item = 'Épée' }, { item = 'Item1' }]", &[]),
        ("b = [{ item = 'epee!' }]", &["`epee!`", "`Épée` on line 2", "Epee"]),
        ("c = [{ item = '1' }]", &["`Item1`"]),
        ("d = [{ item = '★' }]", &["`★`", "no letter or digit"]),
        ("e = [{ item = '' }]", &["no letter or digit"]),
        ("f = [{ item = \"a\\tb\" }]", &["control character"]),
        (&long(128), &[]),
        (&long(129), &["128 characters"]),
        ("'g[1]' = [{ item = 'x' }]", &["no brackets"]),
        ("'h@' = [{ item = 'x' }]", &["`[`, `]` or `@`"]),
        ("'A!' = [{ item = 'x' }]", &["`A!`", "`a` on line 2"]),
    ]);
    assert!(Tables::from_toml("loot.drops = { x = 1 }\nloot.shuffle = { x = 1 }").is_ok());
}
