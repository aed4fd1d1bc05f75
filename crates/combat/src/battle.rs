//! The lasting facts of fighting: weapons that are not ready, and shots in the air.

use std::collections::BTreeSet;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use warband_grid::Area;
use warband_model::{
    Attack, Blow, Effect, Error, KindId, ProjectileId, Stat, Target, Team, Tick, UnitId, report,
};
use warband_multitarget::{Blast, Volley};
use warband_units::facts::{can_count_on, require};
use warband_units::{Column, LOOK_AHEAD, Notice, World};

use crate::mark::Mark;
use crate::projectile::Flight;
use crate::{Projectile, Tactics};

/// One of a unit's attacks.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Weapon {
    /// When it can next be raised, or if it is raised, when it falls.
    pub due: Tick,
    pub is_raised: bool,
}

/// The arrows that are on their way to one unit.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Incoming {
    shots: u32,
    damage: f32,
}

/// One use of an attack, with all that must be known of an attacker that may be dead when it lands.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Strike {
    pub from: UnitId,
    pub team: Team,
    pub kind: KindId,
    pub attack: u8,
    pub damage: f32,
}

impl Strike {
    pub fn details<'a>(&self, world: &'a World) -> &'a Attack {
        &world.rules().kinds()[usize::from(self.kind.number())].attacks[usize::from(self.attack)]
    }

    pub fn on(&self, world: &World, to: UnitId) -> Blow {
        let defense = world.modified(to, Stat::Defense, world.kind_of(to).defense);
        report::blow(self.from, to, self.team, self.kind, self.attack, self.damage, defense)
    }

    pub fn can_hurt(&self, world: &World, unit: UnitId) -> bool {
        world.units().is_present(unit)
            && world.relations().enemies(self.team).contains(world.units().body[unit].team)
            && self.details(world).hits.includes(world.units().body[unit].flying)
    }

    /// The units it can hurt whose bodies may reach to within `reach` of a point.
    pub fn prey_near<'a>(
        &self,
        world: &'a World,
        point: Vec2,
        reach: f32,
    ) -> impl Iterator<Item = UnitId> + use<'a> {
        let (strike, area) = (*self, Area::around(point, reach + world.largest_extent()));
        let near = world.index().candidates(area, world.relations().enemies(self.team));
        near.filter(move |&unit| strike.can_hurt(world, unit))
    }
}

/// Every unit's weapons, and all projectiles.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Battle {
    pub(crate) weapons: Column<SmallVec<[Weapon; 2]>>,
    incoming: Column<Incoming>,
    projectiles: Vec<Projectile>,
    next_projectile: u64,
    #[serde(skip)]
    blows: Vec<Blow>,
    #[serde(skip)]
    pub(crate) volley: Volley,
    #[serde(skip)]
    pub(crate) enemies: Vec<(f32, Mark)>,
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
        require(can_count_on(self.next_projectile), "projectiles")?;
        require(self.projectiles.iter().all(|shot| shot.is_sound(world)), "projectiles")
    }

    /// Takes note of new units.
    pub fn listen(&mut self, world: &World, notices: &[Notice]) {
        for &notice in notices {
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

    /// The fight phase: projectiles fly on, and units strike and shoot. Returns the blows that
    /// landed, which have yet to do their damage.
    pub fn fight(&mut self, world: &mut World, tactics: &mut Tactics) -> &[Blow] {
        self.blows.clear();
        self.fly(world);
        self.strike_as_told(world);
        let rows = tactics.enlisted.rows_that(tactics.strike_at.rows(), |&due| due <= world.tick());
        tactics.scratch.list_due(world, rows);
        for index in 0..tactics.scratch.due.len() {
            let unit = tactics.scratch.due[index];
            tactics.prefetch_due(world, index);
            tactics
                .scratch
                .due
                .get(index + LOOK_AHEAD)
                .inspect(|&&later| self.weapons.prefetch(later));
            if self.ready_at(unit).is_some_and(|ready| ready <= world.tick()) {
                self.loose_volley(world, tactics, unit);
            }
            tactics.strike_at[unit] = self.ready_at(unit).unwrap_or(world.tick());
        }
        tactics.scratch.neighbourhood.clear();
        self.blows.iter().for_each(|blow| tactics.answer(world, blow));
        &self.blows
    }

    /// When the first of a unit's weapons is due.
    #[inline]
    fn ready_at(&self, unit: UnitId) -> Option<Tick> {
        self.weapons[unit].iter().map(|weapon| weapon.due).min()
    }

    /// Whether the arrows already in the air will kill a unit.
    #[inline]
    pub(crate) fn is_doomed(&self, world: &World, unit: UnitId) -> bool {
        let damage = self.incoming[unit].damage;
        damage >= world.units().health[unit]
            && damage >= world.units().health[unit] + world.shield_of(unit)
    }

    /// Uses one attack on one mark.
    pub(crate) fn strike(&mut self, world: &mut World, unit: UnitId, attack: u8, mark: &Mark) {
        let (kind, team) = (world.units().identity[unit].kind, world.units().body[unit].team);
        let details = &world.kind_of(unit).attacks[usize::from(attack)];
        let damage = world.modified(unit, Stat::Damage, details.damage);
        let strike = Strike { from: unit, team, kind, attack, damage };
        let projectile = details.projectile_speed.map(|speed| {
            self.next_projectile += 1;
            let id = ProjectileId::from_number(self.next_projectile - 1);
            Projectile::launch(world, id, strike, mark, speed)
        });
        let id = projectile.as_ref().map(|projectile| projectile.id);
        world.emit(report::attack(unit, mark.unit, kind, attack, id));
        let Some(projectile) = projectile else {
            return self.land(world, &strike, mark.unit, mark.centre, None);
        };
        if let Some((target, damage)) = projectile.promise() {
            let incoming = &mut self.incoming[target];
            *incoming = Incoming { shots: incoming.shots + 1, damage: incoming.damage + damage };
        }
        self.projectiles.push(projectile);
    }

    /// Carries out every queued [`Effect::Strike`] whose two ends are still on the map.
    fn strike_as_told(&mut self, world: &mut World) {
        for index in 0..world.queued_effects().len() {
            let Effect::Strike { unit, attack, target } = world.queued_effects()[index] else {
                continue;
            };
            let on = |other| world.units().is_present(other).then(|| Mark::unit(world, other));
            let mark = match target {
                Target::Unit(other) => on(other),
                Target::Squad(squad) => {
                    world.squads().get(squad).and_then(|squad| on(squad.commander))
                }
                Target::Ground(point) => Some(Mark::ground(point)),
                _ => None,
            };
            if let Some(mark) = mark.filter(|_| world.units().is_present(unit)) {
                self.strike(world, unit, attack, &mark);
            }
        }
    }

    fn fly(&mut self, world: &mut World) {
        let mut projectiles = std::mem::take(&mut self.projectiles);
        projectiles.retain_mut(|projectile| {
            let Flight::Landed(on) = projectile.fly(world) else { return true };
            if let Some((target, damage)) = projectile.promise()
                && world.units().contains(target)
            {
                let incoming = &mut self.incoming[target];
                incoming.shots = incoming.shots.saturating_sub(1);
                // Starting again from 0 keeps rounding errors from adding up.
                incoming.damage = if incoming.shots == 0 { 0.0 } else { incoming.damage - damage };
            }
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
