//! Whether a unit is in a pitched battle, and the bodies round it there.

use std::array::from_fn;

use warband_grid::{Area, Tile};
use warband_melee::OccupancyMask;
use warband_model::{TeamSet, UnitId};
use warband_units::CHUNK_SIDE;

use super::neighbourhood::Neighbourhood;
use super::situation::Situation;
use crate::tuning::ENVELOPS;

const ROWS: usize = 16;

/// The mask round a unit one tile wide; `None` if it is in no even fight with its nearest enemy.
pub(super) fn mask_around(
    now: &Situation<'_>,
    neighbourhood: &mut Neighbourhood,
    nearest: UnitId,
) -> Option<OccupancyMask> {
    is_even_fight(now, neighbourhood, nearest).then(|| {
        let tile = Tile::containing(now.position);
        let (window, mut open) = (OccupancyMask::window(tile), [0; ROWS]);
        now.world.nav_layer_of(now.unit).nodes().open_rows(window.first(), &mut open[..ROWS - 1]);
        OccupancyMask::new(
            tile,
            &open.map(|row| row as u16),
            &front_lines(now, neighbourhood, window),
        )
    })
}

/// Whether an enemy can hit back, and is not badly outnumbered where it stands.
fn is_even_fight(now: &Situation<'_>, neighbourhood: &mut Neighbourhood, enemy: UnitId) -> bool {
    let (world, team) = (now.world, now.body.team);
    let (allies, enemies) = (world.relations().allies(team), world.relations().enemies(team));
    let (mut friends, mut foes) = (0, 0);
    let area = OccupancyMask::window(Tile::containing(world.units().position[enemy]));
    neighbourhood.visit(now, area, allies.union(enemies), |band, _| {
        *if allies.contains(band.team) { &mut friends } else { &mut foes } += band.count;
    });
    !world.kind_of(enemy).attacks.is_empty() && (friends as f32) < ENVELOPS * foes as f32
}

/// The tiles of a unit's enemies, and of the ranks of its friends.
fn front_lines(
    now: &Situation<'_>,
    neighbourhood: &mut Neighbourhood,
    window: Area,
) -> [u16; ROWS] {
    const MARGIN: usize = CHUNK_SIDE as usize;
    let enemies = now.world.relations().enemies(now.body.team);
    // Chunks stick out of the window on every side.
    let mut canvas = [0_u32; ROWS + 2 * MARGIN];
    neighbourhood.visit(now, window, TeamSet::ALL, |band, _| {
        let tiles = if enemies.contains(band.team) { band.tiles } else { band.ranks };
        let at = band.corner.offset(CHUNK_SIDE - window.x, CHUNK_SIDE - window.y);
        if band.layer == now.body.layer {
            for (row, tiles) in
                canvas[at.y as usize..][..MARGIN].iter_mut().zip(tiles.to_le_bytes())
            {
                *row |= u32::from(tiles) << at.x;
            }
        }
    });
    from_fn(|y| (canvas[y + MARGIN] >> MARGIN) as u16)
}
