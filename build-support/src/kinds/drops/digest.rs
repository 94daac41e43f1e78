//! A list's digest, as `docs/porting.md` specifies it. It is a Merkle hash, so shared tables cost nothing.

use super::list::{Count, DropGroup, Gives, Row};
use crate::base::fnv::Fnv;

/// That of a list with these rows, which may roll those already in `group`.
pub(super) fn of(own: &[Row], weighted: &[Row], group: &DropGroup) -> u64 {
    let mut digest = Fnv::new();
    let rows = own.iter().map(|row| (0, row)).chain(weighted.iter().map(|row| (1, row)));
    for (part, row) in rows {
        digest.write(&[part, u8::from(row.is_lucky)]);
        digest.write(&row.threshold.to_le_bytes());
        let (kind, value) = match row.gives {
            Gives::Nothing => (0, 0),
            Gives::Item(variant) => {
                let mut name = Fnv::new();
                name.write(group.outcomes.variants[variant].name.as_bytes());
                (1, name.finish())
            }
            Gives::List(index) => (2, group.lists[index].digest),
            Gives::Distinct(index) => (3, group.lists[index].digest),
        };
        let count = match row.count {
            Count::Range(low, high) => (0, u64::from(low) | u64::from(high) << 32),
            Count::Dice(index) => (1, group.counts[index].digest()),
        };
        for (kind, value) in [(kind, value), count] {
            digest.write(&[kind]);
            digest.write(&value.to_le_bytes());
        }
    }
    digest.finish()
}
