//! Lays a state out, and lumps the things that are interchangeable.
//!
//! A thing is an outcome that is wanted, or that has a mark which bears on the question. Things in like
//! rows of the same lists make a class, whose numbers are kept sorted. So forty hats take 41 states.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::bearing::Bearing;
use super::program::{Cells, HELD, Program, TAKEN};
use super::scene::{PlacedRow, Scene};
use crate::base::budget::Exceeded;
use crate::kinds::drops::{Count, Gives, Move};

/// What a question needs the chain to follow.
#[derive(Default)]
pub(crate) struct Aim {
    /// How many are wanted of each variant that the state must count.
    pub needs: HashMap<usize, u32>,
    /// The rows that the weights are to hear of, each with its site. Rows of one site are alike to them.
    pub sites: BTreeMap<usize, usize>,
    /// The counter of a level that is asked about.
    pub level: Option<usize>,
    /// Whether a row of a table is given once for each roll of it, and not once for all.
    pub counts_rolls: bool,
    /// Whether only the long run is asked. The weights then hear of each row by its own index.
    pub is_long_run: bool,
}

pub(super) struct Classes {
    /// The class of each thing, and whether the thing stands for it.
    pub things: HashMap<usize, (Cells, bool)>,
    pub counters: HashMap<usize, Cells>,
    /// For rows whose own weights cannot change the answer, the mean of those weights.
    evened: HashMap<usize, f64>,
}

/// All that tells one row of a thing from the like row of another.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Mention<'g> {
    place: usize,
    /// For a row that is like no other, its index.
    only: Option<usize>,
    /// For a row of its own, which run of rows it may change places in.
    run: Option<usize>,
    odds: (u64, bool),
    count: Option<Count>,
    site: Option<usize>,
    /// Which of the thing's marks it sets, and whether that starts set.
    mark: Option<(usize, bool)>,
    effects: (&'g [usize], Option<(usize, u8, u32)>),
}

impl Classes {
    /// Also fills in the program's first state.
    pub fn new(
        scene: &Scene<'_>,
        bearing: &Bearing,
        aim: &Aim,
        program: &mut Program,
    ) -> Result<Self, Exceeded> {
        let mut rows = BTreeMap::<usize, Vec<usize>>::new();
        let (mut runs, mut run) = (HashMap::new(), 0);
        for (index, placed) in
            scene.rows.iter().enumerate().filter(|&(index, _)| bearing.rows[index])
        {
            match placed.row.gives {
                Gives::Item(item) => rows.entry(item).or_default().push(index),
                _ => run += 1,
            }
            // A reset can come between two rows with marks, directly or in a table.
            run += placed.rule.resets.len().min(1);
            runs.extend(placed.rule.once.map(|_| (index, run)));
        }
        let is_marked = |row: &usize| scene.rows[*row].rule.once.is_some();
        rows.retain(|item, rows| aim.needs.contains_key(item) || rows.iter().any(is_marked));
        let evened = evened(scene, bearing, aim, &rows);
        let mut classes = Self { things: HashMap::new(), counters: HashMap::new(), evened };

        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for (&item, rows) in &rows {
            let (need, mut marks) = (aim.needs.get(&item).copied().unwrap_or(0), Vec::new());
            let mention = |&index: &usize| {
                let run = runs.get(&index).copied().unwrap_or(0);
                classes.mention(scene, aim, index, need, run, &mut marks)
            };
            let mentions: Vec<_> = rows.iter().map(mention).collect();
            alike.entry((need, mentions)).or_default().push((item, marks));
        }
        for ((need, _), things) in alike {
            let class = Cells { first: program.start.len(), length: things.len(), mask: 0 };
            let mask =
                |nth: usize| (HELD + 1).checked_mul(1 << nth.min(11)).filter(|&mask| mask < TAKEN);
            for (index, (item, marks)) in things.iter().enumerate() {
                classes.things.insert(*item, (class, index == 0));
                let mut start = 0;
                for (nth, &mark) in marks.iter().enumerate() {
                    let mask = mask(nth).ok_or(Exceeded::Memory)?;
                    classes.counters.insert(mark, Cells { mask, ..class });
                    start |= if scene.start(mark) == 0 { 0 } else { mask };
                }
                program.start.push(start);
            }
            for (nth, &row) in rows[&things[0].0].iter().enumerate().filter(|_| aim.is_long_run) {
                program.peers.insert(row, things.iter().map(|(item, _)| rows[item][nth]).collect());
            }
            program.needs.extend((need > 0).then_some((class, need)));
        }
        for &counter in &bearing.counters {
            classes.counters.entry(counter).or_insert_with(|| {
                program.start.push(scene.start(counter));
                Cells { first: program.start.len() - 1, length: 1, mask: u32::MAX }
            });
        }
        Ok(classes)
    }

