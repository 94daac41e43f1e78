//! The keys of one row of a drop list.

use num_integer::Integer;

use super::count::Counts;
use super::vocabulary::Vocabulary;
use crate::base::chance::decimal;
use crate::base::fnv::Fnv;
use crate::base::literal::Literal;
use crate::base::ratio::Ratio;
use crate::config::document::{Value, in_order, item_name, literal, switch};
use crate::config::reader::Reader;
use crate::diagnostic::{Fault, Faults, did_you_mean, listed, quoted};
use crate::dice::table::nearest;
use crate::kinds::drops::{Count, Holds, ROW_KEYS, RowOdds, Source, WrittenRow};
use crate::kinds::loot::MAX_ODDS;

impl Reader<'_> {
    /// A weighted row has no `chance` yet, since that depends on the list's other rows.
    pub(super) fn row(
        &mut self,
        value: &Value<'_>,
        vocabulary: &Vocabulary<'_>,
        counts: &mut Counts,
    ) -> Result<WrittenRow, Faults> {
        let offset = value.span().start;
        let Some(table) = value.get_ref().as_table() else {
            let item = item_name(value).unwrap_or("Bones");
            let help = format!(
                "write it in braces, as in {}",
                quoted(&format!("{{ item = \"{item}\" }}"))
            );
            return Err(literal(value).value.is_not("a row", &help).at(offset));
        };
        let mut faults = Faults::default();
        for (key, _) in in_order(table) {
            if ROW_KEYS.iter().all(|known| known.name != key.get_ref()) {
                faults.add(key.span().start, unknown_key(key.get_ref()));
            }
        }
        // A misspelt key would also be reported as a missing one.
        faults.into_result()?;

        let mut faults = Faults::default();
        let [item, chance, weight, count, lucky, distinct] =
            ROW_KEYS.map(|key| table.get(key.name));
        let [is_lucky, is_distinct] = [lucky, distinct].map(|flag| {
            flag.and_then(|flag| faults.check(flag.span().start, switch(flag))).unwrap_or(false)
        });
        let source = item.map(|item| {
            let name = item_name(item)
                .ok_or_else(|| literal(item).value.is_not("an item", "write its name in quotes"));
            let offset = item.span().start;
            faults
                .check(offset, name.and_then(|name| self.source(offset, name, vocabulary)))
                .flatten()
        });
        let [chance, weight, count] = [chance, weight, count].map(|value| value.map(literal));
        let is_table = matches!(source, Some(Some(Source::Loot(_) | Source::List(_)) | None));
        let misfit = match (item.is_some(), &chance, &weight) {
            (_, Some(_), Some(_)) => Some((
                "has both `chance` and `weight`",
                "keep `chance` if it drops on its own, or `weight` if it is one of several to pick from",
            )),
            (false, _, None) => {
                Some(("has no `item`", "add one. Only a row with a `weight` can give nothing"))
            }
            (false, ..) if count.is_some() || is_distinct => Some((
                "gives nothing, so it has nothing to count",
                "add an `item`, or keep only `weight`",
            )),
            (_, None, None) if is_lucky => Some((
                "always drops, so `lucky` has nothing to change",
                "add a `chance` or a `weight`, or remove `lucky`",
            )),
            _ if is_distinct && !is_table => Some((
                "is `distinct`, but it rolls no table",
                "write `@` before a table's name, or remove `distinct`",
            )),
            _ => None,
        };
        if let Some((problem, help)) = misfit {
            faults.add(offset, Fault::new(format!("this row {problem}"), help));
        }
        let odds = match (chance, weight) {
            (Some(chance), _) => {
                faults.read(&chance, own_chance).map(|chance| RowOdds::Chance(chance.value))
            }
            (None, weight) => Some(weight.map_or(RowOdds::Chance(Ratio::one()), RowOdds::Weight)),
        };
        let count = count.map_or(Ok(Count::ONE), |count| self.count(&count, counts));
        let count = count.map_err(|more| faults.append(more)).ok();
        faults.into_result()?;
        let (Some(odds), Some(count), None | Some(Some(_))) = (odds, count, source) else {
            return Err(Faults::default());
        };
        if is_distinct && count.ends(&counts.tables).1 < 2 {
            self.doubt(offset, distinct_from_nothing());
        }

        let (mut words, mut meaning) = (Vec::new(), Fnv::new());
        words.extend(
            ["chance", "weight"]
                .iter()
                .all(|key| !table.contains_key(*key))
                .then(|| "always".to_owned()),
        );
        for key in ROW_KEYS {
            let Some(value) = table.get(key.name) else { continue };
            let (name, text) = (key.name, literal(value).value);
            let (word, meant) = match (key.holds, count) {
                (Holds::Item, _) | (Holds::Count, Count::ONE) => continue,
                (Holds::Switch, _) if switch(value) == Ok(false) => continue,
                (Holds::Switch, _) => (name.to_owned(), None),
                (Holds::Chance, _) => (format!("{name} {text}"), Some(String::new())),
                (Holds::Weight, _) => (format!("{name} {text}"), Some(name.to_owned())),
                (Holds::Count, Count::Dice(index)) => {
                    (format!("{name} {text}"), Some(counts.tables[index].digest().to_string()))
                }
                (Holds::Count, Count::Range(low, high)) if low == high => {
                    (format!("{name} {low}"), None)
                }
                (Holds::Count, Count::Range(low, high)) => (format!("{name} {low}..{high}"), None),
            };
            meaning.write(meant.as_ref().unwrap_or(&word).as_bytes());
            words.push(word);
        }
        let source = source.flatten();
        Ok(WrittenRow {
            item: source.map(|source| vocabulary.spell(source)),
            chance: match &odds {
                RowOdds::Chance(chance) => nearest(&chance.numerator, &chance.denominator),
                RowOdds::Weight(_) => 0.0,
            },
            meaning: meaning.finish(),
            spelling: words.join(", "),
            offset,
            source,
            odds,
            count,
            is_lucky,
            is_distinct,
        })
    }
}

