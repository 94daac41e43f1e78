//! What a `PlayerList` gives, and what it does to the memory.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use prd_tables::{Catalog, PlayerList};

use super::rolls::{assert_observed, bits, gifts};

pub type Saved = BTreeMap<String, u32>;
type List = PlayerList<&'static str>;
type Counters<'a> = &'a [(&'a str, u32)];

const ROLLS: u32 = 20_000;
const SHARED: &str = "
[pity]
third = { base = '0%', hard = 3 }
half = { base = '50%', hard = 2 }
rising = { attempts = ['10%', '30%', '80%', '100%'] }
[loot.item]
set = { X = 1, Y = 3 }
";

/// `lists` are the lines of a group, and may name the curves and the loot of `SHARED`.
pub fn catalog(lists: &str) -> Catalog {
    let text = crate::literally(&format!("{SHARED}[drops.item]\n{lists}"));
    Catalog::load(&text).unwrap_or_else(|error| panic!("{error}"))
}

fn list(lists: &str) -> List {
    catalog(lists).list("a", 0).unwrap()
}

pub fn saved(counters: &[(&str, u32)]) -> Saved {
    counters.iter().map(|&(name, value)| (name.to_owned(), value)).collect()
}

/// A player's circumstances.
#[derive(Clone, Default)]
struct Player {
    memory: Saved,
    luck: i32,
    refuses: &'static [&'static str],
}

impl Player {
    fn with(counters: &[(&str, u32)]) -> Self {
        Self { memory: saved(counters), ..Self::default() }
    }

    fn refusing(self, refuses: &'static [&'static str]) -> Self {
        Self { refuses, ..self }
    }

    fn lucky(self, luck: i32) -> Self {
        Self { luck, ..self }
    }

    /// The items, in order, with no spaces.
    fn roll(&mut self, list: List, bits: u64) -> String {
        let (mut items, allows) = (String::new(), |item| !self.refuses.contains(&item));
        list.roll_with(&mut self.memory, self.luck, allows, bits, |item, _| items += item);
        items
    }

    /// Checks every result of the next roll: its items, the memory after it, and its chance.
    #[track_caller]
    fn expects(&self, list: List, results: &[(&str, Counters<'_>, f64)]) {
        let mut seen = BTreeMap::<_, usize>::new();
        for bits in bits(ROLLS) {
            let mut player = self.clone();
            *seen.entry((player.roll(list, bits), player.memory)).or_default() += 1;
        }
        for &(items, memory, chance) in results {
            let found = seen.remove(&(items.to_owned(), saved(memory)));
            assert!(found.is_some(), "never {items} with {memory:?}, but {seen:?}");
            assert_observed(found.unwrap(), ROLLS, chance);
        }
        assert_eq!(seen, BTreeMap::new());
    }
}

#[test]
fn a_curves_row_follows_its_misses() {
    let a = list("a = [{ item = 'A', chance = '@rising' }]");
    Player::default().expects(a, &[("A", &[], 0.1), ("", &[("RISING", 1)], 0.9)]);
    Player::with(&[("RISING", 2)]).expects(a, &[("A", &[], 0.8), ("", &[("RISING", 3)], 0.2)]);
    for misses in [3, 4, u32::MAX] {
        Player::with(&[("RISING", misses)]).expects(a, &[("A", &[], 1.0)]);
    }
}

#[test]
fn misses_stop_at_the_greatest_number() {
    let config = "pity.flat = { base = '25%' }\ndrops.a = [{ item = 'A', chance = '@flat' }]";
    let a = Catalog::load(&crate::literally(config)).unwrap().list("a", 0).unwrap();
    let full = [("FLAT", u32::MAX)];
    Player::with(&full).expects(a, &[("A", &[], 0.25), ("", &full, 0.75)]);
}

#[test]
fn a_curve_is_one_counter_wherever_it_is_named() {
    let lists =
        catalog("a = [{ item = 'A', chance = '@third' }]\nb = [{ item = 'B', chance = '@third' }]");
    let mut player = Player::default();
    let rolls =
        ["a", "b", "a", "a", "a", "b"].map(|name| player.roll(lists.list(name, 0).unwrap(), 0));
    assert_eq!(rolls, ["", "", "A", "", "", "B"]);
}

#[test]
fn a_pick_with_curves_takes_chances_in_order_and_the_others_miss() {
    let a = list(
        "a = [{ item = 'A', weight = '@rising' }, { item = 'B', weight = '@half' }, { item = 'R', weight = 'rest' }, { item = 'C', weight = '15%' }]",
    );
    let both = [("RISING", 1), ("HALF", 1)];
    Player::default().expects(
        a,
        &[("A", &both[1..], 0.1), ("B", &both[..1], 0.5), ("C", &both, 0.15), ("R", &both, 0.25)],
    );
    // B is certain, but A comes first and leaves it only 20%.
    Player::with(&[("RISING", 2), ("HALF", 1)])
        .expects(a, &[("A", &[("HALF", 2)], 0.8), ("B", &[("RISING", 3)], 0.2)]);
}

#[test]
fn a_spent_rows_share_goes_to_the_rest_or_else_to_the_others() {
    let (a, b) = ([("A/A", 1)], [("A/A", 1), ("A/R", 1)]);
    let shared = list(
        "a = [{ item = 'A', weight = 4, once = true }, { item = 'B', weight = 1 }, { item = 'C', weight = 3 }]",
    );
    Player::default().expects(shared, &[("A", &a, 0.5), ("B", &[], 0.125), ("C", &[], 0.375)]);
    Player::with(&a).expects(shared, &[("B", &a, 0.25), ("C", &a, 0.75)]);
    let rest = list(
        "a = [{ item = 'A', weight = '50%', once = true }, { item = 'B', weight = '10%' }, { item = 'C', weight = '30%' }, { item = 'R', weight = 'rest', once = true }]",
    );
    Player::with(&a).expects(rest, &[("B", &a, 0.1), ("C", &a, 0.3), ("R", &b, 0.6)]);
    Player::with(&b).expects(rest, &[("B", &b, 0.25), ("C", &b, 0.75)]);
    let no_share =
        list("a = [{ item = 'A', weight = '100%', once = true }, { item = 'R', weight = 'rest' }]");
    Player::default().expects(no_share, &[("A", &a, 1.0)]);
    Player::with(&a).expects(no_share, &[("R", &a, 1.0)]);
}

#[test]
fn in_a_pick_with_a_curve_a_spent_row_makes_no_attempt_and_a_spent_rest_gives_nothing() {
    let a = list(
        "a = [{ item = 'A', weight = '@half', once = true }, { item = 'B', weight = '20%' }, { item = 'R', weight = 'rest', once = true }]",
    );
    let (one, two) = ([("A/A", 1)], [("A/A", 1), ("A/R", 1)]);
    Player::with(&one).expects(a, &[("B", &one, 0.2), ("R", &two, 0.8)]);
    Player::with(&two).expects(a, &[("B", &two, 0.2), ("", &two, 0.8)]);
}

#[test]
fn a_spent_row_of_its_own_takes_no_draw() {
    let coins = "{ item = 'Coins', chance = '50%', count = '1..1000' }";
    let with = list(&format!("a = [{{ item = 'A', chance = '50%', once = true }}, {coins}]"));
    let without = super::list(&format!("a = [{coins}]"));
    for bits in bits(200) {
        let mut found = Vec::new();
        with.roll(&mut saved(&[("A/A", 7)]), bits, |item, count| found.push((item, count)));
        assert_eq!(found, gifts(without, 0, |_| true, bits));
    }
}

#[test]
fn no_repeats_picks_by_weight_among_what_is_left_and_then_stops_short() {
    let both = [("SET/X", 1), ("SET/Y", 1)];
    let a = list("a = [{ item = '@set', no_repeats = true, count = 3 }]");
    Player::default().expects(a, &[("XY", &both, 0.25), ("YX", &both, 0.75)]);
    Player::with(&both[1..]).expects(a, &[("X", &both, 1.0)]);
    Player::with(&both).expects(a, &[("", &both, 1.0)]);
    let pick =
        list("a = [{ item = '@set', weight = 9, no_repeats = true }, { item = 'B', weight = 1 }]");
    Player::with(&both[1..]).expects(pick, &[("X", &both, 0.9), ("B", &both[1..], 0.1)]);
    Player::with(&both).expects(pick, &[("B", &both, 1.0)]);
    // Only a `no_repeats` row reads or sets the marks.
    let plain = list("a = [{ item = '@set' }]\nb = [{ item = '@set', no_repeats = true }]");
    Player::with(&both[1..]).expects(plain, &[("X", &both[1..], 0.25), ("Y", &both[1..], 0.75)]);
}

#[test]
fn refills_forget_only_when_a_roll_finds_none_left() {
    let both = [("SET/X", 1), ("SET/Y", 1)];
    let a = list("a = [{ item = '@set', no_repeats = true, refills = true }]");
    Player::with(&both[1..]).expects(a, &[("X", &both, 1.0)]);
    Player::with(&both).expects(a, &[("X", &both[..1], 0.25), ("Y", &both[1..], 0.75)]);
    let mut player = Player::default();
    let all: String = bits(100).map(|bits| player.roll(a, bits)).collect();
    assert_eq!((all.matches('X').count(), all.matches('Y').count()), (50, 50));
}

#[test]
fn giving_a_row_moves_curves_then_resets_then_marks_then_moves_then_rolls() {
    // The miss that this pick counts is gone before the inner list makes its own.
    let a = list(
        "a = [{ item = 'A', weight = '@third' }, { item = '@b', weight = 'rest', resets = 'third' }]
         b = [{ item = 'B', chance = '@third' }]",
    );
    Player::with(&[("THIRD", 1)]).expects(a, &[("", &[("THIRD", 1)], 1.0)]);
    let a = list("a = [{ item = 'A', once = true, resets = 'a' }, { item = 'B', once = true }]");
    Player::with(&[("A/B", 1)]).expects(a, &[("AB", &[("A/A", 1), ("A/B", 1)], 1.0)]);
    let a = list("a = [{ item = 'A', level = '0..9', resets = 'a', moves = '+2' }]");
    Player::with(&[("A", 7)]).expects(a, &[("A", &[("A", 2)], 1.0)]);
}

#[test]
fn resets_spare_the_tables_that_the_named_one_rolls() {
    let a = list(
        "a = [{ item = 'A', resets = 'b' }]
         b = [{ item = 'B', once = true }, { item = '@set', no_repeats = true }]",
    );
    Player::with(&[("B/B", 1), ("SET/X", 1)]).expects(a, &[("A", &[("SET/X", 1)], 1.0)]);
}

#[test]
fn luck_multiplies_a_curve_but_cannot_stop_a_guarantee() {
    let a = list("a = [{ item = 'A', chance = '@rising', lucky = true }]");
    Player::default().lucky(150).expects(a, &[("A", &[], 0.25), ("", &[("RISING", 1)], 0.75)]);
    Player::with(&[("RISING", 2)]).lucky(-100).expects(a, &[("", &[("RISING", 3)], 1.0)]);
    Player::with(&[("RISING", 3)]).lucky(i32::MIN).expects(a, &[("A", &[], 1.0)]);
}

#[test]
fn a_share_that_goes_to_the_rest_has_the_rests_luck() {
    let a = list(
        "a = [{ item = 'A', weight = '50%', once = true }, { item = 'B', weight = '25%' }, { item = 'R', weight = 'rest', lucky = true }]",
    );
    let spent = [("A/A", 1)];
    Player::with(&spent).lucky(200).expects(a, &[("B", &spent, 0.1), ("R", &spent, 0.9)]);
}

#[test]
fn a_table_whose_last_outcome_luck_has_stopped_is_spent() {
    let a = list(
        "a = [{ item = '@b', weight = 1, no_repeats = true }, { item = 'C', weight = 1 }]
         b = [{ item = 'A', weight = 1 }, { item = 'B', weight = 1, lucky = true }]",
    );
    let had = [("B/A", 1)];
    Player::with(&had).lucky(-100).expects(a, &[("C", &had, 1.0)]);
}

#[test]
fn the_filter_never_burns_a_guarantee() {
    let due = [("THIRD", 2), ("HALF", 1)];
    let player = Player::with(&due).refusing(&["A", "X", "Y"]);
    for rows in [
        "{ item = 'A', chance = '@third' }",
        "{ item = '@set', chance = '@third' }",
        "{ item = '@set', once = true }",
        "{ item = 'A', once = true, resets = 'half' }, { item = 'X', level = '0..3', moves = '+1' }",
        "{ item = '@set', weight = '@third' }, { item = 'A', weight = 'rest', resets = 'half' }",
        "{ item = '@set', no_repeats = true, refills = true, resets = 'half' }",
    ] {
        let a = list(&format!("a = [{rows}]\nb = [{{ item = 'B', chance = '@half' }}]"));
        player.expects(a, &[("", &due, 1.0)]);
    }
    let skipped = list("a = [{ item = 'A', weight = '@third' }, { item = 'R', weight = 'rest' }]");
    player.expects(skipped, &[("R", &due, 1.0)]);
    let partly = list("a = [{ item = '@set', chance = '@third' }]");
    Player::with(&due).refusing(&["Y"]).expects(partly, &[("X", &due[1..], 1.0)]);
    // A table that is not flat is not looked into.
    let deep = list("a = [{ item = '@b', chance = '@third' }]\nb = [{ item = 'A' }]");
    player.expects(deep, &[("", &due[1..], 1.0)]);
}

#[test]
fn a_refused_pick_is_made_again_among_allowed_items_that_are_not_spent() {
    let a = list(
        "a = [{ item = '@set', weight = 4, once = true }, { item = 'A', weight = 5, once = true }, { item = 'B', weight = 2 }, { weight = 2 }]",
    );
    let spent = [("A/A", 1)];
    Player::with(&spent)
        .refusing(&["X", "Y"])
        .expects(a, &[("B", &spent, 0.75), ("", &spent, 0.25)]);
}

#[test]
fn no_repeats_sees_and_forgets_only_what_is_allowed() {
    let both = [("SET/X", 1), ("SET/Y", 1)];
    let a =
        list("a = [{ item = '@set', weight = 1, no_repeats = true }, { item = 'B', weight = 1 }]");
    Player::with(&both[..1]).refusing(&["Y"]).expects(a, &[("B", &both[..1], 1.0)]);
    let a = list(
        "a = [{ item = '@set', weight = 1, no_repeats = true, refills = true }, { item = 'B', weight = 1 }]",
    );
    Player::with(&both).refusing(&["Y"]).expects(a, &[("X", &both, 0.5), ("B", &both, 0.5)]);
    Player::with(&both).refusing(&["X", "Y"]).expects(a, &[("B", &both, 1.0)]);
}

#[test]
fn a_level_moves_within_its_bounds() {
    let a = list(
        "a = [{ item = 'U', weight = ['90%', '60%', '30%'], level = '0..2', moves = '+1' }, { item = 'D', weight = 'rest', level = '0..2', moves = '-2' }]",
    );
    Player::default().expects(a, &[("U", &[("A", 1)], 0.9), ("D", &[], 0.1)]);
    Player::with(&[("A", 1)]).expects(a, &[("U", &[("A", 2)], 0.6), ("D", &[], 0.4)]);
    for top in [3, u32::MAX] {
        Player::with(&[("A", top)]).expects(a, &[("", &[("A", top)], 1.0)]);
    }
    let a = list("a = [{ item = 'U', level = '0..4294967294', moves = '+5' }]");
    Player::with(&[("A", u32::MAX - 2)]).expects(a, &[("U", &[("A", u32::MAX)], 1.0)]);
}

#[test]
fn the_level_at_the_start_chooses_the_rows_and_each_move_adds_to_the_last() {
    let lists = catalog(
        "a = [{ item = 'A', level = '0..1', moves = 'to 5' }, { level = '0..1', moves = '+2' }, { item = '@b' }]
         b = [{ item = 'L', level = '0..1' }, { item = 'H', level = '2+' }]
         c = [{ item = '@a', count = 2 }, { item = '@b' }]",
    );
    Player::default().expects(lists.list("a", 9).unwrap(), &[("AL", &[("A", 7)], 1.0)]);
    // The caller has its own level back afterwards.
    Player::default().expects(lists.list("c", 0).unwrap(), &[("ALHL", &[("A", 7)], 1.0)]);
}

#[test]
fn a_plain_list_rolls_alike_as_a_player_list_or_inside_one() {
    let lists = Catalog::load(super::REFERENCE).unwrap();
    let plain: Vec<_> = lists.names().filter_map(|name| lists.drops(name)).collect();
    assert!(plain.len() > 3);
    for (plain, bits) in plain.into_iter().cycle().zip(bits(2000)) {
        let (list, mut memory, mut found) = (PlayerList::from(plain), Saved::new(), Vec::new());
        let allows = |item: &str| item.len() != 4;
        list.roll_with(&mut memory, 70, allows, bits, |item, count| found.push((item, count)));
        assert_eq!((found, list.digest()), (gifts(plain, 70, allows, bits), plain.digest()));
        assert!(memory.is_empty());
    }
    let rows = "{ item = 'A', chance = '50%' }, { item = 'B', weight = 2 }, { item = '@set', weight = 1, count = '1..3' }, { item = 'C', weight = 1 }";
    let outer = list(&format!("a = [{{ item = 'O', once = true }}, {rows}]"));
    let plain = list(&format!("a = [{rows}]"));
    for bits in bits(500) {
        let mut player = Player::with(&[("A/O", 1)]).refusing(&["A", "B"]);
        assert_eq!(player.roll(outer, bits), player.roll(plain, bits));
    }
}

#[test]
fn a_catalog_finds_as_a_drop_list_only_what_needs_no_memory_and_no_level() {
    let lists = catalog(
        "plain = [{ item = 'A' }]
         once = [{ item = 'A', once = true }]
         outer = [{ item = '@once' }]
         deep = [{ item = 'A', level = '3+' }]
         fixed = [{ item = '@deep[3]' }]
         array = [[{ item = 'A' }], [{ item = 'A', once = true }]]",
    );
    let names = ["plain", "once", "outer", "deep", "fixed", "array[0]", "array[1]"];
    assert!(names.into_iter().filter(|name| lists.drops(name).is_some()).eq(["plain", "fixed"]));
    assert!(names.into_iter().all(|name| lists.list(name, 1).is_some()));
    assert_eq!([lists.list("set", 0), lists.list("half", 0), lists.list("none", 0)], [None; 3]);
    let at_two_levels = |name| HashSet::from([1, 2].map(|level| lists.list(name, level))).len();
    assert_eq!(names.map(at_two_levels), [1, 1, 1, 2, 1, 1, 1]);
}

#[test]
fn any_memory_is_valid_and_a_roll_keeps_the_counters_that_it_does_not_know() {
    let config = include_str!("../../../data/players.toml");
    let (lists, solved) = (Catalog::load(config).unwrap(), crate::config(config));
    let known: BTreeSet<_> = solved.drop_groups.iter().flat_map(|group| &group.counters).collect();
    let older = saved(&[("OLD_BANNER", 61), ("PIECES/Cape", 1), ("five_star", 3), ("ZERO", 0)]);
    let mut rolled = 0;
    for (name, value) in lists.names().flat_map(|name| [(name, 1), (name, 200), (name, u32::MAX)]) {
        let Some(list) = lists.list(name, value) else { continue };
        let mut memory = older.clone();
        memory.extend(known.iter().map(|&name| (name.clone(), value)));
        for (luck, bits) in [0, i32::MAX, i32::MIN].into_iter().cycle().zip(bits(60)) {
            let allows = |item: &str| (bits >> item.len()) & 3 != 0;
            list.roll_with(&mut memory, luck, allows, bits, |item, count| {
                assert!(count > 0 && allows(item));
                rolled += 1;
            });
        }
        memory.retain(|name, value| *value == 0 || !known.contains(name));
        assert_eq!(memory, older, "{name}");
    }
    assert!(rolled > 1000);
}
