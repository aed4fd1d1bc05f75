//! Units coming into the game and leaving it.

use glam::Vec2;
use warband_grid::Area;
use warband_model::limits::MAX_UNITS;
use warband_model::{
    Error, InvalidValue, Kind, KindId, Layer, Placement, SquadId, SquadPlan, Team, UnitId, report,
};

use crate::free_ground::Taken;
use crate::plot::Plot;
use crate::{Body, Identity, Notice, Squad, Status, World, fit_to_ground, slots_for};

impl World {
    /// Makes a squad and all its members, or nothing.
    pub fn spawn_squad(&mut self, plan: &SquadPlan) -> Result<SquadId, Error> {
        let kinds = self.kinds_in(plan)?;
        let places = self.tentatively(|world| world.places_for(plan, &kinds))?;
        let squad = Squad {
            name: plan.name.clone(),
            team: plan.team,
            formation: plan.formation.clone(),
            stance: plan.stance,
            ..Squad::default()
        };
        Ok(self.found_squad(squad, kinds.into_iter().zip(places), 0))
    }

    /// Refuses a squad that [`Self::spawn_squad`] would refuse.
    pub fn check_squad(&mut self, plan: &SquadPlan) -> Result<(), Error> {
        self.places_for(plan, &self.kinds_in(plan)?).map(drop)
    }

    /// Makes one unit in a squad of its own: a structure exactly where it can be placed, any other
    /// on the nearest free ground.
    pub fn spawn_unit(
        &mut self,
        kind: KindId,
        team: Team,
        at: Vec2,
        tag: u64,
    ) -> Result<UnitId, Error> {
        self.check_point(at)?;
        self.check_headroom(1)?;
        let details = self.check_kind(kind)?;
        let (radius, layer) = (details.radius, self.layer_of(details));
        let place = if details.is_structure() {
            self.can_place(kind, at).then_some(at).ok_or(Error::NoRoom(at))?
        } else {
            self.tentatively(|world| {
                let nav_layer = world.nav_layer_for(kind, team);
                world.free_spot(at, radius, nav_layer, layer, None).ok_or(Error::NoRoom(at))
            })?
        };
        let squad = self.found_squad(Squad { team, ..Squad::default() }, [(kind, place)], tag);
        Ok(self.members_of(&squad.into())[0])
    }

    /// Refuses an id that names no kind.
    pub fn check_kind(&self, kind: KindId) -> Result<&Kind, Error> {
        self.rules.kind(kind).ok_or_else(|| Error::NoSuchKind(format!("#{kind}")))
    }

    /// Takes a living unit out of the game. Its squad's roll must be called afterwards.
    pub(crate) fn retire(&mut self, unit: UnitId) {
        self.leave_map(unit);
        self.conditions.remove(&unit);
        self.carriers.remove(&unit);
        self.units.roster.retire(unit.number());
        self.notices.extend([Notice::Removed(unit), Notice::Directed(unit.into())]);
    }

    pub(crate) fn enter_map(&mut self, unit: UnitId, at: Vec2) {
        (self.units.position[unit], self.units.previous[unit]) = (at, at);
        self.units.body[unit].on_map = true;
        self.carriers.remove(&unit);
        self.index.reserve(self.units.count());
        self.index.insert(self.resident(unit), at);
        if self.units.body[unit].structure {
            self.raise(unit);
        }
    }

    pub(crate) fn leave_map(&mut self, unit: UnitId) {
        if std::mem::take(&mut self.units.body[unit].on_map) {
            self.units.previous[unit] = self.units.position[unit];
            self.index.remove(unit, self.units.position[unit]);
            if self.units.body[unit].structure {
                self.raze(unit);
            }
        }
    }

