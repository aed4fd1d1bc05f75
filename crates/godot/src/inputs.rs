//! Spawning, orders and other changes.

use godot::prelude::*;
use warband::{Actor, Effect, Game, Order, Queueing, SquadPlan, Stance, Target, Team};

use crate::node::Warband;
use crate::queries::{id, ids, unit_id};
use crate::{Result, levels};

/// An order goes to any units, as a player's does: those that are gone or cannot obey are left out.
/// With `queued` it goes to the end of their queues, and else in their place.
#[godot_api(secondary)]
impl Warband {
    /// Makes a squad in formation, from counts by kind such as `{"footman": 8, "archer": 4}`, and
    /// returns its units.
    #[func]
    fn spawn_squad(&mut self, troops: AnyDictionary, team: i64, at: Vector2) -> PackedInt64Array {
        let at = self.to_map(at);
        let spawn = |game: &mut Game| {
            let mut plan = SquadPlan::new(team_numbered(team)?, at);
            for (kind, count) in troops.iter_shared() {
                let count = count.try_to().map_err(|_| format!("{count} is no number of units"))?;
                plan = plan.with(kind.to_string(), count);
            }
            let squad = game.spawn_squad(&plan)?;
            Ok(ids(game.world().squad(squad).into_iter().flat_map(|squad| squad.members())))
        };
        self.change(spawn).unwrap_or_default()
    }

    /// Makes one unit or structure.
    #[func]
    fn spawn_unit(&mut self, kind: GString, team: i64, at: Vector2) -> i64 {
        let at = self.to_map(at);
        let unit =
            self.change(|game| Ok(game.spawn_unit(&kind.to_string(), team_numbered(team)?, at)?));
        unit.map_or(-1, id)
    }

    /// Takes a unit out of the game in the next tick, without a death.
    #[func]
    fn remove_unit(&mut self, unit: i64) -> bool {
        self.apply(Effect::Remove { unit: unit_id(unit) })
    }

    /// Takes health from a unit in the next tick.
    #[func]
    fn damage(&mut self, unit: i64, amount: f32) -> bool {
        self.apply(Effect::Damage { unit: unit_id(unit), amount, source: None })
    }

    /// Gives it health.
    #[func]
    fn heal(&mut self, unit: i64, amount: f32) -> bool {
        self.apply(Effect::Heal { unit: unit_id(unit), amount })
    }

    /// Makes some cells a terrain, such as `rock`.
    #[func]
    fn paint(&mut self, cells: Rect2i, terrain: GString) -> bool {
        let area = levels::area(cells, self.origin);
        let paint = |game: &mut Game| {
            let terrain = levels::terrain_named(game.world().rules(), &terrain.to_string())?;
            Ok(game.paint(area, terrain)?)
        };
        self.change(paint).is_some()
    }

    /// `aggressive`, `stand_ground`, `return_fire` or `passive`.
    #[func]
    fn set_stance(&mut self, unit: i64, stance: GString) -> bool {
        let set = |game: &mut Game| {
            let stance = match stance.to_string().as_str() {
                "aggressive" => Stance::Aggressive,
                "stand_ground" => Stance::StandGround,
                "return_fire" => Stance::ReturnFire,
                "passive" => Stance::Passive,
                other => Err(format!("there is no stance `{other}`"))?,
            };
            Ok(game.set_unit_stance(unit_id(unit), stance)?)
        };
        self.change(set).is_some()
    }

    /// Go there, and ignore enemies.
    #[func]
    fn move_to(
        &mut self,
        units: PackedInt64Array,
        to: Vector2,
        #[opt(default = false)] queued: bool,
    ) -> bool {
        self.order(&units, Order::move_to(self.to_map(to)), queued)
    }

    /// Go there, fighting what is met.
    #[func]
    fn attack_move(
        &mut self,
        units: PackedInt64Array,
        to: Vector2,
        #[opt(default = false)] queued: bool,
    ) -> bool {
        self.order(&units, Order::attack_move_to(self.to_map(to)), queued)
    }

    /// Attack-move between here and there.
    #[func]
    fn patrol(
        &mut self,
        units: PackedInt64Array,
        to: Vector2,
        #[opt(default = false)] queued: bool,
    ) -> bool {
        self.order(&units, Order::Patrol(self.to_map(to)), queued)
    }

    /// Fight a unit.
    #[func]
    fn attack(
        &mut self,
        units: PackedInt64Array,
        target: i64,
        #[opt(default = false)] queued: bool,
    ) -> bool {
        self.order(&units, Order::Attack(Target::Unit(unit_id(target))), queued)
    }

    /// Stay near a unit.
    #[func]
    fn follow(
        &mut self,
        units: PackedInt64Array,
        target: i64,
        #[opt(default = false)] queued: bool,
    ) -> bool {
        self.order(&units, Order::Follow(Actor::Unit(unit_id(target))), queued)
    }

    /// Stand, never be pushed, and strike what is in reach.
    #[func]
    fn hold(&mut self, units: PackedInt64Array, #[opt(default = false)] queued: bool) -> bool {
        self.order(&units, Order::Hold, queued)
    }

    /// Cancel every order.
    #[func]
    fn stop(&mut self, units: PackedInt64Array) -> bool {
        self.order(&units, Order::Stop, false)
    }
}

impl Warband {
    fn apply(&mut self, effect: Effect) -> bool {
        self.change(|game| Ok(game.apply(effect)?)).is_some()
    }

    fn order(&mut self, units: &PackedInt64Array, order: Order, queued: bool) -> bool {
        let units = Vec::from_iter(units.as_slice().iter().copied().map(unit_id));
        let queueing = if queued { Queueing::Append } else { Queueing::Replace };
        self.change(|game| Ok(game.order_selection(&units, order, queueing)?)).is_some()
    }
}

fn team_numbered(number: i64) -> Result<Team> {
    let team = u8::try_from(number).ok().and_then(|number| Team::try_from(number).ok());
    Ok(team.ok_or_else(|| format!("there is no team {number}"))?)
}
