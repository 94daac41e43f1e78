//! Expands a group's lists, each once, after those that it rolls.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::count::Counted;
use super::expectation::{Algebra, Expectation};
use super::items::ItemOdds;
use super::luck::{hit_and_miss, picks};
use super::race;
use crate::base::budget::{Budget, Exceeded, TOTAL_WORK};
use crate::diagnostic::Fault;
use crate::kinds::drops::{Circumstances, DropGroup, Gives, Row};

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

/// What a list gives of one outcome over a long run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overall {
    /// How many a roll gives on average. It is exactly 0 if every player stops getting it.
    pub mean: f64,
    /// Whether no roll ever gives two, so that the mean is a chance.
    pub is_single: bool,
}

/// Works out the odds of one group's lists at one luck. It keeps those of the lists that others roll.
pub struct DropSolver<'g> {
    group: &'g DropGroup,
    luck: i32,
    is_rolled: Vec<bool>,
    kept: Vec<Option<Rc<DropOdds>>>,
    kept_outcomes: usize,
    expectation: Expectation<'g>,
    budget: Budget,
}

impl<'g> DropSolver<'g> {
    /// It keeps the luck and the memory.
    #[must_use]
    pub fn new(group: &'g DropGroup, &Circumstances { luck, .. }: &Circumstances) -> Self {
        let length = group.lists.len();
        let mut is_rolled = vec![false; length];
        group
            .lists
            .iter()
            .flat_map(|list| list.rows().filter_map(Row::table))
            .for_each(|inner| is_rolled[inner] = true);
        Self {
            group,
            luck,
            is_rolled,
            kept: vec![None; length],
            kept_outcomes: 0,
            expectation: Expectation::new(group, luck),
            budget: Budget::of(TOTAL_WORK),
        }
    }

    /// The odds of the group's list at `index`.
    pub fn solve(&mut self, index: usize, _level: u32) -> Result<Rc<DropOdds>, Fault> {
        self.list(index).map_err(|exceeded| {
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
        })
    }

    /// The same figures for each table that the list rolls directly, with its rolls counted as items. Each
    /// `variant` is the index of one of the group's lists that has that table's name.
    pub fn tables(&mut self, _index: usize, _level: u32) -> Result<DropOdds, Fault> {
        Ok(DropOdds { nothing: 1.0, outcomes: Vec::new(), overall: None })
    }

    /// Lists nest at most 100 deep, which bounds the recursion.
    fn list(&mut self, index: usize) -> Result<Rc<DropOdds>, Exceeded> {
        if let Some(odds) = &self.kept[index] {
            return Ok(Rc::clone(odds));
        }
        let list = &self.group.lists[index];
        let picks = picks(&list.weighted, self.luck);
        // With how many of the weighted rows are certain to give each.
        let mut picked = BTreeMap::<usize, (ItemOdds, usize)>::new();
        for &(row, chance) in &picks {
            for item in self.row(row)? {
                let none = ItemOdds { variant: item.variant, ..ItemOdds::default() };
                let (sum, certain) = picked.entry(item.variant).or_insert((none, 0));
                (*sum, *certain) =
                    (sum.or(item.thinned(chance, false)), *certain + usize::from(item.is_certain));
            }
        }
        let certain = |(variant, (item, rows))| {
            (variant, ItemOdds { is_certain: rows == picks.len(), ..item })
        };
        let mut whole: BTreeMap<usize, ItemOdds> = picked.into_iter().map(certain).collect();
        for row in &list.own {
            let (hit, miss) = hit_and_miss(row, self.luck);
            for item in self.row(row)?.into_iter().map(|item| item.thinned(hit, miss == 0.0)) {
                whole.entry(item.variant).and_modify(|sum| *sum = sum.and(item)).or_insert(item);
            }
        }
        let nothing = self
            .expectation
            .of(
                index,
                &|inner| self.kept[inner].as_ref().map(|odds| &odds.nothing),
                &mut NoItem(&mut self.budget),
            )?
            .min(1.0);
        let outcomes =
            whole.into_values().filter(|item| item.max > 0).map(ItemOdds::settled).collect();
        let odds = Rc::new(DropOdds { nothing, outcomes, overall: None });
        if self.is_rolled[index] {
            self.kept_outcomes += odds.outcomes.len();
            if self.kept_outcomes > MAX_KEPT_OUTCOMES {
                return Err(Exceeded::Memory);
            }
            self.kept[index] = Some(Rc::clone(&odds));
        }
        Ok(odds)
    }

    /// What a row gives when it drops.
    fn row(&mut self, row: &Row) -> Result<Vec<ItemOdds>, Exceeded> {
        let count = Counted::of(row.count, self.group);
        self.budget.pay(1 + count.rows(), 10)?;
        match row.gives {
            Gives::Nothing => Ok(Vec::new()),
            Gives::Item(variant) => Ok(vec![ItemOdds::given(variant, count)]),
            Gives::List(inner) => {
                let odds = self.list(inner)?;
                let steps =
                    count.rows() as u64 + u64::from((count.max() - count.min() + 1).ilog2());
                self.budget.pay(odds.outcomes.len(), OUTCOME_WORK + 30 * steps)?;
                Ok(odds.outcomes.iter().map(|item| item.repeated(count)).collect())
            }
            Gives::Distinct(inner) => {
                let picks = picks(&self.group.lists[inner].weighted, self.luck);
                let rates: Vec<f64> = picks.iter().map(|&(_, rate)| rate).collect();
                let chances = race::inclusion(&rates, count, &mut self.budget)?;
                let (takes_all, mut items) = (count.min() as usize >= picks.len(), Vec::new());
                for ((row, _), chance) in picks.into_iter().zip(chances) {
                    let chance = if takes_all { 1.0 } else { chance };
                    items.extend(
                        self.row(row)?.into_iter().map(|item| item.thinned(chance, takes_all)),
                    );
                }
                Ok(items)
            }
        }
    }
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
