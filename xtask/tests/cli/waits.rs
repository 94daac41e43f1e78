//! `wait`, and `show` of a config's wait.

use serde_json::Value;

use crate::snapshots::{pin, transcript};
use crate::{Folder, assert_close};

const TABLES: &str = include_str!("../../../tests/data/drops.toml");
const WAITS: &str = r#"
[waits]
featured = { from = ["five_star", "fifty_fifty"], count = 7, within = 800, promise = "99%" }
x10 = { from = "50%" }
never = { from = "gems", get = "Pearl" }
"#;

fn game() -> Folder {
    Folder::with(&[("tables.toml", &format!("{TABLES}{WAITS}"))])
}

fn arguments(wait: &Value) -> Vec<String> {
    let mut args = vec!["wait".to_owned(), "--format=json".to_owned()];
    for (key, value) in wait.as_object().unwrap() {
        for value in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            let text = value.as_str().map_or(value.to_string(), str::to_owned);
            args.push(match &**key {
                "from" => text,
                "any" => "--any".to_owned(),
                flag => format!("--{flag}={text}"),
            });
        }
    }
    args
}

#[test]
fn it_gives_the_reference_answers() {
    let game = game();
    for line in include_str!("../../../tests/data/waits.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let args = arguments(&case["wait"]);
        let found = game.run(&args.iter().map(String::as_str).collect::<Vec<_>>()).json();
        for key in ["median", "p90", "p95", "p99", "longest"] {
            assert_eq!(found.get(key), case["answer"].get(key), "{key} of {args:?}");
        }
        for key in ["mean", "chance"] {
            let expected = case["answer"][key].as_f64().unwrap();
            assert_close(&found[key], expected, 1e-9 * expected);
        }
    }
}

#[test]
fn what_it_prints() {
    let commands = [
        "wait five_star fifty_fifty --count 7 --within 1,000",
        "wait 1/512 --within 1000",
        "wait crit hit 2d6+3 --count 100",
        "wait dragon --get Ruby --count 2 --get Opal --count 5 --luck -50",
        "wait barrow --get @pieces --any --within 1",
        "wait dragon --get DragonBones --count 3 --within 2",
        "wait fifty_fifty --within 2",
        "wait fifty_fifty --format json",
        "wait fifty_fifty --format csv",
        "wait fifty_fifty --format svg",
        "show featured",
    ];
    pin("waits", &transcript(&game(), commands.map(String::from)));
}

#[test]
fn what_it_refuses() {
    let commands = [
        "wait five_stra",
        "wait featured",
        "wait 0%",
        "wait dragon",
        "wait 1/512 --luck 50",
        "wait 1/512 --count 0",
        "wait 1/512 --count 2,5",
        "wait 1/512 --within -1",
        "wait 1/1000000000 --count 1,000,000",
        "show featurd",
        "show featured crit",
        "show featured --luck 5",
        "show featured --exact",
        "show featured --view at-least",
        "roll featured",
    ];
    pin("waits_refused", &transcript(&game(), commands.map(String::from)));
    game().run(&["show", "never"]).expect(2, &["tables.toml:", "can never end"]);
}

#[test]
fn the_curve_of_a_plain_chance_is_geometric() {
    let csv = game().run(&["wait", "1 in 512", "--format", "csv"]).expect(0, &[]);
    let mut last = 0.0;
    for row in csv.lines().skip(1) {
        let (attempt, chance) = row.split_once(',').unwrap();
        last = chance.parse().unwrap();
        assert!((1.0 - (511.0_f64 / 512.0).powf(attempt.parse().unwrap()) - last).abs() < 1e-12);
    }
    assert!(last >= 0.999);
}

#[test]
fn only_a_certainty_reads_as_one() {
    for args in [&["99.9999%", "--within", "1000"][..], &["d2", "--count", "5000", "--within", "1"]]
    {
        let text = game().run(&[&["wait"], args].concat()).expect(0, &["still without it"]);
        assert!(!text.contains("100%") && !text.contains("100.0"), "{text}");
    }
}

#[test]
fn typed_gates_need_no_sound_config() {
    let faulty = Folder::with(&[("tables.toml", "[prd]\ncrit = 'often'")]);
    for game in [&Folder::with(&[]), &faulty] {
        let run = game.run(&["wait", "25%", "d1", "--count", "1_000", "--format", "json"]);
        assert_eq!(run.err, "");
        assert_close(&run.json()["mean"], 4000.0, 1e-6);
        game.run(&["wait", "25%", "--count", "0"]).expect(2, &["`count` of 0"]);
    }
    faulty.run(&["wait", "crit"]).expect(2, &["tables.toml:2", "until the config is mended"]);
}

#[test]
fn a_question_with_two_readings_is_refused() {
    let game = game();
    for (args, piece) in [
        ("250", "\"1/250\""),
        ("five_star d512", "\"1/512\""),
        ("250 --count 3", "\"1/250\""),
        ("1/512 d66 --count 500", "d6*10+d6"),
        ("dragon --get Ruby --count 2 --get Opal", "between two `--get`s"),
    ] {
        game.run(&["wait"].into_iter().chain(args.split(' ')).collect::<Vec<_>>())
            .expect(2, &[piece]);
    }
    for args in [
        "65% 5 --count 100",
        "d512 --count 1",
        "d20>=15",
        "d3-1",
        "dragon --get Ruby --get Opal --count 2",
        "dragon --get Ruby --count 2 --get Opal --any",
    ] {
        let run = game.run(&["wait"].into_iter().chain(args.split(' ')).collect::<Vec<_>>());
        assert_eq!((run.status, &*run.err), (0, ""), "{args}");
    }
}

#[test]
fn luck_that_changes_nothing_is_warned_of() {
    let luckless = game().run(&["wait", "armour", "--get", "Helm", "--luck", "50"]);
    assert!(luckless.err.starts_with("warning: luck changes nothing"));
}

#[test]
fn an_outcomes_name_stays_text() {
    let config = "output.report = 't.md'\nloot.chest = { '<b>a|b&' = 1, c = 1 }\n\
                  waits.w = { from = 'chest', get = '<b>a|b&' }";
    let game = Folder::with(&[("tables.toml", config)]);
    let svg = game.run(&["show", "w", "--format", "svg"]).expect(0, &[]);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(svg.descendants().any(|node| node.text() == Some("W: <b>a|b& from CHEST")));
    game.run(&["gen"]).expect(0, &[]);
    assert!(game.read("t.md").contains("| `W` | `<b>a\\|b&` from `CHEST` | 2 | 1 | 4 | 5 | 7 |"));
}
