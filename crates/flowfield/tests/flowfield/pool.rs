//! Sharing, slicing, caching and restoring.

use fastrand::Rng;
use warband_flowfield::{FieldId, FlowFields};
use warband_grid::{CostMap, Tile};

use crate::support::*;

/// A pool with three requests to each of six fields.
fn busy_pool(random: &mut Rng, costs: &CostMap) -> FlowFields {
    let mut fields = FlowFields::new(0);
    let ids = [(); 6].map(|()| fields.acquire(0, open_tile(random, costs)));
    ids.repeat(3).into_iter().for_each(|id| fields.cover(id, open_tile(random, costs)));
    fields
}

/// Builds the way from `start` to `goal`, and leaves the field to the cache.
fn visit(fields: &mut FlowFields, costs: &CostMap, goal: Tile, start: Tile) -> FieldId {
    let id = fields.acquire(0, goal);
    fields.cover(id, start);
    finish(fields, costs, 5000);
    fields.release(id);
    id
}

#[test]
fn a_sliced_build_equals_a_whole_one() {
    for seed in 0..6 {
        let random = &mut Rng::with_seed(seed);
        let costs = landscape(random, 200, 150, 4);
        let fields = busy_pool(random, &costs);
        let [whole, sliced @ ..] = [u32::MAX, 1, 700, 70_000].map(|budget| {
            let mut fields = fields.clone();
            finish(&mut fields, &costs, budget);
            bytes(&fields)
        });
        assert!(sliced.iter().all(|sliced| *sliced == whole), "seed {seed}");
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let random = &mut Rng::with_seed(1);
    let costs = landscape(random, 400, 400, 4);
    let fields = busy_pool(random, &costs);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut fields = fields.clone();
        let spent = pool.install(|| fields.work(130_000, &|_| &costs));
        assert!(fields.pending() > 0 && (130_000..150_000).contains(&spent), "{spent}");
        (spent, bytes(&fields))
    });
    assert!(one == three);
}

#[test]
fn ready_tiles_stay_ready_and_lead_to_the_goal_throughout_a_build() {
    let random = &mut Rng::with_seed(2);
    let costs = landscape(random, 120, 120, 6);
    let mut fields = FlowFields::new(0);
    let id = fields.acquire(0, open_tile(random, &costs));
    let watched = [(); 40].map(|()| open_tile(random, &costs));
    watched.iter().for_each(|&tile| fields.cover(id, tile));
    let mut known = [f32::INFINITY; 40];
    while fields.pending() > 0 {
        fields.work(1, &|_| &costs);
        let field = fields.get(id).unwrap();
        for (&tile, known) in watched.iter().zip(&mut known) {
            let cost = field.cost(tile).unwrap_or(f32::INFINITY);
            assert!(cost <= *known && field.is_ready(tile) == cost.is_finite());
            assert!(!field.is_ready(tile) || walk(field, &costs, tile) as f32 / 12.0 <= cost);
            *known = cost;
        }
    }
    assert!(known.iter().filter(|cost| cost.is_finite()).count() > 35);
}

#[test]
fn the_oldest_request_goes_first_and_none_is_queued_twice() {
    let (costs, mut fields) = (CostMap::new(300, 300, |_| 1), FlowFields::new(0));
    let ids = [0, 299].map(|y| fields.acquire(0, Tile::new(0, y)));
    let requests = [(1, 299), (0, 299), (1, 0), (0, 0)].map(|(id, y)| (ids[id], Tile::new(299, y)));
    requests.repeat(2).into_iter().for_each(|(id, tile)| fields.cover(id, tile));
    for met in 1..=4 {
        while fields.pending() > 4 - met {
            fields.work(100, &|_| &costs);
        }
        let ready = requests.map(|(id, tile)| fields.get(id).unwrap().is_ready(tile));
        assert_eq!(ready, [0, 1, 2, 3].map(|place| place < met));
    }
    fields.cover(requests[0].0, requests[0].1);
    assert_eq!(fields.pending(), 0);
}

