//! The ways to win and lose.

use egui::Ui;
use toml_edit::Value;
use warband_scenario::{EndCondition, Ending, Entry, Scenario, Verdict};

use super::Editor;
use super::entry_forms::rate_of;
use super::placing::{first_enemy, stronghold};
use super::widgets::{Form, choice, heading, kind_names};
use crate::{Error, List, Result, Step};

/// The key of each condition, and how it reads.
const CONDITIONS: [(&str, &str); 4] = [
    ("squad_dead", "a squad falls"),
    ("team_dead", "a team is gone"),
    ("kind_dead", "one of a kind falls"),
    ("tick", "time is up"),
];

impl Editor {
    pub(super) fn ending_forms(&mut self, ui: &mut Ui) {
        for index in 0.. {
            let scenario = self.document.scenario();
            let Some(ending) = scenario.endings.get(index) else { break };
            let forms = ui.push_id(index, |ui| {
                heading(ui, &format!("{:?}", ending.verdict));
                let mut form = Form::new(ui);
                ending_form(&mut form, scenario, ending);
                (form.change, ui.button("Remove").clicked())
            });
            let (change, is_removed) = forms.inner;
            self.apply(&[Step::Key("endings"), Step::Nth(index)], change);
            if is_removed {
                let removed = self.document.remove(Entry::Ending(index));
                self.report(removed);
            }
        }
        heading(ui, "Add an ending");
        ui.horizontal(|ui| {
            for (label, verdict) in
                [("Add a victory", Verdict::Victory), ("Add a defeat", Verdict::Defeat)]
            {
                if ui.button(label).clicked() {
                    let added = self.add_ending(verdict);
                    self.report(added);
                }
            }
        });
    }

    /// A victory once the enemy is gone, or a defeat once the player's stronghold has fallen.
    fn add_ending(&mut self, verdict: Verdict) -> Result<Entry> {
        let scenario = self.document.scenario();
        let (result, key) = match (verdict, stronghold(scenario).filter(|it| !it.name.is_empty())) {
            (Verdict::Victory, _) => ("victory", "team_dead"),
            (_, Some(_)) => ("defeat", "squad_dead"),
            (_, None) => {
                return Err(Error::refused("place a squad or a building for the player first"));
            }
        };
        let fields = vec![("result", result.into()), (key, usual(scenario, key))];
        self.document.add(List::Endings, fields)
    }
}

/// What a condition starts as.
fn usual(scenario: &Scenario, key: &str) -> Value {
    let named = stronghold(scenario).or(scenario.squads.iter().find(|it| !it.name.is_empty()));
    match key {
        "squad_dead" => named.map_or("", |squad| &squad.name).into(),
        "team_dead" => i64::from(first_enemy(scenario).number()).into(),
        "kind_dead" => "town_hall".into(),
        _ => i64::from(scenario.settings.ticks(180.0)).into(),
    }
}

fn ending_form(form: &mut Form, scenario: &Scenario, ending: &Ending) {
    let result = format!("{:?}", ending.verdict).to_lowercase();
    form.choice("Result", "result", &result, ["victory", "defeat"]);
    let (_, now) = CONDITIONS[match ending.condition {
        EndCondition::SquadDead(_) => 0,
        EndCondition::TeamDead(_) => 1,
        EndCondition::KindDead(_) => 2,
        _ => 3,
    }];
    let chosen = choice(form.ui, "When", now, CONDITIONS.map(|it| it.1)).filter(|&it| it != now);
    if let Some(&(key, _)) = CONDITIONS.iter().find(|it| Some(it.1) == chosen) {
        form.change.unset.extend(CONDITIONS.map(|it| it.0));
        form.put(key, Some(usual(scenario, key)));
    }
    match ending.condition {
        EndCondition::SquadDead(squad) => {
            let names =
                scenario.squads.iter().map(|it| it.name.as_str()).filter(|it| !it.is_empty());
            form.choice("Which squad", "squad_dead", &scenario.squads[squad].name, names);
        }
        EndCondition::TeamDead(team) => form.team("Which team", "team_dead", team),
        EndCondition::KindDead(kind) => {
            let name = scenario.rules.kind(kind).map_or("", |kind| &kind.name);
            form.choice("Which kind", "kind_dead", name, kind_names(&scenario.rules));
        }
        EndCondition::Tick(tick) => {
            _ = form.seconds("At second", "tick", tick.number(), rate_of(scenario))
        }
        _ => {}
    }
    form.optional_text("Message", "message", Some(&ending.message));
}
