//! A plain chance: the same at every attempt, with no guarantee.

use anyhow::Result;
use prd_tables::{__load, Chance};
use prd_tables_build::__tool::{
    Band, FineChance, PityTable, PlainSchedule, Schedule, Wait, as_chance, bands,
};
use serde_json::{Value as Json, json};

use crate::render::numbers::{always_percent, brief, data, one_in};
use crate::render::{BOLD, Grid, Text};
use crate::view::shared::draws::Draws;
use crate::view::shared::odds::{Bound, Odds};
use crate::view::shared::view::{Figure, Tally, View};
use crate::view::shared::waits::{self, ABOUT, Expected, MAX_DATA_ROWS, MAX_ROWS, NEVER};

pub enum Plain<'t> {
    Ppm(Chance),
    Fine(&'t FineChance),
}

impl Plain<'_> {
    fn schedule(&self) -> PlainSchedule {
        match self {
            Self::Ppm(chance) => PlainSchedule::from_ppm(chance.ppm()),
            Self::Fine(chance) => PlainSchedule(chance.threshold),
        }
    }

    fn chance(&self) -> f64 {
        match self {
            Self::Ppm(chance) => f64::from(chance.ppm()) / 1e6,
            Self::Fine(chance) => as_chance(chance.threshold).min(1.0 - f64::EPSILON),
        }
    }

    fn percentage(&self) -> String {
        match self {
            Self::Ppm(chance) => chance.to_string(),
            Self::Fine(_) => always_percent(self.chance()),
        }
    }

    fn fraction(&self) -> String {
        let ppm = match self {
            Self::Ppm(chance) => chance.ppm(),
            Self::Fine(chance) => return chance.fraction.clone(),
        };
        match num_integer::gcd(ppm, 1_000_000) {
            1_000_000 => (ppm / 1_000_000).to_string(),
            common => format!("{}/{}", ppm / common, 1_000_000 / common),
        }
    }

    fn wait(&self) -> Option<Wait> {
        Wait::of(&self.schedule())
    }

    fn bands(&self, max_bands: u64) -> Vec<Band> {
        bands(&self.schedule(), self.wait().map_or(Vec::new(), |wait| wait.band_ends(max_bands, 1)))
    }
}

impl View for Plain<'_> {
    fn section(&self) -> &'static str {
        "Plain chances"
    }

    fn odds(&self) -> Odds<'_> {
        let end = self.wait().map_or(1, |wait| wait.horizon);
        Odds::Waits { schedule: Box::new(self.schedule()), end, corners: Vec::new() }
    }

    fn text(&self, name: &str, exact: bool) -> Result<String> {
        let exactly = if exact { format!(", exactly {}", self.fraction()) } else { String::new() };
        let (percentage, odds) = (self.percentage(), one_in(self.chance()));
        let mut text =
            format!("{BOLD}{name}{BOLD:#}: a plain chance of {percentage} ({odds}){exactly}\n");
        let Some(wait) = self.wait() else { return Ok(format!("{text}{NEVER}\n")) };
        if wait.longest.is_none() {
            text += "Every attempt has the same chance, so no attempt is guaranteed.\n";
        }
        if let Self::Fine(FineChance { nearest_ppm, fraction, .. }) = self {
            text += &format!(
                "The nearest that a `Prd` or a `Chance` can take is {}. For these very odds, write {{ base = \"{fraction}\" }} under [pity].\n",
                Chance::from_ppm(*nearest_ppm)
            );
        }
        let grid = waits::grid(&self.bands(MAX_ROWS)).to_text();
        Ok(format!("{text}\n{grid}\n{ABOUT}\n\n{}\n", waits::sentence(&wait)))
    }

    fn json(&self, name: &str, exact: bool) -> Result<Json> {
        let (ppm, nearest) = match self {
            Self::Ppm(chance) => (Some(chance.ppm()), chance.ppm()),
            Self::Fine(chance) => (None, chance.nearest_ppm),
        };
        let row = |band: &Band| waits::band_json(band, exact.then(|| self.fraction()));
        Ok(json!({
            "name": name,
            "chance": self.chance(),
            "ppm": ppm,
            "nearest_ppm": nearest,
            "guaranteed_by": self.schedule().guaranteed_by(),
            "wait": self.wait().as_ref().map(waits::json),
            "attempts": self.bands(MAX_DATA_ROWS).iter().map(row).collect::<Json>(),
        }))
    }

    fn csv(&self, exact: bool) -> Result<Grid> {
        let bands = self.bands(MAX_DATA_ROWS);
        let mut grid = waits::csv(&bands);
        grid.column("within", bands.iter().map(|band| data(band.within)));
        if exact {
            grid.column("exact", std::iter::repeat(self.fraction()));
        }
        Ok(grid)
    }

    fn svg(&self, name: &str, bound: Bound) -> Result<String> {
        let subtitle = format!("a plain chance of {}", brief(self.chance()));
        Ok(waits::chart(format!("The wait for {name}"), subtitle, &self.bands(MAX_ROWS), bound)
            .to_svg())
    }

    fn tally(&self, name: &str, draws: &Draws) -> Tally {
        let guaranteed_by = self.schedule().guaranteed_by();
        let expected = Expected { bands: self.bands(MAX_ROWS), rate: self.chance(), guaranteed_by };
        match self {
            Self::Ppm(chance) => {
                let json = json!({ "name": name, "ppm": chance.ppm() });
                waits::tally(expected, json, draws, |bits| chance.roll(bits))
            }
            Self::Fine(chance) => {
                // A game would roll these odds as a curve that never rises.
                let table = PityTable::steady(chance.threshold).expect("it is between 0 and 1");
                let (curve, json) = (__load::pity(&table), json!({ "name": name }));
                waits::tally(expected, json, draws, |bits| curve.roll(&mut 0, bits))
            }
        }
    }

    fn summary(&self) -> Vec<(&'static str, Text)> {
        let drought = waits::longest_drought(self.schedule().guaranteed_by());
        vec![
            ("chance", self.percentage().into()),
            ("odds", one_in(self.chance()).into()),
            ("longest drought", drought.into()),
        ]
    }

    fn identity(&self) -> String {
        self.fraction()
    }

    fn figures(&self, _: &Odds<'_>) -> Vec<Figure> {
        waits::chance_figures("plain", self.percentage(), self.schedule().guaranteed_by())
    }
}
