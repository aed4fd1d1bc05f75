//! The shared state, and the small changes that systems make to it.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_digest::Digested;
use warband_grid::{Area, Grid, NavLayer, NavLayerId, Terrain, Tile, TileMap};
use warband_model::{
    Actor, Effect, Error, Event, InvalidValue, Kind, KindId, Relation, Rules, Settings, SquadId,
    Team, TeamSet, Tick, UnitId,
};

use crate::changes::Changes;
use crate::conditions::{Conditions, Modifiers};
use crate::plot::StructureTree;
use crate::sight::Senses;
use crate::{AreaIndex, Bulk, Fogs, Notice, Relations, Resident, Squads, Units};

/// Everything that more than one system needs. Anyone may read it; each change is a method that
/// keeps the tables in step. After deserializing, call [`World::check`] and
/// [`World::rebuild_indexes`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    pub(crate) tick: Tick,
    pub(crate) settings: Settings,
    pub(crate) rules: Digested<Arc<Rules>>,
    pub(crate) grid: Grid,
    pub(crate) relations: Relations,
    pub(crate) units: Units,
    pub(crate) squads: Squads,
    pub(crate) notices: Vec<Notice>,
    /// The units whose move override has changed since movement last looked.
    #[serde(alias = "new_errands")]
    pub(crate) new_overrides: Vec<UnitId>,
    pub(crate) effects: Vec<Effect>,
    pub(crate) conditions: BTreeMap<UnitId, Conditions>,
    #[serde(default)]
    pub(crate) upgrades: BTreeMap<(Team, KindId), Modifiers>,
    /// What each passenger has boarded.
    #[serde(default)]
    pub(crate) carriers: BTreeMap<UnitId, UnitId>,
    /// Areas in which units may be standing in walls.
    pub(crate) built_over: Vec<Area>,
    /// Only these teams' gates tell one team's nav layer from another's.
    pub(crate) gate_owners: TeamSet,
    random_state: u64,
    #[serde(with = "crate::unreported")]
    pub(crate) events: Vec<Event>,
    #[serde(skip)]
    pub(crate) fogs: Fogs,
    #[serde(skip)]
    pub(crate) senses: Senses,
    #[serde(skip)]
    pub(crate) index: AreaIndex,
    #[serde(skip)]
    pub(crate) structures: StructureTree,
    /// Only spares the grid a search.
    #[serde(skip)]
    pub(crate) nav_layers: BTreeMap<(KindId, u64), NavLayerId>,
    #[serde(skip)]
    pub(crate) casualties: Casualties,
    /// Memory to reuse.
    #[serde(skip)]
    pub(crate) spare_notices: Vec<Notice>,
    /// It is only reported.
    #[serde(skip)]
    pub(crate) eviction_work: u32,
    #[serde(skip)]
    pub(crate) changes: Changes,
}

/// Working memory of the effect phase.
#[derive(Clone, Debug, Default)]
pub(crate) struct Casualties {
    /// Those whose health has run out, each with its killer.
    pub falling: Vec<(UnitId, Option<UnitId>)>,
    /// The squads that have lost members.
    pub thinned: Vec<SquadId>,
}

