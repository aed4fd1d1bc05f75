//! A comparison is fair only if both sides solve the same problem.

use warband_astar::{PathFinder, path_length};
use warband_benches::crowd::{Crowd, Orca, Separation};
use warband_benches::maps::BenchMap;
use warband_benches::peer;
use warband_benches::routes::Router;
use warband_flowfield::Field;
use warband_grid::Tile;

#[test]
fn the_planners_and_their_peers_agree() {
    for map in BenchMap::generated(128) {
        let (costs, mut router) = (&map.costs, Router::new(&map.costs));
        let pairs = [map.short_pairs(10), map.detour_pairs(10), map.long_queries(10)].concat();
        assert_eq!(pairs.len(), 30);
        let mut excess = 0.0;
        for &(start, goal) in &pairs {
            let shortest = peer::astar_length(&map.flat, start, goal).unwrap();
            let path = PathFinder::default().find(costs, start, [goal]).unwrap();
            assert!((path_length(&path) - shortest).abs() < 0.001);
            let route = router.route((start, goal));
            assert_eq!(route.last(), Some(&goal));
            excess += path_length(&route) / shortest - 1.0;
        }
        assert!(excess / 30.0 < 0.03, "{}: {excess}", map.name);
        let field = Field::whole(costs, pairs[0].1);
        let with_step = costs.bounds().tiles().filter_map(|tile| field.next(costs, tile));
        assert_eq!(with_step.count(), peer::dijkstra_field(&map.flat, field.goal()));
    }
}

#[test]
fn both_crowds_make_headway_without_walking_through_each_other() {
    fn check(mut crowd: impl Crowd) {
        for _ in 0..40 {
            crowd.step();
            assert!(crowd.worst_overlap() < 0.4);
        }
        assert!((0.02..1.0).contains(&crowd.pace(40)), "{}", crowd.pace(40));
    }
    check(Separation::new(400));
    check(Orca::new(400));
}

#[test]
fn a_folder_of_maps_is_read_or_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let error = || BenchMap::in_folder(folder.path()).unwrap_err().to_string();
    let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    assert!(error().contains("no .map file"));
    write("tiny.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n.S.\n");
    assert!(error().contains("tiny.map.scen"));
    write("tiny.map.scen", "version 1\n0\ttiny.map\t3\t2\t0\t0\t2\t0\t4\n");
    let maps = BenchMap::in_folder(folder.path()).unwrap();
    assert_eq!(maps[0].long_queries(5), [(Tile::new(0, 0), Tile::new(2, 0))]);
    assert_eq!(maps[0].costs.weight(Tile::new(1, 1)), 1);
}
