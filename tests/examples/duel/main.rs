//! A duel with crits, buffs and exploding damage, between two rollback peers on this machine.
//!
//! Run it with `cargo run -p prd-tables-tests --example duel`.

mod game;
mod netcode;
mod socket;
#[cfg(test)]
mod tests;

use game::Duel;
use netcode::Peer;
use prd_tables::Seed;

const TICKS: u32 = 300;

fn opening() -> Duel {
    Duel::new(Seed::new(42))
}

fn honest_peer() -> Peer {
    Peer::new(opening(), Duel::advance)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut peers = [honest_peer(), honest_peer()];
    netcode::play(&mut peers, TICKS)?;
    for (number, peer) in peers.iter().enumerate() {
        let duel = peer.history[TICKS as usize];
        println!(
            "peer {number} at tick {TICKS}: wins {:?}, crits {:?}, checksum {:016x}, {} rollbacks",
            duel.fighters.map(|fighter| fighter.wins),
            duel.fighters.map(|fighter| fighter.crits),
            duel.checksum(),
            peer.rollbacks,
        );
    }
    match peers.iter().find_map(|peer| peer.desync) {
        Some(tick) => Err(format!("the peers diverged at tick {tick}").into()),
        None => Ok(()),
    }
}
