//! Rows of cells under a heading, for a terminal, Markdown or a spreadsheet.

use unicode_width::UnicodeWidthStr;

use super::csv;
use super::terminal::{BOLD, CYAN};
use super::text::{Text, joined};

const BAR_WIDTH: f64 = 30.0;
/// A longer cell overflows, so that one very long fraction does not widen every row.
const MAX_COLUMN_WIDTH: usize = 48;

pub struct Grid {
    /// The heading is the first.
    rows: Vec<Row>,
}

struct Row {
    cells: Vec<Text>,
    /// Its size, if the grid is a chart.
    bar: f64,
}

impl Grid {
    pub fn new(heading: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        let mut grid = Self { rows: Vec::new() };
        grid.row(heading);
        grid
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Into<Text>>) {
        self.bar(cells, 0.0);
    }

    pub fn bar(&mut self, cells: impl IntoIterator<Item = impl Into<Text>>, size: f64) {
        self.rows.push(Row { cells: cells.into_iter().map(Into::into).collect(), bar: size });
    }

    /// Adds a column on the right, with a cell for each row.
    pub fn column(&mut self, heading: impl Into<Text>, cells: impl IntoIterator<Item = String>) {
        let cells = [heading.into()].into_iter().chain(cells.into_iter().map(Text::from));
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            row.cells.push(cell);
        }
    }

    /// Starts every row with `label`.
    pub fn labelled(mut self, heading: &str, label: &Text) -> Self {
        for (index, row) in self.rows.iter_mut().enumerate() {
            row.cells.insert(0, if index == 0 { heading.into() } else { label.clone() });
        }
        self
    }

    pub fn to_text(&self) -> String {
        let rows: Vec<Vec<String>> =
            self.rows.iter().map(|row| row.cells.iter().map(Text::to_string).collect()).collect();
        let width = |column: usize| {
            let widths = rows.iter().map(|cells| cells[column].width());
            widths.filter(|&width| width <= MAX_COLUMN_WIDTH).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
        let padded = |(cell, width): (&String, &usize)| {
            " ".repeat(width.saturating_sub(cell.width())) + cell
        };
        let line = |cells: &[String]| joined(cells.iter().zip(&widths).map(padded), "  ");
        let longest = self.rows.iter().map(|row| row.bar).fold(0.0, f64::max);
        let mut text = format!("{BOLD}{}{BOLD:#}\n", line(&rows[0]));
        for (cells, row) in rows.iter().zip(&self.rows).skip(1) {
            text += &line(cells);
            let length = (row.bar / longest * BAR_WIDTH).round() as usize;
            if length > 0 {
                text += &format!("  {CYAN}{}{CYAN:#}", "█".repeat(length));
            }
            text.push('\n');
        }
        text
    }

    /// Unpadded, so that a change to one row moves no other in a diff.
    pub fn to_markdown(&self) -> String {
        let line = |row: &Row| {
            let cells = row.cells.iter().map(|cell| cell.to_markdown().replace('|', "\\|"));
            format!("| {} |\n", joined(cells, " | "))
        };
        let rule = format!("{}|\n", "|---".repeat(self.rows[0].cells.len()));
        line(&self.rows[0]) + &rule + &self.rows[1..].iter().map(line).collect::<String>()
    }

    pub fn to_csv(&self) -> String {
        csv::write(self.rows.iter().map(|row| &row.cells[..]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(names: &[&str]) -> Grid {
        let mut grid = Grid::new(["name", "n"]);
        for &name in names {
            grid.row([Text::written(name), "-1".into()]);
        }
        grid
    }

    #[test]
    fn a_users_text_stays_text() {
        assert_eq!(
            grid(&["a|b", "`a``", "<b>*"]).to_markdown(),
            "| name | n |\n|---|---|\n| `a\\|b` | -1 |\n| ``` `a`` ``` | -1 |\n| `<b>*` | -1 |\n"
        );
        assert_eq!(
            grid(&["=1", "-1", "a,\"b\"", "a;=b"]).to_csv(),
            "name,n\n'=1,-1\n'-1,-1\n\"a,\"\"b\"\"\",-1\n\"a;=b\",-1\n"
        );
    }

    #[test]
    fn columns_are_as_wide_as_they_look() {
        assert!(grid(&["大剣", "e\u{301}"]).to_text().ends_with("\n大剣  -1\n   e\u{301}  -1\n"));
    }
}
