//! A roll with a parameter, which stands wherever a number can.

use std::collections::HashSet;
use std::ops::Range;

use super::notation::{Branches, is_space, parameter};
use super::table::{Analysis, doubts};
use crate::base::budget::Budget;
use crate::base::limits::{MAX_TABLES, Totals};
use crate::base::literal::Literal;
use crate::diagnostic::{Fault, Located, quoted};

const USAGE: &str = "write a range with both ends, such as \"1..5\", or a list, such as [4, 6, 8]";

/// A roll, and the values of its parameter.
#[derive(Clone, Debug)]
pub struct Levels {
    /// As it was written, with each run of white space made one space.
    pub roll: String,
    /// With no `@`.
    pub name: String,
    /// Never empty, and all different.
    pub values: Vec<i64>,
    /// Where the roll mentions it.
    mentions: Vec<Range<usize>>,
}

impl Levels {
    pub(crate) fn new(roll: &str, name: &str, values: &Literal) -> Result<Self, Fault> {
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let name = name.trim().trim_start_matches('@');
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || !name.chars().all(is_in_name) {
            return Err(Fault::new(
                format!("{} cannot name a parameter", quoted(name)),
                "use a letter, then letters, digits or `_`",
            ));
        }
        let roll =
            roll.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let names = roll.match_indices('@').map(|(start, _)| {
            start
                ..roll[start + 1..]
                    .find(|c| !is_in_name(c))
                    .map_or(roll.len(), |length| start + 1 + length)
        });
        let (mentions, others): (Vec<_>, Vec<_>) = names
            .partition(|mention| roll[mention.start + 1..mention.end].eq_ignore_ascii_case(name));
        if mentions.is_empty() {
            let other = others.first().map_or(String::new(), |other| {
                format!(", though it has {}", quoted(&roll[other.clone()]))
            });
            return Err(Fault::new(
                format!(
                    "the parameter is unused: the roll has no {}{other}",
                    quoted(&format!("@{name}"))
                ),
                "use it, or write a plain roll. Letters straight after a name are part of it, so a count is `(@n)d6`",
            ));
        }
        Ok(Self { values: read_values(values)?, name: name.to_owned(), roll, mentions })
    }

    /// Solves `roll` at each value of `parameter`, such as `level=1..5` or `sides=4,6,8`, as a config would.
    pub fn solve_all(roll: &str, parameter: &str) -> Result<(Self, Vec<Analysis>), Fault> {
        let usage = || {
            Fault::new(
                format!("{} gives no values", quoted(parameter)),
                "write it as in `level=1..5` or `sides=4,6,8`",
            )
        };
        let (name, values) = parameter.split_once('=').ok_or_else(usage)?;
        let list = values
            .trim()
            .trim_matches(['[', ']'])
            .split(',')
            .map(|value| Located { offset: 0, value: Literal::Number(value.to_owned()) });
        let values = if values.contains("..") {
            Literal::Text(values.to_owned())
        } else {
            Literal::List(list.collect())
        };
        let (levels, mut totals) = (Self::new(roll, name, &values)?, Totals::default());
        let rolls = levels.values.iter().map(|&level| {
            let mut budget = Budget::full();
            let solved = levels.at(level).and_then(|roll| Analysis::unchecked(&roll, &mut budget));
            let roll = solved.map_err(|fault| levels.fault_at(level, fault))?;
            totals.add(&budget.spent, roll.table.pmf().len());
            let past = |limit| {
                Fault::new(format!("these levels are past the limit of {limit}"), "ask for fewer")
            };
            totals.limit_passed().map_or(Ok(roll), |limit| Err(past(limit)))
        });
        let rolls: Vec<_> = rolls.collect::<Result<_, _>>()?;
        let doubts = levels.doubts(&rolls, &mut Budget::full().for_offers());
        doubts.into_iter().next().map_or(Ok((levels, rolls)), Err)
    }

    /// Such as `level 3`.
    #[must_use]
    pub fn label(&self, level: i64) -> String {
        format!("{} {level}", self.name)
    }

    /// Says which level a fault is in. Its rewrites get the parameter's name back.
    pub(crate) fn fault_at(&self, level: i64, fault: Fault) -> Fault {
        let (cause, help) = fault.parts();
        Fault::new(parameter::plain(cause), parameter::named(help, &self.name))
            .within(format!("at {}", self.label(level)))
    }

