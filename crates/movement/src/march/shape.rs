//! Who has which slot on the march, and how fast each must go to keep it.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_avoidance::Gauge;
use warband_formation::{OpenOrder, Pace, PerMember, reassign};
use warband_model::{Actor, Formation, UnitId};
use warband_units::{MarchGoal, World, slots_for};

use super::group::{Group, Member, Stage};
use crate::route::Route;
use crate::tuning::PROBE;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Shape {
    /// How far the slots reach from the formation's centre.
    pub extent: f32,
    is_loose: bool,
    pub pace: Pace,
    /// Only a formation of several grades has one.
    pub open_order: Option<OpenOrder>,
}

/// What forming up has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Nothing,
    Slots,
    /// So much that the route may not serve.
    Route,
}

impl Shape {
    /// Draws the formation up anew for whoever carries out the intent now. Those who were members
    /// before keep their progress.
    pub(super) fn form_up(&mut self, group: &mut Group, world: &World) -> Change {
        let can_march = |&unit: &UnitId| !world.units().body[unit].structure;
        let units: PerMember<UnitId> = world.followers(&group.actor).filter(can_march).collect();
        let squad =
            if let Actor::Squad(squad) = group.actor { world.squads().get(squad) } else { None };
        let formation = squad.map_or(&Formation::Box, |squad| &squad.formation);
        let width = if let MarchGoal::Reach(to) = group.goal { to.width } else { None };
        let slots = slots_for(units.iter().map(|&unit| world.kind_of(unit)), formation, width);
        let extent = slots.iter().map(|slot| slot.offset.length()).fold(0.0, f32::max);
        let (is_loose, members) = (*formation == Formation::None, &mut group.members);
        if (extent, is_loose) == (self.extent, self.is_loose)
            && units.iter().eq(members.iter().map(|member| &member.unit))
        {
            return Change::Nothing;
        }

        let is_mixed = slots.iter().any(|slot| slot.grade != slots[0].grade);
        let mut change = if extent > self.extent + PROBE { Change::Route } else { Change::Slots };
        (self.extent, self.is_loose) = (extent, is_loose);
        self.open_order = (!is_loose && is_mixed).then(OpenOrder::default);
        let mut veterans: PerMember<_> =
            members.drain(..).map(|old| (old.unit, old.is_coming(), old.place)).collect();
        veterans.sort_unstable_by_key(|&(unit, ..)| unit);
        members.reserve_exact(units.len());
        for (&unit, &slot) in units.iter().zip(&slots) {
            let veteran = veterans.binary_search_by_key(&unit, |&(unit, ..)| unit);
            change = veteran.map_or(Change::Route, |_| change);
            let (_, is_coming, place) = veteran.map_or((unit, true, None), |index| veterans[index]);
            let stage = if is_coming { Stage::InLane } else { Stage::LeftBehind };
            members.push(Member { unit, slot, stage, place, ..Member::default() });
        }
        change
    }

    /// The offset of the front rank.
    pub(super) fn front(group: &Group) -> f32 {
        group.members.iter().map(|member| member.slot.offset.x).fold(0.0, f32::max)
    }

    pub(super) fn reassign_slots(group: &mut Group, route: &Route, world: &World) {
        reassign(group.coming_mut().filter_map(|member| {
            let (place, position) = (member.place?, member.position(world));
            Some((Vec2::new(place.progress, route.offset_of(position, place)), &mut member.slot))
        }));
    }

    pub(super) fn measure_pace(&self, group: &Group, world: &World) -> Pace {
        let underway = group.members.iter().filter(|member| member.is_underway());
        let reckoning = |member: &Member| Some(member.place?.progress - member.slot.offset.x);
        let members = underway.map(|member| (member.body(world).speed, reckoning(member)));
        if self.is_loose { Pace::FREE } else { Pace::of(members) }
    }

    /// Sets the pace, and opens or closes the files.
    pub(super) fn review(&mut self, group: &Group, gauge: Gauge, world: &World) {
        self.pace = self.measure_pace(group, world);
        if let Some(open_order) = &mut self.open_order {
            let members = group.in_lane().map(|(member, place)| (&member.slot, place.progress));
            *open_order = OpenOrder::of(members, gauge.radius);
        }
    }
}
