use std::cell::Cell;

use num_bigint::BigUint;
use prd_tables::__load::pity as runtime;
use prd_tables::{Chance, Pity, Prd, Seed, pity};
use prd_tables_build::__tool::{PityTable, Table};
use proptest::prelude::*;
use proptest::{collection, option};
use serde_json::Value;

use crate::{assert_close, assert_faults, config, counter, seeded, v2};

const CERTAIN: u64 = 1 << 63;

fn solved(keys: &str) -> PityTable {
    match config(&format!("pity.a = {{ {keys} }}")).entries.remove(0).tables.remove(0) {
        Table::Pity(pity) => pity,
        other => panic!("{other:?}"),
    }
}

/// Checks that exactly the bits under the threshold succeed, and what each result does to the count.
#[track_caller]
fn assert_threshold(pity: Pity, misses: u32, threshold: u64) {
    let roll = |half: u64, low_bit| {
        let mut after = misses;
        (pity.roll(&mut after, half << 1 | low_bit), after)
    };
    assert!(threshold == 0 || roll(threshold - 1, 1) == (true, 0), "after {misses}");
    assert!(
        threshold == CERTAIN || roll(threshold, 0) == (false, misses.saturating_add(1)),
        "after {misses}"
    );
}

#[test]
fn the_reference_matches_through_gen_and_the_macro() {
    let reference: Value =
        serde_json::from_str(include_str!("../../data/pity-and-loot.json")).unwrap();
    let fresh = config(include_str!("../../data/pity-and-loot.toml"));
    for (name, stored, expanded) in [
        ("five_star", v2::FIVE_STAR, pity!(base = "0.6%", soft = 74, step = "6%", hard = 90)),
        ("weapon", v2::WEAPON, pity!(base = "0.7%", soft = 63, step = "7%", hard = 80)),
        ("four_star", v2::FOUR_STAR, pity!(base = "5.1%", soft = 9, step = "51%", hard = 10)),
        ("six_star", v2::SIX_STAR, pity!(base = "2%", soft = 51, step = "2%")),
        ("heirloom", v2::HEIRLOOM, pity!(base = "0.045%", hard = 500)),
        ("boss_head", v2::BOSS_HEAD, pity!(hard = 50_u32, base = "1/50",)),
        ("shard", v2::SHARD, pity!(rate = "10%", hard = 21)),
        ("far_cap", v2::FAR_CAP, pity!(rate = "1%", hard = 677)),
        ("upgrade", v2::UPGRADE, pity!(attempts = ["30%", "35%", "50%"])),
    ] {
        let (expected, Table::Pity(read)) = (&reference[name], crate::find(&fresh, name)) else {
            panic!("{name}")
        };
        for pity in [stored, expanded, runtime(read)] {
            assert_threshold(
                pity,
                0,
                expected["first_threshold"].as_str().unwrap().parse().unwrap(),
            );
            assert_eq!(Value::from(pity.guaranteed_by()), expected["guaranteed_by"], "{name}");
            assert_close(pity.rate() * expected["mean_wait"].as_f64().unwrap(), 1.0, 1e-12);
            let mut misses = 0;
            let hits = (0..2000)
                .filter(|&attempt| pity.roll(&mut misses, Seed::new(42).bits([0, 0, attempt, 0])));
            assert_eq!(hits.collect::<Value>(), expected["successes"], "{name}");
            assert_eq!(pity, stored);
        }
    }
}

#[test]
fn the_capped_constant_is_simulationcrafts() {
    let step = solved("rate = '10%', hard = 21").curve.step;
    assert_eq!(step as f64 / CERTAIN as f64, 0.014559015812945588);
}

#[test]
fn a_cap_past_the_guarantee_rolls_as_a_prd() {
    for percent in 1..=100 {
        let chance = Chance::from_percent(percent);
        let last = chance.guaranteed_by().unwrap() as u32;
        for hard in [last + 1, 1_000_000] {
            let pity = runtime(&solved(&format!("rate = '{percent}%', hard = {hard}")));
            assert_eq!(pity.guaranteed_by(), Some(last));
            for misses in 0..last {
                assert_threshold(
                    pity,
                    misses,
                    (chance.step() * u64::from(misses + 1)).min(CERTAIN),
                );
                assert_eq!(Some(pity.next_ppm(misses)), counter(chance, misses).map(Prd::next_ppm));
            }
        }
    }
}

