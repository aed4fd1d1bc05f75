//! A game that is ready to be played, and the way to a save and back.

use serde::{Deserialize, Serialize};
use warband::{
    Extensions, FileError, FileKind, Game, Recording, Scenario, StorageError, Team, UnitId,
};
use warband_save::Container;

use crate::{Billing, ControlGroups, Tally};

/// The section of a save or a recording that holds the [`Keepsakes`]. The engine passes over it.
const SECTION: &str = "demo";

/// A game, with all that its player had.
pub struct Match {
    pub(crate) game: Game,
    /// The recording that the game starts, if it is one.
    pub(crate) recording: Option<Recording>,
    pub(crate) keepsakes: Keepsakes,
    /// Whether it waits for its player to read what it asks.
    pub(crate) has_briefing: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Keepsakes {
    #[serde(flatten)]
    pub billing: Billing,
    #[serde(default)]
    pub tally: Tally,
    #[serde(default)]
    pub groups: Vec<(UnitId, ControlGroups)>,
}

impl Match {
    /// Starts a scenario that was read from a `text`. The `seed` is used if that asks for a new one
    /// on each try.
    pub fn start(mut scenario: Scenario, text: &str, seed: Option<u64>) -> Result<Self, FileError> {
        let hints = Billing::hinted(&scenario, text);
        scenario.seed = seed.filter(|_| hints.reseed).unwrap_or(scenario.seed);
        let game = Game::new(&scenario)?;
        let billing = hints.completed(&scenario, &game);
        let has_briefing = !billing.description.is_empty() && !billing.aims.is_empty();
        Ok(Self { has_briefing, ..Self::of_game(game, billing) })
    }

    /// A game that has been started already.
    pub fn of_game(game: Game, billing: Billing) -> Self {
        let keepsakes = Keepsakes { billing, ..Keepsakes::default() };
        Self { game, recording: None, keepsakes, has_briefing: false }
    }

    /// Reads a save or a recording. One that no player wrote gets this `title`.
    pub fn from_bytes(bytes: &[u8], title: &str) -> Result<Self, StorageError> {
        let file = Container::from_bytes(bytes)?;
        let is_recording = file.kind() == FileKind::Recording;
        let recording = is_recording.then(|| Recording::from_bytes(bytes)).transpose()?;
        let game = match &recording {
            Some(recording) => recording.start(Extensions::default())?,
            None => Game::from_bytes(bytes, Extensions::default())?,
        };
        let kept = file.section(SECTION).and_then(|bytes| serde_json::from_slice(bytes).ok());
        let keepsakes = kept.unwrap_or_else(|| {
            let player = game.world().squads().map(|squad| squad.team()).min();
            let player = player.unwrap_or(Team::new(1));
            let billing = Billing { title: title.into(), player, ..Billing::default() };
            Keepsakes { billing, ..Keepsakes::default() }
        });
        Ok(Self { game, recording, keepsakes, has_briefing: false })
    }

    /// What it is called.
    pub fn title(&self) -> &str {
        &self.keepsakes.billing.title
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }
}

impl Keepsakes {
    /// A save or a recording, with these in it.
    pub fn added_to(&self, file: &[u8]) -> Result<Vec<u8>, StorageError> {
        let section = serde_json::to_vec(self).expect("it is plain data");
        Ok(Container::from_bytes(file)?.with(SECTION, section).to_bytes()?)
    }
}
