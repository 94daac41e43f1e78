//! By when a list is sure to give an item. No one row shows this: a 5★ by 90 and a 50/50 make 180.

use std::collections::BTreeSet;
use std::sync::Arc;

use prd_tables_build::__tool::{
    Circumstances, DropList, Form, Gate, GateOdds, Gives, Goal, LevelFrom, Question, WaitSolver,
};

/// The longest wait of a new player, for each item that a curve can make certain, however deep its row.
/// An item is left out if its wait has no bound, or cannot be solved.
pub fn of_items<'c>(
    list: &'c DropList,
    level: u32,
    solver: &mut WaitSolver,
) -> Vec<(&'c str, u64)> {
    let (group, circumstances) = (&list.group, Circumstances { level, ..Circumstances::default() });
    let reached = group.reach(list.index, &circumstances);
    let lists = || reached.lists.iter().map(|&index| &group.lists[index]);
    // On a ladder, a new player's wait says nothing of the later ones.
    if lists().any(|it| matches!(it.form, Form::Bands(LevelFrom::Counter(_), _))) {
        return Vec::new();
    }
    let certain = lists().flat_map(|it| it.rows()).filter(|row| {
        group.rule(row).curve.is_some_and(|(curve, _)| group.curves[curve].guaranteed_by.is_some())
    });
    let variants = certain.filter_map(|row| match row.gives {
        Gives::Nothing => None,
        Gives::Item(variant) => Some(variant),
        Gives::List(inner) | Gives::Distinct(inner) => {
            let outcomes = group.reach(inner, &circumstances).outcomes;
            outcomes.first().copied().filter(|_| outcomes.len() == 1)
        }
    });
    let longest = |variant: usize| {
        let odds = GateOdds::Items(Arc::clone(group), list.index);
        let question = Question {
            gates: vec![Gate { name: list.list().name.clone(), odds }],
            goal: Goal::Each(vec![(variant, 1)]),
            circumstances: circumstances.clone(),
            tally: Vec::new(),
            within: None,
        };
        Some((&*group.outcomes.variants[variant].name, solver.solve(&question).ok()?.longest?))
    };
    variants.collect::<BTreeSet<_>>().into_iter().filter_map(longest).collect()
}
