//! Every tuned number. A stride is what a unit covers in a replan interval. What is in tiles
//! belongs to the map's grid rather than to any unit.

use warband_avoidance::Length;

// Replanning

/// Courses are renewed this often, which is about as fast as a player reacts.
pub const REPLANS_A_SECOND: u32 = 5;
/// Smaller bodies measure lengths by this radius in tiles, since they too plan over whole tiles.
pub const LEAST_RADIUS: f32 = 0.4;
/// Getting this share of a stride nearer than ever before is a gain. Less may be a shove.
pub const LEAST_GAIN: f32 = 0.25;
/// Going back this far starts a new approach, as after yielding.
pub const SETBACK: Length = Length::radii(5.0).or_strides(1.0);
/// Seconds without gain: more than a bump, and stuck, as others should know.
pub const HELD_UP: f32 = 0.4;
pub const STALLED: f32 = 0.6;
/// A march that has come no nearer for this many seconds is blocked, whatever the cause.
pub const MARCH_PATIENCE: f32 = 60.0;
/// In traffic, or for a heavy unit, a second counts for this much: queues and turns do end.
pub const IN_TRAFFIC: f32 = 0.05;

// The step

/// Pushed or not, a unit never covers more than this multiple of its own step.
pub const HASTE: f32 = 1.08;
/// The share of the gap between its last step and its wish that a unit closes, a second. Since the
/// last step includes pushes, one that is held back also presses less.
pub const RESPONSE: f32 = 12.0;
/// A unit that makes less than this share of its longest step is held up by others.
pub const HELD_BACK: f32 = 0.84;
/// Above this cosine a friend goes the same way, and is not looked at.
pub const SAME_WAY: f32 = 0.5;
/// Nor is one that is this share of both radii behind.
pub const BEHIND: f32 = 0.2;
/// Near units that are piled on one spot, a look takes in only this many.
pub const SEEN_IN_A_PILE: usize = 24;
/// A patch sees this many tiles further than two bodies can touch. Pushes from beyond that fade.
pub const HALO: f32 = 1.5;
/// A unit marks the tiles whose centres are this many tiles from its edge, as none could stand there.
pub const STAMP_MARGIN: f32 = 0.35;
/// It keeps its mark while it is jostled by less than this many tiles.
pub const STAMP_SLACK: f32 = 0.2;

// Yielding, and returning to position

/// A request to yield holds for this many seconds, which is until the asker has looked twice more.
pub const REQUEST_LASTS: f32 = 0.45;
/// A unit goes back once nobody has passed for this many seconds, the gap between two ranks.
pub const LINGER: f32 = 0.6;
/// This near its position, a unit that is held up stays where it is.
pub const NEAR_HOME: Length = Length::radii(3.75);
/// It tries for this many seconds from so near, and for this many from further off.
pub const RETURN_PATIENCE: [f32; 2] = [1.4, 30.0];
/// Squad mates whose radii differ by less than this share can take each other's positions.
pub const ALIKE: f32 = 0.3;
/// They do if it gains this many square tiles, so that they do not swap back.
pub const SWAP_GAIN: f32 = 0.02;

// Walks

/// This many tiles from its goal, a unit is on it as far as the eye can tell.
pub const THERE: f32 = 0.02;
/// A path still serves when its goal has moved by less than this,
pub const DRIFT: Length = Length::radii(3.75);
/// or by less than this share of the distance, since only its start will be walked.
pub const FAR_DRIFT: f32 = 0.5;
/// In a fight, units that stand further off than this may well be gone on arrival.
pub const FORESIGHT: Length = Length::radii(6.25).or_strides(2.0);
/// The expansions of a first and a second search round units alone. Later ones have no limit.
pub const GLANCES: [u32; 2] = [48, 256];
/// How many points of a path are tried for a shortcut at a time, each with a line of sight.
pub const SHORTCUTS: usize = 4;
/// A point of a path is passed from this near.
pub const CORNER: Length = Length::radii(1.0);
/// A path that is found is joined within this many tiles, as the unit has walked on meanwhile.
pub const REJOIN: f32 = 4.0;
/// A path is dropped after this many seconds without gain.
pub const PATH_PATIENCE: f32 = 0.8;
/// A unit that has searched this often without getting further is blocked.
pub const MAX_RETRIES: u8 = 3;
/// What a tile costs a search if friends stand on it, and if those who cannot be pushed do. That
/// is dear enough that others go round a line of strikers.
pub const PENALTIES: [u8; 2] = [1, 20];
/// What a tile of a crowd costs a latecomer, for whom half a turn round it must be cheaper.
pub const SKIRTING: u8 = 5;
/// A shortcut of less than this many tiles is a step to the next node, whatever the ground costs.
pub const MERE_STEP: f32 = 1.5;

// Marches

