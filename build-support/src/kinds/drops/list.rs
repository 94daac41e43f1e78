//! Solved lists, as the runtime takes them. `docs/porting.md` specifies how they roll.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::base::ratio::Ratio;
use crate::diagnostic::Fault;
use crate::dice::table::DiceTable;
use crate::kinds::outcomes::Outcomes;

/// The most picks of a `distinct` row.
pub const MAX_DISTINCT: u32 = 16;

/// The lists that share an enum.
#[derive(Debug)]
pub struct DropGroup {
    /// The enum.
    pub outcomes: Arc<Outcomes>,
    /// Each rolls only earlier ones.
    pub lists: Vec<List>,
    /// The counts that are rolls of dice.
    pub counts: Vec<DiceTable>,
}

/// The rows that can drop.
#[derive(Debug)]
pub struct List {
    /// Each is rolled, in order.
    pub own: Vec<Row>,
    /// Then one of these is picked.
    pub weighted: Vec<Row>,
    /// Covers the lists that it rolls.
    pub digest: u64,
}

/// One row that can drop.
#[derive(Clone, Debug)]
pub struct Row {
    /// For a row of its own, its chance in units of 2^-63. For a weighted one, the last bits that pick it.
    pub threshold: u64,
    /// That it drops, or that it is picked, with no luck.
    pub chance: f64,
    /// For a row of its own, that chance exactly.
    pub exact: Option<Box<Ratio>>,
    /// What it gives.
    pub gives: Gives,
    /// How many items, or how many rolls.
    pub count: Count,
    /// Whether luck multiplies its chance or its weight.
    pub is_lucky: bool,
}

/// What a row gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    /// Only a weighted row can.
    Nothing,
    /// An index into the group's variants.
    Item(usize),
    /// Rolls of the group's list at this index.
    List(usize),
    /// Different rows of the list at this index, which has only weighted rows of items.
    Distinct(usize),
}

/// How many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Count {
    /// From the first to the second, all alike.
    Range(u32, u32),
    /// An index into the group's counts.
    Dice(usize),
}

/// What a question about a list depends on, besides the list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Circumstances {
    /// As in `roll_with`.
    pub luck: i32,
}

/// The warning for luck on a list with nothing `lucky`.
#[must_use]
pub fn luck_changes_nothing() -> Fault {
    Fault::new(
        "luck changes nothing here, since no row that can drop is lucky",
        "add `lucky = true` to the rows that it should change",
    )
}

impl DropGroup {
    /// Each list that a roll of the one at `index` can reach at this luck, itself included, and each
    /// outcome that it can give.
    #[must_use]
    pub fn reach(&self, index: usize, luck: i32) -> (BTreeSet<usize>, BTreeSet<usize>) {
        let (mut lists, mut outcomes, mut open) =
            (BTreeSet::from([index]), BTreeSet::new(), vec![index]);
        let can_drop =
            |row: &&Row| !(row.is_lucky && luck <= -100) && row.count.ends(&self.counts).1 > 0;
        while let Some(index) = open.pop() {
            for row in self.lists[index].rows().filter(can_drop) {
                match row.gives {
                    Gives::Nothing => {}
                    Gives::Item(variant) => _ = outcomes.insert(variant),
                    Gives::List(inner) | Gives::Distinct(inner) => {
                        open.extend(lists.insert(inner).then_some(inner))
                    }
                }
            }
        }
        (lists, outcomes)
    }

    /// Whether the list at `index`, or any table that it rolls, has a lucky row.
    #[must_use]
    pub fn has_luck(&self, index: usize) -> bool {
        let (lists, _) = self.reach(index, 0);
        lists.into_iter().any(|index| self.lists[index].rows().any(|row| row.is_lucky))
    }
}

impl List {
    /// Its own rows, then the weighted ones.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.own.iter().chain(&self.weighted)
    }

    /// The index of each list that it rolls.
    pub fn nested(&self) -> impl Iterator<Item = usize> {
        self.rows()
            .filter_map(|row| if let Gives::List(index) = row.gives { Some(index) } else { None })
    }
}

impl Count {
    /// Exactly one.
    pub const ONE: Self = Self::Range(1, 1);

    /// The least and the most. `counts` are its group's.
    #[must_use]
    pub fn ends(self, counts: &[DiceTable]) -> (u32, u32) {
        match self {
            Self::Range(low, high) => (low, high),
            Self::Dice(index) => {
                (counts[index].min().unsigned_abs(), counts[index].max().unsigned_abs())
            }
        }
    }
}
