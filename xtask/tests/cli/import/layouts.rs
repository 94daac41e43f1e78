//! Sheets with their own headings, scales, picks and levels.

use super::doubts::{run, words};
use super::{imported, refused};
use crate::Folder;

const TEMPLATE: &str = "Entry,Item,Chance,QuestRequired,GroupId,MinCount,MaxCount,Comment
7001,117,40,0,0,1,3,Jerky
7001,2589,12.5,0,2,1,1,Cloth
7001,7001,25,0,2,2,2,
7001,774,100,0,1,1,1,
";

const CLASSES: &str = "Treasure Class,level,NoDrop,Item1,Prob1,Item2,Prob2,Item3,Prob3
Gems,3,,ruby,1,opal,3,,
Act 1,5,100,gold,60,@Gems,40,0,0
Empty,,,,,,,,
";

fn import(game: &Folder, flags: &str) -> crate::Run {
    run(game, &words(&format!("import drops.csv --config tables.toml {flags}")))
}

/// The config's lists after an import with these flags, on one line. A second changes nothing.
#[track_caller]
fn lists(sheet: &str, flags: &str) -> String {
    let game = Folder::with(&[("tables.toml", ""), ("drops.csv", sheet)]);
    import(&game, flags).expect(0, &[]);
    import(&game, &format!("{flags} --check")).expect(0, &["up to date"]);
    game.read("tables.toml").replace("[drops.item]", "").replace(['\n', ' '], "").replace('"', "'")
}

/// The flags of each command that a sheet is offered.
fn offers(sheet: &str) -> Vec<String> {
    let refusal =
        Folder::with(&[("drops.csv", sheet)]).run(&["import", "drops.csv"]).expect(2, &[]);
    let commands =
        refusal.lines().filter_map(|line| line.strip_prefix("  prd-tables import drops.csv "));
    commands.map(str::to_owned).collect()
}

#[test]
fn a_loot_template_is_read_by_the_command_that_it_is_offered() {
    let offers = offers(TEMPLATE);
    let flags = "--column table=Entry --column pick=GroupId --ignore QuestRequired --out-of";
    assert_eq!(offers[..3], [100, 1000, 10000].map(|all| format!("{flags} {all}")));
    assert!(offers[3].contains("weight=Chance") && offers.len() == 4);
    assert_eq!(
        lists(TEMPLATE, &offers[0]),
        "7001=[{item='117',chance='40%',count='1..3'},{item='@7001pick2'},{item='@7001pick1'},]\
         '7001pick2'=[{item='2589',weight='12.5%'},{item='7001',weight='25%',count=2},{weight='rest'},]\
         '7001pick1'=[{item='774',weight='100%'},]"
    );
    let game = Folder::with(&[("tables.toml", ""), ("drops.csv", TEMPLATE)]);
    import(&game, &offers[0]).expect(0, &["added TABLE_7001_PICK_2"]);
    // 12.5% and 25% exclude each other, so they add up.
    game.run(&["wait", "@7001 pick 2", "--get", "2589"]).expect(0, &["takes 8 attempts"]);
    game.run(&["show", "@7001 pick 2"]).expect(0, &["62.5"]);
    game.run(&["show", "7001"]).expect(2, &["both a roll and a name", "@7001"]);
}

#[test]
fn numbered_columns_are_a_row_each() {
    let offers = offers(CLASSES);
    assert_eq!(offers.len(), 1);
    assert_eq!(
        lists(CLASSES, &offers[0]),
        "Gems=[{item='ruby',weight=1},{item='opal',weight=3},]\
         'Act1'=[{weight=100},{item='gold',weight=60},{item='@Gems',weight=40},]Empty=[{weight=1},]"
    );
    let flags = "--column item=Item# --column chance=P#";
    for (sheet, fault) in [
        (
            "Table,Item1,P1,Item2\na,b,5%,c",
            "column D: no `chance` or `weight` column goes with `Item2`",
        ),
        ("Table,Item1,P1,Item2,P2\na,b,,c,5%", "row 2, column C: this row has no chance"),
        ("Table,Item1,P1,Item2,P2\na,b,5%,c,x", "row 2, column E: `x` is not a chance"),
    ] {
        let game = Folder::with(&[("drops.csv", sheet)]);
        import(&game, flags).expect(2, &[fault]);
        assert!(!game.path("tables.toml").exists());
    }
}

#[test]
fn a_chance_is_out_of_what_the_flag_says() {
    for (cell, all, chance) in [
        ("0.07", 1, "7%"),
        ("1", 1, "100%"),
        ("2E-05", 1, "0.002%"),
        ("0.5", 100, "0.5%"),
        ("25", 10_000, "0.25%"),
        ("\"1,000\"", 10_000, "10%"),
        ("45728", 100_000, "45.728%"),
        ("3", 256, "3/256"),
        ("5%", 256, "5%"),
        ("1/3", 1000, "1/3"),
    ] {
        let read = lists(&format!("Item,Chance\nA,{cell}"), &format!("--table rat --out-of {all}"));
        assert_eq!(read, format!("rat=[{{item='A',chance='{chance}'}},]"));
    }
    let flags = "--table rat --out-of 256";
    let sheet = "Item,Chance\nA,3\nB,5\n";
    assert_eq!(lists(&format!("{sheet}Total,8"), flags), lists(sheet, flags));
    import(&Folder::with(&[("drops.csv", "Item,Chance\nA,300")]), flags)
        .expect(2, &["row 2, column B: `300` is above 100%"]);
}

