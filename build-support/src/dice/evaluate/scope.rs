//! The names in reach. A `let` walks its body once for each case, so whatever does not use its name
//! is hoisted: worked out once, and kept.

use std::collections::BTreeMap;
use std::ptr;

use super::bounds::Bounds;
use super::readings::Reading;
use super::{Evaluated, Evaluator, Variable};
use crate::base::budget::additions;
use crate::diagnostic::Refusal;
use crate::dice::notation::{Expr, Selection};

/// Visiting a node in the body of a `let`, in units of work. Elsewhere a node is visited only once.
const NODE_WORK: u64 = 150;

/// One `let`, in one of its cases.
#[derive(Default)]
pub(super) struct Frame {
    /// A number, or each of the `readings` of a pool. Only a case with no weight is not known.
    pub values: Vec<Bounds>,
    pub readings: Vec<Reading>,
    /// How many rolls the pool holds.
    pub size: u64,
    /// By the address of each node.
    hoisted: BTreeMap<usize, Box<Variable>>,
}

impl Frame {
    pub fn value(&self, reading: &Reading) -> Bounds {
        let index = self.readings.iter().position(|other| other == reading);
        self.values[index.expect("a pool tracks all that its body reads")]
    }
}

/// How many of the `let`s around it an expression depends on, counting from the outermost.
fn loops(expr: &Expr) -> usize {
    (u64::BITS - expr.names.leading_zeros()) as usize
}

impl Evaluator<'_> {
    pub(super) fn is_hoisted(&self, expr: &Expr) -> bool {
        loops(expr) < self.loops
    }

    pub(super) fn evaluate_in_scope(&mut self, expr: &Expr) -> Evaluated {
        if let Some(found) = self.without_walking(expr)? {
            return Ok(found);
        } else if !self.is_hoisted(expr) {
            return self.compute(expr);
        }
        let outer = std::mem::replace(&mut self.loops, loops(expr));
        let roll = self.compute(expr);
        self.loops = outer;
        roll.inspect(|roll| {
            self.arithmetic.budget.hoisted_bytes += roll.dist.bytes();
            self.frames[loops(expr)].hoisted.insert(ptr::from_ref(expr).addr(), roll.clone());
        })
    }

    fn without_walking(&mut self, expr: &Expr) -> Result<Option<Box<Variable>>, Refusal> {
        self.arithmetic.budget.spend(NODE_WORK)?;
        if let Some(total) = self.scalar(expr)? {
            return Ok(Some(Variable::constant(total)));
        }
        let frame = self.frames.get(loops(expr));
        let Some(roll) = frame.and_then(|frame| frame.hoisted.get(&ptr::from_ref(expr).addr()))
        else {
            return Ok(None);
        };
        self.arithmetic.budget.spend(additions(roll.dist.len(), roll.dist.bits()))?;
        Ok(Some(roll.clone()))
    }

    /// Does `work` with one more frame.
    pub(super) fn in_frame<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.frames.push(Frame::default());
        let outer = std::mem::replace(&mut self.loops, self.frames.len());
        let result = work(self);
        self.loops = outer;
        for roll in self.frames.pop().iter().flat_map(|frame| frame.hoisted.values()) {
            self.arithmetic.budget.hoisted_bytes -= roll.dist.bytes();
        }
        result
    }

    pub(super) fn name(&self, depth: usize) -> Box<Variable> {
        Variable::within(self.frames[depth].values[0])
    }

    pub(super) fn read(&self, depth: usize, selection: &Selection) -> Box<Variable> {
        let frame = &self.frames[depth];
        Variable::within(frame.value(&Reading::of(selection, frame.size)))
    }
}
