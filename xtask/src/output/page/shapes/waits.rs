//! What either succeeds or misses.

use std::collections::BTreeSet;

use prd_tables_build::__tool::{Band, bands};

use crate::output::page::card::{Body, Fact, Figure, Grid, Line};
use crate::output::page::words::{attempts, average, odds, percent};
use crate::render::numbers::{capped, range, whole};
use crate::view::waits::{MAX_ROWS, Waits, leaves_start};
use crate::view::{Bound, Comparison, Extent};

const CHART: Extent = Extent { max_rows: MAX_ROWS as usize, ..Extent::CHART };
/// Up to here, each attempt has a row of its own.
const MAX_SINGLE_ATTEMPTS: u64 = 300;

fn fact(name: &'static str, chance: f64) -> Fact {
    Fact::new(name, percent(chance), odds(chance))
}

pub fn steady(chance: f64) -> Body<'static> {
    let about = match chance {
        0.0 => "This never happens.",
        1.0 => "This happens every time.",
        _ => "The chance that an attempt succeeds.",
    };
    let facts = vec![fact("Each attempt", chance)];
    Body { kind: "Chance", about: about.to_owned(), facts, ..Body::default() }
}

pub fn body(waits: &Waits<'_>) -> Body<'static> {
    let (start, guarantee) = (waits.chance(1), waits.schedule.guaranteed_by());
    if waits.schedule.settled() <= 1 || guarantee == Some(1) {
        return steady(start);
    }
    if let Some(attempt) = guarantee.filter(|_| waits.is_quota()) {
        let about = "Successes are spread evenly, so there are no long streaks or droughts.";
        let guarantee = Fact::new("Guaranteed by", format!("attempt {}", whole(attempt)), "");
        let facts = vec![fact("Overall rate", waits.rate), guarantee];
        return Body { kind: "Chance", about: about.to_owned(), facts, ..Body::default() };
    }
    let how = if waits.is_curve() {
        "depends on how many attempts have missed in a row"
    } else {
        "rises after every miss"
    };
    let about = format!(
        "The chance {how}, and starts again after a success. \
         The overall rate is the share of all attempts that succeed in the long run."
    );
    let facts = vec![
        fact("Starting chance", start),
        fact("Overall rate", capped(waits.rate, false)),
        match guarantee {
            Some(attempt) => Fact::new("Guaranteed by", format!("attempt {}", whole(attempt)), ""),
            None => Fact::new("Guarantee", "None", ""),
        },
    ];
    let mut body = Body { kind: "Chance", about, facts, ..Body::default() };
    body.sentences.extend(first_change(waits));
    // A rare PRD has millions of attempts to walk.
    let is_quick = waits.is_curve() || guarantee.is_some_and(|last| last <= MAX_ROWS);
    let Some(wait) = is_quick.then(|| waits.wait()).flatten() else { return body };
    body.sentences.push(format!(
        "On average a success takes {} attempts, and at least half come within {}.",
        average(wait.mean),
        attempts(wait.percentiles[0])
    ));
    if guarantee.is_none() {
        let settled = waits.schedule.settled();
        let chance = percent(waits.chance(settled));
        body.sentences
            .push(format!("From attempt {} on, the chance stays at {chance}.", whole(settled)));
    }
    let shown = Comparison::of_waits(&[waits], waits.end(), Bound::AtMost, CHART);
    body.grid = Some(grid(waits, &shown));
    body.figure = Figure::new("Chance of a success within this many attempts", &shown.bars(&[""]));
    body
}

/// Where a curve first leaves its starting chance.
fn first_change(waits: &Waits<'_>) -> Option<String> {
    let (start, schedule) = (waits.schedule.threshold(1), &waits.schedule);
    let attempt = leaves_start(&**schedule, &waits.corners)?;
    let verb = match schedule.threshold(attempt) {
        _ if schedule.guaranteed_by() == Some(attempt) => "jumps",
        next if next > start => "starts to climb",
        _ => "falls",
    };
    let [before, after] = [1, attempt].map(|it| percent(waits.chance(it)));
    Some(format!("The chance {verb} at attempt {}, from {before} to {after}.", whole(attempt)))
}

/// A row ends at each bar of the chart, and at each corner of a curve that has few.
fn grid(waits: &Waits<'_>, chart: &Comparison) -> Grid<'static> {
    let guarantee = waits.schedule.guaranteed_by();
    let mut ends: BTreeSet<u64> = chart.spans.iter().map(|span| span.last.unsigned_abs()).collect();
    ends.extend(waits.corners.iter().filter(|_| waits.corners.len() as u64 <= MAX_ROWS));
    ends.extend(guarantee.map_or([waits.schedule.settled(); 2], |last| [last - 1, last]));
    ends.retain(|&end| end > 0 && guarantee.is_none_or(|last| end <= last));
    let last = ends.last().copied().unwrap_or(1);
    if last <= MAX_SINGLE_ATTEMPTS {
        ends.extend(1..last);
    }
    let line = |band: &Band| Line {
        name: range(band.first, band.last).into(),
        chance: band.within,
        cells: vec![waits.chances(band, percent), percent(band.within)],
    };
    let mut rows: Vec<_> = bands(&*waits.schedule, ends).iter().map(line).collect();
    if guarantee.is_none() {
        let (name, chance) = (format!("{} and later", whole(last + 1)), waits.chance(last + 1));
        let cells = vec![percent(chance), "never certain".to_owned()];
        rows.push(Line { name: name.into(), chance, cells });
    }
    Grid::of_numbers("Chance of each attempt", &["Attempt", "Chance", "Success by then"], rows)
}
