//! What the player has before their eyes, for the systems that ask about it.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use warband::{Destination, Vec2};
use warband_view::Sighting;

use crate::{Billing, Report, Selection, View};

/// The game as it is seen, and who looks.
#[derive(SystemParam)]
#[expect(missing_docs, reason = "each is its resource")]
pub struct Outlook<'w> {
    pub report: Res<'w, Report>,
    pub view: Res<'w, View>,
    pub selection: Res<'w, Selection>,
    pub billing: Res<'w, Billing>,
}

impl Outlook<'_> {
    /// Whether a unit is the player's.
    pub fn is_own(&self, unit: &Sighting) -> bool {
        unit.figure.team == self.billing.player
    }

    /// Whether the player is at war with it.
    pub fn is_enemy(&self, unit: &Sighting) -> bool {
        self.report.enemies.contains(&unit.figure.team)
    }

    /// The selected units.
    pub fn selected(&self) -> impl Iterator<Item = &Sighting> {
        self.selection.among(&self.report.scene)
    }

    /// Whether the selection is the player's.
    pub fn can_command(&self) -> bool {
        self.selected().next().is_some_and(|unit| self.is_own(unit))
    }

    /// The hero, while it lives, is the player's and has a mind to read controls.
    pub fn hero(&self) -> Option<&Sighting> {
        let id = self.report.minds.steerable?;
        self.report.scene.units.iter().find(|unit| unit.id == id && self.is_own(unit))
    }

    /// The point of the map that is nearest to one of the screen.
    pub fn ground_at(&self, at: Vec2) -> Vec2 {
        self.report.on_map(self.view.camera.to_world(at))
    }

    /// The unit under a point of the screen.
    pub fn unit_at(&self, at: Vec2) -> Option<&Sighting> {
        self.nearest_to(at, |_| true)
    }

    /// The enemy there.
    pub fn enemy_at(&self, at: Vec2) -> Option<&Sighting> {
        self.nearest_to(at, |unit| self.is_enemy(unit))
    }

    /// The line that a drag draws, as a place to stand: dragged to the right, it faces up.
    pub fn front(&self, ends: [Vec2; 2]) -> Destination {
        let [from, to] = ends.map(|end| self.view.camera.to_world(end));
        Destination::new(self.report.on_map(from.midpoint(to)))
            .facing((from - to).perp().normalize())
            .width(from.distance(to).clamp(1.0, 256.0))
    }

    fn nearest_to(&self, at: Vec2, counts: impl Fn(&Sighting) -> bool) -> Option<&Sighting> {
        let camera = &self.view.camera;
        let miss = |unit: &Sighting| {
            let reach = ((unit.figure.radius + 0.25) * camera.zoom).max(6.0);
            let foot = camera.to_screen(unit.figure.position);
            unit.figure.middle(camera).distance(at).min(foot.distance(at) * 1.3) / reach
        };
        let near = self.report.scene.units.iter().filter(|unit| miss(unit) <= 1.0 && counts(unit));
        near.min_by(|a, b| miss(a).total_cmp(&miss(b)))
    }
}
