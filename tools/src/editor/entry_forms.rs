//! The forms of squads, spawners, orders, timed edits and random spawners.

use egui::Ui;
use toml_edit::Value;
use warband_grid::Area;
use warband_model::limits::{MAX_REACH, MAX_UNITS};
use warband_model::{Formation, Placement, Queueing, SquadPlan, Stance};
use warband_scenario::{
    Entry, RandomSpawner, Scenario, Spawner, TimeOfDay, TimedEdit, TimedOrder, named_terrains,
};

use super::order_form::{order_form, point_form};
use super::widgets::{Change, Form, choice, heading, kind_names, number};
use crate::{area_value, point_value, units_value};

/// The seconds between squads, once a spawner has more than one.
const USUAL_INTERVAL: f32 = 20.0;
const STANCES: [(&str, Stance); 4] = [
    ("aggressive", Stance::Aggressive),
    ("stand_ground", Stance::StandGround),
    ("return_fire", Stance::ReturnFire),
    ("passive", Stance::Passive),
];

pub(super) fn entry_form(ui: &mut Ui, scenario: &Scenario, entry: Entry) -> Option<Change> {
    let (mut form, index) = (Form::new(ui), entry.address().1);
    match entry {
        Entry::Squad(_) => squad(&mut form, "Squad", scenario, scenario.squads.get(index)?),
        Entry::Spawner(_) => spawner(&mut form, scenario, scenario.spawners.get(index)?),
        Entry::Order(_) => order(&mut form, scenario, scenario.orders.get(index)?),
        Entry::Edit(_) => edit(&mut form, scenario, scenario.edits.get(index)?),
        Entry::RandomSpawner(_) => {
            random(&mut form, scenario, scenario.random_spawners.get(index)?)
        }
        _ => {}
    }
    Some(form.change).filter(|change| !change.is_empty())
}

pub(super) fn rate_of(scenario: &Scenario) -> f64 {
    scenario.settings.tick_rate.into()
}

fn squad(form: &mut Form, title: &str, scenario: &Scenario, plan: &SquadPlan) {
    let formation = match plan.formation {
        Formation::Custom(_) => "its own".into(),
        ref named => format!("{named:?}").to_lowercase(),
    };
    let stance = STANCES.iter().find(|it| it.1 == plan.stance).map_or("", |it| it.0);
    heading(form.ui, title);
    form.text("Name", "name", &plan.name);
    form.team("Team", "team", plan.team);
    units(form, scenario, &plan.units);
    form.choice("Formation", "formation", &formation, ["box", "line", "column", "wedge", "none"]);
    form.choice("Stance", "stance", stance, STANCES.map(|it| it.0));
    match plan.placement {
        Placement::At(at) => {
            let moved = point_form(form.ui, ["x", "y"], at, scenario);
            form.put("at", moved.map(point_value));
        }
        Placement::Area(place) => area(form, scenario, place),
        _ => {}
    }
}

/// A count of 0 takes a kind out of the squad.
fn units(form: &mut Form, scenario: &Scenario, before: &[(String, u32)]) {
    let mut units = before.to_vec();
    for (kind, count) in &mut units {
        *count = number(form.ui, kind, *count, 0..=MAX_UNITS as u32).unwrap_or(*count);
    }
    let added = choice(form.ui, "Add a kind", "", kind_names(&scenario.rules));
    units.extend(added.map(|kind| (kind.into(), 1)));
    units.retain(|&(_, count)| count > 0);
    form.put("units", (units != before).then(|| units_value(&units)));
}

fn area(form: &mut Form, scenario: &Scenario, before: Area) {
    let (mut area, map) = (before, scenario.map.bounds());
    for (label, value, range) in [
        ("Left", &mut area.x, 0..=map.width - before.width),
        ("Top", &mut area.y, 0..=map.height - before.height),
        ("Columns", &mut area.width, 1..=map.width - before.x),
        ("Rows", &mut area.height, 1..=map.height - before.y),
    ] {
        *value = number(form.ui, label, *value, range).unwrap_or(*value);
    }
    form.put("area", (area != before).then(|| area_value(area)));
}

