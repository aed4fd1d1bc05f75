//! The tools keep, move and check what minds add to a scenario.

use glam::vec2;
use warband_grid::Area;
use warband_scenario::{Entry, Scenario};
use warband_tools::Document;

use crate::Folder;

const TEXT: &str = r#"hero = "red" # ours
map.rows = "....W"
places = { well = [1.5, 0.5] }
squads = [{ name = "red", team = 1, units = { grunt = 1 }, at = [0.5, 0.5] }]

[minds.grunt]
file = "walk.tree"
tasks = [{ name = "walk", priority = 1, file = "walk.tree" }]

[[random_spawners]]
kind = "grunt"
team = 2
area = [2, 0, 2, 1]
"#;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("a.toml", TEXT);
    folder.write("walk.tree", "(ORDER move well)");
    folder
}

#[test]
fn a_resized_copy_elsewhere_has_its_places_moved_and_finds_its_trees() {
    let folder = folder();
    std::fs::create_dir(folder.path("deep")).unwrap();
    folder.run("resize a.toml 8x3 --shift 2,1 -o deep/b.toml", 0);
    let copy = Scenario::load(folder.path("deep/b.toml")).unwrap();
    assert_eq!(copy.places["well"], vec2(3.5, 1.5));
    assert_eq!(copy.random_spawners[0].area, Area::new(4, 1, 2, 1));
    assert_eq!(folder.read("deep/b.toml").matches("../walk.tree").count(), 2);
    assert!(folder.run("resize a.toml 3x1", 2).contains("fall off"));
}

#[test]
fn the_hero_follows_its_squads_name_and_goes_with_it() {
    let folder = folder();
    let mut document = Document::open(folder.path("a.toml"), &[]).unwrap();
    document.change(Entry::Squad(0), &[], vec![("name", "blue".into())]).unwrap();
    document.save().unwrap();
    assert_eq!(folder.read("a.toml"), TEXT.replace("\"red\"", "\"blue\""));
    document.remove(Entry::Squad(0)).unwrap();
    assert_eq!(document.scenario().hero, None);
}

#[test]
fn check_compiles_the_trees_and_looks_for_room_for_random_spawners() {
    let folder = folder();
    folder.run("check a.toml", 0);
    folder.write("walk.tree", "(SEQUENCE\n  (IF-HUNGRY 3 (ORDER graze \"bites = 2\")))");
    assert!(folder.run("check a.toml", 2).contains("walk.tree:2:4: unknown node `IF-HUNGRY`"));
    assert!(folder.run("check a.toml --custom-node if-hungry", 2).contains("order `graze`"));
    folder.run("check a.toml --custom-node if-hungry --custom-order graze", 0);

    folder.write("walk.tree", "(MOVE well)");
    folder.write("a.toml", &TEXT.replace("[2, 0, 2, 1]", "[4, 0, 1, 1]"));
    assert!(folder.run("check a.toml", 1).contains("has no free tile"));
}
