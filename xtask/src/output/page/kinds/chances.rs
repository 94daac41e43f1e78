//! What either succeeds or misses: a plain chance, a PRD and a pity curve.

use prd_tables::Chance;
use prd_tables_build::__tool::{Band, CERTAIN, PityTable, PrdSchedule, Schedule, as_chance, bands};

use crate::output::page::card::{Body, Fact, Grid, Row};
use crate::output::page::chart::Chart;
use crate::output::page::words::{attempts, average, capped, odds, percent, range, whole};
use crate::view::waits::{MAX_ROWS, span};

const OVERALL: &str = "The overall rate is the share of all attempts that succeed in the long run.";

fn fact(name: &'static str, chance: f64) -> Fact {
    Fact::new(name, percent(chance), odds(chance))
}

fn of_threshold(threshold: u64) -> f64 {
    capped(as_chance(threshold), threshold >= CERTAIN)
}

fn guarantee(attempt: Option<u64>) -> Fact {
    match attempt {
        Some(attempt) => Fact::new("Guaranteed by", format!("attempt {}", whole(attempt)), ""),
        None => Fact::new("Guarantee", "None", ""),
    }
}

pub fn plain(chance: f64) -> Body<'static> {
    let about = match chance {
        0.0 => "This never happens.",
        1.0 => "This happens every time.",
        _ => "Every attempt has the same chance, whatever came before. There is no guarantee.",
    };
    let facts = vec![fact("Each attempt", chance)];
    Body { kind: "Chance", about: about.to_owned(), facts, ..Body::default() }
}

pub fn prd(chance: Chance) -> Body<'static> {
    let rate = f64::from(chance.ppm()) / 1e6;
    let Some(last) = chance.guaranteed_by().filter(|&last| last > 1) else { return plain(rate) };
    let schedule = PrdSchedule(chance.step());
    let start = of_threshold(schedule.threshold(1));
    Body {
        kind: "Chance",
        about: format!(
            "The chance rises after every miss, and starts again after a success. {OVERALL}"
        ),
        facts: vec![
            fact("Starting chance", start),
            fact("Overall rate", rate),
            guarantee(Some(last)),
        ],
        // A rare PRD has millions of attempts to walk.
        grid: (last <= MAX_ROWS).then(|| grid(&schedule, &bands(&schedule, 1..=last))),
        ..Body::default()
    }
}

pub fn pity(table: &PityTable) -> Body<'static> {
    let (curve, wait) = (&table.curve, &table.wait);
    let start = of_threshold(curve.threshold(1));
    if curve.settled() <= 1 || wait.longest == Some(1) {
        return plain(start);
    }
    let bands = table.bands(MAX_ROWS);
    // A guarantee that is far past every likely wait is left off the chart.
    let width = bands.first().map_or(1, |band| band.last);
    let even = bands.iter().take_while(|band| band.last - band.first < width);
    let bars: Vec<_> = even.map(|band| (span(band), band.within)).collect();
    Body {
        kind: "Chance",
        about: format!(
            "The chance depends on how many attempts have missed in a row, and starts again after a success. {OVERALL}"
        ),
        facts: vec![
            fact("Starting chance", start),
            fact("Overall rate", capped(table.rate(), false)),
            guarantee(wait.longest),
        ],
        sentences: vec![format!(
            "On average a success takes {} attempts, and at least half come within {}.",
            average(wait.mean),
            attempts(wait.percentiles[0])
        )],
        chart: Chart::of_attempts("Chance of a success within this many attempts", &bars),
        grid: Some(grid(curve, &bands)),
        ..Body::default()
    }
}

fn grid(schedule: &dyn Schedule, bands: &[Band]) -> Grid<'static> {
    let row = |band: &Band| {
        let first = of_threshold(schedule.threshold(band.first));
        let mut chances = vec![percent(first), percent(of_threshold(band.threshold))];
        chances.dedup();
        Row {
            name: range(band.first, band.last).into(),
            chance: band.within,
            cells: vec![chances.join(" to "), percent(band.within)],
        }
    };
    let headings = &["Attempt", "Chance", "Success by then"];
    Grid::of_numbers("Chance of each attempt", headings, bands.iter().map(row).collect())
}
