//! Rows of cells under a heading, for a terminal, Markdown or a spreadsheet.

use unicode_width::UnicodeWidthStr;

use super::terminal::{BOLD, CYAN};
use super::text::{Text, joined};

const BAR_WIDTH: f64 = 30.0;
/// A longer cell overflows, so that one very long fraction does not widen every row.
const MAX_COLUMN_WIDTH: usize = 48;

pub struct Grid {
    /// The heading is the first.
    rows: Vec<Vec<Text>>,
    /// The size of each row's bar, if the grid is a chart.
    bars: Vec<f64>,
}

impl Grid {
    pub fn new(heading: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        let mut grid = Self { rows: Vec::new(), bars: Vec::new() };
        grid.row(heading);
        grid
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Into<Text>>) {
        self.bar(cells, 0.0);
    }

    pub fn bar(&mut self, cells: impl IntoIterator<Item = impl Into<Text>>, size: f64) {
        self.rows.push(cells.into_iter().map(Into::into).collect());
        self.bars.push(size);
    }

    /// Puts a row that has only `text` in front of row `index`.
    pub fn interrupt(&mut self, index: usize, text: Text) {
        let mut cells = vec![text];
        cells.resize(self.rows[0].len(), Text::default());
        self.rows.insert(index + 1, cells);
        self.bars.insert(index + 1, 0.0);
    }

    /// Adds a column on the right, with a cell for each row.
    pub fn column(&mut self, heading: impl Into<Text>, cells: impl IntoIterator<Item = String>) {
        let cells = [heading.into()].into_iter().chain(cells.into_iter().map(Text::from));
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            row.push(cell);
        }
    }

    pub fn to_text(&self) -> String {
        let rows: Vec<Vec<String>> =
            self.rows.iter().map(|row| row.iter().map(Text::to_string).collect()).collect();
        let width = |column: usize| {
            let widths = rows.iter().map(|cells| cells[column].width());
            widths.filter(|&width| width <= MAX_COLUMN_WIDTH).max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
        let padded = |(cell, width): (&String, &usize)| {
            " ".repeat(width.saturating_sub(cell.width())) + cell
        };
        let line = |cells: &[String]| joined(cells.iter().zip(&widths).map(padded), "  ");
        let longest = self.bars.iter().copied().fold(0.0, f64::max);
        let mut text = format!("{BOLD}{}{BOLD:#}\n", line(&rows[0]));
        for (cells, bar) in rows.iter().zip(&self.bars).skip(1) {
            text += &line(cells);
            let length = (bar / longest * BAR_WIDTH).round() as usize;
            if length > 0 {
                text += &format!("  {CYAN}{}{CYAN:#}", "█".repeat(length));
            }
            text.push('\n');
        }
        text
    }

    /// Unpadded, so that a change to one row moves no other in a diff.
    pub fn to_markdown(&self) -> String {
        let mut text = String::new();
        self.push_markdown(&mut text, &[]);
        text
    }

    /// Each label is a heading and a cell, for a column on the left that is the same in every row.
    pub fn push_markdown(&self, text: &mut String, labels: &[(&str, &Text)]) {
        let mut start = String::new();
        for &(heading, label) in labels {
            push_cell(text, &heading.into());
            push_cell(&mut start, label);
        }
        for (index, row) in self.rows.iter().enumerate() {
            *text += if index == 0 { "" } else { &start };
            row.iter().for_each(|cell| push_cell(text, cell));
            *text += "|\n";
            if index == 0 {
                text.extend(std::iter::repeat_n("|---", labels.len() + row.len()).chain(["|\n"]));
            }
        }
    }

    pub fn to_csv(&self) -> String {
        // The writer quotes a cell that holds its comment character. Many spreadsheets split at `;`.
        let mut writer = csv::WriterBuilder::new().comment(Some(b';')).from_writer(Vec::new());
        for row in &self.rows {
            writer.write_record(row.iter().map(Text::to_cell)).expect("rows are equally long");
        }
        let bytes = writer.into_inner().expect("writing to memory cannot fail");
        let text = String::from_utf8(bytes).expect("each cell is UTF-8");
        // Excel takes a file for UTF-8 only if it has a byte-order mark.
        if text.is_ascii() { text } else { format!("\u{feff}{text}") }
    }
}

fn push_cell(text: &mut String, cell: &Text) {
    *text += "| ";
    let start = text.len();
    cell.push_markdown(text);
    if text[start..].contains('|') {
        let raw = text.split_off(start);
        *text += &raw.replace('|', "\\|");
    }
    text.push(' ');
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
    fn a_spreadsheet_keeps_each_name() {
        let cell = |name| grid(&[name]).to_csv().lines().nth(1).unwrap().replace(",-1", "");
        for name in ["007", "1/6", "3-4", "Mar-10", "SEPT2", "1e5", "1.50", "9:30", "TRUE", "'Tis"]
        {
            assert_eq!(cell(name), format!("'{name}"));
        }
        for name in ["7001", "17.5%", "2d6", "Set-01", "May", "level 3", "Potion 2"] {
            assert_eq!(cell(name), name);
        }
        assert_eq!(grid(&["大剣"]).to_csv(), "\u{feff}name,n\n大剣,-1\n");
    }

    #[test]
    fn columns_are_as_wide_as_they_look() {
        assert!(grid(&["大剣", "e\u{301}"]).to_text().ends_with("\n大剣  -1\n   e\u{301}  -1\n"));
    }
}
