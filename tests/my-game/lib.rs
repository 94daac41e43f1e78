//! Stands for the reader's game in the docs' examples.

pub mod tables {
    include!("../fixtures/v5/tables.rs");
}
