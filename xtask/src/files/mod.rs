//! Reading a config, and replacing it or what it generates.

pub mod config;
mod origin;
pub mod paths;
pub mod replace;
pub mod target;
