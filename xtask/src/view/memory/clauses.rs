//! What each curve, `once` and `no_repeats` promises, in words.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use prd_tables_build::__tool::{
    Circumstances, Curve, DropGroup, DropList, Form, LevelFrom, List, Row, Rule,
};

use super::sharing::{Sharing, marked, owner};
use super::words::{Word, spelled};
use crate::render::Text;
use crate::render::numbers::{brief, grouped};
use crate::view::levels::{LevelRange, at_levels, merged};
use crate::view::waits::leaves_start;

/// The sentences on one row, or on a list's own level.
pub struct Clause<'t> {
    pub subject: Word<'t>,
    /// Empty if it holds at every level that was asked about.
    pub levels: Vec<LevelRange>,
    pub words: Vec<Word<'t>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    OwnRows,
    Nested,
}

impl Clause<'_> {
    pub fn text(&self) -> Text {
        let subject = match &self.levels[..] {
            [] => self.subject.text(),
            levels => self.subject.text() + ", " + at_levels(levels),
        };
        subject + ": " + spelled(&self.words, &Word::as_written)
    }
}

/// Those of a list at some `levels`: first its own rows, and then those of the lists that it rolls.
pub fn clauses<'t>(
    list: &'t DropList,
    levels: LevelRange,
    depth: Depth,
    sharing: &Sharing<'t>,
) -> Vec<Clause<'t>> {
    let (group, visits) = (&*list.group, visits(list, levels, depth));
    let within = visits.iter().map(|visit| &*visit.list.name).collect();
    let wording = Wording { group, sharing, within };
    let (mut clauses, mut places) = (Vec::<Clause<'t>>::new(), HashMap::new());
    for Visit { list, band, is_own } in visits {
        let level = match list.form {
            Form::Bands(LevelFrom::Counter(counter), _) => Some(wording.level(list, counter)),
            _ => None,
        };
        let rows = list.rows().filter_map(|row| wording.row(list, row, is_own));
        for (subject, words) in level.into_iter().chain(rows) {
            let place = *places.entry((subject.clone(), words.clone())).or_insert(clauses.len());
            if place == clauses.len() {
                clauses.push(Clause { subject, levels: Vec::new(), words });
            }
            clauses[place].levels.extend(band);
        }
    }
    for clause in &mut clauses {
        if merged(clause.levels.clone()) == [LevelRange::ALL] {
            clause.levels.clear();
        }
    }
    clauses
}

/// By when a row is certain.
pub struct Guarantee<'t> {
    pub attempt: u64,
    /// Such as ", unless 5★ comes instead".
    pub conditions: Vec<Word<'t>>,
}

/// What each of a list's own rows with a curve gives, and by which attempt if that is ever certain.
pub fn guarantees(list: &DropList, level: u32) -> Vec<(Word<'_>, Option<Guarantee<'_>>)> {
    let group = &*list.group;
    let reached = group.reach(list.index, &Circumstances { level, ..Circumstances::default() });
    let (index, _) = group.at(list.index, level);
    let guarantee = |row: &Row| {
        let rule = group.rule(row);
        let (curve, misses) = rule.curve?;
        let mut rows = reached.lists.iter().flat_map(|&index| group.lists[index].rows());
        let is_reset = rows.any(|other| {
            let Rule { curve, resets, .. } = group.rule(other);
            let zeroes = resets.contains(&misses) || curve.is_some_and(|it| it.1 == misses);
            zeroes && other.gives != row.gives
        });
        let words = group.curves[curve].guaranteed_by.map(|attempt| {
            let mut words = unless_crowded(group, &group.lists[index], row);
            if is_reset {
                let lead = if words.is_empty() { ", unless" } else { " or" };
                words.push(Word::Ours(format!("{lead} its count starts again")));
            }
            if rule.once.is_some() || (rule.no_repeats && !rule.refills) {
                words.push(", until it runs out".into());
            }
            Guarantee { attempt: attempt.into(), conditions: words }
        });
        Some((Word::given(group, row), words))
    };
    group.lists[index].rows().filter_map(guarantee).collect()
}

