//! Kinds and their attacks. One that the file does not have yet is first written as `like` itself.

use egui::Ui;
use toml_edit::{InlineTable, Value};
use warband_client::hud::theme::{WELL, portrait};
use warband_model::limits::{
    MAX_AMOUNT, MAX_RADIUS, MAX_REACH, MAX_SECONDS, MAX_SPEED, MIN_RADIUS,
};
use warband_model::{Attack, Hits, Kind, Rules, Trajectory};
use warband_view::Look;

use super::Editor;
use super::widgets::{Change, Form, choice, heading, kind_names, text};
use crate::{Error, Fields, Result, Step, real_value};

const KINDS: Step = Step::Key("kinds");

impl Editor {
    pub(super) fn kind_form(&mut self, ui: &mut Ui) {
        let (rules, player) =
            (self.document.scenario().rules.clone(), self.document.scenario().player);
        let id = rules.kind_id(&self.kind[0]).unwrap_or_default();
        let Some(kind) = rules.kind(id) else { return };
        let (_, face) = ui.allocate_space(egui::vec2(ui.available_width(), 72.0));
        ui.painter().rect_filled(face, 4.0, WELL);
        portrait(ui, face, self.scene.panel_artist(), &rules, (id, player));
        let shown = choice(ui, "Edit kind", &kind.name, kind_names(&rules));
        shown.into_iter().for_each(|name| self.kind[0] = name.into());
        text(ui, "Copy's name", &self.kind[1]).into_iter().for_each(|typed| self.kind[1] = typed);
        let mut outcomes = Vec::new();
        ui.horizontal(|ui| {
            outcomes.extend(ui.button("Copy it").clicked().then(|| self.copy_kind(&kind.name)));
            if self.document.has(&[KINDS], &kind.name)
                && ui.button("Remove from the file").clicked()
            {
                outcomes.push(self.document.change_table(&[KINDS], &[&kind.name], &[]));
            }
        });
        ui.push_id(&kind.name, |ui| {
            let change = figures(ui, &rules, kind);
            outcomes.extend((!change.is_empty()).then(|| self.change_kind(kind, &[], change)));
            for (index, attack) in kind.attacks.iter().enumerate() {
                let form = ui.push_id(index, |ui| {
                    (attack_form(ui, attack), ui.button("Remove attack").clicked())
                });
                let ((change, is_removed), way) =
                    (form.inner, [Step::Key("attacks"), Step::Nth(index)]);
                outcomes.extend((!change.is_empty()).then(|| self.change_kind(kind, &way, change)));
                outcomes.extend(is_removed.then(|| self.remove_attack(kind, index)));
            }
            outcomes.extend(ui.button("Add an attack").clicked().then(|| self.add_attack(kind)));
        });
        outcomes.into_iter().for_each(|outcome| _ = self.report(outcome));
    }

    fn copy_kind(&mut self, like: &str) -> Result<()> {
        let name = self.kind[1].trim().to_owned();
        if name.is_empty() || self.document.scenario().rules.kind_id(&name).is_some() {
            return Err(Error::refused("type a name for the copy that no kind has"));
        }
        self.document.change_table(&[KINDS, Step::Key(&name)], &[], &[("like", like.into())])?;
        self.kind = [name, String::new()];
        Ok(())
    }

    /// Has the file say all that is needed to change a kind, or also its attacks.
    fn spell_out(&mut self, kind: &Kind, with_attacks: bool) -> Result<()> {
        let (way, mut fields) = ([KINDS, Step::Key(&kind.name)], Fields::new());
        if !self.document.has(&[KINDS], &kind.name) {
            fields.push(("like", kind.name.as_str().into()));
        }
        if with_attacks && !self.document.has(&way, "attacks") {
            let attacks = kind.attacks.iter().map(|attack| Value::from_iter(attack_fields(attack)));
            fields.push(("attacks", attacks.collect()));
        }
        self.document.change_table(&way, &[], &fields)
    }

    fn change_kind(&mut self, kind: &Kind, within: &[Step], change: Change) -> Result<()> {
        self.spell_out(kind, !within.is_empty())?;
        let way = [&[KINDS, Step::Key(&kind.name)], within].concat();
        self.document.change_table(&way, &change.unset, &change.set)
    }

    fn add_attack(&mut self, kind: &Kind) -> Result<()> {
        self.spell_out(kind, true)?;
        let attack = attack_fields(&Attack::ranged("shot", 8.0, 1.0, 5.0));
        self.document.append_to(&["kinds", &kind.name], "attacks", attack)
    }

    fn remove_attack(&mut self, kind: &Kind, index: usize) -> Result<()> {
        self.spell_out(kind, true)?;
        let way = [KINDS, Step::Key(&kind.name), Step::Key("attacks"), Step::Nth(index)];
        match kind.attacks.len() {
            // With no list at all, it would have those of the kind that it is like.
            1 => self.document.change_table(
                &way[..2],
                &[],
                &[("attacks", Value::Array(Default::default()))],
            ),
            _ => self.document.remove_from_list(&way),
        }
    }
}

