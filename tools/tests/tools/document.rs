//! Editing loses nothing.

use std::fs;

use glam::{ivec2, vec2};
use warband_grid::{Area, Terrain, Tile};
use warband_scenario::{Entry, Scenario, rows_of};
use warband_tools::shapes::{Symmetry, brush};
use warband_tools::{Document, Fields, List, point_value, units_value};

use crate::Folder;

const TEXT: &str = r#"# A ford.
ticks = 90   # short
name = 'Ford'
orders = [
    { squad = "red", order = "move", to = [5.5, 1] }, # across
    { squad = "blue", order = "follow", target = "red" },
]

[map]
rows = """
...W..
...W..
""" # the river

# Ours.
[[squads]]
at = [1, 1] # west
units = { footman = 1 }
team = 1
name = "red"

[[squads]]
name = "blue"
team = 2
units = { grunt = 2 }
area = [4, 0, 2, 1]

[meta]
author = { name = "Zoë" }
"#;

fn open(folder: &Folder) -> Document {
    Document::open(folder.write("ford.toml", TEXT), &[]).unwrap()
}

fn saved(document: &mut Document) -> String {
    document.save().unwrap();
    fs::read_to_string(document.path()).unwrap()
}

fn squad(kind: &str) -> Fields {
    let units = units_value(&[(kind.into(), 1)]);
    vec![("team", 1.into()), ("units", units), ("at", point_value(vec2(0.5, 0.5)))]
}

#[test]
fn opening_and_saving_changes_no_byte() {
    let folder = Folder::new();
    for text in [TEXT.to_owned(), TEXT.replace('\n', "\r\n"), TEXT.replace("\n...", "\n  ...")] {
        assert_eq!(saved(&mut Document::open(folder.write("a.toml", &text), &[]).unwrap()), text);
    }
}

#[test]
fn edits_keep_comments_key_order_and_meta() {
    let folder = Folder::new();
    let mut document = open(&folder);
    document.paint([Tile::new(3, 1)], Terrain::SWAMP, Symmetry::None);
    document.shift(Entry::Squad(0), vec2(0.5, 0.0)).unwrap();
    document.change(Entry::Squad(0), &[], vec![("name", "gold".into())]).unwrap();
    let expected = TEXT.replace("W..\n\"", "S..\n\"").replace("[1, 1]", "[1.5, 1]");
    assert_eq!(saved(&mut document), expected.replace("\"red\"", "\"gold\""));
}

#[test]
fn a_new_squad_joins_the_others_and_a_removed_one_takes_its_orders_along() {
    let folder = Folder::new();
    let mut document = open(&folder);
    assert_eq!(document.add(List::Squads, squad("archer")).unwrap(), Entry::Squad(2));
    let added = "[[squads]]\nteam = 1\nunits = { archer = 1 }\nat = [0.5, 0.5]\n\n[meta]";
    assert_eq!(saved(&mut document), TEXT.replace("[meta]", added));
    document.remove(Entry::Squad(0)).unwrap();
    assert_eq!((document.scenario().squads.len(), document.scenario().orders.len()), (2, 0));
}

#[test]
fn an_edit_that_would_spoil_the_scenario_changes_nothing() {
    let folder = Folder::new();
    let mut document = open(&folder);
    let error = document.add(List::Squads, squad("archr")).unwrap_err();
    assert_eq!(error.to_string(), "unknown kind `archr`; did you mean `archer`?");
    assert!(document.resize(ivec2(4, 2), ivec2(0, 0), Terrain::GROUND).is_err());
    assert!(!document.is_modified() && !document.can_undo());
    assert_eq!(saved(&mut document), TEXT);
}

#[test]
fn resizing_moves_everything_with_the_terrain() {
    let folder = Folder::new();
    let mut document = open(&folder);
    document.resize(ivec2(7, 3), ivec2(1, 1), Terrain::TREES).unwrap();
    let expected = (TEXT.replace("...W..\n...W..", "TTTTTTT\nT...W..\nT...W.."))
        .replace("[1, 1]", "[2, 2]")
        .replace("[5.5, 1]", "[6.5, 2]")
        .replace("[4, 0, 2, 1]", "[5, 1, 2, 1]");
    assert_eq!(saved(&mut document), expected);
}

#[test]
fn a_pasted_piece_is_clipped_and_mirrored() {
    let folder = Folder::new();
    let mut document = open(&folder);
    let piece = document.copy(Area::new(2, 0, 2, 9)).unwrap();
    document.paste(&piece, Tile::new(-1, 1), Symmetry::LeftRight);
    assert_eq!(rows_of(document.map()), "...W..\nW..W.W\n");
}

