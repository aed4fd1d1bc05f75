//! Which layers, classes and properties stand for terrain.

use crate::{map, objects, properties, read, refusal, rows, tiles, tileset};

const COLUMN: &str = "0100 0100 0100";

fn square(x: u8, attributes: &str, words: &str) -> String {
    format!("<object x='{x}' width='10' height='10' {attributes}>{}</object>", properties(words))
}

#[test]
fn every_layer_with_a_usual_name_or_class_blocks_even_if_hidden() {
    let body = tiles("name='Walls'", COLUMN)
        + &objects("name='Collision' visible='0'", &square(30, "", "a"))
        + &tiles("name='Fence' class='Solid'", "0000 0000 0001");
    read(&map("", &body), "").assert_rows(".@.@ .@.. .@.@").assert_note("hidden layer `Collision`");
}

#[test]
fn a_navigation_layer_speaks_for_every_tile() {
    let mask = tiles("name='Mask'", "1211 0200 1211")
        .replace("<data", &(properties("Navigation=1") + "<data"));
    let body = tileset(&[]) + &mask + &objects("name='Walls'", &square(30, "", "a"));
    read(&map("", &body), "")
        .assert_rows(".@.. .@.. .@..")
        .assert_note("left out an object on the layer `Walls`");
    assert_eq!(rows(&map("", &body), "--blocked-layer Mask"), ".@.. .@.. .@..");
}

#[test]
fn upper_layers_paint_over_lower_ones() {
    let set = tileset(&["a", "walkable=true", "collides=false"]);
    let (walls, bridge) = (tiles("name='Walls'", COLUMN), tiles("name='Top'", "0300 0200 0000"));
    read(&map("", &[&*set, &walls, &bridge].concat()), "")
        .assert_rows(".@.. .... .@..")
        .assert_note("the layer `Top` opens 1 of the tiles");
    assert_eq!(rows(&map("", &[set, bridge, walls].concat()), ""), ".@.. .@.. .@..");
}

#[test]
fn properties_count_on_objects_their_tiles_and_groups_and_the_nearest_wins() {
    let props = square(0, "", "solid=true")
        + &square(10, "gid='1' y='10'", "a")
        + &square(20, "gid='1' y='10'", "collides=false")
        + &square(30, "gid='1' y='10'", "terrain=Trees");
    let inner = tiles("name='Shore'", "0000 2100 0000") + &objects("", &square(0, "y='20'", "a"));
    let group = format!("<group>{}<group>{inner}</group></group>", properties("terrain=water"));
    let body = tileset(&["collides=true"]) + &objects("", &props) + &group;
    assert_eq!(rows(&map("", &body), ""), "@@.T W@.. W...");
}

#[test]
fn any_tile_on_a_chosen_layer_blocks_and_no_other_layer_counts() {
    let body = tileset(&["walkable=true", "terrain=swamp", "terrain=water"])
        + &tiles("name='Walls'", "0000 0000 3444")
        + &format!("<group name='Ice'>{}</group>", tiles("name='Fence'", "1234 0000 0000"));
    for name in ["fence", "ICE", "Ice/Fence"] {
        assert_eq!(rows(&map("", &body), &format!("--blocked-layer {name}")), "@@W@ .... ....");
    }
    let both = "--blocked-layer Fence --terrain Walls=trees";
    assert_eq!(rows(&map("", &body), both), "@@W@ .... TTTT");
    assert!(refusal(&map("", &body), "--blocked-layer Fense").contains("did you mean `Fence`?"));
}

#[test]
fn another_games_names_are_listed_and_can_be_given_a_terrain() {
    let body = tileset(&["lake", "steep=true", "steep=false", "type=bog", "lake ford", "spare"])
        .replace("<tile id='2'>", "<tile id='2' class='Copse'>")
        + &tiles("name='Ground'", "1234 5000 0000")
        + &objects("name='Cliffs &amp; ice'", &square(30, "y='20'", "ford=0"));
    let text = map("", &body);
    let offer = "its properties and classes are `Copse`, `ford`, `lake`, `steep=true`, `type=bog`; \
        its layers are `Ground`, `Cliffs & ice`";
    assert!(refusal(&text, "").ends_with(offer), "{}", refusal(&text, ""));
    assert!(refusal(&text, "--terrain pond=water").ends_with(offer));

    let options = "--terrain ford=swamp --terrain lake=water --terrain STEEP=@ \
        --terrain copse=trees --terrain type=bog=swamp";
    assert_eq!(rows(&text, options), "W@TS S... ....");
    read(&text, "--terrain lake=water --terrain step=rock")
        .assert_rows("W... W... ....")
        .assert_note("no property, class or layer `step`")
        .assert_note("were not used: `Copse`, `ford`, `steep=true`, `type=bog`")
        .assert_note("left out an object on the layer `Cliffs & ice`");
    // One set of options serves all of a game's maps, also those that draw none of it.
    assert_eq!(rows(&text, "--terrain spare=rock"), ".... .... ....");
    assert_eq!(rows(&text, "--terrain ground=ground --terrain lake=water"), "W... W... ....");
}

#[test]
fn a_map_of_shapes_alone_is_not_taken_for_empty() {
    let text = map("", &objects("name='Cliffs'", &square(0, "", "a")));
    assert!(refusal(&text, "").ends_with("its layers are `Cliffs`"));
    assert_eq!(rows(&text, "--terrain Cliffs=rock"), "@... .... ....");
}

#[test]
fn an_image_is_open_ground_and_is_named() {
    let text = map("", "<imagelayer name='Art'><image source='art.png'/></imagelayer>");
    read(&text, "").assert_rows(".... .... ....").assert_note("give no terrain: `Art`");
}

#[test]
fn a_misspelt_terrain_is_refused_where_it_is_drawn() {
    let text = |rows| map("", &(tileset(&["terrain=water", "terrain=tree"]) + &tiles("", rows)));
    assert_eq!(rows(&text(COLUMN), ""), ".W.. .W.. .W..");
    let error = refusal(&text("1200 0000 0000"), "");
    assert!(error.contains("tile 1: unknown terrain `tree` (did you mean `trees`?)"), "{error}");
    assert_eq!(rows(&text("1200 0000 0000"), "--terrain tree=trees"), "WT.. .... ....");
}

#[test]
fn a_misspelt_property_or_value_is_reported() {
    let body = tileset(&["solid=1 lore=Two&#10;lines", "colides=true", "solid=ture"])
        + &tiles("", "1230 0000 0000");
    read(&map("", &body), "")
        .assert_rows("@... .... ....")
        .assert_note("were not used: `colides=true`, `lore`, `solid=ture`");
}

#[test]
fn levels_and_ramps_come_from_the_properties_of_tiles_objects_and_layers() {
    let hill =
        tiles("name='Hill'", "0011 0211 0013").replace("<data", &(properties("level=1") + "<data"));
    let body = tileset(&["a", "ramp=true", "solid=true"])
        + &hill
        + &objects("", &square(30, "", "level=2"));
    let import = read(&map("", &body), "");
    import.assert_rows(".... .... ...@");
    assert_eq!(warband_scenario::levels_of(&import.0.scenario.map), "0012\n0/11\n0011\n");
    let too_high = refusal(&map("", &body.replace("value='2'", "value='12'")), "");
    assert!(too_high.contains("its `level` must be from 0 to 9, not `12`"), "{too_high}");
}
