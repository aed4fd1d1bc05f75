//! Directions as trees write them.

use glam::Vec2;

use crate::filter::Filter;
use crate::reading::Result;
use crate::{Reading, Thought};

/// The four ways along the map's axes.
pub(crate) const COMPASS: [(&str, Vec2); 4] =
    [("LEFT", Vec2::NEG_X), ("RIGHT", Vec2::X), ("UP", Vec2::NEG_Y), ("DOWN", Vec2::Y)];

#[derive(Clone, Debug)]
pub(crate) enum Heading {
    Fixed(Vec2),
    Forward,
    Backward,
    Random,
    Stick,
    Aim,
    Place(Vec2),
    Towards(Filter),
    Away(Filter),
}

impl Reading<'_, '_> {
    pub(crate) fn heading(&mut self) -> Result<Heading> {
        let words = [
            ("FORWARD", Heading::Forward),
            ("BACKWARD", Heading::Backward),
            ("RANDOM", Heading::Random),
            ("STICK", Heading::Stick),
            ("AIM", Heading::Aim),
        ];
        if self.is_empty() {
            return Err(self.error(format!("{} needs a direction such as FORWARD", self.node())));
        }
        match self
            .optional_choice(&COMPASS)
            .map(Heading::Fixed)
            .or_else(|| self.optional_choice(&words))
            .or_else(|| self.optional_place().map(Heading::Place))
        {
            Some(heading) => Ok(heading),
            None if self.optional_choice(&[("AWAY", ())]).is_some() => {
                self.filter().map(Heading::Away)
            }
            None => self.filter().map(Heading::Towards),
        }
    }
}

impl Thought<'_> {
    /// A direction of length 1; `None` if the stick is at rest or nobody is meant.
    pub(crate) fn direction(&mut self, heading: &Heading) -> Option<Vec2> {
        let direction = match heading {
            Heading::Fixed(direction) => return Some(*direction),
            Heading::Forward => return Some(self.facing),
            Heading::Backward => return Some(-self.facing),
            Heading::Stick => return self.bearing.controls.stick.try_normalize(),
            Heading::Random => turned(Vec2::X, 360.0 * self.random_fraction()),
            Heading::Aim => {
                self.bearing.controls.aim.map_or(Vec2::ZERO, |aim| aim - self.position())
            }
            Heading::Place(point) => *point - self.position(),
            Heading::Towards(filter) => self.nearest(filter).map(|other| self.offset_to(other))?,
            Heading::Away(filter) => self.nearest(filter).map(|other| -self.offset_to(other))?,
        };
        Some(direction.normalize_or(self.facing))
    }
}

/// A vector turned clockwise on the map by that many degrees.
pub(crate) fn turned(vector: Vec2, degrees: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(degrees.to_radians());
    Vec2::new(cosine, sine).rotate(vector)
}

/// The way along an axis that is nearest to a direction. A tie goes clockwise, so the four
/// diagonals, which an isometric view's keys point along, give four different ways.
pub(crate) fn greater_axis(direction: Vec2) -> Vec2 {
    let Vec2 { x, y } = direction;
    if x.abs() > y.abs() || x == -y {
        Vec2::new(x.signum(), 0.0)
    } else {
        Vec2::new(0.0, y.signum())
    }
}
