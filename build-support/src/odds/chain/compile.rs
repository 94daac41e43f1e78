//! From the rows that bear on a question to a program.

use std::collections::BTreeMap;

use super::bearing::Bearing;
use super::classes::{Aim, Classes};
use super::program::{
    Cells, Choice, HELD, Id, Node, Odds, Program, SKIP, Stock, TAKEN, Take, Threshold,
};
use super::scene::{PlacedRow, Scene};
use crate::base::budget::{Budget, Exceeded};
use crate::kinds::drops::{Gives, Move};
use crate::odds::count::Counted;
use crate::odds::expectation::{Algebra, Expectation};
use crate::odds::luck::{hit_and_miss, scale};

/// Passing over a row, and making the nodes of one that bears, in units of work.
const LOOK_WORK: u64 = 20;
const ROW_WORK: u64 = 1500;

struct Compiler<'c, 'g> {
    scene: &'c Scene<'g>,
    aim: &'c Aim,
    bearing: Bearing,
    classes: Classes,
    program: Program,
    /// The node of each place so far.
    places: Vec<Id>,
    expectation: Expectation<'g>,
    budget: &'c mut Budget,
}

/// One roll of the scene's list.
pub(crate) fn compile(
    scene: &Scene<'_>,
    aim: &Aim,
    budget: &mut Budget,
) -> Result<Program, Exceeded> {
    if aim.needs.values().any(|&need| need > HELD) {
        return Err(Exceeded::Memory);
    }
    let is_needed = |index: &usize| matches!(scene.rows[*index].row.gives, Gives::Item(item) if aim.needs.contains_key(&item));
    let needed = (0..if aim.needs.is_empty() { 0 } else { scene.rows.len() }).filter(is_needed);
    let bearing = scene.bearing(needed.chain(aim.sites.keys().copied()), aim.level);
    budget.pay(scene.rows.len() + scene.places.len(), LOOK_WORK)?;
    budget.pay(4 + bearing.rows.iter().filter(|&&bears| bears).count(), ROW_WORK)?;

    let mut program = Program::new();
    let classes = Classes::new(scene, &bearing, aim, &mut program)?;
    program.level = aim.level.map(|counter| classes.counters[&counter].first);
    let expectation = Expectation::new(scene.group, scene.circumstances.luck);
    let mut compiler =
        Compiler { scene, aim, bearing, classes, program, places: Vec::new(), expectation, budget };
    for index in 0..scene.places.len() {
        compiler.program.root =
            if compiler.bearing.places[index] { compiler.place(index)? } else { SKIP };
        compiler.places.push(compiler.program.root);
    }
    Ok(compiler.program)
}

impl Compiler<'_, '_> {
    fn place(&mut self, index: usize) -> Result<Id, Exceeded> {
        let place = &self.scene.places[index];
        if let Some((level, bands)) = &place.bands {
            let bands = bands.iter().map(|&(first, band)| (first, self.places[band])).collect();
            return Ok(self.program.add(Node::ByLevel(self.classes.counters[level].first, bands)));
        }
        let mut parts = Vec::new();
        for row in place.own.clone() {
            if self.bearing.rows[row] && self.peers(row) > 0 {
                parts.push(self.own(row)?);
            }
        }
        parts.push(if place.has_curves { self.curves(index)? } else { self.share(index)? });
        Ok(self.program.all(parts))
    }

    /// The class of the row's item, if the row bears, and whether it stands for the class.
    fn class(&self, row: usize) -> Option<(Cells, bool)> {
        let Gives::Item(item) = self.scene.rows[row].row.gives else { return None };
        self.classes.things.get(&item).copied().filter(|_| self.bearing.rows[row])
    }

    /// How many rows it stands for, which is 0 if another stands for it.
    fn peers(&self, row: usize) -> usize {
        self.class(row).map_or(1, |(class, stands)| if stands { class.length } else { 0 })
    }

