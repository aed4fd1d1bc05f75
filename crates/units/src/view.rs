//! The world as games read it. Nothing here changes state, and no id can make it panic.

use glam::Vec2;
use warband_grid::{Area, Tile, TileMap};
use warband_model::limits::MAX_MAP_SIDE;
use warband_model::{
    Actor, KindId, Relation, Rules, Settings, SquadId, Team, TeamSet, Tick, UnitId,
};

use crate::{Fog, Obstruction, SquadView, TeamView, UnitView, World};

/// Read access to the whole world.
#[derive(Clone, Copy)]
pub struct WorldView<'a>(&'a World);

impl World {
    /// The face that games see.
    pub fn view(&self) -> WorldView<'_> {
        WorldView(self)
    }
}

impl<'a> WorldView<'a> {
    /// The number of steps taken.
    pub fn tick(self) -> Tick {
        self.0.tick
    }

    /// The tick rate and the budgets.
    pub fn settings(self) -> &'a Settings {
        &self.0.settings
    }

    /// The terrains, classes and kinds.
    pub fn rules(self) -> &'a Rules {
        &self.0.rules
    }

    /// The terrain as it is now.
    pub fn map(self) -> &'a TileMap {
        self.0.grid.terrain()
    }

    /// How two teams stand to each other.
    pub fn relation(self, one: Team, other: Team) -> Relation {
        self.0.relations.between(one, other)
    }

    /// A unit, if it is alive.
    pub fn unit(self, id: UnitId) -> Option<UnitView<'a>> {
        self.0.units.contains(id).then(|| self.known(id))
    }

    /// How many units are alive, on the map or off it.
    pub fn unit_count(self) -> usize {
        self.0.units.count()
    }

    /// Every living unit, on the map or off it, in the same order on every run. It does not allocate.
    pub fn units(self) -> impl Iterator<Item = UnitView<'a>> {
        self.0.units.ids().map(move |id| self.known(id))
    }

    /// Those of them that are new, or whose position, previous position, facing, health, activity,
    /// kind, team, squad or tag may have changed, in the last step or through the inputs around it.
    /// A host that keeps a copy need look at no others, so an army at rest costs it nothing.
    /// After a start, a load or a restore, look at all.
    pub fn changed_units(self) -> impl Iterator<Item = UnitView<'a>> {
        self.0.changed_units().map(move |id| self.known(id))
    }

    /// The living units of a team.
    pub fn units_of(self, team: Team) -> impl Iterator<Item = UnitView<'a>> {
        self.squads().filter(move |squad| squad.team() == team).flat_map(SquadView::members)
    }

    /// The units on the map whose centre is in an area.
    pub fn units_in(self, area: Area) -> impl Iterator<Item = UnitView<'a>> {
        let candidates = self
            .0
            .index
            .candidates(area.intersection(self.0.grid.bounds()), TeamSet::ALL)
            .map(move |id| self.known(id));
        candidates.filter(move |unit| area.contains(Tile::containing(unit.position())))
    }

    /// The units on the map whose centre is within `reach` tiles of a point of the map.
    pub fn units_near(self, point: Vec2, reach: f32) -> impl Iterator<Item = UnitView<'a>> {
        let valid = self.0.check_point(point).is_ok() && reach >= 0.0;
        let found = valid
            .then(|| self.0.units_near(point, reach.min(2.0 * MAX_MAP_SIDE as f32), TeamSet::ALL));
        found.into_iter().flatten().map(move |id| self.known(id))
    }

    /// The structures that cover any tile of an area.
    pub fn structures_in(self, area: Area) -> impl Iterator<Item = UnitView<'a>> {
        self.0
            .structures_in(area.intersection(self.0.grid.bounds()))
            .into_iter()
            .map(move |id| self.known(id))
    }

    /// A squad, if it still has members.
    pub fn squad(self, id: SquadId) -> Option<SquadView<'a>> {
        self.0.squads.get(id).map(|squad| SquadView { world: self.0, id, squad })
    }

    /// The first squad with this name.
    pub fn squad_named(self, name: &str) -> Option<SquadView<'a>> {
        self.squads().find(|squad| squad.name() == name)
    }

    /// Every squad.
    pub fn squads(self) -> impl Iterator<Item = SquadView<'a>> {
        self.0.squads.iter().map(move |(id, squad)| SquadView { world: self.0, id, squad })
    }

    /// The mean position of a unit or of a squad's members, counting only those on the map.
    pub fn centre_of(self, actor: impl Into<Actor>) -> Option<Vec2> {
        self.0.centre_of(actor.into())
    }

    /// Whether a structure of this kind would stand wholly on the map, on ground that its class
    /// can cross, and on no other structure. Units do not count: they are moved aside.
    pub fn can_place(self, kind: KindId, at: Vec2) -> bool {
        self.0.can_place(kind, at)
    }

    /// What would keep a team from placing a structure: what [`Self::can_place`] minds, or a unit
    /// that is no ally. A kind that does not exist fits no ground.
    pub fn obstruction(self, kind: KindId, team: Team, at: Vec2) -> Option<Obstruction> {
        self.0.obstruction(kind, team, at)
    }

    /// What a team sees and has seen, if its fog is tracked.
    pub fn fog(self, team: Team) -> Option<&'a Fog> {
        self.0.fog_of(team)
    }

    /// The units and structures that a team knows of.
    pub fn seen_by(self, team: Team) -> TeamView<'a> {
        TeamView::new(self.0, team, self.fog(team))
    }

    /// Whether one who stands at a point of the map has a view of another. Nobody sees uphill.
    pub fn has_line_of_sight(self, from: Vec2, to: Vec2) -> bool {
        self.0.check_point(from).and(self.0.check_point(to)).is_ok() && self.0.grid.sees(from, to)
    }

    #[inline]
    fn known(self, id: UnitId) -> UnitView<'a> {
        UnitView { world: self.0, id }
    }
}
