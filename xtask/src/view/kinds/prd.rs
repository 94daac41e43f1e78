//! A PRD, beside a quota and a plain chance at the same rate.

use anyhow::Result;
use prd_tables::Chance;
use prd_tables_build::__tool::{
    Band, PlainSchedule, PrdSchedule, QuotaSchedule, Wait, as_chance, bands,
};
use prd_tables_build::prd_constant;
use serde_json::{Value as Json, json};

use crate::render::numbers::{brief, data, percent, precise};
use crate::render::svg::Series;
use crate::render::{BOLD, Grid, Text};
use crate::view::shared::draws::Draws;
use crate::view::shared::odds::{Bound, Odds};
use crate::view::shared::view::{Figure, Tally, View};
use crate::view::shared::waits::{self, ABOUT, Expected, NEVER, fraction, longest_drought};

const MAX_BANDS: u64 = 100;

pub struct Prd(pub Chance);

/// Something of each way to roll one chance.
struct Ways<T> {
    prd: T,
    quota: T,
    plain: T,
}

impl Prd {
    fn schedule(&self) -> PrdSchedule {
        PrdSchedule(self.0.step())
    }

    /// A PRD's wait is under four times its mean in all but a few cases in a million.
    fn horizon(&self) -> u64 {
        4_000_000_u64.div_ceil(self.0.ppm().max(1).into())
    }

    /// The bands are equally wide, but the last runs on to the guarantee. There are none at 0%.
    fn band_ends(&self) -> Vec<u64> {
        let Some(guarantee) = self.0.guaranteed_by() else { return Vec::new() };
        let width = if guarantee <= MAX_BANDS { 1 } else { self.horizon().div_ceil(MAX_BANDS) };
        (1..guarantee.min(MAX_BANDS)).map(|band| band * width).chain([guarantee]).collect()
    }

    fn bands(&self) -> Ways<Vec<Band>> {
        let quota = QuotaSchedule::new(self.0.ppm());
        Ways {
            prd: bands(&self.schedule(), self.band_ends()),
            quota: quota.map_or(Vec::new(), |quota| bands(&quota, self.band_ends())),
            plain: bands(&PlainSchedule::from_ppm(self.0.ppm()), self.band_ends()),
        }
    }

    fn waits(&self) -> Ways<Option<Wait>> {
        Ways {
            prd: Wait::of(&self.schedule()),
            quota: QuotaSchedule::new(self.0.ppm()).and_then(|quota| Wait::of(&quota)),
            plain: Wait::of(&PlainSchedule::from_ppm(self.0.ppm())),
        }
    }
}

