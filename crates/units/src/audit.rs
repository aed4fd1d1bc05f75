//! What must hold of any system's plans that were read from a file, whatever their layout.
//!
//! Numbers are bounded by the name of their type or field, so a new field is covered as it is. A
//! system then checks only its own indices, and where its plans must agree with the world.

use rustc_hash::FxHashSet;
use serde::Serialize;
use warband_grid::CostMap;
use warband_model::limits::{MAX_FOOTPRINT, MAX_MAP_SIDE, MAX_RADIUS, MAX_REACH};
use warband_model::{Actor, UnitId};

use crate::numbers::{self, Number};
use crate::{Key, Notice, RowSet, World};

/// These have an `is_sound` of their own.
const PLANNERS: [&str; 2] = ["PathPool", "FlowFields"];

/// A [checked](World::check) world, and which parts of its plans are about to be made afresh.
pub struct Audit<'a> {
    /// What the plans must fit.
    pub world: &'a World,
    /// The rows that the systems will clear at the next step.
    cleared: RowSet,
    /// Those, and the rows whose bodies they will look at again.
    revisited: RowSet,
    directed: FxHashSet<Actor>,
}

impl<'a> Audit<'a> {
    /// `None` if the facts that only plans lead to are unsound: what the world has yet to tell the
    /// planners, and the rows of the dead.
    pub fn new(world: &'a World) -> Option<Self> {
        let (cleared, revisited, directed) = Default::default();
        let (mut audit, units) = (Self { world, cleared, revisited, directed }, &world.units);
        for &notice in &world.notices {
            match notice {
                Notice::Spawned(unit) | Notice::Removed(unit) => {
                    audit.cleared.set(unit, true);
                    audit.revisited.set(unit, true);
                }
                Notice::Disturbed(unit) if units.contains(unit) => audit.revisited.set(unit, true),
                Notice::Directed(actor) => _ = audit.directed.insert(actor),
                Notice::Disturbed(_) | Notice::Painted(_) => {}
            }
        }
        let news = (world.grid.changes(), &world.new_overrides);
        let rows = (&units.identity, &units.body, &units.position, &units.previous);
        let squads = Vec::from_iter(world.squads.iter().map(|(_, squad)| squad.directive));
        let wishes = (&units.move_override, &units.directive, squads);
        audit.bounds(&(news, rows, wishes), &[]).then_some(audit)
    }

    /// Whether every number in some plans is of a size that a game could come to, and every column
    /// has a row for each unit that they have heard of. A number is `exempt` by its two
    /// innermost names, such as a type and its field.
    pub fn bounds(&self, plans: &impl Serialize, exempt: &[[&str; 2]]) -> bool {
        use Number::{Length, Real, Whole};
        let (world, map) = (self.world, self.world.grid.bounds());
        let rows = world.units.body.rows().len();
        let known = world.units.ids().filter(|&unit| !self.cleared.contains(unit)).last();
        let (least_rows, mut first_column) = (known.map_or(0, |unit| unit.row() + 1), None);
        // A formation may reach far off the map, and a route may wind over all of it.
        let far = f64::from(4 * MAX_MAP_SIDE) + 4.0 * f64::from(MAX_RADIUS) * rows as f64;
        let long = far + f64::from(map.width * map.height);
        let up_to = |most: f32, number| (0.0..=f64::from(most)).contains(&number);
        let passes = |names: &[&str], number| match (names, number) {
            _ if exempt.iter().any(|last| names.ends_with(last)) => true,
            ([.., "Destination", "facing", _], Real(part)) => part.is_finite(),
            ([.., "facing" | "face" | "tangent", "Vec2"], Real(part)) => part.abs() < 1.4,
            ([.., "Vec2"], Real(part)) => part.abs() <= far,
            ([.., "radius"], Real(tiles)) => up_to(MAX_RADIUS, tiles),
            ([.., "Approach" | "ApproachArea", "range"], Real(tiles)) => up_to(MAX_REACH, tiles),
            (_, Real(number)) => number.abs() <= long,
            ([.., "ApproachArea", "area", "Area", "width" | "height"], Whole(tiles)) => {
                (1..=MAX_FOOTPRINT.into()).contains(&tiles)
            }
            ([.., "Area", "width" | "height"], Whole(tiles)) => {
                (0..=MAX_MAP_SIDE.into()).contains(&tiles)
            }
            ([.., "Tile" | "Area", _], Whole(tiles)) => tiles.abs() <= (2 * MAX_MAP_SIDE).into(),
            // An order may name any unit at all.
            ([.., "Actor" | "Target" | "Approach", _, "UnitId"], _) => true,
            ([.., "UnitId"], Whole(id)) => UnitId::from_number(id as u64).row() < rows,
            ([.., "KindId"], Whole(id)) => id < world.rules.kinds().len() as i128,
            ([.., "NavLayerId"], Whole(id)) => self.map(id as usize).is_some(),
            ([.., "Column"], Length(length)) => {
                (least_rows..=rows).contains(&length)
                    && *first_column.get_or_insert(length) == length
            }
            (_, Whole(_) | Length(_)) => true,
        };
        numbers::all(plans, &PLANNERS, passes)
    }

    /// The map that the planners know by this number.
    pub fn map(&self, number: usize) -> Option<&'a CostMap> {
        self.world.grid.nav_layers().nth(number).map(|(_, nav_layer)| nav_layer.nodes())
    }

    /// Whether a row has a unit on the map, or is to be looked at again before the next step.
    pub fn may_be_present(&self, row: usize) -> bool {
        let units = &self.world.units;
        self.revisited.contains(row) || units.in_row(row).is_some_and(|unit| units.is_present(unit))
    }

    /// Whether the systems have yet to hear that an actor's intent or its members have changed.
    pub fn is_directed(&self, actor: Actor) -> bool {
        self.directed.contains(&actor)
    }
}
