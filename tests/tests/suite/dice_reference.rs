use std::collections::HashSet;

use prd_tables::{Dice, dice, tables};
use prd_tables_build::__tool::thresholds;
use prd_tables_tests::{assert_matches_reference, reference};

use crate::{assert_close, table};

#[rustfmt::skip]
static SOLVED: [(&str, Dice); 43] = solved![
    "x4", "x6", "x8", "x10",
    "x12", "x20", "x20+x10", "earthdawn1(17)",
    "earthdawn4(17)", "p(x20+x10>=20)", "probability(x20=1 and x10=1)", "binom(6, p(d10>=8))",
    "6d10cs>=8", "orderstat(d20, 3, 2)", "min(2#d20)", "4d6k3",
    "max[d,d,d,d,x]", "5d+x", "DARO", "TARO",
    "ladder(d4,d6,d8,d10,d12,d20)", "ladder(d12,x20)", "max(x4,x6)", "x6-x6",
    "2d20k1", "5d10!!k3", "10d10!!k5", "6d4xo",
    "5d10!>=9cs>=8", "50d10!cs>=8", "5d6!!cs>=8", "6d10cs>=7f=1",
    "d10ro1", "d6ro1!", "d6!p", "4dF",
    "(1d4)d6", "4d6*1000", "8d6/2", "div_trunc(d20-10, 3)",
    "100d6", "20d20k10", "100d20k50",
];

#[test]
fn the_macro_matches_every_reference_table() {
    let expected = reference::dice();
    assert_eq!(expected.len(), SOLVED.len());
    for ((roll, dice), expected) in SOLVED.into_iter().zip(expected) {
        assert_eq!(roll, expected.expression);
        assert_matches_reference!(dice, expected);
    }
}

#[test]
fn the_standard_tables_match_the_reference() {
    prd_tables::prd_table!();
    let standard: [(Dice, &[f64], &[f64]); 6] = [
        (tables::X4, &tables::X4_PMF, &X4_PMF),
        (tables::X6, &tables::X6_PMF, &X6_PMF),
        (tables::X8, &tables::X8_PMF, &X8_PMF),
        (tables::X10, &tables::X10_PMF, &X10_PMF),
        (tables::X12, &tables::X12_PMF, &X12_PMF),
        (tables::X20, &tables::X20_PMF, &X20_PMF),
    ];
    for ((dice, checked_in, expanded), expected) in standard.into_iter().zip(reference::dice()) {
        assert_matches_reference!(dice, expected);
        assert_eq!(checked_in, [&[0.0], &expected.pmf[..]].concat());
        assert_eq!(expanded, checked_in);
    }
}

#[test]
fn the_runtime_and_the_build_library_agree_at_every_edge() {
    let extremes = solved!["7", "d[-2147483648,2147483647]", "d5000", "-x6*1000", "300d2"];
    for (roll, dice) in SOLVED.into_iter().chain(extremes) {
        let table = table(roll);
        let top_bytes = (0..256).map(|byte| byte << 56);
        for edge in thresholds(&table).last_bits.iter().copied().chain(top_bytes) {
            for bits in [edge.wrapping_sub(1), edge, edge.wrapping_add(1)] {
                assert_eq!(dice.roll(bits), table.roll(bits), "{roll} at {bits:#x}");
            }
        }
        let rollable: HashSet<i32> = thresholds(&table).pairs().map(|(total, _)| total).collect();
        let totals = (dice.min()..=dice.max()).step_by(dice.stride() as usize);
        let around =
            totals.flat_map(|total| [total.saturating_sub(1), total, total.saturating_add(1)]);
        for total in around.chain([i32::MIN, i32::MAX]) {
            let runtime = [dice.probability(total), dice.at_most(total), dice.at_least(total)];
            let forced = dice.bits_for(total);
            assert!(forced.is_none_or(|bits| table.roll(bits) == total), "{roll} at {total}");
            assert_eq!(forced, table.bits_for(total));
            assert_eq!(forced.is_some(), rollable.contains(&total), "{roll} at {total}");
            assert_eq!(
                runtime,
                [table.probability(total), table.at_most(total), table.at_least(total)],
                "{roll} at {total}"
            );
        }
    }
}

#[test]
fn cumulative_chances_follow_the_reference() {
    for ((_, dice), expected) in SOLVED.into_iter().zip(reference::dice()) {
        let mut so_far = 0.0;
        for (total, chance) in (expected.min..).step_by(expected.stride as usize).zip(expected.pmf)
        {
            assert_close(dice.at_least(total), 1.0 - so_far, 4e-15);
            so_far += chance;
            assert_close(dice.at_most(total), so_far, 4e-15);
            assert_eq!(dice.probability(total), chance);
        }
        assert_eq!(
            [dice.probability(expected.min - 1), dice.probability(expected.max + 1)],
            [0.0; 2]
        );
    }
    assert_eq!(dice!("4d6*1000").probability(4001), 0.0);
}

#[test]
fn dice_are_equal_by_their_odds() {
    let distinct =
        HashSet::from([tables::X6, dice!("d6!"), dice!("x",), dice!("d6"), dice!("d6+1")]);
    assert_eq!(distinct.len(), 3);
}

#[test]
#[cfg(target_pointer_width = "64")] // as the page says
fn table_sizes_are_as_published() {
    let bytes = |roll| {
        let table = table(roll);
        let headers = size_of::<prd_tables::__v1::Rolls>() + size_of::<prd_tables::__v1::Odds>();
        headers + size_of_val(table.pmf()) + size_of_val(&thresholds(&table).last_bits[..])
    };
    let published = include_str!("../../../docs/performance.md");
    for roll in ["x4", "x6", "x8", "x10", "x12", "x20", "x20+x10", "4d6k3", "1000d6"] {
        let line = format!("| `{roll}` | {} | {} |", table(roll).pmf().len(), bytes(roll));
        assert!(published.contains(&line), "{line}");
    }
}
