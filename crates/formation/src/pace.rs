//! Keeping a shape by speed alone, so that nobody walks back to form up.

/// Those in front never go slower than this share of the marching speed.
const SLOWEST: f32 = 0.6;
/// Being this many tiles out of place changes nothing.
const SLACK: f32 = 0.1;
/// The share of the marching speed given up, or added, for each further tile.
const GAIN: f32 = 0.5;

/// How far the formation has come, given how far each member would say it has. It waits for the
/// last of a small squad, but not for the last tenth of a large one. Reorders `progress`.
pub fn pacemaker(progress: &mut [f32]) -> Option<f32> {
    let waited_for = progress.len().checked_sub(1)? / 10;
    Some(*progress.select_nth_unstable_by(waited_for, f32::total_cmp).1)
}

/// The share of the marching speed for a member that is `lead` tiles ahead of its slot. It is over
/// 1 for a member that is behind, who should go as near to that as it can.
pub fn pace(lead: f32) -> f32 {
    (1.0 - GAIN * (lead - lead.clamp(-SLACK, SLACK))).max(SLOWEST)
}
