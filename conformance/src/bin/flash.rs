//! Links a part of the runtime, chosen by feature, so that its size and symbols can be checked.

#![no_std]
#![no_main]

use core::hint::black_box;

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    let bits = black_box(0_u64);
    #[cfg(feature = "crits")]
    {
        use prd_tables::{Chance, Prd};
        let mut prd = Prd::new(Chance::from_percent(black_box(25)));
        black_box(black_box(&mut prd).roll(bits));
    }
    #[cfg(feature = "die")]
    black_box(prd_tables::tables::X6.roll(bits));
    #[cfg(feature = "quota")]
    {
        use prd_tables::{Chance, Quota, below, between};
        let chance = Chance::from_signed_ppm(black_box(175_000));
        let mut quota = Quota::from_owed(black_box(5)).unwrap_or_default();
        black_box((quota.roll(chance, bits), quota.next_ppm(chance), chance.roll(bits)));
        black_box((below(black_box(6), bits), between(black_box(-3), black_box(3), bits)));
    }
    #[cfg(feature = "pity_and_loot")]
    {
        let pity = black_box(prd_tables::pity!(attempts = ["30%", "35%"], hard = 9));
        let mut misses = black_box(3);
        black_box((pity.roll(&mut misses, bits), pity.next_ppm(misses), pity.guaranteed_by()));
        black_box(black_box(prd_tables::loot!('a' => 60, 'b' => 35, 'c' => 15)).roll(bits));
    }
    #[cfg(feature = "drop_lists")]
    {
        use prd_tables_conformance::tables::{GEMS, RAID};
        let give = |item, count| _ = black_box((item, count));
        black_box(RAID).roll_with(black_box(50), |item| black_box(item) as u8 > 1, bits, give);
        black_box(black_box(GEMS).roll_scaled(|item| black_box(item) as u32, bits));
        prd_tables::shuffle(black_box(&mut [1, 2, 3][..]), bits);
    }
    #[cfg(feature = "player_lists")]
    {
        use prd_tables_conformance::{player_lists::Slots, tables::CRYPT};
        let (list, mut memory) = (black_box(CRYPT).at(black_box(12)), black_box(Slots::EMPTY));
        let give = |item, count| _ = black_box((item, count));
        list.roll_with(&mut memory, black_box(50), |item| black_box(item) as u8 > 1, bits, give);
    }
    #[cfg(feature = "everything")]
    {
        use prd_tables::{Chance, Prd, Seed, tables};
        let bits = Seed::new(bits).bits(black_box([0; 4]));
        let chance = black_box(Chance::from_ppm(black_box(175_000)));
        let mut prd = black_box(Prd::warm(chance, bits));
        black_box((prd.roll_at(Chance::from_percent(black_box(25)), bits), prd.next_ppm()));
        black_box((chance.guaranteed_by(), Prd::from_bytes(black_box(prd.to_bytes()))));
        black_box(black_box(tables::X6).roll(bits));
    }
    prd_tables_conformance::linux::exit(bits as usize)
}
