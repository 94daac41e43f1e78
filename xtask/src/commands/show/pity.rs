use prd_tables_build::__tool::{Band, PityTable, WAIT_PERCENTILES};
use serde_json::json;

use super::{viewed, wait_label};
use crate::commands::args::{ShowFormat, View};
use crate::render::svg::Chart;
use crate::render::{BOLD, Grid, joined, one_in, precise, pretty_json};
use crate::view::waits::{fraction, longest_wait};

/// Past this many attempts, they are grouped: for people, and for programs.
pub const MAX_ROWS: u64 = 120;
const MAX_DATA_ROWS: u64 = 10_000;

pub fn show(name: &str, pity: &PityTable, exact: bool, format: ShowFormat, view: View) -> String {
    match format {
        ShowFormat::Text => text(name, pity, exact),
        ShowFormat::Json => json(name, pity, exact),
        ShowFormat::Csv => csv(pity, exact),
        ShowFormat::Svg => svg(name, pity, view),
    }
}

fn text(name: &str, pity: &PityTable, exact: bool) -> String {
    let heading = ["attempt", "chance", "share of waits", "by then"];
    let mut grid = Grid::new(heading.into_iter().chain(exact.then_some("exact chance")));
    for band in pity.bands(MAX_ROWS) {
        let cells =
            [band.label()].into_iter().chain([band.chance(), band.share, band.within].map(precise));
        grid.bar(cells.chain(exact.then(|| fraction(band.threshold))), band.share);
    }
    let cap = pity.hard_cap.map_or(String::new(), |(hard, share)| {
        format!("{} of waits reach the hard cap, attempt {hard}.\n", precise(share))
    });
    format!(
        "{BOLD}{name}{BOLD:#}: {}\n\n{}\n\
         A wait is the attempts from one success to the next. A row's chance is that of its last attempt.\n\n\
         overall rate {} ({})\nwait: mean {:.2}, sd {:.2}, percentiles {}: {}, longest {}\n{cap}",
        pity.keys,
        grid.to_text(),
        precise(pity.rate()),
        one_in(pity.rate()),
        pity.mean,
        pity.sd,
        joined(WAIT_PERCENTILES, "/"),
        joined(pity.percentiles, "/"),
        longest_wait(pity.guaranteed_by),
    )
}

fn json(name: &str, pity: &PityTable, exact: bool) -> String {
    let row = |band: Band| {
        let mut row = json!({ "attempt": band.last, "chance": band.chance(), "wait_from": band.first, "wait_share": band.share, "within": band.within });
        if exact {
            row["exact"] = fraction(band.threshold).into();
        }
        row
    };
    let ([median, p95, p99], (hard, hard_share)) = (pity.percentiles, pity.hard_cap.unzip());
    pretty_json(&json!({
        "name": name,
        "curve": pity.keys,
        "digest": pity.curve.digest().to_string(),
        "rate": pity.rate(),
        "guaranteed_by": pity.guaranteed_by,
        "hard": hard,
        "hard_share": hard_share,
        "wait": { "mean": pity.mean, "sd": pity.sd, "median": median, "p95": p95, "p99": p99, "longest": pity.guaranteed_by },
        "attempts": pity.bands(MAX_DATA_ROWS).into_iter().map(row).collect::<Vec<_>>(),
    }))
}

fn csv(pity: &PityTable, exact: bool) -> String {
    let heading = ["attempt", "chance", "wait_from", "wait_share", "within"];
    let mut grid = Grid::new(heading.into_iter().chain(exact.then_some("exact")));
    for band in pity.bands(MAX_DATA_ROWS) {
        let [chance, share, within] =
            [band.chance(), band.share, band.within].map(|chance| format!("{chance:?}"));
        let cells = [band.last.to_string(), chance, band.first.to_string(), share, within];
        grid.row(cells.into_iter().chain(exact.then(|| fraction(band.threshold))));
    }
    grid.to_csv()
}

fn svg(name: &str, pity: &PityTable, view: View) -> String {
    let mut bands = pity.bands(MAX_ROWS);
    let width = bands[0].last;
    // A guarantee that is far past every likely wait is left off.
    if let Some(gap) = bands.iter().position(|band| band.last - band.first >= width) {
        bands.truncate(gap);
    }
    Chart {
        title: format!("The wait for {name}"),
        subtitle: format!(
            "overall rate {}; mean {:.2}, median {}, longest {}",
            precise(pity.rate()),
            pity.mean,
            pity.percentiles[0],
            longest_wait(pity.guaranteed_by)
        ),
        x_label: if width == 1 {
            "Attempts".to_owned()
        } else {
            format!("Attempts (up to {width} to a bar)")
        },
        y_label: wait_label(view),
        marks: bands
            .iter()
            .map(|band| {
                if view == View::AtLeast { band.first } else { band.last }
                    .try_into()
                    .unwrap_or(i64::MAX)
            })
            .collect(),
        bars: Some((String::new(), viewed(bands.iter().map(|band| band.share), view))),
        lines: Vec::new(),
    }
    .to_svg()
}
