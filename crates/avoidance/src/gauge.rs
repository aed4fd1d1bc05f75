//! Lengths that follow a unit's size and speed.

use serde::{Deserialize, Serialize};

/// What a unit measures lengths by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gauge {
    /// In tiles.
    pub radius: f32,
    /// The tiles that it covers between two decisions.
    pub stride: f32,
}

/// So many radii or so many strides, whichever is longer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    radii: f32,
    strides: f32,
}

impl Length {
    /// A length that follows size alone.
    pub const fn radii(radii: f32) -> Self {
        Self { radii, strides: 0.0 }
    }

    /// The same, but longer for a unit that would cover it in fewer strides.
    #[must_use]
    pub const fn or_strides(self, strides: f32) -> Self {
        Self { strides, ..self }
    }

    /// In tiles.
    #[inline(always)]
    pub fn of(self, gauge: Gauge) -> f32 {
        let (by_size, by_speed) = (self.radii * gauge.radius, self.strides * gauge.stride);
        if self.strides > 0.0 && by_speed > by_size { by_speed } else { by_size }
    }
}
