//! Finding room for bodies near a point.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use warband_formation::PerMember;
use warband_grid::{Area, NavLayer, NavLayerId, Tile};
use warband_model::{Layer, TeamSet, UnitId};

use crate::World;

/// The memory of a search that has seen more nodes than this is not kept.
const MOST_KEPT: usize = 4096;
/// The work of trying one spot.
pub(crate) const SPOT_WORK: u32 = 30;

thread_local! {
    /// Memory to reuse. Marches lay out their spots on any thread.
    static SCRATCH: Cell<(Taken, Flood)> = Cell::default();
}

/// How a search for room has gone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fit {
    /// How many found no room. They are put on the open ground nearest to the centre, if there is any.
    pub misfits: usize,
    /// In cells of a flow field.
    pub work: u32,
}

/// Keeps each of `spots` (a centre and a radius) that is free and in plain view of `centre`, and
/// moves the others to the nearest free ground that is connected to it, within `most_nodes`.
pub fn fit_to_ground(
    nav_layer: &NavLayer,
    centre: Vec2,
    spots: &mut [(Vec2, f32)],
    most_nodes: u32,
    is_free: impl Fn(Vec2, f32) -> bool,
) -> Fit {
    /// Thin, but not so thin that it passes a seam.
    const VIEW_RADIUS: f32 = 0.05;
    let mut fit = Fit { misfits: spots.len(), work: SPOT_WORK * spots.len() as u32 };
    let Some(first) = nav_layer.open_node_near(centre) else { return fit };
    let origin =
        if nav_layer.fits(centre, VIEW_RADIUS) { centre } else { nav_layer.node_centre(first) };
    let stays = |&(spot, radius): &(Vec2, f32)| {
        nav_layer.fits(spot, radius)
            && nav_layer.is_clear(origin, spot, VIEW_RADIUS.min(radius))
            && nav_layer.region_near(spot) == nav_layer.nodes().region(first)
            && is_free(spot, radius)
    };
    let (kept, mut misfits): (PerMember<usize>, PerMember<usize>) =
        (0..spots.len()).partition(|&spot| stays(&spots[spot]));
    if misfits.is_empty() {
        return Fit { misfits: 0, ..fit };
    }

    let (mut taken, mut flood) = SCRATCH.take();
    taken.0.clear();
    kept.into_iter().for_each(|spot| taken.add(spots[spot]));
    misfits.reverse();
    flood.start(first);
    let mut nodes = std::iter::from_fn(|| flood.next(nav_layer, centre)).take(most_nodes as usize);
    while let Some(&misfit) = misfits.last() {
        let radius = spots[misfit].1;
        let Some(spot) = nodes.find(|&spot| !taken.overlaps(spot, radius) && is_free(spot, radius))
        else {
            break;
        };
        spots[misfit].0 = spot;
        taken.add(spots[misfit]);
        misfits.pop();
    }
    fit.work += SPOT_WORK * flood.seen.len() as u32;
    if flood.seen.len().max(taken.0.len()) <= MOST_KEPT {
        SCRATCH.set((taken, flood));
    }
    misfits.iter().for_each(|&misfit| spots[misfit].0 = nav_layer.node_centre(first));
    Fit { misfits: misfits.len(), ..fit }
}

/// Visits all nodes connected to a first, roughly by their walking distance from a centre.
#[derive(Default)]
struct Flood {
    seen: FxHashSet<Tile>,
    /// The bits of floats that are not negative sort as the floats do.
    frontier: BinaryHeap<Reverse<(u32, Tile)>>,
}

impl Flood {
    fn start(&mut self, first: Tile) {
        self.seen.clear();
        self.seen.insert(first);
        self.frontier.clear();
        self.frontier.push(Reverse((0, first)));
    }

