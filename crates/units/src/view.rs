//! The world as games read it. Nothing here changes state, and no id can make it panic.

use std::fmt;

use glam::Vec2;
use warband_grid::{Area, Tile, TileMap};
use warband_model::limits::MAX_MAP_SIDE;
use warband_model::{
    Actor, Formation, Kind, KindId, Relation, Rules, Settings, SquadId, Stance, Stat, Team,
    TeamSet, Tick, UnitId,
};

use crate::{Intent, MoveOverride, Squad, World};

/// What a unit is visibly doing, for choosing an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Activity {
    /// Standing with nothing to do.
    Idle,
    /// It moved in the last tick.
    Moving,
    /// Standing until there is room, or until the others have arrived.
    Waiting,
    /// Standing to strike, shoot or work.
    Engaged,
    /// Standing on a hold order.
    Holding,
    /// In a transport, garrison or mine.
    OffMap,
}

/// Read access to the whole world.
#[derive(Clone, Copy)]
pub struct WorldView<'a>(&'a World);

/// Read access to one living unit.
#[derive(Clone, Copy)]
pub struct UnitView<'a> {
    world: &'a World,
    id: UnitId,
}

/// Read access to one squad.
#[derive(Clone, Copy)]
pub struct SquadView<'a> {
    world: &'a World,
    id: SquadId,
    squad: &'a Squad,
}

impl fmt::Debug for UnitView<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {} at {}", self.kind().name, self.id, self.position())
    }
}

impl fmt::Debug for SquadView<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "squad {} {:?} of {}", self.id, self.name(), self.members().len())
    }
}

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

    /// Whether a structure of this kind would stand wholly on the map, on terrain that its class
    /// can cross, and on no other structure. Units do not count: they are moved aside.
    pub fn can_place(self, kind: KindId, at: Vec2) -> bool {
        self.0.can_place(kind, at)
    }

    /// Whether sight and shots pass between two points of the map.
    pub fn has_line_of_sight(self, from: Vec2, to: Vec2) -> bool {
        self.0.check_point(from).and(self.0.check_point(to)).is_ok() && self.0.grid.sees(from, to)
    }

    fn known(self, id: UnitId) -> UnitView<'a> {
        UnitView { world: self.0, id }
    }
}

impl<'a> UnitView<'a> {
    /// Its id.
    pub fn id(self) -> UnitId {
        self.id
    }

    /// Its kind.
    pub fn kind(self) -> &'a Kind {
        self.world.kind_of(self.id)
    }

    /// Its kind's id.
    pub fn kind_id(self) -> KindId {
        self.world.units.identity[self.id].kind
    }

    /// Its squad.
    pub fn squad(self) -> SquadView<'a> {
        SquadView {
            world: self.world,
            id: self.world.units.identity[self.id].squad,
            squad: self.world.squad_of(self.id),
        }
    }

    /// Its own stance, or else its squad's.
    pub fn stance(self) -> Stance {
        self.world.stance_of(self.id)
    }

    /// Its team.
    pub fn team(self) -> Team {
        self.world.units.body[self.id].team
    }

    /// The host's own mark on it; 0 unless one was set.
    pub fn tag(self) -> u64 {
        self.world.units.identity[self.id].tag
    }

    /// Its centre; off the map, where it left.
    pub fn position(self) -> Vec2 {
        self.world.units.position[self.id]
    }

    /// Its centre before the last tick, for drawing between ticks. After a jump it is the new one.
    pub fn previous_position(self) -> Vec2 {
        self.world.units.previous[self.id]
    }

    /// The way it points, of length 1.
    pub fn facing(self) -> Vec2 {
        self.world.units.facing[self.id]
    }

    /// What is left of its kind's `hp`.
    pub fn health(self) -> f32 {
        self.world.units.health[self.id]
    }

    /// How much damage its shield can still take.
    pub fn shield(self) -> f32 {
        self.world.shield_of(self.id)
    }

    /// Tiles a second, with modifiers.
    pub fn speed(self) -> f32 {
        self.world.units.body[self.id].speed
    }

    /// How many tiles it sees, with modifiers.
    pub fn sight(self) -> f32 {
        self.world.modified(self.id, Stat::Sight, self.kind().sight)
    }

    /// What is taken off the damage of each hit, with modifiers.
    pub fn defense(self) -> f32 {
        self.world.modified(self.id, Stat::Defense, self.kind().defense)
    }

    /// Whether its class flies.
    pub fn is_flying(self) -> bool {
        self.world.units.body[self.id].flying
    }

    /// False while it is in a transport, garrison or mine.
    pub fn is_on_map(self) -> bool {
        self.world.units.body[self.id].on_map
    }

    /// For a structure, the smallest area that holds the tiles it covers.
    pub fn footprint(self) -> Option<Area> {
        self.world.units.body[self.id].structure.then(|| self.world.plot_of(self.id).bounds)
    }

    /// What its own running command, or else its squad's, wants of it.
    pub fn intent(self) -> Intent {
        *self.world.intent_of(self.id)
    }

    /// What it is visibly doing.
    pub fn activity(self) -> Activity {
        match (self.world.units.move_override[self.id], self.world.intent_of(self.id)) {
            _ if !self.is_on_map() => Activity::OffMap,
            _ if self.position() != self.previous_position() => Activity::Moving,
            (Some(MoveOverride::Anchor), _) => Activity::Engaged,
            (_, Intent::Hold) => Activity::Holding,
            (None, Intent::Idle) => Activity::Idle,
            _ => Activity::Waiting,
        }
    }

    /// Whether terrain and structures leave it a way to a point. It takes constant time.
    pub fn can_reach(self, point: Vec2) -> bool {
        self.world.goal_node(self.id, point).is_some()
    }

    /// The length in tiles of its cheapest way to a point, past terrain and structures; `None` if
    /// there is none. Unless that is a straight line it is measured from tile to tile, which is up to
    /// 8% longer than the unit would walk. It runs a whole search at once, outside the path budget.
    pub fn route_length(self, to: Vec2) -> Option<f32> {
        self.world.route_length(self.id, to)
    }

    /// The free ground nearest to a point of the map on which this unit could stand.
    pub fn nearest_free_spot(self, near: Vec2) -> Option<Vec2> {
        self.world.check_point(near).ok().and_then(|()| self.world.free_spot_for(self.id, near))
    }
}

impl<'a> SquadView<'a> {
    /// Its id.
    pub fn id(self) -> SquadId {
        self.id
    }

    /// Its name, which may be empty.
    pub fn name(self) -> &'a str {
        &self.squad.name
    }

    /// Its team.
    pub fn team(self) -> Team {
        self.squad.team
    }

    /// Its members, in the order they joined. There is at least one.
    pub fn members(self) -> impl ExactSizeIterator<Item = UnitView<'a>> {
        self.squad.members.iter().map(move |&id| UnitView { world: self.world, id })
    }

    /// The member from whom its routes are planned. When that one is gone another takes over.
    pub fn commander(self) -> UnitView<'a> {
        UnitView { world: self.world, id: self.squad.commander }
    }

    /// Its shape.
    pub fn formation(self) -> &'a Formation {
        &self.squad.formation
    }

    /// When its members fight.
    pub fn stance(self) -> Stance {
        self.squad.stance
    }
}
