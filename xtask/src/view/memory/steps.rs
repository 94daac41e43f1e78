//! The steps of a list that keeps its own level: each level's rows, with their chances and moves.

use prd_tables_build::__tool::{DropGroup, Form, LevelFrom, Move, Row};

use super::words::Word;
use crate::render::numbers::{always_percent, range};
use crate::render::{Columns, Value};
use crate::view::levels::LevelRange;

pub struct Step<'t> {
    pub levels: LevelRange,
    pub gives: Word<'t>,
    /// Such as "1" or "400 to 600".
    pub count: String,
    /// With no luck and no misses.
    pub chance: f64,
    /// Whether misses change that chance.
    pub has_curve: bool,
    /// Such as "to level 3" or "down 1". It is empty if the row leaves that to others.
    pub moves: String,
}

/// Any other list has none.
pub fn steps(group: &DropGroup, index: usize) -> Vec<Step<'_>> {
    let Form::Bands(LevelFrom::Counter(_), bands) = &group.lists[index].form else {
        return Vec::new();
    };
    let mut steps = Vec::new();
    for (levels, list) in LevelRange::of_bands(bands).map(|(it, at)| (it, &group.lists[at])) {
        let moves = |row: &Row| group.rule(row).moves.map(|(_, moves)| words(moves, levels));
        let stays = if list.own.iter().any(|row| moves(row).is_some()) { "" } else { "stays" };
        let rows = list.own.iter().map(|row| (row, ""));
        let rows = rows.chain(list.weighted.iter().map(|row| (row, stays)));
        let each = rows.map(|(row, otherwise)| {
            let (least, most) = row.count.ends(&group.counts);
            Step {
                levels,
                gives: Word::given(group, row),
                count: range(least, most),
                chance: row.chance,
                has_curve: group.rule(row).curve.is_some(),
                moves: moves(row).unwrap_or_else(|| otherwise.to_owned()),
            }
        });
        let before = steps.len();
        steps.extend(each.filter(|step| step.chance > 0.0 || step.has_curve));
        if steps.len() == before {
            let (gives, count, moves) = ("no item".into(), "1".to_owned(), stays.to_owned());
            steps.push(Step { levels, gives, count, chance: 1.0, has_curve: false, moves });
        }
    }
    steps
}

fn words(moves: Move, levels: LevelRange) -> String {
    let [first, last] = [levels.first, levels.last].map(|level| moves.from(level));
    match moves {
        _ if [first, last] == [levels.first, levels.last] => "stays".to_owned(),
        Move::Up(steps) if first != last => format!("up {steps}"),
        Move::Down(steps) if first != last => format!("down {steps}"),
        _ => format!("to level {first}"),
    }
}

impl Step<'_> {
    /// Such as " × 3", or nothing.
    pub fn times(&self) -> String {
        if self.count == "1" { String::new() } else { format!(" × {}", self.count) }
    }

    /// Such as "30% at first".
    pub fn chance_words(&self, style: fn(f64) -> String) -> String {
        style(self.chance) + if self.has_curve { " at first" } else { "" }
    }

    pub fn columns(steps: &[Self]) -> Columns {
        let gives = |step: &Self| match step.gives {
            Word::Item(name) | Word::Table(name) => Value::Written(name.to_owned()),
            _ => Value::Words(step.gives.text().to_string()),
        };
        let last = |step: &Self| Some(step.levels.last).filter(|&last| last < u32::MAX);
        let mut columns = Columns::with_bars(steps, |_| 0.0);
        columns.add("", "level", steps, |it| Value::Words(it.levels.to_string()));
        columns.add("level", "", steps, |it| Value::data(it.levels.first));
        columns.add("last_level", "", steps, |it| Value::data(last(it)));
        columns.add("gives", "gives", steps, gives);
        columns.add("count", "count", steps, |it| Value::Words(it.count.clone()));
        columns.add("", "chance", steps, |it| Value::Words(it.chance_words(always_percent)));
        columns.add("chance", "", steps, |it| Value::data(it.chance));
        columns.add("moves", "moves", steps, |it| Value::Words(it.moves.clone()));
        columns
    }
}
