//! The queue's promises, under random use.

use warband_command::{Command, Ending, Progress, Queue, StopReason};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Call {
    Init,
    Update,
    Stop(StopReason<()>),
}

type Log = Vec<(usize, Call)>;

struct Logged {
    name: usize,
    updates_left: u32,
}

impl Command<Log> for Logged {
    type Outcome = ();

    fn init(&mut self, log: &mut Log) {
        log.push((self.name, Call::Init));
    }

    fn update(&mut self, log: &mut Log) -> Progress<()> {
        log.push((self.name, Call::Update));
        self.updates_left -= 1;
        if self.updates_left == 0 { Progress::Finished(()) } else { Progress::Running }
    }

    fn stop(&mut self, log: &mut Log, why: StopReason<()>) {
        log.push((self.name, Call::Stop(why)));
    }
}

#[test]
fn an_interrupted_command_is_suspended_and_then_starts_again() {
    let (mut queue, mut log, mut ended) = (Queue::default(), Log::new(), Vec::new());
    queue.append(Logged { name: 0, updates_left: 2 });
    queue.advance(&mut log, |command, _| ended.push(command.name));
    queue.interrupt(Logged { name: 1, updates_left: 1 });
    queue.advance(&mut log, |command, _| ended.push(command.name));

    let finished = Call::Stop(StopReason::Finished(()));
    let first = [(0, Call::Init), (0, Call::Update), (0, Call::Stop(StopReason::Suspended))];
    let second = [(1, Call::Init), (1, Call::Update), (1, finished)];
    let resumed = [(0, Call::Init), (0, Call::Update), (0, finished)];
    assert_eq!(log, [first, second, resumed].concat());
    assert_eq!(ended, [1, 0]);
}

#[test]
fn every_init_is_matched_by_one_stop_and_every_command_ends_once() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut queue, mut log, mut endings, mut given) =
            (Queue::default(), Log::new(), Vec::new(), 0);
        for _ in 0..60 {
            let command = Logged { name: given, updates_left: random.u32(1..5) };
            let choice = random.u8(0..9);
            given += usize::from(choice < 4);
            match choice {
                0 | 1 => queue.append(command),
                2 => queue.interrupt(command),
                3 => queue.replace(command),
                4 => drop(queue.cancel(|_| random.bool())),
                _ => {
                    queue.advance(&mut log, |command, ending| endings.push((command.name, ending)))
                }
            }
        }
        queue.clear();
        queue.advance(&mut log, |command, ending| endings.push((command.name, ending)));
        assert!(queue.is_idle());

        let mut running = None;
        for &(name, call) in &log {
            match call {
                Call::Init => assert_eq!(running.replace(name), None, "seed {seed}"),
                Call::Update => assert_eq!(running, Some(name), "seed {seed}"),
                Call::Stop(_) => assert_eq!(running.take(), Some(name), "seed {seed}"),
            }
        }
        assert_eq!(running, None, "seed {seed}");
        endings.sort_by_key(|&(name, _)| name);
        assert!(endings.iter().map(|&(name, _)| name).eq(0..given), "seed {seed}");
        for (name, ending) in endings {
            assert_eq!(
                ending == Ending::Dropped,
                !log.contains(&(name, Call::Init)),
                "seed {seed}"
            );
        }
    }
}
