//! The figures that `diff` gives for each kind of table.

use std::collections::HashMap;

use prd_tables::Chance;
use prd_tables_build::__tool::{
    Analysis, CERTAIN, Curve, LootTable, PERCENTILES, PityTable, Table, WAIT_PERCENTILES, totals,
};
use prd_tables_build::DiceTable;

use crate::render::{brief, joined, moved, precise};
use crate::view::waits::{longest_drought, longest_wait};

pub struct Figure {
    pub name: String,
    /// Mostly just one: before and after, or one side for a table that was added or removed.
    pub lines: Vec<String>,
    /// Whether its lines need no name.
    pub is_prose: bool,
}

impl Figure {
    fn of<T>(name: impl Into<String>, sides: &[T], figure: impl Fn(&T) -> String) -> Self {
        Self {
            name: name.into(),
            lines: vec![joined(sides.iter().map(figure), " → ")],
            is_prose: false,
        }
    }

    /// One that takes both sides, and so is empty for a table that was added or removed.
    fn between<T>(name: &str, sides: &[T], figure: impl Fn(&T, &T) -> String) -> Self {
        let lines = sides.windows(2).map(|pair| figure(&pair[0], &pair[1])).collect();
        Self { name: name.to_owned(), lines, is_prose: false }
    }

    /// With two decimals, or as many as it takes to show that it moved.
    fn number<T>(name: &str, sides: &[T], number: impl Fn(&T) -> f64) -> Self {
        let text = |side: &T, decimals: usize| format!("{:.decimals$}", number(side));
        let shows = |&decimals: &usize| {
            text(&sides[0], decimals) != text(&sides[sides.len() - 1], decimals)
        };
        let decimals = (2..=10).find(shows).unwrap_or(2);
        Self::of(name, sides, |side| text(side, decimals))
    }
}

/// Takes one table, or two of a kind. `None` if they are two with the same odds.
pub fn figures<'a>(sides: impl Iterator<Item = &'a Table>) -> Option<Vec<Figure>> {
    let (mut chances, mut rolls, mut curves, mut loot) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for table in sides {
        match table {
            &Table::Chance(ppm) | &Table::Prd(ppm) => chances.push(Chance::from_ppm(ppm)),
            Table::Dice(roll) => rolls.push(roll),
            Table::Pity(pity) => curves.push(pity),
            Table::Loot(table) => loot.push(table),
        }
    }
    let named = |&loot: &&'a LootTable| {
        (odds(&loot.indexes), &loot.group.name, loot.outcomes().collect::<Vec<_>>())
    };
    changed(&chances, |&chance| chance)
        .map(of_chances)
        .or_else(|| changed(&rolls, |roll| odds(&roll.table)).map(of_rolls))
        .or_else(|| changed(&curves, |pity| pity.curve.digest()).map(of_curves))
        .or_else(|| changed(&loot, named).map(of_loot))
}

fn changed<T, K: PartialEq>(sides: &[T], odds: impl Fn(&T) -> K) -> Option<&[T]> {
    match sides {
        [] => None,
        [old, new] if odds(old) == odds(new) => None,
        _ => Some(sides),
    }
}

fn odds(table: &DiceTable) -> (u64, i32, u32, &[f64]) {
    (table.digest(), table.min(), table.stride(), table.pmf())
}

fn of_chances(sides: &[Chance]) -> Vec<Figure> {
    vec![
        Figure::of("chance", sides, Chance::to_string),
        Figure::of("longest drought", sides, |&chance| longest_drought(chance)),
        Figure::of("guaranteed by attempt", sides, |chance| {
            chance.guaranteed_by().map_or("none".to_owned(), |attempt| attempt.to_string())
        }),
    ]
}

