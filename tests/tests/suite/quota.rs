use std::collections::BTreeMap;

use num_bigint::BigUint;
use prd_tables::{Chance, Prd, Quota, Seed};
use prd_tables_tests::reference;
use proptest::prelude::*;

use crate::{assert_close, seeded};

const MILLION: u32 = 1_000_000;

fn chance() -> impl Strategy<Value = Chance> {
    let edges = prop::sample::select(&[0, 1, 250_000, 500_000, MILLION - 1, MILLION][..]);
    prop_oneof![edges, 0..=MILLION].prop_map(Chance::from_ppm)
}

#[test]
fn the_reference_schedule_is_reproduced() {
    let text = include_str!("../../data/quota.tsv");
    let schedule = text.lines().next().unwrap().split(' ').skip(2);
    let chances: Vec<Chance> = schedule.map(|ppm| Chance::from_ppm(ppm.parse().unwrap())).collect();
    let rows = reference::rows(text);
    assert!(chances.len() == 21 && rows.len() > 20);
    for row in &rows[1..] {
        let (unit, mut quota) = (row[0].parse().unwrap(), Quota::new());
        let owed = (0..).zip(&chances).map(|(attempt, &chance)| {
            quota.roll(chance, Seed::new(42).bits([unit, 0, attempt, 0]));
            quota.owed().to_string()
        });
        assert_eq!(owed.collect::<Vec<_>>().join(" "), row[1]);
    }
}

/// The chance that the real `roll` succeeds, when `below` is taken as exactly uniform. It tries the
/// first bits of each case, and successes come before misses.
fn odds(quota: Quota, chance: Chance) -> (u32, u32) {
    let cases = MILLION - quota.owed().unsigned_abs();
    let succeeds =
        |case: u32| { quota }.roll(chance, (u128::from(case) << 64).div_ceil(cases.into()) as u64);
    let (mut low, mut high) = (0, cases);
    while low < high {
        let middle = (low + high) / 2;
        if succeeds(middle) { low = middle + 1 } else { high = middle }
    }
    (low, cases)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn in_exact_fractions_each_attempt_has_its_stated_chance(schedule in prop::collection::vec(chance(), 1..40)) {
        // Each state's weight, over `denominator`.
        let (mut states, mut denominator) = (BTreeMap::from([(0, BigUint::ONE)]), BigUint::ONE);
        for chance in schedule {
            let quotas = || states.iter().map(|(&owed, weight)| (Quota::from_owed(owed).unwrap(), weight));
            let scale: u128 = quotas().map(|(quota, _)| u128::from(odds(quota, chance).1)).product();
            let (mut next, mut successes) = (BTreeMap::<i32, BigUint>::new(), BigUint::ZERO);
            for (quota, weight) in quotas() {
                let (favourable, cases) = odds(quota, chance);
                let each = weight * (scale / u128::from(cases));
                successes += &each * favourable;
                for (count, bits) in [(favourable, 0), (cases - favourable, u64::MAX)] {
                    if count > 0 {
                        let mut after = quota;
                        after.roll(chance, bits);
                        *next.entry(after.owed()).or_default() += &each * count;
                    }
                }
            }
            (states, denominator) = (next, denominator * scale);
            prop_assert_eq!(successes * MILLION, &denominator * chance.ppm());
        }
    }

    /// Each attempt has one chance if the one before it succeeded, and another if not.
    #[test]
    fn successes_stay_within_one_under_schedules_that_react(
        attempts in prop::collection::vec(([chance(), chance()], prop_oneof![any::<u64>(), Just(0), Just(u64::MAX)]), 1..200),
    ) {
        let (mut quota, mut success) = (Quota::default(), false);
        let (mut stated, mut successes, mut drought) = (0_i64, 0_i64, 0);
        for (chances, bits) in attempts {
            let (chance, before) = (chances[usize::from(success)], quota);
            success = quota.roll(chance, bits);
            stated += i64::from(chance.ppm());
            successes += i64::from(success);
            drought = if success { 0 } else { drought + chance.ppm() };
            prop_assert_eq!(i64::from(quota.owed()), stated - successes * 1_000_000);
            prop_assert!(quota.owed().unsigned_abs() < MILLION && drought < 2 * MILLION);
            if chance.ppm() % MILLION == 0 {
                prop_assert_eq!((quota, success), (before, chance.ppm() > 0));
            }
        }
    }

    #[test]
    fn the_tooltip_is_the_nearest_ppm_and_is_certain_only_when_the_roll_is(
        owed in prop_oneof![-999_999..=999_999, Just(-999_999), Just(999_999), -1..=1],
        chance in chance(),
    ) {
        let quota = Quota::from_owed(owed).unwrap();
        let ((favourable, cases), ppm) = (odds(quota, chance), quota.next_ppm(chance));
        prop_assert!((f64::from(ppm) - 1e6 * f64::from(favourable) / f64::from(cases)).abs() <= 0.5);
        prop_assert_eq!([ppm == 0, ppm == MILLION], [favourable == 0, favourable == cases]);
    }
}

