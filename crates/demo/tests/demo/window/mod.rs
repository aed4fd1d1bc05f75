//! The window, driven by the mouse and the keys. Points are in tiles.

mod heroes;
mod looking;
mod matches;
mod ordering;
mod panels;
mod selecting;

use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;
use warband::{Actor, Game, Order, SquadId, UnitId, Vec2};
use warband_client::{Report, Selection, View};
use warband_demo::window::App;
use warband_demo::{SHOWCASES, Source};
use warband_view::{Camera, Diagram, Scene};

const LEFT: PointerButton = PointerButton::Primary;
const RIGHT: PointerButton = PointerButton::Secondary;
const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;

struct Player {
    window: Harness<'static, App>,
    folder: TempDir,
}

impl Player {
    /// Opens drill.toml, paused.
    fn new() -> Self {
        let drill = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/demo/window/drill.toml");
        Self::open(Source::File(drill.into()))
    }

    /// Opens a showcase, paused.
    fn showcase(stem: &str) -> Self {
        Self::open(Source::Showcase(SHOWCASES.iter().find(|it| it.stem == stem).unwrap()))
    }

    /// A frame is as long as a tick.
    fn open(source: Source) -> Self {
        let (mut app, folder) = (App::open(source).unwrap(), TempDir::new().unwrap());
        app.quick_save = folder.path().join("quick.sav");
        app.hud.client.set_patience(Duration::MAX);
        let builder = Harness::builder().with_size([1280.0, 800.0]).with_step_dt(0.05);
        let window = builder.build_ui_state(|ui, app: &mut App| app.show(ui), app);
        let mut player = Self { window, folder };
        if player.reads("Begin") {
            player.window.key_press(Key::Space);
        }
        player.press(Key::Space, PLAIN);
        player
    }

    fn app(&self) -> &App {
        self.window.state()
    }

    fn ask<T>(&mut self, question: impl FnOnce(&Game) -> T) -> T {
        question(self.window.state_mut().hud.client.game().unwrap())
    }

    fn selection(&self) -> Vec<UnitId> {
        self.app().hud.client.get::<Selection>().units().collect()
    }

    fn camera(&self) -> Camera {
        self.app().hud.client.get::<View>().camera
    }

    fn scene(&self) -> &Scene {
        &self.app().hud.client.get::<Report>().scene
    }

    fn diagram(&self) -> &Diagram {
        &self.app().hud.client.get::<Report>().diagram
    }

    fn tick(&mut self) -> u32 {
        self.ask(|game| game.tick().number())
    }

    fn squad(&mut self, name: &'static str) -> SquadId {
        self.ask(move |game| game.world().squad_named(name).unwrap().id())
    }

    fn members(&mut self, names: &[&'static str]) -> Vec<UnitId> {
        let squads: Vec<_> = names.iter().map(|name| self.squad(name)).collect();
        let units = self.scene().units.iter().filter(|unit| squads.contains(&unit.squad));
        let mut members: Vec<_> = units.map(|unit| unit.id).collect();
        members.sort();
        members
    }

    fn unit_at(&self, point: [f32; 2]) -> UnitId {
        let mut units = self.scene().units.iter();
        units.find(|unit| unit.figure.position.distance(point.into()) < 0.5).unwrap().id
    }

    fn queue(&mut self, actor: impl Into<Actor>) -> Vec<Order> {
        let actor = actor.into();
        self.ask(move |game| game.orders(actor).filter_map(|queued| queued.order).collect())
    }

    fn queue_of(&mut self, name: &'static str) -> Vec<Order> {
        let squad = self.squad(name);
        self.queue(squad)
    }

    fn press(&mut self, key: Key, modifiers: Modifiers) {
        self.window.key_press_modifiers(modifiers, key);
        self.window.run_steps(2);
    }

    fn button(&mut self, label: &str) {
        self.window.get_by_label(label).click();
        self.window.run_steps(3);
    }

    fn reads(&self, words: &str) -> bool {
        self.window.query_all_by_label_contains(words).next().is_some()
    }

    fn click(&mut self, button: PointerButton, at: [f32; 2], modifiers: Modifiers) {
        self.drag(button, at, at, modifiers);
    }

    fn drag(&mut self, button: PointerButton, from: [f32; 2], to: [f32; 2], modifiers: Modifiers) {
        self.stroke(
            button,
            [from, to].map(|end| self.app().hud.position_of(end.into())),
            modifiers,
        );
        self.window.event(Event::ModifiersChanged(PLAIN));
        // Long enough for the next click not to make a double one.
        self.window.run_steps(7);
    }

    fn stroke(&mut self, button: PointerButton, ends: [Pos2; 2], modifiers: Modifiers) {
        for (pos, pressed) in ends.into_iter().zip([true, false]) {
            let events = &mut self.window.input_mut().events;
            events.push(Event::ModifiersChanged(modifiers));
            events.push(Event::PointerMoved(pos));
            events.push(Event::PointerButton { pos, button, pressed, modifiers });
            self.window.step();
        }
    }

    fn select_swords(&mut self) {
        self.drag(LEFT, [7.0, 2.0], [13.0, 8.0], PLAIN);
    }

    /// Lets a paused game run for so many seconds.
    fn wait(&mut self, seconds: usize) {
        (0..3).for_each(|_| self.press(Key::Plus, PLAIN));
        self.press(Key::Space, PLAIN);
        self.window.run_steps(seconds * 20 / 8);
        self.press(Key::Space, PLAIN);
    }
}

#[track_caller]
fn assert_near(found: Vec2, wanted: [f32; 2], tolerance: f32) {
    assert!(found.distance(wanted.into()) <= tolerance, "{found} is not {wanted:?}");
}
