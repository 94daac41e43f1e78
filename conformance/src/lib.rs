//! Runs over the whole runtime. `.ci/cross` compares their digests on each target with `digests.txt`.
//!
//! A run never changes once it is released. New rolls get a run of their own.

#![cfg_attr(target_os = "none", no_std)]

mod crits_and_dice;
mod drop_lists;
mod hash;
#[cfg(target_os = "none")]
pub mod linux;
mod pity_and_loot;
pub mod player_lists;
mod quota;
pub mod tables;

use core::hint::black_box;

use hash::Hash;
use prd_tables::Seed;

const RUNS: [fn(&mut Hash, Seed); 5] =
    [crits_and_dice::run, quota::run, pity_and_loot::run, drop_lists::run, player_lists::run];

#[unsafe(no_mangle)]
pub extern "C" fn conformance_runs() -> usize {
    RUNS.len()
}

/// Inputs pass through `black_box`, so that the target computes this and not the compiler.
#[unsafe(no_mangle)]
pub extern "C" fn conformance_digest(run: usize) -> u64 {
    let mut hash = Hash(0xcbf2_9ce4_8422_2325);
    RUNS[run](&mut hash, Seed::new(black_box(0x0123_4567_89ab_cdef)));
    hash.0
}
