//! Reading a config, and replacing what it generates.

pub mod config;
pub mod paths;
pub mod replace;
pub mod target;
