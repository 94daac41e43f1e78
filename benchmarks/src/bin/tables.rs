//! The solver and the engine beside their peers, each from text to finished odds.

use std::hint::black_box;

use prd_tables_benchmarks::{Goal, python, race, race_heading, seconds};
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

/// Each with its job in `peers.py`.
const MECHANICS: [(&str, &str, &str); 5] = [
    (
        "A 5e attack with advantage",
        "attack",
        "let @n=2d20kh1; if(@n=20, 2d8+3, @n>1 and @n+5>=15, d8+3, 0)",
    ),
    (
        "Shadowrun, 30 dice",
        "shadowrun",
        "let @p=30#d6; let @hits=@p cs>=5; if((@p cs=1)<=15, @hits, @hits>0, -1, -2)",
    ),
    ("Vampire, 20 dice", "vampire", "let @p=20#d10; (@p cs>=6) + 2*((@p cs=10)/2)"),
    ("Risk", "risk", "let @a=3#d6; let @b=2#d6; (max(@a)>max(@b)) + ((@a dl1dh1)>min(@b))"),
    ("Cortex, 8 dice", "cortex", "[d4, 2#d6, 2#d8, 2#d10, d12]kh3"),
];

fn main() {
    race_heading();
    let constants =
        || (0..=100).map(|percent| prd_constant(black_box(percent * 10_000))).sum::<f64>();
    race(
        "The 101 constants",
        "the plain recipe in CPython",
        Goal::Faster(500.0),
        || seconds(constants),
        || python("peers.py", "constants", constants()),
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
            || python("peers.py", roll, ours(roll).mean()),
        );
    }
    for (work, job, roll) in MECHANICS {
        race(
            work,
            "icepool 2.1",
            Goal::Faster(10.0),
            || seconds(|| ours(roll)),
            || python("peers.py", job, ours(roll).mean()),
        );
    }
}
