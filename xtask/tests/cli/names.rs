//! Whether typed text is a chance, a roll or a name.

use serde_json::json;

use crate::{Folder, assert_close, run};

#[test]
fn a_roll_that_is_also_a_name_says_so() {
    let config = "[dice]\nd6 = '1d6'\nd8 = '2d4'\nhit = 'd12'\n[loot.x10]\ngold = 1\n";
    let game = Folder::with(&[("tables.toml", config)]);
    for (args, help) in [(["show", "x10"], "\"@x10\""), (["roll", "D8"], "\"@D8\"")] {
        let run = game.run(&args);
        assert!(
            run.err.contains("both a roll and a table") && run.err.contains(help),
            "{}",
            run.err
        );
        run.expect(0, &["total"]);
    }
    game.run(&["show", "@x10"]).expect(0, &["gold"]);
    for quiet in ["d6", "d12", "-d8", "x10+1", "@x10"] {
        assert_eq!(game.run(&["show", quiet]).err, "", "{quiet}");
    }
}

#[test]
fn a_faulty_config_leads_only_if_a_name_was_meant() {
    let game = Folder::with(&[("tables.toml", "[dice]\nattack = 'd8+'\nhp = 'd8'\n")]);
    let first_line =
        |typed| game.run(&["show", typed]).expect(2, &[]).lines().next().unwrap().to_owned();
    for name in ["attack", "atack", "HP", "hp[0]"] {
        assert!(first_line(name).contains("tables.toml"), "{name}");
    }
    for roll in ["d6r1", "2d6+", "max(d6"] {
        assert!(!first_line(roll).contains("tables.toml"), "{roll}");
    }
}

#[test]
fn odds_that_no_prd_can_take_are_shown_plain() {
    for (typed, all, nearest) in [("1 in 3", 3.0, "33.3333%"), ("1 in 512", 512.0, "0.1953%")] {
        run(&["show", typed]).expect(0, &["a plain chance", &format!("can take is {nearest}.")]);
        let shown = run(&["show", typed, "--format", "json"]).json();
        assert_close(&shown["wait"]["mean"], all, 1e-9);
        assert_close(&shown["attempts"][9]["within"], 1.0 - (1.0 - 1.0 / all).powi(10), 1e-14);
        let median = (0.5_f64.ln() / (1.0 - 1.0 / all).ln()).ceil() as u64;
        assert_eq!(json!([shown["wait"]["median"], shown["guaranteed_by"]]), json!([median, null]));
        let rolled =
            run(&["roll", typed, "--seed", "1", "-n", "1000000", "--format", "json"]).json();
        assert_close(&rolled["observed_rate"], 1.0 / all, 0.1 / all);
    }
    for format in ["text", "json", "csv", "svg"] {
        for edge in ["1 in 1000000000000", "99.99999999999999999999999%"] {
            run(&["show", edge, "--format", format]).expect(0, &[]);
            run(&["show", edge, "0%", "100%", "--format", format]).expect(0, &[]);
        }
    }
    run(&["show", "1 in 1000000000001"]).expect(2, &["finer than 1 ppm"]);
}
