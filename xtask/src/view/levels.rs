//! The bands of a list that is by level.

use std::fmt;

use prd_tables_build::__tool::{DropList, LevelBand, Table};

use crate::render::{Text, listed};

/// A run of levels, with both its ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LevelRange {
    pub first: u32,
    pub last: u32,
}

/// As a config spells it.
impl fmt::Display for LevelRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { first, last: u32::MAX } => write!(f, "{first}+"),
            Self { first, last } if first == last => write!(f, "{first}"),
            Self { first, last } => write!(f, "{first}..{last}"),
        }
    }
}

impl LevelRange {
    pub const ALL: Self = Self { first: 0, last: u32::MAX };

    pub fn only(level: u32) -> Self {
        Self { first: level, last: level }
    }

    /// The runs that begin at each of `starts`, which rise.
    pub fn from_starts(starts: &[u32]) -> Vec<Self> {
        let lasts = starts.iter().skip(1).map(|next| next - 1).chain([u32::MAX]);
        starts.iter().zip(lasts).map(|(&first, last)| Self { first, last }).collect()
    }

    /// The levels of each band, with the index of its list.
    pub fn of_bands(bands: &[LevelBand]) -> impl Iterator<Item = (Self, usize)> {
        let firsts = [0].into_iter().chain(bands.iter().map(|band| band.last.wrapping_add(1)));
        bands.iter().zip(firsts).map(|(band, first)| (Self { first, last: band.last }, band.list))
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let (first, last) = (self.first.max(other.first), self.last.min(other.last));
        (first <= last).then_some(Self { first, last })
    }

    /// Such as "level 5" or "levels 10..19".
    pub fn label(self) -> String {
        format!("level{} {self}", if self.first == self.last { "" } else { "s" })
    }
}

/// In order, with those that touch made one.
pub fn merged(mut ranges: Vec<LevelRange>) -> Vec<LevelRange> {
    ranges.sort_by_key(|range| range.first);
    ranges.dedup_by(|next, kept| {
        let touches = next.first <= kept.last.saturating_add(1);
        kept.last = if touches { kept.last.max(next.last) } else { kept.last };
        touches
    });
    ranges
}

/// Such as "at levels 0..9 and 30+".
pub fn at_levels(ranges: &[LevelRange]) -> Text {
    match &merged(ranges.to_vec())[..] {
        [LevelRange::ALL] => "at every level".into(),
        [one] => format!("at {}", one.label()).into(),
        all => {
            Text::from("at levels ") + listed(all.iter().map(|it| it.to_string().into()), " and ")
        }
    }
}

/// The table, if it is a list whose caller's level makes a difference.
pub fn by_level(table: &Table) -> Option<&DropList> {
    match table {
        Table::Drops(list) if list.is_by_level() => Some(list),
        _ => None,
    }
}

/// The runs of levels in which it rolls alike, with the tables that it rolls.
pub fn bands(list: &DropList) -> Vec<LevelRange> {
    LevelRange::from_starts(&list.group.level_starts(list.index))
}
