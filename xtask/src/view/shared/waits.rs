//! Waits as rows, figures and charts, for every kind that either succeeds or misses.

use prd_tables_build::__tool::{Band, CERTAIN, WAIT_PERCENTILES, Wait};
use serde_json::{Value as Json, json};

use super::draws::Draws;
use super::odds::Bound;
use super::view::{Count, Figure, Tally, Value};
use crate::render::numbers::{data, percent, precise};
use crate::render::svg::{Axis, Chart, Series, Span};
use crate::render::{Grid, joined};

/// Past this many attempts, they are grouped: for people, and for programs.
pub const MAX_ROWS: u64 = 120;
pub const MAX_DATA_ROWS: u64 = 10_000;

pub const ABOUT: &str = "A wait is the attempts from one success to the next.";
pub const NEVER: &str = "No attempt ever succeeds.";
pub const PERCENTILES_HEADING: &str = "percentiles (50/95/99)";
const _: () = assert!(matches!(WAIT_PERCENTILES, [50, 95, 99]));

pub fn longest_wait(guaranteed_by: Option<u64>) -> String {
    guaranteed_by.map_or("endless".to_owned(), |attempt| attempt.to_string())
}

/// The most misses in a row.
pub fn longest_drought(guaranteed_by: Option<u64>) -> String {
    longest_wait(guaranteed_by.map(|attempt| attempt - 1))
}

/// A threshold as a fraction in lowest terms.
pub fn fraction(band: &Band) -> String {
    match band.threshold.trailing_zeros() {
        63.. => (band.threshold >> 63).to_string(),
        twos => format!("{}/{}", band.threshold >> twos, CERTAIN >> twos),
    }
}

/// Those of a chance, so that a plain one compares with a PRD.
pub fn chance_figures(kind: &str, chance: String, guaranteed_by: Option<u64>) -> Vec<Figure> {
    let guarantee = guaranteed_by.map_or("none".to_owned(), |attempt| attempt.to_string());
    vec![
        Value::Words(chance).named("chance"),
        Value::Words(kind.to_owned()).named("kind"),
        Value::Words(longest_drought(guaranteed_by)).named("longest drought"),
        Value::Words(guarantee).named("guaranteed by attempt"),
    ]
}

pub fn json(wait: &Wait) -> Json {
    let [median, p95, p99] = wait.percentiles;
    json!({ "mean": wait.mean, "sd": wait.sd, "median": median, "p95": p95, "p99": p99, "longest": wait.longest })
}

/// A row for each wait. One that is `None` never ends.
pub fn summaries(waits: impl IntoIterator<Item = (String, Option<Wait>)>) -> Grid {
    let percentiles = WAIT_PERCENTILES.map(|percentile| format!("{percentile}% within"));
    let heading = ["wait", "mean", "sd"].map(String::from).into_iter().chain(percentiles);
    let mut grid = Grid::new(heading.chain(["longest".to_owned()]));
    for (name, wait) in waits {
        let figures = wait.as_ref().map_or([const { String::new() }; 5], |wait| {
            let [median, p95, p99] = wait.percentiles.map(|attempts| attempts.to_string());
            [format!("{:.2}", wait.mean), format!("{:.2}", wait.sd), median, p95, p99]
        });
        let longest = longest_wait(wait.and_then(|wait| wait.longest));
        grid.row([name].into_iter().chain(figures).chain([longest]));
    }
    grid
}

pub fn sentence(wait: &Wait) -> String {
    format!(
        "wait: mean {:.2}, sd {:.2}, {PERCENTILES_HEADING} {}, longest {}",
        wait.mean,
        wait.sd,
        joined(wait.percentiles, "/"),
        longest_wait(wait.longest)
    )
}

pub fn grid(bands: &[Band]) -> Grid {
    let mut grid = Grid::new(["attempt", "chance", "share of waits", "by then"]);
    for band in bands {
        let chances = [band.chance(), band.share, band.within].map(precise);
        grid.bar([band.label()].into_iter().chain(chances), band.share);
    }
    grid
}