#[test]
fn a_rate_is_met_even_when_nearly_all_of_it_is_the_cap() {
    for (rate, hard, expected) in
        [("1/999", 1000, 1.0 / 999.0), ("1/900000", 1_000_000, 1.0 / 9e5), ("51%", 2, 0.51)]
    {
        assert_close(
            solved(&format!("rate = '{rate}', hard = {hard}")).rate() / expected,
            1.0,
            1e-6,
        );
    }
}

#[test]
fn long_waits_match_closed_forms() {
    let flat = solved("base = '1/1000000000000'");
    assert_close(flat.wait.mean / 1e12, 1.0, 1e-6);
    assert_close(flat.wait.percentiles[0] as f64 / flat.wait.mean, 2_f64.ln(), 1e-9);
    // A geometric wait that is cut at n has mean (1 − q^n) / p.
    let capped = solved("base = '1/1048576', hard = 1000000");
    let log_miss = (-1.0 / 1_048_576.0_f64).ln_1p();
    assert_close(capped.wait.mean / (-(1e6 * log_miss).exp_m1() * 1_048_576.0), 1.0, 1e-10);
    assert_close(capped.hard_cap.unwrap().1, (999_999.0 * log_miss).exp(), 1e-10);
    let slowest = runtime(&solved("base = '0%', soft = 1, step = '1/4294967295'"));
    // Its step is 2^31 + 1, and 2^32 − 2 of those fall short of 2^63 by 2.
    assert_eq!(slowest.guaranteed_by(), Some(u32::MAX));
}

#[test]
fn the_same_thresholds_have_the_same_digest() {
    let groups = [
        &[
            "base = '25%', step = '25%'",
            "attempts = ['25%', '1/2', '3 in 4', '100%']",
            "base = '0%', soft = 1, step = '25%', hard = 9",
            "attempts = ['25%', '50%', '75%'], hard = 4",
        ][..],
        &[
            "base = '0.78125%'",
            "base = '1/128', step = '0%', soft = 7",
            "attempts = ['1 in 128', '1/128']",
        ],
        &[
            "base = '0%', hard = 3",
            "attempts = ['0%', '0%', '5%', '9%'], hard = 3",
            "base = '0%', soft = 3, step = '100%'",
        ],
        &["base = '100%'", "base = '5%', hard = 1", "rate = '100%', hard = 2"],
        &["attempts = ['100%', '5%']"],
    ];
    let all: Vec<_> = (0..)
        .zip(groups)
        .flat_map(|(group, forms)| forms.iter().map(move |keys| (group, solved(keys))))
        .collect();
    for ((one, a), (other, b)) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
        assert_eq!(a.curve.digest() == b.curve.digest(), one == other, "{} and {}", a.keys, b.keys);
    }
}

