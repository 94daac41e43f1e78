//! What a change of config does to each wait.

use std::collections::BTreeMap;

use prd_tables_build::__tool::{ANSWER_PERCENTILES, Config, NamedWait, Remark};

use super::tables::{Edit, Verb};
use crate::render::Text;
use crate::render::numbers::{apart, grouped, mean, means_apart, share};
use crate::view::answer::{Promise, Summary, asked, longest_words};

/// Answers are good to this part of themselves, and a small chance to `ERROR`.
const PRECISION: f64 = 1e-9;
const ERROR: f64 = 1e-15;

/// A refusal is stated, and is no error here, since it may be just what the edit does or mends.
type Side<'c> = (&'c NamedWait, Result<Summary<'c>, Remark>);

/// Those that leave a promise broken, or a wait with no answer, come first.
pub fn compare(old: &Config, new: &Config) -> Vec<Edit> {
    let mut pairs = BTreeMap::<&str, [Option<Side<'_>>; 2]>::new();
    for (index, config) in [old, new].into_iter().enumerate() {
        for side in config.waits.iter().zip(Summary::each(config, |_| false)) {
            let sides = pairs.entry(&side.0.name).or_default();
            sides[index] = Some(side);
        }
    }
    let mut pairs: Vec<_> = pairs.into_iter().collect();
    pairs.sort_by_key(|(_, [_, new])| !new.as_ref().is_some_and(fails));
    let edit = |(name, sides): (&str, [Option<Side<'_>>; 2])| {
        let (verb, lines) = match &sides {
            [Some(old), Some(new)] => (Verb::Changed, changed(old, new)),
            [Some(old), None] => (Verb::Removed, alone(old)),
            [None, new] => (Verb::Added, alone(new.as_ref()?)),
        };
        (!lines.is_empty()).then(|| Edit {
            label: name.to_owned(),
            verb,
            figures: Vec::new(),
            lines,
        })
    };
    pairs.into_iter().filter_map(edit).collect()
}

fn fails((_, solved): &Side<'_>) -> bool {
    solved.as_ref().map_or(true, |summary| summary.promise.as_ref().is_some_and(|p| !p.is_kept))
}

fn alone((wait, solved): &Side<'_>) -> Vec<Text> {
    [Text::from("for ") + asked::goal(&wait.question)].into_iter().chain(stated(solved)).collect()
}

fn stated(solved: &Result<Summary<'_>, Remark>) -> Vec<Text> {
    let summary = match solved {
        Ok(summary) => summary,
        Err(refusal) => return vec![Text::from("it has no answer: ") + cause(refusal)],
    };
    let [half, _, _, most] = summary.percentiles.map(grouped);
    let (mean, longest) = (mean(summary.mean), longest_words(summary.longest));
    let lines = [
        Some(format!("half of players have it by attempt {half}, and 99% by {most}")),
        Some(format!("mean {mean}, longest {longest}")),
        summary.within.map(|within| format!("done {}", done(Some(within)))),
        summary.promise.as_ref().map(Promise::verdict),
    ];
    let tally = (!summary.tally.is_empty())
        .then(|| Text::from("on the way ") + asked::tally_words(&summary.tally));
    lines.into_iter().flatten().map(Text::from).chain(tally).collect()
}

fn cause(refusal: &Remark) -> String {
    refusal.fault.cause().lines().next().unwrap_or_default().replace('`', "\"")
}

fn done(within: Option<(u64, f64)>) -> String {
    within.map_or("not asked".to_owned(), |(attempts, chance)| {
        format!("{} by attempt {}", share(chance), grouped(attempts))
    })
}

/// Empty if nothing changed.
fn changed((old, before): &Side<'_>, (new, after): &Side<'_>) -> Vec<Text> {
    let is_same_question = asked::meaning(&old.question) == asked::meaning(&new.question);
    let mut lines = match (before, after) {
        (Ok(before), Ok(after)) => {
            moved(before, after).into_iter().map(Text::from).chain(tallied(before, after)).collect()
        }
        (Err(before), Err(after)) if is_same_question && before.fault == after.fault => Vec::new(),
        (Ok(_), _) | (_, Err(_)) => stated(after),
        (Err(_), _) => {
            ["it had no answer before".into()].into_iter().chain(stated(after)).collect()
        }
    };
    if !is_same_question {
        let [was, is] = [old, new].map(|wait| asked::goal(&wait.question));
        if was != is {
            lines.push(Text::from("for ") + was + " → " + is);
        } else if lines.is_empty() {
            lines.push("its gates or outcomes change, but its figures do not".into());
        }
    }
    let terms = |wait: &NamedWait| (wait.question.within, wait.promise);
    if lines.is_empty() && terms(old) != terms(new) {
        lines.push("its within or its promise changes".into());
    }
    lines
}

fn differ(old: f64, new: f64) -> bool {
    (old - new).abs() > PRECISION * old + ERROR
}

/// A line for each outcome whose mean on the way is not what it was.
fn tallied(old: &Summary<'_>, new: &Summary<'_>) -> Vec<Text> {
    let mut means = BTreeMap::<&str, [Option<f64>; 2]>::new();
    for (side, summary) in [old, new].into_iter().enumerate() {
        for &(name, count) in &summary.tally {
            means.entry(name).or_default()[side] = Some(count);
        }
    }
    let line = |(name, sides): (&str, [Option<f64>; 2])| {
        let [before, after] = match sides {
            [Some(old), Some(new)] => differ(old, new).then(|| means_apart([old, new]))?,
            _ => sides.map(|side| side.map_or("not counted".to_owned(), mean)),
        };
        Some(Text::written(name) + format!(" on the way {before} → {after}"))
    };
    means.into_iter().filter_map(line).collect()
}

fn moved(old: &Summary<'_>, new: &Summary<'_>) -> Vec<String> {
    let arrow = |[old, new]: [String; 2]| if old == new { new } else { format!("{old} → {new}") };
    let by = |index: usize| arrow([old, new].map(|side| grouped(side.percentiles[index])));
    let mut lines = Vec::new();
    if by(0).contains('→') || by(3).contains('→') {
        lines.push(format!("half of players have it by attempt {}, and 99% by {}", by(0), by(3)));
    } else {
        let others = [1, 2].into_iter().filter(|&i| old.percentiles[i] != new.percentiles[i]);
        lines.extend(others.map(|index| {
            format!("{}% of players have it by attempt {}", ANSWER_PERCENTILES[index], by(index))
        }));
    }
    if differ(old.mean, new.mean) {
        lines.push(format!("mean {}", arrow(means_apart([old.mean, new.mean]))));
    }
    if old.longest != new.longest {
        lines.push(format!("longest {}", arrow([old.longest, new.longest].map(longest_words))));
    }
    match (old.within, new.within) {
        (Some((attempts, before)), Some((same, after))) if attempts == same => {
            let chances = apart([before, after]).filter(|_| differ(before, after));
            let line = |chances| format!("done by attempt {}: {}", grouped(same), arrow(chances));
            lines.extend(chances.map(line));
        }
        (None, None) => {}
        (before, after) => lines.push(format!("done {}", arrow([before, after].map(done)))),
    }
    promised(old.promise.as_ref(), new.promise.as_ref(), lines)
}

/// Adds what became of the promise to `lines`. A broken one goes first.
fn promised(old: Option<&Promise>, new: Option<&Promise>, mut lines: Vec<String>) -> Vec<String> {
    let [before, after] =
        [old, new].map(|side| side.map(|each| (each.share, each.is_ceiling, each.within)));
    if before != after {
        let [before, after] = [old, new].map(|side| side.map_or("none".into(), Promise::terms));
        lines.push(format!("promise {before} → {after}"));
    }
    let Some(new) = new else { return lines };
    match (old.map(|old| old.is_kept), new.is_kept) {
        (Some(true), false) => lines.insert(0, format!("{} It was kept before.", new.verdict())),
        (Some(false), true) => lines.push(format!("{} It was broken before.", new.verdict())),
        _ if lines.is_empty() => {}
        (_, false) => lines.insert(0, new.verdict()),
        (_, true) => lines.push(new.verdict()),
    }
    lines
}
