//! The odds of each wait for a success, for a plain chance, a PRD and a pity curve.

use std::cell::OnceCell;

use prd_tables_build::__tool::{
    Band, CERTAIN, PlainSchedule, QuotaSchedule, Schedule, WAIT_PERCENTILES, Wait, as_chance, bands,
};
use prd_tables_build::prd_constant;
use serde_json::{Value as Json, json};

use crate::render::numbers::{capped, percent, precise};
use crate::render::{Columns, Grid, Style, Value};

/// Past this many attempts, they are grouped: for people, and for programs.
pub const MAX_ROWS: u64 = 120;
const MAX_DATA_ROWS: u64 = 10_000;
const QUOTA: &str = "quota";
const _: () = assert!(matches!(WAIT_PERCENTILES, [50, 95, 99]));

pub struct Waits<'t> {
    /// Such as "PRD".
    pub name: &'static str,
    pub schedule: Box<dyn Schedule + 't>,
    /// Successes per attempt, in the long run.
    pub rate: f64,
    /// A curve's attempts between which its chance is a straight line. The others have none.
    pub corners: Vec<u64>,
    /// Its rows go at least this far.
    pub(super) notable: u64,
    /// A PRD's rate.
    pub(super) prd_ppm: Option<u32>,
    /// A plain chance as it was given, which its threshold only rounds.
    pub(super) fraction: Option<String>,
    /// A rare PRD has millions of attempts to walk, so that is left until it is asked for.
    pub(super) wait: OnceCell<Option<Wait>>,
}

impl<'t> Waits<'t> {
    pub(super) fn new(name: &'static str, schedule: impl Schedule + 't, rate: f64) -> Self {
        let (schedule, (corners, prd_ppm, fraction, wait)) =
            (Box::new(schedule), Default::default());
        Self { name, schedule, rate, corners, notable: 1, prd_ppm, fraction, wait }
    }

    /// Averaged over the long run, since a quota's chance depends on more than its misses.
    pub(super) fn quota(ppm: u32) -> Self {
        let rate = f64::from(ppm) / 1e6;
        match QuotaSchedule::new(ppm) {
            Some(quota) => Self::new(QUOTA, quota, rate),
            None => Self::new(QUOTA, PlainSchedule::from_ppm(ppm), rate),
        }
    }

    pub fn is_quota(&self) -> bool {
        self.name == QUOTA
    }

    /// `None` if no attempt ever succeeds.
    pub fn wait(&self) -> Option<&Wait> {
        self.wait.get_or_init(|| Wait::of(&*self.schedule)).as_ref()
    }

    pub fn is_curve(&self) -> bool {
        !self.corners.is_empty()
    }

    /// A PRD's, which is slow to solve.
    pub fn constant(&self) -> Option<f64> {
        self.prd_ppm.map(prd_constant)
    }

