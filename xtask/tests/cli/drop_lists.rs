//! Drop lists in `show`, `roll` and the report.

use serde_json::{Value, json};

use crate::snapshots::{pin, transcript};
use crate::{Folder, assert_close};

const REFERENCE: &str = include_str!("../../../tests/data/drops.toml");
const ANSWERS: &str = include_str!("../../../tests/data/drops.jsonl");

const CONFIG: &str = r#"
output.report = "tables.md"
[loot.item]
gems = { ruby = 1, opal = 3 }
[drops.item]
dragon = [
  { item = "coins", weight = 2, count = "100..250" },
  { item = "@gems", weight = 1, count = 2 },
  { weight = 1 },
  { item = "egg", chance = "1/8", lucky = true },
]
offer = [{ item = "@gems", count = 2, distinct = true }]
"#;

fn game(config: &str) -> Folder {
    Folder::with(&[("tables.toml", config)])
}

/// Each reference answer, with the JSON that `command` gives for its list and luck.
fn answered(command: &[&str]) -> Vec<(Value, Value)> {
    let game = game(REFERENCE);
    let answer = |line| {
        let answer: Value = serde_json::from_str(line).unwrap();
        let (list, luck) = (answer["list"].as_str().unwrap(), answer["luck"].to_string());
        let found = game.run(&[command, &[list, "--luck", &luck, "--format", "json"]].concat());
        (answer, found.json())
    };
    ANSWERS.lines().map(answer).collect()
}

#[test]
fn show_gives_the_reference_odds() {
    let near = |found: &Value, expected: f64| assert_close(found, expected, 1e-9 * expected);
    for (answer, shown) in answered(&["show"]) {
        near(&shown["nothing"], answer["nothing"].as_f64().unwrap());
        let rows = shown["outcomes"].as_array().unwrap();
        assert_eq!(rows.len(), answer["outcomes"].as_object().unwrap().len());
        for row in rows {
            let expected = &answer["outcomes"][row["outcome"].as_str().unwrap()];
            let chance = expected["chance"].as_f64().unwrap();
            near(&row["chance"], chance);
            near(&row["one_in"], 1.0 / chance);
            near(&row["mean"], expected["mean"].as_f64().unwrap());
            assert_eq!([&row["min"], &row["max"]], [&expected["min"], &expected["max"]]);
        }
    }
}

#[test]
fn roll_counts_the_rolls_that_gave_each_outcome() {
    for (answer, rolled) in answered(&["roll", "--seed", "1", "-n", "20000"]) {
        let check = |row: &Value, chance: &Value| {
            let chance = chance.as_f64().unwrap();
            assert_close(&row["expected"], chance, 1e-9);
            let deviation = (chance * (1.0 - chance) / 20_000.0).abs().sqrt();
            assert_close(&row["observed"], chance, 5.0 * deviation);
        };
        check(&rolled["nothing"], &answer["nothing"]);
        for row in rolled["rows"].as_array().unwrap() {
            check(row, &answer["outcomes"][row["outcome"].as_str().unwrap()]["chance"]);
        }
    }
}

#[test]
fn each_format_is_pinned() {
    let game = game(CONFIG);
    let shows = ["text", "json", "csv", "svg"].map(|to| format!("show dragon --format {to}"));
    let rolls = ["text", "json", "csv"].map(|to| format!("roll dragon --seed 1 --format {to}"));
    let more = [
        "show dragon --luck -50",
        "roll dragon --luck -100 --seed 1",
        "show offer --luck 50",
        "show dragon offer gems --luck 100",
        "show dragon gems --format csv",
        "show gems --luck 50",
        "roll 2d6 --luck 50",
        "show dragon --exact --format svg",
        "show gems dragon --exact",
        "show dragon 2d6",
        "gen",
    ];
    let commands = shows.into_iter().chain(rolls).chain(more.map(str::to_owned));
    pin("drop_lists", &(transcript(&game, commands) + &game.read("tables.md")));
}

