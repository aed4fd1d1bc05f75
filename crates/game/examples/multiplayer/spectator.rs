//! One who watches the match, and hears it from the first player.

use std::error::Error;
use std::net::SocketAddr;

use ggrs::{GgrsError, SessionBuilder, SpectatorSession};
use warband::StateHash;

use super::battle::{Battle, Config};
use super::peer::{Loopback, TIMEOUT};

pub struct Spectator {
    pub address: SocketAddr,
    /// The hash of each tick. A spectator gets only inputs that are final, so it never rolls back.
    pub hashes: Vec<StateHash>,
    session: SpectatorSession<Config>,
    battle: Battle,
}

impl Spectator {
    pub fn of(host: SocketAddr) -> Result<Self, Box<dyn Error>> {
        let ((socket, address), battle) = (Loopback::open()?, Battle::new()?);
        let builder = SessionBuilder::new().with_disconnect_timeout(TIMEOUT);
        let session = builder.start_spectator_session(host, socket);
        Ok(Self { address, hashes: vec![battle.game.hash()], session, battle })
    }

    /// Plays every tick that has come in.
    pub fn catch_up(&mut self) -> Result<(), GgrsError> {
        loop {
            match self.session.advance_frame() {
                Err(GgrsError::NotSynchronized | GgrsError::PredictionThreshold) => return Ok(()),
                requests => {
                    for request in requests? {
                        self.battle.answer(vec![request]);
                        self.hashes.push(self.battle.game.hash());
                    }
                }
            }
        }
    }
}
