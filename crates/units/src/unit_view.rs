//! Units and squads as games read them.

use std::fmt;

use glam::Vec2;
use warband_grid::Area;
use warband_model::{
    Attack, Formation, Kind, KindId, Modifier, SquadId, Stance, Stat, Team, UnitId,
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

/// Read access to one living unit.
#[derive(Clone, Copy)]
pub struct UnitView<'a> {
    pub(crate) world: &'a World,
    pub(crate) id: UnitId,
}

/// Read access to one squad.
#[derive(Clone, Copy)]
pub struct SquadView<'a> {
    pub(crate) world: &'a World,
    pub(crate) id: SquadId,
    pub(crate) squad: &'a Squad,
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

impl<'a> UnitView<'a> {
    /// Its id.
    #[inline]
    pub fn id(self) -> UnitId {
        self.id
    }

    /// Its kind.
    pub fn kind(self) -> &'a Kind {
        self.world.kind_of(self.id)
    }

    /// Its kind's id.
    #[inline]
    pub fn kind_id(self) -> KindId {
        self.world.units.identity[self.id].kind
    }

    /// Its squad.
    #[inline]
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
    #[inline]
    pub fn team(self) -> Team {
        self.world.units.body[self.id].team
    }

    /// The host's own mark on it; 0 unless one was set.
    #[inline]
    pub fn tag(self) -> u64 {
        self.world.units.identity[self.id].tag
    }

    /// Its centre. Off the map, that is its carrier's, or else where it left.
    #[inline]
    pub fn position(self) -> Vec2 {
        self.world.units.position[self.id]
    }

    /// Its centre before the last tick, for drawing between ticks. After a jump it is the new one.
    #[inline]
    pub fn previous_position(self) -> Vec2 {
        self.world.units.previous[self.id]
    }

    /// The way it points, of length 1.
    #[inline]
    pub fn facing(self) -> Vec2 {
        self.world.units.facing[self.id]
    }

    /// What is left of [`Self::max_health`].
    #[inline]
    pub fn health(self) -> f32 {
        self.world.units.health[self.id]
    }

    /// Its kind's `hp`, with modifiers.
    pub fn max_health(self) -> f32 {
        self.world.max_health_of(self.id)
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
        self.world.sight_of(self.id)
    }

    /// What is taken off the damage of each hit, with modifiers.
    pub fn defense(self) -> f32 {
        self.world.modified(self.id, Stat::Defense, self.kind().defense)
    }

    /// How many tiles off it finds hidden units, with modifiers.
    pub fn detection(self) -> f32 {
        self.world.detection_of(self.id)
    }

    /// One of its kind's attacks, counted from 0, with its modifiers worked into the figures.
    pub fn attack(self, attack: u8) -> Option<Attack> {
        let (mut attack, world) =
            (self.kind().attacks.get(usize::from(attack))?.clone(), self.world);
        [attack.wind_up, attack.cooldown] = world.timing_of(self.id, &attack);
        attack.damage = world.modified(self.id, Stat::Damage, attack.damage);
        attack.range = world.range_of(self.id, &attack);
        Some(attack)
    }

    /// Its team's upgrades of its kind, and then its own modifiers, the oldest first.
    pub fn modifiers(self) -> impl Iterator<Item = &'a Modifier> {
        self.world.modifiers_of(self.id)
    }

    /// Whether it can do nothing.
    pub fn is_stunned(self) -> bool {
        self.world.is_stunned(self.id)
    }

    /// Whether it uses no attack by itself, as when it is stunned.
    pub fn is_disarmed(self) -> bool {
        self.world.is_disarmed(self.id)
    }

    /// Whether other teams need a detector to see it.
    pub fn is_hidden(self) -> bool {
        self.world.is_hidden(self.id)
    }

    /// What it has [boarded](warband_model::Effect::Board).
    pub fn carrier(self) -> Option<Self> {
        self.world.carrier_of(self.id).map(|id| Self { id, ..self })
    }

    /// Those who have boarded it.
    pub fn passengers(self) -> impl Iterator<Item = Self> {
        let aboard = self.world.passengers().filter(move |&(_, carrier)| carrier == self.id);
        aboard.map(move |(id, _)| Self { id, ..self })
    }

    /// Whether its class flies.
    #[inline]
    pub fn is_flying(self) -> bool {
        self.world.units.body[self.id].flying
    }

    /// False while it is in a transport, garrison or mine.
    #[inline]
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
    #[inline]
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
    #[inline]
    pub fn id(self) -> SquadId {
        self.id
    }

    /// Its name, which may be empty.
    pub fn name(self) -> &'a str {
        &self.squad.name
    }

    /// Its team.
    #[inline]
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
