//! Which lists share, refill or reset each counter. A curve is one counter even across groups.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use prd_tables_build::__tool::{DropGroup, Form, LevelFrom, Row};

use super::words::Word;
use crate::render::MAX_NAMED;

#[derive(Default)]
pub struct Sharing<'t> {
    /// By the curve or the table that the counters are named after.
    users: HashMap<&'t str, Users<'t>>,
    withholds_names: bool,
}

#[derive(Default)]
pub(super) struct Users<'t> {
    /// The lists whose rolls can read them, even through another list.
    pub readers: BTreeSet<&'t str>,
    pub refillers: BTreeSet<&'t str>,
    /// What each row that resets them gives, and its list.
    pub resets: BTreeSet<(Word<'t>, &'t str)>,
}

/// `BOSS`, of the counter `BOSS/Trophy`.
pub(super) fn owner(group: &DropGroup, counter: usize) -> &str {
    let name = &group.counters[counter];
    name.split_once('/').map_or(name, |(owner, _)| owner)
}

/// The table whose marks a `no_repeats` row reads, which has no level in its name.
pub(super) fn marked<'t>(group: &'t DropGroup, row: &Row) -> Option<&'t str> {
    let mut open = vec![row.table().filter(|_| group.rule(row).no_repeats)?];
    while let Some(list) = open.pop().map(|index| &group.lists[index]) {
        if let Some(mark) = list.rows().find_map(|row| group.rule(row).once) {
            return Some(owner(group, mark));
        }
        if let Form::Bands(_, bands) = &list.form {
            open.extend(bands.iter().map(|band| band.list));
        }
    }
    None
}

impl<'t> Sharing<'t> {
    pub fn among(groups: &'t [Arc<DropGroup>]) -> Self {
        let mut sharing = Self::default();
        groups.iter().filter(|group| !group.counters.is_empty()).for_each(|it| sharing.add(it));
        sharing
    }

    /// For a page, where the names that are withheld read alike, and count as one.
    pub fn withholding_names(self) -> Self {
        Self { withholds_names: true, ..self }
    }

    /// A list of `all` phrases, unless there are none. Thousands of lists may share a counter and each
    /// speaks of the rest, so the phrases that would only be counted are not made.
    pub(super) fn list(
        &self,
        phrases: impl Iterator<Item = Vec<Word<'t>>>,
        all: usize,
        conjunction: &'static str,
    ) -> Option<Word<'t>> {
        // An item and a table may have one name, so two phrases may read alike.
        let made = if self.withholds_names { all } else { all.min(2 * MAX_NAMED) };
        (all > 0).then(|| Word::List(phrases.take(made).collect(), all - made, conjunction))
    }

    pub(super) fn of(&self, owner: &str) -> &Users<'t> {
        static NONE: Users<'_> =
            Users { readers: BTreeSet::new(), refillers: BTreeSet::new(), resets: BTreeSet::new() };
        self.users.get(owner).unwrap_or(&NONE)
    }

    fn add(&mut self, group: &'t DropGroup) {
        let mut callers = vec![Vec::new(); group.lists.len()];
        let mut holders = HashMap::<&str, Vec<usize>>::new();
        for (index, list) in group.lists.iter().enumerate().filter(|(_, list)| list.remembers) {
            if let Form::Bands(from, bands) = &list.form {
                bands.iter().for_each(|band| callers[band.list].push(index));
                if let &LevelFrom::Counter(level) = from {
                    holders.entry(owner(group, level)).or_default().push(index);
                }
            }
            for row in list.rows() {
                row.table().into_iter().for_each(|inner| callers[inner].push(index));
                let (rule, table) = (group.rule(row), marked(group, row));
                for read in rule.curve.map(|(_, misses)| owner(group, misses)).iter().chain(&table)
                {
                    holders.entry(read).or_default().push(index);
                }
                if let Some(table) = table.filter(|_| rule.refills) {
                    self.users.entry(table).or_default().refillers.insert(&list.name);
                }
                for &counter in &rule.resets {
                    let users = self.users.entry(owner(group, counter)).or_default();
                    users.resets.insert((Word::given(group, row), &list.name));
                }
            }
        }
        for (owner, mut open) in holders {
            let (readers, mut seen) =
                (&mut self.users.entry(owner).or_default().readers, HashSet::new());
            while let Some(index) = open.pop() {
                if seen.insert(index) {
                    let list = &group.lists[index];
                    if !matches!(list.form, Form::Bands(LevelFrom::Fixed(_), _)) {
                        readers.insert(&list.name);
                    }
                    open.extend(&callers[index]);
                }
            }
        }
    }
}
