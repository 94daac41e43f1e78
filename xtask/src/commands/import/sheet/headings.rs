//! Finds the row of headings, and gives each column its use.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use prd_tables_build::__tool::{Fault, listed, printable, quoted};

use super::columns::{self, guess, holds_notes, key, number_in};
use super::command::command;
use super::records::{Record, Records};
use crate::commands::args::ImportArgs;
use crate::commands::import::list::{Place, letters};
use crate::commands::import::remarks::Remarks;

const PERCENT: [char; 2] = ['%', '％'];
const MAX_TITLE_ROWS: usize = 100;
pub const SHAPE: &str = "a sheet has a row for each item of each list, and not a column for each item. \
    Start with a row such as `Table,Item,Chance,Weight,Count`";

pub struct Headings<'a> {
    pub args: &'a ImportArgs,
    pub record: Rc<Record>,
    /// The columns that are read.
    pub read: Vec<(&'static str, usize)>,
    /// The number in the heading of each of those that a `#` found.
    numbers: Rc<BTreeMap<usize, u32>>,
    /// Those that `--ignore` names.
    pub ignored: Rc<BTreeSet<usize>>,
}

/// Spacing does not count, since a heading may be wrapped over two lines, which a command cannot spell.
pub fn folded(heading: &str) -> String {
    printable(heading).to_lowercase().replace(|c: char| c.is_whitespace() || c == '_', "")
}

fn is_same(one: &str, other: &str) -> bool {
    folded(one) == folded(other)
}

