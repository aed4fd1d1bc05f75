//! The memory that ended marches leave, kept for the next.

use super::March;

/// The marches that are kept of each size have room for about this many members in all.
const MOST_MEMBERS: usize = 1 << 14;

/// By size, so that a lone unit does not sit on the memory of a squad.
#[derive(Debug, Default)]
pub(crate) struct SpareMarches([Vec<March>; MOST_MEMBERS.ilog2() as usize + 1]);

impl SpareMarches {
    pub fn keep(&mut self, march: March) {
        let size = size_for(march.members.capacity());
        if let Some(kept) = self.0.get_mut(size).filter(|kept| kept.len() << size < MOST_MEMBERS) {
            kept.push(march);
        }
    }

    /// Gives a march that has yet to muster the empty lists of one for about so many members.
    pub fn equip(&mut self, march: &mut March, members: usize) {
        let Some(mut old) = self.0.get_mut(size_for(members)).and_then(Vec::pop) else { return };
        old.members.clear();
        old.platoons.clear();
        old.turn.waits.clear();
        (march.members, march.platoons, march.turn.waits) =
            (old.members, old.platoons, old.turn.waits);
        march.spare_leg = old.leg.or(old.spare_leg);
    }
}

fn size_for(members: usize) -> usize {
    members.next_power_of_two().ilog2() as usize
}