#[test]
fn over_the_cap_unheld_fields_go_oldest_first_and_held_ones_stay() {
    let costs = CostMap::new(16, 16, |_| 1);
    let build = |fields: &mut FlowFields, x: i32| {
        let id = fields.acquire(0, Tile::new(x, 0));
        fields.cover(id, Tile::new(15, 15));
        finish(fields, &costs, 1000);
        id
    };
    let mut probe = FlowFields::new(0);
    build(&mut probe, 0);
    let (each, mut fields) = (probe.memory(), FlowFields::new(3 * probe.memory()));
    let ids = [0, 1, 2, 3, 4].map(|x| build(&mut fields, x));
    assert_eq!((fields.acquire(0, Tile::new(0, 0)), fields.memory()), (ids[0], 5 * each));

    [0, 3, 1, 4, 2].into_iter().for_each(|place| fields.release(ids[place]));
    let kept = |fields: &FlowFields| ids.map(|id| fields.get(id).is_some());
    assert_eq!((kept(&fields), fields.memory()), ([true, false, true, false, true], 3 * each));
    assert_eq!(fields.acquire(0, Tile::new(4, 0)), ids[4]);
    assert!(fields.get(ids[4]).unwrap().is_ready(Tile::new(15, 15)));

    let newcomer = build(&mut fields, 9);
    assert_eq!(kept(&fields), [true, false, false, false, true]);
    for stale in [ids[1], ids[2], ids[3]] {
        fields.cover(stale, Tile::new(1, 1));
        fields.refresh(stale);
        fields.release(stale);
    }
    assert!(fields.pending() == 0 && fields.get(newcomer).is_some());
}

#[test]
fn the_cache_keeps_what_a_plain_list_of_the_last_released_would() {
    const ROOM: usize = 12;
    let (costs, random) = (CostMap::new(16, 16, |_| 1), &mut Rng::with_seed(5));
    let mut probe = FlowFields::new(usize::MAX);
    visit(&mut probe, &costs, Tile::new(0, 0), Tile::new(15, 15));
    let (mut fields, mut listed) = (FlowFields::new(ROOM * probe.memory()), Vec::new());
    for _ in 0..500 {
        let id = visit(&mut fields, &costs, Tile::new(random.i32(0..16), 0), Tile::new(15, 15));
        listed.retain(|&other| other != id);
        listed.push(id);
        let (gone, kept) = listed.split_at(listed.len().saturating_sub(ROOM));
        assert!(gone.iter().all(|&id| fields.get(id).is_none()));
        assert!(kept.iter().all(|&id| fields.get(id).is_some()));
    }
    assert!(listed.len() > 4 * ROOM);
}

#[test]
fn a_field_of_which_nothing_was_built_is_not_cached() {
    let mut fields = FlowFields::new(1 << 20);
    let id = fields.acquire(0, Tile::new(3, 3));
    fields.cover(id, Tile::new(9, 9));
    fields.release(id);
    assert!(fields.get(id).is_none() && (fields.memory(), fields.pending()) == (0, 0));
}

#[test]
fn once_the_cache_is_full_new_goals_stop_allocating() {
    let (costs, random) = (CostMap::new(64, 64, |_| 1), &mut Rng::with_seed(6));
    let mut fields = FlowFields::new(200_000);
    let mut visit_many = || {
        for _ in 0..200 {
            visit(&mut fields, &costs, open_tile(random, &costs), open_tile(random, &costs));
        }
    };
    let counts = [(); 6].map(|()| allocation_counter::measure(&mut visit_many).count_total);
    assert!(counts[0] > 200 && counts[5] == 0, "{counts:?}");
}

/// A restored pool has no spare memory.
#[test]
fn memory_that_is_used_again_leaves_no_trace() {
    let random = &mut Rng::with_seed(7);
    let (costs, mut used) = (landscape(random, 200, 150, 3), FlowFields::new(100_000));
    for _ in 0..40 {
        let [goal, start] = [(); 2].map(|()| open_tile(random, &costs));
        let mut restored: FlowFields = postcard::from_bytes(&bytes(&used)).unwrap();
        let [one, other] = [&mut used, &mut restored].map(|fields| {
            let id = fields.acquire(0, goal);
            fields.cover(id, start);
            let asked = bytes(fields);
            finish(fields, &costs, 5000);
            fields.release(id);
            (asked, bytes(fields))
        });
        assert!(one == other);
    }
}

