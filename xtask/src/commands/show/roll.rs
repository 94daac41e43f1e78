use anyhow::Result;
use prd_tables_build::__tool::{Analysis, PERCENTILES};
use serde_json::{Value, json};

use crate::commands::args::{ShowFormat, View};
use crate::render::svg::Chart;
use crate::render::{BOLD, Grid, brief, decimal, joined, percent, pretty_json};
use crate::view::comparison::{Comparison, Extent};
use crate::view::odds::{self, Row};

pub fn fractions(analysis: &Analysis, exact: bool) -> Result<Option<Vec<String>>> {
    Ok(exact.then(|| Analysis::with_fractions(&analysis.roll)).transpose()?.map(|exact| exact.1))
}

pub fn show(analysis: &Analysis, exact: bool, format: ShowFormat, view: View) -> Result<String> {
    let fractions = fractions(analysis, exact)?;
    let (rows, fractions) = (odds::rows(&analysis.table), fractions.as_deref());
    Ok(match format {
        ShowFormat::Text => text(analysis, &rows, fractions),
        ShowFormat::Json => pretty_json(&json(analysis, &rows, fractions)),
        ShowFormat::Csv => csv(&rows, fractions),
        ShowFormat::Svg => svg(analysis, &rows, view),
    })
}

fn text(analysis: &Analysis, rows: &[Row], fractions: Option<&[String]>) -> String {
    let Analysis { roll, table, percentiles, mode, .. } = analysis;
    let mut grid = Grid::new(
        ["total", "chance", "at most", "at least"].into_iter().chain(fractions.map(|_| "exactly")),
    );
    for band in if fractions.is_some() { odds::unfolded(rows) } else { odds::folded(rows) } {
        let fraction = fractions.map(|fractions| fractions[band.rows.start].clone());
        let cells =
            [band.label, percent(band.chance), percent(band.at_most), percent(band.at_least)];
        grid.bar(cells.into_iter().chain(fraction), band.chance);
    }
    let shape = analysis.skew_and_kurtosis.map_or(String::new(), |(skew, kurtosis)| {
        format!(", skew {}, excess kurtosis {}", decimal(skew), decimal(kurtosis))
    });
    let beyond = if table.tail() > 0.0 {
        format!("a chance of {:.2e}", table.tail())
    } else {
        "nothing".to_owned()
    };
    let holds = analysis.condition.map_or(String::new(), |chance| format!(": {}", brief(chance)));
    let tip = if analysis.may_want_let {
        "Each mention of dice is a new roll. To read one roll twice, name it with `let`, as in `let @r=2d6; (@r>=7)+(@r>=10)`.\n"
    } else {
        ""
    };
    format!(
        "{BOLD}{roll}{BOLD:#}{holds}\n\n{}\nmean {}, sd {}, variance {}{shape}\nmedian {}, mode {mode}, percentiles {}: {}\n\
         The table runs from {} to {}, and {beyond} lies beyond it.\n{tip}",
        grid.to_text(),
        decimal(table.mean()),
        decimal(table.variance().sqrt()),
        decimal(table.variance()),
        percentiles[2],
        joined(PERCENTILES, "/"),
        joined(percentiles, "/"),
        table.min(),
        table.max(),
    )
}

pub fn json(analysis: &Analysis, rows: &[Row], fractions: Option<&[String]>) -> Value {
    let (table, [_, lower, median, upper, _]) = (&analysis.table, analysis.percentiles);
    let (skew, kurtosis) = analysis.skew_and_kurtosis.unzip();
    let mut object = json!({
        "roll": analysis.roll,
        "min": table.min(),
        "max": table.max(),
        "stride": table.stride(),
        "tail": table.tail(),
        "mean": table.mean(),
        "variance": table.variance(),
        "sd": table.variance().sqrt(),
        "skew": skew,
        "kurtosis": kurtosis,
        "median": median,
        "mode": analysis.mode,
        "fivenum": [table.min(), lower, median, upper, table.max()],
        "digest": table.digest().to_string(),
        "pmf": table.pmf(),
        "at_most": rows.iter().map(|row| row.at_most).collect::<Vec<_>>(),
        "at_least": rows.iter().map(|row| row.at_least).collect::<Vec<_>>(),
    });
    if let Some(fractions) = fractions {
        object["exact"] = json!(fractions);
    }
    object
}

fn csv(rows: &[Row], fractions: Option<&[String]>) -> String {
    let mut grid = Grid::new(
        ["total", "chance", "at_most", "at_least"].into_iter().chain(fractions.map(|_| "exact")),
    );
    for (index, row) in rows.iter().enumerate() {
        let chances = [row.chance, row.at_most, row.at_least].map(|chance| format!("{chance:?}"));
        let fraction = fractions.map(|fractions| fractions[index].clone());
        grid.row([row.total.to_string()].into_iter().chain(chances).chain(fraction));
    }
    grid.to_csv()
}

fn svg(analysis: &Analysis, rows: &[Row], view: View) -> String {
    let table = &analysis.table;
    let mut shown = Comparison::of_rolls(&[table], view, Extent::CHART);
    let mut subtitle = match analysis.condition {
        Some(chance) => format!("holds {} of the time", brief(chance)),
        None => format!(
            "mean {:.2}, sd {:.2}, median {}",
            table.mean(),
            table.variance().sqrt(),
            analysis.percentiles[2]
        ),
    };
    let charted = shown.spans[0].0..=shown.spans[shown.spans.len() - 1].1;
    let hidden =
        rows.iter().filter(|row| !charted.contains(&row.total.into())).map(|row| row.chance);
    if let Some(hidden) = hidden.reduce(|a, b| a + b) {
        subtitle += &format!("; {} lies off the chart", percent(hidden + table.tail()));
    }
    Chart {
        title: analysis.roll.clone(),
        subtitle,
        x_label: total_label(&shown),
        y_label: chance_label(view),
        marks: (0..shown.spans.len()).map(|row| shown.mark(row)).collect(),
        bars: shown.columns.pop().map(|chances| (String::new(), chances)),
        lines: Vec::new(),
    }
    .to_svg()
}

pub fn total_label(shown: &Comparison) -> String {
    match shown.width {
        width @ 2.. if shown.view == View::Exactly => format!("Total (in groups of {width})"),
        _ => "Total".to_owned(),
    }
}

pub fn chance_label(view: View) -> String {
    if view == View::Exactly {
        "Chance".to_owned()
    } else {
        format!("Chance of {} the total", view.words())
    }
}
