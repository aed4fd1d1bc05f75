//! Every tuned number.

/// Brakes are this many times as strong as the drive, so that a sharp corner is not overrun.
pub const BRAKES: f32 = 3.0;
/// A body slides the last so many radii, since turning round for them would look absurd.
pub const SHUFFLE: f32 = 0.5;
