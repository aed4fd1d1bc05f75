//! The ways in which Tiled writes a map, and files that are damaged.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::{Folder, map, objects, read, refusal, rows, tiles};

/// The last tile is tile 2, flipped both ways.
const TILES: [u32; 6] = [1, 0, 0, 0, 1, 0xc000_0002];
const ROWS: &str = "@.. .@@";

fn tmx(attributes: &str, body: &str) -> String {
    format!("<map width='3' height='2' tilewidth='32' tileheight='16' {attributes}>{body}</map>")
}

fn layer(name: &str, data: &str) -> String {
    format!("<layer name='{name}' width='3' height='2'>{data}</layer>")
}

fn csv(name: &str) -> String {
    layer(name, &format!("<data encoding='csv'>{}</data>", TILES.map(|n| n.to_string()).join(",")))
}

fn json(tileset: &str, layers: &str) -> String {
    format!(
        r#"{{ "width": 4, "height": 1, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{{ "firstgid": 1, {tileset} }}], "layers": [{layers}] }}"#
    )
}

const JSON_FLOOR: &str =
    r#"{ "type": "tilelayer", "name": "Floor", "width": 4, "height": 1, "data": [1, 2, 3, 4] }"#;

fn packed(compression: &str, bytes: &[u8]) -> String {
    let mut packed = Vec::new();
    match compression {
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(bytes).unwrap(),
        "zstd" => packed = compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => packed = bytes.into(),
    }
    BASE64_STANDARD.encode(packed)
}

#[test]
fn every_encoding_gives_the_same_map_in_both_syntaxes() {
    let json = |data: String| {
        let layer = r#""type": "tilelayer", "name": "Walls", "width": 3, "height": 2"#;
        format!(r#"{{ "width": 3, "height": 2, "layers": [{{ {layer}, {data} }}] }}"#)
    };
    let elements =
        TILES.map(|n| if n == 0 { "<tile/>".into() } else { format!("<tile gid='{n}'/>") });
    let mut texts = vec![
        tmx("", &csv("Walls")),
        tmx("", &layer("Walls", &format!("<data>{}</data>", elements.concat()))),
        tmx("", &csv("Walls").replacen("1,", "&#49;,&#10;<!-- a --><![CDATA[ ]]>", 1)),
        json(format!(r#""data": {TILES:?}"#)),
    ];
    for how in ["", "gzip", "zlib", "zstd"] {
        let text = packed(how, TILES.map(u32::to_le_bytes).as_flattened());
        let data = format!("<data encoding='base64' compression='{how}'>\n {text}\n</data>");
        texts.push(tmx("", &layer("Walls", &data)));
        texts.push(json(format!(
            r#""encoding": "base64", "compression": "{how}", "data": "{text}""#
        )));
    }
    for text in texts {
        assert_eq!(rows(&text, ""), ROWS, "{text}");
    }
}

#[test]
fn an_infinite_map_is_cropped_to_what_is_drawn() {
    let chunk =
        |x, y, tiles| format!("<chunk x='{x}' y='{y}' width='2' height='2'>{tiles}</chunk>");
    let data = format!(
        "<data encoding='csv'>{}{}</data>",
        chunk(-2, -2, "0,0,0,1"),
        chunk(0, 0, "1,1,0,0")
    );
    assert_eq!(rows(&tmx("infinite='1'", &layer("Walls", &data)), ""), ROWS);
}

#[test]
fn an_infinite_map_is_cropped_to_where_its_layers_are_drawn() {
    let chunk = "<data encoding='csv'><chunk x='0' y='0' width='1' height='1'>1</chunk></data>";
    let body = format!(
        "<layer name='Walls'>{chunk}</layer><layer name='Solid' offsetx='-64'>{chunk}</layer>
        <layer name='Empty'><data encoding='csv'/></layer>"
    );
    assert_eq!(rows(&tmx("infinite='1'", &body), ""), "@.@");
}

#[test]
fn the_older_json_has_its_tiles_and_their_properties_in_tables() {
    let tileset = r#""tileproperties": { "0": { "collides": true }, "1": { "terrain": "water" } },
        "tiles": { "1": { "probability": 0.5 }, "2": { "type": "bog" },
            "3": { "objectgroup": { "objects": [{ "width": 9, "height": 9 }] } } }"#;
    assert_eq!(rows(&json(tileset, JSON_FLOOR), "--terrain bog=swamp"), "@WS@");
}

#[test]
fn json_has_all_the_shapes() {
    let walls = r#"{ "type": "objectgroup", "name": "Walls", "objects": [
        { "x": 0, "width": 16, "height": 16, "text": { "text": "to do" } },
        { "x": 20, "y": 4, "point": true, "ellipse": false },
        { "x": 50, "polyline": [{ "x": 0, "y": 0 }, { "x": 0, "y": 16 }] }] }"#;
    assert_eq!(rows(&json(r#""name": "t""#, walls), ""), ".@.@");
}

#[test]
fn a_property_may_be_written_as_text_or_be_a_member_of_a_class() {
    let tileset = "<tileset firstgid='1'>
        <tile id='0'><properties><property name='terrain'>water</property></properties></tile>
        <tile id='1'><properties><property name='physics' type='class'><properties>
            <property name='hard' value='true'/></properties></property></properties></tile></tileset>";
    let xml = map("", &format!("{tileset}{}", tiles("name='Floor'", "1234 0000 0000")));
    assert_eq!(rows(&xml, "--terrain physics.hard=rock"), "W@.. .... ....");
    let tileset = r#""tiles": [{ "id": 1, "properties": [
        { "name": "physics", "type": "class", "value": { "hard": true } }] }]"#;
    assert_eq!(rows(&json(tileset, JSON_FLOOR), "--terrain physics.hard=rock"), ".@..");
}

#[test]
fn tile_properties_come_from_an_external_tileset() {
    let folder = Folder::new();
    let text = tmx("", &format!("<tileset firstgid='1' source='set.json'/>{}", csv("Ground")));
    assert!(folder.import(&text, "").unwrap_err().contains("set.json: cannot be read"));
    let notes = folder.import(&text, "--blocked-layer Ground").unwrap().notes;
    assert!(notes.iter().any(|note| note.contains("went without a tileset's")), "{notes:?}");
    folder.write("set.json", "<map/>");
    assert!(folder.import(&text, "").unwrap_err().contains("is no Tiled tileset, but a map"));

    let tileset = r#"{ "image": "missing.png", "tiles": [
        { "id": 0, "properties": [{ "name": "Collides", "type": "bool", "value": true }] },
        { "id": 1, "properties": [{ "name": "terrain", "value": "water" }] }] }"#;
    folder.write("set.json", tileset);
    assert_eq!(crate::rows_in(&folder.import(&text, "").unwrap()), "@.. .@W");
}