    /// That the row drops or is picked, with no luck.
    pub fn chance(&self, scene: &Scene<'_>, row: usize) -> f64 {
        self.evened.get(&row).copied().unwrap_or(scene.rows[row].row.chance)
    }

    /// Adds the row's mark to those of its thing.
    fn mention<'g>(
        &self,
        scene: &Scene<'g>,
        aim: &Aim,
        index: usize,
        need: u32,
        run: usize,
        marks: &mut Vec<usize>,
    ) -> Mention<'g> {
        let PlacedRow { row, rule, place, .. } = scene.rows[index];
        let is_own = scene.places[place].own.contains(&index);
        let is_special = match is_own {
            true => rule.curve.is_some() || rule.moves.is_some() || !rule.resets.is_empty(),
            false => {
                scene.places[place].has_curves
                    || rule.is_rest
                    || (rule.once.is_some() && !rule.resets.is_empty())
            }
        };
        let mark = rule.once.map(|mark| {
            let known = marks.iter().position(|&known| known == mark);
            marks.extend(known.is_none().then_some(mark));
            (known.unwrap_or(marks.len() - 1), scene.start(mark) != 0)
        });
        let moves = rule.moves.map(|(level, by)| match by {
            Move::Up(steps) => (level, 0, steps),
            Move::Down(steps) => (level, 1, steps),
            Move::To(to) => (level, 2, to),
        });
        // Past one that is wanted, it makes no difference how many a row gives.
        let is_enough = row.count.ends(&scene.group.counts).0 >= need;
        Mention {
            place,
            only: is_special.then_some(index),
            run: is_own.then_some(run),
            odds: (
                self.chance(scene, index).to_bits(),
                row.is_lucky && scene.circumstances.luck != 0,
            ),
            count: (!is_enough).then_some(row.count),
            site: aim.sites.get(&index).copied(),
            mark,
            effects: (&rule.resets, moves),
        }
    }
}

/// Where only the number of marks matters, and not which they are, unequal weights can be lumped too.
/// `rows` holds those of each thing.
fn evened(
    scene: &Scene<'_>,
    bearing: &Bearing,
    aim: &Aim,
    rows: &BTreeMap<usize, Vec<usize>>,
) -> HashMap<usize, f64> {
    let places = || {
        scene
            .places
            .iter()
            .zip(&bearing.places)
            .filter(|(_, bears)| **bears)
            .map(|(place, _)| place)
    };
    let has_levels = places().any(|place| place.bands.is_some());
    let mut evened = HashMap::new();
    for place in places().filter(|place| !place.has_curves) {
        let is_table = place.rolled_by.iter().any(|&row| scene.rows[row].rule.no_repeats);
        // A mark that nothing else sets or resets.
        let private = |&index: &usize| {
            let PlacedRow { row, rule, .. } = scene.rows[index];
            let Gives::Item(item) = row.gives else { return None };
            let writers = &scene.writers[&rule.once?];
            let is_plain = bearing.rows[index] && rule.resets.is_empty() && !rule.is_rest;
            let sets =
                |&writer: &usize| writer != index && scene.rows[writer].rule.once == rule.once;
            (is_plain && !writers.iter().any(sets)).then_some((item, writers.len() > 1))
        };
        let pick: Vec<usize> = place.weighted.clone().collect();
        let even: Vec<usize> = if aim.is_long_run {
            // In the end each is spent, or each comes once between two refills.
            let lasts = |index: &usize| private(index).is_some_and(|(_, is_reset)| !is_reset);
            pick.into_iter().filter(|index| (is_table || !has_levels) && lasts(index)).collect()
        } else {
            let role = |index: &usize| {
                let (PlacedRow { row, rule, .. }, (item, is_reset)) =
                    (&scene.rows[*index], private(index)?);
                let need = aim.needs.get(&item).copied().unwrap_or(0);
                // A set of them all is then complete just when every one is marked.
                let is_counted_by_marks = need == 1
                    && !is_reset
                    && rows[&item].len() == 1
                    && scene.start(rule.once?) == 0
                    && row.count.ends(&scene.group.counts).0 > 0;
                (need == 0 || is_counted_by_marks).then_some((need, aim.sites.get(index)))
            };
            let roles: BTreeSet<_> = pick.iter().map(role).collect();
            if is_table && roles.len() == 1 && !roles.contains(&None) { pick } else { Vec::new() }
        };
        let total: f64 = even.iter().map(|&index| scene.rows[index].row.chance).sum();
        evened.extend(even.iter().map(|&index| (index, total / even.len() as f64)));
    }
    evened
}
