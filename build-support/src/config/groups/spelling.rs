//! A row in words, for the report and for `diff`.

use std::fmt::Write;

use crate::base::fnv::Fnv;
use crate::config::document::{Value, items, literal, switch};
use crate::dice::table::DiceTable;
use crate::kinds::drops::{Count, Holds, Move, ROW_KEYS, WrittenRow};

/// All of a row but its item, and a hash of what that means, less its chances. `rolls` are its group's counts.
pub(super) fn spell(
    row: &WrittenRow,
    values: &[Option<&Value<'_>>],
    rolls: &[DiceTable],
) -> (String, u64) {
    let (mut words, mut meaning) = (String::with_capacity(32), Fnv::new());
    let written = || ROW_KEYS.iter().zip(values).filter_map(|(key, value)| Some((key, (*value)?)));
    if !written().any(|(key, _)| matches!(key.holds, Holds::Chance | Holds::Weight)) {
        words += "always";
    }
    for (key, value) in written() {
        let is_idle = match key.holds {
            Holds::Item => true,
            Holds::Count => row.counts == [Count::ONE],
            Holds::Switch => switch(value) == Ok(false),
            _ => false,
        };
        if is_idle {
            continue;
        }
        words += if words.is_empty() { "" } else { ", " };
        let start = words.len();
        words += key.name;
        let _ = match (key.holds, row.span(), row.moves) {
            (Holds::Chance | Holds::Weight, ..) => write!(words, " {}", literal(value).value),
            (Holds::Count, ..) => {
                let each = row.counts.iter().zip(items(value)).map(|(&count, text)| match count {
                    Count::Range(low, high) if low == high => low.to_string(),
                    Count::Range(low, high) => format!("{low}..{high}"),
                    Count::Dice(_) => literal(text).value.to_string(),
                });
                match each.collect::<Vec<_>>().join(", ") {
                    counts if row.counts.len() == 1 => write!(words, " {counts}"),
                    counts => write!(words, " [{counts}]"),
                }
            }
            (Holds::Names, ..) => write!(words, " {}", row.resets.join(" and ")),
            (Holds::Levels, (first, u32::MAX), _) => write!(words, " {first}+"),
            (Holds::Levels, (first, last), _) if first == last => write!(words, " {first}"),
            (Holds::Levels, (first, last), _) => write!(words, " {first}..{last}"),
            (Holds::Move, _, Some(Move::Up(steps))) => write!(words, " +{steps}"),
            (Holds::Move, _, Some(Move::Down(steps))) => write!(words, " -{steps}"),
            (Holds::Move, _, Some(Move::To(level))) => write!(words, " to {level}"),
            _ => Ok(()),
        };
        if !matches!(key.holds, Holds::Chance | Holds::Weight | Holds::Count) {
            meaning.write(&words.as_bytes()[start..]);
        }
    }
    meaning.write(&[u8::from(row.is_weighted())]);
    for (step, curve) in
        row.odds.iter().enumerate().filter_map(|(at, odds)| Some((at, odds.curve()?)))
    {
        meaning.write(&step.to_le_bytes());
        meaning.write(curve.name.as_bytes());
    }
    for &count in &row.counts {
        let number = match count {
            Count::Range(low, high) => u64::from(low) | u64::from(high) << 32,
            Count::Dice(index) => rolls[index].digest(),
        };
        meaning.write(&number.to_le_bytes());
    }
    (words, meaning.finish())
}
