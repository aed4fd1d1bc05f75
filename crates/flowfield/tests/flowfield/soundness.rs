//! Fields that come from a file, honest and not.

use fastrand::Rng;
use warband_flowfield::{CostMap, FieldId, FlowFields, Tile};

use crate::spoil::spoilt_copies;
use crate::support::{edit, finish, landscape, open_tile};

fn is_sound(fields: &FlowFields, costs: &CostMap) -> bool {
    fields.is_sound(&|map| (map == 0).then_some(costs))
}

/// Does one of the things that a game does, and a little work.
fn meddle(fields: &mut FlowFields, held: &mut Vec<FieldId>, costs: &mut CostMap, random: &mut Rng) {
    let tile = if random.u8(..20) == 0 { Tile::new(i32::MIN, 9) } else { open_tile(random, costs) };
    match random.u8(..8) {
        _ if held.len() < 2 => held.push(fields.acquire(0, tile)),
        0 => fields.release(held.swap_remove(0)),
        1 => {
            let (area, eased) = edit(random, costs);
            fields.terrain_changed(0, costs, area, eased);
        }
        _ => fields.cover(held[random.usize(..2)], tile),
    }
    fields.work(random.u32(..1500), &|_| &*costs);
}

/// Every other map has costs too far apart for narrow words.
fn some_map(seed: u64, random: &mut Rng) -> CostMap {
    let mut costs = landscape(random, 56, 40, 9);
    if seed % 2 == 1 {
        costs.update(costs.bounds(), |tile| {
            if tile.y % 2 == 1 && tile.x % 14 != tile.y % 4 * 4 { 0 } else { 255 }
        });
    }
    costs
}

#[test]
fn honest_fields_are_sound_at_every_pause_whatever_is_edited() {
    let mut paused = 0;
    for seed in 0..30 {
        let random = &mut Rng::with_seed(seed);
        let (mut costs, mut fields, mut held) =
            (some_map(seed, random), FlowFields::new(30_000), vec![]);
        for _ in 0..80 {
            meddle(&mut fields, &mut held, &mut costs, random);
            assert!(is_sound(&fields, &costs), "seed {seed}");
            paused += usize::from(fields.pending() > 0);
        }
    }
    assert!(paused > 600, "only {paused} were half built");
}

#[test]
fn fields_are_unsound_on_a_map_that_is_smaller_or_missing() {
    let (costs, mut fields) = (CostMap::new(64, 64, |_| 1), FlowFields::new(0));
    let id = fields.acquire(0, Tile::new(1, 1));
    fields.cover(id, Tile::new(60, 60));
    finish(&mut fields, &costs, 1000);
    assert!(is_sound(&fields, &costs));
    assert!(!is_sound(&fields, &CostMap::new(32, 64, |_| 1)) && !fields.is_sound(&|_| None));
}

#[test]
fn spoilt_fields_are_unsound_or_go_on_and_lead_round_no_circle() {
    let mut verdicts = [0; 2];
    for seed in 0..16 {
        let random = &mut Rng::with_seed(seed);
        let (mut costs, mut fields, mut held) =
            (some_map(seed, random), FlowFields::new(30_000), vec![]);
        (0..12).for_each(|_| meddle(&mut fields, &mut held, &mut costs, random));
        for mut fields in spoilt_copies(&fields, random.fork()).take(80) {
            let is_sound = is_sound(&fields, &costs);
            verdicts[usize::from(is_sound)] += 1;
            if is_sound {
                let (mut held, mut costs) = (held.clone(), costs.clone());
                (0..4).for_each(|_| meddle(&mut fields, &mut held, &mut costs, random));
                assert!(fields.work(u32::MAX, &|_| &costs) < 1_000_000, "seed {seed}");
                for field in held.iter().filter_map(|&id| fields.get(id)) {
                    let mut route = field.route(&costs, open_tile(random, &costs));
                    assert_eq!(route.nth(56 * 40), None, "seed {seed}");
                }
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 200), "{verdicts:?}");
}
