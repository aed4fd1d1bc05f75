//! The objects that name a kind, as squads.

use std::ops::RangeInclusive;

use warband_grid::Tile;
use warband_model::limits::{MAX_TEAMS, MAX_UNITS};
use warband_model::{Rules, SquadPlan, Team};
use warband_scenario::{Names, built_in_rules, closest_name};

use crate::Result;
use crate::element::{Element, coordinate};
use crate::layer::Layer;
use crate::legend::{Legend, blocks};
use crate::map::Map;
use crate::notes::{Notes, hint};
use crate::object::Object;

pub(crate) struct Spawns<'a> {
    map: &'a Map<'a>,
    rules: Rules,
    names: Names,
    units: u32,
    pub squads: Vec<SquadPlan>,
}

impl<'a> Spawns<'a> {
    pub fn new(map: &'a Map<'a>) -> Self {
        Self { map, rules: built_in_rules(), names: Names::default(), units: 0, squads: Vec::new() }
    }

    /// Makes a squad of an object that stands for one, and says whether it does.
    pub fn enlist(
        &mut self,
        object: &Object,
        layer: &Layer,
        legend: &mut Legend,
        notes: &mut Notes,
    ) -> Result<bool> {
        let (own, path) = (object.lineage(), &layer.path);
        if object.is_text() || legend.assigned(&own).is_some() {
            return Ok(false);
        }
        let is_on_wall = legend.judge(&[], layer, false)?.terrain.is_some_and(blocks);
        let said = own.iter().find_map(|it| it.property("kind").filter(|kind| !kind.is_empty()));
        let class = own.iter().map(|it| it.class()).find(|class| !class.is_empty());
        // A name is only a label, so it gives way to a property that says what the ground is.
        let name = Some(object.name()).filter(|name| !name.is_empty());
        let name = if is_on_wall || !legend.is_marked(&own)? { name } else { None };
        for word in if said.is_some() { [said, None] } else { [class, name] }.into_iter().flatten()
        {
            let kind = word.to_lowercase().replace([' ', '-'], "_");
            let kinds = || self.rules.kinds().iter().map(|kind| kind.name.as_str());
            match self.rules.kind_id(&kind) {
                Some(_) if is_on_wall => {
                    notes.add(format!("`{word}` is terrain and no squad, as `{path}` blocks"));
                    return Ok(false);
                }
                Some(_) => {
                    legend.accept_kind(word);
                    return self.add(object, kind, layer, notes).map(|()| true);
                }
                None if said.is_some() || closest_name(&kind, kinds()).is_some() => {
                    let hint = hint(&kind, kinds());
                    notes.add(format!("`{word}` on the layer `{path}` is no kind{hint}"));
                }
                None => {}
            }
        }
        Ok(false)
    }

    fn add(
        &mut self,
        object: &Object,
        kind: String,
        layer: &Layer,
        notes: &mut Notes,
    ) -> Result<()> {
        let centre = self.map.object_footprint(object, layer)?.outline.centre();
        // As exact as a scenario file will have it. Adding 0 turns -0 into 0.
        let at = ((centre * 1e3).round() / 1e3 + 0.0).as_vec2();
        if !self.map.bounds().contains(Tile::containing(at)) {
            notes.add(format!("left out a {kind} that is outside the map"));
            return Ok(());
        }
        let lineage = [object.lineage(), layer.lineage.clone()].concat();
        let team = whole_property(&lineage, "team", 0..=u32::from(MAX_TEAMS) - 1)?;
        let count = whole_property(&lineage, "count", 1..=MAX_UNITS as u32)?;
        self.units += count;
        if self.units as usize > MAX_UNITS {
            return Err(object
                .element()
                .error(format!("too many units: the limit is {MAX_UNITS}")));
        }
        let name = self.names.claim(if object.name().is_empty() { &kind } else { object.name() });
        let mut squad = SquadPlan::new(Team::new(team as u8), at).with(kind, count);
        squad.name = name;
        self.squads.push(squad);
        Ok(())
    }
}

/// The property of the nearest of a lineage that has it, or else 1.
fn whole_property(lineage: &[&Element], name: &str, range: RangeInclusive<u32>) -> Result<u32> {
    let found = lineage.iter().find_map(|element| Some((element, element.property(name)?)));
    let Some((element, text)) = found else { return Ok(1) };
    let whole = coordinate(text).filter(|&number| f64::from(number as u32) == number);
    whole.map(|number| number as u32).filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, most) = range.into_inner();
        element
            .error(format!("`{name}` must be a whole number from {least} to {most}, not `{text}`"))
    })
}
