//! Pity and loot, and tables by name.

use prd_tables::Seed;
use serde_json::json;

use crate::{Folder, assert_close};

const CONFIG: &str = "[output]\nreport = 'tables.md'\n[prd]\ncrit = ['10%', '25%']\n[dice]\nattack = '2d6'\nd4 = '7'\n\
    [pity]\nfive_star = { base = '0.6%', soft = 74, step = '6%', hard = 90 }\nboss = { base = '1/50', hard = 50 }\nflat = { base = '1/30000' }\n\
    [loot.item]\ngems = { ruby = 1, opal = 3 }\ndragon = { gold = 'rest', '@gems' = '1/16', \"king's sword\" = '1/30000' }\ngoblin = { gold = 1, ruby = 0 }\n";

fn game() -> Folder {
    Folder::with(&[("tables.toml", CONFIG)])
}

#[test]
fn a_name_is_looked_up_in_the_config() {
    let game = game();
    let show = |subject| game.run(&["show", subject, "--format", "json"]);
    assert_eq!(
        json!([
            show("Attack").json()["max"],
            show("(d4)").json()["max"],
            show("crit[1]").json()["ppm"]
        ]),
        json!([12, 4, 250_000])
    );
    show("fivestar").expect(2, &["did you mean `five_star`"]);
    show("d6r1").expect(2, &["d6ro1"]);
    game.run(&["roll", "crit"]).expect(2, &["`CRIT[0]`"]);
    game.write("other.toml", "dice.attack = 'd8'\n");
    game.run(&["roll", "attack", "--config", "other.toml"]).expect(0, &["4.5000 expected"]);
    game.write("tables.toml", "dice.attack = 'd8+'");
    show("attack").expect(2, &["tables.toml:1:"]);
    show("d6").expect(0, &[]);
}

#[test]
fn a_curve_shows_its_waits() {
    let game = game();
    let boss = game.run(&["show", "boss", "--format", "json", "--exact"]).json();
    assert_close(&boss["hard_share"], 0.98_f64.powi(49), 1e-14);
    assert_close(&boss["rate"], 0.02 / (1.0 - 0.98_f64.powi(50)), 1e-14);
    assert_close(&boss["attempts"][9]["wait_share"], 0.02 * 0.98_f64.powi(9), 1e-14);
    assert_eq!(
        json!([boss["wait"]["median"], boss["wait"]["p95"], boss["attempts"][49]["exact"]]),
        json!([35, 50, "1"])
    );
    let flat = game.run(&["show", "flat", "--format", "json"]).json();
    assert_close(&flat["wait"]["sd"], (30_000.0 * 29_999.0_f64).sqrt(), 1e-6);
    game.run(&["show", "five-star"]).expect(
        0,
        &["74   6.6000%", "rate is 1.6052%", "curve  62.30", "83       90", "reach the hard cap"],
    );
}

#[test]
fn loot_shows_each_flattened_chance() {
    let game = game();
    game.run(&["show", "dragon", "--exact"])
        .expect(0, &["ruby     1.5625%      1 in 64", "1/64", "0.0033333%  1 in 30,000"]);
    game.run(&["show", "goblin", "--format", "csv"])
        .expect(0, &["outcome,chance,one_in\ngold,1.0,1.0\nruby,0.0,\n"]);
    let gems = game.run(&["show", "gems", "--format", "json"]).json();
    assert_eq!(gems["outcomes"][0], json!({ "outcome": "ruby", "chance": 0.25, "one_in": 4.0 }));
    for (name, text) in [
        ("dragon", "king's sword"),
        ("five_star", "The wait for FIVE_STAR"),
        ("flat", "Share of waits"),
    ] {
        let svg = game.run(&["show", name, "--format", "svg"]).expect(0, &[]);
        assert!(
            roxmltree::Document::parse(&svg)
                .unwrap()
                .descendants()
                .any(|node| node.text() == Some(text))
        );
    }
}

#[test]
fn the_report_gives_small_chances_five_digits() {
    let game = game();
    game.run(&["gen"]).expect(0, &[]);
    let report = game.read("tables.md");
    for line in [
        "| `DRAGON` | `king's sword` | 0.0033333% | 1 in 30,000 |",
        "| `FIVE_STAR` | `base = 0.6%, soft = 74, step = 6%, hard = 90` | 1.6052% | 62.2973 | 76/81/83 | 90 |",
        "| `BOSS` | 2 | 2.0000% | 3.9600% |",
    ] {
        assert!(report.contains(line), "no `{line}` in:\n{report}");
    }
}

#[test]
fn diff_says_what_a_player_would_notice() {
    let game = game();
    let diff = |old: &str, new: &str, status, pieces: &[&str]| {
        game.write("new.toml", &CONFIG.replace(old, new));
        game.run(&["diff", "tables.toml", "new.toml", "--exit-code", "--format", "markdown"])
            .expect(status, &[]);
        game.run(&["diff", "tables.toml", "new.toml", "--exit-code"]).expect(status, pieces)
    };
    diff(
        "soft = 74",
        "soft = 75",
        1,
        &["FIVE_STAR: overall 1.6052% → 1.5892%", "62.30 → 62.92", "attempt 74: 6.6000% → 0.6000%"],
    );
    let nested = diff(
        "opal = 3",
        "opal = 1",
        1,
        &["GEMS: row opal 3 → 1", "DRAGON: ruby 1.5625% → 3.1250% (×2, 1 in 64 → 1 in 32)"],
    );
    assert!(!nested.contains("gold") && !nested.contains("GOBLIN"));
    diff("opal = 3", "pearl = 3", 1, &["pearl is new, at 75.0000%", "opal is gone"]);
    diff("ruby = 1, opal = 3", "opal = 3, ruby = 1", 1, &["new order", "variants of Item"]);
    diff("ruby = 1, opal = 3", "ruby = '25%', opal = 'rest'", 0, &["No odds change"]);
    diff("'1/50'", "'2%'", 0, &["No odds change"]);
}

