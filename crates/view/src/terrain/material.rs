//! What each terrain is drawn as.

use warband::Terrain;

use crate::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Grass,
    Swamp,
    Water,
    Forest,
    Rock,
    Wall,
    Road,
    Bridge,
    /// A game's own terrain, in a flat colour that its symbol picks.
    Other(u8),
}

impl Material {
    #[inline]
    pub fn of(terrain: Terrain) -> Self {
        match terrain.symbol() {
            '.' | 'G' => Self::Grass,
            'S' => Self::Swamp,
            'W' => Self::Water,
            'T' => Self::Forest,
            '@' | 'O' => Self::Rock,
            '#' => Self::Wall,
            '=' => Self::Road,
            'B' => Self::Bridge,
            other => Self::Other(other as u8),
        }
    }

    pub fn color(self) -> Color {
        const OTHERS: [u32; 7] =
            [0xc9b57a, 0xa8705a, 0x8d7fae, 0xd7dee3, 0x6aa89f, 0xb5879d, 0x9c9448];
        Color::hex(match self {
            Self::Grass => 0x6a9444,
            Self::Swamp => 0x54603a,
            Self::Water => 0x2f7399,
            Self::Forest => 0x2a5230,
            Self::Rock => 0x6b6a6a,
            Self::Wall => 0x8e8b85,
            Self::Road => 0xae9566,
            Self::Bridge => 0x99703f,
            Self::Other(symbol) => OTHERS[usize::from(symbol) % OTHERS.len()],
        })
    }
}