impl<'a> Headings<'a> {
    /// The first row that has all it needs, or else the one that comes nearest, and the rows below.
    pub fn find<'t>(text: &'t str, args: &'a ImportArgs) -> Option<(Self, Records<'t>)> {
        let (mut records, mut best) = (Records::of(text), None);
        for record in records.by_ref().take(MAX_TITLE_ROWS + 1) {
            let headings = Self::of(record, args);
            if missing(|key| headings.has(key)).is_none() {
                return Some((headings, records));
            }
            let guessed = headings.record.filled().filter(|(_, name)| guess(name).is_some());
            // One known word may be chance, so among such rows the first of the widest wins.
            let rank = match guessed.count().max(headings.read.len()) {
                0 | 1 => (0, headings.record.filled().count()),
                known => (known, 0),
            };
            if rank > best.as_ref().map_or((0, 1), |&(rank, _)| rank) {
                best = Some((rank, headings));
            }
        }
        let (headings, mut records) = (best?.1, records.again());
        records.find(|record| record.row == headings.record.row);
        Some((headings, records))
    }

    fn of(record: Record, args: &'a ImportArgs) -> Self {
        let (numbers, ignored) = Default::default();
        let mut this = Self { args, record: Rc::new(record), read: Vec::new(), numbers, ignored };
        let ignored = args.ignore.iter().flat_map(|name| this.named(name));
        this.ignored = Rc::new(ignored.map(|(column, _)| column).collect());
        let mut numbers = BTreeMap::new();
        for (key, name) in args.column.iter().filter_map(|(typed, name)| Some((key(typed)?, name)))
        {
            for (column, number) in this.named(name) {
                // `--ignore Item9` takes one column out of `Item#`.
                let is_out = number.is_some() && this.ignored.contains(&column);
                if !is_out && !this.read.contains(&(key, column)) {
                    this.read.push((key, column));
                    numbers
                        .extend(number.filter(|_| key != "table").map(|number| (column, number)));
                }
            }
        }
        this.numbers = Rc::new(numbers);
        // A flag takes a key from the column with that heading, but adds to a list's name.
        let mut taken: Vec<_> = this.read.iter().map(|&(key, _)| key).collect();
        taken.retain(|&key| key != "table");
        taken.extend(args.table.as_ref().map(|_| "table"));
        for (column, heading) in this.record.filled() {
            let key = key(&heading).filter(|key| !taken.contains(key) && !this.has_use(column));
            // `Level` may hold each row's lowest level, so only a flag says to read it as it is.
            if let Some(key) = key.filter(|&key| key != "level") {
                taken.push(key);
                this.read.insert(0, (key, column));
            }
        }
        this
    }

    /// The columns that a flag names: by their heading, as in `column F`, or else with a `#` for
    /// the number that each has.
    fn named(&self, typed: &str) -> Vec<(usize, Option<u32>)> {
        let columns = 0..self.record.width();
        let is_named = |&column: &usize| {
            is_same(typed, &self.name(column)) || is_same(typed, &by_letters(column))
        };
        let plain: Vec<_> = columns.clone().filter(is_named).map(|column| (column, None)).collect();
        if !plain.is_empty() {
            return plain;
        }
        let numbers = columns.map(|column| (column, number_in(&self.record.cell(column), typed)));
        numbers.filter(|(_, number)| number.is_some()).collect()
    }

    pub fn name(&self, column: usize) -> String {
        Some(self.record.cell(column)).filter(|name| !name.is_empty()).unwrap_or(by_letters(column))
    }

    pub fn has_use(&self, column: usize) -> bool {
        self.ignored.contains(&column) || self.read.iter().any(|&(_, read)| read == column)
    }

    pub fn columns(&self, key: &str) -> impl Iterator<Item = usize> {
        self.read.iter().filter(move |&&(known, _)| known == key).map(|&(_, column)| column)
    }

    pub fn column(&self, key: &str) -> Option<usize> {
        self.columns(key).next()
    }

    /// A row's cell for a key, which is empty if the key has no column.
    pub fn cell(&self, record: &Record, key: &str) -> String {
        self.column(key).map(|column| record.cell(column)).unwrap_or_default()
    }

    fn is_percent(&self, column: usize) -> bool {
        self.record.cell(column).contains(PERCENT)
    }

    /// What a bare number in this column is out of, if anything says.
    pub fn out_of(&self, column: usize) -> Option<u64> {
        let flag = self.args.out_of.filter(|_| self.read.contains(&("chance", column)));
        flag.or_else(|| self.is_percent(column).then_some(100))
    }

    pub fn has(&self, key: &str) -> bool {
        self.column(key).is_some() || (key == "table" && self.args.table.is_some())
    }

    /// Whether a row of the sheet holds several of a list, as `Item1, Prob1, Item2, Prob2` does.
    pub fn is_wide(&self) -> bool {
        !self.numbers.is_empty()
    }

    /// The columns for each row of a list that one of the sheet holds. A column with no number is
    /// in them all, unless its key has numbered ones too. Then it is a row of its own, as `NoDrop`
    /// is beside `Prob#`.
    pub fn slots(&self) -> Vec<Self> {
        let number = |column| self.numbers.get(&column).copied();
        let numbered = self.read.iter().filter(|&&(_, column)| number(column).is_some());
        let numbered: BTreeSet<&str> = numbered.map(|&(key, _)| key).collect();
        let (own, shared): (Vec<_>, Vec<_>) =
            self.read.iter().copied().partition(|(key, _)| numbered.contains(key));
        let mut slots = BTreeMap::new();
        for (key, column) in own {
            slots.entry(number(column)).or_insert_with(|| shared.clone()).push((key, column));
        }
        if slots.is_empty() {
            slots.insert(None, shared);
        }
        let with = |read| Self {
            args: self.args,
            record: Rc::clone(&self.record),
            read,
            numbers: Rc::clone(&self.numbers),
            ignored: Rc::clone(&self.ignored),
        };
        slots.into_values().map(with).collect()
    }

    /// Whether a wide sheet leaves this slot of a row unused. Databases fill those with 0.
    pub fn is_unused(&self, record: &Record) -> bool {
        let is_own = |&(key, column): &(&str, usize)| {
            ["item", "chance", "weight"].contains(&key)
                && (self.numbers.contains_key(&column) || !self.has_numbers())
        };
        let mut cells = self.read.iter().filter(|read| is_own(read)).peekable();
        self.is_wide()
            && cells.peek().is_some()
            && cells.all(|&(_, column)| record.cell(column).chars().all(|c| "0.,%".contains(c)))
    }

    fn has_numbers(&self) -> bool {
        self.read.iter().any(|(_, column)| self.numbers.contains_key(column))
    }

    /// Whether a row of a list would keep its value for this key.
    pub fn covers(&self, key: &str) -> bool {
        let ends = columns::RANGES.iter().filter(|(whole, _)| *whole == key);
        self.has(key)
            || ["chance", "weight"].contains(&key)
            || ends.flat_map(|(_, ends)| ends).any(|end| self.has(end))
    }

    pub fn listed(&self) -> String {
        listed(self.record.filled().take(40).map(|(_, heading)| printable(&heading)))
    }

    /// Refuses flags that do not fit these headings, or each other.
    pub fn check_flags(&self, remarks: &mut Remarks) {
        let mut refuse = |column, cause: String, help: &str| {
            remarks.refuse(Place { row: self.record.row, column }, Fault::new(cause, help));
        };
        for (typed, name) in &self.args.column {
            match (key(typed), &self.named(name)[..]) {
                (None, _) => refuse(
                    0,
                    format!("`--column` has the unknown key {}", quoted(typed)),
                    &format!("the keys are {}", listed(columns::keys())),
                ),
                (_, &[_, (second, None), ..]) => {
                    return refuse(
                        second,
                        format!("two columns have the heading {}", quoted(name)),
                        &format!("name one as in `--column {typed}=\"{}\"`", by_letters(second)),
                    );
                }
                (_, &[(column, None)]) if self.ignored.contains(&column) => refuse(
                    column,
                    format!("both `--column` and `--ignore` name {}", quoted(name)),
                    "keep one of them",
                ),
                (Some("table"), &[(column, _), ..]) if self.args.table.is_some() => refuse(
                    column,
                    "both `--table` and `--column` name the lists".to_owned(),
                    "keep one of them",
                ),
                _ => {}
            }
        }
        let names = self.args.column.iter().map(|(_, name)| name).chain(&self.args.ignore);
        for name in names.filter(|name| self.named(name).is_empty()) {
            let cause = format!("no column has the heading {}", quoted(name));
            refuse(0, cause, &format!("the headings are {}", self.listed()));
        }
        for slot in self.slots() {
            for &(key, column) in slot.read.iter().filter(|&&(key, _)| key != "table") {
                if slot.column(key) != Some(column) {
                    let name = quoted(&self.name(column));
                    let cause = format!("`--column` gives `{key}` a second column, {name}");
                    refuse(column, cause, "keep one of them. Only `table` can have several");
                }
            }
            // Only the row of a column with no number may be one of nothing.
            let has = |key: &str| slot.has(key) || (key == "item" && !slot.has_numbers());
            let lack = missing(has).filter(|_| missing(|key| self.has(key)).is_none());
            if let Some((lack, &(_, column))) = lack.zip(slot.read.last()) {
                let cause = format!("no {lack} column goes with {}", quoted(&self.name(column)));
                refuse(column, cause, "add one, or leave this column out with `--ignore`");
            }
        }
    }

    /// The command that adds a column that is left out to the lists' names.
    pub fn split_by(&self, column: usize) -> String {
        let mut offer = self.args.clone();
        offer.ignore.retain(|name| self.named(name).iter().all(|&(named, _)| named != column));
        offer.table = None;
        offer.column.push(("table".to_owned(), self.name(column)));
        command(&offer)
    }

    /// Long sheets repeat their headings above each list.
    pub fn are_repeated_by(&self, record: &Record) -> bool {
        // Nearly every row has a number where a heading has a word, which is quick to see.
        let is_word = |record: &Record, column| record.cell(column).contains(char::is_alphabetic);
        let is_alike = |&(_, column): &_| is_word(record, column) == is_word(&self.record, column);
        self.read.iter().all(is_alike)
            && self.read.iter().all(|&(known, column)| {
                let cell = record.cell(column);
                (key(&cell) == Some(known) && cell.contains(PERCENT) == self.is_percent(column))
                    || is_same(&cell, &self.record.cell(column))
            })
    }

    /// The column of a number that a comma may have split in two, as it does a typed `1,500`.
    pub fn split_number(&self, record: &Record) -> Option<usize> {
        // A spreadsheet saves rows of one length, so a longer one was typed.
        let is_long = record.width() > self.record.width();
        let figures = self.read.iter().filter(|(key, _)| !["table", "item", "pick"].contains(key));
        let is_read = |column| self.read.iter().any(|&(_, read)| read == column);
        let figures = figures.map(|&(_, column)| column);
        figures.filter(|column| is_long || !is_read(column + 1)).find(|&column| {
            let tail = record.cell(column + 1);
            let digits = tail.bytes().take_while(u8::is_ascii_digit).count();
            let is_tail = digits == 3 || (digits > 0 && self.out_of(column).is_some());
            is_tail
                && record.cell(column).ends_with(|c: char| c.is_ascii_digit())
                && (is_long || (digits == tail.len() && holds_notes(&self.name(column + 1))))
        })
    }
}

pub fn by_letters(column: usize) -> String {
    format!("column {}", letters(column))
}

pub fn missing(has: impl Fn(&str) -> bool) -> Option<&'static str> {
    let needs = [
        (has("table"), "`table`"),
        (has("item"), "`item`"),
        (has("chance") || has("weight"), "`chance` or `weight`"),
    ];
    needs.into_iter().find(|(is_met, _)| !is_met).map(|(_, need)| need)
}
