//! Problems and overlays are worked out on another thread, so that painting never waits for them.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::thread;

use egui::Context;

use super::overlay::{Answer, Question};
use crate::{Document, Survey};

pub(super) struct Analysis {
    pub survey: Survey,
    pub answer: Answer,
}

#[derive(Default)]
pub(super) struct Analyst {
    /// The last analysis that was finished. It may be of an earlier revision.
    pub latest: Option<Analysis>,
    /// The revision and the question of the last analysis that was begun.
    asked: Option<(u64, Question)>,
    running: Option<Receiver<Option<Analysis>>>,
}

impl Analyst {
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// Collects a finished analysis, and begins another if anything has changed since.
    pub fn keep_up(&mut self, context: &Context, document: &Document, question: &Question) {
        match self.running.take().map(|running| (running.try_recv(), running)) {
            Some((Err(TryRecvError::Empty), running)) => {
                self.running = Some(running);
                return;
            }
            Some((finished, _)) => {
                self.latest = finished.ok().flatten();
                context.request_repaint();
            }
            None => {}
        }
        let wanted = Some((document.revision(), question.clone()));
        if self.asked == wanted {
            return;
        }
        let (sender, receiver) = channel();
        (self.asked, self.running) = (wanted, Some(receiver));
        let (scenario, question, context) =
            (document.scenario().clone(), question.clone(), context.clone());
        thread::spawn(move || {
            let analysis = Survey::new(&scenario)
                .ok()
                .map(|mut survey| Analysis { answer: question.answer(&mut survey), survey });
            // Nobody listens once the window has closed.
            sender.send(analysis).ok();
            context.request_repaint();
        });
    }
}
