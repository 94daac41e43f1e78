//! Random small expressions against the brute-force roller.

use std::cell::Cell;

use prd_tables_build::__tool::Analysis;
use prd_tables_build::DiceTable;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::brute_force::{Condition, Roll, Term, combine, meets, sorted};
use crate::seeded;

fn condition() -> impl Strategy<Value = Condition> {
    (select(&[">=", "<=", "="][..]), -1..6_i64)
}

/// Drops the modifiers that the notation would refuse, and explosions too slow to walk.
fn term() -> impl Strategy<Value = Roll> {
    let faces = prop_oneof![
        (2..7_i64).prop_map(|sides| (1..=sides).collect()),
        prop::collection::vec(-2..6_i64, 1..6)
    ];
    let reroll = option::weighted(0.4, (select(&["ro", "rr"][..]), condition()));
    let explode = option::weighted(0.8, (select(&["x", "!!", "!!", "!p", "!o"][..]), condition()));
    let keep = option::of((select(&["kh", "kl", "dh", "dl", "dl1dh"][..]), 1..4_usize));
    let successes = option::weighted(0.3, (condition(), option::of(condition())));
    let clamp = option::weighted(0.5, (-1..3_i64, 3..6_i64));
    (0..5_usize, faces, reroll, explode, clamp, keep, successes).prop_map(
        |(count, faces, reroll, explode, clamp, keep, successes)| {
            let meeting = |on: Condition| faces.iter().filter(|&&face| meets(on, face)).count();
            let reroll = reroll.filter(|&(_, on)| (1..faces.len()).contains(&meeting(on)));
            let explode =
                explode.filter(|&(_, on)| (1..=faces.len() * 2 / 5).contains(&meeting(on)));
            let count = if explode.is_some() { count.min(3) } else { count };
            let clamp = clamp.filter(|_| explode.is_none());
            let mut term = Term { count, faces, reroll, explode, clamp, keep: None, successes };
            term.keep = keep.filter(|&(name, number)| {
                !term.adds_dice()
                    && (name.starts_with('k') || number + usize::from(name == "dl1dh") < count)
            });
            term.roll()
        },
    )
}

pub const FORMS: u8 = 24;

pub fn compose(form: u8, a: &Roll, b: &Roll, count: usize) -> Roll {
    let (x, y) = (&a.text, &b.text);
    let pair = |text: String, total: &dyn Fn(i64, i64) -> i64| {
        combine(text, &[a, b], |values| total(values[0], values[1]))
    };
    let ratio = |a: i64, b: i64| a as f64 / -(b.abs() + 1) as f64;
    let count = if a.odds.len() > 60 { count.min(2) } else { count };
    let pool = vec![a; count];
    match form {
        0 => pair(format!("({x}+{y})"), &|a, b| a + b),
        1 => pair(format!("({x}-{y})"), &|a, b| a - b),
        2 => pair(format!("({x}*min(abs({y}),3))"), &|a, b| a * b.abs().min(3)),
        3 => pair(format!("(abs({x})/max({y},1))"), &|a, b| a.abs() / b.max(1)),
        4 => pair(format!("div_floor({x},-1-abs({y}))"), &|a, b| ratio(a, b).floor() as i64),
        5 => pair(format!("div_ceil({x},-1-abs({y}))"), &|a, b| ratio(a, b).ceil() as i64),
        6 => pair(format!("div_trunc({x},-1-abs({y}))"), &|a, b| ratio(a, b).trunc() as i64),
        7..=11 => {
            let sign = ["<", "<=", "=", ">=", ">"][usize::from(form - 7)];
            pair(format!("({x}{sign}{y})"), &|a, b| meets((sign, b), a).into())
        }
        12 => pair(format!("({x}>2 and {y}<3)"), &|a, b| (a > 2 && b < 3).into()),
        13 => pair(format!("({x}>2 or {y}<3)"), &|a, b| (a > 2 || b < 3).into()),
        14 => pair(format!("max({x},{y})"), &i64::max),
        15 => combine(format!("min({count}#{x})"), &pool, |values| sorted(values)[0]),
        16 => combine(format!("sum({count}#{x})"), &pool, |values| values.iter().sum()),
        17 => combine(format!("orderstat({x},{count},2)"), &pool, |values| sorted(values)[1]),
        18 => combine(format!("binom({count},{x}>1)"), &pool, |values| {
            values.iter().filter(|&&value| value > 1).count() as i64
        }),
        19 => pair(format!("({x}!={y})"), &|a, b| (a != b).into()),
        20 => pair(format!("floor({x}/(1+abs({y})))"), &|a, b| a.div_euclid(1 + b.abs())),
        21 => pair(format!("ceil({x} [cold]/(1+abs({y})))"), &|a, b| -(-a).div_euclid(1 + b.abs())),
        22 => combine(format!("ladder(d3,{x})"), &[&plain(3), a], |values| {
            values[0] + if values[0] == 3 { values[1] } else { 0 }
        }),
        _ => combine(format!("((min(abs({x}),2))d4)"), &[a, &plain(4), &plain(4)], |values| {
            values[1..].iter().take(values[0].unsigned_abs() as usize).sum()
        }),
    }
}

