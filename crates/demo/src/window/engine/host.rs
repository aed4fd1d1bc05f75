//! The host loop: the only place where the window's game is stepped.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use warband::{Game, PathPacer, Recording, Team, UnitId};
use warband_view::{Camera, Diagram, Observer, Overlay};

use super::{Report, Request, Sample};
use crate::opening::Opened;

/// Steps that are still owed after this long are dropped: the game slows down, and stays in touch.
const LONGEST_SILENCE: Duration = Duration::from_millis(60);
const OTHER_RULES: &str =
    "Another version of the rules made this recording, so it may play out differently.";

/// What the window wants to be told about.
#[derive(Clone, PartialEq)]
pub struct Watch {
    pub player: Team,
    pub fog: bool,
    pub camera: Camera,
    pub selection: Vec<UnitId>,
    pub overlays: BTreeSet<Overlay>,
}

pub struct Host {
    pub game: Game,
    observer: Observer,
    pacer: PathPacer,
    /// A recording that is being played, and its next step.
    replay: Option<(Recording, usize)>,
}

impl Host {
    pub fn new(Opened { game, recording, .. }: Opened) -> Self {
        let replay = recording.map(|recording| (recording, 0));
        Self { game, observer: Observer::default(), pacer: PathPacer::default(), replay }
    }

    pub fn is_replaying(&self) -> bool {
        self.replay.is_some()
    }

    pub(super) fn serve(&mut self, Request { jobs, steps, watch }: Request) -> Report {
        let start = Instant::now();
        let mut notices: Vec<String> = jobs.into_iter().filter_map(|job| job(self)).collect();
        if watch.fog && self.game.fog(watch.player).is_none() && !self.is_replaying() {
            notices.extend(
                self.game.track_fog(watch.player, true).err().map(|error| error.to_string()),
            );
        }
        let (mut samples, was_replaying) = (Vec::new(), self.is_replaying());
        for _ in 0..steps {
            notices.extend(self.step());
            self.observer.note_step(&self.game);
            samples.push(Sample { tick: self.game.tick(), stats: *self.game.stats() });
            if start.elapsed() > LONGEST_SILENCE || was_replaying != self.is_replaying() {
                break;
            }
        }
        let scene = self.observer.scene_for(&self.game, watch.fog.then_some(watch.player));
        let diagram = Diagram::of(&self.game, &watch.overlays, &watch.selection, &watch.camera);
        let report = Report::new(&self.game, &watch, scene, diagram);
        Report { notices, samples, is_replaying: self.is_replaying(), ..report }
    }

    fn step(&mut self) -> Option<String> {
        let Some((recording, step)) = &mut self.replay else {
            self.game.step();
            crate::warnings::warn(&self.game);
            self.pacer.adjust(&mut self.game);
            return None;
        };
        let played = recording.play_step(*step, &mut self.game);
        *step += 1;
        let notice = match played {
            Ok(()) if *step < recording.steps() => {
                return (*step == 1 && !recording.is_checked()).then(|| OTHER_RULES.into());
            }
            Ok(()) => "The recording has ended. Resume to play on from here.".into(),
            Err(error) => format!("The recording was stopped: {error}."),
        };
        self.replay = None;
        Some(notice)
    }
}
