//! Gold, and the orders that earn and spend it. Both are made of the approach intent.

use serde::{Deserialize, Serialize};
use warband::{
    Actor, Area, Command, CommandContext, Effect, Error, Intent, KindId, Outcome, Persistent,
    Progress, Status, StopReason, UnitId, Vec2,
};

pub const LOAD: u32 = 10;
pub const BARRACKS_PRICE: u32 = 150;
const DIGGING_TICKS: u32 = 20;
const BUILDING_TICKS: u32 = 80;
const ARMS_LENGTH: f32 = 0.5;

/// The game's own state, which the engine saves, hashes and rolls back.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Treasury {
    pub gold: u32,
}

impl Persistent for Treasury {
    const NAME: &'static str = "treasury";
}

/// Carry gold from a mine to a hall until told otherwise.
#[derive(Clone, Serialize, Deserialize)]
pub struct Gather {
    mine: UnitId,
    hall: UnitId,
    stage: Stage,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Stage {
    ToMine,
    Digging { ticks: u32 },
    ToHall,
}

impl Gather {
    pub fn new(mine: UnitId, hall: UnitId) -> Self {
        Self { mine, hall, stage: Stage::ToMine }
    }

    fn work(&mut self, context: &mut CommandContext<'_>, unit: UnitId) -> Result<(), Error> {
        let next = match (self.stage, context.status()) {
            (Stage::ToMine, Status::Arrived) => {
                context.apply(Effect::LeaveMap { unit })?;
                Stage::Digging { ticks: 0 }
            }
            (Stage::Digging { ticks: DIGGING_TICKS }, _) => {
                come_out(context, unit)?;
                Stage::ToHall
            }
            (Stage::Digging { ticks }, _) => {
                self.stage = Stage::Digging { ticks: ticks + 1 };
                return Ok(());
            }
            (Stage::ToHall, Status::Arrived) => {
                earn(context, LOAD);
                Stage::ToMine
            }
            _ => return Ok(()),
        };
        self.stage = next;
        self.set_off(context)
    }

    fn set_off(&self, context: &mut CommandContext<'_>) -> Result<(), Error> {
        context.intend(match self.stage {
            Stage::ToMine => Intent::Approach { target: self.mine, range: ARMS_LENGTH },
            Stage::Digging { .. } => Intent::Idle,
            Stage::ToHall => Intent::Approach { target: self.hall, range: ARMS_LENGTH },
        })
    }
}

impl Persistent for Gather {
    const NAME: &'static str = "gather";
}

impl Command for Gather {
    fn init(&mut self, context: &mut CommandContext<'_>) {
        self.set_off(context).ok();
    }

    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        match (context.actor(), context.status()) {
            (Actor::Unit(unit), Status::Underway | Status::Arrived)
                if self.work(context, unit).is_ok() =>
            {
                Progress::Running
            }
            _ => Progress::Finished(Outcome::Unreachable),
        }
    }

    /// A worker that is called away must not stay in the mine.
    fn stop(&mut self, context: &mut CommandContext<'_>, _why: StopReason) {
        if let (Stage::Digging { .. }, Actor::Unit(unit)) = (self.stage, context.actor()) {
            come_out(context, unit).ok();
            self.stage = Stage::ToMine;
        }
    }
}

fn come_out(context: &mut CommandContext<'_>, unit: UnitId) -> Result<(), Error> {
    let near = context.world().unit(unit).ok_or(Error::NoSuchUnit(unit))?.position();
    context.apply(Effect::EnterMap { unit, near })
}

fn earn(context: &mut CommandContext<'_>, gold: u32) {
    if let Some(treasury) = context.state_mut::<Treasury>() {
        treasury.gold += gold;
    }
}

/// Pay for a barracks, lay out its site and build it. If that is cancelled, the gold comes back.
#[derive(Clone, Serialize, Deserialize)]
pub struct Build {
    at: Vec2,
    is_paid: bool,
    ticks_worked: u32,
}

impl Build {
    pub fn at(at: Vec2) -> Self {
        Self { at, is_paid: false, ticks_worked: 0 }
    }

    fn site(&self, context: &CommandContext<'_>) -> Option<UnitId> {
        let mut structures = context.world().structures_in(Area::around(self.at, 0.0));
        structures.find(|structure| structure.kind().name == "site").map(|site| site.id())
    }

    fn raise(&self, context: &mut CommandContext<'_>, kind: KindId) -> Option<()> {
        let team = context.unit()?.team();
        context.apply(Effect::Spawn { kind, team, at: self.at, tag: 0 }).ok()
    }

    fn work(&mut self, context: &mut CommandContext<'_>) -> Option<Progress> {
        let kind = |name| context.world().rules().kind_id(name);
        let (site_kind, barracks) = (kind("site")?, kind("barracks")?);
        if !self.is_paid {
            let left = context.state::<Treasury>()?.gold.checked_sub(BARRACKS_PRICE)?;
            context.world().can_place(site_kind, self.at).then_some(())?;
            self.raise(context, site_kind)?;
            (context.state_mut::<Treasury>()?.gold, self.is_paid) = (left, true);
            return Some(Progress::Running);
        }
        let site = self.site(context)?;
        let approach = Intent::Approach { target: site, range: ARMS_LENGTH };
        match context.status() {
            _ if context.intent() != approach => context.intend(approach).ok()?,
            Status::Underway => {}
            Status::Arrived => self.ticks_worked += 1,
            _ => return None,
        }
        if self.ticks_worked < BUILDING_TICKS {
            return Some(Progress::Running);
        }
        context.apply(Effect::Remove { unit: site }).ok()?;
        self.raise(context, barracks)?;
        Some(Progress::Finished(Outcome::Done))
    }
}

impl Persistent for Build {
    const NAME: &'static str = "build";
}

impl Command for Build {
    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        self.work(context).unwrap_or(Progress::Finished(Outcome::Blocked))
    }

    fn stop(&mut self, context: &mut CommandContext<'_>, why: StopReason) {
        let is_abandoned =
            !matches!(why, StopReason::Suspended | StopReason::Finished(Outcome::Done));
        if let Some(site) = self.site(context).filter(|_| is_abandoned && self.is_paid) {
            context.apply(Effect::Remove { unit: site }).ok();
            earn(context, BARRACKS_PRICE);
        }
    }
}
