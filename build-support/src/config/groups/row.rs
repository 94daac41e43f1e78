//! The keys of one row of a drop list.

use super::count::Counts;
use super::levels::{check_values, levels, moves};
use super::odds::Curves;
use super::spelling::spell;
use super::vocabulary::Vocabulary;
use crate::base::ratio::Ratio;
use crate::config::document::{Value, in_order, item_name, items, literal, switch};
use crate::config::reader::Reader;
use crate::diagnostic::{Fault, Faults, did_you_mean, listed, quoted};
use crate::kinds::drops::{Count, Move, ROW_KEYS, RowOdds, Source, WrittenRow};
use crate::model::Reference;

/// The value of each of `ROW_KEYS` in one row.
type Values<'v, 't> = [Option<&'v Value<'t>>; ROW_KEYS.len()];

/// What a row is read in.
pub(super) struct Setting<'s> {
    pub list: &'s Reference,
    /// Whether a row of that list has `moves`.
    pub keeps_level: bool,
    pub vocabulary: &'s Vocabulary<'s>,
    pub counts: &'s mut Counts,
    pub curves: &'s mut Curves,
}

impl Reader<'_> {
    /// It has no `chance` yet, since that may depend on the list's other rows.
    pub(super) fn row(
        &mut self,
        value: &Value<'_>,
        setting: &mut Setting<'_>,
    ) -> Result<WrittenRow, Faults> {
        let (offset, values, vocabulary) = (value.span().start, values(value)?, setting.vocabulary);
        let mut faults = Faults::default();
        let [
            item,
            chance,
            weight,
            count,
            lucky,
            distinct,
            once,
            no_repeats,
            refills,
            resets,
            level,
            step,
        ] = values;
        let [is_lucky, is_distinct, is_once, no_repeats, refills] =
            [lucky, distinct, once, no_repeats, refills].map(|flag| {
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
        let is_table = matches!(source, Some(Some((Source::Loot(_) | Source::List(_), _)) | None));
        let misfit = match (item.is_some(), chance, weight) {
            (_, Some(_), Some(_)) => Some((
                "has both `chance` and `weight`",
                "keep `chance` if it drops on its own, or `weight` if it is one of several to pick from",
            )),
            (false, _, None) if step.is_none() && resets.is_none() => Some((
                "has no `item`",
                "add one. Only a row with a `weight`, `moves` or `resets` can give nothing",
            )),
            (false, ..) if count.is_some() || is_distinct => Some((
                "gives nothing, so it has nothing to count",
                "add an `item`, or keep only `weight`",
            )),
            (false, ..) if is_once => {
                Some(("has `once`, but no `item` to remember", "add an `item`, or remove `once`"))
            }
            (_, None, None) if is_lucky => Some((
                "always drops, so `lucky` has nothing to change",
                "add a `chance` or a `weight`, or remove `lucky`",
            )),
            _ if is_distinct && no_repeats => Some((
                "has both `distinct` and `no_repeats`",
                "keep `distinct` for no outcome twice in one roll, or `no_repeats` for none twice to one player",
            )),
            _ if is_distinct && !is_table => Some((
                "is `distinct`, but it rolls no table",
                "write `@` before a table's name, or remove `distinct`",
            )),
            _ if no_repeats && !is_table => Some((
                "has `no_repeats`, but it rolls no table",
                "write `@` before a table's name, or `once = true` for an item that drops only once",
            )),
            _ if refills && !no_repeats => Some((
                "has `refills`, but no `no_repeats` to refill",
                "add `no_repeats = true`, or remove `refills`",
            )),
            _ => None,
        };
        if let Some((problem, help)) = misfit {
            faults.add(offset, Fault::new(format!("this row {problem}"), help));
        }
        let span = level.map(|level| faults.read(&literal(level), levels).map(|span| span.value));
        let moves = step.and_then(|step| faults.read(&literal(step), moves)).map(|step| step.value);
        for (key, value) in [("chance", chance), ("weight", weight), ("count", count)] {
            if let (Some(value), None | Some(Some(_))) = (value, &span) {
                let levels = span.as_ref().and_then(|span| Some(&span.as_ref()?.0));
                faults.check(
                    value.span().start,
                    check_values(key, value, levels, setting.keeps_level),
                );
            }
        }
        let odds = match chance.or(weight) {
            Some(odds) => each(odds, &mut faults, |odds| {
                self.odds(literal(odds), chance.is_none(), setting.curves)
            }),
            None => Some(vec![RowOdds::Chance(Ratio::one())]),
        };
        let counts = match count {
            Some(count) => {
                each(count, &mut faults, |count| self.count(&literal(count), setting.counts))
            }
            None => Some(vec![Count::ONE]),
        };
        let resets = resets.map_or(Some(Vec::new()), |names| self.resets(names, &mut faults));
        faults.into_result()?;
        let (Some(odds), Some(counts), Some(resets), None | Some(Some(_))) =
            (odds, counts, resets, source)
        else {
            return Err(Faults::default());
        };
        let (source, fixed_level) = source.flatten().unzip();
        let (levels, is_bare) = span.flatten().unzip();
        let item = source.map(|source| vocabulary.spell(source));
        let once = item.as_ref().filter(|_| is_once).map(|item| format!("{}/{item}", setting.list));
        let fixed_level = fixed_level.flatten();
        let mut row = WrittenRow {
            item: match (item, fixed_level) {
                (Some(table), Some(level)) => Some(format!("{table}[{level}]")),
                (item, _) => item,
            },
            chance: 0.0,
            meaning: 0,
            levels,
            spelling: String::new(),
            offset,
            source,
            fixed_level,
            odds,
            counts,
            has_bare_level: is_bare == Some(true),
            can_drop: false,
            is_lucky,
            is_distinct,
            once,
            no_repeats,
            refills,
            resets,
            moves,
        };
        if matches!(moves, Some(Move::Up(1..))) && row.span().1 == u32::MAX {
            return Err(endless_climb(row.span().0).at(offset));
        }
        let rolls = &setting.counts.tables;
        if is_distinct && row.counts.iter().all(|count| count.ends(rolls).1 < 2) {
            self.doubt(offset, distinct_from_nothing());
        }
        (row.spelling, row.meaning) = spell(&row, &values, rolls);
        Ok(row)
    }

    /// The label of each, in order. Whether it has a counter is known only when every list is read.
    fn resets(&mut self, names: &Value<'_>, faults: &mut Faults) -> Option<Vec<String>> {
        let help = "name a curve or a table in quotes, or several in square brackets";
        if items(names).is_empty() {
            faults.add(names.span().start, Fault::new("`resets` is an empty list", help));
        }
        let mut label = |name: &Value<'_>| {
            let typed =
                item_name(name).ok_or_else(|| literal(name).value.is_not("a name", help))?;
            let Some(named) = self.find(name.span().start, typed)? else {
                let cause = format!("{} in `resets` is no curve or table", quoted(typed));
                return Err(Fault::new(cause, self.did_you_mean(typed) + help));
            };
            self.directory.check_one_table(&named)?;
            // A counter is the same at every level.
            Ok(Reference { level: None, ..named }.to_string())
        };
        let mut labels =
            each(names, faults, |name| label(name).map_err(|fault| fault.at(name.span().start)))?;
        labels.sort_unstable();
        labels.dedup();
        Some(labels)
    }
}