#[test]
fn a_save_is_one_checked_integer() {
    const SAVED: [i32; 4] = [0, -999_999, 175_000, 999_999];
    let quotas = SAVED.map(|owed| Quota::from_owed(owed).unwrap());
    let (json, postcard) = (
        include_str!("../../fixtures/quota/counters.json"),
        include_bytes!("../../fixtures/quota/counters.postcard"),
    );
    assert_eq!(serde_json::from_str::<[Quota; 4]>(json).unwrap(), quotas);
    assert_eq!(postcard::from_bytes::<[Quota; 4]>(postcard).unwrap(), quotas);
    assert_eq!(serde_json::to_string(&quotas).unwrap(), json.trim());
    assert_eq!(postcard::to_allocvec(&quotas).unwrap(), postcard);
    for owed in [i32::MIN, -1_000_000, 1_000_000, i32::MAX] {
        assert_eq!(Quota::from_owed(owed), None);
    }
    for json in ["1000000", "-1000000", "4294967296", "0.5", "\"5\""] {
        assert!(serde_json::from_str::<Quota>(json).unwrap_err().to_string().contains("`owed`"));
    }
    assert_eq!(size_of::<Quota>(), 4);
}

/// The rate of each tier of "20%, and 50% for two attacks after a crit".
fn tier_rates(mut roll: impl FnMut(usize, Chance, u64) -> bool) -> [f64; 2] {
    let (mut tally, mut buffed_for) = ([(0, 0); 2], 0_u32);
    for attack in 0..1_000_000 {
        let tier = usize::from(buffed_for > 0);
        let chance = Chance::from_percent([20, 50][tier]);
        let is_crit = roll(tier, chance, Seed::new(3).bits([0, 0, attack, 0]));
        tally[tier] = (tally[tier].0 + u32::from(is_crit), tally[tier].1 + 1);
        buffed_for = if is_crit { 2 } else { buffed_for.saturating_sub(1) };
    }
    tally.map(|(crits, attacks)| f64::from(crits) / f64::from(attacks))
}

#[test]
fn an_on_crit_buff_skews_one_counter_as_the_guide_says() {
    let (mut prd, mut quota, mut quotas) = (Prd::default(), Quota::new(), [Quota::new(); 2]);
    let mut prds = [20, 50].map(|percent| Prd::new(Chance::from_percent(percent)));
    let guide = include_str!("../../../docs/crits.md");
    for rates in [
        tier_rates(|_, chance, bits| prd.roll_at(chance, bits)),
        tier_rates(|_, chance, bits| quota.roll(chance, bits)),
    ] {
        let row = format!("| {:.0}% | {:.0}% |", 100.0 * rates[0], 100.0 * rates[1]);
        assert!(guide.contains(&row) && rates[0] > 0.25, "{row}");
    }
    for [base, buffed] in [
        tier_rates(|tier, _, bits| prds[tier].roll(bits)),
        tier_rates(|tier, chance, bits| quotas[tier].roll(chance, bits)),
        tier_rates(|_, chance, bits| chance.roll(bits)),
    ] {
        assert_close(base, 0.2, 0.003);
        assert_close(buffed, 0.5, 0.003);
    }
}

#[test]
fn an_early_success_can_swallow_a_buff_even_on_the_luckiest_bits() {
    let mut quota = Quota::new();
    let rolls = [20, 50].map(|percent| quota.roll(Chance::from_percent(percent), 0));
    assert_eq!(rolls, [true, false]);
}
