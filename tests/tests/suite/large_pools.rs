//! The engine has shortcuts for pools too large to enumerate. These roll them a die at a time, in floats.

use std::collections::BTreeMap;

use crate::{assert_close, table};

type Odds = BTreeMap<i32, f64>;

fn die(faces: impl IntoIterator<Item = i32>) -> Odds {
    let (faces, mut odds) = (Vec::from_iter(faces), Odds::new());
    for face in &faces {
        *odds.entry(*face).or_default() += 1.0 / faces.len() as f64;
    }
    odds
}

/// Cut off where the rest is under 10^-15.
fn exploding_d4() -> Odds {
    let faces = (1..100).filter(|face| face % 4 != 0);
    faces.map(|face| (face, 0.25_f64.powi(face / 4 + 1))).collect()
}

fn plus(mut sum: Odds, count: usize, die: &Odds) -> Odds {
    for _ in 0..count {
        let mut next = Odds::new();
        for (total, chance) in &sum {
            for (face, weight) in die {
                *next.entry(total + face).or_default() += chance * weight;
            }
        }
        sum = next;
    }
    sum
}

/// Sets aside the `D` lowest dice so far, and adds up the rest.
fn dropping_lowest<const D: usize>(count: usize, die: &Odds) -> Odds {
    let mut states = BTreeMap::from([(([i32::MAX; D], 0), 1.0)]);
    for _ in 0..count {
        let mut next = BTreeMap::new();
        for (&(lowest, total), chance) in states.iter().filter(|state| *state.1 > 1e-22) {
            for (&face, weight) in die {
                let (mut lowest, kept) = (lowest, face.max(lowest[D - 1]));
                lowest[D - 1] = face.min(lowest[D - 1]);
                lowest.sort_unstable();
                let total = if kept == i32::MAX { total } else { total + kept };
                *next.entry((lowest, total)).or_insert(0.0) += chance * weight;
            }
        }
        states = next;
    }
    let mut odds = Odds::new();
    for ((_, total), chance) in states {
        *odds.entry(total).or_default() += chance;
    }
    odds
}

fn rolled_count(count: &Odds, each: &Odds) -> Odds {
    let (mut odds, mut sum) = (Odds::new(), die([0]));
    for rolls in 0..=*count.keys().last().unwrap() {
        for (total, chance) in &sum {
            *odds.entry(*total).or_default() += chance * count.get(&rolls).unwrap_or(&0.0);
        }
        sum = plus(sum, 1, each);
    }
    odds
}

fn negated(odds: Odds) -> Odds {
    odds.into_iter().map(|(total, chance)| (-total, chance)).collect()
}

#[track_caller]
fn assert_odds(roll: &str, expected: &Odds) {
    let table = table(roll);
    for (&total, &chance) in expected {
        let found = table.probability(total);
        assert!((found - chance).abs() < 1e-13, "{roll} at {total}: {found}, not {chance}");
    }
    assert_close(expected.values().sum(), 1.0, 1e-12);
}

#[test]
fn dropping_a_few_of_many() {
    assert_odds("70d6dl1", &dropping_lowest::<1>(70, &die(1..=6)));
    assert_odds("70d40dl1", &dropping_lowest::<1>(70, &die(1..=40)));
    assert_odds("100d3dl3", &dropping_lowest::<3>(100, &die(1..=3)));
    assert_odds("80d[-3,0,2,2]dl2", &dropping_lowest::<2>(80, &die([-3, 0, 2, 2])));
    assert_odds("80d10dh2", &negated(dropping_lowest::<2>(80, &die(-10..=-1))));
    assert_odds("24x4dl1", &dropping_lowest::<1>(24, &exploding_d4()));
    assert_odds("31x4dl2", &dropping_lowest::<2>(31, &exploding_d4()));
}

#[test]
fn a_rolled_number_of_dice() {
    assert_odds("(d120)d6", &rolled_count(&die(1..=120), &die(1..=6)));
    assert_odds("(d200+20)d[2,4,4]", &rolled_count(&die(21..=220), &die([2, 4, 4])));
    assert_odds("(d200-1)d4cs>=4", &rolled_count(&die(0..200), &die([0, 0, 0, 1])));
}

#[test]
fn sums_of_unlike_pools() {
    let sixes = plus(die([0]), 150, &die(1..=6));
    assert_odds("150d6+150d8", &plus(sixes.clone(), 150, &die(1..=8)));
    let lopsided = plus(plus(sixes, 1, &die([1, 1, 5])), 200, &die([-1, -1, -2, -3]));
    assert_odds("150d6+d[1,1,5]-200d[1,1,2,3]", &lopsided);
}

#[test]
fn a_count_of_successes_compares_as_its_whole_distribution_does() {
    let none = |trials, odds: f64| (1.0 - 1.0 / odds).powi(trials);
    for roll in
        ["binom(10000,d5000=1)>=1", "0<binom(10000, 1 in 5000)", "binom(10000, 99.98%)!=10000"]
    {
        assert_close(table(roll).mean(), 1.0 - none(10_000, 5000.0), 1e-11);
    }
    let exactly_one = 2.0 * none(9999, 5000.0);
    assert_close(table("binom(10000, 0.02%)=1").mean(), exactly_one, 1e-11);
    for target in [-1, 0, 1, 2, 7, 150, 293, 298, 299, 300, 301] {
        for sign in ["<", "<=", "=", "!=", ">=", ">"] {
            let [short, long] =
                ["", "+0"].map(|plus| table(&format!("binom(300, 2 in 7){plus}{sign}{target}")));
            assert_eq!(short, long, "{sign}{target}");
        }
    }
}

/// The mean of the `kept` best scores, as a sum over thresholds of how many dice reach each.
fn mean_of_highest(dice: &[Odds], kept: usize, thresholds: impl Iterator<Item = i32>) -> f64 {
    let reaching = |threshold: i32| {
        let counts = dice.iter().fold(die([0]), |counts, odds| {
            let reaches: f64 = odds.range(threshold..).map(|(_, chance)| chance).sum();
            plus(counts, 1, &Odds::from([(0, 1.0 - reaches), (1, reaches)]))
        });
        counts
            .iter()
            .map(|(&count, chance)| f64::from(count.min(kept as i32)) * chance)
            .sum::<f64>()
    };
    thresholds.map(reaching).sum()
}

#[test]
fn many_kinds_of_dice_keep_from_either_end() {
    let dice: Vec<Odds> = (2..=26).map(|sides| die(1..=sides)).collect();
    let pool = (2..=26).map(|sides| format!("d{sides}")).collect::<Vec<_>>().join(",");
    let highest = table(&format!("[{pool}]kh12"));
    assert_eq!((highest.min(), highest.max()), (12, 246));
    assert_close(highest.mean(), mean_of_highest(&dice, 12, 1..=26), 1e-9);
    assert_close(highest.pmf()[0] * (2..=26).map(f64::from).product::<f64>(), 1.0, 1e-12);

    let negated = pool.replace('d', "-d");
    let mut lowest = table(&format!("[{negated}]kl12")).pmf().to_vec();
    lowest.reverse();
    assert_eq!(lowest, highest.pmf());
    let hits = table(&format!("[{pool}]kh12cs>=5"));
    assert_close(hits.mean(), mean_of_highest(&dice, 12, 5..=5), 1e-9);
}