#[test]
fn only_what_is_certain_reads_as_certain() {
    let game = game(
        "[drops.item]\ncoin = [{ item = 'a', chance = '50%' }]\nmany = [{ item = '@coin', count = 200 }]\n\
         empty = [{ item = 'a', count = 0 }]\n",
    );
    let text = game.run(&["show", "many"]).expect(0, &[">99.9999%", "under 1 in a sextillion"]);
    assert!(!text.contains("100%") && !text.contains(" 0%"), "{text}");
    game.run(&["show", "empty"]).expect(0, &["No roll gives an item."]);
    for format in ["text", "json", "csv", "svg"] {
        game.run(&["show", "empty", "--format", format]).expect(0, &[]);
        game.run(&["show", "empty", "many", "--format", format]).expect(0, &[]);
    }
}

#[test]
fn names_stay_text() {
    const NAME: &str = "=<b>|`x`&\"é\",";
    let config = format!(
        "output.report = 'tables.md'\n[drops.item]\n'Act 5 (H) Equip C' = [{{ item = '{NAME}' }}]\n\
         \"a.b's/c\" = [{{ item = '@Act 5 (H) Equip C' }}]\n"
    );
    let game = game(&config);
    for typed in ["Act 5 (H) Equip C", "act 5 (h) equip c", "ACT_5_H_EQUIP_C", "a.b's/c"] {
        let shown = game.run(&["show", typed, "--format", "json"]).json();
        assert_eq!(shown["outcomes"][0]["outcome"], json!(NAME));
    }
    game.run(&["show", "Act 5 (H) Equp C"]).expect(2, &["did you mean `Act 5 (H) Equip C`"]);
    let (list, cell, code) = ("a.b's/c", "\"'=<b>|`x`&\"\"é\"\",\",", "`` =<b>\\|`x`&\"é\", ``");
    for command in [&["show", list][..], &["roll", list], &["show", list, list]] {
        game.run(command).expect(0, &[NAME]);
        game.run(&[command, &["--format", "csv"]].concat()).expect(0, &[cell]);
    }
    let svg = game.run(&["show", list, "--format", "svg"]).expect(0, &[]);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(svg.descendants().any(|node| node.text() == Some(NAME)));
    game.run(&["gen"]).expect(0, &[]);
    assert!(game.read("tables.md").contains(code));
    game.write("empty.toml", "");
    game.run(&["diff", "empty.toml", "tables.toml", "--format", "markdown"]).expect(0, &[code]);
}

#[test]
fn the_report_folds_only_what_a_long_list_gets_from_others() {
    let rows = (1..=100).map(|n| format!("{{ item = 'i{n}', weight = {n} }},"));
    let game = game(&format!(
        "output.report = 'tables.md'\n[drops.item]\nwide = [{}]\n\
         boss = [{{ item = '@wide' }}, {{ item = 'own', chance = '1%' }}]\n",
        rows.collect::<String>()
    ));
    game.run(&["gen"]).expect(0, &[]);
    let report = game.read("tables.md");
    let has = |list, item| report.contains(&format!("| `{list}` | `{item}` | 0."));
    assert!(has("WIDE", "i50") && has("BOSS", "i1") && has("BOSS", "i10"));
    assert!(!has("BOSS", "i11") && report.contains("| 80 outcomes in between"));
    assert!(report.contains("| `BOSS` | `own` | 1.0000% | 1 in 100 | 1 | 0.01 |"));
}

#[test]
fn the_report_lists_each_doubt_that_is_let_through() {
    let config = "output.report = 'tables.md'\nas_written = ['odd']\n[dice]\nodd = 'd66'\n";
    let game = game(config);
    game.run(&["gen"]).expect(0, &[]);
    let report = game.read("tables.md");
    assert!(
        report.contains("## Taken as written\n\n| table | doubt |\n|---|---|\n| `odd` | "),
        "{report}"
    );
    game.write("tables.toml", &format!("\n\n{config}"));
    game.run(&["gen", "--check"]).expect(0, &[]);
}
