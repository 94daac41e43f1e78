use crate::diagnostic::Error;
use crate::model::Config;

/// The solved tables of a `tables.toml`, for a `build.rs`.
///
/// # Examples
///
/// Add `prd-tables-build` to the game's `[build-dependencies]`, and put this `build.rs` beside its
/// `tables.toml`:
///
/// ```no_run
/// use std::{env, error::Error, fs, path::PathBuf, process::ExitCode};
///
/// fn generate() -> Result<(), Box<dyn Error>> {
///     let tables = prd_tables_build::Tables::from_toml(&fs::read_to_string("tables.toml")?)?;
///     let path = PathBuf::from(env::var("OUT_DIR")?).join("tables.rs");
///     Ok(fs::write(path, tables.to_rust())?)
/// }
///
/// fn main() -> ExitCode {
///     println!("cargo::rerun-if-changed=tables.toml");
///     if let Err(error) = generate() {
///         eprintln!("{error}");
///         return ExitCode::FAILURE;
///     }
///     ExitCode::SUCCESS
/// }
/// ```
///
/// The game depends on `prd-tables`, and takes in the constants with
/// `include!(concat!(env!("OUT_DIR"), "/tables.rs"));`. Each table is a constant of its own:
///
/// ```
/// use prd_tables_build::Tables;
///
/// let tables = Tables::from_toml("[prd]\nsword_crit = \"17.5%\"\n[dice]\nATTACK = \"x20+x10\"")?;
/// assert!(tables.to_rust().contains("pub const SWORD_CRIT: prd_tables::Chance"));
/// # Ok::<(), prd_tables_build::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tables(Config);

impl Tables {
    /// Reads and solves a config, and checks its promises. The error lists every fault, each with its line.
    ///
    /// Any warning is printed as cargo takes it from a build script.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let config = crate::config::read(text, "tables.toml")?;
        for warning in config.worded_warnings() {
            warning.lines().for_each(|line| println!("cargo:warning={line}"));
        }
        crate::waits::check_promises(&config)?;
        Ok(Self(config))
    }

    /// The tables as formatted Rust, fit for `include!` or a module of their own.
    #[must_use]
    pub fn to_rust(&self) -> String {
        crate::emit::file::rust_file(&self.0)
    }
}
