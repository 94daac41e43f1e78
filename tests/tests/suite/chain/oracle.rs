//! Small random lists that remember, and every way that a roll can go, by following the manual case by
//! case. It keeps every counter, and lumps nothing.

use std::collections::BTreeMap;

use prd_tables::{Seed, below};

pub const ITEMS: [&str; 5] = ["a", "b", "c", "d", "e"];
const CURVES: [(&str, &[f64]); 3] = [
    ("base = '25%', hard = 3", &[0.25, 0.25, 1.0]),
    ("base = '0%', hard = 2", &[0.0, 1.0]),
    ("attempts = ['12.5%', '50%']", &[0.125, 0.5]),
];

pub type Memory = BTreeMap<String, u32>;
/// A memory, and how many of each item.
pub type Ending = (Memory, [u32; ITEMS.len()]);
pub type Endings = BTreeMap<Ending, f64>;

#[derive(Clone, Copy, PartialEq)]
enum Share {
    /// In eighths.
    Chance(u32),
    Weight(u32),
    Curve(usize),
    Rest,
}

#[derive(Clone, Copy)]
struct Row {
    /// An item, or past those a table.
    target: usize,
    share: Share,
    is_weighted: bool,
    most: u32,
    lucky: bool,
    once: bool,
    no_repeats: bool,
    refills: bool,
    /// A curve, or past those the flat table.
    resets: Option<usize>,
    levels: (u32, u32),
    moves: i32,
}

/// `t0` is flat, and each later list rolls earlier ones.
pub struct Lists {
    tables: Vec<Vec<Row>>,
    pub luck: i32,
}

impl Lists {
    /// Some break a rule, and are refused.
    pub fn random(case: u32) -> Self {
        let mut draws = 0;
        let mut pick = |cases: usize| {
            draws += 1;
            below(cases as u32, Seed::new(27).bits([case, draws, 0, 0])) as usize
        };
        let plain = |target, share, is_weighted| Row {
            target,
            share,
            is_weighted,
            most: 1,
            lucky: false,
            once: false,
            no_repeats: false,
            refills: false,
            resets: None,
            levels: (0, 9),
            moves: 0,
        };
        let flat = (0..3).map(|item| plain(item, Share::Weight([1, 1, 1, 3][pick(4)]), true));
        let mut tables = vec![flat.collect::<Vec<_>>()];
        for index in 1..3 {
            let (form, climbs) = (pick(4), pick(4) == 0);
            let mut rows: Vec<Row> = Vec::new();
            for nth in 0..2 + pick(3) {
                let is_weighted = nth == 0 || pick(3) > 0;
                let share = match (is_weighted, form) {
                    (false, _) if pick(3) == 0 => Share::Curve(pick(3)),
                    (false, _) => Share::Chance([1, 3, 3, 8][pick(4)]),
                    (true, 0 | 1) => Share::Weight([1, 1, 2][pick(3)]),
                    (true, _) if nth == 0 => Share::Rest,
                    (true, 2) if pick(2) == 0 => Share::Curve(pick(3)),
                    (true, _) => Share::Chance(1 + pick(2) as u32),
                };
                let target =
                    if pick(2) == 0 { pick(ITEMS.len()) } else { ITEMS.len() + pick(index) };
                let no_repeats = target == ITEMS.len() && pick(3) > 0;
                let row = Row {
                    most: 1 + u32::from(pick(4) == 0),
                    lucky: (form != 2 || !is_weighted) && pick(5) == 0,
                    once: pick(5) == 0,
                    no_repeats,
                    refills: no_repeats && pick(2) == 0,
                    resets: (pick(6) == 0).then(|| pick(4)),
                    levels: if climbs && share != Share::Rest {
                        [(0, 1), (1, 2), (0, 9)][pick(3)]
                    } else {
                        (0, 9)
                    },
                    moves: if climbs { pick(3) as i32 - 1 } else { 0 },
                    ..plain(target, share, is_weighted)
                };
                // Twin rows are what the chain lumps.
                let twin = rows.last().filter(|last| nth > 1 && last.target < 4 && pick(3) == 0);
                let row = twin.map_or(row, |last| Row { target: last.target + 1, ..*last });
                rows.push(Row {
                    moves: if row.levels.1 == 9 { row.moves.min(0) } else { row.moves },
                    ..row
                });
            }
            let turn = pick(rows.len());
            rows.rotate_left(turn);
            tables.push(rows);
        }
        Self { tables, luck: [0, 0, 100, -100][pick(4)] }
    }

