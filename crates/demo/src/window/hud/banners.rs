//! Words over the battlefield: announcements, notices, and the end of the game.

use egui::{Align2, Area, Context, Id, Modal, Rect, RichText, vec2};
use warband::Verdict;

use super::{GOLD, WARNING, plaque};
use crate::window::App;
use crate::window::app::Dialog;
use crate::window::session::{Session, Tool};

const ANNOUNCEMENT_SECONDS: f32 = 8.0;
const NOTICE_SECONDS: f32 = 5.0;

pub fn show(context: &Context, field: Rect, session: &Session) {
    let banner = |align: Align2, text: RichText, seconds_left: f32| {
        let anchor = align.pos_in_rect(&field.shrink(18.0));
        if seconds_left > 0.0 {
            Area::new(Id::unique(("banner", text.text())))
                .pivot(align)
                .fixed_pos(anchor)
                .interactable(false)
                .show(context, |ui| {
                    ui.set_max_width((field.width() - 200.0).max(100.0));
                    ui.multiply_opacity(seconds_left.min(1.0));
                    plaque().show(ui, |ui| ui.label(text));
                });
        }
    };
    let scene = &session.report.scene;
    if let Some((tick, text)) = &session.report.announcement {
        let age = scene.tick.since(*tick) as f32 * scene.tick_seconds;
        banner(
            Align2::CENTER_TOP,
            RichText::new(text).size(21.0).color(GOLD),
            ANNOUNCEMENT_SECONDS - age,
        );
    }
    let (text, seconds_left) = match (&session.notice, session.tool) {
        (Some((text, given)), _) if session.age < given + NOTICE_SECONDS => {
            (text.clone(), given + NOTICE_SECONDS - session.age)
        }
        (_, Tool::Aim(verb)) => {
            (format!("{verb:?}: click where. Shift queues, and Esc cancels."), 1.0)
        }
        _ => ("Paused".into(), f32::from(session.is_paused)),
    };
    banner(Align2::CENTER_BOTTOM, RichText::new(text).strong(), seconds_left);
}

impl App {
    pub(super) fn show_ending(&mut self, context: &Context) {
        let Some(ending) = self.session.report.ending.clone().filter(|_| !self.session.plays_on)
        else {
            return;
        };
        let (word, color) = match ending.verdict {
            Verdict::Victory => ("Victory", GOLD),
            Verdict::Defeat => ("Defeat", WARNING),
            _ => ("The end", GOLD),
        };
        Modal::new(Id::unique("ending")).frame(plaque().inner_margin(28)).show(context, |ui| {
            ui.set_width(400.0);
            ui.vertical_centered(|ui| {
                ui.label(RichText::new(word).size(46.0).color(color));
                ui.label(RichText::new(&ending.message).size(16.0));
            });
            ui.add_space(18.0);
            ui.columns_const(|[again, on, others]| {
                let button = |ui: &mut egui::Ui, name| {
                    ui.add_sized(vec2(ui.available_width(), 30.0), egui::Button::new(name))
                        .clicked()
                };
                self.session.plays_on |= button(on, "Play on");
                if button(others, "Showcases") {
                    self.dialog = Some(Dialog::Menu);
                }
                if button(again, "Play again") {
                    self.switch_to(self.source.clone());
                }
            });
        });
    }
}
