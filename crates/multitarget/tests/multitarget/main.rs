//! Volleys and blasts, against a plain statement of their rules.

use fastrand::Rng;
use warband_multitarget::{Blast, Vec2, Volley};

#[test]
fn each_attack_takes_the_best_of_the_least_picked_that_it_reaches() {
    let (mut volley, mut repeats) = (Volley::default(), 0);
    for seed in 0..2000 {
        let mut random = Rng::with_seed(seed);
        let targets: Vec<u8> = (0..random.u8(0..5)).map(|_| random.u8(0..4)).collect();
        let (enemies, in_reach) = (random.usize(0..7), random.u64(..) | random.u64(..));
        let reaches = |attack: usize, enemy: usize| in_reach >> (8 * attack + enemy) & 1 == 1;

        let (mut expected, mut times) = (Vec::new(), vec![0; enemies]);
        for (attack, &wanted) in targets.iter().enumerate() {
            let mut open: Vec<usize> =
                (0..enemies).filter(|&enemy| reaches(attack, enemy)).collect();
            open.sort_by_key(|&enemy| (times[enemy], enemy));
            for &enemy in open.iter().take(wanted.into()) {
                times[enemy] += 1;
                expected.push((attack, enemy));
            }
        }
        repeats += usize::from(times.iter().any(|&times| times > 1));
        let picks = volley.pick(targets, enemies, reaches);
        assert!(picks.iter().map(|pick| (pick.attack, pick.enemy)).eq(expected), "seed {seed}");
    }
    assert!(repeats > 200);
}

#[test]
fn reach_is_asked_only_until_the_volley_is_full() {
    let mut asked = 0;
    Volley::default().pick([1, 2], 1000, |_, _| {
        asked += 1;
        true
    });
    assert_eq!(asked, 3);
}

#[test]
fn a_blast_hurts_its_target_once_and_others_up_to_its_radius() {
    let enemies =
        [('a', 0.0), ('b', 1.0), ('c', -1.5), ('d', 1.51)].map(|(id, x)| (id, Vec2::X * x));
    let victims = |target| Blast::new(target, Vec2::ZERO, 1.5).victims(enemies).collect::<String>();
    assert_eq!([Some('b'), Some('d'), None].map(victims), ["bac", "dabc", "abc"]);
}
