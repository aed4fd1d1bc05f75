//! Every number that shapes how units fight.
//!
//! Times are in seconds. Lengths are in seconds of the unit's own walking, or in *places*: the side
//! of the square of whole tiles that holds it.

// Rhythm.

/// Seconds from one review of a fighter to the next: about a player's reaction time.
pub const REVIEW_INTERVAL: f32 = 0.2;
/// Seconds for which it keeps to a choice, so that it does not dither. Twice that far from its target.
pub const SECOND_THOUGHTS: f32 = 0.8;
/// Places that its target may move before it chooses again, since its slot is then no longer beside it,
pub const TARGET_MOVED: f32 = 0.7;
/// and the share of the way still to go that is added, since far off the slot is only a heading.
pub const DRIFT: f32 = 0.4;
/// Places short of its range beyond which one that waits is in reserve, and seldom reviewed.
pub const IN_RESERVE: f32 = 2.5;

// Getting there.

/// Seconds of walking beyond which the tiles round a moving target will be others on arrival.
pub const CHASING_TIME: f32 = 1.0;
/// The share of its speed below which a unit is only shuffling.
pub const SHUFFLING: f32 = 0.15;
/// The share of its speed below which one that closes up is held up, and stops rather than shove.
pub const HELD_UP: f32 = 0.4;
/// Radii from its spot within which a unit is on it.
pub const ON_THE_SPOT: f32 = 0.125;
/// The share of two radii by which an overlap shows, so that a striker lets itself be pushed clear.
pub const SQUEEZED: f32 = 0.03;
/// The share of two radii by which one that stands firm must overlap a spot to rule it out.
pub const OCCUPIED: f32 = 0.3;
/// Seconds for which a place that it failed to get to is left alone.
pub const SHUNNED: f32 = 5.0;
/// Places in a row that it fails to get to before it counts as blocked.
pub const MOST_FAILURES: u8 = 3;

// Choosing.

/// Targets for which one choice looks for a slot, which bounds its work.
pub const MOST_WEIGHED: usize = 8;
/// Of a larger squad than this, only a sample and those nearby are candidates for an order.
pub const WHOLE_SQUAD: usize = 64;
/// Nearby is this many places beyond the unit's range.
pub const NEARBY: f32 = 4.0;
/// Tiles of walking that count for the present target, so that it is not left for a trifle.
pub const ALREADY_CHOSEN: f32 = -0.75;
/// Tiles that count against an unarmed one.
pub const HARMLESS: f32 = 6.0;
/// Tiles that count against one that arrows in the air will kill.
pub const DOOMED: f32 = 4.0;

// Pitched battles, which only units one place wide fight.

/// With fewer enemies in sight there is no front to hold.
pub const CROWD: usize = 8;
/// A side that has this many times the enemy's numbers goes round it, however far that is.
pub const ENVELOPS: f32 = 1.5;
/// Places that a unit goes for an enemy that is itself on its way somewhere,
pub const WORTH_MOVING: f32 = 1.5;
/// and for one that stands.
pub const WORTH_STANDING: f32 = 4.0;
/// Places further than the nearest enemy at which others are as good to wait for.
pub const VERY_NEAREST: f32 = 0.5;

// Chases and calls.

/// Seconds for which a march is not left again after a chase was given up.
pub const DEAF: f32 = 3.0;
/// Seconds between a unit's calls for help, which each cost a search.
pub const BETWEEN_CALLS: f32 = 1.0;

// Attack orders.

/// Seconds of walking short of its range at which a squad breaks formation.
pub const CLOSE_QUARTERS: f32 = 4.0;
/// How many times that the target must draw off before it forms up again.
pub const DRAWN_OFF: f32 = 1.5;
/// Seconds for which a march has stood still when it will get no nearer.
pub const STALLED: f32 = 1.0;
/// Seconds that those who are all blocked wait for a way to open,
pub const PATIENCE: f32 = 2.0;
/// and that they are given to come to a stand.
pub const SETTLING: f32 = 8.0;

// Shots.

/// The top of a parabola, as a share of its length.
pub const RISE: f32 = 0.2;
/// Tiles between the points at which a straight shot is tested: the least width of a body.
pub const SHOT_STEP: f32 = 0.1;
