//! The shared state, and the small changes that systems make to it.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::{Area, FootingId, Grid, Mobility, Terrain, Tile, TileMap};
use warband_model::{
    Actor, Effect, Error, Event, InvalidValue, Kind, KindId, Relation, Rules, Settings, Team,
    TeamSet, Tick, UnitId,
};

use crate::conditions::Conditions;
use crate::effects::Toll;
use crate::structures::StructureTree;
use crate::{
    AreaIndex, Directive, Errand, Intent, Notice, Relations, Resident, Squads, Status, Units,
};

/// Everything that more than one system needs. After deserializing, call [`World::check`] and
/// [`World::rebuild_indexes`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    /// The number of steps taken.
    pub tick: Tick,
    /// The tick rate and the budgets.
    pub settings: Settings,
    /// Terrains, classes and kinds.
    pub rules: Arc<Rules>,
    /// The ground.
    pub grid: Grid,
    /// Who is whose friend.
    pub relations: Relations,
    /// The units.
    pub units: Units,
    /// The squads.
    pub squads: Squads,
    /// What the systems have yet to hear of, oldest first.
    pub notices: Vec<Notice>,
    /// The units whose errand has changed since movement last looked.
    pub new_errands: Vec<UnitId>,
    /// The effects that the next effect phase applies. They must be valid: see [`World::queue`].
    pub effects: Vec<Effect>,
    /// The largest radius of any unit so far, which bounds every search for bodies.
    pub largest_radius: f32,
    /// The same, but also counting the corners of structures' footprints.
    pub largest_extent: f32,
    pub(crate) conditions: BTreeMap<UnitId, Conditions>,
    /// Areas in which units may be standing in walls.
    pub(crate) built_over: Vec<Area>,
    /// Only these teams' gates tell one team's footing from another's.
    pub(crate) gate_owners: TeamSet,
    random_state: u64,
    /// What has happened since the last tick ended.
    #[serde(with = "crate::unreported")]
    pub events: Vec<Event>,
    /// Units by place.
    #[serde(skip)]
    pub index: AreaIndex,
    #[serde(skip)]
    pub(crate) structures: StructureTree,
    /// Only spares the grid a search.
    #[serde(skip)]
    footings: BTreeMap<(KindId, u64), FootingId>,
    #[serde(skip)]
    pub(crate) toll: Toll,
    /// Memory to reuse.
    #[serde(skip)]
    spare_notices: Vec<Notice>,
}

impl World {
    /// A map with nobody on it.
    pub fn new(map: TileMap, rules: Rules, settings: Settings, seed: u64) -> Result<Self, Error> {
        settings.validate()?;
        crate::soundness::check_rules(&rules)?;
        if let Some(&unknown) = map.rows().flatten().find(|&&terrain| !rules.knows_terrain(terrain))
        {
            return Err(Error::NoSuchTerrain(unknown));
        }
        let mut grid = Grid::new(map);
        rules.terrains().iter().for_each(|added| grid.set_opaque(added.terrain, added.opaque));
        Ok(Self {
            tick: Tick::ZERO,
            settings,
            rules: Arc::new(rules),
            index: AreaIndex::new(grid.bounds()),
            grid,
            relations: Relations::default(),
            units: Units::default(),
            squads: Squads::default(),
            notices: Vec::new(),
            new_errands: Vec::new(),
            effects: Vec::new(),
            largest_radius: 0.0,
            largest_extent: 0.0,
            conditions: BTreeMap::new(),
            built_over: Vec::new(),
            gate_owners: TeamSet::NONE,
            footings: BTreeMap::new(),
            random_state: seed,
            events: Vec::new(),
            structures: StructureTree::default(),
            toll: Toll::default(),
            spare_notices: Vec::new(),
        })
    }

    /// Works out again what is not saved.
    pub fn rebuild_indexes(&mut self) {
        self.index = AreaIndex::new(self.grid.bounds());
        self.structures = StructureTree::default();
        for unit in self.units.ids().filter(|&unit| self.units.body[unit].on_map) {
            self.index.insert(self.resident(unit), self.units.position[unit]);
            if self.units.body[unit].structure {
                self.structures.insert(self.plot_of(unit).bounds, unit);
            }
        }
    }

