//! A table's figures, before and after.

use prd_tables_build::__tool::{Schedule, as_chance, totals};
use prd_tables_build::DiceTable;

use super::listing::Listing;
use crate::render::numbers::{apart, brief, precise};
use crate::render::{Text, Value};
use crate::view::{Facts, Figure, Odds};

/// Figures that are this close, for their size, differ only by rounding.
const ROUNDING: f64 = 1e-13;

pub struct Compared {
    pub name: &'static str,
    /// Before and after, or the one value if it reads the same.
    pub text: Text,
    pub has_moved: bool,
}

/// Those that both tables have, and then where the odds moved, if they `differ`.
pub fn compare(old: &Facts<'_>, new: &Facts<'_>, differ: bool, listing: Listing) -> Vec<Compared> {
    let pair = |figure: &Figure| {
        let was = old.figures.iter().find(|was| was.name == figure.name)?;
        Some(figure_pair(figure.name, [&was.value, &figure.value], listing))
    };
    let (written, figures): (Vec<_>, Vec<_>) = (new.figures.iter().filter(|it| it.is_compared))
        .partition(|figure| matches!(figure.value, Value::Written(_)));
    let mut compared = match [old, new].map(|side| side.odds.totals().and_then(|it| it.condition)) {
        [Some(old), Some(new)] => {
            let [old, new] = [old, new].map(|chance| Value::Words(brief(chance)));
            vec![figure_pair("holds", [&old, &new], listing)]
        }
        _ => figures.into_iter().filter_map(pair).collect(),
    };
    compared.extend(written.into_iter().filter_map(pair));
    compared.extend(pinpoint(&old.odds, &new.odds, differ));
    compared
}

/// Numbers and chances get the digits that it takes to show that they moved.
fn figure_pair(name: &'static str, [old, new]: [&Value; 2], listing: Listing) -> Compared {
    let is_near = |old: f64, new: f64| (old - new).abs() <= ROUNDING * old.abs();
    let [before, after] = match (old, new) {
        (&Value::Number(old, _), &Value::Number(new, _)) => {
            let with = |decimals| [old, new].map(|number| format!("{number:.decimals$}"));
            let shown = (2..=10_usize).map(with).find(|[a, b]| a != b && !is_near(old, new));
            shown.unwrap_or_else(|| with(2)).map(Text::from)
        }
        (&Value::Chance(old, _), &Value::Chance(new, _)) => {
            let shown = apart([old, new]).filter(|_| !is_near(old, new));
            shown.unwrap_or_else(|| [new; 2].map(precise)).map(Text::from)
        }
        (Value::Written(old), Value::Written(new)) => listing.excerpts([old, new]),
        _ => [old, new].map(Value::to_text),
    };
    let has_moved = before != after;
    Compared { name, text: if has_moved { before + " → " + after } else { after }, has_moved }
}

/// Where the odds moved, so that even the smallest change has a figure. `None` if their shape or
/// kind has no such figure, and empty if they are the same odds.
fn pinpoint(old: &Odds<'_>, new: &Odds<'_>, differ: bool) -> Option<Compared> {
    let (name, text) = match (old, new) {
        (Odds::Totals(old), Odds::Totals(new)) => {
            // A condition's own figure says it all, unless it moved too little to show there.
            let holds = old.condition.zip(new.condition);
            let is_needed = differ && holds.is_none_or(|(old, new)| brief(old) == brief(new));
            ("largest change", is_needed.then(|| largest_change(&old.table, &new.table)))
        }
        (Odds::Waits(old), Odds::Waits(new)) if old.is_curve() => {
            let corners = [&old.corners[..], &new.corners].concat();
            ("first change", differ.then(|| first_change(&*old.schedule, &*new.schedule, &corners)))
        }
        _ => return None,
    };
    Some(Compared {
        name,
        has_moved: text.is_some(),
        text: text.map(Text::from).unwrap_or_default(),
    })
}

fn largest_change(old: &DiceTable, new: &DiceTable) -> String {
    let change = |total: i32| (new.probability(total) - old.probability(total)).abs();
    let larger = |best, total| if change(total) > change(best) { total } else { best };
    let total = totals(old).chain(totals(new)).fold(old.min(), larger);
    match apart([old, new].map(|table| table.probability(total))) {
        Some([before, after]) => format!("at {total}: {before} → {after}"),
        None => {
            format!("too small to state: digest {:#018x} → {:#018x}", old.digest(), new.digest())
        }
    }
}

fn first_change(old: &dyn Schedule, new: &dyn Schedule, corners: &[u64]) -> String {
    // Two straight lines that part do so straight after a corner.
    let mut attempts: Vec<u64> = corners.iter().flat_map(|&corner| [corner, corner + 1]).collect();
    attempts.sort_unstable();
    let thresholds = |attempt| [old.threshold(attempt), new.threshold(attempt)];
    let stated = attempts.iter().find_map(|&attempt| {
        let [before, after] = thresholds(attempt);
        // A ramp rounds its step once and adds it, where a list rounds each attempt.
        let chances = (before.abs_diff(after) > attempt).then(|| [before, after].map(as_chance))?;
        let [before, after] = apart(chances)?;
        Some(format!("at attempt {attempt}: {before} → {after}"))
    });
    stated.unwrap_or_else(|| {
        let differs = |&attempt: &u64| old.threshold(attempt) != new.threshold(attempt);
        let attempt = attempts.into_iter().find(differs).unwrap_or(1);
        let [before, after] = thresholds(attempt);
        let units = before.abs_diff(after);
        format!("at attempt {attempt}: rounding only, by {units} in 2^63, but the digest changes")
    })
}
