//! The edit changes the sheet's lists, and no other byte.

use std::fs;

use super::{DRAGON, SHEET, import, imported, refused};
use crate::Folder;

#[test]
fn every_spelling_of_a_group_is_edited_in_place() {
    // `{old}` is a list to replace, and what is between `<` and `>` is to be added.
    for template in [
        "# top\n[drops.item] # group\n{old} # beside\n\n# below\nrat = [ {item='A'} ]\n[prd]\ncrit='5%'\n",
        "[drops.Item]\nrat = [{item='A'}] # beside<\n{new}>\n\n# crits\n[prd]\ncrit='5%'\n",
        "[drops.item] # empty<\n{new}>\n",
        "drops.item.{old}\nprd.crit='5%'\ndrops.item.rat = [{item='A'}]\n",
        "drops.item.rat = [{item='A'}]<\ndrops.item.{new}>\nprd.crit='5%'\n",
        "[drops]\nitem.rat = [{item='A'}]<\nitem.{new}>\nbat = [{item='A'}]\n",
        "[drops]\nitem = { rat = [{item='A'}]<, {new}> }\n",
        "drops = { item = { {old} } }\n",
        "drops = { item.rat = [{item='A'}]<, item.{new}> }\n",
        "drops = { bat = [{item='A'}]<, item.{new}> }\n",
        "drops = {< item.{new} >}\n",
        "drops.bat = [{item='A'}]<\n\n[drops.item]\n{new}>\n",
        "[[drops.item.rat]]\nitem = 'A'<\n\n[drops.item]\n{new}>\n",
    ] {
        let old: String = template.split(['<', '>']).step_by(2).collect();
        let old = old.replace("{old}", "dragon = [{ item = 'Egg' }]");
        let new =
            template.replace(['<', '>'], "").replace("{old}", DRAGON).replace("{new}", DRAGON);
        assert_eq!(imported(&old, SHEET), new);
        let windows = |text: &str| format!("\u{feff}#\n{}", text.trim_end()).replace('\n', "\r\n");
        assert_eq!(imported(&windows(&old), SHEET), windows(&new));
    }
}

#[test]
fn comments_follow_their_rows() {
    let old = "[drops.item]\nIceRat = [ # rat\n    # above A\n    {item='A'},  # A\n    {item='B'}, # B\n    {item='C'} # C\n    # end\n]\n";
    let new = "[drops.item]\nIceRat = [ # rat\n    { item = \"C\", chance = \"5%\" }, # C\n    # above A\n    {item='A'},  # A\n    # end\n]\n";
    assert_eq!(imported(old, "Table,Item,Chance\nicerat,C,5%\nice rat,A,Always\n"), new);
    assert_eq!(imported(old, "Table,Item,Chance\nICE_RAT,A\n,B\n,C\n"), old);
}

#[test]
fn comments_stay_with_a_row_that_changes() {
    let old = "[drops.item]\nrat = [\n  { item = 'A', chance = '5%' }, # common\n  {\n    item = 'A', # rare\n    # a lot\n    chance = '1%', count = 9\n  },\n]\n";
    let new = "[drops.item]\nrat = [\n  # rare\n  # a lot\n  { item = \"A\", chance = \"2%\", count = 9 },\n  { item = \"A\", chance = \"6%\" }, # common\n]\n";
    assert_eq!(imported(old, "Table,Item,Chance,Count\nrat,A,2%,9\n,A,6%\n"), new);
}

