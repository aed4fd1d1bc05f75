//! Steering a scenario's hero: from keys and mouse buttons to the controls that its tree reads.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use warband::Vec2;
use warband::minds::Controls;
use warband_bevy::{BeforeTick, Engine};

use crate::{Clock, Look, Outlook, Pointer, Tool};

/// The view follows a hero that walks within this share of its edge.
const MARGIN: f32 = 0.25;
/// Shots fly at about this height, in tiles.
const AIM_HEIGHT: f32 = 0.6;

/// What is down now: up, left, down and right on the screen, and then the hero's four buttons.
#[derive(Event, Clone, Copy, Default)]
pub struct Steer(pub [bool; 8]);

#[derive(Resource, Default)]
struct Reins {
    down: [bool; 8],
    /// What has gone down since the last tick, so that no tap is lost between two.
    tapped: [bool; 8],
    sent: Option<Controls>,
}

pub(crate) fn plug_in(app: &mut App) {
    app.init_resource::<Reins>().add_observer(note).add_systems(BeforeTick, pass_on);
    app.add_systems(Update, (lend_mouse, keep_in_view));
}

fn note(steer: On<Steer>, mut reins: ResMut<Reins>) {
    let Reins { down, tapped, .. } = *reins;
    reins.tapped = std::array::from_fn(|key| tapped[key] || steer.0[key] && !down[key]);
    reins.down = steer.0;
}

fn pass_on(
    (outlook, pointer): (Outlook, Res<Pointer>),
    mut reins: ResMut<Reins>,
    mut engine: ResMut<Engine>,
) {
    let tapped = std::mem::take(&mut reins.tapped);
    let Some(hero) = outlook.hero().map(|hero| hero.id).filter(|_| !engine.is_replaying()) else {
        return;
    };
    let [up, left, down, right, buttons @ ..] =
        std::array::from_fn::<_, 8, _>(|key| reins.down[key] || tapped[key]);
    let (across, along) = (f32::from(right) - f32::from(left), f32::from(down) - f32::from(up));
    let (mut controls, camera) = (Controls::default(), outlook.view.camera);
    controls.stick = match outlook.billing.isometric {
        true => Vec2::new(along + across, along - across),
        false => Vec2::new(across, along),
    };
    controls.buttons = buttons;
    let lift = camera.to_screen(Vec2::ZERO) - camera.to_screen_above(Vec2::ZERO, AIM_HEIGHT);
    // Otherwise every move of the mouse would be an input of the game.
    controls.aim =
        pointer.at.filter(|_| buttons.contains(&true)).map(|at| camera.to_world(at + lift));
    if reins.sent.replace(controls) != Some(controls) {
        engine.change(move |game| match game.world().unit(hero) {
            Some(_) => game.set_controls(hero, controls),
            None => Ok(()),
        });
    }
}

fn lend_mouse(
    outlook: Outlook,
    (clock, engine): (Res<Clock>, Res<Engine>),
    mut tool: ResMut<Tool>,
) {
    if matches!(*tool, Tool::Select | Tool::Fight) {
        let has_use = outlook.hero().is_some() && !outlook.billing.buttons.is_empty();
        let fights = has_use && !clock.is_paused && !engine.is_replaying();
        *tool = if fights { Tool::Fight } else { Tool::Select };
    }
}

fn keep_in_view(outlook: Outlook, engine: Res<Engine>, mut commands: Commands) {
    let (camera, scene) = (outlook.view.camera, &outlook.report.scene);
    let Some(hero) = outlook.hero().filter(|_| !engine.is_paused) else { return };
    let map = scene.map.bounds();
    let shows_all = camera.visible_area().intersection(map) == map && !outlook.billing.isometric;
    if hero.figure.position != scene.figure(hero, 0.0).position && !shows_all {
        let seen = camera.to_screen(scene.figure(hero, engine.between()).position);
        let kept = seen.clamp(camera.size * MARGIN, camera.size * (1.0 - MARGIN));
        commands.trigger(Look::Pan(kept - seen));
    }
}
