//! What the names in a map mean: which terrain a layer, a class or a property stands for.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use warband_grid::{Level, Terrain, TerrainCosts};
use warband_scenario::FileError;

use crate::element::{Element, truth};
use crate::layer::Layer;
use crate::map::Map;
use crate::notes::{Notes, hint, listed};
use crate::options::built_in_terrain;
use crate::tileset::Tilesets;
use crate::{Options, Result};

const USUAL_LAYERS: [&str; 12] = [
    "collision",
    "collisions",
    "colliders",
    "blocked",
    "blocking",
    "obstacle",
    "obstacles",
    "solid",
    "wall",
    "walls",
    "impassable",
    "walkability",
];
const BLOCKING: [&str; 6] = ["blocked", "blocks", "collides", "collision", "solid", "wall"];
const OPEN: [&str; 2] = ["walkable", "passable"];
const OTHER_PROPERTIES: [&str; 7] =
    ["terrain", "level", "ramp", "navigation", "kind", "team", "count"];

/// What an element's properties say.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Is(Terrain),
    /// `collides = false` on a decoration says nothing about the wall beneath it.
    NoCollision,
}

/// What becomes of a tile or an object.
#[derive(Clone, Copy, Default)]
pub(crate) struct Verdict {
    pub terrain: Option<Terrain>,
    /// The terrain of its tile's collision shapes, if they count.
    pub collisions: Option<Terrain>,
}

impl From<Option<Terrain>> for Verdict {
    fn from(terrain: Option<Terrain>) -> Self {
        Self { terrain, collisions: terrain.filter(|&terrain| blocks(terrain)) }
    }
}

pub(crate) fn blocks(terrain: Terrain) -> bool {
    static WALKING: LazyLock<TerrainCosts> = LazyLock::new(TerrainCosts::walking);
    WALKING.get(terrain).is_none()
}

pub(crate) struct Legend<'a> {
    options: &'a Options,
    has_navigation: bool,
    has_blocking_layer: bool,
    /// All the names that `--terrain` could be given, whether or not they are drawn with.
    offered: BTreeSet<String>,
    /// The classes and properties of what is drawn, less those that have a meaning.
    unused: BTreeSet<String>,
    /// The classes that turned out to name a kind.
    kinds: BTreeSet<String>,
}

impl<'a> Legend<'a> {
    pub fn new(map: &Map, options: &'a Options) -> Result<Self> {
        let layer_names = || map.layers.iter().flat_map(Layer::names);
        let is_missing = |name: &&String| !map.layers.iter().any(|layer| layer.answers_to(name));
        if let Some(name) = options.blocked_layers.iter().find(is_missing) {
            let (hint, layers) = (hint(name, layer_names()), map.listed_layers());
            let cause = format!("there is no layer `{name}`; {layers}{hint}");
            return Err(FileError::new(map.root.file.source.name(), cause));
        }
        let tiles = map.all_tilesets().flat_map(Tilesets::tiles);
        let mut legend = Self {
            options,
            has_navigation: map.layers.iter().any(Layer::is_navigation),
            has_blocking_layer: false,
            offered: tiles.flat_map(|tile| labels(&[tile])).collect(),
            unused: BTreeSet::new(),
            kinds: BTreeSet::new(),
        };
        for layer in &map.layers {
            legend.offered.extend(layer.names().map(String::from));
            legend.take_names_of(&layer.lineage);
            legend.has_blocking_layer |= legend.blocks_by_name(layer);
        }
        Ok(legend)
    }

    /// Remembers the names on something that is drawn, to say which of them meant nothing.
    pub fn take_names_of(&mut self, lineage: &[&Element]) {
        for label in labels(lineage) {
            if !self.is_understood(&label) {
                self.unused.insert(label.clone());
            }
            self.offered.insert(label);
        }
    }

    /// Takes a class off the names that meant nothing.
    pub fn accept_kind(&mut self, class: &str) {
        self.kinds.insert(class.into());
    }

