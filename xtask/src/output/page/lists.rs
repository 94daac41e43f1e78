//! What a drop list has besides its items: its tiers, its steps and what its rows promise.
//! Only a published table is named, and only an item that the list can give.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::Result;
use prd_tables_build::__tool::{Circumstances, DropGroup, DropList, Row, Table, WaitSolver};

use super::card::{Body, Grid, GridStyle, Line};
use super::guarantees;
use super::names::Public;
use super::shapes::{self, overall};
use super::words::{isolated, levels, odds, percent};
use crate::render::numbers::whole;
use crate::render::{Text, listed};
use crate::view::Viewer;
use crate::view::levels::{LevelRange, merged};
use crate::view::memory::{self, Clause, Depth, Sharing, Step, Word, spelled};
use crate::view::outcomes::{Outcome, Outcomes};

const GUARANTEED: &str = "Guaranteed by";

pub struct Lists<'c, 'p> {
    pub public: &'p Public<'c>,
    pub sharing: Sharing<'c>,
    /// One for the whole page, which bounds the work on its guarantees.
    pub waits: RefCell<WaitSolver>,
}

impl<'c> Lists<'c, '_> {
    /// That of any table, with all of this if it is a list.
    pub fn body(&self, table: &'c Table, level: u32, viewer: &mut Viewer<'c>) -> Result<Body<'c>> {
        let facts = viewer.at(table, level)?;
        let group = match table {
            Table::Loot(loot) => &loot.group.name,
            Table::Drops(list) => &list.group.outcomes.name,
            _ => "",
        };
        let mut body = shapes::body(&facts.odds, group, self.public.names);
        let (Table::Drops(list), Some(outcomes)) = (table, facts.odds.outcomes()) else {
            return Ok(body);
        };
        let is_public = |name: &str| self.public.name(name).is_some();
        let has_tiers = outcomes.remembers || rolled(&list.group, list.index, level).any(is_public);
        let tiers = if has_tiers { viewer.tiers(list, level)? } else { Vec::new() };
        if !outcomes.remembers {
            body.leading.extend(self.plain_tiers(&tiers));
            return Ok(body);
        }
        let items = outcomes.each.iter().map(|it| it.name).collect();
        let naming = Naming { lists: self, list, level, items, reached: OnceCell::new() };
        body.leading.extend(naming.steps());
        let tiers = naming.tiers(&tiers, outcomes);
        if tiers.as_ref().is_some_and(|grid| grid.headings.contains(&GUARANTEED)) {
            body.about += " A guarantee counts from a fresh start.";
        }
        body.leading.extend(tiers);
        let clauses = memory::clauses(list, LevelRange::only(level), Depth::Nested, &self.sharing);
        body.rules = clauses.iter().map(|clause| naming.rule(clause)).collect();
        Ok(body)
    }

    fn plain_tiers(&self, tiers: &[Outcome<'_>]) -> Option<Grid<'c>> {
        let line = |tier: &Outcome<'_>| {
            let name = self.public.name(tier.name)?.to_string().into();
            Some(Line {
                name,
                chance: tier.chance,
                cells: vec![percent(tier.chance), odds(tier.chance)],
            })
        };
        let rows: Vec<_> = tiers.iter().filter_map(line).collect();
        (!rows.is_empty()).then(|| {
            Grid::of_numbers("Groups", &["Group", "Chance", "Odds"], rows).styled(GridStyle::Groups)
        })
    }
}

/// The label of each table that a list with no memory rolls directly. Looking is far quicker than solving.
fn rolled(group: &DropGroup, index: usize, level: u32) -> impl Iterator<Item = &str> {
    let tables = group.lists[group.at(index, level).0].rows().filter_map(Row::table);
    tables.map(|inner| &*group.lists[inner].name)
}

/// What one list's card may call things.
struct Naming<'c, 'n> {
    lists: &'n Lists<'c, 'n>,
    list: &'c DropList,
    level: u32,
    items: HashSet<&'c str>,
    reached: OnceCell<BTreeSet<usize>>,
}

