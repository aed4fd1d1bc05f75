//! Which nav layer each kind and team has.

use warband_grid::{Mobility, NavLayerId};
use warband_model::{Error, Kind, KindId, Rules, Team, TeamSet, UnitId};

use crate::World;

/// That of a valid kind, with all gates shut.
fn mobility_of(rules: &Rules, kind: &Kind) -> Mobility {
    let class = rules.class(&kind.class).expect("the rules hold every kind's class");
    // A structure never plans a route, so it need not cost a nav layer of its own size.
    let radius = if kind.is_structure() { 0.5 } else { kind.radius };
    let mut mobility = Mobility::new(class.costs.clone(), radius);
    mobility.airborne = class.flying;
    mobility
}

fn ignoring_structures(mut mobility: Mobility) -> Mobility {
    mobility.ignores_structures = true;
    mobility
}

impl World {
    /// The ground as a team's units of a valid kind meet it.
    pub fn nav_layer_for(&mut self, kind: KindId, team: Team) -> NavLayerId {
        let keys = self.relations.allies(team).bits() & self.gate_owners.bits();
        *self.nav_layers.entry((kind, keys)).or_insert_with(|| {
            let mut mobility =
                mobility_of(&self.rules, &self.rules.kinds()[usize::from(kind.number())]);
            mobility.keys = if mobility.airborne { 0 } else { keys };
            self.grid.nav_layer_for(&mobility)
        })
    }

    /// The ground as a living unit would meet it if nothing were built on it.
    pub fn bare_nav_layer_of(&mut self, unit: UnitId) -> NavLayerId {
        self.grid.nav_layer_for(&ignoring_structures(mobility_of(&self.rules, self.kind_of(unit))))
    }

    /// Makes the nav layers that any kind may come to need, so that no tick has to read all the map.
    pub(crate) fn reserve_nav_layers(&mut self) {
        for kind in self.rules.kinds() {
            let mobility = mobility_of(&self.rules, kind);
            self.grid.reserve_nav_layer(&mobility);
            if !(mobility.airborne || kind.is_structure() || kind.attacks.is_empty()) {
                self.grid.reserve_nav_layer(&ignoring_structures(mobility));
            }
        }
    }

    /// Tries something that may ask for new nav layers, and leaves none behind if it is refused.
    pub(crate) fn tentatively<T>(
        &mut self,
        attempt: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let before = self.grid.nav_layers().count();
        attempt(self).inspect_err(|_| {
            self.grid.truncate_nav_layers(before);
            self.nav_layers.retain(|_, nav_layer| nav_layer.index() < before);
        })
    }

    /// Gives every unit the nav layer on which its allies' gates, and no others, are open.
    pub(crate) fn hand_out_keys(&mut self) {
        if self.gate_owners == TeamSet::NONE {
            return;
        }
        for unit in self.units.ids().collect::<Vec<_>>() {
            let nav_layer =
                self.nav_layer_for(self.units.identity[unit].kind, self.units.body[unit].team);
            if std::mem::replace(&mut self.units.body[unit].nav_layer, nav_layer) != nav_layer {
                self.disturb(unit);
            }
        }
    }
}