#[test]
fn random_curves_match_exact_fractions() {
    let fraction =
        || (1..40_u64).prop_flat_map(|all| (0..=all, prop_oneof![Just(all), Just(all * 25)]));
    let ramp = option::of((fraction(), 1..30_u64));
    let forms = Cell::new([0; 2]);
    proptest!(seeded(600), |(listed in collection::vec(fraction(), 1..6), ramp in ramp, hard in option::of(1..60_u64))| {
        let text = |(part, all): (u64, u64)| format!("'{part}/{all}'");
        let exact = |(part, all): (u64, u64)| (u128::from(part) << 63).div_ceil(all.into());
        let mut keys = match ramp {
            Some((step, soft)) => format!("base = {}, step = {}, soft = {soft}", text(listed[0]), text(step)),
            None => format!("attempts = [{}]", listed.iter().copied().map(text).collect::<Vec<_>>().join(",")),
        };
        keys.extend(hard.map(|hard| format!(", hard = {hard}")));
        let threshold = |n: u64| match ramp {
            _ if hard.is_some_and(|hard| n >= hard) => CERTAIN,
            Some((step, soft)) => (exact(listed[0]) + exact(step) * u128::from((n + 1).saturating_sub(soft))).min(CERTAIN.into()) as u64,
            None => exact(listed[listed.len().min(n as usize) - 1]) as u64,
        };
        if threshold(1 << 32) == 0 || ramp.zip(hard).is_some_and(|((_, soft), hard)| soft > hard) {
            let text = format!("pity.a = {{ {keys} }}");
            prop_assert!(prd_tables_build::Tables::from_toml(&text).is_err());
            return Ok(());
        }
        let table = solved(&keys);
        let pity = runtime(&table);
        for misses in (0..70).chain([999, 1030, u32::MAX - 1, u32::MAX]) {
            assert_threshold(pity, misses, threshold(u64::from(misses) + 1));
        }
        prop_assert_eq!(pity.guaranteed_by(), (1..1100).find(|&n| threshold(n.into()) == CERTAIN));

        // The mean wait from attempt n on is 1 + its miss · the mean from the next. Far out, it is 1/p.
        let last = (1..1100).rev().find(|&n| threshold(n) != threshold(1100)).unwrap_or(0);
        let (mut numerator, mut denominator) = (BigUint::from(CERTAIN), BigUint::from(threshold(1100)));
        for n in (1..=last).rev() {
            denominator *= CERTAIN;
            numerator = numerator * (CERTAIN - threshold(n)) + &denominator;
        }
        let rate = u128::try_from((denominator << 100) / numerator).unwrap() as f64 / 2_f64.powi(100);
        assert_close(pity.rate() / rate, 1.0, 1e-12);

        let mut reach = 1.0;
        for band in table.bands(10) {
            let before = reach;
            reach *= (band.first..=band.last).map(|n| 1.0 - threshold(n) as f64 / CERTAIN as f64).product::<f64>();
            assert_close(band.share, before - reach, 1e-12);
            assert_close(band.within, 1.0 - reach, 1e-12);
        }
        prop_assert!(reach <= 1.0001e-4);
        let mut seen = forms.get();
        seen[usize::from(ramp.is_some())] += 1;
        forms.set(seen);
    });
    assert!(forms.get().iter().all(|&count| count >= 150), "{forms:?}");
}

#[test]
fn every_fault_of_a_curve_is_named() {
    assert_faults(&[
        ("[pity]", &[]),
        ("a = { rate = '1/21', hard = 21 }", &["1/21", "above"]),
        ("b = { rate = '10%' }", &["needs `hard`"]),
        ("c = { base = '1%', soft = 5 }", &["without `step`"]),
        ("d = { base = '1%', step = '1%', soft = 91, hard = 90 }", &["past `hard`"]),
        ("e = { base = '1%', attempts = ['1%'] }", &["two forms"]),
        ("f = { base = '1%', hard = 0 }", &["from 1 to"]),
        ("g = { base = '1%', hard = 1_000_001 }", &["1,000,000"]),
        ("h = { base = '1%', hard = '90' }", &["no quotes"]),
        ("i = { base = '0%' }", &["stuck"]),
        ("j = { attempts = ['50%', '0%'] }", &["stuck"]),
        ("k = { base = '0%', step = '1/5000000000' }", &["still rising"]),
        ("l = { bsae = '1%' }", &["did you mean `base`"]),
        ("m = { base = 0.006 }", &["\"0.6%\""]),
        ("n = { attempts = [] }", &["one chance or more"]),
        ("o = { hard = 5 }", &["no chance"]),
        ("p = '1%'", &["not a curve"]),
        ("q = [{ base = '1%' },", &[]),
        ("  { step = '1%' }]", &["no `base`"]),
        ("[pity.r]", &[]),
        ("base = '101%'", &["above 100%"]),
        ("hard = 1.5", &["whole number"]),
    ]);
    let heavy = format!("pity.a = [{}]", "{ rate = '1/900000', hard = 1000000 },".repeat(9000));
    assert!(
        prd_tables_build::Tables::from_toml(&heavy).unwrap_err().to_string().contains("operations")
    );
}
