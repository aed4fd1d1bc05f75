//! Who plays, and how the teams stand to each other.

use std::collections::BTreeSet;

use egui::{RichText, Ui};
use warband_model::{Relation, Team};
use warband_scenario::Scenario;

use super::Editor;
use super::scene::team_colour;
use super::widgets::{Form, choice, heading};

const RELATIONS: [(&str, Relation); 4] = [
    ("hostile", Relation::Hostile),
    ("neutral", Relation::Neutral),
    ("allied", Relation::Allied { shared_sight: false }),
    ("allied, with one sight", Relation::Allied { shared_sight: true }),
];

/// How two teams stand at the start. A team is its own ally.
pub(super) fn relation(scenario: &Scenario, one: Team, other: Team) -> Relation {
    let mut written = scenario.relations.iter();
    match written.find(|it| [(one, other), (other, one)].contains(&(it.0, it.1))) {
        _ if one == other => Relation::Allied { shared_sight: true },
        found => found.map_or(Relation::Hostile, |it| it.2),
    }
}

/// A team for each squad, spawner and random spawner.
pub(super) fn teams_of(scenario: &Scenario) -> impl Iterator<Item = Team> {
    let squads = scenario.squads.iter().chain(scenario.spawners.iter().map(|it| &it.squad));
    squads.map(|it| it.team).chain(scenario.random_spawners.iter().map(|it| it.team))
}

impl Editor {
    pub(super) fn team_forms(&mut self, ui: &mut Ui) {
        heading(ui, "Teams");
        let (scenario, mut form) = (self.document.scenario(), Form::new(ui));
        form.team("Player's team", "player", scenario.player);
        let related = scenario.relations.iter().flat_map(|it| [it.0, it.1]);
        let teams = BTreeSet::from_iter(teams_of(scenario).chain(related).chain([scenario.player]));
        self.apply(&[], form.change);
        for &team in &teams {
            let scenario = self.document.scenario();
            let count = teams_of(scenario).filter(|&other| other == team).count();
            let colour = team_colour(team).lerp_to_gamma(egui::Color32::WHITE, 0.35);
            ui.label(
                RichText::new(format!("Team {team}: {count} squads and spawners")).color(colour),
            );
            for &other in teams.range(..team) {
                let now = relation(self.document.scenario(), other, team);
                let name = RELATIONS.iter().find(|it| it.1 == now).map_or("", |it| it.0);
                let chosen =
                    choice(ui, &format!("{other} and {team}"), name, RELATIONS.map(|it| it.0));
                if let Some(&(_, relation)) = RELATIONS.iter().find(|it| Some(it.0) == chosen) {
                    let related = self.document.relate([other, team], relation);
                    self.report(related);
                }
            }
        }
    }
}
