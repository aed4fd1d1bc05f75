//! An order of the game's own: a medic walks to a patient and heals it until it is whole.

use serde::{Deserialize, Serialize};
use warband::{
    Command, CommandContext, Effect, Event, Extensions, Game, Intent, Outcome, Persistent,
    Progress, Queueing, Scenario, Status, Team, Terrain, TileMap, UnitId, Vec2,
};

/// Its fields are saved, hashed and rolled back with the game.
#[derive(Clone, Serialize, Deserialize)]
struct Tend {
    patient: UnitId,
}

impl Persistent for Tend {
    const NAME: &'static str = "tend";
}

impl Command for Tend {
    fn init(&mut self, context: &mut CommandContext<'_>) {
        // The engine finds the way, and a free tile beside the patient.
        context.intend(Intent::Approach { target: self.patient, range: 0.75 }).ok();
    }

    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        let patient = context.world().unit(self.patient);
        if patient.is_none_or(|patient| patient.health() == patient.kind().hp) {
            return Progress::Finished(Outcome::Done);
        }
        match context.status() {
            Status::Underway => {}
            Status::Arrived => _ = context.apply(Effect::Heal { unit: self.patient, amount: 1.0 }),
            _ => return Progress::Finished(Outcome::Unreachable),
        }
        Progress::Running
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let map = TileMap::filled(30, 10, Terrain::GROUND)?;
    let extensions = Extensions::default().command::<Tend>();
    let mut game = Game::with_extensions(&Scenario::new(map), extensions)?;

    let medic = game.spawn_unit("footman", Team::new(1), Vec2::new(3.5, 5.5))?;
    let patient = game.spawn_unit("knight", Team::new(1), Vec2::new(25.5, 5.5))?;
    game.apply(Effect::Damage { unit: patient, amount: 60.0, source: None })?;
    game.step();
    let order = game.command(medic, Tend { patient }, Queueing::Replace)?;

    loop {
        game.step();
        for event in game.events() {
            if let Event::OrderEnded { order: ended, outcome, .. } = *event
                && ended == order
            {
                let health = game.world().unit(patient).ok_or("the patient is gone")?.health();
                println!(
                    "tick {}: {}, and the patient has {health} hp",
                    game.tick(),
                    outcome.name()
                );
                assert_eq!((outcome, health), (Outcome::Done, 170.0));
                return Ok(());
            }
        }
    }
}
