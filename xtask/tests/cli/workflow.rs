//! The script of the example game's `odds.yml`, on a repository laid out as GitHub's checkout is.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::{Folder, finish};

/// Gives the script's exit status and its summary. The game is in a subfolder, and the base moves
/// on from `fork` to `base` while the request is open.
fn summarise(fork: Option<&str>, base: Option<&str>, request: &str) -> (i32, String) {
    run_steps(1, fork, base, request)
}

/// The same for the first few steps. As on GitHub, one that fails is the last.
fn run_steps(steps: usize, fork: Option<&str>, base: Option<&str>, request: &str) -> (i32, String) {
    let cargo = format!("#!/bin/sh\nshift\nexec '{}' \"$@\"", env!("CARGO_BIN_EXE_prd-tables"));
    let runner = Folder::with(&[
        ("bin/cargo", &cargo),
        ("summary.md", ""),
        ("repo/tables.toml", "dice.decoy = 'd4'"),
        ("repo/game/README.md", ""),
    ]);
    fs::set_permissions(runner.path("bin/cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    let git = |args: &str| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
        git.env("GIT_CONFIG_GLOBAL", "/dev/null").current_dir(runner.path("repo"));
        finish(git.args(args.split(' '))).expect(0, &[]);
    };
    let commit = |config: Option<&str>| {
        config.inspect(|config| runner.write("repo/game/tables.toml", config));
        if config.is_some_and(|config| config.contains("[output]")) {
            runner.run(&["gen", "--config", "repo/game/tables.toml"]).out.find("wrote").unwrap();
        }
        git("add --all");
        git("commit --allow-empty -m commit");
    };
    git("init -b main");
    commit(fork);
    git("checkout -b request");
    commit(Some(request));
    git("checkout main");
    commit(base);
    git("merge --no-ff -m merge request");

    let workflow = fs::read_to_string("../examples/game/.github/workflows/odds.yml").unwrap();
    let scripts = workflow.split("\n      - ").filter_map(|step| step.split_once("run: "));
    let scripts: Vec<_> = scripts.map(|(_, script)| script.trim_start_matches('|')).collect();
    let script = &scripts[..steps].join("\n");
    let path = format!("{}:{}", runner.path("bin").display(), std::env::var("PATH").unwrap());
    let run = finish(
        Command::new("bash")
            .args(["-eo", "pipefail", "-c", script])
            .current_dir(runner.path("repo/game"))
            .env("PATH", path)
            .env("RUNNER_TEMP", runner.path(""))
            .env("GITHUB_STEP_SUMMARY", runner.path("summary.md"))
            .env_remove("CLICOLOR_FORCE"),
    );
    (run.status, runner.read("summary.md"))
}

const CONFIG: &str = "[prd]\ncrit = '25%'\n\n\n\n[dice]\nattack = 'd6'\n";

#[test]
fn a_request_is_blamed_only_for_its_own_changes() {
    let (base, request) = (CONFIG.replace("25%", "30%"), CONFIG.replace("d6", "d8"));
    let (status, summary) = summarise(Some(CONFIG), Some(&base), &request);
    assert!(status == 0 && summary.contains("| `ATTACK` | changed | 3.50 → 4.50 |"), "{summary}");
    assert!(!summary.contains("CRIT") && !summary.contains("DECOY"), "{summary}");
}

#[test]
fn a_missing_or_broken_base_is_named_and_only_a_broken_request_fails() {
    let broken = CONFIG.replace("d6", "d6+");
    for (base, note) in [(None, "has no config"), (Some(&*broken), "does not load")] {
        let (status, summary) = summarise(base, None, CONFIG);
        assert_eq!(status, 0);
        assert!(summary.contains(note) && summary.contains("| `ATTACK` | added |"), "{summary}");
    }
    assert_eq!(summarise(Some(CONFIG), None, &broken).0, 2);
}

#[test]
fn a_broken_promise_fails_the_request_and_is_in_the_summary() {
    let game = fs::read_to_string("../examples/game/tables.toml").unwrap();
    // 1 − (39/40)^150 is 97.758%, and 1 − (59/60)^150 is 91.962%. The promise is 95%.
    for (chance, expected, said) in [("1/40", 0, "97.7577%"), ("1/60", 1, "is broken")] {
        let (status, summary) = run_steps(2, Some(&game), None, &game.replace("1/50", chance));
        assert_eq!(status, expected, "{summary}");
        assert!(summary.contains("| `DRAGON_SWORD` | changed |"), "{summary}");
        assert!(summary.contains(said), "{summary}");
    }
}

#[test]
fn a_long_summary_is_cut_to_fit() {
    let request = format!("prd.{} = [{}]", "a".repeat(120), "'1%',".repeat(9000));
    let (status, summary) = summarise(None, None, &request);
    assert!(status == 0 && (900_000..1 << 20).contains(&summary.len()));
    assert!(summary.contains("|\n\nThe rest is too long"));
}
