//! The switches of the overlays, with their legends.

use egui::Ui;
use warband_view::Overlay;

use super::legend;
use crate::window::session::Session;

const TITLES: [(Overlay, &str); 7] = [
    (Overlay::Orders, "Queued orders"),
    (Overlay::Field, "Flow field"),
    (Overlay::Sectors, "Sectors and portals"),
    (Overlay::Searches, "A* searches"),
    (Overlay::Slots, "Formation slots"),
    (Overlay::Melee, "Melee tiles"),
    (Overlay::Ranges, "Sight and range"),
];

pub fn show(ui: &mut Ui, session: &mut Session) {
    for (overlay, title) in TITLES {
        let mut is_on = session.overlays.contains(&overlay);
        if ui.checkbox(&mut is_on, title).changed() && !session.overlays.remove(&overlay) {
            session.overlays.insert(overlay);
        }
        if is_on {
            let meanings = overlay.legend().iter().map(|meaning| meaning.describe());
            ui.indent(title, |ui| legend(ui, meanings.map(|(words, color)| (words, color.into()))));
        }
    }
    ui.weak("They are about the selection or, without one, about all in view. A march in a straight line needs no field.");
}
