//! The tables and a runtime in other languages. Each language has a folder, with its runtime as
//! source that `.ci/ports` compiles and lints.
//!
//! The model is lowered once, so a language adds only its spelling. A new kind of table is a new
//! `lower::Value`, a type in each runtime, and an arm in each language's `match`.

pub mod c;
pub mod csharp;
pub mod typescript;

mod flat;
mod literal;
mod lower;
mod scope;
mod text;