#[test]
fn a_tileset_that_nothing_is_drawn_from_may_be_missing() {
    let text = tmx("", &format!("<tileset firstgid='9' source='lost.tsx'/>{}", csv("Walls")));
    assert_eq!(rows(&text, ""), ROWS);
}

#[test]
fn a_misspelt_sort_of_layer_is_named() {
    let error = refusal(&json(r#""name": "t""#, &JSON_FLOOR.replace("tilelayer", "tilelayr")), "");
    assert!(error.contains("layer `Floor`: `type` cannot be `tilelayr`"), "{error}");
    assert!(error.contains("did you mean `tilelayer`?"), "{error}");
    read(&tmx("", &format!("{}<objectgrup/>", csv("Walls"))), "")
        .assert_note("unknown element `objectgrup`; did you mean `objectgroup`?");
}

#[test]
fn what_cannot_be_converted_is_refused_with_its_place_and_cause() {
    let base64 = |how, bytes: &[u8]| {
        let data = packed(how, bytes);
        tmx(
            "",
            &layer("Walls", &format!("<data encoding='base64' compression='{how}'>{data}</data>")),
        )
    };
    let wall = |object: &str| map("", &objects("name='Walls'", object));
    for (text, cause) in [
        (tmx("orientation='hexagonal'", ""), "hexagonal maps cannot be converted"),
        (tmx("orientation='staggered'", ""), "staggered maps cannot be converted"),
        (tmx("orientation='isometrc'", ""), "did you mean `isometric`?"),
        (tmx("orientation='oblique' skewx='32' skewy='16'", ""), "its tiles are flat"),
        (tmx("", &layer("Walls", "<data encoding='csv'>1,2</data>")), "fewer tiles than its 3 x 2"),
        (tmx("", &layer("Walls", "<data encoding='csv'/>")), "fewer tiles than its 3 x 2"),
        (tmx("", &layer("Walls", "")), "layer `Walls`: it has no `data`"),
        (base64("zlib", &[0; 1 << 20]), "more tiles than its 3 x 2"),
        (base64("", &[0; 25]), "ends in the middle of a tile"),
        (tmx("", &"<group>".repeat(9999)), "nested more than 64 deep"),
        (tmx("", "<tileset/>"), "needs a `firstgid`"),
        (tmx("", "") + "<map/>", "goes on after"),
        (wall("\n<object id='7' x='1,5'/>"), "in.tmx:2:1: object 7: `x` cannot be `1,5`"),
        (wall("<object x='NaN'/>"), "`x` cannot be `NaN`"),
        (wall("<object><polygon points='0,0 1'/></object>"), "its polygon has bad points"),
        (wall("<object><polylin/></object>"), "did you mean `polyline`?"),
        (wall("<object template='lost.tx'/>"), "lost.tx: cannot be read"),
        ("<map width='3' height='2'><objectgroup/></map>".into(), "`tileheight` must be"),
        ("<map width='99999' height='2'/>".into(), "from 1 to 4096 tiles a side"),
        ("<map>\n<layer>".into(), "in.tmx:2:8: the file is cut short"),
        ("<tileset/>".into(), "is no Tiled map, but a tileset"),
        ("<svg/>".into(), "XML of a format that Warband does not read"),
        (r#"{ "levels": [] }"#.into(), "JSON of a format that Warband does not read"),
        (r#"{ "type": "map", "layers": {} }"#.into(), "`layers` must be a list"),
    ] {
        let error = refusal(&text, "");
        assert!(error.contains(cause), "{cause}: {error}");
    }
}