#[test]
fn each_map_has_its_own_fields() {
    let maps = [CostMap::new(40, 1, |_| 1), CostMap::new(90, 1, |_| 3)];
    let mut fields = FlowFields::new(0);
    let ids = [0, 1].map(|map| fields.acquire(map, Tile::new(0, 0)));
    ids.iter().for_each(|&id| fields.cover(id, Tile::new(30, 0)));
    fields.work(u32::MAX, &|map| &maps[map]);
    let costs = ids.map(|id| fields.get(id).unwrap().cost(Tile::new(30, 0)));
    assert_eq!(costs, [Some(30.0), Some(90.0)]);
}

/// The restored pool builds its portal graph afresh, while the original's has been through edits.
#[test]
fn a_pool_restored_or_cloned_in_mid_build_goes_on_bit_for_bit() {
    for seed in 0..6 {
        let random = &mut Rng::with_seed(seed);
        let mut costs = landscape(random, 130, 100, 3);
        let mut pools = [(); 3].map(|()| FlowFields::new(60_000));
        let mut held: Vec<FieldId> = Vec::new();
        for _ in 0..150 {
            let (tile, budget, action) =
                (open_tile(random, &costs), random.u32(1..900), random.u8(0..12));
            let id = random.choice(held.iter().copied());
            let change = (action == 0).then(|| edit(random, &mut costs));
            let outcomes = pools.each_mut().map(|fields| {
                match (action, id, change) {
                    (_, _, Some((area, eased))) => fields.terrain_changed(0, &costs, area, eased),
                    (1, Some(id), _) => fields.release(id),
                    (2, Some(id), _) => fields.refresh(id),
                    (3..8, Some(id), _) => fields.cover(id, tile),
                    (8, ..) | (_, None, _) => held.push(fields.acquire(0, tile)),
                    _ => {}
                }
                (fields.work(budget, &|_| &costs), bytes(fields))
            });
            assert!(outcomes[0] == outcomes[1] && outcomes[0] == outcomes[2], "seed {seed}");
            pools[1] = postcard::from_bytes(&outcomes[1].1).unwrap();
            pools[2] = pools[2].clone();
        }
    }
}

#[test]
fn without_preparing_a_route_pays_once_for_the_sectors_that_it_comes_to() {
    let work_on = |side: i32, is_prepared: bool| {
        let costs = CostMap::new(side, side, |tile| u8::from(tile.x != 50 || tile.y > 60));
        let mut fields = FlowFields::new(0);
        if is_prepared {
            fields.prepare(0, &costs);
        }
        [(); 2].map(|()| {
            // Its chart of the sectors is saved, and its graph is not.
            fields = postcard::from_bytes(&bytes(&fields)).unwrap();
            let id = fields.acquire(0, Tile::new(90, 5));
            fields.cover(id, Tile::new(5, 5));
            let work = fields.work(u32::MAX, &|_| &costs);
            let length = walk(fields.get(id).unwrap(), &costs, Tile::new(5, 5));
            fields.release(id);
            (work, length)
        })
    };
    let ([first, second], [prepared, _]) = (work_on(200, false), work_on(200, true));
    assert!(first.0 > prepared.0 && first.1 == prepared.1, "{first:?} {prepared:?}");
    assert_eq!(second, prepared);
    assert_eq!(work_on(1000, false), [first, second]);
}

#[test]
fn a_field_that_nobody_holds_is_forgotten_after_its_lifetime() {
    let (costs, mut fields) = (CostMap::new(64, 64, |_| 1), FlowFields::new(usize::MAX / 4));
    let [held, left] =
        [9, 10].map(|x| visit(&mut fields, &costs, Tile::new(x, 9), Tile::new(50, 50)));
    assert_eq!(fields.acquire(0, Tile::new(9, 9)), held);
    for age in 1..=9 {
        fields.grow_older(5);
        assert_eq!([held, left].map(|id| fields.get(id).is_some()), [true, age <= 5]);
    }
}
