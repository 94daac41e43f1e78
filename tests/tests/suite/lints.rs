//! Generated code and the macros compile under a game's strictest lints, however little of them it uses.

#![forbid(dead_code, unreachable_pub, unused_imports, non_snake_case, non_upper_case_globals)]

use prd_tables::{dice, loot, pity};

mod unused {
    include!("../../../examples/game/src/tables.rs");
    prd_tables::prd_table!();
}

mod partly_used {
    include!("../../../examples/game/src/tables.rs");
}

#[test]
fn an_outcome_is_debugged_as_its_variant() {
    assert_eq!(format!("{:?}", partly_used::Perk::Haste), "Haste");
}

#[test]
fn the_macros_need_no_lint_allowed() {
    assert_eq!(dice!("2d6").max(), 12);
    assert_eq!(pity!(base = "1/50", hard = 50).guaranteed_by(), Some(50));
    assert_eq!(loot!('a' => 1, 'b' => 3).roll(u64::MAX), 'b');
}