    fn found_squad(
        &mut self,
        squad: Squad,
        members: impl IntoIterator<Item = (KindId, Vec2)>,
        tag: u64,
    ) -> SquadId {
        let team = squad.team;
        // No unit has this id, so calling the roll elects a commander.
        let squad = self.squads.found(Squad { commander: UnitId::from_number(u64::MAX), ..squad });
        let members = members
            .into_iter()
            .map(|(kind, at)| self.enrol(Identity { kind, squad, tag, stance: None }, team, at))
            .collect();
        self.squads.get_mut(squad).expect("it was founded just now").members = members;
        self.call_roll(&mut [squad]);
        squad
    }

    fn enrol(&mut self, identity: Identity, team: Team, at: Vec2) -> UnitId {
        let unit = UnitId::from_number(self.units.roster.enrol());
        self.units.identity.put(unit, identity);
        self.units.facing.put(unit, Vec2::X);
        self.units.directive.put(unit, None);
        let at = self.embody(unit, team, at);
        self.units.health.put(unit, self.max_health_of(unit));
        self.events.push(report::spawned(unit, identity.squad, identity.kind, identity.tag));
        self.enter_map(unit, at);
        self.check_for_wall(unit);
        unit
    }

    /// Gives a unit that is off the map the body of its kind, and returns where that would stand.
    fn embody(&mut self, unit: UnitId, team: Team, at: Vec2) -> Vec2 {
        let nav_layer = self.nav_layer_for(self.units.identity[unit].kind, team);
        let kind = self.kind_of(unit);
        let flying = self.rules.class(&kind.class).is_some_and(|class| class.flying);
        let (radius, speed, structure) = (kind.radius, kind.speed, kind.is_structure());
        let layer = self.layer_of(kind);
        let body = Body { radius, speed, nav_layer, layer, team, flying, structure, on_map: false };
        let at = if structure { Plot::new(kind, at).centre } else { at };

        let units = &mut self.units;
        units.body.put(unit, body);
        units.position.put(unit, at);
        units.previous.put(unit, at);
        units.move_override.put(unit, None);
        units.override_status.put(unit, Status::Underway);
        self.take_up_figures(unit);
        self.notices.push(Notice::Spawned(unit));
        self.changes.note(unit);
        at
    }

    /// Turns a living unit into a valid kind, unless that is a structure for which there is no room.
    pub(crate) fn transform(&mut self, unit: UnitId, kind: KindId) {
        let (Body { team, on_map, .. }, at) = (self.units.body[unit], self.units.position[unit]);
        let is_structure = self.rules.kind(kind).is_some_and(Kind::is_structure);
        if is_structure && !(on_map && self.obstruction_on_ground(kind, at, Some(unit)).is_none()) {
            return self.events.push(report::no_room(unit, at));
        }
        self.leave_map(unit);
        let from = self.units.identity[unit].kind;
        self.refigure(&[unit], |world| {
            world.units.identity[unit].kind = kind;
            world.embody(unit, team, at);
        });
        self.events.push(report::transformed(unit, from, kind));
        if on_map {
            self.enter_map(unit, self.units.position[unit]);
        }
        self.disturb(unit);
    }

    /// The kind of each unit of a plan. Refuses a plan with a fault that free ground would not mend.
    pub fn kinds_in(&self, plan: &SquadPlan) -> Result<Vec<KindId>, Error> {
        crate::ranks::check_formation(&plan.formation)?;
        self.check_headroom(
            plan.units.iter().fold(0, |sum: usize, &(_, count)| sum.saturating_add(count as usize)),
        )?;
        let mut kinds = Vec::new();
        for (name, count) in &plan.units {
            let kind = self.rules.kind_id(name).ok_or_else(|| Error::NoSuchKind(name.clone()))?;
            kinds.extend(std::iter::repeat_n(kind, *count as usize));
        }
        if kinds.is_empty() {
            return Err(Error::EmptySquad);
        }
        self.check_placement(&plan.placement, kinds.len()).map(|()| kinds)
    }

