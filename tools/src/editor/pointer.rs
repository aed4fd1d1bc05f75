//! What pressing, dragging and releasing do with each tool.

use glam::Vec2;
use warband_grid::{Area, Tile};
use warband_model::Relation;
use warband_model::limits::MAX_TEAMS;
use warband_scenario::Entry;

use super::Editor;
use super::marks::{handles, plan_of};
use super::order_form::ORDER_KEYS;
use super::toolbox::{Tool, Toolbox};
use crate::shapes::{brush, flood, line};
use crate::{Error, Fields, List, Result, point_value, units_value};

/// What the pointer is in the middle of.
#[derive(Clone, Copy)]
pub(super) enum Gesture {
    /// Painting, and last at this tile.
    Stroke(Tile),
    /// Spanning a line, a rectangle or a selection from this tile.
    Span(Tile),
    /// Carrying an entry, which has followed the pointer as far as this point.
    Carry(Entry, Vec2),
}

impl Editor {
    pub(super) fn press(&mut self, point: Vec2) {
        let Toolbox { tool, ink, symmetry, .. } = self.toolbox;
        let tile = Tile::containing(point);
        self.status = Ok(String::new());
        match tool {
            Tool::Brush => {
                self.document.paint(brush(tile, self.toolbox.brush), ink, symmetry);
                self.gesture = Some(Gesture::Stroke(tile));
            }
            Tool::Line | Tool::Rectangle => self.gesture = Some(Gesture::Span(tile)),
            Tool::Fill => self.document.paint(flood(self.document.map(), tile), ink, symmetry),
            Tool::Select => {
                (self.selected, self.marked) = (self.entry_at(point), None);
                let carry = self.selected.map(|entry| Gesture::Carry(entry, point));
                self.gesture = carry.or(Some(Gesture::Span(tile)));
            }
            Tool::Paste => match self.clipping.as_ref().zip(self.paste_area(tile)) {
                Some((piece, area)) => self.document.paste(piece, area.first(), symmetry),
                None => self.status = Err(Error::refused("select some terrain and copy it first")),
            },
            Tool::Squad | Tool::Spawner => {
                let placed = self.place(point);
                self.selected = self.report(placed).or(self.selected);
            }
            Tool::Order => {
                let ordered = self.order(point);
                self.report(ordered);
            }
            Tool::Route => {
                if self.question.ends.len() == 2 {
                    self.question.ends.clear();
                }
                self.question.ends.push(self.document.map().bounds().nearest_point(point));
                self.take_up(Tool::Route);
            }
        }
    }

    pub(super) fn drag(&mut self, point: Vec2) {
        let Toolbox { ink, symmetry, brush, .. } = self.toolbox;
        let tile = Tile::containing(point);
        match self.gesture {
            Some(Gesture::Stroke(last)) if last != tile => {
                self.document.paint(line(last, tile, brush), ink, symmetry);
                self.gesture = Some(Gesture::Stroke(tile));
            }
            Some(Gesture::Carry(entry, from)) => {
                let by = (point - from).round();
                if by != Vec2::ZERO && self.document.shift(entry, by).is_ok() {
                    self.gesture = Some(Gesture::Carry(entry, from + by));
                }
            }
            _ => {}
        }
    }

    pub(super) fn release(&mut self, point: Vec2) {
        self.drag(point);
        let Toolbox { tool, ink, symmetry, brush, .. } = self.toolbox;
        if let Some(Gesture::Span(from)) = self.gesture.take() {
            let to = Tile::containing(point);
            let area = Area::spanning(from, to).intersection(self.document.map().bounds());
            match tool {
                Tool::Line => self.document.paint(line(from, to, brush), ink, symmetry),
                Tool::Rectangle => self.document.paint(area.tiles(), ink, symmetry),
                _ => self.marked = Some(area).filter(|area| from != to && !area.is_empty()),
            }
        }
        self.document.end_step();
    }

    /// Where the clipping would go, with its middle on a tile.
    pub(super) fn paste_area(&self, tile: Tile) -> Option<Area> {
        let size = self.clipping.as_ref()?.bounds();
        Some(Area { x: tile.x - size.width / 2, y: tile.y - size.height / 2, ..size })
    }