impl<'c> Naming<'c, '_> {
    fn spell(&self, words: &[Word<'c>]) -> String {
        spelled(words, &|word| self.name(word)).to_string()
    }

    fn outcome(&self, name: &'c str) -> Cow<'c, str> {
        self.lists.public.names.outcome(&self.list.group.outcomes.name, name)
    }

    fn name(&self, word: &Word<'c>) -> Text {
        match *word {
            Word::Item(name) if self.items.contains(name) => {
                Text::written(isolated(&self.outcome(name)))
            }
            Word::Item(_) => "another item".into(),
            Word::Table(label) => match self.lists.public.name(label) {
                Some(name) => Text::written(isolated(&name.to_string())),
                None => self.described(label).unwrap_or_else(|| "another table".into()),
            },
            _ => Text::default(),
        }
    }

    /// A table that is not published goes by its items, if the list rolls it.
    fn described(&self, label: &str) -> Option<Text> {
        let (group, at) =
            (&self.list.group, Circumstances { level: self.level, ..Circumstances::default() });
        let reached = self.reached.get_or_init(|| group.reach(self.list.index, &at).lists);
        let named = reached.iter().filter(|&&index| group.lists[index].name == label);
        let variants: BTreeSet<_> =
            named.flat_map(|&index| group.reach(index, &at).outcomes).collect();
        let names = variants.into_iter().map(|variant| &*group.outcomes.variants[variant].name);
        let items: Vec<_> = names.filter(|name| self.items.contains(name)).collect();
        let listed = listed(items.iter().map(|name| self.name(&Word::Item(name))), " and ");
        (!items.is_empty()).then(|| Text::from("the group of ") + listed)
    }

    /// For the start of a row.
    fn subject(&self, word: &Word<'c>) -> String {
        let users = match *word {
            Word::Item(name) if self.items.contains(name) => Some(self.outcome(name).into_owned()),
            Word::Table(label) => self.lists.public.name(label).map(|name| name.to_string()),
            _ => None,
        };
        users.unwrap_or_else(|| {
            let mut text = self.spell(std::slice::from_ref(word));
            text[..1].make_ascii_uppercase();
            text
        })
    }

    fn rule(&self, clause: &Clause<'c>) -> (String, String) {
        let mut name = self.subject(&clause.subject);
        if !clause.levels.is_empty() {
            let each = merged(clause.levels.clone()).into_iter().map(|range| levels(range).into());
            name += &format!(", at {}", listed(each, " and "));
        }
        (name, self.spell(&clause.words))
    }

    /// What follows a curve, with its guarantee if it has one.
    fn guarantees(&self) -> BTreeMap<Word<'c>, Option<String>> {
        let mut all = BTreeMap::<_, Option<String>>::new();
        let mut rows = memory::guarantees(self.list, self.level);
        // Of two rows that give the same thing, the one with no conditions speaks, and then the sooner.
        rows.sort_by_key(|(_, it)| {
            it.as_ref().map_or((true, u64::MAX), |it| (!it.conditions.is_empty(), it.attempt))
        });
        let solved =
            guarantees::of_items(self.list, self.level, &mut self.lists.waits.borrow_mut());
        for (given, guarantee) in rows {
            let words = guarantee
                .map(|it| format!("attempt {}{}", whole(it.attempt), self.spell(&it.conditions)));
            all.entry(given).or_insert(words);
        }
        for (name, longest) in solved {
            all.insert(Word::Item(name), Some(format!("attempt {}", whole(longest))));
        }
        all
    }

    /// Each published table that it rolls, and whatever else follows a curve or is guaranteed.
    fn tiers(&self, tiers: &[Outcome<'c>], outcomes: &Outcomes<'c>) -> Option<Grid<'c>> {
        let guarantees = self.guarantees();
        let items = outcomes.each.iter().map(|it| (Word::Item(it.name), it));
        let mut each: Vec<_> =
            tiers.iter().map(|it| (Word::Table(it.name), it)).chain(items).collect();
        let is_public = |word: &Word<'_>| matches!(word, Word::Table(label) if self.lists.public.name(label).is_some());
        each.retain(|(word, _)| is_public(word) || guarantees.contains_key(word));
        // The rarest is what players look for first.
        each.sort_by(|(_, a), (_, b)| a.chance.total_cmp(&b.chance));
        let words = |word: &Word<'c>| guarantees.get(word).cloned().flatten();
        let headings = &["Tier", "Base rate", "Overall rate", GUARANTEED];
        let headings =
            &headings[..if each.iter().any(|(word, _)| words(word).is_some()) { 4 } else { 3 }];
        let line = |(word, it): &(Word<'c>, &Outcome<'c>)| {
            let cells = [percent(it.chance), overall(it), words(word).unwrap_or_default()];
            Line {
                name: self.subject(word).into(),
                chance: it.chance,
                cells: cells[..headings.len() - 1].to_vec(),
            }
        };
        let rows = each.iter().map(line).collect();
        (!each.is_empty())
            .then(|| Grid::of_numbers("Tiers", headings, rows).styled(GridStyle::Tiers))
    }

    fn steps(&self) -> Option<Grid<'c>> {
        let steps = memory::steps(&self.list.group, self.list.index);
        let line = |step: &Step<'c>| {
            let mut name = levels(step.levels);
            name[..1].make_ascii_uppercase();
            let gives = isolated(&self.subject(&step.gives)).into_owned() + &step.times();
            Line {
                name: name.into(),
                chance: step.chance,
                cells: vec![step.chance_words(percent), gives, step.moves.clone()],
            }
        };
        let rows: Vec<_> = steps.iter().map(line).collect();
        (!rows.is_empty()).then(|| {
            Grid::of_numbers("Each step", &["From", "Chance", "Gives", "Moves"], rows)
                .styled(GridStyle::Steps)
        })
    }
}
