//! Text to syntax tree. `docs/notation.md` is the reference.

mod ambiguity;
mod branches;
mod chance;
mod cursor;
mod doubts;
mod earthdawn;
mod faces;
mod functions;
mod hints;
mod modifiers;
mod names;
mod operators;
pub(crate) mod parameter;
mod parser;
mod selection;
mod term;
mod thousands;
mod tree;

pub(crate) use branches::{Branches, Observed};
pub(crate) use cursor::{count_too_large, is_space};
pub(crate) use doubts::doubts;
pub(crate) use parser::parse;
pub(crate) use tree::*;

use crate::diagnostic::{Edit, Refusal, Span};
use crate::distribution::{Comparison, End};

/// A second reading of a roll that can be solved. It offers a spelling of each reading.
pub(crate) type Doubt = Refusal;
