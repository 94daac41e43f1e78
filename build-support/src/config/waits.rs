//! The entries of `[waits]`. Their keys and names are checked, and they are left unsolved.

use std::collections::HashMap;

use toml::de::DeTable;

use super::document::{Key, Value, in_order, item_name, items, literal, switch};
use super::reader::Reader;
use crate::base::budget::Budget;
use crate::base::literal::Literal;
use crate::diagnostic::{Fault, Faults, did_you_mean, listed, quoted};
use crate::model::{Ask, Lookup, NamedWait, Pledge, Question, parse_share};

const KEYS: [&str; 10] =
    ["from", "get", "any", "count", "until", "tally", "memory", "luck", "within", "promise"];

impl Reader<'_> {
    /// Comes after every table is read.
    pub(super) fn waits(&mut self, root: &DeTable<'_>) {
        let section = root.get("waits").and_then(|section| section.get_ref().as_table());
        let (directory, entries) = (self.directory, std::mem::take(&mut self.entries));
        // A table with a fault is missing, so nothing can be asked about it.
        let mut lookup = self.remarks.is_clean().then(|| Lookup::new(directory, &entries));
        // Looking for a lucky row reads the whole list, so that is done once for each last gate.
        let mut warnings = HashMap::new();
        for (key, value) in section.map(in_order).unwrap_or_default() {
            let wait = self.wait(key, value, lookup.as_mut());
            let wait = self.checked(key, wait);
            if let Some(NamedWait { question, offset, .. }) = &wait {
                let asked = (question.last().name.clone(), question.circumstances.luck == 0);
                if let Some(warning) = warnings.entry(asked).or_insert_with(|| question.warning()) {
                    self.remarks.warn(
                        *offset,
                        warning.clone().within(format!("in {}", quoted(key.get_ref()))),
                    );
                }
            }
            self.waits.extend(wait);
        }
        self.entries = entries;
    }

    fn wait(
        &mut self,
        key: &Key<'_>,
        value: &Value<'_>,
        lookup: Option<&mut Lookup<'_>>,
    ) -> Result<NamedWait, Faults> {
        let (offset, (name, line)) = (value.span().start, self.claim(key));
        let (ask, promise) = keys(value)?;
        let lookup = lookup.filter(|_| !self.has_stopped()).ok_or_else(Faults::default)?;
        (lookup.budget, lookup.doubts) = (Budget::full(), Some(Vec::new()));
        let question = lookup.question(&ask);
        self.charge(offset, &lookup.budget.spent, question.as_ref().ok().map(Question::rows));
        for doubt in lookup.doubts.take().unwrap_or_default() {
            self.doubt(offset, doubt);
        }
        let question = question.map_err(|fault| fault.at(offset))?;
        let key = key.get_ref().trim().to_owned();
        Ok(NamedWait { key, name, line, offset, question, promise })
    }
}

/// The question, and the promise.
fn keys(value: &Value<'_>) -> Result<(Ask, Option<Pledge>), Faults> {
    let Some(table) = value.get_ref().as_table() else {
        let help = "write its keys in braces, as in `pet = { from = \"dragon\", get = \"Pet\" }`";
        return Err(literal(value).value.is_not("a wait", help).at(value.span().start));
    };
    let (mut ask, mut promise, mut faults) = (Ask::default(), None, Faults::default());
    for (key, value) in in_order(table) {
        let read = match &**key.get_ref() {
            "from" => names(value).map(|from| ask.from = from),
            "get" => names(value).map(|get| ask.get = get),
            "any" => switch(value).map(|any| ask.any = any),
            "count" => each(value, whole).map(|count| ask.count = count),
            "until" => whole(value).map(|until| ask.until = Some(until)),
            "tally" => names(value).map(|tally| ask.tally = tally),
            "memory" => memory(value).map(|memory| ask.memory = memory),
            "luck" => whole(value).map(|luck| ask.luck = luck),
            "within" => whole(value).map(|within| ask.within = Some(within)),
            "promise" if !table.contains_key("within") => Err(Fault::new(
                "`promise` needs `within`",
                "add the attempts that it is about, as in `within = 1000`",
            )),
            "promise" => pledge(&literal(value).value).map(|pledge| promise = Some(pledge)),
            other => {
                let help = format!("{}the keys are {}", did_you_mean(other, KEYS), listed(KEYS));
                Err(Fault::new(format!("unknown key {}", quoted(other)), help))
            }
        };
        faults.check(key.span().start, read);
    }
    faults.into_result().map(|()| (ask, promise))
}

/// Such as `"99%"`, `"at least 99%"` or `"at most 5%"`.
fn pledge(written: &Literal) -> Result<Pledge, Fault> {
    let (Literal::Text(_) | Literal::Number(_)) = written else {
        return Err(written.is_not("a promise", "write one such as \"99%\" or \"at most 5%\""));
    };
    let text = written.to_string().to_ascii_lowercase();
    let ceiling = text.strip_prefix("at most");
    let share = ceiling.or(text.strip_prefix("at least")).unwrap_or(&text);
    if share.trim_start().starts_with(|c: char| c.is_alphabetic() || "<>≤≥".contains(c)) {
        return Err(
            written.is_not("a promise", "write one such as \"at least 99%\" or \"at most 5%\"")
        );
    }
    Ok(Pledge { share: parse_share(share)?, is_ceiling: ceiling.is_some() })
}

fn memory(value: &Value<'_>) -> Result<Vec<(String, u32)>, Fault> {
    let Some(counters) = value.get_ref().as_table() else {
        let help = "write its counters in braces, as in `memory = { five_star = 35, \"boss/Trophy\" = 1 }`";
        return Err(literal(value).value.is_not("a memory", help));
    };
    let counter = |(name, value): (&Key<'_>, _)| {
        let value =
            whole(value).map_err(|fault| fault.within(format!("for {}", quoted(name.get_ref()))));
        Ok((name.get_ref().to_string(), value?))
    };
    in_order(counters).into_iter().map(counter).collect()
}

/// One value, or a list of some.
fn each<T>(
    value: &Value<'_>,
    read: impl Fn(&Value<'_>) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    match items(value) {
        [] => Err(Fault::new("this list is empty", "give it an entry, or remove its key")),
        items => items.iter().map(read).collect(),
    }
}

fn names(value: &Value<'_>) -> Result<Vec<String>, Fault> {
    each(value, |name| {
        item_name(name)
            .map(str::to_owned)
            .ok_or_else(|| literal(name).value.is_not("text", "write it in quotes"))
    })
}

fn whole<T: TryFrom<i128>>(value: &Value<'_>) -> Result<T, Fault> {
    let number = value
        .get_ref()
        .as_integer()
        .and_then(|number| i128::from_str_radix(number.as_str(), number.radix()).ok());
    let number = number.and_then(|number| number.try_into().ok());
    number.ok_or_else(|| {
        literal(value)
            .value
            .is_not("a whole number in range", "write one with no quotes and no % sign")
    })
}
