//! How `gen` treats the files and folders that it finds.

use std::fs;

use crate::Folder;
use crate::generate::{CONFIG, OUTPUTS, generated};

fn names(game: &Folder) -> Vec<String> {
    let files = fs::read_dir(game.path("")).unwrap();
    let mut names: Vec<_> =
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn any_one_output_is_enough() {
    for key in ["rust", "report", "json", "csharp", "c", "typescript"] {
        let game = Folder::with(&[("tables.toml", &format!("output.{key} = 'a'\ndice.b = 'd6'"))]);
        game.run(&["gen"]).expect(0, &["wrote a"]);
        assert_eq!(names(&game), ["a", "tables.toml"]);
    }
}

#[test]
fn a_read_only_output_stops_gen_only_when_it_is_stale() {
    let game = generated();
    let mut permissions = fs::metadata(game.path("tables.json")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(game.path("tables.json"), permissions).unwrap();
    game.run(&["gen"]).expect(0, &["unchanged tables.json"]);
    let before = OUTPUTS.map(|name| game.read(name));
    game.write("tables.toml", &CONFIG.replace("25%", "30%"));
    game.run(&["gen"]).expect(2, &["tables.json is stale, but read-only", "check it out"]);
    assert_eq!(OUTPUTS.map(|name| game.read(name)), before);
}

#[test]
fn a_path_that_only_a_shell_would_expand_is_refused() {
    let drive = cfg!(unix).then_some("C:\\x.rs");
    for path in ["~/x.rs", "~me/x.rs", "$HOME/x.rs", "%APPDATA%\\x.rs"].into_iter().chain(drive) {
        let game = Folder::with(&[("tables.toml", &format!("\noutput.rust = '{path}'"))]);
        game.run(&["gen"]).expect(2, &["tables.toml:2:", "not expanded"]);
        assert_eq!(names(&game), ["tables.toml"]);
    }
    let game = Folder::with(&[("tables.toml", "output = { rust = './~/x.rs', json = '~x.json' }")]);
    game.run(&["gen"]).expect(0, &[]);
    assert_eq!(names(&game), ["tables.toml", "~", "~x.json"]);
}

#[test]
fn what_a_killed_gen_left_is_removed() {
    let game = generated();
    game.write(".tables.md.prd-tables-tmp-a1B2c3", "half a report");
    game.write(".tmpa1B2c3", "someone else's");
    game.run(&["gen"]).expect(0, &[]);
    assert_eq!(names(&game), [".tmpa1B2c3", "src", "tables.json", "tables.md", "tables.toml"]);
}

#[test]
fn two_spellings_are_refused_where_they_are_one_file() {
    let config = "output = { rust = '..\\P\\A.rs', csharp = 'a.rs' }";
    let game = Folder::with(&[("p/tables.toml", config)]);
    let ignores_case = game.path("P").exists();
    let run = game.run(&["gen", "--config", "p/tables.toml"]);
    if ignores_case {
        run.expect(2, &["p/a.rs", "p/../P/A.rs", "its own file"]);
        assert!(!game.path("p/a.rs").exists());
    } else {
        run.expect(0, &[]);
        assert_ne!(game.read("P/A.rs"), game.read("p/a.rs"));
    }
}

#[cfg(windows)]
#[test]
fn an_output_that_is_held_open_leaves_them_all_as_they_were() {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    let game = generated();
    let before = OUTPUTS.map(|name| game.read(name));
    game.write("tables.toml", &CONFIG.replace("25%", "30%"));
    for name in OUTPUTS {
        let _held = fs::File::options()
            .read(true)
            .share_mode(FILE_SHARE_READ)
            .open(game.path(name))
            .unwrap();
        game.run(&["gen"]).expect(2, &[&format!("cannot replace {name}"), "no file was changed"]);
        assert!(OUTPUTS.map(|name| game.read(name)) == before, "{name}");
        assert_eq!(names(&game), ["src", "tables.json", "tables.md", "tables.toml"]);
    }
    game.run(&["gen"]).expect(0, &["wrote tables.json"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_temporary_file() {
    use std::process::{Command, Stdio};
    let config = "output = { report = 'a.md', json = 'b.json' }\ndice.a = 'd60000'";
    for _ in 0..5 {
        let game = Folder::with(&[("tables.toml", config)]);
        let mut command = crate::command(&["gen"]);
        command.current_dir(game.path("")).stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        // It is started early, since the files are staged for only a few milliseconds.
        let script = format!("read _; kill -INT {}", child.id());
        let mut shell =
            Command::new("sh").args(["-c", &script]).stdin(Stdio::piped()).spawn().unwrap();
        while names(&game).len() == 1 {
            assert!(child.try_wait().unwrap().is_none_or(|status| status.success()));
        }
        shell.wait().unwrap();
        let all = ["a.md", "b.json", "tables.toml"];
        child.wait().unwrap();
        assert!(names(&game) == all || names(&game) == all[2..], "{:?}", names(&game));
    }
}

#[cfg(unix)]
#[test]
fn a_linked_output_stays_linked_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let game = Folder::with(&[("tables.toml", CONFIG), ("real.md", "")]);
    symlink("real.md", game.path("tables.md")).unwrap();
    fs::set_permissions(game.path("real.md"), fs::Permissions::from_mode(0o640)).unwrap();
    game.run(&["gen"]).expect(0, &[]);
    let mode = |name| fs::metadata(game.path(name)).unwrap().permissions().mode() & 0o777;
    assert!(game.path("tables.md").is_symlink() && game.read("real.md").contains("ATTACK"));
    assert_eq!([mode("real.md"), mode("tables.json")], [0o640, mode("tables.toml")]);
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_written_through_and_a_loop_is_refused() {
    use std::os::unix::fs::symlink;
    let game = Folder::with(&[("tables.toml", CONFIG)]);
    for (link, target) in [("tables.md", "hop.md"), ("hop.md", "docs/real.md"), ("src", "code")] {
        symlink(target, game.path(link)).unwrap();
    }
    game.run(&["gen"]).expect(0, &[]);
    assert!(["tables.md", "hop.md", "src"].iter().all(|link| game.path(link).is_symlink()));
    assert!(
        ["docs/real.md", "code/tables.rs"].iter().all(|name| game.read(name).contains("ATTACK"))
    );

    fs::remove_file(game.path("tables.json")).unwrap();
    symlink("tables.json", game.path("tables.json")).unwrap();
    game.run(&["gen"]).expect(2, &["tables.json"]);
    assert!(game.path("tables.json").is_symlink());
}

#[test]
fn files_of_the_fifth_format_are_still_gens_own_and_their_json_still_holds() {
    let fixture = |name| std::fs::read_to_string(format!("../tests/fixtures/v5/{name}")).unwrap();
    let game = Folder::with(&[]);
    for name in [
        "tables.toml",
        "tables.rs",
        "tables.json",
        "Tables.cs",
        "tables.h",
        "tables.ts",
        "odds.html",
    ] {
        game.write(name, &(fixture(name) + "\n"));
    }
    game.run(&["gen"]).expect(0, &["wrote tables.rs", "wrote odds.html"]);
    assert_eq!(game.read("tables.json"), fixture("tables.json"));
}
