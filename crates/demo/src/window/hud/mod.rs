//! The panels round the battlefield, and what is shown over it.

mod banners;
mod budgets;
mod command_card;
mod help;
mod hero;
mod inspector;
mod menu;
mod mind;
mod minimap;
mod overlays;
mod roster;
mod sandbox;
mod top_bar;

use egui::{
    Color32, Context, CornerRadius, Frame, Panel, Rect, RichText, ScrollArea, Stroke, TextStyle,
    Theme, Ui, vec2,
};
use warband::{KindId, Rules, Team, Vec2};
use warband_view::{Artist, Camera, Figure, Projection};

use super::app::Dialog;
use super::session::{Session, Tool};
use super::{App, from_egui};
pub use menu::Menu;
pub use sandbox::Sandbox;

const GOLD: Color32 = Color32::from_rgb(240, 200, 110);
const PANEL: Color32 = Color32::from_rgb(22, 27, 36);
const WELL: Color32 = Color32::from_rgb(13, 17, 23);
const EDGE: Color32 = Color32::from_rgb(56, 66, 84);
const WARNING: Color32 = Color32::from_rgb(255, 140, 100);

pub fn set_style(context: &Context) {
    context.set_theme(Theme::Dark);
    context.all_styles_mut(|style| {
        for (text, size) in
            [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Small, 12.0)]
        {
            style.text_styles.entry(text).and_modify(|font| font.size = size);
        }
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        visuals.window_stroke = Stroke::new(1.0, EDGE);
        visuals.selection.bg_fill = Color32::from_rgb(112, 86, 34);
        visuals.selection.stroke.color = Color32::from_rgb(255, 236, 190);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = EDGE;
        widgets.noninteractive.fg_stroke.color = Color32::from_rgb(205, 212, 224);
        widgets.inactive.fg_stroke.color = Color32::from_rgb(226, 231, 240);
        for (widget, light) in
            [(&mut widgets.inactive, 0), (&mut widgets.hovered, 20), (&mut widgets.active, 34)]
        {
            let fill = Color32::from_rgb(41 + light, 50 + light, 66 + light);
            (widget.bg_fill, widget.weak_bg_fill, widget.corner_radius) =
                (fill, fill, CornerRadius::same(4));
        }
    });
}

impl App {
    pub(super) fn show_panels(&mut self, ui: &mut Ui) {
        let frame = Frame::new().fill(PANEL).inner_margin(8);
        Panel::top("top bar").frame(frame).show(ui, |ui| self.top_bar(ui));
        let (session, artist) = (&mut self.session, &mut self.hud_artist);
        Panel::bottom("console").frame(frame).exact_size(164.0).resizable(false).show(ui, |ui| {
            let inner = Frame::new().inner_margin(egui::Margin::symmetric(8, 0));
            Panel::left("minimap")
                .frame(inner)
                .exact_size((ui.available_width() * 0.22).min(300.0))
                .resizable(false)
                .show(ui, |ui| minimap::show(ui, session, artist));
            Panel::right("commands").frame(inner).exact_size(372.0).resizable(false).show(
                ui,
                |ui| {
                    if !hero::card(ui, session) {
                        command_card::show(ui, session);
                    }
                },
            );
            inner.show(ui, |ui| inspector::show(ui, session, artist));
        });
        let panels = &self.panels;
        if !panels.sandbox && matches!(session.tool, Tool::Spawn | Tool::Paint) {
            session.tool = Tool::Select;
        }
        type Part = fn(&mut Ui, &mut Session);
        let parts: [(bool, &str, Part); 3] = [
            (panels.sandbox, "SANDBOX", sandbox::show),
            (panels.budgets, "BUDGETS", budgets::show),
            (panels.overlays, "OVERLAYS", overlays::show),
        ];
        if parts.iter().any(|&(is_open, ..)| is_open) {
            Panel::right("side").frame(frame).exact_size(316.0).resizable(false).show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    for (_, title, show) in parts.into_iter().filter(|&(is_open, ..)| is_open) {
                        caption(ui, title);
                        show(ui, session);
                        ui.add_space(10.0);
                    }
                });
            });
        }
    }

    pub(super) fn show_over(&mut self, context: &Context, field: Rect) {
        roster::show(context, field, &mut self.session, &mut self.hud_artist);
        hero::status(context, field, &self.session);
        mind::show(context, field, &self.session);
        banners::show(context, field, &self.session);
        match self.dialog {
            Some(Dialog::Menu) => self.show_menu(context),
            Some(Dialog::Help) => self.show_help(context),
            None => self.show_ending(context),
        }
    }
}

fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().color(GOLD).extra_letter_spacing(1.0));
}

/// Words, each after a patch of its colour.
fn legend<T: Into<String>>(ui: &mut Ui, entries: impl Iterator<Item = (T, Color32)>) {
    ui.horizontal_wrapped(|ui| {
        for (words, color) in entries {
            let (font, ink) = (TextStyle::Small.resolve(ui.style()), ui.visuals().text_color());
            let text = ui.painter().layout_no_wrap(words.into(), font, ink);
            let (_, rect) = ui.allocate_space(text.size() + vec2(18.0, 0.0));
            let patch = Rect::from_center_size(rect.left_center() + vec2(5.0, 0.0), vec2(9.0, 9.0));
            ui.painter().rect_filled(patch, 2.0, color);
            ui.painter().galley(rect.min + vec2(14.0, 0.0), text, ink);
        }
    });
}

/// The frame of whatever floats over the battlefield.
fn plaque() -> Frame {
    Frame::new()
        .fill(PANEL)
        .stroke((1.0, EDGE))
        .corner_radius(6)
        .inner_margin(egui::Margin::symmetric(16, 8))
}

/// A kind's name as a title: `axe_thrower` is "Axe thrower".
fn title_of(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn portrait(ui: &Ui, rect: Rect, artist: &mut Artist, rules: &Rules, (kind, team): (KindId, Team)) {
    let Some(kind) = rules.kind(kind) else { return };
    let mut figure = Figure::new(rules, kind, team, Vec2::ZERO);
    (figure.facing, figure.altitude) = (Vec2::from_angle(0.1), figure.altitude.min(0.01));
    let width = figure.radius * if figure.altitude > 0.0 { 3.8 } else { 2.8 };
    let zoom = rect.height() * 0.9 / (figure.top() + figure.radius * 0.7).max(width);
    let mut camera =
        Camera { zoom, projection: Projection::Isometric, ..Camera::new(from_egui(rect.size())) };
    camera.pan(camera.size / 2.0 - figure.middle(&camera));
    let mut canvas = artist.live_canvas(camera, ui.ctx().pixels_per_point());
    canvas.figure(&figure);
    canvas.paint(&ui.painter_at(rect), rect.min);
}
