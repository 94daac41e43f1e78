//! `DropList`, `roll_scaled` and `shuffle`.

use core::hint::black_box;

use prd_tables::{Seed, shuffle};

use crate::hash::Hash;
use crate::tables::{BOSS, GEMS, Item, RAID};

pub fn run(hash: &mut Hash, seed: Seed) {
    for (index, list) in (0..).zip(black_box([BOSS, RAID])) {
        hash.numbers(&[list.digest()]);
        for tick in 0..1000 {
            let [bits, mask] = [0, 1].map(|nth| seed.bits([index, 8, tick, nth]));
            let luck = [0, 150, -40, -100, i32::MIN, i32::MAX][tick as usize % 6];
            let allows = |item: Item| mask >> (2 * item as u32) & 3 != 0;
            list.roll(bits, |item, count| hash.numbers(&[item as u64, count.into()]));
            list.roll_with(luck, allows, bits, |item, count| {
                hash.numbers(&[item as u64, count.into()])
            });
        }
    }
    for tick in 0..1000 {
        let bits = seed.bits([0, 9, tick, 0]);
        let scale = |item: Item| {
            (seed.bits([item as u32, 9, tick, 1]) >> (32 + (tick + 11 * item as u32) % 32)) as u32
        };
        hash.bytes(&[black_box(GEMS).roll_scaled(scale, bits).map_or(u8::MAX, |item| item as u8)]);
        let mut items = [0, 1, 2, 3, 4, 5, 6];
        shuffle(&mut items[..tick as usize % 8], bits);
        hash.bytes(&items);
    }
}
