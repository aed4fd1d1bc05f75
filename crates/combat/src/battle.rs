//! The lasting facts of fighting: weapons that are not ready, and shots in the air.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use warband_model::{
    Actor, Blow, Effect, Error, ProjectileId, Stat, Target as Named, Tick, UnitId, report,
};
use warband_multitarget::Blast;
use warband_units::facts::{can_count_on, require};
use warband_units::{Column, Notice, World};

use crate::free_fire::turned;
use crate::projectile::{Flight, Projectile};
use crate::strike::Strike;
use crate::target::Target;

/// One of a unit's attacks.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Weapon {
    /// When it can next be raised, or if it is raised, when it falls.
    pub due: Tick,
    pub is_raised: bool,
    /// Whom it was last raised against, or is trained on.
    #[serde(default)]
    pub aimed_at: Option<UnitId>,
}

/// The arrows that are on their way to one unit.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Incoming {
    shots: u32,
    damage: f32,
}

/// Every unit's weapons, and all projectiles.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Battle {
    weapons: Column<SmallVec<[Weapon; 1]>>,
    incoming: Column<Incoming>,
    projectiles: Vec<Projectile>,
    next_projectile: u64,
    /// The way that each turret points, by unit and attack, unless that is the way its unit does.
    #[serde(default)]
    turrets: BTreeMap<(UnitId, u8), Vec2>,
    #[serde(skip)]
    blows: Vec<Blow>,
    /// What has come down in this tick. It counts as incoming until its damage is done.
    #[serde(skip)]
    landed: Vec<(UnitId, f32)>,
}

impl Battle {
    /// A battle not yet begun, for a world as it stands.
    pub fn new(world: &World) -> Self {
        let mut battle = Self::default();
        world.units().ids().for_each(|unit| battle.arm(world, unit));
        battle
    }

    /// Refuses weapons and shots that do not fit a world.
    pub fn check(&self, world: &World) -> Result<(), Error> {
        let spawned = |notice: &Notice| match *notice {
            Notice::Spawned(unit) => Some(unit),
            _ => None,
        };
        let yet_to_arm: BTreeSet<UnitId> = world.notices().iter().filter_map(spawned).collect();
        let is_armed = |unit| {
            self.weapons.get(unit).map(SmallVec::len) == Some(world.kind_of(unit).attacks.len())
                && self.incoming.get(unit).is_some_and(|incoming| incoming.shots < u32::MAX / 2)
        };
        require(
            world.units().ids().all(|unit| is_armed(unit) || yet_to_arm.contains(&unit)),
            "weapons",
        )?;
        require(self.turrets.values().all(|facing| facing.length() < 2.0), "turrets")?;
        require(can_count_on(self.next_projectile), "projectiles")?;
        require(self.projectiles.iter().all(|shot| shot.is_sound(world)), "projectiles")
    }

    /// Takes note of new units.
    pub fn listen(&mut self, world: &World, notices: &[Notice]) {
        for &notice in notices {
            if let Notice::Spawned(unit) | Notice::Removed(unit) = notice {
                self.turrets.extract_if((unit, 0)..=(unit, u8::MAX), |_, _| true).for_each(drop);
            }
            if let Notice::Spawned(unit) = notice
                && world.units().contains(unit)
            {
                self.arm(world, unit);
            }
        }
    }

    /// The shots in flight, oldest first.
    pub fn projectiles(&self) -> &[Projectile] {
        &self.projectiles
    }

    /// The seconds until one of a unit's attacks can next be raised; `None` if it has no such attack.
    pub fn reload(&self, world: &World, unit: UnitId, attack: u8) -> Option<f32> {
        let details = world.view().unit(unit)?.attack(attack)?;
        // A unit that was made since the last engage phase has another's row.
        let is_new = world.notices().contains(&Notice::Spawned(unit));
        let weapon =
            if is_new { Weapon::default() } else { self.weapons[unit][usize::from(attack)] };
        let seconds = weapon.due.since(world.tick()) as f32 * world.settings().tick_seconds();
        let will_fall = weapon.is_raised && weapon.due >= world.tick();
        Some(seconds + if will_fall { (details.cooldown - details.wind_up).max(0.0) } else { 0.0 })
    }

