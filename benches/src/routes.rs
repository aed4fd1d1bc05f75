//! Long routes as the engine plans them: over the portal graph, then through a field.

use warband_flowfield::FlowFields;
use warband_grid::{CostMap, Tile};

use crate::maps::Pair;

/// Plans every route from nothing but the portal graph.
#[derive(Debug)]
pub struct Router<'a> {
    costs: &'a CostMap,
    fields: FlowFields,
}

impl<'a> Router<'a> {
    /// Builds the portal graph.
    pub fn new(costs: &'a CostMap) -> Self {
        let mut fields = FlowFields::new(0);
        fields.prepare(0, costs);
        Self { costs, fields }
    }

    /// Every tile of a squad's route: the portal search, the sweep of its sectors and of a margin
    /// to walk abreast in, and the walk down the field.
    pub fn route(&mut self, (start, goal): Pair) -> Vec<Tile> {
        let id = self.fields.acquire(0, goal);
        self.fields.cover(id, start);
        self.fields.work(u32::MAX, &|_| self.costs);
        let field = self.fields.get(id).expect("it is held");
        let route = field.route(self.costs, start).collect();
        self.fields.release(id);
        route
    }

    /// Covers all pairs at once, as when an army is sent everywhere in one tick. Returns the work
    /// spent and the bytes that the fields take.
    pub fn storm(&self, pairs: &[Pair]) -> (u32, usize) {
        let mut fields = self.fields.clone();
        for &(start, goal) in pairs {
            let id = fields.acquire(0, goal);
            fields.cover(id, start);
        }
        (fields.work(u32::MAX, &|_| self.costs), fields.memory())
    }
}
