//! The game in an egui window: the battlefield, the panels round it, and what is shown over it.
//! Each part is a system that is lent the `Ui`, reads resources, and sends the player's events.

mod banners;
mod battlefield;
mod budgets;
mod command_card;
mod dialogs;
mod help;
mod hero;
mod inspector;
mod keys;
mod mind;
pub mod minimap;
mod mouse;
mod overlays;
mod roster;
mod sandbox;
mod selected;
mod standing;
pub mod theme;
mod timeline;
mod top_bar;

use std::time::Duration;

use bevy_ecs::prelude::*;
use egui::{CentralPanel, Frame, Margin, Panel, Pos2, Rect, ScrollArea, Sense, Ui};
use warband::Vec2;
use warband_bevy::Engine;
use warband_view::Artist;

use self::theme::{caption, from_egui, panel, to_egui};
use crate::{Billing, Client, Clock, Gesture, Look, Match, Report, Tell, Timeline, Tool, View};

/// What the player wants of the program round the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    /// To go to its menu, or back to wherever the game was started from.
    Leave,
    /// To play the same game again.
    Restart,
}

/// A [`Client`] in a window.
pub struct Hud {
    /// The game.
    pub client: Client,
}

/// What is open, and what has been asked for in this frame.
#[derive(Resource, Default)]
struct Panels {
    overlays: bool,
    budgets: bool,
    sandbox: bool,
    help: bool,
    /// What the button for [`Request::Leave`] says.
    way_out: &'static str,
    request: Option<Request>,
    wants_replay: bool,
}

/// Where in the window the battlefield is.
#[derive(Resource)]
struct Field(Rect);

#[derive(Resource, Default)]
struct Artists {
    field: Artist,
    /// For the minimap and the portraits.
    panels: Artist,
}

impl Hud {
    /// Begins to play. `way_out` names the button that leaves the game, such as `Menu`.
    pub fn new(opened: Match, way_out: &'static str) -> Self {
        let mut client = Client::new(opened);
        let Billing { overlays, budgets, sandbox, .. } = client.get::<Billing>().clone();
        let overlays = !overlays.is_empty();
        let panels = Panels { overlays, budgets, sandbox, way_out, ..Panels::default() };
        client
            .app
            .insert_resource(panels)
            .insert_resource(Field(Rect::ZERO))
            .init_resource::<Artists>();
        Self { client }
    }

    /// Handles one frame's input, lets the game catch up, and draws it. While the program has a dialog
    /// of its own up, the game `is_held`, and takes no input.
    pub fn show(&mut self, ui: &mut Ui, is_held: bool) -> Option<Request> {
        let world = self.client.app.world_mut();
        world.resource_mut::<Clock>().is_held = is_held || world.resource::<Panels>().help;
        if !is_held {
            run(world, ui, keys::press);
        }
        show_panels(world, ui);
        CentralPanel::no_frame().show(ui, |ui| self.show_field(ui));

        let world = self.client.app.world_mut();
        run(world, ui, roster::show);
        run(world, ui, standing::show);
        run(world, ui, mind::show);
        run(world, ui, banners::show);
        if world.resource::<Panels>().help {
            run(world, ui, help::show);
        } else if !is_held {
            run(world, ui, dialogs::briefing);
            run(world, ui, dialogs::ending);
        }
        let mut panels = world.resource_mut::<Panels>();
        let request = panels.request.take();
        if std::mem::take(&mut panels.wants_replay) {
            self.watch_replay();
        }
        request
    }

    /// Puts the recording of the match so far in its place.
    pub fn watch_replay(&mut self) {
        match self.client.recording().and_then(|bytes| Ok(Match::from_bytes(&bytes, "")?)) {
            Ok(replay) => self.go_on_with(replay),
            Err(error) => self.client.send(Tell(format!("There is no replay: {error}."))),
        }
    }