#[test]
fn rows_under_headings_stay_so() {
    let [a, b] = [
        "[[drops.item.rat]] # one\nitem = 'A' # first",
        "# two\n[[drops.item.rat]]\n# rare\nitem = 'B'\nchance = '5%'",
    ];
    let config = |first: &str, second: &str| format!("{first}\n\n[prd]\ncrit = '5%'\n\n{second}\n");
    let old = config(a, b);
    let changed = b.replace("'B'\nchance = '5%'", "\"B\"");
    let longer = config(&changed, &format!("{a}\n\n[[drops.item.rat]]\nitem = \"D\""));
    assert_eq!(imported(&old, "Table,Item,Chance\nrat,B\n,A\n,D\n"), longer);
    let shorter = format!("{b}\n\n[prd]\ncrit = '5%'\n");
    assert_eq!(imported(&old, "Table,Item,Chance\nrat,B,5%\n"), shorter);
    refused(&old, "Table,Item,Chance\nrat,A\n,@B\n", &["row 3, column B"]);
}

#[test]
fn a_key_with_no_column_is_not_erased() {
    let old = "[drops.item]\nrat = [{ item = 'A', weight = 1, count = 2, lucky = true }, { item = 'B', weight = 1, count = 1 }]\n";
    let erased = ["row 2, column B: this row has `count = 2`", "`lucky = true`"];
    refused(old, "Table,Item,Weight\nrat,A,1\n", &erased);
    let only = |row| format!("[drops.item]\nrat = [\n  {{ {row}, chance = \"5%\" }},\n]\n");
    assert_eq!(imported(old, "Table,Item,Chance,Min,Max,Lucky\nrat,A,5%\n"), only("item = \"A\""));
    assert_eq!(imported(old, "Table,Item,Chance\nrat,B,5%\n"), only("item = \"B\""));
}

#[test]
fn only_a_names_own_spellings_replace_its_list() {
    let old = "[drops.item]\ndragon = [{ item = 'A' }]\n";
    refused(old, "Table,Item,Chance\nDragon+,B\n", &["`Dragon+` collides with `dragon` on line 2"]);
}

#[test]
fn a_wait_that_moves_is_compared() {
    let old = "[drops.item]\nrat = [{ item = 'A', chance = '50%' }]\n[waits]\ncoin = { from = '50%' }\ntail = { from = 'rat', get = 'A' }\n";
    let game =
        Folder::with(&[("tables.toml", old), ("drops.csv", "Table,Item,Chance\nrat,A,25%\n")]);
    import(&game).expect(0, &["changed wait TAIL", "mean 2 → 4"]);
}

#[test]
fn a_sheet_may_mend_a_config() {
    let old = "[drops.item]\nboss = [{ item = '@dragon' }]\n";
    assert_eq!(imported(old, SHEET), format!("{old}{DRAGON}\n"));
}

#[test]
fn lone_lists_and_arrays_are_not_lost() {
    refused("drops.item.dragon = [[{ item = 'A' }]]", SHEET, &["not a single list"]);
    refused("drops.item = [{ item = 'A' }]", SHEET, &["a list and not a group"]);
    let game = Folder::with(&[("tables.toml", "drops.dragon = []"), ("drops.csv", SHEET)]);
    game.run(&["import", "drops.csv", "--group", "Dragon"]).expect(0, &[]);
    assert_eq!(game.read("tables.toml"), format!("drops.{DRAGON}"));
}

#[test]
fn a_read_only_config_is_left_alone() {
    let game = Folder::with(&[("tables.toml", ""), ("drops.csv", SHEET)]);
    let writable = fs::metadata(game.path("tables.toml")).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(game.path("tables.toml"), read_only).unwrap();
    import(&game).expect(2, &["read-only"]);
    assert_eq!(game.read("tables.toml"), "");
    fs::set_permissions(game.path("tables.toml"), writable).unwrap();
}

#[cfg(unix)]
#[test]
fn a_link_is_followed() {
    let game = Folder::with(&[("real/tables.toml", ""), ("drops.csv", SHEET)]);
    std::os::unix::fs::symlink("real/tables.toml", game.path("tables.toml")).unwrap();
    import(&game).expect(0, &[]);
    assert!(game.path("tables.toml").is_symlink());
    assert!(game.read("real/tables.toml").contains(DRAGON));
    assert_eq!(fs::read_dir(game.path("real")).unwrap().count(), 1);
}
