//! All fighters, and whose turn it is when.

use serde::{Deserialize, Serialize};
use warband_grid::Tile;
use warband_model::{Actor, SquadId, Team, Tick, UnitId};
use warband_units::{Column, Key, LOOK_AHEAD, Row, RowSet, World};

use crate::battle::Battle;
use crate::fighter::{Duty, Fighter};
use crate::score::Threat;
use crate::slots::Slots;
use crate::target::{Reach, Target, aims_itself, is_enemy, is_fair_game};
use crate::tuning::{DISTRICT, REVIEW_INTERVAL};

/// The ticks from one review of a unit to the next.
#[inline]
pub(crate) fn review_interval(world: &World) -> u32 {
    world.settings().ticks(REVIEW_INTERVAL)
}

/// By how much a tick is after a turn of the district round a tile.
#[inline]
pub(crate) fn ticks_past_turn(world: &World, tile: Tile, tick: Tick) -> u32 {
    let phase = tile.x / DISTRICT + 2 * (tile.y / DISTRICT);
    tick.number().wrapping_add_signed(phase) % review_interval(world)
}

/// The last tick, within `pause` from now, that is the turn of the district round a tile. All who
/// fight there are reviewed together, and share what is read of their neighbours.
#[inline]
pub(crate) fn turn_within(world: &World, tile: Tile, pause: u32) -> Tick {
    let early = ticks_past_turn(world, tile, world.tick().after(pause));
    world.tick().after(pause.checked_sub(early).filter(|&rest| rest > 0).unwrap_or(pause))
}

/// Whom a unit last hit, and until when that is held against it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LastBlow {
    pub squad: SquadId,
    pub team: Team,
    pub until: Tick,
}

/// What every tick scans has a column of its own.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Roster {
    pub fighters: Column<Fighter>,
    /// Whom each unit goes for.
    pub targets: Column<Option<UnitId>>,
    /// The row of each one's latest target. It is a quarter of the size, for the scan after a death.
    #[serde(skip)]
    pub target_rows: Column<Row>,
    /// Those who are reviewed. The rest cost nothing.
    pub enlisted: RowSet,
    /// When each of those is next reviewed.
    pub review_at: Column<Tick>,
    /// Before then it need not try to strike: its weapons are not ready, or its target is too far.
    pub strike_at: Column<Tick>,
    pub last_blows: Column<LastBlow>,
    pub slots: Slots,
    /// Those with an attack that [aims itself](aims_itself).
    pub self_aiming: RowSet,
}

impl Roster {
    /// Clears a row, whoever had it.
    pub fn enrol(&mut self, unit: UnitId) {
        self.slots.enrol(unit);
        self.fighters.put(unit, Fighter::default());
        self.targets.put(unit, None);
        self.target_rows.put(unit, Row::default());
        self.last_blows.put(unit, LastBlow::default());
        self.enlisted.set(unit, false);
        self.review_at.put(unit, Tick::ZERO);
        self.strike_at.put(unit, Tick::ZERO);
        self.self_aiming.set(unit, false);
    }

    #[inline]
    pub fn set_target(&mut self, unit: impl Key, target: Option<UnitId>) {
        self.targets[unit] = target;
        self.target_rows[unit] = target.map_or(Row::default(), Row::of);
    }

    /// Works out again what is not saved.
    pub fn rebuild_indexes(&mut self) {
        self.slots.rebuild_tables();
        for (row, target) in self.targets.rows().iter().enumerate() {
            self.target_rows.put(row, target.map_or(Row::default(), Row::of));
        }
    }

    pub fn note_weapons(&mut self, world: &World, unit: UnitId) {
        self.self_aiming.set(unit, world.kind_of(unit).attacks.iter().any(aims_itself));
    }

    /// Has a unit reviewed at that tick at the latest, and from then on until it is dismissed.
    #[inline]
    pub fn enlist(&mut self, unit: UnitId, due: Tick) {
        let earlier = self.enlisted.contains(unit).then(|| self.review_at[unit]);
        self.review_at[unit] = earlier.map_or(due, |earlier| earlier.min(due));
        self.enlisted.set(unit, true);
    }

    /// Hands a unit back to its march or its rest.
    pub fn dismiss(&mut self, world: &mut World, unit: UnitId) {
        let Fighter { duty, gave_up, call_at, .. } = self.fighters[unit];
        self.fighters[unit] = Fighter { duty, gave_up, call_at, ..Fighter::default() };
        self.targets[unit] = None;
        self.enlisted.set(unit, false);
        self.slots.release(unit);
        world.override_move(unit, None);
    }