    pub fn toml(&self) -> String {
        let row = |row: &Row| {
            let (key, item) =
                (if row.is_weighted { "weight" } else { "chance" }, Self::name(row.target));
            let share = match row.share {
                Share::Chance(eighths) => format!("'{eighths}/8'"),
                Share::Weight(weight) => weight.to_string(),
                Share::Curve(curve) => format!("'@c{curve}'"),
                Share::Rest => "'rest'".to_owned(),
            };
            let Row { most, lucky, once, no_repeats, refills, levels, moves, .. } = row;
            let keys = [
                Some(format!(
                    "item = '{item}', {key} = {share}, count = '1..{most}', lucky = {lucky}"
                )),
                Some(format!("once = {once}, no_repeats = {no_repeats}, refills = {refills}")),
                row.resets.map(|nth| {
                    if nth < 3 { format!("resets = 'c{nth}'") } else { "resets = 't0'".into() }
                }),
                (levels.1 < 9).then(|| format!("level = '{}..{}'", levels.0, levels.1)),
                (*moves != 0).then(|| format!("moves = '{moves:+}'")),
            ];
            format!("  {{ {} }},\n", keys.into_iter().flatten().collect::<Vec<_>>().join(", "))
        };
        let curves = CURVES
            .iter()
            .enumerate()
            .map(|(nth, (keys, _))| format!("pity.c{nth} = {{ {keys} }}\n"));
        let lists = self.tables.iter().enumerate();
        let lists = lists.map(|(nth, rows)| {
            format!("drops.g.t{nth} = [\n{}]\n", rows.iter().map(row).collect::<String>())
        });
        curves.chain(lists).collect()
    }

    fn name(target: usize) -> String {
        ITEMS
            .get(target)
            .map_or_else(|| format!("@t{}", target - ITEMS.len()), |item| item.to_string())
    }

    /// One roll of `t2`.
    pub fn endings(&self, memory: &Memory) -> Endings {
        self.list(2, 0, &(memory.clone(), Default::default()))
    }

    fn list(&self, table: usize, level: u32, start: &Ending) -> Endings {
        let rows = &self.tables[table];
        let level = if rows.iter().any(|row| row.moves != 0) {
            get(&start.0, &format!("T{table}"))
        } else {
            level
        };
        let rows = rows.iter().filter(|row| (row.levels.0..=row.levels.1).contains(&level));
        let (weighted, own): (Vec<&Row>, Vec<_>) = rows.partition(|row| row.is_weighted);
        let mut endings = Endings::from([(start.clone(), 1.0)]);
        for row in own {
            endings = then(endings, |ending| self.in_order(table, level, &[row], ending));
        }
        if weighted.iter().any(|row| matches!(row.share, Share::Curve(_))) {
            return then(endings, |ending| self.in_order(table, level, &weighted, ending));
        }
        then(endings, |ending| {
            let live: Vec<&Row> = weighted
                .iter()
                .copied()
                .filter(|row| !self.is_spent(table, row, &ending.0))
                .collect();
            let eighths = |row: &&Row| {
                if let Share::Chance(share) | Share::Weight(share) = row.share { share } else { 0 }
            };
            let weight = |row: &Row| {
                let share = if row.share == Share::Rest {
                    8 - live.iter().map(eighths).sum::<u32>()
                } else {
                    eighths(&row)
                };
                f64::from(share) * self.scale(row)
            };
            mixed(
                live.iter().map(|row| (weight(row), self.give(table, level, row, ending.clone()))),
                ending,
            )
        })
    }

    fn scale(&self, row: &Row) -> f64 {
        if row.lucky { f64::from(100 + self.luck) / 100.0 } else { 1.0 }
    }

    fn is_spent(&self, table: usize, row: &Row, memory: &Memory) -> bool {
        (row.once && get(memory, &Self::mark(table, row)) > 0)
            || (row.no_repeats && !row.refills && self.unmarked(memory).is_empty())
    }

    fn mark(table: usize, row: &Row) -> String {
        format!("T{table}/{}", Self::name(row.target).replace('t', "T"))
    }

    fn unmarked(&self, memory: &Memory) -> Vec<&Row> {
        self.tables[0].iter().filter(|row| get(memory, &Self::mark(0, row)) == 0).collect()
    }

