use prd_tables::{Chance, Prd, Seed, tables};
use prd_tables_tests::reference;
use proptest::prelude::*;

use crate::{assert_close, counter, fnv, seeded};

/// The long-run rate of a step: one over the mean wait.
fn rate(step: u64) -> f64 {
    let constant = step as f64 / 2_f64.powi(63);
    let (mut wait, mut reach, mut attempt) = (0.0, 1.0, 1.0);
    while reach > 1e-15 {
        wait += reach;
        reach *= 1.0 - constant * attempt;
        attempt += 1.0;
    }
    1.0 / wait
}

#[test]
fn every_percent_matches_the_reference() {
    prd_tables::prd_table!();
    for row in reference::recipe() {
        let (percent, chance) = (row.percent, Chance::from_percent(row.percent));
        assert_eq!(PRD_C[percent as usize].to_bits(), row.constant_bits);
        assert_eq!(tables::PRD_C[percent as usize].to_bits(), row.constant_bits);
        assert_eq!(chance.step(), row.step);
        let mut prd = Prd::new(chance);
        let attempts =
            (0..64).map(|attempt| prd.roll(Seed::new(42).bits([percent, 0, attempt, 0])));
        let attempts: String = attempts.map(|hit| if hit { '1' } else { '0' }).collect();
        assert_eq!(attempts, row.attempts, "{percent}%");
    }
}

#[test]
fn every_percent_has_its_long_run_rate() {
    for percent in 1..=100 {
        assert_close(rate(Chance::from_percent(percent).step()), f64::from(percent) / 100.0, 1e-13);
    }
}

#[test]
fn simulated_rates_agree() {
    for ppm in [6_000, 100_000, 175_000, 500_000, 900_000] {
        let mut prd = Prd::new(Chance::from_ppm(ppm));
        let hits = (0..1_000_000).filter(|&tick| prd.roll(Seed::new(7).bits([ppm, 0, tick, 0])));
        let chance = f64::from(ppm) / 1e6;
        assert_close(
            hits.count() as f64 / 1e6,
            chance,
            4.0 * (chance * (1.0 - chance) / 1e6).sqrt(),
        );
    }
}

#[test]
fn every_ppm_has_its_rate_and_a_higher_step() {
    let steps: Vec<u64> = (0..=1_000_000).map(|ppm| Chance::from_ppm(ppm).step()).collect();
    assert!(steps.is_sorted_by(|a, b| a < b));
    for (ppm, &step) in steps.iter().enumerate().skip(1) {
        assert_close(rate(step) * 1e6 / ppm as f64, 1.0, 1e-5);
    }
    for percent in 0..=100 {
        assert_eq!(Chance::from_ppm(percent * 10_000), Chance::from_percent(percent));
    }
    // From a separate implementation of docs/porting.md. Replays depend on it.
    assert_eq!(fnv(steps.iter().flat_map(|step| step.to_le_bytes())), 0x0e81_5540_1ff4_0e0e);
}

#[test]
fn the_ends_are_certain() {
    let (mut never, mut always) = (Prd::default(), Prd::new(Chance::from_percent(100)));
    for bits in [0, 1, 1 << 63, u64::MAX, 0] {
        assert!(!never.roll(bits) && always.roll(bits));
        assert_eq!((never.misses(), never.next_ppm()), (0, 0));
        assert_eq!((always.misses(), always.next_ppm()), (0, 1_000_000));
    }
    assert_eq!(Chance::default().guaranteed_by(), None);
    assert_eq!(Chance::from_percent(u32::MAX), always.chance());
    assert_eq!(Chance::from_ppm(1_000_001), always.chance());
}

#[test]
fn the_worst_luck_lasts_exactly_until_the_guarantee() {
    for chance in
        (1..=100).map(Chance::from_percent).chain([6_000, 666_666, 666_667].map(Chance::from_ppm))
    {
        let mut prd = Prd::new(chance);
        let mut attempts = 1;
        while prd.next_ppm() < 1_000_000 {
            assert!(!prd.roll(u64::MAX));
            assert_eq!(u64::from(prd.misses()), attempts);
            attempts += 1;
        }
        assert!(prd.roll(u64::MAX));
        assert_eq!((Some(attempts), prd), (chance.guaranteed_by(), Prd::new(chance)));
    }
    assert_eq!(Chance::from_percent(1).guaranteed_by(), Some(6_409));
    assert_eq!(Chance::from_percent(50).guaranteed_by(), Some(4));
}

#[test]
fn the_tooltip_is_the_next_attempts_chance() {
    let at = |percent, misses| counter(Chance::from_percent(percent), misses).unwrap().next_ppm();
    assert_eq!([at(25, 0), at(25, 1), at(80, 0), at(80, 1)], [84_744, 169_488, 750_000, 1_000_000]);
}

#[test]
fn misses_saturate_while_the_chance_goes_on_rising() {
    let mut prd = counter(Chance::from_ppm(1), u32::MAX).unwrap();
    let before = prd;
    assert!(!prd.roll(u64::MAX));
    assert_ne!(prd, before);
    assert_eq!((prd.misses(), prd.to_bytes()), (u32::MAX, before.to_bytes()));
    assert!(prd.roll_at(Chance::from_percent(100), u64::MAX));
}

#[test]
fn chances_display_exactly() {
    let shown = [0, 1, 6_000, 100_000, 175_000, 999_999, 1_000_000]
        .map(|ppm| Chance::from_ppm(ppm).to_string());
    assert_eq!(shown, ["0%", "0.0001%", "0.6%", "10%", "17.5%", "99.9999%", "100%"]);
    assert_eq!(format!("{0:>6}|{0:<6}|", Chance::from_percent(5)), "    5%|5%    |");
}

#[test]
fn it_all_works_in_const() {
    const HIT: (bool, u32) = {
        let mut prd = Prd::warm(Chance::from_ppm(175_000), 1);
        (prd.roll_at(Chance::from_percent(100), Seed::new(1).bits([0; 4])), prd.next_ppm())
    };
    const { assert!(size_of::<Prd>() <= 24 && tables::X6.roll(0) == 1) };
    assert_eq!(HIT, (true, 1_000_000));
}

pub fn any_chance() -> impl Strategy<Value = Chance> {
    prop_oneof![1 => 0..3_u32, 40 => 0..=1_000_000_u32, 4 => 999_999..1_000_002_u32, 4 => any::<u32>()].prop_map(Chance::from_ppm)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_sequence_panics_or_leaves_a_bad_state(
        start in any_chance(),
        is_longest_streak: bool,
        attempts in prop::collection::vec((any_chance(), prop_oneof![any::<u64>(), Just(0), Just(u64::MAX)]), 1..8),
    ) {
        let most_misses = start.guaranteed_by().map_or(0, |attempt| (attempt - 1).min(u32::MAX.into()));
        let mut prd = if is_longest_streak { counter(start, most_misses as u32).unwrap() } else { Prd::warm(start, attempts[0].1) };
        for (chance, bits) in attempts {
            let is_certain = prd.next_ppm() == 1_000_000;
            prop_assert!(prd.roll(bits) || !is_certain);
            prd.roll_at(chance, bits);
            prop_assert_eq!(prd.chance(), chance);
            prop_assert!(u64::from(prd.misses()) < chance.guaranteed_by().unwrap_or(1));
        }
    }
}
