//! Maps to plan on, and the pairs of tiles to plan between.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use warband_astar::{PathFinder, path_length};
use warband_grid::{Area, CostMap, TerrainCosts, Tile};
use warband_scenario::{FileError, Source, built_in_rules, moving_ai};

use crate::peer::FlatMap;

/// The environment variable that names a folder of Moving AI maps.
pub const MAPS_VARIABLE: &str = "WARBAND_MAPS";
/// The most columns or rows between the ends of a short pair.
const SHORT: i32 = 32;
/// A pair has a detour if its path is this many times as long as it would be on open ground.
const DETOUR: f64 = 1.2;

/// A start and a goal that a path joins.
pub type Pair = (Tile, Tile);

/// Why maps could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MapsError {
    /// A folder cannot be listed.
    #[error("{}: {}", .0.display(), .1)]
    Folder(PathBuf, std::io::Error),
    /// A folder has no maps.
    #[error("{}: no .map file in this folder or below it", .0.display())]
    Empty(PathBuf),
    /// A file is missing or malformed.
    #[error(transparent)]
    File(#[from] FileError),
}

/// A map on which every walkable tile weighs 1, as in the published benchmarks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BenchMap {
    /// What reports call it.
    pub name: String,
    /// The folder it came from, which in the published sets names the game. Empty if generated.
    pub set: String,
    /// Its tiles.
    pub costs: CostMap,
    /// The same for the peer.
    pub flat: FlatMap,
    /// The published queries, or seeded ones. Shortest first, roughly.
    pub queries: Vec<Pair>,
}

impl BenchMap {
    /// The maps under [`MAPS_VARIABLE`] if it is set, else the generated ones.
    pub fn from_environment() -> Result<Vec<Self>, MapsError> {
        let folder = std::env::var_os(MAPS_VARIABLE);
        folder.map_or_else(|| Ok(Self::generated(512)), |folder| Self::in_folder(folder.as_ref()))
    }

    /// Open country with woods and ridges, and a grid of rooms, each `side` tiles square.
    pub fn generated(side: i32) -> Vec<Self> {
        let random = &mut Rng::with_seed(1);
        let maps = [("country", country(random, side)), ("rooms", rooms(random, side))];
        let with_queries = |(name, costs): (&str, CostMap)| {
            let mut queries: Vec<_> = pairs(&costs, side).take(1000).collect();
            queries.sort_by_key(|&(start, goal)| start.distance_squared(goal));
            Self {
                name: name.into(),
                set: String::new(),
                flat: FlatMap::new(&costs),
                costs,
                queries,
            }
        };
        maps.map(with_queries).into()
    }

    /// Every `.map` in a folder or below it, in order of path.
    pub fn in_folder(folder: &Path) -> Result<Vec<Self>, MapsError> {
        let mut paths = Vec::new();
        find_maps(folder, &mut paths)?;
        if paths.is_empty() {
            return Err(MapsError::Empty(folder.into()));
        }
        paths.sort();
        paths.iter().map(|path| Self::read(path)).collect()
    }

    /// A `.map` and the `.map.scen` beside it.
    pub fn read(path: &Path) -> Result<Self, MapsError> {
        let terrain = moving_ai::read_map(&Source::read(path)?, &built_in_rules())?;
        let walking = TerrainCosts::walking();
        let costs = CostMap::new(terrain.width(), terrain.height(), |tile| {
            terrain.get(tile).and_then(|terrain| walking.get(terrain)).is_some().into()
        });
        let queries =
            moving_ai::read_queries(&Source::read(&path.with_extension("map.scen"))?, &terrain)?;
        let pairs = queries.iter().map(|query| (query.start, query.goal));
        Ok(Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            set: path
                .parent()
                .and_then(Path::file_name)
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            queries: pairs.filter(|&(start, goal)| costs.connected(start, goal)).collect(),
            flat: FlatMap::new(&costs),
            costs,
        })
    }

    /// Up to `count` seeded pairs that are at most 32 tiles apart.
    pub fn short_pairs(&self, count: usize) -> Vec<Pair> {
        pairs(&self.costs, SHORT).take(count).collect()
    }

    /// Up to `count` short pairs whose path is at least a fifth longer than on open ground.
    pub fn detour_pairs(&self, count: usize) -> Vec<Pair> {
        let mut finder = PathFinder::default();
        let has_detour = |&(start, goal): &Pair| {
            let (columns, rows) = (start.x.abs_diff(goal.x), start.y.abs_diff(goal.y));
            let open =
                f64::from(columns.max(rows)) + f64::from(columns.min(rows)) * (2f64.sqrt() - 1.0);
            finder
                .find(&self.costs, start, [goal])
                .is_some_and(|path| path_length(&path) > open * DETOUR)
        };
        pairs(&self.costs, SHORT).filter(has_detour).take(count).collect()
    }

    /// Up to `count` of the queries, spread evenly over all lengths.
    pub fn sampled_queries(&self, count: usize) -> Vec<Pair> {
        spread(&self.queries, count)
    }

    /// Up to `count` of the longer half of the queries.
    pub fn long_queries(&self, count: usize) -> Vec<Pair> {
        spread(&self.queries[self.queries.len() / 2..], count)
    }
}