    /// Changes to another moment of the same game, and keeps the view and the panels.
    pub fn go_on_with(&mut self, opened: Match) {
        let (camera, patience) =
            (self.client.get::<View>().camera, self.client.get::<Engine>().stepping);
        let mut old = std::mem::replace(&mut self.client, Client::new(opened));
        let (old, new) = (old.app.world_mut(), self.client.app.world_mut());
        new.insert_resource(old.remove_resource::<Panels>().unwrap_or_default());
        new.insert_resource(old.remove_resource::<Artists>().unwrap_or_default());
        new.insert_resource(Field(old.resource::<Field>().0));
        new.resource_mut::<Engine>().stepping = patience;
        self.client.send(Look::Like(camera));
    }

    /// Where in the window a point of the ground is.
    pub fn position_of(&self, point: Vec2) -> Pos2 {
        self.client.get::<Field>().0.min
            + to_egui(self.client.get::<View>().camera.to_screen(point))
    }

    fn show_field(&mut self, ui: &mut Ui) {
        let field = ui.allocate_response(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let field = field.accessible_name("Battlefield");
        self.client.app.insert_resource(Field(field.rect));
        self.client.send(Look::Resize(from_egui(field.rect.size())));
        if takes_input(self.client.get(), self.client.get()) {
            mouse::follow(&field, &mut self.client);
        } else {
            self.client.send(Gesture::Cancel);
        }
        self.client
            .frame(Duration::from_secs_f32(ui.input(|input| input.stable_dt).clamp(0.0, 0.25)));
        run(self.client.app.world_mut(), ui, battlefield::show);
        if takes_input(self.client.get(), self.client.get())
            || self.client.get::<Engine>().is_busy()
        {
            ui.ctx().request_repaint();
        }
    }
}

/// Whether no dialog is up.
fn takes_input(clock: &Clock, report: &Report) -> bool {
    !(clock.is_held || clock.is_briefing || clock.shows_ending(report))
}

fn run<M>(
    world: &mut World,
    ui: &mut Ui,
    part: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
) {
    world.run_system_cached_with(part, ui).expect("a client has every resource");
}

fn show_panels(world: &mut World, ui: &mut Ui) {
    let fixed = |panel: Panel, size, frame| panel.frame(frame).exact_size(size).resizable(false);
    Panel::top("top bar").frame(panel()).show(ui, |ui| run(world, ui, top_bar::show));
    fixed(Panel::bottom("console"), 164.0, panel()).show(ui, |ui| {
        let inner = Frame::new().inner_margin(Margin::symmetric(8, 0));
        let width = (ui.available_width() * 0.2).min(300.0);
        fixed(Panel::left("minimap"), width, inner).show(ui, |ui| run(world, ui, minimap::show));
        fixed(Panel::right("commands"), 372.0, inner).show(ui, |ui| {
            match world.run_system_cached(hero::has_the_card) {
                Ok(true) => run(world, ui, hero::card),
                _ => run(world, ui, command_card::show),
            }
        });
        inner.show(ui, |ui| {
            ui.horizontal_top(|ui| {
                run(world, ui, selected::show);
                ui.vertical(|ui| run(world, ui, inspector::show));
            })
        });
    });
    if world.contains_resource::<Timeline>() {
        Panel::bottom("timeline").frame(panel()).show(ui, |ui| run(world, ui, timeline::show));
    }
    let &Panels { sandbox, budgets, overlays, .. } = world.resource();
    if !sandbox && matches!(world.resource(), Tool::Spawn | Tool::Paint) {
        world.insert_resource(Tool::Select);
    }
    type Part = fn(&mut World, &mut Ui);
    let parts: [(bool, &str, Part); 3] = [
        (sandbox, "SANDBOX", |world, ui| run(world, ui, sandbox::show)),
        (budgets, "BUDGETS", |world, ui| run(world, ui, budgets::show)),
        (overlays, "OVERLAYS", |world, ui| run(world, ui, overlays::show)),
    ];
    if sandbox || budgets || overlays {
        fixed(Panel::right("side"), 316.0, panel()).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for (_, title, show) in parts.into_iter().filter(|&(is_open, ..)| is_open) {
                    caption(ui, title);
                    show(world, ui);
                    ui.add_space(10.0);
                }
            });
        });
    }
}
