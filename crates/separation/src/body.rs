//! What the solver is told.

use glam::Vec2;

/// A disc during one tick. Points and lengths are in tiles, and finite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
// In this order, four numbers can be read at once.
#[repr(C)]
pub struct Body {
    /// Where it starts.
    pub from: Vec2,
    /// Where it wants to end; afterwards, where it ends.
    pub to: Vec2,
    /// Its step in the tick before. A body in motion must stop before it can go back.
    pub last_step: Vec2,
    /// More than 0.
    pub radius: f32,
    /// The longest step it may take, pushes included; from 0.
    pub max_step: f32,
    /// It meets only bodies of the same layer, and with `None` none at all.
    pub layer: Option<u8>,
    /// [`Surroundings::are_friends`] says which sides push each other.
    pub side: u8,
    /// Among friends the lower gives way, and among equals the one behind.
    /// [`Body::ANCHORED`] gives way to nobody.
    pub precedence: u8,
}

impl Body {
    /// The precedence of a body that is never pushed.
    pub const ANCHORED: u8 = u8::MAX;

    /// A shorter step than this carries no momentum.
    pub(crate) const CREEP: f32 = 0.02;

    /// A body at rest on layer 0 and side 0, with the lowest precedence.
    pub fn new(position: Vec2, radius: f32, max_step: f32) -> Self {
        Self {
            from: position,
            to: position,
            last_step: Vec2::ZERO,
            radius,
            max_step,
            layer: Some(0),
            side: 0,
            precedence: 0,
        }
    }

    /// The nearest step to `step` that speed and momentum allow.
    #[inline]
    pub fn feasible(&self, mut step: Vec2) -> Vec2 {
        let (against, momentum) = (step.dot(self.last_step), self.last_step.length_squared());
        if against < 0.0 && momentum > Self::CREEP * Self::CREEP {
            step -= self.last_step * (against / momentum);
        }
        let length_squared = step.length_squared();
        if length_squared > self.max_step * self.max_step {
            step * (self.max_step / length_squared.sqrt())
        } else {
            step
        }
    }
}

/// What the solver needs to know besides the bodies.
pub trait Surroundings {
    /// Where the body with this index ends if it tries to go straight from `from` to `to`.
    fn slide(&self, body: usize, from: Vec2, to: Vec2) -> Vec2;

    /// Whether two sides push each other. If not, the one that walks into the other is held back.
    fn are_friends(&self, one: u8, other: u8) -> bool {
        one == other
    }
}

/// No walls, and each side for itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenGround;

impl Surroundings for OpenGround {
    fn slide(&self, _body: usize, _from: Vec2, to: Vec2) -> Vec2 {
        to
    }
}
