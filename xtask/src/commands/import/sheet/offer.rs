//! Refuses headings that do not say enough, with the commands that would probably read them.

use std::collections::{BTreeSet, HashMap, HashSet};

use prd_tables_build::__tool::{Fault, listed, quoted};

use super::cells;
use super::columns::{self, RANGES, guess, holds_notes, is_vague, key, words};
use super::command::command;
use super::headings::{Headings, SHAPE, by_letters, folded, missing};
use super::numbers::{Style, percentage, shifted};
use super::records::Records;
use crate::commands::args::ImportArgs;
use crate::commands::import::list::{Place, letters};
use crate::commands::import::remarks::Remarks;
use crate::render::numbers::grouped;

/// Few enough that the last one, which has the command, is always shown.
const MAX_UNKNOWN: usize = 10;
/// Guessing reads a column's cells, so only this many columns are tried.
const MAX_GUESSED: usize = 100;
/// What games write chances out of.
const SCALES: [u64; 7] = [1, 100, 1_000, 10_000, 100_000, 1_000_000, 1_000_000_000];

/// A column with no use, or all of those that differ only in a number.
struct Unknown {
    /// As a flag names it.
    name: String,
    columns: Vec<usize>,
    key: Option<&'static str>,
}

/// What some columns hold, but for cells that are empty, 0 or `Always`.
#[derive(Default)]
struct Contents {
    cells: usize,
    /// How many are like `5%` or `1/20`, and how many are bare numbers.
    chances: usize,
    numbers: usize,
    first_number: Option<(Place, String)>,
    largest: f64,
    varies: bool,
    /// Whether a cell is empty or the same as the one above, as the names of lists are.
    repeats: bool,
}

/// A condition in words, and the flags for it.
type Reading = (Vec<String>, ImportArgs);

pub struct Offer<'s> {
    pub headings: &'s Headings<'s>,
    pub records: &'s Records<'s>,
    pub style: Style,
}

