//! The simulation. All of its state is `Copy`, so a rollback is an assignment.

use prd_tables::{Chance, Dice, Prd, Seed, dice};

pub const ATTACK: u8 = 1;
pub const FOCUS: u8 = 2;

const BASE_CRIT: Chance = Chance::from_ppm(175_000);
const FOCUSED_CRIT: Chance = Chance::from_percent(50);
const DAMAGE: Dice = dice!("x8+x6");
const FULL_HEALTH: i32 = 200;

/// The second word of each key, so that no two kinds of roll share bits.
#[derive(Clone, Copy)]
enum Source {
    Spawn,
    Crit,
    Damage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fighter {
    pub health: i32,
    pub wins: u32,
    pub crits: u32,
    focus_left: u32,
    crit: Prd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duel {
    seed: Seed,
    pub tick: u32,
    pub fighters: [Fighter; 2],
}

impl Duel {
    pub fn new(seed: Seed) -> Self {
        let fighters = [0, 1].map(|unit| Fighter {
            health: FULL_HEALTH,
            wins: 0,
            crits: 0,
            focus_left: 0,
            crit: Prd::warm(BASE_CRIT, seed.bits([unit, Source::Spawn as u32, 0, 0])),
        });
        Self { seed, tick: 0, fighters }
    }

    pub fn advance(&mut self, inputs: [u8; 2]) {
        let (seed, tick) = (self.seed, self.tick);
        for (unit, input) in inputs.into_iter().enumerate() {
            let bits = |source: Source| seed.bits([unit as u32, source as u32, tick, 0]);
            let [left, right] = &mut self.fighters;
            let (attacker, defender) = if unit == 0 { (left, right) } else { (right, left) };
            attacker.focus_left =
                if input == FOCUS { 4 } else { attacker.focus_left.saturating_sub(1) };
            if input != ATTACK {
                continue;
            }
            let chance = if attacker.focus_left > 0 { FOCUSED_CRIT } else { BASE_CRIT };
            let is_crit = attacker.crit.roll_at(chance, bits(Source::Crit));
            attacker.crits += u32::from(is_crit);
            defender.health -= DAMAGE.roll(bits(Source::Damage)) * if is_crit { 2 } else { 1 };
            if defender.health <= 0 {
                attacker.wins += 1;
                defender.health = FULL_HEALTH;
            }
        }
        self.tick += 1;
    }

    /// FNV-1a over fixed-width, little-endian bytes. `Hash` would differ between machines.
    pub fn checksum(&self) -> u64 {
        let mut bytes = self.tick.to_le_bytes().to_vec();
        for fighter in &self.fighters {
            bytes.extend(fighter.health.to_le_bytes());
            bytes.extend(
                [fighter.wins, fighter.crits, fighter.focus_left]
                    .into_iter()
                    .flat_map(u32::to_le_bytes),
            );
            bytes.extend(fighter.crit.to_bytes());
        }
        let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, step)
    }
}

/// Stands in for a player. It must vary, or every prediction is right and nothing rolls back.
pub fn scripted_input(player: usize, tick: u32) -> u8 {
    [0, 0, ATTACK, ATTACK, ATTACK, ATTACK, ATTACK, FOCUS]
        [(Seed::new(1).bits([player as u32, 0, tick, 0]) >> 61) as usize]
}
