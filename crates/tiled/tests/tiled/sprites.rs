//! Where a tile is drawn, and the collision shapes in it.

use crate::{Folder, map, objects, properties, read, refusal, rows, rows_in, tiles};

/// A tileset of one tile.
fn set(attributes: &str, more: &str, tile: &str) -> String {
    format!("<tileset firstgid='1' {attributes}>{more}<tile id='0'>{tile}</tile></tileset>")
}

/// A tile of 20 x 20 pixels, with a collision shape on its top left quarter.
fn large(attributes: &str) -> String {
    let shape = objects("", "<object width='10' height='10'/>");
    set(&format!("tilewidth='20' tileheight='20' {attributes}"), "", &shape)
}

#[test]
fn a_tile_with_a_collision_shape_blocks_on_any_layer() {
    let floor = tiles("name='Floor'", "2222 2122 2222");
    let with = |tile: &str| rows(&map("", &(set("", "", tile) + &floor)), "");
    for shape in [
        "<object width='10' height='10'/>",
        "<object x='1' y='1' width='2' height='2'><ellipse/></object>",
        "<object y='10'><polyline points='0,0 10,0'/></object>",
    ] {
        assert_eq!(with(&objects("", shape)), ".... .@.. ....", "{shape}");
    }
    let square = |words| {
        objects("", &format!("<object width='9' height='9'>{}</object>", properties(words)))
    };
    assert_eq!(with(&square("terrain=water")), ".... .W.. ....");
    assert_eq!(with(&(properties("terrain=trees") + &square("a"))), ".... .T.. ....");
    assert_eq!(with(&(properties("walkable=true") + &square("a"))), ".... .... ....");
}

#[test]
fn a_collision_shape_may_come_from_a_template() {
    let folder = Folder::new();
    let shape = objects("", "<object template='pool.tx'/>");
    let text = map("", &(set("", "", &shape) + &tiles("name='Floor'", "2222 2122 2222")));
    assert!(folder.import(&text, "").unwrap_err().contains("pool.tx: cannot be read"));
    let pool = format!("<object width='9' height='9'>{}</object>", properties("terrain=water"));
    folder.write("pool.tx", &format!("<template>{pool}</template>"));
    assert_eq!(rows_in(&folder.import(&text, "").unwrap()), ".... .W.. ....");
}

#[test]
fn a_point_in_a_tile_or_a_shape_that_says_so_does_not_block() {
    let sensor = format!("<object width='9' height='9'>{}</object>", properties("solid=false"));
    let shapes = objects("", &format!("<object x='5' y='5'><point/></object>{sensor}"));
    let body = set("", "", &shapes) + &tiles("name='Floor'", "1111 1111 1111");
    assert!(refusal(&map("", &body), "").contains("unclear what blocks"));
}

#[test]
fn a_large_tile_blocks_by_its_shapes_as_it_is_flipped() {
    let flipped = |bits: u32| {
        let layer =
            tiles("name='Floor'", "0000 0000 0700").replace('7', &(bits << 29 | 1).to_string());
        let shape = objects("", "<object x='10' width='10' height='10'/>");
        rows(&map("", &(set("tilewidth='20' tileheight='20'", "", &shape) + &layer)), "")
    };
    assert_eq!(flipped(0b000), ".... ..@. ....");
    assert_eq!(flipped(0b100), ".... .@.. ....");
    assert_eq!(flipped(0b010), ".... .... ..@.");
    assert_eq!(flipped(0b001), ".... .... .@..");
    assert_eq!(flipped(0b101), ".... .... ..@.");
}

#[test]
fn a_large_tile_without_shapes_blocks_as_far_as_its_picture() {
    let walls = tiles("name='Walls'", "0000 0000 0100");
    let drawn = |attributes, tile| rows(&map("", &(set(attributes, "", tile) + &walls)), "");
    assert_eq!(drawn("tilewidth='20' tileheight='20'", ""), ".... .@@. .@@.");
    assert_eq!(drawn("tilewidth='20' tileheight='20' tilerendersize='grid'", ""), ".... .... .@..");
    assert_eq!(
        drawn("tilewidth='40' tileheight='40'", "<image width='30' height='10'/>"),
        ".... .... .@@@"
    );
    let huge = map("", &(set("tilewidth='1e6' tileheight='10'", "", "") + &walls));
    assert!(refusal(&huge, "").contains("more than 128 tiles across"));
}

#[test]
fn a_tile_object_is_aligned_scaled_and_turned_with_its_shapes() {
    let placed = |tileset: &str, object: &str| {
        let object = objects("", &format!("<object gid='1' x='20' y='20' {object}/>"));
        rows(&map("", &(large(tileset) + &object)), "")
    };
    assert_eq!(placed("", ""), "..@. .... ....");
    assert_eq!(placed("objectalignment='center'", ""), ".... .@.. ....");
    assert_eq!(placed("", "rotation='90'"), ".... .... ...@");
    assert_eq!(placed("objectalignment='bottom'", "width='40' height='20'"), "@@.. .... ....");
    let fitted = "objectalignment='bottom' fillmode='preserve-aspect-fit'";
    assert_eq!(placed(fitted, "width='40' height='20'"), ".@.. .... ....");
}

#[test]
fn the_offsets_of_layers_groups_and_tilesets_add_up() {
    let walls = tiles("name='Walls' offsetx='8'", "1000 0000 1000");
    let body = set("", "<tileoffset x='10' y='10'/>", "")
        + &format!("<group offsetx='10'>{walls}</group>");
    read(&map("", &body), "").assert_rows(".... ...@ ....").assert_note("left out 1 of `/Walls`");
}

#[test]
fn a_wall_that_is_offset_by_half_a_tile_stays_whole_and_as_thick() {
    let walls = tiles("name='Walls' offsetx='5' offsety='5'", "0000 1111 0000");
    assert_eq!(rows(&map("", &walls), ""), ".... @@@@ ....");
}

#[test]
fn an_isometric_picture_takes_the_tile_at_its_foot() {
    let isometric = |offset: &str, layer: &str| {
        let tileset = set("tilewidth='20' tileheight='40'", offset, "");
        read(&map("orientation='isometric'", &(tileset + layer)), "")
    };
    let walls = tiles("name='Walls'", "0000 0100 0000");
    isometric("<tileoffset y='5'/>", &walls).assert_rows(".... .@.. ....").assert_note("its foot");
    isometric("<tileoffset y='10'/>", &walls).assert_rows(".... .... ..@.");
    let object = objects("name='Walls'", "<object gid='1' x='20' y='20'/>");
    isometric("", &object).assert_rows(".... .@.. ....");
}