pub fn plain(sides: i64) -> Roll {
    let odds = (1..=sides).map(|face| (face, 1.0 / sides as f64)).collect();
    Roll { text: format!("d{sides}"), odds }
}

fn roll() -> impl Strategy<Value = Roll> {
    term().prop_recursive(2, 4, 2, |inner| {
        (0..FORMS, inner.clone(), inner, 2..4_usize)
            .prop_map(|(form, a, b, count)| compose(form, &a, &b, count))
    })
}

/// Checks each total's chance, and gives the tolerance that the abandoned paths call for.
#[track_caller]
pub fn assert_agrees(table: &DiceTable, roll: &Roll) -> f64 {
    let tolerance = 1e-12 + (1.0 - roll.odds.values().sum::<f64>()).abs();
    assert!(tolerance < 1e-8, "{roll:?}");
    for total in (table.min()..=table.max()).chain(roll.odds.keys().map(|&total| total as i32)) {
        let expected = roll.odds.get(&total.into()).copied().unwrap_or(0.0);
        assert!((table.probability(total) - expected).abs() <= tolerance, "{roll:?} at {total}");
    }
    tolerance
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_engine_agrees_with_brute_force(roll in roll(), mut bits in prop::collection::vec(any::<u64>(), 20)) {
        let table = crate::as_written(&roll.text);
        let tolerance = assert_agrees(&table, &roll);
        let mean: f64 = roll.odds.iter().map(|(&total, chance)| total as f64 * chance).sum();
        prop_assert!((table.mean() - mean).abs() <= 1e3 * tolerance);

        bits.sort_unstable();
        prop_assert!(bits.iter().map(|&bits| table.roll(bits)).is_sorted());
        for bits in bits {
            let (total, point) = (i64::from(table.roll(bits)), bits as f64 / 2_f64.powi(64));
            let under: f64 = roll.odds.range(..total).map(|(_, chance)| chance).sum();
            prop_assert!(under - tolerance <= point && point <= under + roll.odds[&total] + tolerance);
        }
    }
}

/// A wrong denominator would give the next fraction up, which a larger one would not repeat.
#[test]
fn fractions_are_exact_wherever_they_are_given() {
    let (closed, open) = (Cell::new(0), Cell::new(0));
    proptest!(seeded(400), |(roll in roll())| {
        let is_open = ["x", "!!", "!p"].iter().any(|name| roll.text.replace("max", "").contains(name));
        let Ok((analysis, fractions)) = Analysis::with_fractions(&roll.text) else {
            prop_assert!(is_open, "every closed roll has fractions");
            return Ok(());
        };
        let finer = format!("{}+0*d7+0*40d[1,2,3,4,5]+0*40d6+0*40d4", roll.text);
        if let Ok((_, finer)) = Analysis::with_fractions(&finer) {
            prop_assert_eq!(&fractions, &finer);
            let compared = if is_open { &open } else { &closed };
            compared.set(compared.get() + 1);
        }
        for (fraction, &chance) in fractions.iter().zip(analysis.table.pmf()) {
            let (top, bottom) = fraction.split_once('/').unwrap_or((fraction, "1"));
            let value = top.parse::<f64>().unwrap() / bottom.parse::<f64>().unwrap();
            prop_assert!(bottom.len() > 300 || (value - chance).abs() <= 1e-15 * chance + 1e-30);
        }
    });
    assert!(closed.get() >= 100 && open.get() >= 40, "{closed:?} closed, {open:?} open");
}