#[test]
fn undo_and_redo_retrace_any_sequence_of_edits() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(1));
    let mut document = open(&folder);
    let state = |document: &Document| {
        format!("{}{:?}", rows_of(document.map()), document.scenario().squads)
    };
    let mut states = vec![state(&document)];
    for _ in 0..60 {
        let revision = document.revision();
        for _ in 0..random.u8(1..4) {
            let size = ivec2(document.map().width(), document.map().height());
            let terrain = *random.choice(Terrain::BUILT_IN).unwrap();
            let dab = brush(Tile::new(random.i32(0..size.x), random.i32(0..size.y)), 3);
            match random.u8(..5) {
                0 => drop(document.add(List::Squads, squad("knight")).unwrap()),
                1 => document.resize(size + 1, ivec2(1, 0), terrain).unwrap(),
                2 => document.shift(Entry::Squad(0), vec2(0.0, 0.01)).unwrap(),
                _ => document.paint(dab, terrain, Symmetry::BothWays),
            }
        }
        document.end_step();
        states.extend((document.revision() != revision).then(|| state(&document)));
    }
    for earlier in states.iter().rev().skip(1) {
        assert!(document.is_modified());
        document.undo();
        assert_eq!(&state(&document), earlier);
    }
    assert!(!document.is_modified() && !document.can_undo());
    for later in &states[1..] {
        document.redo();
        assert_eq!(&state(&document), later);
    }
}

#[test]
fn a_different_edit_after_undoing_a_saved_one_is_unsaved() {
    let folder = Folder::new();
    let mut document = open(&folder);
    document.set("ticks", 1).unwrap();
    document.save().unwrap();
    document.undo();
    document.set("ticks", 2).unwrap();
    document.end_step();
    assert!(document.is_modified());
}

#[test]
fn unsaved_work_comes_back_after_a_crash() {
    let folder = Folder::new();
    let mut document = open(&folder);
    document.paint([Tile::new(4, 0)], Terrain::ROCK, Symmetry::None);
    document.add(List::Squads, squad("archer")).unwrap();
    document.write_recovery().unwrap();
    assert_eq!(folder.read("ford.toml"), TEXT);

    let mut again = open(&folder);
    again.recover().unwrap();
    assert!(again.is_modified());
    assert_eq!(saved(&mut again), saved(&mut document));
    assert!(!again.recovery_path().exists());
    // The rock leaves `blue` too little room, and yet the file can be opened and mended.
    assert!(Document::open(again.path(), &[]).is_ok() && Scenario::load(again.path()).is_err());
}

#[test]
fn a_bare_map_is_saved_as_one_unless_that_would_lose_something() {
    let (folder, text) = (Folder::new(), "type octile\nheight 1\nwidth 2\nmap\n..\n");
    let mut document = Document::open(folder.write("land.map", text), &[]).unwrap();
    document.set("name", "Land").unwrap();
    assert!(document.save().is_err());
    document.undo();
    assert_eq!(saved(&mut document), text);
}

#[test]
fn terrain_files_and_includes_are_followed() {
    let folder = Folder::new();
    folder.write("land.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
    folder.write("kinds.toml", "kinds.peon.like = 'grunt'");
    let text = "include = 'kinds.toml'\n[map]\nfile = 'land.map'\n";
    let mut document = Document::open(folder.write("a.toml", text), &[]).unwrap();
    document.paint([Tile::new(1, 0)], Terrain::TREES, Symmetry::None);
    assert_eq!(saved(&mut document), text);
    assert!(folder.read("land.map").ends_with(".T\n") && !document.is_changed_on_disk());

    fs::create_dir(folder.path("elsewhere")).unwrap();
    let copy = document.save_as(folder.path("elsewhere/b.toml")).unwrap();
    folder.write("land.map", "gone");
    assert!(document.is_changed_on_disk());
    let copy = Scenario::load(copy.path()).unwrap();
    assert!(copy.rules.kind_id("peon").is_some() && copy.map == *document.map());
}

#[test]
fn a_relation_of_three_teams_is_split_and_a_table_is_changed_however_it_is_written() {
    use warband_model::{Relation, Team};
    use warband_tools::Step::Key;

    for kind in [
        "kinds.elf.like = 'archer'",
        "kinds = { elf = { like = 'archer' } }",
        "[kinds.elf]\nlike = 'archer'",
    ] {
        let folder = Folder::new();
        let relations = "relations = [{ teams = [1, 2, 3], relation = 'neutral' }]";
        folder.write("a.toml", &format!("map.rows = '....'\n{relations}\n{kind} # mine\n"));
        let mut document = Document::open(folder.path("a.toml"), &[]).unwrap();
        document.relate([2, 1].map(Team::new), Relation::Hostile).unwrap();
        document.change_table(&[Key("kinds"), Key("elf")], &[], &[("hp", 7.into())]).unwrap();

        let Scenario { relations, rules, .. } = document.scenario();
        let pairs = relations.iter().map(|it| (it.0.number(), it.1.number(), it.2));
        assert!(pairs.eq([(1, 3, Relation::Neutral), (2, 3, Relation::Neutral)]), "{relations:?}");
        assert_eq!(rules.kind(rules.kind_id("elf").unwrap()).unwrap().hp, 7.0, "{kind}");
        assert!(saved(&mut document).contains("# mine"));
    }
}
