//! What a running node or a task remembers.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_grid::Tile;
use warband_model::{Error, OrderId};
use warband_orders::{Persistent, Stored};

/// What one unit remembers in one action or task. It is saved and hashed with the game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Memory {
    pub(crate) age: u32,
    pub(crate) note: Note,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) enum Note {
    #[default]
    Blank,
    Vector(Vec2),
    Order(OrderId),
    Skirting(Skirting),
    /// The next tile is last.
    Path(Vec<Tile>),
    Own(Box<Stored>),
}

/// A way round an obstacle, half felt out.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Skirting {
    /// The way it was going when it was stopped.
    pub inwards: Vec2,
    pub along: Vec2,
    /// For how many ticks it has been rounding the corner.
    pub rounded: u32,
}

impl Memory {
    /// The ticks since the action or task started; 0 in its first.
    pub fn age(&self) -> u32 {
        self.age
    }

    /// The value that was last kept, which must have been of this type.
    pub fn recall<T: Persistent>(&self) -> Option<T> {
        if let Note::Own(stored) = &self.note { stored.read().ok() } else { None }
    }

    /// Keeps a value, in place of any other. Fails only if the value's own `Serialize` does.
    pub fn keep<T: Persistent>(&mut self, value: &T) -> Result<(), Error> {
        Stored::new(value).map(|stored| self.note = Note::Own(Box::new(stored)))
    }

    /// The vector that `first` gave in the action's first tick.
    pub(crate) fn vector(&mut self, first: impl FnOnce() -> Option<Vec2>) -> Option<Vec2> {
        match self.note {
            Note::Vector(vector) => Some(vector),
            _ => first().inspect(|&vector| self.note = Note::Vector(vector)),
        }
    }
}
