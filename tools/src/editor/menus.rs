//! The menus, the keys and the status bar.

use egui::{
    Align, Button, Context, Event, Key, KeyboardShortcut, Layout, MenuBar, Modifiers, RichText, Ui,
};
use glam::IVec2;
use warband_client::hud::theme::GOLD;
use warband_grid::{Terrain, Tile, TileMap};
use warband_scenario::rows_of;

use super::dialogs::{Dialog, Next};
use super::toolbox::{Tool, WIDEST_BRUSH};
use super::{Editor, Subject};
use crate::Step;
use crate::shapes::Symmetry;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Save,
    SaveAs,
    Leave(Next),
    Undo,
    Redo,
    Copy,
    Paste,
    Delete,
    Resize,
    Fit,
    Isometric,
    Play,
}

const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// Each action's menu, label and key.
const ACTIONS: [(Action, &str, &str, Modifiers, Key); 17] = [
    (Action::Leave(Next::New), "File", "New...", COMMAND, Key::N),
    (Action::Leave(Next::Generate), "File", "Generate...", COMMAND, Key::G),
    (Action::Leave(Next::Open), "File", "Open...", COMMAND, Key::O),
    (Action::Leave(Next::Import), "File", "Import...", COMMAND, Key::I),
    (Action::Leave(Next::Reload), "File", "Reload", COMMAND, Key::L),
    (Action::Save, "File", "Save", COMMAND, Key::S),
    (Action::SaveAs, "File", "Save as...", COMMAND_SHIFT, Key::S),
    (Action::Leave(Next::Close), "File", "Quit", COMMAND, Key::Q),
    (Action::Undo, "Edit", "Undo", COMMAND, Key::Z),
    (Action::Redo, "Edit", "Redo", COMMAND_SHIFT, Key::Z),
    (Action::Copy, "Edit", "Copy terrain", COMMAND, Key::C),
    (Action::Paste, "Edit", "Paste terrain", COMMAND, Key::V),
    (Action::Delete, "Edit", "Delete", Modifiers::NONE, Key::Delete),
    (Action::Resize, "Map", "Resize...", COMMAND, Key::R),
    (Action::Fit, "Map", "Show all", Modifiers::NONE, Key::Home),
    (Action::Isometric, "Map", "Isometric view", Modifiers::NONE, Key::I),
    (Action::Play, "Map", "Play-test", Modifiers::NONE, Key::F5),
];

