//! `[terrains.NAME]` and `[classes.NAME]`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use warband_grid as grid;
use warband_model::{Layer, MovementClass, Rules, TerrainType};

use super::kinds::Kind;
use crate::node::{Node, Result};
use crate::terrain::synonyms;
use crate::values::{Cost, TextOr, set};
use crate::{named_terrains, terrain_named};

const MAX_CLASSES: usize = 256;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Terrain<'a> {
    /// Its character in a map.
    #[schemars(pattern("^[!-~]$"))]
    symbol: &'a str,
    /// Whether it stops sight and shots.
    opaque: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Class<'a> {
    /// A class to start from.
    like: Option<&'a str>,
    /// By terrain name or symbol. Cost 3 is a third of the speed.
    costs: Option<BTreeMap<&'a str, TextOr<Blocked, Cost>>>,
    /// Whom it bumps into: ground, air, none, or a name of your own.
    layer: Option<&'a str>,
    /// Whether it passes over structures and counts as air.
    flying: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Blocked {
    Blocked,
}

/// Gathers the rules of a scenario and of the files it includes.
pub(crate) struct RulesReader {
    pub rules: Rules,
    /// The names of the layers, by number.
    layers: Vec<String>,
}

impl RulesReader {
    pub fn new(rules: Rules) -> Self {
        Self { rules, layers: vec![MovementClass::GROUND.into(), MovementClass::AIR.into()] }
    }

    pub fn read(
        &mut self,
        root: Node,
        terrains: &BTreeMap<&str, Terrain>,
        classes: &BTreeMap<&str, Class>,
        kinds: &BTreeMap<&str, Kind>,
    ) -> Result<()> {
        for (node, terrain) in root.at("terrains").with_named(terrains) {
            self.add_terrain(node, terrain)?;
        }
        for (node, class) in root.at("classes").with_named(classes) {
            self.add_class(node, class)?;
        }
        let mut kinds = root.at("kinds").with_named(kinds);
        kinds.try_for_each(|(node, kind)| kind.add_to(&mut self.rules, node))
    }

    fn add_terrain(&mut self, node: Node, table: &Terrain) -> Result<()> {
        let symbol = node.at("symbol");
        let terrain = (table.symbol.parse().ok().and_then(grid::Terrain::from_symbol))
            .ok_or_else(|| symbol.expected("one printable ASCII character"))?;
        let clashes = |&(name, known): &(&str, _)| (name == node.key) != (known == terrain);
        if let Some((name, known)) = named_terrains(&self.rules).find(clashes) {
            return Err(symbol.error(format!("`{name}` already has the symbol {known:?}")));
        }
        let mut added = TerrainType::new(node.key, terrain);
        added.opaque = table.opaque.unwrap_or(terrain.is_opaque_by_default());
        self.rules.add_terrain(added);
        Ok(())
    }

    fn add_class(&mut self, node: Node, table: &Class) -> Result<()> {
        let known = self.rules.class(node.key);
        if known.is_none() && self.rules.classes().len() == MAX_CLASSES {
            return Err(node.error_at_key(format!("too many classes: the limit is {MAX_CLASSES}")));
        }
        let like = table.like.map(|like| class(like, node.at("like"), &self.rules)).transpose()?;
        let mut class = match like.or(known) {
            Some(model) => model.clone(),
            None if table.costs.is_none() => return Err(node.missing("costs")),
            None => MovementClass::new("", Default::default()),
        };
        class.name = node.key.into();
        if let Some(flying) = table.flying {
            class.flying = flying;
            class.layer = Some(if flying { Layer::AIR } else { Layer::GROUND });
        }
        let layer = table.layer.map(|name| self.layer(name, node.at("layer")));
        set(&mut class.layer, layer.transpose()?);
        for (entry, cost) in table.costs.iter().flat_map(|all| node.at("costs").with_named(all)) {
            let cost = match cost {
                TextOr::Text(Blocked::Blocked) => f32::INFINITY,
                TextOr::Other(Cost(cost)) => *cost,
            };
            let terrain = terrain(entry.key, &self.rules, |cause| entry.error_at_key(cause))?;
            // `rock` stands for all its symbols, `@` for itself.
            for terrain in synonyms(terrain).filter(|_| entry.key.len() > 1).chain([terrain]) {
                class.costs = class.costs.with(terrain, cost);
            }
        }
        self.rules.add_class(class);
        Ok(())
    }

    fn layer(&mut self, name: &str, node: Node) -> Result<Option<Layer>> {
        if name == "none" {
            return Ok(None);
        }
        let number = self.layers.iter().position(|known| known == name).unwrap_or_else(|| {
            self.layers.push(name.into());
            self.layers.len() - 1
        });
        let number = number.try_into().map_err(|_| node.error("too many layers: the limit is 256"));
        Ok(Some(Layer(number?)))
    }
}

pub(super) fn class<'r>(name: &str, node: Node, rules: &'r Rules) -> Result<&'r MovementClass> {
    rules.class(name).ok_or_else(|| {
        node.error(format!("unknown class `{name}`"))
            .suggesting(name, rules.classes().iter().map(|class| class.name.as_str()))
    })
}

pub(super) fn terrain(
    name: &str,
    rules: &Rules,
    error: impl Fn(String) -> crate::FileError,
) -> Result<grid::Terrain> {
    terrain_named(rules, name).ok_or_else(|| {
        error(format!("unknown terrain `{name}`"))
            .suggesting(name, named_terrains(rules).map(|(name, _)| name))
    })
}
