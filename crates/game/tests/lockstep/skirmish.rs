//! A small game with a command, state and a hook of its own, and a player who uses every input.

use serde::{Deserialize, Serialize};
use warband::{
    Area, Command, CommandContext, Destination, Effect, Event, Extensions, Formation, Game, Intent,
    Loader, Modifier, Order, Outcome, Persistent, Progress, Queueing, Relation, Scenario,
    SquadPlan, Stance, Stat, Status, Team, Terrain, Vec2,
};

/// Goes to some random points, one after the other.
#[derive(Clone, Serialize, Deserialize)]
pub struct Wander {
    pub legs: u32,
}

impl Persistent for Wander {
    const NAME: &'static str = "wander";
}

impl Command for Wander {
    fn init(&mut self, context: &mut CommandContext<'_>) {
        let [x, y] = [(); 2].map(|()| (context.random() % 8) as f32 + 0.5);
        context.intend(Intent::Move(Destination::new(Vec2::new(x, y)))).ok();
    }

    fn update(&mut self, context: &mut CommandContext<'_>) -> Progress {
        if context.status() != Status::Underway {
            self.legs = self.legs.saturating_sub(1);
            self.init(context);
        }
        if self.legs == 0 { Progress::Finished(Outcome::Done) } else { Progress::Running }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub births: u16,
    pub deaths: u16,
}

impl Persistent for Tally {
    const NAME: &'static str = "tally";
}

pub fn extensions() -> Extensions {
    Extensions::default().command::<Wander>().state::<Tally>().hook(|context, events| {
        let Some(Tally { births, deaths }) = context.state_mut() else { return };
        for event in events {
            *births = births.wrapping_add(matches!(event, Event::Spawned { .. }).into());
            *deaths = deaths.wrapping_add(matches!(event, Event::Died { .. }).into());
        }
    })
}

pub fn scenario() -> Scenario {
    let loader = Loader::new().custom_orders(["wander"]);
    loader.parse(include_str!("skirmish.toml"), "skirmish.toml", "").unwrap()
}

pub fn start() -> Game {
    Game::with_extensions(&scenario(), extensions()).unwrap()
}

/// The game at a tick, after the player's inputs of that tick.
pub fn at(tick: u32) -> Game {
    let mut game = start();
    play(&mut game, tick);
    game
}

/// Plays on to a tick, and gives the inputs of that tick too.
pub fn play(game: &mut Game, until: u32) {
    while game.tick().number() < until {
        game.step();
        give_inputs(game);
    }
}

fn give_inputs(game: &mut Game) {
    let (one, three) = (Team::new(1), Team::new(3));
    let Some(red) = game.world().squad_named("red") else { return };
    let (red, unit) = (red.id(), red.members().last().unwrap().id());
    match game.tick().number() {
        1 => {
            game.set_state(&Tally::default()).unwrap();
            game.track_fog(one, true).unwrap();
        }
        30 => {
            game.set_formation(red, Formation::Column).unwrap();
            game.set_tag(unit, 77).unwrap();
            let pause = game.queue_order(red, Order::Wait(2.0), Queueing::Append).unwrap();
            game.cancel(red, pause).unwrap();
            game.set_budgets(Some(8), Some(150)).unwrap();
        }
        110 => {
            let plan = SquadPlan::new(one, Vec2::new(3.0, 6.0)).with("knight", 2);
            let riders = game.spawn_squad(&plan).unwrap();
            let recruit = game.spawn_unit("archer", one, Vec2::new(3.0, 8.0)).unwrap();
            let reserve = game.form_squad("reserve", &[recruit]).unwrap();
            game.set_stance(reserve, Stance::Passive).unwrap();
            game.join_squad(riders, &[recruit]).unwrap();
            game.order(riders, Order::Follow(red.into())).unwrap();
            game.command(riders, Wander { legs: 1 }, Queueing::Interrupt).unwrap();
        }
        140 => {
            let mut controls = warband::minds::Controls::default();
            (controls.stick, controls.aim) = (Vec2::X, Some(Vec2::new(16.0, 1.0)));
            controls.buttons[0] = true;
            game.set_controls(game.hero().unwrap(), controls).unwrap();
            let modifier = Modifier::times(Stat::Speed, 1.5, 4.0);
            game.apply(Effect::Modify { unit, modifier }).unwrap();
            game.apply(Effect::Shield { unit, amount: 20.0, seconds: 5.0 }).unwrap();
            game.set_relation(one, three, Relation::Allied { shared_sight: false }).unwrap();
        }
        150 | 200 => {
            game.paint(Area::new(12, 15, 2, 2), Terrain::TREES).unwrap();
            game.spawn_unit("footman", one, Vec2::new(15.0, 13.0)).unwrap();
            game.apply(Effect::Heal { unit, amount: 5.0 }).unwrap();
        }
        _ => {}
    }
}
