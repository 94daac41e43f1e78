//! `.ci/games` also runs this unoptimised, as a game's debug build would, where frames are largest.

use prd_tables_build::DiceTable;

#[test]
fn the_deepest_rolls_fit_a_default_thread() {
    // Each level passes through every precedence.
    for (open, close, depth) in
        [("sum(", ")", 60), ("max(", ")", 60), ("[", "]", 64), ("(", ")d", 63)]
    {
        let level = format!("{open}1||1&&1=1+1*");
        let roll = format!("{}1{}", level.repeat(depth), close.repeat(depth));
        let thread = std::thread::Builder::new().stack_size(2 << 20);
        let table = thread.spawn(move || roll.parse::<DiceTable>()).unwrap().join().unwrap();
        assert_eq!(table.unwrap().min(), 1);
    }
}
