//! `[[squads]]`, and the squad that a spawner makes.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use warband_grid::TileMap;
use warband_model::limits::{MAX_MAP_SIDE, MAX_UNITS};
use warband_model::{self as model, Formation, Placement, Rules, SquadPlan};

use super::kinds;
use crate::node::{Node, Result};
use crate::schema::requiring;
use crate::values::{Area, Heads, Point, TeamNumber, TextOr, set};
use crate::{Spawner, built_in_rules, members, places_in};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("oneOf" = requiring(&[&["at"], &["area"], &["positions"]])))]
pub(super) struct Squad<'a> {
    /// Names it in orders, endings and traces.
    name: Option<&'a str>,
    /// Different teams are enemies unless a relation says otherwise.
    team: TeamNumber,
    /// How many of each kind, in the order in which they are placed.
    #[schemars(transform = offer_built_in_kinds, extend("minProperties" = 1))]
    units: BTreeMap<&'a str, Heads>,
    /// A shape, or offsets in tiles with x forwards and y to the right.
    formation: Option<TextOr<Shape, Vec<Point>>>,
    /// When it fights without an order.
    stance: Option<Stance>,
    /// In formation on the nearest free ground; a lone unit exactly here.
    at: Option<Point>,
    /// One unit a tile, row by row, skipping blocked tiles.
    area: Option<Area>,
    /// One point for each unit.
    positions: Option<Vec<Point>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Shape {
    Box,
    Line,
    Column,
    Wedge,
    None,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Stance {
    Aggressive,
    Passive,
    ReturnFire,
    StandGround,
}

fn offer_built_in_kinds(units: &mut Schema) {
    let count = units.get("additionalProperties").cloned().unwrap_or_default();
    let rules = built_in_rules();
    let kinds = rules.kinds().iter().map(|kind| (kind.name.clone(), count.clone()));
    units.insert("properties".into(), kinds.collect());
}

/// Reads squads, and remembers them for the entries that name them.
pub(super) struct Roster<'a> {
    pub map: &'a TileMap,
    pub rules: &'a Rules,
    crowded_areas: bool,
    indices: BTreeMap<String, usize>,
    squads: usize,
    units: usize,
}

impl<'a> Roster<'a> {
    pub fn new(map: &'a TileMap, rules: &'a Rules, crowded_areas: bool) -> Self {
        Self { map, rules, crowded_areas, indices: BTreeMap::new(), squads: 0, units: 0 }
    }

    /// Reads the next of the squads that are there from the start.
    pub fn enlist(&mut self, node: Node, squad: &Squad) -> Result<SquadPlan> {
        let plan = self.plan(node, squad, self.units)?;
        if !plan.name.is_empty() && self.indices.insert(plan.name.clone(), self.squads).is_some() {
            return Err(name_is_taken(node, &plan.name));
        }
        self.squads += 1;
        self.units += head_count(&plan);
        Ok(plan)
    }

    pub fn check_spawner_names(&self, list: Node, spawners: &[Spawner]) -> Result<()> {
        let mut taken = BTreeSet::new();
        for (node, spawner) in list.with_each(spawners) {
            let name = &spawner.squad.name;
            if !name.is_empty() && (self.indices.contains_key(name) || !taken.insert(name)) {
                return Err(name_is_taken(node, name));
            }
        }
        Ok(())
    }

    /// The index of the squad that a value names.
    pub fn index(&self, name: &str, node: Node) -> Result<usize> {
        self.indices.get(name).copied().ok_or_else(|| {
            node.error(format!("no entry of `squads` is named `{name}`"))
                .suggesting(name, self.indices.keys().map(String::as_str))
        })
    }

    /// Reads a squad that has to fit within the limit beside `others` units.
    pub fn plan(&self, node: Node, squad: &Squad, others: usize) -> Result<SquadPlan> {
        let mut plan = SquadPlan::new(squad.team.team(), Vec2::ZERO);
        set(&mut plan.name, squad.name);
        set(&mut plan.stance, squad.stance);
        if let Some(written) = &squad.formation {
            plan.formation = formation(written, node.at("formation"))?;
        }
        let units = node.at("units");
        for (entry, &Heads(count)) in units.with_named(&squad.units) {
            kinds::named(entry.key, self.rules, |cause| entry.error_at_key(cause))?;
            plan.units.extend((count > 0).then(|| (entry.key.into(), count)));
        }
        if plan.units.is_empty() {
            return Err(units.error("a squad needs at least one unit"));
        }
        if others + head_count(&plan) > MAX_UNITS {
            return Err(units.error(format!("too many units: the limit is {MAX_UNITS}")));
        }
        plan.placement =
            self.placement(node.one_of(&["at", "area", "positions"])?, squad, &plan)?;
        Ok(plan)
    }

    fn placement(&self, node: Node, squad: &Squad, plan: &SquadPlan) -> Result<Placement> {
        let (bounds, units) = (self.map.bounds(), head_count(plan));
        if let Some(point) = squad.at {
            return point.on(bounds, node).map(Placement::At);
        }
        if let Some(area) = squad.area {
            let area = area.on(bounds, node)?;
            return match places_in(area, members(plan, self.rules), self.map, self.rules).count() {
                room if room == units || self.crowded_areas => Ok(Placement::Area(area)),
                room => Err(node.error(format!(
                    "the area has open tiles for only {room} of the squad's {units} units"
                ))),
            };
        }
        let points = squad.positions.as_deref().unwrap_or_default();
        if points.len() != units {
            return Err(node.error(format!(
                "`positions` needs a point for each of the squad's {units} units, not {}",
                points.len()
            )));
        }
        let points = node.with_each(points).map(|(node, point)| point.on(bounds, node));
        points.collect::<Result<_>>().map(Placement::Positions)
    }
}

fn head_count(plan: &SquadPlan) -> usize {
    plan.units.iter().map(|&(_, count)| count as usize).sum()
}

fn name_is_taken(squad: Node, name: &str) -> crate::FileError {
    squad.at("name").error(format!("another squad or spawner is already named `{name}`"))
}

fn formation(written: &TextOr<Shape, Vec<Point>>, node: Node) -> Result<Formation> {
    Ok(match written {
        TextOr::Text(Shape::Box) => Formation::Box,
        TextOr::Text(Shape::Line) => Formation::Line,
        TextOr::Text(Shape::Column) => Formation::Column,
        TextOr::Text(Shape::Wedge) => Formation::Wedge,
        TextOr::Text(Shape::None) => Formation::None,
        TextOr::Other(offsets) => {
            let offsets: Vec<Vec2> = offsets.iter().map(|offset| offset.vector()).collect();
            let is_near = |offset: &Vec2| offset.abs().max_element() <= MAX_MAP_SIDE as f32;
            if offsets.is_empty() || !offsets.iter().all(is_near) {
                let wanted = format!("one or more offsets of at most {MAX_MAP_SIDE} tiles");
                return Err(node.expected(wanted));
            }
            Formation::Custom(offsets)
        }
    })
}

impl From<Stance> for model::Stance {
    fn from(stance: Stance) -> Self {
        match stance {
            Stance::Aggressive => Self::Aggressive,
            Stance::Passive => Self::Passive,
            Stance::ReturnFire => Self::ReturnFire,
            Stance::StandGround => Self::StandGround,
        }
    }
}
