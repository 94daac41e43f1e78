use prd_tables_build::__tool::{Analysis, Table};
use prd_tables_build::Tables;

use crate::{config, find};

const CLEAN: &str =
    "[prd]\nSWORD_CRIT = \"17.5%\"\nBY_LEVEL = [\"0.5%\", \"100%\"]\n[dice]\nATTACK = \"2d6+1\"\n";

fn rust(config: &str) -> String {
    Tables::from_toml(config).unwrap_or_else(|error| panic!("{error}")).to_rust()
}

fn faults(config: &str) -> String {
    Tables::from_toml(config).map(drop).unwrap_err().to_string()
}

fn digest(config: &str) -> String {
    rust(config).lines().find(|line| line.contains("TABLES_DIGEST")).unwrap().to_owned()
}

#[test]
fn a_config_as_people_save_it_gives_the_same_file() {
    for variant in [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace("17.5%", "17,5 %"),
        CLEAN.replace("17.5%", " 017.500000\u{202f}% "),
        CLEAN.replace("0.5%", ".5%"),
        CLEAN.replace("0.5%", "1/200"),
        CLEAN.replace("0.5%", "1 in 200"),
        CLEAN.replace("SWORD_CRIT", "sword_crit"),
        CLEAN.replace("SWORD_CRIT", "sword-crit"),
        CLEAN.replace("SWORD_CRIT", "swordCrit"),
        CLEAN.replace("SWORD_CRIT", "'Sword crit'"),
        CLEAN.replace("2d6+1", " 2d6+1\\n"),
        "dice.ATTACK = '2d6+1'\nprd = {\n BY_LEVEL = ['0.5%', '100%'], # TOML 1.1\n SWORD_CRIT = '17.5%',\n}"
            .to_owned(),
        "dice.ATTACK = '2d6+1'\nprd = { BY_LEVEL = ['0.5%', '100%'], SWORD_CRIT = '17.5%' }"
            .to_owned(),
    ] {
        assert_eq!(rust(&variant), rust(CLEAN), "{variant}");
    }
}

#[test]
fn a_fraction_in_dice_is_a_division_only_as_written() {
    assert!(faults("dice.a = '1/200'").contains("a division"));
    assert_eq!(digest("as_written = ['a']\ndice.a = '1/200'"), digest("dice.a = '0'"));
    assert!(faults("dice.a = '1 in 200'").contains("is a chance"));
}

#[test]
fn the_digest_follows_names_and_rolls_alone() {
    assert_eq!(digest(&CLEAN.replace("2d6+1", "1 + d6 + D6")), digest(CLEAN));
    assert_eq!(digest(&format!("{CLEAN}[output]\nrust = 'a.rs'")), digest(CLEAN));
    for (old, new) in [
        ("ATTACK", "STRIKE"),
        ("2d6+1", "2d6+2"),
        ("17.5%", "17.5001%"),
        ("\"0.5%\", \"100%\"", "\"100%\", \"0.5%\""),
    ] {
        assert_ne!(digest(&CLEAN.replace(old, new)), digest(CLEAN), "{new}");
    }
}

#[test]
fn every_fault_is_reported_at_once_with_its_line() {
    let lines: [(&str, &[&str]); 26] = [
        ("standard = true", &[]),
        ("stadnard = true", &["`standard`"]),
        ("[output]", &[]),
        ("rust = 'src/tables.rs'", &[]),
        ("json = './src/../src\\tables.rs'", &["same path", "line 4"]),
        ("reprot = 'a.md'", &["`report`"]),
        ("report = \"docs\\tables.md\"", &["backslash"]),
        ("[prd]", &[]),
        ("A = 0.175", &["\"17.5%\" or \"0.175%\""]),
        ("B = '17.5'", &["no % sign", "\"17.5%\""]),
        ("C = '100.01%'", &["above 100%"]),
        ("D = '0.00005%'", &["1 ppm", "\"0.0001%\""]),
        ("E = ['5%', '-5%']", &["negative"]),
        ("F = 17.5%", &["not valid TOML", "quotes"]),
        ("sword-crit = '1%'", &[]),
        ("'?' = '1%'", &["cannot be a name"]),
        ("'a\"; @é' = '1%'", &["cannot be a name"]),
        ("G = []", &["empty"]),
        ("[dice]", &[]),
        ("SWORD_CRIT = 'd6'", &["collides", "line 15"]),
        ("x6 = 'd6'", &["standard"]),
        ("tables_digest = 'd6'", &["collides"]),
        ("H = '6d10>=8'", &["6d10cs>=8"]),
        ("I = '5%'", &["[prd]"]),
        ("J = [['d6']]", &["flat list"]),
        ("[dcie]", &["did you mean `dice`"]),
    ];
    crate::assert_faults(&lines);
    assert!(faults("[dice]\nA = 'd6'\nA = 'd8'").starts_with("tables.toml:3: `A` is a duplicate"));
}

