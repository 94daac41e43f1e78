//! Several subjects at once, rolls by level, and conditions.

use serde_json::json;

use crate::{Folder, assert_close, run};

const CONFIG: &str = "output.report = 'tables.md'\nprd.crit = ['50%', '25%']\npity.p.base = '1%'\n[dice]\n\
    attack = 'd4+6'\nfumble = '2d20kh1=1'\nfireball = { roll = '(@level)d6', level = '1..3' }\n";

fn game() -> Folder {
    Folder::with(&[("tables.toml", CONFIG)])
}

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(str::to_owned)).collect()
}

#[test]
fn rolls_go_side_by_side_in_every_format() {
    let game = game();
    let show = |flags: &[&str]| game.run(&[&["show", "2d6", "d12", "attack"], flags].concat());
    show(&[]).expect(0, &["7  16.6667%  8.3333%  25.0000%", "ATTACK  8.5000"]);
    show(&["--view", "at-least"]).expect(0, &["7  58.3333%  50.0000%      100%"]);
    show(&["--format", "csv", "--view", "at-most"]).expect(
        0,
        &["total,2d6,d12,ATTACK\n1,0.0,0.08333333333333333,0.0\n", "\n12,1.0,1.0,1.0\n"],
    );
    show(&["--exact"]).expect(0, &["1/6         1/12             1/4"]);
    let all = show(&["--format=json"]).json();
    assert_eq!(json!([all[0]["mean"], all[1]["max"], all[2]["name"]]), json!([7.0, 12, "ATTACK"]));
    let svg = show(&["--format", "svg"]).expect(0, &[]);
    assert!(svg.matches("<polyline").count() == 3 && texts(&svg).contains(&"ATTACK".to_owned()));
}

#[test]
fn a_roll_stays_text_and_is_never_a_flag() {
    run(&["show", "--format", "csv", "-d2", "max(1,2)", "--", "--d2"])
        .expect(0, &["total,'-d2,\"max(1,2)\",'--d2\n-2,0.5,0.0,0.0\n"]);
    let svg = run(&["show", "d6<3", "d6>2 && d2=1", "--format", "svg"]).expect(0, &[]);
    assert!(texts(&svg).contains(&"d6>2 && d2=1".to_owned()));
}

#[test]
fn wide_rolls_are_grouped_without_losing_any_chance() {
    let text = run(&["show", "d60000", "d6*1000"]).expect(0, &["1000 to 1199  0.3333%  16.6667%"]);
    assert!(text.lines().count() < 420);
}

#[test]
fn chances_go_side_by_side() {
    let game = game();
    // The constant at 50% is 0.3021.
    game.run(&["show", "crit"]).expect(0, &["1  30.2103%   8.4744%", "CRIT[1]  4.00"]);
    game.run(&["show", "50%", "25%", "--view", "at-most"])
        .expect(0, &["4      100%", "12      100%      100%"]);
    assert_close(
        &game.run(&["show", "0%", "10%", "--format", "json"]).json()[1]["wait"]["mean"],
        10.0,
        1e-9,
    );
    for format in ["text", "csv", "svg"] {
        game.run(&["show", "0%", "100%", "0.01%", "--format", format]).expect(0, &["0.01%"]);
    }
}

#[test]
fn a_chart_has_three_views_and_values_where_they_fit() {
    let values = |roll, view| {
        texts(&run(&["show", roll, "--format", "svg", "--view", view]).expect(0, &[])).join(" ")
    };
    assert!(values("d[1,2,3,3]", "exactly").contains("25.00% 25.00% 50.00%"));
    assert!(values("d[1,2,3,3]", "at-least").contains("100% 75.00% 50.00%"));
    assert!(values("d[1,2,3,3]", "at-most").contains("25.00% 50.00% 100%"));
    assert!(values("d100", "at-least").matches('%').count() < 10);
}

#[test]
fn a_roll_by_level_is_one_grid() {
    let game = game();
    let row = "6  16.6667%  72.2222%  95.3704%";
    game.run(&["show", "(@level)d6", "--for", "level=1..3"]).expect(0, &["level 3", row]);
    game.run(&["show", "fireball"]).expect(0, &[row]);
    game.run(&["show", "d@s", "--for", "s=4,2", "--format", "csv"])
        .expect(0, &["total,s 4,s 2\n1,1.0,1.0\n2,0.75,0.5\n"]);
    assert_eq!(
        game.run(&["show", "d6+@n", "--for", "n=-1..0", "--format", "json"]).json()[0]["level"],
        -1
    );
    assert!(
        texts(&game.run(&["show", "fireball", "--format", "svg"]).expect(0, &[]))
            .contains(&"72".to_owned())
    );
    game.run(&["show", "d@n", "--for", "n=0..3"]).expect(2, &["at n 0"]);
    game.run(&["show", "d@n", "--for", "n=1..1000000"]).expect(2, &["10,000"]);
    game.run(&["gen"]).expect(0, &[]);
    let report = game.read("tables.md");
    assert!(
        report.contains("| `FIREBALL` | 6 | 16.6667% | 72.2222% | 95.3704% |")
            && !report.contains("FIREBALL[0]"),
        "{report}"
    );
}

#[test]
fn diff_labels_by_level_and_a_condition_is_a_percentage_everywhere() {
    let game = game();
    let diff = |old: &str, new: &str, format| {
        game.write("new.toml", &CONFIG.replace(old, new));
        game.run(&["diff", "tables.toml", "new.toml", "--exit-code", "--format", format])
    };
    let text = diff("1..3", "2..4", "text")
        .expect(1, &["removed FIREBALL level 1", "added FIREBALL level 4"]);
    assert!(!text.contains("FIREBALL level 2"), "{text}");
    diff("'1..3'", "[3, 2, 1]", "text").expect(1, &["new order"]);
    diff("2d20kh1", "3d20kh1", "text").expect(1, &["FUMBLE: holds 0.25% → 0.0125%"]);
    diff("2d20kh1=1", "d20", "markdown").expect(1, &["| mean |"]);
    game.run(&["show", "fumble"]).expect(0, &["2d20kh1=1: 0.25%"]);
    game.run(&["show", "fumble", "--format", "svg"]).expect(0, &["holds 0.25%"]);
    game.run(&["roll", "fumble"]).expect(0, &["0.25% expected"]);
    game.run(&["gen"]).expect(0, &[]);
    assert!(game.read("tables.md").contains("| `2d20kh1=1` | 0.25% |"));
}
