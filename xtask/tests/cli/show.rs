use prd_tables::{Chance, Quota, Seed};
use serde_json::{Value, json};

use crate::{Folder, assert_close, run};

fn show(subject: &str) -> Value {
    run(&["show", subject, "--format", "json"]).json()
}

#[test]
fn a_rolls_statistics_are_right() {
    let stat = show("4d6k3");
    assert_close(&stat["sd"], 2.846844445311498, 1e-12);
    assert_close(&stat["skew"], -0.28350765297728664, 1e-12);
    assert_close(&stat["kurtosis"], -0.34326388722501333, 1e-12);
    assert_eq!(
        json!([stat["median"], stat["mode"], stat["fivenum"]]),
        json!([12, 13, [3, 10, 12, 14, 18]])
    );
    let constant = show("-5");
    assert_eq!(
        json!([constant["mean"], constant["skew"], constant["kurtosis"]]),
        json!([-5.0, null, null])
    );
}

#[test]
fn cumulative_chances_stay_accurate_far_out() {
    assert_close(&show("100d6")["at_most"][0], 6_f64.powi(-100), 1e-90);
    assert_close(&show("x6")["at_least"][150], 6_f64.powi(-25), 1e-32);
}

#[test]
fn the_text_has_the_chart_the_fractions_and_the_tail() {
    run(&["show", "4d6k3", "--exact"])
        .expect(0, &["12  12.8858%", "167/1296", "█", "nothing lies beyond"]);
    run(&["show", "--exact", "p(x20+x10>=20)"]).expect(0, &["44/125"]);
    // The table ends at 152, which is passed once in 1.5 × 6^25.
    run(&["show", "x6"]).expect(0, &["≥48", "1 in 42.645 quintillion"]);
    run(&["show", "-d6", "--format", "csv"]).expect(0, &["\n-6,0.16666666666666666,"]);
}

#[test]
fn a_refusal_exits_2() {
    run(&["show", "6d10>=8"]).expect(2, &["6d10cs>=8", "^^^^^^^"]);
    run(&["show", "17.5"]).expect(2, &["17.5%"]);
    run(&["show", "101%"]).expect(2, &["above 100%"]);
    for roll in ["x6-x6", "10d10!!k5", "5000d6"] {
        let message = run(&["show", roll, "--exact"]).expect(2, &["help: leave out `--exact`"]);
        assert!(!message.contains("fewer dice"), "{message}");
    }
}

#[test]
fn the_shape_of_a_roll_that_hardly_varies_is_finite() {
    // An event of chance p has skew p^-½, and excess kurtosis 1/p.
    assert_close(&show("1060d2+0=1060")["skew"], 2_f64.powi(530), 2_f64.powi(480));
    assert_close(&show("1060d2+0>1060")["skew"], -2_f64.powi(530), 2_f64.powi(480));
    run(&["show", "1060d2+0=1060"]).expect(0, &["skew 3.5148e159, excess kurtosis over 1e308"]);
}

#[test]
fn a_chance_shows_its_constant_and_its_waits() {
    let quarter = show("25 %");
    assert_close(&quarter["constant"], 0.08474409185231704, 1e-17);
    assert_close(&quarter["wait"]["mean"], 4.0, 1e-12);
    assert_close(&quarter["plain_wait"]["sd"], 12_f64.sqrt(), 1e-12);
    assert_eq!(json!([quarter["guaranteed_by"], quarter["plain_wait"]["p99"]]), json!([12, 17]));
    assert_eq!(show("100%")["step"], "9223372036854775808");
    assert_eq!(show("0%")["guaranteed_by"], Value::Null);
    run(&["show", "100%", "--exact"]).expect(0, &["Guaranteed by attempt 1:"]);
}

#[test]
fn a_chances_rows_are_few_and_cover_every_wait() {
    for chance in ["0.0001%", "0.6%", "1%", "8%", "8.1%", "8.2%", "50%"] {
        let shown = show(chance);
        let rows = shown["attempts"].as_array().unwrap();
        assert!(rows.len() <= 10_000);
        assert_eq!(rows[rows.len() - 1]["attempt"], shown["guaranteed_by"]);
        assert!(
            rows.iter().all(|row| row["wait_from"].as_u64() <= row["attempt"].as_u64()),
            "{chance}"
        );
        assert_close(
            &rows.iter().map(|row| row["wait_share"].as_f64().unwrap()).sum::<f64>().into(),
            1.0,
            1e-9,
        );
    }
}

#[test]
fn an_svg_is_well_formed_and_keeps_the_roll_as_text() {
    for subject in ["d6<3 && d8>2", "x20+x10", "1000d6", "7", "10%", "0%", "100%", "0.01%"] {
        let svg = run(&["show", subject, "--format", "svg"]).expect(0, &[]);
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert!(
            document
                .descendants()
                .any(|node| node.text().is_some_and(|text| text.ends_with(subject)))
        );
        assert!(!svg.contains("NaN") && !svg.contains("inf") && svg.len() < 40_000, "{subject}");
    }
}

#[test]
fn a_quotas_waits_are_those_that_it_rolls() {
    // At 25% each success is anywhere in its own four attempts, so a wait is 4 + d4 − d4.
    let quarter = show("25%");
    for (row, sixteenths) in [1.0, 2.0, 3.0, 4.0, 3.0, 2.0, 1.0, 0.0].into_iter().enumerate() {
        assert_close(&quarter["attempts"][row]["quota_wait_share"], sixteenths / 16.0, 1e-12);
    }
    for ppm in [90_000, 175_000, 337_700, 510_000, 700_000, 1_000_000] {
        let (chance, mut quota) = (Chance::from_ppm(ppm), Quota::new());
        let rolls: Vec<bool> = (0..1_000_000)
            .map(|tick| quota.roll(chance, Seed::new(1).bits([0, 0, tick, 0])))
            .collect();
        let waits: Vec<usize> = rolls.split_inclusive(|&hit| hit).map(<[_]>::len).collect();
        let shown = show(&chance.to_string());
        assert_close(&shown["quota_wait"]["mean"], 1e6 / f64::from(ppm), 1e-9);
        assert_eq!(shown["quota_wait"]["longest"], *waits.iter().max().unwrap(), "{chance}");
        for row in shown["attempts"].as_array().unwrap() {
            let count = waits.iter().filter(|&&wait| row["attempt"] == wait).count();
            assert_close(&row["quota_wait_share"], count as f64 / waits.len() as f64, 0.003);
        }
    }
    assert_eq!(show("0.0001%")["quota_wait"]["longest"], 1_999_999);
    run(&["show", "10%", "--format", "svg"]).expect(0, &[">PRD<", ">quota<", ">plain<"]);
    run(&["show", "25%"]).expect(0, &["This is a PRD"]);
}

#[test]
fn a_doubtful_roll_is_refused() {
    let game = Folder::with(&[("tables.toml", "output.json = 'a'\ndice.a = 'd66'")]);
    for args in [
        &["show", "d66", "--format", "json"][..],
        &["roll", "d66"],
        &["wait", "1/512", "d66", "--count", "9"],
        &["gen"],
        &["diff", "tables.toml", "tables.toml"],
    ] {
        let run = game.run(args);
        assert!(run.status != 0 && run.err.contains("`d6*10+d6`"), "{args:?}: {}", run.err);
    }
}
