//! The keys of the odds page: `title`, `note` and `publish` in `[output]`, `[labels]` and `[notes]`.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use super::document::{Value, in_order, items, literal};
use super::reader::Reader;
use crate::base::names::constant_name;
use crate::diagnostic::{Fault, did_you_mean, quoted};
use crate::kinds::outcomes::Outcomes;
use crate::model::Reference;

pub(super) const PAGE_KEYS: [&str; 3] = ["title", "note", "publish"];

impl Reader<'_> {
    /// Comes after every group is read.
    pub(super) fn page(&mut self, root: &DeTable<'_>) {
        let section = |name: &str| root.get(name).and_then(|section| section.get_ref().as_table());
        let [title, note, publish, html] =
            ["title", "note", "publish", "html"].map(|key| section("output")?.get(key));
        if let Some(title) = title {
            let refuse = |fault| self.remarks.refuse(title.span().start, fault);
            self.page.title = text(title).map_err(refuse).ok();
        }
        if let Some(note) = note {
            let refuse = |fault| self.remarks.refuse(note.span().start, fault);
            self.page.note = paragraphs(note).map_err(refuse).unwrap_or_default();
        }
        match (publish, html) {
            (Some(all), _) if matches!(all.get_ref(), DeValue::Boolean(true)) => {}
            (Some(list), _) => self.page.publish = Some(self.publish(list)),
            (None, Some(html)) => self.remarks.refuse(html.span().start, nothing_is_published()),
            (None, None) => {}
        }
        if let Some(labels) = section("labels") {
            self.label(labels);
        }
        for (key, value) in section("notes").into_iter().flat_map(in_order) {
            let offset = key.span().start;
            let noted = self.note(offset, key.get_ref().trim(), value);
            noted.unwrap_or_else(|fault| self.remarks.refuse(offset, fault));
        }
    }

    fn note(&mut self, offset: usize, typed: &str, value: &Value<'_>) -> Result<(), Fault> {
        let note =
            paragraphs(value).map_err(|fault| fault.within(format!("in {}", quoted(typed))))?;
        let Reference { name, index, level } = self.shown(offset, typed)?.ok_or_else(|| {
            Fault::new(
                format!("{} in `[notes]` names no table or wait", quoted(typed)),
                self.did_you_mean(typed)
                    + "put a note about an outcome on its table, and one about the whole page in `note` under `[output]`",
            )
        })?;
        let number = index.or(level.map(|level| level as usize));
        self.page.notes.entry(name).or_default().insert(number, note).map_or(Ok(()), |_| {
            let cause = format!("{} has a note already", quoted(typed));
            Err(Fault::new(cause, "join the two, with a blank line between them"))
        })
    }

    fn publish(&mut self, list: &Value<'_>) -> Vec<Reference> {
        if items(list).is_empty() {
            let help = "name a table or a wait, or write `publish = true` for them all";
            self.remarks.refuse(list.span().start, Fault::new("`publish` is an empty list", help));
        }
        let (mut published, mut seen) = (Vec::new(), HashMap::<String, HashSet<_>>::new());
        for item in items(list) {
            let named = self.published(item).and_then(|named| {
                let indexes = seen.entry(named.name.clone()).or_default();
                let is_new =
                    indexes.insert(named.index.or(named.level.map(|level| level as usize)));
                if is_new && (indexes.len() == 1 || !indexes.contains(&None)) {
                    return Ok(named);
                }
                let cause = format!("`{named}` repeats what `publish` has already");
                Err(Fault::new(cause, "name each table once"))
            });
            published.extend(named.map_err(|fault| self.remarks.refuse(item.span().start, fault)));
        }
        published
    }

    fn published(&mut self, item: &Value<'_>) -> Result<Reference, Fault> {
        let Some(typed) = item.get_ref().as_str() else {
            let help = "list names in quotes, as in `publish = [\"dragon\", \"five_star\"]`, or write `publish = true` for them all";
            return Err(literal(item).value.is_not("the name of a table or a wait", help));
        };
        self.shown(item.span().start, typed)?.ok_or_else(|| {
            Fault::new(
                format!("{} in `publish` names no table or wait", quoted(typed)),
                self.did_you_mean(typed) + "name each table itself, not its group or an outcome",
            )
        })
    }

    /// The page's keys are in no table, so the doubt of a name is that of the table that it finds.
    fn shown(&mut self, offset: usize, typed: &str) -> Result<Option<Reference>, Fault> {
        if let Some((named, _)) = self.directory.lookalike(typed) {
            self.reading.clone_from(&self.directory.listing(&named).key);
        }
        self.find(offset, typed)
    }

    fn label(&mut self, labels: &DeTable<'_>) {
        let enums: Vec<_> = self.enums.iter().map(Arc::clone).collect();
        let outcomes = enums.iter().flat_map(|group| &group.variants);
        let outcomes: BTreeSet<&str> = outcomes.map(|outcome| &*outcome.name).collect();
        // Outcomes' labels that are also a table's name as written. One for the table alone wins.
        let mut shared = Vec::new();
        for (key, value) in in_order(labels) {
            let (offset, typed) = (key.span().start, key.get_ref().trim());
            let group = value.get_ref().as_table().and_then(|labels| {
                let letters = |name| constant_name(name).replace('_', "");
                Some((enums.iter().find(|it| letters(&it.name) == letters(typed))?, labels))
            });
            if let Some((group, labels)) = group {
                self.label_group(group, labels);
                continue;
            }
            let label = text(value).map_err(|fault| fault.within(format!("in {}", quoted(typed))));
            let labelled = label.and_then(|label| {
                let earlier = if outcomes.contains(typed) {
                    let table = self.directory.find(typed).ok().flatten();
                    let table = table.filter(|table| self.directory.listing(table).key == typed);
                    shared.extend(table.map(|table| (table, label.clone())));
                    self.page.outcome_labels.insert(typed.to_owned(), label)
                } else {
                    let named = self.shown(offset, typed)?;
                    let named = named.ok_or_else(|| self.unlabelled(typed, &outcomes))?;
                    self.page.labels.insert(named, label)
                };
                check_first_label(typed, earlier)
            });
            labelled.unwrap_or_else(|fault| self.remarks.refuse(offset, fault));
        }
        for (table, label) in shared {
            self.page.labels.entry(table).or_insert(label);
        }
    }

    /// `[labels.weapon]`, for the outcomes of that group alone.
    fn label_group(&mut self, group: &Outcomes, labels: &DeTable<'_>) {
        let outcomes: BTreeSet<&str> = group.variants.iter().map(|it| &*it.name).collect();
        for (key, value) in in_order(labels) {
            let typed = key.get_ref().trim();
            let label = text(value).map_err(|fault| fault.within(format!("in {}", quoted(typed))));
            let labelled = label.and_then(|label| {
                if !outcomes.contains(typed) {
                    let near = outcomes.iter().copied().take_while(|_| self.remarks.has_few_faults());
                    return Err(Fault::new(
                        format!("{} is no outcome of `{}`", quoted(typed), group.name),
                        did_you_mean(typed, near)
                            + "spell an outcome just as its table does, and put a name with a dot in quotes",
                    ));
                }
                let labels = self.page.group_labels.entry(group.name.clone()).or_default();
                check_first_label(typed, labels.insert(typed.to_owned(), label))
            });
            labelled.unwrap_or_else(|fault| self.remarks.refuse(key.span().start, fault));
        }
    }

    fn unlabelled(&self, typed: &str, outcomes: &BTreeSet<&str>) -> Fault {
        let outcomes = outcomes.iter().copied().take_while(|_| self.remarks.has_few_faults());
        let near = Some(did_you_mean(typed, outcomes)).filter(|near| !near.is_empty());
        Fault::new(
            format!("{} in `[labels]` names no table, wait or outcome", quoted(typed)),
            near.unwrap_or_else(|| self.did_you_mean(typed))
                + "spell an outcome just as its table does, or remove the label",
        )
    }
}

fn check_first_label(typed: &str, earlier: Option<String>) -> Result<(), Fault> {
    earlier.map_or(Ok(()), |earlier| {
        let cause = format!("{} has the label {} already", quoted(typed), quoted(&earlier));
        Err(Fault::new(cause, "keep one of the two"))
    })
}

fn nothing_is_published() -> Fault {
    Fault::new(
        "`html` does not say what players may see",
        "beside it, write `publish = true` for every table and wait, or name them, as in `publish = [\"dragon\"]`",
    )
}

/// Text for players, split at its blank lines.
fn paragraphs(value: &Value<'_>) -> Result<Vec<String>, Fault> {
    text(value)?;
    let lines = value.get_ref().as_str().into_iter().flat_map(str::lines);
    let lines: Vec<_> =
        lines.map(|line| line.replace(char::is_control, " ").trim().to_owned()).collect();
    Ok(lines.split(String::is_empty).filter(|it| !it.is_empty()).map(|it| it.join(" ")).collect())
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
