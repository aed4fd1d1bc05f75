//! What counts for and against a target, as far as can be told without looking for a slot.

use warband_model::{Attack, Stat};

use super::situation::Situation;
use crate::fighter::Duty;
use crate::score::{Prospect, Threat, seconds_to_back_off, seconds_to_close};
use crate::target::{Reach, Target};

impl Situation<'_> {
    /// For the attack that it would use, if it has one, and from where it would do so.
    #[inline]
    pub fn prospect(
        &self,
        target: &Target,
        attack: Option<&Attack>,
        reach: Option<Reach>,
    ) -> Prospect {
        let Situation { world, body, .. } = *self;
        let Some(enemy) = target.unit else { return Prospect::at_best(Threat::Unarmed, 1.0, 1.0) };
        let (kind, gap) = (world.kind_of(enemy), self.gap_to(target));
        let is_chosen_for_it = matches!(self.fighter.duty, Duty::Attack(_) | Duty::Approach { .. })
            || self.fighter.barrier == Some(enemy);
        let [damage, at_best] = attack.map_or([1.0; 2], |attack| {
            let plain = world.modified(self.unit, Stat::Damage, attack.damage);
            let best_bonus = attack.bonus.iter().fold(0.0, |best, (_, bonus)| bonus.max(best));
            [attack.bonus_against(kind), best_bonus].map(|bonus| (plain + bonus).max(1.0))
        });
        Prospect {
            seconds: match reach {
                Some(Reach { range, .. }) if range.spans(gap) => 0.0,
                Some(Reach { range, .. }) if gap < range.least => {
                    seconds_to_back_off(range.least - gap, body.speed, kind.speed)
                }
                Some(reach) => {
                    seconds_to_close(gap - reach.range.most, body.speed, reach.is_melee())
                }
                None => seconds_to_close(gap, body.speed, true),
            },
            threat: self.threat_of(enemy),
            health: self.battle.health_left(world, enemy) / world.max_health_of(enemy),
            harm: (damage - world.modified(enemy, Stat::Defense, kind.defense)).max(1.0) / damage,
            fit: (damage / at_best).min(1.0),
            priority: if is_chosen_for_it {
                kind.target_priority.max(1.0)
            } else {
                kind.target_priority
            },
            is_current: self.is_current(enemy),
        }
    }
}
