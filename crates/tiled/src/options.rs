//! The choices that a map does not settle, as the programs take them.

use std::path::Path;

use warband_grid::Terrain;
use warband_model::Rules;
use warband_scenario::{FileError, closest_name, named_terrains, terrain_named};

/// What the layers, classes and properties of a Tiled map mean.
#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
#[group(id = "tiled")]
#[non_exhaustive]
pub struct Options {
    /// The Tiled layer, or group of layers, on which any tile or shape blocks; may be repeated
    #[arg(long = "blocked-layer", value_name = "NAME")]
    pub blocked_layers: Vec<String>,
    /// A Tiled property, class or layer is that terrain, such as lake=water; may be repeated
    #[arg(long = "terrain", value_name = "NAME=TERRAIN", value_parser = assignment)]
    pub terrains: Vec<(String, Terrain)>,
}

impl Options {
    /// Refuses to pass over these options in silence, for a file that is no Tiled map.
    pub fn check_unused(&self, path: &Path) -> crate::Result<()> {
        if *self == Self::default() {
            return Ok(());
        }
        let cause = "is no Tiled map, so it takes no --blocked-layer or --terrain";
        Err(FileError::new(path.display(), cause))
    }
}

/// Reads `NAME=TERRAIN`.
pub fn assignment(text: &str) -> Result<(String, Terrain), String> {
    let parts = text.rsplit_once('=').filter(|(name, _)| !name.trim().is_empty());
    let (name, terrain) = parts.ok_or("expected a name and a terrain, such as lake=water")?;
    Ok((name.trim().into(), built_in_terrain(terrain)?))
}

/// The terrain with this symbol, or with this name in any case.
pub(crate) fn built_in_terrain(name: &str) -> Result<Terrain, String> {
    let (rules, name) = (Rules::default(), name.trim());
    let terrain = terrain_named(&rules, name).or(terrain_named(&rules, &name.to_lowercase()));
    terrain.ok_or_else(|| {
        let known: Vec<&str> = named_terrains(&rules).map(|(name, _)| name).collect();
        match closest_name(name, known.iter().copied()) {
            Some(meant) => format!("unknown terrain `{name}` (did you mean `{meant}`?)"),
            None => format!("unknown terrain `{name}` (known: {})", known.join(", ")),
        }
    })
}
