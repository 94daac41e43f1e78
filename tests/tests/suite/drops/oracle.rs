//! Small random lists, and the chance of every bag that they can give, by following the rules case by case.

use std::collections::BTreeMap;

use prd_tables::{Seed, below};

pub const ITEMS: [&str; 5] = ["a", "b", "c", "d", "e"];

/// How many of each item.
pub type Bag = [u32; ITEMS.len()];
pub type Bags = BTreeMap<Bag, f64>;

/// Each count as it is written, with its equally likely cases.
const COUNTS: [(&str, &[u32]); 9] = [
    ("1", &[1]),
    ("1", &[1]),
    ("2", &[2]),
    ("'0..1'", &[0, 1]),
    ("'1-2'", &[1, 2]),
    ("'max(d3-2,0)*2'", &[0, 0, 2]),
    ("'0–2'", &[0, 1, 2]),
    ("'2d2-1'", &[1, 2, 2, 3]),
    ("0", &[0]),
];

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Nothing,
    Item(usize),
    Table(usize),
    Distinct(usize),
}

#[derive(Clone, Copy)]
struct Row {
    target: Target,
    /// A weight, or else sixths of a chance.
    share: u32,
    is_weighted: bool,
    is_lucky: bool,
    count: usize,
}

/// `t0` is a loot table, `t1` is fit for `distinct`, and each later list rolls earlier ones.
pub struct Lists(Vec<Vec<Row>>);

pub struct Rules {
    pub luck: i32,
    pub allowed: [bool; ITEMS.len()],
}

impl Lists {
    pub const LAST: usize = 3;

    pub fn random(case: u32) -> Self {
        let mut draws = 0;
        let mut pick = |cases: usize| {
            draws += 1;
            below(cases as u32, Seed::new(20).bits([case, draws, 0, 0])) as usize
        };
        let weighted = |target, share: usize| Row {
            target,
            share: share as u32,
            is_weighted: true,
            is_lucky: false,
            count: 0,
        };
        let loot =
            vec![weighted(Target::Item(0), 1 + pick(3)), weighted(Target::Item(1), 1 + pick(30))];
        let tiers =
            [Target::Item(2), Target::Table(0), Target::Item(3), Target::Item(4)].map(|target| {
                Row {
                    is_lucky: pick(2) == 0,
                    count: if target == Target::Table(0) { 0 } else { pick(COUNTS.len()) },
                    ..weighted(target, 1 + pick(9))
                }
            });
        let mut lists = vec![loot, tiers.to_vec()];
        for index in 2..=Self::LAST {
            let mut rows = Vec::new();
            for _ in 0..=pick(3) {
                let (is_weighted, share) = (pick(2) == 0, [0, 1, 2, 3, 5, 6, 6][pick(7)]);
                let (target, count) = match pick(8) {
                    0 if is_weighted => (Target::Nothing, 0),
                    1 => (Target::Distinct(0), pick(7)),
                    2 => (Target::Distinct(1), pick(COUNTS.len())),
                    3..=5 => (Target::Table(pick(index)), pick(7)),
                    _ => (Target::Item(pick(ITEMS.len())), pick(COUNTS.len())),
                };
                let share =
                    share + u32::from(is_weighted && !rows.iter().any(|row: &Row| row.is_weighted));
                rows.push(Row { target, share, is_weighted, is_lucky: pick(3) == 0, count });
            }
            lists.push(rows);
        }
        Self(lists)
    }

    pub fn toml(&self) -> String {
        let row = |row: &Row| {
            let item = match row.target {
                Target::Nothing => String::new(),
                Target::Item(item) => format!("item = '{}', ", ITEMS[item]),
                Target::Table(index) => format!("item = '@t{index}', "),
                Target::Distinct(index) => format!("item = '@t{index}', distinct = true, "),
            };
            let count = if row.count == 0 {
                String::new()
            } else {
                format!("count = {}, ", COUNTS[row.count].0)
            };
            let share = match row.share {
                weight if row.is_weighted => format!("weight = {weight}, "),
                6 if !row.is_lucky => String::new(),
                sixths => format!("chance = '{sixths}/6', "),
            };
            format!("{{ {item}{count}{share}lucky = {} }}", row.is_lucky)
        };
        let lists = self.0.iter().enumerate().skip(1).rev().map(|(index, rows)| {
            format!("t{index} = [{}]\n", rows.iter().map(row).collect::<Vec<_>>().join(", "))
        });
        let [a, b] = [0, 1].map(|index| self.0[0][index].share);
        format!(
            "[drops.item]\n{}[loot.item]\nt0 = {{ a = {a}, b = {b} }}\n",
            lists.collect::<String>()
        )
    }

