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
        SHEET.replace("Count", "Count,Designer's notes").replace("250", "250,\"a; b; c\""),
        SHEET.replace("Count", "Count,Notes").replace(',', ";").replace(";\n", ";;a, b, c, d, e, f\n"),
        SHEET.replace("Count", "MinCount,max_quantity").replace("100-250", "100,250"),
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
        ("Weight", "2,1250", "weight = 2.125"),
        ("Weight", "100000000000000000000", "weight = 100000000000000000000.0"),
        ("Weight;Amount", "1;3 – 12", r#"weight = 1, count = "3..12""#),
        ("Weight;Count", "1;2d6+1", r#"weight = 1, count = "2d6+1""#),
        ("Weight", "1.00E+02", "weight = 100"),
        ("Weight", "1,25E+01", "weight = 12.5"),
        ("Chance", "0", r#"chance = "0%""#),
        ("Weight;Count", "1;500-1 000", r#"weight = 1, count = "500..1000""#),
        ("Weight;Count", "1;binom(20,30%)", r#"weight = 1, count = "binom(20,30%)""#),
        ("Weight;Lucky", "1;Always", "weight = 1, lucky = true"),
        ("Weight;Lucky", "1;SANT", "weight = 1, lucky = true"),
        ("Weight;Lucky", "1;TOSI", "weight = 1, lucky = true"),
        ("Weight;Lucky", "1;EPÄTOSI", "weight = 1"),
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
    let config = imported("", "Table,Item,Chance\nrat,A,\"1/1,024\"\n,B,\"1/5,000\"\n");
    assert!(config.contains("\"1/1024\"") && config.contains("\"1/5000\""), "{config}");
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
fn names_with_one_reading_are_taken() {
    for (cell, item) in [
        ("'007", "007"),
        ("'Jan-20", "Jan-20"),
        ("'Tis a cloak", "'Tis a cloak"),
        ("Set-01", "Set-01"),
        ("MAG-10", "MAG-10"),
        ("#1 Fan", "#1 Fan"),
        ("Épée?", "Épée?"),
        ("Total Recall", "Total Recall"),
    ] {
        let config = imported("", &format!("Table,Item,Weight\nrat,A,1\n,{cell},1\n"));
        assert!(config.contains(&format!("item = \"{item}\",")), "{config}");
    }
}

#[test]
fn an_accent_may_be_a_character_of_its_own() {
    let sheet = |item| format!("Table,Item,Chance\nrat,Épée\nbat,{item}\n");
    assert_eq!(imported("", &sheet("E\u{301}pe\u{301}e")), imported("", &sheet("Épée")));
    let loot = "[loot.item]\nswords = { \"Épée\" = 1 }\n";
    assert!(!imported(loot, "Table,Item,Chance\nrat,E\u{301}pe\u{301}e\n").contains('\u{301}'));
}

#[test]
fn a_row_that_adds_up_those_above_is_skipped() {
    let weights = "Table,Item,Chance,Weight\nrat,A,,60\n,B,,40\n{}bat,C,,1\n";
    let chances = "Table,Item,Chance\nrat,A,80%\n,B,33%\n{}bat,C,1%\n";
    for (sheet, total) in [
        (weights, ",Total,,100\n"),
        (weights, "Total:,,,100\n"),
        (weights, "rat Total,,,100\n"),
        (weights, ",,,100\n"),
        (weights, ",Subtotal,,100\n,Sum,,100\n"),
        (chances, ",TOTAL,113%\n"),
        (chances, ",,113.3%\n"),
    ] {
        let [with, without] = [total, ""].map(|row| sheet.replace("{}", row));
        assert_eq!(imported("", &with), imported("", &without));
        import(&Folder::with(&[("drops.csv", &with)])).expect(0, &["row 4 adds up the rows above"]);
    }
    let grand = weights.replace("{}", "") + "Grand total,,,101\n";
    assert_eq!(imported("", &grand), imported("", &weights.replace("{}", "")));
}

#[test]
fn a_weight_of_nothing_is_no_total() {
    for rows in [
        "A,100\n,,100",
        "A,25%\n,B,25%\n,,50%",
        "A,60\n,B,40\n,Nothing,100",
        "A,1\n,B,1\n,,2\n,C,1",
    ] {
        let config = imported("", &format!("Table,Item,Weight\nrat,{rows}\n"));
        assert!(config.contains("{ weight = "), "{config}");
    }
}
