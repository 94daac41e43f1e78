//! A sheet with two readings is refused, and what the refusal offers keeps the first release's digest.

use super::{SHEET, import, imported, refused};
use crate::Folder;

/// Splits a command as a shell does, for words that have at most double quotes.
pub fn words(command: &str) -> Vec<String> {
    let parts = command.split('"').zip([" ", "\0"].into_iter().cycle());
    let guarded: String = parts.map(|(part, space)| part.replace(' ', space)).collect();
    guarded.split_whitespace().map(|word| word.replace('\0', " ")).collect()
}

/// The words after `prd-tables` in the command that a refusal offers.
fn offered_command(refusal: &str) -> Option<Vec<String>> {
    refusal.lines().find_map(|line| line.strip_prefix("  prd-tables ")).map(words)
}

pub fn run(game: &Folder, command: &[String]) -> crate::Run {
    game.run(&command.iter().map(|word| &**word).collect::<Vec<_>>())
}

/// Pastes what the refusals offer: a command, an `as_written` line, or one and then the other.
#[track_caller]
fn keeps_its_digest(sheet: &str, cause: &str, digest: &str) {
    let game = Folder::with(&[("drops.csv", sheet)]);
    let mut refusal = import(&game).expect(2, &[cause]);
    let command = offered_command(&refusal);
    if let Some(command) = &command {
        refusal = run(&game, command).err;
    }
    if let Some(line) = refusal.lines().last() {
        assert!(
            line.starts_with("as_written = [") && !game.path("tables.toml").exists(),
            "{refusal}"
        );
        game.write("tables.toml", line);
        command
            .map_or_else(|| import(&game), |command| run(&game, &command))
            .expect(0, &["added "]);
    }
    game.run(&["gen"]).expect(0, &[]);
    assert!(game.read("src/tables.rs").contains(digest), "{sheet}");
}

#[test]
fn each_doubt_can_be_let_through() {
    // Each digest is the one that the first release gave.
    for (rest, cause, digest) in [
        ("Chance\nrat,A,0.00%", "row 2, column C: `0.00%` never drops", "0x23420ac1555ab3cc"),
        ("Weight\nrat,A,0.00\n,B,1", "row 2, column C: `0.00` never drops", "0xc2ff48ef58bc728b"),
        (
            "Chance,Count\nrat,A,,46093",
            "row 2, column D: `46093` may be a date",
            "0xb8770988d072029b",
        ),
        (
            "Weight\nrat,A,5\n,Total,6",
            "row 3, column B: `Total` is not the sum",
            "0x8457caeff615a323",
        ),
        (
            "Weight\nrat,A,5\nTotal,,6",
            "row 3, column B: `Total` is not the sum",
            "0xf60aa1ab9d4915bc",
        ),
        (
            "Weight\nrat,A,5\n,B,3\n,,8",
            "row 4, column B: this row has no item, and its weight is the sum",
            "0x32f1a33dbc5db340",
        ),
        (
            "Weight,Count\nrat,A,1,500,",
            "row 2, column C: a comma may have split",
            "0x208360dc67e117aa",
        ),
        (
            "Weight,Notes\nrat,A,1,500\n,B,7",
            "row 2, column C: a comma may have split",
            "0x8a477d097194fef7",
        ),
        (
            "Weight\nrat,A,5\n,B,\n,C,Always",
            "row 3, column C: this row has no weight",
            "0xf01f4761778770be",
        ),
        (
            "Chance\nrat,A,5%\n,B,",
            "row 3, column C: this cell is empty right below a chance",
            "0xbccddc8c1b0586b6",
        ),
        (
            "Chance,Weight\nrat,A,,5\n,B,,",
            "row 3, column D: this cell is empty right below a weight",
            "0xdc05957855e89d6b",
        ),
        (
            "Chance\nrat,A,5%\n,B,6%\nrat,A,5%\n,B,6%",
            "row 4, column B: this row is the same as row 2",
            "0xfa56dd7ef2792f44",
        ),
        (
            "Chance %\nrat,A,0.25\n,B,0.7\n,C,0.05",
            "row 2, column C: these chances add up to 1,",
            "0x972fad0fc5c97cb3",
        ),
        (
            "Chance\nrat,0,5%",
            "row 2, column B: `0` may be a formula's result",
            "0xc5d4da3135db36b2",
        ),
        ("Chance\nrat,#old_wing,5%", "row 2, column B: `#old_wing` may be", "0x7c31b10d9c534248"),
        (
            "Chance\nrat,#NOM ?,5%",
            "row 2, column B: `#NOM ?` may be a formula's error",
            "0x9dd6d2c4c2e05eb3",
        ),
        ("Chance\n#rat,A,5%", "row 2, column A: `#rat` may be", "0x2412bd816234526e"),
        (
            "Chance\nrat,Sword ?,5%\n,Sword ?,6%",
            "row 3, column B: `Sword ?` may have lost characters",
            "0x9a9c9b1e109a5642",
        ),
        (
            "Weight\nrat,A,1\n,No drop,3",
            "row 3, column B: in `rat`, `No drop` is a real item",
            "0x592e310e0e1d1ce8",
        ),
        (
            "Chance\nrat,A,30%\n,B,70%",
            "row 2, column C: in `rat`, these chances add up",
            "0xdfa86e2ce03e606f",
        ),
        ("Chance,Count\nrat,A,5%,0\n,B,6%", "row 2, column D: a count of 0", "0x16f9b21b63d7fdbb"),
        ("Weight\nrat,A,0.002\n,B,0.004", "row 2, column C: in `rat`", "0x13b0d88960a92c66"),
        ("Chance\nrat,bat,5%\nbat,A", "row 2, column B: in `rat`", "0xab96c70b4d88f86e"),
        (
            "Chance,Enabled\nrat,A,5%,1",
            "row 1, column D: the column `Enabled` is unknown",
            "0x2412bd816234526e",
        ),
        (
            "Chance,\nrat,A,5%,3",
            "row 1, column D: this column has cells, but no heading",
            "0x2412bd816234526e",
        ),
        (
            "Chance,MaxCount\nrat,A,5%,3",
            "row 1, column D: a range needs both",
            "0x2412bd816234526e",
        ),
        (
            "Chance,Drop Zone\nrat,A,5%,Easy\n,A,5%,Hard",
            "row 1, column D: the column `Drop Zone` is unknown",
            "0xdbbbb154a830ee7b",
        ),
    ] {
        keeps_its_digest(&format!("Table,Item,{rest}\n"), cause, digest);
    }
}