fn spread(pairs: &[Pair], count: usize) -> Vec<Pair> {
    let count = count.min(pairs.len());
    (0..count).map(|index| pairs[(2 * index + 1) * pairs.len() / (2 * count)]).collect()
}

fn find_maps(folder: &Path, found: &mut Vec<PathBuf>) -> Result<(), MapsError> {
    let failed = |error| MapsError::Folder(folder.into(), error);
    for entry in folder.read_dir().map_err(failed)? {
        let entry = entry.map_err(failed)?;
        if entry.file_type().map_err(failed)?.is_dir() {
            find_maps(&entry.path(), found)?;
        } else if entry.path().extension().is_some_and(|extension| extension == "map") {
            found.push(entry.path());
        }
    }
    Ok(())
}

/// Seeded pairs at most `reach` apart. It ends, as a map may have none.
fn pairs(costs: &CostMap, reach: i32) -> impl Iterator<Item = Pair> {
    const ATTEMPTS: usize = 200_000;
    let (mut random, bounds) = (Rng::with_seed(2), costs.bounds());
    let attempt = move || {
        let start = Tile::new(random.i32(0..bounds.width), random.i32(0..bounds.height));
        (start, start.offset(random.i32(-reach..=reach), random.i32(-reach..=reach)))
    };
    let attempts = std::iter::repeat_with(attempt).take(ATTEMPTS);
    attempts.filter(|&(start, goal)| start != goal && costs.connected(start, goal))
}

/// Each obstacle is the trail of a wandering square.
pub(crate) fn country(random: &mut Rng, side: i32) -> CostMap {
    let mut open = vec![1; (side * side) as usize];
    for _ in 0..side * side / 2500 {
        let mut at = Tile::new(random.i32(0..side), random.i32(0..side));
        let (heading, girth) = ((random.i32(-1..=1), random.i32(-1..=1)), random.i32(1..5));
        for _ in 0..random.i32(10..90) {
            let trail =
                Area::spanning(at, at).grown(girth).intersection(Area::new(0, 0, side, side));
            trail.tiles().for_each(|tile| open[(tile.y * side + tile.x) as usize] = 0);
            at = at.offset(heading.0 + random.i32(-1..=1), heading.1 + random.i32(-1..=1));
        }
    }
    CostMap::new(side, side, |tile| open[(tile.y * side + tile.x) as usize])
}

/// Most walls have one door, three tiles wide.
fn rooms(random: &mut Rng, side: i32) -> CostMap {
    const ROOM: i32 = 27;
    let across = side / ROOM + 1;
    let mut door = || (random.u8(0..5) > 0).then(|| random.i32(1..ROOM - 3));
    let doors: Vec<_> = (0..across * across).map(|_| [door(), door()]).collect();
    CostMap::new(side, side, |Tile { x, y }| {
        let [north, west] = doors[(y / ROOM * across + x / ROOM) as usize];
        let is_door =
            |door: Option<i32>, along| door.is_some_and(|at| (at..at + 3).contains(&along));
        u8::from(match (x % ROOM, y % ROOM) {
            (along, 0) => is_door(north, along),
            (0, along) => is_door(west, along),
            _ => true,
        })
    })
}
