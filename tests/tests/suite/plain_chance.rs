use std::cell::Cell;

use prd_tables::{Chance, Prd, Seed, below, between};
use prd_tables_build::__tool::parse_chance;
use proptest::prelude::*;

use crate::crits::any_chance;
use crate::seeded;

fn bits() -> impl Strategy<Value = u64> {
    prop_oneof![any::<u64>(), Just(0), Just(u64::MAX)]
}

fn bound() -> impl Strategy<Value = i32> {
    prop_oneof![any::<i32>(), -3..3, Just(i32::MIN), Just(i32::MAX)]
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn ranges_follow_their_formulas(low in bound(), high in bound(), bits in bits()) {
        let share = |count: i128| count * i128::from(bits) / (1 << 64);
        prop_assert_eq!(i128::from(below(high as u32, bits)), share((high as u32).into()));
        let count = (i128::from(high) - i128::from(low) + 1).max(0);
        prop_assert_eq!(i128::from(between(low, high, bits)), i128::from(low) + share(count));
    }

    #[test]
    fn a_plain_roll_turns_exactly_at_its_share_of_the_bits(ppm in 1..1_000_000_u32) {
        let first_miss = (u128::from(ppm) << 64).div_ceil(1_000_000) as u64;
        let rolls = [0, first_miss - 1, first_miss, u64::MAX].map(|bits| Chance::from_ppm(ppm).roll(bits));
        prop_assert_eq!(rolls, [true, true, false, false]);
    }

    #[test]
    fn every_chance_reads_back_from_its_text(chance in any_chance()) {
        prop_assert_eq!(chance.to_string().parse(), Ok(chance));
    }

    #[test]
    fn set_chance_is_the_first_half_of_roll_at(old in 0..=100_u32, new in 0..=100_u32, start: u64, bits: u64) {
        let mut halves = Prd::warm(Chance::from_percent(old), start);
        let (mut whole, new) = (halves, Chance::from_percent(new));
        halves.set_chance(new, bits);
        prop_assert_eq!(halves.chance(), new);
        prop_assert_eq!((halves.roll(bits), halves), (whole.roll_at(new, bits), whole));
    }
}

#[test]
fn the_ends_are_clamped_and_certain() {
    const ENDS: [bool; 2] =
        [Chance::from_signed_ppm(-5).roll(0), Chance::from_percent(100).roll(u64::MAX)];
    assert_eq!(ENDS, [false, true]);
    let signed = [i64::MIN, -1, 0, 999_999, 1_000_001, (1 << 32) + 5, i64::MAX];
    let ppm = [0, 0, 0, 999_999, 1_000_000, 1_000_000, 1_000_000];
    assert_eq!(signed.map(Chance::from_signed_ppm), ppm.map(Chance::from_ppm));
}

#[test]
fn both_parsers_read_chances_as_people_type_them() {
    for (text, expected) in [
        ("17.5%", Ok(175_000)),
        (" 017,500000\u{202f}％\n", Ok(175_000)),
        (".5%", Ok(5_000)),
        ("1/200", Ok(5_000)),
        ("1 / 200", Ok(5_000)),
        ("1 IN 200", Ok(5_000)),
        ("3in8", Ok(375_000)),
        ("1 in 2.5", Ok(400_000)),
        ("0/7", Ok(0)),
        ("7/7", Ok(1_000_000)),
        ("1/3", Err("33.3333%")),
        ("2 in 3", Err("66.6667%")),
        ("1/128", Err("0.7813%")),
        ("1 in 9000000", Err("0.0001%")),
        ("99.99999%", Err("99.9999%")),
        ("25", Err("no % sign")),
        ("0.175", Err("no % sign")),
        ("1 in 2,500", Err("thousands")),
        ("1/1.000.000", Err("thousands")),
        ("3/2", Err("above 100%")),
        ("100.00001%", Err("above 100%")),
        ("1/0", Err("not a chance")),
        ("1/2/4", Err("not a chance")),
        ("%", Err("not a chance")),
        ("", Err("not a chance")),
        ("é in é", Err("not a chance")),
    ] {
        let runtime = text.parse().map(Chance::ppm).map_err(|error| error.to_string());
        for found in [runtime, parse_chance(text).map_err(|error| error.to_string())] {
            let is_right = match (&found, expected) {
                (Err(message), Err(piece)) => message.contains(piece),
                _ => found.clone().ok() == expected.ok(),
            };
            assert!(is_right, "{text}: {found:?}");
        }
    }
    assert!("9".repeat(500).parse::<Chance>().is_err());
}

#[test]
fn both_parsers_agree_on_any_text() {
    let accepted = Cell::new(0);
    proptest!(seeded(5000), |(text in "[ -]?[0125]{0,3}[., ]?[0125]{0,4}( ?[%％]|/| in |)[ 0125]{0,3}[.,]?[05]{0,3}")| {
        let ppm = text.parse().ok().map(Chance::ppm);
        prop_assert_eq!(ppm, parse_chance(&text).ok());
        accepted.set(accepted.get() + u32::from(ppm.is_some()));
    });
    assert!(accepted.get() >= 50, "{accepted:?}");
}

#[test]
fn a_seed_reads_back_from_its_text() {
    assert_eq!(format!("{:>4}", Seed::new(42)), "  42");
    assert_eq!("18446744073709551615\n".parse(), Ok(Seed::new(u64::MAX)));
    assert!(
        ["", "-1", "18446744073709551616", "4.2"].iter().all(|text| text.parse::<Seed>().is_err())
    );
}