struct Visit<'t> {
    list: &'t List,
    /// Its levels, unless it is rolled at only one.
    band: Option<LevelRange>,
    /// Whether it is the list in question, or one of its bands.
    is_own: bool,
}

/// Each list that remembers and can be reached, nearest first.
fn visits(top: &DropList, levels: LevelRange, depth: Depth) -> Vec<Visit<'_>> {
    let (group, mut visits, mut seen) = (&*top.group, Vec::new(), HashSet::new());
    let mut open = VecDeque::from([(top.index, levels, None, true)]);
    while let Some((index, levels, band, is_own)) = open.pop_front() {
        let list = &group.lists[index];
        if !list.remembers || !seen.insert((index, band, list.is_by_level.then_some(levels))) {
            continue;
        }
        visits.push(Visit { list, band, is_own });
        if let Form::Bands(from, bands) = &list.form {
            let levels = match *from {
                LevelFrom::Caller => levels,
                LevelFrom::Fixed(level) => LevelRange::only(level),
                LevelFrom::Counter(_) => LevelRange::ALL,
            };
            let inner = LevelRange::of_bands(bands).filter_map(|(range, inner)| {
                let range = range.overlap(levels)?;
                let band = if levels.first == levels.last { band } else { Some(range) };
                Some((inner, range, band, is_own))
            });
            // The bands go before any list that was waiting, in their own order.
            inner.collect::<Vec<_>>().into_iter().rev().for_each(|it| open.push_front(it));
        }
        // The marks of a `no_repeats` row are that row's business.
        let rows = list.rows().filter(|row| depth == Depth::Nested && !group.rule(row).no_repeats);
        open.extend(rows.filter_map(Row::table).map(|inner| (inner, levels, band, false)));
    }
    visits
}

struct Wording<'t, 's> {
    group: &'t DropGroup,
    sharing: &'s Sharing<'t>,
    /// The lists that the clauses are about.
    within: BTreeSet<&'t str>,
}

