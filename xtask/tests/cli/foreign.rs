//! The C#, C and TypeScript outputs. `.ci/ports` compiles and runs them.

use std::fs;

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
        game.write(name, "// Mine.\n");
        game.run(&["gen"]).expect(2, &[name]);
        assert_eq!(game.read(name), "// Mine.\n");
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
        ("loot.uniform.a = 1", "csharp", ["in C#", "the enum `Uniform`", "the file needs"]),
        ("prd.item_a = '1%'\nloot.item.a = 1", "c", ["in C,", "the outcome `a`", "PRD_ITEM_A"]),
        ("loot.counter.a = 1", "c", ["in C,", "the enum `Counter`", "prd_counter"]),
        ("prd.tables_h = '1%'", "c", ["in C,", "line 2", "PRD_TABLES_H"]),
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
        ("int", "[loot.fast8]\nmin = 1", Some("3: in C, INT_FAST8_MIN is written INT_FAST8_MIN_")),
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
    for text in ["dice.a = 'd6 [*/]'", "loot.a.'b*/' = 1", "loot.a.'b\"' = 1", "loot.a.'b\\' = 1"] {
        let game = Folder::with(&[("tables.toml", &format!("{text}\n{OUTPUTS}"))]);
        game.run(&["gen"]).expect(2, &["tables.toml:1:"]);
    }
}

/// The runtime above the tables may be mended, so only the tables are held to their bytes.
#[test]
fn the_first_stored_outputs_are_still_ours_and_keep_their_tables() {
    let fixture = |name: &str| fs::read_to_string(format!("../tests/fixtures/v4/{name}")).unwrap();
    let game = Folder::with(&[("tables.toml", &fixture("tables.toml"))]);
    let names = ["Tables.cs", "tables.h", "tables.ts"];
    for name in names {
        game.write(name, &(fixture(name) + "\n"));
    }
    game.run(&["gen"]).expect(0, &["wrote Tables.cs", "wrote tables.h", "wrote tables.ts"]);
    let tables = |text: &str| text.split_once("Peers compare it").unwrap().1.to_owned();
    for name in names {
        assert_eq!(tables(&game.read(name)), tables(&fixture(name)));
    }
}
