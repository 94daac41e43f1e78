use crate::diagnostic::Error;
use crate::model::Config;

/// The solved tables of a `tables.toml`, for a `build.rs`.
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
    /// Reads and solves a config. The error lists every fault, each with its line.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        crate::config::read(text, "tables.toml").map(Self)
    }

    /// The tables as formatted Rust, fit for `include!` or a module of their own.
    #[must_use]
    pub fn to_rust(&self) -> String {
        crate::emit::file::rust_file(&self.0)
    }
}
