//! What either succeeds or misses.

use prd_tables_build::__tool::Band;

use crate::output::page::card::{Body, Fact, Figure, Grid, Line};
use crate::output::page::words::{attempts, average, odds, percent};
use crate::render::numbers::{capped, range, whole};
use crate::view::waits::{MAX_ROWS, Waits};
use crate::view::{Bound, Comparison, Extent};

const CHART: Extent = Extent { max_rows: MAX_ROWS as usize, ..Extent::CHART };

fn fact(name: &'static str, chance: f64) -> Fact {
    Fact::new(name, percent(chance), odds(chance))
}

pub fn steady(chance: f64) -> Body<'static> {
    let about = match chance {
        0.0 => "This never happens.",
        1.0 => "This happens every time.",
        _ => "Every attempt has the same chance, whatever came before. There is no guarantee.",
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
    // A rare PRD has millions of attempts to walk.
    let is_quick = waits.is_curve() || guarantee.is_some_and(|last| last <= MAX_ROWS);
    let Some(wait) = is_quick.then(|| waits.wait()).flatten() else { return body };
    body.sentences.push(format!(
        "On average a success takes {} attempts, and at least half come within {}.",
        average(wait.mean),
        attempts(wait.percentiles[0])
    ));
    let chart = Comparison::of_waits(&[waits], waits.end(), Bound::AtMost, CHART).bars(&[""]);
    body.figure = Figure::new("Chance of a success within this many attempts", &chart);
    let line = |band: &Band| Line {
        name: range(band.first, band.last).into(),
        chance: band.within,
        cells: vec![waits.chances(band, percent), percent(band.within)],
    };
    let (headings, rows) = (&["Attempt", "Chance", "Success by then"], waits.bands(MAX_ROWS));
    body.grid =
        Some(Grid::of_numbers("Chance of each attempt", headings, rows.iter().map(line).collect()));
    body
}
