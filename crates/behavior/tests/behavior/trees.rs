use warband_behavior::{Run, Status};

use crate::{Diarist, compile, random_tree};

/// Runs a tree until it ends, for at most that many ticks.
fn play(text: &str, ticks: u32) -> (Status, String) {
    let (tree, mut run, mut agent) = (compile(text).unwrap(), Run::default(), Diarist::default());
    let mut status = Status::Running;
    while status == Status::Running && agent.tick < ticks {
        status = tree.tick(&mut run, &mut agent);
        agent.tick += 1;
    }
    (status, agent.diary.join(" "))
}

#[test]
fn each_node_keeps_its_rule() {
    use Status::{Failure, Running, Success};
    for (text, status, diary) in [
        ("(SEQUENCE (DO a) (DO b 2) (DO c))", Success, "+a@0 +b@0 -b@2 +c@2"),
        ("(SEQUENCE (DO a) (FAIL) (DO b))", Failure, "+a@0"),
        ("(SELECTOR (FAIL) (DO a 1) (DO b))", Success, "+a@0 -a@1"),
        ("(SELECTOR (FAIL) (IF-AFTER 5))", Failure, ""),
        ("(SEQUENCE (IF-AFTER 5 (DO a)) (DO b))", Success, "+b@0"),
        ("(SELECTOR (IF-AFTER 5 (DO a)) (DO b))", Success, "+b@0"),
        ("(IF-AFTER 1 (DO a) (DO b 3))", Success, "+b@0 -b@3"),
        ("(IF (AND (ALWAYS) (OR (IF-AFTER 9) (NOT (IF-AFTER 1)))) (DO a))", Success, "+a@0"),
        ("(SEQUENCE (UNTIL (IF-AFTER 4)) (DO a))", Success, "+a@4"),
        ("(PARALLEL (DO a) (DO b 2))", Success, "+a@0 +b@0 -b@2"),
        ("(PARALLEL (DO a) (DO b 9) (UNTIL (IF-AFTER 3)))", Success, "+a@0 +b@0 !b@3"),
        ("(PARALLEL (DO a 9) (SEQUENCE (WAIT 2) (FAIL)))", Failure, "+a@0 !a@2"),
        ("(REPEAT 2 (DO a 1))", Success, "+a@0 -a@1 +a@1 -a@2"),
        ("(REPEAT (DO a) (WAIT 4))", Running, "+a@0 +a@4 +a@8"),
        ("(REPEAT 2 (PARALLEL (DO a) (WAIT 3)))", Success, "+a@0 +a@3"),
    ] {
        assert_eq!(play(text, 10), (status, diary.into()), "{text}");
    }
}

#[test]
fn a_loop_that_never_waits_makes_one_round_a_tick() {
    let nested = format!("{}(DO a){}", "(REPEAT 1000000 ".repeat(60), ")".repeat(60));
    for text in ["(REPEAT (DO a))", "(REPEAT (DO a) (WAIT 0) (FAIL))", &nested] {
        assert_eq!(play(text, 3).1, "+a@0 +a@1 +a@2");
    }
}

#[test]
fn every_action_that_starts_ends_or_is_stopped_exactly_once() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut interruptions = 0;
    for _ in 0..500 {
        let tree = compile(&random_tree(&mut random, 4).0).unwrap();
        let (mut run, mut agent) = (Run::default(), Diarist::default());
        for tick in 0..random.u32(1..40) {
            agent.tick = tick;
            tree.tick(&mut run, &mut agent);
        }
        tree.stop(&mut run, &mut agent);
        let mut open = std::collections::BTreeSet::new();
        for line in &agent.diary {
            let (sign, name) = line.split('@').next().unwrap().split_at(1);
            assert!(if sign == "+" { open.insert(name) } else { open.remove(name) }, "{line}");
            interruptions += usize::from(sign == "!");
        }
        assert!(open.is_empty() && tree.rows(&run).all(|row| !row.is_running));
    }
    assert!(interruptions > 100);
}

#[test]
fn a_run_that_is_saved_and_loaded_every_tick_does_the_same() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..100 {
        let tree = compile(&random_tree(&mut random, 4).0).unwrap();
        let (mut runs, mut agents) =
            ([Run::default(), Run::default()], vec![Diarist::default(); 2]);
        for tick in 0..30 {
            for (run, agent) in runs.iter_mut().zip(&mut agents) {
                agent.tick = tick;
                tree.tick(run, agent);
            }
            runs[1] = postcard::from_bytes(&postcard::to_stdvec(&runs[1]).unwrap()).unwrap();
        }
        assert_eq!(agents[0].diary, agents[1].diary);
    }
}

#[test]
fn rows_show_the_tree_as_written_and_the_running_branch() {
    let (tree, mut run) = (compile("(REPEAT (DO a) (WAIT 2))").unwrap(), Run::default());
    tree.tick(&mut run, &mut Diarist::default());
    let rows: Vec<_> = tree.rows(&run).map(|row| (row.depth, row.label, row.is_running)).collect();
    assert_eq!(rows, [(0, "REPEAT", true), (1, "DO a", false), (1, "WAIT 2", true)]);
}
