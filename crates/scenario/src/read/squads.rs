//! `[[squads]]`, and the squad that a spawner makes.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use warband_grid::TileMap;
use warband_model::limits::{MAX_MAP_SIDE, MAX_UNITS};
use warband_model::{Formation, Placement, Rules, SquadPlan, Stance};

use super::{kinds, team};
use crate::node::{Node, Result, Table};
use crate::{members, places_in};

pub(super) const SQUAD_KEYS: [&str; 8] =
    ["name", "team", "units", "formation", "stance", "at", "area", "positions"];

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
    pub fn enlist(&mut self, table: Table) -> Result<SquadPlan> {
        let plan = self.plan(table.allow(&SQUAD_KEYS)?, self.units)?;
        if !plan.name.is_empty() && self.indices.insert(plan.name.clone(), self.squads).is_some() {
            return Err(name_is_taken(table.require("name")?, &plan.name));
        }
        self.squads += 1;
        self.units += head_count(&plan);
        Ok(plan)
    }

    pub fn check_spawner_names(&self, names: Vec<Node>) -> Result<()> {
        let mut taken = BTreeSet::new();
        for node in names {
            let name = node.text()?;
            if !name.is_empty() && (self.indices.contains_key(name) || !taken.insert(name)) {
                return Err(name_is_taken(node, name));
            }
        }
        Ok(())
    }

    /// The index of the squad that a value names.
    pub fn index(&self, node: Node) -> Result<usize> {
        let name = node.text()?;
        self.indices.get(name).copied().ok_or_else(|| {
            node.error(format!("no entry of `squads` is named `{name}`"))
                .suggesting(name, self.indices.keys().map(String::as_str))
        })
    }

    /// Reads a squad that has to fit within the limit beside `others` units.
    pub fn plan(&self, table: Table, others: usize) -> Result<SquadPlan> {
        let mut plan = SquadPlan::new(team(table.require("team")?)?, Vec2::ZERO);
        table.set("name", &mut plan.name, Node::string)?;
        table.set("formation", &mut plan.formation, formation)?;
        table.set("stance", &mut plan.stance, |node| {
            node.choice(&[("aggressive", Stance::Aggressive), ("passive", Stance::Passive)])
        })?;
        let units = table.require("units")?;
        for entry in units.table()?.entries() {
            kinds::named(entry.key, self.rules, |cause| entry.error_at_key(cause))?;
            plan.units.push((entry.key.into(), entry.whole(0..=MAX_UNITS as u32)?));
        }
        plan.units.retain(|&(_, count)| count > 0);
        if plan.units.is_empty() {
            return Err(units.error("a squad needs at least one unit"));
        }
        if others + head_count(&plan) > MAX_UNITS {
            return Err(units.error(format!("too many units: the limit is {MAX_UNITS}")));
        }
        plan.placement = self.placement(table.one_of(&["at", "area", "positions"])?, &plan)?;
        Ok(plan)
    }

    fn placement(&self, node: Node, plan: &SquadPlan) -> Result<Placement> {
        let (bounds, units) = (self.map.bounds(), head_count(plan));
        match node.key {
            "at" => node.point(bounds).map(Placement::At),
            "area" => {
                let area = node.area(bounds)?;
                match places_in(area, members(plan, self.rules), self.map, self.rules).count() {
                    room if room == units || self.crowded_areas => Ok(Placement::Area(area)),
                    room => Err(node.error(format!(
                        "the area has open tiles for only {room} of the squad's {units} units"
                    ))),
                }
            }
            _ => match node.items()?.len() {
                points if points == units => {
                    node.list(|point| point.point(bounds)).map(Placement::Positions)
                }
                points => Err(node.error(format!(
                    "`positions` needs a point for each of the squad's {units} units, not {points}"
                ))),
            },
        }
    }
}

fn head_count(plan: &SquadPlan) -> usize {
    plan.units.iter().map(|&(_, count)| count as usize).sum()
}

fn name_is_taken(node: Node, name: &str) -> crate::FileError {
    node.error(format!("another squad or spawner is already named `{name}`"))
}

fn formation(node: Node) -> Result<Formation> {
    if !node.is_list() {
        return node.choice(&[
            ("box", Formation::Box),
            ("line", Formation::Line),
            ("column", Formation::Column),
            ("wedge", Formation::Wedge),
            ("none", Formation::None),
        ]);
    }
    let offsets = node.list(Node::vector)?;
    let is_near = |offset: &Vec2| offset.abs().max_element() <= MAX_MAP_SIDE as f32;
    if offsets.is_empty() || !offsets.iter().all(is_near) {
        return Err(node.expected(format!("one or more offsets of at most {MAX_MAP_SIDE} tiles")));
    }
    Ok(Formation::Custom(offsets))
}
