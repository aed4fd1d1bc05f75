//! Where a squad should break through hostile structures, if that is quicker than any way round.
//!
//! One search answers it. It runs over the bare terrain, and each structure costs the tiles that the
//! squad would walk in the time that it takes to fell it. The first one on the way is the barrier.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_astar::{IMPASSABLE, PathPool, PathRequest, PathStatus, Ticket};
use warband_grid::{Area, NavLayer, NavLayerId, Tile};
use warband_model::{Actor, Stat, Team, UnitId};
use warband_units::World;

use crate::target::{Target, is_enemy};
use crate::tuning::{BREACH_FRONT, MOST_SURVEYED};

/// What is known of the way to a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Passage {
    #[default]
    Unknown,
    Surveying(Ticket, Force),
    /// There is nothing to break, or breaking would not help.
    Open,
    Barred {
        barrier: UnitId,
        /// The last point of the way before it.
        approach: Vec2,
    },
}

/// A squad, as far as walls are concerned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Force {
    team: Team,
    /// That of its largest armed walker.
    nav_layer: NavLayerId,
    /// Its slowest member's, in tiles a second.
    speed: f32,
    /// What those who can get at one piece deal in a second: damage, and blows.
    damage: f32,
    blows: f32,
    /// Its shortest range. With no more than that to go, nothing more need be broken.
    range: f32,
}

/// The armed walker of an actor that fits the fewest places, if any hostile structure could bar its way.
fn sapper(world: &World, actor: Actor) -> Option<UnitId> {
    let body = |unit: UnitId| &world.units().body[unit];
    let enemies = world.relations().enemies(body(world.followers(&actor).next()?).team);
    world.structure_owners().intersects(enemies).then_some(())?;
    let walkers =
        world.followers(&actor).filter(|&unit| !body(unit).flying && !body(unit).structure);
    let armed = walkers.filter(|&unit| {
        world
            .kind_of(unit)
            .attacks
            .iter()
            .any(|attack| !attack.heals && attack.hits.includes(false))
    });
    armed.reduce(|one, other| if body(other).radius > body(one).radius { other } else { one })
}

impl Passage {
    /// Takes the survey of an actor's way to a goal one step on. `context` names it to the pool.
    pub fn survey(
        &mut self,
        world: &mut World,
        pool: &mut PathPool,
        actor: Actor,
        goal: &Target,
        context: u64,
    ) {
        *self = match *self {
            Self::Barred { barrier, .. }
                if !world.followers(&actor).any(|unit| is_enemy(world, unit, barrier)) =>
            {
                request(world, pool, actor, goal, context).unwrap_or(Self::Open)
            }
            Self::Unknown => request(world, pool, actor, goal, context).unwrap_or(Self::Open),
            Self::Surveying(ticket, force) => match pool.poll(ticket) {
                PathStatus::Pending => return,
                PathStatus::Found(path) => {
                    let passage = force.first_barrier(world, &path, goal);
                    pool.recycle(path);
                    passage.unwrap_or(Self::Open)
                }
                _ => Self::Open,
            },
            known => known,
        };
    }

    pub fn forget(&mut self, pool: &mut PathPool) {
        if let Self::Surveying(ticket, _) = std::mem::take(self) {
            pool.cancel(ticket);
        }
    }

    pub fn barrier(&self) -> Option<UnitId> {
        if let Self::Barred { barrier, .. } = *self { Some(barrier) } else { None }
    }
}

fn request(
    world: &mut World,
    pool: &mut PathPool,
    actor: Actor,
    goal: &Target,
    context: u64,
) -> Option<Passage> {
    let sapper = sapper(world, actor)?;
    let (from, body) = (world.units().position[sapper], world.units().body[sapper]);
    if world.nav_layer_of(sapper).is_clear(from, goal.centre(), body.radius) {
        return None;
    }
    let bare = world.bare_nav_layer_of(sapper);
    let (built, open) = (world.nav_layer_of(sapper), world.grid().nav_layer(bare).nodes());
    let (outline, size) = (goal.shape.outline(), built.size());
    let is_beside = |&node: &Tile| {
        open.is_open(node) && outline.touches(square(node, size), |tile| built.is_open(tile))
    };
    let start = built.open_node_near(from)?;
    let mut request = match goal.unit {
        Some(_) => PathRequest::new(
            bare.index(),
            start,
            outline.surroundings(size).tiles().filter(is_beside),
        ),
        None => PathRequest::new(bare.index(), start, built.open_node_near(goal.centre())),
    };
    (request.context, request.max_expansions) = (context, MOST_SURVEYED);
    Some(Passage::Surveying(pool.request(request), Force::of(world, actor, sapper)))
}

