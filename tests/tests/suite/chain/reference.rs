use prd_tables_build::__tool::Circumstances;
use serde_json::{Value, json};

use super::{PLAYERS, assert_near, solve};
use crate::waits::answer;

fn lines(kind: &str) -> Vec<Value> {
    let lines = include_str!("../../../data/players.jsonl").lines();
    let lines = lines.map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines.filter(|line| line.get(kind).is_some()).collect()
}

#[test]
fn every_reference_list_matches() {
    let (config, lines) = (crate::config(PLAYERS), lines("list"));
    assert_eq!(lines.len(), 19);
    for line in lines {
        let typed = line["list"].as_str().unwrap();
        let (list, level) = typed.trim_end_matches(']').split_once('[').unwrap_or((typed, "0"));
        let counter = |(name, value): (&String, &Value)| {
            let (table, item) = name.split_at(name.find('/').unwrap_or(name.len()));
            (table.to_uppercase() + item, value.as_u64().unwrap() as u32)
        };
        let circumstances = Circumstances {
            luck: line["luck"].as_i64().unwrap() as i32,
            level: level.parse().unwrap(),
            memory: line["memory"].as_object().unwrap().iter().map(counter).collect(),
        };
        let (mut found, expected) =
            (solve(&config, list, &circumstances).1, line["outcomes"].as_object().unwrap());
        // The reference leaves out what comes only after a break, and not in the long run.
        assert_eq!(
            found.remove("Stay").map(|(next, _)| next.chance),
            (list == "enhance").then_some(0.0)
        );
        assert!(found.keys().eq(expected.keys()), "{typed}: {:?}", found.keys());
        for ((name, (next, overall)), expected) in found.iter().zip(expected.values()) {
            println!("{typed}: {name}");
            assert_near(next.chance, expected["chance"].as_f64().unwrap());
            assert_near(next.mean, expected["mean"].as_f64().unwrap());
            assert_eq!(overall.is_some(), expected.get("overall_mean").is_some());
            if let Some(overall) = overall {
                assert_near(overall.mean, expected["overall_mean"].as_f64().unwrap());
            }
        }
    }
}

#[test]
fn every_reference_wait_matches() {
    let lines = lines("wait");
    assert_eq!(lines.len(), 25);
    for line in lines {
        let (wait, expected) = (line["wait"].as_object().unwrap(), &line["answer"]);
        let keys = wait.iter().filter(|(key, _)| *key != "share");
        let keys =
            keys.map(|(key, value)| format!("{key} = {}", value.to_string().replace(':', "=")));
        let keys = keys.collect::<Vec<_>>().join(", ");
        println!("{keys}");
        let found = answer(PLAYERS, &keys);
        assert_eq!(
            json!(found.percentiles),
            json!(["median", "p90", "p95", "p99"].map(|key| &expected[key]))
        );
        assert_eq!(json!(found.longest), expected["longest"]);
        assert_near(found.mean, expected["mean"].as_f64().unwrap());
        assert_near(found.chance.unwrap(), expected["chance"].as_f64().unwrap());
        let tallied = wait.get("tally").map_or(&[][..], |names| names.as_array().unwrap());
        assert_eq!(found.tally.len(), tallied.len());
        for (&mean, name) in found.tally.iter().zip(tallied) {
            assert_near(mean, expected["tally"][name.as_str().unwrap()].as_f64().unwrap());
        }
        if wait.contains_key("share") {
            assert_eq!(json!(found.attempts_to_keep(0.75)), expected["attempts"]);
        }
    }
}
