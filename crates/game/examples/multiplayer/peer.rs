//! One player's end of a match over UDP.

use std::error::Error;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::thread::sleep;
use std::time::Duration;

use ggrs::{
    DesyncDetection, GgrsEvent, Message, NonBlockingSocket, PlayerType, SessionBuilder,
    SessionState,
};

use super::battle::{Battle, Click, Config};
use super::spectator::Spectator;

/// How many ticks a peer may run ahead of what it has heard.
const WINDOW: usize = 8;
/// A real game waits for the next tick. This one only lets the other peer run.
const PAUSE: Duration = Duration::from_millis(2);
/// After this many pauses without a tick, the other peer is taken to be gone.
const PATIENCE: u32 = 15_000;
pub const TIMEOUT: Duration = PAUSE.saturating_mul(PATIENCE);

/// The socket that comes with `ggrs` listens on every address. This one keeps to the machine.
pub struct Loopback(UdpSocket);

impl Loopback {
    pub fn open() -> std::io::Result<(Self, SocketAddr)> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        socket.local_addr().map(|address| (Self(socket), address))
    }
}

impl NonBlockingSocket<SocketAddr> for Loopback {
    fn send_to(&mut self, message: &Message, to: &SocketAddr) {
        // What is lost is sent again.
        postcard::to_stdvec(message).ok().and_then(|bytes| self.0.send_to(&bytes, to).ok());
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let (mut buffer, mut messages) = ([0; 4096], Vec::new());
        while let Ok((length, from)) = self.0.recv_from(&mut buffer) {
            messages.extend(postcard::from_bytes(&buffer[..length]).map(|message| (from, message)));
        }
        messages
    }
}

/// Plays as player 0 or 1, until both players' inputs up to tick `ticks` are known.
pub fn play(
    player: usize,
    socket: Loopback,
    other: SocketAddr,
    ticks: usize,
    mut spectator: Option<&mut Spectator>,
) -> Result<Battle, Box<dyn Error>> {
    let mut builder = SessionBuilder::<Config>::new()
        .with_max_prediction_window(WINDOW)
        .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
        .with_disconnect_timeout(TIMEOUT)
        .add_player(PlayerType::Local, player)?
        .add_player(PlayerType::Remote(other), 1 - player)?;
    if let Some(spectator) = &spectator {
        builder = builder.add_player(PlayerType::Spectator(spectator.address), 2)?;
    }
    let mut session = builder.start_p2p_session(socket)?;
    let mut pause = || {
        sleep(PAUSE);
        spectator.as_mut().map_or(Ok(()), |spectator| spectator.catch_up())
    };
    let (mut battle, mut dice) = (Battle::new()?, fastrand::Rng::with_seed(player as u64));
    let mut waited = 0;
    // No rollback reaches further than the window, so by then tick `ticks` is final.
    while battle.hashes.len() <= ticks + WINDOW + 1 {
        pause()?;
        session.poll_remote_clients();
        let before = session.current_frame();
        if session.current_state() == SessionState::Running {
            session.add_local_input(player, Click::random(&mut dice))?;
            battle.answer(session.advance_frame()?);
        }
        waited = if session.current_frame() == before { waited + 1 } else { 0 };
        for event in session.events() {
            match event {
                GgrsEvent::DesyncDetected { frame, .. } => Err(format!("desync at tick {frame}"))?,
                GgrsEvent::Disconnected { .. } => waited = PATIENCE,
                _ => {}
            }
        }
        if waited == PATIENCE {
            return Err("the other player does not answer".into());
        }
    }
    // The other peer may not have heard the last inputs yet.
    for _ in 0..150 {
        pause()?;
        session.poll_remote_clients();
    }
    Ok(battle)
}