    /// The way that a living unit's attack points.
    pub fn turret(&self, world: &World, unit: UnitId, attack: u8) -> Vec2 {
        self.turrets.get(&(unit, attack)).copied().unwrap_or(world.units().facing[unit])
    }

    /// Turns a turret for one tick, to a bearing or else back to the front. Says whether it is there.
    pub(crate) fn turn_turret(
        &mut self,
        world: &World,
        turret @ (unit, attack): (UnitId, u8),
        bearing: Option<Vec2>,
        rate: f32,
    ) -> bool {
        let wanted = bearing.unwrap_or(world.units().facing[unit]);
        let facing = turned(
            self.turret(world, unit, attack),
            wanted,
            rate * world.settings().tick_seconds(),
        );
        match bearing {
            None if facing == wanted => self.turrets.remove(&turret),
            _ => self.turrets.insert(turret, facing),
        };
        facing == wanted
    }

    pub(crate) fn aim(&mut self, unit: UnitId, attack: u8, at: Option<UnitId>) {
        self.weapons[unit][usize::from(attack)].aimed_at = at;
    }

    /// Lets projectiles fly on, and carries out every queued [`Effect::Strike`].
    pub(crate) fn begin_tick(&mut self, world: &mut World) {
        self.blows.clear();
        self.fly(world);
        self.strike_as_told(world);
    }

    /// Stops counting what has landed, since that is about to do its damage.
    pub(crate) fn end_tick(&mut self) {
        for (target, damage) in self.landed.drain(..) {
            let incoming = &mut self.incoming[target];
            incoming.shots = incoming.shots.saturating_sub(1);
            // Starting again from 0 keeps rounding errors from adding up.
            incoming.damage = if incoming.shots == 0 { 0.0 } else { incoming.damage - damage };
        }
    }

    /// The blows that have landed in this tick.
    pub(crate) fn blows(&self) -> &[Blow] {
        &self.blows
    }

    #[inline]
    pub(crate) fn weapons(&self, unit: UnitId) -> &[Weapon] {
        &self.weapons[unit]
    }

    #[inline(always)]
    pub(crate) fn prefetch_weapons(&self, unit: UnitId) {
        self.weapons.prefetch(unit);
    }

    #[inline(always)]
    pub(crate) fn prefetch_health(&self, world: &World, unit: UnitId) {
        world.units().health.prefetch(unit);
        self.incoming.prefetch(unit);
    }

    /// Moves a weapon on, and says whether it falls now. The wind-up is a part of the cooldown.
    pub(crate) fn swing(
        &mut self,
        world: &World,
        unit: UnitId,
        attack: u8,
        aimed_at: Option<UnitId>,
    ) -> bool {
        let details = &world.kind_of(unit).attacks[usize::from(attack)];
        let [wind_up, cooldown] =
            world.timing_of(unit, details).map(|seconds| world.settings().ticks(seconds));
        let weapon = &mut self.weapons[unit][usize::from(attack)];
        let falls = wind_up == 0 || weapon.is_raised && weapon.due == world.tick();
        let pause = if falls { cooldown.saturating_sub(wind_up).max(1) } else { wind_up };
        *weapon = Weapon { due: world.tick().after(pause), is_raised: !falls, aimed_at };
        falls
    }

    /// When the first of a unit's weapons is due.
    #[inline]
    pub(crate) fn ready_at(&self, unit: UnitId) -> Option<Tick> {
        self.weapons[unit].iter().map(|weapon| weapon.due).min()
    }

    /// What a unit will have left of its health and shield when the shots in the air have landed.
    #[inline]
    pub(crate) fn health_left(&self, world: &World, unit: UnitId) -> f32 {
        let left = world.units().health[unit] - self.incoming[unit].damage;
        if left > 0.0 { left } else { left + world.shield_of(unit) }
    }

