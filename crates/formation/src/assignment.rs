//! Who takes which slot.
//!
//! The measure is the sum of squared distances. Where no exchange lowers it, two members who walk
//! straight to their slots in equal time never meet, and a shift of all slots changes nothing.

use glam::Vec2;

use crate::layout::PerMember;
use crate::ranks::Slot;
use crate::tuning::{LEAST_GAIN, LEAST_TOTAL_GAIN, PARTNERS};

/// Matches slots to where their holders are now in the formation's frame, grade by grade, so that
/// nobody has to overtake. The old assignment stays unless the new one is clearly better.
pub fn reassign<'a>(members: impl Iterator<Item = (Vec2, &'a mut Slot)>) {
    let mut members: PerMember<_> = members.collect();
    members.sort_by_key(|(_, slot)| slot.grade);
    for grade in members.chunk_by_mut(|a, b| a.1.grade == b.1.grade).filter(|all| all.len() > 1) {
        let positions: PerMember<Vec2> = grade.iter().map(|(at, _)| at - grade[0].0).collect();
        let mut offsets: PerMember<Vec2> = grade.iter().map(|(_, slot)| slot.offset).collect();
        let fit = |all: &[Vec2]| positions.iter().zip(all).map(|(a, b)| a.dot(*b)).sum::<f32>();
        let before = fit(&offsets);
        match_slots(&positions, &mut offsets);
        if fit(&offsets) > before + LEAST_TOTAL_GAIN {
            grade.iter_mut().zip(offsets).for_each(|((_, slot), offset)| slot.offset = offset);
        }
    }
}

/// Reorders `slots` so that member `i` should take `slots[i]`. Both are in the formation's frame,
/// and there must be as many of one as of the other.
pub fn match_slots(members: &[Vec2], slots: &mut [Vec2]) {
    let mut ranked = PerMember::from_slice(slots);
    ranked.sort_unstable_by(|a, b| b.x.total_cmp(&a.x).then(a.y.total_cmp(&b.y)));
    // The sorts are stable, so equal members keep their given order.
    let mut order: PerMember<usize> = (0..members.len()).collect();
    order.sort_by(|&a, &b| members[b].x.total_cmp(&members[a].x));
    let mut start = 0;
    for rank in ranked.chunk_by(|a, b| a.x == b.x) {
        order[start..start + rank.len()].sort_by(|&a, &b| members[a].y.total_cmp(&members[b].y));
        start += rank.len();
    }
    let sorted: PerMember<Vec2> = order.iter().map(|&member| members[member]).collect();
    let rounds = if members.len() <= PARTNERS { PARTNERS } else { 2 };
    for _ in 0..rounds {
        if !trade_slots(&sorted, &mut ranked, 1..PARTNERS, |_, _| true) {
            break;
        }
    }
    for (member, slot) in order.into_iter().zip(ranked) {
        slots[member] = slot;
    }
}

/// Lets each member exchange slots with the one `gap` places after it, for each of `gaps`, where
/// that shortens their way and `may_trade` agrees. Says whether any did.
pub fn trade_slots(
    members: &[Vec2],
    slots: &mut [Vec2],
    gaps: impl IntoIterator<Item = usize>,
    may_trade: impl Fn(usize, usize) -> bool,
) -> bool {
    let mut traded = false;
    for gap in gaps {
        // Mostly nobody gains, which a loop without branches tells several times as fast.
        let count = members.len().saturating_sub(gap);
        let [ours, theirs] = [0, members.len() - count]
            .map(|start| members[start..][..count].iter().zip(&slots[start..][..count]));
        if !ours.zip(theirs).fold(false, |any, ((&one, &own), (&other, &offered))| {
            any | gains([one, other], [own, offered])
        }) {
            continue;
        }
        for (one, other) in (gap..members.len()).enumerate() {
            if gains([members[one], members[other]], [slots[one], slots[other]])
                && may_trade(one, other)
            {
                slots.swap(one, other);
                traded = true;
            }
        }
    }
    traded
}

/// Whether two members would do better with each other's slots.
#[inline]
fn gains([one, other]: [Vec2; 2], [own, offered]: [Vec2; 2]) -> bool {
    (one - other).dot(offered - own) > LEAST_GAIN
}
