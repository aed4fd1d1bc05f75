//! Words to the player.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use bevy_time::{Real, Time};
use warband_bevy::{Fault, Refused};

const SECONDS: f32 = 5.0;

/// Shows the player some words for a while.
#[derive(Event)]
pub struct Tell(pub String);

/// The last such words.
#[derive(Resource, Default)]
pub struct Notice {
    /// What they are.
    pub text: String,
    /// For how much longer they are shown.
    pub seconds_left: f32,
}

pub(crate) fn plug_in(app: &mut App) {
    app.init_resource::<Notice>().add_observer(tell).add_systems(Update, (fade, explain_refusals));
}

fn tell(told: On<Tell>, mut notice: ResMut<Notice>) {
    *notice = Notice { text: told.0.clone(), seconds_left: SECONDS };
}

fn fade(time: Res<Time<Real>>, mut notice: ResMut<Notice>) {
    notice.seconds_left = (notice.seconds_left - time.delta_secs()).max(0.0);
}

fn explain_refusals(mut refusals: MessageReader<Refused>, mut commands: Commands) {
    for Refused { fault, .. } in refusals.read() {
        let advice = if matches!(fault, Fault::Crashed) { ". Start it again" } else { "" };
        commands.trigger(Tell(capitalised(&format!("{fault}{advice}."))));
    }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
