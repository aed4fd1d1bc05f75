//! A game's own condition, action and task, used from a scenario like the built-in ones.
//!
//! A sheep grazes in circles, and bolts when it is outnumbered by wolves.

use warband::minds::{Action, Condition, Memory, Status, Task, Thought, Vocabulary};
use warband::{Extensions, FileError, Game, Scenario};

const SCENARIO: &str = r#"
map.rows = """
..............................
..............................
..............................
..............................
..............................
"""
kinds.sheep = { radius = 0.3, speed = 3, hp = 10 }
kinds.wolf = { radius = 0.4, speed = 2, hp = 30 }
squads = [
    { team = 1, units = { sheep = 1 }, at = [12.5, 1.5] },
    { team = 2, units = { wolf = 2 }, at = [1.5, 2.5] },
]
minds.wolf.tree = "(MOVE PLAYER 6)"

[[minds.sheep.tasks]]
name = "graze"
priority = 1
tree = "(REPEAT (CIRCLE 2) (WAIT 0.5))"

[[minds.sheep.tasks]]
name = "bolt"
priority = 5
when = "(IF-OUTNUMBERED 4)"
while = "(ALWAYS)"
tree = "(MOVE AWAY wolf 2)"

[[minds.sheep.tasks]]
name = "doze"
custom = "(DOZE-AFTER 9)"
"#;

/// Grows more urgent by one with each second after bedtime.
struct Doze {
    bedtime: u32,
}

impl Task for Doze {
    fn priority(&self, thought: &mut Thought, _: &mut Memory) -> i32 {
        let (now, second) =
            (thought.world().tick().number(), thought.world().settings().ticks(1.0));
        now.checked_sub(self.bedtime).map_or(-1, |late| (late / second) as i32)
    }

    fn update(&self, _: &mut Thought, _: &mut Memory) {}
}

fn vocabulary() -> Vocabulary {
    Vocabulary::default()
        // The outer closure reads the arguments once. The inner one runs for every unit.
        .condition("IF-OUTNUMBERED", |node| {
            let reach = node.distance()?;
            Ok(Condition::new(move |thought| {
                let team = thought.unit().map(|unit| unit.team());
                let near = thought.world().units_near(thought.position(), reach);
                near.map(|unit| if Some(unit.team()) == team { -1 } else { 1 }).sum::<i32>() > 0
            }))
        })
        .action("CIRCLE", |node| {
            let ticks = node.ticks()?;
            // The game must come out the same on every machine, which the standard sine does not.
            let (sine, cosine) = libm::sincosf(std::f32::consts::TAU / ticks.max(1) as f32);
            Ok(Action::new(move |thought, memory| {
                let Some(unit) = thought.unit().filter(|_| memory.age() < ticks) else {
                    return Status::Success;
                };
                thought.walk(unit.facing().rotate((cosine, sine).into()));
                Status::Running
            }))
        })
        .task("DOZE-AFTER", |node| Ok(Doze { bedtime: node.ticks()? }))
}

fn main() -> Result<(), FileError> {
    let scenario = Scenario::parse(SCENARIO, "pasture.toml", "")?;
    let mut game =
        Game::with_extensions(&scenario, Extensions::default().vocabulary(vocabulary()))?;
    let mut last = String::new();
    for _ in 0..260 {
        game.step();
        let Some(sheep) = game.world().units_of(scenario.player).next() else { break };
        let mut tasks = game.mind(sheep.id()).into_iter().flat_map(|mind| mind.tasks());
        if let Some(task) = tasks.find(|task| task.is_running && task.name != last) {
            let (tick, at) = (game.tick(), sheep.position());
            println!("tick {tick}: {} with priority {} at {at:.1}", task.name, task.priority);
            last = task.name.into();
        }
    }
    Ok(())
}