    fn scale(&self, row: usize) -> u32 {
        scale(self.scene.rows[row].row, self.scene.circumstances.luck)
    }

    fn own(&mut self, index: usize) -> Result<Id, Exceeded> {
        let PlacedRow { row, rule, .. } = self.scene.rows[index];
        let attempt = if let Some((curve, misses)) = rule.curve {
            let (slot, then) = (self.classes.counters[&misses].first, self.given(index)?);
            self.program.attempt(
                &self.scene.group.curves[curve].curve,
                slot,
                self.scale(index),
                then,
            )
        } else {
            let (hit, miss) = hit_and_miss(row, self.scene.circumstances.luck);
            if let Some(take) = self.take(index).filter(|take| take.class.length > 1) {
                let site = self.site(index);
                let thens = (0..=take.class.length as u32)
                    .map(|hits| self.program.repeated(site, hits, hits))
                    .collect();
                return Ok(self.program.add(Node::Each(take, [hit, miss].map(Odds::new), thens)));
            }
            let then = self.given(index)?;
            self.program.pick([(then, hit), (SKIP, miss)])
        };
        Ok(self.program.unless(self.stock(index), attempt, SKIP))
    }

    fn choice<T>(&mut self, row: usize, odds: T) -> Result<Choice<T>, Exceeded> {
        let then = if self.bearing.rows[row] { self.given(row)? } else { SKIP };
        Ok(Choice { odds, rows: self.peers(row), stock: self.stock(row), then })
    }

    fn curves(&mut self, place: usize) -> Result<Id, Exceeded> {
        let mut pick = self.scene.places[place].weighted.clone();
        let is_rest = |&row: &usize| self.scene.rows[row].rule.is_rest;
        let rest = pick.clone().find(is_rest).filter(|&rest| self.bearing.rows[rest]);
        if rest.is_none() {
            pick.end = pick.clone().rfind(|&row| self.bearing.rows[row]).map_or(0, |last| last + 1);
        }
        let mut choices = Vec::new();
        for index in pick.filter(|row| !is_rest(row)).collect::<Vec<_>>() {
            let PlacedRow { row, rule, .. } = self.scene.rows[index];
            let odds = rule.curve.map_or(Threshold::Fixed(row.threshold), |(curve, misses)| {
                let slot = self.classes.counters[&misses].first;
                self.program.threshold(&self.scene.group.curves[curve].curve, slot, 100)
            });
            choices.push(self.choice(index, odds)?);
        }
        let rest = rest.map(|rest| self.choice(rest, ())).transpose()?;
        Ok(if choices.is_empty() && rest.is_none() {
            SKIP
        } else {
            self.program.add(Node::Curves(choices, rest))
        })
    }

    fn share(&mut self, place: usize) -> Result<Id, Exceeded> {
        let (mut lasting, mut choices, mut rest) = (Vec::new(), Vec::new(), None);
        for row in self.scene.places[place].weighted.clone() {
            if self.peers(row) == 0 {
                continue;
            }
            let (chance, scale) = (self.classes.chance(self.scene, row), self.scale(row));
            let choice = self.choice(row, (Odds::new(chance), scale))?;
            let is_rest = self.scene.rows[row].rule.is_rest;
            if is_rest || !choice.stock.is_empty() {
                rest = rest.or(is_rest.then_some(choices.len()));
                choices.push(choice);
            } else {
                lasting.push((choice.then, chance * f64::from(scale) * choice.rows as f64));
            }
        }
        if choices.iter().all(|choice| choice.stock.is_empty()) {
            let weight = |&(chance, scale): &(Odds, u32)| chance.get() * f64::from(scale);
            lasting.extend(choices.iter().map(|rest| (rest.then, weight(&rest.odds))));
            return Ok(self.program.pick(lasting));
        }
        let weight = Odds::new(lasting.iter().map(|&(_, weight)| weight).sum());
        let then = self.program.pick(lasting);
        choices.push(Choice { odds: (weight, 1), rows: 1, stock: Stock::new(), then });
        Ok(self.program.add(Node::Share(choices, rest)))
    }

