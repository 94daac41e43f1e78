//! The order in which to solve tables that roll each other.

use std::fmt::Display;

use crate::diagnostic::{Fault, Faults, Located};

/// How many tables may lie under another.
const MAX_DEPTH: usize = 100;

/// A topological order, by depth-first search, of the tables that are not in or over a cycle and do
/// not nest too deep. `nested` holds the tables that each one rolls. Each fault is with its table's index.
#[must_use]
pub fn order(
    nested: &[Vec<Located<usize>>],
    labels: &[impl Display],
) -> (Vec<usize>, Vec<(usize, Faults)>) {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        New,
        OnPath,
        Faulty,
        Depth(usize),
    }
    let (mut marks, mut order, mut faults) =
        (vec![Mark::New; nested.len()], Vec::new(), Vec::new());
    for root in 0..nested.len() {
        // Each table on the path, with its next target and its depth so far.
        let mut path =
            if marks[root] == Mark::New { vec![(root, 0, Mark::Depth(0))] } else { Vec::new() };
        while let Some((table, next, mark)) = path.pop() {
            marks[table] = Mark::OnPath;
            let Some(&Located { offset, value: inner }) = nested[table].get(next) else {
                marks[table] = mark;
                order.extend((mark != Mark::Faulty).then_some(table));
                continue;
            };
            let mark = match (mark, marks[inner]) {
                (_, Mark::New) => {
                    path.extend([(table, next, mark), (inner, 0, Mark::Depth(0))]);
                    continue;
                }
                (Mark::Depth(_), Mark::OnPath) => {
                    let cause = format!(
                        "this makes a cycle: `{}` would roll itself, through `{}`",
                        labels[table], labels[inner]
                    );
                    let help = "replace one `@` entry with the outcomes that it stands for";
                    faults.push((table, Fault::new(cause, help).at(offset)));
                    Mark::Faulty
                }
                (Mark::Depth(_), Mark::Depth(MAX_DEPTH)) => {
                    let cause = "this is past the limit of 100 levels of nested tables";
                    faults.push((
                        table,
                        Fault::new(cause, "roll the inner tables directly").at(offset),
                    ));
                    Mark::Faulty
                }
                (Mark::Depth(depth), Mark::Depth(under)) => Mark::Depth(depth.max(under + 1)),
                _ => Mark::Faulty,
            };
            path.push((table, next + 1, mark));
        }
    }
    (order, faults)
}
