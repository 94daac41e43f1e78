//! Expands a group's lists, each once, after those that it rolls.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::chain::Scene;
use super::count::Counted;
use super::expectation::{Algebra, Expectation};
use super::items::ItemOdds;
use super::luck::{hit_and_miss, picks};
use super::player::{Empty, Overall, Player, Sources};
use super::race;
use crate::base::budget::{Budget, Exceeded, FULL_WORK, TOTAL_WORK};
use crate::diagnostic::Fault;
use crate::kinds::drops::{Circumstances, Count, DropGroup, Gives, List, Row};

const MAX_KEPT_OUTCOMES: usize = 5_000_000;
/// Merging one outcome of a row, in units of work.
const OUTCOME_WORK: u64 = 100;

/// The odds of a whole roll.
#[derive(Clone, Debug, PartialEq)]
pub struct DropOdds {
    /// The chance of no item at all.
    pub nothing: f64,
    /// In the order of their variants.
    pub outcomes: Vec<ItemOdds>,
    /// For a list that remembers, each outcome's long run. One that can drop only later has a chance of 0 above.
    pub overall: Option<Vec<Overall>>,
}

/// Works out the odds of one group's lists, for one luck and memory. It keeps those of the lists that others roll.
pub struct DropSolver<'g> {
    group: &'g DropGroup,
    circumstances: Circumstances,
    /// By list and level.
    kept: HashMap<(usize, u32), Rc<DropOdds>>,
    kept_outcomes: usize,
    is_rolled: Vec<bool>,
    /// By pool and count, the chance that each of its rows is picked.
    included: BTreeMap<(usize, Count), Rc<[f64]>>,
    expectation: Expectation<'g>,
    budget: Budget,
}

impl<'g> DropSolver<'g> {
    /// The level is not taken from `circumstances`, but with each question.
    #[must_use]
    pub fn new(group: &'g DropGroup, circumstances: &Circumstances) -> Self {
        let mut is_rolled = vec![false; group.lists.len()];
        let rows = group.lists.iter().flat_map(|list| list.rows());
        rows.filter_map(Row::table).for_each(|inner| is_rolled[inner] = true);
        Self {
            group,
            circumstances: circumstances.clone(),
            kept: HashMap::new(),
            kept_outcomes: 0,
            is_rolled,
            included: BTreeMap::new(),
            expectation: Expectation::new(group, circumstances.luck),
            budget: Budget::of(TOTAL_WORK),
        }
    }

    /// The odds of the group's list at `index`.
    pub fn solve(&mut self, index: usize, level: u32) -> Result<Rc<DropOdds>, Fault> {
        if self.group.lists[index].remembers {
            return self.on_a_chain(index, level, false).map(Rc::new);
        }
        self.list(index, level).map_err(|exceeded| self.refusal(&exceeded))
    }

    /// The same figures for each table that the list rolls directly, with its rolls counted as items. Each
    /// `variant` is the index of one of the group's lists that has that table's name. `nothing` is 1,
    /// as no item is counted.
    pub fn tables(&mut self, index: usize, level: u32) -> Result<DropOdds, Fault> {
        if self.group.lists[index].remembers {
            return self.on_a_chain(index, level, true);
        }
        let (group, mut firsts) = (self.group, HashMap::new());
        let list = &group.lists[group.at(index, level).0];
        for table in list.rows().filter_map(Row::table) {
            firsts.entry(&group.lists[table].name).or_insert(table);
        }
        let rolls = |row: &Row| {
            let first = row.table().map(|table| firsts[&group.lists[table].name]);
            let given = |first| ItemOdds::given(first, Counted::of(row.count, group));
            Ok(first.map(given).into_iter().collect())
        };
        let outcomes = combined(list, self.circumstances.luck, rolls)
            .map_err(|exceeded| self.refusal(&exceeded))?;
        Ok(DropOdds { nothing: 1.0, outcomes, overall: None })
    }

    fn refusal(&self, exceeded: &Exceeded) -> Fault {
        let limit = match exceeded {
            Exceeded::Work => "7,500,000,000 operations",
            Exceeded::Memory => "5,000,000 outcomes in nested lists",
        };
        Fault::new(
            format!(
                "the expanded odds of `{}`'s lists are past the limit of {limit}",
                self.group.outcomes.name
            ),
            "split the group, or have its lists roll fewer large tables. Code can still be generated without `report`",
        )
    }

