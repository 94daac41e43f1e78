//! The limits on a report. Lists share their tables, so a small config can expand to any size.
//! Counting outcomes is far quicker than working out their odds, so that is done first.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use prd_tables_build::__tool::{Config, DropGroup, DropList, Form, Gives, List, Table};

use crate::render::numbers::round_step;
use crate::view::levels::{self, LevelRange};

/// The report has every outcome of a list that has no more than this.
pub const MAX_REPORTED: usize = 64;
/// Of a longer one, it has so many of the likeliest and of the rarest.
pub const REPORTED_ENDS: usize = 10;
/// The report has every band of a list that has no more than this.
const MAX_BANDS: usize = 6;
const MAX_BYTES: usize = 100 << 20;
/// About what a row takes, besides its names.
const ROW_BYTES: usize = 50;
/// The outcomes that a group's rows take from other tables. More are past the solver's work limit.
const MAX_MERGED: usize = 75_000_000;
const HELP: &str =
    "help: split the config, or leave out `report` and ask `show` for one list at a time";

pub fn check(config: &Config) -> Result<()> {
    let groups = config.drop_groups.iter().map(|it| Ok((Arc::as_ptr(it), reported_rows(it)?)));
    let (groups, mut bytes) = (groups.collect::<Result<HashMap<_, _>>>()?, 0);
    for (label, table) in config.tables() {
        if let Table::Drops(list) = table {
            let (rows, names) = groups[&Arc::as_ptr(&list.group)][list.index];
            let bands = levels::by_level(table).map_or(1, |list| reported_bands(list).0.len());
            bytes += bands * (rows * (label.len() + ROW_BYTES) + names);
        }
    }
    ensure!(
        bytes <= MAX_BYTES,
        "the report of these drop lists is past the limit of 100 MiB\n{HELP}"
    );
    Ok(())
}

/// The bands whose odds the report has, and how many there are in all. Of many, it has those of level 1
/// and of a few round levels, which an edit seldom moves.
pub fn reported_bands(list: &DropList) -> (Vec<LevelRange>, usize) {
    let mut bands = levels::bands(list);
    let all = bands.len();
    if all > MAX_BANDS {
        let step = round_step(f64::from(bands[all - 1].first) / 4.0);
        let levels = [1, step, 2 * step, 3 * step];
        bands.retain(|it| {
            levels.iter().any(|level| (it.first.into()..=it.last.into()).contains(level))
        });
    }
    (bands, all)
}

/// For each list, about how many outcomes the report has of it, and the length of their names.
fn reported_rows(group: &DropGroup) -> Result<Vec<(usize, usize)>> {
    let (variants, mut merged) = (&group.outcomes.variants, 0);
    let mut is_rolled = vec![false; group.lists.len()];
    let mut sets = Vec::<Vec<u32>>::new();
    let (mut sizes, mut last_seen) = (Vec::new(), vec![usize::MAX; variants.len()]);
    for row in group.lists.iter().flat_map(|list| list.rows()) {
        if let Gives::List(inner) | Gives::Distinct(inner) = row.gives {
            is_rolled[inner] = true;
        }
    }
    let bands = |list: &List| match &list.form {
        Form::Bands(_, bands) => bands.iter().map(|band| band.list).collect(),
        _ => Vec::new(),
    };
    group.lists.iter().flat_map(bands).for_each(|inner| is_rolled[inner] = true);
    for (index, list) in group.lists.iter().enumerate() {
        let mut set = Vec::new();
        let rows = list.rows().filter(|row| row.count.ends(&group.counts).1 > 0);
        for gives in rows.map(|row| row.gives).chain(bands(list).into_iter().map(Gives::List)) {
            let given = match gives {
                Gives::Nothing => continue,
                Gives::Item(variant) => &[variant as u32][..],
                Gives::List(inner) | Gives::Distinct(inner) => &sets[inner],
            };
            merged += given.len();
            ensure!(
                merged <= MAX_MERGED,
                "`{}`'s lists expand past the limit of 75,000,000 outcomes for a report\n{HELP}",
                group.outcomes.name
            );
            for &variant in given {
                if last_seen[variant as usize] != index {
                    last_seen[variant as usize] = index;
                    set.push(variant);
                }
            }
        }
        let rows = if set.len() <= MAX_REPORTED { set.len() } else { 2 * REPORTED_ENDS };
        sizes.push((
            rows,
            set[..rows].iter().map(|&it: &u32| variants[it as usize].name.len()).sum(),
        ));
        sets.push(if is_rolled[index] { set } else { Vec::new() });
    }
    Ok(sizes)
}