    /// Drops whatever a unit was doing if its duty has changed.
    pub fn refresh_duty(&mut self, world: &mut World, unit: UnitId) {
        let duty = Duty::of(world, unit);
        if self.fighters[unit].duty != duty {
            let was_fighting = self.targets[unit].is_some();
            self.dismiss(world, unit);
            (self.fighters[unit].duty, self.fighters[unit].gave_up) = (duty, None);
            if was_fighting && duty.is_watchful() {
                self.enlist(unit, world.tick());
            }
        }
    }

    pub fn refresh_duties(&mut self, world: &mut World, actor: Actor) {
        for index in 0..world.members_of(&actor).len() {
            let unit = world.members_of(&actor)[index];
            self.refresh_duty(world, unit);
            // It may have left the squad whose way that barred. If not, its mission says so again.
            self.set_barrier(world, unit, None);
        }
    }

    /// Has a fighter that was moved or changed from outside choose again. One that was put beyond
    /// its leash does not walk back.
    pub fn unsettle(&mut self, world: &mut World, unit: UnitId) {
        if self.enlisted.contains(unit) {
            let position = world.units().position[unit];
            if position == world.units().previous[unit]
                && self.fighters[unit].is_beyond_leash(world, unit)
            {
                self.dismiss(world, unit);
            }
            self.rouse(unit, world.tick());
        }
    }

    /// What a unit is going for, if that is still there to be gone for.
    #[inline]
    pub fn target_of(&self, world: &World, unit: UnitId) -> Option<Target> {
        let duty = self.fighters[unit].duty;
        let is_valid = |&target: &UnitId| match duty {
            Duty::Approach { .. } => world.units().is_present(target),
            Duty::Attack(warband_model::Target::Squad(squad)) => {
                is_enemy(world, unit, target)
                    && (world.units().identity[target].squad == squad
                        || self.fighters[unit].barrier == Some(target))
            }
            _ => is_fair_game(world, unit, duty.forced(), target),
        };
        match duty {
            Duty::Attack(warband_model::Target::Ground(point)) => Some(Target::ground(point)),
            Duty::ApproachArea { area, .. } => Some(Target::tiles(area)),
            _ => self.targets[unit].filter(is_valid).map(|target| Target::unit(world, target)),
        }
    }

    /// From where a unit can do its duty to a target; `None` if it cannot harm that.
    #[inline]
    pub fn reach_of(&self, world: &World, unit: UnitId, target: &Target) -> Option<Reach> {
        match self.fighters[unit].duty.approach_range() {
            Some(range) => Some(Reach::approaching(range)),
            None => Reach::against(world, unit, target),
        }
    }

    /// Whether a unit will not or cannot take a step.
    #[inline]
    pub fn is_fixed(&self, world: &World, unit: UnitId) -> bool {
        self.fighters[unit].duty == Duty::Stand || world.units().body[unit].speed == 0.0
    }

    /// Sets a unit on the structure that bars its squad's way, or takes it off.
    pub fn set_barrier(&mut self, world: &World, unit: UnitId, barrier: Option<UnitId>) {
        let old = std::mem::replace(&mut self.fighters[unit].barrier, barrier);
        if old != barrier {
            self.targets[unit].take_if(|&mut target| Some(target) == old);
            self.rouse(unit, world.tick());
        }
    }

    /// Has a unit weigh its targets by that tick.
    pub fn rouse(&mut self, unit: UnitId, due: Tick) {
        let fighter = &mut self.fighters[unit];
        (fighter.choose_at, fighter.threat) = (Tick::ZERO, Threat::default());
        self.enlist(unit, due);
    }

    /// Prefetches for a loop that has these units yet to go.
    #[inline(always)]
    pub fn prefetch(&self, world: &World, battle: &Battle, units: &[UnitId]) {
        if let Some(&unit) = units.get(LOOK_AHEAD) {
            world.units().prefetch(unit);
            self.fighters.prefetch(unit);
            self.targets.prefetch(unit);
            self.slots.prefetch(unit);
        }
        if let Some(target) = units.get(LOOK_AHEAD / 2).and_then(|&unit| self.targets[unit]) {
            world.units().prefetch(target);
            self.prefetch_prospect(world, battle, target);
        }
    }

    /// Prefetches what a unit is scored by.
    #[inline(always)]
    pub fn prefetch_prospect(&self, world: &World, battle: &Battle, unit: UnitId) {
        self.last_blows.prefetch(unit);
        battle.prefetch_health(world, unit);
    }
}
