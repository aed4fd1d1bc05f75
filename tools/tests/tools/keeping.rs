//! What a command does not edit stays as it was, and what it cannot keep is named.

use std::fs;

use glam::vec2;
use warband_grid::{Level, Terrain, Tile};
use warband_scenario::Entry;
use warband_tools::shapes::Symmetry;
use warband_tools::{Document, List, point_value, units_value};

use crate::Folder;

const MAP: &str = "type octile\nheight 1\nwidth 4\nmap\n....\n";
const GUARD: &str = "{ team = 1, units = { footman = 1 }, at = [0.5,0.5] }";
const ARCHER: &str = "{ team = 2, units = { archer = 1 }, at = [2, 0.5] }";

/// Makes an edit, with both sorts of line end. In `marked`, «» is around what it takes out, and ‹›
/// around what it puts in.
fn check(marked: &str, edit: impl Fn(&mut Document)) {
    let marked = marked.replace("GUARD", GUARD).replace("ARCHER", ARCHER);
    for marked in [marked.replace('\n', "\r\n"), marked] {
        let without = |marks: [char; 2]| {
            let kept: String = marked.split(marks).step_by(2).collect();
            kept.replace(['«', '»', '‹', '›'], "")
        };
        let folder = Folder::new();
        let path = folder.write("a.toml", &without(['‹', '›']));
        let mut document = Document::open(path, &[]).unwrap();
        edit(&mut document);
        document.save().unwrap();
        assert_eq!(folder.read("a.toml"), without(['«', '»']));
    }
}

fn paint(document: &mut Document) {
    document.paint([Tile::new(1, 0)], Terrain::WATER, Symmetry::None);
}

#[test]
fn painting_changes_only_the_symbols() {
    for marked in [
        "map . rows='.«.»‹W›..' # land\nname = 'x'\n[ meta ]\nfile = 'C:\\art\\a.psd' # D:\\notes",
        "meta.a = 1\nmap.rows = '''\n\n\t.«.»‹W›  \n  G. '''\nmeta.b = 0x1F\n\n\n",
        "\u{feff}#:schema s.json\nmap = {rows = \"\"\".«.»‹W›\n..\"\"\"}\n",
        "map.rows = «\"..\\n..\"»‹\"\"\"\n.W\n..\n\"\"\"›\n",
    ] {
        check(marked, paint);
    }
}

#[test]
fn a_new_entry_takes_the_form_of_its_list_and_moves_no_comment() {
    let headed = "\n[[squads]]\nteam = 2\nunits = { archer = 1 }\nat = [2, 0.5]\n";
    let guard = "[[squads]]\nteam = 1\nat = [1, 0]\n[squads.units]\ngrunt = 1 # one\n";
    for marked in [
        "squads = [\n  GUARD, # the guard\n‹  ARCHER,\n›  # more to come\n]\n".into(),
        "squads = [\n\tGUARD‹,› # a comma, later\n‹\tARCHER\n›]\n".into(),
        "squads = [ GUARD‹, ARCHER› ] # all\n".into(),
        "squads = [‹ARCHER›]\n".into(),
        format!("[meta]\n# the end‹\n{headed}›"),
        format!("{guard}# or two\n‹{headed}›\n# Notes.\n[meta]\n"),
        format!("{guard}‹{headed}›# Notes.\n[meta]\n"),
    ] {
        check(&format!("map.rows = '....'\n{marked}"), |document| {
            let (units, at) = (units_value(&[("archer".into(), 1)]), point_value(vec2(2.0, 0.5)));
            let fields = vec![("team", 2.into()), ("units", units), ("at", at)];
            document.add(List::Squads, fields).unwrap();
        });
    }
}

#[test]
fn a_removed_entry_takes_along_only_the_comments_on_its_own_lines() {
    for marked in [
        "squads = [\n  ARCHER, # stays\n  # above\n«  GUARD, # goes\n»  ARCHER, # below\n]\n",
        "squads = [ARCHER«, GUARD»] # stays\n",
        "squads = [ARCHER, «GUARD, »ARCHER]\n",
        "[[squads]]\nteam = 1\nat = [1, 0]\nunits.grunt = 1\n\n# The enemy.\n\
         «[[squads]]\nteam = 2 # goes\nat = [2, 0]\n\n[squads.units]\ngrunt = 1\n»# Stays.\n",
    ] {
        let marked = format!("map.rows = '....'\n{marked}");
        check(&marked, |document| document.remove(Entry::Squad(1)).unwrap());
    }
}

