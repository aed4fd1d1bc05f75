//! What each generator promises, over many seeds and sizes.

use std::collections::BTreeSet;

use warband_grid::{Area, Terrain, Tile, TileMap};
use warband_tools::Survey;
use warband_tools::generate::{Generated, arena, highlands, maze, rooms, skirmish};

fn is_open(map: &TileMap, tile: Tile) -> bool {
    matches!(map.get(tile), Some(Terrain::GROUND | Terrain::SWAMP)) && !map.is_cliff(tile)
}

fn assert_playable(generated: Generated) {
    let map = &generated.map;
    let mut frontier = vec![Tile::containing(generated.starts[0].army)];
    let mut seen = BTreeSet::new();
    while let Some(tile) = frontier.pop() {
        if is_open(map, tile) && seen.insert(tile) {
            frontier.extend([(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| tile.offset(x, y)));
        }
    }
    assert!(generated.starts.iter().all(|start| seen.contains(&Tile::containing(start.army))));
    let document = generated.into_document("generated.toml").unwrap();
    let survey = Survey::new(document.scenario()).unwrap();
    assert!(survey.problems().iter().all(|it| it.entry.is_none()), "{:?}", survey.problems());
}

#[test]
fn all_starts_are_connected_and_have_room() {
    let mut random = fastrand::Rng::with_seed(1);
    for seed in 0..25 {
        let (width, height, corridor) = (random.i32(48..90), random.i32(48..90), random.i32(1..6));
        assert_playable(skirmish(width, height, 2, seed).unwrap());
        assert_playable(skirmish(width, height, 4, seed).unwrap());
        assert_playable(skirmish(width, width, 4, seed).unwrap());
        for (height, teams) in [(height, 2), (height, 4), (width, 4)] {
            let generated = highlands(width, height, teams, seed).unwrap();
            assert!(generated.starts.iter().all(|it| generated.map.height_at(it.army) == 1.0));
            assert_playable(generated);
        }
        assert_playable(rooms(width, height, corridor, seed).unwrap());
        assert_playable(maze(width, height, corridor, seed).unwrap());
        assert_playable(arena(width, height, 500, seed).unwrap());
    }
}

#[test]
fn a_skirmish_looks_the_same_from_each_side_and_follows_its_seed() {
    let two = skirmish(71, 50, 2, 3).unwrap().map;
    assert!(two.bounds().tiles().all(|at| two.get(at) == two.get(Tile::new(70 - at.x, 49 - at.y))));
    let four = skirmish(64, 64, 4, 3).unwrap().map;
    assert!(four.bounds().tiles().all(|at| four.get(at) == four.get(Tile::new(63 - at.y, at.x))));
    assert_eq!(two, skirmish(71, 50, 2, 3).unwrap().map);
    assert_ne!(two, skirmish(71, 50, 2, 4).unwrap().map);
}

#[test]
fn a_maze_has_no_loop() {
    let map = maze(31, 21, 1, 5).unwrap().map;
    let open: Vec<Tile> = map.bounds().tiles().filter(|&tile| is_open(&map, tile)).collect();
    let neighbours = open.iter().flat_map(|tile| [tile.offset(1, 0), tile.offset(0, 1)]);
    assert_eq!(neighbours.filter(|&tile| is_open(&map, tile)).count(), open.len() - 1);
}

#[test]
fn an_arena_has_exactly_its_objects_inside_the_border_and_none_at_the_start() {
    let room = 19 * 13 - 49;
    for objects in [0, 1, 40, room] {
        let map = arena(21, 15, objects, 9).unwrap().map;
        let trees =
            |area: Area| area.tiles().filter(|&at| map.get(at) == Some(Terrain::TREES)).count();
        assert_eq!((trees(map.bounds()), trees(Area::new(7, 4, 7, 7))), (objects as usize, 0));
        assert!(map.bounds().rim().all(|tile| map.get(tile) == Some(Terrain::ROCK)));
    }
    assert!(arena(21, 15, room + 1, 9).is_err());
}
