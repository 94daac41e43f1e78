//! `tables.toml`: a game's named chances and dice.

mod chance;
mod faults;
mod names;
mod output;
mod read;
mod rust_file;

pub use chance::parse_chance;
pub use output::{Output, OutputKind};
pub use read::MOST_CONFIG_BYTES;
pub use rust_file::RUST_HEADER;

use crate::Error;
use crate::fnv::Fnv;
use crate::table::Analysis;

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
pub struct Tables(Contents);

impl Tables {
    /// Reads and solves a config. The error lists every fault, each with its line.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Contents::read(text, "tables.toml").map(Self)
    }

    /// The tables as formatted Rust, fit for `include!` or a module of their own.
    #[must_use]
    pub fn to_rust(&self) -> String {
        self.0.to_rust()
    }
}

/// What a config holds.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    /// Whether the standard tables are wanted. If so, `dice` starts with theirs.
    pub standard: bool,
    /// The files to write.
    pub outputs: Vec<Output>,
    /// Chances in ppm, in order of name.
    pub chances: Vec<Named<u32>>,
    /// Rolls, in order of name.
    pub dice: Vec<Named<Analysis>>,
}

/// One key of `[prd]` or `[dice]`.
#[derive(Clone, Debug)]
pub struct Named<T> {
    /// The name of its Rust constant.
    pub name: String,
    /// Whether it is an array. If not, it has one item.
    pub is_list: bool,
    /// Never empty.
    pub items: Vec<T>,
}

impl<T> Named<T> {
    /// Each item, with a label such as `CRIT` or `CRIT[2]`.
    pub fn labelled(&self) -> impl Iterator<Item = (String, &T)> {
        self.items.iter().enumerate().map(|(index, item)| {
            let label =
                if self.is_list { format!("{}[{index}]", self.name) } else { self.name.clone() };
            (label, item)
        })
    }
}

impl Contents {
    /// `TABLES_DIGEST`. Peers on different releases compare it, so its recipe never changes.
    #[must_use]
    pub fn digest(&self) -> u64 {
        let chances = self.chances.iter().flat_map(Named::labelled);
        let chances = chances.map(|(label, ppm)| format!("{label}=prd:{ppm}\n"));
        let dice = self.dice.iter().flat_map(Named::labelled);
        let dice = dice.map(|(label, roll)| format!("{label}=dice:{:016x}\n", roll.table.digest()));
        let standard = self.standard.then(|| "PRD_C=standard\n".to_owned());
        let mut lines: Vec<String> = chances.chain(dice).chain(standard).collect();
        lines.sort_unstable();
        let mut digest = Fnv::new();
        digest.write(lines.concat().as_bytes());
        digest.finish()
    }
}
