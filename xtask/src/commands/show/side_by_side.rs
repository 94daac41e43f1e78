//! Several rolls or several chances at once, and a roll by level.

use anyhow::{Result, bail};
use prd_tables::Chance;
use prd_tables_build::__tool::{Analysis, PERCENTILES, Table, WAIT_PERCENTILES};
use serde_json::Value;

use super::{chance, roll, wait_label};
use crate::commands::args::{ShowArgs, ShowFormat, View};
use crate::commands::subject::Subject;
use crate::render::svg::{Chart, MAX_LINES, heat_map};
use crate::render::{BOLD, Grid, brief, decimal, joined, percent, pretty_json};
use crate::view::comparison::{Comparison, Extent};
use crate::view::odds;
use crate::view::waits::{Waits, longest_wait};

enum Tables<'t> {
    Rolls(Vec<&'t Analysis>),
    Chances(Vec<Chance>),
}

impl<'t> Tables<'t> {
    fn of(subjects: &'t [Subject]) -> Result<Self> {
        let (mut rolls, mut chances) = (Vec::new(), Vec::new());
        for Subject { name, table, .. } in subjects {
            match table {
                &Table::Chance(ppm) | &Table::Prd(ppm) => chances.push(Chance::from_ppm(ppm)),
                Table::Dice(roll) => rolls.push(roll),
                Table::Pity(_) | Table::Loot(_) => {
                    bail!("only rolls, or chances, go side by side\nhelp: show `{name}` by itself")
                }
            }
        }
        match (rolls.is_empty(), chances.is_empty()) {
            (false, false) => bail!(
                "rolls and chances do not go side by side\nhelp: show the rolls, and then the chances"
            ),
            (false, true) => Ok(Self::Rolls(rolls)),
            (true, _) => Ok(Self::Chances(chances)),
        }
    }

    fn compare(&self, view: View, extent: Extent) -> Comparison {
        match self {
            Self::Rolls(rolls) => Comparison::of_rolls(
                &rolls.iter().map(|roll| &roll.table).collect::<Vec<_>>(),
                view,
                extent,
            ),
            Self::Chances(chances) => Comparison::of_chances(chances, view, extent),
        }
    }

    /// What a row is.
    fn axis(&self) -> &'static str {
        if matches!(self, Self::Rolls(_)) { "total" } else { "wait" }
    }
}

pub fn show(subjects: &[Subject], args: &ShowArgs) -> Result<String> {
    let tables = Tables::of(subjects)?;
    let title = joined(
        args.subjects.iter().map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")),
        ", ",
    );
    let is_by_level = args.subjects.len() == 1 && subjects[0].level.is_some();
    let view = args.view.unwrap_or(if is_by_level { View::AtLeast } else { View::Exactly });
    let name = |subject: &Subject| match &subject.level {
        Some((name, level)) if is_by_level => format!("{name} {level}"),
        _ => subject.name.clone(),
    };
    let names: Vec<String> = subjects.iter().map(name).collect();
    Ok(match args.format {
        ShowFormat::Json => pretty_json(&json(subjects, &tables, args.exact)?),
        ShowFormat::Csv => {
            grid(&names, &tables, view, Extent::DATA, args.exact, |chance| format!("{chance:?}"))?
                .to_csv()
        }
        ShowFormat::Text => format!(
            "{BOLD}{title}{BOLD:#}: the chance of {} each {}\n\n{}\n{}",
            view.words(),
            tables.axis(),
            grid(&names, &tables, view, Extent::PAGE, args.exact, percent)?.to_text(),
            summary(&names, &tables).to_text(),
        ),
        ShowFormat::Svg => svg(title, names, &tables, view, is_by_level),
    })
}

fn json(subjects: &[Subject], tables: &Tables<'_>, exact: bool) -> Result<Value> {
    let mut objects: Vec<Value> = match tables {
        Tables::Rolls(rolls) => {
            let json = |&roll: &&Analysis| {
                Ok(roll::json(
                    roll,
                    &odds::rows(&roll.table),
                    roll::fractions(roll, exact)?.as_deref(),
                ))
            };
            rolls.iter().map(json).collect::<Result<_>>()?
        }
        Tables::Chances(chances) => chances
            .iter()
            .map(|&each| chance::json(each, Waits::of(each).as_ref(), exact))
            .collect(),
    };
    for (object, subject) in objects.iter_mut().zip(subjects) {
        object["name"] = subject.name.clone().into();
        if let Some((_, level)) = subject.level {
            object["level"] = level.into();
        }
    }
    Ok(objects.into())
}

