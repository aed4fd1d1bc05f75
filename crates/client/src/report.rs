//! What the HUD is told about the game, which it can draw while the next tick runs.

use std::collections::{BTreeSet, VecDeque};

use bevy_app::{App, PostUpdate, PreUpdate};
use bevy_ecs::prelude::*;
use warband::{
    Ending, Game, KindId, Relation, Rules, Settings, SquadId, SquadView, Team, Tick, TickStats,
    UnitId, Vec2, limits,
};
use warband_bevy::{AfterTick, Engine};
use warband_view::{Camera, Diagram, Observer, Overlay, Scene};

use crate::inspection::inspect;
use crate::{Billing, Inspection, MindReport, Selection, Standing, Timeline, View, selection};

pub(crate) const SAMPLES_KEPT: usize = 300;

/// The game at its last tick, as the player sees it.
#[derive(Resource)]
pub struct Report {
    /// The map and all on it.
    pub scene: Scene,
    /// The overlays.
    pub diagram: Diagram,
    /// The kinds.
    pub rules: Rules,
    /// The player's squads that can move.
    pub roster: Vec<Card>,
    /// The teams that the player is at war with.
    pub enemies: Vec<Team>,
    /// The first selected unit.
    pub inspection: Option<Inspection>,
    /// The hero, and that unit's mind.
    pub minds: MindReport,
    /// The waves, and what must not fall.
    pub standing: Standing,
    /// How many units there are, seen or not.
    pub unit_count: usize,
    /// The tick rate and the budgets.
    pub settings: Settings,
    /// The latest announcement, and when it was made.
    pub announcement: Option<(Tick, String)>,
    /// How it has ended.
    pub ending: Option<Ending>,
}

/// A squad in the roster.
#[derive(Clone, Copy)]
pub struct Card {
    /// Which.
    pub squad: SquadId,
    /// Its commander's kind.
    pub kind: KindId,
    /// How many it has.
    pub size: usize,
    /// The share of their health that they have left.
    pub health: f32,
}

/// The overlays that are on.
#[derive(Resource, Clone, Default, PartialEq)]
pub struct Overlays(pub BTreeSet<Overlay>);

/// The time and the work of the last ticks.
#[derive(Resource, Default)]
pub struct Samples(pub VecDeque<TickStats>);

/// What the last report was made of, so that the next is made only when it would differ.
#[derive(Resource, Default)]
pub(crate) struct Watcher {
    observer: Observer,
    scene_of: Option<(u64, Team, bool)>,
    diagram_of: Option<(Camera, Vec<UnitId>, Overlays)>,
}

impl Overlays {
    pub(crate) fn named(names: &[String]) -> Self {
        Self(
            names.iter().filter_map(|name| Overlay::named(name)).chain([Overlay::Orders]).collect(),
        )
    }
}

impl Report {
    pub(crate) fn new(game: &Game) -> Self {
        Self {
            scene: Observer::default().scene(game),
            diagram: Diagram::default(),
            rules: game.world().rules().clone(),
            roster: Vec::new(),
            enemies: Vec::new(),
            inspection: None,
            minds: MindReport::new(game, &[]),
            standing: Standing::default(),
            unit_count: 0,
            settings: *game.world().settings(),
            announcement: None,
            ending: None,
        }
    }

    /// The nearest point of the map.
    pub fn on_map(&self, point: Vec2) -> Vec2 {
        let map = self.scene.map.bounds();
        point.clamp(map.first().centre(), map.last().centre())
    }

    /// Whether a kind is a building.
    pub fn is_structure(&self, kind: KindId) -> bool {
        self.rules.kind(kind).is_some_and(warband::Kind::is_structure)
    }
}

pub(crate) fn plug_in(app: &mut App) {
    let renew = || (renew_scene, selection::forget_unseen, renew_details).chain();
    // On the way to a tick of a replay, few are worth a look.
    let is_worth_a_look = |timeline: Option<Res<Timeline>>, engine: Res<Engine>| {
        timeline.is_none_or(|it| it.goal().is_none()) || engine.revision().is_multiple_of(32)
    };
    app.init_resource::<Watcher>()
        .init_resource::<Samples>()
        .add_systems(PreUpdate, track_fog)
        .add_systems(AfterTick, (observe, renew().run_if(is_worth_a_look)).chain())
        .add_systems(PostUpdate, renew());
}

fn track_fog(
    billing: Res<Billing>,
    mut engine: ResMut<Engine>,
    mut tracked: Local<BTreeSet<Team>>,
) {
    let team = billing.player;
    if billing.fog && !engine.is_replaying() && tracked.insert(team) {
        engine.change(move |game| match game.fog(team) {
            Some(_) => Ok(()),
            None => game.track_fog(team, true),
        });
    }
}

fn observe(engine: Res<Engine>, mut watcher: ResMut<Watcher>, mut samples: ResMut<Samples>) {
    let Some(game) = engine.game() else { return };
    watcher.observer.note_step(game);
    let excess = samples.0.len().saturating_sub(SAMPLES_KEPT - 1);
    samples.0.drain(..excess);
    samples.0.push_back(*game.stats());
}

fn renew_scene(
    (engine, billing): (Res<Engine>, Res<Billing>),
    mut watcher: ResMut<Watcher>,
    mut report: ResMut<Report>,
) {
    let (Some(game), player) = (engine.game(), billing.player) else { return };
    let scene_of = Some((engine.revision(), player, billing.fog));
    if std::mem::replace(&mut watcher.scene_of, scene_of) == scene_of {
        return;
    }
    let world = game.world();
    let is_enemy =
        |&team: &Team| team != player && world.relation(player, team) == Relation::Hostile;
    let own =
        world.squads().filter(|it| it.team() == player && !it.commander().kind().is_structure());
    watcher.diagram_of = None;
    report.scene = watcher.observer.scene_for(game, billing.fog.then_some(player));
    report.roster = own.map(card).collect();
    report.enemies = (0..limits::MAX_TEAMS).map(Team::new).filter(is_enemy).collect();
    report.standing = Standing::of(game, &billing);
    (report.unit_count, report.settings) = (world.unit_count(), *world.settings());
    report.announcement = game.announcement().map(|(tick, text)| (tick, text.into()));
    report.ending = game.ending().cloned();
}

fn card(squad: SquadView<'_>) -> Card {
    let size = squad.members().len();
    let health: f32 = squad.members().map(|unit| unit.health() / unit.max_health()).sum();
    Card {
        squad: squad.id(),
        kind: squad.commander().kind_id(),
        size,
        health: health / size as f32,
    }
}

/// Those parts that also follow the selection and the view.
fn renew_details(
    (engine, view): (Res<Engine>, Res<View>),
    (selection, overlays): (Res<Selection>, Res<Overlays>),
    mut watcher: ResMut<Watcher>,
    mut report: ResMut<Report>,
) {
    let Some(game) = engine.game() else { return };
    let selected = Vec::from_iter(selection.units());
    let diagram_of = Some((view.camera, selected.clone(), overlays.clone()));
    if watcher.diagram_of != diagram_of {
        watcher.diagram_of = diagram_of;
        let first = selected.iter().find_map(|&unit| game.world().unit(unit));
        report.diagram = Diagram::of(game, &overlays.0, &selected, &view.camera);
        report.inspection = first.map(|unit| inspect(game, unit));
        report.minds = MindReport::new(game, &selected);
    }
}