impl View for Prd {
    fn section(&self) -> &'static str {
        "PRDs"
    }

    fn odds(&self) -> Odds<'_> {
        let end = self.0.guaranteed_by().map_or(1, |guarantee| guarantee.min(self.horizon()));
        Odds::Waits { schedule: Box::new(self.schedule()), end, corners: Vec::new() }
    }

    fn text(&self, _: &str, exact: bool) -> Result<String> {
        let (chance, constant) = (self.0, prd_constant(self.0.ppm()));
        let heading =
            format!("{BOLD}{chance}{BOLD:#}: constant {constant}, step {}", chance.step());
        let Some(guarantee) = chance.guaranteed_by() else {
            return Ok(format!("{heading}\n{NEVER}\n"));
        };
        let Ways { prd, quota, plain } = self.bands();
        let mut grid = Grid::new(["attempt", "chance", "PRD wait"]);
        for band in &prd {
            grid.bar([band.label(), percent(band.chance()), percent(band.share)], band.share);
        }
        grid.column("quota wait", quota.iter().map(|band| percent(band.share)));
        grid.column("plain wait", plain.iter().map(|band| percent(band.share)));
        if exact {
            grid.column("exact chance", prd.iter().map(fraction));
        }
        let Ways { prd, quota, plain } = self.waits();
        let names = ["PRD", "quota", "plain"].map(String::from);
        Ok(format!(
            "{heading}\nGuaranteed by attempt {guarantee}: at a steady chance, the longest drought is {} misses.\n\n{}\n\
             {ABOUT} A row's chance is the PRD's, at its last attempt.\n\n{}",
            guarantee - 1,
            grid.to_text(),
            waits::summaries(names.into_iter().zip([prd, quota, plain])).to_text(),
        ))
    }

    fn json(&self, _: &str, exact: bool) -> Result<Json> {
        let (bands, wait) = (self.bands(), self.waits());
        let attempts = bands.prd.iter().enumerate().map(|(index, band)| {
            let mut row = waits::band_json(band, exact.then(|| fraction(band)));
            row["plain_wait_share"] = bands.plain[index].share.into();
            row["quota_wait_share"] = bands.quota[index].share.into();
            row
        });
        Ok(json!({
            "ppm": self.0.ppm(),
            "constant": prd_constant(self.0.ppm()),
            "step": self.0.step().to_string(),
            "guaranteed_by": self.0.guaranteed_by(),
            "wait": wait.prd.as_ref().map(waits::json),
            "plain_wait": wait.plain.as_ref().map(waits::json),
            "quota_wait": wait.quota.as_ref().map(waits::json),
            "attempts": attempts.collect::<Json>(),
        }))
    }

    fn csv(&self, exact: bool) -> Result<Grid> {
        let Ways { prd, quota, plain } = self.bands();
        let mut grid = waits::csv(&prd);
        grid.column("plain_wait_share", plain.iter().map(|band| data(band.share)));
        if exact {
            grid.column("exact", prd.iter().map(fraction));
        }
        grid.column("quota_wait_share", quota.iter().map(|band| data(band.share)));
        Ok(grid)
    }

    fn svg(&self, _: &str, bound: Bound) -> Result<String> {
        let Ways { prd, quota, plain } = self.bands();
        let is_seen = |&row: &usize| [&prd, &quota, &plain].iter().any(|way| way[row].share > 1e-4);
        let seen = &prd[..(0..prd.len()).take_while(is_seen).count()];
        let subtitle = self.0.guaranteed_by().map_or(NEVER.to_owned(), |attempt| {
            let first = brief(as_chance(self.0.step()));
            format!("first attempt {first}; guaranteed by attempt {attempt}")
        });
        let title = format!("The wait for a success at {}", self.0);
        let mut chart = waits::chart(title, subtitle, seen, bound);
        let series = |name: &str, bands: &[Band]| Series {
            name: name.to_owned(),
            chances: waits::chances(&bands[..chart.axis.spans.len()], bound),
        };
        chart.lines = vec![series("plain chance", &plain), series("quota", &quota)];
        chart.bars = Some(series("PRD", &prd));
        Ok(chart.to_svg())
    }

    fn tally(&self, _: &str, draws: &Draws) -> Tally {
        let expected = Expected {
            bands: bands(&self.schedule(), self.band_ends()),
            rate: f64::from(self.0.ppm()) / 1e6,
            guaranteed_by: self.0.guaranteed_by(),
        };
        let mut counter = prd_tables::Prd::new(self.0);
        waits::tally(expected, json!({ "ppm": self.0.ppm() }), draws, |bits| counter.roll(bits))
    }

    fn summary(&self) -> Vec<(&'static str, Text)> {
        vec![
            ("chance", self.0.to_string().into()),
            ("first attempt", precise(as_chance(self.0.step())).into()),
            ("longest drought", longest_drought(self.0.guaranteed_by()).into()),
            ("step", self.0.step().to_string().into()),
        ]
    }

    fn identity(&self) -> String {
        self.0.to_string()
    }

    fn figures(&self, _: &Odds<'_>) -> Vec<Figure> {
        waits::chance_figures("PRD", self.0.to_string(), self.0.guaranteed_by())
    }
}
