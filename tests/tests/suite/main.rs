//! The tests that span crates, as one program so that they link once.

/// The tables that `gen` made of the reference config for pity and loot, and a few more.
mod v2 {
    include!("../../fixtures/v2/tables.rs");
}

/// A config with a catalog and rolls by level.
mod v3 {
    include!("../../fixtures/v3/tables.rs");
}

/// Drop lists, and names that are any text.
mod v5 {
    include!("../../fixtures/v5/tables.rs");
}

/// Each roll, with its table from the macro.
macro_rules! solved {
    ($($roll:literal),* $(,)?) => { [$(($roll, prd_tables::dice!($roll))),*] };
}

mod advice;
mod as_written;
mod brute_force;
mod catalog;
mod chain;
mod changing_chance;
mod config;
mod crits;
mod dice_reference;
mod dice_systems;
mod doubts;
mod drops;
mod fixtures;
mod fractions;
mod imports;
mod large_pools;
mod levels;
mod limits;
mod lints;
mod loot;
mod mechanics;
mod notation;
mod pity;
mod plain_chance;
mod quota;
mod random_rolls;
mod random_rules;
mod saving;
mod snapshots;
mod spending;
mod vectors;
mod waits;

use prd_tables::{Chance, Prd};
use prd_tables_build::__tool::{Analysis, Budget, Config, Table, faults, read_config};
use prd_tables_build::{DiceTable, Tables};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

fn table(roll: &str) -> DiceTable {
    roll.parse().unwrap_or_else(|error| panic!("{error}"))
}

/// The table of a roll that may have a doubt.
fn as_written(roll: &str) -> DiceTable {
    Analysis::literal(roll, &mut Budget::full()).unwrap_or_else(|fault| panic!("{fault}")).table
}

fn refusal(roll: &str) -> String {
    match roll.parse::<DiceTable>() {
        Ok(_) => panic!("`{roll}` was accepted"),
        Err(error) => error.to_string(),
    }
}

fn config(text: &str) -> Config {
    read_config(text, "tables.toml").unwrap_or_else(|error| panic!("{error}"))
}

/// A random config, with any doubts let through.
fn literally(text: &str) -> String {
    let error = read_config(text, "").err().filter(|error| !error.doubted().is_empty());
    error.map_or(text.to_owned(), |error| format!("as_written = {:?}\n{text}", error.doubted()))
}

/// The doubts for which a config is refused, each with its place. Pasting the refusal's last line
/// must let just those through.
#[track_caller]
fn doubts(text: &str) -> Vec<String> {
    let Err(error) = read_config(text, "tables.toml") else { return Vec::new() };
    let message = error.to_string();
    let through = config(&format!("{}\n{text}", message.lines().last().unwrap())).doubts;
    let refused: Vec<_> = faults(&error).iter().map(|fault| fault.in_file("tables.toml")).collect();
    assert_eq!(through.len(), refused.len(), "{message}");
    refused
}

/// Checks that each line draws one fault with all of its pieces, or none if it has no pieces.
#[track_caller]
fn assert_faults(lines: &[(&str, &[&str])]) {
    let text = lines.iter().map(|line| line.0).collect::<Vec<_>>().join("\n");
    let message = Tables::from_toml(&text).map(drop).unwrap_err().to_string();
    for (number, (_, pieces)) in (1..).zip(lines) {
        let place = format!("tables.toml:{number}:");
        let found: Vec<&str> =
            message.split("\n\n").filter(|fault| fault.starts_with(&place)).collect();
        assert_eq!(found.len(), usize::from(!pieces.is_empty()), "line {number}: {message}");
        for piece in *pieces {
            assert!(
                found[0].contains(piece) && found[0].contains("help: "),
                "no {piece} in: {}",
                found[0]
            );
        }
    }
}

fn find<'c>(config: &'c Config, name: &str) -> &'c Table {
    let (entry, indexes) = config.find(name).unwrap();
    &entry.tables[indexes.start]
}

fn counter(chance: Chance, misses: u32) -> Option<Prd> {
    Prd::from_bytes((u64::from(chance.ppm()) | u64::from(misses) << 32).to_le_bytes())
}

fn fnv(bytes: impl IntoIterator<Item = u8>) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, step)
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

#[track_caller]
fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

#[test]
fn bad_macro_input_is_a_compile_error_at_the_users_token() {
    trybuild::TestCases::new().compile_fail("ui/*.rs");
}
