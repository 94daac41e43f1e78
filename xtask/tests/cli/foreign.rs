//! The C#, C and TypeScript outputs. `.ci/ports` compiles and runs them.

use std::fs;

use serde_json::{Value, json};

use crate::Folder;

const OUTPUTS: &str = "[output]\ncsharp = 'T.cs'\nc = 't.h'\ntypescript = 't.ts'\n";
const FILES: [&str; 3] = ["T.cs", "t.h", "t.ts"];

fn game(rest: &str) -> Folder {
    Folder::with(&[("tables.toml", &format!("{OUTPUTS}{rest}"))])
}

fn generated(rest: &str) -> [String; 3] {
    let game = game(rest);
    game.run(&["gen"]).expect(0, &[]);
    FILES.map(|name| game.read(name))
}

#[test]
fn they_are_checked_and_someones_own_file_is_kept() {
    let game = game("[prd]\ncrit = '25%'");
    game.run(&["gen", "--check"]).expect(1, &FILES);
    game.run(&["gen"]).expect(0, &[]);
    for name in FILES {
        let text = game.read(name);
        game.write(name, &text.replace('\n', "\r\n"));
        game.run(&["gen", "--check"]).expect(0, &[]);
        game.write(name, &text.replace("250000", "260000"));
        game.run(&["gen", "--check"]).expect(1, &[name]);
        let mine = "public enum Mine\n{\n    A = 1 << 2,\n}\n";
        game.write(name, mine);
        game.run(&["gen"]).expect(2, &[name, "was not generated"]);
        assert_eq!(game.read(name), mine);
        game.write(name, &text);
    }
}

#[test]
fn the_order_of_keys_moves_no_byte() {
    let one = generated("[prd]\na = '1%'\nb = '2%'\n[loot.x]\np = 1\n[loot.y]\nq = 1");
    let other = generated("[loot.y]\nq = 1\n[prd]\nb = '2%'\na = '1%'\n[loot.x]\np = 1");
    assert!(one == other);
}

#[test]
fn a_namespace_is_spelled_for_each_language() {
    let [csharp, c, _] = generated("[prd]\ncrit = '1%'");
    assert!(csharp.contains("namespace PrdTables\n") && c.contains("prd_chance PRD_CRIT ="));
    for (namespace, in_csharp, in_c) in [
        ("My.Game", "My.Game", "my_game_chance MY_GAME_CRIT"),
        ("MyGame", "MyGame", "my_game_chance MY_GAME_CRIT"),
        (" lock.out ", "@lock.@out", "lock_out_chance LOCK_OUT_CRIT"),
    ] {
        let [csharp, c, _] = generated(&format!("namespace = '{namespace}'\n[prd]\ncrit = '1%'"));
        assert_eq!(csharp.matches(&format!("namespace {in_csharp}\n")).count(), 2);
        assert!(c.contains(in_c) && !c.to_lowercase().contains("prd_"), "{namespace}");
    }
    for bad in ["''", "'My Game'", "'2d'", "'A..B'", "'A.'", "'A{}'", "'Épée'", "7"] {
        let game = game(&format!("namespace = {bad}"));
        game.run(&["gen"]).expect(2, &["tables.toml:5:", "namespace", "My.Game"]);
    }
}

#[test]
fn a_name_is_refused_only_by_the_language_that_it_collides_in() {
    for (tables, key, pieces) in [
        ("prd = { a_1 = '1%', a1 = '2%' }", "csharp", ["in C#", "`A_1`", "both are named A1"]),
        ("prd.to_string = '1%'", "csharp", ["in C#", "`TO_STRING` on line 2", "ToString"]),
        ("prd.item_a = '1%'\nloot.item.a = 1", "c", ["in C,", "the outcome `a`", "PRD_ITEM_A"]),
        ("loot.uint8_array.a = 1", "typescript", ["in TypeScript", "line 2", "Uint8Array"]),
    ] {
        for output in ["rust", "csharp", "c", "typescript"] {
            let config = format!("output = {{ json = 'j', {output} = 'o' }}\n{tables}");
            let game = Folder::with(&[("tables.toml", &config)]);
            if output == key {
                assert!(game.run(&["gen"]).expect(2, &pieces).contains("help: rename"));
            } else {
                game.run(&["gen"]).expect(0, &[]);
            }
            assert_eq!(game.path("j").exists(), output != key);
        }
    }
}

