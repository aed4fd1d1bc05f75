//! What must hold in every scenario, worked out by brute force.

use warband::{Area, Game, Vec2};

use super::Life;

pub fn in_a_wall(game: &Game) -> Option<String> {
    let world = game.world();
    world.units().filter(|unit| unit.is_on_map() && !unit.kind().is_structure()).find_map(|unit| {
        let (centre, radius, costs) =
            (unit.position(), unit.kind().radius, &world.rules().class(&unit.kind().class)?.costs);
        let mut walls = Area::around(centre, radius)
            .tiles()
            .filter(|&tile| world.map().get(tile).and_then(|terrain| costs.get(terrain)).is_none());
        let wall =
            walls.find(|wall| wall.nearest_point(centre).distance(centre) < radius - 0.02)?;
        Some(format!("unit {} reaches into {wall:?} at tick {}", unit.id(), game.tick()))
    })
}

/// The deepest overlap of two units of one layer, as a share of their radii.
pub fn worst_overlap(game: &Game) -> f32 {
    let mut discs: Vec<(Vec2, f32, bool)> = game
        .world()
        .units()
        .map(|unit| (unit.position(), unit.kind().radius, unit.is_flying()))
        .collect();
    discs.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let largest = discs.iter().map(|disc| disc.1).fold(0.0, f32::max);
    let overlaps = discs.iter().enumerate().flat_map(|(index, one)| {
        let nearby =
            discs[index + 1..].iter().take_while(|other| other.0.x - one.0.x < one.1 + largest);
        nearby
            .filter(|other| other.2 == one.2)
            .map(|other| 1.0 - one.0.distance(other.0) / (one.1 + other.1))
    });
    overlaps.fold(0.0, f32::max)
}

/// Going too fast, or shivering.
pub fn unnatural_motion(life: &Life, is_excused: impl Fn(usize) -> bool) -> Option<String> {
    let mut reversals = Vec::new();
    for tick in (2..life.path.len()).filter(|&tick| !is_excused(tick)) {
        let (before, step) =
            (life.path[tick - 1] - life.path[tick - 2], life.path[tick] - life.path[tick - 1]);
        let second = tick
            .checked_sub(20)
            .filter(|&start| !is_excused(start))
            .map_or(0.0, |start| life.path[start].distance(life.path[tick]));
        if step.length() > 1.5 * life.stride + 1e-3 || second > 22.0 * life.stride + 1e-3 {
            return Some(format!("goes too fast at tick {tick}"));
        }
        if before.length().min(step.length()) > 0.03
            && before.normalize().dot(step.normalize()) < -0.5
        {
            reversals.push(tick);
            if reversals.iter().filter(|&&earlier| earlier + 40 > tick).count() > 6 {
                return Some(format!("shivers at tick {tick}"));
            }
        }
    }
    None
}
