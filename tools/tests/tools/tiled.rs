//! Tiled maps, written here by the rules of the format.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use glam::vec2;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use warband_model::Placement;
use warband_scenario::{Scenario, rows_of};
use warband_tools::convert::{Options, convert};

use crate::Folder;

/// The last tile is tile 2, flipped both ways.
const TILES: [u32; 6] = [1, 0, 0, 0, 1, 0xc000_0002];
const ROWS: &str = "@..\n.@@\n";

fn tmx(attributes: &str, body: &str) -> String {
    format!("<map width='3' height='2' tilewidth='32' tileheight='16' {attributes}>{body}</map>")
}

fn layer(name: &str, data: &str) -> String {
    format!("<layer name='{name}' width='3' height='2'>{data}</layer>")
}

fn csv(name: &str) -> String {
    layer(name, &format!("<data encoding='csv'>{}</data>", TILES.map(|n| n.to_string()).join(",")))
}

fn import_in(folder: &Folder, text: &str, blocked: &[&str]) -> Result<Scenario, String> {
    let input = folder.write(if text.starts_with('<') { "in.tmx" } else { "in.json" }, text);
    let mut options = Options::default();
    options.blocked_layers.extend(blocked.iter().map(ToString::to_string));
    convert(&input, &folder.path("out.toml"), &options).map_err(|error| error.to_string())?;
    Ok(Scenario::load(folder.path("out.toml")).unwrap())
}

fn rows(text: &str, blocked: &[&str]) -> Result<String, String> {
    import_in(&Folder::new(), text, blocked).map(|scenario| rows_of(&scenario.map))
}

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
        assert_eq!(rows(&text, &[]).as_deref(), Ok(ROWS), "{text}");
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
    assert_eq!(rows(&tmx("infinite='1'", &layer("Walls", &data)), &[]).unwrap(), ROWS);
}

#[test]
fn an_unclear_map_lists_its_layers_and_a_group_can_be_chosen() {
    let text = tmx("", &format!("<group name='Rock &amp; ice'>{}</group>", csv("Cliffs")));
    assert!(rows(&text, &[]).unwrap_err().ends_with("its layers are `Rock & ice/Cliffs`"));
    assert!(rows(&text, &["Clifs"]).unwrap_err().contains("did you mean `Cliffs`?"));
    assert_eq!(rows(&text, &["rock & ice"]).unwrap(), ROWS);
}

#[test]
fn tile_properties_come_from_an_external_tileset() {
    let folder = Folder::new();
    let text = tmx("", &format!("<tileset firstgid='1' source='set.json'/>{}", csv("Ground")));
    assert!(import_in(&folder, &text, &[]).unwrap_err().contains("set.json: cannot be read"));
    let tileset = r#"{ "image": "missing.png", "tiles": [
        { "id": 0, "properties": [{ "name": "Collides", "type": "bool", "value": true }] },
        { "id": 1, "properties": [{ "name": "terrain", "value": "water" }] }] }"#;
    folder.write("set.json", tileset);
    assert_eq!(rows_of(&import_in(&folder, &text, &[]).unwrap().map), "@..\n.@W\n");
}

#[test]
fn objects_that_name_a_kind_become_squads() {
    let folder = Folder::new();
    folder.write(
        "boss.tx",
        "<template><object type='Axe Thrower' width='32' height='16'/></template>",
    );
    let objects = "<objectgroup>
        <object name='guard' class='archer' x='16' y='8'><properties>
            <property name='team' value='2'/><property name='count' value='3'/>
        </properties></object>
        <object name='guard' template='boss.tx' x='16' y='0'/>
        <object name='grunt' gid='1' x='16' y='16' width='32' height='16'/>
        <object name='signpost' x='1' y='1'/></objectgroup>";
    let squads = |attributes| import_in(&folder, &tmx(attributes, objects), &[]).unwrap().squads;
    let flat = squads("");
    let found: Vec<_> =
        flat.iter().map(|s| (&*s.name, s.team.number(), &*s.units[0].0, s.units[0].1)).collect();
    assert_eq!(
        found,
        [("guard", 2, "archer", 3), ("guard_2", 1, "axe_thrower", 1), ("grunt", 1, "grunt", 1)]
    );
    for (squads, xs) in
        [(flat, [0.5, 1.0, 1.0]), (squads("orientation='isometric'"), [1.0, 2.0, 0.5])]
    {
        let places: Vec<_> = squads.into_iter().map(|squad| squad.placement).collect();
        assert_eq!(places, xs.map(|x| Placement::At(vec2(x, 0.5))));
    }
}

#[test]
fn shapes_on_a_blocking_layer_block_the_tiles_they_cover() {
    let shapes = "<objectgroup name='Collision'><object x='32' y='16' width='64' height='16'/>
        <object x='0' y='0'><polygon points='0,0 50,0 0,20'/></object></objectgroup>";
    assert_eq!(rows(&tmx("", shapes), &[]).unwrap(), ROWS);
}

#[test]
fn what_cannot_be_converted_is_refused_with_its_cause() {
    let bomb = packed("zlib", &[0; 1 << 20]);
    let bomb = format!("<data encoding='base64' compression='zlib'>{bomb}</data>");
    for (text, cause) in [
        (tmx("orientation='hexagonal'", ""), "hexagonal maps cannot be converted"),
        (tmx("orientation='staggered'", ""), "staggered maps cannot be converted"),
        (tmx("", &layer("Walls", "<data encoding='csv'>1,2</data>")), "fewer tiles than its 3 x 2"),
        (tmx("", &layer("Walls", &bomb)), "more tiles than its 3 x 2"),
        (tmx("", &"<group>".repeat(9999)), "nested more than 64 deep"),
        ("<map width='99999' height='2'/>".into(), "from 1 to 4096 tiles a side"),
        ("<map>\n<layer>".into(), "in.tmx:2:8: the file is cut short"),
        ("<tileset/>".into(), "is no Tiled map, but a tileset"),
    ] {
        let error = rows(&text, &[]).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