/// `.ci/ports` compiles such names.
#[test]
fn a_name_that_the_language_has_gains_an_underscore_and_a_warning() {
    for (namespace, tables, warning) in [
        ("size", "[dice]\nmax = 'd6'", Some("3: in C, SIZE_MAX is written SIZE_MAX_")),
        ("int", "[loot.fast8]\nMin = 1", Some("3: in C, INT_FAST8_MIN is written INT_FAST8_MIN_")),
        ("uint64", "[dice]\nc = 'd6'", Some("3: in C, UINT64_C is written UINT64_C_")),
        ("const", "[loot.cast]\na = 1", Some("3: in C, const_cast is written const_cast_")),
        ("System.Array", "", Some("2: in C#, the namespace is System_.Array")),
        ("System", "[loot.collections]\na = 1", Some("2: in C#, the namespace is System_,")),
        ("size", "[dice]\nmin = 'd6'", None),
        ("System.Arrays", "[loot.array]\na = 1", None),
        ("System.Collections", "", None),
    ] {
        let run = game(&format!("namespace = '{namespace}'\n{tables}")).run(&["gen"]);
        let is_right = warning.map_or(run.err.is_empty(), |warning| run.err.contains(warning));
        assert!(run.status == 0 && is_right, "{namespace}: {}", run.err);
    }
}

#[test]
fn a_rolls_text_stays_inside_its_comment() {
    let [csharp, c, typescript] = generated("[dice]\na = \"d6\\n<3 &&\\u2028d2=1 [x\\ry]\"");
    assert!(csharp.contains("/// <summary>d6 &lt;3 &amp;&amp; d2=1 [x y]</summary>\n"));
    assert!(c.contains("/// `d6 <3 && d2=1 [x y]`\n"));
    assert!(typescript.contains("/** `d6 <3 && d2=1 [x y]` */\n"));
    game("[dice]\na = 'd6 [*/]'").run(&["gen"]).expect(2, &["tables.toml:6:"]);
}

