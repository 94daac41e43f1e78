//! Tables side by side, whatever the shape of their odds.

use anyhow::{Result, ensure};

use crate::commands::args::{ShowArgs, ShowFormat};
use crate::commands::player;
use crate::commands::subject::Subject;
use crate::render::numbers::{data, percent};
use crate::render::svg::{MAX_LINES, heat_map};
use crate::render::{BOLD, Grid, joined};
use crate::view::levels::{self, LevelRange};
use crate::view::{Bound, Comparison, Extent, Facts};

pub const NO_FRACTIONS: &str = "these rows are not single totals, so they have no fractions\n\
    help: leave out `--exact`, or use `--format json`";

/// Lists share their tables, so a small config can expand to any size.
const MAX_EXPANDED: usize = 200_000;

pub struct Several<'s> {
    pub title: String,
    pub names: Vec<String>,
    pub facts: Vec<Facts<'s>>,
    /// What each is of: a subject, or one band of a list by level.
    pub sources: Vec<(&'s Subject, Option<LevelRange>)>,
    pub bound: Bound,
    pub format: ShowFormat,
    pub exact: bool,
    /// Whether a chart of them is a heat map.
    is_map: bool,
}

impl<'s> Several<'s> {
    pub fn new(subjects: &'s [Subject], args: &ShowArgs) -> Result<Self> {
        let (mut viewer, mut facts, mut expanded) =
            (player::viewer(subjects, &args.player)?, Vec::new(), 0);
        let bands = |subject: &'s Subject| match subject.list().filter(|_| subject.lacks_level()) {
            Some(list) => {
                levels::bands(list).into_iter().map(|band| (subject, Some(band))).collect()
            }
            None => vec![(subject, None)],
        };
        let sources: Vec<_> = subjects.iter().flat_map(bands).collect();
        for &(subject, band) in &sources {
            let each = match subject.table().zip(band) {
                Some((table, band)) => viewer.at(table, band.first)?,
                None => subject.view(&mut viewer)?,
            };
            expanded +=
                each.odds.outcomes().filter(|it| it.is_list()).map_or(0, |it| it.each.len());
            ensure!(
                expanded <= MAX_EXPANDED,
                "these lists have over 200,000 outcomes between them\nhelp: show fewer at a time, or one level of a list by level, as in `zombie[85]`"
            );
            facts.push(each);
        }
        let is_by_level = args.subjects.len() == 1 && subjects[0].level.is_some();
        let name = |&(subject, band): &(&Subject, Option<LevelRange>)| match (&subject.level, band)
        {
            (Some(level), _) if is_by_level => level.label.clone(),
            (_, Some(band)) if subjects.len() == 1 => band.label(),
            (_, Some(band)) => format!("{}[{band}]", subject.name),
            _ => subject.name.clone(),
        };
        let typed = args.subjects.iter().map(|text| joined(text.split_whitespace(), " "));
        Ok(Self {
            title: joined(typed, ", "),
            names: sources.iter().map(name).collect(),
            sources,
            facts,
            bound: args.bound.unwrap_or(if is_by_level { Bound::AtLeast } else { Bound::Exactly }),
            format: args.format,
            exact: args.exact,
            is_map: is_by_level || subjects.len() > MAX_LINES,
        })
    }

    pub fn extent(&self) -> Extent {
        match self.format {
            ShowFormat::Text => Extent::PAGE,
            ShowFormat::Csv | ShowFormat::Json => Extent::DATA,
            // A map has room for its values only if its cells are few.
            ShowFormat::Svg if self.is_map => Extent { far: 5e-3, max_rows: 34, ..Extent::CHART },
            ShowFormat::Svg => Extent::CHART,
        }
    }

    pub fn grid(&self, shown: &Comparison) -> Grid {
        let cell = if matches!(self.format, ShowFormat::Csv) { data } else { percent };
        shown.grid(shown.heading, &self.names, cell)
    }

    /// The title, what the grids hold, and the grids. CSV has only the first grid.
    pub fn text(&self, about: &str, grids: &[Grid]) -> String {
        if let ShowFormat::Csv = self.format {
            return grids[0].to_csv();
        }
        let grids = joined(grids.iter().map(Grid::to_text), "\n");
        format!("{BOLD}{}{BOLD:#}: {about}\n\n{grids}", self.title)
    }

    pub fn svg(&self, shown: Comparison, subtitle: &str) -> String {
        let chart = shown.lines(&self.names);
        if self.is_map {
            let subtitle = format!("{}, in percent", chart.y_label);
            return heat_map(&self.title, &subtitle, &chart.axis, &chart.lines);
        }
        chart.to_svg(&self.title, subtitle)
    }
}
