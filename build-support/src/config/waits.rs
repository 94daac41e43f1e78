//! The entries of `[waits]`. Their keys and names are checked, and they are left unsolved.

use toml::de::DeTable;

use super::document::{Key, Value, in_order, item_name, items, literal, switch};
use super::reader::Reader;
use crate::base::budget::Budget;
use crate::diagnostic::{Fault, Faults, did_you_mean, listed, quoted};
use crate::dice::table::nearest;
use crate::model::{Ask, Lookup, NamedWait, Question};

const KEYS: [&str; 7] = ["from", "get", "any", "count", "luck", "within", "promise"];

impl Reader<'_> {
    /// Comes after every table is read.
    pub(super) fn waits(&mut self, root: &DeTable<'_>) {
        let section = root.get("waits").and_then(|section| section.get_ref().as_table());
        let (directory, entries) = (self.directory, std::mem::take(&mut self.entries));
        // A table with a fault is missing, so nothing can be asked about it.
        let mut lookup = self.remarks.is_clean().then(|| Lookup::new(directory, &entries));
        for (key, value) in section.map(in_order).unwrap_or_default() {
            let wait = self.wait(key, value, lookup.as_mut());
            let wait = self.checked(key, wait);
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
        if let Some(warning) = question.warning() {
            self.remarks.warn(offset, warning.within(format!("in {}", quoted(key.get_ref()))));
        }
        let key = key.get_ref().trim().to_owned();
        Ok(NamedWait { key, name, line, offset, question, promise })
    }
}

/// The question, and the promise.
fn keys(value: &Value<'_>) -> Result<(Ask, Option<f64>), Faults> {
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
            "luck" => whole(value).map(|luck| ask.luck = luck),
            "within" => whole(value).map(|within| ask.within = Some(within)),
            "promise" if !table.contains_key("within") => Err(Fault::new(
                "`promise` needs `within`",
                "add the attempts that it is about, as in `within = 1000`",
            )),
            "promise" => literal(value).value.chance().map(|chance| {
                let is_certain = chance.numerator == chance.denominator;
                let most = if is_certain { 1.0 } else { 1.0 - f64::EPSILON };
                promise = Some(nearest(&chance.numerator, &chance.denominator).min(most));
            }),
            other => {
                let help = format!("{}the keys are {}", did_you_mean(other, KEYS), listed(KEYS));
                Err(Fault::new(format!("unknown key {}", quoted(other)), help))
            }
        };
        faults.check(key.span().start, read);
    }
    faults.into_result().map(|()| (ask, promise))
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
