//! Whether typed text is a chance, a roll or a name.

use serde_json::json;

use crate::{Folder, assert_close, run};

#[test]
fn a_roll_that_is_also_a_name_is_refused_with_both_spellings() {
    let config = "[dice]\nd6 = '1d6'\nd8 = '2d4'\nd66 = 'd6*10+d6'\n[waits]\nx10.from = '50%'\n";
    let game = Folder::with(&[("tables.toml", config)]);
    for args in [&["show", "d8"][..], &["roll", "d8"], &["wait", "d8", "--count", "9"]] {
        game.run(args).expect(2, &["\"(d8)\" for the roll", "\"@d8\""]);
    }
    game.run(&["show", "x10"]).expect(2, &["\"@x10\""]);
    for (typed, mean) in
        [("(d8)", 4.5), ("@d8", 5.0), ("d6", 3.5), ("d66", 38.5), ("-d8", -4.5), ("@x10", 2.0)]
    {
        let run = game.run(&["show", typed, "--format", "json"]);
        assert_eq!(run.err, "", "{typed}");
        assert_close(&run.json()["mean"], mean, 1e-9);
    }
}

#[test]
fn only_a_names_own_spellings_find_it() {
    let config = "chance.hit = '65%'\ndice.d6 = 'd6'\ndice.\"King's (H)\" = '2d8'";
    let game = Folder::with(&[("tables.toml", config)]);
    let exploding = game.run(&["wait", "hit", "d6!", "--count", "100", "--format", "json"]);
    assert_close(&exploding.json()["mean"], 37.680, 1e-3);
    for typed in ["King's (H)", "king's(h)", "KINGS_H", "kings-h", "@kingsH"] {
        assert_close(&game.run(&["show", typed, "--format", "json"]).json()["mean"], 9.0, 1e-9);
    }
    for command in ["show", "roll", "wait"] {
        game.run(&[command, "hit+"]).expect(2, &["is not how `hit` is spelled"]);
    }
}

#[test]
fn a_fraction_is_a_plain_chance_and_a_percentage_a_prd() {
    for (typed, guarantee) in [("1/200", json!(null)), ("1 in 200", json!(null)), ("50%", json!(4))]
    {
        let shown = run(&["show", typed, "--format", "json"]).json();
        assert_eq!(shown["guaranteed_by"], guarantee, "{typed}");
        assert_close(&shown["wait"]["mean"], if typed == "50%" { 2.0 } else { 200.0 }, 1e-9);
    }
}

#[test]
fn a_misspelt_flag_is_no_roll() {
    run(&["show", "d6", "--lukc", "50"]).expect(2, &["--luck"]);
}

#[test]
fn a_faulty_config_leads_only_if_a_name_was_meant() {
    let game = Folder::with(&[("tables.toml", "[dice]\nattack = 'd8+'\nhp = 'd8'\n")]);
    let first_line =
        |typed| game.run(&["show", typed]).expect(2, &[]).lines().next().unwrap().to_owned();
    for name in ["attack", "atack", "HP"] {
        game.run(&["show", name]).expect(2, &["tables.toml:2"]);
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