/// How far ahead a member aims: beyond where it will be when it is next guided.
pub const LOOK_AHEAD: Length = Length::radii(6.25).or_strides(3.0);
/// Round a corner it halves that, down to this, below which it would hardly move.
pub const NEAREST_AIM: Length = Length::radii(1.0);
/// With its aim this share of that away, a member can skip a replan.
pub const CRUISING: f32 = 0.8;
/// A march of this many holds its shape by its mass, and is guided less often.
pub const MASS: usize = 48;
/// The intervals between full replans, and between new assignments of slots: without and with mass.
pub const FULL_REPLAN: [u32; 2] = [2, 3];
pub const REASSIGN: [u32; 2] = [6, 12];
/// A member that has lost its lane makes for the route this far ahead, to get round what stopped it.
pub const WELL_AHEAD: Length = Length::radii(10.0).or_strides(2.0);
/// It goes after those who have got further, but no more than this far in one walk.
pub const FAR_AHEAD: Length = Length::radii(40.0).or_strides(8.0);
/// It looks this many nodes down the flow field, which smooths the grid's corners.
pub const NODES_AHEAD: usize = 5;
/// Each time it strays it keeps to the field for twice the intervals and this many more, up to these.
pub const STRAYING: [u8; 2] = [6, 60];
/// A member this near the line at which it must wait is on it.
pub const ON_THE_LINE: Length = Length::radii(1.25).or_strides(0.5);
/// The gap between an escort and its charge, which lets either turn.
pub const ESCORT_GAP: Length = Length::radii(1.5);
/// The route is redrawn when the charge has moved this far, and this share of its distance.
pub const CHARGE_DRIFT: (Length, f32) = (Length::radii(1.75), 0.1);
/// A squad runs until nobody has been hit for this many seconds, which outlasts most reloads.
pub const RUNNING: f32 = 3.0;
/// A squad splits into at most this many marches, each of which needs a route.
pub const MOST_DETACHMENTS: u8 = 8;
/// A crowd gathers all round an obstacle on its goal if that reaches no further than this.
pub const SURROUNDED: Length = Length::radii(12.0);

// Reserves

/// A march looks this far before its front for ranks that wait, and as far round that point.
pub const RESERVE_GAP: Length = Length::radii(3.0).or_strides(2.0);
/// They must reach at least this far to each side, or it goes round them.
pub const RESERVE_FRONT: Length = Length::radii(9.0);
/// A fighter that makes less than this share of its step is part of them.
pub const STANDS_IN_RANK: f32 = 0.7;
/// There are no more lines than this, so that marches which wait for each other in a ring go on.
pub const DEEPEST_RESERVE: u8 = 40;

// Routes

/// A leg reaches this many tiles past the head of the march, which bounds the cost of one.
pub const LEG: f32 = 96.0;
/// A lone unit's first is shorter, since thousands may be waiting for theirs.
pub const FIRST_LONE_LEG: f32 = 48.0;
/// The next is asked for this many tiles before the end, so that the seam is never walked.
pub const LEG_OVERLAP: f32 = 32.0;
/// A formation that reaches less far than this, in tiles, needs no field beside its route.
pub const COMPACT: f32 = 3.0;
/// Room may change by this much a tile of route, so that a formation funnels in before a gap.
pub const FUNNEL: f32 = 0.7;
/// It is measured in steps of this many tiles.
pub const PROBE: f32 = 0.25;
/// An edit with no side longer than this, in tiles, is judged by the ring of nodes around it.
pub const SMALL_EDIT: i32 = 6;
/// One within this many tiles of a formation's way may change its room.
pub const EDIT_MARGIN: f32 = 2.0;

// Detours

/// Members this near the head lead the march. If one of them is stopped, the march is.
pub const LEADING: Length = Length::radii(3.75);
/// So it is if any other has been stopped for this many seconds.
pub const LONG_STALL: f32 = 4.0;
/// The seconds between two searches, in which a detour can prove itself.
pub const DETOUR_PAUSE: f32 = 2.0;
/// A search that has looked at this many nodes reports the way blocked. One for a second gate is
/// a luxury, and gets fewer.
pub const DETOUR_EXPANSIONS: [u32; 2] = [200_000, 10_000];
/// A detour that starts within this, and the formation's extent, of the last was fruitless.
pub const SAME_PLACE: Length = Length::radii(7.5);
/// A march gives up after this many. Among other marches it takes this many for one, since those
/// are the likelier cause, and will pass.
pub const FRUITLESS: [u8; 2] = [4, 16];

// Budgets, in cells of a flow field

/// The default budget of a tick: this much, and so much more for each unit.
pub const FIELD_BUDGET: [u32; 2] = [320_000, 6];
/// It is at least this for each march, up to so many, since each needs a route however small it is.
pub const MARCH_BUDGET: (u32, usize) = (350, 5000);
/// Seconds for which a field that nobody holds is kept: enough for a second click on the same place.
pub const FIELD_LIFETIME: f32 = 3.0;
/// An edit costs this for each tile within a sector's side of it, and this for each march it tells.
pub const EDIT_WORK: [u32; 2] = [8, 4];
/// What it costs to form up and wake a unit for a new march.
pub const FORM_UP_WORK: u32 = 30;
/// The cost of trying for a leg, of each member in that, and of drawing a tile of route.
pub const LEG_WORK: [u32; 3] = [300, 50, 100];
/// At most about this many units set out in one tick, so that ordering a whole army is no spike.
pub const SETTING_OUT: usize = 25_000;
/// Starting a march is as much work as this many members.
pub const MARCH_WEIGHT: usize = 12;
