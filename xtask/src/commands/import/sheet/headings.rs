//! Finds the row of headings, and gives each column its use.

use std::collections::BTreeSet;

use prd_tables_build::__tool::{Fault, listed, printable, quoted};

use super::columns::{self, guess, holds_notes, key};
use super::command::command;
use super::records::{Record, Records};
use crate::commands::args::ImportArgs;
use crate::commands::import::list::{Place, letters};
use crate::commands::import::remarks::Remarks;

const PERCENT: [char; 2] = ['%', '％'];
const MAX_TITLE_ROWS: usize = 100;
/// Few enough that the last one, which has the command, is always shown.
const MAX_UNKNOWN: usize = 10;
pub const SHAPE: &str = "a sheet has a row for each item of each list, and not a column for each item. \
    Start with a row such as `Table,Item,Chance,Weight,Count`";

pub struct Headings<'a> {
    args: &'a ImportArgs,
    pub record: Record,
    /// The columns that are read. Only `table` may have several.
    read: Vec<(&'static str, usize)>,
    /// Those that `--ignore` names.
    pub ignored: BTreeSet<usize>,
}

/// A heading may be wrapped over two lines, which a command cannot spell.
fn is_same(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|text| printable(text).to_lowercase());
    one.split_whitespace().eq(other.split_whitespace())
}