#[test]
fn each_reading_is_offered_unless_the_sheet_settles_it() {
    for (sheet, wanted) in [
        (
            "Table,Item,Chance\na,b,0.25\n,c,0.9",
            &["--out-of 1", "--out-of 100", "--column weight=Chance"][..],
        ),
        (
            "Table,Item,Rate per 10000\na,b,25",
            &["--column chance=\"Rate per 10000\" --out-of 10000"],
        ),
        ("Item,Chance\nb,5%", &["--table drops"]),
        ("Item,Rarity,Rate\nb,Rare,5%", &["--table drops --column chance=Rate --ignore Rarity"]),
        ("Name,Rarity,Weight\nb,4,50", &["--table drops --column item=Name --ignore Rarity"]),
        ("id,dropper,item,weight\n1,9,7,1\n2,9,8,1", &["--column table=dropper --ignore id"]),
        (
            "Wesen,Beute,Anteil\nWolf,Fell,5%",
            &["--column table=Wesen --column item=Beute --column chance=Anteil"],
        ),
        (
            "ID,Mode,ItemId,Weight\n1,Easy,7,1\n1,Hard,7,2",
            &["--column table=ID --column table=Mode --column item=ItemId"],
        ),
        (
            "Table,Item,Weight,Level\na,b,1,5",
            &["--column min_level=Level", "--column min_level=Level --column max_level=Level"],
        ),
    ] {
        assert_eq!(offers(sheet), wanted);
        wanted.iter().for_each(|flags| drop(lists(sheet, flags)));
    }
    refused("", "Eins,Zwei\na,b", &["The headings are `Eins` and `Zwei`"]);
}

#[test]
fn a_pick_keeps_its_levels_counts_and_luck() {
    let sheet = "Table,Item,Chance,Weight,Pick,Min level,LevelMax,Count,Lucky
boss,Axe,50%,,rare,,9,2,x
,Bow,50%,,Rare,5,
,Cap,,3,2,1,0
,Nothing,,3,2
";
    assert_eq!(
        lists(sheet, ""),
        "boss=[{item='@bosspickrare'},{item='@bosspick2'},]\
         'bosspickrare'=[{item='Axe',weight='50%',count=2,lucky=true,level='0..9'},\
         {item='Bow',weight='50%',level='5+'},{weight='rest'},]\
         'bosspick2'=[{item='Cap',weight=3,level='1+'},{weight=3},]"
    );
}

#[test]
fn a_pick_that_leaves_the_sheet_leaves_the_config() {
    let sheet =
        |pick| format!("Table,Item,Chance,Pick\nboss,A,5%,{pick}\n,B,6%,{pick}\nrat,C,1%,{pick}\n");
    for end in ["\n", "\r\n"] {
        let own = "[drops.item]\n\"boss pick 9\" = [{ item = 'Z' }] # mine\n".replace('\n', end);
        let before = imported(&own, &sheet("2"));
        assert!(before.contains("rat pick 2"));
        assert_eq!(imported(&before, &sheet("0")), imported(&own, &sheet("")));
        assert_eq!(imported(&before, &sheet("3")).matches(" pick 2").count(), 0);
    }
}

#[test]
fn faults_of_picks_and_levels_name_their_cells() {
    for (rows, fault) in [
        ("a,A,60%,1\n,B,60%,1", "row 2, column C: in `a pick 1`, the chances add up to 120%"),
        ("a,A,0,1\n,B,60%,1", "row 2, column C: in a pick, a chance of 0"),
        ("a,A,5%,1\na pick 1,B,6%", "row 2, column D: this pick would be the list `a pick 1`"),
        ("a,A,5%,FALSE", "row 2, column D: `FALSE` may name a pick"),
        ("a,A,5%,,0,0", "row 2, column F: a highest level of 0"),
        ("a,A,5%,,9,2", "row 2, column E: in `a`, the levels `9..2` run backwards"),
        ("a,A,5%,,x", "row 2, column E: `x` is not a whole number"),
    ] {
        refused("", &format!("Table,Item,Chance,Pick,MinLevel,MaxLevel\n{rows}\n"), &[fault]);
    }
}

#[test]
fn a_table_is_named_as_its_sheet_has_it() {
    let sheet = "Table,Item,Chance,Once\nAraignée,Fil,5%,x\n7001,@Araigne\u{301}e,50%\nЖУК,@7001,50%\n龙,@жук,50%\n1/2,Os,1%\n";
    let head = "by_name = true\nas_written = ['7001']\n[output]\nrust = 't.rs'\nc = 't.h'\ncsharp = 'T.cs'\ntypescript = 't.ts'\n\
        html = 'o.html'\npublish = ['7001', 'araignée']\n[labels]\n'Araignée' = 'Spider'\n[waits]\n'1er' = { from = '@7001', get = 'Fil' }\n";
    let game = Folder::with(&[("tables.toml", &imported(head, sheet))]);
    game.run(&["gen"]).expect(0, &[]);
    for (file, names) in [
        ("t.rs", &["ARAIGNEE:", "TABLE_7001:", "ZHUK:", "LONG:", "\"7001\"", "\"ARAIGNéE\""][..]),
        ("T.cs", &[" Araignee =", " Table7001 ="]),
        ("o.html", &["Spider"]),
    ] {
        names.iter().for_each(|name| assert!(game.read(file).contains(name), "{name} in {file}"));
    }
    game.run(&["show", "龙", "--memory", "Araignée/Fil=0"]).expect(0, &["0.6250%"]);
    game.run(&["show", "1er"]).expect(0, &["Fil from TABLE_7001"]);
    game.run(&["show", "1/2"]).expect(2, &["both a chance and a name"]);
    // It sounds the same, but is another word.
    game.run(&["show", "隆"]).expect(2, &["is not how `龙` is spelled"]);
}