fn grid(
    names: &[String],
    tables: &Tables<'_>,
    view: View,
    extent: Extent,
    exact: bool,
    cell: fn(f64) -> String,
) -> Result<Grid> {
    let shown = tables.compare(view, extent);
    let fractions = match tables {
        _ if !exact => Vec::new(),
        Tables::Rolls(rolls) if shown.width == 1 => rolls
            .iter()
            .map(|roll| Ok((&roll.table, roll::fractions(roll, true)?.unwrap_or_default())))
            .collect::<Result<_>>()?,
        _ => bail!(
            "these rows are not single totals, so they have no fractions\nhelp: leave out `--exact`, or use `--format json`"
        ),
    };
    let exactly = names.iter().take(fractions.len()).map(|name| format!("{name} exactly"));
    let mut grid = Grid::new(
        [tables.axis().to_owned()].into_iter().chain(names.iter().cloned()).chain(exactly),
    );
    for (row, &(total, _)) in shown.spans.iter().enumerate() {
        let fractions = fractions.iter().map(|(table, fractions)| {
            let (offset, stride) = (total - i64::from(table.min()), i64::from(table.stride()));
            let index = usize::try_from(offset / stride)
                .ok()
                .filter(|_| offset >= 0 && offset % stride == 0);
            index.and_then(|index| fractions.get(index).cloned()).unwrap_or_else(|| "0".to_owned())
        });
        grid.row(
            [shown.label(row)]
                .into_iter()
                .chain(shown.columns.iter().map(|column| cell(column[row])))
                .chain(fractions),
        );
    }
    Ok(grid)
}

fn summary(names: &[String], tables: &Tables<'_>) -> Grid {
    match tables {
        Tables::Rolls(rolls) => {
            let mut grid = Grid::new([
                "",
                "mean",
                "sd",
                &format!("percentiles {}", joined(PERCENTILES, "/")),
                "range",
            ]);
            for (name, Analysis { table, percentiles, condition, .. }) in names.iter().zip(rolls) {
                let (mean, range) = (
                    condition.map_or_else(|| decimal(table.mean()), brief),
                    format!("{} to {}", table.min(), table.max()),
                );
                grid.row([
                    name.clone(),
                    mean,
                    decimal(table.variance().sqrt()),
                    joined(percentiles, "/"),
                    range,
                ]);
            }
            grid
        }
        Tables::Chances(chances) => {
            let mut grid = Grid::new([
                "PRD wait",
                "mean",
                "sd",
                &format!("percentiles {}", joined(WAIT_PERCENTILES, "/")),
                "longest",
            ]);
            for (name, &chance) in names.iter().zip(chances) {
                let figures = Waits::of(chance).map_or([const { String::new() }; 3], |waits| {
                    let wait = waits.prd();
                    [
                        format!("{:.2}", wait.mean),
                        format!("{:.2}", wait.sd),
                        joined(wait.percentiles, "/"),
                    ]
                });
                grid.row(
                    [name.clone()]
                        .into_iter()
                        .chain(figures)
                        .chain([longest_wait(chance.guaranteed_by())]),
                );
            }
            grid
        }
    }
}

fn svg(
    title: String,
    names: Vec<String>,
    tables: &Tables<'_>,
    view: View,
    is_by_level: bool,
) -> String {
    let is_map = is_by_level || names.len() > MAX_LINES;
    // A map has room for its values only if its cells are few.
    let shown = tables.compare(
        view,
        if is_map { Extent { far: 5e-3, max_rows: 34, ..Extent::CHART } } else { Extent::CHART },
    );
    let (x_label, y_label) = match tables {
        Tables::Rolls(_) => (roll::total_label(&shown), roll::chance_label(view)),
        Tables::Chances(_) if shown.width > 1 => {
            (format!("Attempts (in groups of {})", shown.width), wait_label(view))
        }
        Tables::Chances(_) => ("Attempts".to_owned(), wait_label(view)),
    };
    let marks: Vec<i64> = (0..shown.spans.len()).map(|row| shown.mark(row)).collect();
    let lines: Vec<_> = names.into_iter().zip(shown.columns).collect();
    if is_map {
        return heat_map(&title, &format!("{y_label}, in percent"), &x_label, &marks, &lines);
    }
    let subtitle = match tables {
        Tables::Rolls(rolls) => {
            let mean = |roll: &&Analysis| {
                roll.condition.map_or_else(|| format!("{:.2}", roll.table.mean()), brief)
            };
            format!("means {}", joined(rolls.iter().map(mean), ", "))
        }
        Tables::Chances(_) => "The wait for a success under a PRD".to_owned(),
    };
    Chart { title, subtitle, x_label, y_label, marks, bars: None, lines }.to_svg()
}
