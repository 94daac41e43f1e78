//! The `prd-tables` command: `gen`, `show`, `wait`, `diff`, `roll` and `import`.
//!
//! A game pins it in an xtask of its own, whose whole source is:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     prd_tables_cli::main()
//! }
//! ```

// Each uses only those above it.
mod render;

mod view;

mod output;

mod files;

mod commands;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use commands::args::Command;
use commands::{diff, generate, roll, show, wait};

/// Runs the command line. The status is 0 when all is well, 1 for stale files (`gen --check`), a
/// broken promise (`gen`) or different odds (`diff --exit-code`), and 2 for bad input.
#[must_use]
pub fn main() -> ExitCode {
    let command = match Command::from_env() {
        Ok(command) => command,
        Err(usage) => {
            let _ = usage.print();
            return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
        }
    };
    match run(command) {
        Ok(differs) => ExitCode::from(u8::from(differs)),
        Err(error) => {
            let red = render::RED;
            let _ = writeln!(anstream::stderr(), "{red}error:{red:#} {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(command: Command) -> anyhow::Result<bool> {
    let printout = match command {
        Command::Import(args) => commands::import::run(&args)?,
        Command::Gen(args) => generate::run(&args)?,
        Command::Show(args) => show::run(&args)?.into(),
        Command::Wait(args) => wait::run(&args)?.into(),
        Command::Diff(args) => diff::run(&args)?,
        Command::Roll(args) => roll::run(&args)?.into(),
    };
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(printout.text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(anyhow::Error::new(error).context("cannot print"))
        }
        _ => Ok(printout.differs),
    }
}
