//! What is published, as cards. Nothing else of the config reaches the page.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use prd_tables_build::__tool::{Config, Entry, NamedWait};

use super::answer::{self, Gates};
use super::card::{Body, Card, Name};
use super::names::Names;
use super::shapes;
use super::size::{MAX_LINES, TOO_LARGE};
use crate::view::Viewer;
use crate::view::answer::Summary;

#[derive(Clone, Copy)]
enum Published<'c> {
    Entry(&'c Entry),
    /// One table of an array.
    Table(&'c Entry, usize),
    /// By its index in the config.
    Wait(usize),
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
    let gates = gates(config, &published);
    let (mut cards, mut lines) = (Vec::new(), 0);
    for each in published {
        let mut parts = Vec::new();
        let mut add = |heading, body| {
            lines += Body::lines(&body);
            ensure!(lines <= MAX_LINES, TOO_LARGE);
            parts.push((heading, body));
            Ok(())
        };
        let heading = match each {
            Published::Entry(entry) => {
                for (index, table) in entry.tables.iter().enumerate() {
                    let heading = entry.is_list.then(|| names.part(entry, index));
                    add(heading, shapes::body(&viewer.of(table)?.odds, names))?;
                }
                names.whole(&entry.name, &entry.key)
            }
            Published::Table(entry, index) => {
                add(None, shapes::body(&viewer.of(&entry.tables[index])?.odds, names))?;
                names.part(entry, index)
            }
            Published::Wait(index) => {
                add(None, answer::body(&waits[index], &gates, names))?;
                names.whole(&config.waits[index].name, &config.waits[index].key)
            }
        };
        cards.push(Card { heading, kind: parts[0].1.kind, parts });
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
    let chosen = subjects.iter().map(|subject| match (all[&subject.name], subject.index) {
        (Published::Entry(entry), Some(index)) => Published::Table(entry, index),
        (whole, _) => whole,
    });
    chosen.collect()
}

fn gates<'c>(config: &'c Config, published: &[Published<'c>]) -> Gates<'c> {
    let names = Names(&config.page);
    let name = |entry: &'c Entry, index| -> Name<'c> {
        if entry.is_list { names.part(entry, index) } else { names.whole(&entry.name, &entry.key) }
            .name
    };
    let mut gates: Gates<'c> = config.tables().map(|(label, _)| (label, None)).collect();
    for &each in published {
        let (entry, indexes) = match each {
            Published::Entry(entry) => (entry, 0..entry.tables.len()),
            Published::Table(entry, index) => (entry, index..index + 1),
            Published::Wait(_) => continue,
        };
        gates.extend(indexes.map(|index| (entry.label(index), Some(name(entry, index)))));
    }
    gates
}
