//! Lists by level, and lists that keep their own, in each command.

use crate::page::{assert_has, page, words};
use crate::remembering::row;
use crate::{Folder, assert_close};

const GAME: &str = "
[drops.item]
runes = [{ item = 'Ash', weight = 3 }, { item = 'Sun', weight = 1, level = '80+' }]
zombie = [{ item = 'Coins', level = '0..29' }, { item = '@runes', chance = '20%' }]
polish = [
  { item = 'Shine', weight = ['90%', '60%'], level = '0..1', moves = '+1' },
  { item = 'Scratch', weight = 'rest', level = '0..1', moves = '-1' },
]
";

fn game() -> Folder {
    Folder::with(&[("tables.toml", GAME)])
}

/// Each of 40 items has its own levels, and `monsters` lists roll them.
fn crowd(monsters: usize, first_weight: u32) -> String {
    let item = |at: u32| {
        let weight = if at == 0 { first_weight } else { 1 };
        format!("{{ item = 'i{at}', weight = {weight}, level = '{}..{}' }},", at + 1, at + 30)
    };
    let monster = |at| format!("m{at} = [{{ item = '@pool', chance = '10%' }}]\n");
    let (items, monsters): (String, String) =
        ((0..40).map(item).collect(), (0..monsters).map(monster).collect());
    format!("[drops.item]\npool = [{items}]\n{monsters}")
}

#[test]
fn show_has_a_column_for_each_band() {
    let csv = game().run(&["show", "zombie", "--format", "csv"]).expect(0, &[]);
    assert!(csv.starts_with("outcome,levels 0..29,levels 30..79,levels 80+\n"), "{csv}");
    let bands = game().run(&["show", "zombie", "--format", "json"]).json();
    assert_eq!([&bands[1]["level"], &bands[1]["last_level"]], [30, 79]);
    assert!(bands[2]["last_level"].is_null());
    assert_close(&row(&bands[2]["outcomes"], "Sun")["chance"], 0.05, 1e-12);
    let one = game().run(&["show", "zombie[85]", "--format", "json"]).json();
    assert_eq!(one["outcomes"], bands[2]["outcomes"]);
    let both = game().run(&["show", "zombie[0]", "zombie[85]", "--format", "json"]).json();
    assert_eq!(
        [&both[0]["outcomes"], &both[1]["outcomes"]],
        [0, 2].map(|at| &bands[at]["outcomes"])
    );
    game().run(&["show", "zombie", "--format", "svg"]).expect(0, &["Sun, levels 80+"]);
}

#[test]
fn roll_takes_a_level() {
    game().run(&["roll", "zombie"]).expect(2, &["level"]);
    let rolled = game().run(&["roll", "zombie[85]", "--seed", "1", "--format", "json"]).json();
    assert_close(&row(&rolled["rows"], "Sun")["observed"], 0.05, 0.01);
}

#[test]
fn an_upgrade_has_its_steps_everywhere() {
    let folder = Folder::with(&[("tables.toml", &format!("[output]\nreport = 'odds.md'\n{GAME}"))]);
    folder.run(&["show", "polish"]).expect(0, &["60.0000%  to level 2", "40.0000%  to level 0"]);
    folder.run(&["gen"]).expect(0, &[]);
    assert_has(&folder.read("odds.md"), &["| 1 | `Scratch` | 1 | 40.0000% | to level 0 |"]);
    let text = words(&page(&format!("publish = ['polish']\n{GAME}")));
    assert_has(&text, &["Level 1 | 60% | Shine | to level 2", "Level 0 | 10% | Scratch | stays"]);
}

fn diff(old: &str, new: &str, more: &[&str]) -> String {
    let folder = Folder::with(&[("a.toml", old), ("b.toml", new)]);
    folder.run(&[&["diff", "a.toml", "b.toml"], more].concat()).expect(0, &[])
}

#[test]
fn diff_says_at_which_levels_the_odds_moved() {
    let text = diff(GAME, &GAME.replace("80+", "70+"), &[]);
    assert_has(
        &text,
        &[
            "its odds move at levels 70..79",
            "ZOMBIE: Sun is new, at 5.0000% (1 in 20) at levels 70..79",
        ],
    );
    // Coins are alike in two of these bands, which is one move.
    let text = diff(GAME, &GAME.replace("0..29", "0..99"), &[]);
    assert_has(&text, &["Coins is new, at 100% (1 in 1) at levels 30..99\n"]);
    assert_has(&diff(GAME, &GAME.replace("60%", "50%"), &[]), &["its steps change at level 1"]);
}

#[test]
fn diff_solves_a_few_bands_of_many_lists_and_says_so() {
    let (old, new) = (crowd(60, 1), crowd(60, 2));
    assert_has(
        &diff(&old, &new, &[]),
        &["its odds move at levels 2..30\n", "a few of those levels"],
    );
    assert!(!diff(&crowd(2, 1), &crowd(2, 2), &[]).contains("a few"));
}

#[test]
fn the_report_has_every_band_of_a_few_and_a_few_of_many() {
    let report = |tables: &str| {
        let folder =
            Folder::with(&[("tables.toml", &format!("[output]\nreport = 'odds.md'\n{tables}"))]);
        folder.run(&["gen"]).expect(0, &[]);
        folder.read("odds.md")
    };
    assert_has(&report(GAME), &["| `ZOMBIE` | 80+ | `Sun` | 5.0000% |", "| `ZOMBIE` | 0..29 |"]);
    let long = report(&crowd(1, 1));
    assert_has(&long, &["| `M0` | 20 | `i0` | 0.5000% |", "67 other bands"]);
}

#[test]
fn the_page_has_each_band_or_only_the_level_that_is_published() {
    let all = page(&format!("publish = ['zombie']\n{GAME}"));
    assert_has(&words(&all), &["Levels 30 to 79", "Level 80 and up", "Sun | 5% | 1 in 20"]);
    let one = page(&format!("publish = ['zombie[40]']\n{GAME}"));
    assert_has(&words(&one), &["zombie, level 40", "Ash | 20%"]);
    assert!(!one.contains("Sun") && !one.contains("Coins"));
}

#[test]
fn a_page_of_too_many_bands_is_refused() {
    let config = format!("output.html = 'a.html'\noutput.publish = true\n{}", crowd(800, 1));
    Folder::with(&[("tables.toml", &config)]).run(&["gen"]).expect(2, &["32 MiB", "dragon[85]"]);
}
