//! Putting things on the map, each as a level would most often want it.

use glam::Vec2;
use toml_edit::Value;
use warband_grid::{Area, Tile};
use warband_model::limits::MAX_TEAMS;
use warband_model::{Kind, Relation, SquadPlan, Team};
use warband_scenario::{EndCondition, Entry, Scenario, Verdict, named_terrains};

use super::Editor;
use super::marks::pieces_of;
use super::teams::{relation, teams_of};
use super::toolbox::Tool;
use crate::shapes::{Ink, line};
use crate::{Error, Fields, List, Result, area_value, point_value, units_value};

/// The seconds until the first wave, and from each to the next.
const WAVE_SECONDS: [f32; 2] = [15.0, 30.0];

/// The first team on the map that is at war with the player, or else the first that would be.
pub(super) fn first_enemy(scenario: &Scenario) -> Team {
    let mut teams = teams_of(scenario).chain((1..MAX_TEAMS).map(Team::new));
    teams
        .find(|&team| relation(scenario, scenario.player, team) == Relation::Hostile)
        .unwrap_or_default()
}

/// What the player has to defend: a squad whose fall is a defeat, or else the one with the sturdiest kind.
pub(super) fn stronghold(scenario: &Scenario) -> Option<&SquadPlan> {
    let named =
        scenario.endings.iter().find_map(|ending| match (ending.verdict, ending.condition) {
            (Verdict::Defeat, EndCondition::SquadDead(squad)) => scenario.squads.get(squad),
            _ => None,
        });
    let own = scenario
        .squads
        .iter()
        .filter(|it| it.team == scenario.player && pieces_of(scenario, it).is_none());
    let health = |plan: &SquadPlan| {
        plan.units.first().and_then(|it| kind(scenario, &it.0)).map_or(0.0, |it| it.hp)
    };
    named.or(own.max_by(|one, other| health(one).total_cmp(&health(other))))
}

fn kind<'s>(scenario: &'s Scenario, name: &str) -> Option<&'s Kind> {
    scenario.rules.kind(scenario.rules.kind_id(name)?)
}

/// When the next thing comes: a while after the last wave.
fn next_tick(scenario: &Scenario) -> Value {
    let [first, apart] = WAVE_SECONDS.map(|seconds| scenario.settings.ticks(seconds));
    let last = scenario.spawners.iter().map(|spawner| spawner.tick).max();
    i64::from(last.map_or(first, |last| last.after(apart).number())).into()
}

fn positions(kind: &str, points: &[Vec2]) -> Fields {
    let units = units_value(&[(kind.into(), points.len() as u32)]);
    vec![("units", units), ("positions", points.iter().map(|&point| point_value(point)).collect())]
}

impl Editor {
    /// Places a squad or a spawner, and each of its twins. Those of a squad go to further teams.
    pub(super) fn place(&mut self, point: Vec2) -> Result<Entry> {
        let ((recipe, team), scenario) = (self.recipe(), self.document.scenario());
        let (details, is_spawner) =
            (kind(scenario, &recipe.kind), self.toolbox.tool == Tool::Spawner);
        let is_structure = details.is_some_and(Kind::is_structure);
        let units =
            units_value(&[(recipe.kind.clone(), if is_structure { 1 } else { recipe.count })]);
        let [columns, rows] = details.and_then(|kind| kind.footprint).unwrap_or([1, 1]);
        let half = Vec2::new(columns.into(), rows.into()) / 2.0;
        let snapped = (point - half + 0.5).floor() + half;

        let mut more = Fields::new();
        if is_spawner {
            more.push(("tick", next_tick(scenario)));
            if !is_structure
                && relation(scenario, scenario.player, Team::new(team)) == Relation::Hostile
            {
                let goal = stronghold(scenario)
                    .map_or(scenario.map.bounds().centre(), |it| it.placement.centre());
                more.extend([("order", "attack_move".into()), ("to", point_value(goal))]);
            }
        }
        let (mut names, mut places, mut entries) = (self.document.names(), Vec::new(), Vec::new());
        for at in self.toolbox.symmetry.points(snapped, scenario.map.bounds()) {
            if !places.contains(&at) {
                let team = if is_spawner { team } else { (team + places.len() as u8) % MAX_TEAMS };
                let name = ("name", names.claim(&recipe.kind).into());
                let own = [
                    name,
                    ("team", i64::from(team).into()),
                    ("units", units.clone()),
                    ("at", point_value(at)),
                ];
                entries.push([&own[..], &more].concat());
                places.push(at);
            }
        }
        Ok(self
            .document
            .add_all(if is_spawner { List::Spawners } else { List::Squads }, entries)?[0])
    }

