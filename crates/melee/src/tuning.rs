//! Every number that shapes how tiles are shared.
//!
//! Slots lie on the grid, so lengths are in *places*: the side of the square of whole tiles that
//! holds the attacker. Only tolerances of the grid itself are in tiles.

/// Tiles by which a gap may exceed a range, since nobody stops exactly on a spot.
pub const LENIENCE: f32 = 0.04;
/// Tiles that a spot keeps inside each limit of a range, for the same reason.
pub const SPOT_MARGIN: f32 = LENIENCE / 2.0;
/// Tiles that a spot leans from the middle of its place at most, so as to be surely on it.
pub const MOST_LEAN: f32 = 0.46;
/// Tiles taken off a round structure's radius: touching a tile's edge is not reaching into it.
pub const GRAZE: f32 = 1e-3;

/// Tiles by which a bidder must be nearer than a holder, so that equals do not trade a place for ever.
pub const OUTBID_MARGIN: f32 = 0.5;
/// The share of the holder's way that it must be under besides, for the same reason far off.
pub const OUTBID_SHARE: f32 = 0.8;
/// Places by which another slot must be nearer before an attacker gives up its own.
pub const KEEPS_OWN: f32 = 0.5;

/// Places from the target's edge at which the surplus waits, which leaves a lane round the strikers.
pub const WAITING_GAP: f32 = 2.4;
/// Places from the target's edge to which files close up in a pitched battle.
pub const FILE_GAP: f32 = 2.0;

/// Tiles that a shooter stands inside its range, so that one step of the target does not undo it.
pub const WELL_IN_RANGE: f32 = 0.6;
/// The share of a short range that this may take at each end.
pub const MOST_MARGIN: f32 = 0.25;
/// Tiles round the nearest point in range that are searched in turn. The last bounds the work.
pub const FIRING_SEARCH: [f32; 4] = [1.0, 3.0, 5.0, 10.0];

/// Steps, not counting bodies, within which the occupancy mask judges a tile.
pub const JUDGED_STEPS: usize = 10;
/// Steps that going round bodies may add before a tile is not worth it.
pub const DETOUR_STEPS: usize = 4;
