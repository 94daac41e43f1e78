//! `--luck` and `--memory`, for `show` and `roll`.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use prd_tables_build::__tool::{Circumstances, DropList, Table, luck_changes_nothing};

use super::args::Player;
use super::subject::Subject;
use crate::render::warn;
use crate::view::Viewer;

/// Refuses luck or a counter that no subject can take, and warns of luck that changes nothing.
pub fn viewer<'s>(subjects: &'s [Subject], player: &Player) -> Result<Viewer<'s>> {
    let (first, luck) = (&subjects[0], player.luck.unwrap_or(0));
    let lists = || subjects.iter().filter_map(|subject| Some((subject, subject.list()?)));
    ensure!(
        player.luck.is_none() || lists().next().is_some(),
        "`--luck` is for drop lists, and `{}` is not one\nhelp: leave out `--luck`",
        first.name
    );
    let has_luck = |(subject, list): (&Subject, &DropList)| {
        levels(subject, list).into_iter().any(|level| list.group.has_luck(list.index, level))
    };
    if luck != 0 && !lists().any(has_luck) {
        warn([luck_changes_nothing()]);
    }
    let level = first.list_level.unwrap_or(0);
    let mut circumstances = Circumstances { luck, level, ..Circumstances::default() };
    if let Some((counter, value)) = player.memory.first() {
        let is_curve = |subject: &&Subject| matches!(subject.table(), Some(Table::Pity(_)));
        if let Some(Subject { name, .. }) = subjects.iter().find(is_curve) {
            bail!(
                "a curve on its own is shown and rolled from 0 misses\n\
                 help: leave out `--memory`, or ask `prd-tables wait \"{name}\" --memory \"{counter}={value}\"`"
            );
        }
        let counters = lists().flat_map(|(subject, list)| counters(subject, list)).collect();
        let directory = lists().next().map_or(&first.directory, |(subject, _)| &subject.directory);
        circumstances.memory = directory.memory(&player.memory, &counters)?;
    }
    Ok(Viewer::under(circumstances))
}

/// The level that was asked for, or else one from each band.
fn levels(subject: &Subject, list: &DropList) -> Vec<u32> {
    if subject.lacks_level() {
        list.group.level_starts(list.index)
    } else {
        vec![subject.list_level.unwrap_or(0)]
    }
}

fn counters<'l>(subject: &Subject, list: &'l DropList) -> BTreeSet<&'l str> {
    let reach =
        |level| list.group.reach(list.index, &Circumstances { level, ..Circumstances::default() });
    let counters = levels(subject, list).into_iter().flat_map(|level| reach(level).counters);
    counters.map(|counter| &*list.group.counters[counter]).collect()
}
