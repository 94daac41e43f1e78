//! `--memory`, a level in brackets, and the flags of a wait that go with them.

use crate::Folder;

fn game() -> Folder {
    Folder::with(&[("tables.toml", include_str!("../../../tests/data/players.toml"))])
}

#[test]
fn what_cannot_be_asked_is_refused_with_what_can() {
    let game = game();
    for (command, piece) in [
        ("roll zombie", "\"ZOMBIE[10]\""),
        ("wait zombie --get Coins", "\"ZOMBIE[10]\""),
        ("show polish[2]", "--memory polish=2"),
        ("show five_star --memory five_star=35", "prd-tables wait \"FIVE_STAR\" --memory"),
        ("show banner --memory five_stra=35", "did you mean `FIVE_STAR`?"),
        ("show banner --memory five_star", "as in `five_star=35`"),
        ("show banner --memory five_star=-1", "from 0 to 4,294,967,295"),
        ("show crypt[4] --memory crypt/Map=1", "no counter that this question can reach"),
        ("roll 2d6 --memory five_star=1", "nothing here has a counter"),
        ("wait 1/2 --memory five_star=1", "nothing here has a counter"),
        ("wait polish --until 2 --memory polish=2", "done at the start"),
        ("wait 1/2 --share 75", "no % sign"),
        ("wait 1/2 --share 0%", "above 0%"),
    ] {
        game.run(&command.split(' ').collect::<Vec<_>>()).expect(2, &[piece]);
    }
}

#[test]
fn a_list_with_no_level_takes_the_luck_and_the_counters_of_any() {
    let run = game().run(&["show", "crypt", "--memory", "crypt/Map=1", "--luck", "50"]);
    assert_eq!((run.status, &*run.err), (0, ""));
    let low = game().run(&["show", "zombie[3]", "--luck", "50"]);
    assert!(low.err.contains("luck changes nothing"), "{}", low.err);
}
