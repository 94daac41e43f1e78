//! Drop lists beside a roller on rand. Every time includes drawing the bits from xoshiro256++.

use std::collections::BTreeMap;
use std::hint::black_box;

use prd_tables::{__v1, ByLevel, Catalog, DropList, PlayerList};
use prd_tables_benchmarks::roller::Roller;
use prd_tables_benchmarks::{
    Generator, Goal, MANY, PLAYERS, TABLES, banner, config, drop_list, each, race, race_heading,
};
use rand::Rng;

type Counters = BTreeMap<String, u32>;

const LISTS: [(&str, &str); 3] =
    [("small", "a small list"), ("middling", "a middling list"), ("deep", "a deeply nested list")];

/// Stands for an inventory: it uses the item and the count.
fn worth(item: &str, count: u32) -> u32 {
    item.len() as u32 * count
}

fn allows(item: &str) -> bool {
    !item.ends_with('7')
}

fn main() {
    race_heading();
    let catalog = Catalog::load(TABLES).unwrap();
    let mut ratios = Vec::new();
    for (name, about) in LISTS {
        let (list, solved) = (catalog.drops(name).unwrap(), drop_list(&config(), name));
        let roller = Roller::new(&solved.group);
        let ours = |list: &mut DropList<&str>, generator: &mut Generator| {
            let mut sum = 0;
            list.roll(generator.next_u64(), |item, count| sum += worth(item, count));
            sum
        };
        let theirs = |(roller, index): &mut (&Roller, usize), generator: &mut Generator| {
            let mut sum = 0;
            roller.roll(*index, generator, &mut |item, count| sum += worth(item, count));
            sum
        };
        ratios.push(race(
            &format!("A roll of {about}"),
            "a roller on rand",
            Goal::Faster(1.0),
            || each(MANY / 10, || list, ours),
            || each(MANY / 10, || (&roller, solved.index), theirs),
        ));
        let ours = |(list, luck): &mut (DropList<&str>, i32), generator: &mut Generator| {
            let mut sum = 0;
            list.roll_with(*luck, allows, generator.next_u64(), |item, count| {
                sum += worth(item, count)
            });
            sum
        };
        let theirs = |(roller, index, luck): &mut (&Roller, usize, u32),
                      generator: &mut Generator| {
            let mut sum = 0;
            roller.roll_with(*index, *luck, &allows, generator, &mut |item, count| {
                sum += worth(item, count)
            });
            sum
        };
        race(
            &format!("`roll_with` on {about}"),
            "that roller, with a new `WeightedIndex` for each pick",
            Goal::Faster(2.0),
            || each(MANY / 10, || (list, 150), ours),
            || each(MANY / 10, || (&roller, solved.index, 150), theirs),
        );
    }
    let whole = ratios.iter().product::<f64>().cbrt();
    let verdict = if whole >= 1.5 { "met" } else { "**missed**" };
    println!(
        "| The geometric mean of the three rolls | a roller on rand | | | {whole:.1}× faster | 1.5×: {verdict} |"
    );
    players(&Catalog::load(PLAYERS).unwrap());
}

fn players(catalog: &Catalog) {
    // A catalog has chosen the level already, so this makes the `ByLevel` as generated code does.
    let zombie = catalog.list("zombie", 0).unwrap();
    let zombie = __v1::by_level(zombie, zombie.digest());
    let choose = |zombie: &mut ByLevel<PlayerList<&str>>, generator: &mut Generator| {
        black_box(zombie.at(generator.next_u64() as u32 % 100));
        0
    };
    let roll = |(list, memory): &mut (PlayerList<&str>, Counters), generator: &mut Generator| {
        let mut sum = 0;
        list.roll(memory, generator.next_u64(), |item, count| sum += worth(item, count));
        sum
    };
    race(
        "Choosing a level",
        "the roll that follows",
        Goal::Faster(1.0),
        || each(MANY / 10, || zombie, choose),
        || each(MANY / 10, || (zombie.at(12), Counters::new()), roll),
    );
    let list = catalog.list("banner", 0).unwrap();
    race(
        "A pull of a banner with four counters",
        "plain code on rand, with counters by name",
        Goal::Faster(1.0),
        || each(MANY / 10, || (list, Counters::new()), roll),
        || {
            each(MANY / 10, Counters::new, |memory, generator| {
                worth(banner::pull(memory, generator), 1)
            })
        },
    );
}
