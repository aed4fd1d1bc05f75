//! Reading the game. Before one is started, all of it is empty.

use godot::prelude::*;
use warband::{Game, Tile, UnitId, UnitView, WorldView};
use warband_scenario::named_terrains;

use crate::node::Warband;

pub fn id(unit: UnitId) -> i64 {
    unit.number().cast_signed()
}

pub fn ids<'a>(units: impl Iterator<Item = UnitView<'a>>) -> PackedInt64Array {
    units.map(|unit| id(unit.id())).collect()
}

pub fn unit_id(id: i64) -> UnitId {
    UnitId::from_number(id.cast_unsigned())
}

#[godot_api(secondary)]
impl Warband {
    /// The number of steps taken.
    #[func]
    fn tick(&self) -> i64 {
        self.world().map_or(0, |world| world.tick().number().into())
    }

    /// A digest of the whole state, as `warband run` prints it.
    #[func]
    fn state_hash(&self) -> GString {
        self.game.as_ref().map(|game| GString::from(&game.hash().to_string())).unwrap_or_default()
    }

    /// The cells that the map covers.
    #[func]
    fn map_rect(&self) -> Rect2i {
        let size =
            self.world().map(|world| Vector2i::new(world.map().width(), world.map().height()));
        Rect2i::new(self.origin, size.unwrap_or_default())
    }

    /// The name of a cell's terrain, or else its symbol. Outside the map it is empty.
    #[func]
    fn terrain_at(&self, cell: Vector2i) -> GString {
        let tile = Tile::containing(self.to_map(cell.to_vector2()));
        let name = self.world().and_then(|world| {
            let terrain = world.map().get(tile)?;
            let named = named_terrains(world.rules()).find(|named| named.1 == terrain);
            Some(named.map_or_else(|| terrain.symbol().to_string(), |named| named.0.into()))
        });
        GString::from(&name.unwrap_or_default())
    }

    /// The units of a team, or without one of all.
    #[func]
    fn units(&self, #[opt(default = -1)] team: i64) -> PackedInt64Array {
        ids(self.world().into_iter().flat_map(WorldView::units).filter(|&it| is_of(it, team)))
    }

    /// Those of them whose disc touches a rectangle, which may be a single point.
    #[func]
    fn units_in(&self, rect: Rect2, #[opt(default = -1)] team: i64) -> PackedInt64Array {
        let [low, high] = [rect.abs().position, rect.abs().end()].map(|corner| self.to_map(corner));
        let touches = |unit: UnitView| {
            let centre = unit.position();
            centre.max(low).min(high).distance(centre) <= unit.kind().radius
        };
        let units = self.world().into_iter().flat_map(WorldView::units);
        ids(units.filter(|&it| it.is_on_map() && is_of(it, team) && touches(it)))
    }

    /// The members of the first squad with a name.
    #[func]
    fn squad_named(&self, name: GString) -> PackedInt64Array {
        let squad = self.world().and_then(|world| world.squad_named(&name.to_string()));
        ids(squad.into_iter().flat_map(|squad| squad.members()))
    }

    /// `kind`, `team`, `position`, `facing`, `health`, `max_health` and `activity`, or nothing if
    /// the unit is gone.
    #[func]
    fn unit(&self, id: i64) -> VarDictionary {
        let Some(unit) = self.world().and_then(|world| world.unit(unit_id(id))) else {
            return VarDictionary::new();
        };
        vdict! {
            "kind" => unit.kind().name.as_str(),
            "team" => unit.team().number(),
            "position" => self.to_godot(unit.position()),
            "facing" => Vector2::from_tuple(unit.facing().into()),
            "health" => unit.health(),
            "max_health" => unit.max_health(),
            "activity" => format!("{:?}", unit.activity()),
        }
    }
}

impl Warband {
    pub(crate) fn world(&self) -> Option<WorldView<'_>> {
        self.game.as_ref().map(Game::world)
    }
}

fn is_of(unit: UnitView, team: i64) -> bool {
    team < 0 || team == i64::from(unit.team().number())
}
