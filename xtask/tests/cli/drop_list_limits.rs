//! Lists share their tables, so a small config can expand past what the tool will print.

use crate::Folder;

/// An array of `lists` lists, which each roll one table of so many outcomes. Names are padded.
fn config(lists: usize, outcomes: usize, width: usize) -> String {
    let outcomes: String = (0..outcomes).map(|index| format!("o{index:0width$} = 1\n")).collect();
    let lists = "[{ item = '@all' }],".repeat(lists);
    let name = "l".repeat(width);
    format!("output.report = 't.md'\n[drops.item]\n{name} = [{lists}]\n[loot.item.all]\n{outcomes}")
}

#[test]
fn side_by_side() {
    let game = Folder::with(&[("tables.toml", &config(201, 1000, 1))]);
    game.run(&["show", "l"]).expect(2, &["over 200,000 outcomes between them"]);
}

#[test]
fn knock_on_changes() {
    let old = config(1001, 1000, 1);
    let game = Folder::with(&[("old.toml", &old), ("new.toml", &old.replace("o0 = 1", "o0 = 2"))]);
    game.run(&["diff", "old.toml", "new.toml", "--all"]).expect(2, &["over 1,000,000 knock-on"]);
}

#[test]
fn the_report() {
    let game = Folder::with(&[("tables.toml", &config(6000, 64, 127))]);
    game.run(&["gen"]).expect(2, &["past the limit of 100 MiB"]);
    assert!(!game.path("t.md").exists());
}

#[test]
fn the_report_of_many_long_lists() {
    let game = Folder::with(&[("tables.toml", &config(7600, 10_000, 1))]);
    game.run(&["gen"]).expect(2, &["tables.toml:1:", "past the limit of 75,000,000 outcomes"]);
}