    /// What spends the row, as far as that bears.
    fn stock(&self, index: usize) -> Stock {
        let rule = self.scene.rows[index].rule;
        let once = rule.once.and_then(|once| self.classes.counters.get(&once));
        let left = self.left(index).filter(|left| left.is_empty() || !rule.refills);
        once.map(|&once| vec![once]).into_iter().chain(left).collect()
    }

    /// The marks of what can drop from a `no_repeats` row's table, if they bear or there are none.
    fn left(&self, index: usize) -> Option<Vec<Cells>> {
        let PlacedRow { rule, inner, .. } = self.scene.rows[index];
        let rows = self.scene.places[inner.filter(|_| rule.no_repeats)?].weighted.clone();
        let marks = rows
            .filter(|&row| self.scale(row) > 0)
            .filter_map(|row| self.scene.rows[row].rule.once);
        let mut marks: Vec<_> =
            marks.map(|mark| self.classes.counters.get(&mark).copied()).collect::<Option<_>>()?;
        marks.sort_unstable();
        marks.dedup();
        Some(marks)
    }

    fn clear(&mut self, mut cells: Vec<Cells>) -> Id {
        cells.sort_unstable();
        cells.dedup();
        if cells.is_empty() { SKIP } else { self.program.add(Node::Clear(cells)) }
    }

    fn reset(&mut self, counters: impl Iterator<Item = usize>) -> Id {
        self.clear(
            counters.filter_map(|counter| self.classes.counters.get(&counter).copied()).collect(),
        )
    }

    fn site(&mut self, row: usize) -> Id {
        let site =
            self.aim.sites.get(&row).map(|&site| if self.aim.is_long_run { row } else { site });
        site.map_or(SKIP, |site| self.program.add(Node::Give(site)))
    }

    fn take(&self, index: usize) -> Option<Take> {
        let (PlacedRow { row, rule, .. }, (class, _)) =
            (&self.scene.rows[index], self.class(index)?);
        let Gives::Item(item) = row.gives else { return None };
        let (need, count) = (
            self.aim.needs.get(&item).copied().unwrap_or(0),
            Counted::of(row.count, self.scene.group),
        );
        let short = count.each().take_while(|&(count, _)| count < need);
        let gains =
            short.chain([(need, count.at_least(need.into()))]).filter(|&(_, chance)| chance > 0.0);
        Some(Take {
            class: rule.once.map_or(class, |mark| self.classes.counters[&mark]),
            need,
            gains: gains.map(|(gain, chance)| (gain, Odds::new(chance))).collect(),
        })
    }

    /// What a row does once it has dropped, in the runtime's order.
    fn given(&mut self, index: usize) -> Result<Id, Exceeded> {
        let PlacedRow { row, rule, inner, .. } = self.scene.rows[index];
        let (count, site) = (Counted::of(row.count, self.scene.group), self.site(index));
        self.budget.pay(count.rows(), ROW_WORK)?;
        self.budget.pay(
            rule.resets.len() + inner.map_or(0, |inner| self.scene.places[inner].weighted.len()),
            LOOK_WORK,
        )?;
        let resets = self.reset(rule.resets.iter().copied());
        let moved =
            |(counter, by)| Some(Node::Move(self.classes.counters.get(&counter)?.first, by));
        let mark = self.take(index).map(Node::Take).or_else(|| moved((rule.once?, Move::To(1))));
        let [mark, moves] = [mark, rule.moves.and_then(moved)]
            .map(|node| node.map_or(SKIP, |node| self.program.add(node)));
        let gives = match (row.gives, inner) {
            (Gives::Distinct(_), Some(pool)) if self.bearing.places[pool] => {
                self.distinct(index, pool, count)?
            }
            (_, None) if !self.aim.counts_rolls => site,
            _ => {
                let roll = self.program.all([site, inner.map_or(SKIP, |inner| self.places[inner])]);
                let roll = self.unrepeated(index, roll);
                self.program.counted(roll, count)
            }
        };
        Ok(self.program.all([resets, mark, moves, gives]))
    }

