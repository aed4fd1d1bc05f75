//! What a host, a command and a hook can all do, written once.

/// The methods that `Game` and [`Context`](crate::Context) share. Each of those supplies `world`,
/// `queues`, `input` and `select`, and has the names in scope.
#[macro_export]
macro_rules! shared_face {
    () => {
        /// What a team sees and has seen, once [`Self::track_fog`] has been called for it.
        pub fn fog(&self, team: Team) -> Option<&Fog> {
            self.world().fog(team)
        }

        /// The orders of a unit or squad, the running one first.
        pub fn orders(&self, actor: impl Into<Actor>) -> impl Iterator<Item = QueuedOrder> + '_ {
            self.queues().queue(actor.into())
        }

        /// The order that a unit is carrying out: its own, or else its squad's.
        pub fn current_order(&self, unit: UnitId) -> Option<QueuedOrder> {
            self.orders(unit)
                .next()
                .or_else(|| self.orders(self.world().unit(unit)?.squad().id()).next())
        }

        /// The game's own state of this type, if it has been set.
        pub fn state<T: Persistent>(&self) -> Option<&T> {
            self.queues().state()
        }

        /// The commands of one of the game's own types in the queue of a unit or squad, as they are now.
        pub fn commands<T: Command>(
            &self,
            actor: impl Into<Actor>,
        ) -> impl Iterator<Item = (OrderId, &T)> {
            self.queues().commands(actor.into())
        }

        /// Gives an order to any list of units, as a player does with a box and a click. Returns each
        /// group that got it, with the id of its order.
        ///
        /// A whole squad is ordered as it is, and one member of it alone. Several members become a squad of
        /// their own, so that they march in formation. Unless the order replaces their queue, they take a
        /// copy of their old squad's along, under new ids. Groups that are sent to one place stand side by
        /// side there, with those that have no melee behind. Units that are gone, structures that would have
        /// to move and the order's own target are left out.
        pub fn order_selection(
            &mut self,
            units: &[UnitId],
            order: Order,
            queueing: Queueing,
        ) -> Result<Vec<(Actor, OrderId)>, Error> {
            self.select(units, order, queueing)
        }

        /// Takes one order out of a queue, and leaves the rest.
        pub fn cancel(&mut self, actor: impl Into<Actor>, order: OrderId) -> Result<(), Error> {
            self.input(Input::Cancel(actor.into(), order)).map(drop)
        }

        /// Makes a squad and its members.
        pub fn spawn_squad(&mut self, plan: &SquadPlan) -> Result<SquadId, Error> {
            self.input(Input::SpawnSquad(plan.clone())).map(SquadId::from_number)
        }

        /// Makes one unit in a squad of its own: a structure at the point if it
        /// can be placed there, any other on the nearest free ground.
        pub fn spawn_unit(&mut self, kind: &str, team: Team, at: Vec2) -> Result<UnitId, Error> {
            let kind =
                self.world().rules().kind_id(kind).ok_or_else(|| Error::NoSuchKind(kind.into()))?;
            self.input(Input::SpawnUnit(kind, team, at)).map(UnitId::from_number)
        }

        /// Queues an effect, such as damage or a removal, for the next effect phase: this tick's from a
        /// command or a damage rule, and otherwise the next tick's, as for a damage rule's strike.
        pub fn apply(&mut self, effect: Effect) -> Result<(), Error> {
            self.input(Input::Effect(effect)).map(drop)
        }

        /// Changes terrain. Units under a new wall are moved out before they next take a step.
        pub fn paint(&mut self, area: Area, terrain: Terrain) -> Result<(), Error> {
            self.input(Input::Paint(area, terrain)).map(drop)
        }

        /// Changes how two different teams stand to each other.
        pub fn set_relation(
            &mut self,
            one: Team,
            other: Team,
            relation: Relation,
        ) -> Result<(), Error> {
            self.input(Input::Relation(one, other, relation)).map(drop)
        }

        /// Takes units of one team out of their squads and makes a new one of them, with no orders and
        /// the first one's formation and stance. This is also how a squad is split.
        pub fn form_squad(&mut self, name: &str, units: &[UnitId]) -> Result<SquadId, Error> {
            self.input(Input::FormSquad(name.into(), units.into())).map(SquadId::from_number)
        }

        /// Moves units into a squad of their team, whose orders they take up. This is also how squads
        /// are merged: one that loses its last member is gone.
        pub fn join_squad(&mut self, squad: SquadId, units: &[UnitId]) -> Result<(), Error> {
            self.input(Input::JoinSquad(squad, units.into())).map(drop)
        }

        /// Changes a squad's shape, for the march it is on and all later ones.
        pub fn set_formation(&mut self, squad: SquadId, formation: Formation) -> Result<(), Error> {
            self.input(Input::Formation(squad, formation)).map(drop)
        }

        /// Changes when a squad fights, and so all its members.
        pub fn set_stance(&mut self, squad: SquadId, stance: Stance) -> Result<(), Error> {
            self.input(Input::Stance(squad, stance)).map(drop)
        }

        /// Changes when one unit fights, until its squad's stance is next set.
        pub fn set_unit_stance(&mut self, unit: UnitId, stance: Stance) -> Result<(), Error> {
            self.input(Input::UnitStance(unit, stance)).map(drop)
        }

        /// Marks a unit with a number of the host's own, which is saved with it.
        pub fn set_tag(&mut self, unit: UnitId, tag: u64) -> Result<(), Error> {
            self.input(Input::Tag(unit, tag)).map(drop)
        }

        /// Sets the game's own state of a type in its `Extensions`.
        pub fn set_state<T: Persistent>(&mut self, state: &T) -> Result<(), Error> {
            self.input(Input::State(Stored::new(state)?)).map(drop)
        }

        /// Changes `Settings::path_budget` and
        /// `Settings::field_budget`. Each is from 1, or `None` to suit it
        /// to the number of units.
        pub fn set_budgets(&mut self, path: Option<u32>, field: Option<u32>) -> Result<(), Error> {
            self.input(Input::Budgets { path, field }).map(drop)
        }

        /// Starts or stops keeping a team's [fog of war](Self::fog). Teams that are not tracked cost
        /// nothing, and stopping forgets what was explored. The fog is saved and hashed, so all peers
        /// must track the same teams.
        pub fn track_fog(&mut self, team: Team, is_tracked: bool) -> Result<(), Error> {
            self.input(Input::TrackFog(team, is_tracked)).map(drop)
        }
    };
}