/// `.ci/ports` compiles such names, and reads them back.
#[test]
fn an_outcomes_name_is_ascii_in_a_literal_and_one_line_in_a_comment() {
    let [csharp, c, typescript] = generated(
        r#"[loot.a]
"é\"\\??/\u2028<🗡" = 1"#,
    );
    let literal = r#""\u00e9\"\\??/\u2028<\ud83d\udde1""#;
    assert!(csharp.contains(literal) && typescript.contains(literal));
    assert!(csharp.contains(r#"<summary>é"\??/&#x2028;&#x3c;&#x1f5e1;</summary>"#));
    assert!(c.contains(r#""\303\251\"\\\?\?/\342\200\250<\360\237\227\241""#));
}

#[test]
fn c_spells_plain_words_as_written_and_other_names_from_their_variant() {
    let names = ["a  b", "x_1", "HP", "king's", "Sword +1", "20815", "p.q", "pq", "Épée"];
    let rows = names.map(|name| format!("\"{name}\" = 1\n")).concat();
    let [_, c, _] =
        generated(&format!("[loot.item]\nall = {{ {} }}", rows.trim().replace('\n', ", ")));
    for words in ["A__B", "X_1", "HP", "KINGS", "SWORD_PLUS1", "ITEM20815", "P_Q", "PQ", "EPEE"] {
        assert!(c.contains(&format!("    PRD_ITEM_{words},\n")), "{words}");
    }
}

/// `.ci/ports` compiles every such name.
#[test]
fn a_name_of_ours_gives_way_to_the_configs() {
    let [csharp, c, typescript] = generated(
        "[prd]\ntables = '1%'\ntables_h = '1%'\n[loot]\nchance = { a = 1 }\nshuffle = { a = 1 }\nshuffle_name = { a = 1 }",
    );
    for piece in ["enum Chance\n", "public Chance_ Chance\n", "class Tables_\n", "Chance_ Tables ="]
    {
        assert!(csharp.contains(piece), "{piece}");
    }
    for piece in [
        "enum prd_shuffle {",
        "void prd_shuffle_(",
        "*prd_shuffle_name_(",
        "#ifndef PRD_TABLES_H_\n",
        "prd_chance_ PRD_TABLES_H =",
    ] {
        assert!(c.contains(piece), "{piece}");
    }
    assert!(typescript.contains("type Chance =") && typescript.contains("TABLES: Chance_ ="));
}

/// `.ci/ports` rolls each sort.
#[test]
fn a_lists_type_says_whether_it_needs_a_memory_or_a_level() {
    let [csharp, c, typescript] = generated(
        "[drops.item]
        plain = [{ item = 'a' }, { item = '@floor[3]' }]
        floor = [{ item = 'a', level = '2+' }]
        crypt = [{ item = '@floor', once = true }]
        ladder = [{ item = 'a', level = '0..2', moves = '+1' }]
        mixed = [[{ item = 'a' }], [{ item = 'a', once = true }]]",
    );
    for (name, kind, in_c) in [
        ("Plain", "DropList<Item>", "drop_list"),
        ("Floor", "ByLevel<DropList<Item>>", "drop_list_by_level"),
        ("Crypt", "ByLevel<PlayerList<Item>>", "player_list_by_level"),
        ("Ladder", "PlayerList<Item>", "player_list"),
        ("Mixed", "PlayerList<Item>[]", "player_list"),
    ] {
        let upper = name.to_uppercase();
        assert!(csharp.contains(&format!("readonly {kind} {name} =")), "{name}");
        assert!(c.contains(&format!("const prd_{in_c} PRD_{upper}")), "{name}");
        let declared = typescript.replace(": readonly ", ": ");
        assert!(declared.contains(&format!("const {upper}: {kind} =")), "{name}");
    }
}

#[test]
fn the_c_header_is_ascii() {
    let [_, c, _] = generated(
        "[dice]\na = 'd6 [épée]'\n[loot.b]\n'剣' = 1\n[drops]\nc = [{ item = 'é', once = true }]",
    );
    assert!(c.contains(r#""C/\303\251""#));
    assert!(c.is_ascii() && c.contains(r"/// `d6 [\u{e9}p\u{e9}e]`"));
}

/// Runs `gen` with these outcomes, and gives the C# lines that hold a number.
fn numbers(game: &Folder, outcomes: &[&str]) -> Vec<String> {
    let rows: String = outcomes.iter().map(|name| format!("loot.item.{name} = 1\n")).collect();
    game.write("tables.toml", &format!("output.csharp = 'T.cs'\n{rows}"));
    game.run(&["gen"]).expect(0, &[]);
    game.run(&["gen", "--check"]).expect(0, &[]);
    let text = game.read("T.cs");
    let tables = text.split_once("// Saved assets").map_or("", |(_, removed)| removed);
    let members = text.split_once("public enum Item").map_or("", |(_, rest)| rest);
    let members = members.lines().take_while(|line| !line.contains('}'));
    let lines = members.chain(tables.lines().filter(|line| line.contains("Removed")));
    lines.filter(|line| line.contains('=')).map(|line| line.trim().to_owned()).collect()
}

#[test]
fn a_csharp_member_keeps_its_number() {
    let game = Folder::with(&[]);
    assert_eq!(numbers(&game, &["a", "b"]), ["A = 0,", "B = 1,"]);
    assert_eq!(numbers(&game, &["c", "b", "a"]), ["A = 0,", "B = 1,", "C = 2,"]);
    assert_eq!(numbers(&game, &["b", "a"]), ["A = 0,", "B = 1,", "// Removed: Item.C = 2"]);
    game.write("T.cs", &format!("\u{feff}{}", game.read("T.cs").replace('\n', "\r\n")));
    assert_eq!(numbers(&game, &["d", "b", "a"])[2..], ["D = 3,", "// Removed: Item.C = 2"]);
    assert_eq!(numbers(&game, &[]).len(), 4);
    assert_eq!(numbers(&game, &["e", "d", "c"])[..3], ["C = 2,", "D = 3,", "E = 4,"]);
}

#[test]
fn stored_csharp_keeps_its_numbers() {
    let stored = |file: &str| {
        Folder::with(&[("T.cs", &fs::read_to_string(format!("../tests/fixtures/{file}")).unwrap())])
    };
    let outcomes = ["axe", "kings_sword", "gold"];
    assert_eq!(
        numbers(&stored("v4/Tables.cs"), &outcomes),
        ["Gold = 0,", "KingsSword = 1,", "Axe = 2,"]
    );
    assert_eq!(
        numbers(&stored("enum-numbers/Tables.cs"), &outcomes),
        ["Gold = 0,", "KingsSword = 2,", "Axe = 3,", "// Removed: Item.Opal = 1"]
    );
}

#[test]
fn gen_says_when_it_numbers_afresh() {
    let with_enum = game("[loot.item]\na = 1");
    with_enum.run(&["gen"]).expect(0, &["The enums of T.cs are numbered afresh"]);
    assert!(!with_enum.run(&["gen"]).expect(0, &[]).contains("afresh"));
    assert!(!game("[prd]\na = '1%'").run(&["gen"]).expect(0, &[]).contains("afresh"));
}

#[test]
fn a_merge_that_confuses_the_numbers_is_refused() {
    let game = Folder::with(&[]);
    numbers(&game, &["a", "b"]);
    let text = game.read("T.cs");
    let conflict = |ours: &str, theirs: &str| {
        format!("\n<<<<<<< HEAD\n{ours}\n=======\n{theirs}\n>>>>>>> other")
    };
    for (merged, message) in [
        ("B = 1,\nC = 1,".to_owned(), "Item.B and Item.C both have the number 1"),
        (conflict("B,", "C,"), "Item.B and Item.C both have the number 1"),
        (conflict("B = 1,", "B = 2,"), "Item.B has both the numbers 1 and 2"),
        ("B = 1,\n// Removed: Item.C = 0".to_owned(), "Item.A and Item.C both have the number 0"),
        ("B = one,".to_owned(), "is not an enum's member"),
        ("C = 2147483647,".to_owned(), "no numbers left"),
    ] {
        let merged = text.replace("B = 1,", &merged);
        game.write("T.cs", &merged);
        game.run(&["gen"]).expect(2, &[message, "help:"]);
        game.run(&["gen", "--check"]).expect(2, &[message]);
        assert_eq!(game.read("T.cs"), merged);
    }
    game.write("T.cs", &text.replace("B = 1,", &conflict("B = 1,", "B = 1,\nC = 5,")));
    assert_eq!(numbers(&game, &["c", "b", "a"]), ["A = 0,", "B = 1,", "C = 5,"]);
}

#[test]
fn the_json_has_each_row_of_a_drop_list() {
    let game = game(
        "json = 'j'\n[loot.item]\ngems = { ruby = 1 }\n[drops.item]\nwolf = [{ item = 'a\"', chance = '50%', lucky = true, count = '2d2' },
        { item = '@gems', weight = 1, count = '1..3' }, { weight = 1 }]",
    );
    game.run(&["gen"]).expect(0, &[]);
    let file: Value = serde_json::from_str(&game.read("j")).unwrap();
    let (wolf, group) = (&file["drops"]["WOLF"], &file["drop_groups"]["Item"]);
    assert_eq!((&wolf["enum"], &wolf["list"]), (&json!("Item"), &json!(1)));
    let expected = json!({
        "own": [{ "threshold": (1_u64 << 62).to_string(), "lucky": true, "item": 1, "roll": 0 }],
        "weighted": [
            { "threshold": i64::MAX.to_string(), "lucky": false, "table": 0, "range": [1, 3] },
            { "threshold": u64::MAX.to_string(), "lucky": false, "range": [1, 1] },
        ],
    });
    assert_eq!(group["lists"][1], expected);
    assert_eq!(group["counts"][0]["pairs"][2], json!([4, u64::MAX.to_string()]));
    assert_eq!(file["enums"]["Item"], json!(["ruby", "a\""]));
}

#[test]
fn the_first_stored_outputs_are_still_ours_and_keep_their_digest() {
    let fixture = |name: &str| fs::read_to_string(format!("../tests/fixtures/v4/{name}")).unwrap();
    let game = Folder::with(&[("tables.toml", &fixture("tables.toml"))]);
    let names = ["Tables.cs", "tables.h", "tables.ts"];
    for name in names {
        game.write(name, &(fixture(name) + "\n"));
    }
    game.run(&["gen"]).expect(0, &["wrote Tables.cs", "wrote tables.h", "wrote tables.ts"]);
    let digest = |text: &str| {
        let (_, rest) = text.split_once("Peers compare it").unwrap();
        rest.lines().nth(1).unwrap().to_owned()
    };
    for name in names {
        assert_eq!(digest(&game.read(name)), digest(&fixture(name)));
    }
}
