//! Every tuned number. A stride is what a member covers between two decisions.

/// Neighbours stand this many radii apart.
pub const SPACING: f32 = 2.5;
/// The files of a line and of a column.
pub const LINE_FILES: usize = 16;
pub const COLUMN_FILES: usize = 2;

/// An exchange of two slots must gain this many square tiles, so that noise causes none.
pub const LEAST_GAIN: f32 = 0.02;
/// A whole new assignment must gain this many, since it has members change lanes.
pub const LEAST_TOTAL_GAIN: f32 = 0.1;
/// Members look this far along the order of ranks for a partner, which keeps the cost linear.
pub const PARTNERS: usize = 40;
/// The same in each round of an arrival, where a wrong slot means pushing through the others.
pub const ARRIVAL_PARTNERS: usize = 128;

/// Those in front never go slower than this share of the marching speed, so that it never halts.
pub const SLOWEST: f32 = 0.6;
/// The radii, or else the strides, in which a member's lead is measured. Less would overshoot.
pub const LEAD: [f32; 2] = [2.5, 1.0];
/// A lead this small changes nothing, so that jostling does not slow the march.
pub const SLACK: f32 = 0.1;
/// The share of the marching speed given up for each whole lead beyond that.
pub const GAIN: f32 = 0.5;
/// One in this many is not waited for, since a large squad always has someone held up.
pub const STRAGGLERS: usize = 10;

/// With less than this share of its width, neighbours in a formation touch.
pub const SQUEEZED: f32 = 0.85;
/// A shifted formation keeps up to this many radii from the middle of the way, as does the other.
pub const PASSING_ROOM: f32 = 1.25;
/// Open files close once a grade is this share of its proper distance ahead of the next.
pub const IN_ORDER: f32 = 0.75;
/// Grades that belong less than this many radii apart share a rank, and have no order.
pub const SAME_RANK: f32 = 1.25;
/// The width of an open lane, as a share of the room that a slot has. Bodies just pass.
pub const LANE: f32 = 0.85;
/// Further grades share these lanes, or the squad would be too wide to stay one.
pub const MOST_LANES: usize = 3;

/// Members leave their lanes this many radii, or else strides, before the formation's rear edge.
pub const RUN_IN: [f32; 2] = [5.0, 2.0];
/// A member that is closing in and ends up this many radii further off goes back to its lane.
pub const CARRIED_OFF: f32 = 10.0;
/// A way to the goal is direct if no longer than this many beelines and so many radii.
pub const DIRECT: [f32; 2] = [1.5, 7.5];
/// This many tiles from its slot, a member is on it as far as the eye can tell.
pub const ON_THE_SPOT: f32 = 0.03;
/// Within this many radii of it, a member overlaps its slot, and that will do if it is held up.
pub const NEAR_ENOUGH: f32 = 1.25;
/// After this many seconds without gain a member is stuck, and not just jostled.
pub const STUCK: f32 = 0.6;
/// It tries for this many seconds to get round what it cannot push, which is a few searches.
pub const OBSTRUCTED_PATIENCE: f32 = 3.0;
/// Among friends, who will move, it tries for this many seconds, and so many more for each radius.
pub const PATIENCE: [f32; 2] = [2.0, 0.8];

/// Ground is much nearer a goal at this share of the distance, less so many radii. That is about
/// a row of a crowd, which is as round as it gets.
pub const MUCH_NEARER: [f32; 2] = [0.85, 2.0];
/// A member that is in the way also looks at these multiples of its distance from the goal,
pub const OUT_OF_THE_WAY: [f32; 3] = [1.2, 2.0, 4.0];
/// but not where the cosine to the way in is below this, since that leads back through the gate.
pub const WAY_IN: f32 = -0.5;
/// It presses into a crowd for this many seconds without gain, in which one that can give does.
pub const CROWD_PATIENCE: f32 = 8.0;

/// So many radii or so many strides, whichever is longer.
#[inline]
pub fn tiles([radii, strides]: [f32; 2], radius: f32, stride: f32) -> f32 {
    (radii * radius).max(strides * stride)
}
