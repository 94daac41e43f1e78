//! What the template is filled with. All but a chart is plain text, which the template escapes.
//! Labels are borrowed, since a long one may be in any number of rows.

use std::borrow::Cow;
use std::fmt;

use super::words::isolated;
use crate::render::svg::Chart;

/// A table, an array of them, or a wait.
pub struct Card<'c> {
    pub heading: Heading<'c>,
    /// Such as "Drops".
    pub kind: &'static str,
    /// The studio's own paragraphs.
    pub notes: Vec<&'c str>,
    /// An array has one for each table, and anything else has one with no heading.
    pub parts: Vec<(Option<Heading<'c>>, Body<'c>)>,
    /// Whether its parts are the bands of a list, of which a reader chooses one.
    pub is_by_level: bool,
}

pub struct Heading<'c> {
    /// The fragment of its link.
    pub id: String,
    pub name: Name<'c>,
    /// Under its array's heading.
    pub short: Cow<'c, str>,
}

/// A label or a name, and which table of an array it is, if it needs saying.
#[derive(Clone)]
pub struct Name<'c>(pub Cow<'c, str>, pub Option<String>);

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.1 {
            Some(which) => write!(f, "{}, {which}", self.0),
            None => f.write_str(&self.0),
        }
    }
}

#[derive(Default)]
pub struct Body<'c> {
    pub kind: &'static str,
    /// How it works. An array says it once if its tables agree.
    pub about: String,
    /// The studio's own paragraphs on this one table of an array, or on these levels.
    pub notes: Vec<&'c str>,
    pub lists: Vec<List<'c>>,
    pub facts: Vec<Fact>,
    pub sentences: Vec<String>,
    pub figure: Option<Figure>,
    /// What a player looks for first, such as each tier's rate. They go before the main grid.
    pub leading: Vec<Grid<'c>>,
    pub grid: Option<Grid<'c>>,
    /// What each row promises: its name, and its sentences.
    pub rules: Vec<(String, String)>,
}

/// Users' names are listed apart, since no sentence suits them all.
pub struct List<'c> {
    pub lead: String,
    /// Each with its quantity, or nothing.
    pub names: Vec<(Name<'c>, String)>,
}

/// A chart, with its caption.
pub struct Figure {
    pub caption: &'static str,
    /// It has only numbers, so the template need not escape it.
    pub markup: String,
    bars: usize,
}

impl Figure {
    /// `None` if there are too few bars to have a shape.
    pub fn new(caption: &'static str, chart: &Chart) -> Option<Self> {
        let bars = chart.axis.spans.len();
        (bars > 1).then(|| Self { caption, markup: chart.to_markup(), bars })
    }
}

/// A number in large type.
pub struct Fact {
    pub name: &'static str,
    pub value: String,
    pub note: String,
}

impl Fact {
    pub fn new(name: &'static str, value: impl Into<String>, note: impl Into<String>) -> Self {
        Self { name, value: value.into(), note: note.into() }
    }
}

pub struct Grid<'c> {
    /// What opens it, if it is folded away.
    pub summary: String,
    pub headings: &'static [&'static str],
    pub rows: Vec<Line<'c>>,
    /// In a grid of items, the group and the name of each row's outcome. They are not for players.
    pub outcomes: Vec<(&'c str, &'c str)>,
    pub style: GridStyle,
    /// The last row of a drop list that can give no item.
    pub nothing: Option<Line<'c>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum GridStyle {
    /// The search finds these rows.
    Items,
    /// It starts folded away.
    Numbers,
    /// The tables that a list with no memory rolls.
    Groups,
    /// A banner's rates and guarantees. It is never folded away.
    Tiers,
    /// A ladder's chances and moves. It is never folded away.
    Steps,
}

pub struct Line<'c> {
    pub name: Cow<'c, str>,
    pub chance: f64,
    pub cells: Vec<String>,
}

impl Line<'_> {
    /// The classes for the tens and units of its bar's length. The page's policy bars inline styles.
    pub fn bar(&self) -> String {
        let percent = (100.0 * self.chance).round() as u32;
        format!("t{} u{}", percent / 10, percent % 10)
    }
}

impl<'c> Grid<'c> {
    /// Of totals or attempts.
    pub fn of_numbers(summary: &str, headings: &'static [&str], rows: Vec<Line<'c>>) -> Self {
        Self {
            summary: summary.to_owned(),
            headings,
            rows,
            outcomes: Vec::new(),
            style: GridStyle::Numbers,
            nothing: None,
        }
    }

    pub fn styled(self, style: GridStyle) -> Self {
        Self { style, ..self }
    }

    pub fn is_items(&self) -> bool {
        self.style == GridStyle::Items
    }

    pub fn class(&self) -> &'static str {
        match self.style {
            GridStyle::Items if self.headings.len() > 4 => "items overall",
            GridStyle::Items => "items",
            GridStyle::Numbers => "numbers",
            GridStyle::Groups => "groups",
            GridStyle::Tiers => "phrases tiers",
            GridStyle::Steps => "phrases",
        }
    }

    /// Whether a long page has it as text.
    pub fn can_be_text(&self) -> bool {
        !matches!(self.style, GridStyle::Tiers | GridStyle::Steps)
    }

    /// A line for the headings and for each row, with tabs between the cells. No name has either.
    pub fn text(&self) -> String {
        let mut text = self.headings.join("\t");
        for row in self.rows.iter().chain(&self.nothing) {
            text.push('\n');
            text.push_str(&isolated(&row.name));
            for cell in &row.cells {
                text.push('\t');
                // A line may then wrap only between figures.
                text.push_str(&cell.replace(' ', "\u{a0}"));
            }
        }
        text
    }

    pub fn starts_folded(&self) -> bool {
        self.style == GridStyle::Numbers
    }
}

impl<'c> Body<'c> {
    pub fn grids(&self) -> impl Iterator<Item = &Grid<'c>> {
        self.leading.iter().chain(&self.grid)
    }

    /// Its rows, names and bars.
    pub fn lines(&self) -> usize {
        let names: usize = self.lists.iter().map(|list| list.names.len()).sum();
        let bars = self.figure.as_ref().map_or(0, |figure| figure.bars);
        names + bars + self.rules.len() + self.grids().map(|grid| grid.rows.len()).sum::<usize>()
    }
}

impl Card<'_> {
    /// The part that a reader sees first: the lowest level at which anything drops.
    pub fn first_shown(&self) -> usize {
        let has_items = |body: &Body<'_>| body.grid.as_ref().is_some_and(|it| !it.rows.is_empty());
        self.parts.iter().position(|(_, body)| has_items(body)).unwrap_or(0)
    }

    /// What all its parts say of how they work, if they agree.
    pub fn about(&self) -> Option<&str> {
        let (_, first) = self.parts.first()?;
        self.parts.iter().all(|(_, body)| body.about == first.about).then_some(&first.about)
    }
}
