use warband_behavior::{Agenda, Expression, Task, Test, TreeTask};

use crate::{Diarist, Words, compile};

/// A task with a priority for each tick.
struct Scripted(&'static str, &'static [i32]);

impl Task<Diarist> for Scripted {
    type State = ();

    fn priority(&self, _: &mut (), agent: &mut Diarist) -> i32 {
        self.1[agent.tick as usize]
    }

    fn start(&self, _: &mut (), agent: &mut Diarist) {
        agent.note('+', self.0);
    }

    fn update(&self, _: &mut (), agent: &mut Diarist) {
        agent.note('.', self.0);
    }

    fn stop(&self, _: &mut (), agent: &mut Diarist) {
        agent.note('!', self.0);
    }
}

fn play(tasks: &[impl Task<Diarist>], ticks: u32) -> String {
    let (mut agenda, mut agent) = (Agenda::default(), Diarist::default());
    while agent.tick < ticks {
        agenda.tick(tasks, &mut agent);
        agent.tick += 1;
    }
    agenda.stop(tasks, &mut agent);
    agent.diary.join(" ")
}

#[test]
fn the_old_task_is_stopped_before_the_highest_starts() {
    let tasks = [Scripted("a", &[1, 1, 1]), Scripted("b", &[0, 2, 0])];
    assert_eq!(play(&tasks, 3), "+a@0 .a@0 !a@1 +b@1 .b@1 !b@2 +a@2 .a@2 !a@3");
}

#[test]
fn a_tie_keeps_the_running_task_and_otherwise_goes_to_the_first() {
    let tasks = [Scripted("a", &[1, 1, 2]), Scripted("b", &[1, 2, 2]), Scripted("c", &[1, 2, 2])];
    assert_eq!(play(&tasks, 3), "+a@0 .a@0 !a@1 +b@1 .b@1 .b@2 !b@3");
}

#[test]
fn a_task_below_zero_does_not_run() {
    assert_eq!(play(&[Scripted("a", &[-1, 0, -1])], 3), "+a@1 .a@1 !a@2");
}

#[test]
fn a_tree_task_starts_on_one_test_and_lasts_by_another() {
    let test = |text| Test::compile(&Expression::parse(text).unwrap(), &mut Words).ok();
    let idle = TreeTask::new(compile("(DO idle 99)").unwrap(), 1);
    let mut urgent = TreeTask::new(compile("(DO urgent 4)").unwrap(), 2);
    urgent.when = test("(AND (IF-AFTER 2) (NOT (IF-AFTER 3)))");
    let mut tasks = [idle, urgent];
    assert_eq!(play(&tasks, 9), "+idle@0 !idle@2 +urgent@2 !urgent@3 +idle@3 !idle@9");
    tasks[1].lasts_while = test("(ALWAYS)");
    assert_eq!(play(&tasks, 9), "+idle@0 !idle@2 +urgent@2 -urgent@6 +idle@7 !idle@9");
}
