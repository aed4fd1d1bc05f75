//! Terrain that changes under the fields.

use std::collections::BTreeSet;

use fastrand::Rng;
use warband_flowfield::{FlowFields, PortalGraph};
use warband_grid::{Area, CostMap, Tile};

use crate::support::*;

#[test]
fn an_edited_portal_graph_equals_a_fresh_one() {
    for seed in 0..20 {
        let random = &mut Rng::with_seed(seed);
        let mut costs = landscape(random, 90, 70, 3);
        let mut graph = PortalGraph::new(&costs);
        for _ in 0..10 {
            // Several edits may be made before the first is reported.
            let edits: Vec<_> = (0..random.u8(1..5)).map(|_| edit(random, &mut costs)).collect();
            edits.into_iter().for_each(|(area, _)| graph.update(&costs, area));
            let fresh = PortalGraph::new(&costs);
            assert_eq!(graph.portals().collect::<BTreeSet<_>>(), fresh.portals().collect());
            for _ in 0..20 {
                let (start, goal) = (open_tile(random, &costs), open_tile(random, &costs));
                let route = graph.route(&costs, start, goal);
                assert_eq!(route, fresh.route(&costs, start, goal));
                assert_eq!(route.is_some(), costs.connected(start, goal));
            }
        }
    }
}

#[test]
fn whatever_is_edited_in_mid_build_ready_tiles_lead_to_the_goal_and_requests_are_met() {
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let mut costs = landscape(random, 90, 70, 3);
        let (goal, mut fields) = (open_tile(random, &costs), FlowFields::new(0));
        let id = fields.acquire(0, goal);
        for _ in 0..8 {
            let start = open_tile(random, &costs);
            fields.cover(id, start);
            fields.work(random.u32(1..3000), &|_| &costs);
            let waiting = !fields.get(id).unwrap().is_ready(start) && fields.pending() > 0;
            let edits: Vec<_> = (0..random.u8(1..4)).map(|_| edit(random, &mut costs)).collect();
            edits
                .into_iter()
                .for_each(|(area, eased)| fields.terrain_changed(0, &costs, area, eased));
            let field = fields.get(id).unwrap();
            for tile in costs.bounds().tiles().step_by(97).filter(|&tile| field.is_ready(tile)) {
                walk(field, &costs, tile);
            }
            if !waiting {
                fields.cover(id, start);
            }
            finish(&mut fields, &costs, 5000);
            let ready = fields.get(id).unwrap().is_ready(start);
            assert_eq!(ready, costs.connected(start, goal), "seed {seed}");
        }
    }
}

#[test]
fn a_field_is_emptied_by_a_wall_in_it_and_outdated_by_a_new_door() {
    let mut costs = CostMap::new(200, 200, |tile| u8::from(tile.x != 20 || tile.y > 60));
    let (start, goal, mut fields) = (Tile::new(10, 5), Tile::new(30, 5), FlowFields::new(1 << 20));
    let id = fields.acquire(0, goal);
    let mut set = |fields: &mut FlowFields, x, y, weight| {
        let area = Area::new(x, y, 1, 1);
        costs.update(area, |_| weight);
        fields.terrain_changed(0, &costs, area, weight == 1);
        let kept = fields.get(id).unwrap().is_ready(start);
        fields.cover(id, start);
        finish(fields, &costs, 1000);
        (kept, fields.get(id).unwrap().cost(start).unwrap())
    };
    let (_, detour) = set(&mut fields, 150, 150, 0);
    assert!(detour > 110.0);
    fields.refresh(id);
    assert_eq!(set(&mut fields, 160, 160, 0), (true, detour), "a wall elsewhere");
    assert_eq!(set(&mut fields, 20, 5, 1), (true, detour), "a door");
    fields.refresh(id);
    assert_eq!(set(&mut fields, 170, 170, 0), (false, 20.0));
    assert_eq!(set(&mut fields, 20, 5, 4), (false, 23.0), "mud in the door");
    assert_eq!(set(&mut fields, 20, 5, 0), (false, detour), "the door shut");

    set(&mut fields, 20, 5, 1);
    fields.release(id);
    assert_eq!(fields.acquire(0, goal), id);
    assert_eq!(set(&mut fields, 180, 180, 0), (false, 20.0));
}

#[test]
fn a_field_that_every_tick_breaks_is_still_built_under_a_tiny_budget() {
    let mut costs = CostMap::new(400, 400, |_| 1);
    let (start, goal, mut fields) = (Tile::new(390, 390), Tile::new(5, 5), FlowFields::new(0));
    fields.prepare(0, &costs);
    let (id, mut overruns) = (fields.acquire(0, goal), 0);
    let built = (0..2000).map(|tick: u32| tick as u8).position(|tick| {
        // Two gates beside the goal take turns to shut.
        for (gate, weight) in [(3, tick % 2), (7, 1 - tick % 2)] {
            let area = Area::new(gate, 5, 1, 1);
            costs.update(area, |_| weight);
            fields.terrain_changed(0, &costs, area, weight == 1);
        }
        fields.cover(id, start);
        overruns += u32::from(fields.work(10, &|_| &costs) > 1000);
        fields.get(id).unwrap().is_covered(start)
    });
    assert!(built.is_some() && overruns < 20, "{built:?} {overruns}");
    walk(fields.get(id).unwrap(), &costs, start);
}

#[test]
fn fields_that_are_broken_and_built_again_stop_allocating() {
    let random = &mut Rng::with_seed(4);
    let mut costs = landscape(random, 200, 200, 3);
    costs.update(Area::new(96, 96, 16, 16), |_| 1);
    let (mut fields, gate) = (FlowFields::new(0), Area::new(100, 100, 1, 1));
    let ids = [102, 104].map(|x| fields.acquire(0, Tile::new(x, 100)));
    let starts = [(); 3].map(|()| open_tile(random, &costs));
    let mut shut = costs.clone();
    shut.update(gate, |_| 0);
    let mut rebuild = || {
        for (costs, eased) in [(&costs, true), (&shut, false)] {
            fields.terrain_changed(0, costs, gate, eased);
            for id in ids {
                fields.refresh(id);
                starts.into_iter().for_each(|start| fields.cover(id, start));
            }
            assert!(fields.pending() > 0);
            finish(&mut fields, costs, 5000);
        }
    };
    let counts = [(); 4].map(|()| allocation_counter::measure(&mut rebuild).count_total);
    assert!(counts[0] > 100 && counts[3] == 0, "{counts:?}");
}
