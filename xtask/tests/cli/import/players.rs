//! The columns of memory and levels.

use super::{imported, refused};
use crate::Folder;

const CURVES: &str = "[pity]\nmount = { base = \"1/50\", hard = 50 }\n";

#[test]
fn each_key_of_memory_is_a_column() {
    let sheet = "Table,Item,Chance,Weight,Once,No repeats,Refills,Resets
pieces,Helm,,1
boss,Mount,'@mount
,Trophy,Always,,yes,,,\"mount, pieces\"
,@pieces,25%,,,x,x
";
    let config = imported(CURVES, sheet);
    for row in [
        r#"{ item = "Mount", chance = "@mount" }"#,
        r#"{ item = "Trophy", once = true, resets = ["mount", "pieces"] }"#,
        r#"{ item = "@pieces", chance = "25%", no_repeats = true, refills = true }"#,
    ] {
        assert!(config.contains(row), "no {row} in {config}");
    }
    refused(&config, "Table,Item,Chance\nboss,Trophy,Always\n", &["`once`"]);
}

#[test]
fn a_level_is_read_only_when_a_flag_says_so() {
    let sheet = "Table,Item,Weight,Count,Level,Moves
polish,Shine,\"[90%, 60%]\",\"[1, 2-3]\",0-2,'+1
,Scratch,rest,,0..2,-1
runes,Sun,1,,80..80
";
    refused("", sheet, &["lowest level", "--column level=Level"]);
    let game = Folder::with(&[("drops.csv", sheet)]);
    let import = || game.run(&["import", "drops.csv", "--column", "level=Level"]);
    import().expect(0, &[]);
    let config = game.read("tables.toml");
    for row in [
        r#"{ item = "Shine", weight = ["90%", "60%"], count = [1, "2..3"], level = "0..2", moves = "+1" }"#,
        r#"{ item = "Scratch", weight = "rest", level = "0..2", moves = "-1" }"#,
        r#"{ item = "Sun", weight = 1, level = "80..80" }"#,
    ] {
        assert!(config.contains(row), "no {row} in {config}");
    }
    refused(&config, "Table,Item,Weight\nrunes,Sun,2\n", &["`level`"]);
    game.write("drops.csv", &sheet.replace("'+1", "1"));
    import().expect(2, &["row 2, column F", "`'+1`", "`to 1`"]);
}
