//! Text to syntax tree. `docs/notation.md` is the reference.

mod cursor;
mod earthdawn;
mod functions;
mod modifiers;
mod parser;
mod refusal;
mod term;
mod tree;

pub(crate) use cursor::is_space;
pub(crate) use parser::parse;
pub(crate) use refusal::{Refusal, Span};
pub(crate) use tree::*;
