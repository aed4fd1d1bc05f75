//! Whom to go for, and how. Nothing here changes anything.

use warband_model::{Target, UnitId};
use warband_units::{MoveOverride, Status, World};

use crate::fighter::{Berth, Cause, Duty, Effort, TilePurpose};
use crate::mark::{Mark, Reach};
use crate::placing::{Placing, Refusal};
use crate::press::Press;
use crate::{Battle, Tactics};

/// The most marks that one choice weighs in full.
const MOST_WEIGHED: usize = 8;
/// Beyond this gap, in tiles, the tiles round a moving mark will be others by the time of arrival.
pub(crate) const CHASING_GAP: f32 = 3.0;
/// After failing to get to this many places in a row, a unit is blocked.
const MOST_FAILURES: u8 = 3;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Plan {
    /// It is within reach already.
    Stand(Reach),
    Take(Berth),
    /// Make for the mark itself.
    Chase,
    Wait(Effort, Option<Berth>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub mark: Mark,
    pub plan: Plan,
    /// Whether it was made in a pitched battle.
    pub is_pitched: bool,
}

impl Tactics {
    pub(crate) fn choose(
        &mut self,
        world: &World,
        battle: &Battle,
        unit: UnitId,
        current: Option<Mark>,
    ) -> Option<Choice> {
        let chooser = |tactics| Chooser::new(tactics, world, unit, None);
        match self.fighters[unit].duty {
            Duty::Attack(Target::Ground(point)) => {
                return chooser(self).among([(Mark::ground(point), 0.0)].into_iter());
            }
            Duty::Approach { target, .. } => {
                let mark = world.units().is_present(target).then(|| Mark::unit(world, target));
                return chooser(self).among(mark.into_iter().map(|mark| (mark, 0.0)));
            }
            _ => {}
        }
        let mut candidates = std::mem::take(&mut self.scratch.candidates);
        let current = current.and_then(|mark| mark.unit);
        let duty = self.fighters[unit].duty;
        candidates.gather(world, &mut self.scratch.neighbourhood, unit, duty, current);
        let is_pitched = candidates.count() >= Press::CROWD && self.minds_press(world, unit);
        let press =
            is_pitched.then(|| candidates.nearest()).flatten().and_then(|(nearest, rank)| {
                let press = Press::around(world, &mut self.scratch.neighbourhood, unit, nearest)?;
                candidates.thin_out(world, &press, rank);
                Some(press)
            });
        let choice = (candidates.count() > 0).then(|| {
            Chooser::new(self, world, unit, press.as_ref())
                .among(candidates.best_first(world, battle, duty, current))
        });
        self.scratch.candidates = candidates;
        choice.flatten()
    }

    /// Whether a unit is a small melee fighter that picks its own targets and walks to them.
    pub(crate) fn minds_press(&self, world: &World, unit: UnitId) -> bool {
        let body = &world.units().body[unit];
        self.fighters[unit].duty.is_watchful()
            && !self.is_fixed(world, unit)
            && body.radius <= 0.5
            && body.layer.is_some()
            && world.kind_of(unit).attacks.iter().all(|attack| attack.melee)
    }
}

struct Chooser<'a> {
    tactics: &'a Tactics,
    world: &'a World,
    unit: UnitId,
    placing: Placing<'a>,
    is_ordered: bool,
    is_fixed: bool,
}

impl<'a> Chooser<'a> {
    fn new(tactics: &'a Tactics, world: &'a World, unit: UnitId, press: Option<&'a Press>) -> Self {
        let fighter = &tactics.fighters[unit];
        let shunned = fighter.shunned.filter(|&(_, until)| world.tick() < until);
        Self {
            tactics,
            world,
            unit,
            placing: Placing::new(world, &tactics.berths, unit)
                .shunning(shunned.map(|(node, _)| node))
                .minding(press),
            is_ordered: !fighter.duty.is_watchful(),
            is_fixed: tactics.is_fixed(world, unit),
        }
    }

    /// Whether a mark within the unit's sight is one to start a fight with.
    fn notices(&self, mark: &Mark, reach: Option<Reach>) -> bool {
        let Placing { body, position, nav_layer, .. } = self.placing;
        let fighter = &self.tactics.fighters[self.unit];
        let is_worth_it = |reach: Reach| {
            let leash =
                if self.is_fixed { 0.0 } else { self.tactics.leash_of(self.world, self.unit) };
            let post = fighter.post.filter(|_| !self.is_fixed).unwrap_or(position);
            let gap = mark.gap(position, body.radius);
            let way = (mark.centre - position).normalize_or_zero() * (gap - reach.most);
            reach.spans(gap)
                || mark.gap(post, body.radius) - reach.most < leash
                    && (!fighter.is_wary || nav_layer.is_clear(position, position + way, 0.05))
        };
        self.is_ordered
            || reach.is_some() && mark.unit == self.tactics.targets[self.unit]
            || reach.is_some_and(is_worth_it)
                && mark.is_seen_from(self.world, position, body.flying)
    }

