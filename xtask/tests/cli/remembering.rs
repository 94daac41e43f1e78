//! Lists that remember the player, and quotas, in each command.

use serde_json::Value;

use crate::page::{assert_has, page, words};
use crate::{Folder, assert_close};

/// A five-star comes on the first pull half the time, and else on the second: 2 in 3 pulls overall.
const GAME: &str = "
[pity]
five = { base = '50%', hard = 2 }
four = { base = '50%', soft = 2, step = '10%', hard = 4 }
spark = { base = '0%', hard = 5 }
hone = [{ base = '30%', hard = 8 }, { base = '10%', hard = 20 }]

[quota]
parry = '30%'

[loot.item]
heroes = { Knight = 1, Witch = 3 }
blades = { Dagger = 1 }
pieces = { Helm = 9, Boots = 1 }

[drops.item]
banner = [
  { item = '@heroes', weight = '@five' },
  { item = '@blades', weight = '@four' },
  { item = 'Scrap', weight = 'rest' },
]
rerun = [{ item = 'Witch', chance = '@five' }]
boss = [
  { item = 'Coins', count = '1..3' },
  { item = 'Trophy', once = true },
  { item = 'Token', chance = '@spark' },
  { item = '@pieces', no_repeats = true, refills = true },
]
shrine = [{ item = 'Ash', resets = 'spark' }]
anvil = [{ item = 'Edge', chance = '@hone[1]' }, { item = 'Dent', chance = '@hone[0]' }]
";

fn game() -> Folder {
    Folder::with(&[("tables.toml", GAME)])
}

pub fn row<'j>(rows: &'j Value, outcome: &str) -> &'j Value {
    rows.as_array().unwrap().iter().find(|row| row["outcome"] == outcome).unwrap()
}

#[test]
fn show_has_the_next_roll_and_the_overall_rate() {
    let banner = game().run(&["show", "banner", "--format", "json"]).json();
    assert_close(&row(&banner["outcomes"], "Knight")["chance"], 0.125, 1e-12);
    assert_close(&row(&banner["outcomes"], "Knight")["overall_mean"], 1.0 / 6.0, 1e-9);
    let tiers = banner["tables"].as_array().unwrap();
    let heroes = tiers.iter().find(|tier| tier["table"] == "HEROES").unwrap();
    assert_close(&heroes["overall_mean"], 2.0 / 3.0, 1e-9);
    let due = game().run(&["show", "banner", "--memory", "five=1", "--format", "json"]).json();
    assert_close(&row(&due["outcomes"], "Knight")["chance"], 0.25, 1e-12);
    assert_close(&row(&due["outcomes"], "Dagger")["chance"], 0.0, 0.0);
    game().run(&["show", "banner"]).expect(
        0,
        &[
            "66.6667%",
            "It is certain by attempt 2. Its count of misses is shared with RERUN.",
            "rises after a miss. It is certain by attempt 4, unless HEROES comes instead.",
        ],
    );
}

#[test]
fn what_gets_spent_has_no_rate_and_what_comes_later_is_listed() {
    let text = game().run(&["show", "boss"]).expect(0, &["when SHRINE gives Ash", "at most once"]);
    let line = |name: &str| text.lines().find(|line| line.trim_start().starts_with(name)).unwrap();
    assert_has(line("Trophy"), &["100%", "runs out"]);
    assert_has(line("Token"), &[" 0%", "20.0000%"]);
    assert_has(line("Boots"), &["10.0000%", "50.0000%"]);
    assert_has(line("Coins"), &["2 per roll"]);
    let csv = game().run(&["show", "boss", "--format", "csv"]).expect(0, &["Token,0.0,,"]);
    assert!(csv.lines().next().unwrap().ends_with(",overall_mean"), "{csv}");
}

#[test]
fn roll_keeps_one_memory() {
    let rolled = |more: &[&str]| {
        game().run(&[&["roll", "boss", "-n", "1000", "--format", "json"], more].concat()).json()
    };
    let new = rolled(&[]);
    for (outcome, count) in [("Trophy", 1), ("Token", 200), ("Boots", 500)] {
        assert_eq!(row(&new["rows"], outcome)["count"], count, "{outcome}");
    }
    assert_close(&row(&new["rows"], "Token")["expected"], 0.2, 1e-9);
    assert!(!rolled(&["--memory", "boss/Trophy=1"])["rows"].to_string().contains("Trophy"));
}

