//! An accepted roll stays accepted only if what it spends never rises.

use prd_tables_build::__tool::Analysis;
use prd_tables_tests::reference;

#[test]
fn no_roll_spends_more_than_its_ceilings() {
    let rows = reference::rows(include_str!("../../data/spending.tsv"));
    assert!(rows.len() > 350);
    let mut risen = Vec::new();
    for row in &rows[1..] {
        let (roll, has_fractions) = (row[0], row[4] != "-");
        let (table, fractions) =
            Analysis::spending(roll, has_fractions).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(fractions.is_some(), has_fractions, "{roll}");
        let fractions = fractions.into_iter().flat_map(|spent| [spent.work, spent.bytes]);
        let spent = [table.work, table.bytes, table.rows].into_iter().chain(fractions);
        for ((spent, ceiling), limit) in spent.zip(&row[1..]).zip(&rows[0][1..]) {
            if spent > ceiling.parse().unwrap() {
                risen.push(format!("{roll}: {limit} rose from {ceiling} to {spent}"));
            }
        }
    }
    assert!(risen.is_empty(), "{}", risen.join("\n"));
}
