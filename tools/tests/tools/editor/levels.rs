//! All that a whole level needs, made in the window alone.

use std::time::Duration;

use warband_client::Report;
use warband_grid::{Area, Level};
use warband_model::{Relation, Team};
use warband_scenario::{EndCondition, Verdict};

use super::*;

fn new_level(folder: &Folder) -> Window {
    let mut window = Window::new(folder);
    window.command(Key::N).enter("Width", "40").enter("Height", "24").press("Create");
    window
}

#[test]
fn a_defence_level_is_made_from_nothing_played_and_won() {
    let folder = Folder::new();
    let mut window = new_level(&folder);
    window.enter("Title", "The ford").enter("Briefing", "Hold it.");
    window.press("water").key(Key::L).drag((24, 0), (24, 23));
    window.press("road").drag((8, 12), (22, 12)).press("bridge").drag((24, 12), (25, 12));
    window.choose("Kind", "town_hall").click((4, 12)).choose("Kind", "archer").click((12, 9));
    window.choose("Kind", "knight").click((19, 12));
    window.press("Wall").drag((15, 4), (15, 20)).press("Gate").drag((15, 11), (15, 13));
    window
        .press("Spawner")
        .enter("Units", "2")
        .click((36, 12))
        .enter("At second", "1")
        .click((36, 6));
    window.press("Endings").press("Add a victory").press("Add a defeat").command(Key::S);

    let level = Scenario::load(folder.path("level.toml")).unwrap();
    let symbol = |x, y| level.map.get(Tile::new(x, y)).unwrap().symbol();
    assert_eq!([symbol(10, 12), symbol(24, 12), symbol(24, 3)], ['=', 'B', 'W']);
    assert_eq!(level.squads[3].units, [("wall".into(), 14)]);
    assert_eq!(level.squads[4].units, [("gate".into(), 3)]);
    let hall = Order::attack_move_to(level.squads[0].placement.centre());
    for (spawner, tick) in level.spawners.iter().zip([20, 620]) {
        assert_eq!((spawner.squad.team, spawner.tick.number()), (Team::new(2), tick));
        assert_eq!(spawner.order, Some(ScriptedOrder::Plain(hall)));
    }
    let endings = level.endings.iter().map(|it| it.condition);
    assert!(endings.eq([EndCondition::TeamDead(Team::new(2)), EndCondition::SquadDead(0)]));

    window.key(Key::F5).0.state_mut().playtest().unwrap().client.set_patience(Duration::MAX);
    assert!(window.shows("You lose when town_hall falls."));
    assert!(window.shows("2 waves to come"));
    window.press("Begin").press("Faster").press("Faster").press("Faster");
    assert!(window.shows("Wave 1 of 2"));
    window.0.run_steps(300);
    let hud = window.0.state_mut().playtest().unwrap();
    assert_eq!(
        hud.client.get::<Report>().ending.as_ref().map(|it| it.verdict),
        Some(Verdict::Victory)
    );
    assert!(window.shows("Enemies slain") && window.press("Back to editing").shows("TIMELINE"));
}

#[test]
fn kinds_and_their_attacks_are_copied_changed_and_removed() {
    let folder = Folder::new();
    let mut window = Window::new(&folder);
    window.press("Kinds").choose("Edit kind", "archer").enter("Health", "77");
    window
        .enter("Copy's name", "elf")
        .press("Copy it")
        .choose("Look", "knight")
        .enter("Damage", "31");
    window.press("Add an attack").enter("Range", "9");
    let kind = |window: &Window, name| {
        let rules = &window.scenario().rules;
        rules.kind_id(name).and_then(|id| rules.kind(id)).cloned()
    };
    let (archer, elf) = (kind(&window, "archer").unwrap(), kind(&window, "elf").unwrap());
    assert_eq!((archer.hp, elf.hp, elf.look.as_deref()), (77.0, 77.0, Some("knight")));
    let attacks = elf.attacks.iter().map(|it| (it.damage, it.range));
    assert!(attacks.eq([(31.0, archer.attacks[0].range), (8.0, 9.0)]));
    window.press("Remove attack").press("Remove attack");
    assert_eq!(kind(&window, "elf").unwrap().attacks, []);
    window.press("Remove from the file").command(Key::S);
    assert_eq!(
        folder.read("a.toml"),
        format!("{TEXT}\n[kinds.archer]\nlike = \"archer\"\nhp = 77\n\n")
    );
}

