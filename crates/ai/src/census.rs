//! Who is of which sort, noted once a tick for all who ask.

use rstar::RTree;
use rstar::primitives::GeomWithData;
use warband_model::{Team, UnitId};

use crate::filter::Term;

pub(crate) type Spot = GeomWithData<[f32; 2], UnitId>;

/// What has been counted in this tick. It changes what an answer costs, never the answer.
#[derive(Default)]
pub(crate) struct Census {
    /// Those who meet a clause, in the eyes of a team.
    pub pools: Vec<(Team, Vec<Term>, Pool)>,
    /// The last unit to ask for its nearest enemy, and the answer.
    pub nearest_enemy: Option<(UnitId, Option<UnitId>)>,
    /// Memory to reuse for plans. Between them it is all 0.
    pub arrivals: Vec<u8>,
}

pub(crate) enum Pool {
    Few(Vec<UnitId>),
    /// They are looked for on the map, until that has cost as much as sorting them would.
    Many {
        cost: usize,
    },
    Sorted(RTree<Spot>),
}
