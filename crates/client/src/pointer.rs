//! The mouse on the battlefield. Positions are from the view's top left corner.

use bevy_app::App;
use bevy_ecs::prelude::*;
use warband::{Destination, Vec2};
use warband_bevy::{Entities, EntityOrder};

use crate::{Directive, Issue, Look, Outlook, Select, Tell, Verb, Which};

/// A drag of fewer points than this is a click made in haste.
const SHORTEST_DRAG: f32 = 14.0;

/// What the left button does.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    /// It selects.
    #[default]
    Select,
    /// It says where.
    Aim(Verb),
    /// The same, for as long as Shift stays down.
    AimAgain(Verb),
    /// It spawns the sandbox's squad.
    Spawn,
    /// It paints the sandbox's terrain.
    Paint,
    /// It builds one of the scenario's blueprints.
    Build(usize),
    /// The mouse buttons are the hero's.
    Fight,
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is its name")]
pub enum Button {
    Left,
    Right,
    Middle,
}

/// What goes with a click.
#[derive(Clone, Copy, Default)]
pub struct Keys {
    /// Shift adds, or queues.
    pub shift: bool,
    /// Ctrl means the squad in place of the unit, or the other way round.
    pub ctrl: bool,
    /// Whether it follows another at once.
    pub is_double: bool,
}

/// What the player does with the mouse.
#[derive(Event, Clone, Copy)]
pub enum Gesture {
    /// The pointer is here now, or off the battlefield.
    Move(Option<Vec2>),
    /// A button goes down where the pointer is.
    Press(Button),
    /// It comes up.
    Release(Keys),
    /// Shift is up.
    Unshift,
    /// Something else has taken the pointer.
    Cancel,
}

/// The left button has gone down at a point of the map, or been dragged on from one to another.
#[derive(Event, Clone, Copy)]
pub(crate) struct Stroke {
    pub from: Option<Vec2>,
    pub to: Vec2,
}

/// A button has come up.
#[derive(Event, Clone, Copy)]
struct Click {
    button: Button,
    at: Vec2,
    drag: Option<[Vec2; 2]>,
    keys: Keys,
}

/// What the pointer is in the middle of.
#[derive(Resource, Default)]
pub struct Pointer {
    /// Where it is.
    pub at: Option<Vec2>,
    /// A button that is held, and where it went down.
    pub held: Option<(Button, Vec2)>,
}

impl Tool {
    /// The verb that waits for a click.
    pub fn verb(self) -> Option<Verb> {
        if let Self::Aim(verb) | Self::AimAgain(verb) = self { Some(verb) } else { None }
    }

    /// What is in hand once a verb has been used.
    pub fn after(verb: Verb, is_queued: bool) -> Self {
        if is_queued { Self::AimAgain(verb) } else { Self::Select }
    }

    /// Takes up a tool, or puts it down.
    pub fn toggle(&mut self, tool: Self) {
        *self = if *self == tool { Self::Select } else { tool };
    }
}

impl Pointer {
    /// The two ends of a drag with this button.
    pub fn drag(&self, button: Button) -> Option<[Vec2; 2]> {
        let ((held, from), to) = self.held.zip(self.at)?;
        (held == button && from.distance(to) >= SHORTEST_DRAG).then_some([from, to])
    }
}

pub(crate) fn plug_in(app: &mut App) {
    app.init_resource::<Tool>().init_resource::<Pointer>().add_observer(follow).add_observer(click);
}

fn follow(
    gesture: On<Gesture>,
    outlook: Outlook,
    (mut pointer, mut tool): (ResMut<Pointer>, ResMut<Tool>),
    mut commands: Commands,
) {
    let ground = |at| outlook.view.camera.to_world(at);
    match (*gesture, pointer.at, pointer.held) {
        (Gesture::Move(to), from, held) => {
            match (from.zip(to), held) {
                (Some((from, to)), Some((Button::Middle, _))) => {
                    commands.trigger(Look::Pan(to - from))
                }
                (Some((from, to)), Some((Button::Left, _))) if from != to => {
                    commands.trigger(Stroke { from: Some(ground(from)), to: ground(to) });
                }
                _ => {}
            }
            pointer.at = to;
        }
        (Gesture::Press(button), Some(at), _) => {
            pointer.held = Some((button, at));
            if button == Button::Left {
                commands.trigger(Stroke { from: None, to: ground(at) });
            }
        }
        (Gesture::Release(keys), Some(at), Some((button, _))) => {
            commands.trigger(Click { button, at, drag: pointer.drag(button), keys });
            pointer.held = None;
        }
        (Gesture::Unshift, ..) if matches!(*tool, Tool::AimAgain(_)) => *tool = Tool::Select,
        (Gesture::Cancel, ..) => *pointer = Pointer::default(),
        _ => {}
    }
}

fn click(
    click: On<Click>,
    (outlook, entities): (Outlook, Res<Entities>),
    mut tool: ResMut<Tool>,
    mut commands: Commands,
) {
    let Click { button, at, drag, keys } = *click;
    let verb = match (button, *tool) {
        (Button::Left, Tool::Select) => {
            return commands.trigger(Select { which: click.selects(&outlook), adds: keys.shift });
        }
        (Button::Left, Tool::Aim(verb) | Tool::AimAgain(verb)) => {
            *tool = Tool::after(verb, keys.shift);
            verb
        }
        (Button::Right, Tool::Select) => match outlook.enemy_at(at) {
            Some(_) if drag.is_none() => Verb::Attack,
            _ => Verb::Move,
        },
        (Button::Right, other) if other != Tool::Fight => return *tool = Tool::Select,
        _ => return,
    };
    match click.directive(verb, &outlook, &entities) {
        Some(directive) => commands.trigger(Issue { directive, is_queued: keys.shift }),
        None => commands.trigger(Tell("Click a unit to follow.".into())),
    }
}

impl Click {
    fn selects(&self, outlook: &Outlook) -> Which {
        match (self.drag, outlook.unit_at(self.at)) {
            (Some([from, to]), _) => Which::Box(from, to),
            (_, None) => Which::None,
            (_, Some(unit)) if outlook.is_own(unit) && self.keys.ctrl => Which::Squad(unit.squad),
            (_, Some(unit)) if outlook.is_own(unit) && self.keys.is_double => {
                Which::KindInView(unit.kind)
            }
            (_, Some(unit)) => Which::Unit(unit.id),
        }
    }

    fn directive(&self, verb: Verb, outlook: &Outlook, entities: &Entities) -> Option<Directive> {
        let (order, unit) = match (verb, outlook.enemy_at(self.at).filter(|_| self.drag.is_none()))
        {
            (Verb::Attack, Some(enemy)) => {
                let one = entities.get(enemy.id).filter(|_| self.keys.ctrl);
                (EntityOrder::Attack(one.or(entities.get(enemy.squad))?), enemy)
            }
            (Verb::Follow, _) => {
                let leader = outlook.unit_at(self.at)?;
                (EntityOrder::Follow(entities.get(leader.squad)?), leader)
            }
            _ => {
                let point = Destination::new(outlook.ground_at(self.at));
                return Some(Directive::at(verb, self.drag.map_or(point, |it| outlook.front(it))));
            }
        };
        Some(Directive::Order(order, Some(unit.figure.position)))
    }
}
