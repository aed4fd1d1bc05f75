//! One unit's attacks in one tick.

use smallvec::SmallVec;
use warband_model::{Attack, UnitId};
use warband_multitarget::Pick;
use warband_units::World;

use crate::battle::Weapon;
use crate::fighter::{Cause, Duty, Effort};
use crate::mark::{Mark, Reach, can_hit, sight_of};
use crate::{Battle, Tactics};

impl Battle {
    /// Raises or lets fall those of a unit's weapons that are due, if anyone is within their reach.
    pub(crate) fn loose_volley(&mut self, world: &mut World, tactics: &mut Tactics, unit: UnitId) {
        if matches!(tactics.fighters[unit].duty, Duty::Approach { .. }) {
            return;
        }
        let Some(mark) = tactics.mark_of(world, unit) else { return };
        let picks = match &world.kind_of(unit).attacks[..] {
            [attack] if attack.targets == 1 => self.pick_one(world, tactics, unit, attack, mark),
            attacks => self.pick_several(world, tactics, unit, attacks, mark),
        };
        let Some((_, first)) = picks.first() else { return };
        world.turn_to(unit, first.centre);
        if tactics.fighters[unit].effort == Effort::Closing {
            tactics.enlist(unit, world.tick());
        }
        for picks in picks.chunk_by(|a, b| a.0 == b.0) {
            let attack = picks[0].0;
            if self.swing(world, unit, attack) {
                picks.iter().for_each(|(_, mark)| self.strike(world, unit, attack, mark));
            }
        }
    }

    /// Moves a weapon on, and says whether it falls now. The wind-up is a part of the cooldown, and
    /// is lost if nobody is within reach when it ends.
    fn swing(&mut self, world: &World, unit: UnitId, attack: u8) -> bool {
        let details = &world.kind_of(unit).attacks[usize::from(attack)];
        let [wind_up, cooldown] =
            [details.wind_up, details.cooldown].map(|seconds| world.settings().ticks(seconds));
        let weapon = &mut self.weapons[unit][usize::from(attack)];
        let falls = wind_up == 0 || weapon.is_raised && weapon.due == world.tick();
        let pause = if falls { cooldown.saturating_sub(wind_up).max(1) } else { wind_up };
        *weapon = Weapon { due: world.tick().after(pause), is_raised: !falls };
        falls
    }

    /// A single attack stays on its unit's mark, unless arrows in the air will kill that anyway.
    fn pick_one(
        &mut self,
        world: &World,
        tactics: &mut Tactics,
        unit: UnitId,
        attack: &Attack,
        mut mark: Mark,
    ) -> Picks {
        let reach = Reach::of(world, unit, attack);
        if !can_hit(attack, &mark) || !tactics.is_in_reach(world, unit, &mark, &reach) {
            return Picks::new();
        }
        if !attack.melee && mark.unit.is_some_and(|target| self.is_doomed(world, target)) {
            mark = tactics.switch_in_place(world, self, unit).unwrap_or(mark);
        }
        [(0, mark)].into_iter().collect()
    }

    /// Several attacks share out the nearest enemies, after the one that an order names.
    fn pick_several(
        &mut self,
        world: &World,
        tactics: &mut Tactics,
        unit: UnitId,
        attacks: &[Attack],
        mark: Mark,
    ) -> Picks {
        let (body, position) = (&world.units().body[unit], world.units().position[unit]);
        let reaches: SmallVec<[Reach; 4]> =
            attacks.iter().map(|attack| Reach::of(world, unit, attack)).collect();
        let longest = reaches.iter().map(|reach| reach.most).fold(0.0, f32::max);
        let is_ordered = tactics.fighters[unit].cause == Cause::Ordered;

        self.enemies.clear();
        self.enemies
            .push((if is_ordered { f32::MIN } else { mark.gap(position, body.radius) }, mark));
        if mark.unit.is_some() {
            let within = sight_of(world, unit).min(longest + body.radius + world.largest_extent());
            let near = world.units_near(position, within, world.relations().enemies(body.team));
            let others = near.filter(|&other| Some(other) != mark.unit);
            let others = others.map(|other| Mark::unit(world, other));
            self.enemies.extend(others.map(|other| (other.gap(position, body.radius), other)));
        }
        self.enemies.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.unit.cmp(&b.1.unit)));

        let (weapons, enemies) = (&self.weapons[unit], &self.enemies);
        let targets = attacks.iter().zip(weapons);
        let targets = targets
            .map(|(attack, weapon)| if weapon.due <= world.tick() { attack.targets } else { 0 });
        let picks = self.volley.pick(targets, enemies.len(), |attack, enemy| {
            let enemy = &enemies[enemy].1;
            can_hit(&attacks[attack], enemy)
                && tactics.is_in_reach(world, unit, enemy, &reaches[attack])
        });
        picks.iter().map(|&Pick { attack, enemy, .. }| (attack as u8, enemies[enemy].1)).collect()
    }
}

/// Attacks, in their order, each with a mark.
type Picks = SmallVec<[(u8, Mark); 3]>;
