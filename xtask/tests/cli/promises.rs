//! A config's waits in `gen`, the report and `diff`.

use crate::Folder;
use crate::snapshots::{pin, transcript};

/// The chance of heads in 7 tosses is 1 − 2^-7, or 99.21875%.
const CONFIG: &str = r#"output.rust = "tables.rs"
chance.coin = "50%"
pity.boss = { base = "25%", hard = 4 }
loot.gems = { ruby = 1, opal = 3 }
[waits]
heads = { from = "coin", within = 7, promise = "99%" }
head = { from = "boss", within = 4, promise = "100%" }
both = { from = "gems", get = ["ruby", "opal"] }
rare = { from = "1/512", within = 1000 }
"#;

fn game(edits: &[(&str, &str)]) -> Folder {
    let edit = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    };
    let edited = edits.iter().fold(CONFIG.to_owned(), edit);
    Folder::with(&[("old.toml", CONFIG), ("tables.toml", &edited)])
}

fn diff(edits: &[(&str, &str)]) -> crate::Run {
    game(edits).run(&["diff", "old.toml", "tables.toml", "--exit-code"])
}

#[test]
fn a_broken_promise_fails_but_the_files_are_written() {
    let kept = game(&[("99%", "99.21875%")]);
    kept.run(&["gen"]).expect(0, &[]);
    kept.run(&["gen", "--check"]).expect(0, &[]);

    // 1 − 2^-5 is 96.875%.
    let broken = game(&[("within = 7", "within = 5")]);
    let said = "tables.toml:6: HEADS: The promise of 99% by attempt 5 is broken. The chance is \
                96.8750%, which is 2.125 percentage points short. It would hold by attempt 7.\n";
    broken.run(&["gen"]).expect(1, &["wrote tables.rs", said]);
    broken.run(&["gen", "--check"]).expect(1, &["tables.rs is up to date", said]);
}

#[test]
fn only_a_guarantee_keeps_a_promise_of_100_percent() {
    let game = game(&[("7, promise = \"99%", "900, promise = \"100%"), ("hard = 4", "hard = 5")]);
    let said = [">99.9999%", "No number of attempts makes it certain", "would hold by attempt 5"];
    game.run(&["gen"]).expect(1, &said);
}

#[test]
fn a_wait_with_no_answer_stops_gen() {
    let game = game(&[("50%", "0%"), ("\"1/512\"", "\"1/1000000000\", count = 1000000")]);
    for args in [&["gen"][..], &["gen", "--check"]] {
        let said = ["tables.toml:6: this wait can never end", "tables.toml:9: this wait is past"];
        game.run(args).expect(2, &said);
    }
    assert!(!game.path("tables.rs").exists());
}

#[test]
fn the_report() {
    let game = game(&[("rust = \"tables.rs", "report = \"tables.md"), ("99%", "99.9%")]);
    game.run(&["gen"]).expect(1, &[]);
    let report = game.read("tables.md");
    pin("waits_report", report.split("\n## ").nth(1).unwrap());
}

#[test]
fn a_diff() {
    let edits =
        [("50%", "40%"), ("hard = 4", "hard = 3"), ("rare =", "rarer ="), ("ruby = 1", "ruby = 0")];
    let commands = [
        "diff old.toml tables.toml",
        "diff old.toml tables.toml --format markdown",
        "diff tables.toml old.toml",
    ];
    pin("waits_diff", &transcript(&game(&edits), commands.map(String::from)));
}

#[test]
fn an_edit_to_a_wait_alone_is_a_change_and_a_respelling_is_not() {
    for (edit, said) in [
        (("99%", "98%"), "promise 99% by attempt 7 → 98% by attempt 7"),
        (("99%", "99.5%"), "is broken"),
        ((", promise = \"99%\"", ""), "promise 99% by attempt 7 → none"),
        (("within = 1000", "within = 512"), "by attempt 1,000 → 63.248% by attempt 512"),
        (("[\"ruby\", \"opal\"]", "\"ruby\""), "for ruby and opal from GEMS → ruby from GEMS"),
        (("rare =", "# rare ="), "removed wait RARE"),
    ] {
        diff(&[edit]).expect(1, &[said]);
    }
    let respelled = [("1/512", "1 in 512"), ("\"ruby\", \"opal\"", "\"@gems\""), ("99%", "99/100")];
    diff(&respelled).expect(0, &["No odds change."]);
}
