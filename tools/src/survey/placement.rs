//! Whether squads can stand where they are put.

use warband_grid::Tile;
use warband_model::{Placement, SquadId, SquadPlan};
use warband_scenario::{Entry, RandomSpawner};
use warband_units::{UnitView, World};

use super::problem::{Fault, Problem, called};

pub(super) fn spawn(
    world: &mut World,
    plan: &SquadPlan,
    entry: Entry,
    problems: &mut Vec<Problem>,
) -> Option<SquadId> {
    let report = |error: &_| {
        let message = format!("{} cannot be placed: {error}", called(&plan.name, entry));
        problems.push(Problem::new(Fault::NoRoom, plan.placement.centre(), Some(entry), message));
    };
    world.spawn_squad(plan).inspect_err(report).ok()
}

pub(super) fn check(world: &World, id: SquadId, plan: &SquadPlan, entry: Entry) -> Option<Problem> {
    let (squad, name) = (world.view().squad(id)?, called(&plan.name, entry));
    let mut stuck = squad.members().filter(|&unit| is_stuck(world, unit));
    if let Some(unit) = stuck.next() {
        let others = match stuck.count() {
            0 => String::new(),
            others => format!(", with {others} more of its squad"),
        };
        let message =
            format!("a {} of {name} is in a wall or a structure{others}", unit.kind().name);
        return Some(Problem::new(Fault::InWall, unit.position(), Some(entry), message));
    }
    let Placement::At(point) = plan.placement else { return None };
    let nav_layer = world.grid().nav_layer(world.units().body[squad.commander().id()].nav_layer);
    let tile = Tile::containing(point);
    (!nav_layer.is_open(tile) && !world.grid().is_occupied(tile)).then(|| {
        let message =
            format!("{name} is put on a blocked tile, and starts on the nearest free ground");
        Problem::new(Fault::Displaced, point, Some(entry), message)
    })
}

pub(super) fn check_scatter(world: &mut World, spawner: &RandomSpawner) -> Option<Problem> {
    let nav_layer = world.nav_layer_for(world.rules().kind_id(&spawner.kind)?, spawner.team);
    let has_room = spawner.area.tiles().any(|tile| world.grid().nav_layer(nav_layer).is_open(tile));
    let message = format!("a random spawner of `{}` has no free tile in its area", spawner.kind);
    (!has_room).then(|| Problem::new(Fault::NoRoom, spawner.area.centre(), None, message))
}

fn is_stuck(world: &World, unit: UnitView) -> bool {
    let Some(footprint) = unit.footprint() else {
        let nav_layer = world.grid().nav_layer(world.units().body[unit.id()].nav_layer);
        return nav_layer.pushed_clear(unit.position(), unit.kind().radius).is_none();
    };
    let class = world.rules().class(&unit.kind().class);
    let suits = |tile| class?.costs.get(world.grid().terrain().get(tile)?);
    let own: Vec<Tile> = world.tiles_under(unit.id()).collect();
    let mut earlier = world.structures_in(footprint).into_iter().filter(|&other| other < unit.id());
    own.iter().any(|&tile| suits(tile).is_none())
        || earlier.any(|other| world.tiles_under(other).any(|tile| own.contains(&tile)))
}
