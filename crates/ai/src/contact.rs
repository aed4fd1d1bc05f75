//! What a unit is pressing against.

use glam::Vec2;
use smallvec::SmallVec;
use warband_grid::Area;
use warband_model::UnitId;

use crate::Thought;
use crate::filter::Filter;

/// Bodies whose edges are this near, in tiles, touch. The contact solver leaves some play.
pub(crate) const TOUCH: f32 = 0.1;
/// The same for a wall, against which a body rests exactly.
const WALL_TOUCH: f32 = 0.02;
/// A unit that gets less far than this share of its step is stopped.
const HEADWAY: f32 = 0.35;

/// Something that the unit tried to move into in the last tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// From the unit's centre to where they touch, of length 1.
    pub normal: Vec2,
    /// The centre of the other unit, or of the tile of terrain.
    pub centre: Vec2,
    pub unit: Option<UnitId>,
}

pub(crate) type Contacts = SmallVec<[Contact; 4]>;

impl Thought<'_> {
    /// What it is pressing against, of all that a mask takes in.
    pub(crate) fn collisions(&mut self, filter: &Filter) -> Contacts {
        let mut contacts = self.walls(filter);
        if filter.has_bodies() {
            for other in self.within(filter, TOUCH) {
                let body = &self.world.units().body[other];
                if !body.structure && body.layer.is_some() && body.layer == self.body().layer {
                    let normal = self.offset_to(other).normalize_or_zero();
                    let centre = self.world.units().position[other];
                    contacts.push(Contact { normal, centre, unit: Some(other) });
                }
            }
        }
        if !contacts.is_empty() {
            let effort = self.effort();
            contacts.retain(|contact| contact.normal.dot(effort) > 0.0);
        }
        contacts
    }

    /// The collision that is most nearly head-on, if the unit is getting nowhere.
    pub(crate) fn stopper(&mut self, filter: &Filter) -> Option<Contact> {
        let wanted = self.effort() * self.world.settings().tick_seconds();
        let step = self.position() - self.world.units().previous[self.id];
        if step.dot(wanted) >= HEADWAY * wanted.length_squared() {
            return None;
        }
        // Without this, a unit that a crowd holds up would blame a wall that it only brushes.
        let squareness = |contact: &Contact| contact.normal.dot(wanted) / wanted.length();
        let ahead = self.collisions(filter).into_iter().filter(|contact| squareness(contact) > 0.5);
        ahead.max_by(|one, other| squareness(one).total_cmp(&squareness(other)))
    }

    fn walls(&mut self, filter: &Filter) -> Contacts {
        let (here, nav_layer) = (self.position(), self.body().nav_layer);
        let (reach, mut contacts) = (self.body().radius + WALL_TOUCH, Contacts::new());
        if self.world.grid().nav_layer(nav_layer).free_radius(here) >= reach {
            return contacts;
        }
        for tile in Area::around(here, reach).tiles() {
            let offset = tile.nearest_point(here) - here;
            if self.world.grid().nav_layer(nav_layer).is_open(tile) || offset.length() > reach {
                continue;
            }
            let normal = offset.normalize_or_zero();
            if self.world.grid().is_occupied(tile) {
                for other in self.world.structures_in(Area::spanning(tile, tile)) {
                    if self.world.units().body[other].layer.is_some() && self.admits(filter, other)
                    {
                        let centre = self.world.units().position[other];
                        contacts.push(Contact { normal, centre, unit: Some(other) });
                    }
                }
            } else if filter.has_terrain() {
                contacts.push(Contact { normal, centre: tile.centre(), unit: None });
            }
        }
        contacts
    }
}
