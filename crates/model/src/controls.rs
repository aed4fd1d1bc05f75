//! What a person's hands do.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// What a person asks of a unit that they steer. Its tree decides what comes of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Controls {
    /// The direction `STICK`, of any finite length; zero at rest.
    pub stick: Vec2,
    /// The point that `AIM` is towards, which may be outside the map; `None` for straight ahead.
    pub aim: Option<Vec2>,
    /// Which of the buttons 1 to 4 are down.
    pub buttons: [bool; 4],
}
