//! Numbers, columns and bars for people to read.

pub mod svg;

use std::io::Write;

use anstyle::{AnsiColor, Style};

pub const BOLD: Style = Style::new().bold();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();
const BAR: Style = AnsiColor::Cyan.on_default();
const BAR_WIDTH: f64 = 30.0;

/// Prints to standard error. A closed pipe is no reason to stop.
pub fn warn(warnings: impl IntoIterator<Item = impl std::fmt::Display>) {
    for warning in warnings {
        let _ = writeln!(anstream::stderr(), "{YELLOW}warning:{YELLOW:#} {warning}\n");
    }
}

/// Four decimals, but never 0% for what can happen or 100% for what may not.
pub fn percent(chance: f64) -> String {
    as_percent(chance, |percent| {
        if percent < 0.001 { format!("{percent:.2e}") } else { format!("{percent:.4}") }
    })
}

/// For odds that may be published: four decimals, or five significant digits if that is more.
pub fn precise(chance: f64) -> String {
    as_percent(chance, |percent| significant(percent, 4))
}

/// The same with no padding, for a chance that stands alone.
pub fn brief(chance: f64) -> String {
    as_percent(chance, |percent| significant(percent, if percent > 99.99 { 4 } else { 0 }))
}

fn as_percent(chance: f64, digits: impl Fn(f64) -> String) -> String {
    match 100.0 * chance {
        0.0 => "0%".to_owned(),
        100.0.. => "100%".to_owned(),
        percent if percent > 99.9999 => ">99.9999%".to_owned(),
        percent => digits(percent) + "%",
    }
}

/// The chance as "1 in N".
pub fn one_in(chance: f64) -> String {
    if chance == 0.0 {
        "never".to_owned()
    } else {
        format!("1 in {}", significant(1.0 / chance, 0))
    }
}

/// Five significant digits, but a round number needs no more than `min_decimals`.
fn significant(number: f64, min_decimals: usize) -> String {
    let scientific = format!("{number:.4e}");
    if number < 1e-4 {
        return scientific;
    }
    let exponent: i32 =
        scientific.split_once('e').and_then(|parts| parts.1.parse().ok()).unwrap_or(0);
    let decimals = usize::try_from(4 - exponent).unwrap_or(0).max(min_decimals);
    let text = format!("{number:.decimals$}");
    if text.parse().is_ok_and(|shown: f64| (shown - number).abs() > 1e-12 * number) {
        return text;
    }
    let zeros = text.len() - text.trim_end_matches('0').len();
    text[..text.len() - zeros.min(decimals - min_decimals)].trim_end_matches('.').to_owned()
}

/// Two chances, with as many digits as it takes to tell them apart.
pub fn moved(chances: [f64; 2]) -> String {
    match chances.map(precise) {
        [before, after] if before != after => format!("{before} → {after}"),
        _ => format!("a chance of {:?} → {:?}", chances[0], chances[1]),
    }
}

pub fn decimal(number: f64) -> String {
    if number.is_infinite() {
        // Only the kurtosis of a roll that hardly ever varies gets this far.
        "over 1e308".to_owned()
    } else if number != 0.0 && !(0.0001..1e12).contains(&number.abs()) {
        format!("{number:.4e}")
    } else {
        format!("{number:.4}")
    }
}

pub fn joined(numbers: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(separator)
}

/// Rows of cells under a heading.
pub struct Grid {
    heading: Vec<String>,
    /// Each with the size of its bar, if the grid is a chart.
    rows: Vec<(Vec<String>, f64)>,
}

impl Grid {
    pub fn new(heading: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { heading: heading.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.bar(cells, 0.0);
    }

    pub fn bar(&mut self, cells: impl IntoIterator<Item = String>, size: f64) {
        self.rows.push((cells.into_iter().collect(), size));
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn to_text(&self) -> String {
        // One very long fraction must not widen every row.
        let width = |column: usize| {
            let cells = self.rows.iter().map(|row| &row.0).chain([&self.heading]);
            cells.map(|cells| cells[column].chars().count()).filter(|&width| width <= 32).max()
        };
        let widths: Vec<usize> =
            (0..self.heading.len()).map(|column| width(column).unwrap_or(0)).collect();
        let line = |cells: &[String]| {
            joined(cells.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}")), "  ")
        };
        let longest = self.rows.iter().map(|row| row.1).fold(0.0, f64::max);
        let mut text = format!("{BOLD}{}{BOLD:#}\n", line(&self.heading));
        for (cells, size) in &self.rows {
            text += &line(cells);
            let length = (size / longest * BAR_WIDTH).round() as usize;
            if length > 0 {
                text += &format!("  {BAR}{}{BAR:#}", "█".repeat(length));
            }
            text.push('\n');
        }
        text
    }

    /// Unpadded, so that a change to one row moves no other in a diff.
    pub fn to_markdown(&self) -> String {
        let line = |cells: &[String]| {
            format!("| {} |\n", joined(cells.iter().map(|cell| cell.replace('|', "\\|")), " | "))
        };
        let rule = format!("{}|\n", "|---".repeat(self.heading.len()));
        let rows: String = self.rows.iter().map(|row| line(&row.0)).collect();
        line(&self.heading) + &rule + &rows
    }

    /// Only the heading can hold a roll, which a spreadsheet must not take for a formula.
    pub fn to_csv(&self) -> String {
        let text = |cell: &String| {
            let cell = if cell.starts_with(['=', '+', '-', '@']) {
                format!("'{cell}")
            } else {
                cell.clone()
            };
            if cell.contains([',', ';', '"']) {
                format!("\"{}\"", cell.replace('"', "\"\""))
            } else {
                cell
            }
        };
        let heading: Vec<String> = self.heading.iter().map(text).collect();
        let lines = [&heading].into_iter().chain(self.rows.iter().map(|row| &row.0));
        lines.map(|cells| cells.join(",") + "\n").collect()
    }
}

pub fn pretty_json(value: &serde_json::Value) -> String {
    format!("{value:#}\n")
}

/// The first of 1, 2, 5, 10, 20… that is at least `least`.
pub fn round_step(least: f64) -> i64 {
    let mut steps = (0..18).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10_i64.pow(zeros)));
    steps.find(|&step| step as f64 >= least).unwrap_or(1)
}