fn figures(ui: &mut Ui, rules: &Rules, kind: &Kind) -> Change {
    heading(ui, "Figures");
    let mut form = Form::new(ui);
    form.choice("Look", "look", kind.look.as_deref().unwrap_or("by its name"), Look::names());
    form.real("Health", "hp", kind.hp, 0.001..=MAX_AMOUNT);
    form.real("Defense", "defense", kind.defense, 0.0..=MAX_AMOUNT);
    form.real("Radius", "radius", kind.radius, MIN_RADIUS..=MAX_RADIUS);
    form.real("Speed", "speed", kind.speed, 0.0..=MAX_SPEED);
    form.real("Sight", "sight", kind.sight, 0.0..=MAX_REACH);
    if let Some(class) =
        choice(form.ui, "Moves as", &kind.class, rules.classes().iter().map(|it| it.name.as_str()))
    {
        form.change.unset.push("flying");
        form.put("class", Some(class));
    }
    let more = form.ui.collapsing("More figures", |ui| {
        let mut form = Form::new(ui);
        form.real("Leash", "leash", kind.leash, 0.0..=MAX_AMOUNT);
        form.real("Priority", "target_priority", kind.target_priority, 0.0..=1000.0);
        form.optional("Turn rate", "turn_rate", kind.turn_rate, MAX_AMOUNT);
        form.optional("Acceleration", "acceleration", kind.acceleration, MAX_AMOUNT);
        form.real("Detection", "detection", kind.detection, 0.0..=MAX_REACH);
        let tags = text(form.ui, "Tags", &kind.tags.join(" "));
        form.put("tags", tags.map(|tags| Value::from_iter(tags.split_whitespace())));
        form.flag("Hidden", "hidden", kind.hidden);
        form.flag("Passengers fire", "passengers_fire", kind.passengers_fire);
        if kind.is_structure() {
            form.flag("Lets allies through", "gate", kind.gate);
        }
        form.change
    });
    more.body_returned.filter(|change| !change.is_empty()).unwrap_or(form.change)
}

fn attack_form(ui: &mut Ui, attack: &Attack) -> Change {
    const HITS: [(&str, Hits); 3] =
        [("ground", Hits::Ground), ("air", Hits::Air), ("both", Hits::GroundAndAir)];
    heading(ui, "Attack");
    let mut form = Form::new(ui);
    form.text("Called", "name", &attack.name);
    form.real("Damage", "damage", attack.damage, 0.0..=MAX_AMOUNT);
    form.real("Cooldown", "cooldown", attack.cooldown, 0.0..=MAX_SECONDS);
    form.real("Wind-up", "wind_up", attack.wind_up, 0.0..=MAX_SECONDS);
    form.real("Range", "range", attack.range, 0.0..=MAX_REACH);
    form.real("Splash", "splash", attack.splash, 0.0..=MAX_REACH);
    form.whole("Targets", "targets", attack.targets.into(), 1..=u8::MAX.into());
    let now = HITS.iter().find(|it| it.1 == attack.hits).map_or("", |it| it.0);
    let chosen = choice(form.ui, "Hits", now, HITS.map(|it| it.0));
    form.put("hits", HITS.iter().find(|it| Some(it.0) == chosen).map(|it| hits_value(it.1)));
    if !attack.melee {
        form.real("Least range", "min_range", attack.min_range, 0.0..=MAX_REACH);
        form.optional("Shot's speed", "projectile_speed", attack.projectile_speed, MAX_SPEED);
        form.choice("Flies", "trajectory", &trajectory_of(attack), ["arc", "straight"]);
        form.optional("Turret", "turret", attack.turret, MAX_AMOUNT);
    }
    form.flag("Heals", "heals", attack.heals);
    let mut is_melee = attack.melee;
    if form.ui.checkbox(&mut is_melee, "Melee").changed() {
        form.change.unset.extend([
            "projectile_speed",
            "trajectory",
            "min_range",
            "width",
            "turret",
        ]);
        form.put("melee", Some(is_melee));
        form.put_or_unset("range", (!is_melee).then_some(5));
    }
    form.change
}

fn trajectory_of(attack: &Attack) -> String {
    format!("{:?}", attack.trajectory).to_lowercase()
}

fn hits_value(hits: Hits) -> Value {
    let layers = [("ground", false), ("air", true)].into_iter();
    layers.filter(|&(_, flies)| hits.includes(flies)).map(|(name, _)| name).collect()
}

/// All of an attack that is not the default.
fn attack_fields(attack: &Attack) -> Fields {
    let unless_zero = |value: f32| (value > 0.0).then(|| real_value(value));
    let bonus = attack.bonus.iter().map(|(tag, bonus)| (tag.as_str(), real_value(*bonus)));
    let fields = [
        ("name", Some(attack.name.as_str().into())),
        ("damage", Some(real_value(attack.damage))),
        ("cooldown", Some(real_value(attack.cooldown))),
        ("wind_up", unless_zero(attack.wind_up)),
        ("melee", attack.melee.then(|| true.into())),
        ("range", Some(real_value(attack.range))),
        ("min_range", unless_zero(attack.min_range)),
        ("hits", (attack.hits != Hits::Ground).then(|| hits_value(attack.hits))),
        ("projectile_speed", attack.projectile_speed.map(real_value)),
        (
            "trajectory",
            (attack.trajectory != Trajectory::Arc).then(|| trajectory_of(attack).into()),
        ),
        ("width", unless_zero(attack.width)),
        ("splash", unless_zero(attack.splash)),
        ("targets", (attack.targets > 1).then(|| i64::from(attack.targets).into())),
        ("heals", attack.heals.then(|| true.into())),
        ("bonus", (!attack.bonus.is_empty()).then(|| InlineTable::from_iter(bonus).into())),
        ("turret", attack.turret.map(real_value)),
    ];
    fields.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_attack_that_is_spelt_out_reads_back_the_same() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../maps/high-ground.toml");
        let mut editor = Editor::new(crate::Document::open(path, &[]).unwrap());
        let before = editor.document.scenario().rules.clone();
        before.kinds().iter().for_each(|kind| editor.spell_out(kind, true).unwrap());
        assert_eq!(editor.document.scenario().rules.kinds(), before.kinds());
        assert!(editor.document.has(&[KINDS, Step::Key("juggernaut")], "attacks"));
    }
}