    /// The squad, spawner or goal that a click means.
    fn entry_at(&self, point: Vec2) -> Option<Entry> {
        const PIXELS: f32 = 12.0;
        let handles = handles(self.document.scenario());
        let near =
            handles.filter(|it| it.at.distance(point) <= it.reach.max(PIXELS / self.scene.scale()));
        near.min_by(|a, b| a.at.distance(point).total_cmp(&b.at.distance(point))).map(|it| it.entry)
    }

    /// Places a squad or a spawner, and each of its twins for a further team.
    fn place(&mut self, point: Vec2) -> Result<Entry> {
        let Toolbox { tool, symmetry, kind, count, team, .. } = &self.toolbox;
        let rules = &self.document.scenario().rules;
        let details = rules.kind_id(kind).and_then(|id| rules.kind(id));
        let count = if details.is_some_and(|kind| kind.is_structure()) { 1 } else { *count };
        let [columns, rows] = details.and_then(|kind| kind.footprint).unwrap_or([1, 1]);
        let half = Vec2::new(columns.into(), rows.into()) / 2.0;
        let snapped = (point - half + 0.5).floor() + half;

        let (mut names, mut places, mut entries) = (self.document.names(), Vec::new(), Vec::new());
        for at in symmetry.points(snapped, self.document.map().bounds()) {
            if !places.contains(&at) {
                entries.push(vec![
                    ("name", names.claim(kind).into()),
                    ("team", i64::from((team + places.len() as u8) % MAX_TEAMS).into()),
                    ("units", units_value(&[(kind.clone(), count)])),
                    ("at", point_value(at)),
                ]);
                places.push(at);
            }
        }
        let list = if *tool == Tool::Spawner { List::Spawners } else { List::Squads };
        Ok(self.document.add_all(list, entries)?[0])
    }

    /// Selects a friend, or sends the selected squad or spawner to a point or at an enemy.
    fn order(&mut self, point: Vec2) -> Result<()> {
        let scenario = self.document.scenario();
        let receiver = match self.selected {
            Some(Entry::Order(index)) => {
                scenario.orders.get(index).map(|it| Entry::Squad(it.squad))
            }
            selected => selected,
        };
        let clicked =
            self.entry_at(point).and_then(|entry| Some((entry, plan_of(scenario, entry)?)));
        let Some((receiver, plan)) = receiver.and_then(|it| Some((it, plan_of(scenario, it)?)))
        else {
            self.selected = clicked.map(|(entry, _)| entry);
            return clicked
                .map(drop)
                .ok_or_else(|| Error::refused("click a squad or a spawner first"));
        };
        let is_friend = |team| {
            let pairs = [(team, plan.team), (plan.team, team)];
            let mut relations = scenario.relations.iter();
            team == plan.team
                || relations.any(|&(a, b, how)| pairs.contains(&(a, b)) && how != Relation::Hostile)
        };
        let order: Fields = match clicked {
            Some((Entry::Squad(_), other)) if !is_friend(other.team) => {
                vec![("order", "attack".into()), ("target", other.name.as_str().into())]
            }
            Some((entry, _)) => {
                self.selected = Some(entry);
                return Ok(());
            }
            None => {
                let to = point_value(Tile::containing(point).centre());
                vec![("order", "attack_move".into()), ("to", to)]
            }
        };
        let Entry::Squad(squad) = receiver else {
            return self.document.change(receiver, &ORDER_KEYS, order);
        };
        let last = scenario.orders.iter().filter(|it| it.squad == squad).map(|it| it.tick).max();
        let mut name = plan.name.clone();
        if name.is_empty() {
            name = self.document.names().claim("squad");
            self.document.change(receiver, &[], vec![("name", name.as_str().into())])?;
        }
        let tick = i64::from(last.unwrap_or_default().number());
        let mut fields = [vec![("tick", tick.into()), ("squad", name.into())], order].concat();
        fields.extend(last.map(|_| ("queue", true.into())));
        self.selected = Some(self.document.add(List::Orders, fields)?);
        Ok(())
    }
}