#[test]
fn a_character_that_looks_right_is_named() {
    for (old, new, cause) in [
        ("ATTACK =", "ATTACK\u{a0}=", "no-break"),
        ("\"2d6+1\"", "“2d6+1”", "curly"),
        ("\n", "\r", "carriage return"),
    ] {
        assert!(faults(&CLEAN.replace(old, new)).contains(cause), "{cause}");
    }
}

#[test]
fn a_config_past_a_limit_is_refused() {
    assert!(faults(&"#".repeat((10 << 20) + 1)).contains("10 MiB"));
    let list = |section: &str, item: &str, count| {
        format!("[{section}]\nA = [{}]", format!("'{item}',").repeat(count))
    };
    assert!(Tables::from_toml(&list("prd", "1%", 10_000)).is_ok());
    assert!(faults(&list("prd", "1%", 10_001)).contains("10,000 tables"));
    assert!(faults(&list("dice", "d65536", 9_000)).contains("2,000,000 rows"));
    assert!(faults(&list("dice", "d2000/d2000", 9_000)).contains("operations for all its rolls"));
    assert!(faults(&format!("a = {}", "[".repeat(100_000))).contains("not valid TOML"));
}

#[test]
fn a_repeated_roll_is_solved_once_but_charged_each_time() {
    let heavy = |index| format!("r{index} = 'd700/d700+{}'\n", index % 5);
    let text = format!("[dice]\n{}", (0..8).map(heavy).collect::<String>());
    let solved = config(&text);
    for index in 0..8 {
        let Table::Dice(roll) = find(&solved, &format!("r{index}")) else { panic!() };
        assert_eq!(roll.table.min(), index % 5);
    }
    // The fault is at the roll that passes the limit.
    let each = Analysis::spending("d700/d700+0", false).unwrap().0.work;
    let text = format!("[dice]\n{}", (0..500).map(heavy).collect::<String>());
    assert!(faults(&text).starts_with(&format!("tables.toml:{}:", 7_500_000_000 / each + 2)));
}

#[test]
fn the_pages_keys_change_no_code() {
    let page =
        "[output]\ntitle = 'Odds'\npublish = ['sword crit', 'byLevel[1]']\n[labels]\nattack = '⚔'";
    assert_eq!(rust(&format!("{CLEAN}{page}")), rust(CLEAN));
}

#[test]
fn a_label_or_a_published_name_must_name_something() {
    crate::assert_faults(&[
        ("standard = true", &[]),
        ("chance = { five_star = '1%', tiers = ['1%', '2%'] }", &[]),
        ("loot.gems = { 'Red ruby' = 1 }", &[]),
        ("waits.featured.from = 'five_star'", &[]),
        ("[output]", &[]),
        ("publish = ['FiveStar', 'x6', 'featured', 'tiers[1]',", &[]),
        ("'five_stra',", &["names no table or wait", "did you mean `five_star`"]),
        ("'Red ruby',", &["names no table or wait"]),
        ("'FIVE_STAR',", &["repeats"]),
        ("'tiers',", &["repeats"]),
        ("'tiers[2]',", &["from 0 to 1"]),
        ("'gems[0]',", &["not an array"]),
        ("5]", &["in quotes"]),
        ("[labels]", &[]),
        ("five-star = '5★'", &[]),
        ("FIVE_STAR = 'Five'", &["`5★` already"]),
        ("'red ruby' = 'Ruby'", &["names no table, wait or outcome", "did you mean `Red ruby`"]),
        ("gems = ' '", &["empty"]),
        ("featured = 7", &["in quotes"]),
        ("a.b = 'c'", &["with a dot"]),
    ]);
    assert!(faults("output.title = 5").contains("in quotes"));
    assert!(faults("output.publish = []").contains("empty list"));
    assert!(faults("output.titel = 'a'").contains("did you mean `title`"));
    assert!(!faults("dice.a = 'd6+'\nlabels.a = 'A'").contains("[labels]"));
}

#[test]
fn a_table_and_an_outcome_of_one_name_can_be_labelled_together_or_apart() {
    for (labels, table) in
        [("gold = 'Coins'", "Coins"), ("GOLD = 'Purse'\ngold = 'Coins'", "Purse")]
    {
        let page = config(&format!("loot.item.gold.gold = 1\n[labels]\n{labels}")).page;
        assert_eq!(page.labels.values().collect::<Vec<_>>(), [table]);
        assert_eq!(page.outcome_labels["gold"], "Coins");
    }
}
