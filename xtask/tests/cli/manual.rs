//! Follows each page of the manual as a reader would, in a folder of its own.
//!
//! A block after `<!-- file: NAME -->` is saved under that name, and one after `<!-- add: NAME -->` is added
//! to it. A `diff` block after `<!-- edit: NAME -->` replaces lines. In a `console` block each command
//! must print what follows it, where a line `…` stands for any lines. It must also succeed, unless
//! the block comes after `<!-- exit: N -->`, which gives the status of its last command.

use std::path::Path;
use std::process::Command;

use crate::{Folder, finish};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn read(path: &str) -> String {
    std::fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

/// Gives the number of commands that it ran.
fn follow(page: &str) -> usize {
    let (text, game, mut commands) = (read(page), Folder::with(&[]), 0);
    let parts: Vec<&str> = text.split("\n```").collect();
    for pair in parts.chunks_exact(2) {
        let (language, block) = pair[1].split_once('\n').unwrap();
        let mark = pair[0]
            .lines()
            .last()
            .and_then(|line| line.strip_prefix("<!-- ")?.strip_suffix(" -->")?.split_once(": "));
        match mark {
            Some(("file", name)) => game.write(name, &format!("{block}\n")),
            Some(("add", name)) => game.write(name, &format!("{}\n{block}\n", game.read(name))),
            Some(("edit", name)) => {
                let [old, new] = ['-', '+'].map(|sign| {
                    block
                        .lines()
                        .filter_map(|line| line.strip_prefix(sign))
                        .collect::<Vec<_>>()
                        .join("\n")
                });
                assert!(game.read(name).contains(&old), "{page}: {name} has no {old}");
                game.write(name, &game.read(name).replacen(&old, &new, 1));
            }
            None | Some(("exit", _)) if language == "console" => {
                let last_status = mark.map_or(0, |(_, status)| status.parse().unwrap());
                let block = format!("\n{block}");
                let mut steps = block.split("\n$ ").skip(1).peekable();
                while let Some(step) = steps.next() {
                    let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                    let (status, printed) = run(&game, command);
                    let expected = if steps.peek().is_none() { last_status } else { 0 };
                    assert_eq!(status, expected, "{page}: the status of `{command}`:\n{printed}");
                    let [shown, lines] = [shown, &printed]
                        .map(|text| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>());
                    assert!(matches(&shown, &lines), "{page}: `{command}` prints:\n{printed}");
                    commands += 1;
                }
            }
            Some(mark) => panic!("{page}: {mark:?}"),
            None => {}
        }
    }
    commands
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        [gap, rest @ ..] if gap.trim() == "…" => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

/// Gives the exit status, and what was printed.
fn run(game: &Folder, command: &str) -> (i32, String) {
    let words = command.split('"').enumerate().flat_map(|(index, part)| {
        if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
    });
    match words.collect::<Vec<_>>()[..] {
        ["prd-tables", ref arguments @ ..] => {
            let run = game.run(arguments);
            (run.status, run.err + &run.out)
        }
        ["cp", from, to] => {
            game.write(to, &game.read(from));
            (0, String::new())
        }
        ["cargo", "run"] => build_and_run(game, &["src/main.rs"]),
        ["cargo", "run", "--example", name] => {
            build_and_run(game, &[&format!("examples/{name}.rs")])
        }
        ["cargo", "test", "--test", name] => {
            build_and_run(game, &["--test", &format!("tests/{name}.rs")])
        }
        _ => panic!("no reader can run `{command}`"),
    }
}

/// As Cargo would, but with no registry: with only `alloc`, the runtime is one crate.
fn build_and_run(game: &Folder, program: &[&str]) -> (i32, String) {
    let runtime = format!("{ROOT}/prd-tables/src/lib.rs");
    let alloc = r#"--cfg=feature="alloc""#;
    let [with_runtime, with_game] =
        ["--extern=prd_tables=libprd_tables.rlib", "--extern=my_game=libmy_game.rlib"];
    for arguments in [
        vec!["--crate-type=rlib", "--crate-name=prd_tables", "--cap-lints=allow", alloc, &runtime],
        vec!["--crate-type=rlib", "--crate-name=my_game", with_runtime, "src/lib.rs"],
        [&[with_runtime, with_game, "-L.", "-oprogram"], program].concat(),
    ] {
        let built = finish(
            Command::new("rustc")
                .current_dir(game.path(""))
                .args(["--edition=2024", "-Dwarnings"])
                .args(arguments),
        );
        assert_eq!(built.status, 0, "{}", built.err);
    }
    let run = finish(Command::new(game.path("program")).current_dir(game.path("")));
    (run.status, run.err + &run.out)
}

#[test]
fn every_page_shows_what_the_tool_prints() {
    let pages = std::fs::read_dir(Path::new(ROOT).join("docs")).unwrap();
    let pages = pages.map(|page| format!("docs/{}", page.unwrap().file_name().to_string_lossy()));
    let pages = pages.filter(|page| page.ends_with(".md") && page != "docs/programmer.md");
    assert!(pages.map(|page| follow(&page)).sum::<usize>() >= 10);
    assert!(follow("README.md") >= 1);
}

/// Wine has no compiler.
#[cfg(unix)]
#[test]
fn the_programmers_walkthrough_works() {
    assert!(follow("docs/programmer.md") >= 5);
}

#[test]
fn the_readmes_chart_is_the_one_that_the_tool_draws() {
    assert_eq!(crate::run(&["show", "10%", "--format", "svg"]).out, read("docs/images/waits.svg"));
}
