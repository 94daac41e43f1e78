//! Solved lists, as the runtime takes them. `docs/porting.md` specifies how they roll.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::rule::Rule;
use crate::base::ratio::Ratio;
use crate::diagnostic::Fault;
use crate::dice::table::DiceTable;
use crate::kinds::outcomes::Outcomes;
use crate::kinds::pity::PityTable;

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
    /// What rows do with the player's memory. No two are alike.
    pub rules: Vec<Rule>,
    /// The curves that the rules follow.
    pub curves: Vec<PityTable>,
    /// The name of each counter that the rules and the lists use, such as `FIVE_STAR` or `PIECES/Helm`.
    pub counters: Vec<String>,
}

/// The rows that can drop.
#[derive(Debug)]
pub struct List {
    /// Each is rolled, in order.
    pub own: Vec<Row>,
    /// Then one of these is picked.
    pub weighted: Vec<Row>,
    /// How it picks, or else the lists that it stands for.
    pub form: Form,
    /// The label of the table that it comes from, such as `GEMS` or `ZOMBIE[85]`.
    pub name: String,
    /// Whether a roll can reach a rule or a level that is a counter, at any level.
    pub remembers: bool,
    /// Whether the level that it is rolled at makes a difference.
    pub is_by_level: bool,
    /// Covers the lists that it rolls.
    pub digest: u64,
}

/// How a list is rolled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    /// Its weighted rows share the bits out between them.
    Weights,
    /// Its pick has a curve, so its weighted rows take their chances in order.
    Curves,
    /// It has no rows, and stands for another list at each level. The last band ends at `u32::MAX`.
    Bands(LevelFrom, Vec<LevelBand>),
}

/// Which level chooses a list's band, and is passed to the tables that it rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelFrom {
    /// That of whoever rolls it.
    Caller,
    /// That of a name such as `@zombie[85]`.
    Fixed(u32),
    /// Its own, which is the group's counter at this index.
    Counter(usize),
}

/// A run of levels with the same rows. It starts after the band before it, or at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelBand {
    /// Its highest level.
    pub last: u32,
    /// The index of an earlier list, which may have no rows. Only under a fixed level does it have bands itself.
    pub list: usize,
}

/// One row that can drop.
#[derive(Clone, Debug)]
pub struct Row {
    /// For a row of its own, or in a pick with a curve, its chance in units of 2^-63, which is 0 if it
    /// is a curve or the rest. For any other weighted row, the last bits that pick it.
    pub threshold: u64,
    /// That it drops, or that it is picked, with no luck and an empty memory.
    pub chance: f64,
    /// For a row of its own with no curve, that chance exactly.
    pub exact: Option<Box<Ratio>>,
    /// What it gives.
    pub gives: Gives,
    /// How many items, or how many rolls.
    pub count: Count,
    /// Whether luck multiplies its chance or its weight.
    pub is_lucky: bool,
    /// An index into the group's rules.
    pub rule: Option<usize>,
}

/// What a row gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    /// Only a weighted row can, or one that resets or moves.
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
    /// As in `at`.
    pub level: u32,
    /// The counters that the player starts with, by their exact names. One that is absent is 0.
    pub memory: BTreeMap<String, u32>,
}

/// The warning for luck on a list with nothing `lucky`.
#[must_use]
pub fn luck_changes_nothing() -> Fault {
    Fault::new(
        "luck changes nothing here, since no row that can drop is lucky",
        "add `lucky = true` to the rows that it should change",
    )
}

/// The refusal of a question that needs a level, about a list by level that was given none.
#[must_use]
pub fn needs_a_level(name: &str) -> Fault {
    Fault::new(
        format!("`{name}` is by level, and no level is given"),
        format!("put one in brackets, as in \"{name}[10]\""),
    )
}

impl List {
    /// Its own rows, then the weighted ones.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.own.iter().chain(&self.weighted)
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
