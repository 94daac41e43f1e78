//! The solver's tables, one labelled row a line. Accept a change with `cargo insta review`.

use prd_tables_build::__tool::thresholds;
use prd_tables_build::prd_constant;

const DICE: [&str; 6] = ["x4", "x6", "x8", "x10", "x12", "x20"];

#[test]
fn prd_constants() {
    let row = |percent: u32| {
        let constant = prd_constant(percent * 10_000);
        format!("{percent:3}%  {:#018x}  {constant:?}\n", constant.to_bits())
    };
    insta::assert_snapshot!("prd", (0..=100).map(row).collect::<String>());
}

#[test]
fn exploding_dice() {
    for die in DICE {
        let table = crate::table(die);
        let lines = (1..).zip(table.pmf()).zip(&thresholds(&table).last_bits);
        let text: String = lines
            .map(|((total, chance), last)| {
                format!("{die} = {total:3}  up to {last:#018x}  {chance:?}\n")
            })
            .collect();
        insta::assert_snapshot!(die, text);
    }
}
