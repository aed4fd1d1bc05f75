//! Lets ranks pass through each other.
//!
//! After an about-face the archers are in front, and however they slow down the footmen cannot get
//! by. So until the grades are in their order the files open, and each grade takes lanes of its own.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use warband_formation::SPACING;
use warband_units::{Grade, Post};

use super::{Member, Stage};

/// The files close once a grade is this share of its proper distance ahead of the next.
const IN_ORDER: f32 = 0.75;
/// The width of a lane, as a share of the room that a slot has.
const LANE: f32 = 0.85;
/// Further grades share these lanes.
const MOST_LANES: usize = 3;

/// The grades that are passing each other, front first. There are none while the files are closed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct OpenOrder(SmallVec<[Grade; 4]>);

/// Sums over the members of one grade.
#[derive(Clone, Copy)]
struct Tally {
    grade: Grade,
    count: f32,
    progress: f32,
    offset: f32,
}

impl OpenOrder {
    pub fn of(members: &[Member]) -> Self {
        let mut tallies: SmallVec<[Tally; 4]> = SmallVec::new();
        for member in members.iter().filter(|member| member.stage == Stage::InLane) {
            let (grade, Some(place)) = (member.post.grade, member.place) else { continue };
            let index = tallies.partition_point(|tally| tally.grade < grade);
            if tallies.get(index).is_none_or(|tally| tally.grade != grade) {
                tallies.insert(index, Tally { grade, count: 0.0, progress: 0.0, offset: 0.0 });
            }
            let tally = &mut tallies[index];
            tally.count += 1.0;
            tally.progress += place.progress;
            tally.offset += member.post.offset.x;
        }
        let is_out_of_order = tallies.array_windows().any(|[front, rear]| {
            let lead = front.progress / front.count - rear.progress / rear.count;
            let proper = front.offset / front.count - rear.offset / rear.count;
            proper > 0.5 && lead < IN_ORDER * proper
        });
        Self(tallies.iter().filter(|_| is_out_of_order).map(|tally| tally.grade).collect())
    }

    /// How far to the right of the formation's middle the holder of a post should march.
    #[inline]
    pub fn lane(&self, post: &Post) -> f32 {
        let Some(index) = self.0.iter().position(|&grade| grade == post.grade) else {
            return post.offset.y;
        };
        let lanes = self.0.len().min(MOST_LANES) as f32;
        let stagger = (index % MOST_LANES) as f32 - (lanes - 1.0) / 2.0;
        LANE * (lanes * post.offset.y + stagger * SPACING * post.radius)
    }
}
