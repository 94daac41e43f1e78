use std::fs;

use serde_json::Value;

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
fn a_config_that_is_not_utf_8_is_refused() {
    let game = Folder::with(&[("tables.toml", CONFIG)]);
    let wide = format!("\u{feff}{CONFIG}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [wide, b"# \xe9p\xe9e".to_vec()] {
        fs::write(game.path("old.toml"), bytes).unwrap();
        for args in [["gen", "--config", "old.toml"], ["diff", "old.toml", "tables.toml"]] {
            game.run(&args).expect(2, &["old.toml is not UTF-8", "help: save it as UTF-8"]);
        }
        for name in ["attack", "a", "xp"] {
            game.run(&["show", name, "--config", "old.toml"]).expect(2, &["old.toml is not UTF-8"]);
        }
    }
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
fn each_releases_outputs_are_replaced_and_its_json_still_holds() {
    for version in ["v1", "v2", "v3", "v4", "v5", "v6"] {
        let (game, mut replaced) = (Folder::with(&[]), Vec::new());
        for file in fs::read_dir(format!("../tests/fixtures/{version}")).unwrap() {
            let (path, name) = file.map(|file| (file.path(), file.file_name())).unwrap();
            let name = name.to_str().unwrap();
            if name.to_lowercase().starts_with("tables.") || name == "odds.html" {
                // The extra line makes an output stale, whatever `gen` writes today.
                game.write(name, &(fs::read_to_string(path).unwrap() + "\n"));
                replaced.extend((name != "tables.toml").then(|| format!("wrote {name}")));
            }
        }
        let json = || {
            let text = fs::read_to_string(game.path("tables.json")).ok()?;
            Some(serde_json::from_str::<Value>(&text).unwrap())
        };
        let stored = json();
        game.run(&["gen"]).expect(0, &replaced.iter().map(String::as_str).collect::<Vec<_>>());
        if let Some(stored) = stored {
            assert_holds(&json().unwrap(), &stored, version);
        }
    }
}

/// The JSON may gain keys, but a reader of the stored one must find all that it did.
fn assert_holds(new: &Value, stored: &Value, place: &str) {
    match stored {
        Value::Object(fields) => {
            for (key, stored) in fields {
                assert_holds(&new[key], stored, &format!("{place}.{key}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(new.as_array().map(Vec::len), Some(items.len()), "{place}");
            for (index, stored) in items.iter().enumerate() {
                assert_holds(&new[index], stored, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(new, stored, "{place}"),
    }
}

#[test]
fn the_json_has_each_lists_bands_and_each_rows_rule() {
    let config = "output.json = 'tables.json'
        pity.half = { base = '50%', hard = 2 }
        [drops.item]
        deep = [{ item = 'Gem', level = '3+' }]
        pull = [{ item = 'Hero', weight = '@half', once = true }, { item = '@deep[7]', weight = 'rest', resets = 'half' }]
        climb = [{ item = 'Step', level = '0..4', moves = '+2' }]";
    let game = Folder::with(&[("tables.toml", config)]);
    game.run(&["gen"]).expect(0, &["tables.json"]);
    let file: Value =
        serde_json::from_str(&fs::read_to_string(game.path("tables.json")).unwrap()).unwrap();
    let at = |key: &str, index: &Value| {
        &file["drop_groups"]["Item"][key][index.as_u64().unwrap() as usize]
    };
    let sorts = ["DEEP", "PULL"]
        .map(|name| ["by_level", "remembers"].map(|key| file["drops"][name][key] == true));
    assert_eq!(sorts, [[true, false], [false, true]]);
    let [deep, pull, climb] =
        ["DEEP", "PULL", "CLIMB"].map(|name| at("lists", &file["drops"][name]["list"]));
    assert_eq!([&deep["bands"][0]["last"], &deep["bands"][1]["last"]], [2, u32::MAX]);

    let [hero, rest] = [0, 1].map(|row| at("rules", &pull["weighted"][row]["rule"]));
    assert_eq!(at("curves", &hero["curve"]), &file["pity"]["HALF"]);
    assert_eq!([&hero["rest"], &rest["rest"]], [false, true]);
    assert_eq!(at("lists", &pull["weighted"][1]["table"])["level"], 7);

    let step = at("rules", &at("lists", &climb["bands"][0]["list"])["own"][0]["rule"]);
    assert_eq!(step["up"], 2);
    let counters =
        [&hero["misses"], &hero["once"], &rest["resets"][0], &climb["counter"], &step["moves"]];
    assert_eq!(
        counters.map(|index| at("counters", index)),
        ["HALF", "PULL/Hero", "HALF", "CLIMB", "CLIMB"]
    );
}
