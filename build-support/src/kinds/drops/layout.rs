//! A group's lists as flat arrays of numbers. Generated Rust, `load`, the JSON and the other languages
//! all spell this, and each runtime repeats the flags.

use super::list::{Count, DropGroup, Form, Gives, LevelBand, LevelFrom, List, Row};
use super::rule::{Move, Rule};

/// The lists of a group, which refer to all else by index. Curves and counters are the group's own.
#[derive(Debug, Default)]
pub struct Layout {
    /// In the group's order.
    pub lists: Vec<ListRecord>,
    /// Each list's own rows, then its weighted ones, or else its bands.
    pub rows: Vec<Record>,
    /// For each equal part of a list's bits, the first of its weighted rows that the part can pick.
    pub guides: Vec<u16>,
    /// In the group's order.
    pub rules: Vec<RuleRecord>,
    /// The counters that each rule zeroes.
    pub resets: Vec<u32>,
}

/// Where one list is in the arrays.
#[derive(Clone, Copy, Debug)]
pub struct ListRecord {
    /// The index of its first row.
    pub first: u32,
    /// How many rows drop on their own, or how many bands it has.
    pub own: u32,
    /// How many weighted rows follow those.
    pub weighted: u32,
    /// Where its guide starts.
    pub guide: u32,
    /// The length of its guide: a power of two, or 0 with no weighted rows or with `CURVES`.
    pub parts: u32,
    /// How many bits pick a lucky row, or `u64::MAX` if all do.
    pub lucky_bits: u64,
    /// Flags, which are 0 for a list that has no bands and does not remember.
    pub form: u32,
    /// Its level if that is `FIXED`, or the index of its `COUNTER`.
    pub level: u32,
}

/// One row, or one band, which is a `TABLE` whose threshold is its last level.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// As that of a `Row`.
    pub threshold: u64,
    /// A row with none of `ITEM`, `TABLE` and `DISTINCT` gives nothing. The high bits hold its rule.
    pub flags: u32,
    /// The index of its item or its list.
    pub target: u32,
    /// Its least count or, if it is `ROLLED`, an index into the group's counts.
    pub low: u32,
    /// Its greatest count, or 0 if it is `ROLLED`.
    pub high: u32,
}

/// One rule. A number whose flag it lacks is 0.
#[derive(Clone, Copy, Debug)]
pub struct RuleRecord {
    /// Which parts it has.
    pub flags: u32,
    /// The index of its `CURVE`.
    pub curve: u32,
    /// The counter of that curve's misses.
    pub misses: u32,
    /// The counter that spends it, with `ONCE`.
    pub once: u32,
    /// Where its resets start and end.
    pub resets: [u32; 2],
    /// The counter that it moves `UP`, `DOWN` or `TO`.
    pub level: u32,
    /// By how much, or to where.
    pub amount: u32,
}

impl Layout {
    /// Lays the group out.
    #[must_use]
    pub fn new(group: &DropGroup) -> Self {
        let mut layout = Self::default();
        for list in &group.lists {
            let shared = if list.form == Form::Weights { &list.weighted[..] } else { &[] };
            let bands = if let Form::Bands(_, bands) = &list.form { &bands[..] } else { &[] };
            let (guide, (form, level)) = (guide(shared), form(list, group));
            layout.lists.push(ListRecord {
                first: layout.rows.len() as u32,
                own: (list.own.len() + bands.len()) as u32,
                weighted: list.weighted.len() as u32,
                guide: layout.guides.len() as u32,
                parts: guide.len() as u32,
                lucky_bits: lucky_bits(shared),
                form,
                level,
            });
            layout.rows.extend(list.rows().map(Record::new).chain(bands.iter().map(Record::band)));
            layout.guides.extend(guide);
        }
        for rule in &group.rules {
            layout.rules.push(RuleRecord::new(rule, layout.resets.len()));
            layout.resets.extend(rule.resets.iter().map(|&counter| counter as u32));
        }
        layout
    }
}

impl ListRecord {
    /// A roll can reach a rule, or a level that is a counter.
    pub const REMEMBERS: u32 = 1;
    /// Its pick has a curve.
    pub const CURVES: u32 = 2;
    /// Its records are bands. The level is its caller's, unless it is `FIXED` or a `COUNTER`.
    pub const BANDS: u32 = 4;
    /// Its bands are at a fixed level.
    pub const FIXED: u32 = 8;
    /// Its bands are at the level that a counter holds.
    pub const COUNTER: u32 = 16;
    /// One of its weighted rows can be spent. Without this or `CURVES`, its pick is a plain one.
    pub const SPENDS: u32 = 32;