    /// The middle of the next node.
    fn next(&mut self, nav_layer: &NavLayer, centre: Vec2) -> Option<Vec2> {
        /// Each step counts for at least this, so that ground behind a wall is not taken for near.
        const LEAST_STEP: f32 = 0.5;
        let Reverse((distance, node)) = self.frontier.pop()?;
        for next in [node.offset(1, 0), node.offset(-1, 0), node.offset(0, 1), node.offset(0, -1)] {
            if nav_layer.nodes().is_open(next) && self.seen.insert(next) {
                let distance = nav_layer
                    .node_centre(next)
                    .distance(centre)
                    .max(f32::from_bits(distance) + LEAST_STEP);
                self.frontier.push(Reverse((distance.to_bits(), next)));
            }
        }
        Some(nav_layer.node_centre(node))
    }
}

/// Discs, listed under every tile they may cover.
#[derive(Default)]
pub(crate) struct Taken(FxHashMap<Tile, SmallVec<[(Vec2, f32); 4]>>);

impl Taken {
    pub fn add(&mut self, (centre, radius): (Vec2, f32)) {
        Area::around(centre, radius)
            .tiles()
            .for_each(|tile| self.0.entry(tile).or_default().push((centre, radius)));
    }

    pub fn overlaps(&self, centre: Vec2, radius: f32) -> bool {
        let mut nearby =
            Area::around(centre, radius).tiles().filter_map(|tile| self.0.get(&tile)).flatten();
        nearby.any(|&(other, other_radius)| other.distance(centre) < radius + other_radius)
    }
}

impl World {
    /// The units on the map whose centre is within `reach` of a point, of these teams.
    #[inline]
    pub fn units_near(
        &self,
        point: Vec2,
        reach: f32,
        teams: TeamSet,
    ) -> impl Iterator<Item = UnitId> + '_ {
        let candidates = self.index.candidates(Area::around(point, reach), teams);
        candidates
            .filter(move |&unit| self.units.position[unit].distance_squared(point) <= reach * reach)
    }

    /// Visits the same units as [`Self::units_near`], each with its distance, and is quicker.
    #[inline]
    pub fn for_each_near(
        &self,
        point: Vec2,
        reach: f32,
        teams: TeamSet,
        mut visit: impl FnMut(UnitId, f32),
    ) {
        self.index.chunks_in(Area::around(point, reach)).for_each(|chunk| {
            if !self.index.teams(chunk).intersects(teams) {
                return;
            }
            for resident in self.index.residents(chunk) {
                let squared = self.units.position[resident.unit].distance_squared(point);
                if (squared <= reach * reach) & teams.contains(resident.team) {
                    visit(resident.unit, squared.sqrt());
                }
            }
        });
    }

    /// Whether a disc on a layer would touch no unit but `except`.
    pub fn is_vacant(
        &self,
        centre: Vec2,
        radius: f32,
        layer: Option<Layer>,
        except: Option<UnitId>,
    ) -> bool {
        let reach = radius + self.largest_near(centre, radius).radius();
        layer.is_none()
            || !self.units_near(centre, reach, TeamSet::ALL).any(|unit| {
                let body = &self.units.body[unit];
                let touches = self.units.position[unit].distance(centre) < radius + body.radius;
                touches && body.layer == layer && !body.structure && Some(unit) != except
            })
    }

    /// The free ground nearest to a point, for a disc that is or may become the unit `except`.
    pub(crate) fn free_spot(
        &self,
        near: Vec2,
        radius: f32,
        nav_layer: NavLayerId,
        layer: Option<Layer>,
        except: Option<UnitId>,
    ) -> Option<Vec2> {
        let mut spot = [(near, radius)];
        let is_free = |centre, radius| self.is_vacant(centre, radius, layer, except);
        let fit = fit_to_ground(self.grid.nav_layer(nav_layer), near, &mut spot, u32::MAX, is_free);
        (fit.misfits == 0).then_some(spot[0].0)
    }

    /// The free ground nearest to a point, for a living unit.
    pub fn free_spot_for(&self, unit: UnitId, near: Vec2) -> Option<Vec2> {
        let body = &self.units.body[unit];
        self.free_spot(near, body.radius, body.nav_layer, body.layer, Some(unit))
    }
}
