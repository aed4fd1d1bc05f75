//! The game's own state, which the engine saves, hashes and rolls back.

use serde::{Deserialize, Serialize};
use warband::{Persistent, Team, UnitId};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Realm {
    pub team: Team,
    pub hall: UnitId,
    pub mine: UnitId,
    pub gold: u32,
    pub wood: u32,
    /// How many peasants it keeps.
    pub workforce: usize,
    /// How many soldiers its next attack waits for.
    pub wave: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Realms(pub Vec<Realm>);

impl Persistent for Realms {
    const NAME: &'static str = "realms";
}

/// In gold and in wood.
pub fn price(what: &str) -> [u32; 2] {
    match what {
        "peasant" | "owl" => [20, 0],
        "pikeman" | "archer" | "priest" => [30, 0],
        "knight" | "catapult" => [50, 0],
        "wall" | "gate" => [0, 10],
        "barracks" | "tower" => [0, 50],
        _ => [0, 120],
    }
}

impl Realm {
    /// Says whether it could.
    pub fn pay(&mut self, [gold, wood]: [u32; 2]) -> bool {
        let left = self.gold.checked_sub(gold).zip(self.wood.checked_sub(wood));
        (self.gold, self.wood) = left.unwrap_or((self.gold, self.wood));
        left.is_some()
    }
}
