//! What pressing, dragging and releasing do with each tool.

use glam::Vec2;
use warband_grid::{Area, Tile};
use warband_model::Relation;
use warband_scenario::Entry;

use super::marks::{handles, plan_of};
use super::order_form::ORDER_KEYS;
use super::teams::relation;
use super::toolbox::{Tool, Toolbox};
use super::{Editor, Subject};
use crate::shapes::{brush, flood, line};
use crate::{Error, Fields, List, Result, point_value};

/// What the pointer is in the middle of.
#[derive(Clone, Copy)]
pub(super) enum Gesture {
    /// Painting, and last at this tile.
    Stroke(Tile),
    /// Spanning a line, a rectangle or a selection from this tile.
    Span(Tile),
    /// Carrying something, which has followed the pointer as far as this point.
    Carry(Subject, Vec2),
}

impl Editor {
    pub(super) fn press(&mut self, point: Vec2) {
        let Toolbox { tool, symmetry, .. } = self.toolbox;
        let tile = Tile::containing(point);
        self.status = Ok(String::new());
        match tool {
            Tool::Brush => {
                self.paint(brush(tile, self.toolbox.brush));
                self.gesture = Some(Gesture::Stroke(tile));
            }
            Tool::Line | Tool::Rectangle | Tool::Wall | Tool::Gate | Tool::Random | Tool::Timed => {
                self.gesture = Some(Gesture::Span(tile))
            }
            Tool::Place => self.name_place(tile),
            Tool::Fill => self.paint(flood(self.document.map(), tile)),
            Tool::Select => {
                (self.selected, self.marked) = (self.subject_at(point), None);
                let carry = self.selected.map(|subject| Gesture::Carry(subject, point));
                self.gesture = carry.or(Some(Gesture::Span(tile)));
            }
            Tool::Paste => match self.clipping.as_ref().zip(self.paste_area(tile)) {
                Some((piece, area)) => self.document.paste(piece, area.first(), symmetry),
                None => self.status = Err(Error::refused("select some terrain and copy it first")),
            },
            Tool::Squad | Tool::Spawner => {
                let placed = self.place(point);
                self.select_new(placed);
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
        let tile = Tile::containing(point);
        match self.gesture {
            Some(Gesture::Stroke(last)) if last != tile => {
                self.paint(line(last, tile, self.toolbox.brush));
                self.gesture = Some(Gesture::Stroke(tile));
            }
            Some(Gesture::Carry(subject, from)) => {
                let by = (point - from).round();
                if by != Vec2::ZERO && self.shift(subject, by) {
                    self.gesture = Some(Gesture::Carry(subject, from + by));
                }
            }
            _ => {}
        }
    }

    pub(super) fn release(&mut self, point: Vec2) {
        self.drag(point);
        let Toolbox { tool, brush, .. } = self.toolbox;
        if let Some(Gesture::Span(from)) = self.gesture.take() {
            let to = Tile::containing(point);
            let area = Area::spanning(from, to).intersection(self.document.map().bounds());
            let placed = match tool {
                Tool::Wall => Some(self.fortify("wall", [from, to])),
                Tool::Gate => Some(self.fortify("gate", [from, to])),
                Tool::Random => Some(self.scatter(area)),
                Tool::Timed => Some(self.time_edit(area)),
                _ => None,
            };
            match (placed, tool) {
                (Some(placed), _) => self.select_new(placed),
                (_, Tool::Line) => self.paint(line(from, to, brush)),
                (_, Tool::Rectangle) => self.paint(area.tiles()),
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

    fn select_new(&mut self, placed: Result<Entry>) {
        self.selected = self.report(placed).map(Subject::Entry).or(self.selected);
    }

    /// Says whether it could be moved.
    fn shift(&mut self, subject: Subject, by: Vec2) -> bool {
        match subject {
            Subject::Entry(entry) => self.document.shift(entry, by).is_ok(),
            Subject::Place(index) => {
                let name = self.place_name(index);
                let at = self.document.scenario().places.get(&name).copied().unwrap_or_default();
                self.set_place(&name, &name, at + by);
                self.status.is_ok()
            }
        }
    }

    /// What a click means.
    fn subject_at(&self, point: Vec2) -> Option<Subject> {
        const PIXELS: f32 = 12.0;
        let handles = handles(self.document.scenario()).into_iter();
        let near =
            handles.filter(|it| it.at.distance(point) <= it.reach.max(PIXELS / self.scene.scale()));
        near.min_by(|a, b| a.at.distance(point).total_cmp(&b.at.distance(point)))
            .map(|it| it.subject)
    }

    /// Selects a friend, or sends the selected squad or spawner to a point or at an enemy.
    fn order(&mut self, point: Vec2) -> Result<()> {
        let scenario = self.document.scenario();
        let entry_of =
            |subject| if let Subject::Entry(entry) = subject { Some(entry) } else { None };
        let receiver = match self.selected.and_then(entry_of) {
            Some(Entry::Order(index)) => {
                scenario.orders.get(index).map(|it| Entry::Squad(it.squad))
            }
            selected => selected,
        };
        let clicked = self
            .subject_at(point)
            .and_then(entry_of)
            .and_then(|entry| Some((entry, plan_of(scenario, entry)?)));
        let Some((receiver, plan)) = receiver.and_then(|it| Some((it, plan_of(scenario, it)?)))
        else {
            self.selected = clicked.map(|(entry, _)| Subject::Entry(entry));
            return clicked
                .map(drop)
                .ok_or_else(|| Error::refused("click a squad or a spawner first"));
        };
        let is_friend = |team| relation(scenario, team, plan.team) != Relation::Hostile;
        let order: Fields = match clicked {
            Some((Entry::Squad(_), other)) if !is_friend(other.team) => {
                vec![("order", "attack".into()), ("target", other.name.as_str().into())]
            }
            Some((entry, _)) => {
                self.selected = Some(Subject::Entry(entry));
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
        self.selected = Some(Subject::Entry(self.document.add(List::Orders, fields)?));
        Ok(())
    }
}
