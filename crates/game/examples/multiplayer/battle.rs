//! All that ties a game to `ggrs`: its types, and the answers to its three requests.

use std::net::SocketAddr;

use ggrs::{GgrsRequest, PredictDefault};
use serde::{Deserialize, Serialize};
use warband::{
    Area, Game, Order, Scenario, Snapshot, SquadPlan, StateHash, Team, Terrain, TileMap, Vec2,
};

/// What a player does in one tick.
///
/// `ggrs` sends a spectator all players' inputs end to end, and cuts them into equal parts again. So
/// every input must take the same number of bytes: no `Option`, no list, and no enum with data.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Click {
    is_made: bool,
    /// Which of the player's own squads.
    squad: u8,
    to: Vec2,
}

pub struct Config;

impl ggrs::Config for Config {
    type Input = Click;
    /// Most ticks have no click, so that is the best guess.
    type InputPredictor = PredictDefault;
    type State = Snapshot;
    type Address = SocketAddr;
}

pub struct Battle {
    pub game: Game,
    /// The hash of each tick, as it was last played.
    pub hashes: Vec<StateHash>,
    pub rollbacks: u32,
}

impl Battle {
    /// Two armies, with a wall between them.
    pub fn new() -> Result<Self, Box<dyn std::error::Error>> {
        let mut map = TileMap::filled(40, 24, Terrain::GROUND)?;
        map.fill(Area::new(19, 7, 2, 10), Terrain::ROCK);
        let mut scenario = Scenario::new(map);
        for (player, x) in [(0, 8.0), (1, 32.0)] {
            for (kind, y) in [("footman", 6.0), ("archer", 12.0), ("knight", 18.0)] {
                scenario.squads.push(SquadPlan::new(team(player), Vec2::new(x, y)).with(kind, 9));
            }
        }
        Ok(Self { game: Game::new(&scenario)?, hashes: Vec::new(), rollbacks: 0 })
    }

    pub fn answer(&mut self, requests: Vec<GgrsRequest<Config>>) {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let hash = self.game.hash();
                    cell.save(frame, Some(self.game.snapshot()), Some(hash.0.into()));
                    self.hashes.resize(frame as usize, hash);
                    self.hashes.push(hash);
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.game.restore(&cell.load().expect("ggrs loads only what it has saved"));
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    for (player, (click, _)) in inputs.into_iter().enumerate() {
                        self.obey(player, click);
                    }
                    self.game.step();
                }
            }
        }
    }

    fn obey(&mut self, player: usize, click: Click) {
        let mut own = self.game.world().squads().filter(|squad| squad.team() == team(player));
        let squad = own.nth(click.squad.into()).map(|squad| squad.id());
        drop(own);
        if let Some(squad) = squad.filter(|_| click.is_made) {
            // An order that is refused is refused on every peer, and changes nothing.
            self.game.order(squad, Order::attack_move_to(click.to)).ok();
        }
    }
}

impl Click {
    /// Stands in for a player, who now and then sends a squad somewhere near the wall.
    pub fn random(dice: &mut fastrand::Rng) -> Self {
        let to = Vec2::new(14.0 + 12.0 * dice.f32(), 2.0 + 20.0 * dice.f32());
        let click = Self { is_made: true, squad: dice.u8(..3), to };
        if dice.u8(..12) == 0 { click } else { Self::default() }
    }
}

fn team(player: usize) -> Team {
    Team::new(player as u8 + 1)
}
