//! The selected units, and the control groups.

use std::collections::BTreeSet;

use bevy_app::App;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use warband::{KindId, SquadId, UnitId, Vec2};
use warband_bevy::{Entities, Unit};
use warband_view::{Scene, Sighting};

use crate::{Look, Outlook, Report};

/// Marks a selected unit.
#[derive(Component, Clone, Copy)]
#[component(storage = "SparseSet")]
pub struct Selected;

/// The control groups that a unit is in, from 0 to 9, as bits.
#[derive(Component, Clone, Copy, Default, Serialize, Deserialize)]
#[component(storage = "SparseSet")]
pub struct ControlGroups(u16);

/// The ids of the [`Selected`], in order.
#[derive(Resource, Default)]
pub struct Selection(BTreeSet<UnitId>);

/// Selects some units.
#[derive(Event, Clone, Copy)]
pub struct Select {
    /// Which.
    pub which: Which,
    /// Whether those that were selected stay so. One unit that was is then let go.
    pub adds: bool,
}

/// Units to select. Only a single one may be another team's.
#[derive(Clone, Copy)]
pub enum Which {
    /// Nobody.
    None,
    /// This one.
    Unit(UnitId),
    /// A squad's members.
    Squad(SquadId),
    /// All of a kind that are in view.
    KindInView(KindId),
    /// Those of the selection that are of a kind.
    KindInSelection(KindId),
    /// The troops between two corners of the screen.
    Box(Vec2, Vec2),
    /// All troops.
    Army,
}

/// What the player does with a control group.
#[derive(Event, Clone, Copy)]
pub enum Group {
    /// Makes it the selection's units.
    Set(u8),
    /// Adds those to it.
    Add(u8),
    /// Selects it, or looks at it if just that is selected.
    Recall(u8),
}

impl ControlGroups {
    /// The lowest of them.
    pub fn first(self) -> Option<u32> {
        (self.0 != 0).then(|| self.0.trailing_zeros())
    }
}

impl Selection {
    /// Who is selected.
    pub fn units(&self) -> impl ExactSizeIterator<Item = UnitId> + '_ {
        self.0.iter().copied()
    }

    /// The selected units as a scene shows them.
    pub fn among<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = &'a Sighting> {
        scene.units.iter().filter(|unit| self.0.contains(&unit.id)).take(self.0.len())
    }

    /// Marks and unmarks entities, so that just these are selected.
    fn become_just(&self, wanted: &BTreeSet<UnitId>, entities: &Entities, commands: &mut Commands) {
        for entity in self.0.difference(wanted).filter_map(|&unit| entities.get(unit)) {
            commands.entity(entity).try_remove::<Selected>();
        }
        for entity in wanted.difference(&self.0).filter_map(|&unit| entities.get(unit)) {
            commands.entity(entity).try_insert(Selected);
        }
    }
}

pub(crate) fn plug_in(app: &mut App) {
    app.init_resource::<Selection>().add_observer(select).add_observer(use_group);
    app.add_observer(|it: On<Add<Selected>>, units: Query<&Unit>, mut all: ResMut<Selection>| {
        all.0.extend(units.get(it.entity).map(|unit| unit.id()));
    });
    app.add_observer(
        |it: On<Remove<Selected>>, units: Query<&Unit>, mut all: ResMut<Selection>| {
            units.get(it.entity).into_iter().for_each(|unit| _ = all.0.remove(&unit.id()));
        },
    );
}

fn select(select: On<Select>, outlook: Outlook, entities: Res<Entities>, mut commands: Commands) {
    let (camera, before) = (outlook.view.camera, &outlook.selection.0);
    let is_troop = |unit: &Sighting| !outlook.report.is_structure(unit.kind);
    let is_meant = |unit: &&Sighting| match select.which {
        Which::None => false,
        Which::Unit(id) => unit.id == id,
        _ if !outlook.is_own(unit) => false,
        Which::Squad(squad) => unit.squad == squad,
        Which::KindInView(kind) => unit.kind == kind && camera.sees(unit.figure.position, 0.0),
        Which::KindInSelection(kind) => unit.kind == kind && before.contains(&unit.id),
        Which::Box(from, to) => {
            let is_inside = |point: Vec2| point.clamp(from.min(to), from.max(to)) == point;
            let points = [unit.figure.middle(&camera), camera.to_screen(unit.figure.position)];
            is_troop(unit) && points.into_iter().any(is_inside)
        }
        Which::Army => is_troop(unit),
    };
    let meant = Vec::from_iter(outlook.report.scene.units.iter().filter(is_meant));
    let mut wanted = BTreeSet::from_iter(meant.iter().map(|unit| unit.id));
    if select.adds && outlook.selected().chain(meant).all(|unit| outlook.is_own(unit)) {
        let takes_out = matches!(select.which, Which::Unit(_) | Which::KindInSelection(_));
        wanted = if takes_out { before ^ &wanted } else { before | &wanted };
    }
    outlook.selection.become_just(&wanted, &entities, &mut commands);
}

/// Who is in which control groups.
pub(crate) fn groups(world: &mut World) -> Vec<(UnitId, ControlGroups)> {
    let mut grouped = world.query::<(&Unit, &ControlGroups)>();
    grouped.iter(world).map(|(unit, &groups)| (unit.id(), groups)).collect()
}

/// The reverse of [`groups`].
pub(crate) fn regroup(world: &mut World, groups: &[(UnitId, ControlGroups)]) {
    for &(unit, groups) in groups {
        if let Some(entity) = world.resource::<Entities>().get(unit) {
            world.entity_mut(entity).insert(groups);
        }
    }
}

fn use_group(
    group: On<Group>,
    mut grouped: Query<(&Unit, &mut ControlGroups)>,
    selected: Query<Entity, With<Selected>>,
    (selection, entities): (Res<Selection>, Res<Entities>),
    mut commands: Commands,
) {
    let (Group::Set(number) | Group::Add(number) | Group::Recall(number)) = *group;
    let bit = 1 << number;
    if let Group::Recall(_) = *group {
        let members = grouped.iter().filter(|(_, groups)| groups.0 & bit != 0);
        let members = members.map(|(unit, _)| unit.id()).collect();
        if members == selection.0 {
            commands.trigger(Look::AtSelection);
        }
        return selection.become_just(&members, &entities, &mut commands);
    }
    if let Group::Set(_) = *group {
        grouped.iter_mut().for_each(|(_, mut groups)| groups.0 &= !bit);
    }
    for entity in selected {
        let others = grouped.get(entity).map_or(0, |(_, groups)| groups.0);
        commands.entity(entity).insert(ControlGroups(others | bit));
    }
}

/// Lets go of enemies that have gone out of sight, and of those who have left the map.
pub(crate) fn forget_unseen(
    (selection, report, entities): (Res<Selection>, Res<Report>, Res<Entities>),
    mut commands: Commands,
) {
    if selection.among(&report.scene).count() < selection.0.len() {
        let seen = selection.among(&report.scene).map(|unit| unit.id).collect();
        selection.become_just(&seen, &entities, &mut commands);
    }
}
