//! The peer of a drop list: a data-driven roller on rand, as a careful game would write it.

use prd_tables_build::__tool::{self as solved, Count, DropGroup, Gives};
use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rand::distr::{Bernoulli, Distribution, Uniform};

use crate::Generator;

pub struct Roller(Vec<List>);

struct List {
    /// A row that always drops has no sampler.
    own: Vec<(Option<Bernoulli>, Row)>,
    weighted: Vec<Row>,
    pick: Option<WeightedIndex<u32>>,
}

struct Row {
    target: Target,
    chance: f64,
    weight: u32,
    is_lucky: bool,
    least: u32,
    range: Option<Uniform<u32>>,
}

enum Target {
    Nothing,
    Item(&'static str),
    Table(usize),
}

impl Roller {
    pub fn new(group: &DropGroup) -> Self {
        let row = |row: &solved::Row| {
            let Count::Range(least, most) = row.count else { panic!("the peer has no dice") };
            let target = match row.gives {
                Gives::Nothing => Target::Nothing,
                Gives::Item(item) => {
                    Target::Item(group.outcomes.variants[item].name.clone().leak())
                }
                Gives::List(index) => Target::Table(index),
                Gives::Distinct(_) => panic!("the peer has no distinct picks"),
            };
            let range = (least < most).then(|| Uniform::new_inclusive(least, most).unwrap());
            Row {
                target,
                chance: row.chance,
                weight: (row.chance * 1e6) as u32,
                is_lucky: row.is_lucky,
                least,
                range,
            }
        };
        let list = |list: &solved::List| {
            let sampler = |chance| (chance < 1.0).then(|| Bernoulli::new(chance).unwrap());
            let weighted: Vec<Row> = list.weighted.iter().map(row).collect();
            List {
                own: list.own.iter().map(|own| (sampler(own.chance), row(own))).collect(),
                pick: WeightedIndex::new(weighted.iter().map(|row| row.weight)).ok(),
                weighted,
            }
        };
        Self(group.lists.iter().map(list).collect())
    }

    pub fn roll(&self, index: usize, generator: &mut Generator, give: &mut impl FnMut(&str, u32)) {
        let List { own, weighted, pick } = &self.0[index];
        for (sampler, row) in own {
            if sampler.is_none_or(|sampler| sampler.sample(generator)) {
                row.give(generator, give, |index, generator, give| {
                    self.roll(index, generator, give)
                });
            }
        }
        if let Some(pick) = pick {
            let row = &weighted[pick.sample(generator)];
            row.give(generator, give, |index, generator, give| self.roll(index, generator, give));
        }
    }

    /// Builds each list's weights afresh.
    pub fn roll_with(
        &self,
        index: usize,
        luck: u32,
        allows: &impl Fn(&str) -> bool,
        generator: &mut Generator,
        give: &mut impl FnMut(&str, u32),
    ) {
        let List { own, weighted, .. } = &self.0[index];
        let scale = |row: &Row| match row.target {
            Target::Item(item) if !allows(item) => 0,
            _ if row.is_lucky => 100 + luck,
            _ => 100,
        };
        let nested = |index, generator: &mut _, give: &mut _| {
            self.roll_with(index, luck, allows, generator, give)
        };
        for (_, row) in own {
            if generator.random_bool((row.chance * f64::from(scale(row)) / 100.0).min(1.0)) {
                row.give(generator, give, nested);
            }
        }
        if let Ok(pick) = WeightedIndex::new(weighted.iter().map(|row| row.weight * scale(row))) {
            weighted[pick.sample(generator)].give(generator, give, nested);
        }
    }
}

impl Row {
    #[inline]
    fn give<G: FnMut(&str, u32)>(
        &self,
        generator: &mut Generator,
        give: &mut G,
        nested: impl Fn(usize, &mut Generator, &mut G),
    ) {
        let count = self.range.map_or(self.least, |range| range.sample(generator));
        match self.target {
            Target::Item(item) if count > 0 => give(item, count),
            Target::Table(index) => (0..count).for_each(|_| nested(index, generator, give)),
            Target::Item(_) | Target::Nothing => {}
        }
    }
}