    /// Judges a tile or an object by its lineage, and then by its layer.
    pub fn judge(&self, own: &[&Element], layer: &Layer, is_open_mask: bool) -> Result<Verdict> {
        if let Some(terrain) = self.assigned(own).or_else(|| self.assigned_to_layer(layer)) {
            return Ok(Some(terrain).into());
        }
        let is_blocked = self.blocks_by_name(layer) && !is_open_mask;
        if !self.options.blocked_layers.is_empty() {
            if !is_blocked {
                return Ok(Verdict::default());
            }
            let marks = [mark(own)?, mark(&layer.lineage)?].into_iter().flatten();
            let mut terrains = marks.filter_map(|(_, mark)| terrain_of(mark));
            return Ok(Some(terrains.find(|&it| blocks(it)).unwrap_or(Terrain::ROCK)).into());
        }
        let of_layer = match mark(&layer.lineage)? {
            _ if is_open_mask => None,
            Some((_, mark)) => terrain_of(mark),
            None => is_blocked.then_some(Terrain::ROCK),
        };
        Ok(match mark(own)? {
            Some((_, Mark::Is(terrain))) => Some(terrain).into(),
            Some((element, Mark::NoCollision)) if element.tag == "object" => Verdict::default(),
            // Tilesets often set it on every tile, so it does not outweigh the choice of a layer.
            Some((_, Mark::NoCollision)) => of_layer.into(),
            None => {
                let collisions = of_layer.filter(|&it| blocks(it)).or(Some(Terrain::ROCK));
                Verdict { terrain: of_layer, collisions }
            }
        })
    }

    /// The terrain of one of a tile's collision shapes, which is `usual` unless it says otherwise.
    pub fn judge_shape(
        &self,
        shape: &[&Element],
        usual: Option<Terrain>,
    ) -> Result<Option<Terrain>> {
        let marked = mark(shape)?.filter(|_| usual.is_some());
        Ok(self.assigned(shape).or(marked.map_or(usual, |(_, mark)| terrain_of(mark))))
    }

    /// Whether its own properties give a tile or an object a terrain.
    pub fn is_marked(&self, own: &[&Element]) -> Result<bool> {
        Ok(mark(own)?.is_some_and(|(_, mark)| mark != Mark::NoCollision))
    }

    /// The terrain that `--terrain` gives to the nearest of a lineage, and by the first such option.
    pub fn assigned(&self, lineage: &[&Element]) -> Option<Terrain> {
        let inherited = labels(lineage);
        lineage.iter().find_map(|&element| {
            let own = labels(&[element]).into_iter().filter(|label| inherited.contains(label));
            self.assigned_to_any(&own.collect::<Vec<_>>())
        })
    }

    /// Whether the options or the name of a layer say what blocks, even if nothing is drawn there.
    pub fn knows_what_blocks(&self) -> bool {
        self.has_blocking_layer || self.unknown_names().count() < self.options.terrains.len()
    }

    /// Whether the options say what blocks, and all that they name was found.
    pub fn is_settled_by_options(&self) -> bool {
        *self.options != Options::default() && self.unknown_names().next().is_none()
    }

    /// Values that are prose are left off.
    pub fn unused_names(&self) -> BTreeSet<&str> {
        let unused = self.unused.difference(&self.kinds);
        let names = unused.map(|label| match label.split_once('=') {
            Some((name, value)) if value.len() > 24 || value.contains('\n') => name,
            _ => label,
        });
        names.collect()
    }

    pub fn report(&self, notes: &mut Notes) {
        for name in self.unknown_names() {
            let hint = hint(name, self.offered.iter().map(String::as_str));
            notes.add(format!("the map has no property, class or layer `{name}`{hint}"));
        }
        if let Some(names) = listed(self.unused_names()) {
            notes.add(format!("these properties and classes were not used: {names}"));
        }
    }

    fn unknown_names(&self) -> impl Iterator<Item = &str> {
        let names = self.options.terrains.iter().map(|(name, _)| name.as_str());
        names.filter(|name| !self.offered.iter().any(|label| answers_to(label, name)))
    }

    fn assigned_to_layer(&self, layer: &Layer) -> Option<Terrain> {
        let by_name = || layer.names().find_map(|name| self.assigned_to_any(&[name.into()]));
        self.assigned(&layer.lineage[..1]).or_else(by_name).or(self.assigned(&layer.lineage))
    }

    fn assigned_to_any(&self, labels: &[String]) -> Option<Terrain> {
        let applies = |name: &str| labels.iter().any(|label| answers_to(label, name));
        self.options.terrains.iter().find(|(name, _)| applies(name)).map(|&(_, terrain)| terrain)
    }