impl Editor {
    pub(super) fn menus(&mut self, ui: &mut Ui) {
        MenuBar::new().ui(ui, |ui| {
            for menu in ["File", "Edit", "Map"] {
                ui.menu_button(menu, |ui| {
                    for &(action, _, label, modifiers, key) in
                        ACTIONS.iter().filter(|it| it.1 == menu)
                    {
                        let key = ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key));
                        let button = Button::new(label).shortcut_text(key);
                        if ui.add_enabled(self.allows(action), button).clicked() {
                            self.perform(action, ui.ctx());
                        }
                    }
                });
            }
            ui.separator();
            if ui.add(Button::new("Isometric").selected(self.scene.is_isometric())).clicked() {
                self.perform(Action::Isometric, ui.ctx());
            }
            if ui.add(Button::new("Play-test").shortcut_text("F5")).clicked() {
                self.perform(Action::Play, ui.ctx());
            }
            ui.add_space(12.0);
            ui.label(RichText::new(&self.document.scenario().name).size(18.0).color(GOLD));
        });
    }

    pub(super) fn status_bar(&mut self, ui: &mut Ui) {
        let map = self.document.map();
        let tile = ui.ctx().pointer_hover_pos().map(|at| Tile::containing(self.scene.to_map(at)));
        let tile = tile.filter(|&tile| map.bounds().contains(tile));
        let place = tile.map_or(String::new(), |Tile { x, y }| format!("({x}, {y}) of "));
        ui.horizontal(|ui| {
            match &self.status {
                Err(error) => ui.colored_label(ui.visuals().error_fg_color, error.to_string()),
                Ok(news) if !news.is_empty() => ui.label(news),
                _ => ui.label(format!(
                    "{} Right-drag pans; the wheel zooms.",
                    self.toolbox.tool.hint()
                )),
            };
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(format!("{place}{} x {}", map.width(), map.height()));
            });
        });
    }

    pub(super) fn handle_keys(&mut self, context: &Context) {
        let is_typing = context.text_edit_focused();
        for event in context.input(|input| input.events.clone()) {
            let action = match event {
                Event::Key { key: Key::S, pressed: true, modifiers, .. }
                    if is_typing && modifiers.command =>
                {
                    Some(Action::Save)
                }
                _ if is_typing => None,
                Event::Copy => Some(Action::Copy),
                Event::Paste(text) => self.take_clipping(&text),
                Event::Key { key, pressed: true, modifiers, .. } => self.press_key(key, modifiers),
                _ => None,
            };
            if let Some(action) = action.filter(|&action| self.allows(action)) {
                self.perform(action, context);
            }
        }
    }

    /// Terrain goes through the clipboard as rows of symbols, so it can come from another window.
    fn take_clipping(&mut self, text: &str) -> Option<Action> {
        let rules = &self.document.scenario().rules;
        let is_known = |piece: &TileMap| piece.rows().flatten().all(|&it| rules.knows_terrain(it));
        self.clipping = TileMap::from_rows(text).ok().filter(is_known).or(self.clipping.take());
        Some(Action::Paste)
    }

    fn press_key(&mut self, key: Key, modifiers: Modifiers) -> Option<Action> {
        let bound = ACTIONS.iter().find(|it| it.4 == key && modifiers.matches_exact(it.3));
        let brush = &mut self.toolbox.brush;
        match key {
            _ if bound.is_some() => return bound.map(|it| it.0),
            Key::Y if modifiers.command => return Some(Action::Redo),
            Key::Backspace => return Some(Action::Delete),
            _ if modifiers.command => {}
            Key::Escape => (self.selected, self.marked, self.gesture) = (None, None, None),
            Key::OpenBracket => *brush = (*brush - 1).max(1),
            Key::CloseBracket => *brush = (*brush + 1).min(WIDEST_BRUSH),
            _ => {
                let index = key.name().parse::<usize>().ok().and_then(|digit| digit.checked_sub(1));
                let terrain = index.and_then(|index| Some(self.terrains().get(index)?.1));
                if let Some(terrain) = terrain {
                    self.dip_into(terrain);
                } else if let Some(&(tool, ..)) = Tool::ALL.iter().find(|it| it.2 == key) {
                    self.take_up(tool);
                }
            }
        }
        None
    }

    fn allows(&self, action: Action) -> bool {
        match action {
            Action::Leave(Next::Reload) => self.document.path().exists(),
            Action::Undo => self.document.can_undo(),
            Action::Redo => self.document.can_redo(),
            Action::Copy => self.marked.is_some(),
            Action::Paste => self.clipping.is_some(),
            Action::Delete => self.selected.is_some() || self.marked.is_some(),
            _ => true,
        }
    }

    fn perform(&mut self, action: Action, context: &Context) {
        (self.gesture, self.status) = (None, Ok(String::new()));
        self.document.end_step();
        match action {
            Action::Save => self.save(Next::Stay, context),
            Action::SaveAs => self.dialog = Some(Dialog::save_as(&self.document, Next::Stay)),
            Action::Leave(next) => self.ask_before(next, context),
            Action::Undo => self.document.undo(),
            Action::Redo => self.document.redo(),
            Action::Copy => {
                self.clipping = self.marked.and_then(|area| self.document.copy(area));
                self.clipping.iter().for_each(|piece| context.copy_text(rows_of(piece)));
                self.status = Ok("Copied.".into());
            }
            Action::Paste => self.take_up(Tool::Paste),
            Action::Delete => self.delete(),
            Action::Resize => {
                let size = IVec2::new(self.document.map().width(), self.document.map().height());
                self.dialog = Some(Dialog::Resize { size, anchor: IVec2::ZERO });
            }
            Action::Fit => self.scene.show_all(),
            Action::Isometric => self.scene.toggle_projection(),
            Action::Play => self.start_playtest(),
        }
        if matches!(action, Action::Undo | Action::Redo) {
            // Its index may now be another entry's.
            self.selected = None;
        }
    }

    pub(super) fn delete(&mut self) {
        if let Some(subject) = self.selected.take() {
            let removed = match subject {
                Subject::Entry(entry) => self.document.remove(entry),
                Subject::Place(index) => {
                    let name = self.place_name(index);
                    self.document.change_table(&[Step::Key("places")], &[&name], &[])
                }
            };
            self.report(removed);
        } else if let Some(area) = self.marked {
            self.document.paint(area.tiles(), Terrain::GROUND, Symmetry::None);
        }
    }
}
