//! A transport: its passengers leave the map, and come back somewhere else.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use warband::{
    Actor, Command, CommandContext, Context, Effect, Event, Intent, Outcome, Persistent, Progress,
    Status, UnitId, Vec2,
};

const GANGPLANK: f32 = 2.0;

/// Who is in which boat.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Holds(BTreeMap<UnitId, Vec<UnitId>>);

impl Persistent for Holds {
    const NAME: &'static str = "holds";
}

/// For a squad: walk to a boat and get in.
#[derive(Clone, Serialize, Deserialize)]
pub struct Board(pub UnitId);

impl Persistent for Board {
    const NAME: &'static str = "board";
}

impl Command for Board {
    fn init(&mut self, context: &mut CommandContext<'_>) {
        context.intend(Intent::Approach { target: self.0, range: GANGPLANK }).ok();
    }

    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        let squad = match (context.status(), context.actor()) {
            (Status::Underway, _) => return Progress::Running,
            (Status::Arrived, Actor::Squad(squad)) => context.world().squad(squad),
            _ => return Progress::Finished(Outcome::Unreachable),
        };
        let members = squad.into_iter().flat_map(|squad| squad.members());
        for unit in members.map(|member| member.id()).collect::<Vec<_>>() {
            if context.apply(Effect::LeaveMap { unit }).is_ok()
                && let Some(Holds(holds)) = context.state_mut()
            {
                holds.entry(self.0).or_default().push(unit);
            }
        }
        Progress::Finished(Outcome::Done)
    }
}

/// For a boat: put everyone ashore near a point.
#[derive(Clone, Serialize, Deserialize)]
pub struct Unload(pub Vec2);

impl Persistent for Unload {
    const NAME: &'static str = "unload";
}

impl Command for Unload {
    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        if let Actor::Unit(boat) = context.actor() {
            empty(context, boat, |unit| Effect::EnterMap { unit, near: self.0 });
        }
        Progress::Finished(Outcome::Done)
    }
}

/// A hook: whoever is aboard goes down with the boat.
pub fn drown_passengers(context: &mut Context<'_>, events: &[Event]) {
    for event in events {
        if let Event::Died { unit: boat, .. } = *event {
            empty(context, boat, |unit| Effect::Remove { unit });
        }
    }
}

fn empty(context: &mut Context<'_>, boat: UnitId, fate: impl Fn(UnitId) -> Effect) {
    let passengers = context.state_mut().and_then(|Holds(holds)| holds.remove(&boat));
    for unit in passengers.into_iter().flatten() {
        // One that has died aboard is refused, which is as it should be.
        context.apply(fate(unit)).ok();
    }
}