    /// One `roll` of the row's table, which stops or refills if it is `no_repeats` and none is left.
    fn unrepeated(&mut self, index: usize, roll: Id) -> Id {
        let (Some(left), PlacedRow { rule, inner: Some(table), .. }) =
            (self.left(index), &self.scene.rows[index])
        else {
            return roll;
        };
        let rows = &self.scene.rows[self.scene.places[*table].weighted.clone()];
        let refill = self.reset(rows.iter().filter_map(|placed| placed.rule.once));
        let otherwise = if rule.refills { self.program.all([refill, roll]) } else { SKIP };
        self.program.unless(vec![left], roll, otherwise)
    }

    /// The race gives the chance of each set of classes. Within a class, all sets of things are alike.
    fn distinct(&mut self, index: usize, pool: usize, count: Counted<'_>) -> Result<Id, Exceeded> {
        let (mut nodes, mut taken) = (BTreeMap::new(), Vec::new());
        for row in self.scene.places[pool].weighted.clone() {
            let Gives::Item(item) = self.scene.rows[row].row.gives else { continue };
            let take = self
                .take(row)
                .map(|take| Take { class: Cells { mask: TAKEN, ..take.class }, ..take });
            taken.extend(take.as_ref().map(|take| take.class));
            let parts =
                [take.map_or(SKIP, |take| self.program.add(Node::Take(take))), self.site(row)];
            nodes.extend(Some((item, self.program.all(parts))).filter(|&(_, node)| node != SKIP));
        }
        let PlacedRow { row, level, .. } = self.scene.rows[index];
        let (list, _) = self.scene.group.at(row.table().unwrap_or_default(), level);
        let sets =
            self.expectation.distinct(list, count, &mut Sets { nodes, budget: self.budget })?;
        let release = self.clear(taken);
        let each = sets.into_iter().flatten().map(|(set, chance)| (self.program.all(set), chance));
        let each: Vec<_> = each.collect();
        let picks = self.program.pick(each);
        Ok(self.program.all([picks, release]))
    }
}

/// The chance of each sorted set of nodes.
struct Sets<'b> {
    /// That of each outcome that bears.
    nodes: BTreeMap<usize, Id>,
    budget: &'b mut Budget,
}

impl Algebra for Sets<'_> {
    type Value = BTreeMap<Vec<Id>, f64>;

    fn nothing(&self, chance: f64) -> Self::Value {
        (chance > 0.0).then_some((Vec::new(), chance)).into_iter().collect()
    }

    fn counts(&self, item: usize) -> bool {
        self.nodes.contains_key(&item)
    }

    fn item(&mut self, item: usize, _: Counted<'_>) -> Result<Self::Value, Exceeded> {
        Ok([(vec![self.nodes[&item]], 1.0)].into())
    }

    fn product(&mut self, a: &Self::Value, b: &Self::Value) -> Result<Self::Value, Exceeded> {
        self.budget.pay(1 + a.len() * b.len(), 150)?;
        let mut product = Self::Value::new();
        for ((ours, a), (theirs, b)) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
            let mut both = [&ours[..], theirs].concat();
            both.sort_unstable();
            *product.entry(both).or_default() += a * b;
        }
        Ok(product)
    }

    fn add(
        &mut self,
        sum: &mut Self::Value,
        value: &Self::Value,
        chance: f64,
    ) -> Result<(), Exceeded> {
        self.budget.pay(value.len(), 100)?;
        for (set, part) in value.iter().filter(|_| chance > 0.0) {
            *sum.entry(set.clone()).or_default() += part * chance;
        }
        Ok(())
    }

    fn spend(&mut self, count: usize, each: u64) -> Result<(), Exceeded> {
        self.budget.pay(count, each)
    }
}
