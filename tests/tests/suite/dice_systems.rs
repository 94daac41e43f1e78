//! Rolls beyond the reference tables, against closed forms and against other ways to write them.

use prd_tables_build::__tool::Analysis;
use prd_tables_tests::reference;

use crate::{assert_close, table};

#[track_caller]
pub fn assert_same_odds(a: &str, b: &str) {
    let [left, right] = [a, b].map(table);
    assert_eq!(
        (left.min(), left.digest(), left.pmf()),
        (right.min(), right.digest(), right.pmf()),
        "{a} and {b}"
    );
}

#[test]
fn every_earthdawn_step_has_its_dice() {
    let rows = reference::rows(reference::EARTHDAWN);
    assert_eq!(rows.len(), 41);
    for row in &rows[1..] {
        assert_same_odds(&format!("earthdawn1({})", row[0]), &row[1].replace('d', "x"));
        assert_same_odds(&format!("earthdawn4({})", row[0]), &row[2].replace('d', "x"));
    }
}

#[test]
fn the_ladder_skips_the_totals_where_it_climbs() {
    let ladder = table("ladder(d4,d6,d8,d10,d12,d20)");
    let impossible: Vec<i32> = (1..=60).filter(|&total| ladder.probability(total) == 0.0).collect();
    assert_eq!(impossible, [4, 10, 18, 28, 40]);
    assert_eq!([ladder.probability(29), ladder.probability(60)], [1.0 / 23_040.0, 1.0 / 460_800.0]);
}

/// The two sides of each pair take different paths through the engine.
#[test]
fn different_methods_agree_bit_for_bit() {
    for (a, b) in [
        ("20x6", "20#x6"),
        ("70x4", "35x4+35x4"),
        ("x20-x20+x6", "sum(x20)*1-x20*1+x6*1"),
        ("30d6", "(15d6)*1+(15d6)*1"),
        ("12d[1,1,2,5,9]", "6#(d[1,1,2,5,9]+d[1,1,2,5,9])"),
        ("(d1*9)d10!cs>=8", "9d10!cs>=8"),
        ("5x6k1", "max(x6,x6,x6,x6,x6)"),
        ("6x6k2cs>=8", "min(6x6cs>=8,2)"),
        ("6x6kl4cs>=8", "max((6x6cs>=8)-2,0)"),
        ("30d10k12cs>=8", "min(30d10cs>=8,12)"),
        ("9d8kl4", "36-9d8kh4"),
        ("5d6rr6!!k3", "5d5k3+0*x2"),
        ("orderstat(x6,7,3)>=5", "(7x6cs<=4)<3"),
        ("-d[-1,-2,-3]!<=-3", "x3"),
        ("d[0,0,1,2]x=0", "d2"),
        ("d[1,2,100]!", "ladder(d[1,2,100],d[1,2,100]!)"),
        ("d6!p", "d[0,1,2,3,4,5]!+1"),
        ("binom(1200,p(d10>=8))", "1200d10cs>=8"),
        ("600d10!cs>=8+600d10!cs>=8", "1200d10!cs>=8"),
    ] {
        assert_same_odds(a, b);
    }
}

#[test]
fn moments_count_the_whole_roll() {
    // An x6 has mean 21/5 and variance 266/25, and a ten-again die 1/3 and 8/27.
    let square = 10.64 + 4.2 * 4.2;
    for (roll, mean, variance) in [
        ("x20+x10", 2935.0 / 171.0, 71.17301049895694),
        ("50x6", 210.0, 532.0),
        ("x6*x6", 4.2 * 4.2, square * square - 4.2_f64.powi(4)),
        ("x6+2000000000", 2_000_000_004.2, 10.64),
        ("1200d10!cs>=8", 400.0, 1200.0 * 8.0 / 27.0),
        ("1000d6", 3500.0, 35_000.0 / 12.0),
        ("d[-1,0,1]!<=0", 0.0, 2.0),
    ] {
        let table = table(roll);
        assert_close(table.mean(), mean, 1e-13 * mean.max(1.0));
        assert_close(table.variance(), variance, 1e-13 * variance);
    }
}

#[test]
fn a_huge_pool_is_cut_at_both_ends_only_when_open() {
    let (open, closed) = (table("1200d10!cs>=8"), table("1200d10cs>=8"));
    assert!(open.min() > 200 && open.tail() > 0.0 && open.tail() <= 0.5_f64.powi(64));
    assert_eq!((open.min(), open.max()), (open.roll(0), open.roll(u64::MAX)));
    assert_eq!((closed.min(), closed.max(), closed.tail()), (0, 1200, 0.0));
    // C(1200, 360) overflows an f64, so this works in logarithms.
    let log_choose: f64 = (1..=360).map(|k| (f64::from(1201 - k) / f64::from(k)).ln()).sum();
    assert_close(
        closed.probability(360),
        (log_choose + 360.0 * 0.3_f64.ln() + 840.0 * 0.7_f64.ln()).exp(),
        1e-12,
    );
}

#[test]
fn a_chance_on_a_threshold_does_not_pass_it() {
    // An x2 reaches 2n + 1 with chance 2^-n, so the last bits sit exactly on F(129) = 1 − 2^-65.
    assert_eq!(table("x2").roll(u64::MAX), 131);
    // Thirds keep the weights from being exact, so the tolerance has to find the tie.
    assert_eq!(table("x2+0*x3").roll(u64::MAX), 131);
    assert_eq!(table("65d2cs=2").roll(0), 1);
}

#[test]
fn a_chance_on_a_rounding_boundary_goes_to_even() {
    // 1/2 + 2^-54 lies halfway between two doubles.
    assert_eq!(table("(d2=1 or x2>=107)+0*x3").probability(1), 0.5);
}

#[test]
fn a_chance_under_2_to_the_minus_100_counts_as_0_only_when_open() {
    let gap = table("d2*1000+x2+0*x3");
    assert_eq!([gap.probability(1197), gap.probability(1199)], [0.5_f64.powi(100), 0.0]);
    assert_eq!(table("1074d2").probability(1074), f64::from_bits(1));
}

#[test]
fn statistics_match_known_values() {
    let stat = Analysis::of("4d6k3").unwrap();
    assert_eq!((stat.percentiles, stat.mode), ([7, 10, 12, 14, 17], 13));
    // Exactly half of an x2 is 1, and each of an x6's first five totals is as likely as the next.
    assert_eq!(Analysis::of("x2+0*x3").unwrap().percentiles[2], 1);
    assert_eq!(Analysis::of("x6").unwrap().mode, 1);
    // A rare event with chance p has skew p^-½ and excess kurtosis 1/p, near enough.
    let (skew, kurtosis) = Analysis::of("x10>=251").unwrap().skew_and_kurtosis.unwrap();
    assert_close(skew * skew / 1e25, 1.0, 1e-13);
    assert_close(kurtosis / 1e25, 1.0, 1e-13);
    assert_eq!(Analysis::of("x6>=1").unwrap().skew_and_kurtosis, None);
}