#[test]
fn a_quota_is_shown_and_rolled_as_one() {
    game().run(&["show", "parry"]).expect(0, &["a quota of 30%", "Guaranteed by attempt 7"]);
    let rolled = game().run(&["roll", "parry", "-n", "1000", "--format", "json"]).json();
    assert_eq!(rolled["successes"], 300);
    let text = words(&page("[quota]\nparry = '30%'"));
    assert_has(&text, &["spread evenly", "Overall rate | 30%"]);
}

#[test]
fn a_wait_has_a_share_a_tally_and_a_start() {
    // 1 − (299/300)^n first reaches 75% at 416.
    let plain = game().run(&["wait", "1/300", "--share", "75%", "--format", "json"]).json();
    assert_eq!(plain["attempts"], 416);
    game().run(&["wait", "1/300", "--share", "100%"]).expect(0, &["no attempt by which 100%"]);
    let ask = ["wait", "boss", "--get", "Token", "--tally", "Coins", "--memory", "spark=2"];
    game().run(&ask).expect(0, &["starting from SPARK = 2", "on average 6 × Coins"]);
    let json = game().run(&[&ask[..], &["--format", "json"]].concat()).json();
    assert_close(&json["tally"]["Coins"], 6.0, 1e-9);
}

fn diff(old: &str, new: &str) -> String {
    Folder::with(&[("a.toml", old), ("b.toml", new)])
        .run(&["diff", "a.toml", "b.toml"])
        .expect(0, &[])
}

#[test]
fn diff_has_a_change_that_the_next_roll_does_not_show() {
    let text = diff(GAME, &GAME.replace("hard = 5", "hard = 4"));
    assert_has(&text, &["Token overall 20.0000% → 25.0000%", "now, Token:", "by attempt 4"]);
    assert!(!text.contains("Players lose"), "{text}");
    let wait = |misses| {
        format!(
            "{GAME}[waits]\na = {{ from = 'boss', get = 'Token', tally = 'Coins', memory = {{ spark = {misses} }} }}"
        )
    };
    assert_has(&diff(&wait(1), &wait(2)), &["Coins on the way 8 → 6", "SPARK = 1 →"]);
}

#[test]
fn diff_names_each_counter_that_players_lose() {
    let edited = GAME
        .replace("spark", "pledge")
        .replace("Trophy", "Medal")
        .replace("hone = [", "hone = [{ base = '90%', hard = 2 }, ")
        .replace("hone[1]", "hone[2]")
        .replace("hone[0]", "hone[1]");
    assert_has(
        &diff(GAME, &edited),
        &[
            "SPARK is renamed to PLEDGE",
            "BOSS/Trophy is removed",
            "HONE[0] shifts to HONE[1]",
            "HONE[1] shifts to HONE[2]",
        ],
    );
}

#[test]
fn the_report_has_both_figures_and_the_promises() {
    let folder = Folder::with(&[("tables.toml", &format!("[output]\nreport = 'odds.md'\n{GAME}"))]);
    folder.run(&["gen"]).expect(0, &[]);
    let promises = ["unless `HEROES` comes instead", "shared with `RERUN`"];
    assert_has(&folder.read("odds.md"), &promises);
    assert_has(&folder.read("odds.md"), &["| 66.6667% |", "| runs out |", "## Quotas"]);
}

#[test]
fn the_page_leads_with_each_tier() {
    let text = words(&page(&format!(
        "publish = ['banner', 'heroes', 'blades']\n[labels]\nheroes = '5★'\nblades = '4★'\n{GAME}"
    )));
    assert_has(&text, &["5★ | 50% | 66.667% | attempt 2", "attempt 4, unless 5★ comes instead"]);
    let plain =
        "[loot.a]\ngems = { ruby = 1 }\n[drops.a]\nchest = [{ item = '@gems', chance = '5%' }]";
    assert_has(&words(&page(plain)), &["gems | 5% | 1 in 20"]);
}

#[test]
fn the_page_names_nothing_that_is_not_published() {
    let wait =
        "[waits]\nsoon = { from = 'boss', get = 'Token', tally = 'Coins', memory = { spark = 2 } }";
    let page = page(&format!("publish = ['banner', 'boss', 'soon']\n{GAME}{wait}"));
    assert_has(
        &words(&page),
        &["The group of Knight and Witch | 50% | 66.667% | attempt 2", "runs out", "× 6"],
    );
    let lower = words(&page).to_lowercase();
    for hidden in ["heroes", "blades", "pieces", "rerun", "shrine", "ash", "spark", "five", "four"]
    {
        assert!(!lower.contains(hidden), "{hidden} in:\n{lower}");
    }
}
