//! At any level, a list rolls bit for bit as the same list written out for that level.

use std::collections::BTreeMap;

use prd_tables::{Catalog, Seed};

const LEVELS: [u32; 9] = [0, 1, 2, 3, 4, 5, 6, 7, u32::MAX];

#[derive(Clone)]
struct Row {
    /// Keys that hold at every level.
    keys: String,
    /// Keys with a value for each level.
    values: Vec<(&'static str, Vec<String>)>,
    levels: Option<(u32, u32)>,
}

impl Row {
    fn by_level(&self) -> String {
        let values = self.values.iter().map(|(key, values)| match &values[..] {
            [value] => format!(", {key} = {value}"),
            values => format!(", {key} = [{}]", values.join(", ")),
        });
        let level = self.levels.map_or(String::new(), |levels| match levels {
            (first, u32::MAX) => format!(", level = '{first}+'"),
            (first, last) => format!(", level = '{first}..{last}'"),
        });
        format!("{{ {}{}{level} }}", self.keys, values.collect::<String>())
    }

    fn at(&self, level: u32) -> Option<String> {
        let (first, last) = self.levels.unwrap_or((0, u32::MAX));
        let step = (first..=last).contains(&level).then(|| (level - first) as usize)?;
        let values = self
            .values
            .iter()
            .map(|(key, values)| (*key, vec![values.get(step).or(values.last()).unwrap().clone()]));
        let keys = self.keys.replace("@flat[3]", "@flat_at_3");
        Some(Self { keys, values: values.collect(), levels: None }.by_level())
    }
}

struct Maker(Seed, u32);

impl Maker {
    fn below(&mut self, end: usize) -> usize {
        self.1 += 1;
        (self.0.bits([self.1, 0, 0, 0]) % end as u64) as usize
    }

    fn row(&mut self, keys: &str, values: &[(&'static str, &[&str])], is_by_level: bool) -> Row {
        let first = self.below(5) as u32;
        let last = [first, first + 1, first + 2, u32::MAX][self.below(4)];
        let room = if is_by_level { (last - first).min(2) as usize + 1 } else { 1 };
        let mut some = |(key, choices): &(&'static str, &[&str])| {
            let length = 1 + self.below(room);
            (*key, (0..length).map(|_| choices[self.below(choices.len())].to_owned()).collect())
        };
        let values = values.iter().map(&mut some).collect();
        Row { keys: keys.to_owned(), values, levels: is_by_level.then_some((first, last)) }
    }

    /// It has two outcomes at least at every level, so that it can always be written out.
    fn flat(&mut self, prefix: &str) -> Vec<Row> {
        let values: [(_, &[&str]); 2] = [("weight", &["1", "2", "7"]), ("count", &["1", "'2..4'"])];
        let row = |index| {
            let keys = format!("item = '{prefix}{index}', lucky = {}", index % 3 == 0);
            self.row(&keys, &values, index > 1)
        };
        (0..5).map(row).collect()
    }

    fn mixed(&mut self, name: &str, tables: &[&str]) -> Vec<Row> {
        let mut rows = Vec::new();
        for index in 0..5 {
            let once = format!("item = '{name} prize {index}', once = true");
            let others = [&*once, "item = 'Coins'", "item = 'Herb', resets = 'a0'"];
            let choices = [tables, &others].concat();
            let (keys, curve) = (choices[self.below(choices.len())], format!("'@{name}{index}'"));
            let key = ["chance", "weight"][self.below(2)];
            let odds = ["'0%'", "'10%'", "'1/7'", "'20%'", &curve];
            let counts: &[&str] =
                if keys.contains("distinct") { &["2"] } else { &["1", "2", "'2d2'"] };
            let is_by_level = self.below(4) > 0;
            rows.push(self.row(keys, &[(key, &odds), ("count", counts)], is_by_level));
        }
        rows.push(self.row("item = 'Dust', weight = 'rest'", &[], false));
        rows
    }
}

fn load(lists: &[(&str, Vec<String>)]) -> Catalog {
    let curve = |name| {
        (0..5).map(move |index| format!("pity.{name}{index} = {{ base = '20%', hard = 3 }}\n"))
    };
    let curves: String = ["a", "b"].into_iter().flat_map(curve).collect();
    let lists =
        lists.iter().map(|(name, rows)| format!("drops.item.{name} = [{}]\n", rows.join(", ")));
    let text = crate::literally(&(curves + &lists.collect::<String>()));
    Catalog::load(&text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[test]
fn at_each_level_a_list_rolls_as_if_it_were_written_out() {
    let tables = [
        "item = '@flat'",
        "item = '@flat[3]'",
        "item = '@flat', no_repeats = true",
        "item = '@other', no_repeats = true, refills = true",
        "item = '@flat[3]', distinct = true",
        "item = '@tiers', distinct = true",
    ];
    for seed in 0..40 {
        let mut maker = Maker(Seed::new(seed), 0);
        let weights: [(_, &[&str]); 1] = [("weight", &["1", "5"])];
        let lists = [
            ("flat", maker.flat("x")),
            ("other", maker.flat("y")),
            (
                "tiers",
                vec![
                    maker.row("item = '@flat'", &weights, false),
                    maker.row("item = '@other'", &weights, true),
                ],
            ),
            ("b", maker.mixed("b", &tables)),
            ("a", maker.mixed("a", &[&tables[..], &["item = '@b'"; 3]].concat())),
        ];
        let by_level =
            lists.each_ref().map(|(name, rows)| (*name, rows.iter().map(Row::by_level).collect()));
        let by_level = load(&by_level);
        for level in LEVELS {
            let at = |rows: &[Row], level| rows.iter().filter_map(|row| row.at(level)).collect();
            let mut written: Vec<_> =
                lists.iter().map(|(name, rows)| (*name, at(rows, level))).collect();
            written.push(("flat_at_3", at(&lists[0].1, 3)));
            let play = |catalog: &Catalog| {
                let (mut memory, mut given) = (BTreeMap::new(), Vec::new());
                for roll in 0..30 {
                    let (luck, bits) =
                        ([0, 150, -100][roll as usize % 3], maker.0.bits([roll, 1, 0, 0]));
                    let allows = |item| roll % 4 > 0 || !["x0", "Dust"].contains(&item);
                    let list = catalog.list("a", level).unwrap();
                    list.roll_with(&mut memory, luck, allows, bits, |item, count| {
                        given.push((roll, item, count))
                    });
                }
                (given, memory)
            };
            assert_eq!(play(&by_level), play(&load(&written)), "seed {seed}, level {level}");
        }
    }
}
