use prd_tables::Chance;
use prd_tables_build::__tool::{Band, WAIT_PERCENTILES};
use prd_tables_build::prd_constant;
use serde_json::{Value, json};

use super::{viewed, wait_label};
use crate::commands::args::{ShowFormat, View};
use crate::render::svg::Chart;
use crate::render::{BOLD, Grid, percent, pretty_json};
use crate::view::waits::{Summary, Waits, fraction, longest_drought, longest_wait};

/// Each band, with its share of the waits under plain chance and under a quota.
fn compared(waits: Option<&Waits>) -> impl Iterator<Item = (&Band, f64, f64)> {
    waits.into_iter().flat_map(|waits| {
        let others = waits.plain_shares.iter().zip(&waits.quota_shares);
        waits.bands.iter().zip(others).map(|(band, (&plain, &quota))| (band, plain, quota))
    })
}

pub fn show(chance: Chance, exact: bool, format: ShowFormat, view: View) -> String {
    let waits = Waits::of(chance);
    let bands = compared(waits.as_ref());
    let fraction = |band: &Band| exact.then(|| fraction(band.threshold));
    match format {
        ShowFormat::Text => text(chance, waits.as_ref(), exact),
        ShowFormat::Svg => svg(chance, waits.as_ref(), view),
        ShowFormat::Csv => {
            let heading = ["attempt", "chance", "wait_from", "wait_share", "plain_wait_share"];
            let heading = heading.into_iter().chain(exact.then_some("exact"));
            let mut grid = Grid::new(heading.chain(["quota_wait_share"]));
            for (band, plain, quota) in bands {
                let [chance, share, plain] =
                    [band.chance(), band.share, plain].map(|chance| format!("{chance:?}"));
                grid.row(
                    [band.last.to_string(), chance, band.first.to_string(), share, plain]
                        .into_iter()
                        .chain(fraction(band))
                        .chain([format!("{quota:?}")]),
                );
            }
            grid.to_csv()
        }
        ShowFormat::Json => pretty_json(&json(chance, waits.as_ref(), exact)),
    }
}

pub fn json(chance: Chance, waits: Option<&Waits>, exact: bool) -> Value {
    let wait = |wait: &Summary| {
        let [median, p95, p99] = wait.percentiles;
        json!({ "mean": wait.mean, "sd": wait.sd, "median": median, "p95": p95, "p99": p99, "longest": wait.longest })
    };
    let attempts = compared(waits).map(|(band, plain, quota)| {
        let mut row = json!({
            "attempt": band.last,
            "chance": band.chance(),
            "wait_from": band.first,
            "wait_share": band.share,
            "plain_wait_share": plain,
        "quota_wait_share": quota,
        });
        if exact {
            row["exact"] = fraction(band.threshold).into();
        }
        row
    });
    json!({
        "ppm": chance.ppm(),
        "constant": prd_constant(chance.ppm()),
        "step": chance.step().to_string(),
        "guaranteed_by": chance.guaranteed_by(),
        "wait": waits.map(|waits| wait(&waits.prd())),
        "plain_wait": waits.map(|waits| wait(&waits.plain())),
        "quota_wait": waits.map(|waits| wait(&waits.quota())),
        "attempts": attempts.collect::<Vec<_>>(),
    })
}

fn text(chance: Chance, waits: Option<&Waits>, exact: bool) -> String {
    let heading = format!(
        "{BOLD}{chance}{BOLD:#}: constant {}, step {}",
        prd_constant(chance.ppm()),
        chance.step()
    );
    let (Some(waits), Some(guaranteed_by)) = (waits, chance.guaranteed_by()) else {
        return format!("{heading}\nNo attempt ever succeeds.\n");
    };
    let heading_row = ["attempt", "chance", "PRD wait", "quota wait", "plain wait"];
    let mut attempts = Grid::new(heading_row.into_iter().chain(exact.then_some("exact chance")));
    for (band, plain, quota) in compared(Some(waits)) {
        let chances = [band.chance(), band.share, quota, plain];
        let cells = [band.label()].into_iter().chain(chances.map(percent));
        attempts.bar(cells.chain(exact.then(|| fraction(band.threshold))), band.share);
    }
    let percentiles = WAIT_PERCENTILES.map(|percentile| format!("{percentile}% within"));
    let mut summary = Grid::new(
        ["wait", "mean", "sd"]
            .map(String::from)
            .into_iter()
            .chain(percentiles)
            .chain(["longest".to_owned()]),
    );
    for (name, wait) in [("PRD", waits.prd()), ("quota", waits.quota()), ("plain", waits.plain())] {
        let longest = longest_wait(wait.longest);
        let cells = [name.to_owned(), format!("{:.2}", wait.mean), format!("{:.2}", wait.sd)];
        summary.row(
            cells.into_iter().chain(wait.percentiles.map(|wait| wait.to_string())).chain([longest]),
        );
    }
    format!(
        "{heading}\nGuaranteed by attempt {guaranteed_by}: at a steady chance, the longest drought is {} misses.\n\n{}\n\
         A wait is the attempts from one success to the next. A row's chance is the PRD's, at its last attempt.\n\n{}",
        longest_drought(chance),
        attempts.to_text(),
        summary.to_text(),
    )
}

fn svg(chance: Chance, waits: Option<&Waits>, view: View) -> String {
    let width = waits.map_or(1, |waits| waits.width);
    let is_shown = |&(band, plain, quota): &(&Band, f64, f64)| {
        band.last - band.first < width && band.share.max(plain).max(quota) > 1e-4
    };
    let shown: Vec<_> = compared(waits).take_while(is_shown).collect();
    let subtitle = match chance.guaranteed_by() {
        Some(attempt) => {
            format!("constant {:.4e}; guaranteed by attempt {attempt}", prd_constant(chance.ppm()))
        }
        None => "no attempt ever succeeds".to_owned(),
    };
    Chart {
        title: format!("The wait for a success at {chance}"),
        subtitle,
        x_label: format!(
            "Attempts{}",
            if width == 1 { String::new() } else { format!(" ({width} to a bar)") }
        ),
        y_label: wait_label(view),
        marks: shown
            .iter()
            .map(|(band, ..)| if view == View::AtMost { band.last } else { band.first } as i64)
            .collect(),
        bars: Some(("PRD".to_owned(), viewed(shown.iter().map(|row| row.0.share), view))),
        lines: vec![
            ("plain chance".to_owned(), viewed(shown.iter().map(|row| row.1), view)),
            ("quota".to_owned(), viewed(shown.iter().map(|row| row.2), view)),
        ],
    }
    .to_svg()
}
