//! Effects, modifiers and upgrades.

use warband::{Effect, Modifier, ModifierKey, Stat, Target, UnitId};

use crate::boundary::{Result, choose, given, guard, lent};
use crate::orders::aim_at;
use crate::{WARBAND_NONE, WarbandActor, WarbandGame, WarbandStatus, WarbandVec2, types};

/// What an effect does to `unit`, and which other fields of a WarbandEffect it reads.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarbandEffectType {
    /// Takes `amount` of health. The unit `other`, unless that is WARBAND_NONE, is named as the killer.
    Damage,
    /// Gives `amount` of health.
    Heal,
    /// Takes the next `amount` of damage, for `seconds`.
    Shield,
    /// Puts it on the free ground nearest to `point`.
    Teleport,
    /// Throws it by `point`.
    KnockBack,
    /// Takes it out of the game, without a death.
    Remove,
    /// Takes it off the map.
    LeaveMap,
    /// Brings it back near `point`: within `amount` tiles, unless that is 0.
    EnterMap,
    /// Puts it into the unit `other`.
    Board,
    /// Gives it to `team`.
    ChangeTeam,
    /// Turns it into `kind`.
    Transform,
    /// Uses its `attack` on `other` at once, or on `point` if that is WARBAND_NONE.
    Strike,
    /// Gives it `modifier`.
    Modify,
    /// Takes away those with the key of `modifier`.
    Unmodify,
    /// Gives `modifier` to all units of `team` and `kind`, those that come later too. It reads no `unit`.
    Upgrade,
    /// Takes away such upgrades with the key of `modifier`.
    Downgrade,
}

/// A figure that a modifier changes. The last three are conditions, which hold while above 0.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarbandStat {
    /// Tiles a second.
    Speed,
    /// How far it sees.
    Sight,
    /// Of each attack that is not melee.
    Range,
    /// Of each attack.
    Damage,
    /// What is taken off each hit.
    Defense,
    /// Its health when whole.
    MaxHealth,
    /// Of each attack.
    Cooldown,
    /// How far it finds hidden units.
    Detection,
    /// It does nothing.
    Stunned,
    /// It uses no attack.
    Disarmed,
    /// Others see it only through a detector.
    Hidden,
}

/// A change to a figure, which becomes its base times all factors, plus all bonuses.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WarbandModifier {
    /// A WarbandStat.
    pub stat: u32,
    /// Multiplies it, so 1 leaves it be.
    pub factor: f32,
    /// Is added afterwards.
    pub bonus: f32,
    /// How long it lasts; INFINITY until it is taken away.
    pub seconds: f32,
    /// A name of your own by which to renew it or take it away; 0 for none.
    pub key: u32,
    /// How many with its key count at once; 0 is as 1.
    pub stacks: u32,
}

/// A change that takes place in the next tick. Start from all zeros, and set what its type reads.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WarbandEffect {
    /// A WarbandEffectType.
    pub effect_type: u32,
    /// A kind.
    pub kind: u32,
    /// A team.
    pub team: u32,
    /// Which of its kind's attacks, counted from 0.
    pub attack: u32,
    /// Whom it happens to.
    pub unit: u64,
    /// Who else takes part.
    pub other: WarbandActor,
    /// A place or a distance.
    pub point: WarbandVec2,
    /// How much.
    pub amount: f32,
    /// For how long.
    pub seconds: f32,
    /// A modifier.
    pub modifier: WarbandModifier,
}

impl WarbandModifier {
    fn meaning(self) -> Result<Modifier> {
        let stat = choose!(self.stat, WarbandStat {
            Speed => Stat::Speed,
            Sight => Stat::Sight,
            Range => Stat::Range,
            Damage => Stat::Damage,
            Defense => Stat::Defense,
            MaxHealth => Stat::MaxHealth,
            Cooldown => Stat::Cooldown,
            Detection => Stat::Detection,
            Stunned => Stat::Stunned,
            Disarmed => Stat::Disarmed,
            Hidden => Stat::Hidden,
        });
        let mut modifier = Modifier::times(stat, self.factor, self.seconds);
        (modifier.bonus, modifier.key) =
            (self.bonus, (self.key > 0).then_some(ModifierKey(self.key)));
        // What is too many becomes 0, which the engine refuses.
        modifier.stacks = self.stacks.max(1).try_into().unwrap_or(0);
        Ok(modifier)
    }
}

impl WarbandEffect {
    fn meaning(&self) -> Result<Effect> {
        let Self { amount, seconds, .. } = *self;
        let (unit, point, key) =
            (UnitId::from_number(self.unit), self.point.into(), ModifierKey(self.modifier.key));
        let (other, has_other) =
            (UnitId::from_number(self.other.id), self.other.id != WARBAND_NONE);
        let (team, kind) = (|| types::team(self.team), || types::kind(self.kind));
        Ok(choose!(self.effect_type, WarbandEffectType {
            Damage => Effect::Damage { unit, amount, source: has_other.then_some(other) },
            Heal => Effect::Heal { unit, amount },
            Shield => Effect::Shield { unit, amount, seconds },
            Teleport => Effect::Teleport { unit, to: point },
            KnockBack => Effect::KnockBack { unit, by: point },
            Remove => Effect::Remove { unit },
            LeaveMap => Effect::LeaveMap { unit },
            EnterMap => match amount {
                0.0 => Effect::EnterMap { unit, near: point },
                distance => Effect::EnterMapWithin { unit, near: point, distance },
            },
            Board => Effect::Board { unit, carrier: other },
            ChangeTeam => Effect::ChangeTeam { unit, team: team()? },
            Transform => Effect::Transform { unit, kind: kind()? },
            Strike => Effect::Strike {
                unit,
                attack: self.attack.try_into().unwrap_or(u8::MAX),
                target: if has_other { aim_at(self.other.into()) } else { Target::Ground(point) },
            },
            Modify => Effect::Modify { unit, modifier: self.modifier.meaning()? },
            Unmodify => Effect::Unmodify { unit, key },
            Upgrade => Effect::Upgrade { team: team()?, kind: kind()?, modifier: self.modifier.meaning()? },
            Downgrade => Effect::Downgrade { team: team()?, kind: kind()?, key },
        }))
    }
}

/// Queues an effect for the next tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warband_apply(
    game: *mut WarbandGame,
    effect: *const WarbandEffect,
) -> WarbandStatus {
    guard(|| Ok(lent(game)?.0.apply(given(effect)?.meaning()?)?))
}