    fn blocks_by_name(&self, layer: &Layer) -> bool {
        if !self.options.blocked_layers.is_empty() {
            return self.options.blocked_layers.iter().any(|name| layer.answers_to(name));
        }
        let is_usual = |name: &str| USUAL_LAYERS.iter().any(|it| name.eq_ignore_ascii_case(it));
        let mut names = layer.names().chain(layer.lineage.iter().map(|element| element.class()));
        // A mask speaks for every tile, so objects named `walls` beside it are buildings.
        layer.is_navigation()
            || (names.any(is_usual) && (layer.has_tiles() || !self.has_navigation))
    }

    fn is_understood(&self, label: &str) -> bool {
        let (name, value) = label.split_once('=').unwrap_or((label, ""));
        let is_among = |known: &[&str]| known.iter().any(|it| name.eq_ignore_ascii_case(it));
        let is_flag = (is_among(&BLOCKING) || is_among(&OPEN)) && truth(value).is_some();
        is_flag || is_among(&OTHER_PROPERTIES) || self.assigned_to_any(&[label.into()]).is_some()
    }
}

/// The classes of a lineage, and its properties as `name` or `name=value`, less those that are
/// false. Of two properties with one name the nearer hides the other.
fn labels(lineage: &[&Element]) -> Vec<String> {
    let (mut labels, mut seen) = (Vec::new(), BTreeSet::new());
    for element in lineage {
        let class = Some(element.class()).filter(|class| !class.is_empty());
        labels.extend(class.map(String::from));
        let mut properties: Vec<_> = element.properties().map(|it| (String::new(), it)).collect();
        while let Some((prefix, property)) = properties.pop() {
            let (name, value) = (prefix + property.get("name"), property.value());
            properties.extend(property.properties().map(|member| (format!("{name}."), member)));
            if seen.insert(name.to_lowercase()) && truth(value) != Some(false) {
                labels.push(if value.is_empty() { name } else { format!("{name}={value}") });
            }
        }
    }
    labels
}

/// A property answers to its name with or without its value, and `terrain` also to the value alone.
fn answers_to(label: &str, name: &str) -> bool {
    let (label, name) = (label.to_lowercase(), name.to_lowercase());
    label == name
        || label.split_once('=').is_some_and(|(key, value)| match key {
            "terrain" => value == name,
            _ => key == name,
        })
}

/// The level that the nearest of a tile's or an object's lineage gives it, or else of its layer's.
pub(crate) fn level_of(own: &[&Element], layer: &Layer) -> Result<Option<Level>> {
    for element in own.iter().chain(&layer.lineage) {
        if element.property("ramp").and_then(truth) == Some(true) {
            return Ok(Some(Level::RAMP));
        }
        if let Some(number) = element.property("level").filter(|number| !number.is_empty()) {
            let cause =
                || element.error(format!("its `level` must be from 0 to 9, not `{number}`"));
            return number.parse().ok().and_then(Level::new).map(Some).ok_or_else(cause);
        }
    }
    Ok(None)
}

fn terrain_of(mark: Mark) -> Option<Terrain> {
    if let Mark::Is(terrain) = mark { Some(terrain) } else { None }
}

/// The nearest of a lineage whose properties say anything, and what they say.
fn mark<'e>(lineage: &[&'e Element]) -> Result<Option<(&'e Element, Mark)>> {
    for &element in lineage {
        if let Some(name) = element.property("terrain").filter(|name| !name.is_empty()) {
            let advice = format!("mend it, or add --terrain {name}=TERRAIN");
            let terrain = built_in_terrain(name)
                .map_err(|cause| element.error(format!("{cause}; {advice}")))?;
            return Ok(Some((element, Mark::Is(terrain))));
        }
        let flags = |names: &[&str]| {
            names.iter().filter_map(|name| truth(element.property(name)?)).reduce(|a, b| a | b)
        };
        let mark = match (flags(&BLOCKING), flags(&OPEN)) {
            (Some(true), _) | (_, Some(false)) => Mark::Is(Terrain::ROCK),
            (_, Some(true)) => Mark::Is(Terrain::GROUND),
            (Some(false), None) => Mark::NoCollision,
            (None, None) => continue,
        };
        return Ok(Some((element, mark)));
    }
    Ok(None)
}
