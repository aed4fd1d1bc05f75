//! The game's look, which the editor shares.

use egui::{
    Color32, Context, CornerRadius, Frame, Rect, RichText, Stroke, TextStyle, Theme, Ui, vec2,
};
use warband::{KindId, Rules, Team, Vec2};
use warband_view::{Artist, Camera, Figure, Projection};

use crate::notices::capitalised;

/// Headings, and what is chosen.
pub const GOLD: Color32 = Color32::from_rgb(240, 200, 110);
/// Panels.
pub const PANEL: Color32 = Color32::from_rgb(22, 27, 36);
/// What is sunk into a panel.
pub const WELL: Color32 = Color32::from_rgb(13, 17, 23);
/// Borders.
pub const EDGE: Color32 = Color32::from_rgb(56, 66, 84);
/// What has gone wrong.
pub const WARNING: Color32 = Color32::from_rgb(255, 140, 100);

/// Gives a window this look.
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

/// A small heading.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().color(GOLD).extra_letter_spacing(1.0));
}

/// Words, each after a patch of its colour.
pub(super) fn legend<T: Into<String>>(ui: &mut Ui, entries: impl Iterator<Item = (T, Color32)>) {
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
pub fn plaque() -> Frame {
    Frame::new()
        .fill(PANEL)
        .stroke((1.0, EDGE))
        .corner_radius(6)
        .inner_margin(egui::Margin::symmetric(16, 8))
}

/// A kind's name as a title: `axe_thrower` is "Axe thrower".
pub fn title_of(name: &str) -> String {
    capitalised(&name.replace('_', " "))
}

/// Draws a unit of a kind and a team, as large as fits.
pub fn portrait(
    ui: &Ui,
    rect: Rect,
    artist: &mut Artist,
    rules: &Rules,
    (kind, team): (KindId, Team),
) {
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

/// The frame of a panel at an edge of the window.
pub fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(8)
}

/// Fills a share of a strip, from green for all of it to red for little.
pub(super) fn health_bar(ui: &Ui, strip: Rect, share: f32) {
    let [red, green] = [Color32::from_rgb(235, 70, 60), Color32::from_rgb(96, 205, 110)];
    let color = match share {
        ..0.5 => red.lerp_to_gamma(GOLD, 2.0 * share),
        _ => GOLD.lerp_to_gamma(green, 2.0 * share - 1.0),
    };
    ui.painter().rect_filled(strip, 1.0, Color32::BLACK);
    ui.painter().rect_filled(strip.with_max_x(strip.min.x + strip.width() * share), 1.0, color);
}

/// One of egui's vectors as the engine's.
pub fn from_egui(vector: egui::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

/// The reverse.
pub fn to_egui(vector: Vec2) -> egui::Vec2 {
    vec2(vector.x, vector.y)
}