    /// A row of its own, or a pick with a curve.
    fn in_order(&self, table: usize, level: u32, rows: &[&Row], start: &Ending) -> Endings {
        let rows: Vec<_> = rows.iter().filter(|row| !self.is_spent(table, row, &start.0)).collect();
        let (mut missed, mut left, mut picks) = (start.clone(), 1.0_f64, Vec::new());
        for row in &rows {
            let chance = match row.share {
                Share::Chance(eighths) => f64::from(eighths) / 8.0 * self.scale(row),
                Share::Curve(curve) => {
                    let (name, chances) = (format!("C{curve}"), CURVES[curve].1);
                    let misses = get(&start.0, &name).min(chances.len() as u32 - 1);
                    set(&mut missed.0, name, (misses + 1).min(chances.len() as u32 - 1));
                    Some(chances[misses as usize])
                        .filter(|&chance| chance < 1.0)
                        .map_or(1.0, |chance| chance * self.scale(row))
                }
                _ => continue,
            };
            picks.push((Some(row), chance.min(left)));
            left -= chance.min(left);
        }
        picks.push((rows.iter().find(|row| row.share == Share::Rest), left));
        let each = picks.into_iter().map(|(row, chance)| {
            let mut ending = missed.clone();
            let Some(row) = row else { return (chance, [(ending, 1.0)].into()) };
            if let Share::Curve(curve) = row.share {
                set(&mut ending.0, format!("C{curve}"), 0);
            }
            (chance, self.give(table, level, row, ending))
        });
        mixed(each, start)
    }

    fn give(&self, table: usize, level: u32, row: &Row, (mut memory, bag): Ending) -> Endings {
        match row.resets {
            Some(curve @ ..3) => set(&mut memory, format!("C{curve}"), 0),
            Some(_) => memory.retain(|name, _| !name.starts_with("T0/")),
            None => {}
        }
        if row.once {
            set(&mut memory, Self::mark(table, row), 1);
        }
        let moved = get(&memory, &format!("T{table}")).saturating_add_signed(row.moves);
        set(&mut memory, format!("T{table}"), moved);
        let (start, mut each) = ((memory, bag), Vec::new());
        let mut so_far = Endings::from([(start.clone(), 1.0)]);
        for _ in 0..row.most {
            so_far = then(so_far, |ending| self.give_one(level, row, ending.clone()));
            each.push((1.0, so_far.clone()));
        }
        mixed(each.into_iter(), &start)
    }

    fn give_one(&self, level: u32, row: &Row, mut ending: Ending) -> Endings {
        if row.target < ITEMS.len() {
            ending.1[row.target] += 1;
            return [(ending, 1.0)].into();
        } else if !row.no_repeats {
            return self.list(row.target - ITEMS.len(), level, &ending);
        }
        if row.refills && self.unmarked(&ending.0).is_empty() {
            ending.0.retain(|name, _| !name.starts_with("T0/"));
        }
        let pick = |row: &Row| {
            let Share::Weight(weight) = row.share else { unreachable!() };
            (f64::from(weight), self.give(0, level, &Row { once: true, ..*row }, ending.clone()))
        };
        mixed(self.unmarked(&ending.0).into_iter().map(pick), &ending)
    }
}

fn get(memory: &Memory, name: &str) -> u32 {
    memory.get(name).copied().unwrap_or(0)
}

fn set(memory: &mut Memory, name: String, value: u32) {
    memory.insert(name, value);
    memory.retain(|_, value| *value > 0);
}

fn then(endings: Endings, next: impl Fn(&Ending) -> Endings) -> Endings {
    let first = endings.keys().next().unwrap().clone();
    mixed(endings.iter().map(|(ending, &chance)| (chance, next(ending))), &first)
}

/// By weight. With none, nothing happens.
fn mixed(parts: impl Iterator<Item = (f64, Endings)>, start: &Ending) -> Endings {
    let parts: Vec<_> = parts.filter(|part| part.0 > 0.0).collect();
    let (total, mut all) = (parts.iter().map(|part| part.0).sum::<f64>(), Endings::new());
    for (weight, endings) in parts {
        endings.into_iter().for_each(|(ending, chance)| {
            *all.entry(ending).or_default() += chance * weight / total
        });
    }
    if all.is_empty() { [(start.clone(), 1.0)].into() } else { all }
}
