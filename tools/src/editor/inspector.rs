//! The panel on the right: what is selected or else a tab of the level, the problems, and all that is on it.

use egui::{Button, RichText, ScrollArea, Ui};
use warband_model::SquadPlan;
use warband_scenario::{Entry, Scenario, TimedOrder};

use super::entry_forms::entry_form;
use super::marks::{handles, plan_of, problem_colour, time_of};
use super::order_form::{name_of, point_form};
use super::widgets::{Change, Form, heading, text};
use super::{Editor, Subject};
use crate::{Error, Step, point_value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tab {
    Level,
    Endings,
    Teams,
    Kinds,
}

impl Editor {
    pub(super) fn inspector(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for tab in [Tab::Level, Tab::Endings, Tab::Teams, Tab::Kinds] {
                let button = Button::new(format!("{tab:?}"))
                    .selected(self.selected.is_none() && self.tab == tab);
                if ui.add_sized([63.0, 22.0], button).clicked() {
                    (self.tab, self.selected) = (tab, None);
                }
            }
        });
        ui.push_id(format!("{:?}", self.selected), |ui| match (self.selected, self.tab) {
            (Some(subject), _) => self.subject_form(ui, subject),
            (None, Tab::Level) => self.level_form(ui),
            (None, Tab::Endings) => self.ending_forms(ui),
            (None, Tab::Teams) => self.team_forms(ui),
            (None, Tab::Kinds) => self.kind_form(ui),
        });
        self.problem_list(ui);
        self.subject_list(ui);
    }

    /// Makes a change to the table at the end of a way, if there is any.
    pub(super) fn apply(&mut self, way: &[Step], change: Change) {
        if !change.is_empty() {
            let outcome = self.document.change_table(way, &change.unset, &change.set);
            self.report(outcome);
        }
    }

    pub(super) fn place_name(&self, index: usize) -> String {
        self.document.scenario().places.keys().nth(index).cloned().unwrap_or_default()
    }

    /// Puts a place at a point, in the stead of the one that `was` there, and selects it.
    pub(super) fn set_place(&mut self, was: &str, name: &str, at: glam::Vec2) {
        let outcome = match self.document.scenario().places.contains_key(name) && name != was {
            true => Err(Error::refused(format!("there is a place `{name}` already"))),
            false => self.document.change_table(
                &[Step::Key("places")],
                &[was],
                &[(name, point_value(at))],
            ),
        };
        if self.report(outcome).is_some() {
            let mut names = self.document.scenario().places.keys();
            self.selected = names.position(|other| other == name).map(Subject::Place);
        }
    }

    fn level_form(&mut self, ui: &mut Ui) {
        heading(ui, "Scenario");
        let (scenario, mut form) = (self.document.scenario(), Form::new(ui));
        form.text("Title", "name", &scenario.name);
        form.text("Briefing", "description", &scenario.description);
        form.whole("Ticks to run", "ticks", scenario.ticks, 0..=u32::MAX);
        self.apply(&[], form.change);

        let file = self.document.text().parse::<toml_edit::DocumentMut>().unwrap_or_default();
        let is_on =
            |key| file.get("meta").and_then(|it| it.get("demo")?.get(key)?.as_value()?.as_bool());
        let mut form = Form::new(ui);
        form.flag("Played with fog of war", "fog", is_on("fog") == Some(true));
        form.flag("Played in the isometric view", "isometric", is_on("isometric") == Some(true));
        if form.ui.button("Start with this view").clicked() {
            let seen = self.scene.framed().intersection(self.document.map().bounds());
            form.put("view", Some(crate::area_value(seen)));
        }
        self.apply(&[Step::Key("meta"), Step::Key("demo")], form.change);
    }

    fn subject_form(&mut self, ui: &mut Ui, subject: Subject) {
        match subject {
            Subject::Entry(entry) => {
                if let Some(Change { unset, set }) = entry_form(ui, self.document.scenario(), entry)
                {
                    let outcome = self.document.change(entry, &unset, set);
                    self.report(outcome);
                }
            }
            Subject::Place(index) => self.place_form(ui, index),
        }
        if ui.button("Remove").clicked() {
            self.delete();
        }
    }

    fn place_form(&mut self, ui: &mut Ui, index: usize) {
        let (name, scenario) = (self.place_name(index), self.document.scenario());
        let Some(&at) = scenario.places.get(&name) else { return };
        heading(ui, "Place");
        // Its index changes with its name, and the field must keep its focus.
        let field = egui::UiBuilder::new().scope_id(egui::Id::unique("place"));
        let typed = ui.scope_builder(field, |ui| text(ui, "Name", &name)).inner;
        let moved = point_form(ui, ["x", "y"], at, scenario);
        if typed.as_ref().is_some_and(|typed| !typed.is_empty()) || moved.is_some() {
            self.set_place(&name, &typed.unwrap_or(name.clone()), moved.unwrap_or(at));
        }
    }

    fn problem_list(&mut self, ui: &mut Ui) {
        const MOST_LISTED: usize = 50;
        let problems = self.analyst.latest.as_ref().map_or(&[][..], |it| it.survey.problems());
        heading(ui, &format!("Problems: {}", problems.len()));
        ScrollArea::vertical().id_salt("problems").max_height(220.0).show(ui, |ui| {
            for problem in problems.iter().take(MOST_LISTED) {
                let text = RichText::new(&problem.message).color(problem_colour(problem));
                if ui.add(Button::selectable(false, text).wrap()).clicked() {
                    self.scene.look_at(problem.place);
                    self.selected = problem.entry.map(Subject::Entry);
                }
            }
        });
    }

    fn subject_list(&mut self, ui: &mut Ui) {
        heading(ui, "On the map");
        let scenario = self.document.scenario();
        let entries = ((0..scenario.squads.len()).map(Entry::Squad))
            .chain((0..scenario.spawners.len()).map(Entry::Spawner))
            .chain((0..scenario.random_spawners.len()).map(Entry::RandomSpawner))
            .chain((0..scenario.orders.len()).map(Entry::Order))
            .chain((0..scenario.edits.len()).map(Entry::Edit));
        let subjects = Vec::from_iter(
            entries.map(Subject::Entry).chain((0..scenario.places.len()).map(Subject::Place)),
        );
        let (list, height) =
            (ScrollArea::vertical().id_salt("entries"), ui.spacing().interact_size.y);
        list.auto_shrink([false, true]).show_rows(ui, height, subjects.len(), |ui, rows| {
            for &subject in &subjects[rows] {
                let row =
                    Button::selectable(self.selected == Some(subject), title(scenario, subject));
                if ui.add(row.truncate()).clicked() {
                    self.selected = Some(subject);
                    let handle =
                        handles(scenario).into_iter().find(|handle| handle.subject == subject);
                    handle.into_iter().for_each(|handle| self.scene.bring_into_view(handle.at));
                }
            }
        });
    }
}

