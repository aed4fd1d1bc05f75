//! Mazes and rooms: a lattice of cells, joined along a random spanning tree.

use fastrand::Rng;
use warband_grid::{Area, Terrain, Tile, TileMap};

use super::{Generated, Start, require_side};
use crate::shapes::{blank_map, sides};
use crate::{Error, Result};

/// A maze with exactly one way between any two places, and passages `corridor` tiles wide.
pub fn maze(width: i32, height: i32, corridor: i32, seed: u64) -> Result<Generated> {
    let mut map = solid_map(width, height, corridor)?;
    let pitch = corridor + 1;
    require_side(&map, 2 * pitch + 1, "this maze")?;
    let cells = Area::new(0, 0, (width - 1) / pitch, (height - 1) / pitch);
    let floor = |cell: Tile| Area::new(1 + cell.x * pitch, 1 + cell.y * pitch, corridor, corridor);
    for (one, other) in spanning_tree(cells, &mut Rng::with_seed(seed)) {
        map.fill(around_both(floor(one), floor(other)), Terrain::GROUND);
    }
    Ok(Generated { map, starts: starts([cells.first(), cells.last()].map(floor)) })
}

/// Rooms of many sizes, joined by passages `corridor` tiles wide, some of which make loops.
pub fn rooms(width: i32, height: i32, corridor: i32, seed: u64) -> Result<Generated> {
    let mut map = solid_map(width, height, corridor)?;
    let pitch = 12 + 2 * corridor;
    require_side(&map, 2 * pitch, "a map of rooms")?;
    let cells = Area::new(0, 0, width / pitch, height / pitch);
    let mut random = Rng::with_seed(seed);
    let mut span = |cell: i32, pitch: i32| {
        let length = random.i32(pitch / 2..=pitch - 2);
        (cell * pitch + random.i32(1..pitch - length), length)
    };
    let rooms: Vec<Area> = (cells.tiles())
        .map(|cell| (span(cell.x, width / cells.width), span(cell.y, height / cells.height)))
        .map(|((x, width), (y, height))| Area::new(x, y, width, height))
        .collect();
    rooms.iter().for_each(|&room| map.fill(room, Terrain::GROUND));

    let room = |cell: Tile| rooms[(cell.y * cells.width + cell.x) as usize];
    let mut links = spanning_tree(cells, &mut random);
    let pairs =
        cells.tiles().flat_map(|cell| [(cell, cell.offset(1, 0)), (cell, cell.offset(0, 1))]);
    links.extend(pairs.filter(|&(_, other)| cells.contains(other) && random.u8(..4) == 0));
    for (one, other) in links {
        let [from, to] = [room(one), room(other)].map(|room| {
            let (x, y) = ((room.width - corridor) / 2, (room.height - corridor) / 2);
            Area::new(room.x + x, room.y + y, corridor, corridor)
        });
        let bend =
            if one.y == other.y { Area { x: to.x, ..from } } else { Area { y: to.y, ..from } };
        map.fill(around_both(from, bend), Terrain::GROUND);
        map.fill(around_both(bend, to), Terrain::GROUND);
    }
    Ok(Generated { map, starts: starts([cells.first(), cells.last()].map(room)) })
}

fn solid_map(width: i32, height: i32, corridor: i32) -> Result<TileMap> {
    if !(1..=64).contains(&corridor) {
        return Err(Error::refused(format!("a corridor is 1 to 64 tiles wide, not {corridor}")));
    }
    blank_map(width, height, Terrain::ROCK)
}

fn starts(floors: [Area; 2]) -> Vec<Start> {
    let soldiers = floors.iter().map(|floor| floor.width * floor.height).fold(9, i32::min) as u32;
    floors.map(|floor| Start { army: floor.centre(), soldiers, hall: None }).into()
}

fn around_both(one: Area, other: Area) -> Area {
    let first = Area::spanning(one.first(), other.first()).first();
    Area::spanning(first, Area::spanning(one.last(), other.last()).last())
}

/// Pairs of neighbouring cells, from a walk that backs up only at dead ends.
fn spanning_tree(cells: Area, random: &mut Rng) -> Vec<(Tile, Tile)> {
    let index = |cell: Tile| (cell.y * cells.width + cell.x) as usize;
    let mut visited = vec![false; (cells.width * cells.height) as usize];
    let (mut trail, mut links) = (vec![cells.first()], Vec::new());
    while let Some(&cell) = trail.last() {
        visited[index(cell)] = true;
        let mut fresh = Vec::from(sides(cell));
        fresh.retain(|&side| cells.contains(side) && !visited[index(side)]);
        if fresh.is_empty() {
            trail.pop();
        } else {
            let next = fresh[usize::from(random.u8(..fresh.len() as u8))];
            links.push((cell, next));
            trail.push(next);
        }
    }
    links
}
