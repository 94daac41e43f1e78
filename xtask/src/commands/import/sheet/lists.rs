//! Gathers a sheet's rows into lists. One list's rows may be apart, and under several spellings.

use std::collections::HashMap;
use std::mem;

use prd_tables_build::__tool::{Fault, is_spelling_of, quoted, table_name};
use unicode_normalization::UnicodeNormalization;

use super::cells;
use super::doubts::{self, Typed};
use super::picks;
use super::records::Record;
use super::row::Sheet;
use super::spoiled;
use super::totals::{self, Sum, Verdict};
use crate::commands::import::list::{List, Place, Row, pick_name, string};
use crate::commands::import::remarks::Remarks;
use crate::render::joined;

pub struct Lists<'s> {
    sheet: &'s Sheet<'s>,
    all: Vec<(List, Vec<Typed>, Sum)>,
    /// The spelling to write, by a name's constant and by its lower case.
    spellings: [HashMap<String, String>; 2],
    /// The first form of each item, since `é` may be saved as one character or as two.
    items: HashMap<String, String>,
    indexes: HashMap<String, usize>,
    /// The last row's list, and its cell for each column of `table`.
    current: Option<usize>,
    parts: Vec<String>,
    /// Of the rows since the last total, and of the whole sheet.
    sums: [Sum; 2],
}

impl<'s> Lists<'s> {
    /// The config's own spellings of its lists and items are kept.
    pub fn new(sheet: &'s Sheet<'s>, lists: &[&str], items: &[&str]) -> Self {
        let by = |fold: fn(&str) -> String| {
            lists.iter().map(|&name| (fold(name), name.to_owned())).collect()
        };
        let items = items.iter().filter(|item| !item.is_ascii()).map(|item| string(item));
        Self {
            sheet,
            all: Vec::new(),
            spellings: [by(table_name), by(|name| name.nfc().collect::<String>().to_lowercase())],
            items: items.map(|item| (item.nfc().collect(), item)).collect(),
            indexes: HashMap::new(),
            current: None,
            parts: sheet.headings.columns("table").map(|_| String::new()).collect(),
            sums: Default::default(),
        }
    }

    /// Adds the row of a list that `slot` finds in one of the sheet.
    pub fn add(
        &mut self,
        record: &Record,
        slot: &Sheet<'_>,
        next: Option<&Record>,
        remarks: &mut Remarks,
    ) {
        let headings = &slot.headings;
        let place = |key| Place { row: record.row, column: headings.column(key).unwrap_or(0) };
        if headings.is_unused(record) {
            return self.follow(record, place("table"), remarks);
        }
        let doubt = match self.total(record, slot, next) {
            Verdict::Total => {
                self.sums[0] = Sum::default();
                let note = format!("row {} adds up the rows above, so it is left out.", record.row);
                return remarks.notes.add(format!("{}, {note}", remarks.sheet));
            }
            Verdict::Doubt(doubt) => Some(doubt),
            Verdict::Row => None,
        };
        self.follow(record, place("table"), remarks);
        let name = self.current.map_or("", |index| &self.all[index].0.name);
        doubt.inspect(|doubt| remarks.doubt(name, place("item"), doubt));
        if let Some(column) = headings.split_number(record).filter(|_| self.sheet.separator == ',')
        {
            let doubt = Fault::new(
                "a comma may have split this number, and put the rest in the next cell",
                "leave the comma out, or put the number in double quotes",
            );
            remarks.doubt(name, Place { row: record.row, column }, &doubt);
        }
        let Some(mut row) = slot.row(record, name, remarks) else { return };
        let Some(index) = self.current else {
            let cause = "this row has no table, and none is above it";
            return remarks.refuse(place("table"), Fault::new(cause, "write its list's name here"));
        };
        for field in row.fields.iter_mut().filter(|field| !field.value.is_ascii()) {
            let first = self.items.entry(field.value.nfc().collect());
            // A new list's name is composed, so a row that rolls it must be too.
            let form =
                if field.value.starts_with("\"@") { first.key() } else { &field.value }.clone();
            field.value = first.or_insert(form).clone();
        }
        let (list, typed, sum) = &mut self.all[index];
        self.sums.iter_mut().chain([sum]).for_each(|sum| sum.add(&row, headings.args.out_of));
        typed.push(Typed::of(record, headings));
        list.rows.push(row);
    }

    pub fn finish(mut self, remarks: &mut Remarks) -> Vec<List> {
        for (list, typed, _) in &mut self.all {
            if list.rows.is_empty() && self.sheet.headings.is_wide() {
                // Every slot is unused, so it gives nothing.
                list.rows.push(Row::implied("weight", "1".to_owned(), list.place));
                continue;
            } else if list.rows.is_empty() {
                let cause = format!("{} has no rows", quoted(&list.name));
                remarks
                    .refuse(list.place, Fault::new(cause, "give it an item, or remove this row"));
            }
            // A row with a refused cell is not whole, and could seem the same as another.
            if !remarks.has_fault {
                doubts::check(list, typed, &self.sheet.headings, remarks);
            }
        }
        let named = self.all.len();
        let mut order = Vec::new();
        for index in 0..named {
            let first_pick = self.all.len();
            self.split(index, remarks);
            order.extend([index].into_iter().chain(first_pick..self.all.len()));
        }
        let mut lists: Vec<_> = self.all.into_iter().map(|(list, ..)| Some(list)).collect();
        order.into_iter().filter_map(|index| lists[index].take()).collect()
    }

