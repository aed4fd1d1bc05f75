//! The panel on the right: what is selected, the problems, and all the entries.

use egui::{Button, RichText, ScrollArea, Ui};
use warband_model::limits::{MAX_TEAMS, MAX_UNITS};
use warband_model::{Formation, Placement, Queueing, SquadPlan, Stance};
use warband_scenario::{Entry, Scenario, Spawner, TimedOrder};

use super::Editor;
use super::marks::{handles, plan_of, problem_colour};
use super::order_form::{Change, name_of, order_form, point_form};
use super::widgets::{choice, heading, number, text};
use crate::{Fields, point_value, units_value};

impl Editor {
    pub(super) fn inspector(&mut self, ui: &mut Ui) {
        match self.selected {
            Some(entry) => drop(ui.push_id(entry.address(), |ui| self.entry_form(ui, entry))),
            None => self.scenario_form(ui),
        }
        self.problem_list(ui);
        self.entry_list(ui);
    }

    fn scenario_form(&mut self, ui: &mut Ui) {
        heading(ui, "Scenario");
        let scenario = self.document.scenario();
        let changes = [
            text(ui, "Title", &scenario.name).map(|name| ("name", name.into())),
            text(ui, "Description", &scenario.description).map(|text| ("description", text.into())),
            whole(ui, "Ticks", "ticks", scenario.ticks, 0..=u32::MAX),
            whole(ui, "Player's team", "player", scenario.player.number().into(), TEAMS),
        ];
        for (key, value) in changes.into_iter().flatten() {
            let outcome = self.document.set(key, value);
            self.report(outcome);
        }
    }

    fn entry_form(&mut self, ui: &mut Ui, entry: Entry) {
        let scenario = self.document.scenario();
        let index = entry.address().1;
        let change = match entry {
            Entry::Squad(_) => scenario.squads.get(index).and_then(|plan| {
                heading(ui, "Squad");
                set(squad_form(ui, scenario, plan))
            }),
            Entry::Spawner(_) => {
                scenario.spawners.get(index).and_then(|it| spawner_form(ui, scenario, it))
            }
            Entry::Order(_) => {
                scenario.orders.get(index).and_then(|it| timed_form(ui, scenario, it))
            }
            _ => None,
        };
        if let Some((unset, set)) = change {
            let outcome = self.document.change(entry, unset, set);
            self.report(outcome);
        }
        if ui.button("Remove").clicked() {
            self.delete();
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
                    self.selected = problem.entry;
                }
            }
        });
    }

    fn entry_list(&mut self, ui: &mut Ui) {
        heading(ui, "Squads, spawners and orders");
        let scenario = self.document.scenario();
        let entries: Vec<Entry> = ((0..scenario.squads.len()).map(Entry::Squad))
            .chain((0..scenario.spawners.len()).map(Entry::Spawner))
            .chain((0..scenario.orders.len()).map(Entry::Order))
            .collect();
        let (list, height) =
            (ScrollArea::vertical().id_salt("entries"), ui.spacing().interact_size.y);
        list.auto_shrink([false, true]).show_rows(ui, height, entries.len(), |ui, rows| {
            for &entry in &entries[rows] {
                let row = Button::selectable(self.selected == Some(entry), title(scenario, entry));
                if ui.add(row.truncate()).clicked() {
                    self.selected = Some(entry);
                    let handle = handles(scenario).find(|handle| handle.entry == entry);
                    handle.into_iter().for_each(|handle| self.scene.bring_into_view(handle.at));
                }
            }
        });
    }
}

const TEAMS: std::ops::RangeInclusive<u32> = 0..=MAX_TEAMS as u32 - 1;

fn title(scenario: &Scenario, entry: Entry) -> String {
    if let Entry::Order(index) = entry {
        let TimedOrder { tick, squad, order, .. } = &scenario.orders[index];
        return format!("Tick {tick}: {}, {}", scenario.squads[*squad].name, name_of(order));
    }
    let sort = if matches!(entry, Entry::Spawner(_)) { "Spawner" } else { "Squad" };
    let named = |plan: &SquadPlan| format!("{sort} {} of team {}", plan.name, plan.team);
    plan_of(scenario, entry).map(named).unwrap_or_default()
}

fn whole(
    ui: &mut Ui,
    label: &str,
    key: &'static str,
    value: u32,
    range: std::ops::RangeInclusive<u32>,
) -> Option<(&'static str, toml_edit::Value)> {
    number(ui, label, value, range).map(|value| (key, i64::from(value).into()))
}

