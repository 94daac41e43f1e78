//! Questions that are rare, long or wide, against closed forms.

use prd_tables_build::__tool::{Circumstances, DropSolver, Table};

use super::{PLAYERS, assert_near, solve};
use crate::waits::{answer, ask};

/// The mean wait of `five_star`, as GGanalysis gives it.
const FIVE_STAR: f64 = 62.297332039630945;

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn harmonic(count: u32) -> f64 {
    (1..=count).map(|term| 1.0 / f64::from(term)).sum()
}

#[test]
fn rarity_costs_no_memory() {
    let tables = format!(
        "{PLAYERS}[drops.rare]\ntwo = [{{ item = 'x', chance = '1/200' }}, {{ item = 'y', chance = '1/500' }}]"
    );
    let both = 200.0 + 500.0 - 1.0 / (1.0 - 0.995 * 0.998);
    for (keys, mean) in [
        ("from = ['fifty_fifty', '1/1000000']", 1.5e6),
        ("from = ['five_star', '1/1000000000'], count = 2", FIVE_STAR * 2e9),
        ("from = ['five_star', 'fifty_fifty', '1/5000']", FIVE_STAR * 7500.0),
        ("from = ['five_star', '1/200'], count = 7", FIVE_STAR * 1400.0),
        ("from = ['five_star', 'two'], get = ['x', 'y']", FIVE_STAR * both),
        ("from = ['spark', '1/100000']", 2e7),
    ] {
        assert_near(answer(&tables, keys).mean, mean);
    }
    // A spark comes at every 200th attempt, and at no other.
    let spark = answer(PLAYERS, "from = ['spark', '1/100000']");
    assert_near(spark.chance_within(20_000_199), 1.0 - (1e5 * (-1e-5_f64).ln_1p()).exp());
    assert_eq!(spark.percentiles[0], 200 * 69_315);
}

#[test]
fn things_that_are_alike_are_lumped() {
    let tables = format!(
        "{PLAYERS}[loot.big]\nalbum = {{ {} }}\n[drops.big]\nall = [{}]\nsome = [{{ item = '@all', chance = '1%' }}]\napart = [{}]",
        each(100, |card| format!("c{card} = 1,")),
        each(50, |item| format!("{{ item = 'o{item}' }},")),
        each(100, |item| format!("{{ item = 'o{item}', chance = '5%' }},")),
    );
    let together = answer(&tables, "from = 'some', get = '@all', within = 70");
    assert_near(together.chance.unwrap(), 1.0 - 0.99_f64.powi(70));
    let apart = answer(&tables, "from = 'apart', get = '@apart', within = 70");
    assert_near(apart.chance.unwrap(), (1.0 - 0.95_f64.powi(70)).powi(100));
    for (gate, mean) in [("1%", 100.0), ("five_star", FIVE_STAR)] {
        let found = answer(&tables, &format!("from = ['{gate}', 'album'], get = '@album'"));
        assert_near(found.mean, mean * 100.0 * harmonic(100));
        assert!((0.9..1.0).contains(&(found.percentiles[0] as f64 / found.mean)));
    }
    // Poissonized, the mean for m copies of n is n ∫ 1 − (1 − P(fewer than m))^n (Newman and Shepp, 1960).
    let lacking = |time: f64| {
        let terms = (0..6).scan((-time).exp(), |term, k| {
            Some(std::mem::replace(term, *term * time / f64::from(k + 1)))
        });
        1.0 - (1.0 - terms.sum::<f64>()).powi(7)
    };
    let integral =
        0.005 + (1..8000).map(|step| 0.01 * lacking(0.01 * f64::from(step))).sum::<f64>();
    let copies = answer(PLAYERS, "from = ['five_star', 'standard'], get = '@standard', count = 6");
    assert_near(copies.mean, FIVE_STAR * 7.0 * integral);
    // With the guarantee, one five-star in three is a standard one, and the first comes one sooner.
    let pulled = answer(PLAYERS, "from = 'banner', get = '@standard', count = 6");
    assert_near(pulled.mean, FIVE_STAR * (3.0 * 7.0 * integral - 1.0));
}

