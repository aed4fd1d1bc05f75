//! What all minds may spend in a tick. Those that find it spent wait, and go first in the next.

use serde::{Deserialize, Serialize};
use warband_model::{KindId, UnitId};

/// The units and the tiles of sight lines that are looked at in a tick: this many, and so many more
/// for each mind.
const LOOKS: [u32; 2] = [250_000, 20];

/// What the minds have spent in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ThinkingWork {
    /// A* expansions.
    pub path_work: u32,
    /// Units and tiles that were looked at.
    pub look_work: u32,
    /// The minds that had to wait, to look or to plan.
    pub postponed: u32,
}

/// What one tick leaves to the next.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Arrears {
    /// The first mind that had to wait.
    pub first_in_line: Option<UnitId>,
    /// A plan cannot pause, so what it took beyond its tick's share is paid for later.
    expansions: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Budget {
    work: ThinkingWork,
    expansions: u32,
    looks: u32,
    /// Those whose minds have looked about in this tick. All others run whatever has been spent.
    looking_kinds: Vec<KindId>,
    first_postponed: Option<UnitId>,
}

impl Budget {
    pub fn new(arrears: Arrears, expansions: u32, minds: usize) -> Self {
        let work = ThinkingWork { path_work: arrears.expansions, ..ThinkingWork::default() };
        Self { work, expansions, looks: LOOKS[0] + LOOKS[1] * minds as u32, ..Self::default() }
    }

    /// Whether a mind may run. If not, it is put in line.
    pub fn admits(&mut self, unit: UnitId, kind: KindId) -> bool {
        self.work.look_work < self.looks
            || !self.looking_kinds.contains(&kind)
            || self.postpone(unit)
    }

    /// The same for a plan.
    pub fn admits_plan(&mut self, unit: UnitId) -> bool {
        self.work.path_work < self.expansions || self.postpone(unit)
    }

    pub fn charge_look(&mut self, kind: KindId, work: usize) {
        self.work.look_work = self.work.look_work.saturating_add(work as u32);
        if work > 0 && !self.looking_kinds.contains(&kind) {
            self.looking_kinds.push(kind);
        }
    }

    pub fn charge_plan(&mut self, expansions: u32) {
        self.work.path_work = self.work.path_work.saturating_add(expansions);
    }

    pub fn close(self) -> (ThinkingWork, Arrears) {
        let path_work = self.work.path_work.min(self.expansions);
        let expansions = self.work.path_work - path_work;
        (
            ThinkingWork { path_work, ..self.work },
            Arrears { first_in_line: self.first_postponed, expansions },
        )
    }

    fn postpone(&mut self, unit: UnitId) -> bool {
        self.first_postponed.get_or_insert(unit);
        self.work.postponed += 1;
        false
    }
}