/// Where every unit is and how it faces, by row. Whoever moves one tells the index.
pub struct Poses<'a> {
    /// Their centres.
    pub positions: &'a mut [Vec2],
    /// The same before the last tick.
    pub previous: &'a mut [Vec2],
    /// Directions of length 1.
    pub facings: &'a mut [Vec2],
    /// See [`AreaIndex::relocate`].
    pub index: &'a mut AreaIndex,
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
        let mut world = Self {
            tick: Tick::ZERO,
            settings,
            rules: Digested::new(Arc::new(rules)),
            index: AreaIndex::new(grid.bounds()),
            grid,
            relations: Relations::default(),
            units: Units::default(),
            squads: Squads::default(),
            notices: Vec::new(),
            new_overrides: Vec::new(),
            effects: Vec::new(),
            conditions: BTreeMap::new(),
            upgrades: BTreeMap::new(),
            carriers: BTreeMap::new(),
            fogs: Fogs::default(),
            senses: Senses::default(),
            built_over: Vec::new(),
            gate_owners: TeamSet::NONE,
            nav_layers: BTreeMap::new(),
            random_state: seed,
            events: Vec::new(),
            structures: StructureTree::default(),
            casualties: Casualties::default(),
            spare_notices: Vec::new(),
            eviction_work: 0,
            changes: Changes::default(),
        };
        world.reserve_nav_layers();
        Ok(world)
    }

    /// Works out again what is not saved.
    pub fn rebuild_indexes(&mut self) {
        self.reserve_nav_layers();
        self.index = AreaIndex::new(self.grid.bounds());
        self.structures = StructureTree::default();
        self.units.ids().collect::<Vec<_>>().into_iter().for_each(|unit| self.note_senses(unit));
        for unit in self.units.ids().filter(|&unit| self.units.body[unit].on_map) {
            self.index.insert(self.resident(unit), self.units.position[unit]);
            if self.units.body[unit].structure {
                self.structures.insert(self.plot_of(unit).bounds, unit, self.units.body[unit].team);
            }
        }
    }

    /// The number of steps taken.
    #[inline(always)]
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The tick rate and the budgets.
    #[inline(always)]
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Terrains, classes and kinds.
    #[inline(always)]
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The ground.
    #[inline(always)]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Who is whose friend.
    #[inline(always)]
    pub fn relations(&self) -> &Relations {
        &self.relations
    }

    /// The units.
    #[inline(always)]
    pub fn units(&self) -> &Units {
        &self.units
    }

    /// The squads.
    #[inline(always)]
    pub fn squads(&self) -> &Squads {
        &self.squads
    }

    /// Units by place.
    #[inline(always)]
    pub fn index(&self) -> &AreaIndex {
        &self.index
    }

    /// No unit whose edge is within `reach` of a point is larger, so this bounds a search for them.
    #[inline]
    pub fn largest_near(&self, point: Vec2, reach: f32) -> Bulk {
        self.index.largest_near(|| Area::around(point, reach))
    }

    /// The ground as a living unit meets it.
    #[inline]
    pub fn nav_layer_of(&self, unit: UnitId) -> &NavLayer {
        self.grid.nav_layer(self.units.body[unit].nav_layer)
    }

    /// The kind of a living unit.
    #[inline]
    pub fn kind_of(&self, unit: UnitId) -> &Kind {
        &self.rules.kinds()[usize::from(self.units.identity[unit].kind.number())]
    }

    /// The A* expansions that all searches of one tick share.
    pub fn path_budget(&self) -> u32 {
        self.settings.path_budget.unwrap_or(2000 + self.units.count() as u32 / 2)
    }

    /// Counts a step as taken.
    pub fn end_tick(&mut self) {
        self.tick = self.tick.after(1);
        self.changes.end_tick();
    }

    /// Lends movement all that a step changes.
    pub fn poses_mut(&mut self) -> Poses<'_> {
        let Units { position, previous, facing, .. } = &mut self.units;
        let (positions, previous, facings) =
            (position.rows_mut(), previous.rows_mut(), facing.rows_mut());
        Poses { positions, previous, facings, index: &mut self.index }
    }

    /// Turns a living unit to a point, unless it is on the move and so faces its way.
    pub fn turn_to(&mut self, unit: UnitId, point: Vec2) {
        let position = self.units.position[unit];
        if position == self.units.previous[unit] {
            self.units.facing[unit] = (point - position).normalize_or(self.units.facing[unit]);
            self.changes.note(unit);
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
        self.check_unit(unit)?;
        self.units.identity[unit].tag = tag;
        self.changes.note(unit);
        Ok(())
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

    /// Makes every system look at a unit again, and checks that it stands on free ground.
    pub(crate) fn disturb(&mut self, unit: UnitId) {
        self.notices.extend([Notice::Disturbed(unit), Notice::Directed(self.director_of(unit))]);
        self.changes.note(unit);
        self.check_for_wall(unit);
    }

    #[inline]
    pub(crate) fn resident(&self, unit: UnitId) -> Resident {
        let (body, footprint) = (&self.units.body[unit], self.kind_of(unit).footprint);
        let half_diagonal =
            |[width, height]: [u8; 2]| Vec2::new(width.into(), height.into()).length() / 2.0;
        let radius = if body.structure && !body.flying { 0.0 } else { body.radius };
        let bulk = Bulk::new(radius, body.radius.max(footprint.map_or(0.0, half_diagonal)));
        Resident { unit, team: body.team, bulk }
    }
}
