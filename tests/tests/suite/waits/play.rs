//! Waits against seeded play through the runtime.

use prd_tables::{Catalog, Prd, Seed};

use super::answer;
use crate::drops::REFERENCE;

const PLAYERS: u32 = 3000;

/// `play` gives one player's attempts, from a source of bits.
#[track_caller]
fn assert_plays_out(keys: &str, play: impl Fn(&mut dyn FnMut() -> u64) -> u64) {
    let mut waits: Vec<u64> = (0..PLAYERS)
        .map(|player| {
            let mut rolls = 0..;
            play(&mut || Seed::new(21).bits([player, rolls.next().unwrap(), 0, 0]))
        })
        .collect();
    waits.sort_unstable();
    let found = answer(REFERENCE, keys);
    assert!(found.longest.is_none_or(|longest| waits.last() <= Some(&longest)));
    // Kolmogorov's bound, which chance passes once in a million.
    for &attempts in waits.iter().step_by(50) {
        let done = waits.partition_point(|&wait| wait <= attempts) as f64 / f64::from(PLAYERS);
        crate::assert_close(done, found.chance_within(attempts), 2.7 / f64::from(PLAYERS).sqrt());
    }
}

fn until(mut is_done: impl FnMut() -> bool) -> u64 {
    (1..).find(|_| is_done()).unwrap()
}

#[test]
fn players_wait_as_long_as_the_answer_says() {
    let catalog = Catalog::load(REFERENCE).unwrap();
    let [five_star, fifty_fifty] =
        ["five_star", "fifty_fifty"].map(|name| catalog.pity(name).unwrap());
    assert_plays_out("from = ['five_star', 'fifty_fifty'], count = 3", |bits| {
        let (mut misses, mut losses, mut copies) = (0, 0, 0);
        until(|| {
            copies += u32::from(
                five_star.roll(&mut misses, bits()) && fifty_fifty.roll(&mut losses, bits()),
            );
            copies == 3
        })
    });
    let damage: prd_tables::Dice = "2d6!".parse().unwrap();
    assert_plays_out("from = ['hit', 'crit', '2d6!'], count = 40", |bits| {
        let (hit, mut crit, mut dealt) =
            (catalog.chance("hit").unwrap(), Prd::new(catalog.chance("crit").unwrap()), 0);
        until(|| {
            dealt += if hit.roll(bits()) && crit.roll(bits()) { damage.roll(bits()) } else { 0 };
            dealt >= 40
        })
    });
    let shop = catalog.drops("shop").unwrap();
    assert_plays_out(
        "from = 'shop', get = ['Map', 'Potion'], count = [2, 30], luck = 150",
        |bits| {
            let (mut maps, mut potions) = (0, 0);
            until(|| {
                shop.roll_with(
                    150,
                    |_| true,
                    bits(),
                    |item, count| match item {
                        "Map" => maps += count,
                        "Potion" => potions += count,
                        _ => {}
                    },
                );
                maps >= 2 && potions >= 30
            })
        },
    );
}
