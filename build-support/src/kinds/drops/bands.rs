//! A written list, cut into runs of levels with the same rows.

use std::ops::Range;

use super::written::{RowOdds, WrittenRow};
use crate::diagnostic::Fault;
use crate::kinds::loot::Shares;

/// A list whose rows are each valid.
pub(crate) struct WrittenList {
    /// Where it starts.
    pub offset: usize,
    /// Its label.
    pub name: String,
    /// Whether a row has `moves`.
    pub keeps_level: bool,
    /// In the order that they are written.
    pub rows: Vec<WrittenRow>,
    /// They cover every level. A list with no levels has one.
    pub bands: Vec<WrittenBand>,
}

/// The list as it would be written out for the levels from `first` to `last`.
pub(crate) struct WrittenBand {
    pub first: u32,
    pub last: u32,
    /// Indexes into the list's rows, in order.
    pub rows: Vec<usize>,
    /// That each of those drops or is picked, with no luck and an empty memory.
    pub chances: Vec<f64>,
    pub pick: Pick,
}

/// How one of a band's weighted rows is picked.
pub(crate) enum Pick {
    /// It has none.
    None,
    Shares(Shares),
    /// It has a curve. The threshold of each weighted row is 0 for a curve and for the rest.
    Curves(Vec<u64>),
}

/// Says at which levels a fault is, unless it is at all of them.
pub(crate) fn at_levels(first: u32, last: u32, fault: Fault) -> Fault {
    match (first, last) {
        (0, u32::MAX) => fault,
        _ if first == last => fault.within(format!("at level {first}")),
        (_, u32::MAX) => fault.within(format!("at level {first} and above")),
        _ => fault.within(format!("at levels {first} to {last}")),
    }
}

impl WrittenList {
    /// Whether its own rows depend on a level.
    pub fn has_bands(&self) -> bool {
        self.keeps_level || self.rows.iter().any(|row| row.levels.is_some())
    }

    /// The first level of each band, in order.
    pub fn band_firsts(&self) -> Vec<u32> {
        let mut firsts = vec![0];
        for row in self.rows.iter().filter(|row| self.keeps_level || row.levels.is_some()) {
            let ((first, last), values) = (row.span(), row.odds.len().max(row.counts.len()));
            firsts.extend((first..=last).take(values).chain(last.checked_add(1)));
        }
        firsts.sort_unstable();
        firsts.dedup();
        firsts
    }

    /// How many bands there would be, and rows in them, without making any.
    pub fn size(&self, firsts: &[u32]) -> usize {
        self.rows
            .iter()
            .map(|row| covered(row, firsts).len())
            .fold(firsts.len(), usize::saturating_add)
    }

    /// The bands, with their rows but no odds yet.
    pub fn split(&self, firsts: &[u32]) -> Vec<WrittenBand> {
        let lasts = firsts[1..].iter().map(|next| next - 1).chain([u32::MAX]);
        let band = |(&first, last)| WrittenBand {
            first,
            last,
            rows: Vec::new(),
            chances: Vec::new(),
            pick: Pick::None,
        };
        let mut bands: Vec<_> = firsts.iter().zip(lasts).map(band).collect();
        for (index, row) in self.rows.iter().enumerate() {
            bands[covered(row, firsts)].iter_mut().for_each(|band| band.rows.push(index));
        }
        bands
    }

    pub fn band_at(&self, level: u32) -> &WrittenBand {
        &self.bands[self.bands.partition_point(|band| band.last < level)]
    }
}

/// The indexes of the bands that have the row.
fn covered(row: &WrittenRow, firsts: &[u32]) -> Range<usize> {
    let (first, last) = row.span();
    firsts.partition_point(|&level| level < first)..firsts.partition_point(|&level| level <= last)
}

impl WrittenBand {
    /// Says that a fault is in this band.
    pub fn locate(&self, fault: Fault) -> Fault {
        at_levels(self.first, self.last, fault)
    }

    /// Whether the `"rest"` of its pick can gain from other rows, or be spent. `rows` are its list's.
    pub fn tracks_rest(&self, rows: &[WrittenRow]) -> bool {
        let mut each = self.rows.iter().map(|&row| &rows[row]).zip(&self.chances);
        matches!(self.pick, Pick::Curves(_))
            || each.any(|(row, &chance)| row.can_be_spent() && row.is_weighted() && chance > 0.0)
    }

    /// For each of its rows, whether some memory gives it a chance.
    pub fn can_drop<'b>(&'b self, rows: &'b [WrittenRow]) -> impl Iterator<Item = bool> {
        let tracks_rest = self.tracks_rest(rows);
        let mut thresholds = match &self.pick {
            Pick::Curves(thresholds) => thresholds.iter(),
            _ => [].iter(),
        };
        self.rows.iter().zip(&self.chances).map(move |(&row, &chance)| {
            let odds = rows[row].odds_at(self.first);
            let threshold = rows[row].is_weighted().then(|| thresholds.next()).flatten();
            chance > 0.0
                || threshold.is_some_and(|&threshold| threshold > 0)
                || matches!(odds, RowOdds::Curve { .. })
                || (tracks_rest && odds.is_rest())
        })
    }
}