#[test]
fn keys_are_set_and_unset_in_any_form() {
    let units = "units = { archer = 2 }";
    for marked in [
        "[[squads]]\nteam = 1.0\nunits = «{grunt=1}»‹{ archer = 2 }› # who\n\
         «stance = 'passive' »# why\nat = [1, 0]\n"
            .into(),
        format!(
            "[[squads]]\n«units.grunt = 1\n»team = 1\n«units . knight = 1\n»at = [1, 0]\n‹{units}\n›"
        ),
        format!("[[squads]]\nteam = 1\nat = [1, 0]\n‹{units}\n›«[squads.units]\ngrunt = 1\n»"),
        format!(
            "squads = [{{ «units.grunt = 1, »team = 1, at = [1, 0]«, stance = 'passive'»‹, {units}› }}]\n"
        ),
    ] {
        check(&format!("map.rows = '....'\n{marked}"), |document| {
            let set = vec![("team", 1.into()), ("units", units_value(&[("archer".into(), 2)]))];
            document.change(Entry::Squad(0), &["stance"], set).unwrap();
        });
    }
    for marked in [
        "#:schema s.json\n‹ticks = 5\n›# Land.\n[map]\nrows = '.'\n",
        "map.rows = '.' # it\n‹ticks = 5\n›",
    ] {
        check(marked, |document| document.set("ticks", 5).unwrap());
    }
}

#[test]
fn a_map_file_keeps_its_header_its_blanks_and_its_encoding() {
    let text = "\u{feff}WIDTH 2\r\nheight\t2\r\nmap\r\n.. \r\n\r\n..";
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let folder = Folder::new();
        fs::write(folder.path("a.map"), encode(text)).unwrap();
        folder.run("paint a.map water --at 1,0 -o b.map", 0);
        folder.run("paint a.map water --at 1,0", 0);
        for name in ["a.map", "b.map"] {
            assert_eq!(fs::read(folder.path(name)).unwrap(), encode(&text.replace(".. ", ".W ")));
        }
    }
}

#[test]
fn a_copy_differs_only_in_holding_its_terrain() {
    let folder = Folder::new();
    folder.write("t.map", MAP);
    folder.write("k.toml", "");
    let text = "include = '.\\k.toml'\n[map]\n# public domain\nfile  = 't.map' # old\n";
    folder.write("a.toml", text);
    folder.run("convert a.toml b.toml", 0);
    let expected = text.replace("file  = 't.map'", "rows  = \"\"\"\n....\n\"\"\"");
    assert_eq!(folder.read("b.toml"), expected);
}

#[test]
fn terrain_alone_comes_with_a_note_of_all_that_is_left_out() {
    let folder = Folder::new();
    folder.write("k.toml", "terrains.road.symbol = '='");
    let text = "include = 'k.toml' # roads\nmap.rows = '....'\nplaces.well = [1, 0.5]\nseed = 3
        edits = [{ area = [1, 0, 2, 1], terrain = 'rock' }]
        random_spawners = [{ kind = 'grunt', team = 2 }]";
    folder.write("a.toml", text);
    let parts = "leaves out include, places, seed, edits (1), random_spawners (1), \
                 the meaning of '=' as the terrain `road`, comments\n";
    for command in ["convert a.toml b.map", "convert a.toml b.png", "resize a.toml 5x1 -o c.map"] {
        let said = folder.run(command, 0);
        assert!(said.ends_with(parts), "{said}");
    }
    assert_eq!(folder.run("convert b.map d.png", 0), "");

    let mut document = Document::open(folder.path("a.toml"), &[]).unwrap();
    let error = document.move_to(folder.path("e.map")).unwrap_err().to_string();
    assert!(error.contains("would lose include, places") && !folder.path("e.map").exists());
}

