//! `PlayerList` and `ByLevel`.

use core::hint::black_box;

use prd_tables::{Memory, Seed};

use crate::hash::Hash;
use crate::tables::{CRYPT, Prize, ZOMBIE};

/// A memory that needs no allocator. A counter takes the first free slot, and keeps it.
pub struct Slots([(&'static str, u32); 16]);

impl Slots {
    pub const EMPTY: Self = Self([("", 0); 16]);
}

impl Memory for Slots {
    fn counter(&self, name: &str) -> u32 {
        self.0.iter().find(|slot| slot.0 == name).map_or(0, |slot| slot.1)
    }

    fn set_counter(&mut self, name: &'static str, value: u32) {
        if let Some(slot) = self.0.iter_mut().find(|slot| slot.0 == name || slot.0.is_empty()) {
            *slot = (name, value);
        }
    }
}

pub fn run(hash: &mut Hash, seed: Seed) {
    let (zombie, crypt, mut memory) = black_box((ZOMBIE, CRYPT, Slots::EMPTY));
    for tick in 0..3000 {
        let [bits, mask] = [0, 1].map(|nth| seed.bits([0, 10, tick, nth]));
        let level = [0, 9, 10, 11, 29, 80, u32::MAX][tick as usize % 7];
        let luck = [0, 150, -40, -100, i32::MIN, i32::MAX][tick as usize % 6];
        let allows = |prize: Prize| mask >> (2 * prize as u32) & 3 != 0;
        let (zombie, crypt) = (zombie.at(level), crypt.at(level));
        hash.numbers(&[zombie.digest(), crypt.digest()]);
        let mut give = |prize: Prize, count: u32| hash.numbers(&[prize as u64, count.into()]);
        zombie.roll_with(luck, allows, bits, &mut give);
        crypt.roll(&mut memory, bits, &mut give);
        crypt.roll_with(&mut memory, luck, allows, !bits, &mut give);
        // In any order, since the order in which a roll sets its counters is not specified.
        let counters = memory.0.iter().filter(|slot| slot.1 != 0).map(|(name, value)| {
            let mut hash = Hash(u64::from(*value) << 8);
            hash.bytes(name.as_bytes());
            hash.0
        });
        hash.numbers(&[counters.fold(0, u64::wrapping_add)]);
        if tick % 1000 == 900 {
            for name in ["RARE", "COIN", "LISTED", "POLISH", "CRYPT/Map"] {
                memory.set_counter(name, u32::MAX);
            }
        } else if tick % 1000 == 999 {
            memory = Slots::EMPTY;
        }
    }
}