    /// Puts the pieces of a wall or a gate on the open tiles of a line, in the stead of any that are there.
    pub(super) fn fortify(&mut self, name: &str, ends: [Tile; 2]) -> Result<Entry> {
        let (scenario, symmetry) = (self.document.scenario(), self.toolbox.symmetry);
        let (map, class) =
            (&scenario.map, kind(scenario, name).and_then(|it| scenario.rules.class(&it.class)));
        let is_open = |&tile: &Tile| {
            !map.is_cliff(tile) && map.get(tile).and_then(|it| class?.costs.get(it)).is_some()
        };
        let mut points = Vec::new();
        for tile in
            line(ends[0], ends[1], 1).into_iter().flat_map(|it| symmetry.tiles(it, map.bounds()))
        {
            points.extend(
                Some(tile).filter(is_open).map(Tile::centre).filter(|it| !points.contains(it)),
            );
        }
        if points.is_empty() {
            return Err(Error::refused("there is no open ground along that line"));
        }
        for index in (0..scenario.squads.len()).rev() {
            let plan = &self.document.scenario().squads[index];
            let Some(pieces) = pieces_of(self.document.scenario(), plan) else { continue };
            let left = Vec::from_iter(pieces.iter().copied().filter(|it| !points.contains(it)));
            match left.len() {
                0 => self.document.remove(Entry::Squad(index))?,
                count if count == pieces.len() => {}
                _ => self.document.change(
                    Entry::Squad(index),
                    &[],
                    positions(&plan.units[0].0, &left),
                )?,
            }
        }
        let own = vec![
            ("name", self.document.names().claim(name).into()),
            ("team", i64::from(self.recipe().1).into()),
        ];
        self.document.add(List::Squads, [own, positions(name, &points)].concat())
    }

    pub(super) fn scatter(&mut self, area: Area) -> Result<Entry> {
        let (recipe, team) = self.recipe();
        let fields = vec![
            ("kind", recipe.kind.as_str().into()),
            ("team", i64::from(team).into()),
            ("area", area_value(area)),
            ("units", i64::from(recipe.count).into()),
        ];
        self.document.add(List::RandomSpawners, fields)
    }

    pub(super) fn time_edit(&mut self, area: Area) -> Result<Entry> {
        let Ink::Terrain(terrain) = self.toolbox.ink else {
            return Err(Error::refused(
                "choose a terrain first; heights do not change during play",
            ));
        };
        self.define_ink()?;
        let scenario = self.document.scenario();
        let name = named_terrains(&scenario.rules).find(|it| it.1 == terrain).map_or("", |it| it.0);
        let fields = vec![
            ("tick", next_tick(scenario)),
            ("area", area_value(area)),
            ("terrain", name.into()),
        ];
        self.document.add(List::Edits, fields)
    }

    pub(super) fn name_place(&mut self, tile: Tile) {
        let places = &self.document.scenario().places;
        let name =
            (1..).map(|number| format!("place_{number}")).find(|it| !places.contains_key(it));
        let name = name.unwrap_or_default();
        self.set_place(&name, &name, tile.centre());
    }
}
