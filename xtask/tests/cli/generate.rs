use std::fs;

use crate::{Folder, command, finish, run};

pub const CONFIG: &str = "[output]\nrust = 'src/tables.rs'\nreport = 'tables.md'\njson = 'tables.json'\n\
                      [prd]\ncrit = '25%'\n[dice]\nattack = 'x20+x10'\nluck = ['d2=1 || d2=1']\n";
pub const OUTPUTS: [&str; 3] = ["src/tables.rs", "tables.md", "tables.json"];

pub fn generated() -> Folder {
    let game = Folder::with(&[("tables.toml", CONFIG)]);
    game.run(&["gen"]).expect(0, &OUTPUTS);
    game
}

#[test]
fn this_repositorys_tables_are_up_to_date() {
    run(&["gen", "--check"]).expect(0, &["prd-tables/src/tables.rs is up to date"]);
}

#[test]
fn a_changed_digit_is_stale_until_gen_restores_it() {
    let game = generated();
    for (name, digits) in OUTPUTS.into_iter().zip(["0.005,", "0.5000%", "250000"]) {
        let fresh = game.read(name);
        let edited = fresh.replacen(digits, &digits.replace('5', "6"), 1);
        game.write(name, &edited);
        game.run(&["gen", "--check"])
            .expect(1, &[&format!("{name} is stale"), "\n-", "\n+", "cargo xtask gen"]);
        assert_eq!(game.read(name), edited);
        game.run(&["gen"]).expect(0, &[&format!("wrote {name}")]);
        assert_eq!(game.read(name), fresh);
    }
}

#[test]
fn check_writes_nothing_even_when_files_are_missing() {
    let game = Folder::with(&[("tables.toml", CONFIG)]);
    game.run(&["gen", "--check"]).expect(1, &["missing"]);
    assert_eq!(fs::read_dir(game.path("")).unwrap().count(), 1);
}

#[test]
fn an_up_to_date_file_is_not_touched_even_with_crlf() {
    let game = generated();
    game.write("tables.md", &game.read("tables.md").replace('\n', "\r\n"));
    let times = || OUTPUTS.map(|name| fs::metadata(game.path(name)).unwrap().modified().unwrap());
    let before = times();
    game.run(&["gen", "--check"]).expect(0, &[]);
    assert!(!game.run(&["gen"]).expect(0, &[]).contains("wrote"));
    assert_eq!(times(), before);
}

#[test]
fn a_failed_gen_leaves_every_old_file_whole() {
    let game = generated();
    game.write("notes.json", "{}");
    let (before, changed) = (OUTPUTS.map(|name| game.read(name)), CONFIG.replace("25%", "30%"));
    for (config, cause) in [
        (changed.replace("x20+x10", "x20+"), "tables.toml:8:"),
        (changed.replace("tables.json", "notes.json"), "refuses to overwrite"),
        (changed.replace("tables.json", "tables.toml"), "refuses to overwrite"),
        (changed.replace("tables.json", "notes.json/tables.json"), "notes.json"),
        (changed.replace("tables.json", "src"), "not a file"),
        (changed.replace("tables.json", "new").replace("tables.md", "new/a.md"), "same path"),
        (changed[changed.find("[prd]").unwrap()..].to_owned(), "[output]"),
    ] {
        game.write("tables.toml", &config);
        game.run(&["gen"]).expect(2, &[cause]);
        assert_eq!(OUTPUTS.map(|name| game.read(name)), before);
        assert_eq!([game.read("notes.json"), game.read("tables.toml")], ["{}", &config]);
        assert_eq!(fs::read_dir(game.path("src")).unwrap().count(), 1);
    }
}

#[test]
fn paths_are_relative_to_the_config_wherever_it_is_run() {
    let game = Folder::with(&[("game/tables.toml", CONFIG), ("game/src/deep/mod.rs", "")]);
    finish(command(&["gen"]).current_dir(game.path("game/src/deep"))).expect(0, &[]);
    game.run(&["gen", "--check", "--config", "game/tables.toml"])
        .expect(0, &["game/src/tables.rs"]);
    game.run(&["gen", "--config", "missing.toml"]).expect(2, &["missing.toml"]);
}

#[test]
fn paths_print_with_one_separator() {
    let game = Folder::with(&[("a/b/tables.toml", "output.rust = 'src\\t.rs'")]);
    let config = ["a", "b", "tables.toml"].join(std::path::MAIN_SEPARATOR_STR);
    game.run(&["gen", "--check", "--config", &config])
        .expect(1, &["a/b/src/t.rs is missing", "--config a/b/tables.toml`"]);
    game.write("a/b/tables.toml", "dice.a = 'd6+'");
    game.run(&["gen", "--config", &config]).expect(2, &["a/b/tables.toml:1:"]);
}

#[test]
fn utf_16_is_refused_with_its_likely_cause() {
    let game = Folder::with(&[("tables.toml", CONFIG)]);
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide: Vec<u8> = format!("\u{feff}{CONFIG}").encode_utf16().flat_map(bytes).collect();
        fs::write(game.path("old.toml"), wide).unwrap();
        for args in [["gen", "--config", "old.toml"], ["diff", "old.toml", "tables.toml"]] {
            game.run(&args).expect(2, &["old.toml is UTF-16", "PowerShell's `>`", "UTF-8"]);
        }
    }
    fs::write(game.path("old.toml"), b"# \xe9p\xe9e").unwrap();
    let error = game.run(&["gen", "--config", "old.toml"]).expect(2, &["saved as UTF-8"]);
    assert!(!error.contains("UTF-16"), "{error}");
}

#[test]
fn the_report_labels_each_row_and_folds_the_tail() {
    let report = generated().read("tables.md");
    for line in [
        "| `CRIT` | 25% | 8.4744% | 11 |",
        "| `ATTACK` | `x20+x10` | 17.1637 |",
        "| `ATTACK` | 2 | 0.5000% | 100% |",
        "| `ATTACK` | ≥",
        "| `LUCK[0]` | `d2=1 \\|\\| d2=1` | 75% |",
    ] {
        assert!(report.contains(line), "no `{line}` in:\n{report}");
    }
    assert!(report.lines().count() < 150);
}

#[test]
fn each_releases_outputs_are_still_ours_and_are_still_written() {
    ["v1", "v2", "v3"].into_iter().for_each(check_fixture);
}

fn check_fixture(version: &str) {
    let fixture = |name| fs::read_to_string(format!("../tests/fixtures/{version}/{name}")).unwrap();
    let [config, rust, json] = ["tables.toml", "tables.rs", "tables.json"].map(fixture);
    let game = Folder::with(&[
        ("tables.toml", &config),
        ("tables.rs", &format!("{rust}\n")),
        ("tables.json", &format!("{json}\n")),
    ]);
    game.run(&["gen"]).expect(0, &["wrote tables.rs", "wrote tables.json"]);
    assert!([game.read("tables.rs"), game.read("tables.json")] == [rust, json], "{version}");
}