pub(super) fn title(scenario: &Scenario, subject: Subject) -> String {
    match subject {
        Subject::Place(index) => {
            format!("Place {}", scenario.places.keys().nth(index).map_or("", |it| it))
        }
        Subject::Entry(Entry::Order(index)) => {
            let TimedOrder { tick, squad, order, .. } = &scenario.orders[index];
            format!(
                "At {}: {}, {}",
                time_of(scenario, *tick),
                scenario.squads[*squad].name,
                name_of(order)
            )
        }
        Subject::Entry(Entry::Edit(index)) => {
            format!("Edit of {} tiles", scenario.edits[index].area.tiles().count())
        }
        Subject::Entry(Entry::RandomSpawner(index)) => {
            let spawner = &scenario.random_spawners[index];
            format!("Random {} of team {}", spawner.kind, spawner.team)
        }
        Subject::Entry(Entry::Ending(index)) => format!("{:?}", scenario.endings[index].verdict),
        Subject::Entry(entry) => {
            let sort = if matches!(entry, Entry::Spawner(_)) { "Spawner" } else { "Squad" };
            let named = |plan: &SquadPlan| format!("{sort} {} of team {}", plan.name, plan.team);
            plan_of(scenario, entry).map(named).unwrap_or_default()
        }
    }
}
