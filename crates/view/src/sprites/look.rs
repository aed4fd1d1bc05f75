//! Which model stands for a kind, and in what pose.

use warband::{Kind, Trajectory};

/// A silhouette. There is one for each built-in kind, and for those of the siege and the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named for its kind")]
pub enum Look {
    Footman,
    Archer,
    Knight,
    Ballista,
    Gryphon,
    Grunt,
    AxeThrower,
    Catapult,
    Dragon,
    Juggernaut,
    Tower,
    TownHall,
    HammerKnight,
    Crab,
    Eel,
    Zombie,
    Demon,
    Skeleton,
    Necromancer,
    Ogre,
    Crystal,
    Wall,
    Brick,
    Spikes,
    Remains,
    Potion,
    Gate,
}

/// Each look, the name of its kind, and the radius that its model is made for.
const LOOKS: [(Look, &str, f32); 27] = [
    (Look::Footman, "footman", 0.4),
    (Look::Archer, "archer", 0.35),
    (Look::Knight, "knight", 0.45),
    (Look::Ballista, "ballista", 0.7),
    (Look::Gryphon, "gryphon", 0.6),
    (Look::Grunt, "grunt", 0.42),
    (Look::AxeThrower, "axe_thrower", 0.38),
    (Look::Catapult, "catapult", 0.7),
    (Look::Dragon, "dragon", 0.85),
    (Look::Juggernaut, "juggernaut", 1.0),
    (Look::Tower, "tower", 1.0),
    (Look::TownHall, "town_hall", 2.0),
    (Look::HammerKnight, "hammer_knight", 0.4),
    (Look::Crab, "crab", 0.35),
    (Look::Eel, "eel", 0.35),
    (Look::Zombie, "zombie", 0.4),
    (Look::Demon, "demon", 0.42),
    (Look::Skeleton, "skeleton", 0.38),
    (Look::Necromancer, "necromancer", 0.42),
    (Look::Ogre, "ogre", 0.48),
    (Look::Crystal, "crystal", 1.0),
    (Look::Wall, "wall", 0.5),
    (Look::Brick, "brick", 0.5),
    (Look::Spikes, "spikes", 0.5),
    (Look::Remains, "remains", 0.5),
    (Look::Potion, "potion", 0.3),
    (Look::Gate, "gate", 0.5),
];

impl Look {
    /// What a kind's `look` may say.
    pub fn names() -> impl Iterator<Item = &'static str> {
        LOOKS.into_iter().map(|(_, name, _)| name)
    }

    /// The look that a kind asks for, or else the one with the longest name among the words of the
    /// kind's; failing that, the one that moves and fights most like it.
    pub fn of(kind: &Kind, flies: bool) -> Self {
        let asked = kind.look.as_deref().filter(|&look| Self::names().any(|name| name == look));
        let words = format!("_{}_", asked.unwrap_or(&kind.name));
        let named = LOOKS.iter().filter(|(_, name, _)| words.contains(&format!("_{name}_")));
        let named = named.max_by_key(|(_, name, _)| name.len());
        named.map(|&(look, ..)| look).unwrap_or_else(|| match &kind.attacks[..] {
            [] if kind.gate => Self::Gate,
            [] if kind.is_structure() && kind.radius > 1.0 => Self::TownHall,
            _ if kind.is_structure() => Self::Tower,
            _ if flies && kind.radius > 0.7 => Self::Dragon,
            _ if flies => Self::Gryphon,
            [_, _, ..] if kind.radius > 0.7 => Self::Juggernaut,
            [attack, ..] if !attack.melee && attack.splash > 0.0 => Self::Catapult,
            [attack, ..] if attack.trajectory == Trajectory::Straight => Self::Ballista,
            [attack, ..] if !attack.melee => Self::Archer,
            _ if kind.speed > 4.0 => Self::Knight,
            _ => Self::Footman,
        })
    }

    pub(crate) fn radius(self) -> f32 {
        LOOKS[self as usize].2
    }

    /// How tall its model is, in tiles.
    pub(crate) fn height(self) -> f32 {
        match self {
            Self::Knight => 1.75,
            Self::Juggernaut => 2.9,
            Self::Tower => 3.7,
            Self::TownHall => 4.6,
            Self::Gryphon
            | Self::Dragon
            | Self::Eel
            | Self::Wall
            | Self::Gate
            | Self::Brick
            | Self::Potion => 0.8,
            Self::Crystal => 2.6,
            Self::Crab | Self::Spikes | Self::Remains => 0.5,
            _ => 1.35,
        }
    }

    pub(crate) fn is_building(self) -> bool {
        matches!(
            self,
            Self::Tower
                | Self::TownHall
                | Self::Crystal
                | Self::Wall
                | Self::Gate
                | Self::Brick
                | Self::Spikes
                | Self::Remains
                | Self::Potion
        )
    }
}

/// One frame of a figure's animation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pose {
    /// At ease.
    #[default]
    Standing,
    /// A quarter of a stride or of a wingbeat, from 0 to 3.
    Moving(u8),
    /// With its weapon drawn back.
    WindingUp,
    /// At the end of a blow or a shot.
    Striking,
    /// Dead, or in ruins.
    Fallen,
}

impl Pose {
    /// Which leg is forward, or how high the wings are, from -1 to 1.
    pub(crate) fn stride(self) -> f32 {
        match self {
            Self::Moving(quarter) => [0.0, 1.0, 0.0, -1.0][usize::from(quarter % 4)],
            _ => 0.0,
        }
    }

    /// One of three values: at rest, wound up and striking.
    pub(crate) fn pick<T>(self, resting: T, wound: T, striking: T) -> T {
        match self {
            Self::WindingUp => wound,
            Self::Striking => striking,
            _ => resting,
        }
    }
}
