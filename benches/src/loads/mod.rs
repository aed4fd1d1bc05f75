//! The large scenarios that whole ticks are timed on.

mod acts;
mod steady;

use std::path::Path;

use warband::{
    Area, FileError, Order, Scenario, ScriptedOrder, SquadPlan, Terrain, Tick, Tile, TileMap,
    TimedOrder,
};

pub use self::steady::march;

/// The environment variable that names a folder of loads.
pub const LOADS_VARIABLE: &str = "WARBAND_LOADS";

const TICKS: u32 = 400;
const KINDS: &str = r#"
map.rows = "."
[kinds]
walker = { radius = 0.4, speed = 3, hp = 100 }
swordsman = { like = "walker", sight = 8, attacks = [{ name = "sword", damage = 5, cooldown = 1, melee = true }] }
bowman = { like = "walker", sight = 8, attacks = [{ name = "bow", damage = 4, cooldown = 1, range = 5, projectile_speed = 12 }] }
gun = { like = "walker", sight = 64, attacks = [{ damage = 4, cooldown = 1, range = 50, projectile_speed = 20 }] }
scout = { like = "footman", sight = 30 }
idol = { radius = 0.4, speed = 1, hp = 1e6 }
wagon = { radius = 1.4, speed = 2, hp = 9 }
titan = { radius = 8, speed = 2, hp = 9 }
racer = { radius = 0.4, speed = 100, hp = 9 }
"#;

macro_rules! loads {
    ($($variant:ident $name:literal $doc:literal $scenario:expr;)*) => {
        /// A load, by what it asks of the engine.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Load {
            $(#[doc = $doc] $variant,)*
        }

        impl Load {
            /// Every load.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name, which with `.toml` is that of its file.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            fn generated(self) -> Scenario {
                match self {
                    $(Self::$variant => $scenario,)*
                }
            }
        }
    };
}

loads! {
    March10k "march-10k" "100 squads of 100, all sent in one tick to 16 far goals."
        march(10_000);
    March100k "march-100k" "The same with 1,000 squads."
        march(100_000);
    Idle100k "idle-100k" "Two armies at rest, out of each other's sight."
        steady::camps();
    Storm10k "storm-10k" "1,000 squads of 10 sent to hundreds of goals, while the terrain changes."
        steady::storm();
    Battle5k "battle-5k" "25 fights of 100 against 100."
        steady::battle(5);
    Battle45k "battle-45k" "225 such fights."
        steady::battle(15);
    March1m "march-1m" "10,000 squads of 100, each with a goal of its own."
        steady::million();
    Front100k "front-100k" "One battle of 100,000, on a front of 880 tiles."
        acts::clash(50_000, 1024, ["footman", "grunt"], 80);
    Artillery20k "artillery-20k" "A battle of guns that see 64 tiles and shoot 50."
        acts::clash(10_000, 512, ["gun"; 2], 10);
    NewSizes "new-sizes" "The first unit of each of three sizes appears on a large map, and crosses it."
        acts::late_arrivals();
    Gates "gates" "Each of 16 teams builds its first gate on a large map."
        acts::gates();
    Flood16k "flood-16k" "The ground under a crowd turns to water."
        acts::flood();
    Stacked4k "stacked-4k" "All start on one point."
        acts::stack();
    TreesLook10k "trees-look-10k" "Every mind looks for a friend in every tick."
        acts::minded("(REPEAT (IF-SEES FRIEND (MOVE RANDOM)))");
    TreesPlan10k "trees-plan-10k" "Every mind plans a way to the hero."
        acts::minded("(REPEAT (FOLLOW-PLAN HERO 8))");
    Fog10k "fog-10k" "An army marches among rocks, with its fog tracked."
        acts::scouts(10_000, "footman");
    FogFar "fog-far" "The same for 1,000 who see 30 tiles."
        acts::scouts(1000, "scout");
    Lone5k "lone-5k" "5,000 lone units, each with a goal of its own."
        acts::errands(5000, 1, 600, 600);
    LongMatch "long-match" "50 squads of 10 are sent somewhere new every 20 seconds, for 5,000 ticks."
        acts::errands(50, 10, 5000, 400);
    TreesThem10k "trees-them-10k" "Every mind looks for all its friends in every tick, and uses the list."
        acts::minded("(REPEAT (IF-SEES FRIEND (MOVE AWAY THEM)))");
    Giants10k "giants-10k" "`march-10k` with one huge unit and one very fast one on the map."
        acts::giants();
    Muster4k "muster-4k" "One squad of three sizes appears in mid-game, and marches off."
        acts::muster();
    Horde8k "horde-8k" "Two squads of 4,000 fight."
        acts::hordes();
    Rally3k "rally-3k" "Lone units from all round are sent to one point."
        acts::rally();
    Rollback10k "rollback-10k" "Walls go up through a crowd on a large map, with a snapshot before every tick."
        acts::walls();
}

impl Load {
    /// Those that do one thing from start to end, but for the million.
    pub const STEADY: &[Self] = Self::ALL.split_at(Self::March1m as usize).0;
    /// Those in which a player does something that could cause a lag spike.
    pub const ACTS: &[Self] = Self::ALL.split_at(Self::Front100k as usize).1;

    /// Its file in a folder, or else a generated stand-in. A folder must have the steady loads.
    pub fn scenario(self, folder: Option<&Path>) -> Result<Scenario, FileError> {
        let file = folder.map(|folder| folder.join(self.name()).with_extension("toml"));
        if let Some(file) = file.filter(|file| Self::STEADY.contains(&self) || file.exists()) {
            return Scenario::load(file);
        }
        let mut scenario = self.generated();
        scenario.name = self.name().into();
        Ok(scenario)
    }

    /// Whether it is played with every team's fog tracked.
    pub fn has_fog(self) -> bool {
        matches!(self, Self::Fog10k | Self::FogFar)
    }

    /// Whether a snapshot is taken before each tick and held during it, as for rollbacks.
    pub fn has_snapshots(self) -> bool {
        self == Self::Rollback10k
    }
}

fn empty(side: i32, mut is_rock: impl FnMut(Tile) -> bool) -> Scenario {
    let mut scenario = Scenario::parse(KINDS, "loads", "").expect("the kinds above are valid");
    scenario.ticks = TICKS;
    scenario.map = TileMap::filled(side, side, Terrain::GROUND).expect("no load is too large");
    for tile in scenario.map.bounds().tiles().filter(|&tile| is_rock(tile)) {
        scenario.map.fill(Area::spanning(tile, tile), Terrain::ROCK);
    }
    scenario
}

fn send(scenario: &mut Scenario, squad: SquadPlan, order: Order) {
    scenario.orders.push(TimedOrder::new(
        Tick::ZERO,
        scenario.squads.len(),
        ScriptedOrder::Plain(order),
    ));
    scenario.squads.push(squad);
}
