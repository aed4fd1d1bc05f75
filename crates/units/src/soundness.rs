//! What must hold of a world that was read from a file, so that no system trips over it.

use glam::Vec2;
use warband_grid::Area;
use warband_model::limits::{MAX_KINDS, MAX_MAP_SIDE, MAX_RADIUS, MAX_SPEED};
use warband_model::{Actor, Error, Event, KindId, Rules, UnitId};

use crate::facts::require;
use crate::{MoveOverride, Notice, Status, World};

impl World {
    /// Refuses a world that no game could have come to. It needs no index.
    pub fn check(&mut self) -> Result<(), Error> {
        self.settings.validate()?;
        check_rules(&self.rules)?;
        require(self.relations.is_whole(), "relations")?;
        self.check_ground()?;
        require(self.units.are_whole(), "units")?;
        self.squads.check(&self.units)?;
        require(self.units.ids().all(|unit| self.is_sound(unit)), "units")?;
        self.check_conditions()?;
        let is_aboard = |(unit, carrier)| {
            self.units.contains(unit)
                && !self.units.is_present(unit)
                && self.units.contains(carrier)
        };
        require(self.passengers().all(is_aboard), "passengers")?;
        self.check_news()?;
        // Units come and go only in the effect phase, so what was queued can be queued again.
        std::mem::take(&mut self.effects).into_iter().try_for_each(|effect| self.queue(effect))
    }

    /// Forgets what only planning in progress has a use for, since that is about to start afresh.
    pub fn drop_plans(&mut self) {
        self.grid.forget_changes();
        self.new_overrides.clear();
        let squads = self.squads.iter().map(|(squad, _)| squad.into());
        for actor in squads.chain(self.units.ids().map(Actor::from)).collect::<Vec<_>>() {
            self.override_march(actor, None);
        }
        for unit in self.units.ids().collect::<Vec<_>>() {
            (self.units.move_override[unit], self.units.override_status[unit]) =
                (None, Status::Underway);
        }
    }

    /// Whether a point is finite, and on the map or no further from it than a large body reaches.
    pub fn is_near_map(&self, point: Vec2) -> bool {
        let nearest = self.grid.bounds().nearest_point(point);
        point.is_finite() && nearest.distance(point) <= 2.0 * MAX_RADIUS
    }

    fn check_ground(&self) -> Result<(), Error> {
        let widest = (2.0 * MAX_RADIUS) as i32;
        require(
            self.grid.nav_layers().all(|(_, nav_layer)| nav_layer.size() <= widest),
            "nav layers",
        )?;
        require(self.built_over.iter().copied().all(is_modest), "areas")
    }

    fn is_sound(&self, unit: UnitId) -> bool {
        let units = &self.units;
        let (body, kind) = (&units.body[unit], self.rules.kind(units.identity[unit].kind));
        let goal = units.move_override[unit].and_then(|move_override| match move_override {
            MoveOverride::Go(goal) => Some(goal),
            _ => None,
        });
        kind.is_some_and(|kind| (kind.radius, kind.is_structure()) == (body.radius, body.structure))
            && (0.0..=MAX_SPEED).contains(&body.speed)
            && self.grid.nav_layers().nth(body.nav_layer.index()).is_some()
            && [units.position[unit], units.previous[unit]].iter().all(|&at| self.is_near_map(at))
            && goal.is_none_or(Vec2::is_finite)
            && units.facing[unit].length() < 2.0
            && units.health[unit].is_finite()
    }

    fn check_news(&self) -> Result<(), Error> {
        let has_row = |unit| self.units.body.get(unit).is_some();
        let is_sound = |notice: &Notice| match *notice {
            Notice::Spawned(unit) | Notice::Disturbed(unit) => has_row(unit),
            Notice::Removed(unit) => has_row(unit) && !self.units.contains(unit),
            Notice::Directed(_) => true,
            Notice::Painted(area) => is_modest(area),
        };
        require(self.notices.iter().all(is_sound), "notices")?;
        let is_known = |kind: KindId| self.rules.kind(kind).is_some();
        let is_sound = |event: &Event| matches!(*event, Event::Spawned { unit, kind, .. } if has_row(unit) && is_known(kind));
        require(self.events.iter().all(is_sound), "events")
    }
}

/// [`Rules`] check what is added to them, but not what is deserialized.
pub(crate) fn check_rules(rules: &Rules) -> Result<(), Error> {
    require(rules.kinds().len() <= MAX_KINDS, "kinds")?;
    rules.kinds().iter().try_for_each(|kind| {
        kind.validate()?;
        rules.class(&kind.class).map(drop).ok_or_else(|| Error::NoSuchClass(kind.class.clone()))
    })
}

/// Whether arithmetic on an area cannot overflow.
fn is_modest(area: Area) -> bool {
    let range = -MAX_MAP_SIDE..=2 * MAX_MAP_SIDE;
    [area.x, area.y, area.width, area.height].iter().all(|number| range.contains(number))
}
