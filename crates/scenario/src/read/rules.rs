//! `[terrains.NAME]` and `[classes.NAME]`.

use warband_grid::{Terrain, TerrainCosts};
use warband_model::{Layer, MovementClass, Rules, TerrainType};

use super::kinds;
use crate::node::{Node, Result, Table};
use crate::terrain::synonyms;
use crate::{named_terrains, terrain_named};

const MAX_CLASSES: usize = 256;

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

    pub fn read(&mut self, root: Table) -> Result<()> {
        root.named("terrains")?.try_for_each(|node| self.add_terrain(node))?;
        root.named("classes")?.try_for_each(|node| self.add_class(node))?;
        root.named("kinds")?.try_for_each(|node| kinds::add(node, &mut self.rules))
    }

    fn add_terrain(&mut self, node: Node) -> Result<()> {
        let table = node.table()?.allow(&["symbol", "opaque"])?;
        let symbol = table.require("symbol")?;
        let terrain = (symbol.text()?.parse().ok().and_then(Terrain::from_symbol))
            .ok_or_else(|| symbol.expected("one printable ASCII character"))?;
        let clashes = |&(name, known): &(&str, Terrain)| (name == node.key) != (known == terrain);
        if let Some((name, known)) = named_terrains(&self.rules).find(clashes) {
            return Err(symbol.error(format!("`{name}` already has the symbol {known:?}")));
        }
        let mut added = TerrainType::new(node.key, terrain);
        added.opaque = terrain.is_opaque_by_default();
        table.set("opaque", &mut added.opaque, Node::flag)?;
        self.rules.add_terrain(added);
        Ok(())
    }

    fn add_class(&mut self, node: Node) -> Result<()> {
        let table = node.table()?.allow(&["like", "costs", "layer", "flying"])?;
        let known = self.rules.class(node.key);
        if known.is_none() && self.rules.classes().len() == MAX_CLASSES {
            return Err(node.error_at_key(format!("too many classes: the limit is {MAX_CLASSES}")));
        }
        let mut class = match table.optional("like", |like| class(like, &self.rules))?.or(known) {
            Some(model) => model.clone(),
            None => table.require("costs").map(|_| MovementClass::new("", Default::default()))?,
        };
        class.name = node.key.into();
        if let Some(flying) = table.optional("flying", Node::flag)? {
            class.flying = flying;
            class.layer = Some(if flying { Layer::AIR } else { Layer::GROUND });
        }
        table.set("layer", &mut class.layer, |layer| self.layer(layer))?;
        for entry in table.named("costs")? {
            let cost = match entry.as_text() {
                Some(_) => entry.choice(&[("blocked", f32::INFINITY)])?,
                None => entry.number_in(TerrainCosts::MIN..=TerrainCosts::MAX)?,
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

    fn layer(&mut self, node: Node) -> Result<Option<Layer>> {
        let name = node.text()?;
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

pub(super) fn class<'r>(node: Node, rules: &'r Rules) -> Result<&'r MovementClass> {
    let name = node.text()?;
    rules.class(name).ok_or_else(|| {
        node.error(format!("unknown class `{name}`"))
            .suggesting(name, rules.classes().iter().map(|class| class.name.as_str()))
    })
}

pub(super) fn terrain(
    name: &str,
    rules: &Rules,
    error: impl Fn(String) -> crate::FileError,
) -> Result<Terrain> {
    terrain_named(rules, name).ok_or_else(|| {
        error(format!("unknown terrain `{name}`"))
            .suggesting(name, named_terrains(rules).map(|(name, _)| name))
    })
}
