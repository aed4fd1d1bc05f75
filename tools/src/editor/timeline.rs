//! What comes when: waves, reinforcements, edits and endings, to be selected and dragged in time.

use egui::accesskit::Role;
use egui::{Align2, Color32, FontId, Rect, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};
use warband_client::hud::theme::{EDGE, GOLD, WELL, caption};
use warband_model::Tick;
use warband_scenario::{EndCondition, Entry, Scenario};

use super::inspector::{Tab, title};
use super::marks::time_of;
use super::scene::{team_colour, terrain_colour};
use super::{Editor, Subject};

const LANES: usize = 4;
const MOST_REPEATS: u32 = 60;

/// Something that happens at a time.
struct Cue {
    entry: Entry,
    tick: u32,
    /// The ticks between its repeats, and how often it comes in all.
    repeats: (u32, u32),
    words: String,
    colour: Color32,
}

fn cues(scenario: &Scenario) -> Vec<Cue> {
    let mut cues = Vec::new();
    let mut add = |entry, tick, repeats, words, colour| {
        cues.push(Cue { entry, tick, repeats, words, colour })
    };
    for (index, it) in scenario.spawners.iter().enumerate() {
        let count: u32 = it.squad.units.iter().map(|(_, count)| count).sum();
        let words = format!("{count} {}", it.squad.units.first().map_or("", |(kind, _)| kind));
        add(
            Entry::Spawner(index),
            it.tick.number(),
            (it.every, it.count),
            words,
            team_colour(it.squad.team),
        );
    }
    for (index, it) in scenario.random_spawners.iter().enumerate() {
        let (repeats, words) =
            ((it.every, it.count.unwrap_or(u32::MAX)), format!("random {}", it.kind));
        add(Entry::RandomSpawner(index), it.delay, repeats, words, team_colour(it.team));
    }
    for (index, it) in scenario.edits.iter().enumerate() {
        add(
            Entry::Edit(index),
            it.tick.number(),
            (0, 1),
            "edit".into(),
            terrain_colour(it.terrain),
        );
    }
    for (index, it) in scenario.endings.iter().enumerate() {
        if let EndCondition::Tick(tick) = it.condition {
            add(Entry::Ending(index), tick.number(), (0, 1), format!("{:?}", it.verdict), GOLD);
        }
    }
    cues.sort_by_key(|cue| cue.tick);
    cues
}

impl Editor {
    pub(super) fn timeline(&mut self, ui: &mut Ui) {
        let scenario = self.document.scenario();
        let (cues, second) = (cues(scenario), scenario.settings.ticks(1.0));
        let inset = egui::Frame::NONE.inner_margin(egui::Margin { left: 10, ..Default::default() });
        let strip = inset.show(ui, |ui| {
            caption(ui, "TIMELINE");
            ui.allocate_space(ui.available_size()).1
        });
        let (strip, painter, font) =
            (strip.inner, ui.painter_at(strip.inner), FontId::proportional(12.0));
        // The scale keeps still during a drag, or the cue would run away from the pointer.
        let (id, last) = (ui.make_persistent_id("span"), cues.last().map_or(0, |cue| cue.tick));
        let kept = ui.data(|data| data.get_temp(id)).filter(|_| ui.ctx().dragged_id().is_some());
        let span: f32 = kept.unwrap_or((last as f32 * 1.2).max(120.0 * second as f32));
        ui.data_mut(|data| data.insert_temp(id, span));
        let place = |tick: u32| strip.left() + 4.0 + strip.width() * tick as f32 / span;

        painter.rect_filled(strip, 4.0, WELL);
        let step = 15 * second * (span as u32 / (12 * 15 * second) + 1).next_power_of_two();
        for tick in (0..span as u32).step_by(step as usize) {
            let (foot, time) = (
                pos2(place(tick) + 3.0, strip.bottom()),
                time_of(scenario, Tick::from_number(tick)),
            );
            painter.vline(place(tick), strip.y_range(), (1.0, EDGE));
            painter.text(
                foot,
                Align2::LEFT_BOTTOM,
                time,
                font.clone(),
                ui.visuals().weak_text_color(),
            );
        }
        let (mut ends, mut touched) = ([f32::MIN; LANES], None);
        for (nth, cue) in cues.iter().enumerate() {
            let words = painter.layout_no_wrap(cue.words.clone(), font.clone(), Color32::WHITE);
            let lane = ends.iter().position(|&end| end < place(cue.tick)).unwrap_or(nth % LANES);
            let corner = pos2(place(cue.tick), strip.top() + 4.0 + 20.0 * lane as f32);
            let chip = Rect::from_min_size(corner, vec2(words.size().x + 10.0, 18.0));
            ends[lane] = chip.right();
            for repeat in 1..cue.repeats.1.min(MOST_REPEATS) {
                let at = pos2(
                    place(cue.tick.saturating_add(repeat.saturating_mul(cue.repeats.0))),
                    chip.center().y,
                );
                painter.circle_filled(at, 4.0, cue.colour);
                ends[lane] = ends[lane].max(at.x + 4.0);
            }
            let subject = Subject::Entry(cue.entry);
            let edge = if self.selected == Some(subject) {
                (2.0, Color32::WHITE)
            } else {
                (1.0, cue.colour)
            };
            painter.rect(chip, 3.0, cue.colour.lerp_to_gamma(WELL, 0.45), edge, StrokeKind::Inside);
            painter.galley(corner + vec2(5.0, 2.0), words, Color32::WHITE);
            let name = format!(
                "{} at {}",
                title(scenario, subject),
                time_of(scenario, Tick::from_number(cue.tick))
            );
            let response =
                ui.interact(chip, id.with(cue.entry.address()), Sense::CLICK | Sense::DRAG);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
            if response.is_pointer_button_down_on() || response.clicked() {
                // Where it was when the drag began is kept, since it moves by whole seconds.
                let from =
                    response.total_drag_delta().zip(ui.data(|it| it.get_temp::<u32>(response.id)));
                ui.data_mut(|data| data.insert_temp(response.id, from.map_or(cue.tick, |it| it.1)));
                let to = from.map(|(drag, tick)| {
                    (tick as f32 + drag.x / strip.width() * span) / second as f32
                });
                touched = Some((cue.entry, to.map(|seconds| seconds.round() as u32 * second)));
            }
            response.on_hover_text(name);
        }
        let Some((entry, tick)) = touched else { return };
        match entry {
            Entry::Ending(_) => (self.tab, self.selected) = (Tab::Endings, None),
            _ => self.selected = Some(Subject::Entry(entry)),
        }
        if let Some(tick) = tick {
            let moved = self.document.change(entry, &[], vec![("tick", i64::from(tick).into())]);
            self.report(moved);
        }
    }
}
