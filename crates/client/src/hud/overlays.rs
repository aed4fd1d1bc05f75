//! The switches of the overlays, with their legends.

use bevy_ecs::prelude::*;
use egui::Ui;
use warband_view::Overlay;

use super::theme::legend;
use crate::Overlays;

const TITLES: [(Overlay, &str); 7] = [
    (Overlay::Orders, "Queued orders"),
    (Overlay::Field, "Flow field"),
    (Overlay::Sectors, "Sectors and portals"),
    (Overlay::Searches, "A* searches"),
    (Overlay::Slots, "Formation slots"),
    (Overlay::Melee, "Melee tiles"),
    (Overlay::Ranges, "Sight and range"),
];

pub fn show(InMut(ui): InMut<Ui>, mut overlays: ResMut<Overlays>) {
    for (overlay, title) in TITLES {
        let mut is_on = overlays.0.contains(&overlay);
        if ui.checkbox(&mut is_on, title).changed() && !overlays.0.remove(&overlay) {
            overlays.0.insert(overlay);
        }
        if is_on {
            let meanings = overlay.legend().iter().map(|meaning| meaning.describe());
            ui.indent(title, |ui| legend(ui, meanings.map(|(words, color)| (words, color.into()))));
        }
    }
    ui.weak("They are about the selection or, without one, about all in view. A march in a straight line needs no field.");
}
