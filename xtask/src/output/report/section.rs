//! A table's own section, in which every row starts with the table's name.

use crate::render::{Grid, Text};

/// It has no heading until it has a grid.
pub struct Section<'r> {
    report: &'r mut String,
    label: &'r Text,
    has_heading: bool,
}

impl<'r> Section<'r> {
    pub fn new(report: &'r mut String, label: &'r Text) -> Self {
        Self { report, label, has_heading: false }
    }

    pub fn add(&mut self, grid: &Grid) {
        self.add_at(grid, None);
    }

    /// With a column for `levels`, if the grid holds at only those.
    pub fn add_at(&mut self, grid: &Grid, levels: Option<&Text>) {
        if !std::mem::replace(&mut self.has_heading, true) {
            self.report.extend(["\n## ", &self.label.to_markdown(), "\n"]);
        }
        self.report.push('\n');
        let mut labels = vec![("table", self.label)];
        labels.extend(levels.map(|levels| ("level", levels)));
        grid.push_markdown(self.report, &labels);
    }
}
