//! Rows of a form. Each returns the new value if the user has just changed it.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{ComboBox, DragValue, TextEdit, Ui};

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.strong(text);
}

/// A label, and a widget that screen readers know by it.
fn row(ui: &mut Ui, label: &str, widget: impl FnOnce(&mut Ui) -> egui::Response) -> egui::Response {
    const LABEL_WIDTH: f32 = 80.0;
    let both = ui.horizontal(|ui| {
        let label = ui.label(label);
        ui.add_space((LABEL_WIDTH - label.rect.width()).max(0.0));
        widget(ui).labelled_by(label.id)
    });
    both.inner
}

pub(super) fn number<T: Numeric>(
    ui: &mut Ui,
    label: &str,
    mut value: T,
    range: RangeInclusive<T>,
) -> Option<T> {
    let drag = DragValue::new(&mut value).range(range).clamp_existing_to_range(false).speed(0.2);
    row(ui, label, |ui| ui.add(drag)).changed().then_some(value)
}

pub(super) fn choice<'a>(
    ui: &mut Ui,
    label: &str,
    current: &str,
    options: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let mut chosen = None;
    row(ui, label, |ui| {
        let menu = ComboBox::from_id_salt(label).selected_text(current).height(400.0);
        let list = |ui: &mut Ui| {
            for option in options {
                if ui.selectable_label(option == current, option).clicked() {
                    chosen = Some(option);
                }
            }
        };
        menu.show_ui(ui, list).response
    });
    chosen
}

/// What is typed stays in the field while it has the focus, even if the document refuses it.
pub(super) fn text(ui: &mut Ui, label: &str, current: &str) -> Option<String> {
    let id = ui.make_persistent_id(label);
    let typed = ui.data(|data| data.get_temp::<String>(id));
    let mut text =
        typed.filter(|_| ui.memory(|it| it.has_focus(id))).unwrap_or_else(|| current.into());
    let changed = row(ui, label, |ui| ui.add(TextEdit::singleline(&mut text).id(id))).changed();
    ui.data_mut(|data| data.insert_temp(id, text.clone()));
    changed.then_some(text)
}
