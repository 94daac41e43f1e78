//! The odds of a list, and waits, beside the ways in which a designer would get them otherwise.

use std::hint::black_box;

use prd_tables::Catalog;
use prd_tables_benchmarks::{
    Generator, Goal, MANY, TABLES, config, drop_list, python, race, race_heading, seconds,
};
use prd_tables_build::__tool::{DropSolver, WaitSolver};
use rand::{Rng, SeedableRng};

fn main() {
    race_heading();
    let (list, solved) =
        (Catalog::load(TABLES).unwrap().drops("middling").unwrap(), drop_list("middling"));
    let solve = || {
        DropSolver::new(black_box(&solved.group), &Default::default())
            .solve(solved.index, 0)
            .unwrap()
    };
    assert_eq!(solve().outcomes.len(), 60);
    // It does not even count the items apart.
    let sample = || {
        let (mut generator, mut items) = (Generator::seed_from_u64(1), 0);
        (0..MANY).for_each(|_| list.roll(generator.next_u64(), |_, count| items += count));
        items
    };
    race(
        "Every outcome's odds in a list of 60",
        "rolling it a million times",
        Goal::Faster(100.0),
        || seconds(solve),
        || seconds(sample),
    );

    let config = config();
    for (work, name) in [("Seven copies through a 50/50", "copies"), ("A set of 12", "set")] {
        let question = &config.find_wait(name).unwrap().question;
        let solve = || WaitSolver::default().solve(black_box(question)).unwrap();
        let answer = solve();
        let sum =
            answer.mean + answer.chance.unwrap() + answer.percentiles.iter().sum::<u64>() as f64;
        race(work, "numpy", Goal::Faster(1.0), || seconds(solve), || python("waits.py", name, sum));
    }
}