fn of_rolls(sides: &[&Analysis]) -> Vec<Figure> {
    let roll = Figure::of("roll", sides, |roll| format!("`{}`", roll.roll));
    if let Some(chances) = sides.iter().map(|roll| roll.condition).collect::<Option<Vec<f64>>>() {
        let mut holds = Figure::of("holds", &chances, |&chance| brief(chance));
        if chances.len() == 2 && brief(chances[0]) == brief(chances[1]) {
            holds.lines = vec![largest_change(&sides[0].table, &sides[1].table)];
        }
        return vec![holds, roll];
    }
    let percentiles = format!("percentiles ({})", joined(PERCENTILES, "/"));
    vec![
        Figure::number("mean", sides, |roll| roll.table.mean()),
        Figure::of(percentiles, sides, |roll| joined(roll.percentiles, "/")),
        Figure::of("sd", sides, |roll| format!("{:.2}", roll.table.variance().sqrt())),
        Figure::of("range", sides, |roll| format!("{} to {}", roll.table.min(), roll.table.max())),
        Figure::between("largest change", sides, |old, new| largest_change(&old.table, &new.table)),
        roll,
    ]
}

/// The total whose chance moved most, so that even the smallest change has a figure.
fn largest_change(old: &DiceTable, new: &DiceTable) -> String {
    let change = |total: i32| (new.probability(total) - old.probability(total)).abs();
    let larger = |best, total| if change(total) > change(best) { total } else { best };
    let total = totals(old).chain(totals(new)).fold(old.min(), larger);
    if change(total) > 0.0 {
        format!("at {total}: {}", moved([old, new].map(|table| table.probability(total))))
    } else {
        too_small(old, new)
    }
}

fn too_small(old: &DiceTable, new: &DiceTable) -> String {
    format!("too small to state: digest {:#018x} → {:#018x}", old.digest(), new.digest())
}

fn of_curves(sides: &[&PityTable]) -> Vec<Figure> {
    let percentiles = format!("percentiles ({})", joined(WAIT_PERCENTILES, "/"));
    vec![
        Figure::of("overall", sides, |pity| precise(pity.rate())),
        Figure::number("mean wait", sides, |pity| pity.mean),
        Figure::of(percentiles, sides, |pity| joined(pity.percentiles, "/")),
        Figure::of("longest wait", sides, |pity| longest_wait(pity.guaranteed_by)),
        Figure::between("first change", sides, |old, new| first_change(&old.curve, &new.curve)),
        Figure::of("curve", sides, |pity| format!("`{}`", pity.keys)),
    ]
}

fn first_change(old: &Curve, new: &Curve) -> String {
    // Two straight lines that part do so straight after a corner.
    let corners =
        old.corners().into_iter().chain(new.corners()).flat_map(|corner| [corner, corner + 1]);
    let attempt = corners
        .filter(|&attempt| old.threshold(attempt) != new.threshold(attempt))
        .min()
        .unwrap_or(1);
    let thresholds = [old, new].map(|curve| curve.threshold(attempt));
    match thresholds.map(|threshold| threshold as f64 / CERTAIN as f64) {
        [before, after] if before == after => {
            format!("at attempt {attempt}: threshold {}", joined(thresholds, " → "))
        }
        chances => format!("at attempt {attempt}: {}", moved(chances)),
    }
}

fn of_loot(sides: &[&LootTable]) -> Vec<Figure> {
    let lines = match *sides {
        [old, new] => loot_changes(old, new),
        _ => sides[0]
            .named_chances()
            .map(|(name, chance)| format!("`{name}` {}", precise(chance)))
            .collect(),
    };
    vec![Figure { name: "outcomes".to_owned(), lines, is_prose: true }]
}

fn loot_changes(old: &LootTable, new: &LootTable) -> Vec<String> {
    let [before, after] = [old, new].map(|loot| loot.named_chances().collect::<HashMap<_, _>>());
    let kept = new.named_chances().filter_map(|(name, chance)| match before.get(name) {
        Some(&was) => (was != chance).then(|| format!("`{name}` {}", moved([was, chance]))),
        None => Some(format!("`{name}` is new, at {}", precise(chance))),
    });
    let gone = old.named_chances().filter(|(name, _)| !after.contains_key(name));
    let mut lines: Vec<String> = kept
        .chain(gone.map(|(name, was)| format!("`{name}` is gone, from {}", precise(was))))
        .collect();
    if old.group.name != new.group.name {
        lines.push(format!("enum `{}` → `{}`", old.group.name, new.group.name));
    } else if lines.is_empty() && old.outcomes().ne(new.outcomes()) {
        lines.push(
            "the same chances in a new order, so the same bits roll other outcomes".to_owned(),
        );
    } else if lines.is_empty() {
        lines.push(too_small(&old.indexes, &new.indexes));
    }
    lines
}
