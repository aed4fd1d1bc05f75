//! How far to the side of its route each member marches.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::ranks::{Grade, Slot};
use crate::tuning::{IN_ORDER, LANE, MOST_LANES, PASSING_ROOM, SAME_RANK, SPACING, SQUEEZED};

/// How wide a formation is. The `room` it has is how far a member may be to the left and right.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flanks {
    left: f32,
    right: f32,
    passing_room: f32,
}

impl Flanks {
    /// Those of members of about a `radius`, with these offsets to the right.
    pub fn of(offsets: impl Iterator<Item = f32>, radius: f32) -> Self {
        let (left, right) = offsets.fold((0.0, 0.0), |(a, b), y| (y.min(a), y.max(b)));
        Self { left, right, passing_room: PASSING_ROOM * radius }
    }

    /// From the centre of the leftmost member to that of the rightmost.
    #[inline]
    pub fn width(&self) -> f32 {
        self.right - self.left
    }

    /// More room than this to one side changes no lane.
    pub fn useful_room(&self) -> f32 {
        self.width() + 2.0 * self.passing_room
    }

    /// Whether the formation lacks the room for its shape.
    #[inline]
    pub fn is_squeezed(&self, room: [f32; 2]) -> bool {
        room[0] + room[1] < SQUEEZED * self.width()
    }

    /// How far right of the route a slot's `offset` comes to lie. The formation moves away from a
    /// wall, and narrows only if there is one on both sides. To `shift` to the right, it narrows to
    /// as little as half of its room.
    #[inline]
    pub fn lane(&self, room: [f32; 2], offset: f32, shift: f32) -> f32 {
        let (Self { left, right, passing_room }, mut low, mut high) = (*self, -room[0], room[1]);
        if shift != 0.0 {
            let (middle, unshifted) = ((low + high) / 2.0, (low - left).max(0.0).min(high - right));
            if shift > 0.0 {
                low = ((unshifted + left).max(low) + shift).min(middle + passing_room).min(high);
            } else {
                high = ((unshifted + right).min(high) + shift).max(middle - passing_room).max(low);
            }
        }
        let scale = ((high - low) / (right - left).max(1e-3)).min(1.0);
        (low - left * scale).max(0.0).min(high - right * scale) + offset * scale
    }
}

/// The grades that are passing through each other, front first.
///
/// After an about-face the archers are in front, and however they slow down the footmen cannot get
/// by. So until the grades are in their order the files open, and each takes lanes of its own.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct OpenOrder(SmallVec<[Grade; 4]>);

impl OpenOrder {
    /// For members of about a `radius`, each with its slot and how far it has come.
    pub fn of<'a>(members: impl Iterator<Item = (&'a Slot, f32)>, radius: f32) -> Self {
        // For each grade, its count and the sums of its progress and of its offsets.
        let mut sums: SmallVec<[(Grade, glam::Vec3); 4]> = SmallVec::new();
        for (slot, progress) in members {
            let index = sums.partition_point(|&(grade, _)| grade < slot.grade);
            if sums.get(index).is_none_or(|&(grade, _)| grade != slot.grade) {
                sums.insert(index, (slot.grade, glam::Vec3::ZERO));
            }
            sums[index].1 += glam::Vec3::new(1.0, progress, slot.offset.x);
        }
        let is_out_of_order = sums.array_windows().any(|[(_, front), (_, rear)]| {
            let [_, lead, proper] = (front / front.x - rear / rear.x).to_array();
            proper > SAME_RANK * radius && lead < IN_ORDER * proper
        });
        Self(sums.iter().filter(|_| is_out_of_order).map(|&(grade, _)| grade).collect())
    }

    /// How far to the right of the formation's middle the holder of a slot should march.
    #[inline]
    pub fn offset(&self, slot: &Slot) -> f32 {
        let Some(index) = self.0.iter().position(|&grade| grade == slot.grade) else {
            return slot.offset.y;
        };
        let lanes = self.0.len().min(MOST_LANES) as f32;
        let stagger = (index % MOST_LANES) as f32 - (lanes - 1.0) / 2.0;
        LANE * (lanes * slot.offset.y + stagger * SPACING * slot.radius)
    }
}