    /// Moves each pick of a list to a new list, which it rolls in place of the pick's first row.
    fn split(&mut self, index: usize, remarks: &mut Remarks) {
        let (list, first_pick) = (self.all[index].0.name.clone(), self.all.len());
        for mut row in mem::take(&mut self.all[index].0.rows) {
            let Some(pick) = row.take("pick") else {
                self.all[index].0.rows.push(row);
                continue;
            };
            let own = self.index(&pick_name(&list, &pick.value), pick.place);
            let List { name, place, rows } = &mut self.all[own].0;
            if own < first_pick {
                let cause =
                    format!("this pick would be the list {}, which is in {place}", quoted(name));
                remarks.refuse(pick.place, Fault::new(cause, "rename one of them"));
            }
            picks::weigh(&mut row, pick.place, &list, remarks);
            let roll = rows
                .is_empty()
                .then(|| Row::implied("item", string(&format!("@{name}")), pick.place));
            rows.push(row);
            self.all[index].0.rows.extend(roll);
        }
        for (pick, ..) in &mut self.all[first_pick..] {
            pick.rows.extend(picks::rest(&pick.rows, pick.place));
        }
    }

    fn total(&self, record: &Record, slot: &Sheet<'_>, next: Option<&Record>) -> Verdict {
        let Some((list, _, sum)) = self.current.map(|index| &self.all[index]) else {
            return Verdict::Row;
        };
        let cell = |record, key| slot.headings.cell(record, key);
        let stays = |record| {
            let mut cells = self.sheet.headings.columns("table").zip(&self.parts);
            cells.all(|(column, part)| {
                let cell = Record::cell(record, column);
                cell.is_empty() || is_spelling_of(&cell, part)
            })
        };
        let (item, table) = (cell(record, "item"), cell(record, "table"));
        let sums = [*sum, self.sums[0], self.sums[1]];
        // A list that is called `Total` starts with its name alone, or with an item.
        let has_odds = ["chance", "weight"].iter().any(|key| !cell(record, key).is_empty());
        let label = if item.is_empty() && has_odds { &table } else { &item };
        if totals::is_label(label, &list.name) {
            return totals::judge(record, Some(label), &sums, slot);
        }
        let goes_on = |next| stays(next) && !cell(next, "item").is_empty();
        // In a slot or a pick, odds with no item are those of nothing.
        let is_part = slot.headings.is_wide() || !["", "0"].contains(&&*cell(record, "pick"));
        if !item.is_empty() || is_part || !stays(record) || next.is_some_and(goes_on) {
            return Verdict::Row;
        }
        totals::judge(record, None, &sums[..if next.is_none() { 3 } else { 2 }], slot)
    }

    /// Moves to the list that a row names. Its first empty cells continue those above.
    fn follow(&mut self, record: &Record, place: Place, remarks: &mut Remarks) {
        let cells = self.sheet.headings.columns("table").map(|column| record.cell(column));
        let whole = self.sheet.headings.args.table.as_ref();
        let (mut is_named, mut has_changed) = (false, whole.is_some() && self.current.is_none());
        for (part, cell) in self.parts.iter_mut().zip(cells) {
            is_named |= !cell.is_empty();
            if is_named {
                has_changed |= *part != cell;
                *part = cell;
            }
        }
        if !has_changed {
            return;
        }
        let parts = self.parts.iter().chain(whole).filter(|part| !part.is_empty());
        let typed = joined(parts.clone().map(|part| cells::unmarked(part).to_owned()), " ");
        if let Err(fault) = parts.clone().try_for_each(|part| spoiled::check_name(part)) {
            remarks.refuse(place, fault);
        } else if let Some((stem, index)) = typed.split_once('[') {
            let plain = format!("{} {}", stem.trim(), index.replace(['[', ']'], ""));
            let help = format!(
                "a sheet makes single lists, so call it {}. Write an array of lists in the config itself",
                quoted(&plain)
            );
            remarks.refuse(place, Fault::new(format!("{} has an index", quoted(&typed)), help));
        }
        let (count, index) = (self.all.len(), self.index(&typed, place));
        if let Some(doubt) =
            (index == count).then(|| spoiled::name_doubt(&typed, self.sheet.is_ascii)).flatten()
        {
            remarks.doubt(&self.all[index].0.name, place, &doubt);
        }
        if self.current.replace(index) != Some(index) {
            self.sums[0] = Sum::default();
        }
    }

    /// `Dragon+` is no spelling of `Dragon`, so it is a second list, whose constant then collides.
    fn index(&mut self, typed: &str, place: Place) -> usize {
        let composed: String = typed.nfc().collect();
        let typed = &*composed;
        let [by_constant, by_case] = &mut self.spellings;
        let (constant, lower) = (table_name(typed), typed.to_lowercase());
        let known = by_constant.get(&constant).filter(|name| is_spelling_of(typed, name));
        let name = known.or(by_case.get(&lower)).map_or(typed, |name| name).to_owned();
        by_constant.entry(constant).or_insert_with(|| name.clone());
        by_case.entry(lower).or_insert_with(|| name.clone());
        *self.indexes.entry(name.clone()).or_insert_with(|| {
            self.all.push((List { name, place, rows: Vec::new() }, Vec::new(), Sum::default()));
            self.all.len() - 1
        })
    }
}
