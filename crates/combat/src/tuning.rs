//! Every number that shapes how units fight.
//!
//! Times are in seconds. Lengths are in seconds of the unit's own walking, or in *places*: the side
//! of the square of whole tiles that holds it.

// Rhythm.

/// Seconds from one review of a fighter to the next: about a player's reaction time.
pub const REVIEW_INTERVAL: f32 = 0.2;
/// The side of a square whose fighters are reviewed in the same tick, in tiles: about one fight.
pub const DISTRICT: i32 = 32;
/// Seconds for which it keeps to a choice, so that it does not dither. Twice that far from its target,
/// and three times in the rear ranks of a line.
pub const SECOND_THOUGHTS: f32 = 0.8;
/// Places that its target may move before it chooses again, since its slot is then no longer beside it,
pub const TARGET_MOVED: f32 = 0.7;
/// and the share of the way still to go that is added, since far off the slot is only a heading.
pub const DRIFT: f32 = 0.4;
/// Places by which a target that stays in range is only jostled, and need not be looked at again.
pub const JOSTLED: f32 = 0.25;
/// Places short of its range beyond which one that waits is in reserve, and seldom reviewed.
pub const IN_RESERVE: f32 = 2.5;

// Getting there.

/// Seconds of walking beyond which the tiles round a moving target will be others on arrival.
pub const CHASING_TIME: f32 = 1.0;
/// The share of its speed below which a unit is only shuffling.
pub const SHUFFLING: f32 = 0.15;
/// The share of its speed below which it stands.
pub const STILL: f32 = 0.07;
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
pub const MOST_FAILURES: u8 = 2;

/// Seconds for which a shooter lets itself be pushed, when a friend asks it for room.
pub const MAKES_ROOM: f32 = 1.0;
/// Sums of two radii before a unit, within which shooters are asked: two ranks,
pub const ROOM_AHEAD: f32 = 2.5;
/// and to either side: those it would touch.
pub const ROOM_ASIDE: f32 = 1.1;

// Pursuit and danger.

/// The cosine to the line of sight below which a target comes at the unit, rather than passing it.
pub const ONCOMING: f32 = -0.3;
/// The share of its range within which a pursuer wants its next shot to be.
pub const SAFELY_IN_RANGE: f32 = 0.9;
/// The share of its range that a pursuer gets within before it stops,
pub const WELL_IN_RANGE: f32 = 0.6;
/// and the share that it aims for, so that it does not brake before that.
pub const AIMS_FOR: f32 = 0.4;
/// Seconds for which a target is trusted to keep its course.
pub const FORESIGHT: f32 = 2.0;
/// Radii that a unit keeps outside an enemy's range.
pub const STAND_OFF: f32 = 0.5;
/// Places beyond that in which it looks for refuge.
pub const REFUGE: f32 = 6.0;

// Choosing.

/// Targets for which one choice looks for a slot, which bounds its work: as a rule, and if none of
/// those had one.
pub const MOST_WEIGHED: [usize; 2] = [8, 32];
/// A target with no room left to shoot at it counts for so many more: those near it have none either.
pub const FULL_RING: usize = 15;
/// Beyond a look of this many tiles, the enemies of a chunk are listed only once one of them might win.
pub const FAR_LOOK: f32 = 12.0;
/// Of a larger squad than this, only a sample and those nearby are candidates for an order.
pub const WHOLE_SQUAD: usize = 64;
/// Nearby is this many places beyond the unit's range.
pub const NEARBY: f32 = 4.0;

// The score of a target. Each term is the seconds of walking that it is worth.

/// What any target costs. The larger this is, the more a `target_priority` weighs.
pub const ANY_TARGET: f32 = 2.0;
/// For each `Threat`. The unarmed are left for anything in sight that can hit back.
pub const THREAT: [f32; 4] = [8.0, 6.0, 0.5, 0.0];
/// For full health, so that the wounded are finished off.
pub const HEALTH: f32 = 0.6;
/// The share of its health below which its wounds are given as the reason.
pub const NEAR_DEATH: f32 = 0.5;
/// For one that shots in the air will kill.
pub const DOOMED: f32 = 3.0;
/// For each further blow that defense makes necessary,
pub const ARMOUR: f32 = 1.0;
/// once no more than this share of a blow gets past.
pub const BLUNTED: f32 = 0.5;
/// For all of a blow being a bonus that it does not earn. A third of that outweighs its wounds.
pub const MISFIT: f32 = 2.0;
/// Off the present target, so that it is not left for a trifle.
pub const ALREADY_CHOSEN: f32 = 0.3;
/// For any walk of a shooter's: more than wounds and a threat's deeds together, so it shoots from
/// where it is.
pub const SETTING_OFF: f32 = 1.2;
/// For a gap that cannot be opened: more than any target that can be shot at.
pub const NEVER: f32 = 30.0;
/// By how much a harmless target must be worse than a busy one, to be left for a wait.
pub const LURE: f32 = 2.0;
/// Tiles a second that stand in for a speed of 0.
pub const CRAWL: f32 = 0.1;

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

/// Seconds after which a chase that has gained nothing is dropped.
pub const FRUITLESS: f32 = 4.0;
/// Seconds within which a unit must have gained, to count as gaining.
pub const GAINING: f32 = 1.5;
/// Radii that count as a gain.
pub const GAIN: f32 = 0.5;
/// Seconds for which the squad that it could not catch is not chased again.
pub const IGNORED: f32 = 15.0;
/// Seconds, besides its cooldown, for which an attacker counts as hurting those it last hit.
pub const GRUDGE: f32 = 2.0;
/// The cosine of the widest angle at which a march still leads into sight of an enemy.
pub const HEADING_FOR: f32 = 0.7;
/// Seconds for which word of an enemy is acted on: more than between two calls.
pub const TIP_LASTS: f32 = 3.0;
/// Seconds between a unit's or a squad's calls, which each cost a search.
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

/// Strikers that can get at one piece of a wall.
pub const BREACH_FRONT: usize = 3;
/// Expansions after which the search for a breach gives up.
pub const MOST_SURVEYED: u32 = 400_000;

// Healing.

/// Places further from the enemy than its patient that a healer stands, if it cannot be safe.
pub const BEHIND_THE_LINE: f32 = 1.0;

// Shots.

/// The top of a parabola, as a share of its length.
pub const RISE: f32 = 0.2;
/// Tiles between the points at which a straight shot is tested: the least width of a body.
pub const SHOT_STEP: f32 = 0.1;