    /// Whether it has that flag.
    #[must_use]
    pub fn has(self, flag: u32) -> bool {
        self.form & flag != 0
    }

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
    /// The flags' bits from this one up are 0, or else 1 more than the index of its rule.
    pub const RULE_SHIFT: u32 = 8;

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
        let rule = row.rule.map_or(0, |index| index as u32 + 1) << Self::RULE_SHIFT;
        let flags = gives | rolled | rule | if row.is_lucky { Self::LUCKY } else { 0 };
        Self { threshold: row.threshold, flags, target: target as u32, low, high }
    }

    fn band(band: &LevelBand) -> Self {
        let (threshold, target) = (band.last.into(), band.list as u32);
        Self { threshold, flags: Self::TABLE, target, low: 1, high: 1 }
    }

    /// The index of its rule.
    #[must_use]
    pub fn rule(self) -> Option<u32> {
        (self.flags >> Self::RULE_SHIFT).checked_sub(1)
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

impl RuleRecord {
    /// Its chance follows a curve.
    pub const CURVE: u32 = 1;
    /// A counter spends it.
    pub const ONCE: u32 = 2;
    /// It is the rest of its pick.
    pub const REST: u32 = 4;
    /// It rolls a table whose rows are each spent in turn.
    pub const NO_REPEATS: u32 = 8;
    /// It starts that table again when none is left.
    pub const REFILLS: u32 = 16;
    /// It raises a level.
    pub const UP: u32 = 32;
    /// It lowers a level.
    pub const DOWN: u32 = 64;
    /// It sets a level.
    pub const TO: u32 = 128;

    fn new(rule: &Rule, first_reset: usize) -> Self {
        let (moves, level, amount) = match rule.moves {
            None => (0, 0, 0),
            Some((level, Move::Up(amount))) => (Self::UP, level, amount),
            Some((level, Move::Down(amount))) => (Self::DOWN, level, amount),
            Some((level, Move::To(amount))) => (Self::TO, level, amount),
        };
        let parts = [
            (rule.curve.is_some(), Self::CURVE),
            (rule.once.is_some(), Self::ONCE),
            (rule.is_rest, Self::REST),
            (rule.no_repeats, Self::NO_REPEATS),
            (rule.refills, Self::REFILLS),
        ];
        let (curve, misses) = rule.curve.unwrap_or_default();
        Self {
            flags: parts.iter().fold(moves, |flags, &(has, flag)| flags | (u32::from(has) * flag)),
            curve: curve as u32,
            misses: misses as u32,
            once: rule.once.unwrap_or_default() as u32,
            resets: [first_reset, first_reset + rule.resets.len()].map(|index| index as u32),
            level: level as u32,
            amount,
        }
    }

    /// Whether it has that flag.
    #[must_use]
    pub fn has(self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    /// In the order that every runtime takes.
    #[must_use]
    pub fn numbers(self) -> [u32; 8] {
        let Self { flags, curve, misses, once, resets: [first, end], level, amount } = self;
        [flags, curve, misses, once, first, end, level, amount]
    }
}

/// A list's `form` and `level`.
fn form(list: &List, group: &DropGroup) -> (u32, u32) {
    let (form, level) = match list.form {
        Form::Weights => (0, 0),
        Form::Curves => (ListRecord::CURVES, 0),
        Form::Bands(LevelFrom::Caller, _) => (ListRecord::BANDS, 0),
        Form::Bands(LevelFrom::Fixed(level), _) => (ListRecord::BANDS | ListRecord::FIXED, level),
        Form::Bands(LevelFrom::Counter(index), _) => {
            (ListRecord::BANDS | ListRecord::COUNTER, index as u32)
        }
    };
    let mut rules = list.weighted.iter().map(|row| group.rule(row));
    let spends = rules.any(|rule| rule.once.is_some() || rule.no_repeats);
    let spends = if spends { ListRecord::SPENDS } else { 0 };
    (form | spends | if list.remembers { ListRecord::REMEMBERS } else { 0 }, level)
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
