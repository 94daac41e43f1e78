use prd_tables::{Catalog, Dice, Seed, dice, tables};
use prd_tables_build::Tables;

use crate::{assert_faults, v2, v3};

const CONFIG: &str = include_str!("../../fixtures/v3/tables.toml");

#[test]
fn a_loaded_catalog_equals_the_generated_one() {
    fn shared<T: Clone + std::fmt::Debug + Send + Sync>(catalog: T) -> T {
        catalog
    }
    for catalog in [v3::CATALOG, Catalog::load(CONFIG).unwrap()].map(shared) {
        assert_eq!(catalog.digest(), v3::TABLES_DIGEST);
        assert_eq!(
            [catalog.chance("sword_crit"), catalog.chance("tables")],
            [v3::SWORD_CRIT, v3::TABLES].map(Some)
        );
        for (index, chance) in v3::CRIT_BY_LEVEL.into_iter().enumerate() {
            assert_eq!(catalog.chance(&format!("crit_by_level[{index}]")), Some(chance));
        }
        assert_eq!(
            [catalog.dice("fireball[0]"), catalog.dice("weapon[1]")],
            [Some(dice!("3d6")), Some(dice!("d4"))]
        );
        assert_eq!(catalog.loot("dragon"), v3::CATALOG.loot("dragon"));
        let (dragon, fireball) =
            (catalog.loot("dragon").unwrap(), catalog.dice("fireball[2]").unwrap());
        let (upgrade, mut misses) = (catalog.pity("upgrade").unwrap(), [0; 2]);
        assert_eq!((upgrade, upgrade.rate()), (v3::UPGRADE, v3::UPGRADE.rate()));
        for bits in (0..500).map(|tick| Seed::new(1).bits([0, 0, tick, 0])) {
            assert_eq!(
                (dragon.roll(bits), fireball.roll(bits)),
                (v3::DRAGON.roll(bits).name(), v3::FIREBALL[2].roll(bits))
            );
            assert_eq!(upgrade.roll(&mut misses[0], bits), v3::UPGRADE.roll(&mut misses[1], bits));
        }
        for missing in ["crit_by_level", "crit_by_level[11]", "swordcrit", "dragon", "", "é"] {
            assert_eq!(catalog.chance(missing), None, "{missing}");
        }
    }
    let second = Catalog::load(include_str!("../../fixtures/v2/tables.toml")).unwrap();
    assert_eq!((second.digest(), second.pity("shard")), (v2::TABLES_DIGEST, Some(v2::SHARD)));
    let standard = Catalog::load("standard = true").unwrap();
    assert_eq!((standard.digest(), standard.dice("x6")), (tables::TABLES_DIGEST, Some(tables::X6)));
}

#[test]
fn a_name_matches_in_each_spelling_that_gives_its_constant() {
    let spellings = ["sword_crit2", "SWORD_CRIT2", "sword-crit2", " Sword crit2 ", "swordCrit2"];
    for key in spellings {
        let catalog = Catalog::load(&format!("prd.'{key}' = '5%'")).unwrap();
        assert!(spellings.iter().all(|name| catalog.chance(name).is_some()), "{key}");
    }
}

#[test]
fn a_name_that_is_no_identifier_is_found_as_written_too() {
    let catalog = Catalog::load("[chance]\n7001 = '1%'\n'Araignée (H)' = ['2%', '3%']").unwrap();
    for (name, percent) in
        [("7001", 1), ("TABLE_7001", 1), ("araignée (h)[0]", 2), ("ARAIGNEE_H[1]", 3)]
    {
        assert_eq!(
            catalog.chance(name).map(|chance| chance.ppm()),
            Some(10_000 * percent),
            "{name}"
        );
    }
    assert!(catalog.names().eq(["ARAIGNEE_H[0]", "ARAIGNEE_H[1]", "TABLE_7001"]));
}

#[test]
fn a_bad_file_gives_gens_message_and_each_fault() {
    let text = "[prd]\na = '5'\n\n[dice]\nb = '6d10>=8'";
    let error = Catalog::load(text).unwrap_err();
    assert_eq!(error.to_string(), Tables::from_toml(text).unwrap_err().to_string());
    let [first, second] = error.faults() else { panic!("{error}") };
    assert_eq!([first.line(), second.line()], [2, 5]);
    assert!(first.message().contains("no % sign") && second.message().contains("6d10cs>=8"));
    assert!(
        Catalog::load(&"#".repeat(11 << 20)).unwrap_err().faults()[0].message().contains("10 MiB")
    );
    assert!("6d10>=8".parse::<Dice>().unwrap_err().faults()[0].message().contains("6d10cs>=8"));
    assert_eq!("x20+x10".parse(), Ok(dice!("x20+x10")));
}

#[test]
fn the_catalog_takes_its_name_only_when_it_is_asked_for() {
    assert!(
        !Tables::from_toml("dice.catalog = 'd6'\ndice.by_name = 'd6'")
            .unwrap()
            .to_rust()
            .contains("Catalog")
    );
    assert_faults(&[
        ("by_name = true", &[]),
        ("[dice]", &[]),
        ("catalog = 'd6'", &["collides"]),
        ("by_name = true", &["the top"]),
    ]);
    assert_faults(&[
        ("by_name = 'yes'", &["true or false"]),
        ("byname = true", &["did you mean `by_name`"]),
    ]);
}

#[test]
fn a_catalog_lists_its_names() {
    let loaded = Catalog::load("prd.swordCrit = ['5%', '6%']\nloot.a = { x = 1 }\ndice.b = 'd6'");
    assert!(loaded.unwrap().names().eq(["A", "B", "SWORD_CRIT[0]", "SWORD_CRIT[1]"]));
    assert!(v3::CATALOG.names().eq(Catalog::load(CONFIG).unwrap().names()));
    assert!(v3::CATALOG.names().any(|name| name == "CRIT_BY_LEVEL[0]"));
    assert_eq!(v3::CATALOG.warnings(), []);
}

#[test]
fn a_plain_chance_is_the_same_constant_as_a_prds() {
    let [plain, prd] = ["chance", "prd"].map(|section| format!("[{section}]\ndodge = '12.5%'"));
    let rust = |text: &str| Tables::from_toml(text).unwrap().to_rust();
    assert_eq!(rust(&plain), rust(&prd));
    assert_eq!(
        Catalog::load(&plain).unwrap().chance("dodge").map(|chance| chance.ppm()),
        Some(125_000)
    );
    assert_faults(&[
        ("[chance]", &[]),
        ("pet = '1/512'", &["finer than 1 ppm", "{ base = \"1/512\" }", "[pity]"]),
        ("[prd]", &[]),
        ("Pet = '5%'", &["collides"]),
    ]);
}
