//! A weight that says how often each site is given.

use super::roller::Weight;
use crate::base::budget::{Budget, Exceeded};

#[derive(Clone)]
pub(crate) struct Visits {
    pub chance: f64,
    /// In order of site: how often it is given on each path, times that path's chance.
    pub sites: Vec<(usize, f64)>,
}

impl Visits {
    pub fn of(site: usize) -> Result<Option<Self>, Exceeded> {
        Ok(Some(Self { chance: 1.0, sites: vec![(site, 1.0)] }))
    }
}

impl Weight for Visits {
    fn zero() -> Self {
        Self::chance(0.0)
    }

    fn chance(chance: f64) -> Self {
        Self { chance, sites: Vec::new() }
    }

    fn add_product(&mut self, a: &Self, b: &Self, budget: &mut Budget) -> Result<(), Exceeded> {
        self.chance += a.chance * b.chance;
        for (ours, theirs) in [(a, b), (b, a)] {
            budget.pay(ours.sites.len(), 30)?;
            for &(site, visits) in &ours.sites {
                match self.sites.binary_search_by_key(&site, |&(site, _)| site) {
                    Ok(index) => self.sites[index].1 += visits * theirs.chance,
                    Err(index) => {
                        budget.pay(self.sites.len() - index, 1)?;
                        self.sites.insert(index, (site, visits * theirs.chance));
                    }
                }
            }
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        16 + size_of_val(&self.sites[..])
    }
}
