use prd_tables::{Seed, tables::X6};

use crate::{assert_close, run};

#[test]
fn it_rolls_what_the_runtime_rolls() {
    let tally = run(&["roll", "x6", "--seed", "5", "-n", "1000", "--format", "json"]).json();
    let rolls: Vec<i32> =
        (0..1000).map(|index| X6.roll(Seed::new(5).bits([index, 0, 0, 0]))).collect();
    for row in tally["rows"].as_array().unwrap() {
        assert_eq!(row["count"], rolls.iter().filter(|&&total| row["total"] == total).count());
    }
    assert_close(&tally["observed_mean"], f64::from(rolls.iter().sum::<i32>()) / 1000.0, 1e-12);
}

#[test]
fn the_seed_that_it_prints_repeats_the_run() {
    let first = run(&["roll", "-2d6*10"]).expect(0, &["observed", "expected"]);
    let seed = first.lines().next().unwrap().rsplit(' ').next().unwrap();
    assert_eq!(run(&["roll", "--seed", seed, "-2d6*10"]).expect(0, &[]), first);
    assert!(run(&["roll", "d6", "--format", "csv"]).err.starts_with("seed "));
    run(&["roll", "d6", "-n", "0"]).expect(2, &["COUNT"]);
}

#[test]
fn a_chances_waits_are_as_expected() {
    for (chance, rate) in [("0%", 0.0), ("2%", 0.02), ("25%", 0.25), ("100%", 1.0)] {
        let tally =
            run(&["roll", chance, "--seed", "1", "-n", "3000000", "--format", "json"]).json();
        assert_close(&tally["observed_rate"], rate, rate * 0.01);
        for row in tally["rows"].as_array().unwrap() {
            assert_close(&row["observed"], row["expected"].as_f64().unwrap(), 0.003);
        }
    }
}
