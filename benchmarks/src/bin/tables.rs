//! The solver and the engine beside their peers, each from text to finished odds.

use std::hint::black_box;
use std::process::Command;

use prd_tables_benchmarks::{Goal, race, race_heading, seconds};
use prd_tables_build::{DiceTable, prd_constant};

fn ours(roll: &str) -> DiceTable {
    black_box(roll).parse().unwrap()
}

fn xdy(roll: &str) -> xdy::Distribution {
    let evaluator = xdy::Evaluator::new(xdy::compile(black_box(roll)).unwrap());
    evaluator
        .plan_distribution([])
        .unwrap()
        .build(xdy::Budget::UNLIMITED, &xdy::Unobserved)
        .unwrap()
}

/// The seconds that Python reports for a job, once its answer is known to be ours.
fn python(job: &str, answer: f64) -> f64 {
    let python = std::env::var("PYTHON").expect("benchmarks/run sets PYTHON");
    let output = Command::new(python).args(["peers.py", job]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    let numbers: Vec<f64> = text.split_whitespace().map(|number| number.parse().unwrap()).collect();
    assert!((numbers[1] - answer).abs() < 1e-12, "{job}: {text}");
    numbers[0]
}

fn main() {
    race_heading();
    let constants =
        || (0..=100).map(|percent| prd_constant(black_box(percent * 10_000))).sum::<f64>();
    race(
        "The 101 constants",
        "the plain recipe in CPython",
        Goal::Faster(500.0),
        || seconds(constants),
        || python("constants", constants()),
    );
    for (roll, theirs, goal) in [
        ("1000d6", "1000D6", 20.0),
        ("100d20k50", "100D20 drop lowest 50", 20.0),
        ("4d6k3", "4D6 drop lowest", 1.0),
        ("100d6", "100D6", 1.0),
        ("20d20k10", "20D20 drop lowest 10", 1.0),
    ] {
        race(
            &format!("`{roll}`"),
            "xdy 0.14",
            Goal::Faster(goal),
            || seconds(|| ours(roll)),
            || seconds(|| xdy(theirs)),
        );
    }
    for roll in ["x20+x10", "10d10!!k5"] {
        race(
            &format!("`{roll}`"),
            "icepool 2.1",
            Goal::Faster(30.0),
            || seconds(|| ours(roll)),
            || python(roll, ours(roll).mean()),
        );
    }
}
