//! What loading keeps. It is a program of its own, so that no other test's memory is counted.

use std::alloc::System;

use prd_tables::{Catalog, Dice};
use prd_tables_build::__tool::read_config;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const CONFIG: &str = "prd.a = '5%'\ndice.b = { roll = 'd@n', n = '2..3' }\npity.c.attempts = ['5%', '9%']\nloot.d = { x = 1, y = 2 }\ndrops.e = [{ item = 'x', chance = '@c', level = '2+' }, { item = 'y', once = true, resets = 'c' }]";

fn growth(work: impl FnOnce()) -> isize {
    let region = Region::new(ALLOCATOR);
    work();
    let change = region.change();
    change.bytes_allocated as isize - change.bytes_deallocated as isize
}

#[test]
fn only_new_tables_of_a_good_config_are_kept_and_names_are_not_copied() {
    // The test harness allocates a little meanwhile.
    const NOISE: isize = 2000;
    let load = |config: &str| Catalog::load(config).map(drop);
    load(CONFIG).unwrap();
    assert!(growth(|| (0..10_000).for_each(|_| load(CONFIG).unwrap())) < NOISE);
    assert!(
        growth(|| (0..1000).for_each(|_| assert_eq!("d3".parse::<Dice>().unwrap().max(), 3)))
            < NOISE
    );
    let refused = |sides| {
        assert!(load(&format!("dice.a = 'd{sides}'\nloot.l.o{sides} = 1\ndice.b = '?'")).is_err())
    };
    assert!(growth(|| (4..500).for_each(refused)) < NOISE);
    assert!(growth(|| load("dice.a = 'd1000'").unwrap()) > 8000);

    // The digest of these reads 26 MB of names, which it must not hold.
    let names: String =
        (0..1000).map(|index| format!("{}{index} = 1\n", "n".repeat(124))).collect();
    let nesting: String = (0..200).map(|index| format!("t{index} = {{ '@wide' = 1 }}\n")).collect();
    let config = read_config(&format!("[loot.g]\n{nesting}[loot.g.wide]\n{names}"), "").unwrap();
    let region = Region::new(ALLOCATOR);
    assert_ne!(config.digest(), 0);
    assert!(region.change().bytes_allocated < 4_000_000);
}
