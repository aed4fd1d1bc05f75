//! The objects that become squads, and those that do not.

use glam::vec2;
use warband_model::Placement;
use warband_tiled::Import;

use crate::{Folder, map, objects, properties, read, refusal, rows_in, tileset};

/// Each squad's name, team, kind and count.
fn roster(import: &Import) -> Vec<(&str, u8, &str, u32)> {
    let squads = import.scenario.squads.iter();
    squads.map(|it| (&*it.name, it.team.number(), &*it.units[0].0, it.units[0].1)).collect()
}

fn object(attributes: &str, words: &str) -> String {
    format!("<object {attributes}>{}</object>", properties(words))
}

#[test]
fn objects_that_name_a_kind_become_squads() {
    let folder = Folder::new();
    folder.write(
        "boss.tx",
        "<template><object type='Axe Thrower' width='10' height='10'/></template>",
    );
    let army = object("name='guard' class='archer' x='5' y='5'", "team=2 count=3")
        + "<object name='guard' template='boss.tx' x='10' y='0'/>
        <object name='grunt' gid='1' x='10' y='10' width='10' height='10'/>"
        + &object("name='archer' x='5' y='5'", "kind=knight");
    let import = |attributes| folder.import(&map(attributes, &objects("", &army)), "").unwrap();
    let flat = import("");
    let expected = [
        ("guard", 2, "archer", 3),
        ("guard_2", 1, "axe_thrower", 1),
        ("grunt", 1, "grunt", 1),
        ("archer", 1, "knight", 1),
    ];
    assert_eq!(roster(&flat), expected);
    assert_eq!(flat.notes, [""; 0]);
    let isometric = import("orientation='isometric'");
    for (import, xs) in [(flat, [0.5, 1.5, 1.5, 0.5]), (isometric, [0.5, 1.5, 0.5, 0.5])] {
        let places: Vec<_> = import.scenario.squads.into_iter().map(|it| it.placement).collect();
        assert_eq!(places, xs.map(|x| Placement::At(vec2(x, 0.5))));
    }
}

#[test]
fn team_and_count_come_from_the_nearest_that_has_them() {
    let army =
        properties("count=4") + "<object class='grunt'/>" + &object("class='archer'", "team=3");
    let group = format!("<group>{}{}</group>", properties("team=2 count=9"), objects("", &army));
    let expected = [("grunt", 2, "grunt", 4), ("archer", 3, "archer", 4)];
    assert_eq!(roster(&read(&map("", &group), "").0), expected);
    for words in ["team=64", "team=red", "count=0", "count=1.5"] {
        let error = refusal(&map("", &objects("", &object("id='4' class='grunt'", words))), "");
        assert!(
            error.contains("object 4: ") && error.contains("must be a whole number"),
            "{error}"
        );
    }
}

#[test]
fn a_templates_tile_gives_a_kind_and_its_offset_but_no_wall() {
    let folder = Folder::new();
    let shape = objects("", "<object width='10' height='10'/>");
    let tile = format!("<tile id='0' class='tower'>{shape}</tile>");
    folder.write("set.tsx", &format!("<tileset><tileoffset x='20' y='10'/>{tile}</tileset>"));
    let template = "<template><tileset firstgid='5' source='set.tsx'/><object gid='5'/></template>";
    folder.write("tower.tx", template);
    let text = map("", &objects("", "<object template='tower.tx' y='10'/>"));
    let import = folder.import(&text, "").unwrap();
    assert_eq!(roster(&import), [("tower", 1, "tower", 1)]);
    assert_eq!(import.scenario.squads[0].placement, Placement::At(vec2(2.5, 1.5)));
    assert_eq!(rows_in(&import), ".... .... ....");
}

#[test]
fn a_shape_on_a_blocking_layer_is_terrain_even_if_a_kind_has_its_name() {
    let size = "width='20' height='10'";
    let shapes = format!("<object name='tower' {size}/><object class='tower' y='10' {size}/>")
        + &object(&format!("y='20' {size}"), "kind=tower");
    for (layer, more, options) in [
        ("name='Walls'", "", ""),
        ("name='Town'", "", "--blocked-layer Town"),
        ("name='Town'", "", "--terrain Town=rock"),
        ("name='Town'", &*properties("solid=true"), ""),
    ] {
        let read = read(&map("", &objects(layer, &format!("{more}{shapes}"))), options);
        read.assert_rows("@@.. @@.. @@..").assert_note("`tower` is terrain and no squad");
        assert_eq!(roster(&read.0), []);
    }
}

#[test]
fn a_shape_that_is_marked_as_terrain_is_no_squad_by_its_name() {
    let body = object("name='tower' width='20' height='10'", "solid=true")
        + "<object class='knight' y='20' width='20' height='10'/>";
    let read = read(&map("", &objects("", &body)), "--terrain knight=trees");
    assert_eq!(roster(&read.assert_rows("@@.. .... TT..").0), []);
}

#[test]
fn objects_that_are_left_out_are_named() {
    let body = object("class='footmen'", "team=1")
        + &object("name='chest'", "kind=gold")
        + &object("class='archer'", "tema=2")
        + "<object name='signpost'/><object name='signpost'/><object class='grunt' x='40'/>";
    let read = read(&map("", &(tileset(&[]) + &objects("name='Things'", &body))), "");
    read.assert_note("`footmen` on the layer `Things` is no kind; did you mean `footman`?")
        .assert_note("`gold` on the layer `Things` is no kind")
        .assert_note(
            "left out `signpost` on the layer `Things`: it is no terrain and no kind (2 times)",
        )
        .assert_note("left out a grunt that is outside the map")
        .assert_note("were not used: `footmen`, `tema=2`");
    assert_eq!(roster(&read.0), [("archer", 1, "archer", 1)]);
}
