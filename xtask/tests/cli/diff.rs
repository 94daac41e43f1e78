use crate::{Folder, Run};

fn diff(old: &str, new: &str, flags: &[&str]) -> Run {
    Folder::with(&[("old.toml", old), ("new.toml", new)])
        .run(&[&["diff", "old.toml", "new.toml"], flags].concat())
}

const OLD: &str = "[prd]\ncrit = '25%'\n[dice]\nattack = 'x20+x10'\ngone = 'd4'\nsame = 'd6'";
const NEW: &str =
    "[prd]\ncrit = '50%'\n[dice]\nattack = 'x20+x8'\nluck = ['d2=1||d2=1']\nsame = 'd6'";

#[test]
fn a_faulty_config_is_bad_input() {
    diff(OLD, "[dice]\nattack = 'x20+'", &["--exit-code"]).expect(2, &["new.toml:2:"]);
}

#[test]
fn its_markdown_keeps_rolls_as_text() {
    diff(OLD, NEW, &["--format", "markdown"])
        .expect(0, &["| `ATTACK` | changed | 17.16 → 16.20 |", "| `d2=1\\|\\|d2=1` |"]);
}

#[test]
fn a_respelling_is_no_change() {
    let respelt =
        "[dice]\nSAME = '1D6'\nGONE = '5-d4'\nATTACK = 'earthdawn1(17)'\n[prd]\nCRIT = '25,00 %'";
    diff(OLD, respelt, &["--exit-code"]).expect(0, &["No odds change"]);
}

#[test]
fn a_small_change_is_not_rounded_away() {
    diff("dice.a = 'x20'", "dice.a = 'min(x20,59)'", &[]).expect(0, &["11.053 → 11.051"]);
    diff("dice.a = '2d6'", "dice.a = 'd4+d8'", &["--exit-code"]).expect(1, &["sd 2.42 → 2.55"]);
}

#[test]
fn every_change_shows_a_figure_that_differs() {
    // An x6 reaches 100 with 16 sixes and a 4, and passes it with a 5 or a 6.
    diff("dice.a = 'x6'", "dice.a = 'min(x6,100)'", &[])
        .expect(0, &["1 to 152 → 1 to 100", "at 100: 1 in 16.927 trillion → 1 in 5.6422 trillion"]);
    // Both have mean 2, and their chances differ by under 2^-40.
    diff("dice.a = 'd3'", "dice.a = '2+d[-1,0,1]*((40d2)>40)'", &[])
        .expect(0, &["at 2: 33.3333333333% → 33.3333333334%"]);
}

#[test]
fn indexes_that_move_are_named_whatever_else_changes() {
    let levels = |roll: &str, levels: &str| format!("dice.a = {{ roll = '{roll}', n = {levels} }}");
    let old = levels("d6+@n", "'1..3'");
    diff(&old, &levels("d6+@n", "'0..3'"), &[]).expect(0, &["n 3 moves from index 2 to 3"]);
    diff(&old, &levels("d6+@n", "'2..3'"), &[]).expect(0, &["n 2 moves from index 1 to 0"]);
    diff(&old, &levels("d8+@n", "[3, 2, 1]"), &[]).expect(0, &["new order", "mean 4.50 → 5.50"]);
    assert!(!diff(&old, &levels("d6+@n", "'1..4'"), &[]).expect(0, &[]).contains("index"));

    let old = "loot.chest = { gold = 1, sword = 1 }";
    let edit = |rows: &str| diff(old, &format!("loot.chest = {{ {rows} }}"), &[]);
    edit("gold = 1, axe = 1, sword = 1").expect(0, &["Rust or C", "Sword moves from index 1 to 2"]);
    edit("sword = 2, gold = 1").expect(0, &["outcomes are in a new order", "row sword 1 → 2"]);
    assert!(!edit("gold = 1, sword = 1, axe = 1").expect(0, &[]).contains("index"));
}

#[test]
fn one_edit_to_a_shared_table_fits_a_screen_and_comes_first() {
    let gems: String = (0..30).map(|gem| format!("gem{gem} = 1, ")).collect();
    let users = (1..=400).map(|n| format!("a{n} = {{ gold = {n}, '@shared' = 1 }}\n"));
    let old = format!("[loot.item]\nshared = {{ {gems}ruby = 2 }}\n{}", users.collect::<String>());
    let new = old.replace("ruby = 2", "ruby = 10");
    // Ruby goes from 2 in 32 to 10 in 40, and A1 rolls the shared table half of the time.
    let largest = "A1: ruby 3.1250% → 12.5000% (×4, 1 in 32 → 1 in 8), and in 399 other tables";
    let text = diff(&old, &new, &[]).expect(0, &[largest, "12,390 more changes"]);
    assert!(text.starts_with("changed SHARED: row ruby 2 → 10\n"), "{text}");
    for text in [text, diff(&old, &new, &["--format", "markdown"]).expect(0, &[])] {
        assert!(text.lines().count() < 35 && text.lines().all(|line| line.len() < 140), "{text}");
    }
    let whole = diff(&old, &new, &["--all"]).expect(0, &[]);
    assert_eq!(whole.matches(" → 1 in ").count(), 31 * 401);
}

#[test]
fn a_long_roll_is_cut_to_where_it_differs() {
    let roll = |last: u32| format!("dice.a = '{}d{last}'", "1+".repeat(100));
    let text = diff(&roll(6), &roll(8), &[]).expect(0, &["1+d6 → …", "1+d8\n"]);
    assert!(text.lines().all(|line| line.len() < 140), "{text}");
    diff(&roll(6), &roll(8), &["--all"]).expect(0, &[&"1+".repeat(100)]);
}

#[test]
fn a_ramp_respelled_as_a_list_differs_only_by_rounding() {
    let ramp = "pity.a = { base = '10%', step = '10%', hard = 9 }";
    let list =
        "pity.a = { attempts = ['10%', '20%', '30%', '40%', '50%', '60%', '70%', '80%', '100%'] }";
    let text = diff(ramp, list, &["--exit-code"]).expect(1, &["rounding only"]);
    assert!(!text.contains("overall") && !text.contains("mean wait"), "{text}");
    diff(ramp, &list.replace("80%", "85%"), &[]).expect(0, &["attempt 8: 80.0000% → 85.0000%"]);
}