#[test]
fn a_stored_sheet_keeps_its_digest() {
    let sheet = include_str!("../../../../tests/fixtures/sheet/drops.csv");
    keeps_its_digest(sheet, "`Icon` is unknown", "0x3303f3fd73915096");
}

#[test]
fn the_line_has_every_name() {
    let config = "as_written = ['bat']\n[drops.item]\nbat = [{ item = 'None' }]\n";
    let sheet = "Table,Item,Chance\nrat,A,0%\nIce Cat,None\n";
    let game = Folder::with(&[("tables.toml", config), ("drops.csv", sheet)]);
    let line = r#"as_written = ["bat", "rat", "Ice Cat"]"#;
    assert_eq!(import(&game).expect(2, &[]).lines().last(), Some(line));
    game.write("tables.toml", &config.replace("as_written = ['bat']", line));
    import(&game).expect(0, &["added RAT", "`0%` never drops", "It is taken as written."]);
    refused("as_written = ['ghost']\n", SHEET, &["tables.toml:1: ", "ghost"]);
}

#[test]
fn an_unknown_column_gets_the_command_that_reads_it() {
    let sheet = "Monster name,Item,\"Drop\nrate\",Qty,Enabled,Notes\nrat,Pet,1/5000,2,1,rare\n";
    let game = Folder::with(&[("my drops.csv", sheet)]);
    let flags = r#"--column table="Monster name" --column chance="Drop rate" --column count=Qty --ignore Enabled"#;
    let whole = format!("\n  prd-tables import \"my drops.csv\" --group card {flags}\n");
    let refusal = game.run(&["import", "my drops.csv", "--group", "card"]).expect(2, &[&whole]);
    run(&game, &offered_command(&refusal).unwrap()).expect(0, &[]);
    let row = r#"{ item = "Pet", chance = "1/5000", count = 2 }"#;
    assert!(game.read("tables.toml").ends_with(&format!("[drops.card]\nrat = [\n  {row},\n]\n")));
}

#[test]
fn rows_that_differ_only_in_an_ignored_column_are_offered_a_list_each() {
    let sheet = "Table,Mode,Item,Chance\nrat,Easy,A,5%\n,,B,6%\n,Hard,A,5%\n";
    let game = Folder::with(&[("drops.csv", sheet)]);
    let refusal =
        game.run(&["import", "drops.csv", "--ignore", "mode"]).expect(2, &["but for column B"]);
    run(&game, &offered_command(&refusal).unwrap()).expect(0, &[]);
    let apart = imported("", "Table,Item,Chance\nrat Easy,A,5%\n,B,6%\nrat Hard,A,5%\n");
    assert!(game.read("tables.toml").ends_with(&apart));
}

#[test]
fn flags_that_fit_no_column_are_refused() {
    let game = Folder::with(&[("drops.csv", "Table,Item,Chance,N,N,Q\nrat,A,5%,1,2,3\n")]);
    for (flags, cause) in [
        ("--ignore Rate", "no column has the heading `Rate`"),
        ("--column cuont=Q", "unknown key `cuont`"),
        ("--column Q", "write it as in"),
        ("--column count=N", "two columns have the heading `N`"),
        ("--column count=Q --ignore Q", "both `--column` and `--ignore`"),
        ("--column count=Q --column count=Item", "a second column"),
    ] {
        run(&game, &words(&format!("import drops.csv {flags}"))).expect(2, &[cause]);
    }
}
