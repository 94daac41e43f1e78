use ggrs::{GgrsError, SessionBuilder};
use prd_tables::{Chance, Prd, Seed};

use crate::game::{Duel, scripted_input};
use crate::netcode::{Ggrs, Peer, play};
use crate::{TICKS, honest_peer, opening};

fn offline() -> Duel {
    let mut duel = opening();
    for tick in 0..TICKS {
        duel.advance([0, 1].map(|player| scripted_input(player, tick)));
    }
    assert!(duel.fighters.iter().all(|fighter| fighter.crits > 20 && fighter.wins > 2));
    duel
}

fn sync_test(peer: &mut Peer) -> Result<(), GgrsError> {
    // Below a distance of 2, nothing is compared.
    let mut session =
        SessionBuilder::<Ggrs>::new().with_check_distance(4).start_synctest_session()?;
    for tick in 0..=TICKS {
        for player in [0, 1] {
            session.add_local_input(player, scripted_input(player, tick))?;
        }
        peer.serve(session.advance_frame()?);
    }
    Ok(())
}

#[test]
fn resimulating_every_tick_changes_nothing() {
    let mut peer = honest_peer();
    sync_test(&mut peer).unwrap();
    assert!(peer.rollbacks > TICKS - 10);
    assert_eq!(peer.history[TICKS as usize], offline());
}

#[test]
fn a_counter_left_out_of_the_saved_state_is_caught() {
    let mut unsaved = Prd::new(Chance::from_percent(25));
    let mut peer = Peer::new(opening(), move |duel, inputs| {
        duel.fighters[0].health -= i32::from(unsaved.roll(Seed::new(3).bits([0, 0, duel.tick, 0])));
        duel.advance(inputs);
    });
    assert!(matches!(sync_test(&mut peer), Err(GgrsError::MismatchedChecksum { .. })));
}

#[test]
fn two_peers_agree_through_rollbacks() {
    let mut peers = [honest_peer(), honest_peer()];
    play(&mut peers, TICKS).unwrap();
    assert!(peers.iter().map(|peer| peer.rollbacks).sum::<u32>() > 20);
    for peer in peers {
        assert_eq!((peer.desync, peer.history[TICKS as usize]), (None, offline()));
    }
}

#[test]
fn a_peer_that_breaks_on_the_last_tick_is_caught() {
    let broken = Peer::new(opening(), |duel, inputs| {
        duel.fighters[1].crits += u32::from(duel.tick == TICKS - 1);
        duel.advance(inputs);
    });
    let mut peers = [honest_peer(), broken];
    play(&mut peers, TICKS).unwrap();
    for peer in peers {
        assert!(peer.desync.is_some_and(|tick| tick >= TICKS as i32), "{:?}", peer.desync);
    }
}
