//! Each way of saving a sheet gives the same lists.

use super::{DRAGON, SHEET, import, imported};
use crate::Folder;

#[test]
fn every_saving_gives_the_same_lists() {
    let quoted = SHEET.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\"")));
    for sheet in [
        SHEET.replace(',', ";"),
        SHEET.replace(',', "\t"),
        SHEET.replace(',', " ,\u{a0}").replace("n b", "n\u{a0}b"),
        SHEET.replace('\n', "\r"),
        SHEET.replace('\n', ",,\n,,,,,,\n\n"),
        SHEET.replace(",\n", "\n").trim_end().to_owned(),
        SHEET.replace("Table,Item", "TABLE,item").replace("Count", "Quantity"),
        SHEET.replace("bones,", "bones,Always").replace("Nothing", ""),
        SHEET.replace("\n,", "\nDRAGON,").replace("60", "60.00"),
        SHEET.replace("dragon,", "dragon\n,").replace("1/5000", "\"1/5,000\""),
        SHEET.replace(",Nothing", "Table,Item,Chance,Weight,Count\n,Nothing"),
        quoted.collect(),
        format!("\u{feff}{}", SHEET.replace('\n', "\r\n")),
        format!("sep=;\r\n{}", SHEET.replace(',', ";")),
        format!("Drops, by table, item and chance\n\nItem;list\n{}", SHEET.replace(',', ";")),
        "Max,Min,Weight,Item,Table,Chance,Lucky\n1,1,,Dragon bones,dragon,,FALSE\n250,100,60,Coins\n\
         ,,32\n,,,Draconic visage,,1/5000\n,,,,,,FALSE\n"
            .to_owned(),
    ] {
        assert_eq!(imported("", &sheet), format!("[drops.item]\n{DRAGON}\n"), "{sheet:?}");
    }
}

#[test]
fn cells_are_spelled_alike() {
    for (heading, cell, written) in [
        ("Chance", "5.00%", r#"chance = "5%""#),
        ("Chance", "12,50\u{202f}%", r#"chance = "12.5%""#),
        ("Chance", "1,125%", r#"chance = "1.125%""#),
        ("Chance", "1 In 12 800", r#"chance = "1 in 12800""#),
        ("Chance %", "0,5", r#"chance = "0.5%""#),
        ("chance (%)", "2E-05", r#"chance = "0.00002%""#),
        ("Weight %", "100", r#"weight = "100%""#),
        ("Weight", "Rest", r#"weight = "rest""#),
        ("Weight", "1.234,5", "weight = 1234.5"),
        ("Weight", "1'000", "weight = 1000"),
        ("Weight", "0,125", "weight = 0.125"),
        ("Weight", "100000000000000000000", "weight = 100000000000000000000.0"),
        ("Weight;Amount", "1;3 – 12", r#"weight = 1, count = "3..12""#),
        ("Weight;Count", "1;2d6+1", r#"weight = 1, count = "2d6+1""#),
        ("Weight;Lucky?", "1;WAHR", "weight = 1, lucky = true"),
    ] {
        let config = imported("", &format!("Table;Item;{heading}\nrat;Tail;{cell}\n"));
        assert!(config.contains(&format!("{{ item = \"Tail\", {written} }}")), "{cell}: {config}");
    }
}

#[test]
fn other_cells_settle_a_separator() {
    let sheet = "Table,Item,Weight\nrat,Tail,1.125\n,Fur,\"1,125\"\n,Paw,0.5\n";
    let config = imported("", sheet);
    assert!(config.contains("weight = 1.125 ") && config.contains("weight = 1125 "), "{config}");
}

#[test]
fn a_lists_rows_may_be_apart() {
    let apart = imported("", "Table,Item,Chance\nrat,A\nbat,B\nRat,C\n");
    assert_eq!(apart, imported("", "Table,Item,Chance\nrat,A\n,C\nbat,B\n"));
}

#[test]
fn names_stay_text() {
    let sheet =
        "Table,Item,Chance\nAct 5.b,\"a\"\" }] # \\n'\"\n,007\n,true\n,Épée\nrat,'@act 5.b\n";
    let game = Folder::with(&[("tables.toml", &imported("", sheet))]);
    game.run(&["show", "rat"]).expect(0, &["a\" }] # \\n'", "007", "true", "Épée"]);
}

#[test]
fn doubts_are_warned_of_in_their_cells() {
    for (rows, warning) in [
        ("rat,Tail,0.00%", "row 2, column C: `0.00%` never drops"),
        ("rat,Tail,,,46093", "row 2, column E: `46093` may be a date"),
        ("rat,Tail,,1\n,Total,,1", "row 3, column B: `Total` is imported"),
        ("rat,Tail,,1,500,", "row 2, column D: this row has more cells"),
        ("rat,Tail\n,None,,1", "row 3, column B: in `rat`, `None` is a real item"),
        ("rat,Tail,30%\n,Fur,70%", "row 2, column C: in `rat`, these chances add up"),
    ] {
        let sheet = format!("Table,Item,Chance,Weight,Count\n{rows}\n");
        let run = import(&Folder::with(&[("drops.csv", &sheet)]));
        assert!(run.status == 0 && run.err.contains(warning), "{rows}: {}", run.err);
    }
}
