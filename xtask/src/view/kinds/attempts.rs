//! What either succeeds or misses: a plain chance, a PRD and a pity curve.

use prd_tables::Chance;
use prd_tables_build::__tool::{
    FineChance, PityTable, PlainSchedule, PrdSchedule, Schedule, as_chance,
};

use crate::render::numbers::{always_percent, both_ways, capped, decimal, one_in, precise};
use crate::render::{Value, joined};
use crate::view::facts::{Facts, Odds};
use crate::view::waits::{Waits, fraction, longest_drought, longest_wait};

pub fn chance(ppm: u32) -> Facts<'static> {
    let waits = Waits::new("plain", PlainSchedule::from_ppm(ppm), f64::from(ppm) / 1e6);
    let fraction = Some(fraction(ppm.into(), 1_000_000));
    plain(Waits { fraction, ..waits }, Chance::from_ppm(ppm).to_string(), Some(ppm), ppm)
}

/// A chance that can be typed, but which no `Chance` holds.
pub fn fine_chance(chance: &FineChance) -> Facts<'static> {
    let FineChance { threshold, nearest_ppm, fraction, .. } = chance;
    let rate = capped(as_chance(*threshold), false);
    let waits = Waits::new("plain", PlainSchedule(*threshold), rate);
    let waits = Waits { fraction: Some(fraction.clone()), ..waits };
    let mut facts = plain(waits, always_percent(rate), None, *nearest_ppm);
    facts.about += &format!(
        "\nThe nearest that a `Prd` or a `Chance` can take is {}. For these very odds, write {{ base = \"{fraction}\" }} under [pity].",
        Chance::from_ppm(*nearest_ppm)
    );
    facts
}

fn plain(waits: Waits<'_>, percentage: String, ppm: Option<u32>, nearest_ppm: u32) -> Facts<'_> {
    let (rate, guarantee) = (waits.rate, waits.schedule.guaranteed_by());
    let mut facts = Facts::new("chance", "Plain chances", Odds::Waits(waits));
    facts.about = format!("a plain chance of {percentage} ({})", one_in(rate));
    if 0.0 < rate && rate < 1.0 {
        facts.about += "\nEvery attempt has the same chance, so no attempt is guaranteed.";
    }
    facts.state("", "chance", Value::Words(percentage));
    facts.list("chance", "odds", Value::Chance(rate, one_in));
    facts.data("ppm", ppm);
    facts.data("nearest_ppm", nearest_ppm);
    state_guarantee(&mut facts, guarantee);
    facts
}

pub fn prd(ppm: u32) -> Facts<'static> {
    let chance = Chance::from_ppm(ppm);
    let (step, guarantee) = (chance.step(), chance.guaranteed_by());
    let waits = Waits::new("PRD", PrdSchedule(step), f64::from(ppm) / 1e6);
    let mut facts = Facts::new("prd", "PRDs", Odds::Waits(Waits { prd_ppm: Some(ppm), ..waits }));
    (facts.title, facts.about) = (Some(chance.to_string()), format!("step {step}"));
    if let Some(attempt) = guarantee {
        facts.about += &format!(
            "\nGuaranteed by attempt {attempt}: at a steady chance, the longest drought is {} misses.",
            attempt - 1
        );
        facts.notes.push(format!(
            "This is a PRD: each miss raises the next attempt's chance, and {chance} is the rate in the long run.\n\
             For a plain chance, which is the same at every attempt, type a fraction such as 1/4."
        ));
    }
    facts.state("", "chance", Value::Words(chance.to_string()));
    facts.list("", "first attempt", Value::Chance(as_chance(step), precise));
    facts.data("ppm", ppm);
    state_guarantee(&mut facts, guarantee);
    facts.list("step", "step", Value::Words(step.to_string()));
    facts
}

pub fn quota(ppm: u32) -> Facts<'static> {
    let (chance, waits) = (Chance::from_ppm(ppm), Waits::quota(ppm));
    let guarantee = waits.schedule.guaranteed_by();
    let mut facts = Facts::new("quota", "Quotas", Odds::Waits(waits));
    facts.about = format!("a quota of {chance}, which spreads its successes evenly");
    if let Some(attempt) = guarantee {
        facts.about += &format!("\nGuaranteed by attempt {attempt}, at a steady chance.");
        facts.notes.push(
            "An attempt's chance is its average in the long run. For a new quota's first success, ask `wait`.".to_owned(),
        );
    }
    facts.state("", "chance", Value::Words(chance.to_string()));
    facts.data("ppm", ppm);
    state_guarantee(&mut facts, guarantee);
    facts
}

fn state_guarantee(facts: &mut Facts<'_>, guarantee: Option<u64>) {
    let attempt = guarantee.map_or("none".to_owned(), |attempt| attempt.to_string());
    facts.state("", "longest drought", Value::Words(longest_drought(guarantee)));
    facts.state("", "guaranteed by attempt", Value::Words(attempt));
    facts.data("guaranteed_by", guarantee);
}

pub fn pity(table: &PityTable) -> Facts<'_> {
    let PityTable { keys, curve, wait, hard_cap, .. } = table;
    let waits = Waits {
        corners: curve.corners(),
        notable: curve.listed.len() as u64 + 1,
        wait: Some(wait.clone()).into(),
        ..Waits::new("curve", curve.clone(), table.rate())
    };
    let mut facts = Facts::new("pity", "Pity", Odds::Waits(waits));
    facts.about = keys.clone();
    facts.notes.push(format!("The overall rate is {}.", both_ways(table.rate())));
    // The attempt that cannot miss, if the curve gets there without the help of `hard`.
    let is_early = |&attempt: &u64| hard_cap.is_none_or(|(hard, _)| attempt < hard.into());
    let cap = match (curve.guaranteed_by().filter(is_early), hard_cap) {
        (Some(attempt), _) => {
            let unreached = hard_cap.map_or(String::new(), |(hard, _)| {
                format!(", so no wait reaches the hard cap, attempt {hard}")
            });
            facts.notes.push(format!("It is certain by attempt {attempt}{unreached}."));
            format!("certain by attempt {attempt}")
        }
        (None, &Some((hard, share))) => {
            let share = precise(share);
            facts.notes.push(format!("{share} of waits reach the hard cap, attempt {hard}."));
            share
        }
        (None, None) => "no cap".to_owned(),
    };
    facts.state("curve", "curve", Value::Written(keys.clone()));
    facts.state("rate", "overall", Value::Chance(table.rate(), precise));
    facts.state("", "mean wait", Value::Number(wait.mean, decimal));
    facts.state("", "percentiles (50/95/99)", Value::Words(joined(wait.percentiles, "/")));
    facts.state("", "longest wait", Value::Words(longest_wait(wait.longest)));
    facts.list("", "reach the hard cap", Value::Words(cap));
    facts.digest(curve.digest());
    facts.data("guaranteed_by", table.guaranteed_by);
    facts.data("hard", hard_cap.map(|(hard, _)| hard));
    facts.data("hard_share", hard_cap.map(|(_, share)| share));
    facts
}
