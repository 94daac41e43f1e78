//! Stands for the reader's game in the docs' examples.

pub mod tables {
    include!("../fixtures/v5/tables.rs");
    pub use crate::with_memory::BANNER;
}

pub mod with_memory {
    include!("../fixtures/v6/tables.rs");
}
