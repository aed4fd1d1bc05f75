//! The inspector's sheet for a mind: its tasks with their priorities, and its trees.

use bevy_ecs::prelude::*;
use egui::{Align2, Area, Id, Label, RichText, ScrollArea, Ui, vec2};

use super::Field;
use super::theme::{GOLD, caption, plaque};
use crate::{Line, Report};

pub fn show(InMut(ui): InMut<Ui>, report: Res<Report>, field: Res<Field>) {
    let (Some(mind), field) = (&report.minds.inspected, field.0) else { return };
    let corner = field.right_bottom() - vec2(8.0, 8.0);
    let sheet = |ui: &mut Ui| {
        ui.set_width(300.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        if !mind.tasks.is_empty() {
            caption(ui, "TASKS BY PRIORITY");
        }
        for (task, priority) in &mind.tasks {
            write(ui, task, format!("{priority:>2}  {}", task.label));
        }
        let last = if mind.tasks.is_empty() { "ITS TREE" } else { "ALONGSIDE" };
        for (title, nodes) in [("THE RUNNING TASK", &mind.running), (last, &mind.alongside)] {
            if !nodes.is_empty() {
                ui.add_space(5.0);
                caption(ui, title);
            }
            for node in nodes {
                write(ui, node, "  ".repeat(node.depth) + &node.label);
            }
        }
    };
    Area::new(Id::unique("mind")).pivot(Align2::RIGHT_BOTTOM).fixed_pos(corner).show(
        ui.ctx(),
        |ui| {
            let height = (field.height() - 130.0).max(60.0);
            let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            plaque().show(ui, |ui| list.show(ui, sheet));
        },
    );
}

fn write(ui: &mut Ui, line: &Line, text: String) {
    let text = RichText::new(text).monospace().size(12.0);
    ui.add(Label::new(if line.is_running { text.color(GOLD) } else { text }).truncate());
}
