//! The map: two bases on high ground, each with one ramp, and woods and a hill between them.

use warband::{Area, Level, Terrain, Tile, TileMap, Vec2};

use super::Fallible;

pub const BOUNDS: Area = Area::new(0, 0, 80, 56);
/// Places in the first base. The second is the same, turned by half a turn.
pub const HALL: Vec2 = Vec2::new(9.0, 9.0);
pub const MINE: Vec2 = Vec2::new(5.5, 17.5);
pub const MUSTER: Vec2 = Vec2::new(15.5, 15.5);
pub const BUILDINGS: [(&str, Vec2); 6] = [
    ("barracks", Vec2::new(16.5, 7.5)),
    ("gate", Vec2::new(23.5, 14.5)),
    ("gate", Vec2::new(23.5, 15.5)),
    ("wall", Vec2::new(23.5, 13.5)),
    ("wall", Vec2::new(23.5, 16.5)),
    ("tower", Vec2::new(21.0, 10.0)),
];

/// A place of the first base, as it is for the player with this index.
pub fn for_player(player: usize, place: Vec2) -> Vec2 {
    if player == 0 { place } else { 2.0 * BOUNDS.centre() - place }
}

pub fn map(seed: u64) -> Fallible<TileMap> {
    let mut map = TileMap::filled(BOUNDS.width, BOUNDS.height, Terrain::GROUND)?;
    let (high, mut random) = (Level::new(1).ok_or("no level")?, fastrand::Rng::with_seed(seed));
    let relief = [
        (Area::new(0, 0, 24, 22), high),
        (Area::new(22, 13, 4, 4), Level::RAMP),
        (Area::new(34, 22, 12, 6), high),
        (Area::new(38, 20, 4, 4), Level::RAMP),
    ];
    for (area, level) in relief {
        both(area).into_iter().for_each(|area| map.fill_level(area, level));
    }
    let groves =
        (0..14).map(|_| Area::new(random.i32(0..40), random.i32(0..52), random.i32(1..5), 3));
    let is_clear = |grove: &Area| {
        let mut built = relief.iter().flat_map(|&(area, _)| both(area.grown(3)));
        built.all(|area| area.intersection(*grove).is_empty())
    };
    for area in groves.filter(is_clear).chain([Area::new(0, 0, 22, 3)]).flat_map(both) {
        map.fill(area, Terrain::TREES);
    }
    Ok(map)
}

fn both(area: Area) -> [Area; 2] {
    let turned = |tile: Tile| Tile::containing(for_player(1, tile.centre()));
    [area, Area::spanning(turned(area.first()), turned(area.last()))]
}
