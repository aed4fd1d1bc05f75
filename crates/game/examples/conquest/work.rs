//! What peasants do: two commands, each an approach followed by some labour.

use serde::{Deserialize, Serialize};
use warband::{
    Area, Command, CommandContext, Effect, Error, Intent, Outcome, Persistent, Progress, Status,
    StopReason, Terrain, Tile, UnitId, Vec2,
};

use super::realm::{Realm, Realms, price};

const LOAD: u32 = 10;
const LABOUR_TICKS: u32 = 60;
const ARMS_LENGTH: f32 = 0.5;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Source {
    Mine(UnitId),
    Tree(Tile),
}

/// Fetch one load of gold or wood.
#[derive(Clone, Serialize, Deserialize)]
pub struct Fetch {
    pub source: Source,
    ticks_worked: u32,
}

/// Go to a site and put up a structure, which is paid for when it is finished.
#[derive(Clone, Serialize, Deserialize)]
pub struct Build {
    pub at: Vec2,
    kind: String,
    ticks_worked: u32,
}

impl Fetch {
    pub fn from(source: Source) -> Self {
        Self { source, ticks_worked: 0 }
    }

    fn work(&mut self, context: &mut CommandContext<'_>) -> Option<Progress> {
        let unit = context.unit()?.id();
        if self.ticks_worked == LABOUR_TICKS {
            let hall = realm(context)?.hall;
            if !reach(context, Intent::Approach { target: hall, range: ARMS_LENGTH })? {
                return Some(Progress::Running);
            }
            let Realm { gold, wood, .. } = realm(context)?;
            *if matches!(self.source, Source::Mine(_)) { gold } else { wood } += LOAD;
            return Some(Progress::Finished(Outcome::Done));
        }
        let approach = match self.source {
            Source::Mine(target) => Intent::Approach { target, range: ARMS_LENGTH },
            Source::Tree(tree) => Intent::ApproachArea { area: only(tree), range: ARMS_LENGTH },
        };
        if self.ticks_worked > 0 || reach(context, approach)? {
            self.ticks_worked += 1;
            match (self.source, self.ticks_worked) {
                (Source::Mine(_), 1) => context.apply(Effect::LeaveMap { unit }),
                (Source::Mine(_), LABOUR_TICKS) => come_out(context),
                (Source::Tree(tree), LABOUR_TICKS) => context.paint(only(tree), Terrain::GROUND),
                _ => Ok(()),
            }
            .ok()?;
        }
        Some(Progress::Running)
    }
}

impl Build {
    pub fn new(kind: &str, at: Vec2) -> Self {
        Self { at, kind: kind.into(), ticks_worked: 0 }
    }

    fn work(&mut self, context: &mut CommandContext<'_>) -> Option<Progress> {
        let (team, kind) = (context.unit()?.team(), context.world().rules().kind_id(&self.kind)?);
        let area = Area::around(self.at, context.world().rules().kind(kind)?.radius - 0.1);
        self.ticks_worked +=
            u32::from(reach(context, Intent::ApproachArea { area, range: ARMS_LENGTH })?);
        if self.ticks_worked < LABOUR_TICKS {
            return Some(Progress::Running);
        }
        let is_clear = context.world().obstruction(kind, team, self.at).is_none();
        (is_clear && realm(context)?.pay(price(&self.kind))).then_some(())?;
        context.spawn_unit(&self.kind, team, self.at).ok()?;
        Some(Progress::Finished(Outcome::Done))
    }
}

impl Persistent for Fetch {
    const NAME: &'static str = "fetch";
}

impl Persistent for Build {
    const NAME: &'static str = "build";
}

impl Command for Fetch {
    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        self.work(context).unwrap_or(Progress::Finished(Outcome::Blocked))
    }

    /// One who is called away must not stay in the mine. Anyone else is refused.
    fn stop(&mut self, context: &mut CommandContext<'_>, _why: StopReason) {
        come_out(context).ok();
    }
}

impl Command for Build {
    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        self.work(context).unwrap_or(Progress::Finished(Outcome::Blocked))
    }
}

/// Keeps to an approach, and says whether it is there; `None` if it never will be.
fn reach(context: &mut CommandContext<'_>, approach: Intent) -> Option<bool> {
    if context.intent() != approach {
        context.intend(approach).ok()?;
    }
    match context.status() {
        Status::Underway => Some(false),
        status => (status == Status::Arrived).then_some(true),
    }
}

fn come_out(context: &mut CommandContext<'_>) -> Result<(), Error> {
    let effect = context.unit().map(|it| Effect::EnterMap { unit: it.id(), near: it.position() });
    effect.map_or(Ok(()), |effect| context.apply(effect))
}

fn realm<'a>(context: &'a mut CommandContext<'_>) -> Option<&'a mut Realm> {
    let team = context.unit()?.team();
    context.state_mut::<Realms>()?.0.iter_mut().find(|realm| realm.team == team)
}

fn only(tile: Tile) -> Area {
    Area::spanning(tile, tile)
}