#[test]
fn unequal_marks_cost_nothing_where_only_their_number_counts() {
    let tables = format!(
        "[loot.g]\nhats = {{ {} }}\n[drops.g]\nbox = [{{ item = '@hats', chance = '25%', no_repeats = true, refills = true }}]\n\
         chest = [{}{{ item = 'Coins', weight = 1 }}]",
        each(60, |hat| format!("h{hat} = {},", hat + 1)),
        each(40, |gift| format!("{{ item = 'g{gift}', weight = {}, once = true }},", gift + 1)),
    );
    assert_near(answer(&tables, "from = 'box', get = '@hats'").mean, 240.0);
    let config = crate::config(&tables);
    let (_, hats) = solve(&config, "box", &Circumstances::default());
    assert_near(hats["h0"].0.chance, 0.25 / 1830.0);
    assert_near(hats["h0"].1.unwrap().mean, 0.25 / 60.0);
    let (_, gifts) = solve(&config, "chest", &Circumstances::default());
    assert_eq!(["g7", "Coins"].map(|item| gifts[item].1.unwrap().mean), [0.0, 1.0]);
}

#[test]
fn counters_that_do_not_bear_cost_nothing() {
    let curves = each(30, |nth| format!("pity.c{nth} = {{ base = '1%', hard = 1000 }}\n"));
    let rows = each(30, |nth| format!("{{ item = 'o{nth}', chance = '@c{nth}' }},"));
    let tables = format!("{curves}drops.boss = [{rows}]");
    let mean = (1.0 - 0.99_f64.powi(1000)) / 0.01;
    assert_near(answer(&tables, "from = 'boss', get = 'o29'").mean, mean);
    let (nothing, odds) = solve(&crate::config(&tables), "boss", &Circumstances::default());
    assert_near(nothing, 0.99_f64.powi(30));
    assert_near(odds["o3"].1.unwrap().mean, 1.0 / mean);
    let fault = ask(&tables, "from = 'boss', get = '@boss'").map(drop).unwrap_err().to_string();
    assert!(fault.contains("past the limit") && fault.contains("which works"), "{fault}");
}

#[test]
fn a_million_coins() {
    let tables = "drops.a = [{ item = 'Coins', chance = '60%', count = '100..250' }]";
    // By the renewal theorem, the last drop overshoots by E[X(X − 1)] / 2E[X] on average.
    let overshoot =
        (100..=250).map(|coins| f64::from(coins * (coins - 1))).sum::<f64>() / 151.0 / 350.0;
    assert_near(
        answer(tables, "from = 'a', get = 'Coins', count = 1000000").mean,
        (1e6 + overshoot) / 105.0,
    );
}

#[test]
fn a_quota_spreads_its_successes_evenly() {
    let first = answer("quota.q = '30%'", "from = 'q'");
    assert_near(first.mean, 2.2);
    assert_eq!((first.percentiles[1], first.longest), (3, Some(4)));
    // Ten attempts have exactly three successes, and eleven have a fourth 30% of the time.
    let halved = answer("quota.q = '30%'", "from = ['q', '50%']");
    assert_near(halved.chance_within(10), 0.875);
    assert_near(halved.chance_within(11), 0.875 + 0.3 / 16.0);
}

#[test]
fn a_tables_figures_count_its_rolls() {
    let config = crate::config(PLAYERS);
    let figures = |name| {
        let Table::Drops(list) = crate::find(&config, name) else { panic!("{name}") };
        let odds =
            DropSolver::new(&list.group, &Circumstances::default()).tables(list.index, 0).unwrap();
        (list.group.lists[odds.outcomes[0].variant].name.clone(), odds.outcomes[0], odds.overall)
    };
    let (name, next, overall) = figures("banner");
    assert_eq!(name, "FIVES");
    assert_near(next.chance, 0.006);
    assert_near(overall.unwrap()[0].mean, 1.0 / FIVE_STAR);
    let (name, next, overall) = figures("zombie");
    assert_eq!((&*name, next.max, overall), ("RUNES", 2, None));
    assert_near(next.mean, 0.3);
}