impl Force {
    fn of(world: &World, actor: Actor, sapper: UnitId) -> Self {
        let body = &world.units().body[sapper];
        let mut force = Self {
            team: body.team,
            nav_layer: body.nav_layer,
            speed: f32::MAX,
            damage: 0.0,
            blows: 0.0,
            range: f32::MAX,
        };
        let mut strikers = 0;
        for unit in world.followers(&actor).filter(|&unit| !world.units().body[unit].structure) {
            let kind = world.kind_of(unit);
            force.speed = force.speed.min(world.usual_speed_of(unit));
            let Some(attack) =
                kind.attacks.iter().find(|attack| !attack.heals && attack.hits.includes(false))
            else {
                continue;
            };
            strikers += usize::from(attack.melee);
            force.range = force.range.min(if attack.melee { f32::MIN } else { attack.range });
            if !attack.melee || strikers <= BREACH_FRONT {
                let blows =
                    world.timing_of(unit, attack)[1].max(world.settings().tick_seconds()).recip();
                (force.damage, force.blows) = (
                    force.damage + blows * world.modified(unit, Stat::Damage, attack.damage),
                    force.blows + blows,
                );
            }
        }
        force
    }

    /// What each node costs besides its terrain, in tiles.
    pub fn penalties(self, world: &World) -> impl Fn(Tile) -> u8 {
        let built = world.grid().nav_layer(self.nav_layer);
        move |node| {
            if built.nodes().is_open(node) {
                return 0;
            }
            let tiles = in_the_way(world, built, node)
                .map(|structure| self.tiles_to_fell(world, structure))
                .sum::<Option<f32>>();
            tiles.map_or(IMPASSABLE, |tiles| (tiles as u8).clamp(1, IMPASSABLE - 1))
        }
    }

    /// How far the squad would walk while it fells a structure, shared among the nodes of a way
    /// through it.
    fn tiles_to_fell(&self, world: &World, structure: UnitId) -> Option<f32> {
        world.relations().enemies(self.team).contains(world.units().body[structure].team).then(
            || {
                let defense =
                    world.modified(structure, Stat::Defense, world.kind_of(structure).defense);
                let seconds = world.units().health[structure]
                    / (self.damage - self.blows * defense).max(self.blows);
                let bounds = Target::unit(world, structure).shape.outline().bounds();
                seconds * self.speed
                    / (bounds.width.min(bounds.height)
                        + world.grid().nav_layer(self.nav_layer).size()
                        - 1) as f32
            },
        )
    }

    fn first_barrier(&self, world: &World, path: &[Tile], goal: &Target) -> Option<Passage> {
        let built = world.grid().nav_layer(self.nav_layer);
        let is_shut = |node: &Tile| !built.nodes().is_open(*node);
        let (before, node) = path.array_windows().find_map(|&[from, to]| {
            let seam = [Tile::new(from.x, to.y), Tile::new(to.x, from.y)];
            Some(to)
                .filter(is_shut)
                .or(seam.iter().all(is_shut).then_some(seam[0]))
                .map(|node| (from, node))
        })?;
        let approach = built.node_centre(before);
        let is_in_range = goal.unit.is_some() && goal.shape.gap(approach, 0.0) <= self.range;
        let barrier = in_the_way(world, built, node)
            .find(|&structure| self.tiles_to_fell(world, structure).is_some())?;
        (!is_in_range && Some(barrier) != goal.unit)
            .then_some(Passage::Barred { barrier, approach })
    }
}

/// The structures that shut a node.
fn in_the_way<'a>(
    world: &'a World,
    built: &'a NavLayer,
    node: Tile,
) -> impl Iterator<Item = UnitId> + 'a {
    let structures = world.structures_in(square(node, built.size())).into_iter();
    structures.filter(|&structure| world.tiles_under(structure).all(|tile| !built.is_open(tile)))
}

fn square(node: Tile, size: i32) -> Area {
    Area::new(node.x, node.y, size, size)
}
