//! The keys of the odds page: `title` and `publish` in `[output]`, and `[labels]`.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use toml::de::DeTable;

use super::document::{Value, in_order, items, literal};
use super::reader::Reader;
use crate::base::names::constant_name;
use crate::diagnostic::{Fault, did_you_mean, quoted};
use crate::dice::standard::STANDARD_SIDES;
use crate::model::{Page, Subject};

pub(super) const PAGE_KEYS: [&str; 2] = ["title", "publish"];
/// Looking for a near miss reads every name, so only the first faults get one.
const MAX_NEAR_MISSES: usize = 20;

/// Each fault, with its offset.
type Refusals = Vec<(usize, Fault)>;

impl Reader<'_> {
    /// Comes after every table and wait is read.
    pub(super) fn page(&mut self, root: &DeTable<'_>) {
        let section = |name: &str| root.get(name).and_then(|section| section.get_ref().as_table());
        let [title, publish] = PAGE_KEYS.map(|key| section("output")?.get(key));
        let (mut page, mut faults) = (Page::default(), Refusals::new());
        if let Some(title) = title {
            page.title = text(title).map_err(|fault| faults.push((title.span().start, fault))).ok();
        }
        // A table with a fault would also be reported as unknown.
        if self.remarks.is_clean() && (publish.is_some() || section("labels").is_some()) {
            let known = Known::new(self);
            page.publish = publish.map(|list| known.publish(list, &mut faults));
            if let Some(labels) = section("labels") {
                known.label(labels, &mut page, &mut faults);
            }
        }
        self.page = page;
        for (offset, fault) in faults {
            self.remarks.refuse(offset, fault);
        }
    }
}

/// Text for players, on one line.
fn text(value: &Value<'_>) -> Result<String, Fault> {
    let Some(text) = value.get_ref().as_str() else {
        let dots = if value.get_ref().is_table() { ", and a name with a dot too" } else { "" };
        return Err(literal(value).value.is_not("text", &format!("write it in quotes{dots}")));
    };
    match text.replace(char::is_control, " ").trim() {
        "" => Err(Fault::new("this text is empty", "write what players should read, or remove it")),
        text => Ok(text.to_owned()),
    }
}

/// All that can be named.
struct Known<'r> {
    /// Each constant's and wait's name as it was written, and its length if it is an array.
    subjects: BTreeMap<String, (String, Option<usize>)>,
    outcomes: BTreeSet<&'r str>,
}

impl<'r> Known<'r> {
    fn new(reader: &'r Reader<'_>) -> Self {
        let entries = reader.entries.iter();
        let entries =
            entries.map(|entry| (entry.key.clone(), entry.is_list.then_some(entry.tables.len())));
        let waits = reader.waits.iter().map(|wait| (wait.key.clone(), None));
        let standard = STANDARD_SIDES.iter().filter(|_| reader.standard);
        let all = entries.chain(waits).chain(standard.map(|sides| (format!("x{sides}"), None)));
        let outcomes = reader.enums.iter().flat_map(|group| &group.variants);
        Self {
            subjects: all.map(|subject| (constant_name(&subject.0), subject)).collect(),
            outcomes: outcomes.map(|outcome| &*outcome.name).collect(),
        }
    }

    fn keys(&self) -> impl Iterator<Item = &str> {
        self.subjects.values().map(|(key, _)| &**key)
    }

    /// What `typed` names in any spelling, if anything.
    fn find(&self, typed: &str) -> Result<Option<Subject>, Fault> {
        let label = constant_name(typed.trim_start_matches('@'));
        let (name, index) = label.split_at(label.find('[').unwrap_or(label.len()));
        let Some((key, length)) = self.subjects.get(name) else { return Ok(None) };
        let number =
            index.strip_prefix('[').and_then(|index| index.strip_suffix(']')?.parse().ok());
        let number = number.filter(|&number| number < length.unwrap_or(0));
        if index.is_empty() || number.is_some() {
            return Ok(Some(Subject { name: name.to_owned(), index: number }));
        }
        let help = match length {
            Some(length) => format!("its indexes run from 0 to {}", length.saturating_sub(1)),
            None => "it is not an array, so leave out the index".to_owned(),
        };
        Err(Fault::new(format!("{} names no table of {}", quoted(typed), quoted(key)), help))
    }

