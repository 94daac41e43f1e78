//! `import`. Sheets are built here, since a checkout may change a file's line ends.

mod config;
mod doubts;
mod faults;
mod layouts;
mod players;
mod sheets;

use crate::snapshots::{pin, transcript};
use crate::{Folder, Run};

const SHEET: &str = "Table,Item,Chance,Weight,Count
dragon,Dragon bones,,,
,Coins,,60,100-250
,Nothing,,32,
,Draconic visage,1/5000,,
";

const DRAGON: &str = r#"dragon = [
  { item = "Dragon bones" },
  { item = "Coins", weight = 60, count = "100..250" },
  { weight = 32 },
  { item = "Draconic visage", chance = "1/5000" },
]"#;

fn import(game: &Folder) -> Run {
    game.run(&["import", "drops.csv", "--config", "tables.toml"])
}

/// The config after an import, which a second import must leave alone.
#[track_caller]
fn imported(config: &str, sheet: &str) -> String {
    let game = Folder::with(&[("tables.toml", config), ("drops.csv", sheet)]);
    let run = import(&game);
    assert_eq!((run.status, &*run.err), (0, ""), "{sheet}");
    let new = game.read("tables.toml");
    import(&game).expect(0, &["No odds change.", "tables.toml is up to date"]);
    assert_eq!(game.read("tables.toml"), new);
    new
}

#[track_caller]
fn refused(config: &str, sheet: &str, pieces: &[&str]) {
    let game = Folder::with(&[("tables.toml", config), ("drops.csv", sheet)]);
    import(&game).expect(2, pieces);
    assert_eq!(game.read("tables.toml"), config);
}

#[test]
fn with_no_config_it_starts_one_that_gen_accepts() {
    let game = Folder::with(&[("drops.csv", SHEET)]);
    game.run(&["import", "drops.csv", "--check"]).expect(1, &["added DRAGON"]);
    assert!(!game.path("tables.toml").exists());
    game.run(&["import", "drops.csv"]).expect(0, &["wrote tables.toml"]);
    assert!(game.read("tables.toml").ends_with(&format!("\n\n[drops.item]\n{DRAGON}\n")));
    game.run(&["import", "drops.csv", "--check"]).expect(0, &["up to date"]);
    game.run(&["gen"]).expect(0, &["wrote src/tables.rs"]);
}

#[test]
fn it_prints_what_diff_would() {
    let old = format!("[drops.item]\n{}\n", DRAGON.replace("5000", "4000"));
    let game = Folder::with(&[("tables.toml", &old), ("old.toml", &old), ("drops.csv", SHEET)]);
    let printed = import(&game).expect(0, &["changed DRAGON"]);
    let diff = game.run(&["diff", "old.toml", "tables.toml"]).expect(0, &[]);
    assert_eq!(printed, diff + "\nwrote tables.toml\n");
}

#[test]
fn what_it_says_is_pinned() {
    let game = Folder::with(&[
        ("tables.toml", "[drops.item]\nwolf = [{ item = \"Pelt\" }]\n"),
        ("drops.csv", SHEET),
        ("spoiled.csv", "Table,Item,Chance,Count,Notes\nrat,Tail,5%,12-Mar\n,#NAME?,0.5\n"),
        ("unknown.csv", "Table,Item,Drop rate,Icon\nrat,Tail,5%\n"),
        ("doubt.csv", "Table,Item,Chance\nrat,Tail,5%\n,Fur\n"),
        ("wrong.csv", "Table,Item,Weight\nrat,@gems,1\nbat,Wing,1\n,Fang,5%\n"),
    ]);
    let commands = [
        "spoiled.csv",
        "unknown.csv",
        "doubt.csv",
        "wrong.csv",
        "drops.csv --check",
        "drops.csv",
        "drops.csv --group a@b",
    ];
    pin("import", &transcript(&game, commands.map(|args| format!("import {args}"))));
}