fn values<'v, 't>(row: &'v Value<'t>) -> Result<Values<'v, 't>, Faults> {
    let Some(table) = row.get_ref().as_table() else {
        let item = item_name(row).unwrap_or("Bones");
        let help =
            format!("write it in braces, as in {}", quoted(&format!("{{ item = \"{item}\" }}")));
        return Err(literal(row).value.is_not("a row", &help).at(row.span().start));
    };
    let (mut values, mut faults) = (Values::default(), Faults::default());
    for (key, value) in in_order(table) {
        match ROW_KEYS.iter().position(|known| known.name == key.get_ref()) {
            Some(index) => values[index] = Some(value),
            None => faults.add(key.span().start, unknown_key(key.get_ref())),
        }
    }
    // A misspelt key would also be reported as a missing one.
    faults.into_result().map(|()| values)
}

/// One value, or each of a list, as far as the first fault.
fn each<T>(
    value: &Value<'_>,
    faults: &mut Faults,
    read: impl FnMut(&Value<'_>) -> Result<T, Faults>,
) -> Option<Vec<T>> {
    let mut values = Vec::with_capacity(items(value).len());
    for value in items(value).iter().map(read) {
        values.push(value.map_err(|more| faults.append(more)).ok()?);
    }
    Some(values)
}

fn endless_climb(first: u32) -> Fault {
    Fault::new(
        "this row moves up and has no highest level, so its list could climb for ever",
        format!(
            "give it the levels from which it can move, as in `level = \"{first}..{}\"`",
            first.saturating_add(9)
        ),
    )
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
        None if lower == "min_level" || lower == "max_level" => {
            "write levels as in `level = \"10..19\"` or `level = \"80+\"`. Here ".to_owned()
        }
        None => did_you_mean(key, names),
    };
    Fault::new(
        format!("unknown key {}", quoted(key)),
        format!("{meant}a row's keys are {}", listed(names)),
    )
}