impl<'t> Wording<'t, '_> {
    fn level(&self, list: &'t List, counter: usize) -> (Word<'t>, Vec<Word<'t>>) {
        let name = owner(self.group, counter);
        let mut words = vec!["It keeps its own level, which starts at 0.".into()];
        words.extend(self.others(name, "Its level", "goes back to 0"));
        words.push(Word::Counter(name));
        (Word::Table(&list.name), words)
    }

    /// `None` if the row promises nothing.
    fn row(&self, list: &'t List, row: &Row, is_own: bool) -> Option<(Word<'t>, Vec<Word<'t>>)> {
        let (group, rule, mut words) = (self.group, self.group.rule(row), Vec::new());
        if let Some((curve, misses)) = rule.curve {
            words.extend(self.curve(list, row, curve));
            if !is_own {
                words.extend([" Each roll of ".into(), Word::Table(&list.name)]);
                words.push(" is an attempt.".into());
            }
            words.extend(self.others(owner(group, misses), "Its count of misses", "starts again"));
            words.push(Word::Counter(&group.counters[misses]));
        }
        if let Some(once) = rule.once {
            words.extend((!words.is_empty()).then(|| " ".into()));
            if is_own {
                words.push("A player gets it from here at most once.".into());
            } else {
                words.extend(["A player gets it from ".into(), Word::Table(&list.name)]);
                words.push(" at most once.".into());
            }
            words.extend(self.resets(owner(group, once), "That", "is forgotten"));
            words.push(Word::Counter(&group.counters[once]));
        }
        if let Some(table) = marked(group, row) {
            words.extend((!words.is_empty()).then(|| " ".into()));
            words.push(Word::from(if rule.refills {
                "It repeats no item until it has given them all, and then it starts again."
            } else {
                "It repeats no item, and runs out when it has given them all."
            }));
            words.extend(self.others(table, "What it has given", "is forgotten"));
            let refillers = &self.sharing.of(table).refillers;
            let lists = self.sharing.list(tables(refillers.iter()), refillers.len(), " and ");
            if let Some(lists) = lists.filter(|_| !rule.refills) {
                words.extend([" It is refilled by ".into(), lists, ".".into()]);
            }
        }
        (!words.is_empty()).then(|| (Word::given(group, row), words))
    }

    fn curve(&self, list: &List, row: &Row, curve: usize) -> Vec<Word<'t>> {
        let table = &self.group.curves[curve];
        let change = first_change(&table.curve)
            .filter(|&(attempt, _)| table.guaranteed_by.is_none_or(|last| attempt < last.into()));
        let start = match change {
            Some((attempt, verb)) => format!(
                "Its chance starts at {}, and {verb} after {}.",
                brief(row.chance),
                misses(attempt - 1)
            ),
            None => format!("Its chance starts at {}.", brief(row.chance)),
        };
        let mut words = vec![Word::Ours(start)];
        match table.guaranteed_by {
            Some(attempt) => {
                words.push(Word::Ours(format!(" It is certain by attempt {}", grouped(attempt))));
                words.extend(unless_crowded(self.group, list, row));
                words.push(".".into());
            }
            None => words.push(" No attempt is certain.".into()),
        }
        words
    }

    /// Sentences on the other lists that share the counters of `owner`, and on what resets them.
    fn others(&self, owner: &str, what: &str, is_reset: &str) -> Vec<Word<'t>> {
        let readers = &self.sharing.of(owner).readers;
        let all = readers.len() - readers.intersection(&self.within).count();
        let shared = self
            .sharing
            .list(tables(readers.difference(&self.within)), all, " and ")
            .map(|lists| [Word::Ours(format!(" {what} is shared with ")), lists, ".".into()]);
        shared.into_iter().flatten().chain(self.resets(owner, what, is_reset)).collect()
    }

    fn resets(&self, owner: &str, what: &str, is_reset: &str) -> Vec<Word<'t>> {
        let resets = &self.sharing.of(owner).resets;
        let each = resets
            .iter()
            .map(|(given, list)| vec![Word::Table(list), " gives ".into(), given.clone()]);
        self.sharing.list(each, resets.len(), " or ").map_or(Vec::new(), |rows| {
            vec![Word::Ours(format!(" {what} {is_reset} when ")), rows, ".".into()]
        })
    }
}

fn tables<'n, 't: 'n>(
    names: impl Iterator<Item = &'n &'t str>,
) -> impl Iterator<Item = Vec<Word<'t>>> {
    names.map(|name| vec![Word::Table(name)])
}

/// The rows of a pick take their chances in order, so any earlier one can take a certain attempt.
fn unless_crowded<'t>(group: &'t DropGroup, list: &List, row: &Row) -> Vec<Word<'t>> {
    let place = list.weighted.iter().position(|other| std::ptr::eq(other, row)).unwrap_or(0);
    let rivals = list.weighted[..place].iter().filter(|other| {
        let rule = group.rule(other);
        other.gives != row.gives && !rule.is_rest && (rule.curve.is_some() || other.threshold > 0)
    });
    match rivals.map(|other| vec![Word::given(group, other)]).collect::<Vec<_>>() {
        rivals if rivals.is_empty() => Vec::new(),
        rivals => vec![", unless ".into(), Word::List(rivals, 0, " or "), " comes instead".into()],
    }
}

/// The first attempt whose chance is not that of the first, and which way it goes.
fn first_change(curve: &Curve) -> Option<(u64, &'static str)> {
    let attempt = leaves_start(curve, &curve.corners())?;
    Some((attempt, if curve.threshold(attempt) > curve.threshold(1) { "rises" } else { "falls" }))
}

fn misses(count: u64) -> String {
    if count == 1 { "a miss".to_owned() } else { format!("{} misses in a row", grouped(count)) }
}
