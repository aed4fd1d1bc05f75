//! Nodes that turn and move a unit by its velocity.

use glam::Vec2;
use warband_behavior::{Agent, Status};
use warband_grid::Tile;
use warband_model::TeamSet;
use warband_model::limits::{MAX_SECONDS, MAX_SPEED};

use crate::filter::{Filter, Term};
use crate::heading::{Heading, greater_axis};
use crate::reading::Result;
use crate::spawners::random_tile;
use crate::thought::Rally;
use crate::{Action, Reading, Thought, Vocabulary};

pub(super) fn register(vocabulary: Vocabulary) -> Vocabulary {
    vocabulary
        .action("DASH", dash)
        .action("FACE", |node| node.heading().map(face))
        .action("FACE-PLAYER", |_| Ok(face(Heading::Towards(Filter::any_of(&[Term::Player])))))
        .action("MOVE", walk)
        .action("MOVE-ON-GREATER-AXIS-TO-PLAYER", move_on_greater_axis)
        .action("ROAM-TOGETHER", roam_together)
        .action("SET-VELOCITY", set_velocity)
        .action("SLOW-WITH-WOUNDS", slow_with_wounds)
        .action("STEP", step)
}

fn face(heading: Heading) -> Action {
    Action::new(move |thought, _| {
        thought.direction(&heading).map(|direction| thought.face(direction)).is_some().into()
    })
}

fn walk(node: &mut Reading) -> Result<Action> {
    let (heading, ticks) = (node.heading()?, node.has_number().then(|| node.ticks()).transpose()?);
    Ok(Action::new(move |thought, memory| {
        if ticks.is_some_and(|ticks| memory.age >= ticks) {
            return Status::Success;
        }
        let direction = match heading {
            Heading::Random | Heading::Backward => memory.vector(|| thought.direction(&heading)),
            _ => thought.direction(&heading),
        };
        let Some(direction) = direction else { return Status::Failure };
        thought.walk(direction);
        if ticks.is_some() { Status::Running } else { Status::Success }
    }))
}

fn set_velocity(node: &mut Reading) -> Result<Action> {
    let axis = node.optional_choice(&[("X", Vec2::X), ("Y", Vec2::Y)]);
    let mut speed = || node.number("tiles a second", -MAX_SPEED..=MAX_SPEED);
    let (kept, set) = match axis {
        Some(axis) => (Vec2::ONE - axis, axis * speed()?),
        None => (Vec2::ZERO, Vec2::new(speed()?, speed()?)),
    };
    Ok(Action::instant(move |thought| {
        thought.set_velocity(thought.bearing.velocity * kept + set);
        thought.face(thought.bearing.velocity);
    }))
}

fn move_on_greater_axis(_: &mut Reading) -> Result<Action> {
    Ok(Action::new(|thought, _| {
        let way = thought.player().map(|player| greater_axis(thought.offset_to(player)));
        thought.set_velocity(way.unwrap_or_default() * thought.pace());
        thought.face(thought.bearing.velocity);
        way.is_some().into()
    }))
}

fn slow_with_wounds(node: &mut Reading) -> Result<Action> {
    let left = node.number("a share of its speed", 0.0..=1.0)?;
    Ok(Action::instant(move |thought| thought.bearing.limp = 1.0 - left))
}

fn dash(node: &mut Reading) -> Result<Action> {
    let (length, speed) = (node.distance()?, node.number("tiles a second", 0.1..=MAX_SPEED)?);
    let ticks = node.world.settings().ticks(length / speed);
    Ok(Action::new(move |thought, memory| {
        let direction = memory.vector(|| Some(thought.facing)).unwrap_or_default();
        cover(thought, direction * length, ticks, memory.age)
    }))
}

fn step(node: &mut Reading) -> Result<Action> {
    let (heading, ticks) = (node.heading()?, node.ticks()?.max(1));
    Ok(Action::new(move |thought, memory| {
        let way = memory.vector(|| {
            thought.facing = greater_axis(thought.direction(&heading)?);
            let tile = Tile::containing(thought.position() + thought.facing);
            is_vacant(thought, tile).then(|| tile.centre() - thought.position())
        });
        way.map_or(Status::Failure, |way| cover(thought, way, ticks, memory.age))
    }))
}

/// Goes one of `ticks` equal parts of a way.
fn cover(thought: &mut Thought, way: Vec2, ticks: u32, age: u32) -> Status {
    if age >= ticks {
        return Status::Success;
    }
    thought.stride = Some(way / (ticks as f32 * thought.world.settings().tick_seconds()));
    Status::Running
}

/// Whether the unit would fit on a tile, with no other body reaching into it.
fn is_vacant(thought: &Thought, tile: Tile) -> bool {
    let (world, body) = (&*thought.world, thought.body());
    let reach = 1.0 + world.largest_near(tile.centre(), 1.0).radius();
    let mut near = world.units_near(tile.centre(), reach, TeamSet::ALL);
    world.grid().nav_layer(body.nav_layer).fits(tile.centre(), body.radius)
        && !near.any(|other| {
            let (theirs, at) = (&world.units().body[other], world.units().position[other]);
            let bumps = other != thought.id && !theirs.structure && theirs.layer.is_some();
            bumps
                && theirs.layer == body.layer
                && tile.nearest_point(at).distance(at) < theirs.radius
        })
}

fn roam_together(node: &mut Reading) -> Result<Action> {
    /// This near the point, in tiles, it stands and leaves room for the others.
    const THERE: f32 = 1.0;
    let least = node.number("seconds", 0.0..=MAX_SECONDS)?;
    let most = node.number("seconds", least..=MAX_SECONDS)?;
    Ok(Action::new(move |thought, _| {
        let (now, band) = (
            thought.world.tick(),
            (thought.body().team, thought.world.units().identity[thought.id].kind),
        );
        let rally = thought.commons.rallies.get(&band).copied().filter(|rally| now < rally.until);
        let rally = rally.unwrap_or_else(|| Rally {
            point: open_point(thought),
            until: now.after(thought.ticks_to_wait(least, most).max(1)),
        });
        thought.commons.rallies.insert(band, rally);
        if rally.point.distance(thought.position()) > THERE {
            thought.walk(rally.point - thought.position());
        }
        Status::Running
    }))
}

/// A random place where the unit could stand; where it is, if a few tries find none.
fn open_point(thought: &mut Thought) -> Vec2 {
    let (bounds, nav_layer, here) =
        (thought.world.grid().bounds(), thought.body().nav_layer, thought.position());
    let try_a_tile = |_| {
        random_tile(thought.world, bounds)
            .filter(|&tile| thought.world.grid().nav_layer(nav_layer).is_open(tile))
    };
    (0..16).find_map(try_a_tile).map_or(here, Tile::centre)
}