    /// The mark that can be fought soonest, of several with their biases, the likeliest first.
    /// Failing that, the one to wait for.
    fn among(&self, marks: impl Iterator<Item = (Mark, f32)>) -> Option<Choice> {
        let mut best: Option<(f32, Choice)> = None;
        let mut refused: Option<(Refusal, Mark)> = None;
        let (mut weighed, is_pitched) = (0, self.placing.press.is_some());
        for (mark, bias) in marks {
            let reach = self.tactics.reach_of(self.world, self.unit, &mark);
            let gap = mark.gap(self.placing.position, self.placing.body.radius);
            let to_beat = best.map_or(f32::INFINITY, |(cost, _)| cost - bias);
            // Marks come nearest first, so the rest can be no quicker to get at either.
            let is_beaten = |reach: Reach| gap - reach.most.max(1.0) + 0.25 >= to_beat;
            if reach.is_some_and(is_beaten) || weighed == MOST_WEIGHED {
                break;
            }
            if !self.notices(&mark, reach) {
                continue;
            }
            let offer = reach.ok_or(Refusal::CannotHarm);
            match offer.and_then(|reach| self.offer(&mark, &reach, gap, to_beat)) {
                Ok((cost, plan)) if cost < to_beat => {
                    best = Some((cost + bias, Choice { mark, plan, is_pitched }));
                }
                Ok(_) => {}
                Err(refusal) => {
                    refused =
                        refused.filter(|&(best, _)| best <= refusal).or(Some((refusal, mark)));
                    // An order is given up only when none of its targets is left to try.
                    if self.is_ordered && refusal >= Refusal::NoWay {
                        continue;
                    }
                }
            }
            weighed += 1;
        }
        best.map(|(_, choice)| choice).or_else(|| {
            let (refusal, mark) = refused?;
            Some(Choice { mark, plan: self.wait(&mark, refusal)?, is_pitched })
        })
    }

    /// A way to get within reach of a mark, and how many tiles of walking it takes.
    fn offer(
        &self,
        mark: &Mark,
        reach: &Reach,
        gap: f32,
        to_beat: f32,
    ) -> Result<(f32, Plan), Refusal> {
        let (placing, shortfall) = (&self.placing, gap - reach.most);
        if (self.is_fixed || !reach.is_melee)
            && reach.extends(self.world, placing.body, placing.position, mark)
        {
            return Ok((shortfall, Plan::Stand(*reach)));
        }
        if self.is_fixed {
            return Err(if placing.body.structure { Refusal::NoWay } else { Refusal::Full });
        }
        if self.tactics.fighters[self.unit].failures >= MOST_FAILURES && placing.shunned.is_some() {
            return Err(Refusal::Blocked);
        }
        let is_shielded = |(press, unit): (&Press, _)| {
            press.shields(self.world, unit)
                || shortfall > CHASING_GAP && placing.is_behind_ranks(mark)
        };
        if placing.press.zip(mark.unit).is_some_and(is_shielded) {
            return Err(if placing.can_walk_to(mark.centre) {
                Refusal::Full
            } else {
                Refusal::NoWay
            });
        }
        let is_moving = mark.step(self.world).length() > 0.5 * self.world.settings().tick_seconds();
        if is_moving && shortfall > CHASING_GAP && placing.can_walk_to(mark.centre) {
            return Ok((shortfall, Plan::Chase));
        }
        if reach.is_melee {
            let (cost, berth) = placing.beside(mark, reach, to_beat)?;
            let is_there = berth.holds(placing.position)
                && reach.spans(gap)
                && mark
                    .outline(self.world)
                    .touches(berth.place, |tile| placing.nav_layer.is_open(tile));
            return Ok((cost, if is_there { Plan::Stand(*reach) } else { Plan::Take(berth) }));
        }
        // Any walk is worse than a shot from here, and the nearest mark is the one to walk for.
        if to_beat < f32::INFINITY {
            return Ok((f32::INFINITY, Plan::Chase));
        }
        match placing.in_range(mark, reach) {
            Ok(berth) => Ok((shortfall.max(0.0) + 0.1, Plan::Take(berth))),
            Err(Refusal::NoWay) if gap > reach.least && placing.can_walk_to(mark.centre) => {
                Ok((gap, Plan::Chase))
            }
            Err(refusal) => Err(refusal),
        }
    }

    /// What to do about a mark that cannot be fought now; `None` to let it be.
    fn wait(&self, mark: &Mark, refusal: Refusal) -> Option<Plan> {
        let fighter = &self.tactics.fighters[self.unit];
        let effort = match refusal {
            Refusal::Full => Effort::Waiting,
            Refusal::Blocked => Effort::Blocked,
            Refusal::NoWay => Effort::Unreachable,
            Refusal::CannotHarm => Effort::Escorting,
        };
        let is_provoked =
            fighter.cause == Cause::Provoked && self.tactics.targets[self.unit] == mark.unit;
        let is_worth_it = refusal == Refusal::Full || refusal == Refusal::Blocked && is_provoked;
        if !self.is_ordered && (self.is_fixed || !is_worth_it) {
            return None;
        }
        if self.is_fixed {
            return Some(Plan::Wait(effort, None));
        }
        let has_stayed = self.tactics.targets[self.unit] == mark.unit
            && fighter.mark_was_at.distance(mark.centre) < 0.5;
        let units = self.world.units();
        let has_stopped = units.move_override[self.unit] == Some(MoveOverride::Wait);
        if refusal == Refusal::NoWay {
            // It first goes as near as it can.
            let is_there = has_stayed
                && (fighter.effort == effort
                    || units.move_override[self.unit] == Some(MoveOverride::Go(mark.centre))
                        && units.override_status[self.unit] != Status::Underway);
            return Some(if is_there { Plan::Wait(effort, None) } else { Plan::Chase });
        }
        if self.placing.press.is_some() {
            return Some(Plan::Wait(effort, self.placing.in_file(mark, has_stopped)));
        }
        let berth = self.tactics.berths.of(self.unit).copied();
        let kept = berth.filter(|berth| berth.purpose == TilePurpose::Wait && has_stayed);
        Some(Plan::Wait(
            effort,
            match kept {
                Some(berth) if !has_stopped || berth.holds(self.placing.position) => Some(berth),
                _ if has_stayed && has_stopped && fighter.effort == effort => self.placing.here(),
                _ => self.placing.in_line(mark),
            },
        ))
    }
}
