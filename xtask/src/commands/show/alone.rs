//! One table, in each format.

use anyhow::Result;
use prd_tables_build::__tool::Analysis;
use serde_json::{Value as Json, json};

use super::workings::Workings;
use crate::render::numbers::{brief, percent, precise};
use crate::render::{BOLD, joined, svg};
use crate::view::memory::Step;
use crate::view::waits::{self, Waits, longest_wait};
use crate::view::{Bound, Comparison, Extent, Facts, Odds, outcomes, totals};

const NEVER: &str = "No attempt ever succeeds.";
const WAIT: &str = "A wait is the attempts from one success to the next.";

pub fn text(name: &str, facts: &Facts<'_>, workings: &Workings<'_>, exact: bool) -> Result<String> {
    let (mut about, mut notes) = (facts.about.clone(), facts.notes.clone());
    let mut grid = facts.columns(false, exact)?.to_grid().to_text();
    match &facts.odds {
        Odds::Waits(waits) => {
            if let Some(constant) = waits.constant() {
                about = format!("constant {constant}, {about}");
            }
            let rivals = waits.rivals();
            let each = [waits].into_iter().chain(&rivals).map(|it| (it.name, it));
            match waits.wait() {
                Some(_) => notes.push(format!("{WAIT}\n\n{}", waits::summaries(each).to_text())),
                None => grid = NEVER.to_owned(),
            }
        }
        Odds::Outcomes(outcomes) if outcomes.each.is_empty() => grid.clear(),
        Odds::Outcomes(outcomes) if !workings.tiers.is_empty() => {
            grid =
                format!("{grid}\n{}", outcomes.tier_columns(&workings.tiers).to_grid().to_text());
        }
        Odds::Outcomes(_) | Odds::Totals(_) => {}
    }
    let (title, colon) =
        (facts.title.as_deref().unwrap_or(name), if about.is_empty() { "" } else { ": " });
    let parts =
        [format!("{BOLD}{title}{BOLD:#}{colon}{about}"), grid, notes.join("\n"), workings.text()];
    let parts =
        parts.iter().map(|part| part.trim_end_matches('\n')).filter(|part| !part.is_empty());
    Ok(joined(parts, "\n\n") + "\n")
}

pub fn json(
    name: &str,
    facts: &Facts<'_>,
    workings: Option<&Workings<'_>>,
    exact: bool,
) -> Result<Json> {
    let mut json = json!({ "name": name });
    for figure in facts.figures.iter().filter(|figure| !figure.key.is_empty()) {
        json[figure.key] = figure.value.to_json();
    }
    let columns = facts.columns(true, exact)?;
    match &facts.odds {
        // A roll can have very many rows, so it has an array for each column.
        Odds::Totals(_) => {
            for (key, values) in columns.without("total").to_arrays() {
                json[if key == "chance" { "pmf" } else { key }] = values;
            }
        }
        Odds::Waits(waits) => {
            if let Some(constant) = waits.constant() {
                json["constant"] = constant.into();
            }
            json["wait"] = waits.summary_json();
            for rival in waits.rivals() {
                json[format!("{}_wait", rival.name)] = rival.summary_json();
            }
            json["attempts"] = columns.to_objects().collect();
        }
        // The chance of no item is among the figures.
        Odds::Outcomes(outcomes) => {
            json["outcomes"] = columns.to_objects().take(outcomes.each.len()).collect();
            if let Some(Workings { tiers, steps, .. }) = workings.filter(|_| outcomes.remembers) {
                json["tables"] = outcomes.tier_columns(tiers).to_objects().collect();
                json["steps"] = Step::columns(steps).to_objects().collect();
            }
        }
    }
    Ok(json)
}

pub fn svg(name: &str, facts: &Facts<'_>, bound: Bound) -> String {
    match &facts.odds {
        Odds::Totals(roll) => totals_svg(roll, bound),
        Odds::Waits(waits) => waits_svg(name, waits, bound),
        Odds::Outcomes(outcomes) => {
            let bars = outcomes.with_nothing().into_iter().flat_map(|it| {
                let name = outcomes::label(it.name).to_string();
                let overall = it.overall.filter(|overall| overall.is_single && overall.mean > 0.0);
                let overall = overall.map(|overall| (format!("{name}, overall"), overall.mean));
                [(name, it.chance)].into_iter().chain(overall)
            });
            let what = if outcomes.is_list() { "at least one" } else { "each outcome" };
            let subtitle = format!("The chance of {what}, from {}", facts.about);
            svg::named_bars(name, &subtitle, bars.collect())
        }
    }
}

fn totals_svg(
    Analysis { roll, table, condition, percentiles, .. }: &Analysis,
    bound: Bound,
) -> String {
    let shown = Comparison::of_totals(&[table], bound, Extent::CHART);
    let (mean, sd, median) = (table.mean(), table.variance().sqrt(), percentiles[2]);
    let mut subtitle = match *condition {
        Some(chance) => format!("holds {} of the time", brief(chance)),
        None => format!("mean {mean:.2}, sd {sd:.2}, median {median}"),
    };
    let charted = shown.spans[0].first..=shown.spans[shown.spans.len() - 1].last;
    let hidden = totals::each(table).into_iter().filter(|it| !charted.contains(&it.total.into()));
    if let Some(hidden) = hidden.map(|it| it.chance).reduce(|a, b| a + b) {
        subtitle += &format!("; {} lies off the chart", percent(hidden + table.tail()));
    }
    shown.bars(&[""]).to_svg(roll, &subtitle)
}

fn waits_svg(name: &str, waits: &Waits<'_>, bound: Bound) -> String {
    let subtitle = waits.wait().map_or(NEVER.to_owned(), |wait| {
        format!(
            "{}: overall rate {}; mean {:.2}, median {}, longest {}",
            waits.name,
            precise(waits.rate),
            wait.mean,
            wait.percentiles[0],
            longest_wait(wait.longest)
        )
    });
    let rivals = waits.rivals();
    let (each, names): (Vec<_>, Vec<_>) =
        [waits].into_iter().chain(rivals.iter().rev()).map(|it| (it, it.name)).unzip();
    let chart = Comparison::of_waits(&each, waits.end(), bound, Extent::CHART).bars(&names);
    chart.to_svg(&format!("The wait for {name}"), &subtitle)
}
