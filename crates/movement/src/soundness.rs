//! What must hold of movement's plans if they were read from a file.

use rustc_hash::FxHashSet;
use warband_units::Audit;

use crate::march::March;
use crate::movement::Movement;
use crate::movers::Movers;
use crate::route::Route;

/// "As fast as it can" is the largest number there is. A unit's own speed caps these. Patience adds
/// up the seconds of all members, and is only ever compared.
const EXEMPT: &[[&str; 2]] =
    &[["Course", "speed"], ["Pace", "speed"], ["Patience", "record"], ["Patience", "waited"]];

impl Movement {
    /// Whether these plans can go on in a world. It needs no index.
    pub fn is_sound(&self, audit: &Audit<'_>) -> bool {
        let (maps, mut keys) = (|number| audit.map(number), FxHashSet::default());
        // A detachment is brought up to date only by way of the one before it.
        let has_leader = |keys: &FxHashSet<_>, (actor, number): (_, u8)| {
            keys.contains(&(actor, number.saturating_sub(1)))
        };
        audit.bounds(self, EXEMPT)
            && self.fields.is_sound(&maps)
            && self.paths.is_sound(&maps)
            && self.movers.is_sound(audit)
            && self.marches.iter().all(|it| keys.insert(it.group.key()) && it.is_sound(audit))
            && keys.iter().all(|&key| has_leader(&keys, key))
    }
}

impl Movers {
    fn is_sound(&self, audit: &Audit<'_>) -> bool {
        let is_present = |row| row < self.rows().len() && audit.may_be_present(row);
        self.on_map.rows().chain(self.solid.rows()).all(is_present)
            && self.rows().iter().all(|mover| mover.outlook.veer.abs() <= 1.0)
    }
}

impl March {
    fn is_sound(&self, audit: &Audit<'_>) -> bool {
        let (world, actor, members) = (audit.world, self.group.actor, &self.group.members);
        let belongs = |unit| world.units().contains(unit) && world.director_of(unit) == actor;
        let mut places = members.iter().filter_map(|member| member.place);
        (audit.is_directed(actor) || members.iter().all(|member| belongs(member.unit)))
            && self.routing.leg.iter().all(|leg| {
                let stations = leg.route.stations().len();
                leg.route.is_sound() && places.all(|place| (place.station as usize) < stations)
            })
    }
}

impl Route {
    /// A point between two stations is found by dividing by their distance.
    fn is_sound(&self) -> bool {
        let mut steps =
            self.stations().array_windows().map(|[one, next]| next.distance - one.distance);
        !self.stations().is_empty() && steps.all(|step| step > 1e-4)
    }
}
