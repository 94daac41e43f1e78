//! The odds of a list, and waits, beside the ways in which a designer would get them otherwise.

use std::hint::black_box;

use prd_tables::Catalog;
use prd_tables_benchmarks::{
    Generator, Goal, MANY, PLAYERS, TABLES, config, drop_list, python, race, race_heading, seconds,
};
use prd_tables_build::__tool::{Config, DropList, DropSolver, WaitSolver, read_config};
use rand::{Rng, SeedableRng};

fn main() {
    race_heading();
    let config = config();
    let (list, solved) =
        (Catalog::load(TABLES).unwrap().drops("middling").unwrap(), drop_list(&config, "middling"));
    let solve = || solver(&solved).solve(solved.index, 0).unwrap();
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

    wait("Seven copies through a 50/50", &config, "copies", "numpy", 1.0);
    wait("A set of 12", &config, "set", "numpy", 1.0);

    let heroes = "waits.heroes = { from = 'banner', get = 'Hero', count = 7, within = 800 }";
    let players = read_config(&format!("{heroes}\n{PLAYERS}"), "players.toml").unwrap();
    wait("Seven of a banner's featured item", &players, "heroes", "GGanalysis", 2.0);
    let banner = drop_list(&players, "banner");
    let tiers = || solver(&banner).tables(banner.index, 0).unwrap();
    let rare = tiers().overall.iter().flatten().map(|overall| overall.mean).sum();
    let (goal, theirs) = (Goal::Faster(30.0), || python("waits.py", "rates", rare));
    race("The overall rates of its two tiers", "GGanalysis", goal, || seconds(tiers), theirs);
    let items = || solver(&banner).solve(banner.index, 0).unwrap();
    race("Those of all its items", "GGanalysis, for the tiers", goal, || seconds(items), theirs);
}

fn solver(list: &DropList) -> DropSolver<'_> {
    DropSolver::new(black_box(&list.group), &Default::default())
}

/// The wait and the peer's job have the same `name`.
fn wait(work: &str, config: &Config, name: &str, peer: &str, goal: f64) {
    let question = &config.find_wait(name).unwrap().question;
    let solve = || WaitSolver::default().solve(black_box(question)).unwrap();
    let answer = solve();
    let sum = answer.mean + answer.chance.unwrap() + answer.percentiles.iter().sum::<u64>() as f64;
    race(work, peer, Goal::Faster(goal), || seconds(solve), || python("waits.py", name, sum));
}
