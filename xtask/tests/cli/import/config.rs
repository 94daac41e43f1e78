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
    assert_eq!(imported(old, "Table,Item,Chance\nicerat,C,5%\nice rat,A\n"), new);
    assert_eq!(imported(old, "Table,Item,Chance\nICE_RAT,A\n,B\n,C\n"), old);
}

#[test]
fn rows_under_headings_stay_so() {
    let old = "[[drops.item.rat]] # one\nitem = 'A'\n\n[prd]\ncrit = '5%'\n\n[[drops.item.rat]]\n# two\nitem = 'B'\nchance = '5%'\n";
    let longer = old.replace("'B'\nchance = '5%'", "\"C\"\n\n[[drops.item.rat]]\nitem = \"D\"");
    assert_eq!(imported(old, "Table,Item,Chance\nrat,A\n,C\n,D\n"), longer);
    let shorter = "[[drops.item.rat]] # one\nitem = \"Z\"\n\n[prd]\ncrit = '5%'\n";
    assert_eq!(imported(old, "Table,Item,Chance\nrat,Z\n"), shorter);
    refused(old, "Table,Item,Chance\nrat,A\n,B,x\n", &["row 3, column C"]);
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
