//! `cargo bootstrap`: rewrites the runtime's tables without building the runtime.
//!
//! The xtask depends on the runtime, so it cannot run while that file is missing or broken.

use std::{error::Error, fs, path::Path};

use prd_tables_build::Tables;

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let tables = Tables::from_toml(&fs::read_to_string(root.join("tables.toml"))?)?;
    fs::write(root.join("prd-tables/src/tables.rs"), tables.to_rust())?;
    println!("wrote prd-tables/src/tables.rs, so `cargo xtask gen` can run again");
    Ok(())
}
