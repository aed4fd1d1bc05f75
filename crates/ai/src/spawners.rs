//! Units and structures that come at random places.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::{Area, Tile};
use warband_model::{Error, KindId, Team, TeamSet, Tick, UnitId, report};
use warband_scenario::{RandomSpawner, TimeOfDay};
use warband_units::World;

/// After this many taken tiles in a row, the rest of a batch stays away.
const MAX_TRIES: u32 = 200;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Progress {
    /// `None` until there have been enough kills.
    due: Option<Tick>,
    batches: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Spawners {
    plans: Arc<Vec<(KindId, RandomSpawner)>>,
    progress: Vec<Progress>,
    /// When which one last announced itself.
    announced: Option<(Tick, usize)>,
}

impl Spawners {
    pub fn new(plans: &[RandomSpawner], world: &World) -> Result<Self, Error> {
        let with_kind = |plan: &RandomSpawner| match world.rules().kind_id(&plan.kind) {
            Some(kind) => Ok((kind, plan.clone())),
            None => Err(Error::NoSuchKind(plan.kind.clone())),
        };
        Ok(Self {
            plans: Arc::new(plans.iter().map(with_kind).collect::<Result<_, _>>()?),
            progress: vec![Progress::default(); plans.len()],
            announced: None,
        })
    }

    pub fn check(&self, world: &World) -> Result<(), Error> {
        self.plans.iter().try_for_each(|(kind, _)| world.check_kind(*kind).map(drop))
    }

    /// A batch of which nobody can come is not counted, and is tried again when it is next due.
    pub fn work(&mut self, world: &mut World, kills: u32, time: TimeOfDay, hero: Option<UnitId>) {
        let now = world.tick();
        for (index, ((kind, plan), progress)) in
            self.plans.iter().zip(&mut self.progress).enumerate()
        {
            let is_due = kills >= plan.after_kills
                && now >= *progress.due.get_or_insert(now.after(plan.delay))
                && (plan.during.is_empty() || plan.during.contains(&time));
            if !is_due || progress.is_spent(plan) {
                continue;
            }
            progress.due = Some(now.after(plan.every));
            let (came, missing) = bring(*kind, plan, world, hero);
            if came > 0 && missing > 0 {
                world.emit(report::spawner_blocked(index as u32, true, missing));
            }
            if came > 0 || plan.units == 0 {
                progress.batches = progress.batches.saturating_add(1);
                if progress.batches == 1 && plan.announcement.is_some() {
                    self.announced = Some((now, index));
                }
            }
        }
    }

    pub fn expects(&self, team: Team) -> bool {
        let mut all = self.plans.iter().zip(&self.progress);
        all.any(|((_, plan), progress)| plan.team == team && !progress.is_spent(plan))
    }

    pub fn announcement(&self) -> Option<(Tick, &str)> {
        let (tick, index) = self.announced?;
        Some((tick, self.plans.get(index)?.1.announcement.as_deref()?))
    }
}

impl Progress {
    fn is_spent(self, plan: &RandomSpawner) -> bool {
        plan.count.is_some_and(|count| self.batches >= count)
    }
}

/// Brings one batch, and returns how many came, and how many found no room.
fn bring(
    kind: KindId,
    plan: &RandomSpawner,
    world: &mut World,
    hero: Option<UnitId>,
) -> (u32, u32) {
    let alive = || world.view().units_of(plan.team).filter(|unit| unit.kind_id() == kind).count();
    let room = plan.at_most.map_or(u32::MAX, |most| most.saturating_sub(alive() as u32));
    let hero = hero.and_then(|hero| world.centre_of(hero.into()));
    let is_far = |at: Vec2| hero.is_none_or(|hero| hero.distance(at) >= plan.clearance);
    let nav_layer = world.nav_layer_for(kind, plan.team);
    let try_a_tile = |world: &mut World| {
        let tile = random_tile(world, plan.area)?;
        let is_free = is_far(tile.centre())
            && world.grid().nav_layer(nav_layer).is_open(tile)
            && world.structures_in(Area::spanning(tile, tile)).is_empty()
            && world.units_near(tile.centre(), 0.75, TeamSet::ALL).next().is_none();
        is_free.then(|| world.spawn_unit(kind, plan.team, tile.centre(), 0).ok())?
    };
    let wanted = plan.units.min(room);
    let came = (0..wanted).map_while(|_| (0..MAX_TRIES).find_map(|_| try_a_tile(world))).count();
    (came as u32, wanted - came as u32)
}

/// Any tile of an area that is on the map.
pub(crate) fn random_tile(world: &mut World, area: Area) -> Option<Tile> {
    let area = area.intersection(world.grid().bounds());
    let mut along = |side: i32| (world.random() % side as u64) as i32;
    (!area.is_empty()).then(|| Tile::new(area.x + along(area.width), area.y + along(area.height)))
}
