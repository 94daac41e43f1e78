//! `TABLES_DIGEST`. Peers on different releases compare it, so its recipe never changes.

use super::config::Config;
use super::entry::Table;
use crate::base::fnv::Fnv;
use crate::kinds::outcomes::Outcome;

impl Config {
    /// The hash of one line for each table and enum, as `docs/porting.md` specifies.
    #[must_use]
    pub fn digest(&self) -> u64 {
        let tables = self.tables().map(|(label, table)| {
            let (kind, outcomes) = match table {
                Table::Chance(ppm) | Table::Prd(ppm) | Table::Quota(ppm) => {
                    (format!("prd:{ppm}"), None)
                }
                Table::Dice(roll) => (format!("dice:{:016x}", roll.table.digest()), None),
                Table::Pity(pity) => (format!("pity:{:016x}", pity.curve.digest()), None),
                Table::Drops(list) => (
                    format!("drops:{:016x}:{}", list.list().digest, list.group.outcomes.name),
                    None,
                ),
                Table::Loot(loot) => (
                    format!("loot:{:016x}:{}:", loot.indexes.digest(), loot.group.name),
                    Some(loot.outcomes().collect()),
                ),
            };
            (format!("{label}={kind}"), outcomes.unwrap_or_default())
        });
        let enums = self.enums.iter();
        let enums =
            enums.map(|group| (format!("{}=enum:", group.name), group.variants.iter().collect()));
        let standard = self.standard.then(|| ("PRD_C=standard".to_owned(), Vec::new()));
        // No two lines start alike, so their starts give their order, and the names need not be held as text.
        let mut lines: Vec<(String, Vec<&Outcome>)> = tables.chain(enums).chain(standard).collect();
        lines.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        let mut digest = Fnv::new();
        for (start, outcomes) in lines {
            digest.write(start.as_bytes());
            for (index, outcome) in outcomes.into_iter().enumerate() {
                digest.write(if index == 0 { b"" } else { b"," });
                for byte in outcome.name.bytes() {
                    digest.write(if matches!(byte, b',' | b'\\') { b"\\" } else { b"" });
                    digest.write(&[byte]);
                }
            }
            digest.write(b"\n");
        }
        digest.finish()
    }
}