#[test]
fn roll_tallies_what_the_runtime_rolls() {
    let game = game();
    let roll =
        |name| game.run(&["roll", name, "--seed", "5", "-n", "200000", "--format", "json"]).json();
    let bits = || (0..200_000).map(|index| Seed::new(5).bits([index, 0, 0, 0]));
    assert_eq!(roll("gems")["rows"][0]["count"], bits().filter(|&bits| bits < 1 << 62).count());
    let (boss, mut misses) = (roll("boss"), 0);
    let hits = bits().filter(|&bits| {
        misses = if misses == 49 || bits < u64::MAX / 50 { 0 } else { misses + 1 };
        misses == 0
    });
    assert_eq!(json!([boss["successes"], boss["longest_drought"]]), json!([hits.count(), 49]));
    assert_close(&boss["rows"][49]["observed"], 0.98_f64.powi(49), 0.02);
    game.run(&["roll", "flat", "--format", "csv"]).expect(0, &["+,"]);
}

#[test]
fn a_plain_chance_rolls_with_no_memory() {
    let game = Folder::with(&[("tables.toml", "[chance]\ndodge = '25%'\nedges = ['0%', '100%']")]);
    let rolled = game.run(&["roll", "dodge", "--seed", "5", "--format", "json"]).json();
    let bits = (0..10_000).map(|index| Seed::new(5).bits([index, 0, 0, 0]));
    assert_eq!(rolled["successes"], bits.filter(|&bits| bits < 1 << 62).count());
    assert_close(&rolled["rows"][2]["expected"], 0.75 * 0.75 * 0.25, 1e-15);
    for name in ["edges[0]", "edges[1]"] {
        game.run(&["roll", name]).expect(0, &[]);
        for format in ["text", "json", "csv", "svg"] {
            game.run(&["show", name, "--exact", "--format", format]).expect(0, &[]);
        }
    }
}

#[test]
fn a_curve_that_tops_out_is_never_said_to_have_no_cap() {
    // 0.6% + 17 × 6% is the first to pass 100%, and the 17th step from attempt 63 is attempt 79.
    let keys = "base = '0.6%', soft = 63, step = '6%'";
    for curve in [keys.to_owned(), format!("{keys}, hard = 90")] {
        let game = Folder::with(&[(
            "tables.toml",
            &format!("output.report = 'a.md'\npity.a = {{ {curve} }}"),
        )]);
        game.run(&["show", "a"]).expect(0, &["certain by attempt 79"]);
        game.run(&["gen"]).expect(0, &[]);
        assert!(game.read("a.md").contains("| certain by attempt 79 |"));
    }
}

#[test]
fn a_chart_keeps_the_rarest_outcomes_and_has_round_ticks() {
    let rows: String = (1..=100).map(|n| format!("item{n} = {n}\n")).collect();
    let config = format!(
        "pity.flat.base = '1/4999'\npity.far = {{ base = '0.1%', hard = 1234 }}\n[loot.big]\n{rows}"
    );
    let game = Folder::with(&[("tables.toml", &config)]);
    let chart = |name| game.run(&["show", name, "--format", "svg"]);
    chart("big").expect(0, &[">item1<", ">item100<", "1 in 5,050"]);
    for (name, step) in [("flat", 1000), ("far", 100), ("0.7%", 10), ("d1000+390", 50)] {
        let svg = chart(name).expect(0, &[]);
        let document = roxmltree::Document::parse(&svg).unwrap();
        let ticks: Vec<u64> = document
            .descendants()
            .filter_map(|node| node.text()?.replace(',', "").parse().ok())
            .collect();
        let is_round = |&tick: &u64| tick % step == 0;
        assert!(ticks.len() > 4 && ticks.iter().all(is_round), "{name}: {ticks:?}");
    }
}

#[test]
fn no_two_labels_of_a_chart_read_the_same() {
    let [fire, frost] =
        ["Fire", "Frost"].map(|it| format!("Sword of the Ancient Dragon King ({it})"));
    let config =
        format!("[loot.item]\na = {{ '{fire}' = 1, '{frost}' = 2 }}\nb = {{ '{fire}' = 1 }}");
    let game = Folder::with(&[("tables.toml", &config)]);
    let chart = |subjects: &[&str], labels: &[String]| {
        let svg = game.run(&[&["show", "--format", "svg"], subjects].concat()).expect(0, &[]);
        for label in labels {
            assert!(svg.contains(&format!(">{label}</text>")), "no `{label}` in:\n{svg}");
        }
    };
    chart(&["a"], &[fire.clone(), frost.clone()]);
    chart(&["a", "b"], &[format!("{fire}, A"), format!("{frost}, A"), format!("{fire}, B")]);
    // Two rolls have a legend, and nine have a heat map.
    let rolls: Vec<_> = (1..=9).map(|n| format!("d4+d4+d4+d4+d4+d4+d4+d4+d4+d4+{n}")).collect();
    for rolls in [&rolls[..2], &rolls] {
        chart(&Vec::from_iter(rolls.iter().map(String::as_str)), rolls);
    }
}

#[test]
fn a_spreadsheet_reads_csv_as_it_was_meant() {
    let game = Folder::with(&[("tables.toml", "[loot.item]\na = { '007' = 1, 'Épée' = 3 }")]);
    let csv = game.run(&["show", "a", "--exact", "--format", "csv"]).expect(0, &[]);
    assert!(
        csv.starts_with("\u{feff}outcome,chance,one_in,exact\n'007,0.25,4.0, 1/4\nÉpée,"),
        "{csv}"
    );
}
