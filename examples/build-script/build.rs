use std::{env, fs, path::PathBuf, process::ExitCode};

fn generate() -> Result<(), Box<dyn std::error::Error>> {
    let tables = prd_tables_build::Tables::from_toml(&fs::read_to_string("tables.toml")?)?;
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("tables.rs"), tables.to_rust())?)
}

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=tables.toml");
    generate()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
