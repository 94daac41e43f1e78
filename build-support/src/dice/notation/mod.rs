//! Text to syntax tree. `docs/notation.md` is the reference.

mod ambiguity;
mod cursor;
mod dice;
mod earthdawn;
mod faces;
mod functions;
mod hints;
mod modifiers;
mod names;
mod operators;
mod parser;
mod selection;
mod term;
mod tree;
mod warnings;

pub(crate) use cursor::{count_too_large, is_space};
pub(crate) use dice::*;
pub(crate) use parser::parse;
pub(crate) use tree::*;
pub(crate) use warnings::{rerolls_what_it_rereads, warnings};

use crate::diagnostic::{Edit, Refusal, Span, Warning};
use crate::distribution::{Comparison, End};
