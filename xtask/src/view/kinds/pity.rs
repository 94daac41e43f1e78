//! A pity curve.

use anyhow::Result;
use prd_tables::__load;
use prd_tables_build::__tool::{Band, PityTable, as_chance};
use serde_json::{Value as Json, json};

use crate::render::numbers::{always_percent, data, decimal, one_in, precise};
use crate::render::{BOLD, Grid, Text, joined};
use crate::view::shared::draws::Draws;
use crate::view::shared::odds::{Bound, Odds};
use crate::view::shared::view::{Figure, Tally, Value, View};
use crate::view::shared::waits::{
    self, ABOUT, Expected, MAX_DATA_ROWS, MAX_ROWS, PERCENTILES_HEADING, fraction, longest_wait,
};

pub struct Pity<'t>(pub &'t PityTable);

impl Pity<'_> {
    /// The attempt that cannot miss, if the curve gets there without the help of `hard`.
    fn certain_by(&self) -> Option<u32> {
        let is_early = |&attempt: &u32| self.0.hard_cap.is_none_or(|(hard, _)| attempt < hard);
        self.0.guaranteed_by.filter(is_early)
    }
}

impl View for Pity<'_> {
    fn section(&self) -> &'static str {
        "Pity"
    }

    fn odds(&self) -> Odds<'_> {
        let PityTable { curve, wait, .. } = self.0;
        let is_near = |&longest: &u64| longest <= MAX_ROWS || longest / 2 <= wait.horizon;
        let end = wait.longest.filter(is_near).unwrap_or(wait.horizon);
        Odds::Waits { schedule: Box::new(curve.clone()), end, corners: curve.corners() }
    }

    fn text(&self, name: &str, exact: bool) -> Result<String> {
        let bands = self.0.bands(MAX_ROWS);
        let mut grid = waits::grid(&bands);
        if exact {
            grid.column("exact chance", bands.iter().map(fraction));
        }
        let cap = match (self.certain_by(), self.0.hard_cap) {
            (Some(attempt), None) => format!("It is certain by attempt {attempt}.\n"),
            (Some(attempt), Some((hard, _))) => format!(
                "It is certain by attempt {attempt}, so no wait reaches the hard cap, attempt {hard}.\n"
            ),
            (None, Some((hard, share))) => {
                format!("{} of waits reach the hard cap, attempt {hard}.\n", precise(share))
            }
            (None, None) => String::new(),
        };
        Ok(format!(
            "{BOLD}{name}{BOLD:#}: {}\n\n{}\n{ABOUT} A row's chance is that of its last attempt.\n\n\
             overall rate {} ({})\n{}\n{cap}",
            self.0.keys,
            grid.to_text(),
            always_percent(self.0.rate()),
            one_in(self.0.rate()),
            waits::sentence(&self.0.wait),
        ))
    }

    fn json(&self, name: &str, exact: bool) -> Result<Json> {
        let row = |band: &Band| waits::band_json(band, exact.then(|| fraction(band)));
        let (hard, hard_share) = self.0.hard_cap.unzip();
        Ok(json!({
            "name": name,
            "curve": self.0.keys,
            "digest": self.0.curve.digest().to_string(),
            "rate": self.0.rate(),
            "guaranteed_by": self.0.guaranteed_by,
            "hard": hard,
            "hard_share": hard_share,
            "wait": waits::json(&self.0.wait),
            "attempts": self.0.bands(MAX_DATA_ROWS).iter().map(row).collect::<Json>(),
        }))
    }

    fn csv(&self, exact: bool) -> Result<Grid> {
        let bands = self.0.bands(MAX_DATA_ROWS);
        let mut grid = waits::csv(&bands);
        grid.column("within", bands.iter().map(|band| data(band.within)));
        if exact {
            grid.column("exact", bands.iter().map(fraction));
        }
        Ok(grid)
    }

    fn svg(&self, name: &str, bound: Bound) -> Result<String> {
        let wait = &self.0.wait;
        let subtitle = format!(
            "overall rate {}; mean {:.2}, median {}, longest {}",
            precise(self.0.rate()),
            wait.mean,
            wait.percentiles[0],
            longest_wait(wait.longest)
        );
        Ok(waits::chart(format!("The wait for {name}"), subtitle, &self.0.bands(MAX_ROWS), bound)
            .to_svg())
    }

    fn tally(&self, name: &str, draws: &Draws) -> Tally {
        let (bands, rate) = (self.0.bands(MAX_ROWS), self.0.rate());
        let expected = Expected { bands, rate, guaranteed_by: self.0.wait.longest };
        let (pity, mut misses) = (__load::pity(self.0), 0);
        waits::tally(expected, json!({ "name": name }), draws, |bits| pity.roll(&mut misses, bits))
    }

    fn summary(&self) -> Vec<(&'static str, Text)> {
        let cap = match (self.certain_by(), self.0.hard_cap) {
            (Some(attempt), _) => format!("certain by attempt {attempt}"),
            (None, Some((_, share))) => precise(share),
            (None, None) => "no cap".to_owned(),
        };
        vec![
            ("curve", Text::written(&self.0.keys)),
            ("overall", precise(self.0.rate()).into()),
            ("mean wait", decimal(self.0.wait.mean).into()),
            (PERCENTILES_HEADING, joined(self.0.wait.percentiles, "/").into()),
            ("longest wait", longest_wait(self.0.wait.longest).into()),
            ("reach the hard cap", cap.into()),
            ("digest", Text::written(self.identity())),
        ]
    }

    fn details(&self) -> Option<Grid> {
        let mut grid = Grid::new(["attempt", "chance", "by then"]);
        for band in self.0.bands(MAX_ROWS) {
            let first = as_chance(self.0.curve.threshold(band.first));
            let mut chances = vec![precise(first), precise(band.chance())];
            chances.dedup();
            grid.row([band.label(), chances.join(" to "), precise(band.within)]);
        }
        Some(grid)
    }

    fn identity(&self) -> String {
        format!("{:#018x}", self.0.curve.digest())
    }

    fn figures(&self, _: &Odds<'_>) -> Vec<Figure> {
        vec![
            Value::Chance(self.0.rate()).named("overall"),
            Value::Number(self.0.wait.mean).named("mean wait"),
            Value::Words(joined(self.0.wait.percentiles, "/")).named(PERCENTILES_HEADING),
            Value::Words(longest_wait(self.0.wait.longest)).named("longest wait"),
            Value::Written(self.0.keys.clone()).named("curve"),
        ]
    }
}