fn distinct_from_nothing() -> Fault {
    Fault::new(
        "`distinct` does nothing here, since it only keeps one row's picks apart, and this row picks once at most",
        "for different outcomes, write one row with `count = 2` or more. For a pick that may repeat another row's, remove `distinct`",
    )
}

fn unknown_key(key: &str) -> Fault {
    let (names, lower) = (ROW_KEYS.map(|key| key.name), key.to_ascii_lowercase());
    let meant = match ROW_KEYS.iter().find(|known| known.other_names.contains(&&*lower)) {
        Some(known) => format!("did you mean `{}`? ", known.name),
        None if lower == "min" || lower == "max" => {
            "write a range as in `count = \"1..4\"`. Here ".to_owned()
        }
        None => did_you_mean(key, names),
    };
    Fault::new(
        format!("unknown key {}", quoted(key)),
        format!("{meant}a row's keys are {}", listed(names)),
    )
}

fn own_chance(written: &Literal) -> Result<Ratio, Fault> {
    if matches!(written, Literal::Text(text) if text.trim().eq_ignore_ascii_case("rest")) {
        return Err(Fault::new(
            "a row that drops on its own cannot be the rest of others",
            "write `weight` for `chance`, in each row of the pick",
        ));
    }
    let chance = written.chance().map_err(|fault| more_than_one(written).unwrap_or(fault))?;
    if !chance.is_zero() && &chance.numerator * MAX_ODDS < chance.denominator {
        let cause =
            format!("the chance {} is under the limit of 1e-12", quoted(&written.to_string()));
        return Err(Fault::new(cause, "raise it, make it 0, or split it into two rolls"));
    }
    Ok(chance)
}

/// Some games give two items for 230%, and a third 30% of the time.
fn more_than_one(written: &Literal) -> Option<Fault> {
    let text = written.to_string();
    let Ratio { numerator, denominator } = decimal(text.strip_suffix('%')?)?;
    let (whole, rest) = numerator.div_rem(&(&denominator * 100_u8));
    let more = match nearest(&rest, &denominator) {
        0.0 => String::new(),
        percent => format!(", and another with `chance = \"{percent}%\"`"),
    };
    Some(Fault::new(
        format!("{} is above 100%", quoted(&text)),
        format!(
            "write \"100%\" for one that is certain. For more than one, write a row with `count = {whole}`{more}"
        ),
    ))
}