    fn check_placement(&self, placement: &Placement, units: usize) -> Result<(), Error> {
        match placement {
            Placement::At(point) => self.check_point(*point),
            Placement::Positions(points) if points.len() == units => {
                points.iter().try_for_each(|&point| self.check_point(point))
            }
            Placement::Area(area) => {
                let mut tiles = area.intersection(self.grid.bounds()).tiles();
                tiles.nth(units - 1).map(drop).ok_or_else(|| too_few_tiles(units))
            }
            _ => {
                let cause = format!("must hold one point for each of the {units} units");
                Err(InvalidValue::new("positions", cause).into())
            }
        }
    }

    fn check_headroom(&self, more: usize) -> Result<(), Error> {
        if more <= MAX_UNITS - self.units.count() {
            Ok(())
        } else {
            Err(Error::TooMany { what: "units", limit: MAX_UNITS })
        }
    }

    fn layer_of(&self, kind: &Kind) -> Option<Layer> {
        self.rules.class(&kind.class)?.layer
    }

    fn places_for(&mut self, plan: &SquadPlan, kinds: &[KindId]) -> Result<Vec<Vec2>, Error> {
        let places = match &plan.placement {
            Placement::At(point) if kinds.len() == 1 => vec![*point],
            Placement::At(point) => self.places_around(*point, kinds, plan)?,
            Placement::Area(area) => self.places_in(*area, kinds, plan.team)?,
            Placement::Positions(points) => points.clone(),
            _ => unreachable!("`kinds_in` refuses a placement that it does not know"),
        };
        places.iter().try_for_each(|&place| self.check_point(place))?;
        Ok(places)
    }

    fn places_around(
        &mut self,
        centre: Vec2,
        kinds: &[KindId],
        plan: &SquadPlan,
    ) -> Result<Vec<Vec2>, Error> {
        let slots = slots_for(
            kinds.iter().filter_map(|&kind| self.rules.kind(kind)),
            &plan.formation,
            None,
        );
        let mut places: Vec<Vec2> = slots.iter().map(|slot| centre + slot.offset).collect();
        let grounds: Vec<_> = kinds
            .iter()
            .map(|&kind| {
                (
                    self.nav_layer_for(kind, plan.team),
                    self.rules.kind(kind).and_then(|kind| self.layer_of(kind)),
                )
            })
            .collect();
        let mut distinct = grounds.clone();
        distinct.sort_unstable();
        distinct.dedup();
        for ground @ (nav_layer, layer) in distinct {
            let (members, others): (Vec<usize>, Vec<usize>) =
                (0..kinds.len()).partition(|&member| grounds[member] == ground);
            let mut spots: Vec<(Vec2, f32)> =
                members.iter().map(|&member| (places[member], slots[member].radius)).collect();
            let mut taken = Taken::default();
            for &other in others.iter().filter(|&&other| grounds[other].1 == layer) {
                taken.add((places[other], slots[other].radius));
            }
            let is_free = |spot: Vec2, radius: f32| {
                !taken.overlaps(spot, radius) && self.is_vacant(spot, radius, layer, None)
            };
            let nav_layer = self.grid.nav_layer(nav_layer);
            if fit_to_ground(nav_layer, centre, &mut spots, u32::MAX, is_free).misfits > 0 {
                return Err(Error::NoRoom(centre));
            }
            members.into_iter().zip(spots).for_each(|(member, (spot, _))| places[member] = spot);
        }
        Ok(places)
    }

    fn places_in(&mut self, area: Area, kinds: &[KindId], team: Team) -> Result<Vec<Vec2>, Error> {
        let mut tiles = area.intersection(self.grid.bounds()).tiles();
        let place = |&kind: &KindId| {
            let nav_layer = self.nav_layer_for(kind, team);
            let tile = tiles.find(|&tile| self.grid.nav_layer(nav_layer).is_open(tile));
            tile.map(|tile| tile.centre()).ok_or_else(|| too_few_tiles(kinds.len()))
        };
        kinds.iter().map(place).collect()
    }
}

fn too_few_tiles(units: usize) -> Error {
    InvalidValue::new("area", format!("has too few free tiles for {units} units")).into()
}
