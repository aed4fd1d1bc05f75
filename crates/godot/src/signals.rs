//! Events as signals.

use godot::prelude::*;
use warband::{Actor, Event, KindId, UnitId, Verdict};

use crate::node::Warband;
use crate::queries::{id, ids};

impl Warband {
    /// A handler may change the game, even start another, so the events are copied first.
    pub(crate) fn emit_events(&mut self) {
        let Some(game) = &self.game else { return };
        let (events, ending) = (game.events().to_vec(), game.ending().cloned());
        let is_news = !std::mem::replace(&mut self.has_ended, ending.is_some());
        events.into_iter().for_each(|event| self.emit_event(event));
        if let Some(ending) = ending.filter(|_| is_news) {
            self.signals().ended().emit(ending.verdict == Verdict::Victory, &ending.message);
        }
    }

    fn emit_event(&mut self, event: Event) {
        let or_none = |unit: Option<UnitId>| unit.map_or(-1, id);
        match event {
            Event::Spawned { unit, kind, .. } => {
                let kind = self.kind_name(kind);
                self.signals().unit_spawned().emit(id(unit), &kind);
            }
            Event::Died { unit, kind, team, at, killer, .. } => {
                let (kind, team, at) =
                    (self.kind_name(kind), i64::from(team.number()), self.to_godot(at));
                self.signals().unit_died().emit(id(unit), &kind, team, at, or_none(killer));
            }
            Event::Removed { unit, .. } => self.signals().unit_removed().emit(id(unit)),
            Event::Attack { from, to, attack, .. } => {
                self.signals().attacked().emit(id(from), or_none(to), i64::from(attack));
            }
            Event::Hit { from, to, damage, .. } => {
                self.signals().hit().emit(id(from), id(to), damage)
            }
            Event::Impact { at, splash, .. } => {
                let at = self.to_godot(at);
                self.signals().impact().emit(at, splash);
            }
            Event::OrderEnded { actor, name, outcome, .. } => {
                let units = match actor {
                    Actor::Unit(unit) => [id(unit)].into(),
                    Actor::Squad(squad) => {
                        let squad = self.game.as_ref().and_then(|game| game.world().squad(squad));
                        ids(squad.into_iter().flat_map(|squad| squad.members()))
                    }
                };
                self.signals().order_ended().emit(&units, name, &format!("{outcome:?}"));
            }
            _ => {}
        }
    }

    fn kind_name(&self, kind: KindId) -> GString {
        let kind = self.game.as_ref().and_then(|game| game.world().rules().kind(kind));
        kind.map(|kind| GString::from(&kind.name)).unwrap_or_default()
    }
}
