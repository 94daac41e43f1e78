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
fn an_output_that_is_held_open_is_named_and_left_whole() {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    let game = generated();
    let before = game.read("tables.md");
    game.write("tables.toml", &CONFIG.replace("25%", "30%"));
    let held =
        fs::File::options().read(true).share_mode(FILE_SHARE_READ).open(game.path("tables.md"));
    game.run(&["gen"]).expect(2, &["cannot replace tables.md", "holds it open"]);
    assert_eq!(game.read("tables.md"), before);
    assert_eq!(names(&game), ["src", "tables.json", "tables.md", "tables.toml"]);
    drop(held);
    game.run(&["gen"]).expect(0, &["wrote tables.md", "wrote tables.json"]);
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
fn a_second_config_cannot_take_the_first_ones_file() {
    for key in ["rust", "report", "json", "csharp", "c", "typescript", "html"] {
        let publish = if key == "html" { "output.publish = ['hit']" } else { "" };
        let config = |path: &str, roll: &str| {
            format!("output.{key} = '{path}'\n{publish}\ndice.hit = '{roll}'")
        };
        let game = Folder::with(&[
            ("secret/tables.toml", &config("..\\out", "d6")),
            ("secret/copy.toml", &config("../out", "d6")),
            ("b/tables.toml", &config("../b/../out", "d8")),
        ]);
        game.run(&["gen", "--config", "secret/tables.toml"]).expect(0, &[]);
        let first = game.read("out");
        assert!(!first.contains("secret"), "{key}");
        let refusal = ["is an output of another config", "secret/tables.toml"];
        for other in ["b/tables.toml", "secret/copy.toml"] {
            game.run(&["gen", "--config", other]).expect(2, &refusal);
            game.run(&["gen", "--check", "--config", other]).expect(1, &refusal);
        }
        game.write("secret/tables.toml", "[output");
        game.run(&["gen", "--config", "b/tables.toml"]).expect(2, &refusal);
        assert_eq!(game.read("out"), first);

        game.write("secret/tables.toml", &config("out", "d6"));
        game.run(&["gen", "--config", "b/tables.toml"]).expect(0, &["wrote"]);
        assert_ne!(game.read("out"), first);
    }
}

#[test]
fn a_config_or_a_checkout_can_move() {
    let game = Folder::with(&[("old/tables.toml", CONFIG)]);
    game.run(&["gen", "--config", "old/tables.toml"]).expect(0, &[]);
    fs::rename(game.path("old"), game.path("new")).unwrap();
    let whole = game.path("new/src/../tables.toml");
    let printed = game.run(&["gen", "--config", whole.to_str().unwrap()]).expect(0, &[]);
    assert!(!printed.contains("wrote"), "{printed}");

    fs::rename(game.path("new/tables.toml"), game.path("new/odds.toml")).unwrap();
    game.run(&["gen", "--check", "--config", "new/odds.toml"]).expect(0, &[]);
    game.run(&["gen", "--config", "new/odds.toml"]).expect(0, &[]);
    game.write("new/tables.toml", CONFIG);
    game.run(&["gen", "--config", "new/tables.toml"]).expect(2, &["another config", "odds.toml"]);
}

#[cfg(unix)]
#[test]
fn import_leaves_a_config_that_was_saved_while_it_ran() {
    use std::io::Write;
    for before in [Some("dice.a = 'd6'\n"), None] {
        let game = Folder::with(&[]);
        before.inspect(|text| game.write("tables.toml", text));
        // Opening a named pipe waits for `import` to reach the sheet, by when it has read the config.
        let sheet = game.path("drops.csv");
        assert!(std::process::Command::new("mkfifo").arg(&sheet).status().unwrap().success());
        let config = game.path("tables.toml");
        let designer = std::thread::spawn(move || {
            let mut sheet = fs::File::options().write(true).open(sheet).unwrap();
            fs::write(config, "dice.a = 'd8'\n").unwrap();
            sheet.write_all(b"Table,Item,Chance\ndragon,Egg,5%\n").unwrap();
        });
        game.run(&["import", "drops.csv", "--config", "tables.toml"])
            .expect(2, &["tables.toml changed while this command ran"]);
        designer.join().unwrap();
        assert_eq!(game.read("tables.toml"), "dice.a = 'd8'\n");
        assert_eq!(names(&game), ["drops.csv", "tables.toml"]);
    }
}
