//! A group's lists as flat arrays of numbers. Generated Rust, `load`, the JSON and the other languages
//! all spell this, and each runtime repeats the flags.

use super::list::{Count, DropGroup, Gives, Row};

/// The lists of a group, which refer to their rows and guides by index.
#[derive(Debug, Default)]
pub struct Layout {
    /// In the group's order.
    pub lists: Vec<Span>,
    /// Each list's own rows, then its weighted ones.
    pub rows: Vec<Record>,
    /// For each equal part of a list's bits, the first of its weighted rows that the part can pick.
    pub guides: Vec<u16>,
}

/// Where one list is in the arrays.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// The index of its first row.
    pub first: u32,
    /// How many rows drop on their own.
    pub own: u32,
    /// How many weighted rows follow those.
    pub weighted: u32,
    /// Where its guide starts.
    pub guide: u32,
    /// The length of its guide: a power of two, or 0 with no weighted rows.
    pub parts: u32,
    /// How many bits pick a lucky row, or `u64::MAX` if all do.
    pub lucky_bits: u64,
}

/// One row.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// For a row of its own, its chance in units of 2^-63. For a weighted one, the last bits that pick it.
    pub threshold: u64,
    /// A row with none of `ITEM`, `TABLE` and `DISTINCT` gives nothing.
    pub flags: u32,
    /// The index of its item or its list.
    pub target: u32,
    /// Its least count or, if it is `ROLLED`, an index into the group's counts.
    pub low: u32,
    /// Its greatest count, or 0 if it is `ROLLED`.
    pub high: u32,
}

impl Layout {
    /// Lays the group out.
    #[must_use]
    pub fn new(group: &DropGroup) -> Self {
        let mut layout = Self::default();
        for list in &group.lists {
            let guide = guide(&list.weighted);
            layout.lists.push(Span {
                first: layout.rows.len() as u32,
                own: list.own.len() as u32,
                weighted: list.weighted.len() as u32,
                guide: layout.guides.len() as u32,
                parts: guide.len() as u32,
                lucky_bits: lucky_bits(&list.weighted),
            });
            layout.rows.extend(list.rows().map(Record::new));
            layout.guides.extend(guide);
        }
        layout
    }
}

impl Span {
    /// The index of its first row, of its first weighted row, and of the row after its last.
    #[must_use]
    pub fn bounds(self) -> [u32; 3] {
        [self.first, self.first + self.own, self.first + self.own + self.weighted]
    }
}

impl Record {
    /// It gives an item.
    pub const ITEM: u32 = 1;
    /// It rolls a list.
    pub const TABLE: u32 = 2;
    /// It picks different rows of a list.
    pub const DISTINCT: u32 = 4;
    /// Luck multiplies its chance or its weight.
    pub const LUCKY: u32 = 8;
    /// Its count is a roll of dice.
    pub const ROLLED: u32 = 16;

    fn new(row: &Row) -> Self {
        let (gives, target) = match row.gives {
            Gives::Nothing => (0, 0),
            Gives::Item(variant) => (Self::ITEM, variant),
            Gives::List(index) => (Self::TABLE, index),
            Gives::Distinct(index) => (Self::DISTINCT, index),
        };
        let (rolled, low, high) = match row.count {
            Count::Range(low, high) => (0, low, high),
            Count::Dice(index) => (Self::ROLLED, index as u32, 0),
        };
        let flags = gives | rolled | if row.is_lucky { Self::LUCKY } else { 0 };
        Self { threshold: row.threshold, flags, target: target as u32, low, high }
    }

    /// Whether it has that flag.
    #[must_use]
    pub fn has(self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    /// All but the threshold, in the order that every runtime takes.
    #[must_use]
    pub fn numbers(self) -> [u32; 4] {
        [self.flags, self.target, self.low, self.high]
    }
}

/// A guide table (Chen and Asau, 1974). With four parts to a row, few picks look past the next row.
fn guide(weighted: &[Row]) -> Vec<u16> {
    let parts = if weighted.is_empty() { 0 } else { (4 * weighted.len()).next_power_of_two() };
    let first = |part: usize| {
        let bits = (part as u64) << (64 - parts.ilog2());
        weighted.partition_point(|row| row.threshold < bits) as u16
    };
    (0..parts).map(first).collect()
}

fn lucky_bits(weighted: &[Row]) -> u64 {
    let befores = [None].into_iter().chain(weighted.iter().map(Some));
    let lucky = weighted.iter().zip(befores).filter(|(row, _)| row.is_lucky);
    let bits = lucky.map(|(row, before)| {
        before.map_or(row.threshold.saturating_add(1), |before| row.threshold - before.threshold)
    });
    bits.fold(0, u64::saturating_add)
}
