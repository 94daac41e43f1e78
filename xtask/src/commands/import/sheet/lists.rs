//! Gathers a sheet's rows into lists. One list's rows may be apart, and under several spellings.

use std::collections::HashMap;

use prd_tables_build::__tool::{Fault, constant_name, is_spelling_of, quoted};
use unicode_normalization::UnicodeNormalization;

use super::doubts::{self, Typed};
use super::records::Record;
use super::row::Sheet;
use super::spoiled;
use super::totals::{self, Sum, Verdict};
use crate::commands::import::list::{List, Place, string};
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
            spellings: [by(constant_name), by(str::to_lowercase)],
            items: items.map(|item| (item.nfc().collect(), item)).collect(),
            indexes: HashMap::new(),
            current: None,
            parts: sheet.headings.columns("table").map(|_| String::new()).collect(),
            sums: Default::default(),
        }
    }

    pub fn add(&mut self, record: &Record, next: Option<&Record>, remarks: &mut Remarks) {
        let headings = &self.sheet.headings;
        let place = |key| Place { row: record.row, column: headings.column(key).unwrap_or(0) };
        let doubt = match self.total(record, next) {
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
        let Some(mut row) = self.sheet.row(record, name, remarks) else { return };
        let Some(index) = self.current else {
            let cause = "this row has no table, and none is above it";
            return remarks.refuse(place("table"), Fault::new(cause, "write its list's name here"));
        };
        for field in row.fields.iter_mut().filter(|field| !field.value.is_ascii()) {
            let first = self.items.entry(field.value.nfc().collect());
            field.value = first.or_insert_with(|| field.value.clone()).clone();
        }
        let (list, typed, sum) = &mut self.all[index];
        self.sums.iter_mut().chain([sum]).for_each(|sum| sum.add(&row));
        typed.push(Typed::of(record, headings));
        list.rows.push(row);
    }

    pub fn finish(self, remarks: &mut Remarks) -> Vec<List> {
        for (list, typed, _) in &self.all {
            if list.rows.is_empty() {
                let cause = format!("{} has no rows", quoted(&list.name));
                remarks
                    .refuse(list.place, Fault::new(cause, "give it an item, or remove this row"));
            }
            // A row with a refused cell is not whole, and could seem the same as another.
            if !remarks.has_fault {
                doubts::check(list, typed, &self.sheet.headings, remarks);
            }
        }
        self.all.into_iter().map(|(list, ..)| list).collect()
    }

    fn total(&self, record: &Record, next: Option<&Record>) -> Verdict {
        let Some((list, _, sum)) = self.current.map(|index| &self.all[index]) else {
            return Verdict::Row;
        };
        let cell = |record, key| self.sheet.headings.cell(record, key);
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
            return totals::judge(record, Some(label), &sums, self.sheet);
        }
        let goes_on = |next| stays(next) && !cell(next, "item").is_empty();
        if !item.is_empty() || !stays(record) || next.is_some_and(goes_on) {
            return Verdict::Row;
        }
        totals::judge(record, None, &sums[..if next.is_none() { 3 } else { 2 }], self.sheet)
    }

    /// Moves to the list that a row names. Its first empty cells continue those above.
    fn follow(&mut self, record: &Record, place: Place, remarks: &mut Remarks) {
        let cells = self.sheet.headings.columns("table").map(|column| record.cell(column));
        let (mut is_named, mut has_changed) = (false, false);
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
        let parts = self.parts.iter().filter(|part| !part.is_empty());
        let typed = joined(parts.clone().cloned(), " ");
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
            spoiled::name_doubt(&typed, self.sheet.is_ascii).filter(|_| index == count)
        {
            remarks.doubt(&self.all[index].0.name, place, &doubt);
        }
        if self.current.replace(index) != Some(index) {
            self.sums[0] = Sum::default();
        }
    }

    /// `Dragon+` is no spelling of `Dragon`, so it is a second list, whose constant then collides.
    fn index(&mut self, typed: &str, place: Place) -> usize {
        let [by_constant, by_case] = &mut self.spellings;
        let (constant, lower) = (constant_name(typed), typed.to_lowercase());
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
