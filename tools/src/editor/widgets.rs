//! Rows of a form. Each returns the new value if the user has just changed it.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Checkbox, ComboBox, DragValue, TextEdit, Ui};
use warband_client::hud::theme::caption;
use warband_model::limits::MAX_TEAMS;
use warband_model::{Rules, Team};

use crate::{Fields, real_value};

/// Keys to take out of a table, and keys to set.
#[derive(Default)]
pub(super) struct Change {
    pub unset: Vec<&'static str>,
    pub set: Fields,
}

/// Rows that each stand for a key of one table, and what the user has just changed in them.
pub(super) struct Form<'u> {
    pub ui: &'u mut Ui,
    pub change: Change,
}

impl Change {
    pub fn is_empty(&self) -> bool {
        self.unset.is_empty() && self.set.is_empty()
    }
}

impl<'u> Form<'u> {
    pub fn new(ui: &'u mut Ui) -> Self {
        Self { ui, change: Change::default() }
    }

    pub fn put(&mut self, key: &'static str, value: Option<impl Into<toml_edit::Value>>) {
        self.change.set.extend(value.map(|value| (key, value.into())));
    }

    /// With `None`, the key is taken out.
    pub fn put_or_unset(&mut self, key: &'static str, value: Option<impl Into<toml_edit::Value>>) {
        self.change.unset.push(key);
        self.put(key, value);
    }

    pub fn text(&mut self, label: &str, key: &'static str, value: &str) {
        let typed = text(self.ui, label, value);
        self.put(key, typed);
    }

    /// Emptied, it is taken out.
    pub fn optional_text(&mut self, label: &str, key: &'static str, value: Option<&str>) {
        if let Some(typed) = text(self.ui, label, value.unwrap_or_default()) {
            self.put_or_unset(key, Some(typed).filter(|typed| !typed.is_empty()));
        }
    }

    pub fn whole(
        &mut self,
        label: &str,
        key: &'static str,
        value: u32,
        range: RangeInclusive<u32>,
    ) {
        let changed = number(self.ui, label, value, range);
        self.put(key, changed.map(i64::from));
    }

    pub fn real(&mut self, label: &str, key: &'static str, value: f32, range: RangeInclusive<f32>) {
        let changed = number(self.ui, label, value, range);
        self.put(key, changed.map(real_value));
    }

    /// A number that is taken out when it is 0.
    pub fn optional(&mut self, label: &str, key: &'static str, value: Option<f32>, most: f32) {
        if let Some(changed) = number(self.ui, label, value.unwrap_or(0.0), 0.0..=most) {
            self.put_or_unset(key, (changed > 0.0).then(|| real_value(changed)));
        }
    }

    /// Ticks, shown as seconds. Says whether they were changed.
    pub fn seconds(&mut self, label: &str, key: &'static str, ticks: u32, rate: f64) -> bool {
        let seconds = number(self.ui, label, f64::from(ticks) / rate, 0.0..=1e6);
        self.put(key, seconds.map(|seconds| (seconds * rate).round() as i64));
        seconds.is_some()
    }

    pub fn flag(&mut self, label: &str, key: &'static str, mut value: bool) {
        let is_changed = self.ui.add(Checkbox::new(&mut value, label)).changed();
        self.put(key, is_changed.then_some(value));
    }

    pub fn choice<'a>(
        &mut self,
        label: &str,
        key: &'static str,
        value: &str,
        options: impl IntoIterator<Item = &'a str>,
    ) {
        let chosen = choice(self.ui, label, value, options);
        self.put(key, chosen);
    }

    pub fn team(&mut self, label: &str, key: &'static str, team: Team) {
        self.whole(label, key, team.number().into(), 0..=u32::from(MAX_TEAMS) - 1);
    }
}

pub(super) fn kind_names(rules: &Rules) -> impl Iterator<Item = &str> {
    rules.kinds().iter().map(|kind| kind.name.as_str())
}

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    caption(ui, &text.to_uppercase());
}

/// A label, and a widget that screen readers know by it.
fn row(ui: &mut Ui, label: &str, widget: impl FnOnce(&mut Ui) -> egui::Response) -> egui::Response {
    const LABEL_WIDTH: f32 = 96.0;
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
    let drag = DragValue::new(&mut value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(if T::INTEGRAL { 0.2 } else { 0.05 });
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
