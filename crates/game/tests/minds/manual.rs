//! `docs/behaviour.md` is true.

use warband::Scenario;
use warband::minds::Vocabulary;

use crate::{Play, maps, start};

fn page() -> String {
    std::fs::read_to_string(maps().join("../docs/behaviour.md")).unwrap().replace('\r', "")
}

#[test]
fn the_reference_has_every_node() {
    let (page, vocabulary) = (page(), Vocabulary::default());
    for name in vocabulary.node_names().chain(warband_behavior::STRUCTURAL_NODES.iter().copied()) {
        let is_listed = |line: &str| {
            line.starts_with('|')
                && [" ", ")"].iter().any(|end| line.contains(&format!("`({name}{end}")))
        };
        assert!(page.lines().any(is_listed), "{name}");
    }
}

#[test]
fn the_tutorials_sentry_paces_chases_and_flees() {
    let page = page();
    let blocks = page.split("```toml\n").skip(1).map(|block| block.split("```").next().unwrap());
    let scenario = Scenario::parse(&blocks.collect::<String>(), "sentry.toml", "");
    let mut game = start(&scenario.unwrap_or_else(|error| panic!("{error}")));
    let (sentry, mut tasks) = (game.all("sentry")[0], Vec::new());
    game.until(1200, |game| {
        tasks.push(game.task(sentry).to_owned());
        game.task(sentry) == "flee"
    });
    game.until(600, |game| game.task(sentry) != "flee");
    tasks.dedup();
    assert_eq!(tasks, ["pace", "chase", "flee"]);
    assert_eq!(game.health(sentry), 100.0);
}
