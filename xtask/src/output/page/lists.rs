//! What a drop list has besides its items: its tiers, its steps and what its rows promise.
//! Only a published table is named, and only an item that the list can give.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashSet};

use anyhow::Result;
use prd_tables_build::__tool::{Circumstances, DropGroup, DropList, Row, Table};

use super::card::{Body, Grid, Line};
use super::names::Public;
use super::shapes::{self, overall};
use super::words::{levels, odds, percent};
use crate::render::{Text, listed};
use crate::view::Viewer;
use crate::view::levels::{LevelRange, merged};
use crate::view::memory::{self, Clause, Depth, Sharing, Step, Word, spelled};
use crate::view::outcomes::{Outcome, Outcomes};

pub struct Lists<'c, 'p> {
    pub public: &'p Public<'c>,
    pub sharing: Sharing<'c>,
}

impl<'c> Lists<'c, '_> {
    /// That of any table, with all of this if it is a list.
    pub fn body(&self, table: &'c Table, level: u32, viewer: &mut Viewer<'c>) -> Result<Body<'c>> {
        let facts = viewer.at(table, level)?;
        let mut body = shapes::body(&facts.odds, self.public.names);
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
        body.leading.extend(naming.tiers(&tiers, outcomes));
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
        (!rows.is_empty()).then(|| Grid::of_phrases("Groups", &["Group", "Chance", "Odds"], rows))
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

    fn name(&self, word: &Word<'c>) -> Text {
        match *word {
            Word::Item(name) if self.items.contains(name) => {
                Text::written(self.lists.public.names.outcome(name))
            }
            Word::Item(_) => "another item".into(),
            Word::Table(label) => match self.lists.public.name(label) {
                Some(name) => Text::written(name.to_string()),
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
        let mut text = self.spell(std::slice::from_ref(word));
        let is_users = match *word {
            Word::Item(name) => self.items.contains(name),
            Word::Table(label) => self.lists.public.name(label).is_some(),
            _ => false,
        };
        if !is_users {
            text[..1].make_ascii_uppercase();
        }
        text
    }

    fn rule(&self, clause: &Clause<'c>) -> (String, String) {
        let mut name = self.subject(&clause.subject);
        if !clause.levels.is_empty() {
            let each = merged(clause.levels.clone()).into_iter().map(|range| levels(range).into());
            name += &format!(", at {}", listed(each, " and "));
        }
        (name, self.spell(&clause.words))
    }

    /// Each published table that it rolls, and whatever else follows a curve.
    fn tiers(&self, tiers: &[Outcome<'c>], outcomes: &Outcomes<'c>) -> Option<Grid<'c>> {
        let guarantees = memory::guarantees(self.list, self.level);
        let guarantee = |word: &Word<'c>| guarantees.iter().find(|(given, _)| given == word);
        let items = outcomes.each.iter().map(|it| (Word::Item(it.name), it));
        let mut each: Vec<_> =
            tiers.iter().map(|it| (Word::Table(it.name), it)).chain(items).collect();
        let is_public = |word: &Word<'_>| matches!(word, Word::Table(label) if self.lists.public.name(label).is_some());
        each.retain(|(word, _)| is_public(word) || guarantee(word).is_some());
        // The rarest is what players look for first.
        each.sort_by(|(_, a), (_, b)| a.chance.total_cmp(&b.chance));
        let words = |word| guarantee(word).and_then(|(_, words)| words.as_ref());
        let headings = &["Tier", "Base rate", "Overall rate", "Guaranteed by"];
        let headings =
            &headings[..if each.iter().any(|(word, _)| words(word).is_some()) { 4 } else { 3 }];
        let line = |(word, it): &(Word<'c>, &Outcome<'c>)| {
            let certain = guarantee(word).and_then(|(_, words)| words.as_ref());
            let cells = [
                percent(it.chance),
                overall(it),
                certain.map_or("–".to_owned(), |words| self.spell(words)),
            ];
            Line {
                name: self.subject(word).into(),
                chance: it.chance,
                cells: cells[..headings.len() - 1].to_vec(),
            }
        };
        (!each.is_empty())
            .then(|| Grid::of_phrases("Tiers", headings, each.iter().map(line).collect()))
    }

    fn steps(&self) -> Option<Grid<'c>> {
        let steps = memory::steps(&self.list.group, self.list.index);
        let line = |step: &Step<'c>| {
            let mut name = levels(step.levels);
            name[..1].make_ascii_uppercase();
            let gives = self.subject(&step.gives) + &step.times();
            Line {
                name: name.into(),
                chance: step.chance,
                cells: vec![step.chance_words(percent), gives, step.moves.clone()],
            }
        };
        let rows: Vec<_> = steps.iter().map(line).collect();
        (!rows.is_empty())
            .then(|| Grid::of_phrases("Each step", &["From", "Chance", "Gives", "Moves"], rows))
    }
}
