//! The command, run as a user would run it.

mod bands;
mod diff;
mod drop_list_limits;
mod drop_lists;
mod drop_lists_diff;
mod drops;
mod foreign;
mod generate;
mod import;
mod manual;
mod names;
mod outputs;
mod page;
mod player_flags;
mod promises;
mod remembering;
mod roll;
mod show;
mod side_by_side;
mod snapshots;
mod waits;
#[cfg(unix)]
mod workflow;

use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

struct Folder(tempfile::TempDir);

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn run(&self, args: &[&str]) -> Run {
        finish(command(args).current_dir(self.0.path()))
    }
}

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_prd-tables"));
    command.args(args).env_remove("CLICOLOR_FORCE");
    command
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(!out.contains('\u{1b}') && !err.contains('\u{1b}'), "colour off a terminal");
    Run { status: output.status.code().unwrap(), out, err }
}

fn run(args: &[&str]) -> Run {
    finish(&mut command(args))
}

impl Run {
    /// Checks the status, and that each piece is on the stream that goes with it.
    #[track_caller]
    fn expect(self, status: i32, pieces: &[&str]) -> String {
        assert_eq!(self.status, status, "{}{}", self.out, self.err);
        let text = if status == 2 { self.err } else { self.out };
        for piece in pieces {
            assert!(text.contains(piece), "no `{piece}` in:\n{text}");
        }
        text
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.expect(0, &[])).unwrap()
    }
}

#[track_caller]
fn assert_close(found: &Value, expected: f64, tolerance: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[test]
fn it_has_help_and_a_version() {
    for args in
        [&["--help"][..], &["gen", "--help"], &["show", "-h"], &["diff", "-h"], &["roll", "--help"]]
    {
        run(args).expect(0, &["Examples:"]);
    }
    run(&["--version"]).expect(0, &[concat!("prd-tables ", env!("CARGO_PKG_VERSION"))]);
    run(&["shwo"]).expect(2, &["show"]);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child =
        command(&["show", "d60000"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