    /// Takes the notices that have gathered. Hand the list back with [`Self::recycle_notices`].
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::replace(&mut self.notices, std::mem::take(&mut self.spare_notices))
    }

    /// Keeps the memory of notices that have been heard.
    pub fn recycle_notices(&mut self, mut notices: Vec<Notice>) {
        notices.clear();
        self.spare_notices = notices;
    }

    /// The kind of a living unit.
    #[inline]
    pub fn kind_of(&self, unit: UnitId) -> &Kind {
        &self.rules.kinds()[usize::from(self.units.identity[unit].kind.number())]
    }

    /// Whose directive a living unit carries out: its own, or else its squad's.
    #[inline]
    pub fn director_of(&self, unit: UnitId) -> Actor {
        if self.units.directive[unit].is_some() {
            unit.into()
        } else {
            self.units.identity[unit].squad.into()
        }
    }

    /// The intent that a living unit carries out.
    #[inline]
    pub fn intent_of(&self, unit: UnitId) -> &Intent {
        &self.units.directive[unit]
            .as_ref()
            .unwrap_or_else(|| &self.squad_of(unit).directive)
            .intent
    }

    /// An actor's directive. A unit has one only while it has orders of its own.
    pub fn directive(&self, actor: Actor) -> Option<&Directive> {
        match actor {
            Actor::Unit(unit) => {
                self.units.contains(unit).then(|| self.units.directive[unit].as_ref())?
            }
            Actor::Squad(squad) => self.squads.get(squad).map(|squad| &squad.directive),
        }
    }

    /// The units on the map that carry out an actor's directive.
    pub fn followers<'a>(&'a self, actor: &'a Actor) -> impl Iterator<Item = UnitId> + 'a {
        self.members_of(actor)
            .iter()
            .copied()
            .filter(|&unit| self.units.body[unit].on_map && self.director_of(unit) == *actor)
    }

    /// Gives an actor an intent, which is then underway. A unit thereby leaves its squad's
    /// directive, until it is given `None`.
    pub fn direct(&mut self, actor: Actor, intent: Option<Intent>) {
        let directive = intent.map(|intent| Directive { intent, ..Directive::default() });
        match actor {
            Actor::Unit(unit) if self.units.contains(unit) => {
                if std::mem::replace(&mut self.units.directive[unit], directive).is_some()
                    != directive.is_some()
                {
                    self.notices.push(Notice::Directed(self.units.identity[unit].squad.into()));
                }
            }
            Actor::Unit(_) => return,
            Actor::Squad(squad) => match self.squads.get_mut(squad) {
                Some(squad) => squad.directive = directive.unwrap_or_default(),
                None => return,
            },
        }
        self.notices.push(Notice::Directed(actor));
    }

    /// Says how far an actor's intent has come.
    pub fn report(&mut self, actor: Actor, status: Status) {
        if let Some(directive) = self.directive_mut(actor) {
            directive.status = status;
        }
    }

    /// Says whether an actor should march to the target of its attack or approach.
    pub fn set_distant(&mut self, actor: Actor, is_distant: bool) {
        if let Some(directive) = self.directive_mut(actor) {
            (directive.is_distant, directive.status) = (is_distant, Status::Underway);
            self.notices.push(Notice::Directed(actor));
        }
    }

    fn directive_mut(&mut self, actor: Actor) -> Option<&mut Directive> {
        match actor {
            Actor::Unit(unit) => {
                self.units.contains(unit).then(|| self.units.directive[unit].as_mut()).flatten()
            }
            Actor::Squad(squad) => self.squads.get_mut(squad).map(|squad| &mut squad.directive),
        }
    }

    /// Sends a living unit on an errand, or with `None` back to its march or its rest.
    #[inline]
    pub fn set_errand(&mut self, unit: UnitId, errand: Option<Errand>) {
        if self.units.errand[unit] != errand {
            self.units.errand[unit] = errand;
            self.units.errand_status[unit] = Status::Underway;
            self.new_errands.push(unit);
        }
    }

    /// Changes terrain. Units under a new wall are moved out before the next step.
    pub fn paint(&mut self, area: Area, terrain: Terrain) -> Result<(), Error> {
        self.check_paint(area, terrain)?;
        self.grid.paint(area, terrain);
        self.built_over.push(area);
        self.notices.push(Notice::Painted(area));
        Ok(())
    }

    /// Refuses what [`World::paint`] would.
    pub fn check_paint(&self, area: Area, terrain: Terrain) -> Result<(), Error> {
        if !self.rules.knows_terrain(terrain) {
            return Err(Error::NoSuchTerrain(terrain));
        }
        if area.is_empty() || area.intersection(self.grid.bounds()) != area {
            return Err(InvalidValue::new(
                "area",
                "must hold at least one tile and lie inside the map",
            )
            .into());
        }
        Ok(())
    }

    /// Changes how two different teams stand to each other.
    pub fn set_relation(
        &mut self,
        one: Team,
        other: Team,
        relation: Relation,
    ) -> Result<(), Error> {
        if one == other {
            return Err(InvalidValue::new("teams", "must be two different teams").into());
        }
        self.relations.set(one, other, relation);
        self.hand_out_keys();
        let affected =
            self.squads.iter().filter(|(_, squad)| squad.team == one || squad.team == other);
        self.notices.extend(affected.map(|(squad, _)| Notice::Directed(squad.into())));
        Ok(())
    }

    /// Marks a unit with a number of the host's own.
    pub fn set_tag(&mut self, unit: UnitId, tag: u64) -> Result<(), Error> {
        self.check_unit(unit).map(|()| self.units.identity[unit].tag = tag)
    }

    /// Changes the planners' budgets.
    pub fn set_budgets(&mut self, path: Option<u32>, field: Option<u32>) -> Result<(), Error> {
        let mut settings = self.settings;
        (settings.path_budget, settings.field_budget) = (path, field);
        settings.validate()?;
        self.settings = settings;
        Ok(())
    }

    /// The next number of the game's one random sequence (SplitMix64).
    pub fn random(&mut self) -> u64 {
        self.random_state = self.random_state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let stir =
            |bits: u64, (shift, factor): (u32, u64)| (bits ^ bits >> shift).wrapping_mul(factor);
        [(30, 0xBF58_476D_1CE4_E5B9), (27, 0x94D0_49BB_1331_11EB), (31, 1)]
            .into_iter()
            .fold(self.random_state, stir)
    }

    /// The next random number, as one from 0 up to but not including 1.
    pub fn random_fraction(&mut self) -> f32 {
        (self.random() >> 40) as f32 / (1 << 24) as f32
    }

    /// Refuses a unit that is not alive.
    pub fn check_unit(&self, unit: UnitId) -> Result<(), Error> {
        if self.units.contains(unit) { Ok(()) } else { Err(Error::NoSuchUnit(unit)) }
    }

    /// Refuses a unit or squad that is not alive.
    pub fn check_actor(&self, actor: Actor) -> Result<(), Error> {
        match actor {
            Actor::Unit(unit) => self.check_unit(unit),
            Actor::Squad(squad) => {
                self.squads.get(squad).map(drop).ok_or(Error::NoSuchSquad(squad))
            }
        }
    }

    /// Refuses a point outside the map.
    pub fn check_point(&self, point: Vec2) -> Result<(), Error> {
        let inside = point.is_finite() && self.grid.bounds().contains(Tile::containing(point));
        if inside { Ok(()) } else { Err(Error::OutsideMap(point)) }
    }

    /// The ground as a team's units of a valid kind meet it.
    pub fn footing_for(&mut self, kind: KindId, team: Team) -> FootingId {
        let keys = self.relations.allies(team).bits() & self.gate_owners.bits();
        *self.footings.entry((kind, keys)).or_insert_with(|| {
            let kind = &self.rules.kinds()[usize::from(kind.number())];
            let class = self.rules.class(&kind.class).expect("the rules hold every kind's class");
            // A structure never plans a route, so it need not cost a footing of its own size.
            let mut mobility = Mobility::new(
                class.costs.clone(),
                if kind.is_structure() { 0.5 } else { kind.radius },
            );
            (mobility.airborne, mobility.keys) =
                (class.flying, if class.flying { 0 } else { keys });
            self.grid.footing_for(&mobility)
        })
    }

    /// Tries something that may ask for new footings, and leaves none behind if it is refused.
    pub(crate) fn tentatively<T>(
        &mut self,
        attempt: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let before = self.grid.footings().count();
        attempt(self).inspect_err(|_| {
            self.grid.truncate_footings(before);
            self.footings.retain(|_, footing| footing.index() < before);
        })
    }

    /// Gives every unit the footing on which its allies' gates, and no others, are open.
    pub(crate) fn hand_out_keys(&mut self) {
        if self.gate_owners == TeamSet::NONE {
            return;
        }
        for unit in self.units.ids().collect::<Vec<_>>() {
            let footing =
                self.footing_for(self.units.identity[unit].kind, self.units.body[unit].team);
            if std::mem::replace(&mut self.units.body[unit].footing, footing) != footing {
                self.disturb(unit);
            }
        }
    }

    /// Makes every system look at a unit again, and checks that it stands on free ground.
    pub(crate) fn disturb(&mut self, unit: UnitId) {
        self.notices.extend([Notice::Disturbed(unit), Notice::Directed(self.director_of(unit))]);
        self.check_footing(unit);
    }

    #[inline]
    pub(crate) fn resident(&self, unit: UnitId) -> Resident {
        Resident { unit, team: self.units.body[unit].team }
    }
}