fn spawner(form: &mut Form, scenario: &Scenario, spawner: &Spawner) {
    squad(form, "Spawner", scenario, &spawner.squad);
    form.seconds("At second", "tick", spawner.tick.number(), rate_of(scenario));
    if let Some(count) = number(form.ui, "Squads", spawner.count, 1..=u32::MAX) {
        let is_first = spawner.every == 1 && spawner.count == 1;
        let every = if is_first { scenario.settings.ticks(USUAL_INTERVAL) } else { spawner.every };
        form.change
            .set
            .extend([("every", i64::from(every).into()), ("count", i64::from(count).into())]);
    }
    if spawner.count > 1 {
        form.seconds("Seconds apart", "every", spawner.every, rate_of(scenario));
    }
    form.optional_text("Announce", "announcement", spawner.announcement.as_deref());
    order_form(form, scenario, "", spawner.order.as_ref(), true);
}

fn order(form: &mut Form, scenario: &Scenario, timed: &TimedOrder) {
    let squad = &scenario.squads[timed.squad].name;
    heading(form.ui, &format!("Order for {squad}"));
    order_form(form, scenario, squad, Some(&timed.order), false);
    form.seconds("At second", "tick", timed.tick.number(), rate_of(scenario));
    let queue = match timed.queueing {
        Queueing::Append => "append",
        Queueing::Interrupt => "front",
        _ => "replace",
    };
    let chosen = choice(form.ui, "Queue", queue, ["replace", "append", "front"]);
    form.put(
        "queue",
        chosen.map(|it| if it == "front" { Value::from(it) } else { (it == "append").into() }),
    );
}

fn edit(form: &mut Form, scenario: &Scenario, edit: &TimedEdit) {
    let terrains = || named_terrains(&scenario.rules);
    let name = terrains().find(|it| it.1 == edit.terrain).map(|it| it.0.into());
    heading(form.ui, "Timed edit");
    form.seconds("At second", "tick", edit.tick.number(), rate_of(scenario));
    let name = name.unwrap_or_else(|| edit.terrain.symbol().to_string());
    form.choice("Becomes", "terrain", &name, terrains().map(|it| it.0));
    area(form, scenario, edit.area);
}

fn random(form: &mut Form, scenario: &Scenario, spawner: &RandomSpawner) {
    heading(form.ui, "Random spawner");
    form.choice("Brings", "kind", &spawner.kind, kind_names(&scenario.rules));
    form.team("Team", "team", spawner.team);
    if let Some(units) = number(form.ui, "At a time", spawner.units, 1..=MAX_UNITS as u32) {
        form.change.unset.push("density");
        form.put("units", Some(i64::from(units)));
    }
    form.seconds("At second", "tick", spawner.delay, rate_of(scenario));
    form.whole("After kills", "after_kills", spawner.after_kills, 0..=u32::MAX);
    // One batch is written as neither key, and batches for ever as `every` alone.
    if let Some(count) = number(form.ui, "Batches, or 0", spawner.count.unwrap_or(0), 0..=u32::MAX)
    {
        let is_first = spawner.count == Some(1);
        let every = if is_first { scenario.settings.ticks(USUAL_INTERVAL) } else { spawner.every };
        form.put_or_unset("count", (count > 1).then_some(i64::from(count)));
        form.put_or_unset("every", (count != 1).then_some(i64::from(every)));
    }
    if spawner.count != Some(1) {
        form.seconds("Seconds apart", "every", spawner.every, rate_of(scenario));
    }
    if let Some(most) = number(form.ui, "At most, or 0", spawner.at_most.unwrap_or(0), 0..=u32::MAX)
    {
        form.put_or_unset("at_most", (most > 0).then_some(i64::from(most)));
    }
    form.real("Clearance", "clearance", spawner.clearance, 0.0..=MAX_REACH);
    if scenario.day.is_some() {
        times_of_day(form, &spawner.during);
    }
    form.optional_text("Announce", "announcement", spawner.announcement.as_deref());
    area(form, scenario, spawner.area);
}

fn times_of_day(form: &mut Form, during: &[TimeOfDay]) {
    let times = [TimeOfDay::Day, TimeOfDay::Dusk, TimeOfDay::Night, TimeOfDay::Dawn];
    let mut choices =
        times.map(|time| (format!("{time:?}").to_lowercase(), during.contains(&time)));
    let boxes = |ui: &mut Ui| {
        choices.each_mut().map(|(name, is_on)| ui.checkbox(is_on, name.as_str()).changed())
    };
    if form.ui.horizontal(boxes).inner.contains(&true) {
        let chosen = Vec::from_iter(choices.into_iter().filter(|it| it.1).map(|it| it.0));
        form.put_or_unset("during", (!chosen.is_empty()).then(|| Value::from_iter(chosen)));
    }
}
