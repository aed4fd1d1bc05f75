//! Trees scattered inside a border of rock.

use fastrand::Rng;
use warband_grid::{Area, Terrain, Tile};

use super::{Generated, Start, require_side};
use crate::shapes::{blank_map, single};
use crate::{Error, Result};

/// The side of the starting area, in tiles.
const CLEARING: i32 = 7;

/// An arena in which a random walk from the centre leaves exactly `objects` trees, at most one a
/// tile and none in the starting area in the middle.
pub fn arena(width: i32, height: i32, objects: u32, seed: u64) -> Result<Generated> {
    let mut map = blank_map(width, height, Terrain::ROCK)?;
    require_side(&map, CLEARING + 2, "an arena")?;
    let floor = map.bounds().grown(-1);
    map.fill(floor, Terrain::GROUND);
    let clearing = Area::new((width - CLEARING) / 2, (height - CLEARING) / 2, CLEARING, CLEARING);
    let room = floor.width * floor.height - CLEARING * CLEARING;
    if objects > room as u32 {
        return Err(Error::refused(format!(
            "this arena has room for {room} objects, not {objects}"
        )));
    }

    // The usual stride lets the walk cross the arena a few times. It lengthens over taken
    // tiles, so that even the last free tile is found soon.
    let longest = width.max(height);
    let usual = (2.0 * longest as f32 / (objects as f32 + 1.0).sqrt()) as i32 + 2;
    let (mut at, mut stride, mut left) = (Tile::containing(clearing.centre()), usual, objects);
    let mut random = Rng::with_seed(seed);
    while left > 0 {
        let mut step =
            |from: i32, side| 1 + (from - 1 + random.i32(-stride..=stride)).rem_euclid(side);
        at = Tile::new(step(at.x, floor.width), step(at.y, floor.height));
        if clearing.contains(at) || map.get(at) != Some(Terrain::GROUND) {
            stride = (2 * stride).min(longest);
        } else {
            map.fill(single(at), Terrain::TREES);
            (stride, left) = (usual, left - 1);
        }
    }
    Ok(Generated { map, starts: vec![Start { army: clearing.centre(), soldiers: 9, hall: None }] })
}