#[test]
fn not_even_force_writes_over_a_file_that_was_read() {
    let folder = Folder::new();
    let files = [
        ("a.toml", "include = 'k.toml'\nmap.file = 't.map'\nminds.grunt.file = 'tree.png'"),
        ("k.toml", "# Kinds."),
        ("t.map", MAP),
        ("tree.png", "(WAIT 1)"),
    ];
    files.iter().for_each(|(name, text)| drop(folder.write(name, text)));
    fs::hard_link(folder.path("t.map"), folder.path("link.map")).unwrap();
    for command in [
        "convert a.toml a.toml",
        "convert a.toml ./k.toml",
        "convert a.toml link.map",
        "convert a.toml tree.png",
        "render a.toml tree.png",
        "paint a.toml water --at 0,0 -o t.map",
        "place a.toml grunt --at 0,0 -o k.toml",
    ] {
        let said = folder.run(&format!("{command} --force"), 2);
        assert!(said.contains("would overwrite the input"), "{said}");
    }
    folder.run("convert t.map t.png", 0);
    folder.run("convert t.png t.png --force", 2);
    let mut document = Document::open(folder.path("a.toml"), &[]).unwrap();
    assert!(document.move_to(folder.path("k.toml")).is_err());
    files.iter().for_each(|(name, text)| assert_eq!(folder.read(name), *text));
    document.move_to(folder.path("a.toml")).unwrap();
}

#[test]
fn a_recovery_knows_whether_its_files_have_changed_since() {
    let changes = [
        None,
        Some(("a.toml", "# Theirs.\nmap.file = 't.map'")),
        Some(("t.map", &*MAP.replace("..\n", "TT\n"))),
    ]
    .map(|change| change.map(|(name, text)| (name, text.to_owned())));
    for change in changes {
        let folder = Folder::new();
        folder.write("t.map", MAP);
        let path = folder.write("a.toml", "map.file = 't.map'");
        let mut document = Document::open(&path, &[]).unwrap();
        change.iter().for_each(|(name, text)| drop(folder.write(name, text)));
        paint(&mut document);
        // A second crash does not make it forget.
        for _ in 0..2 {
            document.write_recovery().unwrap();
            document = Document::open(&path, &[]).unwrap();
            document.recover().unwrap();
            assert_eq!(document.is_changed_on_disk(), change.is_some());
        }
        document.save().unwrap();
        assert!(!document.is_changed_on_disk());
    }
}

#[test]
fn an_edit_from_a_script_leaves_the_work_of_a_crashed_editor() {
    let folder = Folder::new();
    let mut document = Document::open(folder.write("a.map", MAP), &[]).unwrap();
    paint(&mut document);
    document.write_recovery().unwrap();
    folder.run("paint a.map trees --at 0,0", 0);
    assert!(document.recovery_path().exists());
}

#[test]
fn levels_are_added_in_the_form_that_the_map_has_and_then_only_repainted() {
    for marked in [
        "map.rows = '...' # land\n‹map.levels = \"\"\"\n0/0\n\"\"\"\n›name = 'x'\n",
        "[map]\nrows = '...'\n‹levels = \"\"\"\n0/0\n\"\"\"\n›\n[meta]\n",
        "map = { rows = '...'‹, levels = \"\"\"\n0/0\n\"\"\"› }\n",
        "[map]\nlevels = ' 0«1»‹/›2 ' # hills\nrows = '...'\n",
    ] {
        check(marked, |document| document.paint([Tile::new(1, 0)], Level::RAMP, Symmetry::None));
    }
}

#[test]
fn levels_follow_a_resize_and_an_undo_and_are_never_dropped_into_a_bare_map() {
    let folder = Folder::new();
    let mut document = Document::open(folder.write("a.map", MAP), &[]).unwrap();
    document.paint([Tile::new(1, 0)], Level::RAMP, Symmetry::None);
    document.resize((6, 1).into(), (2, 0).into(), Terrain::GROUND).unwrap();
    assert_eq!(warband_scenario::levels_of(document.map()), "000/00\n");
    assert!(document.save().unwrap_err().to_string().contains("would lose map.levels"));
    document.undo();
    assert!(!document.map().has_levels());
}
