//! What must hold of combat's plans if they were read from a file.

use warband_melee::Slot;
use warband_model::limits::MAX_FOOTPRINT;
use warband_units::{Audit, Key};

use crate::tactics::Tactics;

const EXEMPT: &[[&str; 2]] = &[
    // These are only compared, or end in a penalty that is clamped.
    ["Chase", "best"],
    ["Force", "speed"],
    ["Force", "damage"],
    ["Force", "blows"],
    ["Force", "range"],
    // Its rows are squads', and it grows as they are asked for.
    ["call_at", "Column"],
];

impl Tactics {
    /// Whether these plans can go on in a world. It needs no index.
    pub fn is_sound(&self, audit: &Audit<'_>) -> bool {
        let roster = &self.roster;
        let is_square = |Slot { place, .. }: &Slot| {
            (1..=MAX_FOOTPRINT.into()).contains(&place.width) && place.height == place.width
        };
        let holders = roster.slots.iter().map(|(holder, _)| holder.row());
        audit.bounds(self, EXEMPT)
            && self.missions.surveys.is_sound(&|number| audit.map(number))
            && roster.enlisted.rows().all(|row| roster.fighters.get(row).is_some())
            && roster.slots.iter().all(|(_, slot)| is_square(slot))
            && holders.eq(roster.slots.filled_rows())
    }
}