    fn on_a_chain(
        &mut self,
        index: usize,
        level: u32,
        counts_rolls: bool,
    ) -> Result<DropOdds, Fault> {
        let (group, circumstances, mut budget) =
            (self.group, self.circumstances.clone(), Budget::of(FULL_WORK));
        let too_large = |_| {
            Fault::new(
                format!(
                    "`{}` remembers too much for its odds to be worked out",
                    group.lists[index].name
                ),
                "lower the `hard` of its curves, have fewer of them in one pick, or give more of its `once` and `no_repeats` outcomes the same weight. Code can still be generated without `report`",
            )
        };
        let scene = Scene::new(group, &circumstances, (index, level), false, &mut budget)
            .map_err(too_large)?;
        let (outcomes, empty) = if counts_rolls {
            (rolled_tables(&scene), Vec::new())
        } else {
            self.sources(&scene).map_err(|exceeded| self.refusal(&exceeded))?
        };
        let mut player = Player { scene: &scene, counts_rolls, budget: &mut budget };
        let (outcomes, overall) = player.odds(&outcomes).map_err(too_large)?.into_iter().unzip();
        let nothing = if counts_rolls { 1.0 } else { player.nothing(&empty).map_err(too_large)? };
        self.budget.pay(1, budget.spent.work).map_err(|exceeded| self.refusal(&exceeded))?;
        Ok(DropOdds { nothing, outcomes, overall: Some(overall) })
    }

    /// What the rows give that roll nothing which remembers, by outcome, and each one's chance of no item.
    fn sources(
        &mut self,
        scene: &Scene<'_>,
    ) -> Result<(BTreeMap<usize, Sources>, Vec<Empty>), Exceeded> {
        let (mut outcomes, mut empty) = (BTreeMap::<_, Sources>::new(), Vec::new());
        for (index, placed) in
            scene.rows.iter().enumerate().filter(|(_, placed)| placed.inner.is_none())
        {
            for item in self.row(placed.row, placed.level)?.into_iter().filter(|item| item.max > 0)
            {
                outcomes.entry(item.variant).or_default().push((index, item.settled()));
            }
            let inner = |inner| Some(self.kept.get(&self.group.at(inner, placed.level))?.nothing);
            let nothing = self.expectation.row(
                placed.row,
                placed.level,
                &inner,
                &mut NoItem(&mut self.budget),
            )?;
            empty.extend(nothing.map(|nothing| (index, nothing)));
        }
        Ok((outcomes, empty))
    }

    /// Lists nest at most 100 deep, which bounds the recursion.
    fn list(&mut self, named: usize, level: u32) -> Result<Rc<DropOdds>, Exceeded> {
        let place @ (index, level) = self.group.at(named, level);
        if let Some(odds) = self.kept.get(&place) {
            return Ok(Rc::clone(odds));
        }
        let (list, luck) = (&self.group.lists[index], self.circumstances.luck);
        let outcomes = combined(list, luck, |row| self.row(row, level))?;
        let inner = |inner| Some(self.kept.get(&self.group.at(inner, level))?.nothing);
        let nothing = self.expectation.of(place, &inner, &mut NoItem(&mut self.budget))?.min(1.0);
        let odds = Rc::new(DropOdds { nothing, outcomes, overall: None });
        if self.is_rolled[named] {
            self.kept_outcomes += odds.outcomes.len();
            if self.kept_outcomes > MAX_KEPT_OUTCOMES {
                return Err(Exceeded::Memory);
            }
            self.kept.insert(place, Rc::clone(&odds));
        }
        Ok(odds)
    }

