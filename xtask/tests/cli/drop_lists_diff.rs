//! Drop lists in `diff`.

use crate::snapshots::pin;
use crate::{Folder, Run};

const CONFIG: &str = r#"
[loot.item]
gems = { ruby = 1, opal = 3 }
[drops.item]
boss = [{ item = "@chest", count = "1..2" }]
chest = [
  { item = "bones" },
  { item = "coins", chance = "10%", count = 1000 },
  { item = "coins", weight = 2, count = "1..6" },
  { item = "@gems", weight = 1, count = 2 },
  { weight = 1 },
]
"#;

fn diff(old: &str, new: &str, flags: &[&str]) -> Run {
    let game = Folder::with(&[("old.toml", old), ("new.toml", new)]);
    game.run(&[&["diff", "old.toml", "new.toml", "--exit-code"], flags].concat())
}

fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(CONFIG.to_owned(), |config, (old, new)| {
        assert!(config.contains(old), "{old}");
        config.replace(old, new)
    })
}

#[test]
fn every_edit_is_named_before_its_knock_on_changes() {
    let bones = "  { item = \"bones\" },\n";
    let edits: [&[_]; 11] = [
        &[("count = 1000", "count = 2000")],
        &[("\"1..6\"", "\"2..5\"")],
        &[("\"10%\",", "\"10%\", lucky = true,")],
        &[("count = 2 }", "count = 2, distinct = true }")],
        &[(bones, ""), ("  { weight = 1 },\n", &format!("  {{ weight = 1 }},\n{bones}"))],
        &[("  { item = \"coins\", chance = \"10%\", count = 1000 },\n", "")],
        &[("{ item = \"bones\" }", "{ item = \"bones\", chance = \"50%\" }")],
        &[("{ weight = 1 }", "{ weight = 5 }")],
        &[("ruby = 1", "ruby = 3"), ("\"1..6\"", "\"d6\"")],
        &[
            ("[loot.item]\ngems = { ruby = 1, opal = 3 }\n", ""),
            (
                "boss =",
                "gems = [{ item = 'ruby', weight = 1 }, { item = 'opal', weight = 3 }]\nboss =",
            ),
        ],
        &[("boss =", "imp = [{ item = '@gems', chance = '50%', count = 2 }]\nboss =")],
    ];
    let mut texts = edits.map(|edit| diff(CONFIG, &edited(edit), &[]).expect(1, &[])).to_vec();
    texts.push(diff(CONFIG, &edited(edits[0]), &["--format", "markdown"]).expect(1, &[]));
    // 10% of 1,000 and half of 3.5, then 10% of 2,000 and the same.
    assert!(texts[0].contains("mean 101.75 → 201.75"), "{}", texts[0]);
    pin("drop_lists_diff", &texts.join("----\n"));
}

#[test]
fn a_respelling_is_no_change() {
    let respelled = edited(&[
        ("\"bones\" }", "\"bones\", chance = \"100%\", count = \"1..1\" }"),
        ("\"10%\"", "\"1 in 10\""),
        ("\"1..6\"", "\"d6\""),
        ("weight = 2", "weight = 4"),
        ("weight = 1", "weight = 2"),
    ]);
    assert_eq!(diff(CONFIG, &respelled, &[]).expect(0, &[]), "No odds change.\n");
}

#[test]
fn one_edit_deep_in_a_game_fits_a_screen() {
    let others: String = (1..=30).map(|n| format!("{{ item = 'b{n}', weight = 1 }},")).collect();
    let game = |weight: u32| {
        let mut config =
            format!("[drops.item]\ntier0 = [{{ item = 'a', weight = {weight} }}, {others}]\n");
        for tier in 1..=36 {
            let (below, item) = (tier - 1, format!("{{ item = 'i{tier}', weight = 1 }}"));
            config += &format!("tier{tier} = [{item}, {{ item = '@tier{below}', weight = 3 }}]\n");
            for monster in 1..=8 {
                config += &format!(
                    "m{tier}_{monster} = [{{ item = '@tier{tier}', count = {monster} }}]\n"
                );
            }
        }
        config
    };
    let text = diff(&game(1), &game(3), &[]).expect(1, &["in 324 unedited tables"]);
    assert!(text.starts_with("changed TIER0: row a weight 1 → weight 3\n"), "{text}");
    assert!(text.lines().count() <= 24, "{text}");
    assert!(diff(&game(1), &game(3), &["--all"]).expect(1, &[]).lines().count() > 30 * 324);
}
