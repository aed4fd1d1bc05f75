//! Room for a crowd that must all go somewhere at once. The ground is surveyed a chunk at a time,
//! once for all of them.

use glam::Vec2;
use rustc_hash::FxHashMap;
use warband_grid::{Area, NavLayer, NavLayerId, RegionId, Tile};
use warband_model::{Layer, TeamSet};

use crate::{CHUNK_SIDE, World};

/// The work of surveying a chunk, and of looking it up again.
const CHUNK_WORK: [u32; 2] = [500, 2];

/// The free nodes for bodies of one nav layer and layer.
pub(crate) struct Vacancies {
    nav_layer: NavLayerId,
    layer: Option<Layer>,
    radius: f32,
    region: Option<RegionId>,
    /// For each chunk that has been surveyed, a byte for each row.
    free: FxHashMap<Tile, u64>,
    /// For each chunk that has been searched from, the ring round it within which all is taken.
    rings: FxHashMap<Tile, i32>,
    /// The chunk that was last searched from, and the one that had room.
    last: Option<[Tile; 2]>,
    work: u32,
}

impl Vacancies {
    pub fn new(
        nav_layer: NavLayerId,
        layer: Option<Layer>,
        radius: f32,
        region: Option<RegionId>,
    ) -> Self {
        let (free, rings, last, work) = Default::default();
        Self { nav_layer, layer, radius, region, free, rings, last, work }
    }

    /// In cells of a flow field.
    pub fn work(&self) -> u32 {
        self.work
    }

    /// Takes a node in the nearest chunk that has room, on its side towards a point. The body must
    /// be put there before the next is taken.
    pub fn take_near(&mut self, world: &World, point: Vec2) -> Option<Tile> {
        let (ground, home) =
            (world.grid().nav_layer(self.nav_layer), chunk_of(Tile::containing(point)));
        let known = self.last.filter(|&[from, to]| from == home && self.free[&to] != 0);
        let chunk = known.map(|[_, to]| to).or_else(|| self.search(world, home))?;
        self.last = Some([home, chunk]);
        let (first, target) = (nodes_of(chunk).first(), ground.node_at(point));
        let rows = (first.y..).zip(self.free[&chunk].to_le_bytes()).filter(|&(_, row)| row != 0);
        let end = |row: u8| if target.x <= first.x { row.trailing_zeros() } else { row.ilog2() };
        let ends = rows.map(|(y, row)| Tile::new(first.x + end(row) as i32, y));
        let node = ends.min_by_key(|node| node.distance_squared(target))?;
        for shut in nodes_within(ground, ground.node_centre(node), 2.0 * self.radius) {
            self.free.entry(chunk_of(shut)).and_modify(|free| *free &= !bit_of(shut));
        }
        Some(node)
    }

    /// The nearest chunk with room, in the first ring that has any.
    fn search(&mut self, world: &World, home: Tile) -> Option<Tile> {
        let (chunks, centre) =
            (world.grid().bounds().coarsened(CHUNK_SIDE), Area::spanning(home, home));
        // Room is only ever taken, so it is at most one ring nearer than it was to a neighbour.
        let known = centre
            .grown(1)
            .tiles()
            .filter_map(|near| Some(self.rings.get(&near)? - i32::from(near != home)));
        for ring in known.max().unwrap_or(0).max(0)..=chunks.width.max(chunks.height) {
            self.rings.insert(home, ring);
            let mut nearest: Option<Tile> = None;
            for chunk in centre.grown(ring).rim().filter(|&chunk| chunks.contains(chunk)) {
                let is_nearer =
                    |best: Tile| chunk.distance_squared(home) < best.distance_squared(home);
                if nearest.is_none_or(is_nearer) && self.survey(world, chunk) != 0 {
                    nearest = Some(chunk);
                }
            }
            if nearest.is_some() {
                return nearest;
            }
        }
        None
    }

    fn survey(&mut self, world: &World, chunk: Tile) -> u64 {
        self.work = self.work.saturating_add(CHUNK_WORK[1]);
        *self.free.entry(chunk).or_insert_with(|| {
            self.work = self.work.saturating_add(CHUNK_WORK[0]);
            let (ground, nodes) = (world.grid().nav_layer(self.nav_layer), nodes_of(chunk));
            let is_wanted = |found: RegionId| self.region.is_none_or(|region| region == found);
            let open = nodes.tiles().filter(|&it| ground.nodes().region(it).is_some_and(is_wanted));
            let mut free: u64 = open.map(bit_of).sum();
            if free != 0 && self.layer.is_some() {
                let middle =
                    ground.node_centre(nodes.first()).midpoint(ground.node_centre(nodes.last()));
                let reach = 0.75 * CHUNK_SIDE as f32 + self.radius;
                let reach = reach + world.largest_near(middle, reach).radius();
                world.for_each_near(middle, reach, TeamSet::ALL, |unit, _| {
                    let (body, at) = (&world.units().body[unit], world.units().position[unit]);
                    if body.layer == self.layer && !body.structure {
                        let shut = nodes_within(ground, at, self.radius + body.radius);
                        free &= !shut.filter(|&it| nodes.contains(it)).map(bit_of).sum::<u64>();
                    }
                });
            }
            free
        })
    }
}

/// The nodes whose centres are less than `reach` from a point.
fn nodes_within(ground: &NavLayer, point: Vec2, reach: f32) -> impl Iterator<Item = Tile> {
    let margin = (reach - 0.5).max(0.0);
    let square = Area::spanning(ground.node_at(point - margin), ground.node_at(point + margin));
    square.tiles().filter(move |&it| ground.node_centre(it).distance_squared(point) < reach * reach)
}

fn chunk_of(node: Tile) -> Tile {
    Tile::new(node.x.div_euclid(CHUNK_SIDE), node.y.div_euclid(CHUNK_SIDE))
}

fn nodes_of(chunk: Tile) -> Area {
    Area::new(chunk.x * CHUNK_SIDE, chunk.y * CHUNK_SIDE, CHUNK_SIDE, CHUNK_SIDE)
}

fn bit_of(node: Tile) -> u64 {
    1 << (node.y.rem_euclid(CHUNK_SIDE) * CHUNK_SIDE + node.x.rem_euclid(CHUNK_SIDE))
}