    /// What a row gives when it drops.
    fn row(&mut self, row: &Row, level: u32) -> Result<Vec<ItemOdds>, Exceeded> {
        let count = Counted::of(row.count, self.group);
        self.budget.pay(1 + count.rows(), 10)?;
        match row.gives {
            Gives::Nothing => Ok(Vec::new()),
            Gives::Item(variant) => Ok(vec![ItemOdds::given(variant, count)]),
            Gives::List(inner) => {
                let odds = self.list(inner, level)?;
                let steps =
                    count.rows() as u64 + u64::from((count.max() - count.min() + 1).ilog2());
                self.budget.pay(odds.outcomes.len(), OUTCOME_WORK + 30 * steps)?;
                Ok(odds.outcomes.iter().map(|item| item.repeated(count)).collect())
            }
            Gives::Distinct(inner) => {
                let (inner, _) = self.group.at(inner, level);
                let picks = picks(&self.group.lists[inner].weighted, self.circumstances.luck);
                let rates: Vec<f64> = picks.iter().map(|&(_, rate)| rate).collect();
                self.budget.pay(picks.len(), OUTCOME_WORK)?;
                let chances = Rc::clone(match self.included.entry((inner, row.count)) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        new.insert(race::inclusion(&rates, count, &mut self.budget)?.into())
                    }
                });
                let (takes_all, mut items) = (count.min() as usize >= picks.len(), Vec::new());
                for ((row, _), &chance) in picks.into_iter().zip(&*chances) {
                    let chance = if takes_all { 1.0 } else { chance };
                    items.extend(
                        self.row(row, level)?
                            .into_iter()
                            .map(|item| item.thinned(chance, takes_all)),
                    );
                }
                Ok(items)
            }
        }
    }
}

/// The odds of a list that remembers nothing, in the order of their variants. `gives` says what a row
/// gives when it drops.
fn combined(
    list: &List,
    luck: i32,
    mut gives: impl FnMut(&Row) -> Result<Vec<ItemOdds>, Exceeded>,
) -> Result<Vec<ItemOdds>, Exceeded> {
    let picks = picks(&list.weighted, luck);
    // With how many of the weighted rows are certain to give each.
    let mut picked = BTreeMap::<usize, (ItemOdds, usize)>::new();
    for &(row, chance) in &picks {
        for item in gives(row)? {
            let none = ItemOdds { variant: item.variant, ..ItemOdds::default() };
            let (sum, certain) = picked.entry(item.variant).or_insert((none, 0));
            (*sum, *certain) =
                (sum.or(item.thinned(chance, false)), *certain + usize::from(item.is_certain));
        }
    }
    let certain =
        |(variant, (item, rows))| (variant, ItemOdds { is_certain: rows == picks.len(), ..item });
    let mut whole: BTreeMap<usize, ItemOdds> = picked.into_iter().map(certain).collect();
    for row in &list.own {
        let (hit, miss) = hit_and_miss(row, luck);
        for item in gives(row)?.into_iter().map(|item| item.thinned(hit, miss == 0.0)) {
            whole.entry(item.variant).and_modify(|sum| *sum = sum.and(item)).or_insert(item);
        }
    }
    Ok(whole.into_values().filter(|item| item.max > 0).map(ItemOdds::settled).collect())
}

/// The list's own rows that roll a table, by the first list that has that table's name.
fn rolled_tables(scene: &Scene<'_>) -> BTreeMap<usize, Sources> {
    let (mut firsts, mut tables) = (HashMap::new(), BTreeMap::<_, Sources>::new());
    for row in scene.top_rows() {
        let Some(table) = scene.rows[row].row.table() else { continue };
        let first = *firsts.entry(&scene.group.lists[table].name).or_insert(table);
        tables.entry(first).or_default().push((row, ItemOdds::given(first, Counted::Range(1, 1))));
    }
    tables
}

/// The chance that no row gives an item.
struct NoItem<'m>(&'m mut Budget);

impl Algebra for NoItem<'_> {
    type Value = f64;

    fn nothing(&self, chance: f64) -> f64 {
        chance
    }

    fn counts(&self, _: usize) -> bool {
        true
    }

    fn item(&mut self, _: usize, count: Counted<'_>) -> Result<f64, Exceeded> {
        Ok(count.none())
    }

    fn product(&mut self, a: &f64, b: &f64) -> Result<f64, Exceeded> {
        self.0.pay(1, 4)?;
        Ok(possible_product(*a, *b))
    }

    fn add(&mut self, sum: &mut f64, value: &f64, chance: f64) -> Result<(), Exceeded> {
        *sum += possible_product(*value, chance);
        Ok(())
    }

    fn spend(&mut self, count: usize, each: u64) -> Result<(), Exceeded> {
        self.0.pay(count, each)
    }
}

/// What can happen never underflows to 0.
fn possible_product(a: f64, b: f64) -> f64 {
    if a == 0.0 || b == 0.0 { 0.0 } else { (a * b).max(1e-300) }
}
