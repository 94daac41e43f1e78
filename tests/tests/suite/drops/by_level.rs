//! What a list gives at each level.

use super::remembering::{Saved, catalog, saved};
use super::rolls::{bits, gifts};

/// Each row, with its lowest and highest level.
const RUNES: [(&str, u32, u32); 5] = [
    ("item = 'Ash', weight = 60", 0, u32::MAX),
    ("item = 'Oak', weight = 30, count = '1..9'", 10, u32::MAX),
    ("item = 'Sun', weight = 7, lucky = true", 80, u32::MAX),
    ("item = 'Pebble', weight = 20", 0, 19),
    ("item = 'Moss', weight = 20", 11, 11),
];
const ZOMBIE: [(&str, u32, u32); 5] = [
    ("item = 'Coins', count = '1..5'", 0, 29),
    ("item = '@runes', chance = '70%', count = '1..3'", 0, u32::MAX),
    ("item = '@runes', count = 2, distinct = true", 5, 84),
    ("item = '@runes', weight = 1", 30, u32::MAX),
    ("item = 'Bones', weight = 1, count = '2d6'", 20, 79),
];

/// The two lists, with every row and its levels, or else with only the rows of one level.
fn lists(only: Option<u32>) -> String {
    let rows = |rows: &[(&str, u32, u32)]| {
        let rows = rows.iter().filter_map(|&(row, low, high)| match only {
            Some(level) => (low..=high).contains(&level).then(|| format!("{{ {row} }},")),
            None if high == u32::MAX => Some(format!("{{ {row}, level = '{low}+' }},")),
            None => Some(format!("{{ {row}, level = '{low}..{high}' }},")),
        });
        rows.collect::<String>()
    };
    format!("runes = [{}]\na = [{}]\n", rows(&RUNES), rows(&ZOMBIE))
}

#[test]
fn at_each_level_a_list_rolls_as_if_its_other_rows_were_not_written() {
    let by_level = catalog(&lists(None));
    for level in [0, 4, 5, 9, 10, 11, 12, 19, 20, 29, 30, 79, 80, 84, 85, 1 << 31, u32::MAX] {
        let (list, plain) = (by_level.list("a", level).unwrap(), super::list(&lists(Some(level))));
        for (luck, bits) in [0, 300].into_iter().cycle().zip(bits(200)) {
            let (allows, mut found) = (|item| luck == 0 || item != "Ash", Vec::new());
            list.roll_with(&mut Saved::new(), luck, allows, bits, |item, count| {
                found.push((item, count));
            });
            assert_eq!(found, gifts(plain, luck, allows, bits), "level {level}");
        }
    }
}

/// What the list `a` gives, if that takes no luck.
fn items(lists: &str, level: u32, memory: &mut Saved) -> String {
    let mut items = String::new();
    catalog(lists).list("a", level).unwrap().roll(memory, 0, |item, _| items += item);
    items
}

#[test]
fn a_fixed_level_reaches_nested_tables_and_no_others() {
    let lists = "b = [{ item = 'L', level = '0..9' }, { item = 'H', level = '10+' }]
        c = [{ item = '@b' }]
        d = [{ item = '@b' }, { item = '@c[50]', weight = 1 }]
        a = [{ item = '@c[85]' }, { item = '@d', count = 2 }, { item = '@b[0]' }, { item = '@b' }]";
    assert_eq!(items(lists, 9, &mut Saved::new()), "HLHLHLL");
    assert_eq!(items(lists, 10, &mut Saved::new()), "HHHHHLH");
}

#[test]
fn a_counter_is_the_same_at_every_level() {
    let lists = "b = [{ item = 'L', weight = 1 }, { item = 'H', weight = 1, level = '10+' }]
        a = [{ item = 'M', once = true, level = '5..40' }, { item = '@b', no_repeats = true }]";
    let mut memory = Saved::new();
    let rolls = [4, 5, 9, 40, 41].map(|level| items(lists, level, &mut memory));
    assert_eq!(rolls, ["L", "M", "", "H", ""]);
    assert_eq!(memory, saved(&[("A/M", 1), ("B/H", 1), ("B/L", 1)]));
}

#[test]
fn a_levels_digest_is_that_of_the_lists_and_the_level() {
    let text = format!("[drops.item]\n{}", lists(None));
    let config = crate::config(&text);
    let prd_tables_build::__tool::Table::Drops(list) = crate::find(&config, "a") else { panic!() };
    for level in [0, 85, u32::MAX] {
        let hashed = [list.list().digest, level.into()].map(u64::to_le_bytes).concat();
        let at = prd_tables::Catalog::load(&text).unwrap().list("a", level).unwrap();
        assert_eq!(at.digest(), crate::fnv(hashed));
    }
}
