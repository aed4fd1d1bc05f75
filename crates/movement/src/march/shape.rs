//! Who has which slot on the march, and how fast each must go to keep it.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use warband_avoidance::Gauge;
use warband_formation::{OpenOrder, Pace, PerMember, reassign};
use warband_model::{Formation, Tick, UnitId};
use warband_units::{MarchGoal, World, slots_for};

use super::group::{Group, Member, Stage};
use crate::route::Route;
use crate::tuning::PROBE;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Shape {
    formation: Formation,
    /// How far the slots reach from the formation's centre.
    pub extent: f32,
    /// Whether some members had no way to the goal, and so no slots.
    is_divided: bool,
    /// Until this tick it is under fire, and each member runs as fast as it can.
    pub runs_until: Tick,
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
    /// Draws the formation up anew for these units. Those who were members before keep their progress.
    pub(super) fn form_up(&mut self, group: &mut Group, units: &[UnitId], world: &World) -> Change {
        let kind_of = |unit| world.units().identity[unit].kind;
        let formation = group.squad(world).map_or(&Formation::Box, |squad| &squad.formation);
        let has_changed = |it: &Member| {
            world.units().contains(it.unit)
                && (it.usual_speed, it.kind) != (world.usual_speed_of(it.unit), kind_of(it.unit))
        };
        let is_reshaped = *formation != self.formation || group.members.iter().any(has_changed);
        let members = &mut group.members;
        if !is_reshaped && units.iter().eq(members.iter().map(|member| &member.unit)) {
            return Change::Nothing;
        }
        self.formation.clone_from(formation);
        let mut veterans: PerMember<_> =
            members.drain(..).map(|old| (old.unit, old.is_coming(), old.place)).collect();
        veterans.sort_unstable_by_key(|&(unit, ..)| unit);
        members.reserve_exact(units.len());
        let (mut has_recruits, extent) = (false, self.extent);
        for &unit in units {
            let veteran = veterans.binary_search_by_key(&unit, |&(unit, ..)| unit);
            has_recruits |= veteran.is_err();
            let (_, is_coming, place) = veteran.map_or((unit, true, None), |index| veterans[index]);
            let stage = if is_coming { Stage::InLane } else { Stage::LeftBehind };
            let (kind, usual_speed) = (kind_of(unit), world.usual_speed_of(unit));
            members.push(Member { unit, kind, usual_speed, stage, place, ..Member::default() });
        }
        self.draw_up(group, world);
        let is_new = is_reshaped || has_recruits || self.is_divided || self.extent > extent + PROBE;
        if is_new { Change::Route } else { Change::Slots }
    }

    /// Closes the ranks on those who have been left behind, or opens them to those who are back.
    pub(super) fn close_ranks(&mut self, group: &mut Group, world: &World) {
        if self.is_divided || group.left_behind().next().is_some() {
            self.draw_up(group, world);
        }
    }

    fn draw_up(&mut self, group: &mut Group, world: &World) {
        let width = if let MarchGoal::Reach(to) = group.goal { to.width } else { None };
        let kinds = group.coming().map(|member| world.kind_of(member.unit));
        let slots = slots_for(kinds, &self.formation, width);
        let is_mixed = slots.iter().any(|slot| slot.grade != slots[0].grade);
        self.extent = slots.iter().map(|slot| slot.offset.length()).fold(0.0, f32::max);
        self.open_order = (is_mixed && self.formation != Formation::None).then(OpenOrder::default);
        self.is_divided = slots.len() < group.members.len();
        group.coming_mut().zip(&slots).for_each(|(member, &slot)| member.slot = slot);
    }

    /// The offset of the front rank.
    pub(super) fn front(group: &Group) -> f32 {
        group.coming().map(|member| member.slot.offset.x).fold(0.0, f32::max)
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
        let members = underway.map(|it| (it.usual_speed, it.body(world).speed, reckoning(it)));
        let is_loose = self.formation == Formation::None || world.tick() < self.runs_until;
        if is_loose { Pace::FREE } else { Pace::of(members) }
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
