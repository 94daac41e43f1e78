//! Each fault names its cause and its cell, and nothing is written.

use super::{SHEET, import, refused};
use crate::Folder;

#[test]
fn spoiled_cells_are_refused_as_that() {
    let dates = "12-Mar|Mar-12|03. Dez|03-déc|3/12/2026|12.03.2026|2026-03-12 00:00:00|3月12日|03.дек|03-12|3.12.";
    for date in dates.split('|') {
        let sheet = format!("Table,Item,Chance,Count\nrat,Tail,{date},{date}\n");
        let [chance, count] =
            ["C", "D"].map(|at| format!("row 2, column {at}: `{date}` is a date"));
        refused("", &sheet, &[&chance, &count]);
    }
    for (item, cause) in [
        ("1.23E+11", "scientific notation"),
        ("#REF!", "a spreadsheet's error"),
        ("Err:509", "a spreadsheet's error"),
        ("####", "does not fit"),
        ("=@gems", "is a formula"),
        ("2-Jan", "is a date"),
        ("20,815", "formatted as a number"),
    ] {
        refused("", &format!("Table;Item;Chance\nrat;{item}\n"), &["row 2, column B", cause]);
    }
}

#[test]
fn faults_in_rows_name_their_cells() {
    for (rows, fault) in [
        ("rat;A;;1,000", "row 2, column D: `1,000` may be 1000 or 1,"),
        ("rat;A;0,5", "row 2, column C: `0,5` has no % sign"),
        (
            "rat;A;0,25",
            "row 2, column C: `0,25` has no % sign, so it may be a fraction or a percentage\nhelp: write `25%` or `0.25%`",
        ),
        (
            "rat;A;1:100",
            "row 2, column C: `1:100` may be a chance, or odds against\nhelp: write `1 in 100` or `1 in 101`",
        ),
        (
            "rat;A;Never",
            "row 2, column C: `Never` is not a chance\nhelp: write one such as `5%`, `1/128` or `1 in 128`, or `0` for",
        ),
        (
            "rat;A;230%",
            "row 2, column C: `230%` is above 100%\nhelp: write `Always`. If it means more of the item, give this row a count of 2, and add a row with `30%`",
        ),
        ("odds[0];A", "row 2, column A: `odds[0]` has an index"),
        ("rat;A;;n/a", "row 2, column D: `n/a` is not a weight"),
        ("rat;A;;-1", "row 2, column D: `-1` is negative"),
        ("rat;A;;1;;maybe", "row 2, column F: `maybe` is not a yes"),
        ("rat;A;;;;;note", "row 2, column G: `note` is past the last heading"),
        (";A", "row 2, column A: this row has no table"),
        ("rat\nbat;A", "row 2, column A: `rat` has no rows"),
        ("rat;\"A\n;B\n;C", "row 2, column B: this cell opens a quote"),
        // Only the config's reader finds these.
        ("rat;A\n;@gems", "row 3, column B: in `rat`, `@gems` is an unknown table"),
        ("rat;A\n;@rat", "row 3, column B: in `rat`"),
        ("rat;A;;1\nbat;B\nrat;C;;5%", "row 4, column D: in `rat`, this table mixes"),
        ("rat;A\n;B;;5%", "row 3, column D: in `rat`, the chances add up"),
        ("rat;A;5%;1", "row 2, column D: in `rat`, this row has both"),
        ("rat;A;;;12-3", "row 2, column E: in `rat`, the count `12..3` runs backwards"),
        ("rat;A;;;;x", "row 2, column F: in `rat`, this row always drops"),
        ("rat;Nothing;5%", "row 2, column B: in `rat`, this row has no `item`"),
        ("rat;A\na@b;B", "row 3, column A: `a@b` cannot be a name"),
        ("rat;Fur\n;fur", "row 3, column B: `fur` collides with `Fur` in row 2, column B"),
        ("rat;\"A\nB\"", "row 2, column B: `A B` has a line break or a tab"),
        ("Dragon;A;5%\nDragon+;A;10%", "row 3, column A: `Dragon+` collides with `Dragon`"),
        ("Level <10;A\nLevel 10;B", "row 3, column A: `Level 10` collides with `Level <10`"),
    ] {
        let sheet = format!("Table;Item;Chance;Weight;Count;Lucky\n{rows}\n");
        for config in ["", "drops = { item = { bat = [{item='B'}], rat = [{item='A'}] } }"] {
            refused(config, &sheet, &[&format!("drops.csv, {fault}")]);
        }
    }
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_shows_them() {
    let sheet = "sep=,\n\nTitle\nTable,Item,Chance,Notes\n\nrat,A,,\"two\nlines\"\n\n\n,B,x\n";
    for end in ["\n", "\r\n", "\r"] {
        refused("", &sheet.replace('\n', end), &["row 8, column C"]);
    }
}

#[test]
fn faults_in_headings_are_named() {
    for (sheet, fault) in [
        ("", "no row of headings"),
        ("Table,Item,Chance\n", "no rows under its headings"),
        ("Table,Item,Worth\nrat,A,high", "no `chance` or `weight` column"),
        ("Table,Ruby,Opal\nrat,5%,6%", "not a column for each item"),
        ("Table,Item,Weight,Count,Amount", "column E: this column and column D both give `count`"),
        ("Table,Item,Weight,Min", "column D: a range needs both"),
        ("Table,Item,Weight,Min,Max\nrat,A,1,2", "row 2, column E: this row has a `min` but no"),
    ] {
        refused("", sheet, &[fault]);
    }
}

#[test]
fn faults_outside_the_sheet_name_the_configs_lines_as_they_are() {
    let config = "[drops.item]\ndragon = [{ item = 'Egg' }]\n[waits]\negg = { from = 'dragon', get = 'Egg' }\n";
    refused(config, SHEET, &["tables.toml:4: "]);
    // Another list still has the item, so the name is known.
    let config = config.replace("[waits]", "nest = [{ item = 'Egg' }]\n[waits]");
    refused(&config, SHEET, &["tables.toml:5: ", "can never end"]);
    refused("[drops.item\n", SHEET, &["tables.toml:1: "]);
    refused("\nprd.dragon = '5%'", SHEET, &["row 2, column A", "on line 2 of tables.toml"]);
}

#[test]
fn what_is_not_utf8_says_how_to_save_it() {
    let utf16 = format!("\u{feff}{SHEET}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in
        [utf16, b"Table,Item,Chance\nrat,\xc9p\xe9e".to_vec(), b"PK\x03\x04\x14\0".to_vec()]
    {
        let game = Folder::with(&[]);
        std::fs::write(game.path("drops.csv"), bytes).unwrap();
        import(&game).expect(2, &["is not CSV in UTF-8", "CSV UTF-8"]);
    }
}

#[test]
fn long_sheets_are_refused_briefly() {
    let sheet = |row: &str, rows| format!("Table,Item,Chance\n{}", row.repeat(rows));
    refused("", &sheet("a,b\n", 200_001), &["row 200002", "limit of 200,000 rows"]);
    refused("", &sheet("a,b,x\n", 100), &["and 80 more faults"]);
}