    /// The other ways to roll a PRD's rate, which it is shown beside.
    pub fn rivals(&self) -> Vec<Waits<'static>> {
        let Some(ppm) = self.prd_ppm else { return Vec::new() };
        vec![Waits::quota(ppm), Waits::new("plain", PlainSchedule::from_ppm(ppm), self.rate)]
    }

    /// The last attempt that is worth charting. A guarantee far past every likely wait is not.
    pub fn end(&self) -> u64 {
        let Some(wait) = self.wait() else { return 1 };
        let is_near = |&longest: &u64| longest <= MAX_ROWS || longest / 2 <= wait.horizon;
        wait.longest.filter(is_near).unwrap_or(wait.horizon)
    }

    pub fn bands(&self, max_rows: u64) -> Vec<Band> {
        let ends = self.wait().map(|wait| wait.band_ends(max_rows, self.notable));
        bands(&*self.schedule, ends.unwrap_or_default())
    }

    /// The chance of an attempt, once it is reached.
    pub fn chance(&self, attempt: u64) -> f64 {
        let threshold = self.schedule.threshold(attempt);
        capped(as_chance(threshold), threshold == CERTAIN)
    }

    /// Those of a band's first and last attempts, or just one if they read the same.
    pub fn chances(&self, band: &Band, style: Style) -> String {
        let [first, last] = [band.first, band.last].map(|attempt| style(self.chance(attempt)));
        if first == last { first } else { format!("{first} to {last}") }
    }

    pub fn columns(&self, for_programs: bool, exact: bool) -> Columns {
        let rows = &self.bands(if for_programs { MAX_DATA_ROWS } else { MAX_ROWS });
        let (rivals, mut columns) = (self.rivals(), Columns::with_bars(rows, |it| it.share));
        // Rivals take up the room for more digits, and for the running total.
        let (style, share, within): (Style, _, _) = match rivals[..] {
            [] => (precise, "share of waits".to_owned(), "by then"),
            _ => (percent, format!("{} wait", self.name), ""),
        };
        columns.add("", "attempt", rows, |it| Value::Words(it.label()));
        columns.add("", "chance", rows, |it| Value::Words(self.chances(it, style)));
        columns.add("attempt", "", rows, |it| Value::data(it.last));
        columns.add("chance", "", rows, |it| Value::Chance(it.chance(), style));
        columns.add("wait_from", "", rows, |it| Value::data(it.first));
        columns.add("wait_share", &share, rows, |it| Value::Chance(it.share, style));
        columns.add("within", within, rows, |it| Value::Chance(it.within, style));
        for Waits { name, schedule, .. } in rivals {
            let (key, heading) = (format!("{name}_wait_share"), format!("{name} wait"));
            let rows = bands(&*schedule, rows.iter().map(|band| band.last));
            columns.add(&key, &heading, &rows, |it| Value::Chance(it.share, style));
        }
        if exact {
            let exactly = |it: &Band| {
                self.fraction.clone().unwrap_or_else(|| fraction(it.threshold, CERTAIN))
            };
            columns.add("exact", "exact chance", rows, |it| Value::Words(exactly(it)));
        }
        columns
    }

    pub fn summary_json(&self) -> Json {
        self.wait().map_or(Json::Null, |&Wait { mean, sd, percentiles: [median, p95, p99], longest, .. }| {
            json!({ "mean": mean, "sd": sd, "median": median, "p95": p95, "p99": p99, "longest": longest })
        })
    }
}

/// In lowest terms.
pub(super) fn fraction(part: u64, all: u64) -> String {
    let common = num_integer::gcd(part, all);
    if common == all {
        (part / all).to_string()
    } else {
        format!("{}/{}", part / common, all / common)
    }
}

pub fn longest_wait(guaranteed_by: Option<u64>) -> String {
    guaranteed_by.map_or("endless".to_owned(), |attempt| attempt.to_string())
}

/// The most misses in a row.
pub fn longest_drought(guaranteed_by: Option<u64>) -> String {
    longest_wait(guaranteed_by.map(|attempt| attempt - 1))
}

/// A row for each, under its name.
pub fn summaries<'w>(each: impl IntoIterator<Item = (&'w str, &'w Waits<'w>)>) -> Grid {
    let mut grid =
        Grid::new(["wait", "mean", "sd", "50% within", "95% within", "99% within", "longest"]);
    for (name, waits) in each {
        let figures = waits.wait().map_or([const { String::new() }; 5], |wait| {
            let [median, p95, p99] = wait.percentiles.map(|attempts| attempts.to_string());
            [format!("{:.2}", wait.mean), format!("{:.2}", wait.sd), median, p95, p99]
        });
        let longest = longest_wait(waits.schedule.guaranteed_by());
        grid.row([name.to_owned()].into_iter().chain(figures).chain([longest]));
    }
    grid
}

/// The first attempt whose chance is not that of attempt 1.
pub fn leaves_start(schedule: &dyn Schedule, corners: &[u64]) -> Option<u64> {
    // A straight line that leaves the first chance does so just after a corner.
    let near = corners.iter().flat_map(|&corner| [corner, corner + 1]);
    near.filter(|&attempt| schedule.threshold(attempt) != schedule.threshold(1)).min()
}
