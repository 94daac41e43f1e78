//! What the release with player lists and levels stored. Its TypeScript played the replay.

use prd_tables::{Catalog, PlayerList, Seed};
use prd_tables_tests::reference;

use super::remembering::Saved;

mod v6 {
    include!("../../../fixtures/v6/tables.rs");
}

fn loaded() -> Catalog {
    Catalog::load(include_str!("../../../fixtures/v6/tables.toml")).unwrap()
}

fn constant(name: &str, level: u32) -> PlayerList<v6::Item> {
    match name {
        "BANNER" => v6::BANNER,
        "TEN_PULL" => v6::TEN_PULL,
        "BOSS" => v6::BOSS,
        "RELIC_CHEST" => v6::RELIC_CHEST,
        "ZOMBIE" => v6::ZOMBIE.at(level).into(),
        "LICH" => v6::LICH,
        "CRYPT" => v6::CRYPT.at(level),
        "POLISH" => v6::POLISH,
        "HONING" => v6::HONING,
        "ENHANCE" => v6::ENHANCE,
        "POTION" => v6::POTION,
        "CHOICE" => v6::CHOICE.at(level).into(),
        _ => panic!("the replay has no {name}"),
    }
}

fn replay<T: Copy + 'static>(
    list: impl Fn(&str, u32) -> PlayerList<T>,
    name: impl Fn(T) -> &'static str,
) {
    let saved = |json| serde_json::from_str::<Saved>(json).unwrap();
    let mut memory = saved(include_str!("../../../fixtures/v6/memory.json"));
    let rows = reference::rows(include_str!("../../../fixtures/v6/replay.tsv"));
    assert_eq!(rows.len(), 600);
    for (tick, row) in (0..).zip(rows) {
        let (list, mut gifts) = (list(row[0], row[1].parse().unwrap()), Vec::new());
        list.roll_with(
            &mut memory,
            row[2].parse().unwrap(),
            |item| name(item) != row[3],
            Seed::new(6).bits([1, 0, tick, 0]),
            |item, count| gifts.push(format!("{count} {}", name(item))),
        );
        let played = if gifts.is_empty() { "-".to_owned() } else { gifts.join(", ") };
        assert_eq!(played, row[4], "tick {tick}");
    }
    assert_eq!(memory, saved(include_str!("../../../fixtures/v6/memory-after.json")));
}

#[test]
fn the_saved_memory_and_the_replay_still_play_on_constants_and_on_both_catalogs() {
    replay(constant, v6::Item::name);
    for catalog in [v6::CATALOG, loaded()] {
        replay(|name, level| catalog.list(name, level).unwrap(), |name| name);
    }
}

#[test]
fn the_config_and_its_rust_still_have_the_same_lists() {
    let loaded = loaded();
    assert_eq!(loaded.digest(), v6::TABLES_DIGEST);
    assert!(loaded.names().eq(v6::CATALOG.names()));
    for name in loaded.names() {
        assert_eq!(loaded.drops(name), v6::CATALOG.drops(name), "{name}");
        assert_eq!(loaded.list(name, 12), v6::CATALOG.list(name, 12), "{name}");
    }
    let digest = |name| loaded.list(name, 12).unwrap().digest();
    assert_eq!(digest("zombie"), v6::ZOMBIE.at(12).digest());
    assert_eq!(digest("crypt"), v6::CRYPT.at(12).digest());
    let [plain, _]: [PlayerList<v6::Item>; 2] = v6::TIERS;
    assert_eq!(digest("tiers[0]"), plain.digest());
    let json: serde_json::Value =
        serde_json::from_str(include_str!("../../../fixtures/v6/tables.json")).unwrap();
    assert_eq!(json["drops"]["ZOMBIE"]["digest"], v6::ZOMBIE.digest().to_string());
    assert_eq!(json["drops"]["CRYPT"]["digest"], v6::CRYPT.digest().to_string());
}