    /// What one roll of the list at `index` gives.
    pub fn bags(&self, index: usize, rules: &Rules) -> Bags {
        let (weighted, own): (Vec<Row>, Vec<Row>) =
            self.0[index].iter().partition(|row| row.is_weighted);
        let total: f64 = weighted.iter().map(|row| rules.scaled(row)).sum();
        let allowed_items: Vec<Row> =
            weighted.iter().copied().filter(|row| rules.is_allowed_item(row)).collect();
        let mut whole = mix(weighted.iter().map(|row| {
            let is_refused = matches!(row.target, Target::Item(_)) && !rules.is_allowed_item(row);
            let bags = if is_refused {
                self.pick_items(&allowed_items, 1, rules)
            } else {
                self.row(row, rules)
            };
            (rules.scaled(row) / total, bags)
        }));
        for row in own
            .iter()
            .filter(|row| !matches!(row.target, Target::Item(_)) || rules.is_allowed_item(row))
        {
            let chance = (rules.scaled(row) / 600.0).min(1.0);
            whole = both(&whole, &mix([(chance, self.row(row, rules)), (1.0 - chance, empty())]));
        }
        whole
    }

    fn row(&self, row: &Row, rules: &Rules) -> Bags {
        let cases = COUNTS[row.count].1;
        mix(cases.iter().map(|&count| {
            let bags = match row.target {
                Target::Nothing => empty(),
                Target::Item(item) => Bags::from([(
                    std::array::from_fn(|each| if each == item { count } else { 0 }),
                    1.0,
                )]),
                Target::Table(index) => {
                    let once = self.bags(index, rules);
                    (0..count).fold(empty(), |bags, _| both(&bags, &once))
                }
                Target::Distinct(index) => {
                    let mut flat = self.flat(index);
                    flat.retain(|row| rules.is_allowed_item(row));
                    self.pick_items(&flat, count, rules)
                }
            };
            (1.0 / cases.len() as f64, bags)
        }))
    }

    /// With the loot table's rows in place of the row that rolls it.
    fn flat(&self, index: usize) -> Vec<Row> {
        let all: u32 = self.0[0].iter().map(|row| row.share).sum();
        let expand = |row: &Row| match row.target {
            Target::Table(_) => self.0[0]
                .iter()
                .map(|inner| Row { target: inner.target, share: inner.share * row.share, ..*row })
                .collect(),
            _ => vec![Row { share: row.share * all, ..*row }],
        };
        self.0[index].iter().flat_map(expand).collect()
    }

    fn pick_items(&self, rows: &[Row], picks: u32, rules: &Rules) -> Bags {
        if picks == 0 {
            return empty();
        }
        let total: f64 = rows.iter().map(|row| rules.scaled(row)).sum();
        mix(rows.iter().enumerate().map(|(index, row)| {
            let rest =
                self.pick_items(&[&rows[..index], &rows[index + 1..]].concat(), picks - 1, rules);
            (rules.scaled(row) / total, both(&self.row(row, rules), &rest))
        }))
    }
}

impl Rules {
    pub fn lucky(luck: i32) -> Self {
        Self { luck, allowed: [true; ITEMS.len()] }
    }

    fn scaled(&self, row: &Row) -> f64 {
        f64::from(row.share)
            * if row.is_lucky { f64::from((100 + self.luck).max(0)) } else { 100.0 }
    }

    fn is_allowed_item(&self, row: &Row) -> bool {
        matches!(row.target, Target::Item(item) if self.allowed[item])
    }
}

pub fn empty() -> Bags {
    Bags::from([(Bag::default(), 1.0)])
}

/// One of the cases, or an empty bag if none has a chance.
fn mix(cases: impl IntoIterator<Item = (f64, Bags)>) -> Bags {
    let mut mixed = Bags::new();
    for (chance, bags) in cases.into_iter().filter(|(chance, _)| *chance > 0.0) {
        bags.into_iter().for_each(|(bag, share)| *mixed.entry(bag).or_default() += chance * share);
    }
    if mixed.is_empty() { empty() } else { mixed }
}

fn both(a: &Bags, b: &Bags) -> Bags {
    let mut sums = Bags::new();
    for (ours, our_chance) in a {
        for (theirs, their_chance) in b {
            *sums.entry(std::array::from_fn(|item| ours[item] + theirs[item])).or_default() +=
                our_chance * their_chance;
        }
    }
    sums
}

pub fn chance(bags: &Bags, holds: impl Fn(&Bag) -> bool) -> f64 {
    bags.iter().filter(|(bag, _)| holds(bag)).map(|(_, chance)| chance).sum()
}
