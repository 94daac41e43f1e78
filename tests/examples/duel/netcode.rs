//! Runs the duel under ggrs.

use std::error::Error;
use std::net::SocketAddr;
use std::time::Duration;

use ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, GgrsRequest, PlayerType, SessionBuilder, SessionState,
};

use crate::game::{Duel, scripted_input};
use crate::socket::Loopback;

/// Each peer runs this many ticks before the other answers, so the other's inputs arrive late.
const TURN: u32 = 4;
/// Checksums travel only for confirmed ticks. Without these, a late fault would go unreported.
const SETTLING_TICKS: u32 = 40;

pub struct Ggrs;

impl ggrs::Config for Ggrs {
    type Input = u8;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Duel;
    type Address = SocketAddr;
}

/// One tick of the game. The tests swap in broken ones.
type Advance = dyn FnMut(&mut Duel, [u8; 2]);

pub struct Peer {
    duel: Duel,
    advance: Box<Advance>,
    /// The state before each tick, as last simulated.
    pub history: Vec<Duel>,
    pub rollbacks: u32,
    pub desync: Option<i32>,
}

impl Peer {
    pub fn new(duel: Duel, advance: impl FnMut(&mut Duel, [u8; 2]) + 'static) -> Self {
        Self { duel, advance: Box::new(advance), history: Vec::new(), rollbacks: 0, desync: None }
    }

    pub fn serve(&mut self, requests: Vec<GgrsRequest<Ggrs>>) {
        for request in requests {
            match request {
                // Desync detection is silent unless each save has a checksum.
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.duel), Some(self.duel.checksum().into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.duel = cell.load().expect("ggrs loads only what was saved");
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.history.truncate(self.duel.tick as usize);
                    self.history.push(self.duel);
                    (self.advance)(&mut self.duel, [inputs[0].0, inputs[1].0]);
                }
            }
        }
    }
}

/// Plays two peers against each other until the first `ticks` are confirmed and compared.
pub fn play(peers: &mut [Peer; 2], ticks: u32) -> Result<(), Box<dyn Error>> {
    let [(first, first_address), (second, second_address)] = [Loopback::bind()?, Loopback::bind()?];
    let start = |player: usize, socket: Loopback, other: SocketAddr| {
        SessionBuilder::<Ggrs>::new()
            .with_desync_detection_mode(DesyncDetection::On { interval: 1 })
            .with_disconnect_timeout(Duration::from_secs(60))
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(other), 1 - player)?
            .start_p2p_session(socket)
    };
    let mut sessions = [start(0, first, second_address)?, start(1, second, first_address)?];

    for _ in 0..ticks + 10_000 {
        for (player, (session, peer)) in sessions.iter_mut().zip(&mut *peers).enumerate() {
            session.poll_remote_clients();
            for _ in 0..TURN {
                if session.current_state() != SessionState::Running {
                    break;
                }
                session.add_local_input(
                    player,
                    scripted_input(player, session.current_frame() as u32),
                )?;
                match session.advance_frame() {
                    Err(GgrsError::PredictionThreshold) => break,
                    requests => peer.serve(requests?),
                }
            }
            for event in session.events() {
                if let GgrsEvent::DesyncDetected { frame, .. } = event {
                    peer.desync = Some(peer.desync.map_or(frame, |earliest| earliest.min(frame)));
                }
            }
        }
        if peers.iter().all(|peer| peer.duel.tick >= ticks + SETTLING_TICKS) {
            return Ok(());
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    Err("the peers stopped hearing each other".into())
}
