//! Every tuned number. A gap is from edge to edge, and a cosine is between two headings.

use crate::gauge::Length;

/// Oncoming friends are heeded from this gap, which leaves time for two looks.
pub const ONCOMING_GAP: Length = Length::radii(6.25).or_strides(2.5);
/// Standing units are asked or steered round from this gap, so before the next look meets them.
pub const STANDING_GAP: Length = Length::radii(2.5).or_strides(1.0);
/// Bodies this near count as touching, since the solver keeps them a little apart.
pub const TOUCHING_GAP: Length = Length::radii(0.5);
/// Below this cosine a friend is oncoming. One that only crosses is gone before a swerve helps.
pub const ONCOMING: f32 = -0.5;
/// Oncoming friends are heeded in a lane of this many times both radii, so that none brushes by.
pub const ONCOMING_LANE: f32 = 1.2;
/// The sine of the sharpest turn for them, about 50 degrees, which still gains ground.
pub const KEEP_RIGHT: f32 = 0.75;
/// The sines of the slightest turn worth making, and of the sharpest that is not sideways.
pub const VEER: [f32; 2] = [0.05, 0.95];
/// An obstacle is cleared by this many times both radii, so as not to scrape along it.
pub const OBSTACLE_LANE: f32 = 1.05;
/// Those who go the same way press on a unit from this gap, and fully when they touch.
pub const ELBOW_ROOM: Length = Length::radii(2.0);
/// The sine of its veer for each of them. It is over 1, since its course pulls it back at once.
pub const SPREAD: f32 = 2.25;
/// It spreads only where it has this much room to the side, which is a lane of its own and more.
pub const SPREAD_ROOM: Length = Length::radii(3.5);
/// Goals this many tiles apart are one, as two clicks on the same place are.
pub const SAME_POINT: f32 = 1.5;

/// A unit that yields leaves this gap to the asker's line.
pub const YIELD_GAP: Length = Length::radii(0.25);
/// This share of the full step aside will do, since the asker can go round the rest.
pub const ENOUGH_ROOM: f32 = 0.6;
/// With no room to either side it backs off this far, which takes until it is asked again.
pub const BACK_OFF: Length = Length::radii(3.0).or_strides(1.0);
/// A request is passed on at most this often, or a crowd would keep itself stirred for ever.
pub const MAX_RELAYS: u8 = 4;

/// A platoon is the members within this much route, over which that is about straight.
pub const PLATOON_LENGTH: Length = Length::radii(30.0);
/// Below this cosine two platoons meet head on. Others cross, which no shift avoids.
pub const HEAD_ON: f32 = -0.7;
/// The gap left between two platoons that pass.
pub const PASSING_GAP: Length = Length::radii(0.75);
/// Each platoon heeds others this far off, besides twice the width that it must clear.
pub const PASSING_NOTICE: Length = Length::radii(5.0).or_strides(2.0);
/// They pass on the left if the other is this share of both widths to the right already.
pub const WRONG_SIDE: f32 = 0.4;

/// Narrows nearer together than this leave no room to wait between them, and count as one.
pub const POCKET: Length = Length::radii(15.0);
/// A route crosses a gap if the sine between them is over this. Otherwise it runs along it.
pub const CROSSING: f32 = 0.3;
/// The queue for narrows starts this far before them, where a squad begins to funnel in.
pub const QUEUE_LENGTH: Length = Length::radii(20.0);
/// Those who come out keep their rank for this far, to get through those who wait.
pub const WAY_OUT: Length = Length::radii(7.5);
/// Narrows are claimed from this far, which leaves room to stop before the apron.
pub const CLAIM: Length = Length::radii(17.5).or_strides(4.0);
/// Those who wait leave this much free before the narrows, for the others to come out.
pub const APRON: Length = Length::radii(7.5);
/// This far beyond narrows a whole body is out of them.
pub const THROUGH: Length = Length::radii(2.5);
/// A march that ends no further than this beyond narrows will block them.
pub const DEAD_END: Length = Length::radii(3.75);
/// A march that is stuck for this many seconds with the right of way gives it up.
pub const PATIENCE: f32 = 3.0;
/// With this many units ahead in a queue, another gate is worth a search.
pub const LONG_QUEUE: u32 = 24;
/// So many of them cost a tile on each node of the gate: half a tile each, over about four nodes.
pub const QUEUE_A_TILE: u32 = 8;
