//! Timing and reporting. Rivals take turns, and each keeps its best time, so that a busy machine
//! slows both alike.

pub mod banner;
pub mod roller;

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use prd_tables_build::__tool::{Config, DropList, Table, read_config};
use rand::SeedableRng;
pub use rand_xoshiro::Xoshiro256PlusPlus as Generator;

/// Too many rolls for a branch predictor to learn.
pub const MANY: u32 = 1_000_000;

pub const TABLES: &str = include_str!("../tables.toml");
pub const PLAYERS: &str = include_str!("../../tests/data/players.toml");

pub fn config() -> Config {
    read_config(TABLES, "tables.toml").unwrap()
}

pub fn drop_list(config: &Config, name: &str) -> DropList {
    let Table::Drops(list) = config.find(name).unwrap().0.tables[0].clone() else {
        panic!("{name} is no list")
    };
    list
}

/// The seconds that a Python peer reports for a job, once its answer is known to be ours.
pub fn python(script: &str, job: &str, answer: f64) -> f64 {
    let python = std::env::var("PYTHON").expect("benchmarks/run says where Python is");
    let output = Command::new(python).args([script, job]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    let numbers: Vec<f64> = text.split_whitespace().map(|number| number.parse().unwrap()).collect();
    assert!((numbers[1] - answer).abs() < 1e-12 * answer.max(1.0), "{job}: {text}");
    numbers[0]
}

/// What the peer's time over ours should be.
#[derive(Clone, Copy)]
pub enum Goal {
    Faster(f64),
    AtMostTimesSlower(f64),
}

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

/// Seconds for each of `count` calls.
#[inline(never)]
pub fn each<S, T: Into<i64>>(
    count: u32,
    start: impl FnOnce() -> S,
    roll: impl Fn(&mut S, &mut Generator) -> T,
) -> f64 {
    let (state, generator) = black_box((start(), Generator::seed_from_u64(1)));
    let work = move || {
        let (mut state, mut generator) = (state, generator);
        (0..count).fold(0_i64, |sum, _| sum.wrapping_add(roll(&mut state, &mut generator).into()))
    };
    seconds(work) / f64::from(count)
}

/// The least that `measure` gives in about half a second.
pub fn best(mut measure: impl FnMut() -> f64) -> f64 {
    let (start, mut best) = (Instant::now(), measure());
    while start.elapsed().as_secs_f64() < 0.5 {
        best = best.min(measure());
    }
    best
}

pub fn race_heading() {
    println!("| Work | Peer | Ours | Theirs | Result | Goal |\n|---|---|---|---|---|---|");
}

/// Each closure measures one go, in seconds. Gives their time over ours.
pub fn race(
    work: &str,
    peer: &str,
    goal: Goal,
    mut ours: impl FnMut() -> f64,
    mut theirs: impl FnMut() -> f64,
) -> f64 {
    let (start, mut our_best, mut their_best) = (Instant::now(), f64::MAX, f64::MAX);
    while start.elapsed().as_secs_f64() < 5.0 {
        let turn = theirs();
        their_best = their_best.min(turn);
        // A slow peer's turn is matched by many of ours, up to a point.
        let mut taken = 0.0;
        while taken < turn.min(0.2) {
            let go = ours();
            our_best = our_best.min(go);
            taken += go;
        }
    }
    let ratio = their_best / our_best;
    let (goal, is_met) = match goal {
        Goal::Faster(goal) => (format!("{goal}×"), ratio >= goal),
        Goal::AtMostTimesSlower(goal) => (format!("at most {goal}×"), 1.0 / ratio <= goal),
    };
    let result = match ratio {
        ..0.95 => format!("{}× its time", rounded(1.0 / ratio)),
        1.05.. => format!("{}× faster", rounded(ratio)),
        _ => "Level".to_owned(),
    };
    let verdict = if is_met { "met" } else { "**missed**" };
    println!(
        "| {work} | {peer} | {} | {} | {result} | {goal}: {verdict} |",
        time(our_best),
        time(their_best)
    );
    ratio
}

pub fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (unit, name) = units.into_iter().find(|&(unit, _)| seconds >= unit).unwrap_or((1e-9, "ns"));
    format!("{} {name}", rounded(seconds / unit))
}

/// Two digits, which is all that a shared machine supports.
pub fn rounded(number: f64) -> String {
    let short: f64 = format!("{number:.1e}").parse().unwrap();
    format!("{short:.*}", (1.0 - short.log10().floor()).max(0.0) as usize)
}