#[test]
fn places_edits_random_spawners_relations_and_heights_are_drawn_in_either_view() {
    for view in [Key::Home, Key::I] {
        let folder = Folder::new();
        let mut window = new_level(&folder);
        window
            .key(view)
            .key(Key::P)
            .click((5, 5))
            .enter("Name", "ford")
            .key(Key::S)
            .drag((5, 5), (7, 6));
        window.key(Key::T).press("water").drag((10, 2), (12, 4)).enter("At second", "8");
        window.key(Key::X).drag((20, 10), (29, 19)).enter("Batches, or 0", "3").enter("Team", "3");
        window.press("Teams").choose("1 and 3", "neutral");
        window.key(Key::R).press("2").drag((30, 0), (39, 5)).press("ramp").drag((34, 5), (34, 7));

        let level = window.scenario();
        assert_eq!(level.player, Team::new(1));
        assert_eq!(level.places["ford"], vec2(7.5, 6.5));
        let (edit, random) = (level.edits[0], &level.random_spawners[0]);
        assert_eq!(
            (edit.tick.number(), edit.area, edit.terrain),
            (160, Area::new(10, 2, 3, 3), Terrain::WATER)
        );
        assert_eq!(
            (random.area, random.count, random.every),
            (Area::new(20, 10, 10, 10), Some(3), 400)
        );
        assert_eq!(level.relations, [(Team::new(1), Team::new(3), Relation::Neutral)]);
        assert_eq!(
            [(31, 2), (34, 6)].map(|(x, y)| level.map.level(Tile::new(x, y))),
            [Level::new(2), Some(Level::RAMP)]
        );
    }
}

#[test]
fn a_wave_is_dragged_along_the_timeline_and_the_minimap_moves_the_view() {
    let folder = Folder::new();
    let mut window = new_level(&folder);
    window.key(Key::W).click((30, 12)).key(Key::Escape);
    let chip = window.0.get_by_label("Spawner grunt of team 2 at 0:15").rect().center();
    let minimap = window.0.get_by_label("Minimap").rect().lerp_inside([0.25, 0.5]);
    let middle = window.0.state().on_screen(vec2(20.0, 12.0));
    for [from, to] in [[chip, chip + egui::vec2(200.0, 0.0)], [minimap; 2]] {
        window.0.hover_at(from);
        window.0.drag_at(from);
        window.0.hover_at(to);
        window.settle().0.drop_at(to);
        window.settle();
    }
    assert!((900..1100).contains(&window.scenario().spawners[0].tick.number()));
    assert!(window.0.state().on_screen(vec2(10.0, 12.0)).distance(middle) < 8.0);
    assert_eq!(window.command(Key::Z).scenario().spawners[0].tick.number(), 300);
}

#[test]
fn maps_are_generated_imported_and_opened_and_unsaved_work_is_asked_about() {
    let folder = Folder::new();
    let mut window = Window::new(&folder);
    window.click((3, 1)).command(Key::G);
    assert!(window.shows("Save first?"));
    window.press("Save").choose("Style", "Highlands").press("Create");
    assert!(folder.read("a.toml").contains("TTT") && window.scenario().map.has_levels());

    let map = folder.write("b.tmx", crate::tiled::MAP);
    window.command(Key::I).press("Discard").enter("Path", map.to_str().unwrap()).press("Open");
    assert_eq!(window.rows(), "..@. ..@.");
    window.command(Key::O).enter("Path", folder.path("none.toml").to_str().unwrap()).press("Open");
    assert!(window.shows("none.toml"));
    window.enter("Path", folder.path("a.toml").to_str().unwrap()).press("Open");
    assert!(window.rows().contains("TTT"));
}

#[test]
fn a_file_that_changes_outside_is_reloaded_unless_that_would_lose_work() {
    let folder = Folder::new();
    let mut window = Window::new(&folder);
    folder.write("a.toml", &TEXT.replace("........\n\"", "WW......\n........\n\""));
    assert!(window.settle().settle().rows().contains("WW"));
    window.click((5, 1));
    folder.write("a.toml", TEXT);
    assert!(
        window.settle().settle().shows("Another program has changed")
            && window.rows().contains("TTT")
    );
    window.command(Key::L).press("Discard");
    assert_eq!(window.rows(), "........ ........ ........ ........");
}
