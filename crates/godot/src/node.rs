//! The node: its properties, its clock, and starting, saving and loading.

use godot::classes::TileMapLayer;
use godot::prelude::*;
use warband::{Extensions, Game, Vec2};

use crate::{Result, levels};

/// A game of Warband. It starts when it is ready, if it has a scenario or a terrain.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct Warband {
    /// A scenario, or a bare `.map`.
    #[export(file = "*.toml,*.map")]
    scenario: GString,
    /// The terrain, in place of the scenario's. A tile is what its custom data `terrain` names, or
    /// else rock if it has a collision polygon, or else ground.
    #[export]
    terrain: Option<Gd<TileMapLayer>>,
    /// What a cell of `terrain` is that has no tile.
    #[export]
    #[init(val = "rock".into())]
    empty_cells: GString,
    /// Whether it steps by itself, at the game's tick rate.
    #[export]
    #[init(val = true)]
    running: bool,
    /// The instance colour of each team, from team 1. Further teams repeat them.
    #[export]
    #[init(val = [Color::DODGER_BLUE, Color::ORANGE_RED, Color::GOLD, Color::ORCHID].into())]
    pub(crate) team_colors: PackedColorArray,
    /// The units whose custom data has an alpha of 1, such as those that are selected.
    #[var]
    pub(crate) highlighted: PackedInt64Array,
    /// Why the last call that was refused was.
    #[var(no_set)]
    last_error: GString,

    pub(crate) game: Option<Game>,
    /// The cell of `terrain` that is the map's top left tile.
    pub(crate) origin: Vector2i,
    /// How far the frame is from the last tick to the next, from 0 to 1.
    pub(crate) between: f32,
    pub(crate) has_ended: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for Warband {
    fn ready(&mut self) {
        if !self.scenario.is_empty() || self.terrain.is_some() {
            self.start();
        }
    }

    /// A frame takes two ticks at most, so a slow machine slows the game and keeps its frames.
    fn process(&mut self, delta: f64) {
        let Some(game) = self.game.as_ref().filter(|_| self.running) else { return };
        self.between =
            (self.between + delta as f32 / game.world().settings().tick_seconds()).min(2.0);
        while self.between >= 1.0 {
            self.between -= 1.0;
            self.step();
        }
    }
}

#[godot_api]
impl Warband {
    /// A unit has come, also one that the game starts with.
    #[signal]
    pub(crate) fn unit_spawned(unit: i64, kind: GString);
    /// `killer` is -1 if there was none.
    #[signal]
    pub(crate) fn unit_died(unit: i64, kind: GString, team: i64, at: Vector2, killer: i64);
    /// It has left the game without a death.
    #[signal]
    pub(crate) fn unit_removed(unit: i64);
    /// A unit has struck or shot. `target` is -1 for the ground.
    #[signal]
    pub(crate) fn attacked(unit: i64, target: i64, attack: i64);
    /// A blow has landed.
    #[signal]
    pub(crate) fn hit(unit: i64, target: i64, damage: f32);
    /// A shot has come down.
    #[signal]
    pub(crate) fn impact(at: Vector2, splash: f32);
    /// An order of these units has ended, as `Done`, `Cancelled`, `Unreachable` and so on.
    #[signal]
    pub(crate) fn order_ended(units: PackedInt64Array, order: GString, outcome: GString);
    /// One of the scenario's endings has come about.
    #[signal]
    pub(crate) fn ended(is_victory: bool, message: GString);
    /// A tick is over, and its other signals have been emitted.
    #[signal]
    pub(crate) fn ticked();
    /// A call was refused. With nothing connected, the reason goes to Godot's errors.
    #[signal]
    pub(crate) fn refused(reason: GString);

    /// Starts anew from `scenario` and `terrain`.
    #[func]
    fn start(&mut self) -> bool {
        let level = levels::load(&self.scenario, self.terrain.as_ref(), &self.empty_cells);
        let started = level.and_then(|(scenario, origin)| Ok((Game::new(&scenario)?, origin)));
        let Some((game, origin)) = self.accept(started) else { return false };
        self.origin = origin;
        self.play(game);
        true
    }

    /// Takes one tick, and emits its signals.
    #[func]
    fn step(&mut self) {
        let step = |game: &mut Game| {
            game.step();
            Ok(())
        };
        if self.change(step).is_some() {
            self.emit_events();
            self.signals().ticked().emit();
        }
    }

    /// The bytes of a save, or none if it is refused.
    #[func]
    fn save(&mut self) -> PackedByteArray {
        self.change(|game| Ok(game.to_bytes()?.into())).unwrap_or_default()
    }

    /// Goes on from a save. It emits no `unit_spawned`: ask for the units.
    #[func]
    fn load(&mut self, save: PackedByteArray) -> bool {
        let game = Game::from_bytes(save.as_slice(), Extensions::default());
        self.accept(game.map_err(Into::into)).map(|game| self.play(game)).is_some()
    }
}

impl Warband {
    fn play(&mut self, game: Game) {
        (self.has_ended, self.between) = (game.ending().is_some(), 0.0);
        self.game = Some(game);
        self.emit_events();
    }

    /// Does something with the game, and reports a refusal.
    pub(crate) fn change<T>(&mut self, act: impl FnOnce(&mut Game) -> Result<T>) -> Option<T> {
        let outcome = self.game.as_mut().ok_or("no game has been started".into()).and_then(act);
        self.accept(outcome)
    }

    fn accept<T>(&mut self, outcome: Result<T>) -> Option<T> {
        let report = |error: Box<dyn std::error::Error>| {
            let reason = GString::from(&error.to_string());
            if self.base().get_signal_connection_list("refused").is_empty() {
                godot_error!("Warband: {reason}");
            }
            self.last_error = reason.clone();
            self.signals().refused().emit(&reason);
        };
        outcome.map_err(report).ok()
    }

    pub(crate) fn to_map(&self, point: Vector2) -> Vec2 {
        (point - self.origin.to_vector2()).to_tuple().into()
    }

    pub(crate) fn to_godot(&self, point: Vec2) -> Vector2 {
        Vector2::new(point.x, point.y) + self.origin.to_vector2()
    }
}
