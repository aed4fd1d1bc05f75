//! The app that holds it all.

use std::error::Error;
use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_time::TimeUpdateStrategy;
use warband::Game;
use warband_bevy::{Engine, Fault, Stepping, WarbandPlugin};

use crate::opening::Keepsakes;
use crate::{
    Billing, Clock, Match, Overlays, Report, Sandbox, Timeline, View, building, camera, clock,
    hero, notices, ordering, pointer, progress, replay, report, sandbox, selection,
};

/// How long a frame waits for a tick before it draws the last one again.
const PATIENCE: Duration = Duration::from_millis(6);

/// One game and its player.
pub struct Client {
    /// For a shell's own systems, and its own look at the resources.
    pub app: App,
}

impl Client {
    /// Begins to play. Unless it is a recording, it is recorded.
    pub fn new(Match { game, recording, keepsakes, has_briefing }: Match) -> Self {
        let Keepsakes { billing, tally, groups } = keepsakes;
        let mut app = App::new();
        app.add_plugins(WarbandPlugin)
            .insert_resource(Clock::new(has_briefing))
            .insert_resource(View::new(&billing, &game))
            .insert_resource(Sandbox::new(billing.player))
            .insert_resource(Overlays::named(&billing.overlays))
            .insert_resource(Report::new(&game))
            .insert_resource(billing)
            .insert_resource(tally)
            .add_plugins((notices::plug_in, clock::plug_in, camera::plug_in, selection::plug_in))
            .add_plugins((ordering::plug_in, pointer::plug_in, hero::plug_in, building::plug_in))
            .add_plugins((sandbox::plug_in, progress::plug_in, replay::plug_in, report::plug_in));
        let (start, world) = (game.tick(), app.world_mut());
        let mut engine = world.resource_mut::<Engine>();
        engine.stepping = Stepping::Background(PATIENCE);
        engine.start(game);
        replay::begin(world, recording, start, groups);
        warband_bevy::catch_up(world);
        let mut client = Self { app };
        client.frame(Duration::ZERO);
        client
    }

    /// Lets time pass: the game catches up, and the [`Report`] with it.
    pub fn frame(&mut self, time: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(time)).update();
    }

    /// Does what the player does, at once.
    pub fn send(&mut self, event: impl for<'a> Event<Trigger<'a>: Default>) {
        self.app.world_mut().trigger(event);
        self.app.world_mut().flush();
    }

    /// One of its resources.
    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    /// Changes how long a frame waits for its ticks.
    pub fn set_patience(&mut self, patience: Duration) {
        self.app.world_mut().resource_mut::<Engine>().stepping = Stepping::Background(patience);
    }

    /// Waits until all that was asked is done, and returns the game unless it has crashed.
    pub fn game(&mut self) -> Result<&Game, Fault> {
        let mut engine = self.app.world_mut().resource_mut::<Engine>();
        let stepping = std::mem::take(&mut engine.stepping);
        self.frame(Duration::ZERO);
        self.app.world_mut().resource_mut::<Engine>().stepping = stepping;
        self.get::<Engine>().game().ok_or(Fault::Crashed)
    }

    /// A save, from which [`Match::from_bytes`] brings back the control groups and the tally too.
    pub fn save(&mut self) -> Result<Vec<u8>, Box<dyn Error>> {
        let file = self.game()?.to_bytes()?;
        let (billing, tally) = (self.get::<Billing>().clone(), *self.get());
        let groups = selection::groups(self.app.world_mut());
        Ok(Keepsakes { billing, tally, groups }.added_to(&file)?)
    }

    /// The match so far, or the recording that is being watched.
    pub fn recording(&mut self) -> Result<Vec<u8>, Box<dyn Error>> {
        let own = self.game()?.recording();
        let groups = selection::groups(self.app.world_mut());
        let (recording, groups) = match self.app.world().get_resource::<Timeline>() {
            Some(timeline) => (timeline.recording(), timeline.groups.clone()),
            None => (own.as_ref().ok_or("nothing has been recorded yet")?, groups),
        };
        let (billing, tally) = (self.get::<Billing>().clone(), self.get::<replay::FirstTally>().0);
        let keepsakes = Keepsakes { billing, tally, groups };
        Ok(keepsakes.added_to(&recording.to_bytes()?)?)
    }
}
