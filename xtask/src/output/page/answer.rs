//! A wait, in sentences. Its promise is the studio's own business, so it is left out.

use prd_tables_build::__tool::{Gate, GateOdds, Goal, Question};

use super::card::{Body, Fact, Figure, Grid, Line, List, Name};
use super::names::{Names, Public};
use super::words::{attempts, average, percent};
use crate::render::numbers::whole;
use crate::render::svg::Chart;
use crate::view::answer::Summary;

const CAPTION: &str = "Chance of being done within this many attempts";

pub fn body<'c>(answer: &Summary<'c>, public: &Public<'c>) -> Body<'c> {
    let names = public.names;
    let question = &answer.wait.question;
    let [median, p90, _, p99] = answer.percentiles;
    let mut sentences = vec![format!(
        "At least half of all players are done within {}, 9 in 10 within {}, and 99 in 100 within {}.",
        attempts(median),
        whole(p90),
        whole(p99)
    )];
    sentences.extend(answer.within.map(|(within, chance)| {
        format!("The chance of being done within {} is {}.", attempts(within), percent(chance))
    }));
    sentences.push(match answer.longest {
        Some(longest) => format!("It never takes more than {}.", attempts(longest)),
        None => "No number of attempts makes it certain.".to_owned(),
    });
    let fact = |name, count: String| {
        let note = if count == "1" { "attempt" } else { "attempts" };
        Fact::new(name, count, note)
    };
    Body {
        kind: "How long",
        about: about(question),
        lists: wanted(question, names)
            .into_iter()
            .chain(steps(question, public))
            .chain(tally(answer, names))
            .collect(),
        facts: vec![
            fact("On average", average(answer.mean)),
            fact("Half of players", whole(median)),
            fact("9 in 10 players", whole(p90)),
        ],
        sentences,
        figure: answer.chart.as_ref().and_then(|chart| Figure::new(CAPTION, chart)),
        grid: answer.chart.as_ref().and_then(grid),
        ..Body::default()
    }
}

/// The chart's figures.
fn grid(chart: &Chart) -> Option<Grid<'static>> {
    let bars = chart.axis.spans.iter().zip(&chart.bars.as_ref()?.chances);
    let rows: Vec<_> = bars
        .map(|(span, &chance)| Line {
            name: whole(span.last).into(),
            chance,
            cells: vec![percent(chance)],
        })
        .collect();
    (rows.len() > 1)
        .then(|| Grid::of_numbers("The chart's figures", &["Attempts", "Done by then"], rows))
}

fn about(question: &Question) -> String {
    let last = &question.last().odds;
    let goal = match (&question.goal, last) {
        (&Goal::Total(total), GateOdds::Roll(_)) => format!("reach a total of {}", whole(total)),
        (Goal::Until(level), _) => format!("reach level {level}"),
        (Goal::Total(1), _) => "succeed once".to_owned(),
        (&Goal::Total(count), _) => format!("succeed {} times", whole(count)),
        (Goal::Any(..) | Goal::Each(_), _) => "get the following".to_owned(),
    };
    let luck = match (last, question.circumstances.luck) {
        (GateOdds::Items(..), 0) => " and with no luck bonus".to_owned(),
        (GateOdds::Items(..), luck) => format!(" and with a luck bonus of {}%", whole(luck)),
        _ => String::new(),
    };
    let level = match last {
        GateOdds::Items(group, index) if group.lists[*index].is_by_level => {
            format!(" at level {}", whole(question.circumstances.level))
        }
        _ => String::new(),
    };
    format!("How many attempts it takes to {goal}{level}, {}{luck}.", start(question))
}

/// A counter's name is not for players, so only the plainest starts are spelled out.
fn start(question: &Question) -> String {
    let level = match &question.last().odds {
        GateOdds::Items(group, index) => group.own_level(*index),
        _ => None,
    };
    let is_gate = |name: &str| question.gates.iter().any(|gate| gate.name == name);
    let counters = question.circumstances.memory.iter().filter(|&(_, &value)| value > 0);
    match counters.collect::<Vec<_>>()[..] {
        [] => "from a fresh start".to_owned(),
        [(name, &value)] if level == Some(name) => format!("from level {}", whole(value)),
        [(name, 1)] if is_gate(name) => "after a miss".to_owned(),
        [(name, &value)] if is_gate(name) => format!("after {} misses", whole(value)),
        _ => "for a player who is already part of the way".to_owned(),
    }
}

/// An outcome that never comes on the way is left out, since it may not be released yet.
fn tally<'c>(answer: &Summary<'c>, names: Names<'c>) -> Option<List<'c>> {
    let GateOdds::Items(group, _) = &answer.wait.question.last().odds else { return None };
    let item = |&(name, mean): &(&'c str, f64)| {
        (Name(names.outcome(&group.outcomes.name, name), None), format!("× {}", average(mean)))
    };
    let names: Vec<_> = answer.tally.iter().filter(|(_, mean)| *mean > 0.0).map(item).collect();
    (!names.is_empty()).then(|| List { lead: "On the way, on average".to_owned(), names })
}

fn wanted<'c>(question: &'c Question, names: Names<'c>) -> Option<List<'c>> {
    let GateOdds::Items(group, index) = &question.last().odds else { return None };
    let item = |variant, count: u64| {
        let quantity = if count == 1 { String::new() } else { format!("× {}", whole(count)) };
        (Name(names.outcome(&group.outcomes.name, question.outcome(variant)), None), quantity)
    };
    // One that cannot drop may not be released yet. Only "any" can end in spite of it.
    let possible = group.reach(*index, &question.circumstances).outcomes;
    let (lead, names) = match &question.goal {
        Goal::Total(_) | Goal::Until(_) => return None,
        Goal::Any(variants, count) => (
            if *count == 1 { "Any one of".to_owned() } else { format!("Any {} of", whole(*count)) },
            variants.iter().filter(|it| possible.contains(it)).map(|&it| item(it, 1)).collect(),
        ),
        Goal::Each(wanted) => (
            if wanted.len() == 1 { "To get" } else { "All of" }.to_owned(),
            wanted.iter().map(|&(variant, count)| item(variant, count)).collect(),
        ),
    };
    Some(List { lead, names })
}

/// `None` unless every gate is a published table or a typed chance.
fn steps<'c>(question: &Question, public: &Public<'c>) -> Option<List<'c>> {
    let step = |gate: &Gate| {
        let name = match gate.odds {
            GateOdds::Plain(chance) if !public.tables.contains_key(&gate.name) => {
                Name(format!("{} chance", percent(chance)).into(), None)
            }
            _ => public.name(&gate.name)?,
        };
        Some((name, String::new()))
    };
    let names: Vec<_> = question.gates.iter().map(step).collect::<Option<_>>()?;
    let lead = if names.len() == 1 { "From" } else { "A success needs, in turn" };
    Some(List { lead: lead.to_owned(), names })
}
