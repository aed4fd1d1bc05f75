//! Two processes on this machine each command a team through `ggrs`, and end on the same hash.
//!
//! `cargo run -p warband --example multiplayer` is the first player, and starts the second.

mod battle;
mod peer;

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::{Command, Stdio};

use peer::Loopback;

const TICKS: usize = 600;

fn main() -> Result<(), Box<dyn Error>> {
    let (socket, address) = Loopback::open()?;
    let at_port =
        |port: &str| port.parse().map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
    let play = |player, other| {
        let battle = peer::play(player, socket, other, TICKS)?;
        let (hash, rollbacks) = (battle.hashes[TICKS], battle.rollbacks);
        eprintln!("player {player}: hash {hash} at tick {TICKS}, after {rollbacks} rollbacks");
        Ok::<_, Box<dyn Error>>(hash.to_string())
    };

    // The second player is told the first one's port. It prints its own, and later its hash.
    if let Some(port) = std::env::args().nth(1) {
        println!("{}", address.port());
        println!("{}", play(1, at_port(&port)?)?);
        return Ok(());
    }
    let mut second = Command::new(std::env::current_exe()?)
        .arg(address.port().to_string())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut lines = BufReader::new(second.stdout.take().ok_or("there is no pipe")?).lines();
    let mut hear = || lines.next().and_then(Result::ok).ok_or("the second player has failed");
    let hash = play(0, at_port(&hear()?)?)?;
    let agree = hash == hear()?;
    second.wait()?;
    if agree { Ok(()) } else { Err("the hashes differ".into()) }
}
