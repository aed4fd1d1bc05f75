//! The sheet of controls.

use bevy_ecs::prelude::*;
use egui::{Grid, Id, Modal, RichText, Ui};

use super::Panels;
use super::theme::{caption, plaque};

type Section = (&'static str, &'static [(&'static str, &'static str)]);

const SELECTING: Section = (
    "SELECTING",
    &[
        ("Click, or drag a box", "Select"),
        ("Shift", "Add, or take away"),
        ("Double-click", "All of its kind in view"),
        ("Ctrl-click, or a card", "Its whole squad"),
        ("F2, or Ctrl+A", "The whole army"),
        ("Ctrl+digit, Shift+digit", "Set a group, add to it"),
        ("Digit, and again", "Select it, look at it"),
    ],
);
const ORDERING: Section = (
    "ORDERING",
    &[
        ("Right-click", "Move, or attack a squad"),
        ("Ctrl+right-click", "Attack one unit"),
        ("Right-drag", "Draw the front: width and facing"),
        ("A, P, M, then click", "Attack-move, patrol, move"),
        ("F, G, then click", "Follow, shoot at the ground"),
        ("H, S, J", "Hold, stop, join into one squad"),
        ("Shift", "Queue the order"),
    ],
);
const LOOKING: Section = (
    "LOOKING",
    &[
        ("Arrows, or an edge", "Pan"),
        ("Middle-drag, Alt-drag", "Pan"),
        ("Wheel", "Zoom at the cursor"),
        ("C", "Look at the selection"),
        ("I", "Isometric or top-down"),
    ],
);
const PLAYING: Section = (
    "THE GAME",
    &[
        ("W, A, S, D; Q, E", "Walk a hero; fight or build"),
        ("Space, full stop", "Pause, one tick"),
        ("+ and -", "Speed"),
        ("O, B, X", "Overlays, budgets, sandbox"),
        ("F5, F9", "Quick save, quick load"),
        ("Esc", "Cancel, or the menu"),
    ],
);

pub fn show(InMut(ui): InMut<Ui>, mut panels: ResMut<Panels>) {
    let modal =
        Modal::new(Id::unique("help")).frame(plaque().inner_margin(22)).show(ui.ctx(), |ui| {
            ui.set_width(800.0);
            ui.columns_const(|[left, right]| {
                [SELECTING, LOOKING].into_iter().for_each(|section| list(left, section));
                [ORDERING, PLAYING].into_iter().for_each(|section| list(right, section));
            });
            ui.button("Close").clicked()
        });
    panels.help &= !(modal.inner || modal.backdrop_response.clicked());
}

fn list(ui: &mut Ui, (title, rows): Section) {
    caption(ui, title);
    Grid::new(title).min_col_width(160.0).show(ui, |ui| {
        for &(keys, effect) in rows {
            ui.label(RichText::new(keys).strong());
            ui.label(effect);
            ui.end_row();
        }
    });
    ui.add_space(14.0);
}
