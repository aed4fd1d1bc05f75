//! Units off the map: in a transport or a garrison, and on their way back.

use glam::Vec2;
use warband_model::UnitId;

use crate::World;

/// Tiles from the centre of a fallen carrier within which its passengers need ground to get out.
const ESCAPE: f32 = 4.0;

impl World {
    /// What a unit has boarded.
    #[inline]
    pub fn carrier_of(&self, unit: UnitId) -> Option<UnitId> {
        self.carriers.get(&unit).copied()
    }

    /// Every passenger with its carrier.
    pub fn passengers(&self) -> impl Iterator<Item = (UnitId, UnitId)> + '_ {
        self.carriers.iter().map(|(&passenger, &carrier)| (passenger, carrier))
    }

    pub(crate) fn board(&mut self, unit: UnitId, carrier: UnitId) {
        self.leave_map(unit);
        self.carriers.insert(unit, carrier);
        self.units.position[unit] = self.units.position[carrier];
        self.disturb(unit);
    }

    /// Puts a unit that is off the map on free ground, if there is some within a distance of a point.
    pub(crate) fn enter_map_within(&mut self, unit: UnitId, near: Vec2, distance: f32) -> bool {
        let from_shore = || self.free_spot_for(unit, self.shore(unit, near)?);
        let spot = self.free_spot_for(unit, near).or_else(from_shore);
        let spot = spot.filter(|spot| spot.distance(near) <= distance);
        if let Some(spot) = spot {
            self.enter_map(unit, spot);
            self.disturb(unit);
        }
        spot.is_some()
    }

    /// Takes passengers along with their carriers. Those whose carrier is gone get out or die, and so
    /// may leave passengers of their own.
    pub(crate) fn carry(&mut self, mut fell: impl FnMut(&mut Self, UnitId)) {
        let is_stranded = |world: &Self, carrier| !world.units.contains(carrier);
        while self.passengers().any(|(_, carrier)| is_stranded(self, carrier)) {
            let stranded = self.passengers().filter(|&(_, carrier)| is_stranded(self, carrier));
            for (unit, _) in stranded.collect::<Vec<_>>() {
                let at = self.units.position[unit];
                let shore = self.shore(unit, at).filter(|shore| shore.distance(at) <= ESCAPE);
                match shore.map(|shore| self.free_spot_for(unit, shore).unwrap_or(shore)) {
                    Some(spot) => {
                        self.enter_map(unit, spot);
                        self.disturb(unit);
                    }
                    None => fell(self, unit),
                }
            }
        }
        for (&unit, &carrier) in &self.carriers {
            let at = self.units.position[carrier];
            (self.units.position[unit], self.units.previous[unit]) = (at, at);
            self.changes.note(unit);
        }
    }

    /// The nearest ground to a point that is open to a unit.
    fn shore(&self, unit: UnitId, near: Vec2) -> Option<Vec2> {
        let nav_layer = self.nav_layer_of(unit);
        let node = nav_layer.nodes().nearest_open(nav_layer.node_at(near), None)?;
        Some(nav_layer.node_centre(node))
    }
}
