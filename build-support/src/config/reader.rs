//! The state of one reading, and what every kind of entry shares.

use std::sync::Arc;

use super::document::{Key, Value, items};
use super::names::Names;
use super::remarks::{Accepted, Remarks};
use super::rolls::Rolls;
use crate::base::budget::{Budget, Spending};
use crate::base::limits::{Totals, past_the_limit};
use crate::diagnostic::{Error, Fault, Faults, Located, quoted};
use crate::dice::standard::{STANDARD_SIDES, standard_die};
use crate::kinds::drops::DropGroup;
use crate::kinds::outcomes::Outcomes;
use crate::model::{Config, Directory, Entry, NamedWait, Output, Page, Reference, Table};

/// The work on refused tables after which no more are solved.
const MAX_WASTED_WORK: u64 = 500_000_000;

pub(super) type Read = Result<Table, Faults>;

pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub directory: &'a Directory,
    pub rolls: Rolls,
    pub remarks: Remarks,
    pub outputs: Vec<Output>,
    pub namespace: Option<String>,
    pub entries: Vec<Entry>,
    pub enums: Vec<Arc<Outcomes>>,
    pub drop_groups: Vec<Arc<DropGroup>>,
    pub waits: Vec<NamedWait>,
    pub page: Page,
    pub as_written: Vec<String>,
    /// The key of the table or the wait that is being read.
    pub reading: String,
    pub enum_names: Names,
    /// The memory in the exact chances of the loot tables and weighted rows so far.
    pub loot_bytes: u64,
    names: Names,
    pub standard: bool,
    by_name: bool,
    totals: Totals,
    wasted_work: u64,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, directory: &'a Directory, standard: bool, by_name: bool) -> Self {
        let dice = STANDARD_SIDES.into_iter().filter(|_| standard).map(|sides| Entry {
            key: format!("x{sides}"),
            name: format!("X{sides}"),
            line: 0,
            is_list: false,
            levels: None,
            tables: vec![Table::Dice(standard_die(sides))],
        });
        Self {
            text,
            directory,
            rolls: Rolls::new(),
            remarks: Remarks::new(text),
            outputs: Vec::new(),
            namespace: None,
            names: Names::new(standard, by_name),
            standard,
            by_name,
            entries: dice.collect(),
            enums: Vec::new(),
            drop_groups: Vec::new(),
            waits: Vec::new(),
            page: Page::default(),
            as_written: Vec::new(),
            reading: String::new(),
            enum_names: Names::of_types(),
            loot_bytes: 0,
            totals: Totals::default(),
            wasted_work: 0,
        }
    }

    /// Reads a name with its table, or its list of them.
    pub fn entry(
        &mut self,
        key: &Key<'_>,
        value: &Value<'_>,
        read: fn(&mut Self, &Value<'_>) -> Read,
    ) {
        let (mut entry, values) = self.declare(key, value);
        for value in values {
            let table = read(self, value);
            entry.tables.extend(self.checked(key, table));
        }
        self.entries.push(entry);
    }

    /// The name of `key`'s constant, which is empty if it is refused, and its line.
    pub fn claim(&mut self, key: &Key<'_>) -> (String, usize) {
        let (offset, line) = (key.span().start, self.remarks.line(key.span().start));
        self.begin(key);
        let name = self.names.claim(key.get_ref(), line);
        (name.map_err(|fault| self.remarks.refuse(offset, fault)).unwrap_or_default(), line)
    }

    /// Claims a name, and gives the value of each of its tables.
    pub fn declare<'v, 't>(
        &mut self,
        key: &Key<'_>,
        value: &'v Value<'t>,
    ) -> (Entry, &'v [Value<'t>]) {
        let (offset, (name, line)) = (key.span().start, self.claim(key));
        let list = value.get_ref().as_array();
        if list.is_some_and(|list| list.is_empty()) {
            let cause = format!("{} is an empty list", quoted(key.get_ref()));
            self.remarks.refuse(offset, Fault::new(cause, "give it an entry, or remove it"));
        }
        (
            Entry {
                key: key.get_ref().trim().to_owned(),
                name,
                line,
                is_list: list.is_some(),
                levels: None,
                tables: Vec::new(),
            },
            items(value),
        )
    }

    /// Says whose the doubts are that follow.
    pub fn begin(&mut self, key: &Key<'_>) {
        key.get_ref().trim().clone_into(&mut self.reading);
    }

    /// Reports a second reading of something in the table that is being read.
    pub fn doubt(&mut self, offset: usize, fault: Fault) {
        let fault = fault.within(format!("in {}", quoted(&self.reading)));
        self.remarks.doubt(&self.reading, offset, fault);
    }

    /// What the name at `offset` means. One that only has the same constant as a table is a doubt.
    pub fn find(&mut self, offset: usize, typed: &str) -> Result<Option<Reference>, Fault> {
        let named = self.directory.find(typed)?;
        Ok(named.or_else(|| {
            let (named, doubt) = self.directory.lookalike(typed)?;
            self.doubt(offset, doubt);
            Some(named)
        }))
    }

    pub fn did_you_mean(&self, typed: &str) -> String {
        if self.remarks.has_few_faults() {
            self.directory.did_you_mean(typed)
        } else {
            String::new()
        }
    }

    /// Gives the value, or reports its faults as being in `key`.
    pub fn checked<T>(&mut self, key: &Key<'_>, read: Result<T, Faults>) -> Option<T> {
        let report = |Located { offset, value: fault }: Located<Fault>| {
            self.remarks.refuse(
                offset.max(key.span().start),
                fault.within(format!("in {}", quoted(key.get_ref()))),
            );
        };
        read.map_err(|faults| faults.into_iter().for_each(report)).ok()
    }

    /// Does work on a budget of its own, unless solving has stopped. `rows` counts those of the result.
    pub fn solve<T>(
        &mut self,
        offset: usize,
        solve: impl FnOnce(&mut Budget) -> Result<T, Faults>,
        rows: impl Fn(&T) -> usize,
    ) -> Result<T, Faults> {
        if self.has_stopped() {
            return Err(Faults::default());
        }
        let mut budget = Budget::full();
        let solved = solve(&mut budget);
        self.charge(offset, &budget.spent, solved.as_ref().ok().map(rows));
        solved
    }

    /// Whether the config is refused already, and its other faults are not worth more work.
    pub fn has_stopped(&self) -> bool {
        self.totals.limit_passed().is_some() || self.wasted_work > MAX_WASTED_WORK
    }

    /// Counts a table towards the config's limits. One that was refused has no `rows`.
    pub fn charge(&mut self, offset: usize, spent: &Spending, rows: Option<usize>) {
        self.totals.add(spent, rows.unwrap_or(0));
        if rows.is_none() {
            self.wasted_work += spent.work;
        }
        if let Some(limit) = self.totals.limit_passed() {
            self.remarks.refuse(offset, past_the_limit(limit));
        }
    }

    pub fn finish(self, file: &str) -> Result<Config, Error> {
        let Self {
            directory,
            remarks,
            standard,
            by_name,
            namespace,
            outputs,
            mut entries,
            mut enums,
            mut drop_groups,
            mut waits,
            page,
            as_written,
            ..
        } = self;
        let Accepted { warnings, doubts } = remarks.finish(file, &as_written)?;
        // The standard dice stay first, in order of sides.
        entries[if standard { STANDARD_SIDES.len() } else { 0 }..]
            .sort_by(|a, b| a.name.cmp(&b.name));
        entries.sort_by_key(|entry| entry.tables[0].rank());
        enums.sort_by(|a, b| a.name.cmp(&b.name));
        drop_groups.sort_by(|a, b| a.outcomes.name.cmp(&b.outcomes.name));
        waits.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Config {
            file: file.to_owned(),
            standard,
            by_name,
            namespace,
            outputs,
            directory: directory.clone(),
            entries,
            enums,
            drop_groups,
            waits,
            page,
            as_written,
            doubts,
            warnings,
        })
    }
}
