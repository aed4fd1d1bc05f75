//! Timing a piece of work.

use std::hint::black_box;
use std::time::Instant;

use cpu_time::ThreadTime;

/// What time is read from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Clock {
    /// Elapsed time.
    #[default]
    Wall,
    /// The thread's own processor time, which leaves out other programs on a busy machine.
    Cpu,
}

impl Clock {
    /// The seconds that the work takes.
    pub fn time<T>(self, work: impl FnOnce() -> T) -> f64 {
        let (processor, wall) = ((self == Self::Cpu).then(ThreadTime::now), Instant::now());
        black_box(work());
        processor.map_or_else(|| wall.elapsed(), |start| start.elapsed()).as_secs_f64()
    }
}