    /// Uses one attack on one target, which it hurts only if that is an enemy or it `is_forced`.
    pub(crate) fn strike(
        &mut self,
        world: &mut World,
        unit: UnitId,
        attack: u8,
        target: &Target,
        is_forced: bool,
    ) {
        let (kind, team) = (world.units().identity[unit].kind, world.units().body[unit].team);
        let details = &world.kind_of(unit).attacks[usize::from(attack)];
        let damage = world.modified(unit, Stat::Damage, details.damage);
        let map = world.grid().terrain();
        let height =
            if map.has_levels() { map.height_at(world.units().position[unit]) } else { 0.0 };
        let is_spared = |&other: &UnitId| {
            !world.relations().enemies(team).contains(world.units().body[other].team)
        };
        let forced = target.unit.filter(|_| is_forced).filter(is_spared);
        let strike = Strike { from: unit, team, kind, attack, damage, height, forced };
        let projectile = details.projectile_speed.map(|speed| {
            self.next_projectile += 1;
            let id = ProjectileId::from_number(self.next_projectile - 1);
            Projectile::launch(world, id, strike, target, speed)
        });
        let id = projectile.as_ref().map(|projectile| projectile.id);
        world.emit(report::attack(unit, target.unit, kind, attack, id));
        let Some(projectile) = projectile else {
            let promise = strike.promise(world, target.unit);
            self.expect(promise);
            self.landed.extend(promise);
            return self.land(world, &strike, target.unit, target.centre(), None);
        };
        self.expect(projectile.promise());
        self.projectiles.push(projectile);
    }

    fn expect(&mut self, promise: Option<(UnitId, f32)>) {
        if let Some((target, damage)) = promise {
            let incoming = &mut self.incoming[target];
            *incoming = Incoming { shots: incoming.shots + 1, damage: incoming.damage + damage };
        }
    }

    /// The attacker must still be alive, and its target on the map.
    fn strike_as_told(&mut self, world: &mut World) {
        for effect in world.take_strikes() {
            let Effect::Strike { unit, attack, target: named } = effect else {
                continue;
            };
            let on = |other| world.units().is_present(other).then(|| Target::unit(world, other));
            let target = match (named, named.actor()) {
                (Named::Ground(point), _) => Some(Target::ground(point)),
                (_, Some(Actor::Unit(other))) => on(other),
                (_, Some(Actor::Squad(squad))) => {
                    world.squads().get(squad).and_then(|squad| on(squad.commander))
                }
                _ => None,
            };
            if let Some(target) = target.filter(|_| world.units().contains(unit)) {
                self.strike(world, unit, attack, &target, matches!(named, Named::Forced(_)));
            }
        }
    }

    fn fly(&mut self, world: &mut World) {
        let mut projectiles = std::mem::take(&mut self.projectiles);
        projectiles.retain_mut(|projectile| {
            let Flight::Landed(on) = projectile.fly(world) else { return true };
            self.landed
                .extend(projectile.promise().filter(|&(target, _)| world.units().contains(target)));
            self.land(world, &projectile.strike, on, projectile.position, Some(projectile.id));
            false
        });
        self.projectiles = projectiles;
    }

    fn land(
        &mut self,
        world: &mut World,
        strike: &Strike,
        on: Option<UnitId>,
        at: Vec2,
        projectile: Option<ProjectileId>,
    ) {
        let splash = strike.details(world).splash;
        if splash > 0.0 || projectile.is_some() {
            world.emit(report::impact(projectile, at, splash));
        }
        if strike.details(world).heals {
            // Only a unit that has gone since is refused.
            return on
                .into_iter()
                .for_each(|unit| drop(world.queue(Effect::Heal { unit, amount: strike.damage })));
        }
        let target = on.filter(|&unit| strike.can_hurt(world, unit));
        if splash == 0.0 {
            return self.blows.extend(target.map(|unit| strike.on(world, unit)));
        }
        let centre = target.map_or(at, |unit| world.units().position[unit]);
        let near = strike.prey_near(world, centre, splash);
        let victims = Blast::new(target, centre, splash)
            .victims(near.map(|unit| (unit, world.units().position[unit])));
        self.blows.extend(victims.map(|unit| strike.on(world, unit)));
    }

    fn arm(&mut self, world: &World, unit: UnitId) {
        let weapons = SmallVec::from_elem(Weapon::default(), world.kind_of(unit).attacks.len());
        self.weapons.put(unit, weapons);
        self.incoming.put(unit, Incoming::default());
    }
}
