//! Unlimited undo and redo, by patches that turn into their own reverse when they are applied.

use std::mem::{replace, swap, take};

use warband_grid::{Terrain, Tile, TileMap};
use warband_scenario::Scenario;

use super::toml::Toml;
use crate::shapes::Ink;

pub(super) enum Patch {
    /// The terrain or the level of tiles on the map, set in this order.
    Tiles(Vec<(Tile, Ink)>),
    /// The TOML, and what it means. Without `with_map` the scenario's map is a placeholder.
    Whole { contents: Box<(Toml, Scenario)>, with_map: bool },
}

impl Patch {
    pub fn whole(toml: Toml, mut scenario: Scenario, with_map: bool) -> Self {
        if !with_map && let Ok(placeholder) = TileMap::filled(1, 1, Terrain::GROUND) {
            scenario.map = placeholder;
        }
        Self::Whole { contents: Box::new((toml, scenario)), with_map }
    }

    fn flip(&mut self, toml: &mut Toml, scenario: &mut Scenario) {
        match self {
            Self::Tiles(tiles) => {
                for (tile, ink) in tiles.iter_mut() {
                    let old = ink.under(&scenario.map, *tile).unwrap_or(*ink);
                    replace(ink, old).put(&mut scenario.map, *tile);
                }
                tiles.reverse();
            }
            Self::Whole { contents, with_map } => {
                swap(toml, &mut contents.0);
                swap(scenario, &mut contents.1);
                if !*with_map {
                    swap(&mut scenario.map, &mut contents.1.map);
                }
            }
        }
    }
}

type Step = Vec<Patch>;

pub(super) struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    open: Step,
    /// How many steps were done at the last save; `None` if that state is out of reach.
    mark: Option<usize>,
}

impl Default for History {
    fn default() -> Self {
        Self { done: Vec::new(), undone: Vec::new(), open: Vec::new(), mark: Some(0) }
    }
}

impl History {
    pub fn apply(&mut self, mut patch: Patch, toml: &mut Toml, scenario: &mut Scenario) {
        patch.flip(toml, scenario);
        // A drag makes a patch in every frame, and the first already leads all the way back.
        let is_text = |patch: &Patch| matches!(patch, Patch::Whole { with_map: false, .. });
        if !(is_text(&patch) && self.open.last().is_some_and(is_text)) {
            self.open.push(patch);
        }
        self.undone.clear();
        self.mark = self.mark.filter(|&mark| mark <= self.done.len());
    }

    pub fn end_step(&mut self) {
        if !self.open.is_empty() {
            self.done.push(take(&mut self.open));
        }
    }

    pub fn can_undo(&self) -> bool {
        !(self.done.is_empty() && self.open.is_empty())
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self, toml: &mut Toml, scenario: &mut Scenario) {
        self.end_step();
        self.undone.extend(self.done.pop().map(|step| flipped(step, toml, scenario)));
    }

    pub fn redo(&mut self, toml: &mut Toml, scenario: &mut Scenario) {
        self.done.extend(self.undone.pop().map(|step| flipped(step, toml, scenario)));
    }

    pub fn mark(&mut self) {
        self.end_step();
        self.mark = Some(self.done.len());
    }

    pub fn is_at_mark(&self) -> bool {
        self.open.is_empty() && self.mark == Some(self.done.len())
    }
}

fn flipped(mut step: Step, toml: &mut Toml, scenario: &mut Scenario) -> Step {
    step.reverse();
    step.iter_mut().for_each(|patch| patch.flip(toml, scenario));
    step
}
