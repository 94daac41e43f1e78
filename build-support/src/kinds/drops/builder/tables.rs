//! Puts the tables that rows roll into the array: loot, a list at one level, and the flat copies that
//! `distinct` and `no_repeats` pick from.

use super::{Bands, Builder, rows};
use crate::base::budget::Budget;
use crate::base::limits::{ALL_ROWS, MAX_ROWS, past_the_limit};
use crate::diagnostic::{Fault, Faults, quoted};
use crate::kinds::drops::bands::{WrittenList, at_levels};
use crate::kinds::drops::list::{Form, Gives, LevelBand, LevelFrom, MAX_DISTINCT, Row};
use crate::kinds::drops::pool::Purpose;
use crate::kinds::drops::rule::Rule;
use crate::kinds::drops::written::{Source, WrittenRow};

/// Looking at one row or one band of a pool, in units of work.
const LOOK_WORK: u64 = 100;

/// A table in the array.
pub(super) struct Placed {
    index: usize,
    /// For a flat copy, the levels at which it cannot be made, and why. It has no rows there, and
    /// only a row that would use it there is refused.
    gaps: Vec<(u32, u32, Fault)>,
}

impl Placed {
    pub fn whole(index: usize) -> Self {
        Self { index, gaps: Vec::new() }
    }
}