impl Offer<'_> {
    /// `filled` holds the columns that have any cell.
    pub fn check(&self, filled: &BTreeSet<usize>, remarks: &mut Remarks) {
        let (headings, row) = (self.headings, self.headings.record.row);
        let mut unknown = self.unknown(filled);
        self.assign(&mut unknown);
        let mut args = headings.args.clone();
        let mut causes: Vec<_> = unknown.iter().map(|it| (it.columns[0], self.cause(it))).collect();
        for Unknown { name, key, .. } in &unknown {
            match key {
                Some(key) => args.column.push(((*key).to_owned(), name.clone())),
                None => args.ignore.push(name.clone()),
            }
        }
        let has = |key: &str| headings.has(key) || unknown.iter().any(|it| it.key == Some(key));
        let first = headings.read.iter().map(|&(_, column)| column).min().unwrap_or(0);
        let known = format!("The headings are {}", headings.listed());
        if let Some(need) = missing(|key| key == "table" || has(key)) {
            let help =
                format!("{SHAPE}. If it has another heading, name it with `--column`. {known}");
            let cause = format!("these headings have no {need} column");
            return remarks.refuse(Place { row, column: first }, Fault::new(cause, help));
        }
        if !has("table") {
            args.table = args.sheet.file_stem().map(|stem| stem.to_string_lossy().into_owned());
            causes.push((first, "these headings have no `table` column".to_owned()));
        }
        let lone_end = headings.column("min").xor(headings.column("max"));
        if let Some(column) = lone_end.filter(|_| has("min") != has("max")) {
            args.column.retain(|(typed, _)| !matches!(key(typed), Some("min" | "max")));
            args.ignore.push(headings.name(column));
            causes.push((column, "a range needs both `min` and `max`".to_owned()));
        }
        if args.out_of.is_some() && !has("chance") {
            args.out_of = None;
            causes
                .push((first, "`--out-of` is for a `chance` column, and there is none".to_owned()));
        }
        let guessed = |key| unknown.iter().find(move |it| it.key == Some(key));
        let chances = guessed("chance").map(|it| it.columns.clone());
        let mut chances = chances.unwrap_or_else(|| headings.columns("chance").collect());
        chances.retain(|&column| args.out_of.or(headings.out_of(column)).is_none());
        // A few rows tell that a sheet is fine, which spares most imports a pass over it.
        let is_bare = |held: &Contents| 2 * held.numbers > held.cells;
        let bare =
            is_bare(&self.contents(&chances, 1_000)).then(|| self.contents(&chances, usize::MAX));
        let mut readings = match &bare {
            Some(held) => self.scales(args, held, has("weight")),
            None => vec![(Vec::new(), args)],
        };
        if let Some(level) =
            guessed("level").filter(|it| is_bare(&self.contents(&it.columns, 1_000)))
        {
            readings = readings.iter().flat_map(|reading| levels(reading, &level.name)).collect();
        }
        let commands = commands(&readings);
        if let Some((last, cause)) = causes.pop() {
            for (column, cause) in causes.into_iter().take(MAX_UNKNOWN) {
                remarks.refuse(Place { row, column }, cause);
            }
            let help = format!(
                "a column may change the odds, so read it with `--column KEY=HEADING`, or leave it out with \
                 `--ignore HEADING`. {known}. The keys are {}. Check that this says what you mean:{commands}",
                listed(columns::keys()),
            );
            remarks.refuse(Place { row, column: last }, Fault::new(cause, help));
        } else if let Some((place, cell)) = bare.and_then(|held| held.first_number) {
            if let Err(fault) = cells::odds(&cell, true, None, self.style) {
                remarks.refuse(place, format!("{fault}. Or leave the sheet as it is:{commands}"));
            }
        }
    }

    fn unknown(&self, filled: &BTreeSet<usize>) -> Vec<Unknown> {
        let headings = self.headings;
        let mut all: Vec<Unknown> = Vec::new();
        let read = headings.read.iter().map(|&(_, column)| folded(&headings.name(column)));
        let mut names: HashSet<String> = read.collect();
        let mut patterns = HashMap::<String, usize>::new();
        for column in (0..headings.record.width()).filter(|&column| !headings.has_use(column)) {
            let heading = headings.record.cell(column);
            if holds_notes(&heading) || (heading.is_empty() && !filled.contains(&column)) {
                continue;
            }
            if let Some((before, after)) = heading.split_once(|c: char| c.is_ascii_digit()) {
                let after = after.trim_start_matches(|c: char| c.is_ascii_digit());
                let pattern = format!("{before}#{after}");
                let index = *patterns.entry(pattern.clone()).or_insert(all.len());
                if let Some(same) = all.get_mut(index) {
                    same.name = pattern;
                    same.columns.push(column);
                    continue;
                }
            }
            // By its heading, it would take a column of that name along.
            let is_twin = !names.insert(folded(&headings.name(column)));
            let name = if is_twin { by_letters(column) } else { headings.name(column) };
            all.push(Unknown { name, columns: vec![column], key: None });
        }
        all
    }

    /// Gives each key that has no column to the likeliest: by its heading, or else by its cells.
    fn assign(&self, unknown: &mut [Unknown]) {
        let headings = self.headings;
        let heading =
            |it: &Unknown| headings.record.cell(it.columns[0]).replace(char::is_numeric, " ");
        let has = |all: &[Unknown], key: &str| {
            headings.has(key) || all.iter().any(|it| it.key == Some(key))
        };
        let give = |all: &mut [Unknown], key: &'static str, fits: &dyn Fn(&Unknown) -> bool| {
            if !has(all, key) {
                let found =
                    all.iter_mut().take(MAX_GUESSED).find(|it| it.key.is_none() && fits(it));
                found.into_iter().for_each(|it| it.key = Some(key));
            }
        };
        let means = |it: &Unknown, key| guess(&heading(it)) == Some(key);
        let held = |it: &Unknown| self.contents(&it.columns, 100);
        let is_text = |it: &Unknown| {
            let held = held(it);
            2 * (held.chances + held.numbers) < held.cells
        };
        let is_numbered = |it: &Unknown| it.columns.len() > 1;
        give(unknown, "item", &|it| is_numbered(it) && means(it, "item"));
        // Beside numbered items, a column with no number is about the whole list.
        let is_wide = headings.is_wide() || unknown.iter().any(|it| it.key.is_some());
        for key in columns::keys() {
            let fits = |it: &Unknown| is_numbered(it) == (is_wide && key != "table");
            // A `Rarity` may hold words, or stars beside the weights.
            let is_odds =
                |it: &Unknown| !is_text(it) && (held(it).chances > 0 || !headings.has("weight"));
            let fits = |it: &Unknown| {
                fits(it)
                    && means(it, key)
                    && !is_vague(&heading(it))
                    && (key != "chance" || is_odds(it))
            };
            // `ItemId` is likelier than `DropId`, and `ItemRate` than `GroupRate`.
            let says =
                |it: &Unknown| words(&heading(it)).iter().any(|word| word == key || word == "item");
            give(unknown, key, &|it| fits(it) && says(it));
            give(unknown, key, &fits);
        }
        give(unknown, "item", &|it| means(it, "item"));

        let only = |all: &[Unknown], fits: &dyn Fn(Contents) -> bool| {
            let mut found =
                all.iter().take(MAX_GUESSED).filter(|it| it.key.is_none() && fits(held(it)));
            found.next().filter(|_| found.next().is_none()).map(|it| it.columns[0])
        };
        if !has(unknown, "chance") && !has(unknown, "weight") {
            let column = only(unknown, &|held| 2 * held.chances > held.cells)
                .or_else(|| only(unknown, &|held| 2 * held.numbers > held.cells));
            give(unknown, "chance", &|it| Some(it.columns[0]) == column);
        }
        if !has(unknown, "item") {
            let column = unknown
                .iter()
                .take(MAX_GUESSED)
                .filter(|it| it.key.is_none() && is_text(it))
                .take(2)
                .last()
                .map(|it| it.columns[0]);
            give(unknown, "item", &|it| Some(it.columns[0]) == column);
        }
        let item = unknown.iter().find(|it| it.key == Some("item")).map(|it| it.columns[0]);
        let item = item.or(headings.column("item"));
        let is_first = |it: &Unknown| Some(it.columns[0]) < item && !is_numbered(it);
        give(unknown, "table", &|it| is_first(it) && !is_wide && held(it).repeats);
        give(unknown, "table", &is_first);

        let [has_table, has_range] =
            [has(unknown, "table"), has(unknown, "min") && has(unknown, "max")];
        let (has_top, has_bottom) = (has(unknown, "max_level"), has(unknown, "min_level"));
        let is_no_drop = |it: &Unknown| is_wide && words(&it.name).concat() == "nodrop";
        let has_no_drop = unknown.iter().any(is_no_drop);
        for it in unknown {
            let is_mode = words(&it.name).iter().any(|word| word == "mode" || word == "difficulty");
            it.key = match it.key {
                Some("min" | "max") if !has_range => None,
                Some("pick") if !has_table => Some("table"),
                Some("level") if has_bottom => None,
                Some("level") if has_top => Some("min_level"),
                Some("chance") if has_no_drop => Some("weight"),
                None if is_no_drop(it) => Some("weight"),
                None if is_mode && has_table && headings.args.table.is_none() => {
                    self.contents(&it.columns, usize::MAX).varies.then_some("table")
                }
                key => key,
            };
        }
    }

    fn cause(&self, unknown: &Unknown) -> String {
        let heading = self.headings.record.cell(unknown.columns[0]);
        match key(&heading).map(|key| (key, self.headings.column(key))) {
            Some((key, Some(first))) => {
                format!("this column and column {} both give `{key}`", letters(first))
            }
            Some(("level", _)) => {
                format!("{} may hold a row's lowest level, or its only one", quoted(&heading))
            }
            Some(("table", _)) => "both `--table` and this column name the lists".to_owned(),
            _ if heading.is_empty() => "this column has cells, but no heading".to_owned(),
            _ if unknown.columns.len() > 1 => {
                format!("the columns {} are unknown", quoted(&unknown.name))
            }
            _ => format!("the column {} is unknown", quoted(&heading)),
        }
    }

    fn contents(&self, columns: &[usize], rows: usize) -> Contents {
        let (mut held, mut last) = (Contents::default(), None);
        let records = self.records.again().filter(|record| record.row > self.headings.record.row);
        for record in records.take(if columns.is_empty() { 0 } else { rows }) {
            for (column, cell) in columns.iter().map(|&column| (column, record.cell(column))) {
                held.repeats |= last.as_ref().is_some_and(|last| *last == cell || cell.is_empty());
                if cell.is_empty() || cell == self.headings.record.cell(column) {
                    continue;
                }
                held.varies |= last.replace(cell.clone()).is_some_and(|last| last != cell);
                if cell == "0" || cell.eq_ignore_ascii_case("always") {
                    continue;
                }
                held.cells += 1;
                held.chances +=
                    usize::from(cell.contains(['%', '％', '/']) || cell.contains(" in "));
                let number = self.style.number(&cell).unwrap_or_else(|_| percentage(&cell));
                if let Some(number) = number.and_then(|number| number.parse().ok()) {
                    (held.numbers, held.largest) = (held.numbers + 1, held.largest.max(number));
                    held.first_number.get_or_insert((Place { row: record.row, column }, cell));
                }
            }
        }
        held
    }

    /// Each thing that bare numbers in the chance column may be, unless its heading says.
    fn scales(&self, args: ImportArgs, held: &Contents, has_weights: bool) -> Vec<Reading> {
        let column = held.first_number.as_ref().map_or(0, |(place, _)| place.column);
        let stated =
            words(&self.headings.record.cell(column).replace(',', "")).iter().find_map(|word| {
                match &**word {
                    "percent" | "percentage" | "pct" => Some(100),
                    "permille" => Some(1_000),
                    "ppm" => Some(1_000_000),
                    number => number.parse().ok().filter(|&all| all >= 100),
                }
            });
        let with = |all| ImportArgs { out_of: Some(all), ..args.clone() };
        let largest = held.largest;
        if let Some(all) = stated.filter(|&all| all as f64 >= largest) {
            return vec![(Vec::new(), with(all))];
        }
        let scales = SCALES.into_iter().filter(|&all| all as f64 >= largest);
        let reading = |all: u64| {
            let percent = shifted(&largest.to_string(), 2 - all.ilog10() as isize);
            let condition = format!(
                "a chance is out of {}, so that {largest} is {percent}%",
                grouped(all as usize)
            );
            (vec![condition], with(all))
        };
        let mut readings: Vec<_> =
            scales.take(if largest <= 1.0 { 2 } else { 3 }).map(reading).collect();
        if !has_weights {
            let mut args = args.clone();
            match args.column.iter_mut().find(|(typed, _)| key(typed) == Some("chance")) {
                Some((typed, _)) => "weight".clone_into(typed),
                None => args.column.push(("weight".to_owned(), self.headings.name(column))),
            }
            readings.push((vec!["they are weights, and one row is picked".to_owned()], args));
        }
        readings
    }
}

/// The two things that a column of bare levels may be.
fn levels((conditions, args): &Reading, name: &str) -> [Reading; 2] {
    let ends = RANGES[1].1;
    [("lowest", &ends[..1]), ("only", &ends[..])].map(|(which, keys)| {
        let (mut conditions, mut args) = (conditions.clone(), args.clone());
        conditions.push(format!("{} is a row's {which} level", quoted(name)));
        args.column.retain(|(key, _)| key != "level");
        args.column.extend(keys.iter().map(|&key| (key.to_owned(), name.to_owned())));
        (conditions, args)
    })
}

fn commands(readings: &[Reading]) -> String {
    let each = readings.iter().map(|(conditions, args)| match &conditions[..] {
        [] => command(args),
        _ => format!("\nIf {}:{}", conditions.join(", and "), command(args)),
    });
    each.collect()
}
