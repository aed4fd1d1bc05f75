//! The scenarios of `maps/` that are built into the program.

use std::path::Path;

use warband::{FileError, Scenario};

/// A built-in scenario.
#[derive(Debug, PartialEq, Eq)]
pub struct Showcase {
    /// Its file's name in `maps/`, without the ending.
    pub stem: &'static str,
    pub(crate) text: &'static str,
    map: &'static str,
}

macro_rules! showcases {
    (@file $stem:literal $ending:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("WARBAND_MAPS"), "/", $stem, $ending))
    };
    ($($stem:literal),*) => {
        &[$(Showcase {
            stem: $stem,
            text: showcases!(@file $stem ".toml"),
            map: showcases!(@file $stem ".map"),
        }),*]
    };
}

/// In the order of the menu. The first is the default game.
pub const SHOWCASES: &[Showcase] = showcases![
    "bastion",
    "siege",
    "arena",
    "shared-fields",
    "formations",
    "counterflow",
    "surround",
    "breach",
    "pursuit",
    "high-ground",
    "flyers",
    "juggernaut",
    "path-storm",
    "great-battle"
];

impl Showcase {
    /// The showcase that an argument names, unless there is a file of that name.
    pub(crate) fn named(name: &Path) -> Option<&'static Self> {
        SHOWCASES.iter().find(|showcase| name == Path::new(showcase.stem) && !name.is_file())
    }

    /// Reads it.
    pub fn scenario(&self) -> Result<Scenario, FileError> {
        Scenario::parse_embedded(self.text, &format!("{}.toml", self.stem), |_| Some(self.map))
    }
}
