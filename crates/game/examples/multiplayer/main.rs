//! Two processes on this machine each command a team through `ggrs`, and a spectator watches.
//! All three end on the same hash.
//!
//! `cargo run -p warband --example multiplayer` is the first player, and starts the second.

mod battle;
mod peer;
mod spectator;

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::{Command, Stdio};

use peer::Loopback;
use spectator::Spectator;

const TICKS: usize = 600;

fn main() -> Result<(), Box<dyn Error>> {
    let (socket, address) = Loopback::open()?;
    let at_port =
        |port: &str| port.parse().map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
    let play = |player, other, spectator| {
        let battle = peer::play(player, socket, other, TICKS, spectator)?;
        let (hash, rollbacks) = (battle.hashes[TICKS], battle.rollbacks);
        eprintln!("player {player}: hash {hash} at tick {TICKS}, after {rollbacks} rollbacks");
        Ok::<_, Box<dyn Error>>(hash.to_string())
    };

    // The second player is told the first one's port. It prints its own, and later its hash.
    if let Some(port) = std::env::args().nth(1) {
        println!("{}", address.port());
        println!("{}", play(1, at_port(&port)?, None)?);
        return Ok(());
    }
    let mut second = Command::new(std::env::current_exe()?)
        .arg(address.port().to_string())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut lines = BufReader::new(second.stdout.take().ok_or("there is no pipe")?).lines();
    let mut hear = || lines.next().and_then(Result::ok).ok_or("the second player has failed");
    let mut spectator = Spectator::of(address)?;
    let hash = play(0, at_port(&hear()?)?, Some(&mut spectator))?;
    let seen = spectator.hashes.get(TICKS).ok_or("the spectator has fallen behind")?;
    eprintln!("spectator: hash {seen} at tick {TICKS}");
    let agree = hash == hear()? && hash == seen.to_string();
    second.wait()?;
    if agree { Ok(()) } else { Err("the hashes differ".into()) }
}
