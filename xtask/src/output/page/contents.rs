//! What is published, as cards. Nothing else of the config reaches the page.

use std::cell::RefCell;
use std::collections::HashMap;

use anyhow::{Result, ensure};
use prd_tables_build::__tool::{Config, DropList, Entry, NamedWait};

use super::answer;
use super::card::{Body, Card};
use super::lists::Lists;
use super::names::{Names, Public};
use super::size::{MAX_LINES, TOO_LARGE, check_bands};
use crate::view::Viewer;
use crate::view::answer::Summary;
use crate::view::levels::{self, LevelRange};
use crate::view::memory::Sharing;

#[derive(Clone, Copy)]
enum Published<'c> {
    Entry(&'c Entry),
    /// One table of an array.
    Table(&'c Entry, usize),
    /// A list by level, at one level.
    Level(&'c Entry, u32),
    /// By its index in the config.
    Wait(usize),
}

impl<'c> Published<'c> {
    /// The list, if it is published at every level.
    fn by_level(self) -> Option<(&'c Entry, &'c DropList)> {
        let Self::Entry(entry) = self else { return None };
        Some((entry, levels::by_level(&entry.tables[0])?))
    }
}

/// Whether a wait is published.
pub fn has(config: &Config, wait: &NamedWait) -> bool {
    config.page.publish.as_ref().is_none_or(|all| all.iter().any(|it| it.name == wait.name))
}

pub fn cards<'c>(
    config: &'c Config,
    waits: &[Summary<'c>],
    viewer: &mut Viewer<'c>,
) -> Result<Vec<Card<'c>>> {
    let (names, published) = (Names(&config.page), published(config));
    let public = public(config, &published);
    let lists = Lists {
        public: &public,
        sharing: Sharing::among(&config.drop_groups).withholding_names(),
        waits: RefCell::default(),
    };
    check_bands(published.iter().filter_map(|each| each.by_level().map(|(_, list)| list)))?;
    let (mut cards, mut lines) = (Vec::new(), 0);
    for each in published {
        let name = match each {
            Published::Entry(entry) | Published::Table(entry, _) | Published::Level(entry, _) => {
                &entry.name
            }
            Published::Wait(index) => &config.waits[index].name,
        };
        let (mut parts, only) = (Vec::new(), |number| Some(number)..=Some(number));
        let mut add = |heading, body, which| {
            let body = Body { notes: names.notes(name, which), ..body };
            lines += body.lines();
            ensure!(lines <= MAX_LINES, TOO_LARGE);
            parts.push((heading, body));
            Ok(())
        };
        let by_level = each.by_level();
        let heading = match each {
            Published::Entry(entry) if by_level.is_some() => {
                for band in by_level.into_iter().flat_map(|(_, list)| levels::bands(list)) {
                    let body = lists.body(&entry.tables[0], band.first, viewer)?;
                    let levels = Some(band.first as usize)..=Some(band.last as usize);
                    add(Some(names.band(entry, band)), body, levels)?;
                }
                names.whole(&entry.name, &entry.key)
            }
            Published::Level(entry, level) => {
                add(None, lists.body(&entry.tables[0], level, viewer)?, only(level as usize))?;
                names.band(entry, LevelRange::only(level))
            }
            Published::Entry(entry) => {
                for (index, table) in entry.tables.iter().enumerate() {
                    let heading = entry.is_list.then(|| names.part(entry, index));
                    add(heading, lists.body(table, 0, viewer)?, only(index))?;
                }
                names.whole(&entry.name, &entry.key)
            }
            Published::Table(entry, index) => {
                add(None, lists.body(&entry.tables[index], 0, viewer)?, only(index))?;
                names.part(entry, index)
            }
            Published::Wait(index) => {
                add(None, answer::body(&waits[index], &public), only(0))?;
                names.whole(&config.waits[index].name, &config.waits[index].key)
            }
        };
        let (kind, notes) = (parts[0].1.kind, names.notes(name, None..=None));
        cards.push(Card { heading, kind, notes, parts, is_by_level: by_level.is_some() });
    }
    Ok(cards)
}

/// With no `publish`, everything in the order that it was written, and then the standard dice.
fn published(config: &Config) -> Vec<Published<'_>> {
    let entries = config.entries.iter().map(|it| (&it.name, it.line, Published::Entry(it)));
    let waits =
        config.waits.iter().zip(0..).map(|(it, at)| (&it.name, it.line, Published::Wait(at)));
    let mut all: Vec<_> = entries.chain(waits).collect();
    let Some(subjects) = &config.page.publish else {
        all.sort_by_key(|&(_, line, _)| (line == 0, line));
        return all.into_iter().map(|(_, _, each)| each).collect();
    };
    let all: HashMap<_, _> = all.into_iter().map(|(name, _, each)| (name, each)).collect();
    let chosen =
        subjects.iter().map(|subject| match (all[&subject.name], subject.index, subject.level) {
            (Published::Entry(entry), Some(index), _) => Published::Table(entry, index),
            (Published::Entry(entry), _, Some(level)) => Published::Level(entry, level),
            (whole, ..) => whole,
        });
    chosen.collect()
}

fn public<'c>(config: &'c Config, published: &[Published<'c>]) -> Public<'c> {
    let names = Names(&config.page);
    let name = |entry: &'c Entry, index| {
        if entry.is_list { names.part(entry, index) } else { names.whole(&entry.name, &entry.key) }
            .name
    };
    let mut tables: HashMap<_, _> = config.tables().map(|(label, _)| (label, None)).collect();
    for &each in published {
        let (entry, indexes) = match each {
            Published::Entry(entry) => (entry, 0..entry.tables.len()),
            Published::Table(entry, index) => (entry, index..index + 1),
            Published::Level(entry, level) => {
                let name = names.band(entry, LevelRange::only(level)).name;
                tables.insert(format!("{}[{level}]", entry.name), Some(name));
                continue;
            }
            Published::Wait(_) => continue,
        };
        tables.extend(indexes.map(|index| (entry.label(index), Some(name(entry, index)))));
    }
    let by_level = published.iter().filter_map(|each| each.by_level());
    Public { names, tables, by_level: by_level.map(|(entry, _)| (&*entry.name, entry)).collect() }
}
