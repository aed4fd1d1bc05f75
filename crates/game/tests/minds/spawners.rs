//! Random spawners.

use warband::{Area, Tile, Verdict};

use crate::{Play, field, start};

#[test]
fn a_batch_comes_on_separate_free_tiles_of_its_area() {
    let game = start(&field(
        "squads = [{ team = 1, units = { tower = 1 }, at = [3, 3] }]
        random_spawners = [{ kind = 'grunt', team = 1, area = [2, 2, 3, 3], units = 50 }]",
    ));
    let mut tiles: Vec<_> =
        game.all("grunt").iter().map(|&unit| Tile::containing(game.at(unit))).collect();
    tiles.sort_by_key(|tile| (tile.y, tile.x));
    let free = Area::new(2, 2, 3, 3).tiles().filter(|tile| tile.x == 4 || tile.y == 4);
    assert_eq!(tiles, free.collect::<Vec<_>>());
}

#[test]
fn a_spawner_keeps_to_its_time_of_day_its_cap_and_its_count() {
    let mut game = start(&field(
        "day = { day = 5, night = 50 }
        random_spawners = [
            { kind = 'grunt', team = 2, every = 10, count = 4, at_most = 3, during = 'night' },
        ]
        endings = [{ result = 'victory', team_dead = 2 }]",
    ));
    assert_eq!(game.until(200, |game| game.all("grunt").len() == 1), 100);
    game.run(100);
    for alive in [3, 1] {
        assert_eq!((game.all("grunt").len(), game.ending()), (alive, None));
        game.all("grunt").into_iter().for_each(|grunt| game.hurt(grunt, 1000.0));
        game.run(100);
    }
    assert_eq!(game.ending().map(|ending| ending.verdict), Some(Verdict::Victory));
}