    fn publish(&self, list: &Value<'_>, faults: &mut Refusals) -> Vec<Subject> {
        if items(list).is_empty() {
            let help = "name a table or a wait, or remove `publish` to publish them all";
            faults.push((list.span().start, Fault::new("`publish` is an empty list", help)));
        }
        let (mut subjects, mut seen) = (Vec::new(), HashMap::<String, HashSet<_>>::new());
        for item in items(list) {
            let subject = self.published(item, faults.len()).and_then(|(typed, subject)| {
                let indexes = seen.entry(subject.name.clone()).or_default();
                let is_new = indexes.insert(subject.index);
                if is_new && (indexes.len() == 1 || !indexes.contains(&None)) {
                    return Ok(subject);
                }
                let cause = format!("{} repeats what `publish` has already", quoted(typed));
                Err(Fault::new(cause, "name each table once"))
            });
            subjects.extend(subject.map_err(|fault| faults.push((item.span().start, fault))));
        }
        subjects
    }

    fn published<'v>(
        &self,
        item: &'v Value<'_>,
        faults: usize,
    ) -> Result<(&'v str, Subject), Fault> {
        let Some(typed) = item.get_ref().as_str().map(str::trim) else {
            let help = "list names in quotes, as in `publish = [\"dragon\", \"five_star\"]`";
            return Err(literal(item).value.is_not("the name of a table or a wait", help));
        };
        let subject = self.find(typed)?.ok_or_else(|| {
            let near = near(typed, self.keys(), faults);
            Fault::new(
                format!("{} in `publish` names no table or wait", quoted(typed)),
                format!("{near}name each table itself, not its group or an outcome"),
            )
        })?;
        Ok((typed, subject))
    }

    fn label(&self, labels: &DeTable<'_>, page: &mut Page, faults: &mut Refusals) {
        // Outcomes' labels that are also a table's name as written. One for the table alone wins.
        let mut shared = Vec::new();
        for (key, value) in in_order(labels) {
            let typed = key.get_ref().trim();
            let label = text(value).map_err(|fault| fault.within(format!("in {}", quoted(typed))));
            let labelled = label.and_then(|label| {
                let earlier = if self.outcomes.contains(typed) {
                    let name = constant_name(typed);
                    if self.subjects.get(&name).is_some_and(|(key, _)| key == typed) {
                        shared.push((Subject { name, index: None }, label.clone()));
                    }
                    page.outcome_labels.insert(typed.to_owned(), label)
                } else {
                    let subject = self.find(typed)?;
                    page.labels.insert(subject.ok_or_else(|| self.unknown(typed, faults))?, label)
                };
                earlier.map_or(Ok(()), |earlier| {
                    let cause =
                        format!("{} has the label {} already", quoted(typed), quoted(&earlier));
                    Err(Fault::new(cause, "keep one of the two"))
                })
            });
            faults.extend(labelled.err().map(|fault| (key.span().start, fault)));
        }
        for (subject, label) in shared {
            page.labels.entry(subject).or_insert(label);
        }
    }

    fn unknown(&self, typed: &str, faults: &Refusals) -> Fault {
        let near = near(typed, self.outcomes.iter().copied().chain(self.keys()), faults.len());
        Fault::new(
            format!("{} in `[labels]` names no table, wait or outcome", quoted(typed)),
            format!("{near}spell an outcome just as its table does, or remove the label"),
        )
    }
}

fn near<'n>(typed: &str, names: impl Iterator<Item = &'n str>, faults: usize) -> String {
    did_you_mean(typed, names.take_while(|_| faults < MAX_NEAR_MISSES))
}
