//! Any text is refused or gives a sound table, within the budget's time and memory.

#![no_main]

use prd_tables_build::{__macros::solve_roll, __tool::Analysis};

libfuzzer_sys::fuzz_target!(|roll: &str| {
    // The smaller budget meters the same code, and tries ten times as many inputs.
    match solve_roll(roll) {
        Ok(Analysis { table, .. }) => {
            let whole = table.pmf().iter().sum::<f64>() + table.tail();
            assert!((whole - 1.0).abs() < 1e-9);
            let rolls = [0, 1 << 40, 1 << 63, u64::MAX].map(|bits| table.roll(bits));
            assert!(rolls.is_sorted() && table.min() <= rolls[0] && rolls[3] <= table.max());
            assert!(rolls.iter().all(|&total| table.probability(total) > 0.0));
            assert!(table.mean().is_finite() && table.variance() >= 0.0);
        }
        Err(error) => assert!(error.to_string().contains("\nhelp: ")),
    }
});