impl Builder<'_> {
    /// What each row gives.
    pub(super) fn all_gives(
        &mut self,
        list: &WrittenList,
        budget: &mut Budget,
    ) -> Result<Vec<Gives>, Faults> {
        let (mut all, mut faults) = (vec![None; list.rows.len()], Faults::default());
        for is_weighted in [false, true] {
            for (row, gives) in
                list.rows.iter().zip(&mut all).filter(|(row, _)| row.is_weighted() == is_weighted)
            {
                *gives = self.gives(row, budget).map_err(|more| faults.append(more)).ok();
            }
        }
        all.into_iter().collect::<Option<_>>().ok_or(faults)
    }

    fn gives(&mut self, row: &WrittenRow, budget: &mut Budget) -> Result<Gives, Faults> {
        let key = match (row.source, Purpose::of(row)) {
            (None, _) => return Ok(Gives::Nothing),
            (Some(Source::Outcome(variant)), _) => return Ok(Gives::Item(variant)),
            // A loot table is already flat.
            (Some(loot @ Source::Loot(_)), Purpose::Distinct) => (loot, Purpose::Roll),
            (Some(table), purpose) => (table, purpose),
        };
        if !self.placed.contains_key(&key) {
            self.placed.insert(key, None);
            let placed = self.place(key, row.offset, budget)?;
            self.placed.insert(key, Some(placed));
        }
        let Placed { index, gaps } = self.placed[&key].as_ref().ok_or_else(Faults::default)?;
        let (first, last) = row.fixed_level.map_or(row.span(), |level| (level, level));
        if let Some((low, high, fault)) =
            gaps.get(gaps.partition_point(|gap| gap.1 < first)).filter(|gap| gap.0 <= last)
        {
            let is_everywhere = (*low, *high) == (0, u32::MAX);
            let (first, last) =
                if is_everywhere { (*low, *high) } else { (first.max(*low), last.min(*high)) };
            return Err(at_levels(first, last, fault.clone()).at(row.offset));
        }
        let index = *index;
        if row.is_distinct {
            self.check_picks(row, index, budget).map_err(|fault| fault.at(row.offset))?;
        }
        let index = row.fixed_level.map_or(index, |level| self.at_level(index, level));
        Ok(if row.is_distinct { Gives::Distinct(index) } else { Gives::List(index) })
    }

    /// `offset` is that of the first row to need it.
    fn place(
        &mut self,
        (source, purpose): (Source, Purpose),
        offset: usize,
        budget: &mut Budget,
    ) -> Result<Placed, Faults> {
        match source {
            Source::Loot(index) => {
                let (table, name) = (&self.tables.loot[index], &self.tables.loot_names[index]);
                let mut rows = rows::of_loot(table.as_ref().ok_or_else(Faults::default)?);
                self.mark(&mut rows, name, purpose)?;
                Ok(Placed::whole(self.push(self.list(name, Vec::new(), rows, Form::Weights))))
            }
            Source::List(index) if purpose != Purpose::Roll => {
                self.flat_copy(index, purpose, offset, budget)
            }
            // A list that is not solved by now has a fault.
            _ => Err(Faults::default()),
        }
    }

    fn flat_copy(
        &mut self,
        index: usize,
        purpose: Purpose,
        offset: usize,
        budget: &mut Budget,
    ) -> Result<Placed, Faults> {
        let solved =
            self.placed.get(&(Source::List(index), Purpose::Roll)).and_then(Option::as_ref);
        let (list, solved) =
            self.tables.lists[index].as_ref().zip(solved).ok_or_else(Faults::default)?;
        let is_by_level = self.group.lists[solved.index].is_by_level;
        let firsts = if is_by_level { self.pools.firsts(list) } else { [0].into() };
        let lasts = firsts.iter().skip(1).map(|next| next - 1).chain([u32::MAX]);
        let (mut bands, mut gaps, mut size) = (Bands::default(), Vec::new(), 0);
        for (&first, last) in firsts.iter().zip(lasts) {
            let looks = if is_by_level { 1 + list.band_at(first).rows.len() as u64 } else { 0 };
            budget.spend(LOOK_WORK * looks).map_err(|refusal| refusal.of_table().at(offset))?;
            let rows = self.pools.of(list, first, purpose, budget).and_then(|pool| {
                let rows = pool
                    .map(|pool| rows::of_outcomes(&pool.table, |variant| pool.traits[&variant]));
                let mut rows = rows.unwrap_or_default();
                self.mark(&mut rows, &list.name, purpose).map(|()| rows)
            });
            let rows = rows.or_else(|faults| {
                gaps.push((
                    first,
                    last,
                    faults.into_iter().next().ok_or_else(Faults::default)?.value,
                ));
                Ok::<_, Faults>(Vec::new())
            })?;
            size += rows.len();
            if size > MAX_ROWS {
                return Err(past_the_limit(ALL_ROWS).at(offset));
            }
            self.push_band(
                &mut bands,
                last,
                self.list(&list.name, Vec::new(), rows, Form::Weights),
            );
        }
        let index = self.join(&list.name, is_by_level.then_some(LevelFrom::Caller), bands.bands);
        Ok(Placed { index, gaps })
    }

    /// For `no_repeats`, gives each row of the table `name` the counter that says that it was had.
    fn mark(&mut self, rows: &mut [Row], name: &str, purpose: Purpose) -> Result<(), Faults> {
        for row in rows.iter_mut().filter(|_| purpose == Purpose::NoRepeats) {
            let Gives::Item(variant) = row.gives else { continue };
            let outcome = &self.group.outcomes.variants[variant].name;
            if row.count.ends(&self.group.counts).0 == 0 {
                let problem =
                    format!("can give 0 of {}, and would then count it as had", quoted(outcome));
                return Err(purpose.refuse(&problem, "give that row a count of 1 or more"));
            }
            let once = Some(self.rules.counter(&format!("{name}/{outcome}"), &mut self.group));
            row.rule = Some(self.rules.index(Rule { once, ..Rule::default() }, &mut self.group));
        }
        Ok(())
    }

    /// The list that stands for the one at `index`, at that level.
    fn at_level(&mut self, index: usize, level: u32) -> usize {
        self.fixed.get(&(index, level)).copied().unwrap_or_else(|| {
            let name = format!("{}[{level}]", self.group.lists[index].name);
            let bands = vec![LevelBand { last: u32::MAX, list: index }];
            let fixed = self.join(&name, Some(LevelFrom::Fixed(level)), bands);
            self.fixed.insert((index, level), fixed);
            fixed
        })
    }

    /// A `distinct` row must have enough outcomes at one level at least. At others it stops short.
    fn check_picks(
        &self,
        row: &WrittenRow,
        table: usize,
        budget: &mut Budget,
    ) -> Result<(), Fault> {
        let (lists, whole) = (&self.group.lists, [LevelBand { last: u32::MAX, list: table }]);
        let bands = match &lists[table].form {
            Form::Bands(_, bands) => &bands[..],
            _ => &whole,
        };
        let refuse = |picks: u32, outcomes: usize, problem: String| {
            let help = format!(
                "write `count = {}`, or remove `distinct`",
                outcomes.min(MAX_DISTINCT as usize)
            );
            Fault::new(format!("this row can pick {picks} distinct outcomes, {problem}"), help)
        };
        let (mut has_enough, mut shortfall) = (false, (0, 0));
        for (first, last, count) in row.runs(&row.counts) {
            let (low, high) = row.fixed_level.map_or((first, last), |level| (level, level));
            let [from, to] =
                [low, high].map(|level| bands.partition_point(|band| band.last < level));
            budget.spend((to - from) as u64).map_err(|refusal| refusal.of_table())?;
            let outcomes = bands[from..=to].iter().map(|band| lists[band.list].weighted.len());
            let (picks, outcomes) = (count.ends(&self.group.counts).1, outcomes.max().unwrap_or(0));
            if picks > MAX_DISTINCT {
                let fault = refuse(picks, outcomes, format!("past the limit of {MAX_DISTINCT}"));
                return Err(if row.counts.len() > 1 {
                    at_levels(first, last, fault)
                } else {
                    fault
                });
            }
            has_enough |= picks as usize <= outcomes;
            shortfall = shortfall.max((outcomes, picks));
        }
        let (outcomes, picks) = shortfall;
        let levels = if bands.len() > 1 && row.fixed_level.is_none() {
            " at any of this row's levels"
        } else {
            ""
        };
        let problem = format!("but its table has only {outcomes} with a chance{levels}");
        if has_enough { Ok(()) } else { Err(refuse(picks, outcomes, problem)) }
    }
}
