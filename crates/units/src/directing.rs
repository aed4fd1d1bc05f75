//! Who carries out which intent, and the only ways to write [intents and overrides](crate::intent).

use warband_model::{Actor, UnitId};

use crate::{Directive, Intent, MarchGoal, MarchOverride, MoveOverride, Notice, Status, World};

impl World {
    /// Whose directive a living unit carries out: its own, or else its squad's.
    #[inline]
    pub fn director_of(&self, unit: UnitId) -> Actor {
        if self.units.directive[unit].is_some() {
            unit.into()
        } else {
            self.units.identity[unit].squad.into()
        }
    }

    /// The intent that a living unit carries out.
    #[inline]
    pub fn intent_of(&self, unit: UnitId) -> &Intent {
        &self.units.directive[unit]
            .as_deref()
            .unwrap_or_else(|| &self.squad_of(unit).directive)
            .intent
    }

    /// An actor's directive. A unit has one only while it has orders of its own.
    pub fn directive(&self, actor: Actor) -> Option<&Directive> {
        match actor {
            Actor::Unit(unit) => {
                self.units.contains(unit).then(|| self.units.directive[unit].as_deref())?
            }
            Actor::Squad(squad) => self.squads.get(squad).map(|squad| &squad.directive),
        }
    }

    /// The units on the map that carry out an actor's directive.
    pub fn followers<'a>(&'a self, actor: &'a Actor) -> impl Iterator<Item = UnitId> + 'a {
        self.members_of(actor)
            .iter()
            .copied()
            .filter(|&unit| self.units.body[unit].on_map && self.director_of(unit) == *actor)
    }

    /// Gives an actor an intent, which is then underway. A unit thereby leaves its squad's
    /// directive, until it is given `None`.
    pub fn direct(&mut self, actor: Actor, intent: Option<Intent>) {
        let directive = intent.map(|intent| Directive { intent, ..Directive::default() });
        match actor {
            Actor::Unit(unit) if self.units.contains(unit) => {
                match (&mut self.units.directive[unit], directive) {
                    (Some(old), Some(new)) => **old = new,
                    (None, None) => {}
                    (old, new) => {
                        *old = new.map(Box::new);
                        self.notices.push(Notice::Directed(self.units.identity[unit].squad.into()));
                    }
                }
            }
            Actor::Unit(_) => return,
            Actor::Squad(squad) => match self.squads.get_mut(squad) {
                Some(squad) => squad.directive = directive.unwrap_or_default(),
                None => return,
            },
        }
        self.notices.push(Notice::Directed(actor));
        self.note_members(actor);
    }

    /// Says how far an actor's intent has come.
    pub fn report(&mut self, actor: Actor, status: Status) {
        if let Some(directive) = self.directive_mut(actor) {
            directive.status = status;
        }
    }

    /// Says whether another move is queued behind the one that an actor is making.
    pub fn mark_waypoint(&mut self, actor: Actor, is_waypoint: bool) {
        if let Some(directive) = self.directive_mut(actor) {
            directive.is_waypoint = is_waypoint;
        }
    }

    /// Whether an actor will go on from the end of its march without stopping.
    pub fn heads_for_waypoint(&self, actor: Actor) -> bool {
        self.directive(actor).is_some_and(|it| it.is_waypoint && it.march_override.is_none())
    }

    /// Has an actor march somewhere on the way to its intent's end, or with `None` no longer.
    /// Says whether that is a change.
    pub fn override_march(&mut self, actor: Actor, goal: Option<MarchGoal>) -> bool {
        let directive = self.directive_mut(actor);
        let Some(directive) =
            directive.filter(|it| it.march_override.map(|march| march.goal) != goal)
        else {
            return false;
        };
        directive.march_override =
            goal.map(|goal| MarchOverride { goal, status: Status::Underway });
        self.notices.push(Notice::Directed(actor));
        true
    }

    /// Where an actor should be marching now: by its override, or else by its intent.
    pub fn march_goal(&self, actor: Actor) -> Option<MarchGoal> {
        let directive = self.directive(actor)?;
        let (goal, status) = match (directive.march_override, directive.intent) {
            (Some(march), _) => (march.goal, march.status),
            (None, Intent::Move(to) | Intent::AttackMove(to)) => {
                (MarchGoal::Reach(to), directive.status)
            }
            (None, Intent::Follow(target)) => (MarchGoal::Follow(target), directive.status),
            (None, _) => return None,
        };
        (status == Status::Underway).then_some(goal)
    }

    /// Tells whoever asked for an actor's march how it has ended.
    pub fn report_march(&mut self, actor: Actor, status: Status) {
        match self.directive_mut(actor) {
            Some(Directive { march_override: Some(march), .. }) => march.status = status,
            Some(directive) => directive.status = status,
            None => {}
        }
    }

    fn directive_mut(&mut self, actor: Actor) -> Option<&mut Directive> {
        match actor {
            Actor::Unit(unit) => self
                .units
                .contains(unit)
                .then(|| self.units.directive[unit].as_deref_mut())
                .flatten(),
            Actor::Squad(squad) => self.squads.get_mut(squad).map(|squad| &mut squad.directive),
        }
    }

    /// Sends a living unit on a move override, or with `None` back to its march or its rest.
    #[inline]
    pub fn override_move(&mut self, unit: UnitId, move_override: Option<MoveOverride>) {
        if self.units.move_override[unit] != move_override {
            self.units.move_override[unit] = move_override;
            self.units.override_status[unit] = Status::Underway;
            self.new_overrides.push(unit);
            self.changes.note(unit);
        }
    }

    /// Says how far a unit's [`MoveOverride::Go`] has come.
    #[inline]
    pub fn report_move(&mut self, unit: UnitId, status: Status) {
        self.units.override_status[unit] = status;
    }

    /// The units whose move override has changed since [`Self::forget_new_overrides`].
    pub fn new_overrides(&self) -> &[UnitId] {
        &self.new_overrides
    }

    /// Notes that movement has taken those up.
    pub fn forget_new_overrides(&mut self) {
        self.new_overrides.clear();
    }
}

#[cfg(test)]
mod tests;