/// The columns that every kind's CSV starts with.
pub fn csv(bands: &[Band]) -> Grid {
    let mut grid = Grid::new(["attempt", "chance", "wait_from", "wait_share"]);
    for band in bands {
        let [first, last] = [band.first, band.last].map(|attempt| attempt.to_string());
        grid.row([last, data(band.chance()), first, data(band.share)]);
    }
    grid
}

pub fn band_json(band: &Band, exact: Option<String>) -> Json {
    let mut row = json!({ "attempt": band.last, "chance": band.chance(), "wait_from": band.first, "wait_share": band.share, "within": band.within });
    if let Some(fraction) = exact {
        row["exact"] = fraction.into();
    }
    row
}

pub fn chances(bands: &[Band], bound: Bound) -> Vec<f64> {
    let mut before = 0.0;
    let chance = |band: &Band| match bound {
        Bound::Exactly => band.share,
        Bound::AtLeast => 1.0 - std::mem::replace(&mut before, band.within),
        Bound::AtMost => band.within,
    };
    bands.iter().map(chance).collect()
}

pub fn span(band: &Band) -> Span {
    let [first, last] = [band.first, band.last].map(|attempt| attempt.min(i64::MAX as u64) as i64);
    Span { first, last }
}

pub fn y_label(bound: Bound) -> String {
    match bound {
        Bound::Exactly => "Share of waits".to_owned(),
        _ => format!("Share of waits of {} so many", bound.words()),
    }
}

/// A bar for each band. A guarantee that is far past every likely wait is left off.
pub fn chart(title: String, subtitle: String, bands: &[Band], bound: Bound) -> Chart {
    let width = bands.first().map_or(1, |band| band.last);
    let bands = &bands[..bands.iter().take_while(|band| band.last - band.first < width).count()];
    let grouping = if width == 1 { String::new() } else { format!(" (up to {width} to a bar)") };
    Chart {
        title,
        subtitle,
        axis: Axis {
            label: format!("Attempts{grouping}"),
            spans: bands.iter().map(span).collect(),
        },
        y_label: y_label(bound),
        bars: Some(Series { name: String::new(), chances: chances(bands, bound) }),
        lines: Vec::new(),
    }
}

/// What `roll` should come near.
pub struct Expected {
    pub bands: Vec<Band>,
    pub rate: f64,
    pub guaranteed_by: Option<u64>,
}

/// Adds its own keys to `json`.
pub fn tally(
    Expected { mut bands, rate: expected_rate, guaranteed_by }: Expected,
    mut json: Json,
    draws: &Draws,
    mut roll: impl FnMut(u64) -> bool,
) -> Tally {
    if let Some(end) = bands.last().filter(|_| guaranteed_by.is_none()) {
        let (first, share) = (end.last.saturating_add(1), 1.0 - end.within);
        bands.push(Band { first, last: u64::MAX, share, within: 1.0, ..*end });
    }
    let (mut counts, mut misses, mut longest) = (vec![0_u64; bands.len()], 0, 0);
    draws.for_each(|bits| {
        if roll(bits) {
            counts[bands.partition_point(|band| band.last <= misses)] += 1;
            misses = 0;
        } else {
            misses += 1;
            longest = misses.max(longest);
        }
    });

    let successes: u64 = counts.iter().sum();
    let rate = successes as f64 / draws.count as f64;
    json["successes"] = successes.into();
    json["observed_rate"] = rate.into();
    json["expected_rate"] = expected_rate.into();
    json["longest_drought"] = longest.into();
    let (mut rows, mut lines) = (Vec::new(), Vec::new());
    for (band, count) in bands.iter().zip(counts) {
        let (result, label) = match band.last {
            u64::MAX => (format!("{}+", band.first).into(), format!("{}+", band.first)),
            last => (last.into(), band.label()),
        };
        rows.push(Count { result, count, expected: band.share });
        lines.push(Count { result: label.into(), count, expected: band.share });
    }
    let summary = format!(
        "{successes} successes: rate {} observed, {} expected\nlongest drought {longest} observed, {} possible",
        percent(rate),
        percent(expected_rate),
        longest_drought(guaranteed_by)
    );
    Tally { heading: "wait", rows, lines, nothing: None, summary, json }
}
