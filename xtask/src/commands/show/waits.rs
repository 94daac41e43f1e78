//! Chances and curves side by side.

use anyhow::{Result, ensure};
use prd_tables_build::__tool::Wait;

use super::several::{NO_FRACTIONS, Several};
use crate::commands::args::ShowFormat;
use crate::view::{Comparison, Odds, waits};

pub fn show(several: &Several<'_>, odds: &[Odds<'_>]) -> Result<String> {
    let (mut schedules, mut last) = (Vec::new(), 1);
    for odds in odds {
        if let Odds::Waits { schedule, end, .. } = odds {
            schedules.push(&**schedule);
            last = last.max(*end);
        }
    }
    let shown = Comparison::of_waits(&schedules, last, several.bound, several.extent());
    if let ShowFormat::Svg = several.format {
        let subtitle = "The wait for a success".to_owned();
        return Ok(several.svg(shown, subtitle, "Attempts", waits::y_label(several.bound)));
    }
    ensure!(!several.exact, NO_FRACTIONS);
    if let ShowFormat::Csv = several.format {
        return Ok(several.grid(&shown).to_csv());
    }
    let each = several.names.iter().cloned().zip(schedules.into_iter().map(Wait::of));
    Ok(several.text(&several.about(&shown), &[several.grid(&shown), waits::summaries(each)]))
}
