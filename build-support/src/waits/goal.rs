//! How many attempts must reach the last gate.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::law::{Law, Thinned};
use super::least::least;
use super::real::{Real, Wide};
use super::tally::Tallies;
use crate::base::budget::{Budget, Exceeded, admit};
use crate::dice::table::DiceTable;
use crate::kinds::drops::{DropGroup, Gives};
use crate::odds::count::Counted;
use crate::odds::expectation::{Algebra, Expectation};

/// Past this many things, the signed sum's coefficients would overflow.
const MAX_THINGS: usize = 900;

/// A law, and the most attempts that it can take.
pub(super) type Bounded = (Law, Option<u64>);

fn bound(count: u64, least: u64) -> Option<u64> {
    (least > 0).then(|| count.div_ceil(least))
}

/// For totals that add up to `count`.
pub(super) fn of_roll(
    table: &DiceTable,
    count: u64,
    budget: &mut Budget,
) -> Result<Bounded, Exceeded> {
    let things = HashMap::from([(0, 0)]);
    let mut tallies = Tallies::new(&things, &[count], budget)?;
    let once = tallies.item(0, Counted::Dice(table))?;
    let (useful, needed) = tallies.passage(&once)?;
    Ok((Law::One(Thinned { useful, needed }), bound(count, table.min().unsigned_abs().into())))
}

/// A list, of which some outcomes are wanted.
pub(super) struct Source<'g> {
    group: &'g DropGroup,
    luck: i32,
    /// Those that a roll can reach. It is of the last.
    lists: BTreeSet<usize>,
    rows: usize,
    expectation: Expectation<'g>,
}

impl<'g> Source<'g> {
    pub fn new(group: &'g DropGroup, index: usize, luck: i32) -> Self {
        let lists = group
            .reach(index, &crate::kinds::drops::Circumstances { luck, ..Default::default() })
            .lists;
        let rows = lists.iter().map(|&index| group.lists[index].rows().count()).sum();
        Self { group, luck, lists, rows, expectation: Expectation::new(group, luck) }
    }

    /// For `count` of these variants together.
    pub fn any(
        &mut self,
        variants: &[usize],
        count: u64,
        budget: &mut Budget,
    ) -> Result<Bounded, Exceeded> {
        let things = variants.iter().map(|&variant| (variant, 0)).collect();
        let wait = self.first_of(&self.givers(&things), &things, &[count], budget)?;
        Ok((Law::One(wait), bound(count, self.least(&|item| things.contains_key(&item), budget)?)))
    }

    /// For so many of each variant.
    pub fn each(
        &mut self,
        wanted: &[(usize, u64)],
        budget: &mut Budget,
    ) -> Result<Bounded, Exceeded> {
        if let [(variant, count)] = *wanted {
            return self.any(&[variant], count, budget);
        }
        if wanted.len() > MAX_THINGS {
            return Err(Exceeded::Work);
        }
        let things =
            wanted.iter().enumerate().map(|(thing, &(variant, _))| (variant, thing)).collect();
        let (givers, classes) = (self.givers(&things), self.classes(wanted, &things));
        let choices = classes
            .iter()
            .fold(1_u64, |choices, class| choices.saturating_mul(class.len() as u64 + 1));
        admit::<[Wide; 8]>(choices)?;
        // Each will be read some hundreds of times.
        budget.pay(choices as usize, 5000)?;
        let mut waits = Vec::new();
        for mut choice in 1..choices {
            let (mut counts, mut times) = (vec![0; wanted.len()], Wide::from(-1.0));
            for class in &classes {
                let chosen = (choice % (class.len() as u64 + 1)) as usize;
                choice /= class.len() as u64 + 1;
                for (taken, &thing) in class[..chosen].iter().enumerate() {
                    counts[thing] = wanted[thing].1;
                    times = times * Wide::from(taken as f64 - class.len() as f64)
                        / Wide::from(taken as f64 + 1.0);
                }
            }
            waits.push((times, self.first_of(&givers, &things, &counts, budget)?));
        }
        let mut longest = Some(0);
        for &(variant, count) in classes.iter().map(|class| &wanted[class[0]]) {
            let bound = bound(count, self.least(&|item| item == variant, budget)?);
            longest = longest.zip(bound).map(|(longest, bound)| bound.max(longest));
        }
        Ok((Law::All(waits), longest))
    }

    fn least(
        &self,
        is_wanted: &dyn Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Result<u64, Exceeded> {
        budget.pay(self.rows, 200)?;
        Ok(least(self.group, &self.lists, self.luck, is_wanted))
    }

    /// The wait until any thing has reached its count. One whose count is 0 is left out.
    fn first_of<R: Real>(
        &mut self,
        givers: &[usize],
        things: &HashMap<usize, usize>,
        counts: &[u64],
        budget: &mut Budget,
    ) -> Result<Thinned<R>, Exceeded> {
        let mut tallies = Tallies::new(things, counts, budget)?;
        let (mut solved, mut held) = (BTreeMap::new(), 0);
        for &index in givers {
            let tally = self.expectation.of(index, &|inner| solved.get(&inner), &mut tallies)?;
            held += tally.size();
            admit::<R>(held)?;
            solved.insert(index, tally);
        }
        let (_, once) = solved.last_key_value().expect("the list gives something wanted");
        let (useful, needed) = tallies.passage(once)?;
        Ok(Thinned { useful, needed })
    }

    /// The lists that can give something wanted, in order.
    fn givers(&self, things: &HashMap<usize, usize>) -> Vec<usize> {
        let mut givers = Vec::new();
        for &index in &self.lists {
            let gives = self.group.lists[index].rows().any(|row| match row.gives {
                Gives::Nothing => false,
                Gives::Item(item) => things.contains_key(&item),
                Gives::List(inner) | Gives::Distinct(inner) => givers.binary_search(&inner).is_ok(),
            });
            givers.extend(gives.then_some(index));
        }
        givers
    }

    /// The things, in classes of those that are interchangeable: wanted alike, and in like rows of the same lists.
    fn classes(&self, wanted: &[(usize, u64)], things: &HashMap<usize, usize>) -> Vec<Vec<usize>> {
        let mut mentions = vec![Vec::new(); wanted.len()];
        for &index in &self.lists {
            for row in self.group.lists[index].rows() {
                if let Some(&thing) =
                    if let Gives::Item(item) = row.gives { things.get(&item) } else { None }
                {
                    mentions[thing].push((
                        index,
                        row.exact.is_some(),
                        row.chance.to_bits(),
                        row.count,
                        row.is_lucky,
                    ));
                }
            }
        }
        let mut classes = BTreeMap::<_, Vec<usize>>::new();
        for (thing, mentions) in mentions.into_iter().enumerate() {
            classes.entry((wanted[thing].1, mentions)).or_default().push(thing);
        }
        classes.into_values().collect()
    }
}