fn set(fields: Fields) -> Option<Change> {
    (!fields.is_empty()).then_some((&[], fields))
}

fn squad_form(ui: &mut Ui, scenario: &Scenario, plan: &SquadPlan) -> Fields {
    let formation = match plan.formation {
        Formation::Custom(_) => "its own".into(),
        ref named => format!("{named:?}").to_lowercase(),
    };
    let formations = ["box", "line", "column", "wedge", "none"];
    let stances = [
        ("aggressive", Stance::Aggressive),
        ("stand_ground", Stance::StandGround),
        ("return_fire", Stance::ReturnFire),
        ("passive", Stance::Passive),
    ];
    let stance = stances.iter().find(|it| it.1 == plan.stance).map_or("", |it| it.0);
    let changes = [
        text(ui, "Name", &plan.name).map(|name| ("name", name.into())),
        whole(ui, "Team", "team", plan.team.number().into(), TEAMS),
        units_form(ui, scenario, plan.units.clone()).map(|units| ("units", units_value(&units))),
        choice(ui, "Formation", &formation, formations).map(|it| ("formation", it.into())),
        choice(ui, "Stance", stance, stances.map(|it| it.0)).map(|it| ("stance", it.into())),
        match plan.placement {
            Placement::At(at) => {
                point_form(ui, ["x", "y"], at, scenario).map(|at| ("at", point_value(at)))
            }
            _ => None,
        },
    ];
    changes.into_iter().flatten().collect()
}

/// A count of 0 takes a kind out of the squad.
fn units_form(
    ui: &mut Ui,
    scenario: &Scenario,
    mut units: Vec<(String, u32)>,
) -> Option<Vec<(String, u32)>> {
    let before = units.clone();
    for (kind, count) in &mut units {
        *count = number(ui, kind, *count, 0..=MAX_UNITS as u32).unwrap_or(*count);
    }
    let kinds = scenario.rules.kinds().iter().map(|kind| kind.name.as_str());
    units.extend(choice(ui, "Add a kind", "", kinds).map(|kind| (kind.into(), 1)));
    units.retain(|&(_, count)| count > 0);
    (units != before).then_some(units)
}

fn spawner_form(ui: &mut Ui, scenario: &Scenario, spawner: &Spawner) -> Option<Change> {
    /// Ten seconds at the default rate.
    const USUAL_INTERVAL: u32 = 200;
    heading(ui, "Spawner");
    let mut fields = squad_form(ui, scenario, &spawner.squad);
    fields.extend(whole(ui, "First tick", "tick", spawner.tick.number(), 0..=u32::MAX));
    if let Some(count) = whole(ui, "Squads", "count", spawner.count, 1..=u32::MAX) {
        let every =
            if spawner.every == 1 && spawner.count == 1 { USUAL_INTERVAL } else { spawner.every };
        fields.extend([("every", i64::from(every).into()), count]);
    }
    if spawner.count > 1 {
        fields.extend(whole(ui, "Ticks apart", "every", spawner.every, 1..=u32::MAX));
    }
    let announcement = text(ui, "Announce", spawner.announcement.as_deref().unwrap_or_default());
    let silenced = announcement.as_deref() == Some("");
    fields.extend(announcement.map(|text| ("announcement", text.into())));
    let order = order_form(ui, scenario, "", spawner.order.as_ref(), true);
    if silenced { Some((&["announcement"], Vec::new())) } else { order.or(set(fields)) }
}

fn timed_form(ui: &mut Ui, scenario: &Scenario, timed: &TimedOrder) -> Option<Change> {
    let squad = &scenario.squads[timed.squad].name;
    heading(ui, &format!("Order for {squad}"));
    let order = order_form(ui, scenario, squad, Some(&timed.order), false);
    let mut fields = Vec::from_iter(whole(ui, "Tick", "tick", timed.tick.number(), 0..=u32::MAX));
    let queue = match timed.queueing {
        Queueing::Append => "append",
        Queueing::Interrupt => "front",
        _ => "replace",
    };
    fields.extend(choice(ui, "Queue", queue, ["replace", "append", "front"]).map(|it| match it {
        "front" => ("queue", it.into()),
        _ => ("queue", (it == "append").into()),
    }));
    order.or(set(fields))
}