    /// Those of the first level that has any. `rolls` are the levels, in order.
    pub(crate) fn doubts(&self, rolls: &[Analysis], offers: &mut Budget) -> Vec<Fault> {
        // A branch that is taken at any level is not hidden.
        let mut branches = Branches::default();
        rolls.iter().for_each(|roll| branches.merge(&roll.branches));
        let mut levels = self.values.iter().take(rolls.len()).map(|&level| {
            let found = self.at(level).map(|roll| doubts(&roll, &branches, offers));
            found.into_iter().flatten().map(|doubt| self.fault_at(level, doubt)).collect()
        });
        levels.find(|doubts: &Vec<Fault>| !doubts.is_empty()).unwrap_or_default()
    }

    /// The roll with the value in place of the name. It refuses a value that would join what is beside it.
    pub(crate) fn at(&self, level: i64) -> Result<String, Fault> {
        let (mut roll, mut done) = (String::new(), 0);
        for mention in &self.mentions {
            roll += &self.roll[done..mention.start];
            done = mention.end;
            // Enough to hold any word that can come before a number.
            let tail = roll.trim_end().chars().rev().take(3).map(|c| c.to_ascii_lowercase());
            let before =
                parameter::plain(&tail.collect::<Vec<_>>().into_iter().rev().collect::<String>());
            let takes_a_sign = !before
                .ends_with(|c: char| c.is_alphanumeric() || ")]}%!".contains(c))
                || ["min", "max", "ro", "rr", "and", "or"]
                    .iter()
                    .any(|word| before.ends_with(word));
            let is_count = self.roll[done..].trim_start().starts_with(['#', 'd', 'D']);
            let (problem, help) = if before == "let" {
                ("is already the parameter's name", "give the `let` another name")
            } else if roll.ends_with(|c: char| c.is_ascii_digit() || parameter::is_marked(c)) {
                ("comes straight after a number", "put an operator between them")
            } else if level < 0 && (is_count || !takes_a_sign) {
                (
                    "is negative, where a count or a number of sides must stand",
                    "start the parameter from 0 or 1",
                )
            } else {
                roll += &parameter::marked(level);
                continue;
            };
            return Err(Fault::new(format!("`@{}` {problem}", self.name), help));
        }
        Ok(roll + &self.roll[done..])
    }
}

fn read_values(values: &Literal) -> Result<Vec<i64>, Fault> {
    let number = |text: &str| text.trim().replace('−', "-").parse::<i32>().ok().map(i64::from);
    let too_many = || Fault::new("this parameter is past the limit of 10,000 values", "use fewer");
    let values: Vec<i64> = match values {
        Literal::Text(text) if text.trim().is_empty() => Vec::new(),
        Literal::Text(text) => {
            let ends = ["..=", "..", "…"].into_iter().find_map(|dots| text.split_once(dots));
            match ends.and_then(|(low, high)| number(low).zip(number(high))) {
                Some((low, high)) if high < low => {
                    return Err(Fault::new(
                        format!("the range {} runs backwards", quoted(text)),
                        format!("write \"{high}..{low}\""),
                    ));
                }
                Some((low, high)) if high - low >= MAX_TABLES as i64 => return Err(too_many()),
                Some((low, high)) => (low..=high).collect(),
                None => return Err(values.is_not("a range of whole numbers", USAGE)),
            }
        }
        Literal::List(items) if items.len() > MAX_TABLES => return Err(too_many()),
        Literal::List(items) => {
            let whole = |Located { value: item, .. }: &Located<Literal>| {
                let value = if let Literal::Number(text) = item { number(text) } else { None };
                value.ok_or_else(|| item.is_not("a whole number that fits an `i32`", USAGE))
            };
            items.iter().map(whole).collect::<Result<_, _>>()?
        }
        _ => return Err(values.is_not("a range or a list", USAGE)),
    };
    let mut seen = HashSet::new();
    match values.iter().find(|&&value| !seen.insert(value)) {
        _ if values.is_empty() => Err(Fault::new("this parameter is empty", USAGE)),
        Some(repeat) => {
            Err(Fault::new(format!("the parameter has the value {repeat} twice"), "remove one"))
        }
        None => Ok(values),
    }
}
