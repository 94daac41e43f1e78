//! What is wrong with what a person typed, and how it is said.
//!
//! A [`Refusal`] points into a roll. Once it is worded it is a [`Fault`], as is a problem with any
//! other value. An [`Error`] is the faults that reach the user.

mod error;
mod fault;
mod refusal;
mod wording;

pub use error::{Doubt, Error, Remark, as_written_help, error_in_file};
pub use fault::{Fault, Faults, Located};
pub(crate) use refusal::{Edit, Refusal, Span};
pub(crate) use wording::significant;
pub use wording::{did_you_mean, listed, near_miss, printable, quoted};
