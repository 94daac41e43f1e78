//! Pins what each command prints for each kind, in each format. The other files check the values.

use crate::Folder;

const CONFIG: &str = r#"
output.report = "tables.md"
chance.dodge = "75%"
prd.crit = "50%"
[dice]
attack = "2d2+1"
fireball = { roll = "(@level)d2", level = "1..2" }
hit = { roll = "d20>=@armour", armour = [10, 15] }
[pity]
boss = { base = "25%", hard = 4 }
ramp = { base = "25%", step = "25%" }
[loot.item]
gems = { ruby = 1, opal = 3 }
chest = { gold = "rest", "@gems" = "1/16", crown = "1/3841250" }
"#;

const SHOW_FORMATS: [&str; 4] = ["text", "json", "csv", "svg"];

/// Each command, then what it printed. JSON is put on one line.
pub fn transcript(game: &Folder, commands: impl IntoIterator<Item = String>) -> String {
    let each = commands.into_iter().map(|command| {
        let run = game.run(&command.split(' ').collect::<Vec<_>>());
        let json = serde_json::from_str::<serde_json::Value>(&run.out);
        let out = json.map_or(run.out, |json| format!("{json}\n"));
        let status = if run.status == 0 { String::new() } else { format!("exit {}\n", run.status) };
        format!("$ {command}\n{}{out}{status}", run.err)
    });
    each.collect::<Vec<_>>().join("\n")
}

/// The path is whole, since insta would otherwise ask Cargo for it, and Wine has none.
#[track_caller]
pub fn pin(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/snapshots"),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}

fn game() -> Folder {
    Folder::with(&[("tables.toml", CONFIG)])
}

fn pin_kind(kind: &str, name: &str) {
    let shows = SHOW_FORMATS.map(|format| format!("show {name} --exact --format {format}"));
    let rolls =
        ["text", "json", "csv"].map(|format| format!("roll {name} --seed 1 --format {format}"));
    pin(kind, &transcript(&game(), shows.into_iter().chain(rolls)));
}

#[test]
fn a_plain_chance() {
    pin_kind("chance", "dodge");
}

#[test]
fn a_prd() {
    pin_kind("prd", "crit");
}

#[test]
fn a_roll() {
    pin_kind("dice", "attack");
}

#[test]
fn a_curve() {
    pin_kind("pity", "boss");
}

#[test]
fn loot() {
    pin_kind("loot", "chest");
}

#[test]
fn tables_side_by_side() {
    let subjects = ["attack d4", "fireball", "hit", "dodge crit boss ramp", "gems chest"];
    let commands = subjects.into_iter().flat_map(|subjects| {
        ["text", "csv", "svg"].map(|format| format!("show {subjects} --format {format}"))
    });
    let others = ["gems chest --exact", "hit --exact", "gems chest --format json", "gems crit"];
    let commands = commands.chain(others.map(|args| format!("show {args}")));
    pin("side_by_side", &transcript(&game(), commands));
}

#[test]
fn the_report() {
    let game = game();
    game.run(&["gen"]).expect(0, &[]);
    pin("report", &game.read("tables.md"));
}

#[test]
fn a_diff_of_every_kind() {
    let edits = [
        ("chance.dodge", "prd.dodge"),
        ("\"50%\"", "\"25%\""),
        ("2d2+1", "2d2+2"),
        ("1..2", "0..2"),
        ("(@level)", "(@level+0)"),
        ("[10, 15]", "[15, 10]"),
        ("d20>=", "d20>"),
        ("hard = 4", "hard = 5"),
        ("ramp =", "slope ="),
        ("ruby = 1, opal = 3", "ruby = 2, jade = 1, opal = 3"),
    ];
    let game = game();
    game.write(
        "new.toml",
        &edits.iter().fold(CONFIG.to_owned(), |text, (a, b)| text.replace(a, b)),
    );
    let flags = ["--exit-code", "--format markdown"];
    pin(
        "diff",
        &transcript(&game, flags.map(|flags| format!("diff tables.toml new.toml {flags}"))),
    );
}

#[test]
fn the_help() {
    let commands = ["-h", "show -h", "wait -h", "diff -h", "roll -h"].map(String::from);
    let help = transcript(&game(), commands).replace("prd-tables.exe", "prd-tables");
    assert!(!help.contains(" '"), "cmd does not know single quotes");
    pin("help", &help);
}
