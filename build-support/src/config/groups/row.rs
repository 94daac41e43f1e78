//! The keys of one row of a drop list.

use super::count::Counts;
use super::vocabulary::Vocabulary;
use crate::base::literal::Literal;
use crate::base::ratio::Ratio;
use crate::config::document::{Value, in_order, item_name, literal, switch};
use crate::config::reader::Reader;
use crate::diagnostic::{Fault, Faults, Located, did_you_mean, listed, quoted};
use crate::kinds::drops::{Count, RowDraft, Source};
use crate::kinds::loot::MAX_ODDS;

const KEYS: [&str; 6] = ["item", "chance", "weight", "count", "lucky", "distinct"];

/// A row whose keys are each valid, but for its weight, which is read with the list's others.
pub(super) struct ReadRow {
    pub draft: RowDraft,
    pub odds: Odds,
    /// The text of its `chance` or its `weight`, and of its `count`.
    pub share: String,
    pub count: String,
}

pub(super) enum Odds {
    Always,
    Chance(Ratio),
    Weight(Located<Literal>),
}

impl Reader<'_> {
    pub(super) fn row(
        &mut self,
        value: &Value<'_>,
        vocabulary: &mut Vocabulary,
        counts: &mut Counts,
    ) -> Result<ReadRow, Faults> {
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
        for (key, _) in
            in_order(table).into_iter().filter(|(key, _)| !KEYS.contains(&&**key.get_ref()))
        {
            faults.add(key.span().start, unknown_key(key.get_ref()));
        }
        // A misspelt key would also be reported as a missing one.
        faults.into_result()?;

        let mut faults = Faults::default();
        let [item, chance, weight, count, lucky, distinct] = KEYS.map(|key| table.get(key));
        let [is_lucky, is_distinct] = [lucky, distinct].map(|flag| {
            flag.and_then(|flag| faults.check(flag.span().start, switch(flag))).unwrap_or(false)
        });
        let source = item.map(|item| {
            let name = item_name(item)
                .ok_or_else(|| literal(item).value.is_not("an item", "write its name in quotes"));
            faults.check(item.span().start, name.and_then(|name| vocabulary.source(name))).flatten()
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
        let share = chance
            .as_ref()
            .or(weight.as_ref())
            .map_or(String::new(), |share| share.value.to_string());
        let odds = match (chance, weight) {
            (Some(chance), _) => {
                faults.read(&chance, own_chance).map(|chance| Odds::Chance(chance.value))
            }
            (None, weight) => Some(weight.map_or(Odds::Always, Odds::Weight)),
        };
        let solved = count.as_ref().map_or(Ok(Count::ONE), |count| self.count(count, counts));
        let solved = solved.map_err(|more| faults.append(more)).ok();
        faults.into_result()?;
        let (Some(odds), Some(solved), None | Some(Some(_))) = (odds, solved, source) else {
            return Err(Faults::default());
        };
        let count = match (solved, count) {
            (Count::Dice(_), Some(roll)) => roll.value.to_string(),
            (Count::Range(low, high), _) if low < high => format!("{low}..{high}"),
            _ => solved.ends(&[]).0.to_string(),
        };
        let draft =
            RowDraft { offset, source: source.flatten(), count: solved, is_lucky, is_distinct };
        Ok(ReadRow { draft, odds, share, count })
    }
}

fn unknown_key(key: &str) -> Fault {
    let meant = match &*key.to_ascii_lowercase() {
        "min" | "max" => "write a range as in `count = \"1..4\"`. Here ".to_owned(),
        "quantity" | "amount" | "qty" | "rolls" | "picks" => "did you mean `count`? ".to_owned(),
        "name" | "id" | "table" => "did you mean `item`? ".to_owned(),
        "probability" | "rate" | "rarity" => "did you mean `chance`? ".to_owned(),
        "unique" => "did you mean `distinct`? ".to_owned(),
        _ => did_you_mean(key, KEYS),
    };
    Fault::new(
        format!("unknown key {}", quoted(key)),
        format!("{meant}a row's keys are {}", listed(KEYS)),
    )
}

fn own_chance(written: &Literal) -> Result<Ratio, Fault> {
    if matches!(written, Literal::Text(text) if text.trim().eq_ignore_ascii_case("rest")) {
        return Err(Fault::new(
            "a row that drops on its own cannot be the rest of others",
            "write `weight` for `chance`, in each row of the pick",
        ));
    }
    let chance = written.chance()?;
    if !chance.is_zero() && &chance.numerator * MAX_ODDS < chance.denominator {
        let cause =
            format!("the chance {} is under the limit of 1e-12", quoted(&written.to_string()));
        return Err(Fault::new(cause, "raise it, make it 0, or split it into two rolls"));
    }
    Ok(chance)
}