impl<'a> Headings<'a> {
    /// The first row that has all it needs, or else the one that comes nearest, and the rows below.
    pub fn find<'t>(text: &'t str, args: &'a ImportArgs) -> Option<(Self, Records<'t>)> {
        let (mut records, mut best) = (Records::of(text), None);
        for record in records.by_ref().take(MAX_TITLE_ROWS + 1) {
            let headings = Self::of(record, args);
            if missing(|key| headings.column(key).is_some()).is_none() {
                return Some((headings, records));
            }
            let guessed = headings.record.filled().filter(|(_, name)| guess(name).is_some());
            let rank = headings.read.len() + guessed.count();
            if rank > best.as_ref().map_or(0, |&(rank, _)| rank) {
                best = Some((rank, headings));
            }
        }
        let (headings, mut records) = (best?.1, Records::of(text));
        records.find(|record| record.row == headings.record.row);
        Some((headings, records))
    }

    fn of(record: Record, args: &'a ImportArgs) -> Self {
        let mut this = Self { args, record, read: Vec::new(), ignored: BTreeSet::new() };
        this.ignored = args.ignore.iter().flat_map(|name| this.named(name)).collect();
        for (typed, name) in &args.column {
            let column = this.named(name).next();
            this.read.extend(key(typed).zip(column));
        }
        // A flag takes a key from the column with that heading, but adds to a list's name.
        let mut taken: Vec<_> = this.read.iter().map(|&(key, _)| key).collect();
        taken.retain(|&key| key != "table");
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

    /// The columns that a flag names, by their heading or as in `column F`.
    fn named(&self, typed: &str) -> impl Iterator<Item = usize> {
        (0..self.record.width()).filter(move |&column| {
            is_same(typed, &self.name(column)) || is_same(typed, &by_letters(column))
        })
    }

    fn name(&self, column: usize) -> String {
        Some(self.record.cell(column)).filter(|name| !name.is_empty()).unwrap_or(by_letters(column))
    }

    fn has_use(&self, column: usize) -> bool {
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

    pub fn is_percent(&self, column: usize) -> bool {
        self.record.cell(column).contains(PERCENT)
    }

    /// Whether a row of a list would keep its value for this key.
    pub fn covers(&self, key: &str) -> bool {
        let has = |key| self.column(key).is_some();
        has(key) || ["chance", "weight"].contains(&key) || (key == "count" && has("min"))
    }

    /// Refuses each column with no use. `filled` holds the columns that have any cell.
    pub fn check(&self, filled: &BTreeSet<usize>, remarks: &mut Remarks) {
        self.check_flags(remarks);
        let row = self.record.row;
        let (mut offer, mut unknown) = (self.args.clone(), Vec::new());
        let mut keys: Vec<&str> = self.read.iter().map(|&(key, _)| key).collect();
        let guessed: BTreeSet<_> =
            self.record.filled().filter_map(|(_, name)| guess(&name)).collect();
        let ends = ["min", "max"];
        let has_range = ends.iter().all(|end| guessed.contains(end) || keys.contains(end));
        let is_paired = |key| has_range || !ends.contains(&key);
        for column in (0..self.record.width()).filter(|&column| !self.has_use(column)) {
            let heading = self.record.cell(column);
            if holds_notes(&heading) || (heading.is_empty() && !filled.contains(&column)) {
                continue;
            }
            // By its heading, it would take a column of that name along.
            let is_twin = self.read.iter().any(|&(_, read)| is_same(&heading, &self.name(read)));
            let name = if is_twin { by_letters(column) } else { self.name(column) };
            match guess(&heading).filter(|&key| !keys.contains(&key) && is_paired(key)) {
                Some(key) => {
                    keys.push(key);
                    offer.column.push((key.to_owned(), name));
                }
                None => offer.ignore.push(name),
            }
            let twin = key(&heading).and_then(|key| Some((key, letters(self.column(key)?))));
            let cause = match twin {
                Some((key, first)) => format!("this column and column {first} both give `{key}`"),
                None if key(&heading) == Some("level") => format!(
                    "{} may hold a row's lowest level, or its only one. As `level`, a cell is `80+` for the first, and `80..80` for the second",
                    quoted(&heading)
                ),
                None if heading.is_empty() => "this column has cells, but no heading".to_owned(),
                None => format!("the column {} is unknown", quoted(&heading)),
            };
            unknown.push((column, cause));
        }
        let first = self.read.iter().map(|&(_, column)| column).min().unwrap_or(0);
        if let Some(need) = missing(|key| keys.contains(&key)) {
            let help = format!("{SHAPE}. If it has another heading, name it with `--column`");
            let cause = format!("these headings have no {need} column");
            return remarks.refuse(Place { row, column: first }, Fault::new(cause, help));
        }
        if let Some(column) = self.column("min").xor(self.column("max")).filter(|_| !has_range) {
            offer.column.retain(|(typed, _)| !matches!(key(typed), Some("min" | "max")));
            offer.ignore.push(self.name(column));
            unknown.push((column, "a range needs both `min` and `max`".to_owned()));
        }
        let Some((last, cause)) = unknown.pop() else { return };
        for (column, cause) in unknown.into_iter().take(MAX_UNKNOWN) {
            remarks.refuse(Place { row, column }, cause);
        }
        let help = format!(
            "a column may change the odds, so read it with `--column KEY=HEADING`, or leave it out with \
             `--ignore HEADING`. The keys are {}. Check that this says what you mean:{}",
            listed(columns::keys()),
            command(&offer)
        );
        remarks.refuse(Place { row, column: last }, Fault::new(cause, help));
    }

    fn check_flags(&self, remarks: &mut Remarks) {
        let mut refuse = |cause: String, help: String| {
            remarks.refuse(Place { row: self.record.row, column: 0 }, Fault::new(cause, help));
        };
        for (typed, name) in &self.args.column {
            let columns: Vec<usize> = self.named(name).collect();
            match (key(typed), &columns[..]) {
                (None, _) => refuse(
                    format!("`--column` has the unknown key {}", quoted(typed)),
                    format!("the keys are {}", listed(columns::keys())),
                ),
                (_, [_, second, ..]) => refuse(
                    format!("two columns have the heading {}", quoted(name)),
                    format!("name one as in `--column {typed}=\"{}\"`", by_letters(*second)),
                ),
                (_, [column]) if self.ignored.contains(column) => refuse(
                    format!("both `--column` and `--ignore` name {}", quoted(name)),
                    "keep one of them".to_owned(),
                ),
                (Some(key), [column]) if key != "table" && self.column(key) != Some(*column) => {
                    refuse(
                        format!("`--column` gives `{key}` a second column, {}", quoted(name)),
                        "keep one of them. Only `table` can have several".to_owned(),
                    );
                }
                _ => {}
            }
        }
        let names = self.args.column.iter().map(|(_, name)| name).chain(&self.args.ignore);
        for name in names.filter(|name| self.named(name).next().is_none()) {
            let headings = self.record.filled().take(40).map(|(_, heading)| printable(&heading));
            refuse(
                format!("no column has the heading {}", quoted(name)),
                format!("the headings are {}", listed(headings)),
            );
        }
    }

    /// The command that adds a column that is left out to the lists' names.
    pub fn split_by(&self, column: usize) -> String {
        let mut offer = self.args.clone();
        offer.ignore.retain(|name| self.named(name).all(|named| named != column));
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
        let figures = self.read.iter().filter(|(key, _)| !["table", "item"].contains(key));
        figures.map(|&(_, column)| column).find(|&column| {
            let tail = record.cell(column + 1);
            let digits = tail.bytes().take_while(u8::is_ascii_digit).count();
            let is_tail = digits == 3 || (digits > 0 && self.is_percent(column));
            is_tail
                && record.cell(column).ends_with(|c: char| c.is_ascii_digit())
                && (is_long || (digits == tail.len() && holds_notes(&self.name(column + 1))))
        })
    }
}

fn by_letters(column: usize) -> String {
    format!("column {}", letters(column))
}

fn missing(has: impl Fn(&str) -> bool) -> Option<&'static str> {
    let needs = [
        (has("table"), "`table`"),
        (has("item"), "`item`"),
        (has("chance") || has("weight"), "`chance` or `weight`"),
    ];
    needs.into_iter().find(|(is_met, _)| !is_met).map(|(_, need)| need)
}
