//! Text to syntax tree. `docs/notation.md` is the reference.

mod ambiguity;
mod chance;
mod cursor;
mod earthdawn;
mod faces;
mod functions;
mod hints;
mod modifiers;
mod names;
mod observed;
mod operators;
mod parser;
mod selection;
mod term;
mod thousands;
mod tree;
mod warnings;

pub(crate) use cursor::{count_too_large, is_space};
pub(crate) use observed::Observed;
pub(crate) use parser::parse;
pub(crate) use tree::*;
pub(crate) use warnings::warnings;

use crate::diagnostic::{Edit, Refusal, Span, Warning};
use crate::distribution::{Comparison, End};
