//! The game on its own thread. The window sends one request at a time, and gets one report for each.

mod host;
mod minds;
mod report;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use warband::Game;

use crate::opening::Opened;
use host::Host;
pub use host::Watch;
pub use minds::Line;
pub use report::{Inspection, Report, Sample};

/// Something to do to the game between ticks. It may have a word for the player.
type Job = Box<dyn FnOnce(&mut Host) -> Option<String> + Send>;

struct Request {
    jobs: Vec<Job>,
    steps: u32,
    watch: Watch,
}

pub struct Engine {
    requests: Sender<Request>,
    reports: Receiver<Report>,
    jobs: Vec<Job>,
    watch: Watch,
    is_busy: bool,
}

impl Engine {
    /// Starts the thread, which ends when this is dropped, and reports on the game as it stands.
    pub fn start(opened: Opened, watch: Watch) -> (Self, Report) {
        let (requests, inbox) = mpsc::channel();
        let (outbox, reports) = mpsc::channel();
        let mut host = Host::new(opened);
        let first = host.serve(Request { jobs: Vec::new(), steps: 0, watch: watch.clone() });
        std::thread::spawn(move || {
            inbox.iter().all(|request| outbox.send(host.serve(request)).is_ok())
        });
        (Self { requests, reports, jobs: Vec::new(), watch, is_busy: false }, first)
    }

    /// Changes the game before its next tick. If that is refused, the player is told why.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Game) -> Result<(), warband::Error> + Send + 'static,
    ) {
        self.jobs.push(Box::new(|host| {
            if host.is_replaying() {
                return Some("A recording takes no orders until it has ended.".into());
            }
            change(&mut host.game).err().map(|error| error.to_string())
        }));
    }

    /// Looks at the game before its next tick, and perhaps tells the player something.
    pub fn read(&mut self, read: impl FnOnce(&Game) -> Option<String> + Send + 'static) {
        self.jobs.push(Box::new(|host| read(&host.game)));
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Asks for steps and a new report, unless nothing would change. It must not be busy.
    pub fn request(&mut self, steps: u32, watch: Watch) {
        if steps > 0 || !self.jobs.is_empty() || watch != self.watch {
            self.watch = watch.clone();
            let request = Request { jobs: std::mem::take(&mut self.jobs), steps, watch };
            // If the thread is gone, `collect` finds out.
            self.requests.send(request).ok();
            self.is_busy = true;
        }
    }

    /// The report on the last request, if it comes within `patience`.
    pub fn collect(&mut self, patience: Duration) -> Result<Option<Report>, &'static str> {
        if !self.is_busy {
            return Ok(None);
        }
        match self.reports.recv_timeout(patience) {
            Ok(report) => {
                self.is_busy = false;
                Ok(Some(report))
            }
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                Err("The simulation has crashed. Restart it from the menu.")
            }
        }
    }
}
